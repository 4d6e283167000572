"""Backups with the real commands, a running site and both databases."""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import psycopg
import pytest
from django.conf import settings
from django.db.migrations.loader import MigrationLoader

from tests.api.client import Caller
from tests.backups import history, zips
from tests.processes import environment, serving, wait_for
from tests.runtime.programs import Client, Evening, command, fetch, sql

# Between two tables of a backup, another connection adds a club. It would time out if it had to wait.
WRITING_MEANWHILE = """
from concurrent.futures import ThreadPoolExecutor
from sueca_club.cli import main
from sueca_club.backups.container import Writer

def add_club():
    from sueca_club.access.rights import SITE
    from sueca_club.services.clubs.clubs import create_club
    print(create_club(SITE, "Meanwhile").slug)

def add(writer, *table, add=Writer.add):
    if not writer.tables:
        ThreadPoolExecutor().submit(add_club).result(20)
    add(writer, *table)

Writer.add = add
main()
"""
UPGRADED = """
import sys
from sueca_club import cli, settings

sys.path.append(str(settings.DATA_DIR))
settings.MIGRATION_MODULES = {"sueca_club": "later"}
cli.main()
"""
LATER = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [{leaf!r}]
    operations = [migrations.AddField("club", "motto", models.TextField(null=True))]
"""


def backup_during_a_write(folder, **settings):
    file, env = folder / "during.zip", environment(folder, **settings)
    program = [sys.executable, "-c", WRITING_MEANWHILE, "backup", str(file)]
    done = subprocess.run(program, env=env, capture_output=True, encoding="utf-8", timeout=120, check=False)
    assert done.stdout.splitlines()[:1] == ["meanwhile"], done.stderr
    data = file.read_bytes()
    assert "meanwhile" not in [row["slug"] for row in zips.rows_of(data, "club")]
    return data


def account(get, slug="cafe"):
    """Return a club's standings, ratings and log, as REST gives them."""
    tournaments = get(f"clubs/{slug}/tournaments/")["results"]
    tables = [
        get(f"stages/{stage['id']}/standings/")["rows"]
        for tournament in tournaments
        for stage in tournament["stages"]
    ]
    ends = ("ratings/", "ratings/partnerships/", "log/")
    return [tables, *(get(f"clubs/{slug}/{end}?page_size=1000")["results"] for end in ends)]


def test_a_site_moves_from_sqlite_to_postgresql_and_back(db, tmp_path, settings, cluster):
    settings.DATA_DIR = tmp_path
    club, token = history.fill()
    laptop, file = Caller(f"Token {token}"), tmp_path / "laptop.zip"
    file.write_bytes(zips.backup())
    at_first, rows = account(laptop.get), zips.every_row("site", "ratingrun", "ratingstate")
    assert all(at_first)

    with cluster.database("migrated") as url:
        on_server = {"DATABASE_URL": url}
        with serving(tmp_path, **on_server) as site:
            get = partial(Client(site, token).send, "GET")

            def load(data):
                headers = {"Authorization": f"Token {token}", "Content-Type": "application/zip"}
                # In chunks, with no length.
                status, _, text = fetch(f"{site.url}/api/v1/site/clubs/", iter([data]), "POST", **headers)
                return status, json.loads(text)

            assert command(tmp_path, "restore", file, **on_server).stderr == ""
            assert account(get) == at_first
            moved = backup_during_a_write(tmp_path, **on_server)
            assert get("site/backups/")["automatic"] is False

            # New rows of every kind follow the restored ones, and then a club's archive follows those.
            evening = Evening(site, token)
            evening.ask()
            evening.win(evening.drawn()[0])
            assert load(zips.archive_of(club))[1]["slug"] == "cafe-2"
            ladder = wait_for(lambda: get("clubs/cafe-2/ratings/")["results"], "the ratings")
            assert [row["rating"] for row in ladder] == [row["rating"] for row in at_first[1]]
            too_long = zips.forged(zips.archive_of(club), "player", {}, name="x" * 101)
            assert load(too_long)[1]["code"] == "archive_unfit"

            # A writer is in the middle of a transaction. The restore waits, and keeps what it wrote.
            with psycopg.connect(on_server["DATABASE_URL"]) as writer, ThreadPoolExecutor() as pool:
                writer.execute("UPDATE sueca_club_hand SET struck = struck")
                again = pool.submit(command, tmp_path, "restore", file, "--replace", **on_server)
                waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
                wait_for(lambda: again.done() or sql(on_server["DATABASE_URL"], waiting), "the restore")
                writer.execute("UPDATE sueca_club_club SET name = 'Last word' WHERE slug = 'cafe'")
                writer.commit()
            assert again.result().stderr == ""
            assert account(get) == at_first
            (kept,) = (tmp_path / "backups").glob("*-before-restore.zip")
            assert "Last word" in [row["name"] for row in zips.rows_of(kept.read_bytes(), "club")]
            assert "Traceback" not in site.output

    club.players.update(name="Lost")
    zips.restore(moved, replace=True)
    assert zips.every_row("site", "ratingrun", "ratingstate") == rows
    assert account(laptop.get) == at_first


