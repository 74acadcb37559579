from types import SimpleNamespace

from vehicles import pacing


def test_a_long_job_rests_between_its_pieces_for_a_share_of_each(monkeypatch):
    clock, rests = SimpleNamespace(now=0), []
    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: clock.now, sleep=rests.append))
    for seconds in pacing.giving_way([4, 2, 8], rest=0.5):
        clock.now += seconds
    assert rests == [0, 2, 1]
