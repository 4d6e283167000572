"""`sueca-club restore`: restore a backup, or load a club's archive."""

from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.urls import reverse
from django.utils.translation import gettext as _

from sueca_club.access.rights import SITE
from sueca_club.backups import loading, restoring, scratch
from sueca_club.backups.container import Kind
from sueca_club.runtime import database
from sueca_club.services.history.ratings import update_ratings


class Command(BaseCommand):
    help = _("Bring back a backup, or load a club’s archive as a new club. The site can stay running.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help=_("put a backup in place of all that the site holds")
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            with (
                database.explaining_errors(),
                file.expanduser().open("rb") as source,
                scratch.opened(source) as archive,
            ):
                if archive.manifest.kind is Kind.SITE:
                    self._restore(archive, replace)
                elif replace:
                    raise CommandError(_("A club’s archive replaces nothing. Leave out --replace."))
                else:
                    self._load(archive)
        except OSError as error:
            detail = _("%(file)s cannot be used: %(cause)s")
            raise CommandError(detail % {"file": error.filename or file, "cause": error.strerror}) from error

    def _restore(self, archive: scratch.Unpacked, replace: bool) -> None:
        if replace and database.is_damaged():
            notice = _(
                "The database was damaged, and is now in %(folder)s. If the site is running, restart it."
            )
            self.stdout.write(notice % {"folder": database.set_aside()})
        database.migrate()
        if not replace and restoring.holds_data():
            detail = _(
                "This site already has clubs or accounts. To put the backup in their place, add --replace."
            )
            raise CommandError(detail)
        if kept := restoring.restore(archive, replace=replace):
            self.stdout.write(_("What was here before is in %(file)s") % {"file": kept})
        made_at = archive.manifest.made_at.isoformat(" ", "minutes")
        self.stdout.write(_("Restored the backup of %(time)s.") % {"time": made_at})

    def _load(self, archive: scratch.Unpacked) -> None:
        database.migrate()
        club = loading.load_club(archive, SITE)
        # There may be no worker running.
        update_ratings(club.pk)
        values = {"club": club, "path": reverse("club", args=[club.slug])}
        self.stdout.write(_("Loaded %(club)s, at %(path)s") % values)
