from types import SimpleNamespace

import pytest
from django.db import connection, transaction

from vehicles import pacing


def test_a_long_job_rests_between_its_pieces_for_a_share_of_each(monkeypatch):
    clock, rests = SimpleNamespace(now=0), []
    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=lambda: clock.now, sleep=rests.append))
    for seconds in pacing.giving_way([4, 2, 8], rest=0.5):
        clock.now += seconds
    assert rests == [0, 2, 1]


@pytest.mark.django_db(transaction=True)
def test_a_turn_is_over_before_whatever_follows_the_commit():
    still_held = []
    with pacing.in_turn():
        assert pacing._one_writer.locked() == (connection.vendor == "sqlite")
        transaction.on_commit(lambda: still_held.append(pacing._one_writer.locked()))
    assert still_held == [False]


def test_a_turn_that_fails_is_over_too(transactional_db):
    with pytest.raises(ZeroDivisionError), pacing.in_turn():
        raise ZeroDivisionError
    assert not pacing._one_writer.locked()
