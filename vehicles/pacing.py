"""Taking turns at the database, so that writing many rows does not hold up a table that is being played."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from django.db import connection, transaction

ROWS_AT_ONCE = 200
T = TypeVar("T")

_one_writer = threading.Lock()
_LONGEST_QUEUE_SECONDS = 1  # after that, SQLite's own waiting takes over
_REST = 0.2  # of the time that a transaction took


def batches(rows: Sequence[T]) -> Iterator[Sequence[T]]:
    for start in range(0, len(rows), ROWS_AT_ONCE):
        yield rows[start : start + ROWS_AT_ONCE]


@contextmanager
def in_turn() -> Iterator[None]:
    """A transaction. SQLite has other writers sleep and try again, and a queue loses less time."""
    queues = connection.vendor == "sqlite" and not connection.in_atomic_block
    has_turn = queues and _one_writer.acquire(timeout=_LONGEST_QUEUE_SECONDS)
    try:
        with transaction.atomic():
            yield
    finally:
        if has_turn:
            _one_writer.release()


@contextmanager
def giving_way() -> Iterator[None]:
    """Around one of many transactions. The rest after it lets in the queue, and writers who are not in it."""
    start = time.monotonic()
    yield
    time.sleep((time.monotonic() - start) * _REST)
