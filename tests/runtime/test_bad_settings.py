"""What cannot work is refused at the start, with a hint."""

import secrets

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from sueca_club.runtime import server
from sueca_club.services.due_work import queue_due_work
from tests.processes import free_port
from tests.runtime.programs import command, redis, refusal

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _never_start(monkeypatch):
    monkeypatch.setattr(server, "serve", lambda *args, **how: pytest.fail("it served"))
    monkeypatch.setattr("sueca_club.celery.app.start", lambda *args: pytest.fail("it started"))


def refused(line):
    name, *arguments = line.split()
    with pytest.raises(CommandError) as raised:
        call_command(
            name, *arguments, *(["--port", str(free_port())] if name == "serve" else []), skip_checks=False
        )
    return str(raised.value)


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("serve --processes 0", "at least 1"),
        ("serve --host sueca.test", "--host must be an IP address of this computer"),
        ("serve --host=", "--host must be an IP address of this computer"),
        ("serve --lan --host 127.0.0.1", "not allowed with"),
    ],
)
def test_options_that_make_no_sense(line, hint):
    assert hint in refused(line)


@pytest.mark.parametrize("only", ["DATABASE_URL", "REDIS_URL"])
def test_several_processes_need_both_postgresql_and_redis(settings, only):
    settings.DATABASE_URL = ""
    setattr(settings, only, "set")
    assert "Set both, or leave out --processes." in refused("serve --processes 2")


@pytest.mark.parametrize("line", ["serve", "worker", "beat"])
@pytest.mark.parametrize("key", ["", "short", "ab" * 40, "django-insecure-" + "0123456789" * 5])
def test_behind_https_a_missing_or_weak_key(settings, line, key):
    settings.HTTPS_HOST, settings.GIVEN_SECRET_KEY = "sueca.test", key
    settings.SECRET_KEY = key or secrets.token_urlsafe(50)
    said = refused(line)
    assert ("SUECA_SECRET_KEY must be 50 or more" in said, "token_urlsafe" in said) == (True, True)


def test_behind_https_the_hall_cannot_be_let_in(settings):
    settings.HTTPS_HOST = "sueca.test"
    settings.GIVEN_SECRET_KEY = settings.SECRET_KEY = secrets.token_urlsafe(50)
    assert "Use --host in place of --lan." in refused("serve --lan")


@pytest.mark.parametrize("host", ["http://sueca.test", "sueca.test:8000", "*.sueca.test"])
def test_an_allowed_host_that_nothing_can_match(settings, host):
    settings.ALLOWED_HOSTS = ["[::1]", ".sueca.test", "*", host]
    said = refused("serve")
    assert (f"has “{host}”" in said, said.count("E002")) == (True, 1)


@pytest.mark.parametrize("line", ["serve", "worker", "beat"])
@pytest.mark.parametrize("end", ["0", "0?colour=red", "0?socket_timeout=soon"])
def test_a_redis_that_cannot_be_reached(settings, line, end):
    settings.REDIS_URL = f"redis://:hunter2@127.0.0.1:{free_port()}/{end}"
    said = refused(line)
    assert (said.startswith("The Redis that REDIS_URL names cannot be used."), "hunter2" in said) == (
        True,
        False,
    )


def test_a_worker_does_not_start_before_the_migrations(settings, tmp_path):
    with redis(tmp_path, port := free_port()):
        settings.REDIS_URL = f"redis://127.0.0.1:{port}/0"
        MigrationRecorder(connection).migration_qs.filter(app="sueca_club").delete()
        assert "Start “sueca-club serve” first" in refused("worker")


def test_a_database_from_a_later_release():
    MigrationRecorder(connection).record_applied("sueca_club", "9001_later")
    assert "A later release has upgraded this database." in refused("serve")


def test_a_database_that_is_not_utf8(cluster, tmp_path):
    with cluster.database("template0", "ENCODING 'LATIN1'") as url:
        assert "createdb -E UTF8" in refusal(command(tmp_path, "demo", DATABASE_URL=url))


def test_the_check_on_workers_fails_until_the_due_work_task_has_run(capsys):
    assert "No task has run lately." in refused("worker --check")
    queue_due_work()
    call_command("worker", "--check")
    assert capsys.readouterr().out == "Tasks are being run.\n"
