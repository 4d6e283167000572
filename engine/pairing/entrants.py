"""What a Swiss draw starts from and what it gives back."""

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
    """Evens an odd field: whoever meets it has the bye.

    It has the field's lowest score and fewest byes, and always comes second at its table.
    """


Pairing = tuple[Entrant, Entrant]


class Concession(StrEnum):
    """What a draw had to give up, gravest first."""

    FORBIDDEN_MEETING = auto()
    REMATCH = auto()
    REPEATED_BYE = auto()
    DEAD_END = auto()
    """The remaining rounds can no longer be shown playable without a rematch."""
    SAME_AFFILIATION = auto()


@dataclass(frozen=True)
class Draw:
    """A round's tables, top table first, with the higher score first at each."""

    tables: tuple[tuple[int, int], ...]
    bye: int | None
    concessions: frozenset[Concession]
