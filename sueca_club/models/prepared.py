"""Statements that are compiled once, for the paths that every phone and every result takes.

The ORM spends several times as long composing a small query as the database does answering it.
"""

from collections.abc import Callable, Sequence
from functools import cache
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)
Row = TypeVar("Row")


class _Blank(Expression):
    """Stands in the compiled query for the argument at this position."""

    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any]]:
        return "%s", (self,)


class _Reader:
    """Makes a record, and those that were selected with it, from their columns of a row."""

    def __init__(self, kind: dict[str, Any], select: Sequence[Any]) -> None:
        self.model, positions = kind["model"], kind["select_fields"]
        self.columns = slice(positions[0], positions[-1] + 1)
        self.names = [column.target.attname for column, _sql, _alias in select[self.columns]]
        self.related = [
            (one["field"].name, _Reader(one, select)) for one in kind.get("related_klass_infos", ())
        ]

    def __call__(self, row: Sequence[Any]) -> Any:
        values = row[self.columns]
        # Every model's first column is its id, and an outer join may have found nothing.
        if values[0] is None:
            return None
        # Filled as an unpickled one is, at a fraction of the constructor's cost.
        record, state = self.model.__new__(self.model), ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        vars(state)["fields_cache"] = {name: read(row) for name, read in self.related}
        vars(record).update(zip(self.names, values, strict=True), _state=state)
        return record


class _Compiled:
    def __init__(self, rows: QuerySet[Any, Any]) -> None:
        self.compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        select = self.compiler.select
        self.converters = self.compiler.get_converters([column for column, _sql, _alias in select])
        self.read = tuple if rows.query.values_select else _Reader(self.compiler.klass_info, select)
        self.annotations = () if self.read is tuple else self.compiler.annotation_col_map.items()

    def run(self, arguments: Sequence[Any]) -> list[Any]:
        params = [arguments[one.position] if isinstance(one, _Blank) else one for one in self.params]
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(self.sql, params)
            rows = cursor.fetchall()
        return list(map(self._annotated, self.compiler.apply_converters(rows, self.converters)))

    def _annotated(self, row: Sequence[Any]) -> Any:
        record = self.read(row)
        for name, position in self.annotations:
            setattr(record, name, row[position])
        return record


class Prepared(Generic[Row]):
    """Decorates a function that builds a queryset, and runs that query with other arguments each time.

    The function is called once, with blanks, so all it can do is compare its arguments with columns. They are
    ids or text. It gives records, with annotations and `select_related` along foreign keys, or the tuples of
    a `values_list`.
    """

    def __init__(self, build: Callable[..., QuerySet[Any, Row]]) -> None:
        self.build = build
        self._compiled: _Compiled | None = None

    def __call__(self, *arguments: int | str | None) -> list[Row]:
        if self._compiled is None:
            blanks = map(_Blank, range(len(signature(self.build).parameters)))
            self._compiled = _Compiled(self.build(*blanks))
        return self._compiled.run(arguments)

    def first(self, *arguments: int | str | None) -> Row | None:
        return next(iter(self(*arguments)), None)


def insert(record: M) -> M:
    """As `save` does for a new record of a model that has no `save` of its own."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert_into(type(record))
    with database.cursor() as cursor:
        cursor.execute(
            sql, [field.get_db_prep_save(field.pre_save(record, True), database) for field in fields]
        )
        returned = database.features.can_return_columns_from_insert
        record.pk = cursor.fetchone()[0] if returned else cursor.lastrowid
    record._state.adding, record._state.db = False, DEFAULT_DB_ALIAS
    return record


def update(record: Model, names: tuple[str, ...]) -> None:
    """As `save(update_fields=names)` does."""
    database = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update_of(type(record), names)
    values = [field.get_db_prep_save(field.pre_save(record, False), database) for field in fields]
    with database.cursor() as cursor:
        cursor.execute(sql, [*values, record.pk])


def _quoted(name: str | None) -> str:
    return connections[DEFAULT_DB_ALIAS].ops.quote_name(name or "")


@cache
def _insert_into(model: type[Model]) -> tuple[str, list["Field[Any, Any]"]]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    columns, blanks = ", ".join(_quoted(field.column) for field in fields), ", ".join(["%s"] * len(fields))
    sql = f"INSERT INTO {_quoted(meta.db_table)} ({columns}) VALUES ({blanks})"
    if connections[DEFAULT_DB_ALIAS].features.can_return_columns_from_insert:
        sql += f" RETURNING {_quoted(meta.pk.column)}"
    return sql, fields


@cache
def _update_of(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[Any]]:
    meta = model._meta
    fields: list[Any] = [meta.get_field(name) for name in names]
    columns = ", ".join(f"{_quoted(field.column)} = %s" for field in fields)
    return f"UPDATE {_quoted(meta.db_table)} SET {columns} WHERE {_quoted(meta.pk.column)} = %s", fields
