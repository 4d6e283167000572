"""A full hall: every phone listens and every table scores, each on its own clock."""

import asyncio
from collections.abc import Callable, Coroutine
from time import perf_counter
from typing import Any

from benchmarks.hall_clients import Event, Failed
from benchmarks.hall_people import Phone, Reader, Record

# One pair in so many has a third phone, which only polls. More would slow the hall that is measured.
PAIRS_TO_A_POLLER = 16
PATIENCE_SECONDS = 900


class Hall:
    def __init__(self, event: Event) -> None:
        self.event, self.record = event, Record()
        self.errors: list[str] = []
        self.phones = [Phone(event, key, self.record) for key in event.keys.values() for _player in range(2)]
        self.pollers: list[Phone] = []
        self._tasks: list[asyncio.Task[None]] = []
        self._scoring: list[asyncio.Task[None]] = []

    async def open(self, readers: int = 0, walls: int = 0) -> None:
        """Connect everyone, and wait until every phone has its pad."""
        for phone in self.phones:
            self._start(phone.listen())
            await asyncio.sleep(0.002)
        for is_wall in [False] * readers + [True] * walls:
            reader = Reader(self.event, self.record, is_wall=is_wall)
            await reader.read()
            self._start(reader.listen())
            self._start(reader.keep_fresh())
        await self.until(lambda: all(phone.etag for phone in self.phones))

    async def add_pollers(self, every: int = PAIRS_TO_A_POLLER) -> None:
        for key in list(self.event.keys.values())[::every]:
            self.pollers.append(Phone(self.event, key, self.record, "polling"))
            await self.pollers[-1].poll()
            self._start(self.pollers[-1].keep_polling())

    def play(self, hand_seconds: float, last_round: int) -> None:
        scorers = self.phones[::2]
        self._scoring = [self._start(self._score(phone, hand_seconds, last_round)) for phone in scorers]

    def stop_play(self) -> None:
        for task in self._scoring:
            task.cancel()

    async def until_all_have(self, round_: int) -> None:
        await self.until(lambda: all(phone.rounds["pad"] >= round_ for phone in self.phones + self.pollers))

    async def until(self, holds: Callable[[], bool]) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not holds() and not self.errors:
                await asyncio.sleep(0.2)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        async def noting_errors() -> None:
            try:
                await work
            except (Failed, OSError, EOFError) as error:
                self.errors.append(repr(error))

        self._tasks.append(asyncio.create_task(noting_errors()))
        return self._tasks[-1]

    async def _score(self, phone: Phone, seconds: float, last_round: int) -> None:
        """Hands fall due by the clock, so that a slow server cannot thin out its own load."""
        due = perf_counter() + self.record.lot.uniform(0, seconds)
        while True:
            await asyncio.sleep(due - perf_counter())
            if phone.rounds["pad"] > last_round:
                return
            await phone.score()
            due += seconds
