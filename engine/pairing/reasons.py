"""Explaining why each table of a Swiss draw is as it is."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from engine.pairing.costs import is_barred
from engine.pairing.entrants import Draw, Entrant


class Why(StrEnum):
    """The reason for a table. The first one that is true of the table is given."""

    FIRST_ROUND = auto()
    """Nobody in the field has played yet, and both are on the same score."""
    LEVEL = auto()
    """Both are on the same score."""
    ALONE = auto()
    """Moved down: nobody else is on its score."""
    MET_EVERYONE = auto()
    """Moved down: has met, or may not meet, everyone else on its score."""
    ODD_GROUP = auto()
    """Moved down: the odd one out on its score, leaving aside the bye and any who meet a higher score."""
    MAKES_ROOM = auto()
    """Moved down so that the rest of the draw, or the later rounds, fit."""


@dataclass(frozen=True)
class Reason:
    """The reason for a table, with its two scores. The entry that moved down, if any, has the `high` one."""

    why: Why
    high: int
    low: int


def explain(entrants: Sequence[Entrant], draw: Draw) -> tuple[Reason, ...]:
    """Return a reason for each table, in the order of the tables."""
    by_id = {entrant.id: entrant for entrant in entrants}
    groups: defaultdict[int, list[Entrant]] = defaultdict(list)
    for entrant in entrants:
        groups[entrant.score].append(entrant)
    # A table changed at the desk may have the lower score first.
    tables = [sorted((by_id[a], by_id[b]), key=lambda entrant: -entrant.score) for a, b in draw.tables]
    moved_down = Counter(high.score for high, low in tables if high.score > low.score)
    begun = any(entrant.opponents or entrant.byes for entrant in entrants)

    def why(high: Entrant, low: Entrant) -> Why:
        if high.score == low.score:
            return Why.LEVEL if begun else Why.FIRST_ROUND
        group = groups[high.score]
        if len(group) == 1:
            return Why.ALONE
        if all(other is high or is_barred(high, other) for other in group):
            return Why.MET_EVERYONE
        return Why.ODD_GROUP if moved_down[high.score] == 1 else Why.MAKES_ROOM

    return tuple(Reason(why(high, low), high.score, low.score) for high, low in tables)
