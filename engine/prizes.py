"""Which entries win the prize for a place."""

from collections import Counter
from collections.abc import Collection, Sequence

from engine.progression import Place


def winners_of(places: Sequence[Place], place: int) -> list[int]:
    """Return the entries that win the prize for a place.

    Two that share third place fill third and fourth, so they share the prizes for both.
    """
    sharing = Counter(row.place for row in places)
    return [row.entry for row in places if row.earns and row.place <= place < row.place + sharing[row.place]]


def last_placed(places: Sequence[Place], left: Collection[int]) -> list[int]:
    """Return the entries in last place, ignoring those that `left`: the prize is for playing to the end."""
    stayed = [row for row in places if row.entry not in left]
    last = max((row.place for row in stayed), default=0)
    return [row.entry for row in stayed if row.place == last]
