"""`sueca-club desktop`, as a real window with real clicks."""

import os
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from urllib.error import HTTPError

import psutil
import pytest

from tests.backups import zips
from tests.desktop.visitor import PASSWORD, Visitor
from tests.desktop.window import opened_window, settings_for
from tests.processes import MANAGE, environment, free_port, migrated, running, serving, wait_for
from tests.runtime.programs import Evening, create_club, fetch, listens, token_from

RUNNING = "Sueca Club is running"


@pytest.fixture
def data(tmp_path):
    return migrated(tmp_path / "dados de José")


def first_night(window):
    """Make the owner's account from the page that opens by itself. Return their browser and an evening."""
    (link,) = wait_for(window.screen.opened, "the browser")
    ana = Visitor()
    ana.make_account(link)
    return ana, Evening(window, ana.new_token(window.url))


def listening_on(window):
    family = psutil.Process(window.process.pid).children(recursive=True)
    # Not each child's own list, because one may end while the site restarts.
    ids = {child.pid for child in family}
    return {one.laddr.ip for one in psutil.net_connections() if one.status == "LISTEN" and one.pid in ids}


def test_a_first_night_from_the_double_click_to_the_closing_backup(screen, tmp_path):
    data = tmp_path / "new"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with opened_window(screen, data, "--port", port, WAKEPY_FAKE_SUCCESS="yes") as window:
            window.shows("Starting…")
            window.shows(RUNNING)
            url = window.url
            assert int(url.rpartition(":")[2]) > port
            assert "press “Open the desk” in the Sueca Club window" in fetch(url)[2]
            _ana, evening = first_night(window)
            assert window.opens("Open the desk") == f"{url}/desk/"
            assert "awake" not in window.text
            evening.win(evening.begin()[0])
            window.shows("this computer is kept awake")

            (own,) = screen.windows()
            screen.minimise(own)
            again = subprocess.run(
                [*MANAGE, "desktop"], env=settings_for(screen, data), timeout=60, check=True
            )
            wait_for(lambda: screen.in_front() == own, "the window to come to the front")
            assert (again.returncode, screen.windows()) == (0, [own])

            screen.close(own)
            window.press("Leave it as it is")
            assert fetch(f"{url}/healthz")[0] == 200
            window.press("Stop and close", times=2)
            window.shows("A round is in play. Stop Sueca Club?")
            assert len(screen.windows()) == 2
            window.press("Stop and close")
            assert window.process.wait(60) == 0
    last = max(data.glob("backups/*.zip")).read_bytes()
    assert [match["finished"] for match in zips.rows_of(last, "match")] == [True, False]
    assert ("Running on port" in window.output, "Traceback" in window.output) == (True, False)

    # Printed cards carry the port, so it stays the same although the first is free again.
    with opened_window(screen, data) as window:
        assert window.url == url
        window.shows("Keep this computer awake")
        window.process.kill()
        wait_for(lambda: not listens(int(url.rpartition(":")[2])), "the site to stop by itself")


def test_the_switch_for_phones_works_from_the_window_and_the_desk_and_is_remembered(screen, data):
    with opened_window(screen, data, "--port", free_port()) as window:
        ana, evening = first_night(window)
        url, connect = window.url, f"/desk/{evening.home}connect/"
        assert (listening_on(window), fetch(url, Host="192.168.1.20")[0]) == ({"127.0.0.1"}, 400)
        window.shows("Only this computer can open the site")

        waiting = ana.send(url + connect, f"{url}/desk/phones/?next={connect}", do="let_in")
        assert "Letting phones in…" in waiting
        window.shows("Starting…")
        window.shows(RUNNING)
        assert (listening_on(window), fetch(url, Host="192.168.1.20")[0]) == ({"0.0.0.0"}, 200)
        assert "Only this computer" not in ana.get(ana.url) + window.text
        assert (ana.url, len(screen.opened())) == (url + connect, 1)

        window.press("English")
        screen.run("xdotool", "sleep", 0.5, "key", "Up", "Up", "Return")
        window.press("Parar e fechar")
        assert window.process.wait(60) == 0

    with opened_window(screen, data) as window:
        window.shows("O Sueca Club está a funcionar")
        assert (window.url, listening_on(window)) == (url, {"0.0.0.0"})
        window.press("Deixar entrar telemóveis", times=2)
        window.shows("A iniciar…")
        window.shows("Só este computador")
        assert listening_on(window) == {"127.0.0.1"}


def test_a_forgotten_password_is_set_by_a_link_that_works_once(screen, data):
    with opened_window(screen, data, "--port", free_port()) as window:
        first_night(window)
        page = fetch(f"{window.url}/login/")[2]
        assert ("press “Forgotten password” in the Sueca" in page, "changepassword" in page) == (True, False)
        link, ana = window.opens("Forgotten password"), Visitor()
        assert "Your password is changed" in ana.send(
            link, new_password1="ás de ouros", new_password2="ás de ouros"
        )
        with pytest.raises(HTTPError, match="404"):
            Visitor().get(link)
        assert link.rpartition("/")[0].rpartition("/")[2] not in window.output


