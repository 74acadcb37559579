import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.screens import Room, find_chromium, open_chromium
from tests.forks import ForkedServer
from tests.needs import need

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


def _room(chromium, folder, *arguments):
    with ForkedServer(folder, *arguments) as server:
        room = Room(chromium, server, hurried=True)
        yield room
        room.close()
    assert room.errors == []
    assert "Traceback" not in server.output


@pytest.fixture
def room(chromium, tmp_path):
    """A table with nobody at it, and no chase."""
    yield from _room(chromium, tmp_path)


@pytest.fixture
def sample(chromium, tmp_path):
    """The sample chase, with the plain party in it."""
    yield from _room(chromium, tmp_path, "--demo")
