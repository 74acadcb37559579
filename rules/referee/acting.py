"""Declaring an action (3.3). The menus, their hints and the refusals all come from the same checks."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from rules.combat.rams import Ram
from rules.combat.using_powers import UsePower
from rules.combat.weapons import Attack
from rules.engine.actions import Action, Intent, Turn
from rules.engine.commands import Command
from rules.engine.context import Context
from rules.engine.rolls import commit_action
from rules.engine.turns import spend, why_not_afford, why_stranded, why_unable
from rules.maths.chances import Chance
from rules.model.effects import DealDamage
from rules.model.owed import Owed
from rules.model.state import LastAttack, Person, Refusal, State, Vehicle
from rules.model.vehicles import stock_spec
from rules.referee.rulebook import ACTIONS

_BY_KEY = {kind.key: kind for kind in ACTIONS}
# Where those on foot are, as far as actions go.
_ROADSIDE = Vehicle(id=0, spec=stock_spec("the roadside"), side="quarry", hp=0, max_hp=0, status="stopped")


class Act(Command):
    intent: Intent

    def speaker(self, state: State) -> int | None:
        return self.intent.who

    def run(self, context: Context) -> None:
        checked = check(context.state, self.intent)
        if isinstance(checked, str):
            raise Refusal(checked)
        if checked.turn.person.player:
            _note_habits(context, checked.turn, checked.action)
        perform(context, checked)


class Allowed(NamedTuple):
    action: Action
    turn: Turn


def _turn(state: State, intent: Intent) -> Turn:
    person = state.people[intent.who]
    return Turn(state, person, state.vehicles.get(person.vehicle, _ROADSIDE), intent)


def _is_open(kind: type[Action], turn: Turn) -> bool:
    """Whether their place offers any action of this kind."""
    vehicle = turn.vehicle
    if vehicle.escorts and not kind.for_escorts:
        return False
    if vehicle.body and (
        not kind.for_creatures or (turn.state.is_mount(turn.person) and not kind.for_mounts)
    ):
        return False
    return vehicle.status == "active" or (kind.when_stranded and vehicle.status in ("wrecked", "stopped"))


def check(state: State, intent: Intent) -> Allowed | str:
    """The action that is meant, or the reason that it is not allowed."""
    person = state.person(intent.who)
    if reason := why_unable(person):
        return reason
    turn, kind = _turn(state, intent), _BY_KEY.get(intent.action)
    if kind and _is_open(kind, turn) and (action := kind.meant(turn)):
        return _why_not_at_any_target(action, turn) or action.why_not(turn) or Allowed(action, turn)
    return why_stranded(state, person) or f"{person.name} cannot do that."


def why_not(state: State, intent: Intent) -> str | None:
    checked = check(state, intent)
    return checked if isinstance(checked, str) else None


def _why_not_at_any_target(action: Action, turn: Turn) -> str | None:
    if not turn.state.running:
        return "The chase is not running."
    if not action.any_time and (reason := why_not_afford(turn.state, turn.person, action.cost)):
        return reason
    if not _in_position(action, turn):
        who = f"the {turn.vehicle.words.driver}" if action.position == "driver" else "a passenger"
        return f"Only {who} can do that."
    if action.position == "driver" and turn.vehicle.body:
        return why_unable(turn.state.people[turn.vehicle.body]) or action.why_not_at_all(turn)
    return action.why_not_at_all(turn)


def _in_position(action: Action, turn: Turn) -> bool:
    if action.position == "anyone":
        return True
    return action.position == ("driver" if turn.vehicle.driver == turn.person.id else "passenger")


def perform(context: Context, allowed: Allowed) -> None:
    action, turn = allowed
    person, rolls = turn.person, action.rolls(turn)
    context.begin(source=person.id)
    if not action.any_time:
        spend(context, person, action.cost)
        if not rolls:
            commit_action(context, person)
    action.take_effect(context, turn)
    for owed in rolls:
        context.owe(owed)


def _note_habits(context: Context, turn: Turn, action: Action) -> None:
    person, target = turn.person, turn.state.find(turn.intent.target)
    context.set(
        person, times_used=person.times_used | {action.label: person.times_used.get(action.label, 0) + 1}
    )
    if target and target.side != person.side:
        context.set(person, last_target=target.id)
        if is_plain_attack(action):
            last = LastAttack(action=action.key, index=action.index, option=turn.intent.option)
            context.set(person, last_attack=last)


def is_plain_attack(action: Action) -> bool:
    """One that spends no slot or use, and so can be repeated without a thought."""
    if isinstance(action, UsePower):
        return not action.power.is_limited and any(
            isinstance(each, DealDamage) for each in action.power.effects
        )
    return isinstance(action, Attack | Ram)


def rolls_for(state: State, intent: Intent) -> list[Owed]:
    """What it would owe; nothing, if it is not allowed."""
    checked = check(state, intent)
    return [] if isinstance(checked, str) else checked.action.rolls(checked.turn)


def odds_for_action(state: State, intent: Intent) -> list[Chance]:
    checked = check(state, intent)
    return [] if isinstance(checked, str) else checked.action.odds(checked.turn)


class Offer(NamedTuple):
    """An entry of a menu: an action, or one of its targets."""

    label: str
    action: Action
    intent: Intent
    why_not: str | None
    has_targets: bool = False


def menu(state: State, person: Person) -> list[Offer]:
    """What this person's place offers, each with its reason if it cannot be done now."""
    return [offer_of(state, person, action) for action in actions_for(state, person)]


def actions_for(state: State, person: Person) -> list[Action]:
    """Those of their menu, without the work of finding out which can be done now."""
    if why_unable(person):
        return []
    turn = _turn(state, Intent(person.id, ""))
    actions = [action for kind in ACTIONS if _is_open(kind, turn) for action in kind.offered(turn)]
    return [action for action in actions if _in_position(action, turn)]


def offer_of(state: State, person: Person, action: Action) -> Offer:
    intent = Intent(person.id, action.key, index=action.index)
    turn = _turn(state, intent)
    has_targets = action.targets(turn) is not None
    reason = _why_not_at_any_target(action, turn)
    if not reason:
        reason = _why_no_target(action, turn) if has_targets else action.why_not(turn)
    return Offer(action.label, action, intent, reason, has_targets)


def _why_no_target(action: Action, turn: Turn) -> str | None:
    """None if some target is open, and otherwise the reason for the nearest."""
    first_reason = None
    for target in _targets(action, turn):
        if not target.why_not:
            return None
        first_reason = first_reason or target.why_not
    return first_reason or "Nothing is in reach."


def _targets(action: Action, turn: Turn) -> Iterator[Offer]:
    state, person, vehicle, _ = turn
    for target in action.targets(turn) or ():
        aimed = Intent(person.id, action.key, target.id, index=action.index, option=target.option)
        yield Offer(target.label, action, aimed, action.why_not(Turn(state, person, vehicle, aimed)))


def target_menu(state: State, offer: Offer) -> list[Offer]:
    """The targets of an action that the menu allows."""
    return list(_targets(offer.action, _turn(state, offer.intent)))


def only_target(state: State, offer: Offer) -> Offer | None:
    """Where exactly one is open."""
    targets = _targets(offer.action, _turn(state, offer.intent))
    first_two = list(islice((target for target in targets if not target.why_not), 2))
    return first_two[0] if len(first_two) == 1 else None


def most_targets(state: State, offer: Offer) -> int:
    return offer.action.most_targets(_turn(state, offer.intent))
