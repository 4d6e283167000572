"""The largest known event against a real server on loopback. Exits 1 when a target is missed.

Run as `python -m benchmarks.hall [part ...]`, on Linux. docs/performance.md describes the parts.
"""

import asyncio
import os
import platform
import resource
import sys
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from functools import partial
from statistics import mean, median
from time import perf_counter

from benchmarks.hall_clients import API, Client, Event, Phone, Reply
from benchmarks.hall_load import Load
from benchmarks.hall_programs import Site, site

SMALL, HALL, FEDERATION = 16, 412, 4096
# The load falls on the last rounds of an event of this length, where standings and draws cost most.
ROUNDS = 10
FEDERATION_ROUNDS = 13
CONNECTIONS, BURSTS, BURST_SECONDS = 8, 7, 1.0

Target = tuple[str, bool]


def _percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(share * len(values)), len(values) - 1)]


def _print_times(seconds: dict[str, list[float]]) -> None:
    print(f"{'milliseconds':<28}{'requests':>9}{'mean':>9}{'median':>9}{'p95':>9}{'p99':>9}{'most':>9}")
    for kind, values in seconds.items():
        figures = (mean(values), *(_percentile(values, share) for share in (0.5, 0.95, 0.99, 1)))
        print(f"{kind:<28}{len(values):9}" + "".join(f"{1000 * figure:9.2f}" for figure in figures))


async def _small_events(laptop: Site) -> AsyncIterator[Reply]:
    while True:
        event = await Event.begin(laptop, SMALL, 4)
        for number in range(1, 5):
            async for reply in event.hands_of(number):
                yield reply


async def hands() -> AsyncIterator[Target]:
    """Each on a site of its own, and by turns, so that a busy spell of the machine falls on all alike."""
    with (
        site() as large,
        site() as small,
        site(baselines=True) as plain,
        site(baselines=True, middleware=False) as stripped,
    ):
        event, others = await Event.begin(large, HALL, ROUNDS), _small_events(small)
        writers = {"bare row": Client(plain), "bare row, no middleware": Client(stripped)}
        seconds: defaultdict[str, list[float]] = defaultdict(list)
        for number in range(1, 4):
            async for reply in event.hands_of(number):
                seconds[f"hand at {HALL} pairs"].append(reply.seconds)
                seconds[f"hand at {SMALL} pairs"].append((await anext(others)).seconds)
                for kind, writer in writers.items():
                    seconds[kind].append((await writer.send("POST", "/bare/rows/", {"value": 1})).seconds)
    _print_times(seconds)
    at_hall, at_small, bare, barest = map(mean, seconds.values())
    print(f"A hand costs {at_hall / barest:.2f} times a bare row with no middleware.")
    yield f"A hand costs {at_hall / bare:.2f} times a bare row (at most 3)", at_hall <= 3 * bare
    ratio = at_hall / at_small
    yield f"A hand costs {ratio:.2f} times as much at {HALL} pairs as at {SMALL} (at most 1.3)", ratio <= 1.3


async def _rate(askers: Sequence[Callable[[], Awaitable[Reply]]], status: int) -> float:
    """Replies a second. Each connection goes round its share of the askers."""

    async def ask(share: Sequence[Callable[[], Awaitable[Reply]]]) -> int:
        done = 0
        while perf_counter() < start + BURST_SECONDS:
            if (reply := await share[done % len(share)]()).status != status:
                raise RuntimeError(f"Expected {status}, and got {reply.status}.")
            done += 1
        return done

    start = perf_counter()
    counts = await asyncio.gather(*(ask(askers[first::CONNECTIONS]) for first in range(CONNECTIONS)))
    return sum(counts) / (perf_counter() - start)


async def polls() -> AsyncIterator[Target]:
    with site(baselines=True) as laptop, site(baselines=True, middleware=False) as stripped:
        event = await Event.begin(laptop, HALL, ROUNDS)
        phones = [Phone(laptop, key) for key in event.keys.values()]
        for phone in phones:
            await phone.poll()
        scorers = [
            (phone, phone.seat["sheet"]) for phone in phones if phone.seat and phone.seat["side"] == "a"
        ]
        for phone, sheet in scorers:
            await phone.score(sheet, event.lot)
        sheets = []
        for phone in phones:
            await phone.poll()
            path = f"{API}matches/{phone.seat and phone.seat['sheet']['id']}/"
            sheets.append(
                partial(phone.send, "GET", path, etag=(await phone.send("GET", path)).headers["etag"])
            )

        def bare(of: Site) -> list[Callable[[], Awaitable[Reply]]]:
            return [partial(Client(of).send, "GET", "/bare/view/") for _ in phones]

        kinds: dict[str, tuple[Sequence[Callable[[], Awaitable[Reply]]], int]] = {
            "pad": ([phone.poll for phone in phones], 304),
            "sheet": (sheets, 304),
            "bare view": (bare(laptop), 200),
            "bare view, no middleware": (bare(stripped), 200),
        }
        bursts = [[await _rate(*kind) for kind in kinds.values()] for _ in range(BURSTS)]
        phone, sheet = scorers[0]
        while not sheet["finished"]:
            await phone.score(sheet, event.lot)
        spoiled = sum([(await phone.poll()).status != 304 for phone in phones])
    rates = dict(zip(kinds, map(median, zip(*bursts, strict=True)), strict=True))
    for kind, rate in rates.items():
        print(f"{kind:<28}{rate:9.0f} a second")
    for kind in ("pad", "sheet"):
        print(f"The {kind}: {rates[kind] / rates['bare view, no middleware']:.0%} of one with no middleware.")
        share = rates[kind] / rates["bare view"]
        yield f"An unchanged {kind} is served at {share:.0%} of a bare view (at least 40%)", share >= 0.4
    yield f"A whole match outdates {spoiled} of {HALL} pads (its own 2)", spoiled == 2


