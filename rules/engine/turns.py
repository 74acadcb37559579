"""Who can act, and when (3.3, 3.4 and 10.2)."""

from rules.engine.commands import Command
from rules.engine.context import Context
from rules.engine.uses import give_back
from rules.model.effects import ExtraAttack
from rules.model.facts import TookBack
from rules.model.in_force import INCAPACITATING, conditions_of, in_force
from rules.model.owed import Choice
from rules.model.state import Person, Refusal, State
from rules.model.terms import GM, Cost


def why_unable(person: Person) -> str | None:
    if person.is_dead:
        return f"{person.name} is dead."
    if person.hp <= 0:
        return f"{person.name} is down until healed."
    if person.incapacitated:
        (condition, *_) = [each for each in conditions_of(person) if each in INCAPACITATING]
        return f"{person.name} is {condition}."
    return None


def why_stranded(state: State, person: Person) -> str | None:
    vehicle = state.vehicles.get(person.vehicle)
    if not vehicle:
        return f"{person.name} is on foot, and out until picked up."
    if vehicle.status != "active":
        return f"{vehicle.name} is out of the chase."
    return None


def why_out(state: State, person: Person) -> str | None:
    """Why this person has no part in the chase just now."""
    return why_unable(person) or why_stranded(state, person)


def _why_busy(state: State, person: Person) -> str | None:
    if state.phase != "actions":
        return "Chase checks come first." if state.phase == "checks" else "Wait for the next round."
    key = person.id
    for owed in state.owed.values():
        if owed.who == key and not owed.secret:
            return f"{person.name} owes a roll first."
        if owed.actor == key and owed.who == GM and isinstance(owed, Choice):
            return f"{person.name}’s action waits for the GM’s word."
        if owed.actor == key:
            return f"{person.name}’s action is still being rolled."
    return None


def why_not_now(state: State, person: Person) -> str | None:
    """Why this person cannot spend an action just now."""
    if reason := _why_busy(state, person):
        return reason
    if not person.has_action:
        return f"{person.name} has acted this round."
    if state.house.initiative and takes_turns(state, person):
        order = turn_order(state)
        if order[:1] != [person]:
            return f"It is {order[0].name}’s turn." if order else "Initiative is still being rolled."
        if any(not owed.secret for owed in state.owed.values()):
            return "The last turn’s rolls come first."
    return None


def why_not_afford(state: State, person: Person, cost: Cost) -> str | None:
    """Rule 10.2."""
    if cost in ("bonus action", "reaction", "free"):
        if (cost == "bonus action" and person.bonus_used) or (cost == "reaction" and person.reacted):
            return f"{person.name} has used their {cost} this round."
        return _why_busy(state, person)
    if reason := why_not_now(state, person):
        return reason
    if cost == "action" and person.has_only_attacks:
        return f"{person.name} is attacking: attack again, or pass."
    return None


def spend(context: Context, person: Person, cost: Cost) -> None:
    if cost == "attack" and person.acted and person.extra_attacks:
        cost = "extra attack"
        context.set(person, extra_attacks=person.extra_attacks - 1)
    elif cost == "the rest":
        context.set(person, acted=True, extra_actions=0, extra_attacks=0)
    elif cost in ("action", "attack"):
        if person.acted:
            context.set(person, extra_actions=person.extra_actions - 1, attacks_made=0)
        made = person.attacks_made + 1 if cost == "attack" else 0
        context.set(person, attacks_made=made, acted=cost == "action" or made >= person.stat_block.attacks)
    elif cost == "bonus action":
        context.set(person, bonus_used=True)
    elif cost == "reaction":
        context.set(person, reacted=True)
    context.set(person, declared=cost, rolled=False)
    if person.paid:
        context.set(person, paid=None)
    if person.prone or person.getting_up:
        context.set(person, getting_up=person.prone)


def refund(context: Context, person: Person) -> None:
    """Give back what they declared last."""
    if person.declared == "bonus action":
        context.set(person, bonus_used=False)
    elif person.declared == "reaction":
        context.set(person, reacted=False)
    elif person.declared == "extra attack":
        context.set(person, extra_attacks=person.extra_attacks + 1)
    elif person.declared != "free":
        context.set(person, acted=False, attacks_made=max(person.attacks_made - 1, 0))
    if person.paid:
        give_back(context, person, person.paid)
        context.set(person, paid=None)


def start_afresh(context: Context, person: Person) -> None:
    """For a new round."""
    context.set(person, acted=False, attacks_made=0)
    if person.bonus_used or person.reacted or person.used_this_round:
        context.set(person, bonus_used=False, reacted=False, used_this_round=())
    extra_actions, extra_attacks = 1 if person.boss else 0, len(in_force(person, ExtraAttack))
    if extra_actions != person.extra_actions or extra_attacks != person.extra_attacks:
        context.set(person, extra_actions=extra_actions, extra_attacks=extra_attacks)


def takes_turns(state: State, person: Person) -> bool:
    """Nobody waits for a mount of the GM's: it attacks when it can, and otherwise just runs."""
    return state.in_play(person.id) and (person.player or not state.is_mount(person))


def yet_to_act(state: State) -> list[Person]:
    return [
        p for p in state.people.values() if p.has_action and not p.incapacitated and takes_turns(state, p)
    ]


def turn_order(state: State) -> list[Person]:
    """With the initiative house rule, once all have rolled: who is yet to act, a tie going to the better Dex."""
    if not state.house.initiative or state.phase != "actions":
        return []
    waiting = yet_to_act(state)
    if any(person.initiative is None for person in waiting):
        return []
    return sorted(waiting, key=lambda person: (person.initiative, person.stat_block.dex), reverse=True)


def can_take_back(state: State, person: Person) -> bool:
    return not person.rolled and any(owed.actor == person.id for owed in state.owed.values())


class TakeBack(Command):
    who: int

    def speaker(self, state: State) -> int | None:
        return self.who

    def run(self, context: Context) -> None:
        person = context.state.person(self.who)
        if not can_take_back(context.state, person):
            raise Refusal("There is nothing to take back: an action stands once a die is rolled.")
        for roll_id, owed in list(context.state.owed.items()):
            if owed.actor == person.id:
                context.resume(owed)
                context.clear(roll_id)
        refund(context, person)
        context.record(TookBack(subject=person.id), "3.4")
