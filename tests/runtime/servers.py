"""A site on PostgreSQL and Redis, and the means to stop its programs at a chosen statement."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import count

import psycopg
from celery import Celery
from redis import Redis

from sueca_club.services.jobs import QUEUES
from tests.processes import MANAGE, Site, environment, free_port, running, wait_for
from tests.runtime.programs import Evening, command, create_club, redis, sql, token_from

_numbers = count(1)


def waiting_in(url):
    """Return the program's name and the backend's id for each statement that waits for a lock."""
    where = "datname = current_database() AND cardinality(pg_blocking_pids(pid)) > 0"
    return sql(url, f"SELECT application_name, pid FROM pg_stat_activity WHERE {where}")


class Cluster:
    """A PostgreSQL with two templates: `migrated`, which is empty, and `cafe`, which has that club."""

    def __init__(self, url, folder):
        self.url = url
        sql(f"{url}postgres", "CREATE DATABASE cafe")
        self.migrations = self._migrate_from_two_hosts(folder, f"{url}cafe")
        self.token = token_from(self.migrations[0])
        sql(f"{url}postgres", "CREATE DATABASE migrated TEMPLATE cafe")
        sql(f"{url}migrated", "TRUNCATE sueca_club_user, sueca_club_club RESTART IDENTITY CASCADE")

    @staticmethod
    def _migrate_from_two_hosts(folder, url):
        with ThreadPoolExecutor() as pool, psycopg.connect(url) as holder:
            # Neither can make its first table until both are ready to.
            holder.execute("CREATE TABLE django_migrations ()")
            hosts = [
                pool.submit(create_club, folder / "one", DATABASE_URL=url),
                pool.submit(command, folder / "two", "migrate", DATABASE_URL=url),
            ]
            wait_for(lambda: len(waiting_in(url)) == 2 or any(host.done() for host in hosts), "both hosts")
            holder.rollback()
        return [host.result() for host in hosts]

    @contextmanager
    def database(self, template="cafe", options=""):
        name = f"site_{next(_numbers)}"
        sql(f"{self.url}postgres", f"CREATE DATABASE {name} TEMPLATE {template} {options}")
        yield self.url + name
        sql(f"{self.url}postgres", f"DROP DATABASE {name} WITH (FORCE)")

    @contextmanager
    def server(self, folder, template="cafe", **settings):
        with self.database(template) as url, ExitStack() as programs:
            yield Server(folder, url, self.token, programs, settings)


class Server:
    def __init__(self, folder, database, token, programs, settings):
        self.folder, self.database, self.token, self._programs = folder, database, token, programs
        self.processes, self._redis_port = {}, free_port()
        broker = f"redis://127.0.0.1:{self._redis_port}/0"
        self.settings = {"DATABASE_URL": database, "REDIS_URL": broker, **settings}
        self.redis = programs.enter_context(Redis.from_url(broker))
        self._celery = programs.enter_context(Celery(broker=broker, set_as_current=False, fixups=[]))
        self.start_redis()

    def start_redis(self):
        self.processes["redis"] = self._programs.enter_context(redis(self.folder, self._redis_port))

    def start(self, name, *arguments):
        env = environment(self.folder, PGAPPNAME=name, **self.settings)
        program = running([*MANAGE, *arguments], self.log(name), env=env, cwd=self.folder)
        self.processes[name] = self._programs.enter_context(program)
        return self.processes[name]

    def serve(self, name, *arguments):
        """Start a program without waiting for it, so that others can start meanwhile."""
        port = free_port()
        process = self.start(name, "serve", "--port", str(port), *arguments)
        return Site(f"http://127.0.0.1:{port}", self.log(name), process)

    def evening(self, site, **stage):
        wait_for(site.is_ready, "the site")
        return Evening(site, self.token, **stage)

    def log(self, name):
        return self.folder / f"{name}.log"

    def output(self):
        return "".join(self.log(name).read_text(encoding="utf-8") for name in self.processes)

    def is_running(self, name):
        return name in self.processes and self.processes[name].poll() is None

    def kill(self, name):
        os.killpg(self.processes[name].pid, signal.SIGKILL)
        self.processes[name].wait()

    def sql(self, statement):
        return sql(self.database, statement)

    def waiters(self, kind, number=1):
        """Wait until this many statements of the programs named `kind…` are waiting for a lock."""

        def enough():
            found = [row for row in waiting_in(self.database) if row[0].startswith(kind)]
            return len(found) >= number and found

        return wait_for(enough, f"{number} of {kind} to wait")

    def paused(self):
        """Return the program that `pausing` has caught, and its backend's id."""
        where = "datname = current_database() AND wait_event = 'advisory'"
        query = f"SELECT application_name, pid FROM pg_stat_activity WHERE {where}"
        return wait_for(lambda: self.sql(query), "a program to reach the pause")[0]

    @contextmanager
    def holding(self, statement):
        with psycopg.connect(self.database) as holder:
            holder.execute(statement)
            yield

    @contextmanager
    def pausing(self, event, when="true", at_commit=False):
        """Whoever makes this write waits in its transaction, or in its COMMIT, until the block ends."""
        number, timing = next(_numbers), "INITIALLY DEFERRED" if at_commit else ""
        self.sql(f"""
            CREATE FUNCTION pause_{number}() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_advisory_xact_lock_shared({number}); RETURN NULL; END';
            CREATE CONSTRAINT TRIGGER pause_{number} AFTER {event} {timing}
            FOR EACH ROW WHEN ({when}) EXECUTE FUNCTION pause_{number}()
        """)
        with self.holding(f"SELECT pg_advisory_xact_lock({number})"):
            yield

    def deliver(self, job, *ids):
        """Returns a function that waits until a worker has run it to its end, without an error."""
        receipt = f"receipt-{next(_numbers)}"
        then = self._celery.signature("receipt", queue=receipt)
        self._celery.send_task(job.value, ids, queue=QUEUES[job], link=then)
        return lambda: wait_for(lambda: self.redis.llen(receipt), job)
