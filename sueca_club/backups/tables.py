"""Rows out of a database and into one, for any model, as it is now or as it once was."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from django.apps.registry import Apps
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import AutoField, Field, Model, QuerySet

from sueca_club.backups.container import Row
from sueca_club.models import FormReceipt

APP = "sueca_club"
CHUNK = 500


def models_in(apps: Apps) -> dict[str, type[Model]]:
    """Every table of ours but the receipts of forms, and the unused links to Django's groups and rights."""
    return {
        str(model._meta.model_name): model
        for model in apps.get_app_config(APP).get_models(include_auto_created=True)
        if model._meta.model_name != FormReceipt._meta.model_name
        and not (
            model._meta.auto_created and any(to._meta.app_label != APP for to in links_of(model).values())
        )
    }


def fields_of(model: type[Model]) -> Sequence[Field[Any, Any]]:
    return [field for field in model._meta.concrete_fields if not getattr(field, "generated", False)]


def columns_of(model: type[Model]) -> list[str]:
    return [field.attname for field in fields_of(model)]


def links_of(model: type[Model]) -> dict[str, type[Model]]:
    """The model that each foreign key points to, by column."""
    return {field.attname: to for field in fields_of(model) if isinstance(to := field.related_model, type)}


def rows_in(records: QuerySet[Any]) -> Iterator[Row]:
    rows: Iterator[Row] = records.order_by("pk").values_list(*columns_of(records.model)).iterator(CHUNK)
    return rows


def insert(model: type[Model], rows: Iterable[Row]) -> None:
    """Plain SQL, since Django would stamp each `auto_now_add` column with the present."""
    fields, quote = fields_of(model), connection.ops.quote_name
    columns = ", ".join(quote(field.column or "") for field in fields)
    sql = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({', '.join(['%s'] * len(fields))})"
    database = connections[DEFAULT_DB_ALIAS]
    adapted = [(at, field.get_db_prep_save) for at, field in enumerate(fields) if not _plain_type(field)]

    def prepared(row: Row) -> list[Any]:
        values = list(row)
        for at, adapt in adapted:
            values[at] = adapt(values[at], database)
        return values

    ready = map(prepared, rows)
    with connection.cursor() as cursor:
        while chunk := list(islice(ready, CHUNK)):
            cursor.executemany(sql, chunk)


def _plain_type(field: Field[Any, Any]) -> type | None:
    """Where JSON, Python and both databases hold a value in the same way."""
    name = getattr(field, "target_field", field).get_internal_type()
    if name.endswith(("IntegerField", "AutoField")):
        return int
    return {"BooleanField": bool, "CharField": str, "SlugField": str, "TextField": str}.get(name)


def parser_for(field: Field[Any, Any]) -> Callable[[Any], Any]:
    """From JSON to the field's value. SQLite would store a value of any type in any column."""
    plain = _plain_type(field)

    def parse(value: Any) -> Any:
        if value is None or type(value) is plain:
            return value
        if plain:
            raise TypeError(field.attname)
        return field.to_python(value)

    return parse


@contextmanager
def snapshot() -> Iterator[None]:
    """Every read inside sees the database as it was at the first, and no writer waits for it."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        # `atomic` would begin an immediate transaction, which takes the one write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.rollback()
    else:
        with transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


def _counts_ids(model: type[Model]) -> bool:
    return isinstance(model._meta.pk, AutoField)


def _ask(sql: str, *values: Any) -> list[int]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return [row[0] for row in cursor.fetchall()] if cursor.description else []


def _sequence_of(model: type[Model]) -> int:
    table = connection.ops.quote_name(model._meta.db_table)
    return _ask("SELECT pg_get_serial_sequence(%s, %s)::regclass::oid", table, model._meta.pk.column)[0]


def last_id(model: type[Model]) -> int:
    """The highest ever given."""
    if not _counts_ids(model):
        return 0
    if connection.vendor == "sqlite":
        given = _ask("SELECT seq FROM sqlite_sequence WHERE name = %s", model._meta.db_table)
    else:
        given = _ask("SELECT coalesce(pg_sequence_last_value(%s::oid), 0)", _sequence_of(model))
    return max([0, *given, *model._base_manager.order_by("-pk").values_list("pk", flat=True)[:1]])


def skip_ids(model: type[Model], through: int) -> None:
    """Never backwards: the log, a link or a phone may still name a row that is gone."""
    if not _counts_ids(model) or not (through := max(through, last_id(model))):
        return
    if connection.vendor == "sqlite":
        _ask("DELETE FROM sqlite_sequence WHERE name = %s", model._meta.db_table)
        _ask("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", model._meta.db_table, through)
    else:
        _ask("SELECT setval(%s::oid, %s)", _sequence_of(model), through)


def new_ids(model: type[Model], count: int) -> Sequence[int]:
    """In rising order. On SQLite they are ours while this transaction lasts."""
    if connection.vendor == "sqlite":
        first = last_id(model) + 1
        return range(first, first + count)
    return sorted(_ask("SELECT nextval(%s::oid) FROM generate_series(1, %s)", _sequence_of(model), count))
