"""The moment between two rounds, when a hall waits for its new tables and other work should give way."""

from datetime import timedelta

from django.db.models import Count, Q
from django.utils import timezone

from sueca_club.models import Round
from sueca_club.queries.rounds.rounds import due_draws

IMMINENT = timedelta(seconds=3)
# Telling the phones where they sit takes a second for this many tables.
TABLES_PER_SECOND = 100


def is_changing_rounds(club_id: int) -> bool:
    """Return whether a club has a draw due, will within seconds at this pace, or is sending one out."""
    if due_draws().filter(stage__tournament__club=club_id).exists():
        return True
    now = timezone.now()
    in_play = Round.objects.filter(stage__tournament__club=club_id, state=Round.State.PUBLISHED)
    rounds = in_play.filter(Q(stage__auto_draw=True) | Q(published_at__gt=now - IMMINENT)).annotate(
        left=Count("matches", filter=Q(matches__counts=False)),
        just_ended=Count("matches", filter=Q(matches__counts=True, matches__changed_at__gt=now - IMMINENT)),
    )
    for published_at, left, just_ended in rounds.values_list("published_at", "left", "just_ended"):
        to_send = min(timedelta(seconds=left // TABLES_PER_SECOND), IMMINENT)
        if 0 < left <= just_ended or (published_at and published_at <= now < published_at + to_send):
            return True
    return False
