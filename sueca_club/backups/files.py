"""Files that are whole or absent, and that only their owner can read."""

import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import IO

from django.conf import settings
from django.http import FileResponse

from sueca_club.queries import disk

ZIP = "application/zip"
UNFINISHED = ".part"


@contextmanager
def atomic_write(path: Path) -> Iterator[IO[bytes]]:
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


def download(name: str, write: Callable[[IO[bytes]], None]) -> FileResponse:
    """Written out first, so that a slow connection does not hold the database's snapshot open."""
    file: IO[bytes]
    try:
        with ExitStack() as on_failure:
            write(file := on_failure.enter_context(spare_file()))
            file.flush()
            on_failure.pop_all()
    except OSError as error:
        if not disk.is_out_of_space(error):
            raise
        # A full disk is when a copy is needed most, so it is made in memory.
        write(file := BytesIO())
    file.seek(0)
    headers = {"Cache-Control": "private, no-store"}
    return FileResponse(file, as_attachment=True, filename=name, content_type=ZIP, headers=headers)


def spare_file() -> IO[bytes]:
    """Gone once it is closed. It is in the data folder, since the system's own may be held in memory."""
    return tempfile.TemporaryFile(dir=settings.DATA_DIR)
