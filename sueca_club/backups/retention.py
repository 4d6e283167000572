"""The folder of backups that the site makes by itself, and which of them are kept."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from sueca_club.backups.files import UNFINISHED
from sueca_club.backups.site import save_backup
from sueca_club.services.database.scratch import is_abandoned

# The last backup in each of so many periods. Only periods that have one count, so a summer off drops nothing.
PERIODS = {"%Y%m%d%H%M%S": 10, "%Y%m%d%H": 8, "%Y%m%d": 10, "%G%V": 8, "%Y%m": 12}
KEPT_FOR_EACH_OCCASION = 5
_STAMP = "%Y-%m-%d-%H%M%SZ"


class Occasion(StrEnum):
    """The end of the file's name."""

    ROUTINE = ""
    UPGRADE = "-before-upgrade"
    RESTORE = "-before-restore"


_NAME = re.compile(rf"sueca-([\d-]+Z)({'|'.join(Occasion)})\.zip")


@dataclass(frozen=True, order=True)
class Backup:
    at: datetime
    occasion: Occasion = Occasion.ROUTINE

    @property
    def name(self) -> str:
        return f"sueca-{self.at.astimezone(UTC):{_STAMP}}{self.occasion}.zip"


def name_for_now() -> str:
    return Backup(timezone.now()).name


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def backups_in(place: Path) -> list[Backup]:
    """Newest first. Files with other names are somebody else's."""
    found = []
    for path in place.iterdir() if place.is_dir() else ():
        if named := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                backup = Backup(datetime.strptime(named[1], _STAMP).replace(tzinfo=UTC), Occasion(named[2]))
                found += [backup] if backup.name == path.name else []
    return sorted(found, reverse=True)


def worth_keeping(backups: Iterable[Backup], now: datetime) -> set[Backup]:
    # Those from the future, left by a clock that was wrong, must not push out the present.
    ordered = sorted(backups, key=lambda backup: (backup.at <= now, backup.at), reverse=True)
    kept: set[Backup] = set()
    for occasion in Occasion:
        alike = [backup for backup in ordered if backup.occasion is occasion]
        if occasion is not Occasion.ROUTINE:
            kept.update(alike[:KEPT_FOR_EACH_OCCASION])
            continue
        for period, count in PERIODS.items():
            lasts: dict[str, Backup] = {}
            for backup in alike:
                lasts.setdefault(f"{backup.at:{period}}", backup)
            kept.update(list(lasts.values())[:count])
        # Nor may a clock that has fallen back to its factory date push out the true present.
        kept.update(sorted(alike)[-1:])
    return kept


def prune(place: Path, now: datetime) -> None:
    backups = backups_in(place)
    for backup in set(backups) - worth_keeping(backups, now):
        # Windows will not delete a file that a sync program has open. It goes next time.
        with suppress(OSError):
            (place / backup.name).unlink()
    for draft in place.glob(f".sueca-*{UNFINISHED}"):
        with suppress(OSError):
            if is_abandoned(draft):
                draft.unlink()


def add(occasion: Occasion = Occasion.ROUTINE) -> Path:
    place, at = folder(), timezone.now().replace(microsecond=0)
    place.mkdir(mode=0o700, exist_ok=True)
    while (path := place / Backup(at, occasion).name).exists():
        at += timedelta(seconds=1)
    save_backup(path)
    prune(place, at)
    return path
