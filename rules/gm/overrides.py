"""The GM sets things directly: the GM can overrule anything. A field left at None stays as it is."""

from dataclasses import KW_ONLY, replace

from rules.chase.distance import change_side, mend_ties, set_band
from rules.chase.places import move_person
from rules.engine.bodies import follow_the_body
from rules.engine.commands import Command
from rules.engine.context import Context
from rules.engine.damage import bring_back, set_hp, take_out
from rules.gm.naming import check_name, rename
from rules.gm.roster import bring_on, check_room, check_spec, followable, hide, offer_the_wheel
from rules.maths.scales import MAX_MPH
from rules.model import facts
from rules.model.characters import StatBlock
from rules.model.creatures import fitted_to
from rules.model.facts import ChangedBy, Flag
from rules.model.options import MAX_MARGIN, MAX_THRESHOLD, HouseRules, Scene
from rules.model.state import Person, Refusal, Vehicle
from rules.model.terms import Band, Side, Status
from rules.model.vehicles import VehicleSpec


def _set_flags(context: Context, subject: Vehicle | Person, wanted: dict[Flag, bool | None]) -> None:
    for flag, on in wanted.items():
        if on is not None and on != getattr(subject, flag):
            context.set(subject, **{flag: on})
            context.record(facts.FlagSet(subject=subject.id, flag=flag, on=on))


def _override_hp(context: Context, subject: Vehicle | Person, hp: int | None) -> None:
    if hp is None or hp == subject.hp:
        return
    if isinstance(subject, Person):
        subject = context.state.creature_of(subject) or subject
    lowest = 0
    if isinstance(subject, Vehicle) and (context.state.phase == "setup" or subject.status == "hidden"):
        lowest = 1  # it cannot be wrecked before it has set out
    if not lowest <= hp <= subject.max_hp:
        raise Refusal(f"{subject.name} can have from {lowest} to {subject.max_hp} HP.")
    context.record(facts.HpSet(subject=context.state.embodied(subject).id, hp_left=hp))
    set_hp(context, subject, hp)


def _keep_damage(context: Context, subject: Vehicle | Person, old_max: int, by: ChangedBy) -> None:
    """With new figures, it is short of as many hit points as it was."""
    context.set(subject, hp=max(subject.hp + subject.max_hp - old_max, 1) if subject.hp else 0)
    context.record(facts.StatsChanged(subject=subject.id, by=by))


class SetVehicle(Command):
    in_setup = True
    vehicle: int
    spec: VehicleSpec | None = None
    _: KW_ONLY
    hp: int | None = None
    side: Side | None = None
    quarry: int | None = None
    band: Band | None = None
    status: Status | None = None
    advantage: bool | None = None
    disadvantage: bool | None = None
    low: bool | None = None
    submerged: bool | None = None
    for_party: bool | None = None
    changed_by: ChangedBy = "gm"

    def run(self, context: Context) -> None:
        vehicle = context.state.vehicle(self.vehicle)
        spec = self.spec
        if spec and vehicle.body:
            rename(context, vehicle, check_name(spec.name))
            spec = fitted_to(context.state.people[vehicle.body].stat_block, spec)
        if spec and spec != vehicle.spec:
            old_max, kind = vehicle.max_hp, spec.type
            max_hp = old_max if vehicle.body else spec.max_hp
            low, submerged = vehicle.low and kind.medium == "air", vehicle.submerged and kind.dives
            context.set(vehicle, spec=check_spec(spec), max_hp=max_hp, low=low, submerged=submerged)
            _keep_damage(context, vehicle, old_max, self.changed_by)
        kind = vehicle.spec.type
        if (self.low and kind.medium != "air") or (self.submerged and not kind.dives):
            raise Refusal(f"{vehicle.name} cannot {'fly' if self.low else 'dive'}.")
        if self.side and self.side != vehicle.side:
            driver = context.state.driver(vehicle)  # a crew that has lost its vehicle stays loyal
            change_side(context, vehicle, self.side, with_crew=not driver or driver.side != self.side)
        self._place(context, vehicle)
        _set_flags(
            context,
            vehicle,
            {
                "advantage": self.advantage,
                "disadvantage": self.disadvantage,
                "low": self.low,
                "submerged": self.submerged,
            },
        )
        if self.for_party is not None:
            context.set(vehicle, for_party=self.for_party)
        _override_hp(context, vehicle, self.hp)
        if self.status and self.status != vehicle.status:
            _set_status(context, vehicle, self.status)

    def _place(self, context: Context, vehicle: Vehicle) -> None:
        if vehicle.side == "quarry":
            if self.band is not None or self.quarry:
                raise Refusal("A quarry has no band of its own: move its pursuers.")
            return
        if self.quarry and self.quarry != vehicle.quarry:
            quarry = followable(context.state, self.quarry)
            context.set(vehicle, quarry=quarry.id)
            context.record(facts.QuarrySet(subject=vehicle.id, quarry=quarry.id))
            mend_ties(context)
        if self.band is not None and self.band != vehicle.band:
            context.record(facts.BandSet(subject=vehicle.id, before=vehicle.band, after=self.band))
            set_band(context, vehicle, self.band)


