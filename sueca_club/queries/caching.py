"""Values that are computed once for all who ask. With the cache down, each is computed again."""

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

_turns: WeakValueDictionary[str, RLock] = WeakValueDictionary()
_turns_lock = RLock()


def _turn_for(key: str) -> RLock:
    """Held by the one thread of this process that is making that value."""
    with _turns_lock:
        return _turns.setdefault(key, RLock())


def _if_up(call: Callable[..., Any], *arguments: object) -> Any:
    try:
        return call(*arguments)
    except RedisError as error:
        logger.warning("The cache is not answering: %s", error)
        return None


def get(key: str) -> Any:
    return _if_up(cache.get, key)


def put(key: str, value: object, seconds: int) -> None:
    _if_up(cache.set, key, value, seconds)


def cached(key: str, compute: Callable[[], T]) -> T:
    # A transaction may yet roll back, and its version numbers would then be used again.
    if connection.in_atomic_block:
        return compute()
    value: T | None = _if_up(cache.get, key)
    if value is None:
        # A whole hall asks for the same thing at once. One computes it, and the others find it there.
        with _turn_for(key):
            if (value := _if_up(cache.get, key)) is None:
                _if_up(cache.set, key, value := compute(), 3600)
    return value


@dataclass(frozen=True)
class Copy(Generic[T]):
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
    """For what a full hall outdates faster than it can be computed. The copy says which version it is of.

    It may be a few seconds behind, but a new `layout` ends it at once. Whoever will poll again anyway takes
    the last copy, of any age or layout, while another thread makes the next or while it `is_bad_moment`.
    """
    key = f"{key}.{versions.epoch_in(version)}"

    def will_do(copy: Copy[T]) -> bool:
        return copy.version == version or (copy.layout == layout and 0 <= copy.age < copy.lasts)

    def made() -> Copy[T]:
        value = compute()
        return Copy(value, version, layout, time.time(), lasts(value))

    if connection.in_atomic_block:
        return made()
    copy: Copy[T] | None = _if_up(cache.get, key)
    turn = _turn_for(key)
    if copy is None or not (will_do(copy) or for_poll):
        turn.acquire()
    elif will_do(copy) or is_bad_moment() or not turn.acquire(blocking=False):
        return copy
    try:
        if (copy := _if_up(cache.get, key)) is None or not will_do(copy):
            copy = made()
            if copy.lasts:
                _if_up(cache.set, key, copy, COPY_SECONDS)
        return copy
    finally:
        turn.release()
