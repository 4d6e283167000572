"""Real programs for the tests that need them, each on a free loopback port and ended with its test."""

import atexit
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.error import URLError
from urllib.request import ProxyHandler, build_opener

import pytest

MANAGE = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]
direct = build_opener(ProxyHandler({}))


@cache
def _migrated_once():
    folder = tempfile.mkdtemp(prefix="sueca-migrated-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    subprocess.run([*MANAGE, "migrate", "--skip-checks", "-v0"], env=environment(folder), check=True)
    return Path(folder) / "sueca.sqlite3"


def migrated(data_dir):
    """Copy a migrated database into a data folder, because migrating takes longer than most tests."""
    if not (database := Path(data_dir) / "sueca.sqlite3").exists():
        database.parent.mkdir(exist_ok=True)
        shutil.copyfile(_migrated_once(), database)
    return data_dir


def require(program, *folders):
    """Return a program's path. If it is missing the test is skipped, or fails in CI."""
    path = shutil.which(program, path=os.pathsep.join([*map(str, folders), os.environ["PATH"]]))
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is not installed")
    return path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, what, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


def environment(data_dir, **settings):
    unset = ("DJANGO_SETTINGS_MODULE", "DATABASE_URL", "REDIS_URL", "DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    # Every program would otherwise compile the whole project again.
    unset += ("PYTHONDONTWRITEBYTECODE",)
    kept = {name: value for name, value in os.environ.items() if name not in unset}
    return {**kept, "SUECA_DATA_DIR": str(data_dir), **settings}


@contextmanager
def running(command, log, **options):
    with Path(log).open("ab") as output:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True, **options
        )
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@dataclass
class Site:
    url: str
    log: Path
    process: subprocess.Popen

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    @property
    def first_run_link(self):
        return re.search(r"https?://\S+/first-run/\S+", self.output).group()

    def is_ready(self):
        assert self.process.poll() is None, self.output
        with suppress(URLError, OSError), direct.open(f"{self.url}/healthz", timeout=5) as reply:
            return reply.status == 200
        return False


@contextmanager
def serving(data_dir, *arguments, program=MANAGE, port=None, first_start=False, **settings):
    if not (first_start or "DATABASE_URL" in settings):
        migrated(data_dir)
    port = port or free_port()
    log = Path(data_dir) / f"serve-{port}.log"
    command = [*program, "serve", "--port", str(port), *arguments]
    with running(command, log, env=environment(data_dir, **settings)) as process:
        site = Site(f"http://127.0.0.1:{port}", log, process)
        wait_for(site.is_ready, "the site")
        yield site
