"""What happened in a chase, gathered in one pass over its stored events."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from chases.history import turning_points
from chases.history.statistics import Statistics
from chases.history.turning_points import TurningPoints
from chases.models import Chase
from chases.storage.skimming import Skimmer
from chases.storage.states import active_steps, present_state
from rules import State
from rules.model import facts
from rules.model.facts import Entry
from rules.model.secrecy import in_players_hands
from rules.model.state import Person, Vehicle
from rules.model.terms import Band
from rules.model.words import WORDS

# All that the story reads of a state before the last. Other fields keep their first values as it goes.
_FIELDS = (
    "phase",
    "round",
    "hp",
    "max_hp",
    "band",
    "status",
    "side",
    "vehicle",
    "spec",
    "stat_block",
    "body",
)
_FACTS = (facts.Damaged, facts.Healed, facts.RoundBegan, *turning_points.FACTS)


@dataclass
class Hit:
    """All the damage that one action or ruling dealt: a Fireball is one hit."""

    source: int
    amount: int = 0
    targets: list[int] = field(default_factory=list)


class Mark(NamedTuple):
    round: int
    vehicle: int
    kind: str  # "crash" or "wreck"; for a creature, "fall" or "down"


@dataclass(kw_only=True)
class Story:
    """Only what the players were there for: hidden vehicles and secret rolls are no part of it."""

    state: State  # the last
    start: int = 0  # the depth of the step that started it
    depth: int = 0
    cast: dict[int, Vehicle | Person] = field(default_factory=dict)
    bands: dict[int, dict[int, Band]] = field(default_factory=dict)  # by pursuer, at the end of each round
    hp: dict[int, list[tuple[int, int]]] = field(default_factory=dict)  # (depth, hit points) at each change
    round_starts: dict[int, int] = field(default_factory=dict)
    marks: list[Mark] = field(default_factory=list)
    turning_points: TurningPoints = field(default_factory=TurningPoints)
    statistics: defaultdict[int, Statistics] = field(default_factory=lambda: defaultdict(Statistics))
    hits: dict[tuple[int, int], Hit] = field(default_factory=dict)  # by cause and source

    @property
    def people(self) -> list[Person]:
        return [person for person in self.cast.values() if isinstance(person, Person)]

    @property
    def players(self) -> list[Person]:
        return [person for person in self.people if person.player]


@cache
def _skimmer() -> Skimmer:
    return Skimmer(_FIELDS, _FACTS)


def story_of(chase: Chase, last: State | None = None) -> Story:
    """`last` is the chase's present state, if the caller has it."""
    return story_from(
        active_steps(chase).values_list("depth", "public", "events"), last or present_state(chase)
    )


def story_from(steps: Iterable[tuple[int | None, bool, str]], last: State) -> Story:
    """Given each active step's depth, whether it is public, and its events."""
    story, state, skimmer = Story(state=last), State(), _skimmer()
    position = 0
    for depth, public, text in steps:
        story.depth = depth or 0
        if public:
            position += 1
        changes, entries, d20s = skimmer.read(text)
        for who, natural, edge in d20s:
            story.statistics[who].count_d20(natural, edge)
        for change in changes:
            change.apply(state)
        hp_in_step: dict[int, int] = {}
        for entry in entries:
            _count(story, entry)
            if isinstance(entry.fact, facts.Healed):
                story.statistics[entry.source].healed += _restored(story, state, entry.fact, hp_in_step)
            if isinstance(entry.fact, facts.Damaged | facts.Healed):
                hp_in_step[entry.fact.subject] = entry.fact.hp_left
        if changes:
            _note_bands(story, state)
            if state.phase != "setup":
                _note_hp(story, state)
        if changes or entries:
            story.turning_points.follow(position, state, entries)
    story.cast = {key: story.state.find(key) or removed for key, removed in story.cast.items()}
    return story


def _note_hp(story: Story, state: State) -> None:
    story.start = story.start or story.depth
    for subject in state.subjects():
        series = story.hp.get(subject.id)
        if (not series or series[-1][1] != subject.hp) and not state.is_hidden(subject.id):
            story.cast[subject.id] = subject
            story.hp.setdefault(subject.id, []).append((story.depth, subject.hp))


def _note_bands(story: Story, state: State) -> None:
    if state.phase == "setup":
        story.bands.clear()  # only the last line-up counts: one that was hidden again was not at the start
    for pursuer in state.active("pursuer"):
        story.bands.setdefault(pursuer.id, {})[state.round] = pursuer.band


def _count(story: Story, entry: Entry) -> None:
    match fact := entry.fact:
        case facts.Damaged():
            _count_damage(story, entry, fact)
        case facts.RoundBegan():
            story.round_starts[entry.round] = story.depth
        case facts.Crashed():
            story.marks.append(Mark(entry.round, fact.subject, WORDS[fact.mover].crash))
        case facts.WentOut(status="wrecked"):
            story.marks.append(
                Mark(entry.round, fact.subject, "wreck" if fact.mover == "vehicle" else "down")
            )


def _restored(story: Story, state: State, fact: facts.Healed, hp_in_step: dict[int, int]) -> int:
    """What went past the party's full HP does not count. For anyone else, that would give a secret away."""
    healed, series = state.find(fact.subject), story.hp.get(fact.subject)
    if not healed or not series:
        return fact.amount
    if not (healed.player if isinstance(healed, Person) else in_players_hands(state, healed)):
        return fact.amount
    return max(min(fact.amount, fact.hp_left - hp_in_step.get(fact.subject, series[-1][1])), 0)


def _count_damage(story: Story, entry: Entry, fact: facts.Damaged) -> None:
    amount = fact.amount
    story.statistics[fact.subject].taken += amount
    if fact.credited and amount:
        story.statistics[entry.source].dealt += amount
        hit = story.hits.setdefault((entry.cause, entry.source), Hit(entry.source))
        hit.amount += amount
        hit.targets.append(fact.subject)
