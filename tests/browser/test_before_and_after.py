"""The garage, imports, the forecast and history."""

import re

from playwright.sync_api import expect

from tests.browser.screens import button, go_back


def follow(page, name):
    page.get_by_role("link", name=name).first.click()
    page.wait_for_load_state()


def test_the_garage(room):
    gm, page = room.gm, room.gm.page
    follow(page, "Garage")
    follow(page, "New vehicle")
    gm.fill({"Name": "Old Bess", "Type": "Armored car", "Toughness": "5"})
    expect(page.locator("#figures")).to_contain_text(re.compile(r"AC\s*21\s*HP\s*65"))
    gm.press("Save").press("Copy Old Bess").fill({"Name": "Young Bess"}).press("Save").press(
        "Archive Old Bess"
    )
    gm.fill({"Search the garage": "bess"})
    expect(page.locator("#shelf h3")).to_have_text(["Young Bess"])


def test_importing_by_upload_and_by_pasting(room, tmp_path):
    gm, page = room.gm, room.goto(room.gm, "/garage/import/")
    with page.expect_download() as template:
        page.get_by_role("link", name="Characters template").click()
    page.get_by_label("PDF, JSON").set_input_files(template.value.path())
    gm.press("Preview")
    expect(page.locator("main")).to_contain_text("Pistol: ranged, +5, 1d8 + 3")
    gm.press("Import")
    follow(page, "Import")
    gm.fill({"Or paste stat blocks, cells or JSON": "Name\tHP\ngetaway driver\tmany"}).press("Preview")
    expect(page.get_by_role("alert").first).to_contain_text("Row 2, HP")
    gm.fill({"Or paste stat blocks, cells or JSON": "Name\tHP\nGetaway driver\t40"}).press("Preview")
    expect(page.get_by_role("heading", name="Getaway driver")).to_be_visible()
    expect(go_back(page).get_by_label("Or paste")).to_have_value("Name\tHP\nGetaway driver\t40")
    gm.press("Preview").press("Import")
    expect(page.locator("main")).to_contain_text("0 new, 1 updated")

    too_big = tmp_path / "big.csv"
    too_big.write_bytes(b" " * (10 * 2**20 + 1))
    follow(page, "Import")
    page.get_by_label("PDF, JSON").set_input_files(too_big)
    gm.press("Preview")
    expect(page.locator("main")).to_contain_text("over 10 MB")


def test_preparing_on_tuesday_and_playing_on_friday(room):
    gm, page, tv = room.gm, room.gm.page, room.tv
    follow(page, "Chases")
    gm.press("For later Last coach to the border")
    forecast = page.locator(".forecast")
    expect(forecast).to_contain_text(re.compile(r"Escape\s*\d+%.*Vesper.*choosing automatically", re.DOTALL))
    gm.form(
        "Name and notes",
        {"Name": "Friday night", "Your notes, which only you see": "The sheriff lies."},
        "Save",
    )
    gm.press("Add a pursuer").fill({"Vehicle or creature": "Tank"}).press("Add")
    expect(forecast).to_contain_text("Tank")
    expect(forecast.locator("progress")).to_have_count(0, timeout=60_000)
    expect(tv.page.locator("main")).not_to_contain_text("Friday")
    gm.press("Put it on the table").live().press("Start the chase")
    expect(tv.page.locator("#distance")).not_to_contain_text("Pickup")
    gm.press("Bring on")
    tv.reads("Pickup joins the chase")
    follow(page, "Tables")
    gm.fill({"The table’s name": "Sunday club"}).press("New table")
    expect(page.locator("#controls")).to_contain_text("Sunday club")


def test_history_replay_exports_and_deleting(sample):
    table, gm, page, tv = sample.table, sample.gm, sample.gm.page, sample.tv
    phone = sample.phone("Nyx")
    table.to_actions().do("harm", dice="7", kind="damage", targets=table["Nyx"].id)
    table.do("vehicle", subject=table["Motorcycle"].id, hp=0)
    table.do("end", outcome="escaped")

    follow(page, "History")
    gm.fill({"Vehicle": "zeppelin"})
    expect(page.locator("#found")).to_contain_text("No chase matches")
    gm.fill({"Vehicle": "police"})
    follow(page, "The getaway")
    expect(page.locator(".chart")).to_have_count(3)
    expect(page.locator("#closing-hp")).to_have_value(re.compile("Nyx: 15/22 HP"))
    button(page, "Copy").click()
    expect(button(page, "Copied")).to_be_visible()
    gm.press("Edit name and notes").fill({"Your notes, which only you see": "Nyx owes a favour."}).press(
        "Save"
    )
    expect(page.locator(".notes")).to_have_text("Nyx owes a favour.")
    with page.expect_download() as recap:
        page.get_by_role("link", name="Markdown recap").click()
    assert "Motorcycle is wrecked" in recap.value.path().read_text(encoding="utf-8")

    follow(page, "Motorcycle is wrecked")
    expect(page.locator("#distance")).to_contain_text("wrecked")
    link = page.url
    button(page, "Previous").click()
    expect(page.locator("#distance")).not_to_contain_text("wrecked")
    assert page.url != link
    page.get_by_label("Show on the TV").check()
    page.get_by_label("Step", exact=True).fill("1")
    expect(tv.page.locator("#spotlight")).to_contain_text("Waiting for Vesper")
    button(page, "Play").click()
    tv.reads("Vesper · Chase check")
    follow(page, "Close")
    expect(tv.page.locator("#overlay")).to_contain_text("escaped")

    follow(phone.page, "History")
    follow(phone.page, "Totals")
    expect(phone.page.locator("tbody")).to_contain_text("Nyx")
    assert "favour" not in sample.goto(phone, f"/history/{table.chase_id}/").content()

    follow(page, "Delete")
    gm.press("Delete it").press("Restore The getaway")
    follow(page, "Tables")
    with page.expect_download() as everything:
        page.get_by_role("link", name="Export everything").click()
    page.get_by_label("An earlier export").set_input_files(everything.value.path())
    gm.press("Import everything")
    expect(page.locator("main")).to_contain_text("5 with nothing newer")


def test_a_calculators_link_can_be_shared(room):
    page = room.open(f"http://table.test:{room.server.port}/collision/", 360, 740)
    page.get_by_label("Speed", exact=True).fill("130 km/h")
    expect(page.locator("#result")).to_contain_text("8d8")
    button(page, "Roll").click()
    expect(page.locator("#rolled")).to_contain_text("to the vehicle")
    expect(room.open(page.url, 360, 740).locator("#result")).to_contain_text("8d8")

    page.goto(page.url.split("/collision/")[0] + "/push/?feet=5&method=ladder&into=creature")
    button(page, "Thunderwave").click()
    expect(page.locator("[name=feet]")).to_have_value("10")
    assert page.evaluate("new FormData(document.querySelector('main form')).get('method')") == "ladder"
    expect(page.locator("#result")).to_contain_text("The creature in the path")
