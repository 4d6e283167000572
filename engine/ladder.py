"""What a club shows of the rating filter: the lines of its two ladders and the points of its charts."""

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

# Partnerships pile up for ever where partners rotate, so only this many of the latest follow their players.
MAX_CURRENT_PARTNERSHIPS = 2000


class Line(NamedTuple):
    """A player's or a partnership's line on the ladder."""

    rating: int
    uncertainty: int
    provisional: bool
    matches: int
    last_played: date


class Point(NamedTuple):
    """Where a player or a partnership stood at the end of a day."""

    player: int | None
    partnership: int | None
    rating: int
    uncertainty: int


class Ladder:
    """The filter with what a club shows of it. What it saves is bounded however long the history is."""

    def __init__(self) -> None:
        self.ratings = Ratings()
        self.day = date.min
        # Matches played and the last day, by id. Partnerships are in the order that they last played.
        self._players: dict[int, tuple[int, date]] = {}
        self._current: OrderedDict[int, tuple[Pair, int, date]] = OrderedDict()
        self._played_today: dict[int, Pair] = {}
        # These two are not saved: the caller keeps them.
        self._former: dict[int, Line] = {}
        self._closed_days: dict[date, list[Point]] = {}

    def take(self, sides: Mapping[int, Pair], sheet: Sheet, rules: Rules, *, on: date) -> None:
        """Take in a match of `day` or later. `sides` has the players by partnership, side a first."""
        evidence = list(evidence_of(sheet, rules))
        players = [player for pair in sides.values() for player in pair]
        if not evidence or len(set(players)) != SEATS:
            return
        if on > self.day:
            self._closed_days |= self._open_day()
            self.day, self._played_today = on, {}
        a, b = sides.values()
        self.ratings.observe_evidence(a, b, evidence, on=on)
        self._played_today.update(sides)
        for player in players:
            self._players[player] = (self._players.get(player, (0, on))[0] + 1, on)
        for partnership, pair in sides.items():
            self._current[partnership] = (pair, self._take_off(partnership) + 1, on)
        while len(self._current) > MAX_CURRENT_PARTNERSHIPS:
            partnership, (pair, matches, last) = self._current.popitem(last=False)
            self._former[partnership] = _line(self.ratings.pair_skill(pair), matches, last)

    def recall(self, lines: Mapping[int, Line]) -> None:
        """After `restore`, give it the lines of the partnerships about to play, so that they count on."""
        self._former |= {pk: line for pk, line in lines.items() if pk not in self._current}

    def player_lines(self) -> dict[int, Line]:
        return {pk: _line(self.ratings.skill(pk), *record) for pk, record in self._players.items()}

    def partnership_lines(self) -> dict[int, Line]:
        """After `restore`, only those that may have changed."""
        return self._former | {
            pk: _line(self.ratings.pair_skill(pair), matches, last)
            for pk, (pair, matches, last) in self._current.items()
        }

    def points(self) -> dict[date, list[Point]]:
        """After `restore`, only from the day on which it was saved."""
        return self._closed_days | self._open_day()

    def saved(self) -> str:
        """JSON of all but `ratings`, which is saved apart for those who need only chances."""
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

    def _take_off(self, partnership: int) -> int:
        """Returns the matches that it has played."""
        if partnership in self._current:
            return self._current.pop(partnership)[1]
        return self._former.pop(partnership).matches if partnership in self._former else 0

    def _open_day(self) -> dict[date, list[Point]]:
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
