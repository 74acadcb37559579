"""Rows under a header: from CSV files, pasted cells and workbooks."""

import csv
import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any

from rules import parse_damage
from rules.maths.scales import SIZES, WEIGHTS, one_of
from rules.model.vehicles import VEHICLE_TYPES
from vehicles.fields import PERHAPS_A_SCORE, SURELY_A_SCORE, modifier_of, whole_number
from vehicles.importers.columns import (
    ABILITY_FIELDS,
    EXTRA_FIELDS,
    SHARED_FIELDS,
    VEHICLE_FIELDS,
    WEAPON_FIELDS,
    Column,
    column_of,
)
from vehicles.importers.drafts import MAX_ROWS, Draft, Findings, UnreadableError, tidy
from vehicles.importers.extra_columns import read_extras
from vehicles.looks import COLOURS, SHAPES

_HEADER_WITHIN = 50
MAX_COLUMNS = 200
MOST_LINES = MAX_ROWS + _HEADER_WITHIN
_NAMED = {"type": VEHICLE_TYPES, "weight": WEIGHTS, "size": SIZES, "shape": SHAPES, "colour": COLOURS}
_YES, _NO = ("yes", "y", "true", "1", "x", "✓", "ranged"), ("no", "n", "false", "0", "melee")
_SUMS = ("total", "totals", "sum", "average", "grand total")
_EMPTY = ("", "-", "–", "—", "n/a")
_SCORE_AND_MODIFIER = re.compile(r"[0-9]+ ?\(([+−–-]? ?[0-9]+)\)")
# As stat blocks have them: "16 (chain mail)", "27 (5d8 + 5)".
_ASIDE = re.compile(r"(?<=[0-9]) ?\([^()]*\)$")
_NO_HEADER = (
    "That is neither a stat block nor a spreadsheet. A stat block needs its lines of armor class and hit points. "
    "No header row was found either, which needs a “name” column: “name, dex, per, proficiency, ac, hp” for "
    "characters, or “name, type, toughness” for vehicles."
)

Rows = list[tuple[int, list[str]]]  # each with its number


@dataclass
class _Section:
    """A header and the rows under it. A file may hold one for characters and one for vehicles."""

    headings: list[str]
    columns: dict[int, Column]
    rows: Rows = field(default_factory=list)
    scores: set[int] = field(default_factory=set)


def read(text: str, own_types: Mapping[str, int]) -> Findings:
    delimiter = max(
        ",;\t|", key=lambda each: _widest_header(list(islice(_rows(text[:100_000], each), _HEADER_WITHIN)))
    )
    rows = list(islice(_rows(text, delimiter), MOST_LINES + 1))
    if _widest_header(rows) and text.count('"') % 2 and "\n" in rows[-1][1][-1]:
        raise UnreadableError(f"Row {rows[-1][0]}: a quotation mark is opened and never closed.")
    return _read_rows(rows, own_types)


def read_sheets(sheets: dict[str, Rows], own_types: Mapping[str, int]) -> Findings:
    filled = {tidy(title): rows for title, rows in sheets.items() if rows}
    if len(filled) == 1:
        (rows,) = filled.values()
        return _read_rows(rows, own_types)
    found = Findings()
    for title, rows in filled.items():
        try:
            sheet = _read_rows(rows, own_types)
        except UnreadableError as error:
            found.left_out.append(f"The sheet “{title}” is left out. {' '.join(error.args)}")
            continue
        found.drafts += sheet.drafts
        found.notes += [f"{title}: {note}" for note in sheet.notes]
        found.left_out += [f"{title}: {cause}" for cause in sheet.left_out]
    return found


def _read_rows(rows: Rows, own_types: Mapping[str, int]) -> Findings:
    found = Findings()
    own_types = {tidy(name).casefold(): pk for name, pk in own_types.items()}
    for section in _sections(rows, found):
        _find_scores(section, found)
        if found.problems:
            raise UnreadableError(*found.problems)
        (name_column,) = (index for index, column in section.columns.items() if column.field == "name")
        for number, cells in section.rows:
            name = "".join(cells[name_column : name_column + 1])
            found.attempt(name or "A row", partial(_read_row, section, number, cells, own_types))
    return found


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            if "".join(cells).strip():
                yield number, cells
    except csv.Error as error:
        raise UnreadableError(f"Line {reader.line_num}: {error}. Is a quotation mark left open?") from None


