"""Who takes the prize for a place."""

from collections import Counter
from collections.abc import Collection, Sequence

from engine.progression import Place


def takers(places: Sequence[Place], place: int) -> list[int]:
    """Two who share third place fill third and fourth, so they share the prizes for both."""
    sharing = Counter(one.place for one in places)
    return [one.entry for one in places if one.earns and one.place <= place < one.place + sharing[one.place]]


def last_placed(places: Sequence[Place], left: Collection[int]) -> list[int]:
    """Those who left early are passed over: the prize is for losing to the end."""
    stayed = [one for one in places if one.entry not in left]
    last = max((one.place for one in stayed), default=0)
    return [one.entry for one in stayed if one.place == last]
