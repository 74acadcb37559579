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


@dataclass(frozen=True)
class Recruit:
    """Somebody about to enter a chase; `hp` is for damage that they carry in."""

    sheet: Sheet
    player: bool = False
    ref: str = ""
    hp: int | None = None


def numbered(name: str, taken: Iterable[str], always: bool = False) -> str:
    """`name`, or its next free number: "Police car", "Police car 2". `always` starts at 1."""
    used = {other.casefold() for other in taken}
    if name.casefold() not in used and not always:
        return name
    stem = name if always else re.sub(r" [0-9]+$", "", name)
    number = 1 if always and stem.casefold() not in used else 2
    while f"{stem} {number}".casefold() in used:
        number += 1
    return f"{stem} {number}"


def _names_in_sight(state: State, among: Iterable[Vehicle | Person], but: int = 0) -> list[str]:
    # Hidden ones take no number until they come on, or a gap in the numbers would give them away.
    return [other.name for other in among if other.id != but and not state.is_hidden(other.id)]


def _starting_hp(carried: int | None, full: int, least: int) -> int:
    return full if carried is None else min(max(carried, least), full)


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
    play.emit(
        PersonEntered(key, sheet, side, _starting_hp(recruit.hp, sheet.hp, 0), recruit.player, recruit.ref)
    )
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
        play.set(person, sheet=replace(person.sheet, name=taken[-1]))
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


def change_side(play: Play, vehicle: Vehicle, side: Side) -> None:
    """Its crew changes side with it, unless it has been taken from them."""
    state = play.state
    driver = state.driver(vehicle)
    if not driver or driver.side != side:
        for person in state.aboard(vehicle):
            play.set(person, side=side, outside=False)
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
    hp: int | None = None

    def run(self, play: Play) -> None:
        state, several = play.state, len(self.machines) > 1
        if not self.machines or len(state.vehicles) + len(self.machines) > MAX_VEHICLES:
            raise Refusal(f"A chase holds from 1 to {MAX_VEHICLES} vehicles.")
        quarry = followable(state, self.quarry).id if self.quarry and self.side == "pursuer" else 0
        for machine in map(check_machine, self.machines):
            key = play.new_id()
            play.emit(
                VehicleEntered(key, machine, self.side, _starting_hp(self.hp, machine.max_hp, 1), self.ref)
            )
            vehicle = state.vehicles[key]
            play.set(vehicle, band=self.band, quarry=quarry)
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
