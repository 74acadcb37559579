"""The state of one chase. Only events change it."""

from dataclasses import dataclass, field
from operator import attrgetter

from rules.model.characters import StatBlock
from rules.model.creatures import can_carry, creature_stats
from rules.model.effects import Lasting
from rules.model.facts import Entry
from rules.model.options import HouseRules, Scene
from rules.model.owed import Boost, Owed
from rules.model.record import Record
from rules.model.routes import Progress, Route
from rules.model.stances import Stance
from rules.model.terms import CLOSE, Band, Cost, Mover, Outcome, Phase, Setting, Side, Status
from rules.model.vehicles import VehicleSpec, VehicleStats, stats_with
from rules.model.words import WORDS, Words


class Refusal(Exception):  # noqa: N818
    """A command that the rules do not allow. Its message says why, and gives no secret away."""


class Departed(Record):
    """One who has been removed, and whom the log still names."""

    name: str
    is_vehicle: bool
    seen: bool  # by the players


class Payment(Record):
    """What a use of a power took, besides the action."""

    power: str
    slot: int = 0
    pool: str = ""
    points: int = 0
    vehicle: int = 0  # whose power it is, where it is not the person's own


class LastAttack(Record):
    """What to repeat in one tap: the like-named fields of its `Intent`."""

    action: str
    index: int = 0
    option: str = ""


class Stunt(Record):
    """Something else (3.5), kept until the round after the GM has answered it."""

    cause: int
    who: int
    text: str
    total: int | None = None
    answered: bool = False


@dataclass(slots=True)
class Vehicle:
    id: int
    spec: VehicleSpec
    side: Side
    hp: int
    # These two are kept, and not worked out on reading, so that a new formula leaves history as it was.
    max_hp: int
    ac: int = 0
    ref: str = ""  # the caller's own name for it, from chase to chase
    status: Status = "hidden"
    quarry: int = 0
    band: Band = CLOSE
    driver: int = 0
    advantage: bool = False
    disadvantage: bool = False
    check: int | None = None  # this round's chase check
    gone_all_round: bool = False
    low: bool = False
    submerged: bool = False
    revealed: bool = False
    for_party: bool = False  # players who turn up get into this one
    lasting: tuple[Lasting, ...] = ()

    # Part 11.
    jobs_done: tuple[str, ...] = ()  # this round
    navigated: bool = False  # until its next chase check
    way_cleared: int | None = None  # the total of Clear the way, until its next obstacle
    drops_made: int = 0
    used_this_round: tuple[str, ...] = ()  # its own powers
    points_spent: dict[str, int] = field(default_factory=dict)  # by pool; replaced, never changed
    tethered_to: int = 0  # a pursuer's: its quarry, or an escort
    escorts: int = 0  # the quarry that it travels with
    stance: Stance | None = None  # None: whichever suits its crew
    body: int = 0  # for a creature, the person who it is. Its name and hit points follow theirs

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def is_quarry(self) -> bool:
        """An escort is on the quarry's side, and is none."""
        return self.side == "quarry" and not self.escorts

    @property
    def mover(self) -> Mover:
        if not self.body:
            return "vehicle"
        return "runner" if self.driver == self.body else "mount"

    @property
    def words(self) -> Words:
        return WORDS[self.mover]


