"""What it would take to add a vehicle again, as it is and with those aboard."""

from dataclasses import replace

from rules.gm.naming import without_number
from rules.gm.roster import AddVehicles, Recruit
from rules.model.secrecy import is_the_partys
from rules.model.state import Person, State, Vehicle


def as_added(state: State, vehicle: Vehicle) -> AddVehicles:
    """Less the players' characters, and any boarders. Names lose the numbers that tell look-alikes apart."""
    crew = [person for person in own_crew(state, vehicle) if not person.player]
    is_repaired = vehicle.body or is_the_partys(state, vehicle)
    return AddVehicles(
        specs=(replace(vehicle.spec, name=_own_name(vehicle, state.subjects())),),
        side=vehicle.side,
        crew=tuple(_unnumbered(state, person) for person in crew),
        body=_unnumbered(state, state.people[vehicle.body]) if vehicle.body else None,
        damage=0 if is_repaired else vehicle.max_hp - vehicle.hp,
        band=vehicle.band,
        quarry=vehicle.quarry,
        escorts=vehicle.escorts,
        stance=vehicle.stance,
        hidden=vehicle.status == "hidden",
        ref=vehicle.ref,
        for_party=vehicle.for_party,
    )


def own_crew(state: State, vehicle: Vehicle) -> list[Person]:
    """The driver first, and no boarders."""
    crew = [person for person in state.riders(vehicle) if person.side == vehicle.side]
    return sorted(crew, key=lambda person: person.id != vehicle.driver)


def as_recruit(person: Person) -> Recruit:
    return Recruit(stat_block=person.stat_block, ref=person.ref, boss=person.boss)


def _unnumbered(state: State, person: Person) -> Recruit:
    stat_block = replace(person.stat_block, name=_own_name(person, state.subjects()))
    return replace(as_recruit(person), stat_block=stat_block)


def _own_name(subject: Vehicle | Person, among: list[Vehicle | Person]) -> str:
    """Unit 7 keeps its number, unless there are other Units."""
    stem = without_number(subject.name)
    twins = [other for other in among if type(other) is type(subject) and without_number(other.name) == stem]
    return stem if len(twins) > 1 else subject.name


def comes_later(vehicle: Vehicle | AddVehicles) -> bool:
    """To sort by: whoever is followed or escorted has to be added first."""
    return vehicle.side == "pursuer" or bool(vehicle.escorts)
