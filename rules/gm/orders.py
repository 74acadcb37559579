"""What the GM tells their own side: a stance (11.5), whom to escort (11.4), and who is a boss."""

from rules.chase.distance import can_be_followed, escorts_of, mend_pairs, opponents
from rules.engine.commands import Command
from rules.engine.context import Context
from rules.model.facts import BossSet, EscortSet, StanceSet
from rules.model.stances import Stance, stances_for
from rules.model.state import Refusal, State, Vehicle


class SetStance(Command):
    in_setup = True
    vehicle: int
    stance: Stance

    def run(self, context: Context) -> None:
        vehicle = context.state.vehicle(self.vehicle)
        if self.stance not in (stances := stances_for(vehicle.mover)):
            raise Refusal(f"The stances are: {', '.join(stances)}.")
        if vehicle.stance != self.stance:
            context.set(vehicle, stance=self.stance)
            context.record(StanceSet(subject=vehicle.id, stance=self.stance), "11.5", secret=True)


def escortable(state: State, key: int) -> Vehicle:
    quarry = state.vehicle(key)
    if not can_be_followed(quarry):
        raise Refusal(f"{quarry.name} is not a quarry that can be escorted.")
    return quarry


class SetEscort(Command):
    """With `quarry` 0, it is a quarry in its own right. Its own pursuers and escorts go with it."""

    in_setup = True
    vehicle: int
    quarry: int

    def run(self, context: Context) -> None:
        state = context.state
        vehicle = state.vehicle(self.vehicle)
        if vehicle.escorts == self.quarry:
            return
        if vehicle.side != "quarry" or self.quarry == vehicle.id:
            raise Refusal("Only a vehicle on the quarry’s side can be an escort, and only of another.")
        if self.quarry and escortable(state, self.quarry) and not vehicle.escorts:
            for pursuer in opponents(state, vehicle):
                context.set(pursuer, quarry=self.quarry)
            for escort in escorts_of(state, vehicle):
                context.set(escort, escorts=self.quarry)
        context.set(vehicle, escorts=self.quarry, check=None)
        context.record(EscortSet(subject=vehicle.id, quarry=self.quarry), "11.4")
        mend_pairs(context)


class SetBoss(Command):
    """A boss has two actions a round, from this one on."""

    in_setup = True
    person: int
    boss: bool = True

    def run(self, context: Context) -> None:
        person = context.state.person(self.person)
        if person.boss != self.boss:
            extra = person.extra_actions + 1 if self.boss else max(person.extra_actions - 1, 0)
            context.set(person, boss=self.boss, extra_actions=extra)
            context.record(BossSet(subject=person.id, boss=self.boss), "11.5", secret=not person.player)
