"""Putting drafts into a garage, a batch at a time. Saving the same entries again changes nothing more."""

import uuid
from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from django.contrib.auth.models import User
from django.dispatch import Signal
from django.utils import timezone

from vehicles.importers.drafts import MODELS, Draft
from vehicles.importers.matching import Entry, Row, plan
from vehicles.models import GarageItem, ImportReceipt
from vehicles.pacing import SHORT_REST, batches, giving_way, in_turn
from vehicles.plain_sql import insert_rows

# Sent with the `owner_id` and the `items` that an import has changed, since writing in bulk sends no `post_save`.
items_updated = Signal()


def save_drafts(
    drafts: list[Draft], owner_id: int, overwrite: bool = False, rest: float = SHORT_REST
) -> list[Row]:
    return save_entries([Entry(draft=draft) for draft in drafts], owner_id, overwrite, rest)


def save_entries(
    entries: Sequence[Entry], owner_id: int, overwrite: bool, rest: float = SHORT_REST
) -> list[Row]:
    done = []
    for batch in giving_way(batches(entries), rest):
        with in_turn():
            # PostgreSQL would otherwise let both halves of a double click add the same rows.
            User.objects.select_for_update(no_key=True).filter(pk=owner_id).exists()
            rows = plan(batch, owner_id, overwrite)
            _write(rows)
        done += rows
    if updated := [row.item for row in done if row.outcome == "updated"]:
        items_updated.send(None, owner_id=owner_id, items=updated)
    return done


def save_once(entries: Sequence[Entry], owner_id: int, overwrite: bool, key: uuid.UUID) -> str:
    """Say what was done. A second click with the same key is told what the first one did."""
    ImportReceipt.objects.filter(made__lt=timezone.now() - timedelta(days=1)).delete()
    receipt, _ = ImportReceipt.objects.get_or_create(
        key=key,
        owner_id=owner_id,
        defaults={"summary": f"Imported: {totals(plan(entries, owner_id, overwrite))}."},
    )
    save_entries(entries, owner_id, overwrite)
    return receipt.summary


def totals(rows: list[Row]) -> str:
    counts = Counter(row.outcome for row in rows)
    others = [f"{counts[outcome]:,} {outcome}" for outcome in ("unchanged", "skipped") if counts[outcome]]
    return ", ".join([f"{counts['new']:,} new", f"{counts['updated']:,} updated", *others])


def _write(rows: list[Row]) -> None:
    added, changed = [row.item for row in rows if row.action == "add"], {}
    for row in rows:
        if row.action in ("update", "overwrite"):
            row.item.remember_changes(row.match.contents(), row.item.contents())
            if row.outcome == "updated" or row.item.imported != row.match.imported:
                changed[row.item.uid] = row.item
    for model in MODELS.values():
        _add(model, [item for item in added if isinstance(item, model)])
        columns = [field.name for field in model._meta.fields if not field.primary_key]
        model.objects.bulk_create(
            [item for item in changed.values() if item._meta.model is model],
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=columns,
        )


def _add(model: type[GarageItem], items: list[GarageItem]) -> None:
    """They have one owner. Afterwards each has its id."""
    if items:
        insert_rows(items)
        stored = model._default_manager.filter(owner=items[0].owner_id, uid__in=[item.uid for item in items])
        ids = dict(stored.values_list("uid", "pk"))
        for item in items:
            item.pk = ids[item.uid]
