"""A GM, a TV and phones, each in a browser context of its own, under a name that is not localhost."""

import os
import re
import shutil
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from playwright.sync_api import Error, expect

from tests.clients import Remote

_USUAL_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "C:/Program Files/Google/Chrome/Application/chrome.exe",
    "C:/Program Files (x86)/Microsoft/Edge/Application/msedge.exe",
)
# The browser reports a refusal's status, and a lost connection, as console errors of its own.
_NOT_OURS = re.compile(
    r"Failed to load resource: (net::|the server responded with a status of 4(03|09|22))|htmx:error"
)


_AWAIT_REPLY = """void (window.reply = new Promise((done) => {
  document.addEventListener('htmx:finally:request', ({detail: {ctx: {sourceEvent}}}) => {
    if (sourceEvent?.isTrusted && sourceEvent.type != 'input') done('shown')
  });
  setTimeout(done, 15000, 'never came');
}))"""
_NOTE_RETURN = "addEventListener('pageshow', () => window.left = false)"

# The beats' own clock. At its real pace a TV falls far behind a test, and may take 20 s to show the present.
_HURRY_THE_BEATS = """(() => {
  const FASTER = 10, now = performance.now.bind(performance), wait = setTimeout;
  const isTheStorys = () => /(beats|acting)\\b.*\\.js/.test(new Error().stack.split('\\n')[3]);
  performance.now = () => now() * FASTER;
  window.setTimeout = (run, ms, ...more) => wait(run, isTheStorys() ? ms / FASTER : ms, ...more);
})()"""


def find_chromium():
    names = (os.environ.get("NECK_BROWSER", "chromium"), "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None) or next(
        filter(lambda p: Path(p).exists(), _USUAL_PLACES), None
    )


def open_chromium(playwright, path, *arguments):
    # No other name resolves, so nothing can leave this machine.
    rules = "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    return playwright.chromium.launch(
        executable_path=path,
        args=[rules, "--no-proxy-server", *arguments],
        ignore_default_args=["--disable-back-forward-cache"],  # people's browsers have it on
    )


def go_back(page):
    """Press Back. Playwright's own waits for a load event, and the back/forward cache fires none."""
    page.evaluate("window.left = true; history.back()")
    for _ in range(300):
        with suppress(Error):  # the page may be between two documents
            if page.evaluate("!window.left && document.readyState == 'complete'"):
                return page
        page.wait_for_timeout(50)
    raise AssertionError("Back led nowhere")


def button(scope, name):
    return scope.get_by_role("button", name=re.compile(rf"^{re.escape(name)}(\W|$)")).first


class Screen:
    def __init__(self, page):
        self.page, self.dialog, self.log = page, page.locator("#dialog"), page.locator("#log")

    def live(self):
        expect(self.page.locator("#connection")).to_have_attribute("data-state", "live")
        return self

    def press(self, name, within=None):
        """Press a button, in the dialog if one is open, and wait until its reply has been shown."""
        scope = (
            self.page.locator(within) if within else self.dialog if self.dialog.is_visible() else self.page
        )
        target = button(scope, name)
        self.page.evaluate(_AWAIT_REPLY)
        target.click()
        try:
            assert self.page.evaluate("window.reply") != "never came"
        except Error as error:
            if "navigation" not in error.message:  # the press may have led to another page
                raise
        return self

    def fill(self, fields):
        for label, value in fields.items():
            field = self.page.get_by_label(label, exact=True).locator("visible=true").first
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(str(value))
        return self

    def form(self, opener, fields, submit):
        self.press(opener).fill(fields).press(submit)
        expect(self.dialog).to_be_hidden()
        return self

    def faces(self, *faces):
        if len(faces) > 1:
            for pad, face in zip(self.dialog.locator("fieldset").all(), faces, strict=True):
                pad.get_by_label(str(face), exact=True).check()
        self.press("That’s my roll" if len(faces) > 1 else str(faces[0]))
        expect(self.dialog).to_be_hidden()
        return self

    def reads(self, text):
        expect(self.log).to_contain_text(text)
        return self


class Phone(Screen):
    def asked(self, text):
        expect(self.page.locator("#dock")).to_contain_text(text)
        return self

    def act(self, action, target=None):
        self.press(action, "#hand")
        return self.press(target) if target else self

    def real(self, *faces):
        return self.press("Real dice", "#dock").faces(*faces)

    def roll(self):
        return self.press("Roll", "#dock")


class Console(Screen):
    def add(self, side, vehicle, crew=None, **more):
        fields = {"Vehicle or creature": vehicle, **({"Crew": crew} if crew else {}), **more}
        return self.form(f"Add a {side}", fields, "Add")

    def settings(self, fields):
        running = button(self.page, "Settings").count()
        return self.form("Settings" if running else "Speed, terrain", fields, "Save")

    def act(self, who, action, target=None):
        self.press(who, "#roster").press(action)
        return self.press(target) if target else self

    def real(self, who, *faces):
        return self.press(f"Real dice for {who}", "#owed").faces(*faces)

    def set(self, vehicle, fields):
        self.press(vehicle, "#roster").fill(fields).press("Save")
        expect(self.dialog).to_be_hidden()
        return self


class Room:
    def __init__(self, chromium, server, hurried=False):
        self.hurried = hurried
        self.chromium, self.server, self.contexts, self.errors = chromium, server, [], []

    def link(self, who):
        return self.server.links[who].replace("127.0.0.1", "table.test")

    def new_context(self, options):
        context = self.chromium.new_context(**options)
        context.add_init_script(_NOTE_RETURN)
        return context

    def open(self, link, width, height, **options):
        options.setdefault("reduced_motion", "reduce")
        self.contexts.append(self.new_context({"viewport": {"width": width, "height": height}, **options}))
        page = self.contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on(
            "console", lambda m: m.type != "error" or _NOT_OURS.search(m.text) or self.errors.append(m.text)
        )
        page.goto(link)
        return page

    @cached_property
    def gm(self):
        return Console(self.open(self.link("GM"), 1366, 768)).live()

    @cached_property
    def tv(self):
        page = self.open(self.link("TV"), 1920, 1080)
        if self.hurried:
            page.add_init_script(_HURRY_THE_BEATS)
            page.evaluate(_HURRY_THE_BEATS)
        return Screen(page).live()

    @cached_property
    def table(self):
        """For setting a scene quickly, where the test is about something else."""
        return Remote(self.server)

    def guest(self, link=None, width=360, **options):
        return self.open(link or self.link("Players"), width, 740, has_touch=True, is_mobile=True, **options)

    def phone(self, name, **options):
        page = self.guest(**options)
        button(page.locator("#seats"), name).click()
        page.wait_for_selector("#dock")
        return Phone(page).live()

    def newcomer(self, name, fields=None):
        phone = Phone(self.guest())
        phone.page.get_by_role("link", name="Make a character").click()
        phone.fill({"Name": name, **(fields or {})})
        button(phone.page, "Take my seat").click()
        phone.page.wait_for_selector("#dock")
        return phone.live()

    def goto(self, screen, path):
        screen.page.goto(f"http://table.test:{self.server.port}{path}")
        return screen.page

    def close(self):
        for context in self.contexts:
            context.close()
