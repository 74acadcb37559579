import pytest
from django.contrib.auth.models import User

from vehicles.models import Character, OwnType, Vehicle, weapon_row
from vehicles.plain_sql import insert_rows, locked_row, update_row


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


def test_a_row_is_read_as_django_reads_it_and_only_the_named_columns_are_written(db):
    owner = User.objects.create_user("gm")
    ann, bo = (
        Character.objects.create(owner=owner, name=name, skills={"arcana": 5}) for name in ("Ann", "Bo")
    )
    row = locked_row(Character, ann.pk)
    assert (row.uid, row.contents()) == (ann.uid, ann.contents())
    row.hp, row.skills, row.ac = 33, {"stealth": 7}, 19
    update_row(row, [Character._meta.get_field(name) for name in ("hp", "skills")])
    assert list(Character.objects.values_list("hp", "skills", "ac")) == [
        (33, {"stealth": 7}, ann.ac),
        (bo.hp, bo.skills, bo.ac),
    ]
    with pytest.raises(Character.DoesNotExist):
        locked_row(Character, bo.pk + 1)
