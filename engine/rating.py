"""Ratings: a Kalman filter on card points. A player's skill is card points a hand, above the average."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from math import erf, sqrt
from typing import Self

from engine.covariance import SIGNS, Estimates, FullCovariance, PartnerCovariance, restore_estimates
from engine.errors import Code, RuleError
from engine.evidence import Evidence
from engine.rules import HALF_PACK
from engine.scoring import Score

Pair = tuple[int, int]

# Fitted by benchmarks/ratings_fit.py, apart from the drift, which is assumed.
PRIOR_SD = 2.3
DRIFT_VARIANCE_PER_DAY = 0.5**2 / 365
HAND_SD = 22.4
# For a rubber to USUAL_TARGET games. A longer race has a margin that grows with it and a steadier mean.
USUAL_TARGET = 4
POINTS_PER_GAME = 4.6
MARGIN_SD = 11.4
RUBBER_LUCK_SD = 9.6
# The full covariance costs players² an update. Past this many, only partners' is kept.
MAX_PLAYERS_IN_FULL = 400

NEWCOMER_RATING = 1500
RATING_PER_POINT = 50
PROVISIONAL_ABOVE = 0.8

# Raise it when what the filter or the ladder saves, or the way that a result is weighed, changes.
LAYOUT = 2


def state_version() -> str:
    """A state saved under another version is of no use: the results must be replayed."""
    weighing = (PRIOR_SD, DRIFT_VARIANCE_PER_DAY, HAND_SD, USUAL_TARGET, POINTS_PER_GAME, MARGIN_SD)
    showing = (NEWCOMER_RATING, RATING_PER_POINT, PROVISIONAL_ABOVE)
    return " ".join(map(str, (LAYOUT, *weighing, *showing, MAX_PLAYERS_IN_FULL)))


@dataclass(frozen=True)
class Skill:
    """Of one player, or the sum of a pair's two."""

    mean: float
    sd: float
    players: int = 1

    @property
    def rating(self) -> int:
        """The familiar number. A pair's is the average of its two, so that both read on one scale."""
        return round(NEWCOMER_RATING + RATING_PER_POINT * self.mean / self.players)

    @property
    def uncertainty(self) -> int:
        return round(RATING_PER_POINT * self.sd / self.players)

    @property
    def provisional(self) -> bool:
        return self.sd > PROVISIONAL_ABOVE * PRIOR_SD * sqrt(self.players)


class Ratings:
    """One club's ratings: a pure function of the results observed, in their order."""

    def __init__(self) -> None:
        self._beliefs: Estimates = FullCovariance()
        self._index: dict[int, int] = {}
        # Days are ordinals, which are quicker to subtract than dates.
        self._last_played: dict[int, int] = {}
        self._partners: dict[int, int] = {}
        self._today = 0

    def observe(
        self,
        a: Pair,
        b: Pair,
        *,
        on: date,
        games: Score | None = None,
        points_a: Sequence[int | None] | None = None,
        games_to_win: int = USUAL_TARGET,
        total_a: int | None = None,
        hands: int | None = None,
    ) -> None:
        """Take in one rubber, by its card points if all are known and else by its margin in games."""
        (a1, a2), (b1, b2) = a, b
        if len({a1, a2, b1, b2}) != len(SIGNS):
            raise RuleError(Code.PLAYERS_NOT_DISTINCT)
        if points_a and None not in points_a:
            total_a, hands = sum(filter(None, points_a)), len(points_a)
        if total_a is not None and hands:
            observed, noise = total_a / hands - HALF_PACK, HAND_SD**2 / hands
        elif games is not None:
            length = games_to_win / USUAL_TARGET
            observed, noise = POINTS_PER_GAME * (games[0] - games[1]) / length, MARGIN_SD**2 / length
        else:
            raise RuleError(Code.NOTHING_OBSERVED)
        self._today = max(self._today, on.toordinal())
        seat = self._seat
        i, j, k, m = four = seat(a1), seat(a2), seat(b1), seat(b2)
        self._beliefs.update(four, observed, noise)
        partners = self._partners
        partners[i], partners[j], partners[k], partners[m] = j, i, m, k

    def observe_evidence(self, a: Pair, b: Pair, evidence: Sequence[Evidence], *, on: date) -> None:
        for told in evidence:
            self.observe(
                a,
                b,
                on=on,
                games=told.games,
                games_to_win=told.target,
                total_a=told.total_a,
                hands=told.hands,
            )

    def skill(self, player: int) -> Skill:
        """As of the latest result observed."""
        mean, variance = self._sum((player,), ())
        return Skill(mean, sqrt(variance))

    def pair_skill(self, pair: Pair) -> Skill:
        mean, variance = self._sum(pair, ())
        return Skill(mean, sqrt(variance), players=2)

    def win_chance(self, a: Pair, b: Pair) -> float:
        """The chance that side a wins a rubber."""
        difference, variance = self._sum(a, b)
        return (1 + erf(difference / sqrt(2 * (variance + RUBBER_LUCK_SD**2)))) / 2

    def saved(self) -> str:
        """JSON from which `restore` carries on, to the last bit, as if it had never stopped."""
        players = [(player, self._last_played[player]) for player in self._index]
        partners = list(self._partners.items())
        return json.dumps([self._today, players, partners, self._beliefs.saved()])

    @classmethod
    def restore(cls, saved: str) -> Self:
        today, players, partners, beliefs = json.loads(saved)
        ratings = cls()
        ratings._beliefs = restore_estimates(beliefs)
        ratings._index = {player: index for index, (player, _) in enumerate(players)}
        ratings._last_played = dict(players)
        ratings._partners = dict(partners)
        ratings._today = today
        return ratings

    def _seat(self, player: int) -> int:
        index = self._index.get(player)
        if index is not None:
            self._beliefs.drift(index, self._drift_due(player))
        else:
            if isinstance(self._beliefs, FullCovariance) and self._beliefs.size == MAX_PLAYERS_IN_FULL:
                self._beliefs = PartnerCovariance(self._beliefs, self._partners)
            index = self._index[player] = len(self._index)
            self._beliefs.add(PRIOR_SD**2)
        self._last_played[player] = self._today
        return index

    def _drift_due(self, player: int) -> float:
        return (self._today - self._last_played[player]) * DRIFT_VARIANCE_PER_DAY

    def _sum(self, plus: Sequence[int], minus: Sequence[int]) -> tuple[float, float]:
        """The mean and variance of some players' skills less some others'."""
        signed = [*((player, 1) for player in plus), *((player, -1) for player in minus)]
        known = [(self._index[player], sign) for player, sign in signed if player in self._index]
        mean = sum(sign * self._beliefs.mean(index) for index, sign in known)
        variance = sum(s * t * self._beliefs.covariance(i, j) for i, s in known for j, t in known)
        apart = sum(self._drift_due(player) if player in self._index else PRIOR_SD**2 for player, _ in signed)
        return float(mean), variance + apart
