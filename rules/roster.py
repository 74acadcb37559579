"""Who is in the chase: adding, seating, bringing on and removing vehicles and people (2.2)."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.distance import least_followed, mend_pairs
from rules.events import PersonEntered, Removed, VehicleEntered
from rules.harm import seat
from rules.machines import MAX_TOUGHNESS, MIN_TOUGHNESS, Machine
from rules.people import MAX_NAME, Sheet
from rules.play import Command, Play, one_line
from rules.state import CLOSE, Band, Person, Refusal, Side, State, Vehicle

MAX_VEHICLES = 40
MAX_PEOPLE = 120
_NUMBER = re.compile(r" [0-9]+$")


@dataclass(frozen=True)
class Recruit:
    """Somebody about to enter a chase."""

    sheet: Sheet
    player: bool = False
    ref: str = ""


def numbered(name: str, taken: Iterable[str], always: bool = False) -> str:
    """`name`, or its next free number: "Police car", "Police car 2". `always` starts at 1."""
    used = {other.casefold() for other in taken}
    if not always and used.isdisjoint((name.casefold(), f"{name} 1".casefold())):
        return name
    stem = name if always else _NUMBER.sub("", name)
    number = 1 if always and stem.casefold() not in used else 2
    while f"{stem} {number}".casefold() in used:
        number += 1
    return f"{stem} {number}"


def _names_in_sight(state: State, among: Iterable[Vehicle | Person], but: int = 0) -> list[str]:
    # Hidden ones take no number until they come on, or a gap in the numbers would give them away.
    return [other.name for other in among if other.id != but and not state.is_hidden(other.id)]


def _enlist(
    play: Play, recruit: Recruit, side: Side, vehicle: Vehicle | None, several: bool = False
) -> Person:
    state, key = play.state, play.new_id()
    if len(state.people) >= MAX_PEOPLE:
        raise Refusal(f"A chase holds at most {MAX_PEOPLE} people.")
    if (
        recruit.player
        and recruit.ref
        and any(p.player and p.ref == recruit.ref for p in state.people.values())
    ):
        raise Refusal(f"{recruit.sheet.name} is already in this chase.")
    if recruit.player and vehicle and vehicle.status == "hidden":
        raise Refusal("A player’s character cannot ride in a hidden vehicle.")
    name = one_line(recruit.sheet.name, "A name", MAX_NAME)
    if not vehicle or vehicle.status != "hidden":
        name = numbered(name, _names_in_sight(state, state.people.values()), several and not recruit.player)
    sheet = replace(recruit.sheet, name=name)
    play.emit(PersonEntered(key, sheet, side, sheet.hp, recruit.player, recruit.ref))
    seat(play, state.people[key], vehicle)
    if vehicle and not vehicle.driver:
        play.set(vehicle, driver=key)
    return state.people[key]


def bring_on(play: Play, vehicle: Vehicle, several: bool = False) -> None:
    state = play.state
    name = numbered(vehicle.name, _names_in_sight(state, state.vehicles.values()), several)
    crew = state.aboard(vehicle)
    quarry = state.vehicles.get(vehicle.quarry)
    if vehicle.side == "pursuer" and (not quarry or quarry.status != "active"):
        quarry = least_followed(state)
    taken = _names_in_sight(state, state.people.values())
    for person in crew:
        taken.append(numbered(person.name, taken))
        _rename(play, person, taken[-1])
    play.set(
        vehicle,
        status="active",
        machine=replace(vehicle.machine, name=name),
        quarry=quarry.id if quarry else 0,
    )
    play.set(state, playing_on=False)
    where = f", {vehicle.band.label} behind {quarry.name}" if quarry else f" as a {vehicle.side}"
    play.log("gm", f"{name} joins the chase{where}.", "2.2", subject=vehicle.id)
    mend_pairs(play)


def hide(play: Play, vehicle: Vehicle) -> None:
    """Before the start. Its numbers are handed down, since a gap in them would give it away."""
    state = play.state
    _give_up_number(play, vehicle, state.vehicles.values())
    for person in state.aboard(vehicle):
        _give_up_number(play, person, state.people.values())
    play.set(vehicle, status="hidden")
    play.log("gm", f"{vehicle.name} waits out of sight.", "2.2", subject=vehicle.id)
    mend_pairs(play)


def _rename(play: Play, subject: Vehicle | Person, name: str) -> None:
    if isinstance(subject, Vehicle):
        play.set(subject, machine=replace(subject.machine, name=name))
    else:
        play.set(subject, sheet=replace(subject.sheet, name=name))


def _give_up_number(play: Play, subject: Vehicle | Person, among: Iterable[Vehicle | Person]) -> None:
    stem = _NUMBER.sub("", subject.name)
    twins = [
        o
        for o in among
        if o is not subject and _NUMBER.sub("", o.name) == stem and not play.state.is_hidden(o.id)
    ]
    if twins:
        _rename(play, subject, stem)
    for number, twin in enumerate(twins, 1):
        _rename(play, twin, f"{stem} {number}" if len(twins) > 1 else stem)


def change_side(play: Play, vehicle: Vehicle, side: Side, with_crew: bool) -> None:
    for person in play.state.aboard(vehicle) if with_crew else ():
        if person.side == vehicle.side:
            play.set(person, side=side)
    play.set(vehicle, side=side, quarry=0, band=CLOSE, gone_all_round=False)
    play.log("gm", f"{vehicle.name} is now a {side}.", "2.2", subject=vehicle.id)
    mend_pairs(play)


def check_machine(machine: Machine) -> Machine:
    if not MIN_TOUGHNESS <= machine.toughness <= MAX_TOUGHNESS:
        raise Refusal(f"Toughness runs from {MIN_TOUGHNESS} to +{MAX_TOUGHNESS}.")
    return replace(machine, name=one_line(machine.name, "A name", MAX_NAME))


def followable(state: State, key: int) -> Vehicle:
    quarry = state.vehicle(key)
    if quarry.side != "quarry" or quarry.status != "active":
        raise Refusal(f"{quarry.name} is not a quarry that is in the chase.")
    return quarry


@dataclass(frozen=True)
class AddVehicles(Command):
    """One vehicle for each of `machines`, each with its own copy of the crew, whose first drives."""

    in_setup = True
    machines: tuple[Machine, ...]
    side: Side
    crew: tuple[Recruit, ...] = ()
    band: Band = CLOSE
    quarry: int = 0
    hidden: bool = False
    ref: str = ""
    revealed: bool = False

    def run(self, play: Play) -> None:
        state, several = play.state, len(self.machines) > 1
        if not self.machines or len(state.vehicles) + len(self.machines) > MAX_VEHICLES:
            raise Refusal(f"A chase holds from 1 to {MAX_VEHICLES} vehicles.")
        quarry = followable(state, self.quarry).id if self.quarry and self.side == "pursuer" else 0
        for machine in map(check_machine, self.machines):
            key = play.new_id()
            play.emit(VehicleEntered(key, machine, self.side, machine.max_hp, self.ref))
            vehicle = state.vehicles[key]
            play.set(vehicle, band=self.band, quarry=quarry, revealed=self.revealed)
            if self.hidden:
                play.log("gm", f"{vehicle.name} waits out of sight.", "2.2", subject=key)
            else:
                bring_on(play, vehicle, several)
            for recruit in self.crew:
                _enlist(play, recruit, self.side, vehicle, several)


@dataclass(frozen=True)
class AddPerson(Command):
    """Aboard `vehicle`, driving it if nobody is; or, with none, on foot for `side`."""

    in_setup = True
    recruit: Recruit
    vehicle: int = 0
    side: Side = "quarry"

    def run(self, play: Play) -> None:
        vehicle = play.state.vehicle(self.vehicle) if self.vehicle else None
        person = _enlist(play, self.recruit, vehicle.side if vehicle else self.side, vehicle)
        where = f"climbs aboard {vehicle.name}" if vehicle else "waits for a ride"
        play.log("gm", f"{person.name} {where}.", subject=person.id)


@dataclass(frozen=True)
class Remove(Command):
    """Take a person or a vehicle away. Players who were aboard it are left on foot."""

    in_setup = True
    subject: int

    def run(self, play: Play) -> None:
        state = play.state
        subject = state.subject(self.subject)
        play.log("gm", f"{subject.name} leaves the chase.", subject=subject.id)
        for person in state.aboard(subject) if isinstance(subject, Vehicle) else [subject]:
            seat(play, person, None)
            if person is subject or not person.player:
                play.emit(Removed(person.id))
        if isinstance(subject, Vehicle):
            play.emit(Removed(subject.id))
            if subject.status == "active":
                play.set(state, playing_on=False)
            mend_pairs(play)
