"""The number of queries stays flat, however long the chase or the history."""

import uuid

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from chases.models import Chase
from chases.storage.steps import append
from rules import parse_dice
from rules.gm.rulings import RollDice
from vehicles.models import OwnType, Vehicle


def queries(work):
    with CaptureQueriesContext(connection) as captured:
        assert work().status_code == 200
    return len(
        [query for query in captured if "SAVEPOINT" not in query["sql"] and "pg_notify" not in query["sql"]]
    )


def grow(game):
    chase, state, owner = game.chase, game.state, game.gm.user
    for _ in range(160):
        state = append(chase, state, RollDice(parse_dice("d6")))
    Chase.objects.bulk_create(
        Chase(table=game.table, uid=uuid.uuid4(), name="Old", started=chase.started) for _ in range(50)
    )
    kind = OwnType.objects.create(owner=owner, name="Sledge")
    Vehicle.objects.bulk_create(Vehicle(owner=owner, name="Sledge", own_type=kind) for _ in range(20))


def test_an_action_and_an_undo(game):
    phone = game.seat("Vesper")
    for _ in range(16):
        game.do("dice", dice="d6")

    def costs():
        roll, undo, tap = (
            game.address("roll", phone),
            game.address("undo"),
            {"roll": game.owed_by("Vesper"), "once": game.table.version},
        )
        action = queries(lambda: game.post(phone, roll, tap))
        since = {"since": game.chase.last_number, "once": game.table.version}
        return action, queries(lambda: game.post(game.gm, undo, since))

    short = costs()
    grow(game)
    assert costs() == short == (7, 15)


@pytest.mark.parametrize(
    "page", ["/gm/{t}/", "/gm/{t}/prepare/", "/history/", "/history/{c}/", "/history/{c}/log/", "/garage/"]
)
def test_pages(game, page):
    link = page.format(t=game.table_id, c=game.chase_id)
    Vehicle.objects.create(owner=game.gm.user, name="Cart")
    short = queries(lambda: game.gm.get(link))
    grow(game)
    assert queries(lambda: game.gm.get(link)) == short <= 8


def test_a_search_of_history_does_not_read_through_the_cached_states(db):
    with connection.cursor() as cursor:
        columns = [
            column.name for column in connection.introspection.get_table_description(cursor, "chases_chase")
        ]
    assert columns.index("state") > columns.index("search")
