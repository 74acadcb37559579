"""Something else (3.5): a line of free text, which waits for the GM's answer."""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine.actions import Action, Turn
from rules.engine.commands import Command, one_line
from rules.engine.context import Context
from rules.maths.dice import Dice, Term
from rules.model.facts import Fact, Improvised, Overtaken, StuntAnswered
from rules.model.owed import D20Roll, DiceRoll, Names, Owed, Result, Roll
from rules.model.state import Refusal, Stunt
from rules.model.terms import Cost

STUNT_COSTS: tuple[Cost, ...] = ("action", "bonus action", "reaction", "free")
_D20, _ADVANTAGE, _DISADVANTAGE = Term(1, 20), Term(2, 20, keep=1), Term(2, 20, keep=-1)


class SomethingElse(Action):
    key = "improvise"
    for_mounts = True
    rule = "3.5"
    label = "Something else"
    summary = "A spell or a stunt, in your own words."
    needs_text = True

    def __init__(self, cost: Cost) -> None:
        self.cost = cost

    @classmethod
    def offered(cls, turn: Turn) -> Iterable[Action]:
        """Rule 10.2: the intent's `option` says what it costs. Without one, it is their action."""
        return [cls(cost) for cost in STUNT_COSTS if cost == (turn.intent.option or "action")]

    def rolls(self, turn: Turn) -> list[Owed]:
        who, dice = turn.person.id, turn.intent.dice
        if not dice or not dice.terms:
            return []
        text, first = one_line(turn.intent.text, "What you do"), dice.terms[0]
        if first not in (_D20, _ADVANTAGE, _DISADVANTAGE):
            return [StuntDice(who=who, actor=who, needs=(who,), dice_from=(who,), formula=dice, text=text)]
        check = StuntCheck(
            who=who,
            actor=who,
            needs=(who,),
            dice_from=(who,),
            modifier=Dice(dice.terms[1:], dice.modifier),
            advantage=first == _ADVANTAGE,
            disadvantage=first == _DISADVANTAGE,
            text=text,
        )
        return [check]

    def take_effect(self, context: Context, turn: Turn) -> None:
        who, text = turn.person.id, one_line(turn.intent.text, "What you do")
        context.set(turn.state, stunts=(*turn.state.stunts, Stunt(cause=context.cause, who=who, text=text)))
        context.record(Improvised(subject=who, text=text), self.rule)


class StuntRoll(Roll):
    """Its total is noted on the stunt, for the GM to answer."""

    rule = "3.5"
    text: str

    def title(self, names: Names) -> str:
        return self.text

    def resolve(self, context: Context, result: Result) -> None:
        context.rolled(self, result)
        state = context.state
        stunts = [replace(s, total=result.total) if s.cause == context.cause else s for s in state.stunts]
        context.set(state, stunts=tuple(stunts))


class StuntCheck(StuntRoll, D20Roll):
    kind = "stunt check"


class StuntDice(StuntRoll, DiceRoll):
    kind = "stunt dice"


def on_action_given_back(context: Context, fact: Fact) -> None:
    if not isinstance(fact, Overtaken) or fact.refunded:
        context.set(context.state, stunts=tuple(s for s in context.state.stunts if s.cause != context.cause))


def on_new_round(context: Context, _fact: Fact) -> None:
    state = context.state
    if state.stunts:
        context.set(state, stunts=tuple(s for s in state.stunts if not s.answered and s.who in state.people))


def answer_for(context: Context, who: int) -> None:
    """What the GM does next is this person's doing, and answers their stunts. With 0, it is nobody's."""
    state = context.state
    if who:
        if state.is_hidden(state.person(who).id):
            raise Refusal(f"{state.people[who].name} has not been brought on yet.")
        context.begin(source=who)
        context.set(
            state, stunts=tuple(replace(s, answered=True) if s.who == who else s for s in state.stunts)
        )


class CloseStunts(Command):
    """The GM has answered this person's stunts in words."""

    who: int

    def run(self, context: Context) -> None:
        if not any(stunt.who == self.who and not stunt.answered for stunt in context.state.stunts):
            raise Refusal("That has been answered, or taken back.")
        answer_for(context, self.who)
        context.record(StuntAnswered(subject=self.who), "3.5", secret=True)
