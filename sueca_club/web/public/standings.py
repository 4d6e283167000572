"""Where everyone stands, and why."""

from functools import cache
from itertools import groupby
from typing import Any

from django.http import HttpResponse
from django.template.loader import render_to_string

from sueca_club.exceptions import NotFound
from sueca_club.models import Stage
from sueca_club.queries import versions
from sueca_club.queries.entries.entries import entries_by_id
from sueca_club.queries.rounds.stage_history import earlier_rounds, published_rounds
from sueca_club.queries.tournaments.standings import rows_of, standings_of
from sueca_club.web.navigation import stage_navigation
from sueca_club.web.page_cache import cached_page
from sueca_club.web.page_context import Visit, page
from sueca_club.web.tags import outcome_score


def asked_round(visit: Visit, stage: Stage) -> int | None:
    """The round after which the table is wanted, if that is not the latest."""
    if not (after := visit.request.GET.get("after")):
        return None
    return next((number for number in earlier_rounds(stage) if str(number) == after), None)


def table_context(stage: Stage, after: int | None = None) -> dict[str, Any]:
    rows, entries = rows_of(stage, after), entries_by_id(stage.tournament)
    fed = stage.tournament.stages.filter(source=stage.position)
    lines = set(fed.values_list("last_place", flat=True))
    adjustments = stage.adjustments.filter(struck=False).order_by("pk")
    return {
        "after": after,
        "groups": [
            (group, [(row, entries[row.entry], n in lines) for n, row in enumerate(members, 1)])
            for group, members in groupby(rows, key=lambda row: row.group)
        ],
        "has_draws": any(row.draws for row in rows),
        "points_missing": any(row.card_points_missing for row in rows),
        "adjustments": [
            (one, entries[one.entry_id]) for one in adjustments if after is None or one.after_round <= after
        ],
    }


@page(Stage)
def standings(visit: Visit, stage: Stage) -> HttpResponse:
    def context() -> dict[str, Any]:
        return {
            **stage_navigation(stage, "standings"),
            **table_context(stage, asked_round(visit, stage)),
            "earlier": earlier_rounds(stage),
        }

    return cached_page(
        visit, stage.tournament, versions.of_tournament(stage.tournament), "public/standings.html", context
    )


@page(Stage)
def working(visit: Visit, stage: Stage, entry: int) -> HttpResponse:
    after = asked_round(visit, stage)
    table = standings_of(stage, after)
    row = next((row for row in table.rows if row.entry == entry), None)
    if row is None:
        raise NotFound
    group = [other for other in table.rows if other.group == row.group]
    entries = entries_by_id(stage.tournament)
    return visit.render(
        "public/working.html",
        **stage_navigation(stage, "standings"),
        after=after,
        row=row,
        entries=entries,
        level=[entries[other.entry] for other in group if other.place == row.place and other is not row],
        below=next((other for other in group if other.place > row.place), None),
        above=next((other for other in reversed(group) if other.place < row.place), None),
        outcomes=table.outcomes[entry],
        working=table.working(entry),
        rules=stage.plan.rules,
    )


@page(Stage)
def crosstable(visit: Visit, stage: Stage) -> HttpResponse:
    """A column for each round; in a league, the results grid, with a column for each opponent."""

    # A large league has thousands of cells, in a few dozen kinds.
    @cache
    def draw_cell(*outcomes: object) -> str:
        return render_to_string("public/crosstable_cell.html", {"outcomes": outcomes})

    def context() -> dict[str, Any]:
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
        return {**stage_navigation(stage, "crosstable"), "grids": grids if rounds else []}

    rounds = published_rounds(stage)
    return cached_page(
        visit, stage.tournament, versions.of_tournament(stage.tournament), "public/crosstable.html", context
    )
