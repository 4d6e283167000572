"""Announces changes once they are committed: in this process, and through Redis to the others.

An announcement may be lost. The database stays the truth, and the hub looks at it again at each heartbeat.
"""

import json
import logging
import os
import secrets
import time
from collections.abc import Callable, Collection
from functools import cache
from threading import Thread, local

from django.conf import settings
from django.db import transaction
from redis import Redis, RedisError

from sueca_club.live import topics
from sueca_club.live.outages import redis_outage

logger = logging.getLogger(__name__)

CHANNEL = "sueca_club.news"
RETRY_SECONDS = 2
PING_SECONDS = 5

Hearer = Callable[[Collection[str]], None]

_hearers: list[Hearer] = []
_this_start = secrets.token_hex(8)


class _Waiting(local):
    """What this thread has announced since its last commit. An import announces one topic many times."""

    def __init__(self) -> None:
        self.topics: set[str] = set()


_waiting = _Waiting()


def announce(*changed: str) -> None:
    """Say that these topics have changed, once the transaction has committed."""
    _waiting.topics.update(changed)
    transaction.on_commit(_send)


def listen(hear: Hearer) -> None:
    """Have `hear` called, from any thread, with the topics that any process announces."""
    _hearers.append(hear)
    if settings.REDIS_URL:
        Thread(target=_relay, args=(hear,), name="news", daemon=True).start()


def _send() -> None:
    changed, _waiting.topics = list(_waiting.topics), set()
    if not changed:
        return
    for hear in _hearers:
        hear(changed)
    if settings.REDIS_URL and not redis_outage.is_on():
        try:
            _redis().publish(CHANNEL, json.dumps([_this_process(), changed]))
        except RedisError as error:
            redis_outage.note()
            logger.warning("Redis is not answering (%s); other processes will find the change later.", error)


def _relay(hear: Hearer) -> None:
    """Pass on what other processes announce. Without Redis, have the database looked at instead."""
    while True:
        try:
            with _redis().pubsub() as channel:
                channel.subscribe(CHANNEL)
                while True:
                    message = channel.get_message(timeout=PING_SECONDS)
                    if message is None:
                        channel.ping()
                    elif message["type"] == "subscribe":
                        hear([topics.RECHECK])
                    elif message["type"] == "message":
                        sender, changed = json.loads(message["data"])
                        if sender != _this_process():
                            hear(changed)
        except RedisError:
            hear([topics.RECHECK])
            time.sleep(RETRY_SECONDS)


def _this_process() -> str:
    # Web processes are forked from one start, and those of two machines may have the same id.
    return f"{_this_start}.{os.getpid()}"


@cache
def _redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS)
