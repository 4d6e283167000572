"""The desk and the phones, over HTTP. The client is bare, to leave the processor to the server."""

import asyncio
import json
from collections.abc import AsyncIterator
from dataclasses import dataclass
from random import Random
from time import perf_counter
from typing import Any, Self

from benchmarks.hall_programs import Site
from engine.rating import HAND_SD
from engine.rules import HALF_PACK, PACK_POINTS
from engine.scoring import IMPOSSIBLE_POINTS

API = "/api/v1/"
PATIENCE_SECONDS = 120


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
        self._turn = asyncio.Lock()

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

    async def _exchange(self, request: bytes) -> tuple[int, dict[str, str], bytes]:
        if self._streams is None or self._streams[0].at_eof():
            self.close()
            self._streams = await asyncio.open_connection("127.0.0.1", self.site.port)
        reader, writer = self._streams
        writer.write(request)
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
        status = int(first.split()[1])
        length = 0 if status == 304 else int(headers.get("content-length", 0))
        body = await reader.readexactly(length)
        if "transfer-encoding" in headers:
            while length := int(await reader.readline(), 16):
                body += (await reader.readexactly(length + 2))[:-2]
            await reader.readline()
        return status, headers, body

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None


class Phone(Client):
    """Does as the score pad does."""

    def __init__(self, site: Site, key: str) -> None:
        super().__init__(site, f"Entry {key}")
        self.etag = ""
        self.seat: dict[str, Any] | None = None

    async def poll(self) -> Reply:
        reply = await self.send("GET", f"{API}pad/", etag=self.etag)
        if reply.status == 200:
            self.etag, self.seat = reply.headers["etag"], reply.data["next"]
        return reply

    async def score(self, sheet: dict[str, Any], lot: Random) -> Reply:
        """Send the next hand of a sheet, which is brought up to date."""
        number, points = _hands_on(sheet) + 1, min(IMPOSSIBLE_POINTS)
        while points in IMPOSSIBLE_POINTS or not 0 <= points <= PACK_POINTS:
            points = round(lot.gauss(HALF_PACK, HAND_SD))
        hand = {"key": f"hand-{number}", "number": number, "points_a": points, "revision": sheet["revision"]}
        reply = await self.send("POST", f"{API}matches/{sheet['id']}/hands/", hand)
        sheet.update(reply.data)
        if reply.status != 201 or _hands_on(sheet) != number:
            raise Failed(f"Hand {number} of match {sheet['id']} was not stored once.")
        self.etag = ""
        return reply


def _hands_on(sheet: dict[str, Any]) -> int:
    return sum(len(rubber["hands"]) for rubber in sheet["rubbers"])


class Event:
    """A Swiss tournament of classic rubbers that draws its rounds by itself."""

    def __init__(self, site: Site, stage: int) -> None:
        self.site, self.stage = site, f"{API}stages/{stage}/"
        self.desk = Client(site, f"Token {site.token}")
        self.tournament = 0
        self.keys: dict[int, str] = {}
        self.lot = Random(0)

    @classmethod
    async def begin(cls, site: Site, pairs: int, rounds: int) -> Self:
        desk = Client(site, f"Token {site.token}")
        plan = {"name": "Cup", "stages": [{"format": "swiss", "rounds": rounds}]}
        cup = (await desk.send("POST", f"{API}clubs/hall/tournaments/", plan)).data
        for number in range(pairs):
            players = [{"name": f"{name} {cup['id']}.{number}"} for name in ("Ana Sousa", "Rui Lopes")]
            await desk.send("POST", f"{API}tournaments/{cup['id']}/entries/", {"players": players})
        desk.close()
        return await cls(site, cup["stages"][0]["id"]).take_over(cup["id"], 1, rounds)

    async def take_over(self, tournament: int, next_round: int, rounds: int) -> Self:
        self.tournament, page, more = tournament, 1, True
        while more:
            path = f"{API}tournaments/{tournament}/entries/?page_size=1000&page={page}"
            listed = (await self.desk.send("GET", path)).data
            self.keys |= {entry["id"]: entry["key"] for entry in listed["results"]}
            page, more = page + 1, listed["next"]
        await self.desk.send("PATCH", self.stage, {"rounds": rounds, "auto_draw": True})
        await self.desk.send("POST", f"{self.stage}rounds/", {"number": next_round, "publish": True})
        await self.published(next_round)
        return self

    async def published(self, number: int) -> float:
        """The moment at which the desk first sees that round in play."""
        deadline = perf_counter() + PATIENCE_SECONDS
        while perf_counter() < deadline:
            rounds = (await self.desk.send("GET", f"{self.stage}rounds/")).data["results"]
            if any(one["number"] == number and one["state"] == "published" for one in rounds):
                return perf_counter()
            await asyncio.sleep(0.05)
        raise Failed(f"Round {number} was not published.")

    async def hands_of(self, number: int) -> AsyncIterator[Reply]:
        """Play a round as fast as one phone after another can. It ends with the last result."""
        await self.published(number)
        for match in (await self.desk.send("GET", f"{self.stage}rounds/{number}/")).data["matches"]:
            phone, sheet = Phone(self.site, self.keys[match["a"]]), match | {"rubbers": []}
            # A phone is connected before it scores.
            await phone.send("GET", "/healthz")
            while not sheet["finished"]:
                yield await phone.score(sheet, self.lot)
            phone.close()
