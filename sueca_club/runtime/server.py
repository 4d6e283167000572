"""Starting granian, the web server, and checking its address and port."""

import logging
import multiprocessing
import os
import signal
import socket
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from multiprocessing.process import BaseProcess
from multiprocessing.synchronize import Lock
from threading import Event, Thread

import django
from django.conf import settings
from django.core.management import CommandError
from django.db import connections
from django.utils.translation import gettext as _
from granian import Granian
from granian.constants import Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels

from sueca_club.runtime.open_files import room_for_connections

logger = logging.getLogger(__name__)

# With room for fewer connections than this, none is kept open between requests, so that phones take turns.
AMPLE_CONNECTIONS = 3000


def own_address(host: str) -> str:
    """Return the address at which this computer reaches a server that listens on `host`."""
    return {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)


def host_name(host: str) -> str:
    return f"[{own_address(host)}]" if ":" in host else own_address(host)


def _family(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


def is_listening(host: str, port: int) -> bool:
    with socket.socket(_family(host)) as probe:
        probe.settimeout(0.3)
        return probe.connect_ex((own_address(host), port)) == 0


def can_listen(host: str, port: int = 0) -> bool:
    try:
        socket.create_server((host, port), family=_family(host)).close()
    except OSError:
        return False
    return True


def is_port_free(host: str, port: int) -> bool:
    # granian shares a port that is taken instead of failing, and two sites would then answer by turns.
    # Windows and macOS let one program bind every address while another holds the loopback.
    return can_listen(host, port) and not is_listening(host, port)


def first_free_port(host: str, first: int) -> int:
    # Windows can reserve several hundred ports in a row.
    for port in range(first, min(first + 1000, 2**16)):
        if is_port_free(host, port):
            return port
    raise CommandError(_("No free port was found. Restart this computer, and try again."))


def serve(
    host: str,
    port: int,
    *,
    any_host_name: bool,
    with_workers: bool,
    processes: int,
    stop: Event | None = None,
) -> None:
    """Serve until a signal comes, or another thread sets `stop`."""
    # A connection must not be carried across the fork.
    connections.close_all()
    room = room_for_connections()
    if room < AMPLE_CONNECTIONS:
        warning = _("The system's limit on open files leaves room for %(count)d phones to follow live.")
        logger.warning(warning, {"count": room // 2})
    server = Granian(
        "sueca_club",
        address=host,
        port=port,
        interface=Interfaces.ASGI,
        websockets=False,
        workers=processes,
        # Connections past this wait their turn.
        backpressure=room,
        http1_settings=HTTP1Settings(keep_alive=room >= AMPLE_CONNECTIONS),
        log_level=LogLevels.error,
        # Its errors go where Django's do.
        log_dictconfig={"handlers": {}, "loggers": {}},
        workers_kill_timeout=3,
    )
    if stop is not None:
        _call_after(stop.wait, server.signal_handler_interrupt)
    if sys.platform == "win32":
        # granian waits in a way that Windows does not interrupt, so Python never runs its signal handler.
        reader, writer = socket.socketpair()
        writer.setblocking(False)
        signal.set_wakeup_fd(writer.detach())
        _call_after(partial(reader.recv, 1), server.signal_handler_interrupt)
    else:
        # granian takes a hang-up as an order to reload, so the site would outlive its terminal.
        under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        on_hang_up = signal.SIG_IGN if under_nohup else server.signal_handler_interrupt
        server.on_startup(lambda: signal.signal(signal.SIGHUP, on_hang_up))
    # A laptop's address in the hall is not known in advance, and can change during the evening.
    name = "*" if any_host_name else host_name(host)
    # The process that takes this runs the workers and beat. It is never released: if one ends, all do.
    lock = multiprocessing.Lock() if processes > 1 else None
    load = partial(_load_app, name, with_workers, lock, room // 2)
    server.serve(target_loader=load, wrap_loader=False)


def _call_after(wait: Callable[[], object], then: Callable[[], object]) -> None:
    def run() -> None:
        wait()
        then()

    Thread(target=run, name="stop-watch", daemon=True).start()


def _load_app(name: str, with_workers: bool, lock: Lock | None, max_streams: int) -> Callable[..., object]:
    """Set up a serving process. The workers start here: threads started before the fork get no tasks."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sueca_club.settings")
    if parent := multiprocessing.parent_process():
        Thread(target=_exit_with_parent, args=(parent,), name="orphan-watch", daemon=True).start()
    django.setup()
    # Imported late: where processes are spawned, Django is not set up before this point.
    from sueca_club.asgi.application import Application
    from sueca_club.runtime.database import keep_open
    from sueca_club.runtime.workers import start_in_threads

    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, name]
    # Loaded now, so that the first phone does not wait for it.
    import_module(settings.ROOT_URLCONF)
    if not settings.DATABASE_URL:
        keep_open()
    if with_workers and (lock is None or lock.acquire(block=False)):
        start_in_threads()
    return Application(max_streams)


def _exit_with_parent(parent: BaseProcess) -> None:
    """Exit when the parent does. If it is killed, this process would otherwise go on holding the port."""
    parent.join()
    os._exit(1)
