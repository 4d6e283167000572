"""`sueca-club worker`: run a Celery worker as a separate program, or check that one is running."""

import os
import sys
from typing import Any

from django.conf import settings
from django.core.checks import Tags
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connections
from django.utils.translation import gettext as _

from sueca_club.celery import app
from sueca_club.queries.workers import worker_is_silent
from sueca_club.runtime import broker, database
from sueca_club.services.jobs import QUEUES


class Command(BaseCommand):
    help = _("Run a Celery worker on its own. Needs REDIS_URL.")
    # The other checks would load every page, which costs time and memory that no task needs.
    requires_system_checks = (Tags.security,)

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queue", choices=sorted(set(QUEUES.values())), help=_("take only this queue"))
        parser.add_argument("--concurrency", type=int, default=2, help=_("how many tasks at once"))
        parser.add_argument("--check", action="store_true", help=_("only say whether tasks are being run"))

    def handle(self, *args: Any, queue: str | None, concurrency: int, check: bool, **options: Any) -> None:
        if check:
            self._check_tasks_run()
            return
        if not settings.REDIS_URL:
            raise CommandError(_("Set REDIS_URL. Without it, serve runs the worker and beat by itself."))
        if concurrency < 1:
            raise CommandError(_("--concurrency must be at least 1."))
        broker.require_redis()
        database.require_migrated()
        # A connection must not be carried across the fork.
        connections.close_all()
        os.environ["CELERY_SKIP_CHECKS"] = "true"
        queues = [f"--queues={queue}"] if queue else []
        standalone = ["--without-mingle", "--without-gossip", "--without-heartbeat"]
        sys.exit(app.start(["worker", f"--concurrency={concurrency}", *standalone, *queues]))

    def _check_tasks_run(self) -> None:
        with database.explaining_errors():
            if worker_is_silent():
                raise CommandError(_("No task has run lately. Are the worker, beat and Redis running?"))
        self.stdout.write(_("Tasks are being run."))
