"""Times every public page and REST route with a short history and with one ten times as long.

Run as `python -m benchmarks.history`, or with words after it to time only the addresses that hold one. Each
site is a scratch SQLite database in a process of its own. It exits 1 when a target is missed.
"""

import gc
import platform
import re
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from multiprocessing import get_context
from multiprocessing.util import Finalize
from time import process_time
from typing import Any, NamedTuple

from django.core.cache import cache
from django.test import Client
from django.urls import URLResolver, get_resolver

from benchmarks.scratch import scratch_site

SHORT, LONG = 50, 500
MAX_FOR_TEN_TIMES, MAX_WARM_MILLISECONDS = 10, 1000
REPEATS = 3
_HEADS = ("cold", "warm", "cold", "warm", "kB", "cold", "warm", "cold", "warm", "kB")
_WIDTHS = (10, 6, 10, 6, 6, 6, 6, 10, 6, 6)


class Cost(NamedTuple):
    """Milliseconds of processor time. Cold is with the cache emptied, and warm is the next request."""

    cold: float
    warm: float
    kilobytes: float


def main(words: list[str]) -> int:
    print(f"Python {platform.python_version()} on {platform.machine()}; processor ms, least of {REPEATS}")
    with ExitStack() as stack:
        sites = [stack.enter_context(ProcessPoolExecutor(1, get_context("spawn"))) for _ in range(3)]
        building = [
            site.submit(_build, weeks) for site, weeks in zip(sites, (SHORT, LONG, None), strict=True)
        ]
        addresses = [one.result() for one in building]
        misses = list(_measure(sites, addresses, words))
    print("", *(f"MISSED: {miss}" for miss in misses), sep="\n")
    print(f"{len(misses)} targets missed." if misses else "Every target is met.")
    return 1 if misses else 0


def _measure(
    sites: list[ProcessPoolExecutor], addresses: list[dict[str, str]], words: list[str]
) -> Iterator[str]:
    titles = (f"{SHORT} tournaments", f"{LONG} tournaments", "ratio", "128-pair league")
    print(f"\n{'':46}" + "".join(map(str.rjust, titles, (16, 22, 12, 22))))
    print(f"{'':46}" + "".join(map(str.rjust, _HEADS, _WIDTHS)))
    for route in addresses[0]:
        if words and not any(word in route for word in words):
            continue
        # By turns, so that a busy spell of the machine falls on every site alike.
        turns = [
            [site.submit(_ask, own[route]).result() for site, own in zip(sites, addresses, strict=True)]
            for _ in range(REPEATS)
        ]
        if None in turns[0]:
            continue
        short, long, league = (Cost(*map(min, *costs)) for costs in zip(*turns, strict=True))
        ratios = long.cold / short.cold, long.warm / short.warm
        figures = [f"{ms:.0f}" for ms in (*short[:2], *long)] + [f"{ratio:.1f}" for ratio in ratios]
        figures += [f"{ms:.0f}" for ms in league]
        print(f"{route:46}" + "".join(map(str.rjust, figures, _WIDTHS)), flush=True)
        if max(ratios) > MAX_FOR_TEN_TIMES:
            yield f"{route} costs {max(ratios):.1f} times as much with ten times the history"
        if (warm := max(long.warm, league.warm)) > MAX_WARM_MILLISECONDS:
            yield f"{route} takes {warm:.0f} ms once warm"


def _build(weeks: int | None) -> dict[str, str]:
    """Make this process a site with a weekly club, or with a league. Returns its address for each route."""
    site = ExitStack()
    site.enter_context(scratch_site())
    # A pool's worker runs no `atexit` function.
    Finalize(None, site.close, exitpriority=0)
    # Imported late, once Django is set up on the scratch folder.
    from benchmarks import history_sites

    ids = history_sites.weekly_club(weeks) if weeks else history_sites.league()
    addresses = {}
    for route in _routes(get_resolver()):
        # The other ids are those of staff's routes and of secret links.
        if set(re.findall(r"([\w-]+)/<", route)) <= set(ids):
            address = re.sub(r"([\w-]+)/<[\w:]+>", lambda part: f"{part[1]}/{ids[part[1]]}", route)
            addresses["/" + re.sub(r"<[\w:]+>", "*", route)] = f"/{address}"
    honours = "/api/v1/clubs/*/honours/"
    return {
        **addresses,
        # These three hold the whole history in one reply.
        f"{honours}?page_size=1000": f"{addresses[honours]}?page_size=1000",
        "/api/v1/seasons/*/table/ of all time": f"/api/v1/seasons/{ids['all time']}/table/",
        "/seasons/*/ of all time": f"/seasons/{ids['all time']}/",
    }


def _routes(resolver: Any, prefix: str = "") -> Iterator[str]:
    for pattern in resolver.url_patterns:
        route = prefix + str(pattern.pattern)
        if not route.startswith(("admin/", "desk/")):
            yield from _routes(pattern, route) if isinstance(pattern, URLResolver) else [route]


def _ask(address: str) -> Cost | None:
    """What a visitor's request costs, or None if the address is not public."""
    client = Client(headers={"Host": "localhost"})
    # Its first request loads the middleware, which a running site has done already.
    client.get("/healthz")
    cache.clear()
    milliseconds = []
    for _cold_then_warm in range(2):
        gc.collect()
        start = process_time()
        reply = client.get(address)
        milliseconds.append(1000 * (process_time() - start))
        if reply.status_code != 200:
            return None
    return Cost(milliseconds[0], milliseconds[1], len(reply.getvalue()) / 1000)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
