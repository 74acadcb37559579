import subprocess
import sys

import psycopg
import pytest

from tests.clients import race
from tests.needs import need
from tests.nginx import tls_proxy
from tests.postgres import Hosted, Postgres, find_postgres
from tests.servers import ROOT, clean_environment, free_port, launch, until

SETTINGS = {
    "DATABASE_URL": "postgres://127.0.0.1:1/none",
    "NECK_HOSTS": "table.test",
    "NECK_SECRET_KEY": "only for tests " * 4,
}


@pytest.fixture(scope="module")
def running_postgres():
    need(find_postgres(), "PostgreSQL’s server")
    with Postgres() as server:
        yield server


@pytest.fixture
def postgres(running_postgres):
    """The first test's server migrates it. Each test leaves it with no GM, and so with no games."""
    yield running_postgres
    with psycopg.connect(running_postgres.url) as connection:
        connection.execute("TRUNCATE auth_user RESTART IDENTITY CASCADE")


@pytest.mark.parametrize("missing", ["NECK_HOSTS", "NECK_SECRET_KEY"])
def test_it_refuses_to_start_without_a_key_and_host_names(missing):
    result = launch(env=SETTINGS | {missing: ""})
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert missing in result.stderr


def test_it_passes_the_deployment_checks():
    command = [sys.executable, "manage.py", "check", "--deploy", "--fail-level=WARNING"]
    result = subprocess.run(
        command, cwd=ROOT, env=clean_environment(**SETTINGS), capture_output=True, text=True
    )
    assert result.returncode == 0, result.stderr


def test_a_roll_on_one_process_reaches_screens_on_another_even_after_postgresql_restarts(postgres, tmp_path):
    with postgres.server(tmp_path / "one") as one, postgres.server(tmp_path / "two") as two:
        table = Hosted(one, postgres)
        screens = [table.tv(table.browser(two)) for _ in range(30)]
        table.do("roll", table.seat("Vesper"), roll=table.owed_by("Vesper"), first=9)
        assert all(screen.hears("9 + 5 = 14") for screen in screens)
        assert (
            postgres.query("SELECT count(*) FROM pg_stat_activity WHERE backend_type = 'client backend'")[0][
                0
            ]
            < 20
        )

        postgres.control("restart")
        roll = {"dice": "d6", "why": "After the restart", "once": "again"}
        until(lambda: table.send("dice", **roll).status_code == 200)
        assert all(screen.hears("After the restart") and not screen.ended for screen in screens)
        assert table.state == table.folded()
        assert table.browser().get("/sign-up/").status_code == 403


def test_a_password_reset_by_command_ends_the_gms_streams(postgres, tmp_path):
    with postgres.server(tmp_path) as server:
        table = Hosted(server, postgres)
        phone, tv = table.seat("Vesper"), table.tv()
        streams = [table.gm.watch(table.console), table.gm.watch(f"{table.console}seat/1/")]
        assert launch("add-gm", "ada", input="another long password", env=postgres.settings).returncode == 0
        table.do("roll", phone, roll=table.owed_by("Vesper"), first=9)
        tv.hears("9 + 5 = 14")
        until(lambda: all(stream.ended for stream in streams), seconds=10)
        for stream in streams:
            assert "9 + 5 = 14" not in stream.text
            assert "event: bye" in table.gm.get(stream.feed).text


def test_racing_submissions_across_processes_have_one_winner(postgres, tmp_path):
    with postgres.server(tmp_path, workers=2) as server:
        table = Hosted(server, postgres)
        address, roll = table.address("roll"), table.owed_by("Vesper")
        statuses = race(lambda n: table.gm.post(address, {"roll": roll, "once": n}).status_code)
        assert sorted(statuses) == [200] + [409] * 49


def test_the_documented_proxy_passes_the_stream(postgres, tmp_path):
    port = free_port()
    with (
        postgres.server(tmp_path, workers=2) as server,
        tls_proxy(tmp_path, port, server, "table.test") as proxied_browser,
    ):

        class Proxied(Hosted):
            def browser(self):
                return proxied_browser()

        table = Proxied(server, postgres)
        tv = table.tv()
        table.do("roll", table.seat("Vesper"), roll=table.owed_by("Vesper"), first=9)
        assert tv.hears("9 + 7 = 16")
        assert f"Join at table.test:{port}" in tv.text
        assert table.gm.get("/health/").headers["Strict-Transport-Security"] == "max-age=31536000"
