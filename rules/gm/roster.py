"""Who is in the chase: adding, bringing on, hiding and removing vehicles and people (2.2)."""

from dataclasses import KW_ONLY, dataclass, replace

from rules.chase.distance import call_quarries_back, can_be_followed, least_followed, mend_pairs
from rules.chase.places import move_person, why_no_room
from rules.engine.bodies import follow_the_body
from rules.engine.commands import Command
from rules.engine.context import Context
from rules.gm.naming import check_name, give_up_number, name_on_arrival, numbered, rename
from rules.model.characters import StatBlock
from rules.model.events import PersonEntered, Removed, VehicleEntered
from rules.model.facts import Arrived, Boarded, Hidden, Left
from rules.model.power_checks import check_vehicle_power
from rules.model.stances import Stance
from rules.model.state import Person, Refusal, State, Vehicle
from rules.model.terms import CLOSE, Band, Side
from rules.model.vehicles import MAX_TOUGHNESS, MIN_TOUGHNESS, VehicleSpec

MAX_VEHICLES = 40
MAX_PEOPLE = 120


@dataclass(frozen=True)
class Recruit:
    """Somebody about to enter a chase."""

    stat_block: StatBlock
    player: bool = False
    ref: str = ""
    boss: bool = False


def _enlist(
    context: Context, recruit: Recruit, side: Side, vehicle: Vehicle | None, several: bool = False
) -> Person:
    state, key = context.state, context.new_id()
    people, hidden = state.people.values(), vehicle is not None and vehicle.status == "hidden"
    if len(people) >= MAX_PEOPLE:
        raise Refusal(f"A chase holds at most {MAX_PEOPLE} people.")
    name = check_name(recruit.stat_block.name)
    if recruit.player:
        if recruit.ref and any(person.player and person.ref == recruit.ref for person in people):
            raise Refusal(f"{name} is already in this chase.")
        if hidden:
            raise Refusal("A player’s character cannot ride in a hidden vehicle.")
        name = numbered(name, (person.name for person in people if not state.is_hidden(person.id)))
    elif not hidden:
        name = name_on_arrival(state, name, people, several)
    stat_block = replace(recruit.stat_block, name=name)
    context.emit(
        PersonEntered(id=key, stat_block=stat_block, side=side, player=recruit.player, ref=recruit.ref)
    )
    move_person(context, state.people[key], vehicle)
    if recruit.boss:
        context.set(state.people[key], boss=True, extra_actions=1)
    if vehicle:
        check_room(state, vehicle, state.people[key])
        offer_the_wheel(context, vehicle, state.people[key])
    return state.people[key]


def check_room(state: State, vehicle: Vehicle, person: Person) -> None:
    if reason := why_no_room(state, vehicle, person):
        raise Refusal(reason)


def offer_the_wheel(context: Context, vehicle: Vehicle, person: Person) -> None:
    """The first aboard drives. A creature of the GM's becomes a mount with its first rider."""
    state = context.state
    riderless = vehicle.mover == "runner" and state.riders(vehicle) == [person]
    if not vehicle.driver or (riderless and not state.people[vehicle.body].player):
        context.set(vehicle, driver=person.id)


def embody(context: Context, place: Vehicle, body: Person) -> None:
    """The place becomes this person's own, as a runner (12.1)."""
    move_person(context, body, place)
    context.set(place, body=body.id, driver=body.id)
    follow_the_body(context, body)


def bring_on(context: Context, vehicle: Vehicle, several: bool = False) -> None:
    state = context.state
    quarry = state.vehicles.get(vehicle.quarry)
    if vehicle.side == "pursuer":
        call_quarries_back(context)
        if not can_be_followed(quarry):
            quarry = least_followed(state)
    elif vehicle.escorts and not can_be_followed(state.vehicles.get(vehicle.escorts)):
        heir = least_followed(state)  # its own quarry is out, so it goes with whichever is left
        context.set(vehicle, escorts=heir.id if heir else 0)
    namesakes = state.people.values() if vehicle.body else state.vehicles.values()
    rename(context, vehicle, name_on_arrival(state, vehicle.name, namesakes, several))
    context.set(vehicle, status="active", quarry=quarry.id if quarry else 0)
    named = [person for person in state.people.values() if person.vehicle != vehicle.id]
    for person in state.riders(vehicle):
        rename(context, person, name_on_arrival(state, person.name, named, several=False))
        named.append(person)
    context.set(state, playing_on=False)
    context.record(
        Arrived(subject=vehicle.id, side=vehicle.side, quarry=vehicle.quarry, band=vehicle.band), "2.2"
    )
    mend_pairs(context)


