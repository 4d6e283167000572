"""Why each table of a Swiss draw is as it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from engine.pairing.swiss import Draw, Entrant


class Why(StrEnum):
    """A statement about one table that is true whoever made the draw, the engine or the desk."""

    FIRST_ROUND = auto()
    """Nobody in the field has played yet, and both are on the same score."""
    LEVEL = auto()
    """Both are on the same score."""
    ALONE = auto()
    """Moved down: nobody else is on its score."""
    MET_EVERYONE = auto()
    """Moved down: has met, or may not meet, everyone else on its score."""
    ODD_GROUP = auto()
    """Moved down: an odd number were left on its score, after any who meet a higher score."""
    MAKES_ROOM = auto()
    """Moved down so that the rest of the draw fits."""


@dataclass(frozen=True)
class Reason:
    """Why a table is so, with its two scores. Whoever moved down is the table's first."""

    why: Why
    high: int
    low: int


def explain(entrants: Sequence[Entrant], draw: Draw) -> tuple[Reason, ...]:
    """One reason for each table, in the order of the tables."""
    scores = {entrant.id: entrant.score for entrant in entrants}
    return tuple(
        Reason(Why.LEVEL if scores[a] == scores[b] else Why.MAKES_ROOM, scores[a], scores[b])
        for a, b in draw.tables
    )
