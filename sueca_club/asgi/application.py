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

from sueca_club.asgi.clients import HELD_BYTES, Client, Message, Receive, Send, Silent
from sueca_club.live.hub import Hub
from sueca_club.live.streams import SCOPE_KEY, Stream

# Each kind of caller has threads of its own, so that no crowd of one kind keeps another waiting. The threads
# never end, and each keeps one database connection.
THREADS = {"tables": 4, "staff": 4, "visitors": 4, "uploads": 2}
# A reply of up to this many parts is handed over at once. Only a backup has more, and waits for its reader.
REPLY_PARTS = 1024


class Application:
    def __init__(self, max_streams: int) -> None:
        django: Any = get_wsgi_application()
        self._pools: dict[str, Any] = {
            kind: WSGIMiddleware(django, threads, REPLY_PARTS) for kind, threads in THREADS.items()
        }
        self._most_streams = max_streams

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._live(receive, send)
            return
        with closing(Client(receive, send)) as client:
            try:
                kind = await _read_ahead(scope, client)
            except Silent:
                await _give_up_on(client)
            else:
                await self._answer(scope, client, kind)

    async def _live(self, receive: Receive, send: Send) -> None:
        await receive()
        self._hub = Hub(self._most_streams)
        _close_on_signal(self._hub)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await send({"type": "lifespan.shutdown.complete"})

    async def _answer(self, scope: Message, client: Client, kind: str) -> None:
        streams: list[Stream] = []

        def take(stream: Stream) -> bool:
            if self._hub.has_room_for(stream):
                streams.append(stream)
            return bool(streams)

        async def send(message: Message) -> None:
            # Django's reply to a stream is only its headers.
            if not streams or message["type"] == "http.response.start":
                await client.send(message)

        await self._pools[kind](scope | {SCOPE_KEY: take}, client.receive, send)
        if streams:
            following = asyncio.create_task(self._follow(streams[0], client))
            leaving = asyncio.create_task(client.leaves())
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


async def _read_ahead(scope: Message, client: Client) -> str:
    """Read a request's body, unless it is a large upload, and return whose threads are to answer it."""
    headers = dict(scope["headers"])
    # Django looks at who sent a large body before it reads any of it.
    if int(headers.get(b"content-length", 0)) > HELD_BYTES or (length := await client.hold_body()) is None:
        return "uploads"
    if b"transfer-encoding" in headers:
        # Django would take a body that came in chunks, with no length, for an empty one.
        kept = [one for one in scope["headers"] if one[0] not in (b"transfer-encoding", b"content-length")]
        scope["headers"] = [*kept, (b"content-length", b"%d" % length)]
    scheme = headers.get(b"authorization", b"").partition(b" ")[0].lower()
    if scheme == b"entry" or scope["path"].startswith(("/pad/", "/static/", "/healthz")):
        return "tables"
    cookies = (value for name, value in scope["headers"] if name == b"cookie")
    signed_in = any(f"{settings.SESSION_COOKIE_NAME}=".encode() in value for value in cookies)
    return "staff" if scheme or signed_in else "visitors"


async def _give_up_on(client: Client) -> None:
    refusal = {"code": "request_timeout", "detail": _("The request did not arrive whole. Send it again.")}
    headers = [(b"content-type", b"application/json"), (b"connection", b"close")]
    await client.send({"type": "http.response.start", "status": 408, "headers": headers})
    await client.send({"type": "http.response.body", "body": json.dumps(refusal).encode()})


def _close_on_signal(hub: Hub) -> None:
    """End the streams when the server is told to stop, since it waits for every open reply."""
    loop = asyncio.get_running_loop()
    handlers: dict[int, Any] = {
        number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)
    }

    def stop(number: int, frame: object) -> None:
        loop.call_soon_threadsafe(hub.close)
        handlers[number](number, frame)

    for number in handlers:
        signal.signal(number, stop)