@pytest.mark.usefixtures("token")
def test_on_sqlite_a_backup_is_a_snapshot_that_keeps_no_writer_waiting(tmp_path):
    assert [row["action"] for row in zips.rows_of(backup_during_a_write(tmp_path), "logentry")] == [
        "club_created"
    ]


def test_serve_backs_up_before_a_migration_as_it_starts_and_as_it_stops(tmp_path, token, tmp_path_factory):
    (leaf,) = MigrationLoader(None).graph.leaf_nodes("sueca_club")
    shutil.copytree(settings.PACKAGE_DIR / "migrations", tmp_path / "later")
    (tmp_path / "later" / "9001_motto.py").write_text(LATER.format(leaf=leaf))
    stick = tmp_path_factory.mktemp("stick")

    def copies():
        return [path.read_bytes() for path in sorted(stick.glob("*/*.zip"))]

    with serving(tmp_path, "--backup-dir", str(stick), program=[sys.executable, "-c", UPGRADED]) as site:
        assert f"Backups are copied to {stick}" in site.output
        wait_for(lambda: len(copies()) == 2, "the copies")
        (before,) = stick.glob("*/*-before-upgrade.zip")
        assert "motto" not in zips.rows_of(before.read_bytes(), "club")[0]
        assert sum("motto" in zips.rows_of(copy, "club")[0] for copy in copies()) == 1
        Evening(site, token)
        site.process.send_signal(signal.SIGTERM)
        assert site.process.wait(30) == 0
    assert sorted(len(zips.rows_of(copy, "entry")) for copy in copies())[-1] == 4


def test_a_damaged_database_is_set_aside_and_a_running_site_is_restored(tmp_path, token):
    with serving(tmp_path) as site:
        (backup,) = wait_for(lambda: list(tmp_path.glob("backups/*.zip")), "the backup")
        evening = Evening(site, token)
        assert command(tmp_path, "restore", backup, "--replace").stderr == ""
        assert evening.send("GET", "clubs/cafe/tournaments/")["count"] == 0
    for path in tmp_path.glob("sueca.sqlite3*"):
        path.write_text("Minutes of the annual meeting. " * 20)

    newest = max(tmp_path.glob("backups/*.zip"), key=lambda path: path.stat().st_mtime)
    assert f'sueca-club restore --replace "{newest}"' in command(tmp_path, "demo").stderr
    assert "The database was damaged" in command(tmp_path, "restore", "--replace", newest).stdout
    with closing(sqlite3.connect(tmp_path / "sueca.sqlite3")) as database:
        assert database.execute("SELECT count(*) FROM sueca_club_entry").fetchall() == [(4,)]
    assert len(list(tmp_path.glob("damaged-*/sueca.sqlite3"))) == 1
