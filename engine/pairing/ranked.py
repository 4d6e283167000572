"""A seeded first round, in which the top half meets the bottom half in order of rank."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from heapq import merge
from itertools import islice
from random import Random

from engine.pairing.cheapest import cheapest_tables, seats_of
from engine.pairing.costs import Costs, Flaw, is_affiliated, is_barred, is_flawed
from engine.pairing.entrants import Entrant, Pairing, Phantom
from engine.pairing.matching import Pair, match_all, ordered

# The complete graph takes about a tenth of a second at this size.
MAX_EXACT_SIZE = 256
# How many near tables are tried before an exchange is sought only among those without the affiliation.
NEARBY_TABLES = 16


def ranked_tables(line: Sequence[Entrant], random: Random) -> list[Pairing]:
    """Return the tables by rank, top table first, changed as far as needed to avoid flawed tables.

    `line` has an even length and is strongest first, with any phantom last. A rank is an index in it.
    """
    odd = type(line[-1]) is Phantom
    half = len(line) // 2 - odd
    pairs = [(rank, half + rank) for rank in range(half)] + [(2 * half, 2 * half + 1)] * odd
    if any(is_flawed(line[a], line[b]) for a, b in pairs):
        if len(line) <= MAX_EXACT_SIZE:
            pairs = _least_departure(line, half, random)
        else:
            _exchange_nearby(line, pairs, half, random)
            if any(is_barred(line[a], line[b]) for a, b in pairs):
                pairs = _least_barred(line, pairs)
    return [(line[a], line[b]) for a, b in sorted(pairs)]


def _least_departure(line: Sequence[Entrant], half: int, random: Random) -> list[Pair]:
    """Return the pairs of ranks that depart least from the seeded order, by solving the complete graph.

    In order of weight, it avoids flaws, keeps the bye low, keeps the halves apart, and keeps each entrant
    near its own table.
    """
    costs = Costs(line, widest_gap=0)
    same_half = len(line) ** 3
    bye_moved = same_half * len(line)
    flaw = bye_moved * len(line)
    ranks = sorted(range(len(line)), key=lambda _: random.random())

    def cost(i: int, j: int) -> int:
        a, b = ordered(ranks[i], ranks[j])
        flaws = flaw * (costs.of_bar(line[a], line[b]) + is_affiliated(line[a], line[b]))
        if type(line[b]) is Phantom:
            return flaws + bye_moved * (2 * half - a)
        if a < half <= b:
            return flaws + (b - half - a) ** 2
        return flaws + same_half + (b - a) ** 2

    return [ordered(ranks[i], ranks[j]) for i, j in match_all(len(line), cost)[1]]


def _exchange_nearby(line: Sequence[Entrant], pairs: list[Pair], half: int, random: Random) -> None:
    """Mend flawed tables in `pairs`, in place, by exchanging weaker entrants with the nearest that works."""

    def exchange(table: int, others: Iterable[int], flaw: Flaw) -> int | None:
        """Exchange with the first of `others` that leaves neither table flawed, and return that table."""
        a, b = pairs[table]
        for other in others:
            c, d = pairs[other]
            if not (flaw(line[a], line[d]) or flaw(line[c], line[b])):
                pairs[table], pairs[other] = (a, d), (c, b)
                return other
        return None

    def tables_with(flaw: Flaw) -> Iterator[int]:
        # One affiliation at a time, so that the list of tables without it stays true while it is in use.
        for table in sorted(range(half), key=lambda table: line[table].affiliation or ""):
            a, b = pairs[table]
            if flaw(line[a], line[b]):
                yield table

    @cache
    def tables_without(affiliation: str | None) -> list[int]:
        seated = ((line[a].affiliation, line[b].affiliation) for a, b in pairs[:half])
        return [table for table, affiliations in enumerate(seated) if affiliation not in affiliations]

    for table in tables_with(is_barred):
        exchange(table, _nearest(table, range(half), random), is_barred)
    for table in tables_with(is_affiliated):
        if exchange(table, islice(_nearest(table, range(half), random), NEARBY_TABLES), is_flawed) is None:
            # A large affiliation. Going past all its tables for each of them would be quadratic.
            others = tables_without(line[table].affiliation)
            if (used := exchange(table, _nearest(table, others, random), is_flawed)) is not None:
                others.remove(used)
            else:
                others.clear()


def _nearest(table: int, others: Sequence[int], random: Random) -> Iterator[int]:
    """Yield the tables in the sorted `others`, nearest first. Chance decides between above and below."""
    middle = bisect_left(others, table)
    above = (others[index] for index in range(middle - 1, -1, -1))
    below = (others[index] for index in range(middle, len(others)))
    sides = (above, below) if random.random() < 0.5 else (below, above)
    return merge(*sides, key=lambda other: abs(other - table))


def _least_barred(line: Sequence[Entrant], pairs: list[Pair]) -> list[Pair]:
    """Return pairs with the fewest bars, for when exchanges could not mend them all.

    It gives up on rank for those tables, and draws as if everyone were on one score.
    """
    ranks = [rank for pair in pairs for rank in pair]
    level = [replace(line[rank], score=0) for rank in ranks]
    tables = cheapest_tables(level, Costs(level, widest_gap=0))
    return [ordered(ranks[a], ranks[b]) for a, b in seats_of(tables, level)]
