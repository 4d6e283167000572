"""The computer's clock is set back while the site runs."""

import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from sueca_club.models import Site
from sueca_club.queries.versions import site
from sueca_club.queries.workers import worker_is_silent
from tests.processes import serving, wait_for
from tests.runtime.programs import Evening

# Only root can set the real clock. This runs the site an hour fast for as long as a file is there.
FAST_CLOCK = """
import os
from datetime import timedelta
from celery import Celery
from django.utils import timezone
from sueca_club.cli import main

def fast(now):
    return lambda *args: now(*args) + timedelta(hours=os.path.exists(os.environ["CLOCK_IS_FAST"]))

Celery.now, timezone.now = fast(Celery.now), fast(timezone.now)
main()
"""


def test_a_timed_draw_is_made_after_the_clock_is_set_back_an_hour(tmp_path, token):
    def pulse():
        with closing(sqlite3.connect(tmp_path / "sueca.sqlite3")) as database:
            return database.execute("SELECT max(worker_seen_at) FROM sueca_club_site").fetchone()[0]

    (is_fast := tmp_path / "clock-is-fast").touch()
    with serving(tmp_path, program=[sys.executable, "-c", FAST_CLOCK], CLOCK_IS_FAST=str(is_fast)) as served:
        evening = Evening(served, token)
        before = wait_for(pulse, "the first due-work task")
        is_fast.unlink()
        wait_for(lambda: pulse() < before, "a due-work task by the new clock")
        evening.ask(at=(datetime.now(UTC) + timedelta(seconds=1)).isoformat())
        evening.drawn()


@pytest.mark.django_db
def test_a_task_from_before_the_clock_was_set_back_does_not_hide_a_dead_worker():
    Site.objects.filter(pk=site().pk).update(worker_seen_at=datetime.now(UTC) + timedelta(hours=1))
    assert worker_is_silent()
