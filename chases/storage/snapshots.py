"""One consistent reading of a table, which serves all its screens."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef

from chases.models import Chase, PlayerEdit, Seat, SeatRequest, Table
from chases.storage.following import shown_state
from chases.storage.states import state_at
from rules import State


class SeatInfo(NamedTuple):
    id: int
    ref: str
    name: str
    device: str
    ac: int
    hp: int
    requests: tuple[SeatRequest, ...] = ()
    edit: PlayerEdit | None = None  # the one that the console shows, with its seat and character


@dataclass
class Snapshot:
    """Nothing here touches the database again, so it can be rendered on the event loop."""

    table: Table
    chase: Chase | None
    state: State
    seats: list[SeatInfo]
    is_replay: bool = False
    replay: "Snapshot | None" = None  # what the TV shows instead
    rendered: dict[Any, Any] = field(default_factory=dict)

    def people_of(self, refs: tuple[str, ...]) -> list[int]:
        return [person.id for person in self.state.people.values() if person.player and person.ref in refs]


# Built once, since that takes longer than running it.
_SEAT_ROWS = Seat.objects.annotate(
    is_wanted=Exists(SeatRequest.objects.filter(seat=OuterRef("pk"))),
    is_edited=Exists(PlayerEdit.objects.filter(seat=OuterRef("pk"), on_console=True)),
).values_list(
    "pk",
    "character__uid",
    "character__name",
    "device",
    "character__ac",
    "character__hp",
    "is_wanted",
    "is_edited",
    named=True,
)


def seats_at(table_id: int) -> list[SeatInfo]:
    """One query, unless a phone has asked for a seat or edited a character."""
    rows = list(_SEAT_ROWS.filter(table=table_id))
    requests, edits = [], []
    if any(row.is_wanted for row in rows):
        requests = list(SeatRequest.objects.filter(seat__table=table_id))
    if any(row.is_edited for row in rows):
        on_console = PlayerEdit.objects.filter(seat__table=table_id, on_console=True)
        edits = list(on_console.select_related("seat__character"))
    return [
        SeatInfo(
            id=row.pk,
            ref=row.character__uid.hex,
            name=row.character__name,
            device=row.device,
            ac=row.character__ac,
            hp=row.character__hp,
            requests=tuple(each for each in requests if each.seat_id == row.pk),
            edit=next((each for each in edits if each.seat_id == row.pk), None),
        )
        for row in rows
    ]


def read_snapshot(table_id: int, chase_id: int | None = None) -> Snapshot:
    """The table with the chase that is on it, or with another of its chases."""
    # The table and its chase come in one query. Seats read later can only be newer, and then a wake follows.
    table = Table.objects.select_related("current").get(pk=table_id)
    chase = table.current
    if chase_id not in (None, table.current_id):
        chase = table.chases.kept().filter(pk=chase_id).first() or chase
    snapshot = Snapshot(table, chase, shown_state(chase) if chase else State(), seats_at(table_id))
    if step := table.replaying:
        snapshot.replay = replay_snapshot(table, step.chase, step.depth or 0)
    return snapshot


def replay_snapshot(table: Table, chase: Chase, depth: int) -> Snapshot:
    return Snapshot(table, chase, state_at(chase, depth), [], is_replay=True)
