import re
import secrets

from playwright.sync_api import expect

from rules.model.events import LOG_TAIL
from tests.browser.screens import Phone, button

SMALL_TARGETS = """() => [...document.querySelectorAll('a, button, select, summary, input:not([type=hidden])')]
  .filter((target) => target.checkVisibility())
  .map((target) => [target.outerHTML, (target.closest('.check') || target).getBoundingClientRect()])
  .filter(([, box]) => box.width < 43.9 || box.height < 43.9).map(([html]) => html)"""
SIDEWAYS = """[...document.querySelectorAll('html, .phone-scroll, dialog')]
  .some((each) => each.scrollWidth > each.clientWidth)"""

PLACES = """Object.fromEntries([...document.querySelectorAll('#hand button, #dock')]
  .map((each) => [each.id, JSON.stringify(each.getBoundingClientRect())]))"""


def test_big_targets_and_no_sideways_scrolling_at_320_px(sample):
    def thumbable(page):
        assert page.evaluate(SMALL_TARGETS) == []
        assert not (page.evaluate(SIDEWAYS))
        assert page.evaluate("innerWidth") == 320

    sample.table.do("figures", subject=sample.table["Nyx"].id, name="W" * 30)
    guest = sample.guest(width=320)
    thumbable(guest)
    guest.get_by_role("link", name="Make a character").click()
    guest.wait_for_selector("#figures")
    thumbable(guest)
    phone = sample.phone("Vesper", width=320)
    thumbable(phone.page)
    thumbable(phone.press("Real dice").page)
    phone.faces(10)
    sample.table.send("vehicle", subject=sample.table["Police car 1"].id, band=1)
    thumbable(phone.act("Hand crossbow").page)
    thumbable(phone.press("Police car 1").page)


def test_youre_up_is_unmistakable_and_an_attack_is_three_taps(sample):
    phone = sample.phone("Tuck")
    phone.page.evaluate("window.buzzes = 0; navigator.vibrate = () => buzzes++; 0")
    phone.page.locator("h1").tap()
    expect(phone.page).not_to_have_title(re.compile("You’re up"))
    sample.table.to_actions()
    expect(phone.page).to_have_title(re.compile("You’re up"))
    assert phone.asked("You’re up").page.evaluate("buzzes") == 1
    for scope, name in (("#hand", "Shortbow"), ("#dialog", "Police car 1"), ("#dock", "Roll")):
        button(phone.page.locator(scope), name).tap()
    phone.asked("vs a hidden AC")


def test_one_phone_holds_two_characters(sample):
    phone = sample.phone("Tuck")
    phone.page.get_by_role("link", name="Play a second character").click()
    button(phone.page, "Vesper").click()
    phone.asked("Vesper: Chase check").roll()
    expect(phone.page.locator(".held h2")).to_have_text(["Vesper", "Tuck"])

    def is_in_view(name):
        hand = phone.page.locator(f".held[aria-label={name}]")
        expect(hand.locator(".tiles button").first).to_be_in_viewport(ratio=1)
        expect(phone.page.locator(".held:visible")).to_have_count(1)

    is_in_view("Vesper")
    button(phone.page.locator("#switch"), "Tuck").click()
    is_in_view("Tuck")
    sample.table.do("harm", dice="1", kind="damage", targets=sample.table["Tuck"].id)
    phone.reads("Tuck takes 1")
    is_in_view("Tuck")
    phone.act("Pass")
    is_in_view("Vesper")


def test_a_live_update_wipes_no_typing_closes_no_menu_and_moves_no_button(sample):
    table, phone, gm = sample.table.to_actions(), sample.phone("Tuck"), sample.gm
    phone.page.evaluate("document.fonts.ready")
    before = phone.page.evaluate(PLACES)
    phone.act("Something else").fill({"What do you do?": "I throw the"})
    gm.press("Damage or heal").fill({"How much?": "2d", "Nyx": True})

    table.do("add-vehicle", source="tank", crew="usual", side="pursuer", count=3, band=0)
    expect(button(phone.page, "Board")).to_be_visible()
    assert before.items() < phone.page.evaluate(PLACES).items()
    table.do("ask", check="dex", people=table["Tuck"].id, why="A very sudden and rather long-winded pothole")
    phone.asked("pothole")
    expect(gm.page.locator("#owed")).to_contain_text("pothole")
    phone.page.keyboard.type(" anchor")
    expect(phone.page.get_by_label("What do you do?")).to_have_value("I throw the anchor")
    assert phone.page.evaluate(PLACES).items() < before.items()

    gm.press("Apply")
    expect(gm.dialog).to_contain_text("how many sides")
    expect(gm.page.get_by_label("How much?")).to_have_value("2d")
    expect(gm.dialog.get_by_label("Nyx")).to_be_checked()


