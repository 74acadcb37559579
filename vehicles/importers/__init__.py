"""Reading characters and vehicles from the files that GMs bring. Nothing here saves; `saving` does."""

import json
import re
from collections.abc import Iterator
from typing import Any

from vehicles.importers import foundry, spreadsheet, stat_blocks
from vehicles.importers.drafts import MAX_ROWS, Draft, Findings, Node, UnreadableError

MAX_BYTES = 10 * 1024 * 1024
MAX_PROBLEMS = 20
_FENCE = re.compile(r"^```\w*\r?$", re.MULTILINE)  # around text that is pasted from a chat
_FORMATS = "Foundry VTT, Improved Initiative or Open5e"


def read_file(data: bytes) -> Findings:
    """Raises an UnreadableError whose arguments each name a place and a cause."""
    if len(data) > MAX_BYTES:
        raise UnreadableError("The file is over 10 MB, the most that an import takes.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise UnreadableError("This is a workbook or an archive. Save the sheet as CSV, or paste its cells.")
    from bs4 import UnicodeDammit  # here, since it would slow every launch

    text = (UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or "").lstrip(
        "\ufeff"
    )
    if "\0" in text:
        raise UnreadableError("This is not a text file. Give a CSV or JSON file, saved as UTF-8.")
    text = _FENCE.sub("", text)
    if not text.strip():
        raise UnreadableError("There is nothing to import: choose a file, or paste some cells.")
    found = _read_json(text) if _looks_like_json(text) else spreadsheet.read(text)
    if not found.drafts and not found.problems:
        raise UnreadableError("The file holds no characters or vehicles.")
    _tell_twins_apart(found.drafts)
    problems = found.problems + [problem for draft in found.drafts for problem in draft.problems()]
    if problems:
        more = [f"And {len(problems) - MAX_PROBLEMS} more."] if len(problems) > MAX_PROBLEMS else []
        raise UnreadableError(*problems[:MAX_PROBLEMS], *more)
    return found


def _looks_like_json(text: str) -> bool:
    start = "".join(text.lstrip()[:200].split())
    return start[0] == "{" or start[:2] in ("[", "[{", "[[", "[]", '["')


def _read_json(text: str) -> Findings:
    try:
        records = list(_records(Node(json.loads(text))))
    except RecursionError:
        raise UnreadableError("The JSON is nested too deeply to be a character or a vehicle.") from None
    except json.JSONDecodeError as error:
        raise UnreadableError(
            f"Line {error.lineno}, column {error.colno}: broken JSON ({error.msg})."
        ) from None
    except ValueError:
        raise UnreadableError("The JSON holds a number that is too long to read.") from None
    found = Findings()
    for record in records:
        try:
            found.drafts.append(_read_record(record))
        except UnreadableError as error:
            found.problems += error.args
    return found


def _records(root: Node) -> Iterator[Node]:
    entries: list[Any] = [root]
    if isinstance(root.value, list) or root.has("results"):
        entries = (root["results"] if root.has("results") else root).items()
    elif isinstance(root.value, dict) and (library := stat_blocks.library_entries(root)):
        entries = library
    if len(entries) > MAX_ROWS:
        raise UnreadableError(f"The file has over {MAX_ROWS:,} entries, the most that an import takes.")
    yield from entries


def _read_record(record: Node) -> Draft:
    if record.has("system") or (record.has("data") and record.has("type")):
        return foundry.read(record)
    if record.has("StatBlock") or record.has("Abilities"):
        return stat_blocks.read_improved_initiative(record)
    creature = record["fields"] if record.has("fields") else record
    if creature.has("hit_points"):
        return stat_blocks.read_open5e(creature)
    raise UnreadableError(f"{record.path or 'The file'}: not a character or a vehicle from {_FORMATS}.")


def _tell_twins_apart(drafts: list[Draft]) -> None:
    taken: set[tuple[str, str]] = set()
    latest: dict[tuple[str, str], list[str]] = {}
    for draft in drafts:
        name = draft.values["name"]
        twins = latest.setdefault((draft.kind, name.casefold()), [])
        while name and (draft.kind, draft.values["name"].casefold()) in taken:
            twins.append(f"{name} {len(twins) + 2}")
            draft.values["name"] = twins[-1]
        if draft.values["name"] != name:
            draft.notes.append(f"Numbered, since the file has another {name}.")
        taken.add((draft.kind, draft.values["name"].casefold()))
