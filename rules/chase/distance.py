"""Bands: who is how far from whom, what that allows, and moving (1.4 and part 2)."""

from operator import attrgetter
from typing import Literal, NamedTuple

from rules.engine.context import Context
from rules.engine.damage import bring_back, take_out
from rules.model.facts import (
    BandMoved,
    EscortSet,
    Fact,
    LostItsLine,
    Retargeted,
    TetherEnded,
    TetherHeld,
    VehicleSideSet,
)
from rules.model.state import State, Vehicle
from rules.model.terms import BANDS, CLOSE, GONE, LOSING_THEM, NECK_AND_NECK, Band, Side, Status

Allowed = Literal["yes", "disadvantage", "no"]


class Reach(NamedTuple):
    means: str
    vehicle: Allowed
    melee: Allowed
    ranged: Allowed
    aimed: Allowed


REACH = {
    NECK_AND_NECK: Reach("side by side", "yes", "yes", "yes", "yes"),
    CLOSE: Reach("some dozens of feet", "yes", "no", "yes", "disadvantage"),
    LOSING_THEM: Reach("the pursuer may drop off", "no", "no", "disadvantage", "no"),
    GONE: Reach("nearly over", "no", "no", "no", "no"),
}


def opponents(state: State, vehicle: Vehicle) -> list[Vehicle]:
    """A quarry's or an escort's pursuers, or a pursuer's quarry and then its escorts: those still in the chase."""
    if vehicle.side == "quarry":
        key, pursuers = vehicle.escorts or vehicle.id, []
        for other in state.vehicles.values():
            if other.quarry == key and other.status == "active":
                pursuers.append(other)
        return pursuers
    quarry = state.vehicles.get(vehicle.quarry)
    return [quarry, *escorts_of(state, quarry)] if quarry and quarry.status == "active" else []


def nearest_opponents(state: State, vehicle: Vehicle) -> list[Vehicle]:
    """The same, the nearest first."""
    return sorted(opponents(state, vehicle), key=attrgetter("band"))


def escorts_of(state: State, quarry: Vehicle) -> list[Vehicle]:
    escorts = []
    for other in state.vehicles.values():
        if other.escorts == quarry.id and other.status == "active":
            escorts.append(other)
    return escorts


def band_between(one: Vehicle, other: Vehicle) -> Band | None:
    """The band along which attacks run, or None where the two are not a pair."""
    if one is other:
        return NECK_AND_NECK
    if one.quarry == (other.escorts or other.id):
        return one.band
    return other.band if other.quarry == (one.escorts or one.id) else None


def alongside(one: Vehicle, other: Vehicle) -> bool:
    """Rule 2.2: two quarries, or two pursuers in one band of one quarry."""
    if one is other or one.side != other.side:
        return False
    return one.side == "quarry" or (one.quarry, one.band) == (other.quarry, other.band)


def touching(one: Vehicle, other: Vehicle) -> bool:
    """Rule 1.4."""
    if one.submerged or other.submerged:
        return one.submerged == other.submerged
    return one.spec.type.medium == other.spec.type.medium or one.low or other.low


def flying_high(vehicle: Vehicle) -> bool:
    return vehicle.spec.type.medium == "air" and not vehicle.low


def set_band(context: Context, pursuer: Vehicle, band: Band) -> None:
    context.set(pursuer, band=band, gone_all_round=pursuer.gone_all_round and band == GONE)


def move_band(context: Context, pursuer: Vehicle, farther: int, rule: str) -> None:
    """Move one pursuer's band. Bands stop at both ends."""
    if pursuer.tethered_to and farther > 0:
        context.record(TetherHeld(subject=pursuer.id), "11.3")
        return
    before, band = pursuer.band, BANDS[min(max(pursuer.band + farther, NECK_AND_NECK), GONE)]
    set_band(context, pursuer, band)
    context.record(BandMoved(subject=pursuer.id, before=before, after=band), rule)


def gain_bands(context: Context, vehicle: Vehicle, bands: int, rule: str) -> None:
    """Rule 2.3: move the way that the vehicle wants; negative `bands` are lost. An escort has none to move."""
    if vehicle.side == "pursuer":
        move_band(context, vehicle, -bands, rule)
    elif not vehicle.escorts:
        for pursuer in opponents(context.state, vehicle):
            move_band(context, pursuer, bands, rule)


