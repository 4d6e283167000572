"""Standings and final places, computed from the results and cached by version."""

from collections.abc import Callable
from functools import partial

from engine.progression import Place, final_order
from engine.standings import Row, Standings
from sueca_club.models import Round, Stage, Tournament
from sueca_club.queries import caching, versions
from sueca_club.queries.rounds.changeover import is_draw_due
from sueca_club.queries.rounds.stage_history import history_of

# By entry: its place, and whether that is shared.
Places = dict[int, tuple[int, bool]]
# Standings take longer with more entries, so outdated places are served for a second per this many.
ENTRIES_PER_SECOND = 20


def standings_of(stage: Stage, after: int | None = None) -> Standings:
    """Compute a stage's standings with their working, now or as they stood `after` a round. Not cached."""
    history = history_of(stage)
    return stage.format_rules.standings(stage.plan, history if after is None else history.until(after))


def rows_of(stage: Stage, after: int | None = None) -> tuple[Row, ...]:
    """Return the rows of a stage's standings, from the cache if the tournament has not changed."""
    key = f"standings.{versions.of_tournament(stage.tournament)}.{stage.pk}.{after}"
    return caching.cached(key, lambda: standings_of(stage, after).rows)


def recent_places(stage: Stage, *, final: bool) -> caching.Copy[Places]:
    """Return the places in the stage or, if `final`, the tournament. They may lag, as every pad asks."""

    def places() -> Places:
        rows = places_of(stage.tournament) if final else rows_of(stage)
        return {row.entry: (row.place, row.shared) for row in rows}

    def max_age(found: Places) -> float:
        return len(found) // ENTRIES_PER_SECOND

    version = versions.of_tournament(stage.tournament)
    # The copy is served past the end of a round too, because computing it then would slow the next draw.
    wait = partial(is_draw_due, stage.tournament.club_id)
    return caching.recent(
        f"places.{stage.pk}.{final}", version, places, max_age, for_poll=True, is_bad_moment=wait
    )


def places_of(tournament: Tournament, table_of: Callable[[Stage], tuple[Row, ...]] = rows_of) -> list[Place]:
    """Return one order of places across all the stages that have begun."""
    stages = list(tournament.stages.all())
    begun = Round.objects.filter(stage__tournament=tournament, number=1, state__in=Round.PUBLIC)
    begun_ids = set(begun.values_list("stage_id", flat=True))
    tables = {stage.position: table_of(stage) for stage in stages if stage.pk in begun_ids}
    return final_order([stage.step for stage in stages], tables)
