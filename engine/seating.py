"""Table numbers, and what the tables of a round repeat."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from engine.history import Meeting


def at_fixed_tables(
    meetings: Sequence[Meeting], fixed: Mapping[int, int], in_play: Collection[int] = ()
) -> list[Meeting]:
    """Renumber one round so that entries with a fixed table get it, moving as few others as possible.

    Tables `in_play` do not move. When two such entries meet, they sit at the lower of their two tables.
    """
    numbers = [meeting.table for meeting in meetings]
    settled = set(in_play)
    for index, meeting in enumerate(meetings):
        wishes = sorted({fixed[entry] for entry in meeting.entries if entry in fixed} - settled)
        if wishes and meeting.table not in in_play:
            if wishes[0] in numbers:
                numbers[numbers.index(wishes[0])] = numbers[index]
            numbers[index] = wishes[0]
            settled.add(wishes[0])
    return [replace(meeting, table=number) for meeting, number in zip(meetings, numbers, strict=True)]


def _bonds(meeting: Meeting) -> list[frozenset[int]]:
    """What should not happen twice: the opponents, or where partners rotate, the partners."""
    return (
        [frozenset(meeting.a), frozenset(meeting.b)] if len(meeting.a) > 1 else [frozenset(meeting.entries)]
    )


def rematches(meetings: Iterable[Meeting], earlier: Iterable[Meeting], allowed: int = 1) -> set[int]:
    """The slots of those meetings that have already happened as often as the format intends."""
    seen = Counter(bond for meeting in earlier for bond in _bonds(meeting))
    return {one.slot for one in meetings if any(seen[bond] >= allowed for bond in _bonds(one))}
