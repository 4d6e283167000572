"""Cache keys and ETags. They come from the database, so no process has to tell another of a change."""

import logging
from collections.abc import Callable
from typing import TypeVar

from django.core.cache import cache
from django.db import connection
from django.db.models import Sum
from redis import RedisError

from sueca_club.models import Match, Round, Site, Tournament

logger = logging.getLogger(__name__)
T = TypeVar("T")


def site() -> Site:
    return Site.objects.get_or_create(pk=1)[0]


def of_tournament(tournament: Tournament) -> str:
    return f"{site().epoch}.t{tournament.pk}.{tournament.version}"


def of_round(round_: Round) -> str:
    return f"{of_tournament(round_.stage.tournament)}.r{round_.pk}.{hands_version(round_)}"


def hands_version(round_: Round) -> int:
    return round_.matches.aggregate(sum=Sum("version"))["sum"] or 0


def of_match(match: Match) -> str:
    # A sheet also shows names, rules and its round's date, which change with the tournament.
    tournament = match.tournament
    return f"{of_tournament(tournament) if tournament else site().epoch}.m{match.pk}.{match.version}"


def cached(key: str, compute: Callable[[], T]) -> T:
    # A transaction may yet roll back, and its version numbers would then be used again.
    if connection.in_atomic_block:
        return compute()
    try:
        value: T | None = cache.get(key)
        if value is None:
            value = compute()
            cache.set(key, value, timeout=3600)
    except RedisError as error:
        logger.warning("The cache is not answering: %s", error)
        return compute()
    return value
