"""Standings and final places, recomputed from the record and cached by version."""

from collections.abc import Callable

from engine.progression import Place, final_order
from engine.standings import Row, Standings
from sueca_club.models import Round, Stage, Tournament
from sueca_club.queries import caching, versions
from sueca_club.queries.rounds.stage_history import history_of

# By entry: its place, and whether that is shared.
Places = dict[int, tuple[int, bool]]
# Standings take time in step with the field, so a large field's places are computed less often.
ENTRIES_PER_SECOND = 50


def standings_of(stage: Stage, after: int | None = None) -> Standings:
    """With all its working. `after` gives the table as it stood when that round ended."""
    history = history_of(stage)
    return stage.format_rules.standings(stage.plan, history if after is None else history.until(after))


def rows_of(stage: Stage, after: int | None = None) -> tuple[Row, ...]:
    key = f"standings.{versions.of_tournament(stage.tournament)}.{stage.pk}.{after}"
    return caching.cached(key, lambda: standings_of(stage, after).rows)


def recent_places(stage: Stage, *, final: bool) -> caching.Copy[Places]:
    """In the stage, or at the end in the tournament. Every phone asks for its own after each result."""

    def places() -> Places:
        rows = places_of(stage.tournament) if final else rows_of(stage)
        return {row.entry: (row.place, row.shared) for row in rows}

    def lasts(found: Places) -> float:
        return len(found) // ENTRIES_PER_SECOND

    version = versions.of_tournament(stage.tournament)
    # They outlast the end of a round too, or computing them again would slow the next draw.
    return caching.recent(f"places.{stage.pk}.{final}", version, places, lasts)


def places_of(tournament: Tournament, table_of: Callable[[Stage], tuple[Row, ...]] = rows_of) -> list[Place]:
    """One order of places across the stages that have begun."""
    stages = list(tournament.stages.all())
    begun = Round.objects.filter(stage__tournament=tournament, number=1, state__in=Round.PUBLIC)
    begun_ids = set(begun.values_list("stage_id", flat=True))
    tables = {stage.position: table_of(stage) for stage in stages if stage.pk in begun_ids}
    return final_order([stage.step for stage in stages], tables)
