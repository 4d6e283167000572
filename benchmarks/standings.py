"""Times uncached standings, from the database to the REST reply. Exits 1 when a target is missed.

Run as `python -m benchmarks.standings`. It works on a scratch SQLite database of its own.
"""

import gc
import platform
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from random import Random
from statistics import median
from time import process_time

from django.core.cache import cache
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks.scratch import scratch_site
from engine.match import Result, Sheet, score_match
from engine.pairing.swiss import suggested_rounds
from engine.rating import HAND_SD, PRIOR_SD
from engine.rules import HALF_PACK, PACK_POINTS, Rules
from engine.scoring import IMPOSSIBLE_POINTS, Hand

SMALLEST, TENTH, LARGEST = 8, 410, 4096
# Ten times the entries may take this many times as long.
MAX_SLOWDOWN = 15
REPEATS = 9


@dataclass
class Event:
    """A stored Swiss stage, and the measurements of its standings."""

    entries: int
    rounds: int
    stage_id: int
    queries: int = 0
    milliseconds: list[float] = field(default_factory=list)


def main() -> int:
    print(f"Python {platform.python_version()} on {platform.machine()}; processor time, median of {REPEATS}")
    with scratch_site():
        misses = list(_measure())
    print("", *(f"MISSED: {miss}" for miss in misses), sep="\n")
    print(f"{len(misses)} targets missed." if misses else "Every target is met.")
    return 1 if misses else 0


def _measure() -> Iterator[str]:
    """Print the queries and the time for each size of event, and yield each missed target."""
    smallest, tenth, largest = (
        store_swiss_stage(size, suggested_rounds(size)) for size in (SMALLEST, TENTH, LARGEST)
    )
    tenth_as_long = store_swiss_stage(TENTH, largest.rounds)
    events = (smallest, tenth, tenth_as_long, largest)
    # Interleaved, so that a busy spell of the machine affects every size alike.
    for _ in range(REPEATS):
        for event in events:
            _time_request(event)

    print(f"\n{'entries':>8}{'rounds':>8}{'matches':>9}{'queries':>9}{'ms':>9}")
    for event in events:
        size = f"{event.entries:8}{event.rounds:8}{event.entries // 2 * event.rounds:9}"
        print(f"{size}{event.queries:9}{median(event.milliseconds):9.1f}")
    if len({event.queries for event in events}) > 1:
        yield "the number of queries depends on the size of the event"
    print()
    for event in (tenth_as_long, tenth):
        ratio = median(largest.milliseconds) / median(event.milliseconds)
        summary = f"{LARGEST} entries take {ratio:.1f} times as long as {TENTH} in {event.rounds} rounds"
        print(summary)
        if ratio > MAX_SLOWDOWN:
            yield summary


def _time_request(event: Event) -> None:
    """Request an event's standings with an empty cache, and record the time and the queries."""
    client = Client(headers={"Host": "localhost"})
    # Its first request loads the middleware, which a running site has done already.
    client.get("/healthz")
    cache.clear()
    # Otherwise a small event would pay for the garbage of the large one before it.
    gc.collect()
    with CaptureQueriesContext(connection) as queries:
        start = process_time()
        reply = client.get(f"/api/v1/stages/{event.stage_id}/standings/")
        event.milliseconds.append(1000 * (process_time() - start))
    event.queries = len(queries)
    if [row["played"] for row in reply.json()["rows"]] != [event.rounds] * event.entries:
        raise RuntimeError("These are not the standings of the whole event.")


def store_swiss_stage(entries: int, rounds: int) -> Event:
    """Store a Swiss stage with all its rounds played.

    The site's own services draw it. Results are stored directly, because entering them takes minutes.
    """
    # Imported late, once Django is set up on the scratch folder.
    from sueca_club.access.rights import SITE
    from sueca_club.models import Entry, Match, Partnership, Player
    from sueca_club.services.clubs import clubs
    from sueca_club.services.rounds import draws, progress
    from sueca_club.services.tournaments import tournaments

    random = Random(entries)
    with transaction.atomic():
        club = clubs.create_club(SITE, "Benchmark")
        tournament = tournaments.create_tournament(
            club.pk, SITE, "Cup", [{"format": "swiss", "rounds": rounds}]
        )
        players = Player.objects.bulk_create(
            Player(club=club, name=f"Player {n}") for n in range(2 * entries)
        )
        pairs = Partnership.objects.bulk_create(
            Partnership(club=club, first=first, second=second)
            for first, second in zip(players[::2], players[1::2], strict=True)
        )
        Entry.objects.bulk_create(
            Entry(tournament=tournament, number=number, partnership=pair)
            for number, pair in enumerate(pairs, 1)
        )
        skills = {pair.pk: random.gauss(0, PRIOR_SD) + random.gauss(0, PRIOR_SD) for pair in pairs}
        stage = tournament.stages.get()
        rules = stage.plan.rules
        for number in range(1, rounds + 1):
            round_ = draws.request_draw(stage.pk, number, SITE, publish=True, seed=random.getrandbits(32))
            draws.draw_round(round_.pk)
            for match, a, b in list(round_.matches.order_by("table").values_list("pk", "pair_a", "pair_b")):
                Match.objects.filter(pk=match).update(
                    **columns_of(_result(skills[a] - skills[b], rules, random))
                )
            progress.advance_stage(stage, SITE)
    return Event(entries, rounds, stage.pk)


def _result(edge: float, rules: Rules, random: Random) -> Result:
    """Simulate one rubber, in which side a expects `edge` card points a hand more than half."""
    hands: list[Hand] = []
    while True:
        points = min(max(round(random.gauss(HALF_PACK + edge, HAND_SD)), 0), PACK_POINTS)
        if points not in IMPOSSIBLE_POINTS:
            hands.append(Hand(points))
            if (score := score_match(Sheet((tuple(hands),)), rules)).finished:
                return score.result


def columns_of(result: Result) -> dict[str, object]:
    """Return the values of the `Match` columns that store a finished result."""
    columns: dict[str, object] = {"begun": True, "finished": True, "counts": True, "winner": result.winner}
    for name in ("rubbers", "games", "card_points"):
        columns[f"{name}_a"], columns[f"{name}_b"] = getattr(result, name)
    return columns


if __name__ == "__main__":
    sys.exit(main())
