"""Fits the rating filter's constants on simulated seasons. Exits 1 when the engine holds other values.

Run as `python -m benchmarks.ratings_fit`.
"""

import sys
from collections.abc import Sequence
from math import log, sqrt
from statistics import NormalDist, fmean, linear_regression, pstdev

from benchmarks.ratings_seasons import LOYALTY, TUNING_SEEDS, Season, play_season
from engine import rating
from engine.rules import HALF_PACK


def main() -> int:
    seasons = [play_season(partners, seed) for partners in LOYALTY for seed in TUNING_SEEDS]
    print(f"{'constant':16}{'fitted':>8}{'engine':>8}")
    stale = False
    for name, value in fit(seasons).items():
        print(f"{name:16}{value:8.2f}{getattr(rating, name):8.1f}")
        stale |= round(value, 1) != getattr(rating, name)
    return int(stale)


def fit(seasons: Sequence[Season]) -> dict[str, float]:
    """Return the fitted value of each constant, by name.

    The true skills are known, so each constant is measured against them and not through the filter.
    """
    rubbers = [
        (sum(season.skills[p] for p in rubber.a) - sum(season.skills[p] for p in rubber.b), rubber)
        for season in seasons
        for rubber in season.rubbers
    ]
    hands = [(lead, (points or 0) - HALF_PACK) for lead, rubber in rubbers for points in rubber.points_a]
    points_per_skill, hand_sd = _fit_line(hands)
    edges = [(points_per_skill * lead, rubber) for lead, rubber in rubbers]
    margins = [(edge, rubber.games[0] - rubber.games[1]) for edge, rubber in edges]
    games_per_point, games_sd = _fit_line(margins)
    winners = [edge if rubber.a_won else -edge for edge, rubber in edges]

    def likelihood(luck: float) -> float:
        chance = NormalDist(0, luck).cdf
        return sum(log(chance(edge)) for edge in winners)

    return {
        "PRIOR_SD": points_per_skill * pstdev(skill for season in seasons for skill in season.skills),
        "HAND_SD": hand_sd,
        "POINTS_PER_GAME": 1 / games_per_point,
        "MARGIN_SD": games_sd / games_per_point,
        "RUBBER_LUCK_SD": max((tenths / 10 for tenths in range(50, 200)), key=likelihood),
    }


def _fit_line(points: Sequence[tuple[float, float]]) -> tuple[float, float]:
    """Return the slope of the least-squares line through the origin, and the scatter about it."""
    slope = linear_regression([x for x, _ in points], [y for _, y in points], proportional=True).slope
    return slope, sqrt(fmean((y - slope * x) ** 2 for x, y in points))


if __name__ == "__main__":
    sys.exit(main())