def _set_status(context: Context, vehicle: Vehicle, status: Status) -> None:
    state = context.state
    if status == "hidden":
        if state.running or any(person.player for person in state.aboard(vehicle)):
            raise Refusal("A vehicle can be hidden only before the start, and with no player aboard.")
        hide(context, vehicle)
    elif status == "active" and vehicle.status == "hidden":
        bring_on(context, vehicle)
    elif not state.running or vehicle.status == "hidden":
        raise Refusal(f"{vehicle.name} is not in a running chase yet.")
    elif status == "wrecked":
        set_hp(context, vehicle, 0)
    elif not vehicle.hp:
        raise Refusal(f"{vehicle.name} is {'down' if vehicle.body else 'a wreck'}: give it hit points first.")
    elif status == "active":
        bring_back(context, vehicle)
    else:
        take_out(context, vehicle, status)


class SetPerson(Command):
    """`vehicle` 0 puts them on foot."""

    in_setup = True
    person: int
    stat_block: StatBlock | None = None
    _: KW_ONLY
    hp: int | None = None
    vehicle: int | None = None
    driving: bool | None = None
    side: Side | None = None
    leaning: bool | None = None
    fired: bool | None = None
    outside: bool | None = None
    prone: bool | None = None
    acted: bool | None = None
    initiative: int | None = None
    death_successes: int | None = None
    death_failures: int | None = None
    changed_by: ChangedBy = "gm"

    def run(self, context: Context) -> None:
        person = context.state.person(self.person)
        if self.stat_block and self.stat_block != person.stat_block:
            old_max = person.max_hp
            context.set(
                person,
                stat_block=replace(self.stat_block, name=check_name(self.stat_block.name)),
            )
            _keep_damage(context, person, old_max, self.changed_by)
            follow_the_body(context, person)
        self._place(context, person)
        creature = context.state.creature_of(person)
        if self.side and self.side != person.side and creature:
            change_side(context, creature, self.side, with_crew=True)
        elif self.side and self.side != person.side:
            context.set(person, side=self.side)
            context.record(facts.PersonSideSet(subject=person.id, side=self.side))
        if self.initiative is not None and self.initiative != person.initiative:
            context.set(person, initiative=self.initiative)
            context.record(facts.InitiativeSet(subject=person.id, initiative=self.initiative))
        if self.acted is False:
            context.set(person, attacks_made=0, bonus_used=False, reacted=False)
        _set_flags(
            context,
            person,
            {
                "leaning": self.leaning,
                "fired": self.fired,
                "outside": self.outside,
                "prone": self.prone,
                "acted": self.acted,
            },
        )
        _override_hp(context, person, self.hp)
        self._set_death_saves(context, person)

    def _set_death_saves(self, context: Context, person: Person) -> None:
        successes = person.death_successes if self.death_successes is None else self.death_successes
        failures = person.death_failures if self.death_failures is None else self.death_failures
        if (successes, failures) == (person.death_successes, person.death_failures):
            return
        if person.hp > 0 or not person.player:
            raise Refusal("Only a player’s character who is down has death saves.")
        if not (0 <= successes <= 3 and 0 <= failures <= 3):
            raise Refusal("Death saves are from 0 to 3.")
        was_dead = person.is_dead
        context.set(person, death_successes=successes, death_failures=failures)
        context.record(facts.DeathSavesSet(subject=person.id, successes=successes, failures=failures), "10.7")
        if person.is_dead and not was_dead:
            context.record(facts.Died(subject=person.id), "10.7")

    def _place(self, context: Context, person: Person) -> None:
        state, driving = context.state, self.driving
        if self.vehicle is not None and self.vehicle != person.vehicle:
            new = state.vehicle(self.vehicle) if self.vehicle else None
            seen = person.player or (state.running and not state.is_hidden(person.id))
            if new and new.status == "hidden" and seen:
                raise Refusal(f"{person.name} has been seen, so cannot move to a hidden vehicle.")
            creature = state.creature_of(person)
            if new:
                check_room(state, new, person)
            elif creature and state.riders(creature):
                raise Refusal(f"{person.name} is carrying somebody.")
            was_driving = not creature and any(v.driver == person.id for v in state.vehicles.values())
            if new and driving is None and was_driving:
                driving = True
            move_person(context, person, new)
            if new and not state.running:
                context.set(person, side=new.side)
                offer_the_wheel(context, new, person)
            context.record(facts.PlaceSet(subject=person.id, vehicle=self.vehicle))
        vehicle = state.vehicles.get(person.vehicle)
        if driving and not vehicle:
            raise Refusal(f"{person.name} is on foot, with no wheel to take.")
        if vehicle and driving is not None and driving != (vehicle.driver == person.id):
            if vehicle.body == person.id and not driving:
                raise Refusal(f"{person.name} runs by itself until a rider takes the reins.")
            context.set(vehicle, driver=person.id if driving else 0)
            context.set(person, outside=False)
            context.record(
                facts.DriverSet(subject=person.id, vehicle=vehicle.id, driving=driving, mover=vehicle.mover)
            )


