"""Who is on the ladder, and the chances that it gives."""

from collections.abc import Iterable
from datetime import date, timedelta
from typing import Any

from django.db.models import Max, QuerySet, Window
from django.db.models.functions import Rank

from sueca_club.models import Club, Match
from sueca_club.queries.history.ratings import win_chances

# From the club's latest result and not from today, so that a club that plays once a year keeps its ladder.
INACTIVE_AFTER = timedelta(days=400)


def active(ladder: QuerySet[Any]) -> QuerySet[Any]:
    """Leave out of a ladder those who have not played for `INACTIVE_AFTER`."""
    latest = ladder.aggregate(latest=Max("last_played"))["latest"]
    # An earlier release accepted any date, even one with no 400 days before it.
    if latest is None or latest - date.min < INACTIVE_AFTER:
        return ladder
    return ladder.filter(last_played__gte=latest - INACTIVE_AFTER)


def with_places(ladder: QuerySet[Any]) -> QuerySet[Any]:
    """Annotate `place`. Equal ratings share one, as those of two who always play together do."""
    placed: QuerySet[Any] = ladder.annotate(place=Window(Rank(), order_by="-rating"))
    return placed


def chances_of(club: Club, matches: Iterable[Match]) -> dict[int, tuple[int, int]]:
    """Return each side's per cent chance of a rubber, by match. Only before play, if the club shows them."""
    sides = {
        match.pk: ((a.first_id, a.second_id), (b.first_id, b.second_id))
        for match in (matches if club.shows_chances else ())
        if not (match.begun or match.finished) and (a := match.pair_a) and (b := match.pair_b)
    }
    chances = win_chances(club, list(sides.values())) if sides else []
    return {pk: (round(100 * a), 100 - round(100 * a)) for pk, a in zip(sides, chances, strict=True)}