async def load(rounds: int, poll_seconds: int, *, with_pages: bool = False) -> AsyncIterator[Target]:
    with site() as laptop:
        event, first = await Event.begin(laptop, HALL, ROUNDS), ROUNDS - rounds
        for number in range(1, first):
            async for _reply in event.hands_of(number):
                pass
        await event.published(first)
        hall, backups = Load(event), laptop.backups()
        start, used = perf_counter(), laptop.processor_seconds()
        await hall.run(rounds, poll_seconds, with_pages=with_pages)
        lasted, used = perf_counter() - start, laptop.processor_seconds() - used
        megabytes, made = laptop.peak_megabytes(), len(laptop.backups() - backups)
        errors = hall.errors + laptop.complaints()
    everything = [value for values in hall.seconds.values() for value in values]
    _print_times({**hall.seconds, "all": everything})
    print(f"{lasted:.0f} s, {used / lasted:.0%} of one core, {made} automatic backups", *errors[:5], sep="\n")
    yield f"{len(errors)} errors", not errors
    for kind, values in (("all requests", everything), ("hands", hall.seconds["hand"])):
        p95 = 1000 * _percentile(values, 0.95)
        yield f"p95 of {kind} is {p95:.0f} ms (under 250)", p95 < 250
    yield f"{megabytes:.0f} MB at most (under 400)", megabytes < 400
    wait = max(hall.next_round_seconds)
    yield f"The next round is published {wait:.2f} s after the last result (within 1)", wait <= 1


async def _last_rounds(pairs: int) -> dict[str, float]:
    with site(as_server=True) as server:
        played = FEDERATION_ROUNDS - 2
        ids = server.run(sys.executable, "-m", "benchmarks.hall_history", str(pairs), str(played))
        tournament, stage = map(int, ids.split())
        event = await Event(server, stage).take_over(tournament, played + 1, FEDERATION_ROUNDS)
        replies = [reply async for reply in event.hands_of(played + 1)]
        published = await event.published(FEDERATION_ROUNDS)
        figures = {
            "seconds for a round's hands": sum(reply.seconds for reply in replies),
            "seconds to the next round": published - replies[-1].sent_at,
            "seconds for its tables": (
                await event.desk.send("GET", f"{event.stage}rounds/{FEDERATION_ROUNDS}/")
            ).seconds,
            "seconds for the standings": (await event.desk.send("GET", f"{event.stage}standings/")).seconds,
            "megabytes": server.peak_megabytes(),
        }
        print(f"{pairs} pairs: {len(replies)} hands", *server.complaints(), sep="\n")
    return figures


async def federation() -> AsyncIterator[Target]:
    smaller, larger = await _last_rounds(HALL), await _last_rounds(FEDERATION)
    field = FEDERATION / HALL
    for name in smaller:
        ratio = larger[name] / smaller[name]
        told = f"{name}: {smaller[name]:.2f} and {larger[name]:.2f}, {ratio:.1f} times (at most {field:.1f})"
        yield told, ratio <= field
    wait = larger["seconds to the next round"]
    yield f"The next round of {FEDERATION} pairs takes {wait:.1f} s (under 10)", wait < 10


PARTS: dict[str, Callable[[], AsyncIterator[Target]]] = {
    "hands": hands,
    "polls": polls,
    "load": partial(load, 2, 10),
    "pad-pace": partial(load, 1, 3),
    "pages": partial(load, 1, 10, with_pages=True),
    "federation": federation,
}


async def main(parts: Sequence[str]) -> int:
    print(f"Python {platform.python_version()} on {platform.machine()} with {os.cpu_count()} cores")
    missed = 0
    for part in parts:
        print(f"\n{part}, from a load average of {os.getloadavg()[0]:.1f}", flush=True)
        async for told, met in PARTS[part]():
            print("met:   " if met else "MISSED:", told, flush=True)
            missed += not met
    print(f"\n{missed} targets missed." if missed else "\nEvery target is met.")
    return 1 if missed else 0


if __name__ == "__main__":
    if not PARTS.keys() >= set(sys.argv[1:]):
        sys.exit(f"The parts are: {', '.join(PARTS)}")
    # Each phone holds a connection, here and in the server.
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    sys.exit(asyncio.run(main(sys.argv[1:] or list(PARTS))))
