"""A club's rating ladders, of players and of partnerships, and the points of their charts."""

import json
from collections import OrderedDict
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple, Self

from engine.cards import SEATS
from engine.evidence import evidence_of
from engine.match import Sheet
from engine.rating import Pair, Ratings, Skill
from engine.rules import Rules

# Where partners rotate, partnerships pile up without end. So only this many, the latest to play, are kept up
# to date with their players' ratings. A former one keeps its last line.
MAX_CURRENT_PARTNERSHIPS = 2000


class Line(NamedTuple):
    """A player's or a partnership's line on the ladder."""

    rating: int
    uncertainty: int
    provisional: bool
    matches: int
    last_played: date


class Point(NamedTuple):
    """A point on a chart: a player's or a partnership's rating at the end of a day."""

    player: int | None
    partnership: int | None
    rating: int
    uncertainty: int


class Ladder:
    """The rating filter, with the match counts, dates and daily points that a club shows beside it.

    What it saves does not grow with the length of the club's history.
    """

    def __init__(self) -> None:
        self.ratings = Ratings()
        self.day = date.min
        # Matches played and the last day, by id. Partnerships are in the order that they last played.
        self._players: dict[int, tuple[int, date]] = {}
        self._current: OrderedDict[int, tuple[Pair, int, date]] = OrderedDict()
        self._played_today: dict[int, Pair] = {}
        # `saved` leaves these two out, because the caller stores the lines and the points.
        self._former: dict[int, Line] = {}
        self._closed_days: dict[date, list[Point]] = {}

    def take(self, sides: Mapping[int, Pair], sheet: Sheet, rules: Rules, *, on: date) -> None:
        """Rate a match played on `self.day` or later, unless it gives no evidence or lacks four players.

        `sides` maps each partnership's id to its players, side a first.
        """
        evidence = list(evidence_of(sheet, rules))
        players = [player for pair in sides.values() for player in pair]
        if not evidence or len(set(players)) != SEATS:
            return
        if on > self.day:
            self._closed_days |= self._points_today()
            self.day, self._played_today = on, {}
        a, b = sides.values()
        self.ratings.observe_evidence(a, b, evidence, on=on)
        self._played_today.update(sides)
        for player in players:
            self._players[player] = (self._players.get(player, (0, on))[0] + 1, on)
        for partnership, pair in sides.items():
            self._current[partnership] = (pair, self._pop_match_count(partnership) + 1, on)
        while len(self._current) > MAX_CURRENT_PARTNERSHIPS:
            partnership, (pair, matches, last) = self._current.popitem(last=False)
            self._former[partnership] = _line(self.ratings.pair_skill(pair), matches, last)

    def recall(self, lines: Mapping[int, Line]) -> None:
        """Load the stored lines of partnerships about to play, so that their match counts carry on.

        Call it after `restore`, which brings back only the current partnerships.
        """
        self._former |= {pk: line for pk, line in lines.items() if pk not in self._current}

    def player_lines(self) -> dict[int, Line]:
        return {pk: _line(self.ratings.skill(pk), *record) for pk, record in self._players.items()}

    def partnership_lines(self) -> dict[int, Line]:
        """Return the partnerships' lines by id. After `restore`, only those that may have changed."""
        return self._former | {
            pk: _line(self.ratings.pair_skill(pair), matches, last)
            for pk, (pair, matches, last) in self._current.items()
        }

    def points(self) -> dict[date, list[Point]]:
        """Return the chart points by day. After `restore`, they start at the day that was saved."""
        return self._closed_days | self._points_today()

    def saved(self) -> str:
        """Return the state as JSON, without `ratings`: that is saved apart, as win chances need only it."""
        players = [(pk, matches, last.toordinal()) for pk, (matches, last) in self._players.items()]
        current = [(pk, *pair, n, last.toordinal()) for pk, (pair, n, last) in self._current.items()]
        return json.dumps([self.day.toordinal(), players, current, list(self._played_today.items())])

    @classmethod
    def restore(cls, saved: str, ratings: Ratings) -> Self:
        day, players, current, today = json.loads(saved)
        ladder = cls()
        ladder.ratings, ladder.day = ratings, date.fromordinal(day)
        ladder._players = {pk: (matches, date.fromordinal(last)) for pk, matches, last in players}
        ladder._current.update((pk, ((p, q), n, date.fromordinal(last))) for pk, p, q, n, last in current)
        ladder._played_today = {pk: (p, q) for pk, (p, q) in today}
        return ladder

    def _pop_match_count(self, partnership: int) -> int:
        """Remove a partnership from the current or the former ones, and return its count of matches."""
        if partnership in self._current:
            return self._current.pop(partnership)[1]
        return self._former.pop(partnership).matches if partnership in self._former else 0

    def _points_today(self) -> dict[date, list[Point]]:
        """Return the chart points of `self.day` as they stand, for all who have played on it."""
        points = []
        for player in sorted({player for pair in self._played_today.values() for player in pair}):
            skill = self.ratings.skill(player)
            points.append(Point(player, None, skill.rating, skill.uncertainty))
        for partnership, pair in self._played_today.items():
            skill = self.ratings.pair_skill(pair)
            points.append(Point(None, partnership, skill.rating, skill.uncertainty))
        return {self.day: points} if points else {}


def _line(skill: Skill, matches: int, last_played: date) -> Line:
    return Line(skill.rating, skill.uncertainty, skill.provisional, matches, last_played)
