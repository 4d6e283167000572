"""The Swiss draw: who meets whom in the next round. docs/swiss-draw.md gives the rules and the method."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from operator import attrgetter
from random import Random

from engine.errors import Code, RuleError
from engine.pairing.cheapest import cheapest_tables
from engine.pairing.costs import Costs, concessions
from engine.pairing.entrants import Concession, Draw, Entrant, Pairing, Phantom
from engine.pairing.lookahead import look_ahead
from engine.pairing.ranked import ranked_tables

__all__ = ["Concession", "Draw", "Entrant", "pair_by_rank", "pair_round", "score_bands", "suggested_rounds"]

MAX_BANDS = 32


def pair_round(entrants: Sequence[Entrant], *, rounds_left: int, seed: int) -> Draw:
    """Return the best draw for the next round.

    `rounds_left` includes this round, and `seed` decides between draws that are equally good.
    """
    _check_field(entrants)
    random = Random(seed)
    line = sorted(entrants, key=attrgetter("id"))
    # Not shuffle(): only random() is promised to give the same numbers in every version of Python.
    line.sort(key=lambda _: random.random())
    line.sort(key=attrgetter("score"), reverse=True)
    line = _with_phantom(line)
    costs = Costs(entrants, widest_gap=line[0].score - line[-1].score)
    tables, playable = look_ahead(line, cheapest_tables(line, costs), costs, rounds_left - 1, random)
    return _as_draw(tables, dead_end=not playable)


def pair_by_rank(entrants: Sequence[Entrant], *, seed: int) -> Draw:
    """Return a seeded first round, for entrants given strongest first.

    The top half meets the bottom half and the weakest has the bye, as far as forbidden meetings and then
    affiliations allow.
    """
    _check_field(entrants)
    tables = ranked_tables(_with_phantom(list(entrants)), Random(seed))
    return _as_draw([(a, b) if a.score >= b.score else (b, a) for a, b in tables], dead_end=False)


def score_bands(order_values: Mapping[int, int]) -> dict[int, int]:
    """Turn each entry's card points into a score from 0 up, in at most 32 bands of about equal size."""
    values = sorted(order_values.values())
    bands = {value: bisect_left(values, value) for value in values}
    if len(bands) > MAX_BANDS:
        bands = {value: below * MAX_BANDS // len(values) for value, below in bands.items()}
    # A large tie leaves bands empty, which would read as a wide gap.
    scores = {band: score for score, band in enumerate(sorted(set(bands.values())))}
    return {entry: scores[bands[value]] for entry, value in order_values.items()}


def suggested_rounds(entries: int) -> int:
    """Return enough rounds to leave one entry unbeaten, plus one, but no more than a round robin has."""
    if entries < 2:
        return 0
    return min((entries - 1).bit_length() + 1, entries - 1 + entries % 2)


def _check_field(entrants: Sequence[Entrant]) -> None:
    if len(entrants) < 2:
        raise RuleError(Code.TOO_FEW_ENTRIES, count=len(entrants), least=2)
    if len({entrant.id for entrant in entrants}) < len(entrants):
        counts = Counter(entrant.id for entrant in entrants)
        raise RuleError(Code.REPEATED_ENTRANT, entry=min(entry for entry in counts if counts[entry] > 1))


def _with_phantom(line: list[Entrant]) -> list[Entrant]:
    """Return the line with a phantom at its end if its length is odd."""
    if len(line) % 2 == 0:
        return line
    return [*line, Phantom(0, min([e.score for e in line]), byes=min([e.byes for e in line]))]


def _as_draw(tables: list[Pairing], *, dead_end: bool) -> Draw:
    """Turn tables of entrants into a `Draw` of ids, in which the phantom's table is the bye."""
    played = tuple([(a.id, b.id) for a, b in tables if type(b) is not Phantom])
    bye = next(a.id for a, b in reversed(tables) if type(b) is Phantom) if len(played) < len(tables) else None
    return Draw(played, bye, frozenset([*concessions(tables), *[Concession.DEAD_END] * dead_end]))
