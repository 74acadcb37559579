"""New chases: empty but for the party, from a scenario, or as an earlier one began."""

import uuid
from collections.abc import Callable
from dataclasses import replace

import msgspec

from chases.models import MAX_TITLE, Chase, Seat, Table
from chases.projection.party import partys_vehicle, person_for
from chases.scenarios.colours import in_free_colours
from chases.scenarios.party_creatures import send_off_spare_mounts
from chases.scenarios.scenario import Scenario, SetUp
from chases.services.carrying_over import KeepHabits, has_habits
from chases.services.catalog import Catalog
from chases.services.mounting import join_beside
from chases.storage.following import overrides_in, shown_state, take_joining_step, take_step
from chases.storage.states import active_steps, apply_steps, present_state
from chases.storage.steps import Together, append, summarise
from rules import State
from rules.chase.rounds import Pause
from rules.engine.commands import Command
from rules.engine.context import Context
from rules.gm.copying import as_added, as_recruit, comes_later, own_crew
from rules.gm.overrides import Configure, SetPerson, SetVehicle
from rules.gm.roster import AddPerson, AddVehicles, Recruit
from rules.gm.routing import SetRoute
from rules.model.creatures import can_carry
from rules.model.events import PersonEntered
from rules.model.options import HouseRules, Scene
from rules.model.secrecy import in_players_hands, partys_side
from rules.model.state import Person, Vehicle
from rules.model.vehicles import VehicleSpec
from vehicles.models import Character
from vehicles.sample_party import sample_party

_COPY = " (copy)"


class Setup:
    """A chase being filled. The caller holds the table's lock."""

    def __init__(self, table: Table, chase: Chase, state: State) -> None:
        self.table, self.chase, self.state = table, chase, state
        self.catalog = Catalog(table.pk, table.gm_id)

    @classmethod
    def begin(cls, table: Table, uid: uuid.UUID, name: str, scene: Scene, notes: str = "") -> "Setup":
        setup = cls(table, Chase.objects.create(table=table, uid=uid, name=name, notes=notes), State())
        setup.send(Configure(house=house_rules_of(table), scene=scene))
        return setup

    @classmethod
    def resume(cls, table: Table, chase: Chase) -> "Setup":
        return cls(table, chase, shown_state(chase))

    def send(self, command: Command) -> None:
        self.state = take_step(self.chase, self.state, command)

    def add(self, spec: VehicleSpec, count: int, command: AddVehicles) -> list[Vehicle]:
        """Gives those that it added."""
        before = self.state
        self.send(replace(command, specs=in_free_colours(spec, count, before)))
        return [vehicle for key, vehicle in self.state.vehicles.items() if key not in before.vehicles]

    def add_to_partys_vehicle(self, ref: str) -> None:
        """While the party has no vehicle, its members wait for one."""
        if ref in self.catalog.absent_party(self.state) and partys_vehicle(self.state):
            joining = command_to_join(self.state, self.catalog.recruit(ref))
            self.state = take_joining_step(self.chase, self.state, joining)

    def add_absent_party(self) -> None:
        """But not those whom the GM took out of this chase."""
        steps = apply_steps(active_steps(self.chase), State())
        entered = {event.ref for _, events in steps for event in events if isinstance(event, PersonEntered)}
        for ref in self.catalog.absent_party(self.state):
            if ref not in entered:
                self.add_to_partys_vehicle(ref)

    def keep_habits(self) -> None:
        """Players who have set no chip here, and done nothing, have the habits of their last chase."""
        people = [p for p in self.state.people.values() if p.player and p.ref and not has_habits(p)]
        if not people or not (last := last_played(self.table)):
            return
        before = present_state(last)
        earlier = {p.id: old for p in people if (old := person_for(before, p.ref)) and has_habits(old)}
        if earlier:
            self.send(KeepHabits(earlier))

    def copy_from(self, source: State, wanted: Callable[[Vehicle], bool]) -> dict[int, int]:
        """Vehicles and their crews. Gives the new id for each old one."""
        new_ids: dict[int, int] = {}
        for old in sorted(filter(wanted, source.vehicles.values()), key=comes_later):
            body = self._recruit(source.people[old.body]) if old.body else None
            if old.body and not body:  # a runner who has left the party
                continue
            crew = {p.id: recruit for p in own_crew(source, old) if (recruit := self._recruit(p))}
            if body and crew:
                crew = {key: r for key, r in crew.items() if can_carry(body.stat_block, r.stat_block)}
                if not crew and in_players_hands(source, old) and not body.player:
                    continue  # its riders have outgrown it
            command = replace(
                as_added(source, old),
                crew=tuple(crew.values()),
                body=body,
                quarry=new_ids.get(old.quarry, 0),
                escorts=new_ids.get(old.escorts, 0),
            )
            (new,) = self.add(old.spec, 1, command)
            new_ids[old.id] = new.id
            new_ids.update(zip(crew, (person.id for person in self.state.riders(new)), strict=True))
            if old.body:
                new_ids[old.body] = new.body
            if old.mover == "runner" and new.mover != "runner":
                self.send(SetPerson(person=new.body, driving=True))
        return new_ids

    def keep_overrides(self, earlier: Chase, source: State, new_ids: dict[int, int]) -> None:
        """Change again what the GM had changed for the earlier chase, where the garage says otherwise."""
        shown, overrides = shown_state(self.chase), overrides_in(earlier)
        commands: list[Command] = []
        for old_id, new_id in new_ids.items():
            names = overrides.get(old_id, ())
            if vehicle := shown.vehicles.get(new_id):
                old_spec = source.vehicles[old_id].spec
                spec = replace(vehicle.spec, **{name: getattr(old_spec, name) for name in names})
                if spec != vehicle.spec:
                    commands.append(SetVehicle(vehicle=new_id, spec=spec))
            elif not (person := shown.people[new_id]).player:
                old_block = source.people[old_id].stat_block
                stat_block = replace(person.stat_block, **{name: getattr(old_block, name) for name in names})
                if stat_block != person.stat_block:
                    commands.append(SetPerson(person=new_id, stat_block=stat_block))
        if commands:
            self.send(Together(tuple(commands)))

    def _recruit(self, person: Person) -> Recruit | None:
        if not person.player:
            return as_recruit(person)
        return self.catalog.recruit(person.ref) if person.ref in self.catalog.party else None


