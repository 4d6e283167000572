"""The ladders, and the results that they are computed from."""

from django.db.models import QuerySet

from sueca_club.models import Club, PartnershipRating, PlayerRating
from sueca_club.queries.sheets import MatchSheet, sheets_of


def player_ladder(club: Club) -> QuerySet[PlayerRating]:
    return PlayerRating.objects.filter(club=club).select_related("player").order_by("-rating", "player_id")


def partnership_ladder(club: Club) -> QuerySet[PartnershipRating]:
    ratings = PartnershipRating.objects.filter(club=club).order_by("-rating", "partnership_id")
    return ratings.select_related("partnership__first", "partnership__second")


def rated_sheets(club: Club) -> list[MatchSheet]:
    """Every result that counts and whose four players are known, in the order of play."""
    matches = club.matches.filter(counts=True, pair_a__isnull=False, pair_b__isnull=False)
    matches = matches.select_related("pair_a", "pair_b").prefetch_related("round__stage")
    return sheets_of(list(matches.order_by("played_on", "play_order")), match__club=club, match__counts=True)
