"""Backups, on real files. The tests that take `data` call the code directly, and the others launch it."""

import os
import shlex
import shutil
import signal
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import pytest
from django.db import connection

from config.database import backups, files
from config.database.backups import backup, latest_good_backup
from config.database.files import StorageError, condition, database_path
from config.database.pruning import prune
from config.database.restoring import restore
from config.database.upgrades import migrate
from config.database.upkeep import looking_after_database
from tests.clients import Remote
from tests.needs import need
from tests.servers import ROOT, launch, until

PAGE = 4096
NOW = datetime.now().astimezone()


def write_released_database(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(path)) as database:
        database.executescript((ROOT / "tests/frozen/format-1/database.sql").read_text(encoding="utf-8"))
        database.execute("PRAGMA journal_mode=WAL")


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return list(database.iterdump())


def zero_page(path, number):
    with path.open("r+b") as file:
        file.seek(number * PAGE)
        file.write(bytes(PAGE))


def spoil_some_json(path):
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            "PRAGMA ignore_check_constraints=ON; UPDATE vehicles_character SET weapons = 'x]'"
        )


LOSSES = {
    "missing": lambda path: path.unlink(),
    "empty": lambda path: path.write_bytes(b""),
    "damaged": lambda path: zero_page(path, 5),
}
DAMAGE = {
    "some JSON": spoil_some_json,
    "its header": lambda path: zero_page(path, 0),
    "its last page": lambda path: zero_page(path, path.stat().st_size // PAGE - 1),
    "its second half": lambda path: os.truncate(path, path.stat().st_size // 2),
}


@pytest.fixture
def data(settings, tmp_path):
    settings.DATA_DIR = tmp_path / "Zoë’s games #1"
    write_released_database(database_path())
    files.backups_folder().mkdir()
    return settings.DATA_DIR


def old_backup(made, kind="daily"):
    """Named as release 1.0.0 named them."""
    path = files.backups_folder() / f"{kind}-{made:%Y-%m-%d-%H%M%S-%f}.sqlite3"
    shutil.copy(database_path(), path)
    os.utime(path, (made.timestamp(), made.timestamp()))
    return path


def in_backups():
    return set(files.backups_folder().iterdir())


def test_no_page_can_be_zeroed_unnoticed(data, tmp_path):
    with closing(sqlite3.connect(database_path())) as database:
        database.executescript(
            "UPDATE chases_chase SET notes = printf('%.9000c', 'x');"
            "UPDATE chases_step SET checkpoint = randomblob(1500 * (id % 5)) WHERE id < 20; VACUUM"
        )
    assert condition(database_path()) == "sound"
    for number in range(database_path().stat().st_size // PAGE):
        spoiled = shutil.copy(database_path(), tmp_path / "spoiled")
        zero_page(spoiled, number)
        assert condition(spoiled) == "damaged", number


@pytest.mark.parametrize("loss", LOSSES)
def test_a_lost_database_is_named_and_never_backed_up(data, loss):
    good, before = old_backup(NOW - timedelta(days=3)), dump(database_path())
    zero_page(old_backup(NOW - timedelta(days=2)), 5)
    old_backup(NOW - timedelta(days=1)).write_bytes(b"")
    there = in_backups()
    LOSSES[loss](database_path())
    for attempt in (migrate, backup):
        with pytest.raises(StorageError, match=f"is {loss}.*restore .*{good.name}"):
            attempt()
    assert in_backups() == there
    restore(good)
    assert dump(database_path()) == before


@pytest.mark.parametrize("lost", DAMAGE)
def test_damage_that_a_copy_would_carry_along_is_named(data, lost):
    DAMAGE[lost](database_path())
    with pytest.raises(StorageError, match=r"Nothing was backed up. The database .* is damaged"):
        backup()
    assert not in_backups()


@pytest.mark.parametrize("lost", DAMAGE)
def test_a_backup_is_checked_as_strictly_as_the_database(data, lost):
    bad = old_backup(NOW)
    DAMAGE[lost](bad)
    assert latest_good_backup() is None
    with pytest.raises(StorageError, match="is damaged"):
        restore(bad)


def test_a_damaged_database_with_no_backup_is_left_as_it_is(data):
    zero_page(database_path(), 5)
    before = database_path().read_bytes()
    with pytest.raises(StorageError, match=r"is damaged. There is no good backup"):
        migrate()
    assert database_path().read_bytes() == before


@pytest.mark.parametrize("loss", LOSSES)
def test_a_bad_backup_is_not_restored(data, loss):
    bad, before = old_backup(NOW), dump(database_path())
    LOSSES[loss](bad)
    with pytest.raises(StorageError, match=f"is {loss}"):
        restore(bad)
    assert dump(database_path()) == before


def test_a_copy_that_comes_out_damaged_does_not_count(data, monkeypatch):
    def copy_badly(source, target):
        files.copy(source, target)
        zero_page(target, 5)

    monkeypatch.setattr(backups, "copy", copy_badly)
    with pytest.raises(StorageError, match="came out damaged"):
        backup()
    assert not in_backups()


def test_damage_during_a_game_is_reported_and_costs_no_backup(data, capsys):
    good = old_backup(NOW)
    with looking_after_database(last_run_was_cut_off=False):
        zero_page(database_path(), 5)
    assert good.name in capsys.readouterr().out
    assert in_backups() == {good}


def test_a_backup_dated_in_the_future_stops_nothing_and_is_kept(data):
    future = {old_backup(NOW + timedelta(days=400 + day)) for day in range(9)}
    with looking_after_database(last_run_was_cut_off=False):
        pass
    assert sorted(path.name.partition("-")[0] for path in in_backups() - future) == ["daily", "evening"]
    assert future < in_backups()
    assert latest_good_backup().kind == "evening"


def test_a_damaged_backup_is_not_todays_backup(data):
    zero_page(old_backup(NOW), 5)
    with looking_after_database(last_run_was_cut_off=False):
        pass
    assert len(list(files.backups_folder().glob("daily-*"))) == 2


def test_older_backups_thin_out_by_days_weeks_and_months(data):
    last = datetime(2020, 12, 31, 20).astimezone()
    by_hand = {old_backup(last - timedelta(days=900), kind) for kind in ("by-hand", "before-restore")}
    upgrade = old_backup(last - timedelta(days=800), "before-upgrade")
    for days in [*range(40), *range(40, 500, 10)]:
        old_backup(last - timedelta(days=days))
    prune()
    assert by_hand | {upgrade} < in_backups()
    assert sorted(path.name[6:16] for path in files.backups_folder().glob("daily-*")) == [
        f"2020-{day}"
        for day in [
            *[
                "01-26",
                "02-25",
                "03-26",
                "04-25",
                "05-25",
                "06-24",
                "07-24",
                "08-23",
                "09-22",
                "10-22",
                "11-30",
            ],
            *["12-06", "12-13", "12-20"],
            *["12-25", "12-26", "12-27", "12-28", "12-29", "12-30", "12-31"],
        ]
    ]


@pytest.mark.parametrize("kind", ["daily", "before-upgrade"])
def test_the_last_good_backup_is_never_pruned(data, kind):
    good = old_backup(NOW - timedelta(days=900), kind)
    for days in range(0, 800, 20):
        zero_page(old_backup(NOW - timedelta(days=days), kind), 5)
    prune()
    assert latest_good_backup().path == good


def test_sqlite_is_told_to_flush_a_macs_drive(db):
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


def steps_in(path):
    with files.reading(path) as database:
        return database.execute("SELECT count(*) FROM chases_step").fetchall()


@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_an_evening_is_backed_up_when_the_app_stops(launched, how):
    need(os.name == "posix", "signals")
    table = Remote(launched)
    table.tv()
    table.play_a_round()
    assert launched.stop(getattr(signal, how)) == 0
    (evening,) = launched.database.parent.glob("backups/evening-*")
    assert steps_in(evening) == steps_in(launched.database)


def test_after_a_kill_the_next_launch_backs_up_and_sweeps_up(demo):
    folder = demo.database.parent
    until(lambda: list(folder.glob("backups/daily-*.sqlite3")))
    Remote(demo).play_a_round()
    demo.kill()
    for name in ("backups/daily-2020-01-01-120000-000000.sqlite3.part", "backups/x.sqlite3.part-journal"):
        (folder / name).touch()
    demo.start()
    until(lambda: len(list(folder.glob("backups/daily-*.sqlite3"))) == 2)
    assert steps_in(max(folder.glob("backups/daily-*.sqlite3"))) == steps_in(demo.database)
    demo.stop()
    assert {path.suffix for path in folder.glob("backups/*")} == {".sqlite3"}


def test_the_command_that_a_launch_names_brings_the_games_back(demo):
    table = Remote(demo)
    table.play_a_round()
    before = table.state
    demo.stop()
    demo.database.write_bytes(b"")
    refused = launch(*demo.command[3:])
    assert refused.returncode == 1
    assert launch(*shlex.split(refused.stderr.rpartition(": neck-and-neck ")[2])).returncode == 0
    assert Remote(demo.start()).state == before
