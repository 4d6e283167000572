"""Finds the work that a lost message, a stopped worker or the clock has left in the database."""

from django.db.models import F
from django.utils import timezone

from sueca_club.models import RatingRun, Site
from sueca_club.queries.rounds.rounds import due_draws
from sueca_club.queries.versions import site
from sueca_club.queries.workers import PULSE
from sueca_club.services.accounts import form_receipts
from sueca_club.services.history.ratings import rebuild_outdated
from sueca_club.services.jobs import Job, queue
from sueca_club.services.rounds.calendars import repair_unreadable_moments


def queue_due_work() -> None:
    _note_pulse()
    repair_unreadable_moments()
    rebuild_outdated()
    form_receipts.forget_old()
    for round_id in due_draws().values_list("pk", flat=True):
        queue(Job.DRAW_ROUND, round_id)
    for club_id in RatingRun.objects.filter(done__lt=F("wanted")).values_list("club", flat=True):
        queue(Job.UPDATE_RATINGS, club_id)


def _note_pulse() -> None:
    now, seen = timezone.now(), site().worker_seen_at
    if seen is None or not seen <= now < seen + PULSE:
        Site.objects.update(worker_seen_at=now)
