from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.cache import cache
from django.db import transaction

from sueca_club.backups import tables
from sueca_club.models import Club
from tests.backups import history, zips


@pytest.fixture(autouse=True)
def data_dir(settings, tmp_path):
    cache.clear()
    settings.DATA_DIR = tmp_path / "data"
    settings.DATA_DIR.mkdir()
    return settings.DATA_DIR


@pytest.fixture(scope="session")
def sample(django_db_setup, django_db_blocker):
    """Create the sample site once, keep its rows and archives, and roll it back."""
    with django_db_blocker.unblock(), transaction.atomic():
        club, token = history.fill()
        made = SimpleNamespace(
            token=token,
            rows=zips.every_row(),
            account=history.account_of(club),
            backup=zips.backup(),
            archive=zips.archive_of(club),
        )
        transaction.set_rollback(True)
    return made


@pytest.fixture
def club(sample, db):
    """Put the sample site in the database, and return its club."""
    for name, model in tables.models_in(apps).items():
        tables.insert(model, [list(row.values()) for row in sample.rows[name]])
    return Club.objects.get(slug="cafe")
