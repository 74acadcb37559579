"""For the console only: when each of the GM's vehicles arrives, its stance, and what its crew means to do."""

from typing import NamedTuple

from chases.projection.route_plan import arrivals_in_words
from rules.autoplay.intentions import intentions
from rules.autoplay.stances import stance_of
from rules.chase.rounds import proposal
from rules.combat.weapons import AIMED
from rules.model.secrecy import is_the_partys
from rules.model.stances import STANCE_MEANS, Stance, stances_for
from rules.model.state import State, Vehicle
from rules.model.terms import Mover
from rules.referee.acting import Allowed


class Orders(NamedTuple):
    stance: str = ""  # empty where the GM has none to set
    mover: Mover = "vehicle"
    arrives: str = ""  # when, if it is hidden and will come on by itself
    plans: tuple[tuple[int, str], ...] = ()  # for a person aboard, a few words

    @property
    def stances(self) -> list[tuple[Stance, str, str]]:
        """Each with its label, and what it means."""
        return [(stance, label, STANCE_MEANS[stance]) for stance, label in stances_for(self.mover).items()]


def orders_by_vehicle(state: State) -> dict[int, Orders]:
    """A table that plays only the homebrew is shown no stances or plans."""
    if state.phase == "ended":
        return {}
    arrivals = arrivals_in_words(state)
    if not state.house.crew_jobs:
        return {key: Orders(arrives=when) for key, when in arrivals.items()}
    plans = {} if state.paused or proposal(state) else intentions(state)
    return {
        vehicle.id: Orders(
            stance=stance_of(state, vehicle) if _takes_orders(state, vehicle) else "",
            mover=vehicle.mover,
            arrives=arrivals.get(vehicle.id, ""),
            plans=tuple((p.id, _in_words(plans[p.id])) for p in state.aboard(vehicle) if p.id in plans),
        )
        for vehicle in state.vehicles.values()
    }


def _takes_orders(state: State, vehicle: Vehicle) -> bool:
    return vehicle.status in ("active", "hidden") and not is_the_partys(state, vehicle)


def _in_words(actions: list[Allowed]) -> str:
    return ", ".join(dict.fromkeys(map(_action_in_words, actions)))


def _action_in_words(allowed: Allowed) -> str:
    action, (state, _, _, intent) = allowed
    target = state.find(intent.target)
    if not target:
        return action.label
    if isinstance(target, Vehicle) and intent.option == AIMED:
        return f"{action.label} → {target.name}’s {target.spec.type.weak_spot}"
    return f"{action.label} → {target.name}"
