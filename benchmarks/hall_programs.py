"""The site, Redis and PostgreSQL as real programs on loopback, and what they use. It reads Linux's /proc."""

import os
import re
import resource
import shutil
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).parents[1]
SUECA_CLUB = (sys.executable, str(ROOT / "manage.py"))
NOBODY = 65534
# What macOS starts a program with, the lowest that users get.
OPEN_FILES = 256


@dataclass(frozen=True)
class Site:
    port: int
    token: str
    folder: Path
    environment: dict[str, str]
    # The first process of each program, by name.
    programs: dict[str, int]

    def _processes(self) -> Iterator[tuple[str, Path, list[str]]]:
        """Yield each program's first process and its children: the name, the folder in /proc, the status."""
        names = {pid: name for name, pid in self.programs.items()}
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                status = (process / "stat").read_text().rpartition(")")[2].split()
                if name := names.get(int(process.name)) or names.get(int(status[1])):
                    yield name, process, status

    def processor_seconds(self) -> dict[str, float]:
        used = dict.fromkeys(self.programs, 0.0)
        for name, _process, status in self._processes():
            used[name] += sum(map(int, status[11:15])) / os.sysconf("SC_CLK_TCK")
        return used

    def peak_megabytes(self, program: str = "web") -> float:
        """Add up each process's highest resident size. Pages that they share are counted in each."""
        texts = (
            (process / "status").read_text() for name, process, _ in self._processes() if name == program
        )
        return sum(int(text.partition("VmHWM:")[2].split()[0]) for text in texts) * 1024 / 1e6

    def complaints(self) -> list[str]:
        lines = (self.folder / "log").read_text(encoding="utf-8").splitlines()
        return [line for line in lines if re.search(r" (ERROR|WARNING)[ /]", line)]

    def run(self, *command: str) -> str:
        return _output_of(command, self.environment)


def _output_of(command: tuple[str, ...], environment: dict[str, str]) -> str:
    return subprocess.check_output(command, env=environment, cwd=ROOT, encoding="utf-8")


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def _running(command: list[str], log: Path, port: int = 0, **how: Any) -> Iterator[int]:
    with log.open("ab") as output:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, start_new_session=True, **how
        )
    try:
        while port and not _listens(port):
            if process.poll() is not None:
                raise RuntimeError(log.read_text(encoding="utf-8"))
            time.sleep(0.1)
        yield process.pid
    finally:
        # PostgreSQL's children lead sessions of their own, so it must be given time to end them.
        process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _scratch(stack: ExitStack) -> Path:
    return Path(stack.enter_context(TemporaryDirectory(prefix="sueca-benchmark-")))


def _postgres(stack: ExitStack, programs: dict[str, int]) -> str:
    """With its default settings, so that every commit waits for the disk."""
    search = os.pathsep.join([*map(str, Path("/usr/lib/postgresql").glob("*/bin")), os.environ["PATH"]])
    if (initdb := shutil.which("initdb", path=search)) is None:
        sys.exit("PostgreSQL is not installed.")
    folder, port = _scratch(stack), _free_port()
    how: dict[str, Any] = {"cwd": folder}
    if os.geteuid() == 0:
        # It refuses to run as root.
        os.chown(folder, how.setdefault("user", NOBODY), -1)
    subprocess.check_output([initdb, "data", "--username=sueca", "--auth=trust", "--encoding=UTF8"], **how)
    server = [str(Path(initdb).with_name("postgres")), "-Ddata", "-h127.0.0.1", f"-p{port}", "-k", ""]
    programs["PostgreSQL"] = stack.enter_context(_running(server, folder / "log", port, **how))
    while b"ready to accept" not in (folder / "log").read_bytes():
        time.sleep(0.1)
    return f"postgres://sueca@127.0.0.1:{port}/postgres"


def _redis(stack: ExitStack, programs: dict[str, int]) -> str:
    folder, port = _scratch(stack), _free_port()
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    programs["Redis"] = stack.enter_context(_running(command, folder / "log", port, cwd=folder))
    return f"redis://127.0.0.1:{port}/0"


def _limit_open_files() -> None:
    resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))


@contextmanager
def site(*, as_server: bool = False) -> Iterator[Site]:
    """Start a new site with one club. A server has PostgreSQL, Redis, two web processes, workers and beat."""
    with ExitStack() as stack:
        folder, port = _scratch(stack), _free_port()
        programs: dict[str, int] = {}
        kept = {name: value for name, value in os.environ.items() if not name.startswith("SUECA_")}
        environment = kept | {
            "SUECA_DATA_DIR": str(folder),
            "SUECA_LANGUAGE": "en",
            "DATABASE_URL": _postgres(stack, programs) if as_server else "",
            "REDIS_URL": _redis(stack, programs) if as_server else "",
        }
        made = _output_of((*SUECA_CLUB, "create_club", "Hall", "--organiser=ana"), environment)

        def start(name: str, *arguments: str, port: int = 0) -> None:
            how = {"env": environment, "cwd": ROOT, "preexec_fn": _limit_open_files}
            programs[name] = stack.enter_context(
                _running([*SUECA_CLUB, *arguments], folder / "log", port, **how)
            )

        start("web", "serve", f"--port={port}", *["--no-worker", "--processes=2"] * as_server, port=port)
        if as_server:
            for queue in ("draws", "background"):
                start(f"{queue} worker", "worker", f"--queue={queue}", "--concurrency=1")
            start("beat", "beat")
        yield Site(port, made.splitlines()[-1], folder, environment, programs)
