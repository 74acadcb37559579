"""The GM sets any figure, place, side or condition."""

from dataclasses import replace
from typing import Any

from django import forms

from chases.services.edits import columns_of
from chases.services.garage import GarageOrder
from chases.storage.steps import Together
from chases.tools.adding import band_field
from chases.tools.base import Tool, hidden_id, one_id, tick, valid
from rules import Refusal
from rules.combat.powers.habits import MAX_TEMPORARY_HP, SetUses
from rules.engine.uses import full_uses, slots_left, uses_left
from rules.gm.orders import SetBoss, SetEscort
from rules.gm.overrides import SetPerson, SetVehicle
from rules.gm.running import why_not_run
from rules.model.characters import MAX_NAME, StatBlock
from rules.model.creatures import CREATURE_TYPES, speed_in
from rules.model.powers import MAX_POWERS
from rules.model.terms import SIDES, STATUSES
from rules.model.vehicles import MAX_TOUGHNESS, MIN_TOUGHNESS
from rules.model.words import GAITS
from vehicles.fields import WholeNumberField
from vehicles.forms import CharacterForm
from vehicles.looks import COLOURS, CREATURE_SHAPES, SHAPES
from vehicles.models import Character, labelled
from vehicles.powers.stored import with_changes

_BUILD = ("name", "toughness", "shape", "colour")


class _Adjuster(Tool):
    """Only what the GM changed is sent on, so a dialog left open never undoes what happened meanwhile."""

    submit = "Save"

    def show(self, values: dict[str, Any], leave_out: list[str]) -> None:
        self.initial = values
        for name, field in list(self.fields.items()):
            if name in leave_out:
                del self.fields[name]
            elif not field.widget.is_hidden:
                field.show_hidden_initial, field.required = True, False

    def changes(self, data: dict[str, Any]) -> dict[str, Any]:
        changed = (name for name in self.changed_data if not self.fields[name].widget.is_hidden)
        return {name: data[name] for name in changed if data[name] not in (None, "")}


class VehicleTool(_Adjuster):
    slug, template = "vehicle", "vehicle"
    subject = hidden_id()
    hp = WholeNumberField(label="HP")
    band = band_field()
    quarry = one_id("Follows")
    escorts = one_id("Escorts")
    side = forms.ChoiceField(choices=labelled(SIDES))
    status = forms.ChoiceField(choices=labelled(STATUSES))
    name = forms.CharField(max_length=MAX_NAME + 4)
    toughness = WholeNumberField(min_value=MIN_TOUGHNESS, max_value=MAX_TOUGHNESS)
    medium = forms.ChoiceField(label="How it moves")
    shape = forms.ChoiceField(label="Silhouette", choices=labelled(SHAPES))
    colour = forms.ChoiceField(choices=labelled(COLOURS))
    advantage = tick("Chase advantage")
    disadvantage = tick("Chase disadvantage")
    low = tick("Flying low")
    submerged = tick("Submerged")

    def prepare(self) -> None:
        self.vehicle = vehicle = self.state.vehicle(self.given_id("subject"))
        self.title, self.stats, kind = vehicle.name, self.state.stats(vehicle), vehicle.spec.type
        quarries = [v for v in self.state.vehicles.values() if v.is_quarry]
        others = self.visible(v for v in quarries if v is not vehicle)
        self.offer("escorts", [(0, "Nobody"), *others])
        nobody = [] if vehicle.quarry else [(0, "Nobody")]
        self.offer("quarry", [*nobody, *self.visible(quarries)])
        values = {
            name: getattr(vehicle.spec if name in _BUILD else vehicle, name, None) for name in self.fields
        }
        absent = {"band": vehicle.side == "quarry", "quarry": vehicle.side == "quarry" or len(quarries) < 2}
        may_escort = vehicle.side == "quarry" and others and self.state.house.crew_jobs
        absent["escorts"] = not may_escort and not vehicle.escorts
        absent |= {"low": kind.medium != "air", "submerged": not kind.dives}
        absent |= {"toughness": bool(vehicle.body), "medium": not vehicle.body}
        if vehicle.body:
            self._offer_for_a_creature(self.state.people[vehicle.body].stat_block)
            values["medium"] = kind.medium
        self.show(
            values | {"subject": vehicle.id, "band": vehicle.band.value}, [n for n in absent if absent[n]]
        )

    def _offer_for_a_creature(self, body: StatBlock) -> None:
        self.offer("shape", labelled(CREATURE_SHAPES))
        self.offer("status", [(each, self.vehicle.words.of_status(each).capitalize()) for each in STATUSES])
        self.offer(
            "medium",
            [
                (medium, label)
                for medium, label in GAITS.items()
                if speed_in(body, medium) or medium == self.vehicle.spec.type.medium
            ],
        )

    def order(self, data: dict[str, Any]) -> SetVehicle | Together:
        changes = self.changes(data)
        escorts = changes.pop("escorts", None)
        build = {name: changes.pop(name) for name in _BUILD if name in changes}
        if "medium" in changes:
            build["type"] = CREATURE_TYPES[changes.pop("medium")]
        command = SetVehicle(vehicle=self.vehicle.id, spec=replace(self.vehicle.spec, **build), **changes)
        return command if escorts is None else Together((SetEscort(self.vehicle.id, escorts), command))


