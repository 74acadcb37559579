from django.contrib.auth.models import User

from vehicles.inserting import insert_rows
from vehicles.models import Character, OwnType, Vehicle, weapon_row


def stored(model, owner):
    names = [field.attname for field in model._meta.fields if field.name not in ("id", "owner")]
    return list(model.objects.filter(owner=owner).values_list(*names))


def test_rows_are_stored_as_django_would_store_them(db):
    ours, djangos = User.objects.create_user("ours"), User.objects.create_user("djangos")
    sledge = OwnType.objects.create(owner=ours, name="Sledge")
    rows = {
        Character: [
            Character(name="Zoë; 100% 'sure'", hp=27.0, dex="3", proficient=0, skills={"arcana": 5}),
            Character(name="Bo", athletics=0, weapons=[weapon_row("Bow", True, None, "1d8")]),
        ],
        Vehicle: [Vehicle(name="Sled", own_type=sledge, toughness=None), Vehicle(name="Van", toughness=-1)],
    }
    for model, items in rows.items():
        for item in items:
            item.owner = ours
        insert_rows(items)
        for item in items:
            item.owner = djangos
        model.objects.bulk_create(items)
        assert len(stored(model, ours)) == 2
        assert repr(stored(model, ours)) == repr(stored(model, djangos))
