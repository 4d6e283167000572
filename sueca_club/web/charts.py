"""A rating over time, laid out for an SVG."""

from collections.abc import Sequence
from dataclasses import dataclass

from sueca_club.models import RatingPoint

LEFT, RIGHT, TOP, BOTTOM = 44, 390, 10, 170
GRID_STEP = 50
MAX_GRID_LINES = 6


@dataclass(frozen=True)
class Chart:
    # Coordinates are text, so that no locale gives them a decimal comma.
    line: str
    band: str
    grid: list[tuple[str, int]]
    first: RatingPoint
    last: RatingPoint


def chart_of(points: Sequence[RatingPoint]) -> Chart | None:
    if not points:
        return None
    first, last = points[0], points[-1]
    low = min(point.rating - point.uncertainty for point in points) // GRID_STEP * GRID_STEP
    high = -(-max(point.rating + point.uncertainty + 1 for point in points) // GRID_STEP) * GRID_STEP
    days = (last.on - first.on).days
    if days:
        placed = [(LEFT + (RIGHT - LEFT) * (point.on - first.on).days / days, point) for point in points]
    else:
        # One day alone is drawn across the whole width.
        placed = [(LEFT, last), (RIGHT, last)]

    def y(rating: int) -> str:
        return f"{BOTTOM - (BOTTOM - TOP) * (rating - low) / (high - low):.1f}"

    def trace(offset: int) -> list[str]:
        return [f"{x:.1f},{y(point.rating + offset * point.uncertainty)}" for x, point in placed]

    step = GRID_STEP * -(-(high - low) // (GRID_STEP * MAX_GRID_LINES))
    grid = [(y(rating), rating) for rating in range(low, high + 1, step)]
    return Chart(" ".join(trace(0)), " ".join([*trace(1), *reversed(trace(-1))]), grid, first, last)
