"""Owed rolls: how they are asked for, made with either kind of dice, and handed to their resolver."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal

from rules.dice import Dice, within_limits
from rules.events import RollOwed
from rules.play import Command, Play, one_line
from rules.records import FAILED, GM, NO_DICE, Boost, Owed, Roll
from rules.state import Person, Refusal, State, Vehicle

Resolver = Callable[[Play, Roll], None]
Decider = Callable[[Play, Owed, str], None]
RESOLVERS: dict[str, Resolver] = {}
DECIDERS: dict[str, Decider] = {}
CHASE_CHECK = "chase check"
MAX_BOOSTS = 8
NOT_OWED = "That roll is no longer owed: it has been made, dropped or undone."
SAVES_WHILE_DOWN = ("con", "int", "wis", "cha")


def resolves(kind: str) -> Callable[[Resolver], Resolver]:
    """Register what follows from a roll of this kind. Kinds are stored, so they are never renamed."""
    return lambda resolver: RESOLVERS.setdefault(kind, resolver)


def decides(kind: str) -> Callable[[Decider], Decider]:
    """Register what follows from a choice of this kind."""
    return lambda decider: DECIDERS.setdefault(kind, decider)


@lru_cache(maxsize=256)
def flat(modifier: int) -> Dice:
    return Dice(modifier=modifier)


def d20_test(kind: str, person: Person, modifier: int, reason: str, rule: str, **more: Any) -> Owed:
    return Owed(kind, person.id, reason, rule, flat(modifier), True, dice_of=(person.id,), **more)


def driving_test(
    state: State, kind: str, vehicle: Vehicle, reason: str, rule: str, figure: str = "driving", **more: Any
) -> Owed:
    """A driving check. With nobody at the wheel it is owed by no one, and fails."""
    who, modifier = vehicle.driver, getattr(state.stats(vehicle), figure)
    more.update(dice_of=(who,), vehicle=vehicle.id, wheel=(figure, modifier))
    return Owed(kind, who, reason, rule, flat(modifier), True, **more)


def follow_the_wheel(play: Play, roll_id: int, owed: Owed) -> None:
    """An owed driving check passes to a new driver, and follows figures that the GM corrects."""
    vehicle = play.state.vehicles[owed.vehicle]
    if not owed.wheel or (owed.actor == owed.who != vehicle.driver):  # their own maneuver stays theirs
        return
    figure, before = owed.wheel
    who, now = vehicle.driver, getattr(play.state.stats(vehicle), figure)
    if (who, now) != (owed.who, before):
        dice = owed.dice + flat(now - before)
        play.emit(RollOwed(roll_id, owed._replace(who=who, dice=dice, dice_of=(who,), wheel=(figure, now))))


def owed_roll(state: State, roll_id: int) -> Owed:
    if roll_id not in state.owed:
        raise Refusal(NOT_OWED)
    return state.owed[roll_id]


def player_of(state: State, owed: Owed) -> int | None:
    """The player's character who owes this, or None where it is the GM's to make."""
    person = state.people.get(owed.who)
    return person.id if person and person.player and not owed.secret else None


def _speaker_for(state: State, roll_id: int) -> int | None:
    if roll_id in state.owed and state.owed[roll_id].secret:
        raise Refusal(NOT_OWED)  # to a player, a secret roll does not exist
    return player_of(state, owed_roll(state, roll_id))


def with_boost(state: State, owed: Owed) -> Owed:
    """The roll as it would be made now: with chase advantage (3.2), and what is promised to the next d20."""
    if owed.kind == CHASE_CHECK:
        vehicle = state.vehicles[owed.vehicle]
        up, down = vehicle.advantage, vehicle.disadvantage
        if up or down:
            notes = ("chase advantage",) * up + ("chase disadvantage",) * down
            owed = _boosted(owed, Boost(up, down, notes=notes))
    person = state.people.get(owed.who)
    if person and person.boost and owed.d20 and not owed.secret:
        return _boosted(owed, person.boost)
    return owed


def _boosted(owed: Owed, boost: Boost) -> Owed:
    return owed._replace(
        advantage=owed.advantage or boost.advantage,
        disadvantage=owed.disadvantage or boost.disadvantage,
        dice=owed.dice + boost.bonus,
        notes=owed.notes + boost.notes,
    )


def fails_outright(state: State, owed: Owed) -> bool:
    """Rule 3.4: someone who is down fails owed checks, and Str and Dex saves."""
    if not owed.d20:
        return False
    person = state.people.get(owed.who)
    return not person or (person.hp <= 0 and owed.detail not in SAVES_WHILE_DOWN)


def fail(play: Play, roll_id: int) -> None:
    owed = play.state.owed[roll_id]
    person = play.state.people.get(owed.who)
    _resolve(play, roll_id, Roll(owed, person.name if person else "Nobody", FAILED, source="none"))


def answer_with_app(play: Play, roll_id: int) -> None:
    """Roll with the app's dice or, for a choice, take the most sensible."""
    owed = with_boost(play.state, play.state.owed[roll_id])
    if owed.choices:
        _choose(play, roll_id, owed.choices[0][0])
        return
    chance = play.dice.random
    d20s: tuple[int, ...] = ()
    if owed.d20:
        d20s = (int(chance() * 20) + 1,)
        if owed.advantage != owed.disadvantage:
            d20s += (int(chance() * 20) + 1,)
    _answer(play, roll_id, owed, d20s, owed.dice.roll(play.dice) if owed.dice.terms else (), "app")


