"""Loading the records that a long list points to, each of them once."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Model, QuerySet

from sueca_club.models import Match, Stage
from sueca_club.queries.rounds.rounds import load_names


def load_links(records: Sequence[Model], links: Sequence[str], targets: QuerySet[Any]) -> None:
    """Fill in these foreign keys of each record.

    `prefetch_related` would join the ids with OR, and SQLite refuses a thousand of those.
    `select_related` would build the same target again for every record.
    """
    found = targets.in_bulk({getattr(record, f"{link}_id") for record in records for link in links} - {None})
    for record in records:
        for link in links:
            if target := found.get(getattr(record, f"{link}_id")):
                setattr(record, link, target)


def with_rounds_and_sides(stage: Stage, matches: QuerySet[Match]) -> list[Match]:
    """Return matches from many rounds of a stage, with their rounds and sides loaded."""
    found = list(matches)
    load_links(found, ("round",), stage.rounds.all())
    load_names(*found)
    return found
