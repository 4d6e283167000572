"""A Redis that hangs holds each thread that asks it for seconds, and soon no thread is left to take a score.

So after a failure it is left alone for a while: the cache misses, and the sweep finds the work.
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
        return default if redis_outage.is_on() else _watched(super().get, key, default, version)

    def set(self, *args: Any, **how: Any) -> None:
        if not redis_outage.is_on():
            _watched(super().set, *args, **how)


def _watched(call: Callable[..., Any], *args: Any, **how: Any) -> Any:
    try:
        return call(*args, **how)
    except RedisError:
        redis_outage.note()
        raise
