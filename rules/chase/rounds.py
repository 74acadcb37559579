"""Starting, the turn of a round, and endings (2.4, 2.5, 3.3 and 3.6)."""

from typing import NamedTuple

from rules.chase.checks import owe_chase_checks
from rules.chase.crashes import crash
from rules.chase.distance import call_quarries_back, opponents
from rules.chase.fleeing_together import fall_in
from rules.chase.routes import reaches_safety
from rules.engine.commands import Command
from rules.engine.context import Context
from rules.engine.damage import take_out
from rules.engine.rolls import answer_with_app
from rules.engine.turns import start_afresh
from rules.model.facts import Ended, Paused, PlayedOn, RoundBegan, RoundEnded, WheelEmpty
from rules.model.owed import Roll
from rules.model.secrecy import in_players_hands
from rules.model.state import Refusal, State, Vehicle
from rules.model.terms import GONE, Outcome


class Proposal(NamedTuple):
    outcome: Outcome
    why: str


def proposal(state: State, secrets: bool = True) -> Proposal | None:
    """Rule 2.5: the ending that the app proposes, if any. Without `secrets`, as it looks to the players."""
    if state.playing_on or not state.running:
        return None
    for owed in state.owed.values():
        if secrets or not owed.secret:
            return None
    if not state.active("quarry"):
        # Pursuers go after whichever quarry is left, so any that still run were after the last to go out.
        last = [
            state.vehicles[v.quarry] for v in state.active("pursuer") if v.quarry
        ] or state.vehicles.values()
        if any(v.side == "quarry" and v.status == "escaped" for v in last):
            return Proposal("escaped", "The quarry has shaken off the pursuit.")
        return Proposal("caught", "No quarry is left running.")
    if not state.active("pursuer"):
        return Proposal("escaped", "No pursuer is left.")
    if state.cornered:
        return Proposal("caught", f"Cornered: a quarry {_how_cornered(state)} with a pursuer Neck and Neck.")
    if state.phase == "between" and reaches_safety(state):
        return Proposal("escaped", "The quarry reaches safety.")
    return None


def _how_cornered(state: State) -> str:
    return (
        "came to grief" if any(v.body for v in state.vehicles.values() if v.side == "quarry") else "crashed"
    )


def why_not_start(state: State) -> str | None:
    if state.phase != "setup":
        return "The chase has already started."
    if not state.active("quarry") or not state.active("pursuer"):
        return "A chase needs a quarry and a pursuer."
    if empty := driverless(state):
        return f"{empty[0].name} needs a conscious {empty[0].words.driver}."
    return None


def why_not_next_round(state: State) -> str | None:
    return "A roll is still owed." if state.owed else None


def driverless(state: State) -> list[Vehicle]:
    """Rule 3.6: these crash when the next chase checks begin. Creatures just stop (12.3)."""
    return [
        v for v in state.active() if not state.driver(v) or (v.body and state.people[v.body].incapacitated)
    ]


def _halt(context: Context, vehicle: Vehicle) -> None:
    if not vehicle.body:
        context.record(WheelEmpty(subject=vehicle.id), "3.6")
        crash(context, vehicle, stops=True)
    elif context.state.people[vehicle.body].incapacitated:
        take_out(context, vehicle, "stopped", at_speed=vehicle.spec.type.medium == "air")
    else:
        context.record(WheelEmpty(subject=vehicle.id, mover=vehicle.mover), "12.3")
        take_out(context, vehicle, "stopped")


def _begin_round(context: Context) -> None:
    state = context.state
    context.set(state, round=state.round + 1, phase="checks", cornered=False, playing_on=False)
    context.begin()
    for person in state.people.values():
        start_afresh(context, person)
    for vehicle in state.vehicles.values():
        if vehicle.jobs_done or vehicle.used_this_round:
            context.set(vehicle, jobs_done=(), used_this_round=())
    context.record(RoundBegan(number=state.round), "3.1")
    for vehicle in driverless(state):
        context.begin()
        _halt(context, vehicle)
    for vehicle in state.vehicles.values():
        context.set(vehicle, check=None, gone_all_round=vehicle.status == "active" and vehicle.band == GONE)
    context.begin()
    owe_chase_checks(context)


