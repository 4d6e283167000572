"""Django's `migrate` command, made to wait for any other program that is migrating."""

from typing import Any

from django.core.management.commands import migrate

from sueca_club.runtime import database


class Command(migrate.Command):
    def handle(self, *args: Any, **options: Any) -> None:
        with database.explaining_errors(), database.migrating_alone():
            super().handle(*args, **options)
