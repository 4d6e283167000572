"""`sueca-club backup`: write the whole site to one file."""

from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from sueca_club.backups.container import Reader
from sueca_club.backups.site import save_backup
from sueca_club.exceptions import Refusal
from sueca_club.runtime import database


class Command(BaseCommand):
    help = _("Write everything to one file. The site can stay running.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            path = file.expanduser().resolve()
            if path.exists() and not _may_be_replaced(path):
                detail = _("%(file)s is there already, and is not a backup. Give the name of a new file.")
                raise CommandError(detail % {"file": file})
            with database.explaining_errors(), database.readable_on_full_disk():
                save_backup(path)
        except OSError as error:
            detail = _("%(file)s cannot be written: %(cause)s")
            raise CommandError(detail % {"file": file, "cause": error.strerror}) from error
        self.stdout.write(_("Backed up to %(file)s") % {"file": path})


def _may_be_replaced(path: Path) -> bool:
    """Say whether a file is empty or an earlier backup. A mistyped name must not destroy anything else."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        try:
            return not file.read(1) or bool(Reader(file))
        except Refusal:
            return False
