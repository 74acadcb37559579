"""Vehicle attacks and weapon attacks (part 4)."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from rules.actions import Action, Turn
from rules.chances import Chance
from rules.crashes import owe_crash_check
from rules.dice import dice_of
from rules.distance import REACH, band_between, opponents, touching
from rules.harm import hurt, owe_harm
from rules.odds import chance, reckons
from rules.play import Play
from rules.records import Owed, Roll
from rules.rolls import d20_test, resolves
from rules.state import Person, State, Vehicle

COVER = 5
FUMBLE_DAMAGE = dice_of(1, 4)
NO_TARGET = "That is not something that can be attacked from here."
AIMED = "aimed"
_AIMED_AT = {Vehicle: "to slow it, not to damage it", Person: f"cover adds {COVER} to AC"}
Manner = Literal["vehicle", "melee", "ranged", "aimed"]


class RamResult(NamedTuple):
    roll: str
    verdict: str
    damages: Literal["nobody", "both", "target"] = "nobody"
    rattles: Literal["nobody", "self", "target"] = "nobody"  # who gets chase disadvantage
    crash_check: bool = False


RAM_RESULTS = FUMBLE, WILD_MISS, MISS, SCRAPE, HIT, HARD_HIT, SMASH = (
    RamResult("Natural 1", "A disaster: misses, and clips the scenery.", rattles="self", crash_check=True),
    RamResult("AC − 6 or lower", "Misses wildly, and loses the line.", rattles="self"),
    RamResult("AC − 5 to AC − 1", "Misses."),
    RamResult("Exactly AC", "They scrape: both take the damage.", "both"),
    RamResult("AC + 1 to AC + 4", "Hits!", "target"),
    RamResult("AC + 5 or higher", "Hits hard, and knocks it off its line!", "target", "target"),
    RamResult("Natural 20", "A perfect hit: it must fight for control!", "target", "target", True),
)


def ram_result(natural: int, total: int, ac: int) -> RamResult:
    """Table 4.1. Naturals come before totals."""
    if natural in (1, 20):
        return FUMBLE if natural == 1 else SMASH
    if total < ac:
        return WILD_MISS if total <= ac - 6 else MISS
    return SCRAPE if total == ac else HIT if total < ac + 5 else HARD_HIT


def weapon_hits(natural: int, total: int, ac: int) -> bool:
    return natural == 20 or (natural != 1 and total >= ac)


def why_out_of_reach(own: Vehicle, other: Vehicle, manner: Manner) -> str | None:
    """Rules 1.4 and 2.1."""
    band = band_between(own, other)
    if band is None or other.status != "active":
        return NO_TARGET
    if getattr(REACH[band], manner) == "no":
        return f"No {manner} attacks at {band.label}."
    if manner in ("vehicle", "melee") and not touching(own, other):
        return f"{own.name} and {other.name} cannot touch."
    if manner == "aimed" and own.submerged != other.submerged:
        return "Nobody can aim through the water’s surface."
    return None


def why_not_at_person(turn: Turn, target: Person | None, manner: Manner) -> str | None:
    """Rule 4.4, for a weapon or a shove."""
    state, person, own, _ = turn
    if not target or target.side == person.side or not state.in_play(target.id):
        return NO_TARGET
    theirs = state.vehicles[target.vehicle]
    if reason := why_out_of_reach(own, theirs, manner):
        return reason
    if state.is_exposed(target):
        return None
    if theirs.machine.type.sealed and (theirs is not own or person.outside):
        return f"{target.name} is sealed inside {theirs.name}."
    if manner == "melee" and theirs is not own:
        return f"{target.name} is inside {theirs.name}, out of reach."
    return None


def enemies_near(turn: Turn) -> Iterator[Vehicle | Person]:
    """Enemies aboard this vehicle and those paired with it, the nearest first."""
    state, person, own, _ = turn
    for vehicle in [own, *sorted(opponents(state, own), key=lambda other: other.band)]:
        if vehicle.side != person.side:
            yield vehicle
        yield from (p for p in state.aboard(vehicle) if p.side != person.side and p.hp > 0)


def _figures_of(target: Vehicle | Person) -> tuple[int, ...]:
    return (target.id, target.driver) if isinstance(target, Vehicle) else (target.id,)


def rattle(play: Play, vehicle: Vehicle, rule: str) -> None:
    play.set(vehicle, disadvantage=True)
    play.log("action", f"{vehicle.name} has chase disadvantage.", rule, subject=vehicle.id)


class Ram(Action):
    key, label, rule, seat, place = "ram", "Ram", "4.1", "driver", 0
    summary = "Sideswipe them with the vehicle."

    def targets(self, turn: Turn) -> Iterable[tuple[int, str, str]]:
        nearest_first = sorted(opponents(turn.state, turn.vehicle), key=lambda other: other.band)
        return [(other.id, "", other.name) for other in nearest_first]

    def why_not(self, turn: Turn) -> str | None:
        target = turn.state.vehicles.get(turn.act.target)
        if not target or target is turn.vehicle:
            return NO_TARGET
        return why_out_of_reach(turn.vehicle, target, "vehicle")

    def rolls(self, turn: Turn) -> list[Owed]:
        state, person, own, act = turn
        target, stats = state.vehicles[act.target], state.stats(own)
        attack = d20_test(
            "ram",
            person,
            stats.attack,
            f"Ram {target.name}",
            self.rule,
            against=state.stats(target).ac,
            against_label="AC",
            against_of=_figures_of(target),
            disadvantage=person.prone,
            notes=("prone",) * person.prone,
            actor=person.id,
            needs=(person.id, own.id, target.id),
            vehicle=own.id,
            target=target.id,
            then=stats.damage,
        )
        return [attack]


@reckons("ram")
def _ram_odds(_state: State, owed: Owed) -> Iterator[Chance]:
    ac = owed.against or 0
    yield chance(owed, "to hit", lambda natural, total: ram_result(natural, total, ac).damages != "nobody")
    yield chance(
        owed, "to lose your own line", lambda natural, total: ram_result(natural, total, ac).rattles == "self"
    )


@resolves("ram")
def _rammed(play: Play, roll: Roll) -> None:
    owed = roll.owed
    own, target = play.state.vehicles[owed.vehicle], play.state.vehicles[owed.target]
    result = ram_result(roll.natural, roll.total, owed.against or 0)
    play.tell(roll, result.verdict, result.damages != "nobody")
    if result.rattles != "nobody":
        rattle(play, own if result.rattles == "self" else target, "4.1")
    if result is FUMBLE:
        reason = f"Damage to {own.name}"
        play.owe(
            Owed(
                "fumble",
                owed.who,
                reason,
                "4.1",
                FUMBLE_DAMAGE,
                actor=owed.who,
                needs=owed.needs,
                vehicle=own.id,
            )
        )
    elif result.damages != "nobody":
        damage = Owed(
            "ram damage",
            owed.who,
            f"Ram damage to {target.name}",
            "4.2",
            owed.then,
            actor=owed.who,
            needs=owed.needs,
            dice_of=(owed.who, own.id),
            vehicle=own.id,
            target=target.id,
            amount=int(result.crash_check),
            detail=result.damages,
        )
        play.owe(damage)


@resolves("fumble")
def _fumbled(play: Play, roll: Roll) -> None:
    own = play.state.vehicles[roll.owed.vehicle]
    play.tell(roll)
    hurt(play, own, roll.total, "4.1")
    owe_crash_check(play, own)


@resolves("ram damage")
def _ram_landed(play: Play, roll: Roll) -> None:
    owed = roll.owed
    own, target = play.state.vehicles[owed.vehicle], play.state.vehicles[owed.target]
    if roll.total < 0:
        play.tell(roll, f"{own.name} comes off worse.", False)
        hurt(play, own, -roll.total, "4.3")
    else:
        play.tell(roll)
        hurt(play, target, roll.total, "4.1", owed.actor)
        if owed.detail == "both":
            hurt(play, own, roll.total, "4.1")
    if owed.amount:
        owe_crash_check(play, target)


class WeaponAttack(Action):
    key, label, rule, place = "attack", "Attack", "4.4", 0
    summary = "An ordinary weapon attack."

    def variants(self, turn: Turn) -> Iterable[tuple[int, str]]:
        return [(index, weapon.name) for index, weapon in enumerate(turn.person.sheet.arms)]

    def may_follow_an_attack(self) -> bool:
        return True

    def spend(self, play: Play, turn: Turn) -> None:
        made = turn.person.attacks_made + 1
        play.set(turn.person, attacks_made=made, acted=made >= turn.person.sheet.attacks, rolled=False)

    def targets(self, turn: Turn) -> Iterator[tuple[int, str, str]]:
        arms = turn.person.sheet.arms
        ranged = turn.act.weapon in range(len(arms)) and arms[turn.act.weapon].ranged
        for enemy in enemies_near(turn):
            if isinstance(enemy, Vehicle):
                yield enemy.id, "", enemy.name
                if ranged:
                    yield enemy.id, AIMED, f"{enemy.name}’s {enemy.machine.type.weak_spot}"
            else:
                vehicle = turn.state.vehicles[enemy.vehicle]
                where = "driving" if vehicle.driver == enemy.id else "aboard"
                yield enemy.id, "", f"{enemy.name}, {where} {vehicle.name}"

    def _manner(self, turn: Turn, target: Vehicle | Person) -> Manner:
        if not turn.person.sheet.arms[turn.act.weapon].ranged:
            return "melee"
        aimed = turn.act.option == AIMED if isinstance(target, Vehicle) else not turn.state.is_exposed(target)
        return "aimed" if aimed else "ranged"

    def why_not(self, turn: Turn) -> str | None:
        state, person, own, act = turn
        if act.weapon not in range(len(person.sheet.arms)):
            return f"{person.name} has no such weapon."
        target = state.find(act.target)
        if not target or target.side == person.side or not state.in_play(target.id):
            return NO_TARGET
        manner = self._manner(turn, target)
        if manner == "melee" and act.option == AIMED:
            return "Only a ranged attack can be aimed."
        if isinstance(target, Person):
            return why_not_at_person(turn, target, manner)
        return why_out_of_reach(own, target, manner)

    def rolls(self, turn: Turn) -> list[Owed]:
        state, person, own, act = turn
        weapon, target = person.sheet.arms[act.weapon], state.subject(act.target)
        manner, name = self._manner(turn, target), target.name
        if isinstance(target, Vehicle):
            theirs, ac = target, state.stats(target).ac
            name += f"’s {target.machine.type.weak_spot}" if manner == "aimed" else ""
        else:
            theirs, ac = state.vehicles[target.vehicle], target.sheet.ac + COVER * (manner == "aimed")
        band = band_between(own, theirs)
        hindrances = ("prone",) * person.prone + ("through water",) * (own.submerged != theirs.submerged)
        if band is not None and getattr(REACH[band], manner) == "disadvantage":
            hindrances += (f"{manner} at {band.label}",)
        attack = d20_test(
            "weapon attack",
            person,
            weapon.to_hit,
            f"{weapon.name} at {name}",
            self.rule,
            against=ac,
            against_label="AC",
            against_of=_figures_of(target),
            disadvantage=bool(hindrances),
            notes=hindrances + ((_AIMED_AT[type(target)],) if manner == "aimed" else ()),
            actor=person.id,
            needs=(person.id, target.id),
            target=target.id,
            amount=int(theirs is not own),
            detail=manner,
            then=weapon.damage,
        )
        return [attack]


@reckons("weapon attack")
def _weapon_odds(_state: State, owed: Owed) -> Iterator[Chance]:
    yield chance(owed, "to hit", lambda natural, total: weapon_hits(natural, total, owed.against or 0))


@resolves("weapon attack")
def _attacked(play: Play, roll: Roll) -> None:
    owed = roll.owed
    target = play.state.subject(owed.target)
    if owed.amount:  # out of the vehicle (3.5)
        play.set(play.state.people[owed.who], fired=True)
    if not weapon_hits(roll.natural, roll.total, owed.against or 0):
        play.tell(roll, "Misses.", False)
    elif owed.detail == "aimed" and isinstance(target, Vehicle):
        play.tell(roll, f"Hits the {target.machine.type.weak_spot}!", True)
        rattle(play, target, "4.4")
    else:
        critical = roll.natural == 20
        play.tell(roll, "A critical hit: double dice!" if critical else "Hits!", True)
        dice, reason = owed.then.doubled() if critical else owed.then, f"Damage to {target.name}"
        owe_harm(
            play,
            owed.who,
            reason,
            "4.4",
            dice,
            target.id,
            actor=owed.who,
            needs=owed.needs,
            dice_of=owed.dice_of,
        )