def _choose(play: Play, roll_id: int, choice: str) -> None:
    owed = play.state.owed[roll_id]
    play.clear(roll_id)
    _note_die_rolled(play, owed)
    DECIDERS[owed.kind](play, owed, choice)


def _answer(
    play: Play,
    roll_id: int,
    owed: Owed,
    d20s: tuple[int, ...],
    faces: tuple[int, ...],
    source: Literal["app", "real"],
) -> None:
    natural = (min(d20s) if owed.disadvantage else max(d20s)) if d20s else 0
    total = natural + sum(faces) + owed.dice.modifier
    person = play.state.people.get(owed.who)
    if person and person.boost and owed.d20 and not owed.secret:
        play.set(person, boost=None)
    name, by_gm = (person.name, person.player and play.by_gm) if person else ("The GM", False)
    _resolve(play, roll_id, Roll(owed, name, total, natural, d20s, faces, source, by_gm))


def _resolve(play: Play, roll_id: int, roll: Roll) -> None:
    play.clear(roll_id)
    _note_die_rolled(play, roll.owed)
    RESOLVERS[roll.owed.kind](play, roll)


def _note_die_rolled(play: Play, owed: Owed) -> None:
    actor = play.state.people.get(owed.actor)
    if actor and not actor.rolled:
        commit_action(play, actor, first=actor.attacks_made <= 1)


def commit_action(play: Play, person: Person, first: bool) -> None:
    """The action can no longer be taken back, so what lasts until "your next action" ends (3.5, 9.4)."""
    play.set(
        person,
        rolled=True,
        fired=person.fired and not first,
        prone=person.prone and not (person.acted and person.rising),
    )


