"""Cache keys and ETags. They come from the database, so no process has to tell another of a change."""

import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from threading import RLock
from typing import Any, Generic, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from django.core.cache import cache
from django.db import connection
from django.db.models import Exists, F, Func, QuerySet, Subquery, Sum
from redis import RedisError

from engine.formats import FORMATS
from sueca_club.models import Entry, Match, Round, Site, Tournament
from sueca_club.models.prepared import Prepared
from sueca_club.queries.rounds import seated

logger = logging.getLogger(__name__)
T = TypeVar("T")

COPY_SECONDS = 120

_epoch = Prepared(lambda: Site.objects.values_list("epoch"))
_hands_in_round = Prepared(
    lambda round_: Match.objects.filter(round=round_).values_list("round").annotate(Sum("version"))
)
_hands_in_play = Prepared(
    lambda tournament: (
        Match.objects.filter(round__stage__tournament=tournament, round__state=Round.State.PUBLISHED)
        .values_list("round__state")
        .annotate(Sum("version"))
    )
)


def site() -> Site:
    return Site.objects.get_or_create(pk=1)[0]


def epoch() -> str:
    row = _epoch.first()
    return row[0] if row else site().epoch


def of_tournament(tournament: Tournament) -> str:
    return _version(epoch(), tournament, with_results=True)


def of_layout(tournament: Tournament) -> str:
    """Names, rules and who sits where: it outlasts the results of a round that is still in play."""
    return _version(epoch(), tournament, with_results=False)


def _version(epoch_: str, tournament: Tournament, *, with_results: bool) -> str:
    if with_results:
        return f"{epoch_}.t{tournament.pk}.{tournament.version}"
    return f"{epoch_}.l{tournament.pk}.{tournament.version - tournament.lone_results}"


class OfEntry(NamedTuple):
    tournament: str
    layout: str
    own: str
    # Whether its match is under way, outside a league. No other table's result is then part of `tournament`.
    playing: bool


@Prepared
def _own_matches(entry: Entry) -> QuerySet[Site, tuple[str, int | None, bool]]:
    hands = Subquery(seated(entry).values_list(Func(F("version"), function="SUM")))
    # In a league, another table's result can close this pair's last sheet.
    by_rounds = [name for name, system in FORMATS.items() if not system.calendar]
    under_way = seated(entry).filter(begun=True, finished=False, round__stage__format__in=by_rounds)
    return Site.objects.values_list("epoch", hands, Exists(under_way))


def of_entry(entry: Entry) -> OfEntry:
    """In one query, because every phone asks all evening."""
    if (row := _own_matches.first(entry.pk)) is None:
        site()
        return of_entry(entry)
    (epoch_, hands, under_way), tournament = row, entry.tournament
    playing = under_way and not tournament.finished
    layout = _version(epoch_, tournament, with_results=False)
    whole = layout if playing else _version(epoch_, tournament, with_results=True)
    return OfEntry(whole, layout, f"e{entry.pk}.{hands}", playing)


def of_play(tournament: Tournament) -> str:
    """The tournament, with every hand of the rounds in play."""
    return f"{of_tournament(tournament)}.{sum(hands for _state, hands in _hands_in_play(tournament.pk))}"


def of_round(round_: Round) -> str:
    return f"{of_tournament(round_.stage.tournament)}.r{round_.pk}.{hands_version(round_)}"


def hands_version(round_: Round) -> int:
    return sum(hands for _round, hands in _hands_in_round(round_.pk))


def of_match(match: Match) -> str:
    # A sheet also shows names, rules and its round's date.
    tournament = match.tournament
    return f"{of_layout(tournament) if tournament else epoch()}.m{match.pk}.{match.version}"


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
    tournament: Tournament,
    version: str,
    compute: Callable[[], T],
    lasts: Callable[[T], float],
    *,
    for_poll: bool = False,
) -> Copy[T]:
    """For what a full hall outdates faster than it can be computed. The copy says which version it is of.

    It may be a few seconds behind in scores and results, but never in the layout. Whoever will poll again
    anyway takes the last copy, of any age or layout, rather than wait while another thread makes the next.
    """
    epoch_ = epoch()
    key, layout = f"{key}.{epoch_}", _version(epoch_, tournament, with_results=False)

    def will_do(copy: Copy[T]) -> bool:
        return copy.layout == layout and 0 <= copy.age < copy.lasts

    def made() -> Copy[T]:
        value = compute()
        return Copy(value, version, layout, time.time(), lasts(value))

    if connection.in_atomic_block:
        return made()
    copy: Copy[T] | None = _if_up(cache.get, key)
    turn = _turn_for(key)
    if copy is None or not (will_do(copy) or for_poll):
        turn.acquire()
    elif will_do(copy) or not turn.acquire(blocking=False):
        return copy
    try:
        if (copy := _if_up(cache.get, key)) is None or not will_do(copy):
            copy = made()
            if copy.lasts:
                _if_up(cache.set, key, copy, COPY_SECONDS)
        return copy
    finally:
        turn.release()
