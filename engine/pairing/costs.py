"""The flaws that a table of a Swiss draw can have, and the cost of each."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from engine.errors import Code, RuleError
from engine.pairing.entrants import Concession, Entrant, Pairing, Phantom
from engine.pairing.matching import COST_LIMIT

Flaw = Callable[[Entrant, Entrant], bool]


def is_barred(a: Entrant, b: Entrant) -> bool:
    """Return whether the table is a forbidden meeting, a rematch, or a bye for one that has had more byes."""
    if type(b) is Phantom:
        return a.byes > b.byes
    return b.id in a.opponents or a.id in b.opponents or b.id in a.avoid or a.id in b.avoid


def is_affiliated(a: Entrant, b: Entrant) -> bool:
    """Return whether the two share an affiliation."""
    return a.affiliation == b.affiliation and bool(a.affiliation)


def is_flawed(a: Entrant, b: Entrant) -> bool:
    return is_affiliated(a, b) or is_barred(a, b)


def is_forbidden(a: Entrant, b: Entrant) -> bool:
    """Return whether either has the other on its list to avoid."""
    return b.id in a.avoid or a.id in b.avoid


def meetings(a: Entrant, b: Entrant) -> int:
    """Return how many times the two have met."""
    return max(a.opponents.count(b.id), b.opponents.count(a.id))


def concessions(tables: Iterable[Pairing]) -> Iterator[Concession]:
    """Yield each concession that the tables make, once for each table that makes it."""
    for a, b in tables:
        if type(b) is Phantom:
            if a.byes:
                yield Concession.REPEATED_BYE
            continue
        if is_affiliated(a, b):
            yield Concession.SAME_AFFILIATION
        if is_barred(a, b):
            if is_forbidden(a, b):
                yield Concession.FORBIDDEN_MEETING
            if meetings(a, b):
                yield Concession.REMATCH


class Costs:
    """The cost of a table, weighted so that one flaw outweighs all the lesser flaws in a round together.

    From least to most, the flaws are a shared affiliation, which costs 1, the squared score gap, a bye out of
    turn, each earlier meeting, being a rematch at all, and a forbidden meeting. `widest_gap` is the largest
    difference in score that a table can have.
    """

    def __init__(self, entrants: Sequence[Entrant], widest_gap: int) -> None:
        tables = (len(entrants) + 1) // 2
        self.max_meetings = max([len(entrant.opponents) for entrant in entrants])
        self.gap = tables + 1
        self.bye = self.gap * (tables * widest_gap**2 + 1)
        self.meeting = self.bye * (max([entrant.byes for entrant in entrants]) + 1)
        self.rematch = self.meeting * (tables * self.max_meetings + 1)
        self.forbidden = self.rematch * (tables + 1)
        if 2 * self.forbidden > COST_LIMIT:
            raise RuleError(Code.SCORES_TOO_FAR_APART)

    def of(self, a: Entrant, b: Entrant) -> int:
        """Return the whole cost of a table."""
        cost = self.of_gap(a, b) + is_affiliated(a, b)
        return cost + self.of_bar(a, b) if is_barred(a, b) else cost

    def of_gap(self, a: Entrant, b: Entrant) -> int:
        """Return the cost of a table's difference in score."""
        gap = a.score - b.score
        return self.gap * gap * gap

    def of_bar(self, a: Entrant, b: Entrant) -> int:
        """Return the cost of whatever bars a table, or 0 if nothing does."""
        if type(b) is Phantom:
            return self.bye * (a.byes - b.byes)
        met = meetings(a, b)
        return self.forbidden * is_forbidden(a, b) + self.rematch * bool(met) + self.meeting * met