class PersonTool(_Adjuster):
    slug, template = "person", "person"
    subject = hidden_id()
    hp = WholeNumberField(label="HP")
    vehicle = one_id("Aboard")
    side = forms.ChoiceField(choices=labelled(SIDES))
    initiative = WholeNumberField(min_value=-99, max_value=99)
    driving = tick("At the wheel")
    leaning = tick("Leaning out")
    fired = tick("Exposed by attacking")
    outside = tick("Clinging outside")
    prone = tick("Prone")
    acted = tick("Has acted")
    boss = tick("A boss: two actions a round")
    death_successes = WholeNumberField(label="Death saves made", min_value=0, max_value=3)
    death_failures = WholeNumberField(label="Death saves failed", min_value=0, max_value=3)
    temp_hp = WholeNumberField(label="Temporary HP", min_value=0, max_value=MAX_TEMPORARY_HP)

    def prepare(self) -> None:
        state = self.state
        self.person = person = state.person(self.given_id("subject"))
        self.title = person.name
        self.offer("vehicle", [*((v.id, v.name) for v in state.vehicles.values()), (0, "On foot")])
        driving = any(vehicle.driver == person.id for vehicle in state.vehicles.values())
        values = {name: getattr(person, name, None) for name in self.fields} | {
            "subject": person.id,
            "driving": driving,
        }
        leave_out = [] if state.running else ["fired", "acted"]
        if not person.boss and (person.player or not state.house.crew_jobs):
            leave_out.append("boss")
        if not state.house.initiative:
            leave_out.append("initiative")
        if person.hp > 0 or not person.player or not state.house.death_saves:
            leave_out += ["death_successes", "death_failures"]
        place = state.vehicles.get(person.vehicle)
        if place and place.body:
            leave_out += ["leaning", "fired", "outside"]
            self.fields["driving"].label = "Runs free" if place.body == person.id else "Holds the reins"
            if place.mover == "runner" and place.body == person.id:
                leave_out.append("driving")
        self.can_run = not why_not_run(state, person)
        self.slot_fields: dict[str, int] = {}
        self.pool_fields: dict[str, str] = {}
        self.show(values | self._add_counters(), leave_out)
        self.folded_fields = ["temp_hp", *self.slot_fields, *self.pool_fields]
        self.main_fields = [name for name in self.fields if name not in self.folded_fields]

    def _add_counters(self) -> dict[str, int | None]:
        """A field for each level of slots and each pool of uses. Gives how many are left."""
        person = self.person
        left: dict[str, int | None] = {}
        for level, full in enumerate(person.stat_block.slots, 1):
            if full:
                name = f"slots_{level}"
                self.fields[name] = _counter(f"Level {level} slots", full)
                self.slot_fields[name], left[name] = level, slots_left(person, level)
        for power in person.stat_block.powers:
            if uses := full_uses(person, power):
                # By its name, since the list of powers may change while the dialog is open.
                name = f"pool_{power.pool_name.encode().hex()}"
                self.fields[name] = _counter(power.pool_name, uses)
                self.pool_fields[name], left[name] = power.pool_name, uses_left(person, power)
        return left

    def order(self, data: dict[str, Any]) -> Together:
        changes, who = self.changes(data), self.person.id
        uses = SetUses(
            who,
            slots={level: changes.pop(name) for name, level in self.slot_fields.items() if name in changes},
            pools={pool: changes.pop(name) for name, pool in self.pool_fields.items() if name in changes},
            temp_hp=changes.pop("temp_hp", None),
        )
        boss = [SetBoss(who, changes.pop("boss"))] if "boss" in changes else []
        return Together((SetPerson(person=who, **changes), uses, *boss))


def _counter(label: str, full: int) -> WholeNumberField:
    return WholeNumberField(label=f"{label}, of {full}", min_value=0, max_value=full)


class StatBlockTool(Tool):
    """A character's figures. A player's are saved to the garage too, for the next chase."""

    slug, template, submit = "figures", "stat_block", "Save"
    subject = hidden_id()

    def prepare(self) -> None:
        self.person = person = self.state.person(self.given_id("subject"))
        self.title = f"{person.name}’s figures"
        stored = self.catalog.party.get(person.ref) or self.catalog.own_people.get(person.ref)
        character = Character.from_stat_block(person.stat_block, stored)
        self.before = columns_of(character)
        self.character = CharacterForm(self.given if self.is_bound else None, instance=character)

    def order(self, data: dict[str, Any]) -> SetPerson | GarageOrder:
        valid(self.character)
        person, edited = self.person, self.character.instance
        command = SetPerson(person=person.id, stat_block=edited.stat_block)
        if not person.player or person.ref not in self.catalog.party:
            return command
        # Only what was changed here, since the garage may have newer figures than the chase.
        changes = {
            name: getattr(edited, name) for name, old in self.before.items() if getattr(edited, name) != old
        }
        stored = self.catalog.party[person.ref]
        if "powers" in changes:
            old = self.before["powers"]
            changes["powers"] = with_changes(stored.powers, old=old, new=edited.powers, insist=True)
            if len(changes["powers"]) > MAX_POWERS:
                raise Refusal(f"With those in the garage, {stored} would have more than {MAX_POWERS} powers.")
        return GarageOrder(command=command, item=stored, changes=changes)
