"""What the party takes from one chase into the next: its players' habits and, if asked, its damage and uses."""

from chases.projection.party import person_for
from chases.storage.steps import HABITS, Together
from rules import State
from rules.combat.powers.habits import SetUses, full_pools
from rules.engine.commands import Command
from rules.engine.context import Context
from rules.gm.overrides import SetPerson, SetVehicle
from rules.model.secrecy import in_players_hands
from rules.model.state import Person


def has_habits(person: Person) -> bool:
    return bool(person.settings or person.attack_edge or person.times_used)


class KeepHabits(Command):
    """Give each of these people, by id, the habits that they had in an earlier chase."""

    in_setup = True
    label = HABITS
    earlier: dict[int, Person]

    def run(self, context: Context) -> None:
        for key, earlier in self.earlier.items():
            context.set(
                context.state.person(key),
                settings=earlier.settings,
                attack_edge=earlier.attack_edge,
                times_used=earlier.times_used,
            )


def carried_damage(state: State, last: State) -> Together:
    """Give the party, and its vehicles, the hit points, slots and uses with which they ended the last chase."""
    vehicles = {(v.ref, v.name): v.hp for v in last.vehicles.values()}
    commands: list[Command] = []
    for person in state.people.values():
        if person.player and (earlier := person_for(last, person.ref)):
            hp = max(earlier.hp, 1) if state.creature_of(person) else earlier.hp  # a runner has to set out
            commands.append(SetPerson(person=person.id, hp=min(hp, person.max_hp)))
            commands.append(_carried_uses(person, earlier))
    for vehicle in state.vehicles.values():
        if (
            in_players_hands(state, vehicle)
            and (left := vehicles.get((vehicle.ref, vehicle.name))) is not None
        ):
            commands.append(SetVehicle(vehicle=vehicle.id, hp=min(max(left, 1), vehicle.max_hp)))
    return Together(tuple(commands))


def _carried_uses(person: Person, earlier: Person) -> SetUses:
    """What was spent stays spent, though they may have gained a level since."""
    slots, pools = enumerate(person.stat_block.slots, 1), full_pools(person).items()
    return SetUses(
        person.id,
        slots={
            level: max(full - earlier.slots_spent[level], 0)
            for level, full in slots
            if level in earlier.slots_spent
        },
        pools={
            pool: max(full - earlier.points_spent[pool], 0)
            for pool, full in pools
            if pool in earlier.points_spent
        },
        temp_hp=earlier.temp_hp,
    )
