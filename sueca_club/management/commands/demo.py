"""`sueca-club demo`: add a made-up club."""

from typing import Any

from django.core.management import BaseCommand
from django.urls import reverse
from django.utils.translation import gettext as _

from sueca_club.models import Club
from sueca_club.runtime import database
from sueca_club.services.clubs.demo import create_demo_club
from sueca_club.services.database.long_changes import make_change


class Command(BaseCommand):
    help = _("Add a made-up club, with a past and an evening under way.")

    def handle(self, *args: Any, **options: Any) -> None:
        database.migrate()
        # An existing club may be playing, so do not hold the database's write lock for long.
        club = make_change(create_demo_club) if Club.objects.exists() else create_demo_club()
        path = reverse("club", args=[club.slug])
        self.stdout.write(_("Made %(club)s, at %(path)s") % {"club": club, "path": path})
