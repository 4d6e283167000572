"""The Swiss draw: who meets whom in the next round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from itertools import combinations
from random import Random

import rustworkx

from engine.errors import Code, RuleError

MOST_BANDS = 32


@dataclass(frozen=True)
class Entrant:
    id: int
    score: int
    opponents: tuple[int, ...] = ()
    byes: int = 0
    avoid: frozenset[int] = frozenset()
    affiliation: str | None = None


class Concession(StrEnum):
    FORBIDDEN_MEETING = auto()
    REMATCH = auto()
    REPEATED_BYE = auto()
    DEAD_END = auto()
    SAME_AFFILIATION = auto()


@dataclass(frozen=True)
class Draw:
    tables: tuple[tuple[int, int], ...]
    bye: int | None
    concessions: frozenset[Concession]


def pair_round(entrants: Sequence[Entrant], *, rounds_left: int, seed: int) -> Draw:
    """The best draw for the next round."""
    if len(entrants) < 2:
        raise RuleError(Code.TOO_FEW_ENTRIES, count=len(entrants), least=2)
    field = sorted(entrants, key=lambda entrant: entrant.id)
    Random(seed).shuffle(field)
    field.sort(key=lambda entrant: -entrant.score)
    size = len(field)

    def faults(i: int, j: int) -> dict[Concession, int]:
        a = field[i]
        if j == size:
            return {Concession.REPEATED_BYE: a.byes}
        b = field[j]
        return {
            Concession.FORBIDDEN_MEETING: a.id in b.avoid or b.id in a.avoid,
            Concession.REMATCH: a.opponents.count(b.id),
            Concession.SAME_AFFILIATION: bool(a.affiliation) and a.affiliation == b.affiliation,
        }

    shifts = dict(zip(Concession, (100, 80, 60, 0, 0), strict=True))
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    for i, j in combinations(range(size + size % 2), 2):
        gap = field[i].score - field[min(j, size - 1)].score
        cost = (gap * gap << 12) + sum(count << shifts[fault] for fault, count in faults(i, j).items())
        graph.extend_from_weighted_edge_list([(i, j, (1 << 110) - cost)])
    pairs = sorted((min(p), max(p)) for p in rustworkx.max_weight_matching(graph, True, int))
    return Draw(
        tuple((field[i].id, field[j].id) for i, j in pairs if j < size),
        next((field[i].id for i, j in pairs if j == size), None),
        frozenset(fault for i, j in pairs for fault, count in faults(i, j).items() if count),
    )


def pair_by_rank(entrants: Sequence[Entrant], *, seed: int) -> Draw:
    """A first round in which the top half meets the bottom half."""
    if len(entrants) < 2:
        raise RuleError(Code.TOO_FEW_ENTRIES, count=len(entrants), least=2)
    ids = [entrant.id for entrant in entrants]
    bye = ids.pop() if len(ids) % 2 else None
    half = len(ids) // 2
    return Draw(tuple(zip(ids[:half], ids[half:], strict=True)), bye, frozenset())


def score_bands(order_values: Mapping[int, int]) -> dict[int, int]:
    """Card points cut into bands that can stand as scores."""
    values = sorted(set(order_values.values()))
    band = {value: place * min(MOST_BANDS, len(values)) // len(values) for place, value in enumerate(values)}
    return {entry: band[value] for entry, value in order_values.items()}


def suggested_rounds(entries: int) -> int:
    """Enough rounds to separate a winner, and one more for the luck of the cards."""
    return max(0, min((entries - 1).bit_length() + 1, entries - 1 + entries % 2)) if entries > 1 else 0
