"""Crash checks, crashes, and the saves of those aboard (part 5)."""

from rules.chase.distance import gain_bands, opponents
from rules.engine.context import Context
from rules.engine.damage import blunt, deal_damage, deal_damage_after_save, take_out
from rules.engine.driving import DrivingCheck
from rules.maths.dice import dice_of, flat
from rules.maths.impacts import collision_dice
from rules.model.effects import Rolls
from rules.model.facts import Crashed, WentOut
from rules.model.owed import D20Roll, DiceRoll, Names, Result, save_of
from rules.model.record import Record
from rules.model.state import State, Vehicle
from rules.model.terms import GM, NECK_AND_NECK
from rules.model.vehicles import CrashHarm

CRASH_DC = 12
CRASH_SAVE_BASE = 5
CRASH_HARM = dice_of(2, 10)
FALL_DC = 12
FLYERS_FALL = dice_of(4, 6)
MOST_FALL_DICE = 20  # as for any fall in 5e


class CrashCheck(DrivingCheck):
    kind = "crash check"
    rule = "5.1"
    naturals = (1,)
    verdicts = {
        "keeps control": "Keeps control.",
        "crashes": "Loses control!",
        "critical": "Critical failure: a double crash!",
        "stays up": "Stays up.",
        "falls": "Loses balance!",
    }
    keeps_band: bool = False

    def title(self, names: Names) -> str:
        return self.titled(self.words.crash_check.capitalize(), names)

    def succeeds(self, natural: int, total: int) -> bool:
        return natural != 1 and super().succeeds(natural, total)

    def resolve(self, context: Context, result: Result) -> None:
        vehicle = context.state.vehicles[self.vehicle]
        if self.succeeded(result):
            context.rolled(self, result, "stays up" if vehicle.body else "keeps control", success=True)
        elif vehicle.body:
            context.rolled(self, result, "falls", success=False)
            fall(context, vehicle, keeps_band=self.keeps_band)
        else:
            critical = result.natural == 1
            context.rolled(self, result, "critical" if critical else "crashes", success=False)
            crash(context, vehicle, critical=critical, keeps_band=self.keeps_band)


def crash_check(state: State, vehicle: Vehicle, keeps_band: bool = False) -> CrashCheck:
    return CrashCheck.of(state, vehicle, against=CRASH_DC, needs=(vehicle.id,), keeps_band=keeps_band)


def owe_crash_check(context: Context, vehicle: Vehicle, keeps_band: bool = False) -> None:
    if vehicle.status == "active":  # one that the damage wrecked makes none (4.2)
        context.owe(crash_check(context.state, vehicle, keeps_band))


def crash(
    context: Context,
    vehicle: Vehicle,
    *,
    critical: bool = False,
    keeps_band: bool = False,
    stops: bool = False,
) -> None:
    state, traits = context.state, vehicle.spec.type
    context.record(Crashed(subject=vehicle.id, stumble=traits.stumbles), "5.4" if critical else "5.3")
    throw_crew_about(context, vehicle)
    if stops or traits.crash_stops:
        take_out(context, vehicle, "stopped")
    dice = collision_dice(vehicle.spec.weight, state.scene.mph)
    if dice.terms and state.house.crash_damages_vehicle and not traits.stumbles:
        context.owe(
            SceneryDamage(who=GM, formula=dice, vehicle=vehicle.id, doubled=critical, keeps_band=keeps_band)
        )
    else:
        _drive_on(context, vehicle, keeps_band)


def fall(context: Context, creature: Vehicle, keeps_band: bool = False) -> None:
    """Rule 12.3: a creature's crash."""
    context.record(Crashed(subject=creature.id, mover=creature.mover), "12.3")
    throw_crew_about(context, creature)
    _drive_on(context, creature, keeps_band)


class SceneryDamage(DiceRoll):
    kind = "scenery"
    rule = "5.3"
    verdicts = {"doubled": "Doubled by the natural 1."}
    vehicle: int
    doubled: bool = False
    keeps_band: bool = False

    def title(self, names: Names) -> str:
        return f"{names[self.vehicle]} hits the scenery"

    def involves(self) -> tuple[int, ...]:
        return (self.vehicle,)

    def resolve(self, context: Context, result: Result) -> None:
        vehicle = context.state.vehicles[self.vehicle]
        if self.doubled:
            context.rolled(self, result, "doubled")
            deal_damage(context, vehicle, blunt(2 * result.total), "5.4", in_crash=True)
        else:
            context.rolled(self, result)
            deal_damage(context, vehicle, blunt(result.total), self.rule, in_crash=True)
        _drive_on(context, vehicle, self.keeps_band)


def _drive_on(context: Context, vehicle: Vehicle, keeps_band: bool) -> None:
    if vehicle.status == "active" and not keeps_band:
        gain_bands(context, vehicle, -1, "5.3")


def on_going_out(context: Context, fact: WentOut) -> None:
    """Rule 5.4: a vehicle that is wrecked in any other way crashes too, once."""
    if not fact.at_speed:
        return
    for owed in context.state.owed.values():
        if isinstance(owed, SceneryDamage) and owed.vehicle == fact.subject:
            return
    throw_crew_about(context, context.state.vehicles[fact.subject])


