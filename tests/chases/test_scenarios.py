"""Quick chase, difficulty, and a GM's own scenarios, through the pages."""

import json
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from chases.models import SavedScenario
from chases.scenarios.ready import ready_keys, ready_text
from chases.services.archive import export_all, import_all
from rules.gm.scaling import Scaling
from rules.gm.strengthening import Strengthen
from tests.chases.game import Game
from tests.clients import words
from vehicles.models import Character, Vehicle

FITTED = Strengthen(Scaling(hp=1.5), more_foes=1, difficulty="hard", wins=44)


@pytest.fixture
def fits(monkeypatch):
    """The search has tests of its own, and takes seconds."""
    asked = []
    monkeypatch.setattr("chases.services.fitting.fit", lambda *given: asked.append(given[1]) or FITTED)
    return asked


def set_up(game, **sent):
    game.gm.post(f"{game.at}new/", sent)
    return game.chase


def test_fitting_says_what_it_changed_to_the_gm_alone_and_is_one_undo(game, fits):
    phone = game.seat("Vesper")
    set_up(game, scenario="stagecoach")
    before = game.state
    assert "Hard: the party wins about 44%. More pursuers" in words(game.do("fit", difficulty="hard"))
    assert len(game.state.vehicles) == len(before.vehicles) + 1
    assert "44%" not in phone.get(f"/play/{game.table_id}/", follow=True).text
    game.undo()
    assert (game.state.vehicles, game.state.people) == (before.vehicles, before.people)


def test_a_fit_that_is_sent_twice_counts_once(game, fits):
    set_up(game, scenario="stagecoach")
    for _ in range(2):
        game.post(game.gm, game.address("fit", None), {"difficulty": "hard", "once": "same"})
    assert fits == ["hard"]


def test_a_chase_that_changes_while_it_is_fitted_is_left_alone(game, monkeypatch):
    set_up(game, scenario="stagecoach")

    def meanwhile(*_):
        game.do("add-vehicle", source="tank", crew="usual", side="pursuer", count=1, band=1)
        return FITTED

    monkeypatch.setattr("chases.services.fitting.fit", meanwhile)
    assert "was changed while it was being fitted" in game.send("fit", difficulty="easy").text


def test_a_running_chase_is_not_fitted(game):
    assert "before it starts" in game.send("fit", difficulty="easy").text


def test_quick_chase_starts_one_that_the_table_has_not_played(game, fits):
    played = []
    for once in ("a", "a", "b"):
        sent = {"setting": "fantasy", "side": "pursuer", "difficulty": "deadly", "once": once}
        assert game.gm.post(f"{game.at}quick/", sent).status_code == 302
        played.append(game.chase.name)
    assert played[0] == played[1] != played[2]
    assert fits == ["deadly", "deadly"]
    assert game.state.round == 1
    assert game["Vesper"].side == "pursuer"


def test_a_scenario_saved_on_one_install_sets_up_the_same_on_another(game):
    chase = set_up(game, scenario="salt-flats")
    file = game.gm.get(f"{game.at}chase/{chase.pk}/scenario/")
    assert file.headers["Content-Disposition"].endswith('"water-across-the-salt.toml"')
    other = Game("other")
    garage = (Character.objects.count(), Vehicle.objects.count())

    preview = other.gm.post(f"{other.at}scenario/load/", {"file": SimpleUploadedFile("x.toml", file.content)})
    assert "Warlord’s truck , pursuer, later" in words(preview).replace("truck,", "truck ,")
    assert not SavedScenario.objects.exists()
    for _ in range(2):
        other.gm.post(f"{other.at}scenario/load/", {"text": file.content.decode(), "keep": "", "once": "1"})
    set_up(other, saved=SavedScenario.objects.get().pk)

    def figures(state):
        return [
            (v.spec, v.status, v.band, [p.stat_block for p in state.aboard(v)])
            for v in state.vehicles.values()
        ]

    assert figures(other.state) == figures(game.state)
    assert [leg.line for leg in other.state.route.legs] == [leg.line for leg in game.state.route.legs]
    assert other.chase.notes == chase.notes
    assert (Character.objects.count(), Vehicle.objects.count()) == garage


def test_a_file_with_a_slip_comes_back_in_the_box_to_be_mended(game):
    text = ready_text("harbour").replace("count = 2", "count = <b>")
    page = game.gm.post(f"{game.at}scenario/load/", {"file": SimpleUploadedFile("x.toml", text.encode())})
    assert f"Line {text.splitlines().index('count = <b>') + 1}" in page.text
    assert "count = &lt;b&gt;" in page.text


def test_a_saved_scenario_can_be_deleted_and_restored_and_is_its_owners_alone(game):
    game.gm.post(f"{game.at}chase/{game.chase_id}/scenario/", {"once": "1"})
    saved, other = SavedScenario.objects.get(), Game("other")
    assert other.gm.get(f"{other.at}scenario/{saved.pk}/").status_code == 404
    assert other.gm.post(f"{other.at}new/", {"saved": saved.pk}).status_code == 404
    assert "Restore the scenario The getaway" in words(
        game.gm.post(f"{game.at}scenario/{saved.pk}/", follow=True)
    )
    restored = game.gm.post(f"{game.at}scenario/{saved.pk}/", {"restore": ""}, follow=True)
    assert "Download The getaway" in words(restored)


