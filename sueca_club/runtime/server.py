"""The web server."""

import os
import socket
from functools import partial

from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler
from django.core.wsgi import get_wsgi_application
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

THREADS = 8


def is_port_free(host: str, port: int) -> bool:
    # granian shares a port that is taken instead of failing, and two sites would then answer by turns.
    try:
        socket.create_server((host, port)).close()
    except OSError:
        return False
    return True


def serve(host: str, port: int, *, any_host_name: bool, with_workers: bool, processes: int = 1) -> None:
    # A connection must not be carried across the fork.
    connections.close_all()
    server = Granian(
        "sueca_club",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=processes,
        blocking_threads=THREADS,
        backpressure=4096,
        log_level=LogLevels.error,
        workers_kill_timeout=3,
    )
    server.serve(target_loader=partial(_load, any_host_name, with_workers), wrap_loader=False)


def _load(any_host_name: bool, with_workers: bool) -> WSGIHandler:
    """Runs in the serving process. Threads started before the fork would never get a task."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sueca_club.settings")
    application = get_wsgi_application()
    if any_host_name:
        # A laptop's address in the hall is not known in advance, and can change during the evening.
        settings.ALLOWED_HOSTS = ["*"]
    if with_workers:
        # Imported late: where processes are spawned, Django is not set up before this point.
        from sueca_club.runtime.workers import start_in_threads

        start_in_threads()
    return application
