"""The hub, which keeps the open streams of one process up to date.

Streams live on the event loop, and hold no thread or database connection. One thread queries the database for
all of them, so no stream is ever sent an older state after a newer one.
"""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import AsyncGenerator, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor

from django.db import close_old_connections

from sueca_club.live import news, topics
from sueca_club.live.streams import Feed, Stream, encode

logger = logging.getLogger(__name__)

HEARTBEAT_SECONDS = 10
# A feed that gives way to a draw waits a second for this many open streams: a larger hall draws more slowly.
STREAMS_PER_SECOND = 2000


class Hub:
    """Run the feeds of the open streams when their topics change. Use it only on the running event loop."""

    def __init__(self, max_streams: int) -> None:
        self._max_streams = max_streams
        self._visitors = 0
        self._open: dict[Stream, asyncio.Event] = {}
        self._by_topic: defaultdict[str, defaultdict[Feed, set[Stream]]] = defaultdict(
            lambda: defaultdict(set)
        )
        self._due: dict[Feed, set[Stream]] = {}
        self._thread = ThreadPoolExecutor(1, "streams")
        self._tasks = {asyncio.create_task(self._send_heartbeats())}
        self._loop = asyncio.get_running_loop()
        news.listen(self._on_announcement)

    def has_room_for(self, stream: Stream) -> bool:
        """Say whether this stream may open. Visitors get half the room, so they cannot keep phones out."""
        too_many_visitors = stream.is_visitor and self._visitors >= self._max_streams // 2
        return len(self._open) < self._max_streams and not too_many_visitors

    async def follow(self, stream: Stream) -> AsyncGenerator[bytes, None]:
        """Yield a stream's events until it is ended."""
        ready = self._join(stream)
        try:
            while not stream.ended:
                await ready.wait()
                ready.clear()
                if events := stream.take_unsent():
                    yield events
        finally:
            self._leave(stream)

    def close(self) -> None:
        """End every stream, and take no more."""
        self._max_streams = 0
        for stream, ready in self._open.items():
            stream.end()
            ready.set()

    def _join(self, stream: Stream) -> asyncio.Event:
        self._open[stream] = asyncio.Event()
        self._visitors += stream.is_visitor
        for feed, feed_topics in stream.feeds.items():
            for topic in feed_topics:
                self._by_topic[topic][feed].add(stream)
        self._schedule(stream.opening_feed, [stream])
        return self._open[stream]

    def _leave(self, stream: Stream) -> None:
        del self._open[stream]
        self._visitors -= stream.is_visitor
        for feed, feed_topics in stream.feeds.items():
            for topic in feed_topics:
                feeds = self._by_topic[topic]
                feeds[feed].discard(stream)
                if not feeds[feed]:
                    del feeds[feed]
                if not feeds:
                    del self._by_topic[topic]

    def _on_announcement(self, changed: Collection[str]) -> None:
        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._wake, changed)

    def _wake(self, changed: Collection[str]) -> None:
        for topic in changed:
            for feed, streams in self._by_topic.get(topic, {}).items():
                self._schedule(feed, streams)

    def _schedule(self, feed: Feed, streams: Collection[Stream]) -> None:
        if feed not in self._due:
            self._due[feed] = set()
            task = asyncio.create_task(self._run(feed))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        self._due[feed].update(streams)

    async def _run(self, feed: Feed) -> None:
        """Have a feed refresh its due streams until none is left. Announcements meanwhile are merged."""
        while self._due[feed]:
            if feed.yields_to_draws:
                for_draw = len(self._open) / STREAMS_PER_SECOND
                await asyncio.sleep(max(for_draw, feed.pause_before(len(self._due[feed]))))
            due = sorted(self._due[feed] & self._open.keys(), key=lambda stream: stream.order)
            self._due[feed], began = set(), time.monotonic()
            for start in range(0, len(due), feed.batch_size):
                await self._refresh(feed, due[start : start + feed.batch_size])
            await asyncio.sleep(feed.pause_after(len(due), time.monotonic() - began))
        del self._due[feed]

    async def _refresh(self, feed: Feed, streams: Sequence[Stream]) -> None:
        self._wake(await self._loop.run_in_executor(self._thread, _refresh_safely, feed, streams))
        for stream in streams:
            if (stream.unsent or stream.ended) and stream in self._open:
                self._open[stream].set()

    async def _send_heartbeats(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            for stream, ready in self._open.items():
                if stream.version:
                    stream.send(encode({"version": stream.version}))
                    ready.set()
            self._wake([topics.RECHECK])


def _refresh_safely(feed: Feed, streams: Sequence[Stream]) -> Collection[str]:
    """Have a feed refresh streams, and end them if it fails. Their clients then poll and see the error."""
    try:
        close_old_connections()
        return feed.refresh([stream for stream in streams if not stream.ended])
    except Exception:
        logger.exception("%s could not be brought up to date.", feed)
        for stream in streams:
            stream.end()
        return ()
