"""Hidden vehicles that come on by themselves (13.3)."""

from collections.abc import Iterable

from rules.chase.places import move_person
from rules.chase.routes import present_leg, stretches_ahead
from rules.engine.context import Context
from rules.gm.roster import bring_on
from rules.model.facts import LegBegan, PickedUp, WentOut
from rules.model.secrecy import partys_side
from rules.model.state import State, Vehicle
from rules.model.terms import Side


def on_new_leg(context: Context, _fact: LegBegan) -> None:
    if leg := present_leg(context.state):
        _arrive(context, leg.arrivals)


def on_going_out(context: Context, fact: WentOut) -> None:
    state = context.state
    gone, ours = state.vehicles[fact.subject], partys_side(state)
    came = _arrive(context, [each.vehicle for each in state.route.reserves if each.after == gone.id])
    if gone.side != ours and not gone.escorts and not state.active(gone.side) and state.active(ours):
        came += _arrive(context, _next_to_come(state, gone.side))
    if gone.is_quarry and any(vehicle.is_quarry for vehicle in came):
        _carry_on(context, gone)


def _carry_on(context: Context, gone: Vehicle) -> None:
    """Another quarry has taken this one's place. So its crash ends nothing, and its boarders are not left there."""
    state = context.state
    context.set(state, cornered=False)
    rides = [vehicle for vehicle in state.active("pursuer") if state.driver(vehicle) and not vehicle.body]
    if not rides:
        return
    for boarder in [person for person in state.riders(gone) if person.side == "pursuer"]:
        move_person(context, boarder, rides[0])
        context.record(PickedUp(subject=rides[0].driver, ally=boarder.id, vehicle=rides[0].id), "13.3")


def _next_to_come(state: State, side: Side) -> list[int]:
    """Those who wait at the nearest leg that has any, unless a fork's other way leads past them."""
    waiting = [
        v.id for v in state.vehicles.values() if v.status == "hidden" and v.side == side and not v.escorts
    ]
    for ways in stretches_ahead(state):
        open_ways = [leg for leg in ways if leg.id == state.progress.picked] or ways
        met = [[key for key in waiting if key in leg.arrivals] for leg in open_ways]
        if all(met):
            return met[0]
    return []


def _arrive(context: Context, keys: Iterable[int]) -> list[Vehicle]:
    """Those that the GM has removed, or brought on early, are passed over."""
    state = context.state
    waiting = [state.vehicles[key] for key in keys if key in state.vehicles and state.is_hidden(key)]
    if not state.active("quarry"):  # an escort would be taken for one
        waiting = [vehicle for vehicle in waiting if not vehicle.escorts]
    names = [vehicle.name for vehicle in waiting]
    for vehicle in waiting:
        bring_on(context, vehicle, several=names.count(vehicle.name) > 1)
    return waiting
