"""Until a chase starts it follows the garage and the party, except in what the GM changed for this chase.

Reading an unstarted chase lays the garage over it, and stores nothing. So no write to the garage can be missed,
and none gets in the way of Undo or Redo. Just before the chase's next step, what was laid over it is stored as a
catch-up step, which is undone and redone together with that next step.
"""

import re
import secrets
import uuid
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

from chases.models import Chase, Seat
from chases.storage.states import active_steps, apply_steps, present_state
from chases.storage.steps import CATCH_UP, DICE, JOINING, Order, Undo, append
from rules import State
from rules.engine.commands import Command
from rules.engine.context import Context
from rules.gm.naming import numbered, without_number
from rules.gm.overrides import SetPerson, SetVehicle
from rules.gm.roster import Remove
from rules.model.characters import MAX_NAME, StatBlock
from rules.model.state import Person, Vehicle
from rules.model.vehicles import VehicleSpec
from rules.referee.decide import note_armor_classes
from rules.referee.rulebook import TRIGGERS
from vehicles import models as garage

_GARAGE_REF = re.compile("[0-9a-f]{32}")
Overrides = dict[int, set[str]]  # for a vehicle's or a person's id, the names of fields


class FollowGarage(Command):
    in_setup = True
    label = "The chase takes over what changed in the garage."
    specs: dict[str, VehicleSpec]
    stat_blocks: dict[str, StatBlock]
    pictures: dict[str, str]  # of characters
    party: set[str]
    overrides: Overrides

    def run(self, context: Context) -> None:
        state = context.state
        for person in list(state.people.values()):
            if person.player and person.ref and person.ref not in self.party:
                _leave(context, person)
            elif stat_block := self.stat_blocks.get(person.ref):
                name = _name(state, person, stat_block.name, state.people.values())
                # What the GM changes in a player's character is saved in the garage, so it needs no keeping.
                kept = {} if person.player else self._kept(person)
                stat_block = replace(replace(stat_block, name=name), **kept)
                SetPerson(person=person.id, stat_block=stat_block, changed_by="garage").run(context)
        for vehicle in state.vehicles.values():
            if vehicle.body and (ref := state.people[vehicle.body].ref) in self.pictures:
                pictured = replace(replace(vehicle.spec, picture=self.pictures[ref]), **self._kept(vehicle))
                SetVehicle(vehicle=vehicle.id, spec=pictured, changed_by="garage").run(context)
            elif spec := self.specs.get(vehicle.ref):
                name = _name(state, vehicle, spec.name, state.vehicles.values())
                spec = replace(spec, name=name, colour=_colour(state, vehicle, spec.colour))
                SetVehicle(
                    vehicle=vehicle.id, spec=replace(spec, **self._kept(vehicle)), changed_by="garage"
                ).run(context)

    def _kept(self, subject: Vehicle | Person) -> dict[str, Any]:
        return {name: getattr(_figures(subject), name) for name in self.overrides.get(subject.id, ())}


def _figures(subject: Vehicle | Person) -> VehicleSpec | StatBlock:
    return subject.spec if isinstance(subject, Vehicle) else subject.stat_block


def _leave(context: Context, person: Person) -> None:
    """If they were driving, somebody else takes the wheel."""
    vehicle = context.state.vehicles.get(person.vehicle)
    was_driving = vehicle is not None and vehicle.driver == person.id
    Remove(subject=person.id).run(context)
    if vehicle and was_driving and (crew := context.state.riders(vehicle)):
        best = max(crew, key=lambda each: (each.stat_block.proficient, each.stat_block.dex))
        SetPerson(person=best.id, driving=True).run(context)


def _name(state: State, subject: Vehicle | Person, wanted: str, among: Iterable[Vehicle | Person]) -> str:
    """The garage's name, with a number where the chase needs one."""
    if _is_named_after(subject.name, wanted):
        return subject.name
    if state.is_hidden(subject.id):
        return wanted
    others = [other for other in among if other.id != subject.id and not state.is_hidden(other.id)]
    has_twins = any(other.ref == subject.ref for other in others)
    if has_twins and without_number(wanted) == without_number(subject.name) != wanted:
        return subject.name  # the second "Unit 7" is "Unit 2"
    return numbered(wanted, [other.name for other in others], several=has_twins)


