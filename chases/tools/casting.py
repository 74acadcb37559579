"""The GM puts vehicles and people into a chase, from the garage or made on the spot."""

from typing import Any

from django import forms

from chases.catalog import painted
from chases.live.snapshot import seats_at
from chases.tables import join_party
from chases.tools.base import Tool, hidden_id, one_id, tick, valid
from rules import Refusal
from rules.roster import MAX_VEHICLES, AddPerson, AddVehicles, Recruit, Remove
from rules.state import BANDS, CLOSE, SIDES, Band
from vehicles.fields import WholeNumberField
from vehicles.figures import Figures, figures_of
from vehicles.forms import CharacterForm, VehicleForm
from vehicles.models import Character, Vehicle, labelled

BAND_CHOICES = [(band.value, band.label) for band in BANDS]
_NEW = "new"  # the prefix of the form for something that is made on the spot


def band_field(**options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        choices=BAND_CHOICES, coerce=lambda value: Band(int(value)), empty_value=None, **options
    )


class _CastingTool(Tool):
    submit = "Add"

    def new_form(self, kind: Any) -> Any:
        """Bound once it has a name: until then, the choice from the garage counts."""
        making = self.given if str(self.given.get(f"{_NEW}-name", "")).strip() else None
        return kind(making, prefix=_NEW, owner_id=self.snapshot.table.gm_id, use_required_attribute=False)

    def chosen_figures(self) -> Figures:
        raise NotImplementedError

    def figures(self) -> dict[str, Any]:
        """For the figures that follow the form as it is typed."""
        try:
            return {"figures": self.chosen_figures(), "problems": []}
        except (Refusal, forms.ValidationError) as error:
            return {"figures": None, "problems": error.args[:1]}


class AddVehicleTool(_CastingTool):
    slug, sheet = "add-vehicle", "add_vehicle"
    source = forms.ChoiceField(label="Vehicle")
    crew = forms.ChoiceField(required=False)
    side = forms.ChoiceField(choices=labelled(SIDES))
    count = WholeNumberField(label="How many?", min_value=1, max_value=MAX_VEHICLES, initial=1)
    band = band_field(label="Band, if a pursuer", initial=CLOSE.value)
    quarry = one_id("Follows", required=False)
    hidden = tick("Hidden, until I bring it on")

    def prepare(self) -> None:
        state = self.state
        self.title = "Bring on reinforcements" if state.running else "Add a vehicle"
        self.offer("source", self.catalog.vehicle_choices())
        whole = [
            ("usual", "Its usual crew"),
            ("party", "The party"),
            ("", "Nobody yet"),
        ]
        self.offer("crew", [*whole, *self.catalog.people_choices(state)])
        quarries = self.in_sight(state.active("quarry"))
        self.offer("quarry", [("", "Whoever has fewest"), *quarries])
        if len(quarries) < 2:
            self.fields["quarry"].widget = forms.HiddenInput()
        for_party = not state.vehicles
        side = self.initial.setdefault("side", "pursuer" if quarries else "quarry")
        self.initial.update(
            crew="party" if for_party else "usual", source="van" if side == "quarry" else "police-car"
        )
        self.new = self.new_form(VehicleForm)

    def _vehicle(self, ref: str) -> Vehicle:
        if self.new.is_bound:
            valid(self.new)
        vehicle: Vehicle | None = self.new.instance if self.new.is_bound else self.catalog.vehicle(ref)
        if not vehicle:
            raise Refusal("That vehicle is not in the garage.")
        return vehicle

    def _crew(self, choice: str, vehicle_ref: str) -> tuple[Recruit, ...]:
        if choice == "usual":
            return self.catalog.usual_crew("" if self.new.is_bound else vehicle_ref)
        refs = self.catalog.absent_party(self.state) if choice == "party" else [choice] * bool(choice)
        return tuple(map(self.catalog.recruit, refs))

    def chosen_figures(self) -> Figures:
        chosen = dict(self.initial) | {
            name: self.given[name] for name in ("source", "crew") if name in self.given
        }
        crew = self._crew(self.fields["crew"].clean(chosen["crew"]), chosen["source"])
        return figures_of(self._vehicle(chosen["source"]).machine, crew[0].sheet if crew else None)

    def order(self, data: dict[str, Any]) -> AddVehicles:
        vehicle, crew = self._vehicle(data["source"]), self._crew(data["crew"], data["source"])
        if data["count"] > 1 and any(recruit.player for recruit in crew):
            raise Refusal(
                "The party cannot ride in several vehicles at once. Add one, then move people across."
            )
        ref = self.new.save().ref if self.new.is_bound else data["source"]
        machines = painted(vehicle.machine, data["count"], self.state)
        return AddVehicles(
            machines,
            data["side"],
            crew,
            data["band"],
            data["quarry"] or 0,
            data["hidden"],
            ref,
            revealed=data["crew"] == "party" and not crew,
        )


class AddPersonTool(_CastingTool):
    slug, sheet = "add-person", "add_person"
    vehicle = hidden_id()
    source = forms.ChoiceField(label="Who?")
    player = tick("A player’s character, who joins the party")

    def prepare(self) -> None:
        self.vehicle_id = self.given_id("vehicle")
        self.title = f"Add someone to {self.state.vehicle(self.vehicle_id).name}"
        self.offer("source", self.catalog.people_choices(self.state))
        self.new = self.new_form(CharacterForm)

    def _character(self, ref: str) -> Character:
        if self.new.is_bound:
            valid(self.new)
            character: Character = self.new.instance
            return character
        known = self.catalog.party.get(ref) or self.catalog.own_people.get(ref)
        return known or Character.from_sheet(self.catalog.recruit(self.fields["source"].clean(ref)).sheet)

    def chosen_figures(self) -> Figures:
        first = self.catalog.people_choices(self.state)[0][1][0][0]
        return figures_of(
            self.state.vehicle(self.vehicle_id).machine,
            self._character(self.given.get("source", first)).sheet,
        )

    def order(self, data: dict[str, Any]) -> AddPerson:
        character, table = self._character(data["source"]), self.snapshot.table
        player = data["player"] or character.ref in self.catalog.party
        if not character.pk and (player or self.new.is_bound):
            character.owner_id = table.gm_id
            character.save()
        if player:
            join_party(table, character)
            self.snapshot.seats[:] = seats_at(table.pk)
        return AddPerson(
            Recruit(character.sheet, player, character.ref if character.pk else data["source"]),
            data["vehicle"],
        )


class RemoveTool(Tool):
    slug = "remove"
    subject = hidden_id()

    def order(self, data: dict[str, Any]) -> Remove:
        return Remove(data["subject"])
