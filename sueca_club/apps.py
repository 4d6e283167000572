"""The app's configuration, which registers its tasks and system checks."""

from importlib import import_module

from django.apps import AppConfig


class SuecaClubConfig(AppConfig):
    name = "sueca_club"
    verbose_name = "Sueca Club"

    def ready(self) -> None:
        # Tasks are queued by name, so they must be registered in every process that writes.
        import_module("sueca_club.tasks")
        import_module("sueca_club.checks")
