"""Crash checks, crashes, and the saves of those aboard (part 5)."""

from rules.dice import dice_of
from rules.distance import gain_bands
from rules.harm import CRASH_SAVE_BASE, hurt, take_out, throw_crew_about
from rules.impacts import collision_dice
from rules.play import Play
from rules.records import GM, Owed, Roll
from rules.rolls import d20_test, driving_test, resolves
from rules.state import State, Vehicle

CRASH_DC = 12
CRASH_HARM = dice_of(2, 10)
KEEPS_BAND = "keeps band"
NEVER_DROPPED = ("crash dc", "crash harm", "crash save")


def crash_check(state: State, vehicle: Vehicle, keeps_band: bool = False) -> Owed:
    reason, detail = f"Crash check for {vehicle.name}", KEEPS_BAND if keeps_band else ""
    return driving_test(
        state, "crash check", vehicle, reason, "5.1", against=CRASH_DC, needs=(vehicle.id,), detail=detail
    )


def owe_crash_check(play: Play, vehicle: Vehicle, keeps_band: bool = False) -> None:
    if vehicle.status == "active":  # one that the damage wrecked makes none (4.2)
        play.owe(crash_check(play.state, vehicle, keeps_band))


def crashes(natural: int, total: int) -> bool:
    return natural == 1 or total < CRASH_DC


@resolves("crash check")
def _crash_checked(play: Play, roll: Roll) -> None:
    if not crashes(roll.natural, roll.total):
        play.tell(roll, "Keeps control.", True)
        return
    play.tell(roll, "Critical failure: a double crash!" if roll.natural == 1 else "Loses control!", False)
    crash(play, play.state.vehicles[roll.owed.vehicle], roll.natural == 1, roll.owed.detail == KEEPS_BAND)


def crash(
    play: Play, vehicle: Vehicle, critical: bool = False, keeps_band: bool = False, stops: bool = False
) -> None:
    state, kind = play.state, vehicle.machine.type
    play.log(
        "crash", f"{vehicle.name} {'stumbles' if kind.stumbles else 'crashes'}!", "5.3", subject=vehicle.id
    )
    throw_crew_about(play, vehicle)
    if stops or kind.crash_stops:
        take_out(play, vehicle, "stopped")
    dice = collision_dice(vehicle.machine.weight, state.scene.mph)
    if dice.terms and state.house.crash_damages_vehicle and not kind.stumbles:
        reason, rule = f"{vehicle.name} hits the scenery", "5.4" if critical else "5.3"
        detail = KEEPS_BAND if keeps_band else ""
        play.owe(
            Owed("scenery", GM, reason, rule, dice, vehicle=vehicle.id, amount=1 + critical, detail=detail)
        )
    else:
        _recover(play, vehicle, keeps_band)


@resolves("scenery")
def _scenery_hit(play: Play, roll: Roll) -> None:
    owed = roll.owed
    vehicle = play.state.vehicles[owed.vehicle]
    play.tell(roll, "Doubled by the natural 1." if owed.amount > 1 else "")
    hurt(play, vehicle, roll.total * owed.amount, owed.rule, crashed=True)
    _recover(play, vehicle, owed.detail == KEEPS_BAND)


def _recover(play: Play, vehicle: Vehicle, keeps_band: bool) -> None:
    if vehicle.status == "active" and not keeps_band:
        gain_bands(play, vehicle, -1, "5.3")


@resolves("crash dc")
def _dc_rolled(play: Play, roll: Roll) -> None:
    dc = max(roll.total, CRASH_SAVE_BASE)
    play.tell(roll, f"Everyone aboard saves against DC {dc}.")
    reason = "Crash damage to those aboard"
    play.owe(
        roll.owed._replace(kind="crash harm", reason=reason, dice=CRASH_HARM, dice_of=(), notes=(), amount=dc)
    )


@resolves("crash harm")
def _harm_rolled(play: Play, roll: Roll) -> None:
    owed = roll.owed
    play.tell(roll, "Half on a successful save.")
    for key in owed.group:
        if person := play.state.people.get(key):
            exposed = key in owed.exposed
            save = d20_test(
                "crash save",
                person,
                person.sheet.save("dex"),
                "Dex save against the crash",
                "5.2",
                against=owed.amount,
                disadvantage=exposed,
                notes=("exposed",) * exposed,
                amount=roll.total,
                detail=owed.detail,
            )
            play.owe(save)


@resolves("crash save")
def _saved(play: Play, roll: Roll) -> None:
    owed = roll.owed
    play.tell(roll, "Braces: half damage." if roll.meets else "Is thrown about.", roll.meets)
    amount = owed.amount // 2 if roll.meets else owed.amount
    amount = {"double": amount * 2, "half": amount // 2}.get(owed.detail, amount)
    hurt(play, play.state.people[owed.who], amount, "5.2")
