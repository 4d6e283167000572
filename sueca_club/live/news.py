"""Announcing committed changes: in this process, and through Redis to the others.

An announcement may be lost, so the hub also checks the database at each heartbeat.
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

Listener = Callable[[Collection[str]], None]

_listeners: list[Listener] = []
_start_id = secrets.token_hex(8)


class _Pending(local):
    """The topics that this thread has announced since its last commit. An import repeats one many times."""

    def __init__(self) -> None:
        self.topics: set[str] = set()


_pending = _Pending()


def announce(*changed: str) -> None:
    """Announce that these topics have changed, once the transaction has committed."""
    _pending.topics.update(changed)
    transaction.on_commit(_send)


def listen(listener: Listener) -> None:
    """Have `listener` called, from any thread, with the topics that any process announces."""
    _listeners.append(listener)
    if settings.REDIS_URL:
        Thread(target=_relay, args=(listener,), name="news", daemon=True).start()


def _send() -> None:
    changed, _pending.topics = list(_pending.topics), set()
    if not changed:
        return
    for listener in _listeners:
        listener(changed)
    if settings.REDIS_URL and not redis_outage.is_on():
        try:
            _redis().publish(CHANNEL, json.dumps([_process_id(), changed]))
        except RedisError as error:
            redis_outage.note()
            logger.warning("Redis is not answering (%s); other processes will find the change later.", error)


def _relay(listener: Listener) -> None:
    """Pass on what other processes announce. While Redis is away, ask for a recheck of the database."""
    while True:
        try:
            with _redis().pubsub() as channel:
                channel.subscribe(CHANNEL)
                while True:
                    message = channel.get_message(timeout=PING_SECONDS)
                    if message is None:
                        channel.ping()
                    elif message["type"] == "subscribe":
                        listener([topics.RECHECK])
                    elif message["type"] == "message":
                        sender, changed = json.loads(message["data"])
                        if sender != _process_id():
                            listener(changed)
        except RedisError:
            listener([topics.RECHECK])
            time.sleep(RETRY_SECONDS)


def _process_id() -> str:
    # Forked processes share the random id, and processes on two machines may share a pid.
    return f"{_start_id}.{os.getpid()}"


@cache
def _redis() -> Redis:
    return Redis.from_url(settings.REDIS_URL, **settings.REDIS_TIMEOUTS)
