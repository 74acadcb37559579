import json
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.core.management import get_commands

from config.launcher.cli import COMMANDS
from tests.clients import Browser, Remote
from tests.needs import need
from tests.servers import ROOT, Server, free_port, launch, until


def one_sentence(result):
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    return result.stderr


def sql(server, statement):
    with closing(sqlite3.connect(server.database)) as database, database:
        database.executescript(statement)


def test_the_three_links_work_as_they_are(launched):
    pages = {who: Browser(launched.origin).get(link).text for who, link in launched.links.items()}
    assert "Roll for everyone" in pages["GM"]
    assert 'id="distance"' in pages["TV"]
    assert 'id="seats"' in pages["Players"]
    assert launched.output.count("key=") == 1
    assert "▀" in launched.output


def test_the_demo_is_resumed(demo):
    Remote(demo).to_actions().do("next-round", after=1)
    demo.stop()
    assert Remote(demo.start()).state.round == 2


def test_ctrl_c_stops_it_cleanly_with_screens_connected(launched):
    need(os.name == "posix", "signals")
    tv, printed = Remote(launched).tv(), launched.output
    assert launched.stop(signal.SIGINT) == 0
    assert until(lambda: tv.ended)
    assert launched.output == printed, "the server had to cut a stream off"
    assert not any(log.stat().st_size for log in launched.database.parent.glob("*-wal"))


def test_a_port_in_use_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = launch(
            "--host", "127.0.0.1", "--port", taken.getsockname()[1], "--data-dir", tmp_path, "--no-browser"
        )
    assert "is in use" in one_sentence(result)


def test_a_missing_venv_module_gets_one_sentence(tmp_path):
    shutil.copy(ROOT / "run.py", tmp_path)
    shutil.copytree(ROOT / "requirements", tmp_path / "requirements")
    (tmp_path / "venv.py").write_text("raise ImportError")
    result = subprocess.run([sys.executable, "run.py"], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert "install its venv module" in result.stderr.splitlines()[-1]
    assert "Traceback" not in result.stderr


def test_a_second_launch_points_to_the_running_one(demo):
    result = launch(
        "--data-dir", demo.folder / "data", "--host", "127.0.0.1", "--port", free_port(), "--no-browser"
    )
    assert result.returncode == 0
    assert "already running" in result.stdout
    assert all(f"{who}: {link}" in result.stdout for who, link in demo.links.items())


def test_runserver_serves_the_stream(tmp_path):
    server = Server(tmp_path, NECK_DATA_DIR=str(tmp_path / "data"))
    server.command = [sys.executable, "manage.py", "runserver", str(server.port), "--noreload"]
    with server:
        assert Remote(server).tv().hears("Lobby")


def test_backup_and_restore_by_hand(demo, tmp_path):
    table, data, copy = Remote(demo), ("--data-dir", demo.folder / "data"), tmp_path / "friday.sqlite3"
    before = table.state
    assert launch("backup", copy, *data).returncode == 0
    table.play_a_round()
    assert "stop it first" in one_sentence(launch(*data, "restore", copy))
    demo.kill()
    assert "not a backup" in one_sentence(launch(*data, "restore", ROOT / "run.py"))
    assert "before-restore" in launch(*data, "restore", copy).stdout
    assert table.state == before

    demo.database.write_bytes(b"scrambled" * 999)
    assert "restore command" in one_sentence(
        launch(*data, "--no-browser", "--host", "127.0.0.1", "--port", demo.port)
    )
    assert "damaged" in launch(*data, "restore", copy).stdout
    assert Remote(demo.start()).state == before


def test_data_from_a_newer_release_is_refused_untouched(demo):
    demo.stop()
    sql(
        demo,
        "INSERT INTO django_migrations (app, name, applied) VALUES ('chases', '9999_future', '2099-01-01')",
    )
    before = demo.database.read_bytes()
    result = launch(
        "--data-dir", demo.folder / "data", "--no-browser", "--host", "127.0.0.1", "--port", demo.port
    )
    assert "newer release" in one_sentence(result)
    assert demo.database.read_bytes() == before


def test_the_import_command(tmp_path):
    file, data = tmp_path / "party.csv", ("--data-dir", tmp_path / "data")
    file.write_text("name,dex,per,proficiency,ac,hp\nAda,2,1,3,15,27\n\nname,type,toughness\nBess,boat,4\n")
    printed = json.loads(launch("import", file, "--dry-run", *data).stdout)
    assert (
        printed["characters"][0].items()
        >= {"name": "Ada", "dex": 2, "per": 1, "proficiency": 3, "ac": 15, "hp": 27}.items()
    )
    assert printed["vehicles"][0].items() >= {"name": "Bess", "type": "boat", "toughness": 4}.items()
    assert not list(tmp_path.glob("data/*.sqlite3"))
    assert "2 new, 0 updated" in launch("import", file, *data).stdout
    assert "0 new, 0 updated, 2 unchanged" in launch("import", file, *data).stdout
    assert "No such file" in one_sentence(launch("import", tmp_path / "missing.csv", *data))


@pytest.mark.parametrize("word", COMMANDS)
def test_each_word_is_a_management_command(word):
    assert get_commands()[word.replace("-", "_")] == "config"


def test_a_command_has_its_own_help_and_refuses_a_wrong_option(tmp_path):
    printed = launch("import", "--help", "--data-dir", tmp_path).stdout
    assert "--dry-run" in printed
    assert "--pythonpath" not in printed
    refused = launch("backup", "--dry-run", "--data-dir", tmp_path)
    assert refused.returncode == 2
    assert "neck-and-neck backup: error: unrecognized arguments: --dry-run" in refused.stderr
