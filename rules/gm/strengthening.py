"""Making the party's foes stronger or weaker. `autoplay/difficulty.py` finds by how much."""

from collections import Counter
from dataclasses import KW_ONLY, replace
from itertools import count, cycle

from rules.engine.commands import Command
from rules.engine.context import Context
from rules.gm.copying import as_added
from rules.gm.naming import without_number
from rules.gm.overrides import SetPerson, SetVehicle
from rules.gm.roster import MAX_PEOPLE, MAX_VEHICLES, Remove
from rules.gm.scaling import Scaling, ramming_as_before
from rules.model.facts import Strengthened
from rules.model.routes import Reserve
from rules.model.secrecy import partys_side
from rules.model.state import Person, Refusal, State, Vehicle
from rules.model.terms import Side

# Its multiples spread their fractions evenly, however few or many there are.
_GOLDEN_RATIO = 1.618034
_UPWARDS = 0.9


def why_not_strengthen(state: State) -> str | None:
    if state.phase != "setup":
        return "A chase is fitted to the party before it starts."
    sides = {person.side for person in state.people.values() if person.player}
    if len(sides) != 1:
        return "To fit a chase to the party, put the party in it, all on one side."
    return None


def foes_side(state: State) -> Side:
    return "pursuer" if partys_side(state) == "quarry" else "quarry"


class Strengthen(Command):
    """Vehicles that are added take the `colours`, while they last."""

    in_setup = True
    label = "The chase is fitted to the party."
    scaling: Scaling
    _: KW_ONLY
    more_foes: int = 0  # or fewer, if it is negative
    fewer_crew: int = 0
    colours: tuple[str, ...] = ()
    # For the log.
    difficulty: str = ""
    wins: int = 0
    reached: bool = True

    def run(self, context: Context) -> None:
        state, scaling = context.state, self.scaling
        if reason := why_not_strengthen(state):
            raise Refusal(reason)
        side = foes_side(state)
        removed = _remove_foes(context, side, -self.more_foes) + _remove_crew(context, side, self.fewer_crew)
        added = _add_foes(context, side, self.more_foes, self.colours)
        toughened = _scale_foes(context, side, scaling)
        fact = Strengthened(
            difficulty=self.difficulty,
            wins=self.wins,
            reached=self.reached,
            added=added,
            as_escorts=side == "quarry",
            removed=removed,
            to_hit=round(scaling.to_hit),
            to_save=round(scaling.to_save),
            to_drive=round(scaling.to_drive),
            hp_percent=round(100 * scaling.hp),
            damage_percent=round(100 * scaling.damage),
            toughness=toughened,
        )
        context.record(fact, secret=True)


def _scale_foes(context: Context, side: Side, scaling: Scaling) -> int:
    """Gives the greatest change of toughness.

    Each foe rounds up at another fraction. Were they all to gain a point at once, the odds would jump by a tenth.
    """
    state, toughened = context.state, [0]
    scalings = (replace(scaling, rounding=(0.5 + number * _GOLDEN_RATIO) % 1) for number in count())
    for vehicle in _foes(state, side):
        before = vehicle.spec.toughness
        if not vehicle.body:
            _scale_vehicle(context, vehicle, next(scalings))
        toughened.append(vehicle.spec.toughness - before)
        for person in state.aboard(vehicle):
            if person.id == vehicle.body:
                block = next(scalings).creature(person.stat_block)
            elif person.id == vehicle.driver:
                block = next(scalings).driver(person.stat_block)
            else:
                block = next(scalings).passenger(person.stat_block)
            if person.side == side:
                SetPerson(person.id, ramming_as_before(block, before, vehicle.spec.toughness)).run(context)
    return max(toughened, key=abs)


def _scale_vehicle(context: Context, vehicle: Vehicle, scaling: Scaling) -> None:
    """Toughness moves HP by fives, which is much for a quarry. So that is rounded up, and starts a little dented."""
    if not vehicle.is_quarry:
        SetVehicle(vehicle.id, scaling.vehicle(vehicle.spec)).run(context)
        return
    spec = replace(scaling, rounding=_UPWARDS).vehicle(vehicle.spec)
    hp = min(max(round(vehicle.hp * scaling.vehicle_hp), 1), spec.max_hp)
    SetVehicle(vehicle.id, spec, hp=hp).run(context)


def _foes(state: State, side: Side) -> list[Vehicle]:
    return [vehicle for vehicle in state.vehicles.values() if vehicle.side == side]


def _rank_and_file(state: State, side: Side) -> list[Vehicle]:
    """Those of which there can be more or fewer without it being another chase, the commonest kind first."""
    foes = [
        vehicle
        for vehicle in _foes(state, side)
        if not vehicle.is_quarry and not any(each.boss for each in state.aboard(vehicle))
    ]
    kinds = Counter(without_number(vehicle.name) for vehicle in foes)
    return sorted(foes, key=lambda vehicle: -kinds[without_number(vehicle.name)])


def _remove_foes(context: Context, side: Side, most: int) -> tuple[str, ...]:
    """Only look-alikes go, and one of each kind stays. Those who would come later go first."""
    state, removed = context.state, list[str]()
    while len(removed) < most:
        foes = _rank_and_file(state, side)
        names = [without_number(vehicle.name) for vehicle in foes]
        awaited = {reserve.after for reserve in state.route.reserves if reserve.vehicle in state.vehicles}
        spare = [v for v in foes if names.count(without_number(v.name)) > 1 and v.id not in awaited]
        if len(state.active(side)) == 1:
            spare = [vehicle for vehicle in spare if vehicle.status == "hidden"]
        if not spare:
            break
        leaving = max(reversed(spare), key=lambda vehicle: vehicle.status == "hidden")
        removed.append(without_number(leaving.name))
        Remove(leaving.id).run(context)
    return tuple(removed)


def _add_foes(context: Context, side: Side, most: int, colours: tuple[str, ...]) -> tuple[str, ...]:
    """Each waits until one of the others goes out, so that the road is never more crowded than it was."""
    state, added = context.state, list[str]()
    models = [vehicle for vehicle in _rank_and_file(state, side) if vehicle.status == "active"]
    last_of_line = {model.id: model.id for model in models}
    for model, number in zip(cycle(models), range(most), strict=False):
        adding = as_added(state, model)
        if len(state.vehicles) == MAX_VEHICLES or len(state.people) + len(adding.crew) >= MAX_PEOPLE:
            break
        (spec,) = adding.specs
        colour = colours[number] if number < len(colours) else spec.colour
        (new,) = replace(adding, specs=(replace(spec, colour=colour),), hidden=True).add(context)
        reserve = Reserve(vehicle=new, after=last_of_line[model.id])
        context.set(state, route=replace(state.route, reserves=(*state.route.reserves, reserve)))
        last_of_line[model.id] = new
        added.append(spec.name)
    return tuple(added)


def spare_crew(state: State, side: Side) -> list[Person]:
    """Passengers who are no bosses, the last first. Only an escort is ever left with none."""
    spare: list[Person] = []
    for vehicle in _foes(state, side):
        passengers = [
            each for each in state.riders(vehicle) if each.id != vehicle.driver and each.side == side
        ]
        passengers.sort(key=lambda each: not each.boss)
        spare += [each for each in (passengers if vehicle.escorts else passengers[1:]) if not each.boss]
    return spare[::-1]


def _remove_crew(context: Context, side: Side, most: int) -> tuple[str, ...]:
    leaving = spare_crew(context.state, side)[:most]
    names = tuple(without_number(person.name) for person in leaving)
    for person in leaving:
        Remove(person.id).run(context)
    return names
