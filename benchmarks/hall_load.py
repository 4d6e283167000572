"""A full hall: every phone polls and every table scores, each on its own clock, through whole rounds."""

import asyncio
import html
import json
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from time import perf_counter

from benchmarks.hall_clients import Client, Event, Failed, Phone

HAND_SECONDS = 18
PAGE_SECONDS = 5
SCREEN_SECONDS = 4
SCREENS = 2
_POLL_HEADERS = re.compile(rb'(?:hx|data)-headers="([^"]+)"')


class Load:
    def __init__(self, event: Event) -> None:
        self.event = event
        self.seconds: defaultdict[str, list[float]] = defaultdict(list)
        self.errors: list[str] = []
        self.next_round_seconds: list[float] = []
        self._results: Counter[int] = Counter()
        self._last_results: asyncio.Queue[tuple[int, float]] = asyncio.Queue()
        self._etags: dict[Client, str] = {}
        self._over = False

    async def run(self, rounds: int, poll_seconds: float, *, with_pages: bool) -> None:
        """Until every phone has had its turn to hear of the round after these."""
        event, site = self.event, self.event.site
        clients: list[Client] = []
        habits: list[tuple[float, Callable[[], Awaitable[str]]]] = []
        for key in event.keys.values():
            scorer, partner = Phone(site, key), Phone(site, key)
            clients += [scorer, partner]
            habits += [(poll_seconds, partial(self._poll, phone)) for phone in (scorer, partner)]
            habits.append((HAND_SECONDS, partial(self._score, scorer)))
        if with_pages:
            home = f"/tournaments/{event.tournament}/"
            readers = [(PAGE_SECONDS, home, "public page")] * len(event.keys)
            for seconds, path, kind in readers + [(SCREEN_SECONDS, f"{home}hall/", "hall screen")] * SCREENS:
                clients.append(Client(site))
                habits.append((seconds, partial(self._read, clients[-1], path, kind)))
        async with asyncio.TaskGroup() as tasks:
            running = [tasks.create_task(self._every(*habit)) for habit in habits]
            for _ in range(rounds):
                number, sent_at = await asyncio.wait_for(self._last_results.get(), 40 * HAND_SECONDS)
                self.next_round_seconds.append(await event.published(number + 1) - sent_at)
            self._over = True
            await asyncio.sleep(poll_seconds + 1)
            for task in running:
                task.cancel()
        for client in clients:
            client.close()

    async def _every(self, seconds: float, act: Callable[[], Awaitable[str]]) -> None:
        """Timed from when it was due, so that a slow server cannot thin out its own load."""
        due = perf_counter() + self.event.lot.uniform(0, seconds)
        while True:
            await asyncio.sleep(due - perf_counter())
            try:
                if kind := await act():
                    self.seconds[kind].append(perf_counter() - due)
            except Failed as error:
                self.errors.append(str(error))
            due += seconds

    async def _poll(self, phone: Phone) -> str:
        return "unchanged poll" if (await phone.poll()).status == 304 else "changed poll"

    async def _score(self, phone: Phone) -> str:
        if self._over or not phone.seat or phone.seat["side"] != "a" or phone.seat["sheet"]["finished"]:
            return ""
        sheet = phone.seat["sheet"]
        reply = await phone.score(sheet, self.event.lot)
        self._results[sheet["round"]] += sheet["finished"]
        if self._results[sheet["round"]] == len(self.event.keys) // 2:
            self._last_results.put_nowait((sheet["round"], reply.sent_at))
        self.seconds["hand"].append(reply.seconds)
        # The pad asks for its view again as soon as a hand is sent.
        self.seconds["changed poll"].append((await phone.poll()).seconds)
        return ""

    async def _read(self, client: Client, path: str, kind: str) -> str:
        reply = await client.send("GET", path, etag=self._etags.get(client, ""))
        if reply.status == 200:
            page = reply.body
            if reply.headers.get("content-encoding") == "gzip":
                page = zlib.decompressobj(wbits=31).decompress(page, 10_000)
            if (found := _POLL_HEADERS.search(page)) is None:
                raise Failed(f"{path} does not poll.")
            self._etags[client] = json.loads(html.unescape(found[1].decode()))["If-None-Match"]
        return kind
