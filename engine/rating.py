"""Ratings: a Kalman filter on card points. A player's skill is card points a hand, above the average."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from math import erf, sqrt
from typing import Protocol

import numpy as np

from engine.errors import Code, RuleError
from engine.match import Ending, Sheet, score_match
from engine.rules import HALF_PACK, PACK_POINTS, Rules
from engine.scoring import Score, score_until_end

Pair = tuple[int, int]

PRIOR_SD = 2.0
DRIFT_VARIANCE_A_DAY = 0.5**2 / 365
HAND_SD = 22.0
# For a rubber to USUAL_TARGET games. A longer race has a margin that grows with it and a steadier mean.
USUAL_TARGET = 4
POINTS_A_GAME = 4.5
MARGIN_SD = 10.0
RUBBER_LUCK_SD = 9.7
# The full covariance costs players² an update. Past this many, only partners' is kept.
MOST_PLAYERS_IN_FULL = 400

NEWCOMER_RATING = 1500
RATING_A_POINT = 50
PROVISIONAL_ABOVE = 0.8

_SIGNS = (1.0, 1.0, -1.0, -1.0)


@dataclass(frozen=True)
class Skill:
    """Of one player, or the sum of a pair's two."""

    mean: float
    sd: float
    players: int = 1

    @property
    def rating(self) -> int:
        """The familiar number. A pair's is the average of its two, so that both read on one scale."""
        return round(NEWCOMER_RATING + RATING_A_POINT * self.mean / self.players)

    @property
    def uncertainty(self) -> int:
        return round(RATING_A_POINT * self.sd / self.players)

    @property
    def provisional(self) -> bool:
        return self.sd > PROVISIONAL_ABOVE * PRIOR_SD * sqrt(self.players)


class _Beliefs(Protocol):
    """Means and covariance, by the index that a player got on first playing."""

    def add(self) -> None: ...
    def mean(self, player: int) -> float: ...
    def covariance(self, first: int, second: int) -> float: ...
    def drift(self, player: int, variance: float) -> None: ...
    def update(self, four: Sequence[int], observed: float, noise: float) -> None: ...


class _Full:
    def __init__(self) -> None:
        self.size = 0
        self.means = np.zeros(0)
        self.matrix = np.zeros((0, 0))

    def add(self) -> None:
        self.means = np.append(self.means, 0.0)
        self.matrix = np.pad(self.matrix, (0, 1))
        self.matrix[-1, -1] = PRIOR_SD**2
        self.size += 1

    def mean(self, player: int) -> float:
        return float(self.means[player])

    def covariance(self, first: int, second: int) -> float:
        return float(self.matrix[first, second])

    def drift(self, player: int, variance: float) -> None:
        self.matrix[player, player] += variance

    def update(self, four: Sequence[int], observed: float, noise: float) -> None:
        a1, a2, b1, b2 = four
        matrix, means = self.matrix, self.means
        spread = matrix[a1] + matrix[a2] - matrix[b1] - matrix[b2]
        variance = spread[a1] + spread[a2] - spread[b1] - spread[b2] + noise
        surprise = observed - (means[a1] + means[a2] - means[b1] - means[b2])
        means += spread * (surprise / variance)
        root = spread / sqrt(variance)
        matrix -= np.outer(root, root)


class _PartnersOnly:
    """Keeps each player's covariance with their latest partner alone, so an update costs the same always."""

    def __init__(self, full: _Full, partners: dict[int, int]) -> None:
        self.means: list[float] = full.means.tolist()
        self.variances: list[float] = full.matrix.diagonal().tolist()
        self.links = {
            player: (partner, full.covariance(player, partner))
            for player, partner in partners.items()
            if partners[partner] == player
        }

    def add(self) -> None:
        self.means.append(0.0)
        self.variances.append(PRIOR_SD**2)

    def mean(self, player: int) -> float:
        return self.means[player]

    def covariance(self, first: int, second: int) -> float:
        if first == second:
            return self.variances[first]
        partner, shared = self.links.get(first, (None, 0.0))
        return shared if partner == second else 0.0

    def drift(self, player: int, variance: float) -> None:
        self.variances[player] += variance

    def update(self, four: Sequence[int], observed: float, noise: float) -> None:
        signed = list(zip(four, _SIGNS, strict=True))
        spread = {p: sum(sign * self.covariance(p, q) for q, sign in signed) for p in four}
        variance = sum(sign * spread[p] for p, sign in signed) + noise
        surprise = observed - sum(sign * self.means[p] for p, sign in signed)
        pairs = [(p, q, self.covariance(p, q)) for p, q in (four[:2], four[2:])]
        for player in four:
            self.means[player] += spread[player] * surprise / variance
            self.variances[player] -= spread[player] ** 2 / variance
            if link := self.links.pop(player, None):
                del self.links[link[0]]
        for p, q, before in pairs:
            shared = before - spread[p] * spread[q] / variance
            self.links[p], self.links[q] = (q, shared), (p, shared)


