"""Sets up the site in this process, on a temporary SQLite database."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from tempfile import TemporaryDirectory

import django
from django.core.management import call_command
from django.db import connection


@contextmanager
def scratch_site() -> Iterator[None]:
    with TemporaryDirectory(prefix="sueca-benchmark-") as folder:
        os.environ.update(
            DJANGO_SETTINGS_MODULE="sueca_club.settings", SUECA_DATA_DIR=folder, DATABASE_URL="", REDIS_URL=""
        )
        django.setup()
        with closing(connection):
            call_command("migrate", verbosity=0)
            yield
