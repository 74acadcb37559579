"""The one write path. Whatever changes a table goes through `changing`, so no change can forget to notify."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from chases.models import Table
from chases.storage.relay import notify_other_processes
from chases.storage.snapshots import Snapshot
from chases.storage.states import saving_changes
from vehicles.pacing import in_turn
from vehicles.plain_sql import locked_row

# Sent after the commit, with the table's `table_id`, its new `version` and perhaps a `snapshot` of it.
table_changed = Signal()
# Sent just before the commit, with the `snapshot`. Nobody may be shown it yet, since the commit may fail.
table_committing = Signal()


@dataclass
class Change:
    table: Table
    # Set by a writer who has the new present at hand, to spare the streams a read.
    snapshot: Snapshot | None = None


@contextmanager
def changing(table_id: int) -> Iterator[Change]:
    """One transaction under the table's lock. It saves the table, and then wakes its streams."""
    with in_turn():
        change = Change(locked_row(Table, table_id))
        table = change.table
        with saving_changes(table):
            table.version, table.changed = table.version + 1, timezone.now()
            yield change
        notify_other_processes(table)
        if change.snapshot:
            table_committing.send(Table, snapshot=change.snapshot)
    transaction.on_commit(
        lambda: table_changed.send(Table, table_id=table.pk, version=table.version, snapshot=change.snapshot)
    )
