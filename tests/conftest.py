import gc
import os
import random
from pathlib import Path
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, settings

from tests.dice import seeded_dice
from tests.forks import ForkedServer
from tests.head_start import QuickServer
from tests.plain_party import plain_getaway, plain_party
from vehicles.sample_party import sample_party

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

MOST_WORKERS = 6  # each may have a browser and a server, and more would only wait for the longest test
gc.set_threshold(50_000)  # at the usual 700, looking for garbage takes a tenth of the time


def pytest_xdist_auto_num_workers(config):
    """Folders are shared out. A few files, or tests chosen by name, would be done before workers had started."""
    has_folders = any(Path(name).is_dir() for name in config.args)
    if not has_folders or config.option.keyword or config.option.capture == "no":
        return 0
    cores = os.cpu_count() or 1
    return min(cores + 1, MOST_WORKERS)  # one more, since a worker often waits for a browser or a server


@pytest.hookimpl(trylast=True)  # after pytest-django has put the tests that use its database first
def pytest_collection_modifyitems(items):
    """The long tests go first, so that no worker is left with them at the end."""
    items.sort(key=lambda item: item.path.parent.name != "browser")


@pytest.fixture(autouse=True, scope="session")
def _plain_party():
    """So that no test's figures change with the classes, or with the sample chase."""
    with (
        patch("chases.services.setups.sample_party", plain_party),
        patch("chases.services.tables.ready_scenario", plain_getaway),
    ):
        yield


@pytest.fixture(autouse=True)
def _seeded_dice():
    with seeded_dice():
        yield


@pytest.fixture
def real_party(monkeypatch):
    """The sample party with its classes and powers. Ask for it before `game`."""
    monkeypatch.setattr("chases.services.setups.sample_party", sample_party)


@pytest.fixture
def game(db, monkeypatch):
    """The sample chase through Django's test client, with seeded dice, waiting for Vesper's chase check."""
    from tests.chases.game import Game

    monkeypatch.setattr("chases.storage.steps.DICE", random.Random(5))
    return Game()


def _running(server):
    with server:
        yield server
    assert "Traceback" not in server.output


@pytest.fixture
def demo(tmp_path):
    """A real server with the sample chase, and the plain party in it."""
    yield from _running(ForkedServer(tmp_path, "--demo"))


@pytest.fixture
def launched(tmp_path):
    """The same from a real launch, for tests of how it starts and stops."""
    yield from _running(QuickServer(tmp_path, "--demo"))
