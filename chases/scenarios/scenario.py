"""A scenario, and the command that sets one up for a party."""

import random
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal, get_args

from chases.scenarios.colours import in_free_colours
from chases.scenarios.party_creatures import MountEach, SetRunning
from rules import decide, evolve
from rules.engine.commands import Command
from rules.engine.context import Context
from rules.gm.copying import as_added, comes_later
from rules.gm.naming import number_first_twins
from rules.gm.overrides import Configure
from rules.gm.roster import AddVehicles, Recruit
from rules.gm.routing import SetRoute
from rules.model.options import HouseRules, Scene
from rules.model.routes import Route
from rules.model.secrecy import in_players_hands, is_the_partys, partys_side
from rules.model.state import State
from rules.model.terms import CLOSE, Band, Side
from vehicles.creatures import place_for

Setting = Literal["modern", "wasteland", "fantasy"]
SETTINGS: tuple[Setting, ...] = get_args(Setting)


@dataclass(frozen=True, kw_only=True)
class Scenario:
    name: str
    blurb: str = ""
    notes: str = ""
    setting: Setting | None = None
    scene: Scene = field(default_factory=Scene)
    party_side: Side = "quarry"
    party_band: Band = CLOSE  # where they start, if they pursue on foot
    # Each adds one vehicle. Its `quarry` and `escorts`, and the route's arrivals, are keys of this.
    cast: dict[int, AddVehicles] = field(default_factory=dict)
    route: Route = field(default_factory=Route)

    @property
    def shape(self) -> str:
        """To show it by: the party's ride, or else whatever comes first."""
        rides = [entrant for entrant in self.cast.values() if entrant.for_party]
        return (rides or list(self.cast.values()))[0].specs[0].shape


def scenario_of(state: State, name: str, notes: str = "") -> Scenario:
    """Of a chase that has not started."""
    cast, has_mount, party_band = {}, False, CLOSE
    for vehicle in state.vehicles.values():
        for_party = is_the_partys(state, vehicle)
        if vehicle.body and state.people[vehicle.body].player:
            party_band = vehicle.band
            continue
        if vehicle.body and for_party:
            if has_mount:  # one stands for as many as a party needs
                continue
            has_mount = True
        cast[vehicle.id] = replace(as_added(state, vehicle), for_party=for_party)
        followed = state.vehicles.get(vehicle.quarry)
        if followed and followed.body and in_players_hands(state, followed):
            # They spread out over whatever party comes.
            cast[vehicle.id] = replace(cast[vehicle.id], quarry=0)
    rides = [entrant.side for entrant in cast.values() if entrant.for_party]
    return Scenario(
        name=name,
        notes=notes,
        scene=Scene(mph=state.scene.mph, terrain=state.scene.terrain, safe_round=state.scene.safe_round),
        party_side=next(iter(rides), partys_side(state)),
        party_band=party_band,
        cast=cast,
        route=state.route,
    )


class SetUp(Command):
    """In an empty chase. The best drivers of the `party` come first."""

    in_setup = True
    label = "The scenario is set up."
    scenario: Scenario
    party: tuple[Recruit, ...]

    def run(self, context: Context) -> None:
        scenario, new_ids = self.scenario, dict[int, int]()
        if scenario.scene != context.state.scene:
            Configure(scene=scenario.scene).run(context)
        rides = [key for key, entrant in scenario.cast.items() if entrant.for_party]
        on_foot = not rides
        if on_foot and scenario.party_side == "quarry":
            self._party_on_foot().run(context)
        crews = self._crews(rides)
        in_order = sorted(scenario.cast, key=lambda key: comes_later(scenario.cast[key]))
        # Equals are added together, and so get a colour each.
        for _, group in groupby(
            in_order, key=lambda key: key if key in rides else _uncoloured(scenario.cast[key])
        ):
            keys = list(group)
            first = scenario.cast[keys[0]]
            adding = replace(
                first,
                specs=tuple(scenario.cast[key].specs[0] for key in keys),
                quarry=new_ids.get(first.quarry, 0),
                escorts=new_ids.get(first.escorts, 0),
            )
            if first.for_party and first.body:
                added = MountEach(adding, crews[keys[0]]).add(context)
            else:
                added = _add(context, replace(adding, crew=(*crews.get(keys[0], ()), *first.crew)))
            new_ids.update(zip(keys, added, strict=False))
        if on_foot and scenario.party_side == "pursuer":
            self._party_on_foot().run(context)
        number_first_twins(context)
        SetRoute(scenario.route.for_vehicles(new_ids)).run(context)

    def _crews(self, rides: list[int]) -> dict[int, tuple[Recruit, ...]]:
        """They are dealt out in turn, so that each ride gets a good driver."""
        return {key: self.party[place :: len(rides)] for place, key in enumerate(rides)}

    def _party_on_foot(self) -> SetRunning:
        side, band = self.scenario.party_side, self.scenario.party_band
        return SetRunning(
            tuple(
                AddVehicles((place_for(each.stat_block),), side, band=band, body=each) for each in self.party
            )
        )


def opening_of(scenario: Scenario, party: tuple[Recruit, ...], house: HouseRules | None = None) -> State:
    """The chase as it would be set up. Raises a Refusal."""
    empty = State(house=house or HouseRules())
    return evolve(empty, decide(empty, SetUp(scenario, party), random.Random()))


def _uncoloured(entrant: AddVehicles) -> AddVehicles:
    return replace(entrant, specs=(replace(entrant.specs[0], colour=""),))


def _add(context: Context, adding: AddVehicles) -> list[int]:
    """Gives their ids. One that has no colour of its own gets a free one."""
    specs = adding.specs
    if len({spec.colour for spec in specs} - {""}) < len(specs):
        specs = in_free_colours(specs[0], len(specs), context.state)
    return replace(adding, specs=specs).add(context)
