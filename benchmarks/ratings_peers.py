"""Our filter, trueskill and openskill behind one interface, and a trial of each over a season."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import log, sqrt
from statistics import NormalDist, correlation
from typing import Any, Protocol

import trueskill  # type: ignore[import-untyped, import-not-found, unused-ignore]
from openskill import models  # type: ignore[import-not-found, unused-ignore]

from benchmarks.ratings_seasons import PLAYERS, Rubber, Season
from engine.rating import Ratings

CHECKPOINTS = (500, 750, 1000)
# Both peers start a player at a deviation of 25/3, so only beta's ratio to it needs tuning.
BETAS = (6, 12, 18, 25, 35, 50)
OPENSKILL_MODELS = ("PlackettLuce", "BradleyTerryFull", "ThurstoneMostellerFull")
# openskill can weigh a win by more than this many games. At 0 it sees only who won.
MARGINS = (0, 1, 2)


class Rater(Protocol):
    """A rating system. `chance` is side a's chance of winning a rubber, and `mean` is a player's skill."""

    def chance(self, rubber: Rubber) -> float: ...
    def observe(self, rubber: Rubber) -> None: ...
    def mean(self, player: int) -> float: ...


class Ours:
    def __init__(self, card_points: bool = True) -> None:
        self.ratings, self.card_points = Ratings(), card_points

    def chance(self, rubber: Rubber) -> float:
        return self.ratings.win_chance(rubber.a, rubber.b)

    def observe(self, rubber: Rubber) -> None:
        points = rubber.points_a if self.card_points else None
        self.ratings.observe(rubber.a, rubber.b, on=rubber.on, games=rubber.games, points_a=points)

    def mean(self, player: int) -> float:
        return self.ratings.skill(player).mean


class TrueSkill:
    def __init__(self, beta: float) -> None:
        # The simulated skills never change and a rubber is never drawn, so these zeros are the truth.
        self.model = trueskill.TrueSkill(beta=beta, tau=0, draw_probability=0)
        self.players = [self.model.create_rating() for _ in range(PLAYERS)]

    def chance(self, rubber: Rubber) -> float:
        lead = sum(map(self.mean, rubber.a)) - sum(map(self.mean, rubber.b))
        variance = sum(self.players[p].sigma ** 2 + self.model.beta**2 for p in (*rubber.a, *rubber.b))
        return NormalDist().cdf(lead / sqrt(variance))

    def observe(self, rubber: Rubber) -> None:
        (a1, a2), (b1, b2) = (rubber.a, rubber.b) if rubber.a_won else (rubber.b, rubber.a)
        players = self.players
        teams = [[players[a1], players[a2]], [players[b1], players[b2]]]
        (players[a1], players[a2]), (players[b1], players[b2]) = self.model.rate(teams)

    def mean(self, player: int) -> float:
        return float(self.players[player].mu)


class OpenSkill:
    def __init__(self, model: str, beta: float, margin: int) -> None:
        self.model, self.margin = getattr(models, model)(beta=beta, tau=0, margin=margin), margin
        self.players = [self.model.rating() for _ in range(PLAYERS)]

    def chance(self, rubber: Rubber) -> float:
        teams = [[self.players[player] for player in side] for side in (rubber.a, rubber.b)]
        return float(self.model.predict_win(teams)[0])

    def observe(self, rubber: Rubber) -> None:
        (a1, a2), (b1, b2) = (rubber.a, rubber.b) if rubber.a_won else (rubber.b, rubber.a)
        players = self.players
        scores: Any = sorted(rubber.games, reverse=True) if self.margin else None
        teams = [[players[a1], players[a2]], [players[b1], players[b2]]]
        (players[a1], players[a2]), (players[b1], players[b2]) = self.model.rate(teams, scores=scores)

    def mean(self, player: int) -> float:
        return float(self.players[player].mu)


def settings_to_try() -> Iterator[tuple[str, str, Callable[[], Rater]]]:
    """Yield each setting to try: the peer's name, a description, and a function that makes the rater."""
    for beta in BETAS:
        yield "trueskill", f"beta {beta}", partial(TrueSkill, beta)
        for model in OPENSKILL_MODELS:
            for margin in MARGINS:
                setting = f"{model}, beta {beta}, margin {margin}"
                yield "openskill", setting, partial(OpenSkill, model, beta, margin)


@dataclass(frozen=True)
class Trial:
    """How one rater did over one season."""

    # Rank correlation with the true skills, by the number of rubbers seen.
    ranking: dict[int, float]
    # The chance given to the side that then won, before each rubber.
    winners_chances: list[float]

    @property
    def log_loss(self) -> float:
        return -sum(log(max(chance, 1e-12)) for chance in self.winners_chances) / len(self.winners_chances)


def run_trial(rater: Rater, season: Season) -> Trial:
    """Have a rater predict and then observe each rubber of a season."""
    trial = Trial({}, [])
    for seen, rubber in enumerate(season.rubbers, 1):
        chance = rater.chance(rubber)
        trial.winners_chances.append(chance if rubber.a_won else 1 - chance)
        rater.observe(rubber)
        if seen in CHECKPOINTS:
            means = [rater.mean(player) for player in range(PLAYERS)]
            trial.ranking[seen] = correlation(_ranks(means), _ranks(season.skills))
    return trial


def _ranks(values: Sequence[float]) -> list[float]:
    """Return each value's rank. Equal values share one, as two who never played apart have equal ratings."""
    rounded = [round(value, 9) for value in values]
    return [sum(other < value for other in rounded) + rounded.count(value) / 2 for value in rounded]