def command_to_join(state: State, recruit: Recruit) -> Command:
    """Where a player who turns up goes: into the party's vehicle, or else on foot."""
    vehicle = partys_vehicle(state)
    if vehicle and vehicle.body:
        return join_beside(state, vehicle, recruit)
    return AddPerson(recruit=recruit, vehicle=vehicle.id if vehicle else 0, side=partys_side(state))


class AddPartysVehicle(Command):
    """Add one empty vehicle and put these characters in it, be they in the chase or not. The first drives."""

    in_setup = True
    vehicle: AddVehicles
    party: tuple[Recruit, ...]

    def run(self, context: Context) -> None:
        key = self.vehicle.add(context)[0]
        vehicle = context.state.vehicles[key]
        for recruit in self.party:
            if person := person_for(context.state, recruit.ref):
                driving = not vehicle.driver
                SetPerson(person=person.id, vehicle=vehicle.id, side=vehicle.side, driving=driving).run(
                    context
                )
            else:
                AddPerson(recruit=recruit, vehicle=vehicle.id).run(context)
        send_off_spare_mounts(context)


def opening_state(chase: Chase) -> State:
    """The chase just before it started."""
    state, opening = State(), State()
    for _ in apply_steps(active_steps(chase), state):
        if state.phase != "setup":
            break
        opening = state.copy()
    return opening


def last_played(table: Table) -> Chase | None:
    return table.chases.ended().first()


def blank_chase(table: Table, uid: uuid.UUID) -> Setup:
    """The party stays, in the vehicles that it last set out in."""
    setup = Setup.begin(table, uid, f"Chase {table.chases.count() + 1}", Scene())
    if last := last_played(table):
        opening = opening_state(last)
        setup.copy_from(opening, lambda vehicle: in_players_hands(opening, vehicle))
        setup.add_absent_party()
    return setup


def chase_again(table: Table, uid: uuid.UUID, earlier: Chase, as_copy: bool = False) -> Setup:
    """A copy waits in a list beside its original, so it gets a name of its own."""
    opening, name = opening_state(earlier), earlier.name
    if as_copy:
        name = name[: MAX_TITLE - len(_COPY)] + _COPY
    setup = Setup.begin(table, uid, name, opening.scene, earlier.notes)
    if opening.house != setup.state.house:
        setup.send(Configure(house=opening.house))
    new_ids = setup.copy_from(opening, lambda _: True)
    setup.keep_overrides(earlier, opening, new_ids)
    route = opening.route.for_vehicles(new_ids)
    if route != setup.state.route:
        setup.send(SetRoute(route))
    setup.add_absent_party()
    return setup


def house_rules_of(table: Table) -> HouseRules:
    return msgspec.convert(table.house_rules, HouseRules)


def seat_sample_party_if_empty(table: Table) -> None:
    if not table.seats.exists():
        for member in sample_party():
            character = Character.from_stat_block(member.stat_block)
            character.owner_id, character.class_name = table.gm_id, member.class_key
            character.save()
            Seat.objects.create(table=table, character=character)


def scenario_chase(table: Table, uid: uuid.UUID, scenario: Scenario) -> Setup:
    seat_sample_party_if_empty(table)
    setup = Setup.begin(table, uid, scenario.name, scenario.scene, scenario.notes)
    setup.send(SetUp(scenario, setup.catalog.recruits_of_party(setup.state)))
    return setup


def save_notes(chase: Chase, name: str, notes: str) -> None:
    state = present_state(chase)
    chase.name, chase.notes = name, notes
    summarise(chase, state)
    chase.save(update_fields=["name", "notes", "search"])


def take_off_table(table: Table, chase: Chase) -> None:
    """One that is under way is paused, to be picked up later."""
    table.replaying = None
    if table.current and table.current == chase:
        state = present_state(table.current)
        if state.running and not state.paused:
            append(table.current, state, Pause())
        table.current = None


def put_on_table(table: Table, chase: Chase) -> None:
    """At most one chase runs at a table."""
    if table.current and table.current != chase:
        take_off_table(table, table.current)
    table.current, table.replaying = chase, None
    if chase.phase == "setup":
        setup = Setup.resume(table, chase)
        setup.add_absent_party()
        setup.keep_habits()
