"""The GM lays a route out, and changes it at any time (13.1 and 13.3)."""

from collections.abc import Iterable
from dataclasses import KW_ONLY, replace

from rules.chase.routes import next_ways, own_scene, present_leg, set_the_scene, stretches_ahead
from rules.engine.commands import MAX_LABEL, Command, check_dc, one_line
from rules.engine.context import Context
from rules.maths.scales import MAX_MPH
from rules.model.characters import SKILLS
from rules.model.facts import RouteSet
from rules.model.routes import (
    MAX_APPROACHES,
    MAX_LEG_NAME,
    MAX_LEG_ROUNDS,
    MAX_LEGS,
    MAX_LINE,
    MAX_NOTE,
    Approach,
    Leg,
    ObstacleSpec,
    Progress,
    Reserve,
    Route,
    Stretch,
)
from rules.model.state import Refusal, State


def check_route(route: Route) -> Route:
    """With its text tidied. Refuses one that is past a limit, and names the leg."""
    if len(route.legs) > MAX_LEGS:
        raise Refusal(f"A route has at most {MAX_LEGS} legs.")
    legs = []
    for number, leg in enumerate(route.legs, 1):
        try:
            legs.append(_check_leg(leg))
        except Refusal as refusal:
            which = f"“{leg.name.strip()[:MAX_LEG_NAME]}”" if leg.name.strip() else f"Leg {number}"
            raise Refusal(f"{which}: {refusal}") from None
    if any(leg.fork for leg in legs[:2]):
        raise Refusal("A route cannot begin with a fork: put a leg before it.")
    if any(len(ways) > 2 for ways in route.stretches()):
        raise Refusal("A fork has two ways, and no more.")
    if any(reserve.vehicle == reserve.after for reserve in route.reserves):
        raise Refusal("A vehicle cannot wait for itself to go out.")
    return replace(route, legs=tuple(legs))


def _check_leg(leg: Leg) -> Leg:
    if not 1 <= leg.rounds <= MAX_LEG_ROUNDS:
        raise Refusal(f"A leg lasts from 1 to {MAX_LEG_ROUNDS} rounds.")
    if leg.mph is not None and not 0 <= leg.mph <= MAX_MPH:
        raise Refusal(f"A speed is from 0 to {MAX_MPH} mph.")
    if len(leg.note) > MAX_NOTE:
        raise Refusal(f"A note can be at most {MAX_NOTE} characters long.")
    return replace(
        leg,
        name=one_line(leg.name, "A leg’s name", MAX_LEG_NAME),
        line=one_line(leg.line, "The line to read aloud", MAX_LINE) if leg.line.strip() else "",
        note=leg.note.strip(),
        obstacle=_check_obstacle(leg.obstacle) if leg.obstacle else None,
        arrivals=tuple(dict.fromkeys(leg.arrivals)),
    )


def _check_obstacle(obstacle: ObstacleSpec) -> ObstacleSpec:
    if len(obstacle.approaches) > MAX_APPROACHES:
        raise Refusal(f"An obstacle has at most {MAX_APPROACHES} approaches.")
    return replace(
        obstacle,
        name=one_line(obstacle.name, "An obstacle’s name", MAX_LABEL),
        dc=check_dc(obstacle.dc),
        approaches=tuple(map(_check_approach, obstacle.approaches)),
    )


def _check_approach(approach: Approach) -> Approach:
    if approach.skill not in SKILLS:
        raise Refusal(f"“{approach.skill[:MAX_LABEL]}” is not a skill.")
    return Approach(one_line(approach.text, "An approach", MAX_LABEL), approach.skill, check_dc(approach.dc))


def _lay(context: Context, route: Route) -> None:
    """Every change to the route ends here."""
    state, route = context.state, check_route(route)
    route = replace(
        route, legs=tuple(leg if leg.id else replace(leg, id=context.new_id()) for leg in route.legs)
    )
    if route == state.route:
        return
    if len({leg.id for leg in route.legs}) < len(route.legs):
        raise Refusal("Two legs have the same id.")
    behind = len(state.progress.driven)
    if route.legs and _ids(route.stretches()[:behind]) != _ids(state.route.stretches()[:behind]):
        raise Refusal("The legs that the chase has reached stay where they are.")
    was = present_leg(state)
    context.set(state, route=route)
    if not route.legs:
        context.set(state, scene=own_scene(state), progress=Progress())
    elif was and (leg := present_leg(state)):
        _follow_change(context, was, leg)
    context.set(state, progress=_still_standing(state.progress, next_ways(state)))
    context.record(RouteSet(), "13.1", secret=True)


def _follow_change(context: Context, was: Leg, leg: Leg) -> None:
    """To the present leg."""
    state = context.state
    if leg.rounds != was.rounds:
        ends = max(state.progress.began + leg.rounds - 1, state.round)
        context.set(state, progress=replace(state.progress, ends=ends))
    if (leg.backdrop, leg.mph) != (was.backdrop, was.mph):
        set_the_scene(context, leg, state.progress)


def _ids(stretches: list[Stretch]) -> list[list[int]]:
    return [[leg.id for leg in ways] for ways in stretches]


def _still_standing(progress: Progress, ways: Stretch) -> Progress:
    """Votes and clearances lapse with a leg that no longer comes next."""
    keys = {leg.id for leg in ways}
    return replace(
        progress,
        ballots=tuple(ballot for ballot in progress.ballots if ballot.leg in keys),
        picked=progress.picked if progress.picked in keys else 0,
        cleared=tuple(clearance for clearance in progress.cleared if clearance.leg in keys),
    )


