"""Making tables, and putting them away."""

import uuid
from collections.abc import Callable
from typing import Any

from chases.models import Table, new_join_code, new_tv_code
from chases.scenarios.ready import SAMPLE, ready_scenario
from chases.services.setups import (
    put_on_table,
    scenario_chase,
    take_off_table,
)
from chases.storage.writes import changing
from rules.chase.rounds import Start
from vehicles.pacing import in_turn


def _unused(field: str, make: Callable[[], str]) -> str:
    while Table.objects.filter(**{field: (code := make())}).exists():
        pass
    return code


def fresh_codes() -> dict[str, str]:
    return {"join_code": _unused("join_code", new_join_code), "tv_code": _unused("tv_code", new_tv_code)}


def new_table(gm_id: Any, name: str, **more: Any) -> Table:
    return Table.objects.create(gm_id=gm_id, name=name, **fresh_codes(), **more)


@in_turn()
def usual_table(gm_id: Any) -> Table:
    """The table of their own that this GM last played at."""
    return Table.objects.filter(gm=gm_id, is_demo=False, archived=False).first() or new_table(
        gm_id, "Our table"
    )


@in_turn()
def demo_table(gm_id: Any) -> Table:
    """The sample chase at a table of its own: resumed, or else seated and ready for its first rolls."""
    found = Table.objects.filter(gm=gm_id, is_demo=True).first() or new_table(
        gm_id, "Sample table", is_demo=True
    )
    with changing(found.pk) as change:
        table = change.table
        table.archived = False
        if not table.current or table.current.phase == "ended":
            setup = scenario_chase(table, uuid.uuid4(), ready_scenario(SAMPLE))
            setup.send(Start())
            put_on_table(table, setup.chase)
    return table


def archive_table(table: Table, archived: bool) -> None:
    """The caller holds the table's lock. An archived table keeps all that it has, and nobody can join it."""
    if archived and table.current:
        take_off_table(table, table.current)
    table.archived = archived
