"""Writing to the garage."""

import uuid
from copy import copy
from typing import Any

from django.db import IntegrityError
from django.db.models import QuerySet

from rules.model.characters import MAX_NAME
from vehicles.models import Character, GarageItem, Picture, Vehicle
from vehicles.pacing import in_turn
from vehicles.pictures import key_of

_COPY = " (copy)"


def _same_uid(item: GarageItem) -> QuerySet[GarageItem]:
    return type(item)._default_manager.filter(owner=item.owner_id, uid=item.uid)


def add_item(item: GarageItem) -> GarageItem:
    """Save a new item, unless its uid is there already: then its form was sent twice."""
    try:
        with in_turn():
            item.save()
    except IntegrityError:
        return _same_uid(item).get()
    return item


def copy_item(original: GarageItem, owner_id: Any, uid: uuid.UUID) -> GarageItem:
    """A ready item's copy keeps its name. The same `uid` gives the same copy, until that has been changed."""
    item = copy(original)
    item.pk, item.uid, item.owner_id = None, uid, owner_id
    item.archived, item.imported, item.earlier = False, {}, {}
    if original.pk:
        item.name = original.name[: MAX_NAME - len(_COPY)].rstrip() + _COPY
    while _same_uid(item).exclude(earlier={}).exists():
        item.uid = uuid.uuid5(item.uid, "again")
    return add_item(item)


def set_archived(item: GarageItem, archived: bool) -> None:
    item.archived = archived
    item.save(update_fields=["archived"])


def keep_picture(owner_id: Any, content: bytes) -> str:
    """Gives its key."""
    key = key_of(content)
    Picture.objects.get_or_create(owner_id=owner_id, key=key, defaults={"content": content})
    return key


@in_turn()
def set_picture(item: Vehicle | Character, content: bytes) -> None:
    item.picture = keep_picture(item.owner_id, content)
    item.save(update_fields=["picture"])


def remove_picture(item: Vehicle | Character) -> None:
    """The picture itself stays, for the chases that show it."""
    item.picture = ""
    item.save(update_fields=["picture"])
