"""Archives made before some of this release's migrations."""

import shutil
import sys
from importlib import invalidate_caches
from io import BytesIO

import pytest
from django.conf import settings as site_settings
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from sueca_club.backups import schemas, scratch
from sueca_club.exceptions import Refusal
from sueca_club.models import Club, Player
from sueca_club.services.database import scratch as scratch_databases
from tests.backups import history, zips

pytestmark = pytest.mark.django_db

# The first takes the models away from today's, and the second brings them back. Between them is a past in
# which a table and a column had other names, and names were not folded.
AWAY = """
from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [{leaf!r}]
    operations = [
        migrations.RemoveIndex("player", "player_by_name"),
        migrations.RemoveField("player", "folded"),
        migrations.RenameField("signup", "phone", "telephone"),
        migrations.RenameModel("Prize", "Trophy"),
    ]
"""
BACK = """
from django.db import migrations, models
from sueca_club.models.players import fold

def fold_names(apps, schema_editor):
    # Like most data migrations, it names no database.
    for player in apps.get_model("sueca_club", "Player").objects.all():
        player.folded = fold(player.name)
        player.save()

class Migration(migrations.Migration):
    dependencies = [("sueca_club", "9001_away")]
    operations = [
        migrations.RenameModel("Trophy", "Prize"),
        migrations.RenameField("signup", "telephone", "phone"),
        migrations.AddField("player", "folded", models.TextField(default="")),
        migrations.RunPython(fold_names),
    ]
"""
SQUASHED = """
from importlib import import_module
from django.db import migrations

class Migration(migrations.Migration):
    replaces = [("sueca_club", "9001_away"), ("sueca_club", "9002_back")]
    dependencies = [{leaf!r}]
    operations = [op for _, name in replaces for op in import_module("later." + name).Migration.operations]
"""


@pytest.fixture
def release(settings, tmp_path, monkeypatch):
    """Adds a migration to a copy of the project's own."""
    (leaf,) = MigrationLoader(None).graph.leaf_nodes("sueca_club")
    shutil.copytree(site_settings.PACKAGE_DIR / "migrations", tmp_path / "later")
    monkeypatch.syspath_prepend(tmp_path)
    settings.MIGRATION_MODULES = {"sueca_club": "later"}

    def add(name, text):
        (tmp_path / "later" / f"{name}.py").write_text(text.format(leaf=leaf), encoding="utf-8")
        invalidate_caches()

    yield add
    for name in [name for name in sys.modules if name.partition(".")[0] == "later"]:
        del sys.modules[name]


def test_a_backup_is_taken_through_the_migrations_that_came_after_it(sample, release):
    release("9001_away", AWAY)
    with (
        scratch.opened(BytesIO(sample.backup)) as archive,
        scratch_databases.as_default_database(archive.database),
    ):
        old = zips.backup()
    held = zips.manifest_of(old)["tables"]
    assert ("trophy" in held, "prize" in held, "folded" in held["player"]["columns"]) == (True, False, False)

    # It was made halfway through what a still later release has squashed.
    release("9002_back", BACK)
    release("9001_squashed", SQUASHED)
    zips.restore(old)
    assert zips.every_row("site") == {name: rows for name, rows in sample.rows.items() if name != "site"}
    assert history.account_of(Club.objects.get(slug="cafe")) == sample.account


def test_a_backup_of_the_very_first_schema_opens():
    (first,) = MigrationLoader(None).graph.root_nodes("sueca_club")
    with scratch_databases.empty_database() as database, scratch_databases.as_default_database(database):
        then = schemas.create([first[1]])
        club = then.get_model("sueca_club", "Club").objects.create(name="Antigo", slug="antigo")
        club.players.create(name="Zé", folded="ze")
        old = zips.backup()
    assert zips.manifest_of(old)["migrations"] == [first[1]]
    zips.restore(old)
    assert list(Player.objects.values_list("club__name", "name")) == [("Antigo", "Zé")]


def test_a_database_from_a_newer_release_is_not_backed_up_in_part():
    MigrationRecorder.Migration.objects.create(app="sueca_club", name="9999_later")
    with pytest.raises(Refusal, match="last used by a newer release"):
        zips.backup()
