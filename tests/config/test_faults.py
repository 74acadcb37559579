"""A real server through a bad evening. NECK_KILLS=100 makes the first test the soak run."""

import os
import random
import socket
import threading
import time
from collections import Counter

import httpx
import psutil
import pytest
from django.db import connection

from chases.access.viewers import MAX_STREAMS_PER_DEVICE
from tests.clients import Remote, race, refusal
from tests.needs import need
from tests.servers import until


def test_kill_9_while_eight_clients_act_loses_and_doubles_nothing(demo):
    table, acknowledged, done = Remote(demo), [], threading.Event()

    def act(client):
        for number in range(100_000):
            if done.is_set():
                return
            label = f"tap {client}.{number}"
            for _ in range(5_000):  # a retry, as a phone's would be, has the same key
                try:
                    table.do("dice", dice="d20", why=label, once=label)
                    if number % 4 == 0:
                        table.play_a_round()
                except httpx.TransportError:
                    time.sleep(0.02)
                else:
                    acknowledged.append(label)
                    break

    clients = [threading.Thread(target=act, args=[number], daemon=True) for number in range(8)]
    for client in clients:
        client.start()
    moments = random.Random(9)
    for _ in range(int(os.environ.get("NECK_KILLS", "3"))):
        so_far = len(acknowledged)
        until(lambda so_far=so_far: len(acknowledged) > so_far)
        time.sleep(moments.uniform(0, 0.4))
        demo.kill()
        vouched = set(acknowledged)
        assert vouched <= {
            label.rpartition(": ")[2] for (label,) in table.query("SELECT label FROM chases_step")
        }
        demo.start()
    done.set()
    for client in clients:
        client.join()
    stored = Counter(
        label.rpartition(": ")[2]
        for (label,) in table.query("SELECT label FROM chases_step WHERE label LIKE '%tap %'")
    )
    assert stored == Counter(acknowledged)
    assert table.state == table.folded()
    assert table.query("PRAGMA integrity_check") == [("ok",)]


def test_of_fifty_racing_submissions_exactly_one_wins(demo):
    table, one_winner = Remote(demo), [200] + [409] * 49
    roll = table.owed_by("Vesper")
    assert sorted(race(lambda _: table.send("roll", roll=roll).status_code)) == one_winner
    assert sorted(race(lambda _: table.send("next-round", after=1).status_code)) == one_winner
    join, phones = f"/j/{table.codes()[0]}/", [table.browser() for _ in range(50)]
    for phone in phones:
        phone.get(join)
    assert sorted(race(lambda number: phones[number].post(f"{join}seat/1/").status_code)) == one_winner
    assert (table.state.round, table.state) == (2, table.folded())


