"""What a player can do for their characters, and the GM for anyone."""

from typing import Any

from django import forms

from chases.projection.menus import all_actions, stunt_costs
from chases.projection.prompts import prompt, targets_of
from chases.tools.base import Tool, hidden_id
from chases.wording.rolls import title_of
from rules import Refusal
from rules.chase.places import Lean
from rules.chase.stunts import STUNT_COSTS
from rules.engine.actions import Intent
from rules.engine.answers import Answer, GiveBoost
from rules.engine.commands import MAX_LABEL, MAX_TEXT
from rules.engine.rolls import NOT_OWED, as_it_stands, find_owed, player_of
from rules.engine.turns import TakeBack, why_out
from rules.maths.damage_dice import DAMAGE_TYPES
from rules.maths.dice import NO_DICE
from rules.model.owed import DamageRoll, Owed, Roll
from rules.model.state import Person, State
from rules.referee.acting import Act, Offer, actions_for, offer_of
from vehicles.fields import DiceField, WholeNumberField

_LARGEST_PAD = 60
_STUNT_COSTS = {cost: "Nothing: it is free" if cost == "free" else f"My {cost}" for cost in STUNT_COSTS}
# Damage of several types takes a sum for each.
SUM_FIELDS = ("rest", *(f"rest{number}" for number in range(2, len(DAMAGE_TYPES) + 2)))


class _PlayerTool(Tool):
    for_players = True

    def own_roll(self) -> Owed:
        owed = find_owed(self.state, self.given_id("roll"))
        if self.own_people is not None and player_of(self.state, owed) not in self.own_people:
            raise Refusal(NOT_OWED)
        return as_it_stands(self.state, owed) if isinstance(owed, Roll) else owed


class RollTool(_PlayerTool):
    """Its dialog is the pad for real dice."""

    slug, template = "roll", "pad"
    roll = hidden_id()
    first = WholeNumberField(label="The d20", required=False)
    second = WholeNumberField(label="The second d20", required=False)
    choice = forms.CharField(required=False)
    real = forms.BooleanField(required=False)

    def prepare(self) -> None:
        if self.is_bound:
            for name in SUM_FIELDS:
                if name in self.given:
                    self.fields[name] = WholeNumberField(label="The sum", required=False)
            return
        owed = self.own_roll()
        self.prompt = prompt(self.perspective, self.given_id("roll"))
        self.title = self.prompt.reason
        self.pads = _pads(owed) if isinstance(owed, Roll) else []
        self.largest_pad = _LARGEST_PAD

    def order(self, data: dict[str, Any]) -> Answer:
        d20s = tuple(face for face in (data["first"], data["second"]) if face is not None)
        sums = tuple(data[name] for name in SUM_FIELDS if data.get(name) is not None)
        if data["real"] and not d20s and not sums:
            raise Refusal("Give what your dice show.")
        return Answer(data["roll"], d20s=d20s, sums=sums, choice=data["choice"])


def _pads(roll: Roll) -> list[tuple[str, str, range]]:
    """For each thing that real dice have to give: its field, its label and what it can be."""
    d20s = [("first", "Your d20"), ("second", "Your second d20")][: roll.d20s]
    pads = [(name, label, range(1, 21)) for name, label in d20s]
    types = [part.type for part in roll.damage.parts] if isinstance(roll, DamageRoll) else [""]
    rolled = [(part.bare, kind) for part, kind in zip(roll.parts(), types, strict=True) if part.terms]
    for name, (dice, kind) in zip(SUM_FIELDS, rolled, strict=False):
        label = f"{'Your' if dice.count == 1 else 'The sum of'} {dice} {kind}".strip()
        pads.append((name, label, range(dice.minimum, dice.maximum + 1)))
    return pads


