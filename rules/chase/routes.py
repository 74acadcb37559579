"""Following a route: its legs, their obstacles, and the vote at a fork (part 13)."""

from dataclasses import replace

from rules.chase.obstacles import meet_obstacle
from rules.engine.commands import Command
from rules.engine.context import Context
from rules.model.facts import LegBegan, RoundBegan, Voted, WayPicked
from rules.model.options import Scene
from rules.model.routes import Ballot, Leg, ObstacleSpec, Progress, Stretch
from rules.model.state import Person, Refusal, State

EVEN_ODDS = 11  # a d20 shows this or more half the time


def present_leg(state: State) -> Leg | None:
    driven = state.progress.driven
    return state.route.find(driven[-1]) if driven else None


def stretches_ahead(state: State) -> list[Stretch]:
    return state.route.stretches()[len(state.progress.driven) :]


def next_ways(state: State) -> Stretch:
    """The next leg, or the two of a fork. It is empty on the last leg."""
    ahead = stretches_ahead(state)
    return ahead[0] if ahead else ()


def safe_rounds(state: State) -> tuple[int, int]:
    """The round after which the quarry is safe, by the shortest way and by the longest. 0 is never."""
    if not state.route.legs:
        return state.scene.safe_round, state.scene.safe_round
    ahead = stretches_ahead(state)
    soonest = latest = max(state.progress.ends, state.round) if ahead else state.progress.ends
    for ways in ahead:
        one, other = ways[0].rounds, ways[-1].rounds  # they differ only at a fork
        soonest += min(one, other)
        latest += max(one, other)
    return soonest, latest


def reaches_safety(state: State) -> bool:
    """Whether the end of this round is the quarry's safety."""
    if state.route.legs and state.round != state.progress.ends:  # it can come only at the end of a leg
        return False
    return state.round == safe_rounds(state)[0]


def known_obstacle(leg: Leg) -> ObstacleSpec | None:
    return leg.obstacle if leg.obstacle and not leg.obstacle.surprise else None


def obstacles_in_sight(state: State) -> dict[int, ObstacleSpec]:
    """By leg: those that the next round may bring, and that are no surprise (13.2)."""
    if not state.route.legs or not state.running or state.round < state.progress.ends:
        return {}
    return {leg.id: obstacle for leg in next_ways(state) if (obstacle := known_obstacle(leg))}


def open_fork(state: State) -> Stretch:
    """The two ways, if a fork comes next."""
    ways = next_ways(state) if state.running else ()
    return ways if len(ways) > 1 else ()


def voters(state: State) -> list[Person]:
    """The players on the quarry's side. With none, the GM picks."""
    return [person for person in state.people.values() if person.player and person.side == "quarry"]


def votes_for(state: State, leg: Leg) -> list[Person]:
    backers = {ballot.who for ballot in state.progress.ballots if ballot.leg == leg.id}
    return [person for person in voters(state) if person.id in backers]


def likely_way(state: State, ways: Stretch) -> Leg:
    """The way that is taken if nothing changes (13.4). There always is one, so nothing waits for a vote."""
    if len(ways) == 1:
        return ways[0]
    drivers = {quarry.driver for quarry in state.active("quarry")}

    def standing(leg: Leg) -> tuple[bool, int, int, bool, int]:
        votes = votes_for(state, leg)
        drivers_votes = len([person for person in votes if person.id in drivers])
        return (
            leg.id == state.progress.picked,
            len(votes),
            drivers_votes,
            _looks_safe(state, leg),
            -leg.rounds,
        )

    return max(ways, key=standing)


def _looks_safe(state: State, leg: Leg) -> bool:
    obstacle = known_obstacle(leg)
    if not obstacle:
        return True
    return all(state.stats(quarry).driving + EVEN_ODDS >= obstacle.dc for quarry in state.active("quarry"))


def on_new_round(context: Context, fact: RoundBegan) -> None:
    state = context.state
    if state.route.legs and fact.number > state.progress.ends and (ways := next_ways(state)):
        _begin_leg(context, likely_way(state, ways), ways)


def own_scene(state: State) -> Scene:
    """The scene, less what the present leg has done to it."""
    scene, progress = state.scene, state.progress
    mph = scene.mph if progress.own_mph is None else progress.own_mph
    return replace(scene, terrain=progress.own_terrain or scene.terrain, mph=mph)


def set_the_scene(context: Context, leg: Leg, progress: Progress) -> None:
    """A leg's backdrop and speed go into the scene, which is where everything else reads them."""
    own = own_scene(context.state)
    progress = replace(
        progress,
        own_terrain=own.terrain if leg.backdrop else None,
        own_mph=None if leg.mph is None else own.mph,
    )
    scene = replace(own, terrain=leg.backdrop or own.terrain, mph=own.mph if leg.mph is None else leg.mph)
    context.set(context.state, scene=scene, progress=progress)


def _begin_leg(context: Context, leg: Leg, ways: Stretch) -> None:
    state, before = context.state, context.state.progress
    progress = Progress(driven=(*before.driven, leg.id), began=state.round, ends=state.round + leg.rounds - 1)
    set_the_scene(context, leg, progress)
    fact = LegBegan(
        name=leg.name,
        line=leg.line,
        instead_of=next((other.name for other in ways if other is not leg), ""),
    )
    context.begin()
    context.log(fact, "13.1")
    if leg.obstacle:
        context.begin()
        cleared = {clearance.vehicle for clearance in before.cleared if clearance.leg == leg.id}
        meet_obstacle(context, leg.obstacle, state.active(), cleared)
    context.begin()
    context.set_off(fact)  # last, since those who arrive have not come through the obstacle


def _way(state: State, key: int) -> Leg:
    for leg in open_fork(state):
        if leg.id == key:
            return leg
    raise Refusal("That way is not open now.")


class Vote(Command):
    """It costs nothing, and can be changed until the fork is reached."""

    who: int
    leg: int

    def speaker(self, state: State) -> int | None:
        return self.who

    def run(self, context: Context) -> None:
        state = context.state
        person, leg = state.person(self.who), _way(state, self.leg)
        if person not in voters(state):
            raise Refusal("Only the players on the quarry’s side vote.")
        if state.progress.picked:
            raise Refusal("The GM has picked the way.")
        if person in votes_for(state, leg):
            raise Refusal(f"{person.name} has already voted for {leg.name}.")
        others = tuple(ballot for ballot in state.progress.ballots if ballot.who != person.id)
        ballots = (*others, Ballot(who=person.id, leg=leg.id))
        context.set(state, progress=replace(state.progress, ballots=ballots))
        context.record(Voted(subject=person.id, way=leg.name), "13.4")


class PickWay(Command):
    """The GM's choice at a fork. For a quarry of the GM's it is a secret until the fork is reached."""

    leg: int

    def run(self, context: Context) -> None:
        state = context.state
        leg = _way(state, self.leg)
        if state.progress.picked == leg.id:
            raise Refusal(f"{leg.name} is already picked.")
        context.set(state, progress=replace(state.progress, picked=leg.id))
        context.record(WayPicked(way=leg.name), "13.4", secret=not voters(state))
