"""The one write path. Whatever changes a table goes through `changing`, so no change can forget to notify."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import asdict, dataclass

from django.db import IntegrityError, transaction
from django.utils import timezone

from chases.access import Viewer
from chases.live.hub import hub
from chases.live.relay import notify_other_processes
from chases.live.snapshot import Snapshot, seats_at
from chases.models import Chase, Step, Table
from chases.steps import Order, append
from chases.store import present_state, saving_changes
from rules import Refusal


@dataclass
class Change:
    table: Table
    # Set by a writer who has the new present at hand, to spare the streams a read.
    snapshot: Snapshot | None = None


@contextmanager
def changing(table_id: int) -> Iterator[Change]:
    """One transaction under the table's lock. It saves the table, and then wakes its streams."""
    with transaction.atomic():
        change = Change(Table.objects.select_for_update().get(pk=table_id))
        table = change.table
        with saving_changes(table):
            table.version, table.changed = table.version + 1, timezone.now()
            yield change
        notify_other_processes(table)
        transaction.on_commit(lambda: hub.wake(table.pk, table.version, change.snapshot))


def _present(table: Table, chase_id: int, is_gm: bool) -> Snapshot:
    if table.current_id == chase_id and (known := hub.known(table.pk, table.version - 1)):
        return Snapshot(table, copy(known.chase), known.state, list(known.seats))
    chase = Chase.objects.filter(table=table.pk, pk=chase_id, deleted=False).first()
    if not chase or not (table.current_id == chase_id or is_gm):
        raise Refusal("That chase is no longer on the table.")
    return Snapshot(table, chase, present_state(chase), seats_at(table.pk))


def submit(viewer: Viewer, chase_id: int, key: str, order_for: Callable[[Snapshot], Order]) -> Snapshot:
    """Apply one order, made from the locked present, once. Raises a Refusal, and then changes nothing."""
    try:
        with changing(viewer.table_id) as change:
            table = change.table
            before = _present(table, chase_id, viewer.is_gm)
            assert before.chase
            seats = viewer.people(before)
            state = append(before.chase, before.state, order_for(before), key, seats)
            if state.house != before.state.house:
                table.house_rules = asdict(state.house)
            after = Snapshot(table, before.chase, state, before.seats)
            if table.current_id == chase_id:
                table.replaying, change.snapshot = None, after
            elif state.running and not state.paused:
                raise Refusal("Put this chase on the table first.")
    except (Refusal, IntegrityError):
        # Sent again, an order fails on its key, or sooner on the rules. It has counted, so that is no error.
        if not Step.objects.filter(chase=chase_id, key=key).exists():
            raise
        return viewer.read(chase_id)
    return after
