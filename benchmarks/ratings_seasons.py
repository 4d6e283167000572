"""Seasons of a simulated club, played card by card by the engine's computer players."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from engine.bots import play_hand
from engine.cards import SEATS
from engine.rating import HAND_SD, Pair
from engine.rules import HALF_PACK, PACK_POINTS, PRESETS
from engine.scoring import IMPOSSIBLE_POINTS, Hand, RubberScore, Score

PLAYERS, RUBBERS = 60, 1000
RULES = PRESETS["classic"]
FIRST_NIGHT = date(2026, 1, 2)
# The chance that two regular partners play together on a night.
LOYALTY = {"rotating": 0.0, "regular": 0.9}
# Fitting and tuning use only the first seeds, and reported figures only the second.
TUNING_SEEDS, REPORTED_SEEDS = range(1000, 1010), range(20)


@dataclass(frozen=True)
class Rubber:
    a: Pair
    b: Pair
    on: date
    points_a: tuple[int | None, ...]
    games: Score

    @property
    def a_won(self) -> bool:
        return self.games[0] > self.games[1]


@dataclass(frozen=True)
class Season:
    # Each player's true skill: the share of cards that they think about.
    skills: tuple[float, ...]
    rubbers: tuple[Rubber, ...]


def play_season(partners: str, seed: int) -> Season:
    """Simulate a season with "rotating" or "regular" partners."""
    random = Random(f"{partners} {seed}")
    skills = tuple(random.random() for _ in range(PLAYERS))
    rubbers = []
    for _, (a, b, on) in zip(range(RUBBERS), _tables(LOYALTY[partners], random), strict=False):
        seated = [skills[player] for player in (a[0], b[0], a[1], b[1])]
        score, points, dealer = RubberScore(), [], random.randrange(SEATS)
        while not score.finished:
            hand = play_hand(seated, dealer=dealer, rules=RULES, seed=random.getrandbits(48)).hand
            score, dealer = score.after(hand, RULES), (dealer + 1) % SEATS
            points.append(hand.points_a)
        rubbers.append(Rubber(a, b, on, tuple(points), score.games))
    return Season(skills, tuple(rubbers))


def hands_of_a_rubber(edge: float, random: Random) -> Iterator[Hand]:
    """Yield random hands until a rubber ends, without playing the cards, for when only bulk is needed.

    Side a expects `edge` card points a hand more than half.
    """
    score = RubberScore()
    while not score.finished:
        points = round(random.gauss(HALF_PACK + edge, HAND_SD))
        if 0 <= points <= PACK_POINTS and points not in IMPOSSIBLE_POINTS:
            yield (hand := Hand(points))
            score = score.after(hand, RULES)


def _tables(loyalty: float, random: Random) -> Iterator[tuple[Pair, Pair, date]]:
    """Yield two pairs and a date without end. Everybody plays one rubber a week, against a random pair."""
    night = FIRST_NIGHT
    while True:
        pairs = [(first, first + 1) for first in range(0, PLAYERS, 2) if random.random() < loyalty]
        loose = sorted(set(range(PLAYERS)).difference(*pairs))
        random.shuffle(loose)
        pairs += zip(loose[::2], loose[1::2], strict=True)
        random.shuffle(pairs)
        yield from ((a, b, night) for a, b in zip(pairs[::2], pairs[1::2], strict=True))
        night += timedelta(weeks=1)