class Reveal(Command):
    """Show the figures of a person, of a vehicle with its crew or (with 0) of everyone in sight."""

    in_setup = after_end = True
    subject: int = 0
    revealed: bool = True

    def run(self, context: Context) -> None:
        state = context.state
        subject = state.subject(self.subject) if self.subject else None
        if isinstance(subject, Person):
            subject = state.creature_of(subject) or subject
        if subject:
            chosen = [subject, *(state.aboard(subject) if isinstance(subject, Vehicle) else ())]
        else:
            chosen = [each for each in state.subjects() if not state.is_hidden(each.id)]
        if all(each.revealed == self.revealed for each in chosen):
            return
        for each in chosen:
            context.set(each, revealed=self.revealed)
        context.record(facts.Revealed(subject=self.subject, revealed=self.revealed))


class Configure(Command):
    in_setup = True
    house: HouseRules | None = None
    scene: Scene | None = None

    def run(self, context: Context) -> None:
        state = context.state
        house, scene = self.house or state.house, self.scene or state.scene
        if not 0 <= house.margin <= MAX_MARGIN:
            raise Refusal(f"The chase margin is from 0 to {MAX_MARGIN}.")
        if not 0 <= house.damage_threshold <= MAX_THRESHOLD:
            raise Refusal(f"The damage threshold is from 0 to {MAX_THRESHOLD}.")
        if not 0 <= scene.mph <= MAX_MPH or scene.safe_round < 0:
            raise Refusal(f"A speed is from 0 to {MAX_MPH} mph, and a round cannot be negative.")
        if scene.mph != state.scene.mph:
            context.record(facts.SpeedSet(mph=scene.mph, unit=house.speed_unit), "5.3")
        if house != state.house or replace(scene, mph=state.scene.mph) != state.scene or not state.log:
            context.record(facts.RulesSet(), "7")
        context.set(state, house=house, scene=scene)
