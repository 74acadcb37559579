"""Appending to a chase's log. The caller holds the table's lock: see `writes`."""

import secrets
from dataclasses import dataclass, replace
from random import SystemRandom

from django.conf import settings
from django.utils import timezone

from chases.models import Chase, Step
from chases.storage.codec import FORMAT, decode_events, encode_events, encode_state
from chases.storage.states import active_steps, has_checkpoint, packed, saving_changes, state_at
from chases.wording.rolls import title_of
from chases.wording.sentences import sentence
from rules import Refusal, State, decide, evolve
from rules.combat.powers.habits import SetHabits
from rules.engine.commands import Command
from rules.engine.context import Context
from rules.model.events import Assigned, Event, Logged, RollCleared, RollOwed
from rules.model.facts import Boosted, Leaned, Paused, Revealed, Rolled
from vehicles.plain_sql import insert_rows
from vehicles.text import folded

DICE = SystemRandom()
CATCH_UP = "garage:"  # how the key starts of a step that is undone together with the next: see `following`
JOINING = "joining:"  # how the key starts of a step that lets a player in, and that a redo takes out again
# The label of a step that only sets habits. Undo passes over it, and it leaves Redo open.
HABITS = "A player’s chips are set."
# A step that only does one of these is no new turn of events, so Redo stays open after it.
_ASIDES = (Paused, Leaned, Revealed, Boosted)


@dataclass(frozen=True)
class Undo:
    """Strike out the latest step, unless one was made `since` the step with that number."""

    since: int


@dataclass(frozen=True)
class Rewind:
    """Strike out the step with this number, and all after it."""

    number: int


@dataclass(frozen=True)
class Redo:
    since: int


class Together(Command):
    """Several of the GM's commands as one step, which one undo takes back."""

    in_setup = True
    commands: tuple[Command, ...]

    def run(self, context: Context) -> None:
        for command in self.commands:
            command.run(context)


Order = Command | Undo | Rewind | Redo


def new_id() -> int:
    """Random, since pages show ids: counted ones would tell of secret steps, and come back after an undo."""
    return 10**11 + secrets.randbelow(9 * 10**11)


def append(chase: Chase, state: State, order: Order, key: str = "", people: list[int] | None = None) -> State:
    """Store one step, and return the new present. `people` are a player's; None is the GM."""
    with saving_changes(chase):
        if isinstance(order, Command):
            events = decide(state, order, DICE, people=people, ids=new_id)
            label = HABITS if isinstance(order, SetHabits) else order.label
            return _store_events(chase, state, events, key, label)
        if not isinstance(order, Rewind) and order.since != chase.last_number:
            raise Refusal("Something else has just happened. Look at the log, and try again.")
        return _redo(chase, key) if isinstance(order, Redo) else _strike_out(chase, order, key)


def _new_step(chase: Chase, key: str) -> Step:
    chase.last_number += 1
    return Step(chase=chase, number=chase.last_number, key=key or secrets.token_hex(16), format=FORMAT)


def _store_events(chase: Chase, state: State, events: list[Event], key: str = "", label: str = "") -> State:
    after, step = evolve(state, events), _new_step(chase, key)
    step.depth = chase.depth = chase.depth + 1
    step.label = label or _label(events, after)
    step.events = encode_events(_without_passing_rolls(events, state, after))
    step.public = any(isinstance(event, Logged) and not event.entry.secret for event in events)
    if label != HABITS:
        chase.last_label = step.label
        if not _is_aside(events):
            chase.undone = []
    summarise(chase, after)
    step.checkpoint = packed(chase.state) if has_checkpoint(chase.depth) else None
    insert_rows([step])
    return after


def _without_passing_rolls(events: list[Event], before: State, after: State) -> list[Event]:
    """Most rolls are owed and made in one step, and the log has those whole."""
    lasting = before.owed.keys() | after.owed.keys()
    return [event for event in events if not isinstance(event, RollOwed | RollCleared) or event.id in lasting]


def _is_aside(events: list[Event]) -> bool:
    logged = [event.entry.fact for event in events if isinstance(event, Logged)]
    only_assigns = all(isinstance(event, Logged | Assigned) for event in events)
    return only_assigns and len(logged) == 1 and isinstance(logged[0], _ASIDES)


