import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils.translation import gettext as _

from sueca_club.celery import app
from sueca_club.jobs import QUEUES


class Command(BaseCommand):
    help = _("Run a Celery worker on its own. Needs REDIS_URL.")

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--queue", choices=sorted(set(QUEUES.values())), help=_("take only this queue"))
        parser.add_argument("--concurrency", type=int, default=2, help=_("how many tasks at once"))

    def handle(self, *args: Any, queue: str | None, concurrency: int, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(_("Set REDIS_URL. Without it, serve runs the worker and beat by itself."))
        if concurrency < 1:
            raise CommandError(_("--concurrency must be at least 1."))
        queues = [f"--queues={queue}"] if queue else []
        alone = ["--without-mingle", "--without-gossip", "--without-heartbeat"]
        sys.exit(app.start(["worker", f"--concurrency={concurrency}", *alone, *queues]))