def test_a_backup_is_restored_from_the_window_and_also_over_a_damaged_database(screen, data):
    with opened_window(screen, data, "--port", free_port()) as window:
        ana, evening = first_night(window)
        ana.send(f"{window.url}/desk/backups/", do="now")
        Evening(window, evening.token)
        window.press("Restore a backup")
        window.press("Go on")
        window.press("Leave it as it is")
        assert evening.send("GET", "clubs/cafe/tournaments/")["count"] == 2
        window.press("Restore a backup")
        window.press("Go on")
        window.press("Restore")
        window.shows("Restoring the backup…")
        window.shows("The backup is restored")
        window.shows(RUNNING)
        assert evening.send("GET", "clubs/cafe/tournaments/")["count"] == 1
        window.process.send_signal(signal.SIGTERM)
        assert window.process.wait(60) == 0

    for path in data.glob("sueca.sqlite3*"):
        path.write_text("Minutes of the annual meeting. " * 20)
    with opened_window(screen, data) as window:
        window.shows("The database is damaged")
        window.press("Restore a backup")
        window.shows("(before a restore)")
        window.press("Go on")
        window.press("Restore")
        window.shows(RUNNING)
        Visitor().send(f"{window.url}/login/", username="ana", password=PASSWORD)
        assert evening.send("GET", "clubs/cafe/tournaments/")["count"] == 1
    assert len(list(data.glob("damaged-*/sueca.sqlite3"))) == 1


def test_it_says_when_the_port_has_moved_and_when_the_last_backup_has_failed(screen, data):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        (data / "window.json").write_text(f'{{"port": {taken.getsockname()[1]}}}')
        (data / "backups").write_text("A file where the folder should be.")
        with opened_window(screen, data) as window:
            window.shows("Another program has the usual address")
            first_night(window)
            window.press("Stop and close")
            window.shows("The last backup could not be made")
            window.press("Close")
            assert window.process.wait(60) == 0


def test_damage_is_noticed_while_the_site_runs(screen, data):
    with opened_window(screen, data, "--port", free_port()) as window:
        first_night(window)
        with closing(sqlite3.connect(data / "sueca.sqlite3")) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        with (data / "sueca.sqlite3").open("r+b") as file:
            file.seek(4096)
            file.write(b"Minutes of the annual meeting. " * 20_000)
        window.shows("The database is damaged")


def test_with_no_backup_a_damaged_database_can_be_set_aside(screen, data):
    (data / "sueca.sqlite3").write_text("Minutes of the annual meeting. " * 20)
    with opened_window(screen, data, "--port", free_port()) as window:
        window.press("Start with no data")
        window.shows("Start with no clubs")
        window.press("Start with no data")
        assert "/first-run/" in wait_for(screen.opened, "the browser")[0]
    (kept,) = data.glob("damaged-*/sueca.sqlite3")
    assert kept.read_text().startswith("Minutes")


def test_it_says_what_went_wrong_and_starts_again(screen, data):
    with opened_window(screen, data, "--port", free_port()) as window:
        window.shows(RUNNING)
        *_, web = psutil.Process(window.process.pid).children(recursive=True)
        os.kill(web.pid, signal.SIGKILL)
        window.shows("It stopped by itself")
        assert window.opens("Open the log") == (data / "sueca-club.log").as_uri()
        with serving(data):
            window.press("Start again")
            window.shows("Sueca Club is already running with the data in")
        window.press("Start again")
        window.shows(RUNNING)


def test_a_data_folder_that_cannot_be_used_is_named_in_a_box(screen, tmp_path):
    (data := tmp_path / "file").touch()
    with running([*MANAGE, "desktop"], log := tmp_path / "log", env=settings_for(screen, data)) as process:
        screen.close(wait_for(screen.windows, "the box")[0])
        assert process.wait(30) == 1
    assert f"The data folder {data} cannot be used" in log.read_text()


WITHOUT_TK = "import sys; sys.modules['tkinter'] = None; from sueca_club.cli import main; main()"


@pytest.mark.parametrize("program", [MANAGE, [sys.executable, "-c", WITHOUT_TK]], ids=["no-screen", "no-tk"])
def test_without_a_window_it_says_so_and_serves(data, program):
    token, port = token_from(create_club(data)), free_port()
    with running([*program, "desktop", "--port", str(port)], log := data / "log", env=environment(data)):
        wait_for(lambda: listens(port), "the site")
        assert (
            fetch(f"http://127.0.0.1:{port}/api/v1/clubs/cafe/staff/", Authorization=f"Token {token}")[0]
            == 200
        )
    assert "No window can be opened" in log.read_text()
    assert f"Sueca Club is at http://127.0.0.1:{port}/" in log.read_text()
