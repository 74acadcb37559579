"""What a player sets for themselves: riders, reactions, standing advantage, what is left, and ending an effect."""

from dataclasses import KW_ONLY, field

from rules.engine.commands import Command
from rules.engine.context import Context
from rules.engine.lasting import end_lasting
from rules.engine.uses import full_uses
from rules.model.facts import UsesSet
from rules.model.powers import Power
from rules.model.state import Person, Refusal, State
from rules.model.terms import Setting

MAX_TEMPORARY_HP = 999


def settings_for(power: Power) -> tuple[Setting, ...]:
    """None, for a power that is simply used."""
    if power.cost == "reaction":
        return ("ask", "always", "never")
    return ("always", "never") if power.when or power.optional else ()


class SetHabits(Command):
    """It is no event of the chase, so it logs nothing."""

    in_setup = True
    who: int
    _: KW_ONLY
    settings: dict[str, Setting] = field(default_factory=dict)
    attack_edge: int | None = None

    def speaker(self, state: State) -> int | None:
        return self.who

    def run(self, context: Context) -> None:
        person = context.state.person(self.who)
        for name, setting in self.settings.items():
            power = person.stat_block.power(name)
            if not power or setting not in settings_for(power):
                raise Refusal(f"{person.name} has no such power to switch.")
        context.set(person, settings=person.settings | self.settings)
        if self.attack_edge is not None:
            context.set(person, attack_edge=max(-1, min(self.attack_edge, 1)))


class SetUses(Command):
    """Rule 10.8: how many are left, of slots by their level and of uses by their pool."""

    in_setup = True
    who: int
    _: KW_ONLY
    slots: dict[int, int] = field(default_factory=dict)
    pools: dict[str, int] = field(default_factory=dict)
    temp_hp: int | None = None

    def speaker(self, state: State) -> int | None:
        return self.who

    def run(self, context: Context) -> None:
        person, before = context.state.person(self.who), len(context.events)
        slots = dict(enumerate(person.stat_block.slots, 1))
        pools = full_pools(person)
        slots_spent = {
            level: _spent(f"Level {level} slots", slots.get(level, 0), left)
            for level, left in self.slots.items()
        }
        points_spent = {pool: _spent(pool, pools.get(pool, 0), left) for pool, left in self.pools.items()}
        context.set(
            person,
            slots_spent=person.slots_spent | slots_spent,
            points_spent=person.points_spent | points_spent,
        )
        if self.temp_hp is not None:
            _spent("Temporary HP", MAX_TEMPORARY_HP, self.temp_hp)
            context.set(person, temp_hp=self.temp_hp)
        if len(context.events) > before:
            fact = UsesSet(subject=person.id, by="gm" if context.by_gm else "player")
            context.record(fact, "10.8", secret=not person.player)


def full_pools(person: Person) -> dict[str, int]:
    """How many uses or points each of their pools holds when it is full."""
    powers = [power for power in person.stat_block.powers if power.uses or power.recharge]
    return {power.pool_name: full_uses(person, power) or 0 for power in powers}


def _spent(what: str, full: int, left: int) -> int:
    if not 0 <= left <= full:
        raise Refusal(f"{what}: from 0 to {full} can be left, not {left}.")
    return full - left


class EndEffect(Command):
    """The GM ends any lasting effect, and a player one that is their own doing."""

    subject: int
    name: str
    everywhere: bool = False  # on the others too, who have it from the same person

    def speaker(self, state: State) -> int | None:
        subject = state.find(self.subject)
        return (
            next((each.source for each in subject.lasting if each.name == self.name), None)
            if subject
            else None
        )

    def run(self, context: Context) -> None:
        subject = context.state.subject(self.subject)
        source = self.speaker(context.state)
        if source is None:
            raise Refusal("That has ended already.")
        for each in context.state.subjects() if self.everywhere else [subject]:
            end_lasting(context, each, lambda lasting: (lasting.name, lasting.source) == (self.name, source))