def test_a_card_comes_once_with_a_buzz_and_disturbs_nothing(sample):
    table, phone = sample.table.to_actions(), sample.phone("Tuck")
    page, card = phone.page, phone.page.locator("#card")

    def hit(amount):
        table.do("harm", dice=amount, kind="damage", targets=table["Tuck"].id)

    def shows_no_card():
        table.do("dice", dice="d4", why=(marker := secrets.token_hex(4)))
        phone.reads(marker)
        assert card.inner_text() == ""

    page.evaluate("window.buzzes = 0; navigator.vibrate = () => buzzes++; document.fonts.ready")
    expect(page.locator("#crew li").last).to_be_in_viewport(ratio=1)
    before = page.evaluate(PLACES)
    phone.act("Something else").fill({"What do you do?": "I throw the"})
    hit("7")
    expect(card).to_contain_text("7 damage. 17 HP left.")
    page.keyboard.type(" anchor")
    expect(page.get_by_label("What do you do?")).to_have_value("I throw the anchor")
    assert page.evaluate(PLACES) == before
    assert page.evaluate("buzzes") == 1

    sample.gm.press("Undo")
    expect(page.locator("#crew")).to_contain_text("Tuck 24/24")
    assert card.inner_text() == ""
    page.reload()
    sample.gm.press("Redo")
    expect(page.locator("#crew")).to_contain_text("Tuck 17/24")
    shows_no_card()

    page.context.set_offline(True)
    hit("2")
    page.context.set_offline(False)
    expect(card).to_contain_text("2 damage")
    page.reload()
    shows_no_card()


def test_a_result_outlasts_the_log_but_not_an_undo(sample):
    table, phone = sample.table.to_actions(), sample.phone("Tuck")
    result = phone.page.locator("#result")
    phone.act("Pass")
    expect(result).to_have_text("Tuck passes.")
    sample.gm.press("Undo")
    expect(result).to_have_text("Your rolls show here.")
    phone.act("Pass")
    for number in range(LOG_TAIL + 3):
        table.do("dice", dice="d4", why=f"Number {number}")
        phone.reads(f"Number {number}")
    expect(result).to_have_text("Tuck passes.")
    phone.page.reload()
    expect(result).to_have_text("Tuck passes.")


def test_a_double_tap_does_not_make_the_next_roll_too(sample):
    table, phone = sample.table.to_actions(), sample.phone("Tuck")
    for _ in range(3):
        table.do("ask", check="dex", people=table["Tuck"].id)
    phone.page.reload()
    button(phone.page, "Roll").dblclick(delay=60)
    phone.reads("Dex save")
    table.do("dice", dice="d4", why="Afterwards")
    phone.reads("Afterwards")
    assert len(table.state.owed) == 2


def test_a_new_phone_gets_its_seat_back_with_one_tap_from_the_gm(sample):
    old, new = sample.phone("Vesper"), Phone(sample.guest()).live()
    new.press("I am Vesper")
    sample.gm.press("Allow")
    new.asked("Chase check for Van")
    expect(old.page.locator("main")).to_contain_text("You have no seat")


def test_first_loads_are_light(sample):
    def weight(page):
        page.wait_for_function("() => document.fonts.status === 'loaded'")
        entries = (
            "[...performance.getEntriesByType('navigation'), ...performance.getEntriesByType('resource')]"
        )
        return page.evaluate(f"{entries}.reduce((sum, entry) => sum + entry.transferSize, 0)")

    sample.forget_earlier_visits()
    guest = Phone(sample.guest()).live()
    joining = weight(guest.page)
    button(guest.page, "Vesper").click()
    assert 30_000 < joining + weight(guest.asked("Chase check").live().page) <= 100_000
    assert 30_000 < weight(sample.tv.page) <= 200_000
