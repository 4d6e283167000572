"""The input and the output of a Swiss draw."""

from dataclasses import dataclass
from enum import StrEnum, auto


@dataclass(frozen=True, slots=True)
class Entrant:
    """An entry as the draw sees it. The ids that it names need not be in the field."""

    id: int
    score: int
    opponents: tuple[int, ...] = ()
    """One id for each meeting so far."""
    byes: int = 0
    avoid: frozenset[int] = frozenset()
    """Entries that it may not meet. Listing a meeting on one side is enough."""
    affiliation: str | None = None


class Phantom(Entrant):
    """An extra entrant that makes an odd field even. Whoever meets it has the bye.

    It has the field's lowest score and fewest byes, and always comes second at its table.
    """


Pairing = tuple[Entrant, Entrant]


class Concession(StrEnum):
    """An aim that a draw had to give up. The most serious is listed first."""

    FORBIDDEN_MEETING = auto()
    REMATCH = auto()
    REPEATED_BYE = auto()
    DEAD_END = auto()
    """No way was found to play the remaining rounds without a rematch."""
    SAME_AFFILIATION = auto()


@dataclass(frozen=True)
class Draw:
    """A round's tables, top table first, with the higher score first at each."""

    tables: tuple[tuple[int, int], ...]
    bye: int | None
    concessions: frozenset[Concession]
