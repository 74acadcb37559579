"""Who is listening to which table in this process, and waking them. It runs on the event loop."""

import asyncio
import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import Context
from dataclasses import dataclass, field

from django.dispatch import receiver

from chases.storage.relay import listen_to_other_processes
from chases.storage.snapshots import Snapshot, read_snapshot
from chases.storage.states import release_connection
from chases.storage.writes import table_changed, table_committing

HEARTBEAT_SECONDS = 1.0
_RETRY_SECONDS = 0.5
_LONGEST_COURTESY_SECONDS = 0.02
# A laptop often draws the TV as well. For so long the server rests, and leaves it the cores.
_HEAD_START_SECONDS = 0.008
logger = logging.getLogger(__name__)


@dataclass(eq=False)
class Listener:
    """One stream."""

    role: str
    crowds: tuple[str, ...]
    render: Callable[[Snapshot], None]  # what it would send, without sending it
    bell: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass
class Channel:
    """Listeners share the latest snapshot and have no queue, so one who stops reading costs nothing."""

    snapshot: Snapshot
    listeners: list[Listener] = field(default_factory=list)
    unrung: deque[Listener] = field(default_factory=deque)  # who have yet to hear of the snapshot
    reader: "asyncio.Task[None] | None" = None
    stale: bool = False
    head_start: float = 0  # in seconds, of the TVs over the other screens
    pulse: asyncio.TimerHandle = field(init=False)

    def offer(self, snapshot: Snapshot) -> None:
        if snapshot.table.version > self.snapshot.table.version:
            self.snapshot = snapshot
            is_ringing = bool(self.unrung)
            # Those who were still waiting keep their places, or quick steps could leave them out for good.
            tvs = [listener for listener in self.listeners if listener.role == "tv"]
            self.unrung = deque(dict.fromkeys([*tvs, *self.unrung, *self.listeners]))
            if self.unrung and not is_ringing:
                self._ring_next()

    def _ring_next(self) -> None:
        """One for each pass of the event loop, which writes to sockets only between passes.

        So the TV's news is on its way before a phone's is rendered, and a large table holds nobody else up.
        """
        listener, loop = self.unrung.popleft(), asyncio.get_running_loop()
        listener.bell.set()
        if not self.unrung:
            return
        if self.head_start and listener.role == "tv" and self.unrung[0].role != "tv":
            loop.call_later(self.head_start, self._ring_next, context=Context())
        else:
            loop.call_soon(self._ring_next, context=Context())

    def prepare(self, snapshot: Snapshot) -> None:
        for listener in self.listeners:
            if listener.role == "tv":
                listener.render(snapshot)

    def ring(self) -> None:
        for listener in self.listeners:
            listener.bell.set()

    def beat(self) -> None:
        """Each table has its own pulse, so that a roll never waits behind every screen's heartbeat."""
        if not self.unrung:  # or they would all render their news at once
            self.ring()
        self.pulse = asyncio.get_running_loop().call_later(HEARTBEAT_SECONDS, self.beat, context=Context())


def _read(table_id: int, chase_id: int | None) -> Snapshot:
    try:
        return read_snapshot(table_id, chase_id)
    finally:
        release_connection()


