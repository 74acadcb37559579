"""All that the frozen tests know of the product's insides. When those change, change this file alone.

The words and figures that these functions return are compared with what the release returned, so keep their shape.
"""

import random
import secrets
from dataclasses import replace
from typing import NamedTuple

from django.test import Client

from chases.history.story import story_of
from chases.history.transcript import steps_for, transcript
from chases.models import Chase, SavedScenario, Table
from chases.projection.log import line_of
from chases.projection.perspective import Perspective
from chases.projection.prompts import prompt
from chases.scenarios.reading import read_scenario
from chases.scenarios.scenario import opening_of
from chases.storage.snapshots import replay_snapshot
from chases.storage.states import present_state
from chases.tools.playing import SUM_FIELDS
from rules import decide, evolve
from rules.chase.checks import ChaseCheck
from rules.engine.answers import Answer
from rules.engine.rolls import as_it_stands, player_of
from rules.gm.overrides import SetPerson, SetVehicle
from rules.gm.roster import Recruit
from rules.maths.dice import Dice
from rules.model.characters import StatBlock
from rules.model.owed import Choice, D20Roll
from tests.log_lines import recent_lines
from vehicles.models import Character, Picture, Vehicle
from vehicles.powers.sentences import sentence


def _joined(*parts):
    return " | ".join(str(part) for part in parts)


def _marks(**conditions):
    return [name for name, holds in conditions.items() if holds]


# Finding things


def find_chase(name):
    return Chase.objects.select_related("table").get(name=name)


def state_of(name):
    return present_state(find_chase(name))


def chases_at(table):
    return list(Chase.objects.filter(table__name=table).values_list("name", flat=True))


def phone(device_cookie):
    client = Client()
    client.cookies["neck_device"] = device_cookie
    return client


# The log


def _line(line):
    parts = [f"round {line.round}", line.text, line.rule]
    if roll := line.roll:
        parts += [roll.who, roll.reason, roll.die, roll.sum, roll.against, roll.notes]
    return _joined(*parts, *_marks(secret=line.secret))


def log_lines(name, gm):
    chase = find_chase(name)
    rows = transcript(chase, Perspective(present_state(chase), gm), undone_too=True)
    return [_joined(_line(row.line), *_marks(undone=row.struck)) for row in rows]


def latest_line(state):
    """As the TV shows it."""
    lines = recent_lines(Perspective(state, False), 1)
    return _line(lines[0]) if lines else ""


def latest_roll(state):
    """The figures of the latest roll that the players can see, without its sentence."""
    rolls = [line.roll for line in recent_lines(Perspective(state, False), 30) if line.roll]
    return _joined(rolls[0].who, rolls[0].sum, rolls[0].against) if rolls else ""


# Vehicles and people


def _health(view):
    if view.health.hp is None:
        return view.health.word
    return f"{view.health.hp}/{view.health.max_hp} HP"


def _person(view, place):
    marks = _marks(player=view.player, driving=view.driving, acted=view.acted)
    return _joined(_health(view), f"AC {view.ac}", place, *marks, *view.tags)


def figures(state, gm):
    """Where the chase stands, and each vehicle and person that this reader can see, by name."""
    perspective = Perspective(state, gm)
    stage, names = perspective.stage, {vehicle.id: vehicle.name for vehicle in perspective.vehicles}
    marks = _marks(paused=stage.paused, cornered=state.cornered, playing_on=state.playing_on)
    found = {"The chase": _joined(stage.phase, f"round {stage.round}", stage.speed, stage.outcome, *marks)}
    for vehicle in perspective.vehicles:
        place = "quarry"
        if vehicle.side == "pursuer":
            place = f"{vehicle.band.label} after {names.get(vehicle.quarry)}"
        found[vehicle.name] = _joined(
            _health(vehicle),
            f"AC {vehicle.ac}",
            vehicle.status,
            place,
            f"check {vehicle.check}",
            vehicle.level,
            *_marks(advantage=vehicle.advantage, disadvantage=vehicle.disadvantage),
        )
        for person in vehicle.crew:
            found[person.name] = _person(person, vehicle.name)
    for person in perspective.on_foot:
        found[person.name] = _person(person, "")
    return found