def give_chase_disadvantage(context: Context, vehicle: Vehicle, rule: str) -> None:
    context.set(vehicle, disadvantage=True)
    context.record(LostItsLine(subject=vehicle.id), rule)


def least_followed(state: State) -> Vehicle | None:
    quarries = [quarry for quarry in state.active("quarry") if not quarry.escorts]
    return min(quarries, key=lambda quarry: len(opponents(state, quarry)), default=None)


def call_quarries_back(context: Context) -> None:
    """Rule 2.4: the chase goes on after all, so a quarry that had escaped is back in it."""
    state = context.state
    if not state.active("quarry"):
        escaped = [v for v in state.vehicles.values() if v.side == "quarry" and v.status == "escaped"]
        for quarry in sorted(escaped, key=lambda each: each.escorts):  # an escort after its quarry
            bring_back(context, quarry)


def on_return(context: Context, fact: Fact) -> None:
    if context.state.vehicles[fact.subject].side == "pursuer":
        call_quarries_back(context)
    mend_pairs(context)


def on_going_out(context: Context, fact: Fact) -> None:
    """Rule 11.4: an escort leaves the chase with its quarry."""
    vehicle = context.state.vehicles[fact.subject]
    escorts = escorts_of(context.state, vehicle)
    status: Status = "escaped" if vehicle.status == "escaped" else "stopped"
    for escort in escorts:  # all at once, or the later ones would be left with nobody to escort
        context.set(escort, status=status)
    for escort in escorts:
        take_out(context, escort, status)
    mend_pairs(context)


def can_be_followed(vehicle: Vehicle | None) -> bool:
    """Or escorted."""
    return vehicle is not None and vehicle.is_quarry and vehicle.status == "active"


def end_tether(context: Context, pursuer: Vehicle, cut_by: int = 0) -> None:
    fact = TetherEnded(subject=pursuer.id, to=pursuer.tethered_to, cut_by=cut_by)
    context.set(pursuer, tethered_to=0)
    context.record(fact, "11.3")


def mend_ties(context: Context) -> None:
    """An escort with no quarry to travel with is one itself, and a tether snaps once its ends are no pair."""
    state = context.state
    for vehicle in state.active():
        if vehicle.escorts and not can_be_followed(state.vehicles.get(vehicle.escorts)):
            context.set(vehicle, escorts=0)
            context.record(EscortSet(subject=vehicle.id, quarry=0), "11.4")
    for vehicle in state.vehicles.values():
        if vehicle.tethered_to:
            others = (
                opponents(state, vehicle) if (vehicle.side, vehicle.status) == ("pursuer", "active") else []
            )
            if all(other.id != vehicle.tethered_to for other in others):
                end_tether(context, vehicle)


def mend_pairs(context: Context) -> None:
    """Rule 2.4: a pursuer whose quarry is out goes after another, at Losing Them."""
    state = context.state
    mend_ties(context)
    for pursuer in state.vehicles.values():
        if pursuer.side == "quarry":
            continue
        old, had_one = state.vehicles.get(pursuer.quarry), bool(pursuer.quarry)
        if can_be_followed(old):
            continue
        if pursuer.status == "active" and (quarry := least_followed(state)):
            context.set(pursuer, quarry=quarry.id)
            if state.running and had_one:
                fact = Retargeted(
                    subject=pursuer.id, quarry=quarry.id, before=pursuer.band, after=LOSING_THEM
                )
                set_band(context, pursuer, LOSING_THEM)
                context.record(fact, "2.4")
        elif not old or old.side != "quarry" or old.status == "hidden" or old.escorts:
            context.set(pursuer, quarry=0)


def change_side(context: Context, vehicle: Vehicle, side: Side, with_crew: bool) -> None:
    if with_crew:
        for person in context.state.aboard(vehicle):
            if person.side == vehicle.side:
                context.set(person, side=side)
    if vehicle.body:
        context.set(context.state.people[vehicle.body], side=side)
    context.set(vehicle, side=side, quarry=0, escorts=0, band=CLOSE, gone_all_round=False)
    context.record(VehicleSideSet(subject=vehicle.id, side=side), "2.2")
    mend_pairs(context)
