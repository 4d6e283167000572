"""`sueca-club beat`: run Celery's scheduler as a separate program."""

import os
import sys
from typing import Any

from django.conf import settings
from django.core.checks import Tags
from django.core.management import BaseCommand, CommandError
from django.utils.translation import gettext as _

from sueca_club.celery import app
from sueca_club.runtime import broker


class Command(BaseCommand):
    help = _("Run Celery's beat on its own, which looks for due work every few seconds. Needs REDIS_URL.")
    # The other checks would load every page, which costs time and memory that no task needs.
    requires_system_checks = (Tags.security,)

    def handle(self, *args: Any, **options: Any) -> None:
        if not settings.REDIS_URL:
            raise CommandError(_("Set REDIS_URL. Without it, serve runs the worker and beat by itself."))
        broker.require_redis()
        os.environ["CELERY_SKIP_CHECKS"] = "true"
        sys.exit(app.start(["beat"]))