def _stat_block(stat_block):
    abilities = (
        stat_block.dex,
        stat_block.strength,
        stat_block.per,
        stat_block.proficiency,
        stat_block.proficient,
    )
    saves = [stat_block.save(ability) for ability in ("str", "dex", "con", "int", "wis", "cha")]
    weapons = [f"{each.name} {each.ranged} {each.to_hit} {each.damage}" for each in stat_block.weapons]
    body = (stat_block.ac, stat_block.hp, stat_block.size, stat_block.attacks, stat_block.athletics_bonus)
    return _joined(stat_block.name, *abilities, *body, saves, *weapons)


def _build(spec):
    kind = spec.type
    traits = _marks(
        fuelled=spec.fuelled,
        nimble=kind.nimble,
        sluggish=kind.sluggish,
        open=kind.open_top,
        sealed=kind.sealed,
        dives=kind.dives,
        stops=kind.crash_stops,
        stumbles=kind.stumbles,
    )
    body = (spec.toughness, spec.max_hp, spec.weight, spec.size, spec.shape, spec.colour)
    return _joined(spec.name, *body, kind.name, kind.medium, kind.crash_harm, kind.weak_spot, *traits)


def setup(state):
    """The house rules, the scene, and what each vehicle and person is made of."""
    house, scene = state.house, state.scene
    return {
        "house rules": _joined(
            house.margin,
            house.per_on_driving,
            house.crash_damages_vehicle,
            house.opposed_turn,
            house.initiative,
            house.push_method,
            house.dice,
            house.speed_unit,
        ),
        "scene": _joined(scene.mph, scene.terrain, scene.safe_round, scene.gm_real_dice, scene.show_odds),
        "vehicles": [_build(vehicle.spec) for vehicle in state.vehicles.values()],
        "people": [_stat_block(person.stat_block) for person in state.people.values()],
    }


def garage_and_tables():
    tables = {}
    for table in Table.objects.all():
        tables[table.name] = {
            "codes": [table.join_code, table.tv_code],
            "seats": [seat.character.name for seat in table.seats.all()],
            "on the table": table.current.name if table.current else None,
            "chases": sorted(table.chases.values_list("name", flat=True)),
        }
    return {
        "vehicles": [_build(vehicle.spec) for vehicle in Vehicle.objects.order_by("name")],
        "characters": [_stat_block(character.stat_block) for character in Character.objects.order_by("name")],
        "tables": tables,
    }


# What format 2 added


def _powers(powers):
    return [f"{power.name}: {sentence(power)}" for power in powers]


def _spent_and_lasting(subject):
    spent = subject.points_spent | getattr(subject, "slots_spent", {})
    return [
        *(f"spent {key}: {count}" for key, count in spent.items()),
        *(each.name for each in subject.lasting),
    ]


def _leg(state, leg):
    obstacle = leg.obstacle and _joined(leg.obstacle.name, leg.obstacle.dc, leg.obstacle.penalty)
    arrivals = [state.names().get(key) for key in leg.arrivals]
    marks = _marks(fork=leg.fork, driven=leg.id in state.progress.driven)
    return _joined(
        leg.name, leg.rounds, leg.line, leg.note, leg.backdrop, leg.mph, obstacle, arrivals, *marks
    )


def kit(state):
    """The route, and for whoever has any: powers, what they have spent, and what lasts on them."""
    found = {"The route": [_leg(state, leg) for leg in state.route.legs]}
    for vehicle in state.vehicles.values():
        found[f"Vehicle {vehicle.name}"] = [*_powers(vehicle.spec.powers), *_spent_and_lasting(vehicle)]
    for person in state.people.values():
        found[person.name] = [*_powers(person.stat_block.powers), *_spent_and_lasting(person)]
    return {name: lines for name, lines in found.items() if lines}