def _strike_out(chase: Chase, order: Undo | Rewind, key: str) -> State:
    habits: list[tuple[str, str]] = []
    if isinstance(order, Undo):
        steps = active_steps(chase).exclude(label=HABITS).exclude(key__startswith=CATCH_UP)
        depth = steps.values_list("depth", flat=True).last() or 0
        if depth < chase.depth:
            habits = list(
                active_steps(chase).filter(depth__gt=depth, label=HABITS).values_list("label", "events")
            )
    else:
        depth = active_steps(chase).filter(number=order.number).values_list("depth", flat=True).first() or 0
        if not depth:
            raise Refusal("That step has been undone already.")
    if depth < 2:
        raise Refusal("There is nothing to undo.")
    if depth > 2 and active_steps(chase).filter(depth=depth - 1, key__startswith=CATCH_UP).exists():
        depth -= 1
    undo = _new_step(chase, key)
    struck = active_steps(chase).filter(depth__gte=depth).update(struck_by=undo.number)
    struck -= len(habits)
    undo.label = f"Undone: {chase.last_label}" if struck == 1 else f"Undone: the last {struck} steps."
    insert_rows([undo])
    chase.undone = [*chase.undone, undo.number]
    return _make_again(chase, _go_to_last_active_step(chase), habits)


def _redo(chase: Chase, key: str) -> State:
    """Asides that were made since the undo are lifted out, and made again on top of what comes back."""
    if not chase.undone:
        raise Refusal("There is nothing to redo.")
    *chase.undone, latest = chase.undone
    redo, returning = _new_step(chase, key), chase.steps.filter(struck_by=latest)
    since_the_undo = active_steps(chase).filter(depth__gte=returning.earliest("depth").depth)
    replayable = since_the_undo.exclude(key__startswith=JOINING).exclude(key__startswith=CATCH_UP)
    asides = list(replayable.values_list("label", "events"))
    since_the_undo.update(struck_by=redo.number)
    returning.update(struck_by=None)
    state = _go_to_last_active_step(chase)
    redo.label = f"Redone: {chase.last_label}"
    insert_rows([redo])
    return _make_again(chase, state, asides)


def _make_again(chase: Chase, state: State, asides: list[tuple[str, str]]) -> State:
    """Each is a step's label and its stored events."""
    for label, text in asides:
        events = decode_events(text)
        still_there = all(not e.id or state.find(e.id) for e in events if isinstance(e, Assigned))
        if still_there and state.phase != "ended":
            events = [_in_round(event, state.round) for event in events]
            state = _store_events(chase, state, events, label=label)
    return state


def _in_round(event: Event, number: int) -> Event:
    return Logged(entry=replace(event.entry, round=number)) if isinstance(event, Logged) else event


def _go_to_last_active_step(chase: Chase) -> State:
    step = active_steps(chase).only("depth", "label").latest("depth")
    chase.depth = step.depth or 0
    if step.label == HABITS:
        step = active_steps(chase).exclude(label=HABITS).only("label").latest("depth")
    chase.last_label = step.label
    state = state_at(chase, chase.depth)
    summarise(chase, state)
    return state


def _label(events: list[Event], state: State) -> str:
    """A few words on a step, for the GM alone."""
    names = state.names()
    for event in events:
        if isinstance(event, Logged):
            fact = event.entry.fact
            if isinstance(fact, Rolled):
                return f"{names.get(fact.subject, 'The GM')}’s roll: {title_of(fact.roll, names)}"
            return sentence(event.entry, names)
    for event in events:
        if isinstance(event, RollOwed):
            return f"{names.get(event.owed.actor or event.owed.who, 'The GM')}: {title_of(event.owed, names)}"
    return "A change by the GM."


def summarise(chase: Chase, state: State) -> None:
    """Bring the chase's cache, and the columns that its history is searched by, up to this state."""
    chase.state, chase.release = encode_state(state), settings.RELEASE
    chase.phase, chase.outcome, chase.rounds = state.phase, state.outcome or "", state.round
    chase.started = None if state.phase == "setup" else chase.started or timezone.now()
    chase.cast = ", ".join(v.name for v in state.vehicles.values() if v.status != "hidden")
    seen = [departed for departed in state.removed.values() if departed.seen]
    people = [person.name for person in state.people.values() if not state.is_hidden(person.id)]
    chase.people = folded("\n".join([*people, *(each.name for each in seen if not each.is_vehicle)]))
    chase.vehicles = folded("\n".join([chase.cast, *(each.name for each in seen if each.is_vehicle)]))
    chase.search = f"{folded(chase.name)}\n{chase.people}\n{chase.vehicles}"
