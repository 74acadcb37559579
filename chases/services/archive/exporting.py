"""Writing the file of everything."""

from base64 import b64encode
from typing import Any

import msgspec
from django.db import models

from chases.models import Chase, SavedScenario, Seat, Step, Table
from chases.services.archive.file_format import APP, COLUMNS, Envelope, Record, checksum
from chases.storage.codec import FORMAT
from vehicles.models import Character, OwnType, Picture, Vehicle
from vehicles.pacing import batches, giving_way, in_turn
from vehicles.plain_sql import locked_row

_CHASES_AT_ONCE = 10


def export_all(gm_id: Any) -> bytes:
    tables = _records(Table.objects.filter(gm=gm_id), table_id="pk", on_table="current__uid")
    for table in tables:
        table_id = table.pop("table_id")
        table["seats"] = _records(Seat.objects.filter(table=table_id), holder="character__uid")
        table["chases"] = _chase_records(table_id)
    data = {
        "types": _records(OwnType.objects.filter(owner=gm_id)),
        "vehicles": _records(Vehicle.objects.filter(owner=gm_id), built_on="own_type__uid"),
        "characters": _records(Character.objects.filter(owner=gm_id)),
        "scenarios": _records(SavedScenario.objects.filter(owner=gm_id)),
        "tables": tables,
        "pictures": _pictures(gm_id),  # read last, so that it has all that the rest refers to
    }
    return msgspec.json.encode(Envelope(APP, FORMAT, checksum(data), data))


def _pictures(gm_id: Any) -> list[str]:
    contents = Picture.objects.filter(owner=gm_id).order_by("key").values_list("content", flat=True)
    return [b64encode(content).decode() for content in contents]


def _records(rows: Any, **links: str) -> list[Record]:
    linked = {key: models.F(path) for key, path in links.items()}
    return list(rows.order_by("pk").values(*COLUMNS[rows.model], **linked))


def _chase_records(table_id: int) -> list[Record]:
    chase_ids = list(Chase.objects.filter(table=table_id).order_by("pk").values_list("pk", flat=True))
    records = []
    for batch in giving_way(batches(chase_ids, _CHASES_AT_ONCE)):
        with in_turn():
            locked_row(Table, table_id)  # so that chases and steps agree
            chases = _records(Chase.objects.filter(pk__in=batch), chase_id="pk")
            steps = _records(Step.objects.filter(chase__in=batch), of_chase="chase")
        by_id = {}
        for chase in chases:
            chase["steps"] = []
            by_id[chase.pop("chase_id")] = chase
        for step in steps:
            by_id[step.pop("of_chase")]["steps"].append(step)
        records += chases
    return records
