"""Foes from pasted stat blocks. `views/pasting.py` reads the text, and this tool gets what was read as a ticket."""

from dataclasses import replace
from typing import Any

from django import forms
from django.core import signing

from chases.scenarios.colours import in_free_colours
from chases.services.mounting import AtTheirPace
from chases.storage.steps import Together
from chases.tools.adding import band_field
from chases.tools.base import Tool, hidden_id, one_id, tick
from rules import Refusal
from rules.engine.commands import Command
from rules.gm.roster import MAX_VEHICLES, AddPerson, AddVehicles, Recruit
from rules.maths.scales import sizes_smaller
from rules.model.characters import StatBlock
from rules.model.creatures import can_carry, usual_medium
from rules.model.secrecy import is_the_partys, partys_side
from rules.model.state import Vehicle
from rules.model.terms import CLOSE, SIDES
from rules.model.vehicles import VehicleSpec
from vehicles.creatures import place_for
from vehicles.fields import WholeNumberField
from vehicles.import_forms import RowForm
from vehicles.importers.matching import Entry, Row, plan
from vehicles.importers.preview import resume_preview
from vehicles.models import labelled

MAX_PASTED = 12
_ANIMAL_INT = -3  # the modifier
_NEW_VEHICLE, _BY_ITSELF, _LEFT_OUT = "new", "itself", "out"


class FoeForm(RowForm):
    """The corrections to one stat block, and where it goes."""

    place = forms.ChoiceField(
        label="Where?", error_messages={"invalid_choice": "That is no longer in the chase."}
    )
    count = WholeNumberField(label="How many?", min_value=1, max_value=MAX_VEHICLES, initial=1)

    @property
    def row(self) -> Row:
        return _as_new(self.entry)

    def corrected(self) -> StatBlock:
        """Raises a Refusal that names the foe and the field."""
        for name, errors in self.errors.items():
            label = f", {str(self[name].label).rstrip('?')}" if name in self.fields else ""
            raise Refusal(f"{self.entry.name}{label}: {errors[0]}")
        stat_block: StatBlock = _as_new(self.answered_entry()).item.stat_block
        return stat_block


def _as_new(entry: Entry) -> Row:
    return plan([entry], owner_id=None)[0]


def _goes_by_itself(body: StatBlock) -> bool:
    """A giant, a dragon or a wolf does. A bandit takes a seat."""
    is_big = sizes_smaller("medium", than=body.size) > 0
    return is_big or usual_medium(body) != "land" or body.intelligence <= _ANIMAL_INT


class PastedFoesTool(Tool):
    slug, template = "add-pasted", "pasted"
    title, submit = "Add from stat blocks", "Add"
    ticket = forms.CharField(widget=forms.HiddenInput)
    vehicle = hidden_id(required=False)  # where the GM was adding someone
    side = forms.ChoiceField(choices=labelled(SIDES))
    band = band_field(label="Band, if a pursuer", initial=CLOSE.value)
    quarry = one_id("Follows", required=False)
    source = forms.ChoiceField(label="The new vehicle, if any")
    hidden = tick("Hidden, until I bring it on")

    def prepare(self) -> None:
        try:
            self.read = resume_preview(str(self.given.get("ticket", "")), self.snapshot.table.gm_id)
        except signing.BadSignature:
            raise Refusal("Paste the stat blocks again: that preview is not one of yours.") from None
        state = self.state
        quarries = self.visible(state.active("quarry"))
        self.offer("quarry", [("", "Whoever has fewest"), *quarries])
        if len(quarries) < 2:
            self.fields["quarry"].widget = forms.HiddenInput()
        self.offer("source", self.catalog.vehicle_choices())
        if self.initial.get("side") not in SIDES:
            self.initial["side"] = "pursuer" if partys_side(state) == "quarry" else "quarry"
        self.initial["source"] = "van" if self.initial["side"] == "quarry" else "police-car"
        self.foes = [self._foe(entry, index) for index, entry in enumerate(self.read.entries[:MAX_PASTED])]

    def _foe(self, entry: Entry, index: int) -> FoeForm:
        foe = FoeForm(self.data if self.is_bound else None, entry, index)
        place = foe.fields["place"]
        assert isinstance(place, forms.ChoiceField)
        body = foe.row.item.stat_block
        place.choices = [
            *((str(each.id), f"Aboard {each.name}") for each in self._with_room(body)),
            (_NEW_VEHICLE, "In a new vehicle"),
            (_BY_ITSELF, "By itself: it runs, flies or swims"),
            (_LEFT_OUT, "Leave out"),
        ]
        place.initial = self._usual_place(body)
        return foe

    def _with_room(self, rider: StatBlock) -> list[Vehicle]:
        state = self.state
        present = [each for each in state.vehicles.values() if each.status in ("active", "hidden")]
        return [
            each for each in present if not each.body or can_carry(state.people[each.body].stat_block, rider)
        ]

    def _usual_place(self, body: StatBlock) -> str:
        state, vehicles = self.state, self._with_room(body)
        if self.given_id("vehicle") in [each.id for each in vehicles]:
            return str(self.given_id("vehicle"))
        if _goes_by_itself(body) or (state.vehicles and all(each.body for each in state.vehicles.values())):
            return _BY_ITSELF
        for each in vehicles:
            if (
                each.status == "active"
                and each.side == self.initial["side"]
                and not is_the_partys(state, each)
                and not each.body
            ):
                return str(each.id)
        return _NEW_VEHICLE

    def order(self, data: dict[str, Any]) -> Command:
        arrivals: list[Command] = []
        new_crew: list[Recruit] = []
        for foe in self.foes:
            if foe["place"].data == _LEFT_OUT:
                continue
            recruit = Recruit(stat_block=foe.corrected())
            place, count = foe.cleaned_data["place"], foe.cleaned_data["count"]
            if place == _NEW_VEHICLE:
                new_crew += [recruit] * count
            elif place == _BY_ITSELF:
                arrivals.append(AtTheirPace(self._by_itself(recruit, count, data)))
            else:
                arrivals += [self._boarding(recruit, int(place), data["hidden"])] * count
        if new_crew:
            arrivals.append(self._new_vehicle(tuple(new_crew), data))
        if not arrivals:
            raise Refusal("All of them are left out, so there is nobody to add.")
        return Together(tuple(arrivals))

    def _boarding(self, recruit: Recruit, vehicle_id: int, hidden: bool) -> AddPerson:
        vehicle = self.state.vehicle(vehicle_id)
        if hidden and vehicle.status != "hidden":
            raise Refusal(
                f"{recruit.stat_block.name} cannot be hidden aboard {vehicle.name}, which everyone sees. "
                "Choose a new vehicle."
            )
        return AddPerson(recruit=recruit, vehicle=vehicle_id)

    def _by_itself(self, body: Recruit, count: int, data: dict[str, Any]) -> AddVehicles:
        return replace(self._adding(place_for(body.stat_block), count, data), body=body)

    def _new_vehicle(self, crew: tuple[Recruit, ...], data: dict[str, Any]) -> AddVehicles:
        vehicle = self.catalog.vehicle(data["source"])
        if not vehicle:
            raise Refusal("That vehicle is not in the garage.")
        return replace(self._adding(vehicle.spec, 1, data), crew=crew, ref=data["source"])

    def _adding(self, spec: VehicleSpec, count: int, data: dict[str, Any]) -> AddVehicles:
        return AddVehicles(
            specs=in_free_colours(spec, count, self.state),
            side=data["side"],
            band=data["band"],
            quarry=data["quarry"] or 0,
            hidden=data["hidden"],
        )
