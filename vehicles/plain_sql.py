"""The statements of every roll and of large imports. The ORM takes several times as long to build them as to run them.

They call no `save` and send no signal. Everything else uses the ORM.
"""

from collections.abc import Sequence
from typing import Any, TypeVar

from django.db import connections, models

_Row = TypeVar("_Row", bound=models.Model)
# The database takes their values as Python has them.
_PLAIN_FIELDS = (
    models.BooleanField,
    models.CharField,
    models.IntegerField,
    models.SmallIntegerField,
    models.TextField,
)


def locked_row(model: type[_Row], pk: int) -> _Row:
    """As `select_for_update().get(pk=pk)`."""
    lock = "FOR UPDATE" if connections["default"].features.has_select_for_update else ""
    for row in model._default_manager.raw(
        f'SELECT * FROM "{model._meta.db_table}" WHERE id = %s {lock}', [pk]
    ):
        return row
    raise model.DoesNotExist  # type: ignore[attr-defined]


def insert_rows(rows: Sequence[models.Model]) -> None:
    """As `bulk_create`, but the rows do not learn their ids."""
    if rows:
        model = rows[0]._meta
        fields = [field for field in model.concrete_fields if not field.primary_key]
        names = ", ".join(f'"{field.column}"' for field in fields)
        places = ", ".join("%s" for _ in fields)
        with connections["default"].cursor() as cursor:
            cursor.executemany(
                f'INSERT INTO "{model.db_table}" ({names}) VALUES ({places})', _values(rows, fields)
            )


def update_row(row: models.Model, fields: Sequence["models.Field[Any, Any]"]) -> None:
    """As `save` with `update_fields`."""
    if fields:
        changes = ", ".join(f'"{field.column}" = %s' for field in fields)
        (values,) = _values([row], fields)
        with connections["default"].cursor() as cursor:
            cursor.execute(f'UPDATE "{row._meta.db_table}" SET {changes} WHERE id = %s', [*values, row.pk])


def _values(
    rows: Sequence[models.Model], fields: Sequence["models.Field[Any, Any]"]
) -> list[tuple[Any, ...]]:
    """Those of each row, as the database takes them."""
    database, columns = connections["default"], []
    for field in fields:
        if type(field) in _PLAIN_FIELDS:
            columns.append([field.to_python(getattr(row, field.attname)) for row in rows])
        else:
            columns.append([field.get_db_prep_save(field.pre_save(row, add=False), database) for row in rows])
    return list(zip(*columns, strict=True))
