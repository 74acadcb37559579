"""Carrying on as a runner, after a fall or a wreck (12.5)."""

from collections.abc import Iterable
from dataclasses import KW_ONLY

from rules.chase.places import hand_over_pursuers
from rules.engine.actions import Action, Turn
from rules.engine.commands import Command
from rules.engine.context import Context
from rules.engine.turns import why_unable
from rules.gm.roster import MAX_VEHICLES, bring_on, embody, followable
from rules.model.creatures import creature_spec, fitted_to, usual_medium
from rules.model.events import VehicleEntered
from rules.model.facts import StayedBehind
from rules.model.owed import Choice, Names, Option, Owed
from rules.model.state import Person, Refusal, State
from rules.model.terms import GM, LOSING_THEM, Band, Side
from rules.model.vehicles import VehicleSpec


def why_not_run(state: State, person: Person) -> str | None:
    if state.is_hidden(person.id):
        return f"{person.name} has not been brought on yet."
    if state.creature_of(person):
        return f"{person.name} has a place in the chase already."
    if len(state.vehicles) >= MAX_VEHICLES:
        return f"A chase holds at most {MAX_VEHICLES} vehicles and creatures."
    return why_unable(person)


def own_spec(state: State, person: Person) -> VehicleSpec:
    medium = usual_medium(person.stat_block)
    if medium == "land" and state.scene.terrain == "water":
        medium = "water"
    return creature_spec(person.stat_block, medium)


class MakeRunner(Command):
    """Somebody who is in the chase takes a place of their own in it."""

    in_setup = True
    person: int
    _: KW_ONLY
    spec: VehicleSpec | None = None
    side: Side | None = None
    band: Band = LOSING_THEM
    quarry: int = 0

    def run(self, context: Context) -> None:
        state = context.state
        person = state.person(self.person)
        if reason := why_not_run(state, person):
            raise Refusal(reason)
        key, side, left = context.new_id(), self.side or person.side, state.vehicles.get(person.vehicle)
        quarry = followable(state, self.quarry).id if self.quarry and side == "pursuer" else 0
        spec = fitted_to(person.stat_block, self.spec or own_spec(state, person))
        context.emit(VehicleEntered(id=key, spec=spec, side=side, max_hp=person.max_hp, ref=""))
        place = state.vehicles[key]
        context.set(place, band=self.band, quarry=quarry)
        context.set(person, side=side)
        embody(context, place, person)
        if left and left.status != "active":
            hand_over_pursuers(context, left, place)
        bring_on(context, place)


def _is_stranded(state: State, person: Person) -> bool:
    vehicle = state.vehicles.get(person.vehicle)
    return (not vehicle or vehicle.status in ("wrecked", "stopped")) and not why_not_run(state, person)


class RunOn(Action):
    """It is offered only in a chase with creatures. In any other, the GM can still make somebody a runner."""

    key = "run_on"
    rule = "12.5"
    label = "Run on"
    summary = "Carry on as a runner, if the GM allows it."
    cost = "free"
    when_stranded = True

    @classmethod
    def offered(cls, turn: Turn) -> Iterable[Action]:
        if turn.vehicle.status == "active" or not _is_stranded(turn.state, turn.person):
            return []
        in_sight = (vehicle for vehicle in turn.state.vehicles.values() if vehicle.status != "hidden")
        return [cls()] if any(vehicle.body for vehicle in in_sight) else []

    def rolls(self, turn: Turn) -> list[Owed]:
        return [MayRun(who=GM, actor=turn.person.id)]


class MayRun(Choice):
    kind = "may run"
    rule = "12.5"

    def title(self, names: Names) -> str:
        return f"Can {names[self.actor]} carry on as a runner?"

    def has_lapsed(self, state: State) -> bool:
        return not _is_stranded(state, state.people[self.actor])

    def options(self, state: State) -> list[Option]:
        return [Option("yes", "Allow it"), Option("no", "Not now")]

    def resolve(self, context: Context, key: str) -> None:
        if key == "yes":
            MakeRunner(self.actor).run(context)
        else:
            context.record(StayedBehind(subject=self.actor), self.rule)
