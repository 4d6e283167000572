"""Whether the disk that holds the database is full, and whether an error came from that."""

import errno
import sqlite3
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import Max

from sueca_club.models import LogEntry
from sueca_club.queries import caching

# The size of a test write. It is more than a result takes, so it fails whenever saving a result would.
ROOM_NEEDED = 256 * 1024
# How long PostgreSQL's disk counts as full after a failed write, if nothing is saved sooner.
FAILURE_SECONDS = 60
_FAILED_AFTER_LINE = "disk-full"
_NO_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_POSTGRES_DISK_FULL = "53100"


def is_full() -> bool:
    """Return whether saving the next result may fail for lack of space."""
    if connection.vendor == "sqlite":
        return _data_folder_is_full()
    # PostgreSQL's disk cannot be seen from here. It is full if nothing was logged since a write failed.
    failed_after = caching.get(_FAILED_AFTER_LINE)
    return failed_after is not None and failed_after == _last_line()


def note_failed_write() -> None:
    """Let every process know that a write found the disk full."""
    if connection.vendor != "sqlite":
        caching.put(_FAILED_AFTER_LINE, _last_line(), FAILURE_SECONDS)


def is_out_of_space(error: BaseException | None) -> bool:
    """Return whether this error, or one that led to it, came from a full disk."""
    while error is not None:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if (
            code == sqlite3.SQLITE_FULL
            # SQLite reports a quota, or no room for its -shm file, as it would a broken disk.
            or (code in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN) and _data_folder_is_full())
            or getattr(error, "sqlstate", None) == _POSTGRES_DISK_FULL
            or (isinstance(error, OSError) and error.errno in _NO_SPACE)
        ):
            return True
        error = error.__cause__ or error.__context__
    return False


@contextmanager
def on_full(instead: Callable[[], None]) -> Iterator[None]:
    """If a query inside finds the disk full, call `instead` and raise nothing."""
    try:
        yield
    except DatabaseError as error:
        if not is_out_of_space(error):
            raise
        instead()


def _last_line() -> int:
    return LogEntry.objects.aggregate(last=Max("pk"))["last"] or 0


def _data_folder_is_full() -> bool:
    """Find out by trying a write, because the figure for free space leaves out quotas."""
    try:
        with tempfile.TemporaryFile(dir=settings.DATA_DIR) as file:
            file.write(bytes(ROOM_NEEDED))
        return _has_reached_size_limit(Path(f"{connection.settings_dict['NAME']}-wal"))
    except OSError as error:
        return error.errno in _NO_SPACE


def _has_reached_size_limit(path: Path) -> bool:
    """Return whether a limit such as `ulimit -f` stops this file growing, though new files can be made."""
    if sys.platform == "win32":
        return False
    import resource

    limit = resource.getrlimit(resource.RLIMIT_FSIZE)[0]
    return limit != resource.RLIM_INFINITY and path.stat().st_size + ROOM_NEEDED > limit
