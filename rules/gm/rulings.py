"""How a GM answers whatever the table tries: damage, healing, a push, any check, any dice.

Each takes a `source`: the person whose doing it is, who gets the credit and whose stunt it answers.
"""

from dataclasses import KW_ONLY

from rules.chase.stunts import answer_for
from rules.combat.powers.reach import MINDS
from rules.combat.powers.saves import SavingThrow, has_cover
from rules.combat.pushes import OFF, SIDE, Flight, fly, paths
from rules.engine.commands import MAX_LABEL, Command, check_dc, one_line, optional_label
from rules.engine.context import Context
from rules.engine.damage import deal_damage, heal, owe_damage
from rules.engine.lasting import add_lasting
from rules.maths.damage_dice import Damage
from rules.maths.dice import Dice, flat
from rules.maths.impacts import MAX_PUSH_FEET
from rules.maths.scales import SIZES
from rules.model.characters import ABILITIES, SKILLS
from rules.model.creatures import creature_stats
from rules.model.effects import Condition, Inflict, Lasting, Rolls
from rules.model.facts import Pushed
from rules.model.owed import D20Roll, DamageRoll, DiceRoll, Names, Result, save_of
from rules.model.state import Person, Refusal, State
from rules.model.terms import GM
from rules.model.vehicles import stats_with, stock_spec

PLAIN_CHECKS = dict(
    zip(
        ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"),
        ABILITIES,
        strict=True,
    )
)
CHECKS = {
    **{ability: f"{ability.capitalize()} save" for ability in ABILITIES},
    "driving": "Driving check",
    **{skill: f"{skill.capitalize()} check" for skill in SKILLS},
    **{check: f"{ability.capitalize()} check" for check, ability in PLAIN_CHECKS.items()},
    "other": "Check",
}
_ON_FOOT = stock_spec("on foot")
_MOST_NAMED = 4


def _visible(state: State, keys: tuple[int, ...]) -> tuple[int, ...]:
    if not keys:
        raise Refusal("Choose at least one.")
    for key in keys:
        if state.is_hidden(state.subject(key).id):
            raise Refusal(f"{state.subject(key).name} has not been brought on yet.")
    return tuple(dict.fromkeys(state.embodied(state.subject(key)).id for key in keys))


def _named(targets: tuple[int, ...], names: Names) -> str:
    first = ", ".join(names[key] for key in targets[:_MOST_NAMED])
    return f"{first} and others" if len(targets) > _MOST_NAMED else first


class DamageOrHeal(Command):
    """One roll, or a plain number, for all the targets. With a `save`, each of them makes it against the `dc`."""

    targets: tuple[int, ...]
    damage: Damage
    _: KW_ONLY
    healing: bool = False
    halved: bool = False
    save: str = ""
    dc: int = 0
    half_on_save: bool = True
    source: int = GM

    def run(self, context: Context) -> None:
        targets = _visible(context.state, self.targets)
        if self.damage.dice.maximum < 0:
            raise Refusal("The amount cannot be negative: choose healing instead.")
        answer_for(context, self.source)
        if self.healing:
            owe_damage(context, RuledHealing(who=GM, damage=self.damage, targets=targets))
        elif self.save:
            if self.save not in ABILITIES:
                raise Refusal("There is no such save.")
            if self.save in MINDS and any(key in context.state.vehicles for key in targets):
                raise Refusal(f"A vehicle has no mind, so it makes no {CHECKS[self.save]}.")
            roll = RuledDamage(
                who=GM,
                damage=self.damage,
                targets=targets,
                save=self.save,
                dc=check_dc(self.dc),
                half_on_save=self.half_on_save,
                name=_stunt_of(context.state, self.source),
            )
            owe_damage(context, roll)
        else:
            owe_damage(context, RuledDamage(who=GM, damage=self.damage, targets=targets, halved=self.halved))


def _stunt_of(state: State, who: int) -> str:
    """What a save is against."""
    return next((f"“{stunt.text}”" for stunt in reversed(state.stunts) if stunt.who == who), "the damage")


class RuledDamage(DamageRoll):
    kind = "ruled damage"
    rule = "3.5"
    targets: tuple[int, ...]
    halved: bool = False
    save: str = ""
    dc: int = 0
    half_on_save: bool = True
    name: str = ""

    def title(self, names: Names) -> str:
        return f"Damage to {_named(self.targets, names)}{', halved' if self.halved else ''}"

    def land(self, context: Context, result: Result) -> None:
        state, harm = context.state, tuple(self.harm(result))
        source = state.people.get(context.source)
        for target in filter(None, map(state.find, self.targets)):
            if not self.save:
                deal_damage(context, target, harm, self.rule, halved=self.halved)
            elif not isinstance(target, Person) or target.can_be_hurt:
                save = SavingThrow.by(
                    state,
                    target,
                    self.save,
                    in_cover=source is not None and has_cover(state, source, target, self.save),
                    against=self.dc,
                    against_from=(context.source,),
                    name=self.name,
                    harm=harm,
                    half_on_save=self.half_on_save,
                )
                context.owe(save)