def hide(context: Context, vehicle: Vehicle) -> None:
    """Only before the start."""
    state = context.state
    give_up_number(context, vehicle, state.vehicles.values())
    for person in state.aboard(vehicle):
        give_up_number(context, person, state.people.values())
    context.set(vehicle, status="hidden")
    context.record(Hidden(subject=vehicle.id), "2.2")
    mend_pairs(context)


def check_spec(spec: VehicleSpec) -> VehicleSpec:
    if not MIN_TOUGHNESS <= spec.toughness <= MAX_TOUGHNESS:
        raise Refusal(f"Toughness runs from {MIN_TOUGHNESS} to +{MAX_TOUGHNESS}.")
    try:
        for power in spec.powers:
            check_vehicle_power(power)
    except ValueError as error:
        raise Refusal(str(error)) from error
    return replace(spec, name=check_name(spec.name))


def followable(state: State, key: int) -> Vehicle:
    quarry = state.vehicle(key)
    if quarry.escorts:
        raise Refusal(f"{quarry.name} is an escort: choose the quarry that it travels with.")
    if not can_be_followed(quarry):
        raise Refusal(f"{quarry.name} is not a quarry that is in the chase.")
    return quarry


class AddVehicles(Command):
    """One vehicle for each of `specs`, each with its own copy of the crew, whose first drives.

    With a `body` each is a creature, and its crew are its riders.
    """

    in_setup = True
    specs: tuple[VehicleSpec, ...]
    side: Side
    crew: tuple[Recruit, ...] = ()
    _: KW_ONLY
    band: Band = CLOSE
    quarry: int = 0
    hidden: bool = False
    ref: str = ""
    for_party: bool = False
    escorts: int = 0  # for the quarry's side
    stance: Stance | None = None
    body: Recruit | None = None
    damage: int = 0  # that each starts with

    def run(self, context: Context) -> None:
        self.add(context)

    def add(self, context: Context) -> list[int]:
        """Gives their ids, in the order of `specs`."""
        state, several, added = context.state, len(self.specs) > 1, []
        if not self.specs or len(state.vehicles) + len(self.specs) > MAX_VEHICLES:
            raise Refusal(f"A chase holds from 1 to {MAX_VEHICLES} vehicles.")
        quarry = followable(state, self.quarry).id if self.quarry and self.side == "pursuer" else 0
        escorts = followable(state, self.escorts).id if self.escorts and self.side == "quarry" else 0
        for spec in map(check_spec, self.specs):
            key = context.new_id()
            context.emit(VehicleEntered(id=key, spec=spec, side=self.side, max_hp=spec.max_hp, ref=self.ref))
            vehicle = state.vehicles[key]
            context.set(vehicle, band=self.band, quarry=quarry, for_party=self.for_party)
            context.set(vehicle, escorts=escorts, stance=self.stance)
            if self.damage:
                context.set(vehicle, hp=max(vehicle.max_hp - self.damage, 1))
            if self.body:
                # A player can be in a hidden vehicle only for as long as it takes to bring it on.
                where = None if self.body.player and not self.hidden else vehicle
                embody(context, vehicle, _enlist(context, self.body, self.side, where))
                if self.for_party and not self.body.player:
                    context.set(vehicle, driver=0)  # it waits for its rider
            if self.hidden:
                context.record(Hidden(subject=key), "2.2")
            else:
                bring_on(context, vehicle, several)
            for recruit in self.crew:
                _enlist(context, recruit, self.side, vehicle, several)
            added.append(key)
        return added


class AddPerson(Command):
    """Aboard `vehicle`, driving it if nobody is; or, with none, on foot for `side`."""

    in_setup = True
    recruit: Recruit
    vehicle: int = 0
    side: Side = "quarry"

    def run(self, context: Context) -> None:
        vehicle = context.state.vehicle(self.vehicle) if self.vehicle else None
        person = _enlist(context, self.recruit, vehicle.side if vehicle else self.side, vehicle)
        context.record(Boarded(subject=person.id, vehicle=self.vehicle))


class Remove(Command):
    """Take a person or a vehicle away. Players who were aboard it are left on foot."""

    in_setup = True
    subject: int

    def run(self, context: Context) -> None:
        state = context.state
        subject = state.subject(self.subject)
        if isinstance(subject, Person) and not subject.player:
            subject = state.creature_of(subject) or subject
        seen = state.running and not state.is_hidden(subject.id)
        context.record(Left(subject=subject.id))
        leaving = [subject] if isinstance(subject, Person) else state.aboard(subject)
        for person in leaving:
            move_person(context, person, None)
            if person is subject or not person.player:
                context.emit(Removed(id=person.id, seen=seen))
        if isinstance(subject, Vehicle) and not subject.body:  # a creature's place went with its body
            context.emit(Removed(id=subject.id, seen=seen))
            if subject.status == "active":
                context.set(state, playing_on=False)
            mend_pairs(context)
