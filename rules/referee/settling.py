"""Carrying on after a command, until only people can: dropping what is moot, and rolling what needs nobody."""

from collections.abc import Callable

from rules.chase.checks import ChaseCheck, ask_initiative, compare_checks
from rules.chase.rounds import move_on
from rules.engine.commands import Command
from rules.engine.context import Context
from rules.engine.driving import DrivingCheck, follow_the_wheel
from rules.engine.rolls import answer_with_app, fails_outright, player_of
from rules.engine.turns import refund
from rules.model.facts import Overtaken
from rules.model.owed import Choice, Owed
from rules.model.state import Refusal, State
from rules.model.terms import GM

Automatic = Callable[[State, Owed], bool]


def _is_gms_decision(owed: Owed) -> bool:
    return owed.who == GM and isinstance(owed, Choice)


def rolls_by_itself(state: State, owed: Owed) -> bool:
    """The GM's side rolls without being asked, but the GM's own decisions wait."""
    return not state.scene.gm_real_dice and not player_of(state, owed) and not _is_gms_decision(owed)


def settle(context: Context, automatic: Automatic = rolls_by_itself) -> None:
    state = context.state
    while state.running:
        if state.round_ending:
            move_on(context)
        if state.house.initiative:
            ask_initiative(context)
        if not state.owed and state.phase != "checks":
            return
        # All that is moot goes before any die falls, so that a refund does not depend on the order.
        for roll_id, owed in list(state.owed.items()):
            if _is_moot(state, owed):
                _drop(context, roll_id, owed)
            elif isinstance(owed, DrivingCheck):
                follow_the_wheel(context, roll_id, owed)
        if state.phase == "checks" and ChaseCheck not in map(type, state.owed.values()):
            compare_checks(context)
        for roll_id, owed in state.owed.items():
            if automatic(state, owed) or fails_outright(state, owed) or _leaves_no_choice(state, owed):
                answer_with_app(context, roll_id)
                break
        else:
            if state.owed or not state.round_ending:
                return


def _is_moot(state: State, owed: Owed) -> bool:
    for key in owed.needs:
        if not state.in_play(key):
            return True
    if state.removed and not state.removed.keys().isdisjoint((owed.actor, *owed.involves())):
        return True
    actor = state.people.get(owed.actor)
    return (actor is not None and (actor.hp <= 0 or actor.incapacitated)) or owed.has_lapsed(state)


def _leaves_no_choice(state: State, owed: Owed) -> bool:
    return isinstance(owed, Choice) and len(owed.options(state)) == 1


def _drop(context: Context, roll_id: int, owed: Owed) -> None:
    """Rule 3.4."""
    state = context.state
    context.clear(roll_id)
    actor = state.people.get(owed.actor)
    if actor and not any(other.actor == actor.id for other in state.owed.values()):
        if not actor.rolled:
            refund(context, actor)
        context.resume(owed)
        context.record(Overtaken(subject=actor.id, refunded=not actor.rolled), "3.4")


class RollFor(Command):
    """With the app's dice, settle all that `who` (or everyone) owes, and what that leads to."""

    label = "The GM rolls what is owed."
    who: int | None = None

    def run(self, context: Context) -> None:
        def theirs(state: State, owed: Owed) -> bool:
            if self.who is None:
                return not _is_gms_decision(owed)
            return (player_of(state, owed) or GM) == self.who or owed.who == self.who

        if not any(theirs(context.state, owed) for owed in context.state.owed.values()):
            raise Refusal("No such roll is owed.")
        settle(context, lambda state, owed: theirs(state, owed) or rolls_by_itself(state, owed))
