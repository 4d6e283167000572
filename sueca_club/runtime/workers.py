"""Celery's worker and beat as threads of the web server's process."""

from threading import Thread

from celery.beat import Service
from celery.worker import WorkController
from django.conf import settings

from sueca_club.celery import app
from sueca_club.services.jobs import QUEUES, Job, queue

# The broker in memory is polled. A hall waits for a draw, and for nothing else that a worker does.
DRAWS_POLL_SECONDS = 0.025


def start_in_threads() -> None:
    """Start the workers and beat as daemon threads.

    They need no shutdown, because unfinished work stays due in the database.
    """
    for name in sorted(set(QUEUES.values())):
        Thread(target=_worker(name).start, name=f"worker-{name}", daemon=True).start()
    # Unlike the beat command, a Service ignores the setting, and would leave files in the current folder.
    beat = Service(app=app, scheduler_cls=app.conf.beat_scheduler)
    Thread(target=beat.start, name="beat", daemon=True).start()
    queue(Job.QUEUE_DUE_WORK)
    queue(Job.BACK_UP)


def _worker(name: str) -> WorkController:
    # The choice of queues belongs to an application, so each worker has its own, with the same tasks.
    worker_app = type(app)(app.main, set_as_current=False, changes=dict(app.conf))
    if name == QUEUES[Job.DRAW_ROUND] and not settings.REDIS_URL:
        worker_app.conf.broker_transport_options = {"polling_interval": DRAWS_POLL_SECONDS}
    worker_app.finalize()
    return WorkController(
        app=worker_app,
        hostname=f"{name}@serve",
        queues=[name],
        pool_cls="solo",
        concurrency=1,
        # A process has one event loop, which two workers cannot share.
        use_eventloop=False,
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
