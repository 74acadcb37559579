import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.quick_room import QuickRoom
from tests.browser.screens import find_chromium, open_chromium
from tests.forks import ForkedServer
from tests.needs import need
from tests.servers import free_port

expect.set_options(timeout=15_000)

_FEATURES_OFF = (
    # Each window would load its own address bar as web pages, which costs more than our page does.
    "InitialWebUI",
    "PreloadTopChromeWebUI",
    "WebUIOmniboxAimPopup",
    "WebUIOmniboxPopup",
    "WebUIReloadButton",
    # Each context would start a process that it may never use.
    "SpareRendererForSitePerProcess",
    # This list replaces Playwright's, so it repeats those of Playwright's that bear on our pages.
    "AvoidUnnecessaryBeforeUnloadCheckSync",
    "DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable",
    "HttpsUpgrades",
    "OptimizationHints",
    "PaintHolding",
)
LEAN = ("--disable-gpu", "--enable-bfcache", f"--disable-features={','.join(_FEATURES_OFF)}")


@pytest.fixture(scope="package")
def chromium():
    # The shell has no windows to draw, and runs these tests in two thirds of the time.
    shell = None if "NECK_BROWSER" in os.environ else shutil.which("chromium-headless-shell")
    path = need(shell or find_chromium(), "Chrome or Chromium: install one, or name it in NECK_BROWSER")
    with sync_playwright() as playwright:
        yield open_chromium(playwright, path, *LEAN)


@pytest.fixture(scope="package")
def open_room(chromium):
    spares = {}
    port = free_port()  # the same for every test, since the browser's cache goes by address

    def open_room(folder, *arguments):
        with ForkedServer(folder, *arguments, port=port) as server:
            room = QuickRoom(chromium, server, spares)
            yield room
            room.close()
        assert room.errors == []
        assert "Traceback" not in server.output

    return open_room


@pytest.fixture
def room(open_room, tmp_path):
    """A table with nobody at it, and no chase."""
    yield from open_room(tmp_path)


@pytest.fixture
def sample(open_room, tmp_path):
    """The sample chase, with the plain party in it."""
    yield from open_room(tmp_path, "--demo")
