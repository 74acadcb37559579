"""What a player or the GM can do with an owed roll: make it, or add to it."""

from dataclasses import KW_ONLY, replace

from rules.engine.commands import Command, optional_label
from rules.engine.context import Context
from rules.engine.rolls import (
    NOT_OWED,
    RealDice,
    answer,
    answer_with_app,
    as_it_stands,
    choose,
    find_owed,
    player_of,
)
from rules.maths.dice import NO_DICE, Dice, within_limits
from rules.model.facts import Boosted
from rules.model.owed import Boost, Choice, Roll
from rules.model.state import Refusal, State
from rules.model.terms import GM

MAX_BOOSTS = 8


def _speaker_for(state: State, roll_id: int) -> int | None:
    if roll_id in state.owed and state.owed[roll_id].secret:
        raise Refusal(NOT_OWED)  # to a player, a secret roll does not exist
    return player_of(state, find_owed(state, roll_id))


class Answer(Command):
    """Make an owed roll: with the app's dice, or with the `d20s` of real ones and a sum for each other part."""

    roll: int
    _: KW_ONLY
    d20s: tuple[int, ...] = ()
    sums: tuple[int, ...] = ()
    choice: str = ""

    def speaker(self, state: State) -> int | None:
        return _speaker_for(state, self.roll)

    def run(self, context: Context) -> None:
        state = context.state
        owed, real = find_owed(state, self.roll), bool(self.d20s or self.sums)
        if isinstance(owed, Choice) and self.choice in dict(owed.options(state)):
            choose(context, self.roll, owed, self.choice)
        elif self.choice or not isinstance(owed, Roll):
            raise Refusal("That is not one of the choices on offer.")
        elif not context.by_gm and state.house.dice == ("app" if real else "real"):
            raise Refusal(f"This table plays with {'the app’s' if real else 'real'} dice only.")
        elif real:
            roll = as_it_stands(state, owed)
            answer(
                context, self.roll, roll, RealDice(self._checked_d20s(roll), iter(self._checked_sums(roll)))
            )
        else:
            answer_with_app(context, self.roll)

    def _checked_d20s(self, roll: Roll) -> tuple[int, ...]:
        if len(self.d20s) != roll.d20s:
            needs = {
                0: "has no d20",
                1: "takes one d20",
                2: "has advantage or disadvantage, so it takes two d20s",
            }
            raise Refusal(f"This roll {needs[roll.d20s]}.")
        for face in self.d20s:
            if not 1 <= face <= 20:
                raise Refusal(f"A d20 shows 1 to 20, not {face}. Give the face alone: the app adds the rest.")
        return self.d20s

    def _checked_sums(self, roll: Roll) -> tuple[int, ...]:
        wanted = [part.bare for part in roll.parts() if part.terms]
        if len(self.sums) > len(wanted):
            raise Refusal("This roll has no other dice.")
        if len(self.sums) < len(wanted):
            raise Refusal(f"This roll also needs the sum of {wanted[len(self.sums)]}.")
        for dice, total in zip(wanted, self.sums, strict=True):
            if not dice.minimum <= total <= dice.maximum:
                raise Refusal(
                    f"{dice} gives {dice.minimum} to {dice.maximum}, not {total}. "
                    "Give the sum of the dice alone: the app adds the rest."
                )
        return self.sums


class GiveBoost(Command):
    """Advantage, disadvantage or a bonus: on an owed `roll`, or else on the next d20 of `who`."""

    who: int = GM
    _: KW_ONLY
    roll: int = 0
    advantage: bool = False
    disadvantage: bool = False
    bonus: Dice = NO_DICE
    why: str = ""

    def speaker(self, state: State) -> int | None:
        return _speaker_for(state, self.roll) if self.roll else self.who

    def run(self, context: Context) -> None:
        state = context.state
        if not (self.advantage or self.disadvantage or self.bonus != NO_DICE):
            raise Refusal("Choose advantage, disadvantage or a bonus.")
        why = optional_label(self.why, "The reason")
        boost = Boost(advantage=self.advantage, disadvantage=self.disadvantage, bonus=self.bonus, why=why)
        roll = self._roll(state) if self.roll else None
        if roll:
            standing = as_it_stands(state, roll)
            _check_room(standing.boosts, boost, standing.dice)
            context.revise(self.roll, replace(roll, boosts=(*roll.boosts, boost)))
        else:
            person = state.person(self.who)
            _check_room(person.boosts, boost, sum((earlier.bonus for earlier in person.boosts), NO_DICE))
            context.set(person, boosts=(*person.boosts, boost))
        who = roll.who if roll else self.who
        fact = Boosted(subject=who, giver=GM if context.by_gm else who, boost=boost, roll=roll)
        context.record(fact, secret=roll is not None and roll.secret)

    def _roll(self, state: State) -> Roll:
        owed = find_owed(state, self.roll)
        if not isinstance(owed, Roll) or (not owed.d20s and (self.advantage or self.disadvantage)):
            raise Refusal("Only a d20 roll can have advantage or disadvantage, and only dice a bonus.")
        return owed


def _check_room(earlier: tuple[Boost, ...], boost: Boost, dice: Dice) -> None:
    if boost.why and any(other.why.casefold() == boost.why.casefold() for other in earlier):
        raise Refusal(f"That roll has {boost.why} already, and two of the same do not stack.")
    if len(earlier) >= MAX_BOOSTS:
        raise Refusal(f"One roll can carry at most {MAX_BOOSTS} additions.")
    try:
        within_limits(dice + boost.bonus)
    except ValueError as error:
        raise Refusal(str(error)) from error
