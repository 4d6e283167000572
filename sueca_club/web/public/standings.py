"""The public standings, and the crosstable."""

from collections.abc import Mapping
from functools import cache
from itertools import groupby
from typing import Any

from django.http import HttpResponse
from django.template.loader import render_to_string

from engine.standings import Row
from sueca_club.models import Entry, Stage
from sueca_club.queries import versions
from sueca_club.queries.entries.entries import entries_by_id
from sueca_club.queries.rounds.qualifiers import comparisons_of
from sueca_club.queries.rounds.stage_history import earlier_rounds, published_rounds
from sueca_club.queries.tournaments.standings import rows_of, standings_of
from sueca_club.web.navigation import stage_navigation
from sueca_club.web.page_cache import cached_page
from sueca_club.web.page_context import Visit, page
from sueca_club.web.tags import outcome_score


def after_round(visit: Visit, stage: Stage) -> int | None:
    """Return the earlier round that `?after=` names, or None for the latest standings."""
    if not (after := visit.request.GET.get("after")):
        return None
    return next((number for number in earlier_rounds(stage) if str(number) == after), None)


def standings_table(
    stage: Stage, after: int | None = None, *, brief: bool = False, entries: Mapping[int, Entry] | None = None
) -> dict[str, Any]:
    """Return the `table` that `parts/standings.html` shows. A brief one leaves out the tie-breaks."""
    rows, entries = rows_of(stage, after), entries or entries_by_id(stage.tournament)
    fed = stage.tournament.stages.filter(source=stage.position)
    cut_offs = set(fed.values_list("last_place", flat=True))

    def lines(members: list[Row]) -> list[tuple[Row, Entry, bool]]:
        """Give each row whether the qualifying line is under it. It is never drawn through a tie."""
        starts = {row.place for row in members}
        return [
            (row, entries[row.entry], n in cut_offs and n + 1 in starts) for n, row in enumerate(members, 1)
        ]

    return {
        "stage": stage,
        "after": after,
        "measures": stage.ranking.keys[: 1 if brief else None],
        "groups": [
            (group, lines(list(members))) for group, members in groupby(rows, key=lambda row: row.group)
        ],
        "placed_next": [
            (takes, [(one, entries[one.entry], n == takes.best_next) for n, one in enumerate(contenders, 1)])
            for takes, contenders in ([] if brief or after else comparisons_of(stage))
        ],
        "has_shared_places": any(row.shared and row.played for row in rows),
        "has_draws": any(row.draws for row in rows),
        "points_missing": any(row.card_points_missing for row in rows),
        "adjustments": [
            (adjustment, entries[adjustment.entry_id])
            for adjustment in stage.adjustments.filter(struck=False).order_by("pk")
            if after is None or adjustment.after_round <= after
        ],
    }


@page(Stage)
def standings(visit: Visit, stage: Stage) -> HttpResponse:
    def context() -> dict[str, Any]:
        table = standings_table(stage, after_round(visit, stage))
        return {**stage_navigation(stage, "standings"), "table": table, "earlier": earlier_rounds(stage)}

    version = versions.of_tournament(stage.tournament)
    return cached_page(visit, stage.tournament, version, "public/standings.html", context)


@page(Stage)
def crosstable(visit: Visit, stage: Stage) -> HttpResponse:
    def context() -> dict[str, Any]:
        return {**stage_navigation(stage, "crosstable"), "grids": _grids(stage)}

    version = versions.of_tournament(stage.tournament)
    return cached_page(visit, stage.tournament, version, "public/crosstable.html", context)


def _grids(stage: Stage) -> list[tuple[Any, ...]]:
    """Return each group's crosstable, with a column for each round or, in a league, for each opponent."""
    if not (rounds := published_rounds(stage)):
        return []

    # A large league has thousands of cells, and only a few dozen different ones.
    @cache
    def draw_cell(*outcomes: object) -> str:
        return render_to_string("public/crosstable_cell.html", {"outcomes": outcomes})

    table, entries = standings_of(stage), entries_by_id(stage.tournament)
    is_league, rules = stage.format_rules.calendar, stage.plan.rules
    grids = []
    for group, members in groupby(table.rows, key=lambda row: row.group):
        rows = list(members)
        line_of = {row.entry: line for line, row in enumerate(rows, 1)}
        columns = range(1, 1 + (len(rows) if is_league else rounds))
        lines = []
        for row in rows:
            cells: dict[int, list[Any]] = {column: [] for column in columns}
            for outcome in table.outcomes[row.entry]:
                against = [line_of[other] for other in outcome.opponents if other in line_of]
                shown = (outcome.verdict, outcome.kind, outcome_score(outcome, rules))
                for column in against if is_league else [outcome.round]:
                    cells[column].append((*shown, () if is_league else tuple(against)))
            own = line_of[row.entry] if is_league else None
            drawn = [(draw_cell(*cell), column == own) for column, cell in cells.items()]
            lines.append((row, entries[row.entry], drawn))
        grids.append((group, columns, lines))
    return grids
