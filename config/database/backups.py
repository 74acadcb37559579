"""Making a backup, and finding those that there are."""

import os
import re
import shlex
import sqlite3
import subprocess
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from config.database.files import (
    StorageError,
    backups_folder,
    can_be_opened,
    condition,
    copy,
    database_path,
    draft_of,
    is_damage,
)

_STAMP = "%Y-%m-%d-%H%M%S-%f"
_NAME = re.compile(r"([a-z-]+)-(\d{4}-\d\d-\d\d-\d{6}-\d{6})\.sqlite3")


class Backup(NamedTuple):
    made: datetime
    kind: str
    path: Path

    @property
    def is_in_the_future(self) -> bool:
        return self.made.timestamp() > time.time()


def backup(target: Path | None = None, kind: str = "by-hand") -> Path:
    """The copy gets its name only once it has been checked."""
    name = f"{kind}-{datetime.now().astimezone():{_STAMP}}.sqlite3"
    target = target or backups_folder() / name
    if target.is_dir():
        target /= name
    if target.exists():
        raise StorageError(f"{target} already exists: choose another name.")
    if can_be_opened(database_path()) and _copied_soundly(target):
        return target
    found = condition(database_path())
    if found in ("missing", "empty") and not latest_good_backup():
        raise StorageError(f"There is nothing to back up in {settings.DATA_DIR}.")
    if found != "sound":
        raise StorageError(f"Nothing was backed up. {describe_loss(found)}")
    raise StorageError(f"Nothing was backed up: the copy in {target.parent} came out damaged.")


def _copied_soundly(target: Path) -> bool:
    """The copy is made page for page, so checking it checks the database too."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with draft_of(target) as draft:
        try:
            copy(database_path(), draft)
        except sqlite3.DatabaseError as error:
            if is_damage(error):
                return False
            raise
        if condition(draft) != "sound":
            return False
        draft.replace(target)
        return True


def list_backups() -> list[Backup]:
    """The newest first. A file that the user has named is not among them."""
    found = []
    for path in backups_folder().glob("*.sqlite3"):
        if match := _NAME.fullmatch(path.name):
            with suppress(ValueError, OSError):  # no such date, or deleted just now
                named = datetime.strptime(match[2], _STAMP).astimezone()
                # Copying a folder makes its files look newer, and so may a wrong clock their names.
                written = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
                found.append(Backup(made=min(named, written), kind=match[1], path=path))
    return sorted(found, reverse=True)


def is_good(path: Path) -> bool:
    try:
        return condition(path) == "sound"
    except (OSError, sqlite3.Error):
        return False


def latest_good_backup(kind: str | None = None) -> Backup | None:
    candidates = [found for found in list_backups() if kind in (None, found.kind)]
    trusted_dates_first = sorted(candidates, key=lambda found: found.is_in_the_future)
    return next((found for found in trusted_dates_first if is_good(found.path)), None)


def describe_loss(what: str, backup_kind: str | None = None) -> str:
    """Names what is wrong with the database, and the way out."""
    problem = f"The database {database_path()} is {what}."
    good = latest_good_backup(backup_kind)
    if not good:
        return (
            f"{problem} There is no good backup in {backups_folder()}. Give the restore command one from "
            "elsewhere, or move the database away to start afresh."
        )
    return (
        f"{problem} The latest good backup is of {good.made:%d %b %Y, %H:%M}. To start afresh instead, move "
        f"{settings.DATA_DIR} away. The restore command brings your games back: {_restore_command(good.path)}"
    )


def _restore_command(path: Path) -> str:
    words = ["restore", str(path)]
    if os.environ.get("NECK_DATA_DIR"):
        words += ["--data-dir", str(settings.DATA_DIR)]
    quoted = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
    return f"{os.environ.get('NECK_COMMAND', 'neck-and-neck')} {quoted}"  # run.py says how it is called
