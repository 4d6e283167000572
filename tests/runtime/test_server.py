"""Ways to lay out the programs of a site on PostgreSQL and Redis."""

import signal
from datetime import UTC, datetime, timedelta

import pytest

from tests.processes import wait_for
from tests.runtime.programs import children_of, fetch, listens, sql


@pytest.fixture
def server(cluster, tmp_path):
    with cluster.server(tmp_path) as server:
        yield server


def test_two_hosts_can_migrate_at_once(cluster):
    assert [(host.returncode, host.stderr) for host in cluster.migrations] == [(0, ""), (0, "")]
    with cluster.database() as url:
        assert sql(url, "SELECT name FROM django_migrations GROUP BY app, name HAVING count(*) > 1") == []


def test_separate_workers_draw_and_rate_each_from_its_own_queue(server):
    site = server.serve("web", "--no-worker")
    evening = server.evening(site)
    server.evening(site).ask(draw_at=(datetime.now(UTC) + timedelta(hours=1)).isoformat())
    assert server.redis.llen("draws") == 0
    evening.ask()
    assert (evening.round()["state"], server.redis.llen("draws")) == ("drawing", 1)

    worker = server.start("draws", "worker", "--queue", "draws")
    match = evening.drawn()[0]
    evening.win(match)
    worker.send_signal(signal.SIGTERM)
    assert worker.wait(60) == 0
    assert (evening.ratings(), server.redis.llen("background")) == ({}, 1)

    server.start("background", "worker", "--queue", "background")
    evening.rated(match)
    assert server.sql("SELECT count(*) FROM sueca_club_playerrating") == [(4,)]
    assert not (server.folder / "sueca.sqlite3").exists()
    assert "Traceback" not in server.output()


def test_two_processes_of_serve_share_one_set_of_workers_and_lose_nothing_with_redis(server):
    site = server.serve("web", "--processes", "2", "--host", "127.0.0.2")
    site.url = site.url.replace("127.0.0.1", "127.0.0.2")
    evening, port = server.evening(site), int(site.url.rpartition(":")[2])
    assert f"Sueca Club is at {site.url}/ " in site.output
    assert (fetch(f"{site.url}/healthz", Host="hall.test")[0], listens(port)) == (400, False)
    first, second = evening.begin()
    evening.win(first)
    evening.rated(first)
    assert len(children_of(site.process)) == 2
    assert "WARNING" not in site.output

    # A worker for each queue asks for messages, and no more than that.
    def askers():
        return sum(client["cmd"] == "brpop" for client in server.redis.client_list())

    assert wait_for(lambda: askers() >= 2 and askers(), "the workers") == 2

    server.kill("redis")
    evening.win(second)
    assert len(evening.send("GET", f"{evening.stage}standings/")["rows"]) == 4
    assert evening.ask(2)["state"] == "drawing"
    server.start_redis()
    evening.drawn(2)
    evening.rated(second)

    site.process.kill()
    wait_for(lambda: not listens(port, "127.0.0.2"), "both processes to end with the command")
