"""Form fields that read numbers, dice and speeds as people type them."""

import re
import unicodedata
import uuid
from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.db import models
from django.http import QueryDict

from rules import parse_damage, parse_dice, parse_speed
from rules.maths.scales import SpeedUnit

_PLAIN = re.compile("[+-]?[0-9]{1,9}")
_WHOLE = re.compile(r"'?([+-]?) ?([0-9]{1,3}(?:[, ][0-9]{3})+|[0-9]{1,9})(?:[.,]0{1,2})?")
_SCIENTIFIC = re.compile(r"-?[0-9](\.[0-9]{1,15})?[eE]\+0?[0-4]")


# No modifier is above 10, and one of 8 to 10 is rarer than such a score.
SURELY_A_SCORE, PERHAPS_A_SCORE = 11, 8


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def whole_number(text: str) -> int:
    """`+2`, a pasted `−1`, or a spreadsheet's `2.0` or `2E+00`."""
    if _PLAIN.fullmatch(text):
        return int(text)
    plain = " ".join(re.sub("[−–—]", "-", unicodedata.normalize("NFKC", text)).split())
    match = _WHOLE.fullmatch(f"{float(plain):g}" if _SCIENTIFIC.fullmatch(plain) else plain)
    if not match:
        raise ValueError(f"“{text[:40]}” is not a whole number.")
    return int(match[1] + re.sub("[, ]", "", match[2]))


def once_from(data: Mapping[str, Any]) -> uuid.UUID:
    """The uid for what a form makes: the same each time that one rendering of the form is sent."""
    return uuid.uuid5(uuid.NAMESPACE_OID, str(data["once"])) if data.get("once") else uuid.uuid4()


def uid_of_submission(data: QueryDict, form_uid: uuid.UUID | None = None) -> uuid.UUID:
    """The same for a double click, but another once anything in the form has been changed."""
    sent = sorted((name, values) for name, values in data.lists() if name != "csrfmiddlewaretoken")
    return uuid.uuid5(form_uid or once_from(data), ascii(sent))


def _parsed(parse: Callable[[str], Any], value: Any) -> Any:
    if value is None or not str(value).strip():
        return None
    try:
        return parse(str(value))
    except ValueError as error:
        raise forms.ValidationError(str(error)) from error


class WholeNumberField(forms.IntegerField):
    # A text box, since a number box drops "+2" and a phone's number pad has no minus sign.
    widget = forms.TextInput(attrs={"autocomplete": "off"})

    def to_python(self, value: Any) -> Any:
        return _parsed(whole_number, value)


class DiceField(forms.Field):
    widget = forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "none"})

    def to_python(self, value: Any) -> Any:
        return _parsed(parse_dice, value)


class DamageField(DiceField):
    """Dice with their types, such as `1d8 + 3 slashing`."""

    def to_python(self, value: Any) -> Any:
        return _parsed(parse_damage, value)


class NotationField(forms.Field):
    """A list that is typed as one line."""

    def __init__(
        self, read: Callable[[str], Any], write: Callable[[Any], str], example: str, label: str
    ) -> None:
        attrs = {"autocomplete": "off", "autocapitalize": "none", "placeholder": example}
        super().__init__(label=label, required=False, widget=forms.TextInput(attrs))
        self.read, self.write = read, write

    def to_python(self, value: Any) -> Any:
        return _parsed(self.read, value)

    def prepare_value(self, value: Any) -> Any:
        return self.write(value) if isinstance(value, list | dict) else value


class SpeedField(forms.Field):
    """Gives mph. A bare number is in `unit`."""

    unit: SpeedUnit = "mph"

    def to_python(self, value: Any) -> Any:
        return _parsed(lambda text: parse_speed(text, self.unit), value)


def lenient_field(field: "models.Field[Any, Any]", **options: Any) -> forms.Field | None:
    """The form field for a garage model's field. A name is enough, so any other may be left empty."""
    if isinstance(field, models.SmallIntegerField):
        options["form_class"] = WholeNumberField
    if field.name != "name":
        options["required"] = False
    return field.formfield(**options)
