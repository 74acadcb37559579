import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import CommandError, CommandParser
from django.db import DatabaseError

from chases.access.sign_in import LAPTOP_GM, laptop_gm
from config.database.files import database_path
from config.database.upgrades import migrate
from config.management.base import Chore, read_import_files
from rules import parse_damage
from vehicles.importers.matching import Entry, Row, own_types_of, plan
from vehicles.importers.saving import save_drafts, totals
from vehicles.models import STAT_BLOCK_FIELDS, Character
from vehicles.pacing import LONG_REST
from vehicles.powers.rows import row_from_power
from vehicles.weapons import WeaponRow


class Command(Chore):
    help = "Imports characters or vehicles from files into the garage."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", type=Path, nargs="+", metavar="file")
        parser.add_argument("--dry-run", action="store_true", help="print them as JSON, and save nothing")
        parser.add_argument(
            "--overwrite", action="store_true", help="take the file’s figures over those changed by hand"
        )
        parser.add_argument("--gm", help="whose garage, where hosted")

    def handle(
        self, *, files: list[Path], dry_run: bool, overwrite: bool, gm: str | None, **options: Any
    ) -> None:
        found = read_import_files(files, _own_types(gm))
        if dry_run:
            rows = plan([Entry(draft=draft) for draft in found.drafts], None)
            listed = {
                f"{kind}s": [_described(row) for row in rows if row.kind == kind]
                for kind in ("character", "vehicle")
            }
            self.stdout.write(json.dumps(listed, indent=2))
            for note in [*found.notes, *found.left_out]:
                self.stderr.write(note, style_func=str)  # a note is no error, so it is not red
            return

        migrate()
        rows = save_drafts(found.drafts, _owner(gm).pk, overwrite, rest=LONG_REST)
        for line in [*found.notes, *found.left_out]:
            self.stdout.write(line)
        for row in rows:
            self.stdout.write("\n  ".join(_what_was_done(row)))
        self.stdout.write(f"Imported: {totals(rows)}.")


def _own_types(gm: str | None) -> dict[str, int]:
    """A dry run needs neither a database nor a GM, so this makes neither and upgrades nothing."""
    if not (gm if settings.HOSTED else database_path().exists()):
        return {}
    try:
        owner = User.objects.filter(username=gm if settings.HOSTED else LAPTOP_GM).first()
        return own_types_of(owner.pk) if owner else {}
    except DatabaseError:  # saving will say what is wrong with it
        return {}


def _what_was_done(row: Row) -> list[str]:
    lines = [f"{row.item.name}: {row.outcome}. {row.caution}".strip()]
    if row.action == "skip":
        return lines
    if row.action != "add":
        for label, old, new, taken in row.differences:
            lines.append(
                f"{label}: was {old}, now {new}." if taken else f"{label}: kept {old}; the file has {new}."
            )
    return lines + [f"Check {name}: {why}" for name, why in row.entry.draft.unsure.items()] + row.notes


def _owner(name: str | None) -> User:
    if not settings.HOSTED:
        return laptop_gm()
    gm = User.objects.filter(username=name or "").first()
    if not gm:
        raise CommandError("Say whose garage with --gm NAME, the name of an account.")
    return gm


def _described(row: Row) -> dict[str, Any]:
    if row.kind == "character":
        stat_block = row.item.stat_block
        figures = {name: getattr(row.item, name) for name in STAT_BLOCK_FIELDS} | {
            "athletics": stat_block.athletics_bonus
        }
        figures |= {name: stat_block.save(name[:3]) for name in STAT_BLOCK_FIELDS if name.endswith("_save")}
        figures["weapons"] = [_described_weapon(row.item, weapon) for weapon in row.item.weapons]
        figures["powers"] = [row_from_power(power) for power in stat_block.powers]
    else:
        spec = row.item.spec
        figures = {
            name: getattr(spec, name) for name in ("name", "type", "toughness", "weight", "size", "fuelled")
        }
        figures["type"] = spec.type.name
    if row.kind == "character":
        figures["extras"] = asdict(row.entry.draft.extras)
    return figures | {"notes": row.notes, "unsure": row.entry.draft.unsure}


def _described_weapon(character: Character, weapon: WeaponRow) -> dict[str, Any]:
    damage = parse_damage(weapon["damage"])
    return weapon | {
        "to_hit": character.to_hit(weapon),
        "damage": str(damage.dice),
        "damage_types": [part.type for part in damage.parts if part.type],
        "damage_parts": [{"dice": str(part.dice), "type": part.type} for part in damage.parts],
    }
