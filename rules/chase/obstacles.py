"""Obstacles (3.7)."""

from collections.abc import Collection

from rules.chase.collisions import collide, moving_vehicle
from rules.chase.crashes import owe_crash_check
from rules.chase.distance import gain_bands, give_chase_disadvantage
from rules.engine.commands import MAX_LABEL, Command, check_dc, one_line
from rules.engine.context import Context
from rules.engine.driving import DrivingCheck
from rules.maths.scales import Size
from rules.model.facts import ObstacleAhead
from rules.model.owed import D20Roll, Names, Result
from rules.model.routes import ObstacleSpec
from rules.model.state import State, Vehicle
from rules.model.terms import Penalty


class Obstacle(Command):
    """`vehicles` make a driving check; none named means all. `size` counts in a collision."""

    name: str
    dc: int
    penalty: Penalty
    size: Size = "large"
    vehicles: tuple[int, ...] = ()

    def run(self, context: Context) -> None:
        state = context.state
        name, dc = one_line(self.name, "An obstacle’s name", MAX_LABEL), check_dc(self.dc)
        vehicles = [moving_vehicle(state, key) for key in dict.fromkeys(self.vehicles)] or state.active()
        meet_obstacle(context, ObstacleSpec(name, dc, self.penalty, self.size), vehicles)


def meet_obstacle(
    context: Context, obstacle: ObstacleSpec, vehicles: list[Vehicle], cleared: Collection[int] = ()
) -> None:
    """Those for whom a passenger has `cleared` the way have advantage."""
    context.record(
        ObstacleAhead(name=obstacle.name, dc=obstacle.dc, for_creatures=any(v.body for v in vehicles)), "3.7"
    )
    for vehicle in vehicles:
        check = ObstacleCheck.of(
            context.state,
            vehicle,
            against=obstacle.dc,
            needs=(vehicle.id,),
            name=obstacle.name,
            penalty=obstacle.penalty,
            size=obstacle.size,
        )
        if vehicle.id in cleared:
            check = check.but(advantage=True, notes=("the way is cleared",))
        context.owe(check)


class ObstacleCheck(DrivingCheck):
    kind = "obstacle"
    rule = "3.7"
    verdicts = {"clears": "Gets through.", "fails": "Does not get through cleanly."}
    name: str
    penalty: Penalty
    size: Size

    def title(self, names: Names) -> str:
        return self.name

    def is_cleared_by(self, total: int) -> bool:
        """Rule 11.1."""
        return self.against is not None and total >= self.against

    def with_circumstances(self, state: State) -> D20Roll:
        cleared = state.vehicles[self.vehicle].way_cleared
        if cleared is not None and self.is_cleared_by(cleared):
            return self.but(advantage=True, notes=(*self.notes, "the way is cleared"))
        return self

    def resolve(self, context: Context, result: Result) -> None:
        context.set(context.state.vehicles[self.vehicle], way_cleared=None)
        if self.succeeded(result):
            context.rolled(self, result, "clears", success=True)
            return
        context.rolled(self, result, "fails", success=False)
        vehicle = context.state.vehicles[self.vehicle]
        if self.penalty == "disadvantage":
            give_chase_disadvantage(context, vehicle, self.rule)
        elif self.penalty == "band":
            gain_bands(context, vehicle, -1, self.rule)
        elif self.penalty == "crash check":
            owe_crash_check(context, vehicle)
        else:
            collide(context, vehicle, self.size, context.state.scene.mph, object_name=self.name)
