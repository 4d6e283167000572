"""The ladders, and the results that they are computed from."""

from collections.abc import Iterable

from django.db.models import QuerySet

from engine.rating import Pair, Ratings, state_version
from sueca_club.models import Club, PartnershipRating, PlayerRating, RatingState
from sueca_club.queries.sheets import MatchSheet, sheets_of


def player_ladder(club: Club) -> QuerySet[PlayerRating]:
    return PlayerRating.objects.filter(club=club).select_related("player").order_by("-rating", "player_id")


def partnership_ladder(club: Club) -> QuerySet[PartnershipRating]:
    ratings = PartnershipRating.objects.filter(club=club).order_by("-rating", "partnership_id")
    return ratings.select_related("partnership__first", "partnership__second")


def win_chances(club: Club, pairs: Iterable[tuple[Pair, Pair]]) -> list[float]:
    """Side a's chance of a rubber at each table, in one query. Anyone not yet rated is a newcomer."""
    states = RatingState.objects.filter(club=club, version=state_version())
    saved = states.values_list("filter", flat=True).first()
    ratings = Ratings.restore(saved) if saved else Ratings()
    return [ratings.win_chance(a, b) for a, b in pairs]


def rated_sheets(club: Club) -> list[MatchSheet]:
    """Every result that counts and whose four players are known, in the order of play."""
    matches = club.matches.filter(counts=True, pair_a__isnull=False, pair_b__isnull=False)
    if not club.rates_friendlies:
        matches = matches.exclude(round=None)
    matches = matches.select_related("pair_a", "pair_b").prefetch_related("round__stage")
    return sheets_of(list(matches.order_by("played_on", "play_order")), match__club=club, match__counts=True)
