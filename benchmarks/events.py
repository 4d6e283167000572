"""Simulated Swiss events, which give the draw realistic input to be timed on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import Random

from engine.pairing.swiss import Draw, Entrant, pair_round, score_bands

WIN, DRAWN = 2, 1
# Card points in a match of four hands.
MATCH_POINTS = 480


@dataclass(frozen=True)
class Kind:
    """A kind of event: how its matches end, and what its field is like."""

    name: str
    drawn_share: float = 0.0
    odd: bool = False
    affiliations: int = 0
    banded: bool = False


@dataclass(frozen=True)
class State:
    """The arguments of one round's draw."""

    entrants: list[Entrant]
    rounds_left: int
    seed: int

    def draw(self) -> Draw:
        return pair_round(self.entrants, rounds_left=self.rounds_left, seed=self.seed)


def play(kind: Kind, entries: int, rounds: int, seed: int) -> Iterator[State]:
    """Play one event with random results, and yield the state before each round."""
    random = Random(seed)
    field = {
        entry: Entrant(entry, 0, affiliation=_affiliation(kind, random))
        for entry in range(1, entries - kind.odd + 1)
    }
    for rounds_left in range(rounds, 0, -1):
        entrants = list(field.values())
        if kind.banded:
            bands = score_bands({entrant.id: entrant.score for entrant in entrants})
            entrants = [replace(entrant, score=bands[entrant.id]) for entrant in entrants]
        state = State(entrants, rounds_left, random.getrandbits(32))
        yield state
        draw = state.draw()
        for a, b in draw.tables:
            for entry, opponent, points in zip((a, b), (b, a), _result(kind, random), strict=True):
                old = field[entry]
                field[entry] = replace(old, score=old.score + points, opponents=(*old.opponents, opponent))
        if draw.bye is not None:
            old = field[draw.bye]
            points = MATCH_POINTS // 2 if kind.banded else WIN
            field[draw.bye] = replace(old, score=old.score + points, byes=old.byes + 1)


def _affiliation(kind: Kind, random: Random) -> str | None:
    return f"club {random.randrange(kind.affiliations)}" if kind.affiliations else None


def _result(kind: Kind, random: Random) -> tuple[int, int]:
    if kind.banded:
        points = round(random.triangular(0, MATCH_POINTS))
        return points, MATCH_POINTS - points
    if random.random() < kind.drawn_share:
        return DRAWN, DRAWN
    return random.choice([(WIN, 0), (0, WIN)])