@dataclass(slots=True)
class Person:
    """Its dictionaries are replaced, never changed, since copies of a state share them."""

    id: int
    stat_block: StatBlock
    side: Side
    hp: int
    player: bool = False
    ref: str = ""
    vehicle: int = 0  # 0: on foot, and out until picked up
    leaning: bool = False
    fired: bool = False  # attacked out of the vehicle, so exposed until their next action
    outside: bool = False  # clinging to an enemy's vehicle
    prone: bool = False
    getting_up: bool = False  # was prone on declaring this action, which therefore ends it
    revealed: bool = False
    initiative: int | None = None
    boosts: tuple[Boost, ...] = ()  # for their next d20
    boss: bool = False  # has two actions a round

    # This round.
    acted: bool = False
    attacks_made: int = 0
    extra_actions: int = 0
    extra_attacks: int = 0
    bonus_used: bool = False
    reacted: bool = False
    used_this_round: tuple[str, ...] = ()  # powers that are once a round

    # What they declared last, which can be given back until a die is rolled (3.4).
    declared: Cost = "action"
    paid: Payment | None = None
    rolled: bool = False

    # Part 10.
    temp_hp: int = 0
    lasting: tuple[Lasting, ...] = ()
    incapacitated: bool = False  # by something in `lasting`
    concentrating: str = ""  # on this power
    slots_spent: dict[int, int] = field(default_factory=dict)  # by level
    points_spent: dict[str, int] = field(default_factory=dict)  # by pool
    death_successes: int = 0
    death_failures: int = 0

    # A player's habits, for their phone.
    settings: dict[str, Setting] = field(default_factory=dict)  # by power
    attack_edge: int = 0  # 1 or -1: advantage or disadvantage on their attacks, until they say otherwise
    last_target: int = 0
    last_attack: LastAttack | None = None
    times_used: dict[str, int] = field(default_factory=dict)  # by an action's label

    @property
    def name(self) -> str:
        return self.stat_block.name

    @property
    def max_hp(self) -> int:
        return self.stat_block.hp

    @property
    def has_action(self) -> bool:
        return not self.acted or self.extra_actions > 0 or self.extra_attacks > 0

    @property
    def has_only_attacks(self) -> bool:
        """Of somebody who `has_action`: all that is left of it is more attacks."""
        if self.acted:
            return not self.extra_actions
        return self.attacks_made > 0

    @property
    def is_dead(self) -> bool:
        return self.death_failures >= 3

    @property
    def can_be_hurt(self) -> bool:
        """Rule 10.7: one of the GM's who is down is simply out, and rolls nothing more."""
        return self.hp > 0 or (self.player and not self.is_dead)

    @property
    def is_dying(self) -> bool:
        return self.hp <= 0 and self.death_failures < 3 and self.death_successes < 3


