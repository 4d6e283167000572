"""Changes that take seconds, such as an import, made without keeping every score waiting.

SQLite has one write lock for the whole database. So the change is made in a private copy, by the usual
services, and only the rows that it changed are then written to the site, in one short transaction.
PostgreSQL locks only what a change touches, and there it is an ordinary transaction.
"""

import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TypeVar

from django.conf import settings
from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils.translation import gettext as _

from sueca_club.exceptions import Conflict
from sueca_club.services.database import changed_rows
from sueca_club.services.database.scratch import as_default_database, empty_database

T = TypeVar("T")

ATTEMPTS = 3
# A change that took no longer than this can afford to be made under the lock.
BRIEF_SECONDS = 0.5
# Two copies made at the same time would give their new rows the same ids.
_one_at_a_time = Lock()


def preview_change(change: Callable[[], T]) -> T:
    """Make a change, return what it returns, and keep none of it."""
    if not _can_use_copy():
        return rolled_back(change)
    with _copy_of_site() as copy, as_default_database(copy):
        return rolled_back(change)


def make_change(change: Callable[[], T], finish: Callable[[], None] = lambda: None) -> T:
    """Make a change, all of it or none. `finish` then runs on the site itself, in the same transaction.

    `change` may be called more than once: it starts again if a row that it changed was changed on the site
    meanwhile. Every change to a tournament raises its version, so that includes the tournament as a whole.
    """
    if not _can_use_copy():
        return _make_in_place(change, finish)
    for _attempt in range(ATTEMPTS):
        with _one_at_a_time, _copy_of_site() as copy:
            changed_rows.track(copy)
            # Django holds back the callbacks of `on_commit` until autocommit is on again.
            copy.set_autocommit(False)
            began = time.monotonic()
            with as_default_database(copy), transaction.atomic():
                result = change()
            copy.commit()
            seconds = time.monotonic() - began
            if changed_rows.store(copy, finish):
                copy.set_autocommit(True)
                return result
        if seconds <= BRIEF_SECONDS:
            return _make_in_place(change, finish)
    detail = _(
        "Other changes kept coming in while this was being prepared, so nothing was stored. "
        "Try again when play is quieter."
    )
    raise Conflict("site_busy", detail)


@transaction.atomic
def _make_in_place(change: Callable[[], T], finish: Callable[[], None]) -> T:
    result = change()
    if connection.vendor == "postgresql":
        # Left to the commit, checking the foreign keys would hold the locks that `finish` takes for seconds.
        connection.check_constraints()
    finish()
    return result


@transaction.atomic
def rolled_back(change: Callable[[], T]) -> T:
    """Make a change on the site itself and roll it back. It holds the write lock, so it must be quick."""
    result = change()
    transaction.set_rollback(True)
    return result


def _can_use_copy() -> bool:
    """Return whether to use a copy: on SQLite, with room on the disk, and unless the lock is already held."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return False
    with connection.cursor() as cursor:
        cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        size: int = cursor.fetchone()[0]
    return 2 * size < shutil.disk_usage(settings.DATA_DIR).free


@contextmanager
def _copy_of_site() -> Iterator[BaseDatabaseWrapper]:
    """Yield a temporary copy of the database. Copying only reads, so it keeps no writer waiting."""
    with empty_database() as copy:
        copy.ensure_connection()
        connection.connection.backup(copy.connection)
        # The copy has taken on the site's write-ahead log, and opening it again turns that off.
        copy.close()
        yield copy
