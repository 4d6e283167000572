"""Writing a backup of the whole site."""

from pathlib import Path
from typing import IO

from django.utils.translation import gettext as _

from sueca_club.backups import schemas, tables
from sueca_club.backups.container import Kind, writing
from sueca_club.backups.files import atomic_write
from sueca_club.exceptions import Conflict


def write_backup(file: IO[bytes]) -> None:
    """Write the database as it stands, whether or not it has had this release's migrations."""
    with tables.snapshot():
        if not (migrations := schemas.applied()):
            raise Conflict("no_site", _("There is nothing to back up: this site has never been started."))
        if not schemas.are_known(migrations):
            detail = _("The database was last used by a newer release of Sueca Club. Upgrade this one.")
            raise Conflict("database_too_new", detail)
        with writing(file, Kind.SITE, migrations) as archive:
            for name, model in tables.models_in(schemas.models_now()).items():
                rows = tables.rows_in(model._base_manager.all())
                archive.add(name, tables.columns_of(model), rows, tables.last_id(model))


def save_backup(path: Path) -> None:
    with atomic_write(path) as file:
        write_backup(file)
