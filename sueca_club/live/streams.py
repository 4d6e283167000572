"""An open stream of server-sent events, and the feeds that fill it."""

import json
from collections import deque
from collections.abc import Collection, Mapping, Sequence
from typing import Any, ClassVar

from django.core.serializers.json import DjangoJSONEncoder

# Under this key, the server's ASGI scope has a function that takes a stream and says whether it has room.
SCOPE_KEY = "sueca_club.take_stream"


def encode(event: Mapping[str, Any]) -> bytes:
    line = json.dumps(event, cls=DjangoJSONEncoder, separators=(",", ":"))
    return f"data: {line}\n\n".encode()


class Feed:
    """Compares streams with the database and tells them what is new. Equal feeds do that together."""

    # How many streams one look takes, so that other feeds get their turn between.
    at_once: ClassVar[int] = 100_000
    # Whether it lets a moment pass in a large hall, so that a draw and the phones are served first.
    gives_way: ClassVar[bool] = False

    def look(self, streams: Sequence[Any]) -> Collection[str]:
        """Tell or end each stream, as needed. Return the topics to look at next, if any."""
        raise NotImplementedError

    def rest(self, streams: int, seconds_taken: float) -> float:
        """Return the seconds to wait after looking at so many streams."""
        return 0


class Stream:
    """One listener. A subclass remembers who it is, and what it has been told."""

    def __init__(self, feeds: Mapping[Feed, Collection[str]], *, is_visitor: bool, order: int = 0) -> None:
        # The topics that send each feed to look at it. The first feed also gives its opening event.
        self.feeds = feeds
        self.is_visitor = is_visitor
        # Streams that are told the same are kept side by side.
        self.order = order
        self.version = ""
        self.unsent: deque[bytes] = deque()
        self.ended = False

    @property
    def opening_feed(self) -> Feed:
        return next(iter(self.feeds))

    def tell(self, event: bytes) -> None:
        self.unsent.append(event)

    def end(self) -> None:
        self.ended = True

    def take_unsent(self) -> bytes:
        return b"".join([self.unsent.popleft() for _ in range(len(self.unsent))])
