"""Printouts: pages with print styles, for A4."""

from itertools import cycle, islice
from typing import Any

from django.http import HttpResponse

from sueca_club.exceptions import NotFound
from sueca_club.exports.night_sheet import has_several_rubbers, needs_card_points, what_to_write
from sueca_club.models import Role, Round, Stage, Tournament
from sueca_club.queries.entries.entries import entries_by_id, entries_of
from sueca_club.queries.rounds.arrears import left_to_play
from sueca_club.queries.rounds.rounds import seating_of
from sueca_club.services.clubs.addresses import note_cards_printed
from sueca_club.web.addresses import address_for, pad_path
from sueca_club.web.desk.rounds.slip_layout import slip_layout
from sueca_club.web.navigation import stage_navigation
from sueca_club.web.page_context import Visit, page
from sueca_club.web.public.brackets import sides_of, split
from sueca_club.web.public.entries import sheets_context
from sueca_club.web.public.hall import seats_by_name
from sueca_club.web.public.rounds import columns_of
from sueca_club.web.public.standings import standings_table
from sueca_club.wording.results import round_title

CARDS_PER_PAGE = 8
SPONSORS_PER_SLIP = 3
# What stays legible on one sheet, sideways: a bracket of 32.
BRACKET_ROWS, BRACKET_COLUMNS = 16, 5


def _pages(items: list[Any], size: int) -> list[list[Any]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def _round_context(round_: Round) -> dict[str, Any]:
    if not round_.is_public:
        raise NotFound
    return {**stage_navigation(round_.stage, ""), "title": round_title(round_)}


@page(Round, Role.SCORER)
def slips(visit: Visit, round_: Round) -> HttpResponse:
    context, matches, rules = _round_context(round_), seating_of(round_).matches, round_.stage.plan.rules
    sponsors = list(round_.stage.tournament.sponsors.all())
    layout = slip_layout(rules, with_sponsors=bool(sponsors))
    # A slip has room for a few sponsors, so they take turns.
    turns, count = cycle(sponsors), min(len(sponsors), SPONSORS_PER_SLIP)
    pages = _pages([(match, list(islice(turns, count))) for match in matches], layout.per_sheet)
    return visit.render("print/slips.html", **context, pages=pages, rules=rules, **vars(layout))


@page(Round, Role.SCORER)
def seating(visit: Visit, round_: Round) -> HttpResponse:
    context, entries = _round_context(round_), entries_by_id(round_.stage.tournament)
    seated = seating_of(round_, entries)
    return visit.render("print/seating.html", **context, seating=seated, names=seats_by_name(seated, entries))


@page(Round, Role.SCORER)
def night_sheet(visit: Visit, round_: Round) -> HttpResponse:
    context, stage, (tonight, owed) = _round_context(round_), round_.stage, left_to_play(round_)
    return visit.render(
        "print/night_sheet.html",
        **context,
        round=round_,
        tonight=tonight,
        owed=owed,
        advice=what_to_write(stage),
        has_several_rubbers=has_several_rubbers(stage),
        needs_card_points=needs_card_points(stage),
    )


@page(Tournament, Role.SCORER)
def fixtures(visit: Visit, tournament: Tournament) -> HttpResponse:
    return visit.render("print/fixtures.html", **sheets_context(tournament))


@page(Stage, Role.SCORER)
def calendar(visit: Visit, stage: Stage) -> HttpResponse:
    navigation = stage_navigation(stage, "")
    if not stage.bracket:
        return visit.render("print/calendar.html", **navigation, columns=columns_of(stage))
    sheets = [sheet for side in sides_of(stage) for sheet in split(side, BRACKET_ROWS, BRACKET_COLUMNS)]
    return visit.render("print/bracket.html", **navigation, sheets=sheets)


@page(Stage, Role.SCORER)
def standings(visit: Visit, stage: Stage) -> HttpResponse:
    return visit.render("print/standings.html", **stage_navigation(stage, ""), table=standings_table(stage))


@page(Tournament, Role.ORGANISER)
def cards(visit: Visit, tournament: Tournament) -> HttpResponse:
    """Show the entries' cards. A post first records their address, so the desk can warn when it changes."""
    address, only = address_for(visit.request), visit.request.GET.get("entry")
    if visit.request.method == "POST":
        if not (only and tournament.cards_address):
            note_cards_printed(tournament.pk, visit.by, address.url)
        return visit.done()
    entries = [entry for entry in entries_of(tournament) if only in (None, str(entry.pk))]
    pages = _pages([(entry, address.url + pad_path(entry.key)) for entry in entries], CARDS_PER_PAGE)
    return visit.render("print/cards.html", tournament=tournament, address=address, pages=pages)
