"""The due-work task, which finds what a lost message, a stopped worker or the clock has left to do."""

from django.db.models import F
from django.utils import timezone

from sueca_club.models import RatingRun, Site
from sueca_club.queries.rounds.changeover import is_changing_rounds, is_rush_of_results
from sueca_club.queries.rounds.rounds import due_draws
from sueca_club.queries.versions import site
from sueca_club.queries.workers import WORKER_HEARTBEAT
from sueca_club.services.accounts import form_receipts
from sueca_club.services.history.ratings import rebuild_outdated
from sueca_club.services.jobs import Job, queue
from sueca_club.services.rounds.calendars import repair_unreadable_moments

# In a rush, ratings wait for this many results: an update costs about as much for one as for all.
RATED_TOGETHER = 100


def queue_due_work() -> None:
    """Note that the workers are alive, tidy up, and queue every draw and rating update that is due."""
    now, seen = timezone.now(), site().worker_seen_at
    if seen is None or not seen <= now < seen + WORKER_HEARTBEAT:
        Site.objects.update(worker_seen_at=now)
    repair_unreadable_moments()
    rebuild_outdated()
    form_receipts.forget_old()
    for round_id in due_draws().values_list("pk", flat=True):
        queue(Job.DRAW_ROUND, round_id)
    for run in RatingRun.objects.filter(done__lt=F("wanted")):
        can_wait = run.wanted - run.done < RATED_TOGETHER and is_rush_of_results(run.club_id)
        if not (can_wait or is_changing_rounds(run.club_id)):
            queue(Job.UPDATE_RATINGS, run.club_id)
