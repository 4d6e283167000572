"""An entry's own page: its next match, its fixtures and results, and the working behind its place."""

from typing import Any

from django.http import HttpResponse

from sueca_club.exceptions import NotFound
from sueca_club.models import Entry, Match, Stage, Tournament
from sueca_club.queries import versions
from sueca_club.queries.entries.entries import entries_by_id, entries_of
from sueca_club.queries.rounds.agendas import next_tables
from sueca_club.queries.rounds.prospects import Prospect, prospects_of
from sueca_club.queries.rounds.rounds import load_names
from sueca_club.queries.rounds.stage_history import published_rounds
from sueca_club.queries.tournaments.results import has_dates, is_over
from sueca_club.queries.tournaments.schedules import schedules_in, schedules_of, stages_of
from sueca_club.queries.tournaments.standings import standings_of
from sueca_club.web.navigation import stage_navigation
from sueca_club.web.page_cache import cached_page
from sueca_club.web.page_context import Visit, page
from sueca_club.web.public.standings import after_round


@page(Entry, methods=("GET", "HEAD"))
def own_page(visit: Visit, entry: Entry) -> HttpResponse:
    """Show an entry in the latest stage that it has reached. The address stays the same throughout."""
    return _show(visit, stages_of(entry)[-1], entry.pk)


@page(Stage)
def in_stage(visit: Visit, stage: Stage, entry: int) -> HttpResponse:
    return _show(visit, stage, entry)


def _show(visit: Visit, stage: Stage, entry_id: int) -> HttpResponse:
    after = after_round(visit, stage)
    table, entries = standings_of(stage, after), entries_by_id(stage.tournament)
    if entry_id not in table.outcomes:
        raise NotFound
    [schedule] = schedules_in(stage, table, entry_id)
    row, own_stages = schedule.row, stages_of(entries[entry_id])
    group = [other for other in table.rows if other.group == row.group]
    next_match = None if after else _next_match(entries[entry_id])
    return visit.render(
        "public/entry.html",
        **stage_navigation(stage, "standings") | {"can_choose_stage": False},
        own_stages=own_stages if len(own_stages) > 1 else (),
        after=after,
        entry=entries[entry_id],
        entries=entries,
        schedule=schedule,
        row=row,
        next_match=next_match,
        prospect=None if after or next_match else _prospect(entries[entry_id], own_stages[-1]),
        has_dates=has_dates(stage.tournament),
        level=[entries[other.entry] for other in group if other.place == row.place and other is not row],
        below=next((other for other in group if other.place > row.place), None),
        above=next((other for other in reversed(group) if other.place < row.place), None),
        # One entry can be above another for these reasons without being level on anything.
        outright_reasons=(stage.rank_by[0], "disqualification", "never_played"),
    )


def _next_match(entry: Entry) -> Match | None:
    if (seat := next_tables(entry.tournament, [entry.pk])[entry.pk]) is None:
        return None
    match = Match.objects.select_related("round__stage").get(pk=seat.match)
    load_names(match)
    return match


def _prospect(entry: Entry, latest: Stage) -> Prospect | None:
    """Return whether an entry with no match to play can expect another. None once everything is over."""
    if is_over(entry.tournament):
        return None
    return prospects_of([entry], latest if published_rounds(latest) else None)[entry.pk]


@page(Entry, methods=("GET", "HEAD"))
def sheet(visit: Visit, entry: Entry) -> HttpResponse:
    if entry.removed:
        raise NotFound
    return visit.render("print/fixtures.html", **sheets_context(entry.tournament, entry.pk), only=entry)


def sheets_context(tournament: Tournament, only: int | None = None) -> dict[str, Any]:
    """Return what the sheets of a tournament's entries show, in order of their numbers."""
    entries, schedules = entries_by_id(tournament), schedules_of(tournament, only)
    listed = sorted((entries[pk] for pk in ([only] if only else schedules)), key=lambda entry: entry.number)
    return {
        **stage_navigation(tournament.stages.get(position=1), ""),
        "entries": entries,
        "sheets": [(entry, schedules.get(entry.pk, ())) for entry in listed],
    }


@page(Tournament)
def names(visit: Visit, tournament: Tournament) -> HttpResponse:
    """List the entries for "Find your name", which fetches them when someone starts to type."""

    def context() -> dict[str, Any]:
        return {"tournament": tournament, "entries": entries_of(tournament)}

    return cached_page(visit, tournament, versions.of_layout(tournament), "public/names.html", context)
