"""The disk fills during an evening, and is then given room again.

Filling a real disk takes the right to mount one. So SQLite's processes get a limit on the size of their
files, and PostgreSQL gets triggers that raise its own error.
"""

import json
import resource
import subprocess
from contextlib import contextmanager
from io import BytesIO
from urllib.parse import urlencode
from urllib.request import Request
from zipfile import ZipFile

from tests.processes import MANAGE, direct, environment, serving, wait_for
from tests.runtime.programs import Evening, children_of, command, fetch

NOTHING_SAVED = (
    "The disk is full, so nothing was saved. "
    "Free some space on the computer that runs the site, then try again."
)
WARNING = "The disk is full, so new results may not be saved."
SIGN_IN = """
from django.test import Client
User.objects.update(is_superuser=True)
(client := Client()).force_login(User.objects.get())
print(client.session.session_key)
"""
CSRF = "x" * 32


class Desk:
    """The browser of the site's owner, who signed in while there was room."""

    def __init__(self, evening, folder, **settings):
        session = command(folder, "shell", "-v0", "-c", SIGN_IN, **settings).stdout.strip()
        self.url, self.cookies = evening.site.url, {"Cookie": f"sessionid={session}; csrftoken={CSRF}"}

    def page(self):
        status, _, text = fetch(f"{self.url}/desk/clubs/cafe/", **self.cookies)
        assert status == 200, text
        return text

    def slip(self, match, accept="text/html"):
        typed = {"csrfmiddlewaretoken": CSRF, "revision": 0, "games1a": 4, "games1b": 1}
        url = f"{self.url}/desk/matches/{match['id']}/slip/"
        status, _, text = fetch(url, urlencode(typed).encode(), "POST", Accept=accept, **self.cookies)
        return status, text

    def download(self, path):
        with direct.open(Request(self.url + path, headers=self.cookies)) as reply:
            return BytesIO(reply.read())


def rows_in(archive, table):
    with ZipFile(archive) as zipped:
        return len(zipped.read(f"tables/{table}.jsonl").splitlines())


def health(site):
    return fetch(f"{site.url}/healthz")[::2]


def hand(evening, match, number):
    data = {"key": f"k{number}", "number": number, "points_a": 60}
    status, text = evening.call("POST", f"matches/{match['id']}/hands/", data)
    return status, json.loads(text)


@contextmanager
def no_room_for(site):
    processes = [site.process.pid, *children_of(site.process)]
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    for process in processes:
        resource.prlimit(process, resource.RLIMIT_FSIZE, (0, usual[1]))
    yield
    for process in processes:
        resource.prlimit(process, resource.RLIMIT_FSIZE, usual)


@contextmanager
def no_room_in(server, *writes):
    """Each of `writes` is an event for a trigger, such as `INSERT ON sueca_club_hand`."""
    server.sql("""
        CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql
        AS $$BEGIN RAISE disk_full USING MESSAGE = 'could not extend file'; END$$
    """)
    for number, write in enumerate(writes):
        server.sql(f"CREATE TRIGGER no_room_{number} BEFORE {write} EXECUTE FUNCTION no_room()")
    yield
    server.sql("DROP FUNCTION no_room CASCADE")


def test_on_sqlite_everyone_is_told_a_copy_can_be_had_and_nothing_is_lost(tmp_path, token):
    with serving(tmp_path) as site:
        evening = Evening(site, token)
        desk, (match, other) = Desk(evening, tmp_path), evening.begin()
        assert evening.hand(match, 1) == 201
        with no_room_for(site):
            assert hand(evening, match, 2) == (507, {"code": "disk_full", "detail": NOTHING_SAVED})
            status, page = desk.slip(other)
            assert (status, NOTHING_SAVED in page) == (507, True)
            assert desk.slip(other, "application/json") == (507, json.dumps({"refusal": NOTHING_SAVED}))
            assert health(site) == (503, "disk full")
            assert evening.send("POST", "site/backups/")["backup"]["failed_at"]
            page = desk.page()
            assert (WARNING in page, "Backups are failing" in page, "are saved" in page) == (
                True,
                False,
                False,
            )
            for path in ("/desk/backups/download/", "/desk/clubs/cafe/archive/"):
                assert rows_in(desk.download(path), "hand") == 1
            assert evening.points(match) == [60]
        assert (health(site), WARNING in desk.page()) == ((200, "ok"), False)
        assert (evening.hand(match, 2), evening.points(match)) == (201, [60, 60])
        assert desk.slip(other)[0] == 200
        evening.rated(other)


def test_backup_reads_a_stopped_site_whose_disk_has_no_room_for_sqlites_own_files(tmp_path, token):
    def run(*arguments):
        # Room for this small backup, but not for the 32 KB of a -shm file.
        return subprocess.run(
            [*MANAGE, *arguments],
            env=environment(tmp_path),
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (30_000, 30_000)),
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    assert NOTHING_SAVED in run("demo", "--skip-checks").stderr
    assert run("backup", tmp_path / "rescue.zip", "--skip-checks").returncode == 0
    assert rows_in(tmp_path / "rescue.zip", "club") == 1


def test_on_postgresql_everyone_is_told_and_a_form_can_be_sent_again(tmp_path, cluster):
    with cluster.server(tmp_path) as server:
        evening = server.evening(site := server.serve("web"))
        desk, (match, other) = Desk(evening, tmp_path, **server.settings), evening.begin()
        # The form's receipt is the last row that fits.
        with no_room_in(server, "INSERT ON sueca_club_logentry", "DELETE ON sueca_club_formreceipt"):
            assert hand(evening, match, 1) == (507, {"code": "disk_full", "detail": NOTHING_SAVED})
            assert desk.slip(other, "application/json") == (507, json.dumps({"refusal": NOTHING_SAVED}))
            assert (health(site), WARNING in desk.page()) == ((503, "disk full"), True)
        # Now the result is, so it must not be reported as lost.
        with no_room_in(server, "UPDATE ON sueca_club_formreceipt"):
            status, saved = desk.slip(other, "application/json")
            assert (status, list(json.loads(saved))) == (200, ["html"])
            assert desk.slip(other, "application/json") == (200, saved)
        assert (health(site), WARNING in desk.page()) == ((200, "ok"), False)
        assert (evening.hand(match, 1), evening.actions().count("result_set")) == (201, 1)

        evening.win(match)
        with no_room_in(server, "INSERT ON sueca_club_match"):
            evening.ask(2)
            wait_for(lambda: health(site) == (503, "disk full"), "the worker to find the disk full")
        evening.drawn(2)
        assert health(site) == (200, "ok")
