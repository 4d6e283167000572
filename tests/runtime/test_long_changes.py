"""An import is held half way, and other people go on scoring."""

import json
import sqlite3
import sys
from contextlib import ExitStack, closing, contextmanager
from urllib.request import Request

import pytest

from tests.processes import direct, environment, running, serving, wait_for
from tests.runtime.programs import Evening

# The site, but whoever logs the action that the file `pause` names waits until `paused` is deleted.
PAUSING = """
import os, pathlib, time
from django.db.models.signals import post_save
from sueca_club.cli import main

def pause(instance, **signal):
    order = pathlib.Path(os.environ["SUECA_DATA_DIR"], "pause")
    if order.exists() and order.read_text() == getattr(instance, "action", None):
        paused = order.rename(order.with_name("paused"))
        while paused.exists():
            time.sleep(0.02)

post_save.connect(pause)
main()
"""
PROGRAM = [sys.executable, "-c", PAUSING]
# The last line has a day of its own, so its match is moved when all the other results are stored.
RESULTS = """Round;Date;A;B;Score
1;2025-03-07;Ana 0 / Rui 0;Ana 1 / Rui 1;4-0
1;2025-03-07;Ana 2 / Rui 2;Eva / Zé;4-1
2;2025-03-14;Ana 0 / Rui 0;Ana 2 / Rui 2;4-2
2;2025-03-15;Ana 1 / Rui 1;Eva / Zé;3-4
"""


class Club:
    """A site on which one evening is being played, and another, `past`, has its entries but no rounds."""

    def __init__(self, site, token, folder, meanwhile):
        self.tonight, self.folder, self._meanwhile = Evening(site, token), folder, meanwhile
        self.past, self.tables = Evening(site, token), self.tonight.begin()

    @contextmanager
    def held_at(self, action, call, *arguments):
        (self.folder / "pause").write_text(action)
        answer = self._meanwhile(call, *arguments)
        wait_for(lambda: (self.folder / "paused").exists() or answer.done(), "the pause")
        assert not answer.done(), answer.result()
        try:
            yield answer
        finally:
            (self.folder / "paused").unlink()

    def importing(self, text=RESULTS, query=""):
        path = f"{self.past.stage}results/import/{query}"
        return self.held_at("match_moved", self.past.call, "POST", path, {"text": text})

    def wins(self):
        rows = self.past.send("GET", f"{self.past.stage}standings/")["rows"]
        return sorted(row["wins"] for row in rows)

    def entries(self, evening):
        return evening.send("GET", f"{evening.home}entries/")["count"]


@pytest.fixture
def club(request, tmp_path, meanwhile):
    with ExitStack() as stack:
        if getattr(request, "param", "sqlite") == "sqlite":
            token, settings = request.getfixturevalue("token"), {}
        else:
            cluster = request.getfixturevalue("cluster")
            token, settings = cluster.token, {"DATABASE_URL": stack.enter_context(cluster.database())}
        site = stack.enter_context(serving(tmp_path, program=PROGRAM, **settings))
        yield Club(site, token, tmp_path, meanwhile)
        assert "Traceback" not in site.output, site.output
        assert list(tmp_path.glob("unpacked-*")) == []


@pytest.mark.parametrize("club", ["sqlite", "postgresql"], indirect=True)
def test_matches_end_in_the_same_club_during_a_preview_a_refused_import_and_a_real_one(club):
    tonight, past, (match, other) = club.tonight, club.past, club.tables
    before = past.actions()
    with club.importing(query="?preview=true") as answer:
        assert tonight.last_hand(match) == 201
    assert answer.result()[0] == 200
    with club.importing(RESULTS + "3;2025-03-21;Eva / Zé;Eva / Zé;4-0") as answer:
        assert tonight.hand(other, 1) == 201
    assert json.loads(answer.result()[1])["code"] == "repeated_entry"
    assert (past.actions(), club.entries(past)) == (before, 4)

    with club.importing() as answer:
        assert tonight.last_hand(other, 2) == 201
        assert past.actions() == before
    assert answer.result()[0] == 200
    new = json.loads(answer.result()[1])["entries"][-1]["entry"]
    assert past.send("GET", f"entries/{new}/")["display_name"] == "Eva & Zé"
    assert (club.wins(), past.actions().count("result_set")) == ([0, 0, 1, 1, 2], 4)
    assert (tonight.points(match), tonight.points(other)) == ([120], [60, 120])
    # Eight who played tonight, and eight who played then.
    wait_for(lambda: len(tonight.ratings()) == 16, "the ratings")


def test_an_import_starts_again_if_its_own_tournament_changes_meanwhile(club):
    past = club.past
    with club.importing() as answer:
        past.send("POST", f"{past.home}entries/", 201, players=[{"name": "Eva"}, {"name": "Zé"}])
    entries = json.loads(answer.result()[1])["entries"]
    assert [entry["outcome"] for entry in entries] == ["already_entered"] * 4
    assert (club.wins(), past.actions().count("result_set")) == ([0, 0, 1, 1, 2], 4)


def test_hands_are_taken_during_a_late_entry_list_a_clubs_archive_and_the_demo(club, tmp_path):
    tonight, (match, _other) = club.tonight, club.tables

    def transfer(path, data=None):
        headers = {"Authorization": f"Token {tonight.token}", "Content-Type": "application/zip"}
        with direct.open(Request(f"{tonight.site.url}/api/v1/{path}", data, headers)) as reply:
            return reply.read()

    def add_demo():
        with running(
            [*PROGRAM, "demo", "--skip-checks"], tmp_path / "log", env=environment(tmp_path)
        ) as demo:
            return demo.wait()

    late = {"text": "Eva / Zé\nInês / Tó"}
    with club.held_at("entry_added", tonight.call, "POST", f"{tonight.home}entries/import/", late) as answer:
        assert tonight.hand(match, 1) == 201
    assert (answer.result()[0], club.entries(tonight)) == (200, 6)

    with closing(sqlite3.connect(tmp_path / "sueca.sqlite3")) as database, database:
        database.execute("UPDATE sueca_club_user SET is_superuser = true")
    with club.held_at("club_loaded", transfer, "site/clubs/", transfer("clubs/cafe/archive/")) as answer:
        assert tonight.hand(match, 2) == 201
    assert json.loads(answer.result())["slug"] == "cafe-2"
    assert tonight.send("GET", "clubs/cafe-2/players/")["count"] == 20

    with club.held_at("tournament_finished", add_demo) as answer:
        assert tonight.hand(match, 3) == 201
    assert (answer.result(), tonight.send("GET", "clubs/demo-club/tournaments/")["count"]) == (0, 3)
    assert tonight.points(match) == [60, 60, 60]
