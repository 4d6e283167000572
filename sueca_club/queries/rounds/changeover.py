"""The moment between two rounds, when a hall waits for its new tables and other work should give way."""

from datetime import timedelta

from django.db.models import Count, Q
from django.utils import timezone

from sueca_club.models import Match, Round
from sueca_club.queries.rounds.rounds import RUSH, due_draws

IMMINENT = timedelta(seconds=3)
# Sending the phones their seats and sheets takes a second for this many tables.
TABLES_PER_SECOND = 50
LONGEST_SENDING = timedelta(seconds=4)
RUSH_SPAN = timedelta(seconds=15)


def is_draw_due(club_id: int) -> bool:
    return due_draws().filter(stage__tournament__club=club_id).exists()


def is_changing_rounds(club_id: int) -> bool:
    """Return whether a club has a draw due, will within seconds at this pace, or is sending one out."""
    if is_draw_due(club_id):
        return True
    now = timezone.now()
    in_play = Round.objects.filter(stage__tournament__club=club_id, state=Round.State.PUBLISHED)
    rounds = in_play.filter(Q(stage__auto_draw=True) | Q(published_at__gt=now - LONGEST_SENDING)).annotate(
        left=Count("matches", filter=Q(matches__counts=False)),
        just_ended=Count("matches", filter=Q(matches__counts=True, matches__changed_at__gt=now - IMMINENT)),
    )
    figures = rounds.values_list("stage__auto_draw", "published_at", "left", "just_ended")
    for auto_draw, published_at, left, just_ended in figures:
        to_send = min(timedelta(seconds=left // TABLES_PER_SECOND), LONGEST_SENDING)
        is_going_out = published_at and published_at <= now < published_at + to_send
        if is_going_out or (auto_draw and 0 < left <= just_ended):
            return True
    return False


def is_rush_of_results(club_id: int) -> bool:
    """Return whether results are coming in from a round in play every couple of seconds, or faster."""
    in_play = Match.objects.filter(round__stage__tournament__club=club_id, round__state=Round.State.PUBLISHED)
    just_ended = in_play.filter(counts=True, changed_at__range=(timezone.now() - RUSH_SPAN, timezone.now()))
    return just_ended[:RUSH].count() == RUSH
