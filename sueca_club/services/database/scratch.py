"""SQLite databases besides the site's own, for work that must not touch that one or keep it locked."""

import shutil
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler


@contextmanager
def as_default_database(database: BaseDatabaseWrapper) -> Iterator[None]:
    """Use another database as this thread's default, so that no query or migration reaches the site's."""
    original = connections[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = database
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = original


def connect_to(path: Path, pragmas: str) -> BaseDatabaseWrapper:
    """Return a new connection to a SQLite file. The caller closes it."""
    config = {"ENGINE": "django.db.backends.sqlite3", "NAME": path, "OPTIONS": {"init_command": pragmas}}
    return ConnectionHandler({DEFAULT_DB_ALIAS: config})[DEFAULT_DB_ALIAS]


@contextmanager
def empty_database() -> Iterator[BaseDatabaseWrapper]:
    """Yield a temporary database in the data folder, after deleting any that were abandoned there."""
    for leftover in settings.DATA_DIR.glob("unpacked-*/archive.sqlite3"):
        with suppress(OSError):
            if is_abandoned(leftover):
                shutil.rmtree(leftover.parent)
    with TemporaryDirectory(prefix="unpacked-", dir=settings.DATA_DIR, ignore_cleanup_errors=True) as folder:
        unsynced = "PRAGMA synchronous=OFF; PRAGMA journal_mode=MEMORY"
        with closing(connect_to(Path(folder) / "archive.sqlite3", unsynced)) as database:
            yield database


def is_abandoned(path: Path) -> bool:
    """Return whether a temporary file is over a day old, and so was left by a program that was killed."""
    return time.time() - path.stat().st_mtime > timedelta(days=1).total_seconds()
