"""Requests and streams over HTTP, and the event that they are about.

The client is bare, to leave the processor to the server.
"""

import asyncio
import json
import sys
from collections.abc import AsyncIterator
from dataclasses import dataclass
from time import perf_counter
from typing import Any, Self

from benchmarks.hall_programs import Site

API = "/api/v1/"
PATIENCE_SECONDS = 120
# The server closes a connection that has been idle for 30 seconds.
IDLE_SECONDS = 29


class Failed(Exception):
    """A reply that a healthy site does not give."""


@dataclass(frozen=True)
class Reply:
    status: int
    headers: dict[str, str]
    body: bytes
    sent_at: float
    seconds: float

    @property
    def data(self) -> Any:
        return json.loads(self.body)


class Client:
    """One connection that is kept open, with one exchange at a time."""

    def __init__(self, site: Site, authorization: str = "") -> None:
        self.site = site
        self._always = "Host: localhost\r\nAccept: */*\r\nAccept-Encoding: gzip\r\nAccept-Language: pt-PT\r\n"
        self._always += f"Authorization: {authorization}\r\n" if authorization else ""
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._turn, self._answered_at = asyncio.Lock(), 0.0

    async def send(self, method: str, path: str, body: object = None, etag: str = "") -> Reply:
        content = b"" if body is None else json.dumps(body).encode()
        head = f"{method} {path} HTTP/1.1\r\n{self._always}"
        head += f"If-None-Match: {etag}\r\n" if etag else ""
        head += f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n" if content else ""
        start = perf_counter()
        async with self._turn:
            try:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    status, headers, answer = await self._exchange(f"{head}\r\n".encode() + content)
            except (OSError, EOFError) as error:
                self.close()
                raise Failed(f"{method} {path}: {error!r}") from error
        if status >= 400:
            raise Failed(f"{method} {path}: {status} {answer[:200]!r}")
        return Reply(status, headers, answer, start, perf_counter() - start)

    async def _head_of_reply(self, request: bytes) -> tuple[asyncio.StreamReader, bytes]:
        """Send a request. Like a browser, repeat a GET if an idle connection closes just then."""
        is_reused = self._streams is not None and not self._streams[0].at_eof()
        if self._streams is None or not is_reused:
            self.close()
            self._streams = await asyncio.open_connection("127.0.0.1", self.site.port)
        reader, writer = self._streams
        writer.write(request)
        try:
            return reader, await reader.readuntil(b"\r\n\r\n")
        except (ConnectionResetError, asyncio.IncompleteReadError):
            was_idle = perf_counter() - self._answered_at > IDLE_SECONDS
            if not (is_reused and was_idle and request.startswith(b"GET")):
                raise
        self.close()
        return await self._head_of_reply(request)

    async def _exchange(self, request: bytes) -> tuple[int, dict[str, str], bytes]:
        reader, head = await self._head_of_reply(request)
        first, *lines = head.decode().strip().split("\r\n")
        headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
        status = int(first.split()[1])
        length = 0 if status == 304 else int(headers.get("content-length", 0))
        body = await reader.readexactly(length)
        if "transfer-encoding" in headers:
            while length := int(await reader.readline(), 16):
                body += (await reader.readexactly(length + 2))[:-2]
            await reader.readline()
        self._answered_at = perf_counter()
        return status, headers, body

    async def events(self, path: str) -> AsyncIterator[dict[str, Any]]:
        """Yield a stream's events, from a connection of its own. A healthy site never ends it."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.site.port)
        try:
            writer.write(f"GET {path} HTTP/1.1\r\n{self._always}\r\n".encode())
            if b" 200 " not in (head := await reader.readuntil(b"\r\n\r\n"))[:15]:
                raise Failed(f"GET {path}: {head[:15]!r}")
            rest = b""
            while length := int(await reader.readline() or b"0", 16):
                *lines, rest = (rest + (await reader.readexactly(length + 2))[:-2]).split(b"\n\n")
                for line in lines:
                    yield json.loads(line.removeprefix(b"data:"))
            raise Failed(f"The stream of {path} ended.")
        finally:
            writer.close()

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None


class Event:
    """A Swiss tournament of classic rubbers that draws its rounds by itself."""

    def __init__(self, site: Site, tournament: int, stage: int) -> None:
        self.site, self.tournament, self.stage = site, tournament, f"{API}stages/{stage}/"
        self.desk = Client(site, f"Token {site.token}")
        self.keys: dict[int, str] = {}

    @classmethod
    async def after(cls, site: Site, pairs: int, played: int, rounds: int) -> Self:
        """Make an event with so many rounds played, and the next one published."""
        ids = site.run(sys.executable, "-m", "benchmarks.hall_history", str(pairs), str(played))
        event = cls(site, *map(int, ids.split()))
        page, more = 1, True
        while more:
            path = f"{API}tournaments/{event.tournament}/entries/?page_size=1000&page={page}"
            listed = (await event.desk.send("GET", path)).data
            event.keys |= {entry["id"]: entry["key"] for entry in listed["results"]}
            page, more = page + 1, listed["next"]
        await event.desk.send("PATCH", event.stage, {"rounds": rounds, "auto_draw": True})
        await event.desk.send("POST", f"{event.stage}rounds/", {"number": played + 1, "publish": True})
        async with asyncio.timeout(PATIENCE_SECONDS):
            while (await event.desk.send("GET", f"{event.stage}rounds/")).data["results"][-1][
                "state"
            ] != "published":
                await asyncio.sleep(0.2)
        return event
