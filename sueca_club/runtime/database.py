"""Bringing the database up to date before anything uses it."""

from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.utils.translation import gettext as _


def migrate() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except OperationalError as error:
        hint = _("The database cannot be opened. Check DATABASE_URL or SUECA_DATA_DIR.")
        raise CommandError(f"{hint}\n{error}") from error
