"""Quick work goes one thread after another.

Threads hand the interpreter to each other at every step of a query. With eight at work on SQLite the handing
over costs nearly as much as the work, so a busy hall would be served more slowly than by one thread.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition, Lock
from time import monotonic

REQUEST_SECONDS = 0.03
# Every phone is waiting for a draw, and polls that ran beside it would make it three times as long.
DRAW_SECONDS = 0.6


class Turns:
    def __init__(self) -> None:
        self._over, self._ends = Condition(), 0.0
        # Held by whoever is next, so that a thread whose turn has just ended cannot take another first.
        self._next = Lock()

    @contextmanager
    def take(self, seconds: float) -> Iterator[None]:
        """Work that outlasts its turn carries on beside the others, so it holds nobody up for longer."""
        with self._next, self._over:
            while (left := self._ends - monotonic()) > 0:
                self._over.wait(left)
            self._ends = own = monotonic() + seconds
        try:
            yield
        finally:
            with self._over:
                if self._ends == own:
                    self._ends = 0.0
                    self._over.notify()
