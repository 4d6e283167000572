"""How often someone may ask. Each web process counts for itself, so that no request waits for Redis."""

import time
from collections import Counter

from sueca_club.access.rights import Actor
from sueca_club.exceptions import TooMany

WINDOW_SECONDS = 60
# Room for a script that enters thousands of pairs in a burst.
FOR_AN_ACCOUNT = 20_000
# A phone asks some twenty times a minute, and several may hold one key.
FOR_A_KEY = 600
# A whole hall is behind one router. Only those with no account or key are counted by address.
READS_FOR_AN_ADDRESS = 20_000
WRITES_FOR_AN_ADDRESS = 120

_counts: dict[int, Counter[tuple[str, object]]] = {}


def count_request(by: Actor, address: str, method: str | None) -> None:
    who: tuple[str, object]
    if by.user:
        who, most = ("account", by.user.pk), FOR_AN_ACCOUNT
    elif holder := by.entry or by.friendly:
        who, most = ("key", holder.key), FOR_A_KEY
    elif method in ("GET", "HEAD"):
        who, most = ("reads", address), READS_FOR_AN_ADDRESS
    else:
        who, most = ("writes", address), WRITES_FOR_AN_ADDRESS
    window, gone = divmod(int(time.monotonic()), WINDOW_SECONDS)
    if (counts := _counts.get(window)) is None:
        forget()
        counts = _counts.setdefault(window, Counter())
    # Threads may lose a count to one another, which costs less than a lock.
    counts[who] += 1
    if counts[who] > most:
        raise TooMany(WINDOW_SECONDS - gone)


def forget() -> None:
    _counts.clear()
