import sys
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _

from sueca_club.celery import app


class Command(BaseCommand):
    help = _("Run Celery's beat on its own, which looks for due work every few seconds. Needs REDIS_URL.")

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(_("Set REDIS_URL. Without it, serve runs the worker and beat by itself."))
        sys.exit(app.start(["beat"]))
