import sqlite3
from contextlib import closing

import pytest
from django.core.management import CommandError, call_command

from tests.processes import free_port, migrated
from tests.runtime.programs import command, create_club, refusal


def rows(folder, query):
    with closing(sqlite3.connect(folder / "sueca.sqlite3")) as database:
        return database.execute(query).fetchall()


def test_create_club_migrates_and_ends_with_the_token(first_club):
    _folder, made = first_club
    *said, token = made.stdout.splitlines()
    assert said == [
        "Made Café Central, owned by ana.",
        "To sign in at the desk, set a password: sueca-club changepassword ana",
        "API token, shown only now:",
    ]
    assert (len(token), made.stderr) == (40, "")


@pytest.mark.usefixtures("token")
def test_a_taken_slug_is_refused_and_leaves_no_account(tmp_path):
    done = command(tmp_path, "create_club", "Other", "--slug", "cafe", "--organiser", "rui")
    assert "short name" in refusal(done).lower()
    assert rows(tmp_path, "SELECT username FROM sueca_club_user") == [("ana",)]


@pytest.mark.usefixtures("token")
def test_a_name_that_the_terminal_cannot_show_does_not_cost_the_token(tmp_path):
    made = create_club(tmp_path, "Ás de ♠", "as", PYTHONIOENCODING="ascii")
    lines = made.stdout.splitlines()
    assert (lines[0], len(lines[-1])) == ("Made ?s de ?, owned by ana.", 40)


def test_demo_adds_a_rated_club_each_time_even_with_the_key_given(tmp_path):
    folder = migrated(tmp_path / "new")
    for slug in ("demo-club", "demo-club-2"):
        done = command(folder, "demo", SUECA_SECRET_KEY="k" * 50)
        assert (done.stdout, done.stderr) == (f"Made Demo Club, at /clubs/{slug}/\n", "")
    assert rows(folder, "SELECT count(*) FROM sueca_club_playerrating GROUP BY club_id") == [(26,), (26,)]
    assert not (folder / "secret-key").exists()


def test_a_data_folder_that_cannot_be_made_is_named(tmp_path):
    # Permissions would not stop root.
    (tmp_path / "file").touch()
    folder = tmp_path / "file" / "data"
    assert refusal(command(folder, "serve")) == (
        f"The data folder {folder} cannot be used: Not a directory. "
        "Set SUECA_DATA_DIR to a folder that you can write to.\n"
    )


def test_a_damaged_database_is_named(tmp_path):
    (tmp_path / "sueca.sqlite3").write_text("Minutes of the annual meeting. " * 20)
    assert f"The database in {tmp_path} cannot be used." in refusal(command(tmp_path, "demo"))


@pytest.mark.parametrize(
    ("name", "url"),
    [
        ("DATABASE_URL", "hunter2"),
        ("DATABASE_URL", "mysql://ana:hunter2@127.0.0.1/sueca"),
        ("DATABASE_URL", "postgres://ana:hunter2@127.0.0.1:port/sueca"),
        ("REDIS_URL", "127.0.0.1:6379"),
    ],
)
def test_a_malformed_address_is_refused_without_being_repeated(tmp_path, name, url):
    said = refusal(command(tmp_path, "check", **{name: url}))
    assert said.startswith(f"{name} is not understood. It should look like ")
    assert "hunter2" not in said


@pytest.mark.parametrize("database", ["sueca", ""], ids=["nobody-listens", "no-name"])
def test_a_database_that_cannot_be_reached_is_refused(tmp_path, database):
    url = f"postgres://ana:hunter2@127.0.0.1:{free_port()}/{database}"
    said = refusal(command(tmp_path, "demo", DATABASE_URL=url))
    assert "The database that DATABASE_URL names cannot be used." in said
    assert "hunter2" not in said


@pytest.mark.django_db
@pytest.mark.parametrize("arguments", ["worker", "beat", "serve --no-worker"])
def test_separate_workers_need_redis(arguments):
    with pytest.raises(CommandError, match="Set REDIS_URL"):
        call_command(*arguments.split())
