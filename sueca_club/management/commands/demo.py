from typing import Any

from django.core.management import BaseCommand
from django.urls import reverse
from django.utils.translation import gettext as _

from sueca_club.runtime import database
from sueca_club.services.demo import create_demo_club


class Command(BaseCommand):
    help = _("Add a made-up club, with a past and an evening under way.")

    def handle(self, *args: Any, **options: Any) -> None:
        database.migrate()
        club = create_demo_club()
        self.stdout.write(
            _("Made %(club)s, at %(path)s") % {"club": club, "path": reverse("club", args=[club.slug])}
        )
