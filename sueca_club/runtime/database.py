"""Bringing the database up to date before anything uses it."""

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db import DatabaseError
from django.utils.translation import gettext as _


def migrate() -> None:
    try:
        call_command("migrate", interactive=False, verbosity=0)
    except (DatabaseError, ImproperlyConfigured) as error:
        if settings.DATABASE_URL:
            hint = _("The database that DATABASE_URL names cannot be used.")
        else:
            hint = _("The database in %(folder)s cannot be used.") % {"folder": settings.DATA_DIR}
        raise CommandError(f"{hint}\n{error}") from error
