"""Adding thousands of rows. `bulk_create` takes three times as long, since it builds SQL for every value."""

from collections.abc import Sequence
from typing import Any

from django.db import connections, models

# The database takes their values as Python has them.
_PLAIN_FIELDS = (
    models.BooleanField,
    models.CharField,
    models.IntegerField,
    models.SmallIntegerField,
    models.TextField,
)


def insert_rows(rows: Sequence[models.Model]) -> None:
    """New rows of one model. They do not learn their ids."""
    if not rows:
        return
    database, model = connections["default"], rows[0]._meta
    fields = [field for field in model.concrete_fields if not field.primary_key]
    names = ", ".join(database.ops.quote_name(str(field.column)) for field in fields)
    places = ", ".join("%s" for _ in fields)
    columns = [_column(field, rows, database) for field in fields]
    with database.cursor() as cursor:
        statement = f"INSERT INTO {database.ops.quote_name(model.db_table)} ({names}) VALUES ({places})"
        cursor.executemany(statement, list(zip(*columns, strict=True)))


def _column(field: "models.Field[Any, Any]", rows: Sequence[models.Model], database: Any) -> list[Any]:
    if type(field) in _PLAIN_FIELDS:
        return [field.to_python(getattr(row, field.attname)) for row in rows]
    return [field.get_db_prep_save(field.pre_save(row, add=True), database) for row in rows]
