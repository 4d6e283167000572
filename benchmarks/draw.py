"""Times the Swiss draw beside swisspair on the same states. Exits 1 when a target is missed.

Run as `python -m benchmarks.draw`. The memory figure needs Linux or macOS.
"""

import platform
import resource
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from statistics import mean, median
from time import process_time

from swisspair import Player, create_matches  # type: ignore[import-untyped]

from benchmarks.events import Kind, State, play
from engine.pairing.swiss import Concession, Entrant, pair_by_rank

PLAIN = Kind("wins and losses")
CLUBS = Kind("12 affiliations", affiliations=12)
KINDS = (
    PLAIN,
    Kind("drawn matches", drawn_share=0.15),
    Kind("odd field", odd=True),
    CLUBS,
    Kind("32 bands", banded=True),
    Kind("drawn, odd, affiliations", drawn_share=0.15, odd=True, affiliations=12),
)
# Entries, and how many times as fast as swisspair the draw must be.
MIN_SPEED_UP = {64: 1, 256: 1, 1024: 3, 4096: 3}
COMPARED_ROUNDS = 8
LARGEST, MAX_ROUNDS = 4096, 13
MAX_OVER_MEDIAN = 10
MAX_MEGABYTES = 100
# Entries and rounds of events that need the look-ahead.
LONG_EVENTS = ((12, 11), (16, 15), (30, 29), (64, 40), (64, 63))
SEEDS = range(3)


def main() -> int:
    print(f"Python {platform.python_version()} on {platform.machine()}; processor time, best of 3")
    # Memory first: on Linux a child's peak starts from its parent's size.
    misses = [*_memory(), *_beside_swisspair(), *_whole_events()]
    _long_events()
    _by_rank()
    _hard_cases()
    print("", *(f"MISSED: {miss}" for miss in misses), sep="\n")
    print(f"{len(misses)} targets missed." if misses else "Every target is met.")
    return 1 if misses else 0


def _milliseconds(work: Callable[[], object], repeats: int = 3) -> float:
    """Return the processor time of the fastest of several runs."""
    times = []
    for _ in range(repeats):
        start = process_time()
        work()
        times.append(process_time() - start)
    return 1000 * min(times)


def _players(state: State) -> list[Player]:
    """Return a state's entrants in the form that swisspair takes."""
    ranked = sorted(state.entrants, key=lambda entrant: -entrant.score)
    return [
        Player(str(entrant.id), entrant.score, rank, not entrant.byes, set(map(str, entrant.opponents)))
        for rank, entrant in enumerate(ranked, start=1)
    ]


def _beside_swisspair() -> Iterator[str]:
    """Print our time and swisspair's for each kind and size of event, and yield each missed target."""
    print(f"\nMean of the {COMPARED_ROUNDS} rounds of an event")
    print(f"{'':26}{'entries':>8}{'ours, ms':>10}{'swisspair, ms':>15}{'ratio':>8}")
    for kind in KINDS:
        for entries, target in MIN_SPEED_UP.items():
            states = list(play(kind, entries, COMPARED_ROUNDS, seed=0))
            ours = mean(_milliseconds(state.draw) for state in states)
            theirs = mean(_milliseconds(partial(create_matches, _players(state))) for state in states)
            print(f"{kind.name:26}{entries:8}{ours:10.2f}{theirs:15.2f}{theirs / ours:8.1f}")
            if theirs < target * ours:
                yield f"{kind.name}, {entries} entries: {theirs / ours:.1f} times as fast, not {target}"


def _whole_events() -> Iterator[str]:
    """Print how far the slowest round of a large event is from the median, and yield each missed target."""
    print(f"\nThe least even of {len(SEEDS)} events of {LARGEST} entries and {MAX_ROUNDS} rounds")
    print(f"{'':26}{'median, ms':>12}{'slowest, ms':>13}{'ratio':>8}")
    for kind in KINDS:
        events = [
            [_milliseconds(state.draw) for state in play(kind, LARGEST, MAX_ROUNDS, seed)] for seed in SEEDS
        ]
        ratio, times = max((max(times) / median(times), times) for times in events)
        print(f"{kind.name:26}{median(times):12.1f}{max(times):13.1f}{ratio:8.1f}")
        if ratio > MAX_OVER_MEDIAN:
            yield f"{kind.name}: a round took {ratio:.1f} times the median"


def _memory() -> Iterator[str]:
    """Print the peak memory of a fresh process that makes the largest draws, and yield any missed target."""
    with ProcessPoolExecutor(1, mp_context=get_context("spawn")) as fresh:
        before, after = fresh.submit(_peak_megabytes).result()
    print(f"\nPeak resident memory of a process that draws every {LARGEST}-entry event and hard case")
    print(f"{after:.0f} MB, of which {before:.0f} MB before the first event")
    if after >= MAX_MEGABYTES:
        yield f"the process grew to {after:.0f} MB"


def _peak_megabytes() -> tuple[float, float]:
    """Return the peak resident size before and after the draws. It includes the solver's native memory."""

    def peak() -> float:
        unit = 1 if sys.platform == "darwin" else 1024
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6

    before = peak()
    for kind in KINDS:
        for _ in play(kind, LARGEST, MAX_ROUNDS, seed=0):
            pass
    for states in _hard_states().values():
        states[-1].draw()
    return before, peak()


def _long_events() -> None:
    print(f"\nLong events, {len(SEEDS)} of each, timed once")
    print(f"{'entries':>8}{'rounds':>8}{'median, ms':>12}{'slowest, ms':>13}{'dead ends':>11}")
    for entries, rounds in LONG_EVENTS:
        states = [state for seed in SEEDS for state in play(PLAIN, entries, rounds, seed)]
        times = [_milliseconds(state.draw, repeats=1) for state in states]
        dead_ends = sum(Concession.DEAD_END in state.draw().concessions for state in states)
        print(f"{entries:8}{rounds:8}{median(times):12.1f}{max(times):13.1f}{dead_ends:11}")


def _by_rank() -> None:
    print(f"\nA first round by rank, {LARGEST} entries")
    fields = {kind.name: next(play(kind, LARGEST, 1, seed=0)).entrants for kind in (PLAIN, CLUBS)}
    # A hard case: every table is flawed, and its nearest remedy is far away.
    fields["2 affiliations in blocks"] = [
        Entrant(rank, 0, affiliation="ab"[4 * rank // LARGEST % 2]) for rank in range(LARGEST)
    ]
    for name, entrants in fields.items():
        print(f"{name:26}{_milliseconds(partial(pair_by_rank, entrants, seed=0)):8.1f} ms")


def _hard_states() -> dict[str, list[State]]:
    """Return the states that defeat the draw's short cuts, by name."""
    neighbours = [Entrant(entry, -entry, opponents=(entry ^ 1,)) for entry in range(LARGEST)]
    outcast = [Entrant(0, 0, avoid=frozenset(range(LARGEST))), *(Entrant(k, 0) for k in range(1, LARGEST))]
    return {
        "256 entries from 2 affiliations": list(play(Kind("", affiliations=2), 256, COMPARED_ROUNDS, seed=0)),
        f"{LARGEST} scores, neighbours met": [State(neighbours, 1, 0)],
        f"{LARGEST} entries, one may meet nobody": [State(outcast, 1, 0)],
    }


def _hard_cases() -> None:
    print("\nThe slowest round of cases that defeat the short cuts")
    for name, states in _hard_states().items():
        print(f"{name:36}{max(_milliseconds(state.draw) for state in states):8.0f} ms")


if __name__ == "__main__":
    sys.exit(main())
