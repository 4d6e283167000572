"""Choosing the cheapest Swiss draw that leaves the remaining rounds playable without a rematch."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, combinations
from random import Random

from engine.pairing.cheapest import seats_of, top_first
from engine.pairing.costs import Costs, is_barred
from engine.pairing.entrants import Entrant, Pairing, Phantom
from engine.pairing.matching import Matching, Prices, cheapest_first, price_of
from engine.pairing.schedule import Graph, OutOfStepsError, Steps, find_schedule

# A larger field would have to play some 65 rounds to meet a dead end.
MAX_SEARCH_SIZE = 128
# The budgets for a whole draw, and for trying its alternatives in order. A step takes about two microseconds.
DRAW_STEPS = 800_000
RANKING_STEPS = 200_000


def look_ahead(
    line: Sequence[Entrant], cheapest: list[Pairing], costs: Costs, later_rounds: int, random: Random
) -> tuple[list[Pairing], bool]:
    """Return the tables to play, and whether all the later rounds can follow them without a rematch.

    The tables are `cheapest` unless a dearer draw leaves more rounds playable. If no draw leaves them all, it
    is one that leaves as many as could be found.
    """
    if later_rounds < 1 or _is_safe(line, costs, later_rounds):
        return cheapest, True
    # Choice only shrinks, so a meeting that is forced now is forced in every later round too.
    if any(is_barred(a, b) for a, b in cheapest if type(b) is not Phantom):
        return cheapest, False
    max_rounds = len(line) - 2
    if len(line) > MAX_SEARCH_SIZE:
        return cheapest, later_rounds <= max_rounds - costs.max_meetings

    search = _Search(line, cheapest, costs, random)
    for rounds in range(min(later_rounds, max_rounds), 0, -1):
        for free_byes in (False, True) if type(line[-1]) is Phantom else (False,):
            if matching := search.cheapest_leaving(rounds, free_byes=free_byes):
                return top_first([(line[a], line[b]) for a, b in matching]), rounds == later_rounds
    return cheapest, False


def _is_safe(line: Sequence[Entrant], costs: Costs, later_rounds: int) -> bool:
    """Return whether the later rounds are playable after any draw, so that no search is needed.

    By Dirac's theorem they are, if everyone can still meet half the field in the last round.
    """
    avoids = [entrant.avoid for entrant in line if entrant.avoid]
    avoided = Counter(chain.from_iterable(avoids))
    bars = costs.max_meetings + max(map(len, avoids), default=0) + max(avoided.values(), default=0)
    if type(phantom := line[-1]) is Phantom:
        bars = max(bars + 1, len([entrant for entrant in line if entrant.byes > phantom.byes]))
    return len(line) - 1 - bars - later_rounds >= len(line) // 2


class _Search:
    """A search among the draws that concede no more than the cheapest does. Nodes are seats in the line."""

    def __init__(
        self, line: Sequence[Entrant], cheapest: list[Pairing], costs: Costs, random: Random
    ) -> None:
        self.line = line
        self.costs = costs
        self.random = random
        self.steps = Steps(DRAW_STEPS)
        self.cheapest = seats_of(cheapest, line)
        self.bye_cost = sum(costs.of_bar(a, b) for a, b in cheapest)
        pairs = combinations(range(len(line)), 2)
        self.unbarred = [(a, b) for a, b in pairs if not is_barred(line[a], line[b])]
        self.byes = [(seat, len(line) - 1) for seat in range(len(line) - 1) if type(line[-1]) is Phantom]

    def cheapest_leaving(self, rounds: int, *, free_byes: bool) -> Matching | None:
        """Return the cheapest draw found that `rounds` more rounds can follow, or None.

        With `free_byes`, those rounds may give an entrant a second bye.
        """
        if self.steps.left < 0:
            return None
        graph = Graph([0] * len(self.line), free_byes)
        for a, b in self.unbarred + (self.byes if free_byes else []):
            graph.allow(a, b)

        if find_schedule(graph.after(self.cheapest), rounds, self.random, self.steps):
            return self.cheapest
        schedule = find_schedule(graph, rounds + 1, self.random, self.steps)
        if schedule is None:
            return None

        # Any round of that schedule could be played now. Keep the best, in case the steps run out below.
        prices = self._prices()
        playable = [matching for matching in schedule if all(pair in prices for pair in matching)]
        reserve = min(playable, key=lambda matching: price_of(matching, prices), default=None)
        ranking = Steps(RANKING_STEPS, within=self.steps)
        with suppress(OutOfStepsError):
            for matching in cheapest_first(len(self.line), prices, ranking.spend):
                if reserve and price_of(matching, prices) >= price_of(reserve, prices):
                    break
                if find_schedule(graph.after(matching), rounds, self.random, ranking):
                    return matching
        return reserve

    def _prices(self) -> Prices:
        """Return the cost of each unbarred table, and of each bye that is as fair as the cheapest draw's."""
        line, costs = self.line, self.costs
        tables = [(a, b) for a, b in self.unbarred if type(line[b]) is not Phantom]
        byes = [(a, b) for a, b in self.byes if costs.of_bar(line[a], line[b]) == self.bye_cost]
        return {(a, b): costs.of(line[a], line[b]) for a, b in tables + byes}
