"""Taking one step in a chase, for the GM or for a player."""

from collections.abc import Callable
from copy import copy
from dataclasses import asdict

from django.db import IntegrityError

from chases.access.viewers import Viewer
from chases.history.highlights import record_ending
from chases.live.hub import hub
from chases.models import Step, Table
from chases.services import edits, garage
from chases.services.garage import GarageOrder
from chases.services.setups import Setup
from chases.storage.following import Instead, shown_state, take_step, with_garage
from chases.storage.snapshots import Snapshot, seats_at
from chases.storage.steps import Order, Redo, Rewind, Undo
from chases.storage.writes import changing
from rules import Refusal, State
from rules.engine.commands import Command

AnyOrder = Order | GarageOrder | Instead


def _present(table: Table, chase_id: int, is_gm: bool) -> Snapshot:
    known = hub.known(table.pk, table.version - 1) if table.current_id == chase_id else None
    # An unstarted chase is read afresh, since the garage that it follows may have changed.
    if known and known.state.phase != "setup":
        return Snapshot(table, copy(known.chase), known.state, list(known.seats))
    if table.current_id == chase_id:
        chase = table.current
    else:
        chase = table.chases.kept().filter(pk=chase_id).first() if is_gm else None
    if not chase:
        raise Refusal("That chase is no longer on the table.")
    return Snapshot(table, chase, shown_state(chase), seats_at(table.pk))


def _apply(before: Snapshot, order: AnyOrder, key: str, people: list[int] | None) -> Snapshot:
    """Store the step, with whatever it does to the garage and the party."""
    table, chase, seats = before.table, before.chase, before.seats
    assert chase
    if isinstance(order, GarageOrder):
        state = take_step(chase, before.state, order.command, key, people)
        garage.save_with_step(table, chase, order)
        seats = seats_at(table.pk)
    else:
        state = take_step(chase, before.state, order, key, people)
        if isinstance(order, Undo | Rewind | Redo) and garage.follow_undo_and_redo(table, chase):
            seats = seats_at(table.pk)
        if isinstance(order, Redo) and before.state.phase == "setup":
            setup = Setup(table, chase, state)
            setup.add_absent_party()  # whoever has joined since the undo
            state = setup.state
    if (
        isinstance(order, Command | GarageOrder)
        and table.current_id == chase.pk
        and _has_new_player(before.state, state)
    ):
        setup = Setup(table, chase, state)
        setup.keep_habits()
        state = setup.state
    if state.phase == "ended" and before.state.phase != "ended":
        record_ending(chase)
        edits.accept_those_played(table, state)
        seats = seats_at(table.pk)
    return Snapshot(table, chase, with_garage(chase, state), seats)


def _has_new_player(before: State, after: State) -> bool:
    return any(after.people[key].player for key in after.people.keys() - before.people.keys())


def submit(viewer: Viewer, chase_id: int, key: str, order_for: Callable[[Snapshot], AnyOrder]) -> Snapshot:
    """Apply one order, made from the locked present, once. Raises a Refusal, and then changes nothing."""
    try:
        with changing(viewer.table_id) as change:
            table = change.table
            before = _present(table, chase_id, viewer.is_gm)
            people = viewer.people(before)
            after = _apply(before, order_for(before), key, people)
            state = after.state
            if state.house != before.state.house:
                table.house_rules = asdict(state.house)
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