def test_saved_scenarios_are_in_the_file_of_everything(game):
    game.gm.post(f"{game.at}chase/{game.chase_id}/scenario/", {"once": "1"})
    everything, other = export_all(game.gm.user.pk), Game("other")
    for _ in range(2):
        import_all(other.gm.user.pk, everything)
    ours, theirs = SavedScenario.objects.all()
    assert (theirs.owner, theirs.text, theirs.name) == (other.gm.user, ours.text, "The getaway")


def test_a_chase_can_be_duplicated_before_it_is_played(game):
    chase = set_up(game, scenario="harbour")
    game.gm.post(f"{game.at}new/", {"again": chase.pk, "later": ""})
    assert game.chase == chase
    assert (
        list(game.table.chases.filter(name__startswith=chase.name).values_list("cast", flat=True))
        == [chase.cast] * 2
    )


def forecast(*arguments):
    output = StringIO()
    call_command("forecast", *arguments, stdout=output)
    return output.getvalue()


def test_the_forecast_command_lists_the_ready_chases():
    assert forecast("--list").split() == list(ready_keys())


def test_the_forecast_command_gives_the_same_for_the_same_seed_from_a_key_or_a_file(tmp_path):
    (tmp_path / "mine.toml").write_text(ready_text("payroll"), encoding="utf-8")
    (tmp_path / "party.csv").write_text("name,dex,ac,hp\nAnn,3,15,30\nBo,1,17,40\n")
    options = ("--party", str(tmp_path / "party.csv"), "--runs", "20", "--seed", "7")
    figures = json.loads(forecast("payroll", *options))
    assert figures == json.loads(forecast(str(tmp_path / "mine.toml"), *options))
    assert figures["runs"] == 20
    assert 1 <= figures["median_rounds"] <= 8
    for name in (
        "party_wins",
        "ended_in_round_1",
        "character_hurt",
        "rounds_with_band_change",
        "rounds_neck_and_neck",
    ):
        assert 0 <= figures[name] <= 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "Name a scenario"),
        (("heist",), "neither a file nor"),
        (("getaway", "--level", "21"), "from 1 to 20"),
    ],
)
def test_the_forecast_command_names_what_is_wrong(arguments, message):
    with pytest.raises(CommandError, match=message):
        forecast(*arguments)


def test_a_duplicate_has_a_name_of_its_own(game):
    original = set_up(game, scenario="stagecoach")
    set_up(game, again=original.pk, later="")
    assert game.table.chases.latest("pk").name == f"{original.name} (copy)"
    assert set_up(game, again=original.pk).name == original.name


def test_quick_chase_says_when_it_will_bring_a_party(game):
    assert "sample party" not in words(game.gm.get(f"{game.at}quick/"))
    game.table.seats.all().delete()
    assert "sample party" in words(game.gm.get(f"{game.at}quick/"))


def test_quick_chase_is_offered_when_a_chase_ends(game):
    game.do("end", outcome="escaped")
    assert f'href="{game.at}quick/"' in game.gm.get(game.at).text


def test_a_fit_is_one_line_in_the_log_and_not_one_for_each_foe(game, fits):
    set_up(game, scenario="stagecoach")
    assert "new figures" not in words(game.do("fit", difficulty="hard"))


def figures_of(state):
    return [
        (each.name, each.hp, [(person.name, person.hp) for person in state.aboard(each)])
        for each in state.vehicles.values()
    ]


def test_a_second_fit_takes_the_place_of_the_first(game, fits):
    set_up(game, scenario="stagecoach")
    unfitted = figures_of(game.state)
    game.do("fit", difficulty="hard")
    once = figures_of(game.state)
    game.do("fit", difficulty="deadly")
    assert figures_of(game.state) == once != unfitted
    game.undo()
    assert figures_of(game.state) == unfitted


def test_a_fit_after_another_change_keeps_that_change(game, fits):
    set_up(game, scenario="stagecoach")
    game.do("fit", difficulty="hard")
    game.do("add-vehicle", source="tank", crew="usual", side="pursuer", count=1, band=1)
    game.do("fit", difficulty="deadly")
    assert game["Tank"].side == "pursuer"


@pytest.mark.parametrize("scenario", ["getaway", "convoy"])
def test_a_fitted_chase_is_the_same_as_a_duplicate_and_as_a_scenario(game, monkeypatch, scenario):
    uneven = Strengthen(Scaling(hp=1.3, vehicle_hp=0.77, to_hit=0.5, to_drive=0.5))
    monkeypatch.setattr("chases.services.fitting.fit", lambda *_: uneven)
    chase = set_up(game, scenario=scenario)
    game.do("fit", difficulty="easy")
    fitted = figures_of(game.state)
    game.gm.post(f"{game.at}chase/{chase.pk}/scenario/", {"once": "1"})
    set_up(game, again=chase.pk)
    assert figures_of(game.state) == fitted
    set_up(game, saved=SavedScenario.objects.get().pk)
    assert figures_of(game.state) == fitted


def test_look_alikes_with_different_crews_are_numbered_from_1_and_nobody_else_is(game):
    set_up(game, scenario="wild-hunt")
    state = game.state
    foes = [p.name for p in state.people.values() if p.side == "pursuer" and not state.is_hidden(p.id)]
    assert foes == ["Worg 1", "Goblin archer 1", "Worg 2", "Goblin archer 2", "Worg 3", "Goblin hexer"]