def _lay_stretches(context: Context, stretches: Iterable[Stretch]) -> None:
    legs = tuple(replace(leg, fork=index > 0) for ways in stretches for index, leg in enumerate(ways))
    _lay(context, replace(context.state.route, legs=legs))


def leg_of(state: State, key: int) -> Leg:
    if leg := state.route.find(key):
        return leg
    raise Refusal("That leg is not on the route any more.")


def _place_of(state: State, key: int) -> int:
    """The index of its stretch."""
    leg = leg_of(state, key)
    return next(index for index, ways in enumerate(state.route.stretches()) if leg in ways)


class SetRoute(Command):
    """The whole route. An empty one takes it away."""

    in_setup = True
    route: Route

    def run(self, context: Context) -> None:
        _lay(context, self.route)


class SetLegsAhead(Command):
    """These take the place of all the legs that the chase has not reached."""

    in_setup = True
    legs: tuple[Leg, ...]

    def run(self, context: Context) -> None:
        route, behind = context.state.route, len(context.state.progress.driven)
        reached = [leg for ways in route.stretches()[:behind] for leg in ways]
        _lay(context, replace(route, legs=(*reached, *self.legs)))


class AddLegs(Command):
    """After the leg `after` and its other way, or else at the end."""

    in_setup = True
    legs: tuple[Leg, ...]
    after: int = 0

    def run(self, context: Context) -> None:
        state = context.state
        legs = list(state.route.legs)
        index = len(legs)
        if self.after:
            index = legs.index(state.route.stretches()[_place_of(state, self.after)][-1]) + 1
        legs[index:index] = [replace(leg, id=0) for leg in self.legs]
        _lay(context, replace(state.route, legs=tuple(legs)))


class ChangeLeg(Command):
    """It takes the place of the leg with its id. Votes for that one do not pass to `another_place`."""

    in_setup = True
    leg: Leg
    _: KW_ONLY
    another_place: bool = False

    def run(self, context: Context) -> None:
        state = context.state
        route, old = state.route, leg_of(state, self.leg.id)
        if self.another_place:
            others = tuple(way for way in next_ways(state) if way is not old)
            context.set(state, progress=_still_standing(state.progress, others))
        _lay(context, replace(route, legs=tuple(self.leg if leg is old else leg for leg in route.legs)))


class MoveLeg(Command):
    """One place along. A fork moves as a whole."""

    in_setup = True
    leg: int
    _: KW_ONLY
    earlier: bool

    def run(self, context: Context) -> None:
        stretches, index = context.state.route.stretches(), _place_of(context.state, self.leg)
        other = index - 1 if self.earlier else index + 1
        if not 0 <= other < len(stretches):
            raise Refusal(f"That leg is already the {'first' if self.earlier else 'last'}.")
        stretches[index], stretches[other] = stretches[other], stretches[index]
        _lay_stretches(context, stretches)


class RepeatLeg(Command):
    """It is driven once more, with its obstacle: after itself or, if it is behind, next."""

    in_setup = True
    leg: int

    def run(self, context: Context) -> None:
        state = context.state
        stretches = state.route.stretches()
        index = max(_place_of(state, self.leg) + 1, len(state.progress.driven))
        stretches.insert(index, (replace(leg_of(state, self.leg), id=0, arrivals=()),))
        _lay_stretches(context, stretches)


class SkipLeg(Command):
    """The present leg ends with this round. One ahead is taken out, and its arrivals come at the next."""

    in_setup = True
    leg: int

    def run(self, context: Context) -> None:
        state = context.state
        leg, index = leg_of(state, self.leg), _place_of(state, self.leg)
        if leg is present_leg(state):
            if state.round >= state.progress.ends:
                raise Refusal(f"{leg.name} already ends with this round.")
            ChangeLeg(replace(leg, rounds=state.round - state.progress.began + 1)).run(context)
            return
        stretches = state.route.stretches()
        if stretches[index] not in stretches_ahead(state):
            raise Refusal(f"{leg.name} is behind the chase.")
        if others := tuple(other for other in stretches[index] if other is not leg):
            stretches[index] = others
        else:
            del stretches[index]
            if index < len(stretches):
                stretches[index] = tuple(
                    replace(later, arrivals=(*leg.arrivals, *later.arrivals)) for later in stretches[index]
                )
        _lay_stretches(context, stretches)


class SetArrival(Command):
    """A hidden vehicle comes on at any of `legs`, or when `after` goes out. With neither, the GM brings it on."""

    in_setup = True
    vehicle: int
    _: KW_ONLY
    legs: tuple[int, ...] = ()
    after: int = 0

    def run(self, context: Context) -> None:
        state = context.state
        vehicle = state.vehicle(self.vehicle)
        if vehicle.status != "hidden":
            raise Refusal(f"{vehicle.name} is not hidden, so it cannot arrive.")
        for key in self.legs:
            if _place_of(state, key) < len(state.progress.driven):
                raise Refusal(f"The chase has already reached {leg_of(state, key).name}.")
        legs = []
        for leg in state.route.legs:
            arrivals = tuple(key for key in leg.arrivals if key != vehicle.id or leg.id in self.legs)
            legs.append(replace(leg, arrivals=(*arrivals, vehicle.id) if leg.id in self.legs else arrivals))
        reserves = [reserve for reserve in state.route.reserves if reserve.vehicle != vehicle.id]
        if self.after:
            other = state.vehicle(self.after)
            if other.status not in ("active", "hidden"):
                raise Refusal(f"{other.name} is already out.")
            reserves.append(Reserve(vehicle=vehicle.id, after=other.id))
        _lay(context, Route(tuple(legs), tuple(reserves)))
