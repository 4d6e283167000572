"""Searching for a schedule: several rounds in which everyone plays and nobody meets twice.

Entrants are nodes numbered from 0, and a set of nodes or of rounds is the bits of an integer.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from random import Random

from engine.pairing.matching import Matching, Pair, ordered

# For a small field or few rounds, backtracking soon settles the question either way. Otherwise it gets lost.
MAX_BACKTRACK_SIZE = 12
MAX_BACKTRACK_ROUNDS = 2
BACKTRACK_STEPS = 2_000
# A walk gets some steps for each seat that it must fill, and some for each pair of nodes, because the last
# few seats have to come together by chance.
WALK_STEPS_PER_SEAT = 10
WALK_STEPS_PER_PAIR = 16
# How often a walk with no idle opponent to seat swaps a chain of tables, rather than break one table up.
SWAP_CHANCE = 0.2


class OutOfStepsError(Exception):
    """Raised to end a search that has used up its steps. The draw always catches it."""


@dataclass
class Steps:
    """A budget of work, which may be part of a larger one.

    Work is counted and not timed, so that a draw gives the same result on any machine.
    """

    left: int
    within: "Steps | None" = None

    def spend(self, steps: int = 1) -> None:
        self.left -= steps
        if self.within:
            self.within.spend(steps)
        if self.left < 0:
            raise OutOfStepsError


@dataclass
class Graph:
    """Who may still meet whom. Bit b of `links[a]` is set while a and b may meet."""

    links: list[int]
    free_byes: bool
    """Whether the last node is a bye that may be met more than once."""

    def allow(self, a: int, b: int) -> None:
        self.links[a] |= 1 << b
        self.links[b] |= 1 << a

    def forbid(self, a: int, b: int) -> None:
        self.links[a] &= ~(1 << b)
        self.links[b] &= ~(1 << a)

    def play(self, a: int, b: int) -> None:
        """Record that a and b have met, so that they may not meet again unless one is a free bye."""
        if not (self.free_byes and len(self.links) - 1 in (a, b)):
            self.forbid(a, b)

    def after(self, matching: Matching) -> "Graph":
        """Return a copy of the graph in which these tables have been played."""
        graph = Graph(self.links.copy(), self.free_byes)
        for a, b in matching:
            graph.play(a, b)
        return graph

    def has_room(self, rounds: int) -> bool:
        """Return whether everyone has enough opponents left. If so, a schedule may still not exist."""
        if not self.free_byes:
            return min(map(int.bit_count, self.links)) >= rounds
        bye = 1 << len(self.links) - 1
        return sum(max(0, rounds - (links & ~bye).bit_count()) for links in self.links[:-1]) <= rounds


def find_schedule(graph: Graph, rounds: int, random: Random, steps: Steps) -> list[Matching] | None:
    """Return `rounds` full rounds with no meeting repeated, or None if none exist or none were found."""
    size = len(graph.links)
    if not graph.has_room(rounds):
        return None
    if size <= MAX_BACKTRACK_SIZE or rounds <= MAX_BACKTRACK_ROUNDS:
        with suppress(OutOfStepsError):
            return _backtrack(graph, rounds, Steps(BACKTRACK_STEPS, within=steps))
    with suppress(OutOfStepsError):
        allowed = WALK_STEPS_PER_SEAT * rounds * size + WALK_STEPS_PER_PAIR * size * size
        return _Walk(graph, rounds, random).run(Steps(allowed, within=steps))
    return None


def _backtrack(graph: Graph, rounds: int, steps: Steps) -> list[Matching] | None:
    """Search exhaustively for a schedule. Return None only if there is none."""
    if not rounds:
        return []
    graph = graph.after([])
    everyone = (1 << len(graph.links)) - 1
    a = _most_constrained(graph, everyone)
    # Rounds can come in any order, so a table is played either in the next one or never.
    for b in _nodes(graph.links[a]):
        if not graph.has_room(rounds):
            break
        for matching in _matchings(graph, everyone ^ 1 << a ^ 1 << b, [ordered(a, b)], steps):
            if (later := _backtrack(graph.after(matching), rounds - 1, steps)) is not None:
                return [matching, *later]
        graph.forbid(a, b)
    return None


def _matchings(graph: Graph, free: int, made: list[Pair], steps: Steps) -> Iterator[Matching]:
    """Yield every way to complete the tables in `made` by pairing all the `free` nodes."""
    steps.spend()
    if not free:
        yield made
        return
    a = _most_constrained(graph, free)
    for b in _nodes(graph.links[a] & free):
        yield from _matchings(graph, free ^ 1 << a ^ 1 << b, [*made, ordered(a, b)], steps)


def _most_constrained(graph: Graph, free: int) -> int:
    """Return the free node that has the fewest free opponents."""
    return min(_nodes(free), key=lambda node: (graph.links[node] & free).bit_count())


def _nodes(mask: int) -> list[int]:
    return [node for node in range(mask.bit_length()) if mask >> node & 1]


class _Walk:
    """A random search that fills all the rounds at once. No move leaves fewer tables than before."""

    def __init__(self, graph: Graph, rounds: int, random: Random) -> None:
        size = len(graph.links)
        self.unplayed = graph.after([])
        self.random = random
        # For each round, each seated node's opponent, and the set of nodes that have none yet.
        self.opponents: list[dict[int, int]] = [{} for _ in range(rounds)]
        self.idle = [(1 << size) - 1] * rounds
        self.unfilled = (1 << rounds) - 1

    def run(self, steps: Steps) -> list[Matching]:
        """Return the schedule once every round is full, or raise `OutOfStepsError`.

        Each step takes an idle node, and seats it against another idle node if it can. Otherwise it takes an
        opponent from another table, or moves the gap to another round.
        """
        while self.unfilled:
            steps.spend()
            round_ = self._random_bit(self.unfilled)
            a = self._random_bit(self.idle[round_])
            choice = self.unplayed.links[a]
            if choice & self.idle[round_]:
                self._seat(round_, a, self._random_bit(choice & self.idle[round_]))
            elif choice and self.random.random() > SWAP_CHANCE:
                b = self._random_bit(choice)
                self._unseat(round_, b, self.opponents[round_][b])
                self._seat(round_, a, b)
            else:
                steps.spend(self._swap_chain(a, round_, int(self.random.random() * len(self.idle))))
        return [[(a, b) for a, b in opponents.items() if a < b] for opponents in self.opponents]

    def _swap_chain(self, a: int, idle_in: int, busy_in: int) -> int:
        """Swap between two rounds the chain of tables that starts at node a, and return its length."""
        chain = []
        here, there = busy_in, idle_in
        while (b := self.opponents[here].get(a)) is not None:
            chain.append((here, there, a, b))
            a, here, there = b, there, here
        for here, _, a, b in chain:
            self._unseat(here, a, b)
        for _, there, a, b in chain:
            self._seat(there, a, b)
        return len(chain)

    def _seat(self, round_: int, a: int, b: int) -> None:
        self.opponents[round_][a], self.opponents[round_][b] = b, a
        self.unplayed.play(a, b)
        self.idle[round_] ^= 1 << a | 1 << b
        if not self.idle[round_]:
            self.unfilled ^= 1 << round_

    def _unseat(self, round_: int, a: int, b: int) -> None:
        del self.opponents[round_][a], self.opponents[round_][b]
        self.unplayed.allow(a, b)
        self.idle[round_] ^= 1 << a | 1 << b
        self.unfilled |= 1 << round_

    def _random_bit(self, mask: int) -> int:
        """Return a random set bit of `mask`. The choice is quick and not uniform, but any bit can come up."""
        start = int(self.random.random() * mask.bit_length())
        above = mask >> start
        return start + (above & -above).bit_length() - 1