def _end_round(context: Context) -> None:
    state = context.state
    context.set(state, phase="between", round_ending=True, playing_on=False, cornered=False)
    for person in state.people.values():
        if not person.acted and state.in_play(person.id):  # passes, which is an action
            context.set(person, acted=True, prone=False, fired=person.fired and person.attacks_made > 0)

    def boarded(vehicle: Vehicle) -> bool:
        return any(person.side != vehicle.side for person in state.aboard(vehicle))

    for pursuer in state.active("pursuer"):
        if pursuer.gone_all_round and not boarded(pursuer):
            take_out(context, pursuer, "left behind")
    for quarry in state.active("quarry"):
        if not quarry.escorts and not opponents(state, quarry) and not boarded(quarry):
            take_out(context, quarry, "escaped")
    context.set_off(RoundEnded(number=state.round))


def move_on(context: Context) -> None:
    """Once the saves at the end of a round are made, the next begins, unless an ending is proposed."""
    state = context.state
    if state.owed:
        return
    context.set(state, round_ending=False)
    if proposal(state):
        context.log(RoundEnded(number=state.round), "2.5")
    else:
        _begin_round(context)


class Start(Command):
    in_setup = True

    def run(self, context: Context) -> None:
        state = context.state
        if reason := why_not_start(state):
            raise Refusal(reason)
        for vehicle in state.active():
            if in_players_hands(state, vehicle):  # and stays known, should they all jump off
                context.set(vehicle, revealed=True)
        fall_in(context)
        _begin_round(context)


class NextRound(Command):
    """End round `after`. The next begins at once, unless an ending is proposed first."""

    after: int

    def run(self, context: Context) -> None:
        state = context.state
        if self.after != state.round:
            raise Refusal(f"The chase is in round {state.round} now.")
        if state.phase == "between":
            raise Refusal(f"Round {state.round} has ended: end the chase, or play on.")
        if reason := why_not_next_round(state):
            raise Refusal(reason)
        _end_round(context)
        move_on(context)


class PlayOn(Command):
    """Turn the proposed ending down."""

    def run(self, context: Context) -> None:
        state = context.state
        if reason := why_not_next_round(state):
            raise Refusal(reason)
        ending = proposal(state)
        if state.phase != "between" and not ending:
            raise Refusal("No ending is proposed.")
        context.record(PlayedOn(), "2.5")
        if ending and ending.outcome == "escaped":
            call_quarries_back(context)
        if state.phase == "between":
            _begin_round(context)
        else:
            context.set(state, cornered=False)
        # With nobody left on one side, the same ending would be proposed again at once.
        context.set(state, playing_on=proposal(state) is not None)


class End(Command):
    """Crash saves that are still owed are made with the app's dice (3.4); other rolls are dropped."""

    outcome: Outcome

    def run(self, context: Context) -> None:
        state = context.state
        while state.owed:
            roll_id, owed = next(iter(state.owed.items()))
            if isinstance(owed, Roll) and owed.never_dropped:
                answer_with_app(context, roll_id)
            else:
                context.clear(roll_id)
        context.begin()
        context.record(Ended(outcome=self.outcome), "2.5")
        context.set(context.state, phase="ended", outcome=self.outcome, paused=False, round_ending=False)


class Pause(Command):
    paused: bool = True

    def run(self, context: Context) -> None:
        if context.state.paused == self.paused:
            raise Refusal(f"The chase is {'already' if self.paused else 'not'} paused.")
        context.set(context.state, paused=self.paused)
        context.record(Paused(paused=self.paused))
