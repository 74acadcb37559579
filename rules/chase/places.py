"""Where people are: moving between vehicles, leaning out, and falling off (3.5 and 9.5)."""

from rules.chase.crashes import fall
from rules.chase.distance import flying_high, mend_pairs
from rules.engine.commands import Command
from rules.engine.context import Context
from rules.engine.damage import deal_damage, owe_damage
from rules.engine.turns import why_out
from rules.maths.damage_dice import damage_of
from rules.maths.dice import Dice, dice_of
from rules.maths.impacts import collision_dice
from rules.maths.scales import sizes_smaller
from rules.model.events import Removed
from rules.model.facts import FellOff, Leaned
from rules.model.owed import DamageRoll, Names, Result
from rules.model.state import Person, Refusal, State, Vehicle
from rules.model.terms import GM

FALL_FROM_THE_SKY = dice_of(10, 6)


def move_person(context: Context, person: Person, vehicle: Vehicle | None, outside: bool = False) -> None:
    """To a passenger's place or, with no vehicle, to the roadside."""
    old = context.state.vehicles.get(person.vehicle)
    if old and old.driver == person.id:
        context.set(old, driver=0)
    context.set(person, vehicle=vehicle.id if vehicle else 0, outside=outside, leaning=False, fired=False)
    if old and old.body == person.id:
        _give_up_place(context, old, vehicle)


def _give_up_place(context: Context, place: Vehicle, ride: Vehicle | None) -> None:
    """A runner who gets aboard something has no place of their own. Their pursuers follow their ride."""
    state = context.state
    for rider in state.aboard(place):
        move_person(context, rider, None)
    if ride and ride.status == "active":
        hand_over_pursuers(context, place, ride)
    if place.status == "active":
        context.set(state, playing_on=False)
    context.emit(Removed(id=place.id, seen=state.running and place.status != "hidden"))
    mend_pairs(context)


def hand_over_pursuers(context: Context, old: Vehicle, new: Vehicle) -> None:
    if new.side == "quarry":
        for pursuer in context.state.vehicles.values():
            if pursuer.quarry == old.id:
                context.set(pursuer, quarry=new.id)


def why_no_room(state: State, vehicle: Vehicle, person: Person) -> str | None:
    """Anybody fits in a vehicle, but for a creature that is larger than it, or has riders of its own."""
    if own := state.creature_of(person):
        if state.riders(own):
            return f"{person.name} is carrying somebody."
        if sizes_smaller(person.stat_block.size, than=vehicle.spec.size) < 0:
            return f"{person.name} is too large for {vehicle.name}."
    return (
        None if state.can_carry(vehicle, person) else f"{vehicle.name} is too small to carry {person.name}."
    )


def climb_aboard(context: Context, person: Person, vehicle: Vehicle) -> None:
    """They arrive exposed, and on the outside of an enemy's vehicle that has an inside."""
    outside = vehicle.side != person.side and not vehicle.spec.type.open_top
    move_person(context, person, vehicle, outside)
    context.set(person, leaning=not outside)


def fall_from(state: State, vehicle: Vehicle) -> Dice:
    """The damage to whoever falls off it (9.5)."""
    return FALL_FROM_THE_SKY if flying_high(vehicle) else collision_dice("light", state.scene.mph)


def fall_off(context: Context, person: Person) -> None:
    vehicle = context.state.vehicles[person.vehicle]
    if vehicle.body == person.id:
        if vehicle.status == "active":
            fall(context, vehicle)
        return
    move_person(context, person, None)
    context.record(FellOff(subject=person.id, vehicle=vehicle.id), "9.5")
    dice = fall_from(context.state, vehicle)
    owe_damage(context, FallDamage(who=GM, damage=damage_of(dice, "bludgeoning"), target=person.id))


class FallDamage(DamageRoll):
    kind = "fall"
    rule = "9.5"
    target: int

    def title(self, names: Names) -> str:
        return f"{names[self.target]}’s fall"

    def involves(self) -> tuple[int, ...]:
        return (self.target,)

    def land(self, context: Context, result: Result) -> None:
        deal_damage(context, context.state.people[self.target], self.harm(result), self.rule)


def why_not_lean(state: State, person: Person) -> str | None:
    if reason := why_out(state, person):
        return reason
    if person.outside or state.vehicles[person.vehicle].spec.type.open_top:
        return f"{person.name} has nowhere to duck into."
    return None


class Lean(Command):
    """Lean out or duck in. It costs no action."""

    who: int
    out: bool = False

    def speaker(self, state: State) -> int | None:
        return self.who

    def run(self, context: Context) -> None:
        person = context.state.person(self.who)
        if reason := why_not_lean(context.state, person):
            raise Refusal(reason)
        if person.leaning == self.out:
            raise Refusal(f"{person.name} is {'already' if self.out else 'not'} leaning out.")
        context.set(person, leaning=self.out)
        context.record(Leaned(subject=person.id, out=self.out), "3.5")
