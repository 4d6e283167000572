"""Reading from and writing to a client that may fall silent, without letting it hold a thread."""

import asyncio
from collections.abc import Awaitable, Callable
from tempfile import SpooledTemporaryFile
from typing import Any

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

# How long a client may send nothing in mid-request, or take nothing of a reply.
SILENCE_SECONDS = 20
# A body up to this size is read whole before Django sees the request. Only an archive is larger.
MAX_BUFFERED_BYTES = 10_000_000
IN_MEMORY_BYTES = CHUNK_BYTES = 2**18


class ClientSilent(OSError):
    """The client left, or stopped sending, in the middle of its request."""


class Client:
    """The connection of one request. It wraps ASGI's `receive` and `send` with a timeout."""

    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive, self._send = receive, send
        self._buffer = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115 - see `close`
        self._more_to_come = True
        self.is_gone = False

    async def buffer_body(self) -> int | None:
        """Read the body into the buffer and return its length, or None if it is too long to read whole."""
        while self._more_to_come and self._buffer.tell() <= MAX_BUFFERED_BYTES:
            self._buffer.write(await self._next_chunk())
        length = self._buffer.tell()
        self._buffer.seek(0)
        return None if self._more_to_come else length

    async def receive(self) -> Message:
        chunk = self._buffer.read(CHUNK_BYTES)
        if not chunk and self._more_to_come:
            chunk = await self._next_chunk()
        return {"type": "http.request", "body": chunk, "more_body": bool(chunk) or self._more_to_come}

    async def send(self, message: Message) -> None:
        """Send a part of the reply. Once the client has gone it is dropped, so that its thread can finish."""
        if self.is_gone:
            return
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                await self._send(message)
        except (OSError, RuntimeError):
            self.is_gone = True

    async def wait_for_disconnect(self) -> None:
        while (await self._receive())["type"] != "http.disconnect":
            pass

    def close(self) -> None:
        self._buffer.close()

    async def _next_chunk(self) -> bytes:
        try:
            async with asyncio.timeout(SILENCE_SECONDS):
                message = await self._receive()
        except TimeoutError as error:
            raise ClientSilent from error
        if message["type"] == "http.disconnect":
            raise ClientSilent
        self._more_to_come = message.get("more_body", False)
        return bytes(message.get("body", b""))
