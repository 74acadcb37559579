"""What importing each draft would do to a garage. By default nothing made by hand is lost."""

import uuid
from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from django.db.models import Q

from rules import parse_dice
from rules.model.characters import MAX_WEAPONS
from rules.model.powers import MAX_POWERS
from vehicles.importers.drafts import MODELS, Draft
from vehicles.levels import Build
from vehicles.lists import list_of, spread_lists
from vehicles.models import FULL_FIGURES, Character, OwnType, Vehicle, describe
from vehicles.pacing import batches
from vehicles.text import folded

# "update" keeps what was changed by hand, and "overwrite" takes the file's figures for that too.
Action = Literal["update", "overwrite", "add", "skip"]
Outcome = Literal["new", "updated", "unchanged", "skipped"]

_ABILITIES = ("dex", "per", "strength")
_GROWS_WITH_LEVEL = ("hp", "proficiency", "attacks")
_EXPECTED = {
    "character": ("dex", "per", "proficiency", "ac", "hp", "proficient", "weapons"),
    "vehicle": ("type", "toughness", "weight"),
}
_MOST = {"weapons": MAX_WEAPONS, "powers": MAX_POWERS}
_IN_WORDS = {"proficient": "driving proficiency", "ac": "AC", "hp": "HP", "dex": "Dex", "per": "Per"}