class ThrownCrew(Record):
    """Those aboard at the moment of the crash, wherever they are by the time that they save."""

    people: tuple[int, ...]
    exposed: tuple[int, ...]
    crash_harm: CrashHarm


def throw_crew_about(context: Context, vehicle: Vehicle) -> None:
    """What every crash starts with: the saves of those aboard (5.2), and perhaps an ending (2.5)."""
    state = context.state
    if vehicle.is_quarry and any(v.band == NECK_AND_NECK for v in opponents(state, vehicle)):
        context.set(state, cornered=True, playing_on=False)
    if vehicle.body:
        _owe_fall_damage(context, vehicle)
    elif aboard := state.aboard(vehicle):
        crew = ThrownCrew(
            people=tuple(person.id for person in aboard),
            exposed=tuple(person.id for person in aboard if state.is_exposed(person)),
            crash_harm=vehicle.spec.type.crash_harm,
        )
        dice = state.stats(vehicle).damage + flat(CRASH_SAVE_BASE)
        context.owe(
            CrashDc(
                who=GM, formula=dice, dice_from=(vehicle.id, vehicle.driver), vehicle=vehicle.id, crew=crew
            )
        )


def _owe_fall_damage(context: Context, creature: Vehicle) -> None:
    state = context.state
    if falling := state.aboard(creature) if creature.hp else state.riders(creature):
        flies = creature.spec.type.medium == "air"
        dice = FLYERS_FALL if flies else dice_of(min(max(int(state.scene.mph // 10), 1), MOST_FALL_DICE), 6)
        crew = ThrownCrew(people=tuple(person.id for person in falling), exposed=(), crash_harm="normal")
        context.owe(TumbleDamage(who=GM, formula=dice, crew=crew, dc=FALL_DC))


class CrashDc(DiceRoll):
    kind = "crash dc"
    rule = "5.2"
    never_dropped = True
    vehicle: int
    crew: ThrownCrew

    def title(self, names: Names) -> str:
        return f"Save DC for {names[self.vehicle]}’s crash"

    def verdict(self, outcome: str, result: Result, names: Names) -> str:
        return f"Everyone aboard saves against DC {max(result.total, CRASH_SAVE_BASE)}."

    def resolve(self, context: Context, result: Result) -> None:
        context.rolled(self, result)
        context.owe(
            CrewDamage(who=GM, formula=CRASH_HARM, crew=self.crew, dc=max(result.total, CRASH_SAVE_BASE))
        )


class CrewDamage(DiceRoll):
    kind = "crash harm"
    rule = "5.2"
    never_dropped = True
    verdicts = {"rolled": "Half on a successful save."}
    crew: ThrownCrew
    dc: int

    def title(self, names: Names) -> str:
        return "Crash damage to those aboard"

    def save(self) -> type["CrashSave"]:
        return CrashSave

    def resolve(self, context: Context, result: Result) -> None:
        context.rolled(self, result, "rolled")
        for key in self.crew.people:
            person = context.state.people.get(key)
            if person and person.can_be_hurt:
                exposed = key in self.crew.exposed
                save = self.save()(
                    who=key,
                    modifier=flat(person.stat_block.save("dex")),
                    dice_from=(key,),
                    against=self.dc,
                    disadvantage=exposed,
                    notes=("exposed",) if exposed else (),
                    amount=result.total,
                    crash_harm=self.crew.crash_harm,
                )
                context.owe(save)


class CrashSave(D20Roll):
    kind = "crash save"
    rule = "5.2"
    never_dropped = True
    verdicts = {"saved": "Braces: half damage.", "failed": "Is thrown about."}
    amount: int
    crash_harm: CrashHarm

    def title(self, names: Names) -> str:
        return "Dex save against the crash"

    def counts_as(self) -> tuple[Rolls, ...]:
        return save_of("dex")

    def resolve(self, context: Context, result: Result) -> None:
        person, saved = context.state.people[self.who], self.succeeded(result)
        context.rolled(self, result, "saved" if saved else "failed", success=saved)
        deal_damage_after_save(
            context,
            person,
            blunt(self.amount),
            self.rule,
            ability="dex",
            saved=saved,
            crash_harm=self.crash_harm,
            in_crash=True,
        )


class TumbleDamage(CrewDamage):
    kind = "tumble harm"
    rule = "12.3"

    def title(self, names: Names) -> str:
        return "Damage from the fall"

    def save(self) -> type[CrashSave]:
        return TumbleSave


class TumbleSave(CrashSave):
    kind = "tumble save"
    rule = "12.3"
    verdicts = {"saved": "Rolls with it: half damage.", "failed": "Lands hard."}

    def title(self, names: Names) -> str:
        return "Dex save against the fall"

    def has_lapsed(self, state: State) -> bool:
        """A rider who has been knocked off meanwhile has had a fall of their own (9.5), and falls only once."""
        return not state.people[self.who].vehicle
