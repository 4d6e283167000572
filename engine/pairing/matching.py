"""Perfect matchings of least cost, on rustworkx's solver. Nodes are numbered from 0."""

from collections.abc import Callable, Iterator, Mapping
from heapq import heappop, heappush
from itertools import combinations

import rustworkx

# The solver sums weights in 128 bits and overflows silently. This leaves room for its sums.
COST_LIMIT = 2**110

Pair = tuple[int, int]
Matching = list[Pair]
Prices = Mapping[Pair, int]


def match_all(size: int, cost: Callable[[int, int], int]) -> tuple[int, Matching]:
    """Return the cost and the pairs of the cheapest way to pair `size` nodes, when any two may meet."""
    prices = {pair: cost(*pair) for pair in combinations(range(size), 2)}
    matching = _solve(prices)
    return price_of(matching, prices), matching


def ordered(a: int, b: int) -> Pair:
    return (a, b) if a < b else (b, a)


def price_of(matching: Matching, prices: Prices) -> int:
    return sum(prices[pair] for pair in matching)


def cheapest_first(size: int, prices: Prices, spend: Callable[[int], None]) -> Iterator[Matching]:
    """Yield every perfect matching of the priced pairs, cheapest first, by Murty's algorithm.

    `spend` is called with the number of pairs before each solve, and may raise to end the search.
    """
    queue: list[tuple[int, Matching, Matching, Prices]] = []

    def offer(fixed: Matching, free: Prices) -> None:
        """Queue the cheapest perfect matching that has the `fixed` pairs and otherwise only `free` ones."""
        spend(len(free))
        rest = _solve(free)
        if 2 * (len(fixed) + len(rest)) == size:
            heappush(queue, (price_of(fixed + rest, prices), fixed, rest, free))

    offer([], prices)
    while queue:
        _, fixed, rest, free = heappop(queue)
        yield sorted(fixed + rest)
        # Any other matching in this part agrees with this one up to some pair, and lacks that pair.
        for index, (a, b) in enumerate(rest[:-1]):
            offer(fixed + rest[:index], {pair: cost for pair, cost in free.items() if pair != (a, b)})
            free = {pair: cost for pair, cost in free.items() if a not in pair and b not in pair}


def _solve(prices: Prices) -> Matching:
    """Return the cheapest of the largest matchings. It is sorted, because the solver returns a set."""
    ceiling = max(prices.values(), default=0) + 1
    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list([(a, b, ceiling - cost) for (a, b), cost in prices.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted(ordered(a, b) for a, b in matched)
