"""What an import does to a garage that has things in it."""

import json
import re
from io import StringIO

import pytest
from django.core.management import call_command

from chases.services.tables import new_table
from tests.chases.game import signed_in
from tests.clients import words
from tests.forms import filled_in
from vehicles.importers import read_file
from vehicles.importers.drafts import Draft, Findings
from vehicles.importers.extras import Extras
from vehicles.importers.saving import save_drafts
from vehicles.models import Character, OwnType, Vehicle, weapon_row

HEADER = "name,dex,per,proficiency,ac,hp,drives,weapon,ranged,to hit,damage\n"
LEVEL_4 = HEADER + "Scout,+3,+2,2,15,27,no,Bow,yes,5,1d8+3"
LEVEL_5 = HEADER + "Scout,+3,+2,3,16,35,no,Bow,yes,6,1d8+3"
NPC = HEADER + "Scout,+2,+1,2,13,16,no,Shortsword,no,4,1d6+2"
STRONG_NPC = HEADER + "Scout,+5,+4,4,18,99,no,Shortsword,no,9,1d6+5"
CROWBAR = weapon_row("Crowbar", False, None, "1d6")


@pytest.fixture
def gm(db):
    return signed_in("gm")


def preview(gm, text):
    return gm.post("/garage/import/", {"pasted": text})


def confirm(gm, page, **typed):
    return gm.post("/garage/import/confirm/", filled_in(page, **typed), follow=True)


def bring(gm, text, **typed):
    return words(confirm(gm, preview(gm, text), **typed))


def by_hand(**values):
    scout = Character.objects.get()
    for name, value in values.items():
        setattr(scout, name, value)
    scout.save()
    return scout


def weapons(character):
    return [(weapon["name"], weapon["to_hit"]) for weapon in character.weapons]


def seat(gm, character, table="Fridays"):
    new_table(gm.user.pk, table).seats.create(character=character)


def test_a_new_level_keeps_what_was_made_by_hand_and_shows_old_beside_new(gm):
    bring(gm, LEVEL_4)
    seat(gm, by_hand(proficient=True, ac=17, weapons=[*Character.objects.get().weapons, CROWBAR]))
    page = preview(gm, LEVEL_5)
    assert "HP 27 35 takes the file’s" in words(page)
    assert "AC 17 16 keeps yours" in words(page)
    assert "0 new, 1 updated" in words(confirm(gm, page))
    scout = Character.objects.get()
    assert (scout.hp, scout.proficiency, scout.ac) == (35, 3, 17)
    assert scout.proficient
    assert weapons(scout) == [("Bow", 6), ("Crowbar", None)]


def test_a_weapon_goes_with_its_file_unless_it_was_changed_and_a_removed_one_stays_away(gm):
    bring(gm, LEVEL_4)
    bring(gm, LEVEL_5.replace("Bow", "Sling"))
    assert weapons(Character.objects.get()) == [("Sling", 6)]
    by_hand(weapons=[weapon_row("Sling", True, 7, "1d8+3")])
    bring(gm, LEVEL_5)
    assert weapons(Character.objects.get()) == [("Sling", 7), ("Bow", 6)]
    by_hand(weapons=[])
    bring(gm, LEVEL_5)
    assert Character.objects.get().weapons == []


def test_a_row_that_no_import_is_known_to_have_made_only_grows_with_its_level(gm):
    bow = weapon_row("Bow", True, 8, "1d8+3")
    Character.objects.create(owner=gm.user, name="scout", dex=3, per=2, ac=17, hp=27, weapons=[bow, CROWBAR])
    bring(gm, LEVEL_5)
    scout = Character.objects.get()
    assert (scout.hp, scout.proficiency, scout.ac, scout.weapons) == (35, 3, 17, [bow, CROWBAR])
    assert scout.proficient


@pytest.mark.parametrize(
    ("typed", "armor_classes"),
    [
        ({"row0-choice": "skip"}, [17]),
        ({"row0-choice": "add"}, [17, 16]),
        ({"row0-choice": "overwrite {pk}"}, [16]),
        ({"overwrite": "on"}, [16]),
    ],
)
def test_a_row_can_be_skipped_added_or_taken_whole(gm, typed, armor_classes):
    bring(gm, LEVEL_4)
    pk = by_hand(ac=17).pk
    page = preview(gm, LEVEL_5)
    for _ in range(2):
        confirm(gm, page, **{name: value.format(pk=pk) for name, value in typed.items()})
    assert list(Character.objects.values_list("ac", flat=True)) == armor_classes


