"""PostgreSQL, Redis and separate workers."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from threading import Barrier

import pytest
from redis import Redis

from tests.processes import MANAGE, environment, free_port, running, serving
from tests.runtime.programs import Evening, create_club, postgres, redis, sql, token_from


@pytest.fixture(scope="module")
def first_database(tmp_path_factory):
    with postgres() as url:
        sql(f"{url}postgres", "CREATE DATABASE first")
        yield url, token_from(create_club(tmp_path_factory.mktemp("first"), DATABASE_URL=f"{url}first"))


class Server:
    def __init__(self, folder, database, token):
        self.folder, self.database, self.token, self.redis_port = folder, database, token, free_port()
        self.settings = {"DATABASE_URL": database, "REDIS_URL": f"redis://127.0.0.1:{self.redis_port}/0"}

    def redis(self):
        return redis(self.folder, self.redis_port)

    def waiting(self, queue):
        with Redis("127.0.0.1", self.redis_port) as client:
            return client.llen(queue)

    @contextmanager
    def evening(self, *arguments):
        with serving(self.folder, *arguments, **self.settings) as site:
            yield Evening(site, self.token)

    @contextmanager
    def run(self, *arguments):
        log, env = self.folder / f"{arguments[0]}.log", environment(self.folder, **self.settings)
        with running([*MANAGE, *arguments], log, env=env, cwd=self.folder) as process:
            yield process
        assert "Traceback" not in log.read_text(encoding="utf-8")


@pytest.fixture
def server(first_database, tmp_path):
    url, token = first_database
    sql(f"{url}postgres", f"CREATE DATABASE {tmp_path.name} TEMPLATE first")
    return Server(tmp_path, url + tmp_path.name, token)


def test_separate_workers_draw_and_rate_each_from_its_own_queue(server):
    with server.redis(), server.evening("--no-worker") as evening:
        evening.ask()
        assert (evening.round()["state"], server.waiting("draws")) == ("drawing", 1)

        with server.run("worker", "--queue", "draws") as worker:
            match = evening.drawn()[0]
            evening.win(match)
            worker.send_signal(signal.SIGTERM)
            assert worker.wait(60) == 0
        assert (evening.ratings(), server.waiting("background")) == ({}, 1)

        with server.run("worker", "--queue", "background"):
            evening.rated(match)
    assert sql(server.database, "SELECT count(*) FROM sueca_club_playerrating") == [(4,)]
    assert not (server.folder / "sueca.sqlite3").exists()


def test_beat_finds_a_timed_draw(server):
    with server.redis(), server.evening("--no-worker") as evening:
        evening.ask(draw_at=(datetime.now(UTC) + timedelta(hours=1)).isoformat())
        sql(server.database, "UPDATE sueca_club_round SET draw_at = draw_at - interval '1 hour'")
        assert (evening.round()["state"], server.waiting("draws")) == ("drawing", 0)
        with server.run("worker"), server.run("beat"):
            evening.drawn()
    assert list(server.folder.glob("celerybeat*")) == []


def test_eight_requests_at_once_give_one_round(server):
    together = Barrier(8)

    def ask(_):
        together.wait()
        return evening.ask()

    with server.redis(), server.evening("--no-worker") as evening, server.run("worker"):
        with ThreadPoolExecutor(8) as callers:
            list(callers.map(ask, range(8)))
        evening.drawn()
        assert [evening.actions().count(action) for action in ("draw_asked", "round_drawn")] == [1, 1]
    assert sql(server.database, "SELECT number FROM sueca_club_round") == [(1,)]


def test_serve_alone_works_through_redis_and_loses_nothing_with_it(server):
    with ExitStack() as first_redis:
        process = first_redis.enter_context(server.redis())
        with server.evening() as evening:
            evening.ask()
            first, second = evening.drawn()
            evening.win(first)
            evening.rated(first)
            with Redis("127.0.0.1", server.redis_port) as client:
                assert client.info("commandstats")["cmdstat_brpop"]["calls"]
            assert "WARNING" not in evening.site.output

            # Stopped, it accepts connections and never answers. Gone, it refuses them.
            process.send_signal(signal.SIGSTOP)
            evening.win(second)
            first_redis.close()
            assert len(evening.send("GET", f"{evening.stage}standings/")["rows"]) == 4
            assert evening.ask(2)["state"] == "drawing"

            with server.redis():
                evening.drawn(2)
                evening.rated(second)
