"""Putting one of a file's chases at its table, where it may be already, and may have been played on."""

import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, takewhile
from typing import Literal

from chases.history.highlights import save_tallies
from chases.models import MAX_TITLE, Chase, Step, Table
from chases.services.archive.merging import merge_into
from chases.services.archive.reading import FileChase
from chases.storage.states import present_state, saving_changes
from chases.storage.steps import summarise
from vehicles.plain_sql import insert_rows

_ELSEWHERE = " (played elsewhere)"
Outcome = Literal["added", "updated", "unchanged", "kept twice"]


@dataclass
class Placed:
    chase: Chase
    outcome: Outcome
    clashes: list[str]


def place_chase(table: Table, incoming: FileChase, born_together: list[int]) -> Placed:
    """The caller holds the table's lock.

    `born_together` are the table's chases that were created at the same moment as this one: its copies.
    """
    theirs = [(step.key, step.made) for step in incoming.steps]
    same = table.chases.filter(uid=incoming.chase.uid).first()
    merge = merge_into(same, incoming.chase) if same else None
    if same and merge and merge.changed:
        with saving_changes(same):
            summarise(same, present_state(same))  # it is searched for by its name
    clashes, changed = (merge.clashes, merge.changed) if merge else ([], False)

    for known in chain([same] if same else [], _copies(table, incoming, born_together)):
        ours = _marks(known)
        if ours[: len(theirs)] == theirs:
            return Placed(known, "updated" if changed else "unchanged", clashes)
        if theirs[: len(ours)] == ours:
            _catch_up(known, incoming)
            return Placed(known, "updated", clashes)

    chase = incoming.chase
    if same:
        # Named after the step at which they parted, so that it is the same however far either goes on.
        shared = len(
            list(takewhile(lambda pair: pair[0] == pair[1], zip(_marks(same), theirs, strict=False)))
        )
        chase.uid = uuid.uuid5(chase.uid, str(theirs[shared]))
        chase.name, chase.earlier = chase.name[: MAX_TITLE - len(_ELSEWHERE)] + _ELSEWHERE, {}
    chase.table = table
    chase.save()
    _add_steps(chase, incoming.steps)
    save_tallies(chase, incoming.tallies)
    return Placed(chase, "kept twice" if same else "added", clashes)


def _copies(table: Table, incoming: FileChase, born_together: list[int]) -> Iterator[Chase]:
    if born_together:
        yield from (
            table.chases.filter(pk__in=born_together)
            .exclude(uid=incoming.chase.uid)
            .order_by("pk")
            .iterator()
        )


def _marks(chase: Chase) -> list[tuple[str, datetime]]:
    """The same button, pressed on both machines, can have the same key; so the time is compared too."""
    return list(chase.steps.order_by("number").values_list("key", "made"))


def _catch_up(chase: Chase, incoming: FileChase) -> None:
    """The file has all of this chase's steps, and more. Those may have undone or redone some of ours."""
    ours = list(chase.steps.order_by("number").only("struck_by", "checkpoint"))
    changed = []
    for step, theirs in zip(ours, incoming.steps, strict=False):
        if (step.struck_by, step.checkpoint) != (theirs.struck_by, theirs.checkpoint):
            step.struck_by, step.checkpoint = theirs.struck_by, theirs.checkpoint
            changed.append(step)
    Step.objects.bulk_update(changed, ["struck_by", "checkpoint"])
    Table.objects.filter(replaying__chase=chase).update(replaying=None)
    with saving_changes(chase):
        for name in ("started", "undone", "last_number", "depth", "last_label", "highlights"):
            setattr(chase, name, getattr(incoming.chase, name))
        summarise(chase, present_state(incoming.chase))
    chase.tallies.all().delete()
    _add_steps(chase, incoming.steps[len(ours) :])
    save_tallies(chase, incoming.tallies)


def _add_steps(chase: Chase, steps: list[Step]) -> None:
    for step in steps:
        step.chase = chase
    insert_rows(steps)
