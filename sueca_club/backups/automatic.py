"""The backups that a laptop makes while results change, and their copies in a second folder.

How they stand is in files beside them and not in the database: it is about this computer, and must outlast a
restore.
"""

import hashlib
import json
import logging
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from threading import Lock

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import Count, Max
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from sueca_club.access.rights import Actor, require_site_owner
from sueca_club.backups import retention
from sueca_club.backups.files import atomic_write
from sueca_club.exceptions import Conflict, Invalid, Refusal
from sueca_club.models import ApiToken, Club, LogEntry, SignUp, User
from sueca_club.queries.versions import site

logger = logging.getLogger(__name__)

INTERVAL = timedelta(minutes=3)
_one_at_a_time = Lock()
# A disk too full for a backup is too full for the note that says so.
_unsaved: dict[Path, dict[str, str]] = {}


@dataclass(frozen=True)
class Attempts:
    made_at: datetime | None
    # Both are set only while the last attempt is a failed one.
    failed_at: datetime | None
    failure: str


@dataclass(frozen=True)
class Status:
    automatic: bool
    folder: Path
    copy_folder: Path | None
    backup: Attempts
    copy: Attempts

    @property
    def is_failing(self) -> bool:
        return self.automatic and bool(self.backup.failed_at or self.copy.failed_at)


def are_made() -> bool:
    return connection.vendor == "sqlite"


def _path_of(note: str) -> Path:
    return retention.folder() / f"last-{note}.json"


def _read(note: str) -> dict[str, str]:
    with suppress(OSError, ValueError, AttributeError):
        told = _unsaved.get(_path_of(note)) or json.loads(_path_of(note).read_bytes())
        return {name: value for name, value in told.items() if isinstance(value, str)}
    return {}


def _write(note: str, **told: str) -> None:
    try:
        retention.folder().mkdir(mode=0o700, exist_ok=True)
        with atomic_write(_path_of(note)) as file:
            file.write(json.dumps(told).encode())
        _unsaved.pop(_path_of(note), None)
    except OSError:
        _unsaved[_path_of(note)] = told


def _attempts(note: str) -> Attempts:
    told = _read(note)
    with suppress(ValueError):
        made_at, failed_at = (
            datetime.fromisoformat(told[k]) if k in told else None for k in ("made", "failed")
        )
        return Attempts(made_at, failed_at, told.get("failure", ""))
    return Attempts(None, None, "")


def _note_failure(note: str, error: Exception) -> None:
    told, cause = _read(note), getattr(error, "strerror", None) or str(error)
    if told.get("failure") != cause:
        logger.warning("The automatic %s failed, and will be tried again: %s", note, error)
    _write(note, **told | {"failed": timezone.now().isoformat(), "failure": cause})


def copy_folder() -> Path | None:
    chosen = _read("folder").get("path")
    return settings.BACKUP_COPY_DIR or (Path(chosen) if chosen else None)


def status(by: Actor) -> Status:
    """It never looks at the second folder, which may be slow to answer."""
    require_site_owner(by)
    copies = copy_folder()
    copy = (
        _attempts("copy") if copies and _read("copy").get("to") == str(copies) else Attempts(None, None, "")
    )
    return Status(are_made(), retention.folder(), copies, _attempts("backup"), copy)


def _require_automatic(by: Actor) -> None:
    require_site_owner(by)
    if not are_made():
        detail = _("On PostgreSQL the site makes no backups by itself. Schedule “sueca-club backup FILE”.")
        raise Conflict("not_automatic", detail)


def choose_copy_folder(by: Actor, typed: str, *, must_exist: bool = True) -> None:
    """Blank stops the copies."""
    _require_automatic(by)
    if settings.BACKUP_COPY_DIR:
        raise Conflict("folder_fixed", _("SUECA_BACKUP_DIR names the second folder."), "copy_folder")
    # Windows puts quotes round a path that is copied from Explorer.
    if typed := typed.strip().strip('"'):
        try:
            path = Path(typed).expanduser()
            found = path.is_absolute() and (path.is_dir() or not must_exist)
        except (OSError, RuntimeError):
            found = False
        if not found:
            detail = _("There is no such folder. Plug the stick in, and give the folder’s whole path.")
            raise Invalid("no_such_folder", detail, "copy_folder")
        if path.resolve().is_relative_to(settings.DATA_DIR):
            raise Invalid("same_folder", _("Choose a folder outside the site’s own."), "copy_folder")
        typed = str(path)
    _write("folder", path=typed)


def back_up_now(by: Actor) -> None:
    _require_automatic(by)
    with _one_at_a_time:
        _back_up(timedelta(0), even_unchanged=True)
        _copy()


def back_up_if_due(interval: timedelta = INTERVAL) -> None:
    """A failure is noted for the desk and never raised."""
    if are_made():
        with _one_at_a_time:
            _back_up(interval, even_unchanged=False)
            _copy()


def _mark_of_changes() -> str:
    """Every change to a club writes a line in the log. These few others do not."""
    lasts = [model._default_manager.aggregate(Max("pk"), Count("pk")) for model in (SignUp, ApiToken)]
    accounts = User.objects.order_by("pk").values_list("username", "password", "is_active", "is_superuser")
    told = [site().epoch, LogEntry.objects.aggregate(Max("pk")), Club.objects.count(), lasts, list(accounts)]
    return hashlib.sha256(json.dumps(told).encode()).hexdigest()


def _back_up(interval: timedelta, *, even_unchanged: bool) -> None:
    try:
        # Taken first, so that what comes in during the backup is the reason for another.
        mark, now, told = _mark_of_changes(), timezone.now(), _read("backup")
        if not even_unchanged:
            is_there, last = (retention.folder() / told.get("file", "-")).is_file(), _attempts("backup")
            is_recent = last.made_at is not None and timedelta(0) <= now - last.made_at < interval
            is_current = told.get("mark") == mark and not last.failed_at
            if not Club.objects.exists() or (is_there and (is_recent or is_current)):
                return
        _write("backup", file=retention.add().name, made=now.isoformat(), mark=mark)
    except (OSError, DatabaseError, Refusal) as error:
        _note_failure("backup", error)


def _copy() -> None:
    if (root := copy_folder()) is None or not (own := retention.backups_in(retention.folder())):
        return
    told = _read("copy")
    if told.get("to") != str(root):
        _write("copy", **(told := {"to": str(root)}))
    try:
        # Each installation has its own, so a new laptop never thins out the backups of the one that was lost.
        place = root / f"sueca-club-{salted_hmac('backups', str(settings.DATA_DIR)).hexdigest()[:6]}"
        # The second folder itself is never made: without its stick, that would be a folder on this disk.
        place.mkdir(mode=0o700, exist_ok=True)
        there, now = retention.backups_in(place), timezone.now()
        missing = sorted(retention.worth_keeping({*own, *there}, now).difference(there), reverse=True)
        for backup in missing:
            with (
                (retention.folder() / backup.name).open("rb") as file,
                atomic_write(place / backup.name) as copy,
            ):
                shutil.copyfileobj(file, copy)
            retention.prune(place, now)
        if missing or "failed" in told or "made" not in told:
            _write("copy", to=str(root), made=timezone.now().isoformat())
    except OSError as error:
        _note_failure("copy", error)
