"""The first round of a seeded bracket."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from engine.history import Competitor

# Two entries, or one that has a bye.
Slot = tuple[int, int | None]


def bracket_size(entries: int) -> int:
    return 1 << max(entries - 1, 1).bit_length()


def seed_order(size: int) -> list[int]:
    """Seeds from 0, top of the bracket to bottom, so that the best meet last: 0 7 3 4 1 6 2 5."""
    order = [0]
    while len(order) < size:
        last = 2 * len(order) - 1
        order = [seed for high in order for seed in (high, last - high)]
    return order


def bracket(field: Sequence[Competitor]) -> list[Slot]:
    """Seat a field given best first. The top seeds get the byes, and group-mates meet as late as they can."""
    order = seed_order(bracket_size(len(field)))
    line_of = {seed: line for line, seed in enumerate(order)}
    lines = {one.id: line_of[seed] for seed, one in enumerate(field)}
    _part_group_mates(field, lines)
    entry_on = {line: entry for entry, line in lines.items()}
    return [(entry_on[line], entry_on.get(line + 1)) for line in range(0, len(order), 2)]


def _part_group_mates(field: Sequence[Competitor], lines: dict[int, int]) -> None:
    """Swap the lines of equal seeds for as long as that puts off a meeting of group-mates."""
    mates: defaultdict[int, list[int]] = defaultdict(list)
    equals: defaultdict[int, list[Competitor]] = defaultdict(list)
    for one in field:
        if one.origin is not None:
            mates[one.origin].append(one.id)
            equals[one.seed].append(one)
    rounds = bracket_size(len(field)).bit_length()

    def closeness(one: Competitor) -> int:
        # Two lines first share a match in the round given by the highest bit in which they differ.
        meet = (
            (lines[one.id] ^ lines[mate]).bit_length() for mate in mates[one.origin or 0] if mate != one.id
        )
        return sum(int(len(field) ** (rounds - round_)) for round_ in meet)

    improved = True
    while improved:
        improved = False
        for first, second in (pair for tier in equals.values() for pair in combinations(tier, 2)):
            before = closeness(first) + closeness(second)
            lines[first.id], lines[second.id] = lines[second.id], lines[first.id]
            if closeness(first) + closeness(second) < before:
                improved = True
            else:
                lines[first.id], lines[second.id] = lines[second.id], lines[first.id]
