"""Caching a value so that it is computed once for all who ask. With the cache down, each computes it."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from threading import RLock
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from django.core.cache import cache
from django.db import connection
from redis import RedisError

from sueca_club.queries import versions

logger = logging.getLogger(__name__)
T = TypeVar("T")

COPY_SECONDS = 120

_locks: WeakValueDictionary[str, RLock] = WeakValueDictionary()
_locks_guard = RLock()


def _lock_for(key: str) -> RLock:
    """Return the lock that a thread of this process holds while it computes the value for this key."""
    with _locks_guard:
        return _locks.setdefault(key, RLock())


def _unless_down(call: Callable[..., Any], *arguments: object) -> Any:
    """Call a method of the cache, and return None if Redis fails."""
    try:
        return call(*arguments)
    except RedisError as error:
        logger.warning("The cache is not answering: %s", error)
        return None


def get(key: str) -> Any:
    return _unless_down(cache.get, key)


def put(key: str, value: object, seconds: int) -> None:
    _unless_down(cache.set, key, value, seconds)


def cached(key: str, compute: Callable[[], T]) -> T:
    """Return the cached value, or compute and cache it. The key must hold the version of what it shows."""
    # A transaction may yet roll back, and its version numbers would then be used again.
    if connection.in_atomic_block:
        return compute()
    value: T | None = get(key)
    if value is None:
        # A whole hall asks for the same thing at once. One computes it, and the others find it there.
        with _lock_for(key):
            if (value := get(key)) is None:
                put(key, value := compute(), 3600)
    return value


@dataclass(frozen=True)
class Copy(Generic[T]):
    """A cached value, with the version that it was computed from."""

    value: T
    version: str
    layout: str
    made_at: float
    # For how many seconds it may stand in for later versions.
    lasts: float

    @property
    def age(self) -> float:
        return time.time() - self.made_at


def recent(
    key: str,
    version: str,
    compute: Callable[[], T],
    lasts: Callable[[T], float],
    *,
    layout: str = "",
    for_poll: bool = False,
    is_bad_moment: Callable[[], bool] = lambda: False,
) -> Copy[T]:
    """Return a cached copy that may be a few seconds out of date, or else compute a new one.

    It suits values that a full hall outdates faster than they can be computed. `lasts` gives the seconds for
    which a copy may be used, and a new `layout` ends that at once. A poll will ask again anyway, so it takes
    a copy of any age while another thread computes the next, or while `is_bad_moment` is true.
    """
    key = f"{key}.{versions.epoch_in(version)}"

    def is_usable(copy: Copy[T]) -> bool:
        return copy.version == version or (copy.layout == layout and 0 <= copy.age < copy.lasts)

    def new_copy() -> Copy[T]:
        value = compute()
        return Copy(value, version, layout, time.time(), lasts(value))

    if connection.in_atomic_block:
        return new_copy()
    copy: Copy[T] | None = get(key)
    lock = _lock_for(key)
    if copy is None or not (is_usable(copy) or for_poll):
        lock.acquire()
    elif is_usable(copy) or is_bad_moment() or not lock.acquire(blocking=False):
        return copy
    try:
        if (copy := get(key)) is None or not is_usable(copy):
            copy = new_copy()
            if copy.lasts:
                put(key, copy, COPY_SECONDS)
        return copy
    finally:
        lock.release()
