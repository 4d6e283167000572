"""Compares our ratings with trueskill and openskill, and times them. Exits 1 when a target is missed.

Run as `python -m benchmarks.ratings`, or name the parts: `accuracy`, `speed`, `database`.
"""

import platform
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import sqrt
from statistics import fmean, median, stdev
from time import process_time

from benchmarks.ratings_peers import (
    CHECKPOINTS,
    OPENSKILL_MODELS,
    OpenSkill,
    Ours,
    Rater,
    Trial,
    TrueSkill,
    run_trial,
    settings_to_try,
)
from benchmarks.ratings_seasons import LOYALTY, REPORTED_SEEDS, RUBBERS, TUNING_SEEDS, play_season

# After this many rubbers, ours must rank players as well as the best peer does after a whole season.
RUBBERS_TO_DRAW_LEVEL = 750
# A row of the calibration table is judged once it has enough rubbers for luck to be under half the error.
MAX_CALIBRATION_ERROR, MIN_RUBBERS_JUDGED = 0.03, 1000
MIN_SPEED_UP = 2
REPEATS = 15


def main(asked: Sequence[str]) -> int:
    parts = {"accuracy": _accuracy, "speed": _speed, "database": _database}
    if not set(asked) <= set(parts):
        print(f"The parts are: {', '.join(parts)}.", file=sys.stderr)
        return 2
    print(f"Python {platform.python_version()} on {platform.machine()}; every result is simulated")
    misses = [miss for name in asked or parts for miss in parts[name]()]
    print("", *(f"MISSED: {miss}" for miss in misses), sep="\n")
    print(f"{len(misses)} targets missed." if misses else "Every target is met.")
    return 1 if misses else 0


def _accuracy() -> Iterator[str]:
    for partners in LOYALTY:
        print(f"\n{partners.capitalize()} partners, {len(REPORTED_SEEDS)} seasons", flush=True)
        yield from (f"{partners} partners: {miss}" for miss in _compare(partners))


def _compare(partners: str) -> Iterator[str]:
    """Print how well each rater ranks and predicts in one kind of season, and yield each missed target."""
    seasons = [play_season(partners, seed) for seed in REPORTED_SEEDS]
    peers = {
        name: [run_trial(make(), season) for season in seasons] for name, make in _tuned(partners).items()
    }
    ours = [run_trial(Ours(), season) for season in seasons]
    by_games = [run_trial(Ours(card_points=False), season) for season in seasons]

    print(*(f"{seen:7}" for seen in CHECKPOINTS), " log loss", sep="")
    for name, trials in {"ours": ours, "ours, on games alone": by_games, **peers}.items():
        rankings = (f"{_ranking(trials, seen):7.3f}" for seen in CHECKPOINTS)
        print(*rankings, f"{_log_loss(trials):9.4f}  {name}", sep="")
    best = max(peers.values(), key=_ranking)
    for seen in CHECKPOINTS:
        leads = [us.ranking[seen] - them.ranking[RUBBERS] for us, them in zip(ours, best, strict=True)]
        error = stdev(leads) / sqrt(len(leads))
        print(f"ours after {seen} less the best peer after {RUBBERS}: {fmean(leads):+.3f} ± {error:.3f}")
    if _ranking(ours, RUBBERS_TO_DRAW_LEVEL) < _ranking(best):
        yield f"ours ranks worse after {RUBBERS_TO_DRAW_LEVEL} rubbers than a peer after {RUBBERS}"
    if _log_loss(ours) >= min(map(_log_loss, peers.values())):
        yield "a peer's log loss is as low as ours"
    yield from _calibration(ours)


def _tuned(partners: str) -> dict[str, Callable[[], Rater]]:
    """Return each peer at its best setting for ranking and for log loss, tuned on unreported seasons."""
    seasons = [play_season(partners, seed) for seed in TUNING_SEEDS]
    tried = defaultdict(list)
    for peer, setting, make in settings_to_try():
        trials = [run_trial(make(), season) for season in seasons]
        tried[peer].append((_ranking(trials), _log_loss(trials), setting, make))
    tuned = {}
    for peer, rows in tried.items():
        for aim, (_, _, setting, make) in (
            ("ranking", max(rows, key=lambda row: row[0])),
            ("log loss", min(rows, key=lambda row: row[1])),
        ):
            tuned[f"{peer} for {aim} ({setting})"] = make
    return tuned


def _ranking(trials: Sequence[Trial], seen: int = RUBBERS) -> float:
    """Return the mean rank correlation with the true skills after `seen` rubbers."""
    return fmean(trial.ranking[seen] for trial in trials)


def _log_loss(trials: Sequence[Trial]) -> float:
    return fmean(trial.log_loss for trial in trials)


def _calibration(trials: Sequence[Trial]) -> Iterator[str]:
    """Print how often favourites won, by their predicted chance to the nearest 5%, and yield each miss."""
    rows = defaultdict(list)
    for chance in (chance for trial in trials for chance in trial.winners_chances if chance != 0.5):
        said = max(chance, 1 - chance)
        rows[min(5 * round(20 * said), 80)].append((said, chance > 0.5))
    print(f"{'about':>7}{'rubbers':>9}{'said':>8}{'won':>8}")
    for about, row in sorted(rows.items()):
        said, won = fmean(said for said, _ in row), fmean(won for _, won in row)
        print(f"{about:6}%{len(row):9}{said:8.1%}{won:8.1%}")
        if len(row) >= MIN_RUBBERS_JUDGED and abs(said - won) > MAX_CALIBRATION_ERROR:
            yield f"where it says {said:.1%}, {won:.1%} are won"


def _speed() -> Iterator[str]:
    """Print each rater's updates a second, and yield any missed target."""
    season = play_season("rotating", REPORTED_SEEDS[0])
    makers: dict[str, Callable[[], Rater]] = {"ours": Ours, "trueskill": partial(TrueSkill, 25)}
    makers |= {model: partial(OpenSkill, model, 25, 0) for model in OPENSKILL_MODELS}
    seconds = defaultdict(list)
    # Interleaved, so that a busy spell of the machine affects every rater alike.
    for _ in range(REPEATS):
        for name, make in makers.items():
            rater, start = make(), process_time()
            for rubber in season.rubbers:
                rater.observe(rubber)
            seconds[name].append(process_time() - start)
    rates = {name: RUBBERS / median(times) for name, times in seconds.items()}
    print(f"\nUpdates a second of processor time, median of {REPEATS}")
    print(*(f"{rate:9,.0f}  {name}" for name, rate in rates.items()), sep="\n")
    ratio = rates["ours"] / max(rates[model] for model in OPENSKILL_MODELS)
    print(summary := f"ours makes {ratio:.1f} times the updates of openskill's fastest model", flush=True)
    if ratio < MIN_SPEED_UP:
        yield summary


def _database() -> Iterator[str]:
    # In a process of its own, so that the seasons above do not count as its memory.
    if subprocess.run([sys.executable, "-m", "benchmarks.ratings_database"], check=False).returncode:
        yield "a target of the database, named above"


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
