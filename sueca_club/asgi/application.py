"""The ASGI application. It reads a request, gives it to Django, and keeps it open if it is for a stream."""

import asyncio
import json
import signal
from contextlib import aclosing, closing
from typing import Any

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.utils.translation import gettext as _

from sueca_club.asgi.clients import MAX_BUFFERED_BYTES, Client, ClientSilent, Message, Receive, Send
from sueca_club.live.hub import Hub
from sueca_club.live.streams import SCOPE_KEY, Stream

# Each kind of caller has its own pool of threads, so that a crowd of one kind keeps no other waiting.
# The threads never end, and each keeps one database connection.
# A whole hall's public pages refresh together. With more than one thread, they would crowd out the phones.
THREADS = {"tables": 4, "staff": 4, "visitors": 3, "refreshes": 1, "uploads": 2}
# A reply of up to this many parts frees its thread at once. Only a backup has more, and waits for its client.
REPLY_PARTS = 1024


class Application:
    def __init__(self, max_streams: int) -> None:
        django: Any = get_wsgi_application()
        self._pools: dict[str, Any] = {
            pool: WSGIMiddleware(django, threads, REPLY_PARTS) for pool, threads in THREADS.items()
        }
        self._max_streams = max_streams

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._lifespan(receive, send)
            return
        with closing(Client(receive, send)) as client:
            try:
                pool = await _buffer_and_choose_pool(scope, client)
            except ClientSilent:
                await _send_timeout(client)
            else:
                await self._answer(scope, client, pool)

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        self._hub = Hub(self._max_streams)
        _close_on_signal(self._hub)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})

    async def _answer(self, scope: Message, client: Client, pool: str) -> None:
        """Have Django answer a request. If the view opens a stream, send its events until one end stops."""
        streams: list[Stream] = []

        def take_stream(stream: Stream) -> bool:
            if self._hub.has_room_for(stream):
                streams.append(stream)
            return bool(streams)

        async def send(message: Message) -> None:
            # Django's reply to a stream is only its headers.
            if not streams or message["type"] == "http.response.start":
                await client.send(message)

        await self._pools[pool](scope | {SCOPE_KEY: take_stream}, client.receive, send)
        if streams:
            following = asyncio.create_task(self._follow(streams[0], client))
            leaving = asyncio.create_task(client.wait_for_disconnect())
            try:
                await asyncio.wait([following, leaving], return_when=asyncio.FIRST_COMPLETED)
            finally:
                following.cancel()
                leaving.cancel()

    async def _follow(self, stream: Stream, client: Client) -> None:
        async with aclosing(self._hub.follow(stream)) as events:
            async for event in events:
                await client.send({"type": "http.response.body", "body": event, "more_body": True})
                if client.is_gone:
                    return
        await client.send({"type": "http.response.body", "body": b""})


async def _buffer_and_choose_pool(scope: Message, client: Client) -> str:
    """Buffer a request's body, unless it is a large upload, and return the pool that is to answer it."""
    headers = dict(scope["headers"])
    # Django looks at who sent a large body before it reads any of it.
    declared = int(headers.get(b"content-length", 0))
    if declared > MAX_BUFFERED_BYTES or (length := await client.buffer_body()) is None:
        return "uploads"
    if b"transfer-encoding" in headers:
        # Django would take a body that came in chunks, with no length, for an empty one.
        kept = [pair for pair in scope["headers"] if pair[0] not in (b"transfer-encoding", b"content-length")]
        scope["headers"] = [*kept, (b"content-length", b"%d" % length)]
    scheme = headers.get(b"authorization", b"").partition(b" ")[0].lower()
    if scheme == b"entry" or scope["path"].startswith(("/pad/", "/static/", "/healthz")):
        return "tables"
    cookies = (value for name, value in scope["headers"] if name == b"cookie")
    signed_in = any(f"{settings.SESSION_COOKIE_NAME}=".encode() in value for value in cookies)
    if scheme or signed_in:
        return "staff"
    is_refresh = b"if-none-match" in headers and not scope["path"].startswith("/api/")
    return "refreshes" if is_refresh else "visitors"


async def _send_timeout(client: Client) -> None:
    refusal = {"code": "request_timeout", "detail": _("The request did not arrive whole. Send it again.")}
    headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
    await client.send({"type": "http.response.start", "status": 408, "headers": headers})
    await client.send({"type": "http.response.body", "body": json.dumps(refusal).encode()})


def _close_on_signal(hub: Hub) -> None:
    """End the streams when the server is told to stop, since it waits for every open reply."""
    loop = asyncio.get_running_loop()
    handlers: dict[int, Any] = {}

    def stop(number: int, frame: object) -> None:
        loop.call_soon_threadsafe(hub.close)
        handlers[number](number, frame)

    for number in (signal.SIGINT, signal.SIGTERM):
        handlers[number] = signal.getsignal(number)
        signal.signal(number, stop)
