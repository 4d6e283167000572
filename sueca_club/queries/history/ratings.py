"""The ladders, and the results that they are computed from."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache, lru_cache
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast, Coalesce

from engine import scoring
from engine.match import Ending, Sheet
from engine.rating import Pair, Ratings, state_version
from engine.rules import Rules
from engine.scoring import Score, Side
from engine.slips import Slip
from sueca_club.models import Club, Hand, Match, PartnershipRating, PlayerRating, RatingState, Rubber
from sueca_club.queries.tournaments.tournaments import OUT_OF_THE_BIN

# Matches whose hands are in memory at once. Each is a parameter, of which SQLite may allow only 999.
CHUNK = 900
_HAND_FIELDS = ("points_a", "all_tricks", "revoke_by", "won_by", "worth")


class RatedMatch(NamedTuple):
    # The players by partnership, side a first.
    sides: dict[int, Pair]
    sheet: Sheet
    rules: Rules
    on: date


def player_ladder(club: Club) -> QuerySet[PlayerRating]:
    return PlayerRating.objects.filter(club=club).select_related("player").order_by("-rating", "player_id")


def partnership_ladder(club: Club) -> QuerySet[PartnershipRating]:
    ratings = PartnershipRating.objects.filter(club=club).order_by("-rating", "partnership_id")
    return ratings.select_related("partnership__first", "partnership__second")


def win_chances(club: Club, pairs: Iterable[tuple[Pair, Pair]]) -> list[float]:
    """Return side a's chance of a rubber at each table, in one query. Anyone not yet rated is a newcomer."""
    states = RatingState.objects.filter(club=club, version=state_version())
    saved = states.values_list("filter", flat=True).first()
    ratings = Ratings.restore(saved) if saved else Ratings()
    return [ratings.win_chance(a, b) for a, b in pairs]


def rated_matches(club: Club, after: int, through: int) -> QuerySet[Match]:
    """Return the results that count and whose four players are known, in a range of the order of play."""
    matches = club.matches.filter(play_order__gt=after, play_order__lte=through, played_on__isnull=False)
    matches = matches.filter(OUT_OF_THE_BIN, counts=True, pair_a__isnull=False, pair_b__isnull=False)
    return matches if club.rates_friendlies else matches.exclude(round=None)


def iter_results(matches: QuerySet[Match]) -> Iterator[RatedMatch]:
    """Yield matches in the order of play. It reads columns: models would take most of a rebuild's time."""
    rules = Cast(Coalesce("round__stage__rules", "friendly_rules"), TextField())
    rows: Iterator[tuple[Any, ...]] = (
        matches.order_by("played_on", "play_order")
        .values_list(
            *("pk", "played_on", rules, "ending", "at_fault", "typed_points_a", "typed_points_b"),
            *("pair_a", "pair_a__first", "pair_a__second", "pair_b", "pair_b__first", "pair_b__second"),
        )
        .iterator(CHUNK)
    )
    while chunk := list(islice(rows, CHUNK)):
        ids = [row[0] for row in chunk]
        hands, typed = _hands_of(ids), _typed_games_of(ids)
        for pk, on, rules_json, ending, at_fault, points_a, points_b, a, a1, a2, b, b1, b2 in chunk:
            slip = Slip(tuple(typed[pk]), None if None in (points_a, points_b) else (points_a, points_b))
            rubbers = tuple(map(tuple, hands[pk]))
            sheet = Sheet(rubbers, Ending(ending), Side(at_fault) if at_fault else None, slip)
            yield RatedMatch({a: (a1, a2), b: (b1, b2)}, sheet, _rules(rules_json), on)


def _hands_of(matches: list[int]) -> dict[int, list[list[scoring.Hand]]]:
    """Return by match the hands of each rubber, less struck ones, up to the last rubber that has any."""
    found: defaultdict[int, list[list[scoring.Hand]]] = defaultdict(list)
    live = Hand.objects.filter(rubber__match__in=matches, struck=False).order_by("position")
    for match, number, *columns in live.values_list("rubber__match", "rubber__number", *_HAND_FIELDS):
        rubbers = found[match]
        while len(rubbers) < number:
            rubbers.append([])
        rubbers[number - 1].append(_hand(*columns))
    return found


def _typed_games_of(matches: list[int]) -> dict[int, list[Score]]:
    found: defaultdict[int, list[Score]] = defaultdict(list)
    rubbers = Rubber.objects.filter(match__in=matches, typed_a__isnull=False).order_by("number")
    for match, a, b in rubbers.values_list("match", "typed_a", "typed_b"):
        found[match].append((a or 0, b or 0))
    return found


@cache
def _hand(*columns: object) -> scoring.Hand:
    return Hand(**dict(zip(_HAND_FIELDS, columns, strict=True))).value


@lru_cache(maxsize=256)
def _rules(rules_json: str) -> Rules:
    return Rules(**json.loads(rules_json))
