"""100 tables with 8 screens each, on plain sockets. A sample is from a POST until the last of its 8 screens has it."""

import asyncio
import random
import statistics
import time

import psutil

from tests.bench.common import Row, against, bare_server, in_django, p95
from tests.clients import Browser, Remote
from tests.postgres import Hosted, Postgres, find_postgres
from tests.servers import Server

TABLES, EVERY_SECONDS, FOR_SECONDS = 100, 5, 20
MISSED_AFTER_SECONDS = 10
HEADERS = (
    "Host: table.test\r\nX-Forwarded-Proto: https\r\nOrigin: {scheme}://table.test\r\nCookie: {cookie}\r\n"
)


class Screen(asyncio.Protocol):
    def __init__(self):
        self.tail, self.wanted, self.heard = b"", b"event: parts", asyncio.get_running_loop().create_future()

    def data_received(self, data):
        if not self.heard.done() and self.wanted in self.tail + data:
            self.heard.set_result(None)
        self.tail = data[-40:]

    def expect(self, text):
        self.wanted, self.heard = text.encode(), asyncio.get_running_loop().create_future()
        return self.heard


class Crowd:
    """Each table is (the address to post to, its screens as (feed, cookie))."""

    def __init__(self, server, gm, tables, scheme="http"):
        self.server, self.gm, self.tables, self.scheme = server, gm.headers, tables, scheme
        self.screens, self.transports, self.sent = [], [], 0

    def head(self, line, cookie):
        return f"{line} HTTP/1.1\r\n" + HEADERS.format(scheme=self.scheme, cookie=cookie or self.gm["Cookie"])

    async def connect(self):
        for _, feeds in self.tables[len(self.screens) :]:
            self.screens.append([])
            for feed, cookie in feeds:
                transport, screen = await asyncio.get_running_loop().create_connection(
                    Screen, "127.0.0.1", self.server.port
                )
                transport.write(f"{self.head(f'GET {feed}', cookie)}\r\n".encode())
                self.transports.append(transport)
                self.screens[-1].append(screen)
            await asyncio.wait_for(asyncio.gather(*(screen.heard for screen in self.screens[-1])), 30)

    async def act(self, index, every, seconds, samples):
        reader, writer = await asyncio.open_connection("127.0.0.1", self.server.port)
        chance, start = random.Random(index), time.perf_counter()
        for turn in range(round(seconds / every)):
            await asyncio.sleep(start + (turn + chance.random()) * every - time.perf_counter())
            self.sent += 1
            body = f"dice=d20&why=tap{self.sent}.&once={self.sent}"
            heard = [screen.expect(f"tap{self.sent}.") for screen in self.screens[index]]
            form = f"Content-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(body)}\r\n"
            form += f"X-CSRFToken: {self.gm['X-CSRFToken']}\r\n\r\n{body}"
            began = time.perf_counter()
            writer.write((self.head(f"POST {self.tables[index][0]}", "") + form).encode())
            _, missed = await asyncio.wait(heard, timeout=MISSED_AFTER_SECONDS)
            samples.append(None if missed else (time.perf_counter() - began) * 1000)
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            assert head.startswith(b"http/1.1 200"), head
            await reader.readexactly(int(head.partition(b"content-length: ")[2].partition(b"\r")[0]))
        writer.close()

    async def play(self, every=EVERY_SECONDS, seconds=FOR_SECONDS):
        samples = []
        await self.connect()
        await asyncio.gather(*(self.act(index, every, seconds, samples) for index in range(len(self.tables))))
        return [sample for sample in samples if sample is not None], samples.count(None)

    def mebibytes(self):
        return psutil.Process(self.server.process.pid).memory_info().rss / 2**20

    def leave(self):
        for transport in self.transports:
            transport.abort()


def our_tables(seeded):
    def screens(table):
        phones = [(f"/play/{table['id']}/stream/", f"neck_device={phone}") for phone in table["phones"]]
        return [(f"/gm/{table['id']}/stream/", ""), *phones, *[(f"/stream/{table['tv']}/", "none=none")] * 3]

    return [(f"/gm/{table['id']}/chase/{table['chase']}/dice/", screens(table)) for table in seeded]


async def on_sqlite(folder):
    with bare_server(folder) as server:
        poster = Browser(server.origin)
        poster.get("/bare/")
        crowd = Crowd(
            server, poster, [(f"/bare/{n}/", [(f"/stream/bare/{n}/", "")] * 8) for n in range(TABLES)]
        )
        theirs, _ = await crowd.play()
        their_memory = crowd.mebibytes()
        crowd.leave()
    seeded = in_django(folder / "ours", "seed", "tables", TABLES)
    with Server(folder / "ours") as server:
        crowd = Crowd(server, Remote(server).gm, our_tables(seeded))
        ours, missed = await crowd.play()
        memory, rate = crowd.mebibytes(), 0
        for rate in range(40, 401, 20):
            samples, lost = await crowd.play(TABLES / rate, 5)
            if lost or p95(samples) > 500:
                break
        crowd.leave()
    return [
        Row(
            "100 tables × 8 screens on SQLite: missed",
            f"{missed} of {len(ours) + missed}",
            "none",
            not missed,
        ),
        against("Under that load, POST to all 8 screens, p95", p95(ours), p95(theirs), 5),
        Row(
            "Under that load, memory",
            f"{memory:.0f} MiB (bare: {their_memory:.0f})",
            "≤ 150 MiB",
            memory <= 150,
        ),
        Row("It saturates (p95 over 500 ms) at", f"{rate} actions a second"),
    ]


async def on_postgres(folder):
    with Postgres() as postgres, postgres.server(folder, workers=2) as server:
        gm = Hosted(server, postgres).gm
        tables = our_tables(in_django(folder, "seed", "tables", TABLES, **postgres.settings))
        crowd, counts = Crowd(server, gm, tables[:10], "https"), []
        for crowd.tables in (tables[:10], tables):
            samples, missed = await crowd.play()
            counts.append(
                postgres.query(
                    "SELECT count(*) - 1 FROM pg_stat_activity WHERE backend_type = 'client backend'"
                )[0][0]
            )
        crowd.leave()
    measured = f"{missed} missed; median {statistics.median(samples):.0f} ms, p95 {p95(samples):.0f} ms"
    return [
        Row("The same load, two processes on PostgreSQL", measured, "none missed", not missed),
        Row(
            "Its connections, with 80 and with 800 screens",
            f"{counts[0]}, {counts[1]}",
            "≤ 22, the pools’ size",
            counts[1] <= 22,
        ),
    ]


def load(folder):
    return asyncio.run(on_sqlite(folder))


def hosted_load(folder):
    return (
        asyncio.run(on_postgres(folder))
        if find_postgres()
        else [Row("On PostgreSQL", "skipped: it is not installed")]
    )