class Ratings:
    """One club's ratings: a pure function of the results observed, in their order."""

    def __init__(self) -> None:
        self._beliefs: _Beliefs = _Full()
        self._index: dict[int, int] = {}
        self._last_played: dict[int, date] = {}
        self._partners: dict[int, int] = {}
        self._today = date.min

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
        players = (*a, *b)
        if len(set(players)) != len(_SIGNS):
            raise RuleError(Code.PLAYERS_NOT_DISTINCT)
        if points_a and None not in points_a:
            total_a, hands = sum(points or 0 for points in points_a), len(points_a)
        if total_a is not None and hands:
            observed, noise = total_a / hands - HALF_PACK, HAND_SD**2 / hands
        elif games is not None:
            length = games_to_win / USUAL_TARGET
            observed, noise = POINTS_A_GAME * (games[0] - games[1]) / length, MARGIN_SD**2 / length
        else:
            raise RuleError(Code.NOTHING_OBSERVED)
        self._today = max(self._today, on)
        four = [self._seat(player) for player in players]
        self._beliefs.update(four, observed, noise)
        a1, a2, b1, b2 = four
        self._partners.update({a1: a2, a2: a1, b1: b2, b2: b1})

    def observe_match(self, a: Pair, b: Pair, sheet: Sheet, rules: Rules, *, on: date) -> bool:
        """Take in whatever a finished match shows of skill, and say whether it showed any."""
        evidence = list(_evidence(sheet, rules))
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
        return bool(evidence)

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

    def _seat(self, player: int) -> int:
        if player in self._index:
            self._beliefs.drift(self._index[player], self._drift_due(player))
        else:
            if isinstance(self._beliefs, _Full) and self._beliefs.size == MOST_PLAYERS_IN_FULL:
                self._beliefs = _PartnersOnly(self._beliefs, self._partners)
            self._index[player] = len(self._index)
            self._beliefs.add()
        self._last_played[player] = self._today
        return self._index[player]

    def _drift_due(self, player: int) -> float:
        return (self._today - self._last_played[player]).days * DRIFT_VARIANCE_A_DAY

    def _sum(self, plus: Sequence[int], minus: Sequence[int]) -> tuple[float, float]:
        """The mean and variance of some players' skills less some others'."""
        signed = [*((player, 1) for player in plus), *((player, -1) for player in minus)]
        known = [(self._index[player], sign) for player, sign in signed if player in self._index]
        mean = sum(sign * self._beliefs.mean(index) for index, sign in known)
        variance = sum(s * t * self._beliefs.covariance(i, j) for i, s in known for j, t in known)
        apart = sum(self._drift_due(player) if player in self._index else PRIOR_SD**2 for player, _ in signed)
        return float(mean), variance + apart


@dataclass(frozen=True)
class _Evidence:
    total_a: int | None = None
    hands: int | None = None
    games: Score | None = None
    target: int = USUAL_TARGET


def _evidence(sheet: Sheet, rules: Rules) -> Iterator[_Evidence]:
    score = score_match(sheet, rules)
    if sheet.ending is Ending.TYPED:
        if points := sheet.slip.card_points:
            yield _Evidence(points[0], sum(points) // PACK_POINTS)
        else:
            yield from (_by_margin(rubber.games, rules) for rubber in score.rubbers)
    elif sheet.ending.counts_hands:
        for hands, rubber in zip(sheet.rubbers, score.rubbers, strict=False):
            rated = [hand for hand in hands[: len(rubber.gains)] if not hand.revoke_by]
            if any(hand.points_a is None for hand in rated):
                yield _by_margin(score_until_end(rated, rules).games, rules)
            elif rated:
                yield _Evidence(sum(hand.points_a or 0 for hand in rated), len(rated))


def _by_margin(games: Score, rules: Rules) -> _Evidence:
    # A race to n games lasts about n hands and a little more, so a fixed count stands in for the target.
    return _Evidence(games=games, target=rules.fixed_hands or rules.games_to_win)
