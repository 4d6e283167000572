"""Player ratings, estimated by a Kalman filter. docs/ratings.md gives the model.

A player's skill is the card points that they add to an average hand. Each rubber is a noisy measurement of
side a's two skills less side b's.
"""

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

# The model, in card points. benchmarks/ratings_fit.py fits all but the drift, which is assumed.

# How far a newcomer's skill may be from the average, how fast a skill changes, and the luck in one hand.
PRIOR_SD = 2.3
DRIFT_VARIANCE_PER_DAY = 0.5**2 / 365
HAND_SD = 22.4
# These turn the margin of a rubber to USUAL_TARGET games into card points a hand, with its noise.
# In a longer race the margin is scaled down, and the noise is less.
USUAL_TARGET = 4
POINTS_PER_GAME = 4.6
MARGIN_SD = 11.4
# The luck in who wins a rubber.
RUBBER_LUCK_SD = 9.6
# Updating the full covariance takes players² steps. Past this many players, only that of partners is kept.
MAX_PLAYERS_IN_FULL = 400

NEWCOMER_RATING = 1500
RATING_PER_POINT = 50
# A rating is provisional while its uncertainty is above this share of a newcomer's.
PROVISIONAL_ABOVE = 0.8

# Raise this after changing what `Ratings` or `Ladder` saves, or how a result is weighed.
LAYOUT = 2


def state_version() -> str:
    """Return the version of saved rating state. If it differs from a stored one, replay the results."""
    model = (PRIOR_SD, DRIFT_VARIANCE_PER_DAY, HAND_SD, USUAL_TARGET, POINTS_PER_GAME, MARGIN_SD)
    display = (NEWCOMER_RATING, RATING_PER_POINT, PROVISIONAL_ABOVE)
    return " ".join(map(str, (LAYOUT, *model, *display, MAX_PLAYERS_IN_FULL)))


@dataclass(frozen=True)
class Skill:
    """The estimated skill of one player, or the sum of a partnership's two, in card points a hand."""

    mean: float
    sd: float
    players: int = 1

    @property
    def rating(self) -> int:
        """The skill on the familiar scale around 1500. A partnership's is the average of its two players'."""
        return round(NEWCOMER_RATING + RATING_PER_POINT * self.mean / self.players)

    @property
    def uncertainty(self) -> int:
        """The standard deviation, on the scale of `rating`."""
        return round(RATING_PER_POINT * self.sd / self.players)

    @property
    def provisional(self) -> bool:
        return self.sd > PROVISIONAL_ABOVE * PRIOR_SD * sqrt(self.players)


class Ratings:
    """The skills of one club's players. They depend only on the results observed, and their order."""

    def __init__(self) -> None:
        self._estimates: Estimates = FullCovariance()
        # Each player's index in the estimates, by id.
        self._index: dict[int, int] = {}
        # Days are ordinals, which are quicker to subtract than dates.
        self._last_played: dict[int, int] = {}
        # Each player's latest partner, both as indexes.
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
        """Update the skills with the result of one rubber.

        It uses side a's card points if they are all known, either hand by hand in `points_a` or as `total_a`
        over a number of `hands`. Otherwise it uses the margin in `games`, in a race to `games_to_win`.
        """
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
        enter = self._enter
        i, j, k, m = indexes = enter(a1), enter(a2), enter(b1), enter(b2)
        self._estimates.update(indexes, observed, noise)
        partners = self._partners
        partners[i], partners[j], partners[k], partners[m] = j, i, m, k

    def observe_evidence(self, a: Pair, b: Pair, evidence: Sequence[Evidence], *, on: date) -> None:
        """Update the skills with each piece of evidence from one match."""
        for piece in evidence:
            self.observe(
                a,
                b,
                on=on,
                games=piece.games,
                games_to_win=piece.target,
                total_a=piece.total_a,
                hands=piece.hands,
            )

    def skill(self, player: int) -> Skill:
        """Return a player's skill as of the latest result observed. An unknown player is a newcomer."""
        mean, variance = self._difference((player,), ())
        return Skill(mean, sqrt(variance))

    def pair_skill(self, pair: Pair) -> Skill:
        mean, variance = self._difference(pair, ())
        return Skill(mean, sqrt(variance), players=2)

    def win_chance(self, a: Pair, b: Pair) -> float:
        """Return the chance that side a wins a rubber."""
        difference, variance = self._difference(a, b)
        return (1 + erf(difference / sqrt(2 * (variance + RUBBER_LUCK_SD**2)))) / 2

    def saved(self) -> str:
        """Return the state as JSON. `restore` carries on from it with exactly the same results."""
        players = [(player, self._last_played[player]) for player in self._index]
        partners = list(self._partners.items())
        return json.dumps([self._today, players, partners, self._estimates.saved()])

    @classmethod
    def restore(cls, saved: str) -> Self:
        today, players, partners, estimates = json.loads(saved)
        ratings = cls()
        ratings._estimates = restore_estimates(estimates)
        ratings._index = {player: index for index, (player, _) in enumerate(players)}
        ratings._last_played = dict(players)
        ratings._partners = dict(partners)
        ratings._today = today
        return ratings

    def _enter(self, player: int) -> int:
        """Return a player's index, after adding them if they are new or else applying their drift."""
        index = self._index.get(player)
        if index is not None:
            self._estimates.drift(index, self._drift_due(player))
        else:
            if isinstance(self._estimates, FullCovariance) and self._estimates.size == MAX_PLAYERS_IN_FULL:
                self._estimates = PartnerCovariance(self._estimates, self._partners)
            index = self._index[player] = len(self._index)
            self._estimates.add(PRIOR_SD**2)
        self._last_played[player] = self._today
        return index

    def _drift_due(self, player: int) -> float:
        """Return the variance that a player's skill has gained since they last played."""
        return (self._today - self._last_played[player]) * DRIFT_VARIANCE_PER_DAY

    def _difference(self, plus: Sequence[int], minus: Sequence[int]) -> tuple[float, float]:
        """Return the mean and the variance of the skills of the `plus` players less those of the `minus`."""
        signed = [*((player, 1) for player in plus), *((player, -1) for player in minus)]
        known = [(self._index[player], sign) for player, sign in signed if player in self._index]
        mean = sum(sign * self._estimates.mean(index) for index, sign in known)
        variance = sum(s * t * self._estimates.covariance(i, j) for i, s in known for j, t in known)
        # The estimates hold neither newcomers nor the drift since a player last played.
        extra = sum(self._drift_due(player) if player in self._index else PRIOR_SD**2 for player, _ in signed)
        return float(mean), variance + extra
