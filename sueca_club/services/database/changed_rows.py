"""Tracking the rows that change in a copy of the site's SQLite database, and writing them to the site.

Both are done in plain SQL for speed, because the site is locked while the rows are written.
"""

from collections.abc import Callable
from dataclasses import dataclass
from graphlib import TopologicalSorter

from django.apps import apps
from django.db import IntegrityError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models import Model

# The copy skips this many ids, leaving them for the rows that the site adds meanwhile.
IDS_SKIPPED = 10_000


@dataclass(frozen=True)
class _Table:
    name: str
    key: str
    columns: list[str]

    def text_of(self, row: str) -> str:
        """Return SQL that joins all of a row's values into one text."""
        return " || ',' || ".join(f'quote({row}."{column}")' for column in self.columns)


def _tables() -> list[_Table]:
    """Return the tables, each after those it points to. In any other order, foreign keys check far slower."""
    models = [model for model in apps.get_models(include_auto_created=True) if not model._meta.proxy]
    order: TopologicalSorter[type[Model]] = TopologicalSorter()
    for model in models:
        targets = (field.related_model for field in model._meta.fields)
        order.add(model, *(to for to in targets if isinstance(to, type) and to is not model))
    return [
        _Table(meta.db_table, str(meta.pk.column), [str(field.column) for field in meta.fields])
        for meta in (model._meta for model in order.static_order())
    ]


def track(copy: BaseDatabaseWrapper) -> None:
    """Add triggers to the copy that list each changed row with its first values, or null if it is new."""
    with copy.cursor() as cursor:
        cursor.execute("CREATE TABLE changed (name, id, was, PRIMARY KEY (name, id)) WITHOUT ROWID")
        for table in _tables():
            for event, row in (("INSERT", "NEW"), ("UPDATE", "OLD"), ("DELETE", "OLD")):
                was = "NULL" if event == "INSERT" else table.text_of(row)
                cursor.execute(f"""
                    CREATE TRIGGER "{event} {table.name}" AFTER {event} ON "{table.name}" BEGIN
                        INSERT INTO changed VALUES ('{table.name}', {row}."{table.key}", {was})
                        ON CONFLICT DO NOTHING;
                    END
                """)
        # A table that has never had a row has no counter yet.
        cursor.execute("""
            INSERT INTO sqlite_sequence SELECT name, 0 FROM sqlite_master
            WHERE type = 'table' AND name NOT IN (SELECT name FROM sqlite_sequence)
        """)
        cursor.execute("UPDATE sqlite_sequence SET seq = seq + %s", [IDS_SKIPPED])


def store(copy: BaseDatabaseWrapper, finish: Callable[[], None]) -> bool:
    """Write the copy's changes to the site and call `finish`, in one transaction.

    Return False, having stored nothing, if they clash with what the site has stored since it was copied.
    """
    with connection.cursor() as cursor:
        cursor.execute("ATTACH DATABASE %s AS copy", [str(copy.settings_dict["NAME"])])
        try:
            cursor.execute("SELECT DISTINCT name FROM copy.changed")
            names = {name for (name,) in cursor.fetchall()}
            tables = [table for table in _tables() if table.name in names]
            with transaction.atomic():
                if any(_has_changed_on_site(cursor, table) for table in tables):
                    return False
                for table in tables:
                    _replace_rows(cursor, table)
                finish()
        except IntegrityError:
            # Such as a partnership that both have made, or a player whom the site has merged away.
            return False
        finally:
            cursor.execute("DETACH DATABASE copy")
    return True


def _has_changed_on_site(cursor: CursorWrapper, table: _Table) -> bool:
    """Return whether the site too has changed a row that the copy changed, or has taken a new row's id."""
    now = f'SELECT {table.text_of("own")} FROM main."{table.name}" own WHERE own."{table.key}" = changed.id'
    cursor.execute(f"SELECT 1 FROM copy.changed WHERE name = %s AND was IS NOT ({now}) LIMIT 1", [table.name])
    return cursor.fetchone() is not None


def _replace_rows(cursor: CursorWrapper, table: _Table) -> None:
    """Delete the changed rows and insert the copy's. Foreign keys allow it, being checked at the commit."""
    name, changed = f'"{table.name}"', f'"{table.key}" IN (SELECT id FROM copy.changed WHERE name = %s)'
    cursor.execute(f"DELETE FROM main.{name} WHERE {changed}", [table.name])
    cursor.execute(f"INSERT INTO main.{name} SELECT * FROM copy.{name} WHERE {changed}", [table.name])