def _header(cells: list[str]) -> dict[int, Column]:
    columns = {index: column for index, cell in enumerate(cells[:MAX_COLUMNS]) if (column := column_of(cell))}
    return columns if any(column.field == "name" for column in columns.values()) else {}


def _widest_header(rows: Rows) -> int:
    return max((len(_header(cells)) for _, cells in rows[:_HEADER_WITHIN]), default=0)


def _sections(rows: Rows, found: Findings) -> list[_Section]:
    if not (width := _widest_header(rows)):
        raise UnreadableError(_NO_HEADER)
    too_many = UnreadableError(f"The file has over {MAX_ROWS:,} rows, the most that an import takes.")
    if len(rows) > MOST_LINES:
        raise too_many
    sections: list[_Section] = []
    for position, (number, cells) in enumerate(rows):
        columns = _header(cells)
        # Further down, a row is a header only if every cell is a heading: a vehicle may be named "Vehicle".
        if len(columns) >= min(width, 2) and (not sections or len(columns) == sum(map(bool, cells)) > 1):
            sections.append(_start_section(number, cells, columns, found))
        elif not sections or _is_title(cells, rows[position + 1 : position + 2]):
            found.notes.append(f"Row {number} is left out, as a title above a header.")
        elif cells[0].strip(" :").lower() in _SUMS:
            found.notes.append(f"Row {number} is left out, as a row of totals.")
        else:
            sections[-1].rows.append((number, [tidy(cell) for cell in cells]))
    if sum(len(section.rows) for section in sections) > MAX_ROWS:
        raise too_many
    return sections


def _is_title(cells: list[str], following: Rows) -> bool:
    return sum(map(bool, cells)) == 1 and any(len(_header(below)) > 1 for _, below in following)


def _start_section(number: int, cells: list[str], columns: dict[int, Column], found: Findings) -> _Section:
    kept: dict[tuple[str, int], tuple[int, Column]] = {}

    # The plainest heading wins: "name" over "character", a modifier over a score.
    def rank(entry: tuple[int, Column]) -> tuple[bool, bool]:
        heading = entry[1].heading.strip().lower()
        return entry[1].unit != "modifier", heading != entry[1].field

    for index, column in sorted(columns.items(), key=rank):
        _, first = kept.setdefault((column.field, column.weapon), (index, column))
        if first is not column and column.field not in EXTRA_FIELDS and rank((0, first)) == rank((0, column)):
            raise UnreadableError(
                f"Row {number}: “{tidy(first.heading)}” and “{tidy(column.heading)}” are the same column. Keep one."
            )
    section = _Section([tidy(cell) for cell in cells], dict(sorted(kept.values())))
    if ("perception", 1) in kept and ("per", 1) not in kept:
        index, column = kept["perception", 1]
        section.columns[index] = column._replace(field="per")
    saved = {
        index
        for index, column in section.columns.items()
        if column.field not in (*EXTRA_FIELDS, "perception")
    }
    if unused := [
        heading for index, heading in enumerate(section.headings) if heading and index not in saved
    ]:
        found.notes.append(f"Columns left out: {', '.join(unused)[:300]}.")
    return section


def _find_scores(section: _Section, found: Findings) -> None:
    """Tell columns of ability scores (14) from modifiers (+2), or refuse where it could be either."""
    for index, column in section.columns.items():
        if column.field not in ABILITY_FIELDS:
            continue
        cells = [
            (number, row[index]) for number, row in section.rows if row[index:] and row[index] not in _EMPTY
        ]
        bare = [
            (whole_number(cell), number)
            for number, cell in cells
            if re.fullmatch(r"[0-9]{1,3}([.,]00?)?", cell)
        ]
        signed = [(int(cell), number) for number, cell in cells if re.fullmatch(r"\+[0-9]{2}", cell)]
        highest, row = max(bare + [each for each in signed if each[0] >= SURELY_A_SCORE], default=(0, 0))
        all_scores = len(bare) == len(cells) and highest >= SURELY_A_SCORE and min(bare)[0] >= 6
        heading = tidy(column.heading)
        # A Perception of 14 may as well be passive Perception.
        plain_ability = not heading.lower().startswith("per") or bool(section.scores)
        if column.unit == "score" or (all_scores and not column.unit and plain_ability):
            section.scores.add(index)
            found.notes.append(
                f"“{heading}” holds ability scores, which are turned into modifiers (14 is +2)."
            )
        elif highest >= (SURELY_A_SCORE if column.unit else PERHAPS_A_SCORE):
            found.problems.append(
                f"Row {row}, {heading}: {highest} looks like an ability score, where a modifier belongs. Write "
                f"modifiers with their sign (+2), or head the column “{column.field} score”."
            )


