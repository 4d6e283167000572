"""Round-robin calendars, and fitting any list of matches into rounds."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from random import Random

import rustworkx

Pairing = tuple[int, int]

# How often `into_rounds` tries to save a round.
MAX_ATTEMPTS = 60


def calendar(entries: Sequence[int], *, double: bool = False) -> list[list[Pairing]]:
    """Return rounds in which everyone meets everyone once, or with `double`, again with sides swapped.

    It uses the circle method: one entry stays put while the rest move round it.
    """
    circle: list[int | None] = [*entries, *([None] * (len(entries) % 2))]
    rounds: list[list[Pairing]] = []
    for number in range(len(circle) - 1):
        facing = [(circle[index], circle[-1 - index]) for index in range(len(circle) // 2)]
        if number % 2:
            facing[0] = facing[0][1], facing[0][0]
        rounds.append([(a, b) for a, b in facing if a is not None and b is not None])
        circle.insert(0, circle.pop(-2))
    return rounds + [[(b, a) for a, b in tables] for tables in rounds if double]


def into_rounds(tables: Sequence[Pairing]) -> list[list[Pairing]]:
    """Fit any list of matches into few rounds, with no entry twice in a round.

    Filling one round after another can leave a few matches over, so the last rounds are filled again with
    random tie-breaks, in the hope of fewer.
    """
    rounds, random = _fill_rounds(tables, None), Random(0)
    load = Counter(entry for table in tables for entry in table)
    fewest = max(*load.values(), ceil(len(tables) / (len(load) // 2))) if tables else 0
    for attempt in range(MAX_ATTEMPTS):
        if len(rounds) <= fewest:
            break
        kept = rounds[: -(4 + attempt // 10)]
        again = _fill_rounds([table for round_ in rounds[len(kept) :] for table in round_], random)
        rounds = min([*kept, *again], rounds, key=len)
    return rounds


def _fill_rounds(tables: Sequence[Pairing], random: Random | None) -> list[list[Pairing]]:
    """Fill one round after another with as many matches as it can hold.

    Entries with the most matches left go first. `random`, if given, only breaks ties.
    """
    left = Counter(tables)
    rounds = []
    while left:
        load = Counter(entry for table in left.elements() for entry in table)
        graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
        node = {entry: graph.add_node(entry) for entry in sorted(load)}
        for a, b in sorted(left):
            weight = load[a] ** 2 + load[b] ** 2
            graph.add_edge(node[a], node[b], 1000 * weight + random.randrange(10) if random else weight)
        matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
        pairs = sorted((graph[min(edge)], graph[max(edge)]) for edge in matched)
        rounds.append([pair if pair in left else (pair[1], pair[0]) for pair in pairs])
        left -= Counter(rounds[-1])
    return rounds