def _is_named_after(name: str, original: str) -> bool:
    """The same name, perhaps with a number, for which a long one was cut short."""
    stem = without_number(name)
    was_cut = stem != name and len(name) >= MAX_NAME - 3 and original.startswith(stem)
    return len(name) <= MAX_NAME and (original in (name, stem) or was_cut)


def _colour(state: State, vehicle: Vehicle, wanted: str) -> str:
    """The garage's colour, unless it has none or another vehicle in the chase has it."""
    if wanted and all(other.spec.colour != wanted for other in state.vehicles.values()):
        return wanted
    return vehicle.spec.colour


def overrides_in(chase: Chase) -> Overrides:
    """The figures that the GM changed for this chase before it started."""
    steps = active_steps(chase)
    catch_ups = set(steps.filter(key__startswith=CATCH_UP).values_list("depth", flat=True))
    state, overrides = State(), defaultdict[int, set[str]](set)
    before: dict[int, VehicleSpec | StatBlock] = {}
    for depth, _ in apply_steps(steps, state):
        if state.phase != "setup":
            break
        after = {subject.id: _figures(subject) for subject in state.subjects()}
        if depth not in catch_ups:
            for key in before.keys() & after.keys():
                overrides[key] |= _changed_fields(before[key], after[key])
        before = after
    return overrides


def _changed_fields(old: VehicleSpec | StatBlock, new: VehicleSpec | StatBlock) -> set[str]:
    changed = {field.name for field in fields(old) if getattr(old, field.name) != getattr(new, field.name)}
    if without_number(old.name) == without_number(new.name):  # the rules number look-alikes
        changed.discard("name")
    return changed


def _uids(subjects: Iterable[Vehicle | Person]) -> set[uuid.UUID]:
    return {uuid.UUID(subject.ref) for subject in subjects if _GARAGE_REF.fullmatch(subject.ref)}


def _garage_for(chase: Chase, state: State) -> FollowGarage:
    owned = {"owner__tables": chase.table_id}
    vehicles = garage.Vehicle.objects.filter(uid__in=_uids(state.vehicles.values()), **owned)
    characters = garage.Character.objects.filter(uid__in=_uids(state.people.values()), **owned)
    party = Seat.objects.filter(table=chase.table_id).values_list("character__uid", flat=True)
    gms_own = [each for each in state.subjects() if isinstance(each, Vehicle) or not each.player]
    return FollowGarage(
        specs={vehicle.ref: vehicle.spec for vehicle in vehicles.select_related("own_type")},
        stat_blocks={character.ref: character.stat_block for character in characters},
        pictures={character.ref: character.picture for character in characters},
        party={uid.hex for uid in party},
        overrides=overrides_in(chase) if _uids(gms_own) else {},
    )


def _tried(state: State, command: Command) -> Context:
    trial = Context(state.copy(), DICE, TRIGGERS)
    command.run(trial)
    note_armor_classes(trial)
    return trial


def with_garage(chase: Chase, state: State) -> State:
    """The chase as screens show it: with the garage laid over it, if it has not started."""
    if state.phase != "setup" or not _uids(state.subjects()):
        return state
    shown = _tried(state, _garage_for(chase, state)).state
    shown.log = state.log  # nothing has happened in the chase yet
    return shown


def shown_state(chase: Chase) -> State:
    return with_garage(chase, present_state(chase))


@dataclass(frozen=True)
class Instead:
    """A command that takes the place of the latest step."""

    command: Command


def take_step(
    chase: Chase, state: State, order: Order | Instead, key: str = "", people: list[int] | None = None
) -> State:
    """`append`, for a chase that may not have started. The caller holds the table's lock."""
    if isinstance(order, Instead):
        state, order = append(chase, state, Undo(since=chase.last_number)), order.command
    if isinstance(order, Command) and state.phase == "setup":
        state = _catch_up(chase)
    return append(chase, state, order, key, people)


def take_joining_step(chase: Chase, state: State, command: Command) -> State:
    """A player turns up. That is not the GM changing their mind, so it leaves Redo open."""
    undone = chase.undone
    state = take_step(chase, state, command, JOINING + secrets.token_hex(16))
    if undone:
        chase.undone = undone
        chase.save(update_fields=["undone"])
    return state


def _catch_up(chase: Chase) -> State:
    state = present_state(chase)
    if _uids(state.subjects()):
        command = _garage_for(chase, state)
        if _tried(state, command).events:
            return append(chase, state, command, CATCH_UP + secrets.token_hex(16))
    return state