class Hub:
    def __init__(self) -> None:
        self.channels: dict[int, Channel] = {}
        self.closing = False
        # Of any table. `known` checks that it is still the present.
        self._last_written: Snapshot | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._reading = ThreadPoolExecutor(2, thread_name_prefix="hub")

    def streams_of(self, table_id: int, crowd: str) -> int:
        channel = self.channels.get(table_id)
        return sum(crowd in listener.crowds for listener in channel.listeners) if channel else 0

    async def read(self, table_id: int, chase_id: int | None = None) -> Snapshot:
        return await asyncio.get_running_loop().run_in_executor(self._reading, _read, table_id, chase_id)

    def latest(self, table_id: int) -> Snapshot | None:
        """From any thread: what the table's screens show or, with none, what was last written. It may be old."""
        if channel := self.channels.get(table_id):
            return channel.snapshot
        written = self._last_written
        return written if written and written.table.pk == table_id else None

    def known(self, table_id: int, version: int) -> Snapshot | None:
        """From any thread: the snapshot of this version, if it is at hand."""
        snapshot = self.latest(table_id)
        return snapshot if snapshot and snapshot.table.version == version else None

    @contextmanager
    def listening(self, snapshot: Snapshot, listener: Listener) -> Iterator[Channel]:
        """Subscribe, then read, so that no change since `snapshot` is missed."""
        self._start()
        table_id = snapshot.table.pk
        if table_id not in self.channels:
            self.channels[table_id] = Channel(snapshot)
            self.channels[table_id].beat()
            self._refresh(table_id)
        channel = self.channels[table_id]
        channel.offer(snapshot)
        del snapshot  # this frame lives for as long as the stream
        # A console comes last: if the step is the GM's, it has been rendered for the reply by then.
        channel.listeners.insert(len(channel.listeners) if listener.role == "gm" else 0, listener)
        try:
            yield channel
        finally:
            channel.listeners.remove(listener)
            if not channel.listeners:
                channel.pulse.cancel()
                del self.channels[table_id]

    def prepare(self, snapshot: Snapshot) -> None:
        """From a writer's thread: the TV's news is rendered while the disk is busy with the commit."""
        if self._loop and (channel := self.channels.get(snapshot.table.pk)):
            self._loop.call_soon_threadsafe(channel.prepare, snapshot, context=Context())

    def wake(self, table_id: int, version: int, snapshot: Snapshot | None = None) -> None:
        """From any thread: the table has reached this version."""
        self._last_written = snapshot
        if self._loop and table_id in self.channels:
            self._loop.call_soon_threadsafe(self._woken, table_id, version, snapshot, context=Context())

    def let_the_tv_go_first(self, table_id: int) -> None:
        """From a writer's thread, which would otherwise keep the interpreter to render its own reply."""
        if (loop := self._loop) and (channel := self.channels.get(table_id)):
            sent = threading.Event()
            # One pass wakes the TV's stream, the next renders and sends, and the third ends the wait.
            loop.call_soon_threadsafe(loop.call_soon, loop.call_soon, sent.set, context=Context())
            sent.wait(_LONGEST_COURTESY_SECONDS)
            time.sleep(channel.head_start)

    def close(self) -> None:
        """From any thread: end every stream, since the server would otherwise wait for them for ever."""
        self.closing = True
        if self._loop:
            self._loop.call_soon_threadsafe(self._ring_all)

    def _start(self) -> None:
        loop = asyncio.get_running_loop()
        if self._loop is not loop:
            self._loop = loop
            listen_to_other_processes(self.wake, lambda: loop.call_soon_threadsafe(self._refresh_all))

    def _ring_all(self) -> None:
        for channel in self.channels.values():
            channel.ring()

    def _woken(self, table_id: int, version: int, snapshot: Snapshot | None) -> None:
        if channel := self.channels.get(table_id):
            # A server with several tables is drawing none of their TVs, and has no time to rest.
            has_tv = any(listener.role == "tv" for listener in channel.listeners)
            channel.head_start = _HEAD_START_SECONDS if has_tv and len(self.channels) == 1 else 0
            if snapshot:
                channel.offer(snapshot)
            elif version > channel.snapshot.table.version:
                self._refresh(table_id)

    def _refresh_all(self) -> None:
        for table_id in self.channels:
            self._refresh(table_id)

    def _refresh(self, table_id: int) -> None:
        channel = self.channels[table_id]
        channel.stale = True
        if not channel.reader or channel.reader.done():
            channel.reader = asyncio.create_task(self._catch_up(table_id, channel), context=Context())

    async def _catch_up(self, table_id: int, channel: Channel) -> None:
        while channel.stale and channel.listeners and not self.closing:
            channel.stale = False
            try:
                channel.offer(await self.read(table_id))
            except Exception as error:
                logger.warning(
                    "Could not read table %s for its screens, and will try again: %s", table_id, error
                )
                channel.stale = True
                await asyncio.sleep(_RETRY_SECONDS)


hub = Hub()


@receiver(table_committing)
def _prepare_streams(snapshot: Snapshot, **_: object) -> None:
    hub.prepare(snapshot)


@receiver(table_changed)
def _wake_streams(table_id: int, version: int, snapshot: Snapshot | None, **_: object) -> None:
    hub.wake(table_id, version, snapshot)
    hub.let_the_tv_go_first(table_id)
