"""An open stream of server-sent events, and the feeds that fill it."""

import json
from collections import deque
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar

from django.core.serializers.json import DjangoJSONEncoder

# The ASGI scope has a function under this key, which hands a stream to the hub and says whether it fitted.
SCOPE_KEY = "sueca_club.take_stream"


def encode(event: Mapping[str, Any]) -> bytes:
    line = json.dumps(event, cls=DjangoJSONEncoder, separators=(",", ":"))
    return f"data: {line}\n\n".encode()


class Feed:
    """A source of events, which compares streams with the database. Equal feeds share their queries."""

    # The most streams in one call of `refresh`, so that other feeds can run in between.
    batch_size: ClassVar[int] = 100_000
    # Whether it waits a moment in a large hall, so that a draw and the phones are served first.
    yields_to_draws: ClassVar[bool] = False

    def refresh(self, streams: Sequence[Any]) -> Collection[str]:
        """Send each stream its news, or end it. Return any topics to refresh next."""
        raise NotImplementedError

    def pause_before(self, streams: int) -> float:
        """Return how many seconds a feed that yields to draws waits, at least, with this many streams due."""
        return 0

    def pause_after(self, streams: int, seconds_taken: float) -> float:
        """Return how many seconds to wait after refreshing this many streams."""
        return 0


class Stream:
    """One client's open stream. A subclass remembers who the client is, and what it has been sent."""

    def __init__(self, feeds: Mapping[Feed, Collection[str]], *, is_visitor: bool, order: int = 0) -> None:
        # For each feed, the topics that make it refresh this stream. The first also sends the opening event.
        self.feeds = feeds
        self.is_visitor = is_visitor
        # Streams are sorted by this, so that those with the same news are refreshed together.
        self.order = order
        self.version = ""
        self.unsent: deque[bytes] = deque()
        self.ended = False

    @property
    def opening_feed(self) -> Feed:
        return next(iter(self.feeds))

    def send(self, event: bytes) -> None:
        self.unsent.append(event)

    def end(self) -> None:
        self.ended = True

    def take_unsent(self) -> bytes:
        return b"".join([self.unsent.popleft() for _ in range(len(self.unsent))])