@dataclass(slots=True)
class State:
    id: int = 0
    serial: int = 0  # the last id, where the caller gives none and they are counted
    house: HouseRules = field(default_factory=HouseRules)
    scene: Scene = field(default_factory=Scene)
    route: Route = Route()  # noqa: RUF009
    progress: Progress = Progress()  # noqa: RUF009
    phase: Phase = "setup"
    round: int = 0
    paused: bool = False
    cornered: bool = False
    round_ending: bool = False  # the next begins by itself once the end-of-round saves are made
    playing_on: bool = False  # the GM turned the proposed ending down
    outcome: Outcome | None = None
    vehicles: dict[int, Vehicle] = field(default_factory=dict)
    people: dict[int, Person] = field(default_factory=dict)
    owed: dict[int, Owed] = field(default_factory=dict)
    stunts: tuple[Stunt, ...] = ()
    removed: dict[int, Departed] = field(default_factory=dict)
    log: tuple[Entry, ...] = ()  # only the latest entries, so that the state does not grow with the chase

    def copy(self) -> "State":
        twin = State(*_STATES_VALUES(self))
        twin.vehicles = {key: Vehicle(*_VEHICLES_VALUES(vehicle)) for key, vehicle in self.vehicles.items()}
        twin.people = {key: Person(*_PERSONS_VALUES(person)) for key, person in self.people.items()}
        twin.owed = dict(self.owed)
        return twin

    @property
    def running(self) -> bool:
        return self.phase in ("actions", "checks", "between")

    def names(self) -> dict[int, str]:
        names = {key: departed.name for key, departed in self.removed.items()}
        return names | {subject.id: subject.name for subject in self.subjects()}

    def subjects(self) -> list[Vehicle | Person]:
        return [*self.vehicles.values(), *self.people.values()]

    def find(self, key: int) -> Vehicle | Person | None:
        return self.vehicles.get(key) or self.people.get(key)

    def subject(self, key: int) -> Vehicle | Person:
        if found := self.find(key):
            return found
        raise Refusal("That is not in this chase any more.")

    def vehicle(self, key: int) -> Vehicle:
        if key in self.vehicles:
            return self.vehicles[key]
        raise Refusal("That vehicle is not in this chase.")

    def person(self, key: int) -> Person:
        if key in self.people:
            return self.people[key]
        raise Refusal("That character is not in this chase.")

    def active(self, side: Side | None = None) -> list[Vehicle]:
        found = []
        for vehicle in self.vehicles.values():
            if vehicle.status == "active" and (not side or vehicle.side == side):
                found.append(vehicle)
        return found

    def aboard(self, vehicle: Vehicle) -> list[Person]:
        key = vehicle.id
        return [person for person in self.people.values() if person.vehicle == key]

    def riders(self, vehicle: Vehicle) -> list[Person]:
        """Those aboard, but for a creature's own body."""
        return [person for person in self.aboard(vehicle) if person.id != vehicle.body]

    def embodied(self, subject: Vehicle | Person) -> Vehicle | Person:
        """What is hit, hurt and healed: for a creature's place its body, and otherwise the subject itself."""
        return self.people[subject.body] if isinstance(subject, Vehicle) and subject.body else subject

    def creature_of(self, person: Person) -> Vehicle | None:
        """The place of which this person is the body, if any."""
        vehicle = self.vehicles.get(person.vehicle)
        return vehicle if vehicle and vehicle.body == person.id else None

    def is_mount(self, person: Person) -> bool:
        vehicle = self.vehicles.get(person.vehicle)
        return vehicle is not None and vehicle.body == person.id != vehicle.driver

    def can_carry(self, vehicle: Vehicle, person: Person) -> bool:
        return not vehicle.body or can_carry(self.people[vehicle.body].stat_block, person.stat_block)

    def driver(self, vehicle: Vehicle) -> Person | None:
        """Whoever is at the wheel and able to drive."""
        person = self.people.get(vehicle.driver)
        return person if person and person.hp > 0 and not person.incapacitated else None

    def stats(self, vehicle: Vehicle) -> VehicleStats:
        driver = self.driver(vehicle)
        if vehicle.body:
            rider = driver.stat_block if driver and driver.id != vehicle.body else None
            return creature_stats(self.people[vehicle.body].stat_block, vehicle.spec.type.medium, rider)
        return stats_with(vehicle.spec, driver.stat_block if driver else None, self.house.per_on_driving)

    def in_play(self, key: int) -> bool:
        """A vehicle that is still in the chase, or a conscious person aboard one."""
        if person := self.people.get(key):
            if person.hp <= 0:
                return False
            key = person.vehicle
        vehicle = self.vehicles.get(key)
        return vehicle is not None and vehicle.status == "active"

    def is_hidden(self, key: int) -> bool:
        """A vehicle that has not been brought on, or somebody aboard one."""
        person = self.people.get(key)
        vehicle = self.vehicles.get(person.vehicle if person else key)
        return vehicle is not None and vehicle.status == "hidden"

    def is_exposed(self, person: Person) -> bool:
        vehicle = self.vehicles.get(person.vehicle)
        return not vehicle or vehicle.spec.type.open_top or person.leaning or person.fired or person.outside


# For `copy`, which every command calls. Giving all the fields in order is three times as quick as `copy.copy`, and is
# why these three classes are not keyword-only.
_STATES_VALUES = attrgetter(*State.__slots__)
_VEHICLES_VALUES = attrgetter(*Vehicle.__slots__)
_PERSONS_VALUES = attrgetter(*Person.__slots__)
