"""Files that are whole or absent, and that only their owner can read."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from typing import IO

from django.conf import settings
from django.http import FileResponse

ZIP = "application/zip"
UNFINISHED = ".part"


@contextmanager
def written_whole(path: Path) -> Iterator[IO[bytes]]:
    descriptor, draft = tempfile.mkstemp(UNFINISHED, f".{path.name[:100]}.", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    except BaseException:
        with suppress(OSError):
            Path(draft).unlink()
        raise
    # The new name is on the disk only once its folder is. Windows cannot open a folder.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def is_abandoned(path: Path) -> bool:
    """Left by a program that was killed, and not the work of one that is still running."""
    return time.time() - path.stat().st_mtime > timedelta(days=1).total_seconds()


def download(name: str, write: Callable[[IO[bytes]], None]) -> FileResponse:
    """Written out first, so that a slow connection does not hold the database's snapshot open."""
    with ExitStack() as on_failure:
        write(file := on_failure.enter_context(spare_file()))
        on_failure.pop_all()
    file.seek(0)
    headers = {"Cache-Control": "private, no-store"}
    return FileResponse(file, as_attachment=True, filename=name, content_type=ZIP, headers=headers)


def spare_file() -> IO[bytes]:
    """Gone once it is closed. It is in the data folder, since the system's own may be held in memory."""
    return tempfile.TemporaryFile(dir=settings.DATA_DIR)
