"""Leaving Redis alone for a while after it fails. Meanwhile the cache misses, and due work waits.

A Redis that hangs holds each calling thread for seconds, and soon no thread is left to take a score.
"""

import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends import redis
from redis import RedisError

PAUSE_SECONDS = 5


class Outage:
    def __init__(self) -> None:
        self._until = 0.0

    def note(self) -> None:
        self._until = time.monotonic() + PAUSE_SECONDS

    def is_on(self) -> bool:
        return time.monotonic() < self._until


redis_outage = Outage()


class RedisCache(redis.RedisCache):
    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        return default if redis_outage.is_on() else _noting_outage(super().get, key, default, version)

    def set(self, *args: Any, **kwargs: Any) -> None:
        if not redis_outage.is_on():
            _noting_outage(super().set, *args, **kwargs)


def _noting_outage(call: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    try:
        return call(*args, **kwargs)
    except RedisError:
        redis_outage.note()
        raise
