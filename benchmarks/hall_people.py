"""Phones and readers that do as the site's own scripts do, and note how long each waited."""

import asyncio
import html
import json
import re
import zlib
from collections import defaultdict
from contextlib import suppress
from random import Random
from time import perf_counter
from typing import Any

from benchmarks.hall_clients import API, Client, Event, Failed
from engine.rating import HAND_SD
from engine.rules import HALF_PACK, PACK_POINTS
from engine.scoring import IMPOSSIBLE_POINTS

# What a pad was asked to keep to in a hall of this size, before there were streams.
POLL_SECONDS = 10
_POLL_HEADERS = re.compile(rb'(?:hx|data)-headers="([^"]+)"')


class Record:
    """When things were sent, and how long it took until people had them."""

    def __init__(self) -> None:
        self.lot = Random(0)
        self.waits: defaultdict[str, list[float]] = defaultdict(list)
        # By match and number: when the hand was entered, and on which phone.
        self.hands: dict[tuple[int, int], tuple[float, Client]] = {}
        # By round: when the latest of its results was entered.
        self.last_result: dict[int, float] = {}

    def note(self, kind: str, since: float) -> None:
        self.waits[kind].append(perf_counter() - since)


def hands_on(sheet: dict[str, Any]) -> int:
    return sum(len(rubber["hands"]) for rubber in sheet["rubbers"])


class Phone(Client):
    def __init__(self, event: Event, key: str, record: Record, way: str = "live") -> None:
        super().__init__(event.site, f"Entry {key}")
        self.record, self.way = record, way
        self.etag = ""
        self.seat: dict[str, Any] | None = None
        # The latest round of which it has its table, and its whole pad.
        self.rounds = {"table": 0, "pad": 0}
        self._hands_seen: defaultdict[int, int] = defaultdict(int)

    async def listen(self) -> None:
        async for event in self.events(f"{API}pad/events/"):
            if "owner" in event:
                self._show(event, event["version"])
            elif "round" in event:
                self._learn("table", event["round"])

    async def keep_polling(self) -> None:
        await asyncio.sleep(self.record.lot.uniform(0, POLL_SECONDS))
        while True:
            await self.poll()
            await asyncio.sleep(POLL_SECONDS)

    async def poll(self) -> None:
        reply = await self.send("GET", f"{API}pad/", etag=self.etag)
        if reply.status == 200:
            self._show(reply.data, reply.headers["etag"])

    async def score(self) -> None:
        """Enter the next hand, if this is side a of a match in play."""
        if not self.seat or self.seat["side"] != "a" or self.seat["sheet"]["finished"]:
            return
        sheet, entered, points = self.seat["sheet"], perf_counter(), min(IMPOSSIBLE_POINTS)
        while points in IMPOSSIBLE_POINTS or not 0 <= points <= PACK_POINTS:
            points = round(self.record.lot.gauss(HALF_PACK, HAND_SD))
        number = hands_on(sheet) + 1
        self.record.hands[sheet["id"], number] = entered, self
        hand = {"key": f"hand-{number}", "number": number, "points_a": points, "revision": sheet["revision"]}
        reply = await self.send("POST", f"{API}matches/{sheet['id']}/hands/", hand)
        if reply.status != 201 or hands_on(reply.data) != number:
            raise Failed(f"Hand {number} of match {sheet['id']} was not stored once.")
        self.record.note("hand acknowledged", entered)
        if reply.data["finished"]:
            self.record.last_result[sheet["round"]] = entered
        if self.seat and self.seat["sheet"]["id"] == sheet["id"]:
            self.seat["sheet"] = reply.data

    def _show(self, pad: dict[str, Any], etag: str) -> None:
        is_first, self.etag, self.seat = not self.etag, etag, pad["next"]
        for sheet in (seat["sheet"] for seat in (pad["next"], pad["last"]) if seat):
            for number in range(self._hands_seen[sheet["id"]] + 1, hands_on(sheet) + 1):
                entered, phone = self.record.hands.get((sheet["id"], number), (0, self))
                if phone is not self and not is_first:
                    self.record.note(f"hand to another phone, {self.way}", entered)
                self._hands_seen[sheet["id"]] = number
        for what in self.rounds if self.seat else ():
            self._learn(what, pad["next"]["sheet"]["round"])

    def _learn(self, what: str, round_: int) -> None:
        if round_ > self.rounds[what]:
            self.rounds[what] = round_
            if since := self.record.last_result.get(round_ - 1):
                self.record.note(f"new round's {what}, {self.way}", since)


class Reader(Client):
    """Has the tournament's public page open, or is a screen on the wall."""

    def __init__(self, event: Event, record: Record, *, is_wall: bool = False) -> None:
        super().__init__(event.site)
        self.record, self.kind = record, "wall" if is_wall else "public page"
        self.page = f"/tournaments/{event.tournament}/{'hall/' * is_wall}"
        self.stream = f"{API}tournaments/{event.tournament}/events/{'?screen=true' * is_wall}"
        self.etag, self.spread, self._kept_until = "", 0, 0.0
        self._due, self._sooner = float("inf"), asyncio.Event()

    async def listen(self) -> None:
        version = ""
        async for event in self.events(self.stream):
            if event["version"] != version:
                version, self.spread = event["version"], event["spread"]
                wait = max(self._kept_until - perf_counter(), 0) if event["scores_only"] else 0
                self._plan(wait + self.record.lot.uniform(0, self.spread))

    async def keep_fresh(self) -> None:
        while True:
            while (wait := self._due - perf_counter()) > 0:
                self._sooner.clear()
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._sooner.wait(), min(wait, 3600))
            self._due, began = float("inf"), perf_counter()
            if behind := await self.read():
                self._plan(behind + self.record.lot.uniform(0, self.spread and max(self.spread, behind)))
            self._kept_until = perf_counter() + behind
            self.record.note(f"{self.kind} fetched", began)
            await asyncio.sleep(min(4 * (perf_counter() - began), 3))

    async def read(self) -> int:
        """Fetch the page, and return the seconds after which to ask again, if it was behind."""
        reply = await self.send("GET", self.page, etag=self.etag)
        if reply.status == 200:
            page = reply.body
            if reply.headers.get("content-encoding") == "gzip":
                page = zlib.decompressobj(wbits=31).decompress(page, 10_000)
            if (found := _POLL_HEADERS.search(page)) is None:
                raise Failed(f"{self.page} does not keep itself up to date.")
            self.etag = json.loads(html.unescape(found[1].decode()))["If-None-Match"]
        return int(reply.headers.get("poll-interval", 0))

    def _plan(self, seconds: float) -> None:
        self._due = min(self._due, perf_counter() + seconds)
        self._sooner.set()
