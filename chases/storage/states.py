"""Reading a chase's state: the present from its cache, the past from a checkpoint and a few steps."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from django.conf import settings
from django.db import connection
from django.db.models import QuerySet

from chases.models import Chase, Step, Table
from chases.storage.codec import decode_events, decode_state, encode_state
from rules import State
from rules.model.events import Event
from vehicles.lineage import Lineage
from vehicles.pacing import in_turn
from vehicles.plain_sql import locked_row, update_row

CHECKPOINT_EVERY = 16


def release_connection() -> None:
    """Before a long wait, so that no database connection is held through it."""
    if not connection.in_atomic_block:
        connection.close()


@contextmanager
def saving_changes(row: Lineage) -> Iterator[None]:
    """Save the columns that the block gives new values. Only `save` keeps a lineage, and a roll needs none."""
    before = {field: getattr(row, field.attname) for field in row._meta.fields}
    yield
    changed = [field for field, value in before.items() if getattr(row, field.attname) != value]
    if any(field.name in row.tracked for field in changed):
        row.save(update_fields=[field.name for field in changed])
    else:
        update_row(row, changed)


def active_steps(chase: Chase) -> QuerySet[Step]:
    """The steps that have not been undone, in order."""
    return Step.objects.filter(chase=chase.pk, struck_by=None, depth__isnull=False).order_by("depth")


def apply_steps(steps: QuerySet[Step], state: State) -> Iterator[tuple[int, list[Event]]]:
    """Apply the steps to `state`, in place, giving each one's depth and events once it is applied."""
    for depth, text in steps.values_list("depth", "events"):
        events = decode_events(text)
        for event in events:
            event.apply(state)
        yield depth or 0, events


def has_checkpoint(depth: int) -> bool:
    """Whether the step at this depth keeps the state after it."""
    return depth % CHECKPOINT_EVERY == 0


def packed(encoded_state: str) -> bytes:
    """A checkpoint. Uncompressed, they are a third of a database."""
    return zlib.compress(encoded_state.encode(), level=1)


@lru_cache(maxsize=8)
def _unpacked(checkpoint: bytes) -> State:
    """Kept, since a replay or a run of undos comes back to one many times."""
    return decode_state(zlib.decompress(checkpoint).decode())


def present_state(chase: Chase) -> State:
    _ensure_cache(chase)
    return decode_state(chase.state)


def state_at(chase: Chase, depth: int) -> State:
    """The state after the first `depth` active steps."""
    _ensure_cache(chase)
    steps, start = active_steps(chase).values_list("checkpoint", "events"), depth - depth % CHECKPOINT_EVERY
    rows = list(steps.filter(depth__range=(start, depth)))
    # A rebuilt cache gives no checkpoint to steps that are struck out, and Redo can bring those back.
    if start and not any(checkpoint for checkpoint, _ in rows):
        rows = list(steps.filter(depth__lte=depth))
    state = State()
    for checkpoint, text in rows:
        if checkpoint:
            state = _unpacked(checkpoint).copy()
        else:
            for event in decode_events(text):
                event.apply(state)
    return state


def _ensure_cache(chase: Chase) -> None:
    """Another release's cache is never trusted: fold the events again."""
    if chase.release == settings.RELEASE:
        return
    with in_turn():
        locked_row(Table, chase.table_id)
        chase.refresh_from_db()
        chase.steps.exclude(checkpoint=None).update(checkpoint=None)
        state = State()
        for depth, _ in apply_steps(active_steps(chase), state):
            if has_checkpoint(depth):
                active_steps(chase).filter(depth=depth).update(checkpoint=packed(encode_state(state)))
        chase.state, chase.release = encode_state(state), settings.RELEASE
        chase.save(update_fields=["state", "release"])
