"""Taking turns at the database, so that writing many rows does not hold up a table that is being played."""

import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from django.db import connection, transaction

ROWS_AT_ONCE = 200
T = TypeVar("T")

_one_writer = threading.Lock()
_LONGEST_QUEUE_SECONDS = 1  # after that, SQLite's own waiting takes over
# Rests, as shares of the time that a transaction took. A roll in another process is not in the queue, and has to
# chance on a gap.
SHORT_REST, LONG_REST = 0.1, 1.0


def batches(rows: Sequence[T], size: int = ROWS_AT_ONCE) -> Iterator[Sequence[T]]:
    for start in range(0, len(rows), size):
        yield rows[start : start + size]


@contextmanager
def in_turn() -> Iterator[None]:
    """Use it for `transaction.atomic`. SQLite has other writers sleep and try again, and a queue loses less time."""
    queues = connection.vendor == "sqlite" and not connection.in_atomic_block
    has_turn = queues and _one_writer.acquire(timeout=_LONGEST_QUEUE_SECONDS)
    with ExitStack() as turn:
        if has_turn:
            turn.callback(_one_writer.release)
        with transaction.atomic():
            transaction.on_commit(turn.close)  # first, since what else follows the commit may want a turn
            yield


def giving_way(pieces: Iterable[T], rest: float = SHORT_REST) -> Iterator[T]:
    """For a loop with a transaction for each piece: it rests between them, to let other writers in."""
    took = 0.0
    for piece in pieces:
        time.sleep(took * rest)
        start = time.monotonic()
        yield piece
        took = time.monotonic() - start
