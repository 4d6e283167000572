from typing import Any

from django.core.management.commands import migrate

from sueca_club.runtime import database


class Command(migrate.Command):
    """Django's own, made to wait for any other host that is migrating."""

    def handle(self, *args: Any, **options: Any) -> None:
        with database.explaining_errors(), database.migrating_alone():
            super().handle(*args, **options)