def _read_row(section: _Section, number: int, row: list[str], own_types: Mapping[str, int]) -> Draft:
    place = f"Row {number}"
    if any(row[len(section.headings) :]):
        raise UnreadableError(
            f"{place} has more cells than the header. Put a name that holds a comma in quotes."
        )
    cells = {i: row[i] for i in section.columns if row[i:] and row[i].lower() not in _EMPTY}
    is_vehicle = _is_vehicle(section, cells, own_types)
    draft = Draft("vehicle" if is_vehicle else "character", place, {"name": ""})
    weapons: dict[int, dict[str, Any]] = {}
    extras: dict[str, str] = {}
    for index, cell in cells.items():
        column = section.columns[index]
        if column.field in (*EXTRA_FIELDS, "perception"):
            extras[column.field] = cell
            continue
        if column.field not in SHARED_FIELDS and (column.field in VEHICLE_FIELDS) != is_vehicle:
            draft.notes.append(f"“{tidy(column.heading)}” is left out: a {draft.kind} has none.")
            continue
        if column.field == "type" and cell.casefold() in own_types:
            draft.own_type = own_types[cell.casefold()]
            continue
        try:
            value = _read_cell(column.field, cell)
        except ValueError as error:
            own = f" Your own: {', '.join(own_types)[:300]}." if column.field == "type" and own_types else ""
            raise UnreadableError(f"{place}, {tidy(column.heading)}: {error}{own}") from None
        if index in section.scores and not _SCORE_AND_MODIFIER.fullmatch(cell):
            value = modifier_of(value)
        if column.field == "per" and "perception" in column.heading.lower():
            extras["perception"] = cell
            draft.doubt(
                "per",
                "This is from the Perception column. Per is the Wisdom modifier: "
                "if the column holds the skill, take off any proficiency.",
            )
        (weapons.setdefault(column.weapon, {}) if column.field in WEAPON_FIELDS else draft.values)[
            column.field
        ] = value
    for weapon in weapons.values():
        name = weapon.get("weapon", "Weapon")
        if "damage" in weapon and (missing := [key for key in ("ranged", "to_hit") if key not in weapon]):
            assumed = {"ranged": "ranged", "to_hit": "+0 to hit"}
            draft.doubt(
                "weapons", f"{name} is assumed to be {' and '.join(assumed[key] for key in missing)}."
            )
        draft.add_weapon(name, weapon.get("ranged", True), weapon.get("to_hit", 0), weapon.get("damage", ""))
    if not is_vehicle:
        read_extras(draft, extras, scores=bool(section.scores))
    return draft


def _is_vehicle(section: _Section, cells: dict[int, str], own_types: Mapping[str, int]) -> bool:
    fields = {column.field for column in section.columns.values()} - {*SHARED_FIELDS, *EXTRA_FIELDS}
    named_so = any(c.field == "name" and "vehicle" in c.heading.lower() for c in section.columns.values())
    if named_so or (fields and fields <= set(VEHICLE_FIELDS)):
        return True
    given = {section.columns[index].field: cell for index, cell in cells.items()}
    kind = given.get("type", "").casefold()
    return "toughness" in given or kind in own_types or kind.replace("armour", "armor") in VEHICLE_TYPES


def _read_cell(field_name: str, cell: str) -> Any:
    if field_name in ("name", "weapon"):
        return cell
    if field_name in _NAMED:
        return one_of(cell[:60], _NAMED[field_name], "vehicle type" if field_name == "type" else field_name)
    if field_name in ("proficient", "fuelled", "ranged"):
        if cell.lower() not in _YES + _NO:
            raise ValueError(f"“{cell[:40]}” is neither yes nor no.")
        return cell.lower() in _YES
    if field_name == "damage":
        return str(parse_damage(cell))
    if field_name in ABILITY_FIELDS and (both := _SCORE_AND_MODIFIER.fullmatch(cell)):
        return whole_number(both[1])
    return whole_number(_ASIDE.sub("", cell[:100]))
