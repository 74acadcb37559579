"""What a reader gives back."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from django.core.exceptions import ValidationError

from rules import parse_damage
from rules.model.characters import ABILITIES, MAX_NAME, MAX_WEAPONS
from vehicles.importers.extras import Extras
from vehicles.models import Character, Vehicle, weapon_row
from vehicles.weapons import MAX_BONUS

MAX_ROWS = 5000
_MAX_REASONS = 1000  # characters, for one figure
ABILITY_NAMES = dict(
    zip(
        ABILITIES,
        ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"),
        strict=True,
    )
)
MODELS: dict[str, type[Character] | type[Vehicle]] = {"character": Character, "vehicle": Vehicle}


class UnreadableError(Exception):
    """Its arguments are sentences, each with a place and a cause."""


def tidy(text: str) -> str:
    """One line, without the control and invisible characters that pasting brings along."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    kept = (
        " " if c.isspace() else c for c in text if c.isspace() or unicodedata.category(c) not in ("Cc", "Cs")
    )
    return unicodedata.normalize("NFC", " ".join("".join(kept).split())).strip("\ufeff\u200b ")


@dataclass
class Draft:
    """The fields that a file gives for one character or vehicle, and what had to be guessed or left out."""

    kind: Literal["character", "vehicle"]
    place: str
    values: dict[str, Any]
    notes: list[str] = field(default_factory=list)
    # The figures to check: a field's name, or "weapons", and what bears on it that could not be read.
    unsure: dict[str, str] = field(default_factory=dict)
    extras: Extras = field(default_factory=Extras)
    own_type: int | None = None  # for a vehicle, the id of one of the GM's own types

    def doubt(self, figure: str, reason: str) -> None:
        """Mark a figure as unsure. The reason is a sentence."""
        so_far = self.unsure.get(figure, "")
        if reason not in so_far and len(so_far) < _MAX_REASONS:
            self.unsure[figure] = f"{so_far} {reason}".strip()

    def add_weapon(self, name: str, ranged: bool, to_hit: int, damage: str) -> None:
        weapons = self.values.setdefault("weapons", [])
        name = name[:MAX_NAME] or "Weapon"
        try:
            row = weapon_row(name, ranged, to_hit, parse_damage(damage))
            if row in weapons:
                return
            if abs(to_hit) > MAX_BONUS:
                raise ValueError(f"A to-hit bonus is at most {MAX_BONUS}.")
            if len(weapons) >= MAX_WEAPONS:
                raise ValueError(f"A character has at most {MAX_WEAPONS} weapons.")
            weapons.append(row)
        except ValueError as error:
            self.doubt("weapons", f"{name} is left out. {error}")

    def problems(self) -> list[str]:
        place = f"{self.place}, " if self.place != self.values["name"] else ""
        found = []
        for column in MODELS[self.kind]._meta.fields:
            if column.name in self.values:
                try:
                    column.clean(self.values[column.name], None)
                except ValidationError as error:
                    found.append(f"{place}{column.name}: {' '.join(error.messages)}")
        return found


@dataclass
class Findings:
    drafts: list[Draft] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # what refuses the whole file
    left_out: list[str] = field(default_factory=list)  # a sentence for each bad entry: its name and the cause

    def extend(self, other: "Findings") -> None:
        self.drafts += other.drafts
        self.notes += other.notes
        self.left_out += other.left_out

    def attempt(self, name: str, read: Callable[[], Draft]) -> None:
        """Keep the draft that `read` gives, or leave that one entry out."""
        try:
            draft = read()
            causes = draft.problems()
        except UnreadableError as error:
            causes = list(error.args)
        if causes:
            self.left_out.append(f"{name[:60] or 'An entry'} is left out. {' '.join(causes)}")
        else:
            self.drafts.append(draft)
