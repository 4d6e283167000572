"""A season's table, from what each tournament gives: points for a place, or a sum such as games won."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from engine.errors import Code, RuleError

MAX_SEASON_POINTS = 10_000


class Basis(StrEnum):
    """What a season adds up. All but the first are the names of measures."""

    PLACES = auto()
    WINS = auto()
    POINTS = auto()
    GAMES_WON = auto()
    CARD_POINTS = auto()


@dataclass(frozen=True)
class SeasonRules:
    # For first place, second place and so on. The last figure also goes to every later place.
    points: tuple[int, ...]
    # How many of each competitor's best results count. None counts them all.
    best_of: int | None = None
    least_attendance: int = 1
    rank_by: Basis = Basis.PLACES
    # Whether to rank by the average of the results that count, and not by their total.
    average: bool = False

    def __post_init__(self) -> None:
        if not self.points or not all(0 <= points <= MAX_SEASON_POINTS for points in self.points):
            raise RuleError(Code.SEASON_POINTS_OUT_OF_RANGE, high=MAX_SEASON_POINTS)
        if list(self.points) != sorted(self.points, reverse=True):
            raise RuleError(Code.SEASON_POINTS_RISE)

    def points_for(self, place: int) -> int:
        return self.points[min(place, len(self.points)) - 1]


class Earned(NamedTuple):
    """The season points from one tournament, and whether they are among the best that count."""

    tournament: int
    place: int
    points: int
    counted: bool


@dataclass(frozen=True)
class SeasonRow:
    # The id of a player or a partnership.
    who: int
    # None until they have attended often enough.
    place: int | None
    shared: bool
    total: int
    results: tuple[Earned, ...]

    @property
    def counted(self) -> int:
        return sum(earned.counted for earned in self.results)

    @property
    def average(self) -> Fraction:
        return Fraction(self.total, self.counted)


def season_table(
    places: Mapping[int, Mapping[int, int]],
    rules: SeasonRules,
    figures: Mapping[int, Mapping[int, int]] | None = None,
) -> list[SeasonRow]:
    """Return the rows of a season's table, best first. Equal totals, or equal averages, share a place.

    `places` maps each tournament, in the order played, to the place of each player or partnership in it.
    `figures` does the same for the measure that is added up. Without it, places earn the rules' points.
    """
    attended: defaultdict[int, list[tuple[int, int, int]]] = defaultdict(list)
    for tournament, finishers in places.items():
        for who, place in finishers.items():
            points = rules.points_for(place) if figures is None else figures[tournament][who]
            attended[who].append((tournament, place, points))
    unplaced = [_row(who, attended[who], rules.best_of) for who in sorted(attended)]

    def standing(row: SeasonRow) -> tuple[bool, Fraction | int]:
        return len(row.results) < rules.least_attendance, -(row.average if rules.average else row.total)

    rows: list[SeasonRow] = []
    for (too_few, _), level in groupby(sorted(unplaced, key=standing), key=standing):
        equals, shared_place = list(level), None if too_few else len(rows) + 1
        shared = len(equals) > 1 and not too_few
        rows += [SeasonRow(row.who, shared_place, shared, row.total, row.results) for row in equals]
    return rows


def _row(who: int, results: list[tuple[int, int, int]], best_of: int | None) -> SeasonRow:
    """Return a row with no place yet, from each tournament's id, and the place and points there."""
    best = {result[0] for result in sorted(results, key=lambda result: (-result[2], result[1]))[:best_of]}
    earned = tuple(
        Earned(tournament, place, points, tournament in best) for tournament, place, points in results
    )
    return SeasonRow(who, None, False, sum(one.points for one in earned if one.counted), earned)