class RuledHealing(DamageRoll):
    kind = "ruled healing"
    rule = "3.5"
    targets: tuple[int, ...]

    def title(self, names: Names) -> str:
        return f"Healing for {_named(self.targets, names)}"

    def land(self, context: Context, result: Result) -> None:
        for key in self.targets:
            if target := context.state.find(key):
                heal(context, target, result.total)


def _modifier(state: State, person: Person, check: str) -> int:
    block = person.stat_block
    if check in ABILITIES:
        return block.save(check)
    if check == "driving":
        vehicle = state.vehicles.get(person.vehicle)
        if vehicle and vehicle.body:
            body, rider = state.people[vehicle.body].stat_block, None if vehicle.body == person.id else block
            return creature_stats(body, vehicle.spec.type.medium, rider).driving
        return stats_with(vehicle.spec if vehicle else _ON_FOOT, block, state.house.per_on_driving).driving
    if check in SKILLS:
        return block.skill(check)
    return block.modifiers[PLAIN_CHECKS[check]] if check in PLAIN_CHECKS else 0


class Ask(Command):
    """Ask for one of `CHECKS`. A secret one is rolled on the GM's side, and the players see nothing."""

    people: tuple[int, ...]
    check: str
    dc: int | None = None
    _: KW_ONLY
    why: str = ""
    secret: bool = False
    source: int = GM

    def run(self, context: Context) -> None:
        state = context.state
        if self.check not in CHECKS:
            raise Refusal("There is no such check.")
        why, dc = optional_label(self.why, "The reason"), None if self.dc is None else check_dc(self.dc)
        answer_for(context, self.source)
        for key in _visible(state, self.people):
            modifier = flat(_modifier(state, state.person(key), self.check))
            check = AskedCheck(
                who=key,
                modifier=modifier,
                dice_from=(key,),
                against=dc,
                secret=self.secret,
                check=self.check,
                why=why,
            )
            context.owe(check)


class AskedCheck(D20Roll):
    kind = "asked check"
    rule = "3.5"
    verdicts = {"succeeds": "Succeeds.", "fails": "Fails."}
    check: str
    why: str = ""

    def title(self, names: Names) -> str:
        return f"{CHECKS[self.check]}: {self.why}" if self.why else CHECKS[self.check]

    def fails_when_down(self) -> bool:
        return self.check not in ("con", *MINDS)

    def counts_as(self) -> tuple[Rolls, ...]:
        if self.check in ABILITIES:
            return save_of(self.check)
        if self.check == "driving":
            return ("checks", "driving checks")
        return ("checks", "str checks") if self.check in ("athletics", "strength") else ("checks",)

    def resolve(self, context: Context, result: Result) -> None:
        if self.against is None:
            context.rolled(self, result)
        else:
            success = self.succeeded(result)
            context.rolled(self, result, "succeeds" if success else "fails", success=success)


class GiveCondition(Command):
    """For so many rounds or, with 0, until the GM ends it."""

    people: tuple[int, ...]
    condition: Condition
    _: KW_ONLY
    rounds: int = 0
    source: int = GM

    def run(self, context: Context) -> None:
        state = context.state
        if self.condition == "prone" or self.rounds < 0:
            raise Refusal("Prone is set on the person, and a number of rounds cannot be negative.")
        answer_for(context, self.source)
        effects = (Inflict(condition=self.condition),)
        lasting = Lasting(
            name=self.condition.capitalize(),
            source=GM,
            effects=effects,
            began=state.round,
            rounds=self.rounds,
        )
        for key in _visible(state, self.people):
            add_lasting(context, state.person(key), lasting)


class RollDice(Command):
    dice: Dice
    why: str = ""
    secret: bool = False

    def run(self, context: Context) -> None:
        if not self.dice.terms:
            raise Refusal(f"{self.dice} has no dice to roll.")
        why = optional_label(self.why, "The reason")
        context.owe(AnyDice(who=GM, formula=self.dice, secret=self.secret, why=why))


class AnyDice(DiceRoll):
    kind = "any dice"
    rule = ""
    why: str = ""

    def title(self, names: Names) -> str:
        return self.why or f"Rolls {self.formula}"

    def resolve(self, context: Context, result: Result) -> None:
        context.rolled(self, result)


class Push(Command):
    """`into` is one of `paths`, or the size of some other object."""

    target: int
    feet: int
    into: str = SIDE
    name: str = "A push"
    _: KW_ONLY
    source: int = GM

    def run(self, context: Context) -> None:
        state = context.state
        pushed = state.person(self.target)
        _visible(state, (pushed.id,))
        if not 1 <= self.feet <= MAX_PUSH_FEET:
            raise Refusal(f"A push is from 1 to {MAX_PUSH_FEET} ft.")
        if self.into not in SIZES and self.into not in dict(paths(state, pushed)):
            if self.into == OFF:
                raise Refusal(f"{pushed.name} is not exposed, so cannot be pushed off.")
            raise Refusal(
                f"That is not in {pushed.name}’s path: choose someone or something in the same vehicle."
            )
        answer_for(context, self.source)
        context.record(
            Pushed(subject=pushed.id, name=one_line(self.name, "The name", MAX_LABEL), feet=self.feet), "9.2"
        )
        fly(context, Flight(person=pushed.id, feet=self.feet), self.into)
