"""SQLite files: where they are, whether one is sound, and copying one."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from django.conf import settings
from django.core.management import CommandError

from config.environment import DATABASE_NAME

Condition = Literal["sound", "missing", "empty", "damaged"]
_SIDE_FILES = ("-wal", "-shm", "-journal")
_BLANK_BYTES = 1000  # the last page of a long row holds more than this of one of its columns


class StorageError(CommandError):
    """Its message is for the user."""


def database_path() -> Path:
    return Path(settings.DATA_DIR, DATABASE_NAME)


def backups_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def with_side_files(path: Path) -> list[Path]:
    return [path, *(path.with_name(path.name + ending) for ending in _SIDE_FILES)]


def reading(path: Path) -> closing[sqlite3.Connection]:
    """Never makes the file. A backup is opened as it lies, so that no side files appear beside it."""
    in_use = path == database_path() or any(side.exists() for side in with_side_files(path)[1:])
    mode = "mode=rw" if in_use else "mode=ro&immutable=1"
    return closing(sqlite3.connect(f"file:{quote(bytes(path.resolve()))}?{mode}", uri=True))


def can_be_opened(path: Path) -> bool:
    """An empty file must not be, because SQLite would delete a write-ahead log beside it."""
    return path.exists() and path.stat().st_size > 0


def condition(path: Path) -> Condition:
    """Reads the whole file. A failure that is not the file's own, such as a full disk, is raised."""
    if not can_be_opened(path):
        return "empty" if path.exists() else "missing"
    try:
        with reading(path) as database:
            if database.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                return "damaged"
            tables = _tables_with_games(database)
            if any(_has_a_spoilt_row(database, table) for table in tables):
                return "damaged"
            return "sound" if tables else "empty"
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return "damaged"
        raise


def is_damage(error: sqlite3.DatabaseError) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB"))


def _tables_with_games(database: sqlite3.Connection) -> list[str]:
    names = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    ours = [name for name in names if name == "auth_user" or name.startswith(("chases_", "vehicles_"))]
    return [name for name in ours if database.execute(f'SELECT 1 FROM "{name}" LIMIT 1').fetchall()]


def _has_a_spoilt_row(database: sqlite3.Connection, table: str) -> bool:
    """SQLite's own check misses that a long row's last page was zeroed and, in a file that is only read, bad JSON."""
    (definition,) = database.execute("SELECT sql FROM sqlite_master WHERE name = ?", [table]).fetchone()
    signs = [
        f'"{column}" IS NOT NULL AND NOT json_valid("{column}")'
        for column in re.findall(r'JSON_VALID\("(\w+)"\)', definition)
    ]
    # Neither text nor a compressed checkpoint ends in zeros. Other binary columns may.
    columns = "SELECT name FROM pragma_table_info(?) WHERE type LIKE 'text' OR name = 'checkpoint'"
    for (column,) in database.execute(columns, [table]):
        signs.append(f'substr(CAST("{column}" AS BLOB), -{_BLANK_BYTES}) = zeroblob({_BLANK_BYTES})')
    if not signs:
        return False
    return bool(database.execute(f'SELECT 1 FROM "{table}" WHERE {" OR ".join(signs)} LIMIT 1').fetchall())


def copy(source: Path, target: Path) -> None:
    """Replaces all that the target holds in one transaction, even while a game is being played on the source.

    This is also how another file becomes the database. Renaming it into place would leave it beside the old
    one's write-ahead log, and Windows refuses to while any program has the old one open.
    """
    with reading(source) as old, closing(sqlite3.connect(target)) as new:
        new.executescript("PRAGMA synchronous=FULL; PRAGMA fullfsync=ON")
        old.backup(new, progress=_give_up_if_locked)


def _give_up_if_locked(status: int, remaining: int, total: int) -> None:
    """SQLite has waited five seconds by now. Python would go on trying for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("another program has the database locked")


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    """An empty private file beside the target. It is gone afterwards, unless it was renamed."""
    draft = target.with_name(f"{target.name}.part")
    _remove(draft)
    try:
        draft.touch(mode=0o600)
        yield draft
    finally:
        _remove(draft)


def _remove(path: Path) -> None:
    for file in with_side_files(path):
        file.unlink(missing_ok=True)


def remove_abandoned_drafts() -> None:
    """Those of a process that was killed."""
    for folder in (settings.DATA_DIR, backups_folder()):
        for draft in folder.glob("*.sqlite3.part*"):
            with suppress(OSError):
                draft.unlink()


def flush_write_ahead_log() -> None:
    """So that the database's one file holds everything, should somebody copy it."""
    with suppress(sqlite3.Error), closing(sqlite3.connect(database_path(), timeout=0.3)) as database:
        database.executescript("PRAGMA fullfsync=ON; PRAGMA wal_checkpoint(TRUNCATE)")