def raw_stream(server, feed):
    viewer = socket.socket()
    viewer.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    viewer.connect(("127.0.0.1", server.port))
    viewer.sendall(f"GET {feed} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return viewer, int(viewer.recv(12)[9:])


def test_viewers_who_stop_reading_hold_up_nobody_and_memory_stays_flat(demo):
    table = Remote(demo)
    table.do("add-vehicle", source="riot-van", crew="usual", side="pursuer", count=20, band=1)
    tv, server = table.tv(), psutil.Process(demo.process.pid)
    stalled = [raw_stream(demo, tv.feed)[0] for _ in range(30)]
    van = table["Van"].id

    def play(rounds):
        for number in range(rounds):  # each resends the whole scene, some 20 kB
            table.do("vehicle", subject=van, hp=1 + number % 2)
        return server.memory_info().rss

    before = play(250)
    assert play(100) - before < 10 * 2**20  # queues for them would hold over 50 MB
    table.do("dice", dice="d4", why="Still here")
    assert tv.hears("Still here")
    for viewer in stalled:
        viewer.close()


def test_strangers_streams_have_a_limit_and_lock_nobody_else_out(demo):
    table = Remote(demo)
    guest = table.browser().watch(f"/j/{table.codes()[0]}/")
    viewers = [raw_stream(demo, guest.feed) for _ in range(MAX_STREAMS_PER_DEVICE + 5)]
    assert viewers[MAX_STREAMS_PER_DEVICE - 2][1] == 200
    assert viewers[-1][1] == 429
    phone = table.seat("Vesper").watch(f"/play/{table.table_id}/")
    screens = [table.gm.watch(table.console), table.tv(), phone]
    table.do("dice", dice="d6", why="Still here")
    for screen in screens:
        screen.hears("Still here")
    for viewer, _ in viewers:
        viewer.close()


def test_open_streams_lose_access_too(demo):
    table = Remote(demo)
    phone = table.seat("Vesper").watch(f"/play/{table.table_id}/")
    guest, tv = table.browser().watch(f"/j/{table.codes()[0]}/"), table.tv()
    table.gm.post(f"{table.console}change/", {"joining": "closed"})
    assert guest.hears("closed", 10)  # they stay, and can still ask for a seat that is theirs
    assert not tv.ended
    table.gm.post(f"{table.console}change/", {"new_codes": "1"})
    assert until(lambda: tv.ended) and not phone.ended  # noqa: PT018
    table.gm.post(f"{table.console}seat/1/change/", {"do": "free"})
    assert all(stream.hears("event: bye") for stream in (phone, guest, tv))


def test_every_kind_of_change_reaches_the_screens(demo):
    table = Remote(demo)
    tv, at = table.tv(), table.console
    changes = [
        (table.address("notes"), {"name": "Renamed chase"}, "Renamed chase"),
        (table.address("pause"), {"paused": "on", "once": "x"}, "Paused"),
        (table.address("to-tv"), {"on": "on", "position": 1}, "<b>Replay</b>"),
        (f"{at}new/", {}, "Lobby"),
        (f"{at}change/", {"name": "Renamed table"}, "Renamed table"),
        (f"/j/{table.codes()[0]}/new/", {"name": "Latecomer"}, "Latecomer"),
        ("/garage/characters/1/", {"name": "Renamed driver"}, "Renamed driver"),
    ]
    for address, values, sign in changes:
        assert sign not in tv.text
        table.gm.post(address, values)
        tv.hears(sign, 10)


def test_a_full_disk_gives_a_clear_error_and_no_half_written_step(demo):
    limit = need(getattr(psutil, "RLIMIT_FSIZE", None), "Linux, to limit a running process’s files")
    table, server = Remote(demo), psutil.Process(demo.process.pid)
    before, roll = table.state, table.owed_by("Vesper")
    log = demo.database.with_name(f"{demo.database.name}-wal")
    server.rlimit(limit, (log.stat().st_size + 5000, psutil.RLIM_INFINITY))  # room for a part of the step
    reply = table.send("roll", roll=roll)
    assert (reply.status_code, table.state, table.folded()) == (503, before, before)
    assert "is the disk full or read-only?" in refusal(reply)
    server.rlimit(limit, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY))
    table.do("roll", roll=roll)


def test_a_read_only_database_can_be_watched_and_says_why_it_takes_nothing(game):
    before = game.state
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA query_only = ON")
        try:
            assert "readonly database" in refusal(game.send("roll-for"))
            assert game.gm.get(game.at).status_code == 200
        finally:
            cursor.execute("PRAGMA query_only = OFF")
    assert game.state == before


@pytest.mark.parametrize(
    ("path", "megabytes"),
    [
        ("/garage/import/", 12),
        ("/tables/import/", 300),
        ("/garage/vehicles/1/picture/", 12),
        ("/j/AAAAA/new/", 2),
    ],
)
def test_too_large_a_request_is_refused_before_it_is_read(demo, path, megabytes):
    with socket.create_connection(("127.0.0.1", demo.port)) as client:
        headers = f"Host: localhost\r\nCookie: neck_session=x\r\nContent-Length: {megabytes * 2**20}"
        client.sendall(f"POST {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        assert client.recv(12) == b"HTTP/1.1 413"