@dataclass(frozen=True)
class Answer(Command):
    """Make an owed roll: with the app's dice, or with the `d20s` and the `rest` (a sum) of real ones."""

    roll: int
    d20s: tuple[int, ...] = ()
    rest: int | None = None
    choice: str = ""

    def speaker(self, state: State) -> int | None:
        return _speaker_for(state, self.roll)

    def run(self, play: Play) -> None:
        owed = with_boost(play.state, owed_roll(play.state, self.roll))
        real = bool(self.d20s) or self.rest is not None
        if owed.choices or self.choice:
            if self.choice not in dict(owed.choices):
                raise Refusal("That is not one of the choices on offer.")
            _choose(play, self.roll, self.choice)
        elif not play.by_gm and play.state.house.dice == ("app" if real else "real"):
            raise Refusal(f"This table plays with {'the app’s' if real else 'real'} dice only.")
        elif real:
            self._check_faces(owed)
            _answer(play, self.roll, owed, self.d20s, () if self.rest is None else (self.rest,), "real")
        else:
            answer_with_app(play, self.roll)

    def _check_faces(self, owed: Owed) -> None:
        wanted = d20s_wanted(owed)
        if len(self.d20s) != wanted:
            edge = "advantage" if owed.edge > 0 else "disadvantage"
            needs = ("has no d20", "takes one d20", f"has {edge}, so it takes two d20s")[wanted]
            raise Refusal(f"This roll {needs}.")
        for face in self.d20s:
            if not 1 <= face <= 20:
                raise Refusal(f"A d20 shows 1 to 20, not {face}. Give the face alone: the app adds the rest.")
        bare = owed.dice.bare
        if not bare.terms:
            if self.rest is not None:
                raise Refusal("This roll has no other dice.")
        elif self.rest is None:
            raise Refusal(f"This roll also needs the sum of {bare}.")
        elif not bare.minimum <= self.rest <= bare.maximum:
            raise Refusal(
                f"{bare} gives {bare.minimum} to {bare.maximum}, not {self.rest}. "
                "Give the sum of the dice alone: the app adds the rest."
            )


def d20s_wanted(owed: Owed) -> int:
    return (2 if owed.edge else 1) if owed.d20 else 0


@dataclass(frozen=True)
class GiveBoost(Command):
    """Advantage, disadvantage or a bonus: on an owed `roll`, or else on the next d20 of `who`."""

    who: int = GM
    roll: int = 0
    advantage: bool = False
    disadvantage: bool = False
    bonus: Dice = NO_DICE
    why: str = ""

    def speaker(self, state: State) -> int | None:
        return _speaker_for(state, self.roll) if self.roll else self.who

    def run(self, play: Play) -> None:
        boost = Boost(self.advantage, self.disadvantage, self.bonus, (self._note(),))
        if self.roll:
            owed = owed_roll(play.state, self.roll)
            if owed.choices or (not owed.d20 and (self.advantage or self.disadvantage)):
                raise Refusal("Only a d20 roll can have advantage or disadvantage, and only dice a bonus.")
            who, secret, what = owed.who, owed.secret, f"“{owed.reason}”"
            play.emit(RollOwed(self.roll, self._checked(_boosted(owed, boost))))
        else:
            person = play.state.person(self.who)
            who, secret, what = person.id, False, f"{person.name}’s next d20"
            blank = Owed("", who, "", "", d20=True)
            both = self._checked(_boosted(with_boost(play.state, blank), boost))
            play.set(person, boost=Boost(both.advantage, both.disadvantage, both.dice, both.notes))
        giver = "The GM" if play.by_gm else play.state.person(who).name
        play.log("gm", f"{giver} adds {boost.notes[0]} to {what}.", actor=who, secret=secret)

    def _note(self) -> str:
        parts = ["advantage"] * self.advantage + ["disadvantage"] * self.disadvantage
        if self.bonus != NO_DICE:
            parts.append(f"+{self.bonus}".replace("+-", "-"))
        if not parts:
            raise Refusal("Choose advantage, disadvantage or a bonus.")
        return " and ".join(parts) + (
            f" ({one_line(self.why, 'The reason', 60)})" if self.why.strip() else ""
        )

    def _checked(self, owed: Owed) -> Owed:
        if len(owed.notes) > MAX_BOOSTS:
            raise Refusal(f"One roll can carry at most {MAX_BOOSTS} additions.")
        try:
            within_limits(owed.dice)
        except ValueError as error:
            raise Refusal(str(error)) from error
        return owed
