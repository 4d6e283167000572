"""Long histories, long inputs and extreme dates, as a real server answers them."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from sueca_club.services.jobs import Job
from tests.processes import environment, serving
from tests.runtime.programs import Client, Evening, fetch, token_from

FILL = """
import django
django.setup()
from sueca_club.models import Club
from tests.limits import bulk
club = Club.objects.get()
winners, league = bulk.long_career(club, 1001), bulk.league(club, 48)
print(winners.players[0].pk, winners.tournament_id, league.pk, league.tournament_id)
"""


@pytest.fixture(scope="module")
def desk(first_club, tmp_path_factory):
    """A client of one server, whose club has a career of 1,001 rounds and a league of 48 pairs."""
    folder = tmp_path_factory.mktemp("long")
    shutil.copytree(first_club[0], folder, dirs_exist_ok=True)
    env = environment(folder, DJANGO_SETTINGS_MODULE="sueca_club.settings")
    root = Path(__file__).parents[2]
    filled = subprocess.run([sys.executable, "-c", FILL], env=env, cwd=root, capture_output=True, check=True)
    with serving(folder, SUECA_LANGUAGE="en") as site:
        client = Client(site, token_from(first_club[1]))
        client.player, client.tournament, client.league_stage, client.league = map(int, filled.stdout.split())
        client.database = folder / "sueca.sqlite3"
        yield client


def test_a_career_and_a_page_of_the_log_open_past_a_thousand_rounds(desk):
    assert desk.send("GET", f"players/{desk.player}/career/")["record"]["won"] == 1001
    assert fetch(f"{desk.site.url}/players/{desk.player}/")[0] == 200
    assert len(desk.send("GET", f"tournaments/{desk.tournament}/log/?page_size=1000")["results"]) == 1000
    assert len(desk.send("GET", f"tournaments/{desk.tournament}/entries/?page_size=1000")["results"]) == 1000


def test_a_visitors_list_of_200_000_items_gets_a_short_refusal(desk):
    desk.send("PATCH", f"tournaments/{desk.tournament}/", takes_sign_ups=True)
    address = f"{desk.site.url}/api/v1/tournaments/{desk.tournament}/sign-ups/"
    body = json.dumps({"players": [""] * 200_000}).encode()
    status, _, text = fetch(address, body, "POST", **{"Content-Type": "application/json"})
    assert (status, len(text) < 200) == (400, True)
    assert json.loads(text)["fields"] == {"players": ["Ensure this field has no more than 2 elements."]}


def test_an_extreme_deadline_is_refused_and_one_that_is_stored_opens(desk):
    evening = Evening(desk.site, desk.token)
    for deadline in ("9999-12-31T23:59:00Z", "0001-01-01T00:00:00Z"):
        refusal = evening.send("PATCH", evening.home, 400, deadline=deadline)
        assert refusal["fields"] == {"deadline": ["Give a date between the years 1901 and 2999."]}
    evening.send("PATCH", evening.home, takes_sign_ups=True)
    with closing(sqlite3.connect(desk.database, timeout=30)) as database, database:
        database.execute(
            "UPDATE sueca_club_tournament SET deadline = '9999-12-31 23:59:00' WHERE id = ?", [evening.id]
        )
        database.execute("UPDATE sueca_club_club SET time_zone = 'Europe/Zurich'")
    status, _, page = fetch(f"{desk.site.url}/{evening.home}sign-up/")
    assert (status, "Entries close: 31 Dec 9999, 23:59" in page) == (200, True)


def test_a_large_leagues_rounds_page_is_small_and_its_calendar_is_whole(desk):
    status, _, page = fetch(f"{desk.site.url}/stages/{desk.league_stage}/rounds/")
    assert (status, page.count('href="/matches/'), len(page) < 400_000) == (200, 240, True)
    assert f'href="/stages/{desk.league_stage}/rounds/47/"' in page
    feed = f"{desk.site.url}/tournaments/{desk.league}/calendar.ics"
    _, headers, calendar = fetch(feed)
    assert calendar.count("BEGIN:VEVENT") == 48 * 47 // 2
    assert fetch(feed, **{"If-None-Match": headers["ETag"]})[0] == 304


def test_a_deadline_that_postgresql_stored_in_the_year_10000_is_repaired(cluster, tmp_path):
    with cluster.server(tmp_path) as server:
        evening = server.evening(server.serve("web"))
        server.sql("UPDATE sueca_club_tournament SET deadline = '9999-12-31 23:59-03'")
        server.deliver(Job.QUEUE_DUE_WORK)()
        assert evening.send("GET", evening.home)["deadline"] == "9999-12-31T23:59:59Z"
        assert fetch(f"{evening.site.url}/clubs/cafe/")[0] == 200