def garage_in_full():
    blocks = [character.stat_block for character in Character.objects.order_by("name")]
    specs = [vehicle.spec for vehicle in Vehicle.objects.order_by("name")]
    return garage_and_tables() | {
        "powers": {each.name: _powers(each.powers) for each in (*blocks, *specs)},
        "levels and slots": [_joined(block.name, block.level, *block.slots) for block in blocks],
        "pictures": [_joined(picture.key, len(picture.content)) for picture in Picture.objects.all()],
        "pictured": [_joined(spec.name, spec.picture) for spec in specs],
        "scenarios": [_joined(saved.name, saved.blurb) for saved in SavedScenario.objects.all()],
    }


def scenario_opening(text):
    """The chase that a scenario file sets up for a party of one."""
    state = opening_of(read_scenario(text), (Recruit(StatBlock("Ann"), player=True),))
    return {"figures": figures(state, gm=True), "setup": setup(state), "kit": kit(state)}


# History


def summary(name):
    """What the lists of chases show of it."""
    chase = find_chase(name)
    return {
        "started": chase.started.isoformat(timespec="seconds") if chase.started else None,
        "deleted": chase.deleted,
        "outcome": chase.outcome,
        "rounds": chase.rounds,
        "cast": chase.cast,
        "notes": chase.notes,
    }


def _statistics(name, row):
    luck = f"{row.above_average:.2f}"
    return _joined(name, row.dealt, row.taken, row.twenties, row.ones, row.rolls, luck)


def statistics(name):
    """For each person: damage dealt and taken, 20s, 1s, d20 rolls, and how far those fell above the average."""
    story = story_of(find_chase(name))
    return [_statistics(person.name, story.statistics[person.id]) for person in story.state.people.values()]


def history(name):
    """The rest of the history page, and the chase's share of its table's totals."""
    chase = find_chase(name)
    story = story_of(chase)
    perspective, names = (
        Perspective(story.state, True),
        {key: subject.name for key, subject in story.cast.items()},
    )
    return {
        "highlights": [_joined(*highlight) for highlight in chase.highlights] if chase.outcome else [],
        "tallies": [_statistics(tally.name, tally) for tally in chase.tallies.order_by("name")],
        "turning points": [_line(line_of(perspective, entry)) for _, entry in story.turning_points],
        "crashes and wrecks": [_joined(mark.round, names[mark.vehicle], mark.kind) for mark in story.marks],
        "bands by round": {
            names[key]: _joined(*(band.label for band in bands.values()))
            for key, bands in story.bands.items()
            if key in names
        },
        "hit points": {names[key]: _joined(*(hp for _, hp in series)) for key, series in story.hp.items()},
    }


def replay_states(name):
    """The state at each of the replay's positions."""
    chase = find_chase(name)
    depths = steps_for(chase, gm=False).values_list("depth", flat=True)
    return [replay_snapshot(chase.table, chase, depth).state for depth in depths]


# Owed rolls


class OwedRoll(NamedTuple):
    key: int
    terms: str  # who owes it, the dice, the number to beat and any advantage, but no sentence
    d20s: int
    face_needed: int | None  # on the d20, to meet the number with the other dice at their lowest
    choices: list[str]
    parts: tuple[Dice, ...] = ()  # the other dice, by type of damage

    @property
    def sums(self):
        """The least and the most that the other dice can show, if there are any."""
        if not self.parts:
            return None
        return sum(dice.minimum for dice in self.parts), sum(dice.maximum for dice in self.parts)

    def shared_out(self, rest):
        """The sum of each part, such that together they make `rest`."""
        sums, left = [], (rest or 0) - sum(dice.minimum for dice in self.parts)
        for dice in self.parts:
            more = min(left, dice.maximum - dice.minimum)
            sums.append(dice.minimum + more)
            left -= more
        return tuple(sums)


def _owed_roll(state, key, owed):
    person = state.people.get(owed.who)
    who = person.name if person else "The GM"
    if isinstance(owed, Choice):
        choices = [option.key for option in owed.options(state)]
        terms = _joined(who, f"{len(choices)} choices", "against None")
        return OwedRoll(key=key, terms=terms, d20s=0, face_needed=None, choices=choices)
    roll = as_it_stands(state, owed)
    against, edge = (roll.against, roll.edge) if isinstance(roll, D20Roll) else (None, 0)
    marks = _marks(advantage=edge > 0, disadvantage=edge < 0, secret=roll.secret)
    return OwedRoll(
        key=key,
        terms=_joined(who, f"d20 and {roll.dice}" if roll.d20s else roll.dice, f"against {against}", *marks),
        d20s=roll.d20s,
        face_needed=None if against is None else against - roll.dice.minimum,
        choices=[],
        parts=tuple(part.bare for part in roll.parts() if part.terms),
    )


