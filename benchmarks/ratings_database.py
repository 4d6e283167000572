"""Times a rebuild of ratings from the database, and one new result. Exits 1 when a target is missed.

Run as `python -m benchmarks.ratings database`. It works on a scratch SQLite database of its own.
"""

import gc
import re
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from datetime import date, timedelta
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median
from time import perf_counter, process_time

import django
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from benchmarks.ratings_seasons import RULES, hands_of_a_rubber
from benchmarks.scratch import scratch_site
from engine.rating import PRIOR_SD

PLAYERS, RUBBERS = 1000, 100_000
MAX_SECONDS, MAX_MEGABYTES = 60, 500
# With ten times the history, one new result may take this many times as long.
MAX_SLOWDOWN = 1.5
REPEATS = 15
FIRST_NIGHT = date(2015, 1, 2)


@dataclass
class History:
    """A stored club, and the measurements of rating one more of its results."""

    club_id: int
    rubbers: int
    players: list[int]
    queries: list[int] = field(default_factory=list)
    milliseconds: list[float] = field(default_factory=list)


def main() -> int:
    with scratch_site():
        misses = list(_measure())
    for miss in misses:
        print(f"MISSED: {miss}")
    return 1 if misses else 0


def _measure() -> Iterator[str]:
    tenth, whole = _store(RUBBERS // 10), _store(RUBBERS)
    print(f"\nRebuilding {PLAYERS} players' ratings from the database")
    print(f"{'rubbers':>9}{'processor s':>13}{'clock s':>9}{'peak MB':>9}")
    for history, when in ((tenth, "first"), (whole, "first"), (whole, "over the stored ratings")):
        # In a new process, so that making the history does not count as its memory.
        with ProcessPoolExecutor(1, get_context("spawn"), django.setup) as worker:
            seconds, clock, megabytes = worker.submit(_rebuild, history).result()
        print(f"{history.rubbers:9}{seconds:13.1f}{clock:9.1f}{megabytes:9.0f}  {when}", flush=True)
        if seconds > MAX_SECONDS or megabytes > MAX_MEGABYTES:
            yield f"{history.rubbers} rubbers take {seconds:.0f} s and {megabytes:.0f} MB"

    random = Random(0)
    # Interleaved, so that a busy spell of the machine affects both sizes alike.
    for _ in range(REPEATS):
        for history in (tenth, whole):
            _time_new_result(history, random)
    print(f"\nOne new result, median of {REPEATS}\n{'rubbers':>9}{'queries':>9}{'processor ms':>14}")
    for history in (tenth, whole):
        print(f"{history.rubbers:9}{median(history.queries):9}{median(history.milliseconds):14.1f}")
    ratio = median(whole.milliseconds) / median(tenth.milliseconds)
    print(summary := f"one result takes {ratio:.2f} times as long with ten times the history")
    if ratio > MAX_SLOWDOWN:
        yield summary


def _rebuild(history: History) -> tuple[float, float, float]:
    """Rebuild a club's ratings. Return the processor seconds, the clock seconds and the peak megabytes."""
    # Imported late, here and below, once Django is set up on the scratch folder.
    from sueca_club.models import PlayerRating
    from sueca_club.services.history import ratings

    ratings.request_rating_rebuild(history.club_id)
    start, clock = process_time(), perf_counter()
    ratings.update_ratings(history.club_id)
    figures = process_time() - start, perf_counter() - clock, _peak_megabytes()
    seats = PlayerRating.objects.filter(club=history.club_id).values_list("matches", flat=True)
    if sum(seats) != 4 * history.rubbers:
        raise RuntimeError("These are not the ratings of the whole history.")
    return figures


def _peak_megabytes() -> float:
    """Return this process's peak memory, or NaN outside Linux.

    `getrusage` would give the parent's peak if that is higher.
    """
    status = Path("/proc/self/status")
    peak = status.exists() and re.search(r"VmHWM:\s*(\d+) kB", status.read_text(encoding="utf-8"))
    return int(peak[1]) * 1024 / 1e6 if peak else float("nan")


def _time_new_result(history: History, random: Random) -> None:
    """Enter one friendly as a scorer would, and record the time and the queries of the rating update."""
    from sueca_club.access.rights import SITE
    from sueca_club.models import PlayerRating
    from sueca_club.services.history import ratings
    from sueca_club.services.scoring import friendlies, hands

    four = random.sample(history.players, 4)
    match = friendlies.start_friendly(history.club_id, SITE, four[:2], four[2:], "classic")
    for number, hand in enumerate(hands_of_a_rubber(0, random), 1):
        hands.add_hand(match.pk, SITE, hand, key=str(number), number=number)
    before = PlayerRating.objects.get(player=four[0]).matches
    gc.collect()
    with CaptureQueriesContext(connection) as queries:
        start = process_time()
        ratings.update_ratings(history.club_id)
        history.milliseconds.append(1000 * (process_time() - start))
    history.queries.append(len(queries))
    if PlayerRating.objects.get(player=four[0]).matches != before + 1:
        raise RuntimeError("The new result was not rated.")


@transaction.atomic
def _store(rubbers: int) -> History:
    """Store a club with this many rubbers played, with new partners every week, which makes the most rows.

    The rows are written directly, because entering them takes an hour.
    """
    from sueca_club.access.rights import SITE
    from sueca_club.models import Hand, Match, Partnership, Player, RatingRun, Rubber
    from sueca_club.services.clubs import clubs

    random = Random(rubbers)
    club = clubs.create_club(SITE, "Benchmark")
    members = Player.objects.bulk_create(Player(club=club, name=f"Player {n}") for n in range(PLAYERS))
    skills = {player.pk: random.gauss(0, PRIOR_SD) for player in members}
    known: dict[tuple[int, int], Partnership] = {}
    tables = PLAYERS // 4
    for week in range(rubbers // tables):
        seats = random.sample(list(skills), PLAYERS)
        pairs = [(min(two), max(two)) for two in zip(seats[::2], seats[1::2], strict=True)]
        new = {two: Partnership(club=club, first_id=two[0], second_id=two[1]) for two in pairs}
        new = {two: pair for two, pair in new.items() if two not in known}
        Partnership.objects.bulk_create(new.values())
        known |= new
        sides = list(zip(pairs[::2], pairs[1::2], strict=True))
        played = {"begun": True, "finished": True, "counts": True, "friendly_rules": RULES.settings()}
        night = FIRST_NIGHT + timedelta(weeks=week)
        matches = Match.objects.bulk_create(
            Match(club=club, pair_a=known[a], pair_b=known[b], played_on=night, play_order=order, **played)
            for order, (a, b) in enumerate(sides, week * tables + 1)
        )
        rows = Rubber.objects.bulk_create(Rubber(match=match, number=1) for match in matches)
        edges = (skills[a1] + skills[a2] - skills[b1] - skills[b2] for (a1, a2), (b1, b2) in sides)
        Hand.objects.bulk_create(
            Hand(rubber=row, position=position, points_a=hand.points_a)
            for row, edge in zip(rows, edges, strict=True)
            for position, hand in enumerate(hands_of_a_rubber(edge, random), 1)
        )
    RatingRun.objects.filter(club=club).update(wanted=rubbers)
    return History(club.pk, rubbers, list(skills))


if __name__ == "__main__":
    sys.exit(main())