@pytest.mark.parametrize("npc", [NPC, STRONG_NPC])
@pytest.mark.parametrize("imported", [True, False])
def test_a_namesake_does_not_replace_a_players_character(gm, npc, imported):
    if imported:
        bring(gm, LEVEL_4)
    else:
        Character.objects.create(owner=gm.user, name="Scout")
    players = Character.objects.get()
    seat(gm, players)
    assert "plays at Fridays seems to be somebody else" in words(preview(gm, npc))
    assert "1 new" in bring(gm, npc)
    assert "0 new, 0 updated, 1 unchanged" in bring(gm, npc)
    assert "0 new, 1 updated" in bring(gm, npc.replace("Shortsword", "Spear"))
    assert Character.objects.get(pk=players.pk).contents() == players.contents()


def test_a_namesake_does_not_replace_a_character_who_has_no_seat_yet(gm):
    bring(gm, LEVEL_4)
    assert "The Scout in your garage seems to be somebody else" in words(preview(gm, NPC))
    bring(gm, NPC)
    bring(gm, NPC.replace(",16,", ",11,"))
    assert list(Character.objects.values_list("hp", flat=True)) == [27, 11]


@pytest.mark.parametrize(("typed", "ac"), [({}, 16), ({"dex": 3, "per": 2, "ac": 12}, 12)])
def test_usual_figures_give_way_only_if_a_name_was_all_that_was_typed(gm, typed, ac):
    Character.objects.create(owner=gm.user, name="Scout", **typed)
    bring(gm, LEVEL_5)
    assert Character.objects.get().ac == ac


def test_a_monster_is_never_taken_for_a_players_character_at_a_later_level(gm, monkeypatch):
    bring(gm, LEVEL_4)
    seat(gm, Character.objects.get())
    monster = Draft(
        "character", "", {"name": "Scout", "dex": 3, "per": 2, "hp": 40}, extras=Extras(challenge="2")
    )
    monkeypatch.setattr("vehicles.import_views.read_file", lambda data, own_types: Findings(drafts=[monster]))
    assert "1 new" in bring(gm, "")


def test_the_right_one_of_two_tables_scouts_is_updated(gm):
    bring(gm, NPC)
    seat(gm, Character.objects.get(), "Mondays")
    bring(gm, LEVEL_4)
    seat(gm, Character.objects.get(hp=27))
    bring(gm, LEVEL_5)
    assert list(Character.objects.values_list("hp", flat=True)) == [16, 35]


def test_a_chase_that_has_not_started_takes_the_new_level(game):
    game.finished(0).gm.post(f"{game.at}new/", {"scenario": "stagecoach"})
    bring(game.gm, "name,hp\nNyx,31")
    assert game["Nyx"].stat_block.hp == 31


def test_an_archived_one_comes_back_only_when_asked(gm):
    bring(gm, LEVEL_4)
    pk = by_hand(archived=True).pk
    assert "Your Scout is archived" in words(preview(gm, LEVEL_5))
    assert "1 skipped" in bring(gm, LEVEL_5)
    assert Character.objects.get().archived
    bring(gm, LEVEL_5, **{"row0-choice": f"update {pk}"})
    assert Character.objects.get(archived=False).hp == 35


def test_a_vehicle_keeps_the_type_that_it_was_given_by_hand(gm):
    bring(gm, "name,type,toughness\nRug,car,1")
    rug = Vehicle.objects.get()
    rug.own_type = OwnType.objects.create(owner=gm.user, name="Carpet")
    rug.save()
    assert "Carpet blank keeps yours" in words(preview(gm, "name,type,toughness\nRug,car,2"))
    bring(gm, "name,type,toughness\nRug,car,2")
    assert (Vehicle.objects.get().spec.type.name, Vehicle.objects.get().toughness) == ("Carpet", 2)