class ActTool(_PlayerTool):
    """Its dialog is a character's menu, for the GM."""

    slug, template = "act", "actions"
    who = hidden_id()
    action = forms.CharField(widget=forms.HiddenInput)
    target = hidden_id(required=False)
    index = hidden_id(required=False)
    option = forms.CharField(widget=forms.HiddenInput, required=False)

    def prepare(self) -> None:
        if not self.is_bound:
            person = self.own_person()
            self.title, self.person = person.name, self.perspective.person(person)
            self.actions = all_actions(self.perspective, person)
            self.intro = why_out(self.state, person) or ""

    def order(self, data: dict[str, Any]) -> Act:
        return Act(
            Intent(
                data["who"],
                data["action"],
                data["target"] or 0,
                index=data["index"] or 0,
                option=data["option"],
            )
        )


def open_offer(state: State, person: Person, action: str, index: int) -> Offer:
    """The entry of their menu that a dialog is for, or a Refusal."""
    for each in actions_for(state, person) if state.running else []:
        if (each.key, each.index) == (action, index):
            offer = offer_of(state, person, each)
            if offer.why_not:
                raise Refusal(offer.why_not)
            return offer
    raise Refusal("That action is not open just now.")


class TargetTool(_PlayerTool):
    slug, template = "target", "targets"

    def prepare(self) -> None:
        offer = open_offer(
            self.state, self.own_person(), self.given.get("action", ""), self.given_id("index")
        )
        self.title, self.offers = f"{offer.label}: choose a target", targets_of(self.perspective, offer)


class ImproviseTool(_PlayerTool):
    slug, title, submit = "improvise", "Something else", "Do it"
    intro = "A spell or a stunt. The GM says what comes of it."
    who = hidden_id()
    text = forms.CharField(label="What do you do?", max_length=MAX_TEXT)
    dice = DiceField(label="Dice to roll, if any", required=False, help_text="Such as d20 + 5, or 2d8")
    option = forms.ChoiceField(label="It takes", choices=_STUNT_COSTS, required=False)

    def prepare(self) -> None:
        if not self.is_bound and (costs := stunt_costs(self.state, self.own_person())):
            self.offer("option", [(cost, _STUNT_COSTS[cost]) for cost in costs])

    def order(self, data: dict[str, Any]) -> Act:
        return Act(
            Intent(data["who"], "improvise", text=data["text"], dice=data["dice"], option=data["option"])
        )


class TakeBackTool(_PlayerTool):
    slug = "take-back"
    who = hidden_id()

    def order(self, data: dict[str, Any]) -> TakeBack:
        return TakeBack(data["who"])


class LeanTool(_PlayerTool):
    slug = "lean"
    who = hidden_id()
    out = forms.BooleanField(required=False)

    def order(self, data: dict[str, Any]) -> Lean:
        return Lean(data["who"], data["out"])


class BoostTool(_PlayerTool):
    slug, template, submit = "boost", "boost", "Add it"
    intro = "Everyone sees what is added."
    who = hidden_id(required=False)
    roll = hidden_id(required=False)
    edge = forms.ChoiceField(
        label="Advantage?",
        required=False,
        choices=[("", "Neither"), ("up", "Advantage"), ("down", "Disadvantage")],
    )
    bonus = DiceField(label="Bonus", required=False, help_text="Such as 1d4, +2 or −1d4")
    why = forms.CharField(label="From what?", max_length=MAX_LABEL, required=False)

    def prepare(self) -> None:
        if self.is_bound:
            return
        if self.given_id("roll"):
            owed = self.own_roll()
            self.on_a_d20 = isinstance(owed, Roll) and owed.d20s > 0
            self.title = f"Add to: {title_of(owed, self.perspective.names)}"
        else:
            self.on_a_d20, self.title = True, f"{self.own_person().name}’s next d20"

    def order(self, data: dict[str, Any]) -> GiveBoost:
        return GiveBoost(
            data["who"] or 0,
            roll=data["roll"] or 0,
            advantage=data["edge"] == "up",
            disadvantage=data["edge"] == "down",
            bonus=data["bonus"] or NO_DICE,
            why=data["why"],
        )
