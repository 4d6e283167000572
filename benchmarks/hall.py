"""What a person waits for in a full hall, against real servers on loopback. Exits 1 when a target is missed.

Run as `python -m benchmarks.hall [part ...]`, on Linux. docs/performance.md describes the parts.
"""

import asyncio
import os
import platform
import resource
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from time import perf_counter, thread_time

from benchmarks.hall_clients import API, Event
from benchmarks.hall_load import Hall
from benchmarks.hall_programs import Site, site

HALL, FEDERATION = 412, 4096
# The load falls on the last rounds of an event, where standings and draws cost most.
ROUNDS, ROUNDS_MEASURED, FEDERATION_ROUNDS = 10, 2, 13
REAL_HAND_SECONDS = 180
SETTLING_SECONDS, SPELL_SECONDS = 10, 60

Target = tuple[str, bool]


def _percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(share * len(values)), len(values) - 1)]


def _print_waits(waits: Mapping[str, list[float]]) -> None:
    print(f"{'seconds':<34}{'count':>7}{'median':>9}{'p95':>9}{'most':>9}")
    for kind, values in sorted(waits.items()):
        figures = "".join(f"{_percentile(values, share):9.3f}" for share in (0.5, 0.95, 1))
        print(f"{kind:<34}{len(values):7}{figures}")


async def _cores_used(of: Site, during: Awaitable[object], name: str) -> float:
    """Print each program's share of one core while something goes on, and return the web server's."""
    start, before = perf_counter(), of.processor_seconds()
    await during
    lasted = perf_counter() - start
    shares = {program: (used - before[program]) / lasted for program, used in of.processor_seconds().items()}
    summary = ", ".join(f"{program} {share:.1%}" for program, share in shares.items())
    print(f"{name}, {lasted:.0f} s: {summary}", flush=True)
    return shares["web"]


async def _time_fixed_loop(milliseconds: list[float]) -> None:
    """Time the same work every few seconds. A shared machine's speed varies by the minute."""
    while True:
        await asyncio.sleep(3)
        began = thread_time()
        sum(number * number for number in range(50_000))
        milliseconds.append(1000 * (thread_time() - began))


async def laptop() -> AsyncIterator[Target]:
    with site() as program:
        hall = Hall(await Event.after(program, HALL, ROUNDS - ROUNDS_MEASURED - 1, ROUNDS))
        await hall.open(readers=HALL, walls=2)
        await asyncio.sleep(SETTLING_SECONDS)
        idle = await _cores_used(program, asyncio.sleep(SPELL_SECONDS), "Idle")
        await hall.add_pollers()
        hall.record.waits.clear()
        hall.play(REAL_HAND_SECONDS / 10, ROUNDS - 1)
        loop_times: list[float] = []
        timing = asyncio.create_task(_time_fixed_loop(loop_times))
        in_play, _busiest = await asyncio.gather(
            _cores_used(program, hall.until_all_have(ROUNDS), "In play"),
            _cores_used(program, asyncio.sleep(SPELL_SECONDS), "With every table at play"),
        )
        timing.cancel()
        print(f"A fixed loop took {_percentile(loop_times, 0.5):.1f} ms, and {min(loop_times):.1f} at best.")
        megabytes, errors = program.peak_megabytes(), hall.errors + program.complaints()
        hall.close()
    _print_waits(hall.record.waits)
    yield " ".join([f"{len(errors)} errors", *errors[:3]]), not errors
    p95 = {kind: _percentile(values, 0.95) for kind, values in hall.record.waits.items()}
    for what in ("hand to another phone", "new round's table"):
        sooner = p95[f"{what}, polling"] / p95[f"{what}, live"]
        yield f"A {what}: {sooner:.0f} times sooner than by polling (at least 20)", sooner >= 20
    acknowledged = 1000 * p95["hand acknowledged"]
    yield f"A hand is acknowledged in {acknowledged:.0f} ms (within 250)", acknowledged <= 250
    yield f"{megabytes:.0f} MB at most (under 400)", megabytes < 400
    yield f"An idle hall takes {idle:.1%} of a core (under 3%)", idle < 0.03
    yield f"The hall in play takes {in_play:.0%} of a core (under 50%)", in_play < 0.5


async def _send_slips(hall: Hall, number: int) -> None:
    """End a round from the desk, one table after another."""
    desk = hall.event.desk
    for match in (await desk.send("GET", f"{hall.event.stage}rounds/{number}/")).data["matches"]:
        hall.record.last_result[number] = entered = perf_counter()
        games = hall.record.lot.choice([[4, 1], [2, 4]])
        await desk.send("PUT", f"{API}matches/{match['id']}/result/", {"games": [games]})
        hall.record.note("slip acknowledged", entered)


async def federation() -> AsyncIterator[Target]:
    with site(as_server=True) as server:
        in_play = FEDERATION_ROUNDS - 1
        hall = Hall(await Event.after(server, FEDERATION, in_play - 1, FEDERATION_ROUNDS))
        await _cores_used(server, hall.open(), "Connecting")
        await asyncio.sleep(SETTLING_SECONDS)
        await _cores_used(server, asyncio.sleep(SPELL_SECONDS), "Idle")
        await hall.add_pollers(every=100)
        hall.play(REAL_HAND_SECONDS, in_play)
        await _cores_used(server, asyncio.sleep(2 * SPELL_SECONDS), "At real pace")
        hall.stop_play()
        await _cores_used(server, _send_slips(hall, in_play), "Slips")
        await _cores_used(server, hall.until_all_have(FEDERATION_ROUNDS), "The new round")
        print(f"The web processes held {server.peak_megabytes():.0f} MB at most.")
        errors = hall.errors + server.complaints()
        hall.close()
    _print_waits(hall.record.waits)
    yield " ".join([f"{len(errors)} errors", *errors[:3]]), not errors


PARTS: dict[str, Callable[[], AsyncIterator[Target]]] = {"laptop": laptop, "federation": federation}


async def main(parts: Sequence[str]) -> int:
    print(f"Python {platform.python_version()} on {platform.machine()} with {os.cpu_count()} cores")
    missed = 0
    for part in parts:
        print(f"\n{part}, from a load average of {os.getloadavg()[0]:.1f}", flush=True)
        async for summary, met in PARTS[part]():
            print("met:   " if met else "MISSED:", summary, flush=True)
            missed += not met
    print(f"\n{missed} targets missed." if missed else "\nEvery target is met.")
    return 1 if missed else 0


if __name__ == "__main__":
    if not PARTS.keys() >= set(sys.argv[1:]):
        sys.exit(f"The parts are: {', '.join(PARTS)}")
    # Each phone holds a connection, here too. The servers start with a user's limit.
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    sys.exit(asyncio.run(main(sys.argv[1:] or list(PARTS))))
