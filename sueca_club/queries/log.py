"""The log's lines, and the records that they name."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Model, QuerySet

from sueca_club.models import Club, Entry, LogEntry, Match, Partnership, Tournament
from sueca_club.queries.entries import WITH_PLAYERS
from sueca_club.queries.rounds import SEATS


def log_of(subject: Club | Tournament | Match) -> QuerySet[LogEntry]:
    """Newest first. Pass the lines through `with_subjects` before putting them into words."""
    lines = subject.log.select_related("by_user", "player", "tournament", "stage", "match__round")
    return lines.defer("undo_data").order_by("-pk")


def with_subjects(lines: Iterable[LogEntry]) -> list[LogEntry]:
    """The lines, with the entries and pairs that they name loaded in a few queries."""
    listed = list(lines)
    matches = [line.match for line in listed if line.match]
    entries = Entry.objects.select_related(*WITH_PLAYERS)
    _load(listed, ("entry", "by_entry"), entries)
    _load(matches, SEATS, entries)
    _load(matches, ("pair_a", "pair_b"), Partnership.objects.select_related("first", "second"))
    return listed


def _load(records: Sequence[Model], links: Sequence[str], targets: QuerySet[Any]) -> None:
    """Fill in these foreign keys of each record.

    `prefetch_related` would join the ids with OR, and SQLite refuses a thousand of those.
    """
    found = targets.in_bulk({getattr(record, f"{link}_id") for record in records for link in links} - {None})
    for record in records:
        for link in links:
            if target := found.get(getattr(record, f"{link}_id")):
                setattr(record, link, target)
