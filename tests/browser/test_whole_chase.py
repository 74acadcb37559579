import re

from playwright.sync_api import expect

REAL_DICE = {"I type real dice for my side": True}


def test_a_whole_chase_from_an_empty_data_folder(room):
    gm, tv = room.gm, room.tv
    ada = room.newcomer("Ada", {"Dex modifier": "+2", "Per (Wis modifier)": 2})
    bo = room.newcomer("Bo", {"Weapon": "Pistol", "Kind": "Ranged", "To hit": 5, "Damage dice": "d8+2"})
    expect(tv.page.locator("#overlay")).to_contain_text("Ada joined Bo joined")

    gm.press("New chase").live().add("quarry", "Sedan").add("pursuer", "Police car", "Wheelman")
    gm.settings(REAL_DICE).press("Start the chase")

    expect(tv.page.locator("#spotlight")).to_contain_text("Waiting for Ada and the GM")
    ada.asked("Chase check for Sedan").asked("d20 + 4").real(2)
    gm.real("Wheelman", 15)
    tv.reads("Police car outdrives Sedan, 21 to 6.")
    expect(tv.page.locator("#distance")).to_contain_text("Police car, Neck and Neck")

    bo.act("Feed the Flames")
    expect(tv.page.locator("#distance")).to_contain_text("advantage")
    ada.act("Unexpected Turn")
    gm.real("Wheelman", 1)
    tv.reads("Police car drops back to Close.")

    gm.act("Wheelman", "Ram", "Sedan").real("Wheelman", 20).real("Wheelman", 6)
    ada.asked("Crash check for Sedan").real(3)
    gm.real("The GM", 7).real("The GM", 10).real("The GM", 9)
    ada.asked("Dex save against the crash").asked("vs DC 12").real(15)
    bo.asked("Dex save against the crash").real(2)
    tv.reads("Ada takes 4 damage.").reads("Bo takes 9 damage.").reads("d20: 2 vs DC 12").reads("real dice")
    expect(tv.page.locator("#distance")).to_contain_text("24/40 HP")

    gm.press("Undo")
    bo.asked("Dex save against the crash")
    gm.press("Redo").press("Next round")
    ada.real(10)
    gm.real("Wheelman", 10)
    bo.act("Pistol", "Police car").roll()
    tv.reads("app dice")
    if bo.page.locator("#dock.owing").count():
        bo.roll()
    ada.act("Ram", "Police car").asked("Ram Police car").press("Take back", "#dock")
    ada.act("Gun It").real(16)
    tv.reads("Police car drops back to Losing Them.")

    gm.press("Next round")
    ada.real(20)
    gm.real("Wheelman", 1).press("Next round")
    ada.real(10)
    gm.real("Wheelman", 10).press("Next round")
    tv.reads("Police car is left behind.")
    gm.press("End it: escaped")
    expect(tv.page.locator("#overlay h2")).to_have_text("escaped!")
    ada.asked("The chase is over")

    gm.page.get_by_role("link", name="History", exact=True).click()
    gm.page.get_by_role("link", name=re.compile("escaped")).click()
    gm.page.get_by_role("link", name="Full log").click()
    gm.reads("Sedan has escaped!")


def test_from_first_launch_to_a_chase_of_ones_own_in_under_ten_clicks(room):
    gm = room.gm
    room.newcomer("Ada")
    gm.press("New chase").live()
    for name in ("Add a quarry", "Add", "Add a pursuer", "Add", "Start the chase"):
        gm.press(name)
    room.tv.reads("Round 1")


def test_the_empty_console_seats_the_sample(room):
    room.gm.press("Seat the sample chase").live()
    expect(room.gm.page.locator("#distance li")).to_have_count(4)
