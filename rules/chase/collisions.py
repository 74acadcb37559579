"""High-speed collisions in a chase (part 8)."""

from dataclasses import KW_ONLY

from rules.engine.commands import MAX_LABEL, Command, one_line
from rules.engine.context import Context
from rules.engine.damage import blunt, deal_damage
from rules.maths.impacts import Direction, closing_speed, collision_dice, collision_share
from rules.maths.scales import MAX_MPH, Size, SpeedUnit, format_speed
from rules.model.facts import Collided
from rules.model.owed import DiceRoll, Names, Result
from rules.model.state import Person, Refusal, State, Vehicle
from rules.model.terms import GM


def moving_vehicle(state: State, key: int) -> Vehicle:
    vehicle = state.vehicle(key)
    if vehicle.status != "active":
        raise Refusal(f"{vehicle.name} is not in the chase.")
    return vehicle


class Collide(Command):
    """A vehicle hits `target`, or else an object of `size`. Speeds default to the chase's."""

    vehicle: int
    target: int = 0
    _: KW_ONLY
    size: Size = "large"
    name: str = "an object"
    direction: Direction = "side"
    mph: float | None = None
    other_mph: float | None = None

    def run(self, context: Context) -> None:
        state = context.state
        vehicle = moving_vehicle(state, self.vehicle)
        size, mph = self.impact(state)
        name = "" if self.target else one_line(self.name, "The object’s name", MAX_LABEL)
        context.begin(source=vehicle.driver)
        collide(context, vehicle, size, mph, target=self.target, object_name=name)

    def impact(self, state: State) -> tuple[Size, float]:
        """The size of what is struck, and the speed at which they meet."""
        vehicle = moving_vehicle(state, self.vehicle)
        mph = state.scene.mph if self.mph is None else self.mph
        other_mph = state.scene.mph if self.other_mph is None else self.other_mph
        if not (0 <= mph <= MAX_MPH and 0 <= other_mph <= MAX_MPH):
            raise Refusal(f"A speed is from 0 to {MAX_MPH} mph.")
        target = state.subject(self.target) if self.target else None
        if target is vehicle or target is state.embodied(vehicle) or state.is_hidden(self.target):
            raise Refusal(f"{vehicle.name} cannot hit that.")
        if isinstance(target, Vehicle):
            moving = target.status == "active" or self.other_mph is not None
            size, mph = target.spec.size, closing_speed(self.direction, mph, other_mph if moving else 0)
        else:
            size = target.stat_block.size if isinstance(target, Person) else self.size
        if not collision_dice(vehicle.spec.weight, mph).terms:
            speed = format_speed(mph, state.house.speed_unit)
            raise Refusal(f"They would meet at {speed}. Below 10 mph there is no collision damage.")
        return size, mph


def collide(
    context: Context, vehicle: Vehicle, size: Size, mph: float, *, target: int = 0, object_name: str = ""
) -> None:
    unit = context.state.house.speed_unit
    context.record(
        Collided(subject=vehicle.id, target=target, object_name=object_name, mph=mph, unit=unit), "8.1"
    )
    dice = collision_dice(vehicle.spec.weight, mph)
    if dice.terms:
        roll = CollisionDamage(
            who=GM,
            formula=dice,
            vehicle=vehicle.id,
            size=size,
            target=target,
            object_name=object_name,
            mph=mph,
            unit=unit,
        )
        context.owe(roll)


class CollisionDamage(DiceRoll):
    kind = "collision"
    rule = "8.2"
    vehicle: int
    size: Size  # of what it struck
    target: int = 0
    object_name: str = ""
    mph: float = 0.0
    unit: SpeedUnit = "mph"

    def title(self, names: Names) -> str:
        struck = names[self.target] if self.target else self.object_name
        return f"{names[self.vehicle]} hits {struck} at {format_speed(self.mph, self.unit)}"

    def involves(self) -> tuple[int, ...]:
        return (self.vehicle, self.target)

    def resolve(self, context: Context, result: Result) -> None:
        vehicle = context.state.vehicles[self.vehicle]
        context.rolled(self, result)
        if self.target:
            deal_damage(context, context.state.subject(self.target), blunt(result.total), "8.3")
        deal_damage(
            context, vehicle, blunt(collision_share(result.total, vehicle.spec.size, self.size)), "8.3"
        )