def test_a_double_click_is_told_what_the_first_click_did(gm):
    page = preview(gm, "name,hp\n" + "".join(f"Guard {number},9\n" for number in range(40)))
    for _ in range(2):
        assert "Imported: 40 new, 0 updated." in words(confirm(gm, page))
    assert Character.objects.count() == 40


def test_choices_are_kept_from_page_to_page(gm):
    first = preview(gm, "name,hp\n" + "".join(f"Guard {number},9\n" for number in range(250)))
    second = confirm(gm, first, show="2", **{"row0-choice": "skip"})
    assert not Character.objects.exists()
    assert "248 new, 0 updated, 2 skipped" in words(confirm(gm, second, **{"row100-choice": "skip"}))
    assert not Character.objects.filter(name__in=["Guard 0", "Guard 100"]).exists()


def reads_unsurely(monkeypatch, count=1):
    def read_file(data, own_types):
        values = {"ac": 10, "hp": 50, "weapons": [weapon_row("Bite", False, 4, "1d6")]}
        unsure = {"ac": "Its armor has a formula.", "weapons": "Its tail could not be read."}
        names = ["Drake", *(f"Drake {number}" for number in range(1, count))]
        drafts = [Draft("character", "", values | {"name": name}, unsure=unsure) for name in names]
        return Findings(drafts=drafts, left_out=["Ooze has no hit points."])

    monkeypatch.setattr("vehicles.import_views.read_file", read_file)


def test_unsure_figures_are_marked_and_can_be_corrected_for_good(gm, monkeypatch):
    reads_unsurely(monkeypatch)
    page = preview(gm, "")
    for sentence in ("Its armor has a formula.", "Its tail could not be read.", "Ooze has no hit points."):
        assert sentence in words(page)
    tail = {"row0-weapon1_name": "Tail", "row0-weapon1_kind": "melee", "row0-weapon1_damage": "2d6 fire"}
    refused = confirm(gm, page, **{"row0-ac": "190"}, **tail)
    assert "from 1 to 50" in words(refused)
    assert not Character.objects.exists()
    confirm(gm, refused, **{"row0-ac": "19"})
    bring(gm, "")
    drake = Character.objects.get()
    assert (drake.ac, [weapon["damage"] for weapon in drake.weapons]) == (19, ["1d6", "2d6 fire"])


def test_a_page_of_unsure_rows_is_never_too_big_to_send(gm, monkeypatch):
    reads_unsurely(monkeypatch, count=90)
    assert "90 new" in bring(gm, "")


@pytest.fixture
def run_import(db, tmp_path, monkeypatch):
    def run(text, *options):
        (tmp_path / "party.csv").write_text(text)
        printed = StringIO()
        call_command("import", tmp_path / "party.csv", *options, stdout=printed)
        return re.sub(r"\s+", " ", printed.getvalue())

    monkeypatch.setattr("config.management.commands.import.migrate", lambda: None)
    return run


def test_the_command_has_the_same_defaults_and_says_what_it_did(run_import):
    run_import(LEVEL_4)
    by_hand(ac=17)
    said = run_import(LEVEL_5)
    for sentence in ("Scout: updated.", "HP: was 27, now 35.", "AC: kept 17; the file has 16."):
        assert sentence in said
    run_import(LEVEL_5, "--overwrite")
    assert Character.objects.get().ac == 16


def test_a_dry_run_gives_plain_dice_with_their_types_beside_them(run_import, monkeypatch):
    values = {
        "name": "Scout",
        "dex": 3,
        "weapons": [weapon_row("Bow", True, None, "1d8+3 piercing + 1d6 fire")],
    }
    found = Findings(drafts=[Draft("character", "", values)])
    monkeypatch.setattr("config.management.base.read_file", lambda data, own_types: found)
    (scout,) = json.loads(run_import("", "--dry-run"))["characters"]
    (bow,) = scout["weapons"]
    assert (bow["damage"], bow["to_hit"], bow["damage_types"]) == ("1d8 + 1d6 + 3", 5, ["piercing", "fire"])


def test_once_it_is_saved_a_new_character_still_says_what_was_assumed(gm):
    (row,) = save_drafts(read_file(b"name,dex\nAnn,+2").drafts, gm.user.pk)
    assert row.notes[0].startswith("Not in the file, so assumed: Per (0)")
