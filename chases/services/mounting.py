"""Putting creatures into a chase: their picture, its pace, and a ride for a player who turns up."""

from dataclasses import replace

from chases.scenarios.party_creatures import MountEach, SetRunning
from chases.services.catalog import Catalog
from rules import State
from rules.engine.commands import Command
from rules.engine.context import Context
from rules.gm.naming import without_number
from rules.gm.overrides import Configure
from rules.gm.roster import AddPerson, AddVehicles, Recruit
from rules.model.creatures import can_carry, fastest_chase
from rules.model.options import Scene
from rules.model.state import Vehicle
from rules.model.vehicles import VehicleSpec
from vehicles.creatures import place_for


def pictured_place(catalog: Catalog, body: Recruit) -> VehicleSpec:
    """With the picture that it has in the garage, if any."""
    stored = catalog.party.get(body.ref) or catalog.own_people.get(body.ref)
    return replace(place_for(body.stat_block, body.ref), picture=stored.picture if stored else "")


def _paces(state: State) -> list[float]:
    """The fastest chase that each creature in sight can keep up with."""
    return [
        fastest_chase(state.people[v.body].stat_block, v.spec.type.medium) for v in state.active() if v.body
    ]


class AtTheirPace(Command):
    """Add creatures. Before the start, a chase with no engine in it slows to a speed that outpaces none of them.

    A speed that the GM chose stays as it is.
    """

    in_setup = True
    adding: Command

    def run(self, context: Context) -> None:
        state = context.state
        was_chosen = state.scene.mph not in (Scene().mph, *_paces(state))
        self.adding.run(context)
        if state.running or was_chosen or any(vehicle.spec.fuelled for vehicle in state.active()):
            return
        pace = min(_paces(state), default=0)
        if 0 < pace < state.scene.mph:
            Configure(scene=replace(state.scene, mph=pace)).run(context)


def join_beside(state: State, creature: Vehicle, recruit: Recruit) -> Command:
    """A player who turns up to a party of riders gets a mount like theirs, and otherwise runs."""
    body = state.people[creature.body]
    beside = AddVehicles(specs=(), side=creature.side, band=creature.band, quarry=creature.quarry)
    if body.player or not can_carry(body.stat_block, recruit.stat_block):
        return SetRunning((replace(beside, specs=(place_for(recruit.stat_block),), body=recruit),))
    if not state.riders(creature):
        return AddPerson(recruit=recruit, vehicle=creature.id)
    twin = Recruit(stat_block=replace(body.stat_block, name=without_number(body.name)), ref=body.ref)
    return MountEach(replace(beside, specs=(creature.spec,), body=twin, ref=creature.ref), (recruit,))
