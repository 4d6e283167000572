"""A season's table, from the season points that each tournament gives by place."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from engine.errors import Code, RuleError

MAX_SEASON_POINTS = 10_000


@dataclass(frozen=True)
class SeasonRules:
    # For first place, second place and so on. The last figure also goes to every later place.
    points: tuple[int, ...]
    # How many of each competitor's best results count. None counts them all.
    best_of: int | None = None
    least_attendance: int = 1

    def __post_init__(self) -> None:
        if not self.points or not all(0 <= points <= MAX_SEASON_POINTS for points in self.points):
            raise RuleError(Code.SEASON_POINTS_OUT_OF_RANGE, high=MAX_SEASON_POINTS)
        if list(self.points) != sorted(self.points, reverse=True):
            raise RuleError(Code.SEASON_POINTS_RISE)

    def points_for(self, place: int) -> int:
        return self.points[min(place, len(self.points)) - 1]


@dataclass(frozen=True)
class Earned:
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


def season_table(places: Mapping[int, Mapping[int, int]], rules: SeasonRules) -> list[SeasonRow]:
    """Return the rows of a season's table, best first. Equal totals share a place.

    `places` maps each tournament, in the order played, to the place of each player or partnership in it.
    """
    attended: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for tournament, finishers in places.items():
        for who, place in finishers.items():
            attended[who][tournament] = place
    results = {who: _earned(own, rules) for who, own in attended.items()}

    def standing(who: int) -> tuple[bool, int]:
        too_few = len(results[who]) < rules.least_attendance
        return too_few, -sum(earned.points for earned in results[who] if earned.counted)

    rows: list[SeasonRow] = []
    for (too_few, minus_total), level in groupby(sorted(sorted(results), key=standing), key=standing):
        equals, shared_place = list(level), None if too_few else len(rows) + 1
        shared = len(equals) > 1 and not too_few
        rows += [SeasonRow(who, shared_place, shared, -minus_total, results[who]) for who in equals]
    return rows


def _earned(places: Mapping[int, int], rules: SeasonRules) -> tuple[Earned, ...]:
    best = set(sorted(places, key=places.__getitem__)[: rules.best_of])
    return tuple(
        Earned(tournament, place, rules.points_for(place), tournament in best)
        for tournament, place in places.items()
    )
