"""Checking a whole file of everything, and making unsaved rows of it. Nothing here touches the database."""

from base64 import b64decode
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.core.validators import ProhibitNullCharactersValidator

from chases.history.highlights import highlights, tallies
from chases.history.story import story_from
from chases.models import Chase, SavedScenario, Seat, Step, Table, Tally
from chases.services.archive.file_format import APP, COLUMNS, MAX_ARCHIVE_BYTES, Envelope, Record, checksum
from chases.services.saved_scenarios import described
from chases.storage.codec import FORMAT, decode_events, encode_state
from chases.storage.states import has_checkpoint, packed
from chases.storage.steps import HABITS, summarise
from chases.storage.upgrades import upgrade_steps
from rules import Refusal, State
from rules.model.options import HouseRules
from vehicles.models import Character, OwnType, Vehicle
from vehicles.pictures import check_stored
from vehicles.weapons import with_blanks_restored

_PROHIBIT_NULL_CHARACTERS = ProhibitNullCharactersValidator()


@dataclass
class FileChase:
    chase: Chase
    steps: list[Step]
    tallies: list[Tally]
    on_table: bool


@dataclass
class FileTable:
    table: Table
    seats: list[Seat]
    chases: list[FileChase]


@dataclass
class Archive:
    types: list[OwnType]
    vehicles: list[Vehicle]
    characters: list[Character]
    tables: list[FileTable]
    pictures: list[bytes]
    scenarios: list[SavedScenario]


def read_archive(content: bytes) -> Archive:
    """Raises a Refusal unless all of it can be imported."""
    data = _unsealed(content)
    try:
        return _archive(data)
    except (LookupError, TypeError, ValueError, AttributeError, ValidationError, Refusal) as error:
        cause = str(error)[:200]
        raise Refusal(f"The file holds something impossible ({cause}). Nothing was imported.") from None


def _unsealed(content: bytes) -> Any:
    if len(content) > MAX_ARCHIVE_BYTES:
        raise Refusal(f"The file is over {MAX_ARCHIVE_BYTES // 2**20} MB, the most that this takes.")
    try:
        envelope = msgspec.json.decode(content.removeprefix(b"\xef\xbb\xbf"), type=Envelope)
        intact = envelope.sha256 == checksum(envelope.data)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"That is not a whole export of Neck & Neck ({error}). Nothing was imported.") from None
    if envelope.app != APP:
        raise Refusal("That is not an export of Neck & Neck. Nothing was imported.")
    if envelope.format > FORMAT:
        raise Refusal(
            f"That export is in format {envelope.format}, and this release reads up to {FORMAT}: upgrade first."
        )
    if not intact:
        raise Refusal("The file has been changed or damaged since it was exported. Nothing was imported.")
    return envelope.data


def _archive(data: Record) -> Archive:
    types = {record["uid"]: _row(OwnType, record) for record in data["types"]}
    vehicles = [
        _row(Vehicle, record, own_type=types[record["built_on"]] if record["built_on"] else None)
        for record in data["vehicles"]
    ]
    characters = {
        record["uid"]: _row(Character, record | {"weapons": with_blanks_restored(record["weapons"])})
        for record in data["characters"]
    }
    for shelf in ("types", "vehicles", "characters", "tables"):
        _ensure_distinct((record["uid"] for record in data[shelf]), shelf)
    return Archive(
        types=list(types.values()),
        vehicles=vehicles,
        characters=list(characters.values()),
        tables=[_table(record, characters) for record in data["tables"]],
        scenarios=[described(_row(SavedScenario, record)) for record in data.get("scenarios", [])],
        pictures=[_picture(text) for text in data.get("pictures", [])],
    )


def _picture(text: str) -> bytes:
    content = b64decode(text, validate=True)
    check_stored(content)
    return content


def _row(model: Any, record: Record, **links: Any) -> Any:
    """Checked by the model's own validators, as a form's input is."""
    values = {}
    for name in COLUMNS[model]:
        field = model._meta.get_field(name)
        value = record[name] if name in record else field.get_default()
        _PROHIBIT_NULL_CHARACTERS(value)
        values[name] = field.clean(value, None)
    row = model(**values, **links)
    row.clean()
    return row


def _ensure_distinct(keys: Iterable[Hashable], what: str) -> None:
    listed = list(keys)
    if len(set(listed)) != len(listed):
        raise ValueError(f"one of its {what} is there twice")


def _table(record: Record, characters: dict[str, Character]) -> FileTable:
    table = _row(Table, record)
    msgspec.convert(table.house_rules, HouseRules)
    _ensure_distinct((chase["uid"] for chase in record["chases"]), "chases")
    return FileTable(
        table=table,
        seats=[_row(Seat, seat, character=characters[seat["holder"]]) for seat in record["seats"]],
        chases=[_chase(chase, on_table=chase["uid"] == record["on_table"]) for chase in record["chases"]],
    )


def _chase(record: Record, on_table: bool) -> FileChase:
    """Folding the steps both checks them and gives everything that the chase keeps beside them."""
    chase, state = _row(Chase, record), State()
    steps = read_steps(record["steps"], chase)
    msgspec.convert(chase.undone, list[int])
    active = []
    for step in steps:
        events = decode_events(step.events)
        if step.depth is not None and step.struck_by is None:
            active.append((step.depth, step.public, step.events))
            chase.depth += 1
            if step.label != HABITS:
                chase.last_label = step.label
            if step.depth != chase.depth:
                raise ValueError(f"step {step.number} of {chase.name} is out of order")
            for event in events:
                event.apply(state)
            step.checkpoint = packed(encode_state(state)) if has_checkpoint(chase.depth) else None
    chase.last_number = steps[-1].number
    summarise(chase, state)
    found = FileChase(chase=chase, steps=steps, tallies=[], on_table=on_table)
    if state.phase == "ended":
        story = story_from(active, state)
        chase.highlights, found.tallies = highlights(story), tallies(story)
    return found


def read_steps(records: list[Record], chase: Chase) -> list[Step]:
    """One chase's steps, in order and in the present format. Every step of a file comes in through here."""
    steps = [_row(Step, record) for record in records]
    _ensure_distinct((step.number for step in steps), "steps")
    _ensure_distinct((step.key for step in steps), "steps")
    steps.sort(key=lambda step: step.number)
    upgrade_steps(steps, chase.uid)
    return steps