@dataclass(kw_only=True)
class Entry:
    """A draft, and what the GM has said of it."""

    draft: Draft
    uid: uuid.UUID = field(default_factory=uuid.uuid4)  # for it, if it is added; so it is added only once
    action: Action | None = None  # None leaves it to the defaults
    target: int | None = None  # the id of the item to update
    corrections: dict[str, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return str(self.corrections.get("name", self.draft.values["name"]))


class Difference(NamedTuple):
    label: str
    old: str
    new: str
    taken: bool


@dataclass(kw_only=True)
class Row:
    entry: Entry
    action: Action
    item: Any  # a Character or a Vehicle, as it would be saved
    namesakes: list[Any] = field(default_factory=list)  # in the garage, the likeliest first
    match: Any = None  # the one of them that it is compared with, as it is stored
    differences: list[Difference] = field(default_factory=list)
    caution: str = ""  # why it does not update its namesake by default
    notes: list[str] = field(default_factory=list)

    @property
    def kind(self) -> str:
        return self.entry.draft.kind

    @property
    def full_figures(self) -> list[str]:
        """Those of rule 10.1 that the file gave, in words. Blank ones are not worth a mention."""
        given = [
            name for name in FULL_FIGURES if name in self.entry.draft.values and getattr(self.item, name)
        ]
        return [": ".join(describe(Character, name, getattr(self.item, name))) for name in given]

    @property
    def outcome(self) -> Outcome:
        if self.action == "add":
            return "new"
        if self.action == "skip":
            return "skipped"
        return "unchanged" if self.item.contents() == self.match.contents() else "updated"


def plan(entries: Sequence[Entry], owner_id: int | None, overwrite: bool = False) -> list[Row]:
    """With `overwrite`, every row that updates takes the file's figures over those changed by hand."""
    rows = []
    for batch in batches(entries):
        stored = _stored_items(batch, owner_id) if owner_id else []
        by_uid = {item.uid: item for item in stored}
        by_name = defaultdict(list)
        for item in stored:
            by_name[type(item), item.name.casefold()].append(item)
        for entry in batch:
            if added := by_uid.get(entry.uid):
                rows.append(Row(entry=entry, action="update", item=added, namesakes=[added], match=added))
            else:
                namesakes = by_name[MODELS[entry.draft.kind], entry.name.casefold()]
                rows.append(_row(entry, namesakes, owner_id, overwrite))
    return rows


def own_types_of(owner_id: int) -> dict[str, int]:
    """The GM's own vehicle types that a file may name, and their ids."""
    return dict(OwnType.objects.filter(owner=owner_id, archived=False).values_list("name", "pk"))


def _stored_items(entries: Sequence[Entry], owner_id: int) -> list[Any]:
    """Each has its `tables`: the names of those where it is in the party."""
    names = [folded(entry.name) for entry in entries]
    wanted = Q(folded_name__in=names) | Q(uid__in=[entry.uid for entry in entries])
    items: list[Any] = []
    for kind in {entry.draft.kind for entry in entries}:
        items += MODELS[kind].objects.filter(wanted, owner=owner_id)
    tables = defaultdict(list)
    characters = [item.pk for item in items if isinstance(item, Character)]
    seated = Character.objects.filter(pk__in=characters, seats__isnull=False)
    for uid, table in seated.values_list("uid", "seats__table__name"):
        tables[uid].append(table)
    for item in items:
        item.tables = tables[item.uid]
    return items


def _row(entry: Entry, namesakes: list[Any], owner_id: int | None, overwrite: bool) -> Row:
    draft = entry.draft
    new = MODELS[draft.kind](owner_id=owner_id, uid=entry.uid, **draft.values)
    if isinstance(new, Vehicle):
        new.own_type_id = draft.own_type
    new.imported = _remembered(new) | _said_by(draft)
    for name, value in entry.corrections.items():
        setattr(new, name, value)
    if not namesakes:
        action: Action = "skip" if entry.action == "skip" else "add"
        return Row(entry=entry, action=action, item=new, notes=draft.notes + _gaps(draft, new))

    namesakes = sorted(namesakes, key=lambda item: _unlikeness(draft, item))
    match = next((item for item in namesakes if item.pk == entry.target), namesakes[0])
    action, caution = _default_action(draft, match, namesakes)
    if entry.action in ("add", "skip") or (entry.action and entry.target == match.pk):
        action = entry.action or action
    if overwrite and action == "update":
        action = "overwrite"
    updated, differences, notes = _updated(match, entry, overwrite=action == "overwrite")
    item = new if action == "add" else updated
    return Row(
        entry=entry,
        action=action,
        item=item,
        namesakes=namesakes,
        match=match,
        differences=differences,
        caution=caution,
        notes=draft.notes + _gaps(draft, item) + notes,
    )


def _said_by(draft: Draft) -> dict[str, Any]:
    """With its classes, which tell a player's character from a monster of the same name."""
    return draft.values | {"classes": draft.extras.classes} if draft.extras.classes else draft.values


def _remembered(item: Any) -> dict[str, Any]:
    """What was assumed is remembered too, since that was not made by hand either."""
    never_imported = ("archived", "own_type", "picture")
    return {name: getattr(item, name) for name in item.tracked if name not in never_imported}


def _unlikeness(draft: Draft, item: Any) -> tuple[bool, ...]:
    return (not _said_before(draft, item), _is_somebody_else(draft, item), item.archived, bool(item.tables))


def _said_before(draft: Draft, item: Any) -> bool:
    said = item.imported or _remembered(item)
    # An earlier release did not remember the figures that it could not store.
    unknown = {*FULL_FIGURES, "powers"} - said.keys()
    return all(said.get(name) == value for name, value in draft.values.items() if name not in unknown)


def _is_somebody_else(draft: Draft, item: Any) -> bool:
    """A player's character gets the benefit of any doubt."""
    if draft.kind != "character" or _said_before(draft, item):
        return False
    is_monster = draft.extras.challenge and not draft.extras.classes
    if is_monster and (item.tables or item.imported.get("classes")):
        return True
    if _could_be_a_later_level(draft, item):
        return False
    if item.tables:
        return True
    before = _remembered(item) | item.imported
    other_abilities = [name for name in _ABILITIES if draft.values.get(name, before[name]) != before[name]]
    return len(other_abilities) > 1 and not _has_only_a_name(item)


def _has_only_a_name(item: Any) -> bool:
    return bool(_remembered(item) == _remembered(type(item)(name=item.name)))


def _could_be_a_later_level(draft: Draft, item: Any) -> bool:
    """A level lowers nothing, and adds at most 1 to the ability modifiers."""
    if draft.kind != "character":
        return False
    before = _remembered(item) | item.imported
    gains = {
        name: draft.values[name] - before[name]
        for name in (*_ABILITIES, *_GROWS_WITH_LEVEL)
        if name in draft.values
    }
    return min(gains.values(), default=0) >= 0 and sum(gains.get(name, 0) for name in _ABILITIES) <= 1


def _default_action(draft: Draft, match: Any, namesakes: list[Any]) -> tuple[Action, str]:
    if _is_somebody_else(draft, match):
        where = f"who plays at {', '.join(match.tables)}" if match.tables else "in your garage"
        return "add", f"The {match.name} {where} seems to be somebody else."
    if match.archived:
        return "skip", f"Your {match.name} is archived."
    as_likely = [item for item in namesakes if _unlikeness(draft, item) == _unlikeness(draft, match)]
    if len(as_likely) > 1 and not _said_before(draft, match):
        return "skip", f"You have {len(as_likely)} called {match.name}, and it could be any of them."
    return "update", ""


def _updated(stored: Any, entry: Entry, overwrite: bool) -> tuple[Any, list[Difference], list[str]]:
    """The stored item with the file's changes, how the two differ, and any notes."""
    draft = entry.draft
    ours, said = stored.contents(), spread_lists(draft.values)
    theirs = spread_lists(draft.values | entry.corrections)
    corrected = {key for key in said | theirs if said.get(key) != theirs.get(key)}
    for key in spread_lists(stored.imported):
        if list_of(key) in draft.values:  # those that the last file had, and this one has not, go
            theirs.setdefault(key, None)
    if "type" in theirs:
        theirs["own_type"] = None
    own_type = OwnType.objects.get(pk=draft.own_type) if draft.own_type else None
    if own_type:
        theirs["own_type"] = own_type.ref

    merged, differences, notes = ours | {"archived": False}, [], []
    for key, value in sorted(
        theirs.items(), key=lambda pair: pair[1] is not None
    ):  # removals make room first
        if value == ours.get(key):
            continue
        taken = overwrite or key in corrected or not _made_by_hand(stored, draft, key, ours.get(key), value)
        shown = (stored.own_type, own_type) if key == "own_type" else (ours.get(key), value)
        label, old_words, new_words = describe(type(stored), key, *shown)
        listed = list_of(key)
        if taken and listed and not ours.get(key) and _count(merged, listed) >= _MOST[listed]:
            notes.append(f"{label} is left out. A character has at most {_MOST[listed]} {listed}.")
            continue
        if taken:
            merged[key] = value
        differences.append(Difference(label=label, old=old_words, new=new_words, taken=taken))
    item = copy(stored)
    item.set_contents(merged)
    item.imported = stored.imported | _said_by(draft)
    return item, differences, notes


def _count(contents: dict[str, Any], listed: str) -> int:
    return len([key for key, row in contents.items() if list_of(key) == listed and row])


def _is_usual_for_its_class(stored: Any, key: str, value: Any) -> bool:
    if not isinstance(stored, Character) or not stored.class_name:
        return False
    return bool(value == Build(stored.class_name, stored.level).usual().get(key))


def _made_by_hand(stored: Any, draft: Draft, key: str, ours: Any, theirs: Any) -> bool:
    last_said = spread_lists(stored.imported)
    if ours is not None and _is_usual_for_its_class(stored, key, ours):
        return False
    if key in last_said:
        return bool(ours != last_said[key])
    # No import is known to have given this value, so it counts as made by hand unless it plainly is not.
    if list_of(key) == "powers":
        return ours is not None
    if list_of(key) == "weapons":
        return ours is not None and ours != theirs | {"damage": str(parse_dice(theirs["damage"]))}
    if key in _GROWS_WITH_LEVEL and _could_be_a_later_level(draft, stored):
        return False
    if key in FULL_FIGURES:  # no earlier release had these
        return bool(ours != stored._meta.get_field(key).get_default())
    return isinstance(ours, bool) or not (ours in (None, "") or _has_only_a_name(stored))


def _gaps(draft: Draft, item: Any) -> list[str]:
    gaps = [
        f"{_IN_WORDS.get(name, name)} ({_gap_in_words(item, name)})"
        for name in _EXPECTED[draft.kind]
        if name not in draft.values and not (name == "type" and draft.own_type)
    ]
    return [f"Not in the file, so {'kept' if item.pk else 'assumed'}: {', '.join(gaps)}."] if gaps else []


def _gap_in_words(item: Any, name: str) -> str:
    if name == "weapons":
        return ", ".join(row["name"] for row in item.weapons) or "none"
    value = getattr(item if isinstance(item, Character) else item.spec, name)
    return describe(type(item), name, getattr(value, "name", value))[1]