def owed_rolls(state):
    return [_owed_roll(state, key, owed) for key, owed in state.owed.items()]


def prompts(state, gm):
    """The owed rolls in words: all of them for the GM, and the players' own for them."""
    perspective, found = Perspective(state, gm), []
    for key, owed in state.owed.items():
        if gm or player_of(state, owed):
            view = prompt(perspective, key)
            labels = [label for _, label in view.choices]
            marks = _marks(can_be_taken_back=view.take_back)
            odds = "" if isinstance(owed, ChaseCheck) else view.odds  # the release gave none for those
            found.append(_joined(view.who, view.reason, view.against, view.notes, odds, *labels, *marks))
    return found


# What would follow, with nothing stored


def _after(state, command):
    return evolve(state, decide(state, command, random.Random(0)))


def after_answer(state, roll, d20s, rest, choice):
    return _after(state, Answer(roll=roll.key, d20s=d20s, sums=roll.shared_out(rest), choice=choice))


def after_each_knockout(state):
    """For each vehicle and person in the chase: its name, and the state once the GM has set it to 0 HP."""
    for vehicle in state.active():
        yield vehicle.name, _after(state, SetVehicle(vehicle.id, hp=0))
    for person in state.people.values():
        if state.in_play(person.id):
            yield person.name, _after(state, SetPerson(person.id, hp=0))


def after_each_new_driver(state):
    """For each vehicle with a passenger: their name, and the state once the GM has given them the wheel."""
    for vehicle in state.active():
        passengers = [person for person in state.aboard(vehicle) if person.id != vehicle.driver]
        if passengers:
            yield passengers[0].name, _after(state, SetPerson(passengers[0].id, driving=True))


def after_each_corrected_driver(state):
    """For each driver: their name, and the state once the GM has raised their Dex by 2."""
    for vehicle in state.active():
        if driver := state.driver(vehicle):
            stat_block = replace(driver.stat_block, dex=driver.stat_block.dex + 2)
            yield driver.name, _after(state, SetPerson(driver.id, stat_block=stat_block))


# What the GM does at the console


def _use_tool(gm, name, tool, **values):
    """Whether it was accepted."""
    chase = find_chase(name)
    values |= {"once": secrets.token_hex(8), "since": chase.last_number}
    address = f"/gm/{chase.table_id}/chase/{chase.pk}/{tool}/"
    response = gm.post(address, values, headers={"HX-Request": "true"})
    assert response.status_code in (200, 409)
    return response.status_code == 200


def put_on_table(gm, name):
    chase = find_chase(name)
    assert gm.post(f"/gm/{chase.table_id}/chase/{chase.pk}/put-on-table/").status_code == 302


def undo(gm, name):
    return _use_tool(gm, name, "undo")


def redo(gm, name):
    return _use_tool(gm, name, "redo")


def answer(gm, name, roll, d20s, rest, choice):
    faces = dict(zip(("first", "second"), d20s, strict=False))
    sums = dict(zip(SUM_FIELDS, roll.shared_out(rest), strict=False))
    return _use_tool(gm, name, "roll", roll=roll.key, choice=choice, **faces, **sums)


def pages(name, gm):
    """The addresses at which this reader can look at the chase."""
    chase, addresses = find_chase(name), []
    if chase.started and not chase.deleted:
        ends = ("", "log/", "replay/?position=2", "export.md", "export.csv", "export.json")
        addresses += [f"/history/{chase.pk}/{end}" for end in ends]
        addresses.append(f"/history/totals/{chase.table_id}/")
    if gm and not chase.deleted:
        addresses.append(f"/gm/{chase.table_id}/chase/{chase.pk}/")
    if not gm:
        addresses.append(f"/play/{chase.table_id}/")
    return addresses
