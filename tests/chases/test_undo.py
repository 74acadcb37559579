import re

from chases.models import Chase, Step
from chases.storage.codec import decode_events
from chases.storage.states import active_steps, state_at
from rules import State, evolve
from rules.model.events import Logged, RollOwed
from rules.model.facts import Rolled
from tests.clients import refusal, words


def test_undo_takes_back_every_consequence_and_redo_returns_them(game):
    before = game.to_actions().state
    game.do("vehicle", subject=game["Van"].id, hp=0)
    after = game.state
    assert after.owed
    game.undo()
    assert game.state == before
    game.do("redo", since=game.chase.last_number)
    assert game.state == after


def test_rewinding_to_any_step_deletes_nothing(game):
    states = {}
    for _ in range(40):
        states[game.chase.depth] = game.state
        game.do("dice", dice="d6")
    steps = Step.objects.count()
    assert "back 30" in words(game.open("rewind"))
    for depth in (33, 32, 31, 16, 5):
        game.rewind_to(depth)
        assert game.state == states[depth]
    assert Step.objects.count() == steps + 5
    for depth in (16, 31):
        game.do("redo", since=game.chase.last_number)
        assert game.state == states[depth]


def test_redo_works_until_the_next_action(game):
    game.do("roll-for")
    game.undo()
    game.do("dice", dice="d6")
    assert refusal(game.send("redo", since=game.chase.last_number)) == "There is nothing to redo."


def test_an_undo_never_hits_a_step_that_the_gm_has_not_seen(game):
    seen = game.chase.last_number
    game.do("roll", game.seat("Vesper"), roll=game.owed_by("Vesper"))
    assert "Something else has just happened" in refusal(game.send("undo", since=seen))


def test_an_undone_rolls_id_is_never_given_to_another(game):
    game.to_actions().do("act", who=game["Vesper"].id, action="gun_it")
    stale = game.owed_by("Vesper")
    game.undo()
    game.do("act", who=game["Vesper"].id, action="ram", target=game["Police car 1"].id)
    assert "no longer owed" in refusal(game.send("roll", roll=stale))


def test_an_ending_can_be_undone(game):
    game.finished().undo()
    assert game.chase.outcome == ""
    assert game.state.running


def test_another_releases_cache_is_rebuilt_from_the_events(game):
    for _ in range(5):
        game.play_a_round()
    present, past = game.state, state_at(game.chase, 17)
    Chase.objects.update(release="older", state="unreadable")
    Step.objects.exclude(checkpoint=None).update(checkpoint=b"unreadable")
    assert (game.state, state_at(game.chase, 17)) == (present, past)
    assert present == evolve(
        State(), (event for step in active_steps(game.chase) for event in decode_events(step.events))
    )


def test_a_step_stores_the_owing_only_of_rolls_that_outlast_it(game):
    game.play_a_round()
    state, rolls_made = State(), 0
    for step in active_steps(game.chase):
        events, owed_before = decode_events(step.events), set(state.owed)
        state = evolve(state, events)
        assert {event.id for event in events if isinstance(event, RollOwed)} <= owed_before | set(state.owed)
        rolls_made += sum(
            isinstance(event, Logged) and isinstance(event.entry.fact, Rolled) for event in events
        )
    assert rolls_made > 4
    assert state == game.state


def test_steps_that_were_undone_while_the_cache_was_rebuilt_come_back_whole(game):
    early = game.chase.last_number + 1
    for _ in range(5):
        game.play_a_round()
    present, past = game.state, state_at(game.chase, 17)
    game.do("rewind", number=early)
    Chase.objects.update(release="older")
    game.do("redo", since=game.chase.last_number)
    assert (game.state, state_at(game.chase, 17)) == (present, past)


def test_a_rewind_that_was_opened_before_a_player_rolled_still_works(game):
    before = game.state
    game.do("dice", dice="d6", why="A slip")
    chosen = re.search(r'"number": (\d+)', game.open("rewind").text)[1]
    game.do("roll", game.seat("Vesper"), roll=game.owed_by("Vesper"))
    game.do("rewind", number=chosen)
    assert game.state == before
    assert refusal(game.send("rewind", number=chosen)) == "That step has been undone already."


def test_redo_outlasts_a_players_free_taps_and_keeps_them(game):
    phone = game.to_actions().seat("Tuck")
    game.do("harm", dice="5", kind="damage", targets=game["Nyx"].id)
    game.do("harm", dice="3", kind="damage", targets=game["Nyx"].id)
    full = game["Nyx"].max_hp
    game.undo()
    game.undo()
    game.do("lean", phone, who=game["Tuck"].id, out="on")
    game.do("boost", phone, who=game["Tuck"].id, edge="up")
    for hp in (full - 5, full - 8):
        game.do("redo", since=game.chase.last_number)
        assert game["Nyx"].hp == hp
        assert game["Tuck"].leaning
        assert len(game["Tuck"].boosts) == 1
    assert game.state == evolve(
        State(), (e for step in active_steps(game.chase) for e in decode_events(step.events))
    )


def test_redo_outlasts_a_swap_of_chases(game):
    game.to_actions().do("harm", dice="5", kind="damage", targets=game["Nyx"].id)
    first = game.chase_id
    game.undo()
    game.gm.post(f"{game.at}new/", {"once": "another"})
    game.gm.post(f"{game.at}chase/{first}/put-on-table/")
    game.do("pause")
    game.do("redo", since=game.chase.last_number)
    assert game["Nyx"].max_hp - game["Nyx"].hp == 5
    assert not (game.state.paused)
