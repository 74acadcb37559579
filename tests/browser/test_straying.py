"""Back, double clicks, Esc, many tabs and second consoles."""

import re

from playwright.sync_api import expect

from tests.browser.screens import Console, Screen, button, go_back
from tests.servers import until

_HIDE = """() => {
  Object.defineProperty(document, "hidden", {value: !document.hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""
_COUNT_STREAMS = """window.sources = [];
window.EventSource = class extends EventSource {
  constructor(address) { super(address); sources.push(this); }
};
window.streams = () => sources.filter((source) => source.readyState != 2).length;"""


def new_tab(screen, address=None):
    page = screen.page.context.new_page()
    page.add_init_script(_COUNT_STREAMS)
    page.goto(address or screen.page.url)
    return page


def test_after_back_a_form_is_a_new_submission(sample):
    table, page = sample.table, sample.goto(sample.gm, "/tables/")
    for name in ("Mondays", "Fridays"):
        page.get_by_label("The table’s name").last.fill(name)
        page.keyboard.press("Enter")
        expect(page).to_have_title(re.compile(name))
        go_back(page)

    sample.goto(sample.gm, f"{table.console}prepare/")
    button(page, "Prepare one for later").click()
    expect(page.get_by_text("Preparing")).to_be_visible()
    prepared = int(page.url.split("/")[-2])
    button(go_back(page), "New chase").click()
    page.wait_for_selector("#controls")
    on_table = table.query("SELECT current_id FROM chases_table WHERE id = ?", table.table_id)[0][0]
    assert on_table not in (prepared, table.chase_id)


def test_a_page_from_the_back_forward_cache_gets_new_keys(sample):
    page = sample.guest()
    page.get_by_role("link", name="Make a character").click()
    key = page.locator("[name=once]")
    page.wait_for_load_state()
    before = key.input_value()
    page.evaluate("window.sameLoad = true; location.assign('/rules/')")
    page.wait_for_url("**/rules/")
    assert go_back(page).evaluate("window.sameLoad")
    assert key.input_value() != before


def test_a_double_click_or_press_spares_the_button_that_takes_the_first_ones_place(sample):
    table, page = sample.table, sample.gm.page
    page.clock.set_fixed_time(0)
    page.locator("#controls .primary").hover()
    page.keyboard.press("n")
    table.do("end", outcome="escaped")
    expect(page.locator("#controls .primary")).to_have_text("New chase")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.keyboard.press("n")
    sample.gm.press("Invite players")
    assert table.query("SELECT count(*) FROM chases_chase") == [(1,)]


def test_no_way_out_of_a_dialog_throws_typing_away_unasked(sample):
    gm = sample.gm.press("Any dice")
    gm.page.keyboard.press("Escape")
    expect(gm.dialog).to_be_hidden()

    field = gm.press("Any dice").dialog.locator("[name=why]")
    field.fill("A long story")
    for _ in range(4):
        gm.page.keyboard.press("Escape")
        expect(field).to_be_visible()
    gm.page.mouse.click(5, 5)
    button(gm.dialog, "Close").click()
    button(gm.dialog, "Keep it").click()
    expect(field).to_be_focused()
    expect(field).to_have_value("A long story")
    button(gm.dialog, "Close").click()
    button(gm.dialog, "Throw it away").click()
    expect(gm.dialog).to_be_hidden()

    gm.press("Van", "#roster").dialog.locator("[name=hp]").fill("7")
    button(gm.dialog, "Add someone").click()
    expect(gm.dialog.locator("[name=hp]")).to_have_value("7")
    button(gm.dialog, "Throw it away").click()
    expect(gm.dialog.locator("#dialog-title")).to_contain_text("Add")


def test_many_tabs_leave_room_for_taps_and_all_stay_right(sample):
    gm = sample.gm
    tv = new_tab(gm, sample.link("TV"))
    tabs = [Console(new_tab(gm)).live() for _ in range(6)]
    tabs[-1].form("Any dice", {"What for?": "Seen by all"}, "Roll them")
    for screen in (gm, Screen(tv), *tabs):
        screen.reads("Seen by all")
    tv.wait_for_function("() => streams() == 1")  # with no focus

    for page in (tv, tabs[-1].page):
        page.evaluate(_HIDE)
        page.wait_for_function("() => streams() == 0")
    sample.table.do("dice", dice="d6", why="While hidden")
    tabs[-1].page.evaluate(_HIDE)
    tabs[-1].reads("While hidden").live()


def test_a_console_that_prepares_follows_its_chase_onto_the_table(sample):
    table = sample.table
    address = table.gm.post(f"{table.console}new/", {"later": "1"}).url.path
    page = sample.goto(sample.gm, address)
    expect(page.get_by_text("Preparing")).to_be_visible()
    table.gm.post(f"{address}put-on-table/")
    page.wait_for_url(f"**{table.console}")
    expect(page.get_by_text("Preparing")).to_be_hidden()


def test_a_tap_whose_reply_is_lost_is_sent_again_and_counts_once(sample):
    phone, table, tries = sample.phone("Vesper"), sample.table, []
    steps = table.query("SELECT count(*) FROM chases_step")[0][0]
    phone.press("Add bonus").dialog.locator("[name=bonus]").fill("1d4")

    def lose_the_reply(route):
        route.fetch(
            url=route.request.url.replace("table.test", "127.0.0.1"),
            headers=route.request.all_headers() | {"host": f"table.test:{sample.server.port}"},
        )
        route.abort()
        tries.append(route.request.post_data)

    phone.page.route("**/boost/", lose_the_reply)
    send = button(phone.dialog, "Add it")
    send.click()
    expect(send).to_have_attribute("aria-busy", "true")
    expect(phone.dialog).to_contain_text("On its way")
    button(phone.dialog, "Close").click()
    phone.press("Add bonus").dialog.locator("[name=bonus]").fill("1d4")
    send.click()  # out of doubt
    until(lambda: phone.page.wait_for_timeout(50) or len(tries) > 2)
    phone.page.unroute("**/boost/")
    expect(phone.page.locator("#toast")).to_have_text("That counted.")
    expect(phone.dialog).to_be_hidden()
    assert len(set(tries)) == 1
    assert table.query("SELECT count(*) FROM chases_step") == [(steps + 1,)]


def test_the_dice_pads_button_covers_no_face(sample):
    phone = sample.phone("Vesper")
    sample.table.do("boost", roll=sample.table.owed_by("Vesper"), edge="up", bonus="1d4")
    phone.asked("1d4").press("Real dice", "#dock")
    last_face = phone.dialog.locator(".pad label").last.bounding_box()
    assert button(phone.dialog, "That’s my roll").bounding_box()["y"] >= last_face["y"] + last_face["height"]


def test_a_replay_left_on_the_tv_is_ended_by_one_tap_or_by_a_restart(sample):
    gm, tv, table = sample.gm, sample.tv, sample.table
    badge, marquee = tv.page.locator("#connection"), tv.page.locator("#marquee")

    def leave_a_replay_on():
        table.gm.post(table.address("to-tv"), {"on": "on", "position": 1})
        expect(marquee).to_contain_text("Replay")

    leave_a_replay_on()
    expect(badge).to_be_hidden()
    gm.press("The TV shows a replay")
    expect(marquee).not_to_contain_text("Replay")
    expect(badge).to_be_visible()

    leave_a_replay_on()
    sample.server.kill()
    sample.server.start()
    expect(marquee).not_to_contain_text("Replay")
    expect(button(gm.page, "The TV shows a replay")).to_be_hidden()


def test_back_to_a_preview_is_the_form_and_no_error_page(sample):
    gm = sample.gm
    sample.goto(gm, f"{sample.table.console}scenario/load/")
    gm.fill({"Or its text": 'format = 1\nname = "The ferry"\n[[cast]]\nvehicle = "van"'}).press("Preview")
    expect(gm.page.locator(".card h2")).to_have_text("The ferry")
    gm.page.get_by_role("link", name="Back to chases").click()
    gm.page.wait_for_url("**/prepare/")
    go_back(gm.page)
    expect(gm.page.locator("h1")).to_have_text("Load a scenario")
    expect(gm.page.get_by_label("Or its text")).to_have_value(re.compile("The ferry"))
