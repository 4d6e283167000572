"""The screen on the wall. The server splits what it shows into pages, and a script turns them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import quote

from django.http import HttpResponse
from django.urls import reverse

from sueca_club.models import Entry, Round, Tournament
from sueca_club.models.players import fold
from sueca_club.queries import versions
from sueca_club.queries.entries.entries import entries_by_id, entries_of
from sueca_club.queries.rounds.arrears import is_put_off
from sueca_club.queries.rounds.rounds import SEATS, Seating, replays_before, seating_of
from sueca_club.queries.tournaments.standings import places_of, rows_of
from sueca_club.web.addresses import address_for
from sueca_club.web.page_cache import cached_page
from sueca_club.web.page_context import Visit, page
from sueca_club.web.public.brackets import Sheet, sides_of, split
from sueca_club.web.public.rounds import rounds_in_view
from sueca_club.wording import labels
from sueca_club.wording.results import round_title

# As many as can be read from ten metres on a television.
NAMES_PER_PAGE = 30
ROWS_PER_PAGE = 20
MATCHES_PER_PAGE = 8
# Where many names have more letters than this, they get two columns and not three.
LONG_NAME = 18
SPONSORS_PER_PAGE = 6
BRACKET_ROWS, BRACKET_COLUMNS, MAX_BRACKET_PAGES = 4, 3, 4


@dataclass(frozen=True)
class Screen:
    # Names a branch of hall/screen.html.
    kind: str
    title: str
    items: Sequence[Any]
    number: int = 1
    of: int = 1


@dataclass(frozen=True)
class Seat:
    name: str
    # The partner's name or the entry's number, given only where two people share a name.
    beside: str
    table: int | None
    # The entry's, where numbers are shown. It then tells namesakes apart.
    number: int | None = None


def seats_by_name(seating: Seating, entries: Mapping[int, Entry]) -> list[Seat]:
    """Return every player's seat in alphabetical order. A player with a bye has no table."""
    placed: list[tuple[Entry, int | None]]
    placed = [(bye.entry, None) for bye in seating.byes if bye.kind == "drawn"]
    tournament = seating.round.stage.tournament
    today = tournament.club.today
    # Nobody is sent to a table that waits for an earlier match, or is put off.
    for match in (match for match in seating.matches if not (match.provisional or is_put_off(match, today))):
        placed += [(entry, match.table) for seat in SEATS if (entry := getattr(match, seat))]
    found = [(str(who), entry, table) for entry, table in placed for who in entry.players or [entry.name]]
    # A namesake who is out still reads the wall.
    listed = (entry for entry in entries.values() if not entry.removed)
    counts = Counter(fold(str(who)) for entry in listed for who in entry.players or [entry.name])
    if tournament.shows_numbers:
        seats = [Seat(name, "", at, entry.number) for name, entry, at in found]
    else:
        seats = [
            Seat(name, _beside(name, entry) if counts[fold(name)] > 1 else "", at)
            for name, entry, at in found
        ]
    return sorted(seats, key=lambda seat: (fold(seat.name), fold(seat.beside), seat.number or 0))


def _beside(name: str, entry: Entry) -> str:
    return next((player.name for player in entry.players if player.name != name), f"#{entry.number}")


def _paged(kind: str, title: str, items: Sequence[Any], size: int) -> list[Screen]:
    starts = range(0, len(items), size)
    return [
        Screen(kind, title, items[start : start + size], n, len(starts)) for n, start in enumerate(starts, 1)
    ]


def _bracket_screens(side: Sheet, name: str, now: int) -> list[Screen]:
    """Return a bracket's side from this round on, or its last rounds. A wider round shows only as scores."""
    first = next((n for n, column in enumerate(side.columns) if column.round >= now), len(side.columns))
    columns = side.columns[max(min(first, len(side.columns) - BRACKET_COLUMNS), 0) :][:BRACKET_COLUMNS]
    if columns[0].height > BRACKET_ROWS * MAX_BRACKET_PAGES:
        return []
    sheets = list(split(replace(side, columns=columns), BRACKET_ROWS, BRACKET_COLUMNS))
    title = " · ".join(filter(None, (name, side.title)))
    return [Screen("bracket", title, sheet.columns, n, len(sheets)) for n, sheet in enumerate(sheets, 1)]


def _screens_of(round_: Round, entries: Mapping[int, Entry], named: bool) -> list[Screen]:
    stage, seating = round_.stage, seating_of(round_, entries)
    seating = replace(seating, matches=[*replays_before(round_), *seating.matches])
    name = labels.stage_name(stage) if named else ""
    title = " · ".join(filter(None, (name, round_title(round_))))
    screens = []
    if round_.state == Round.State.PUBLISHED:
        seats = seats_by_name(seating, entries)
        are_long = 4 * sum(len(seat.name + seat.beside) > LONG_NAME for seat in seats) > len(seats)
        screens += _paged("seating", title, seats, ROWS_PER_PAGE if are_long else NAMES_PER_PAGE)
    screens += _paged("scores", title, seating.matches, MATCHES_PER_PAGE)
    if stage.bracket:
        return screens + [
            screen for side in sides_of(stage) for screen in _bracket_screens(side, name, round_.number)
        ]
    rows = rows_of(stage)
    for group in dict.fromkeys(row.group for row in rows):
        listed = [
            (row, entries[row.entry], row.measures[stage.rank_by[0]]) for row in rows if row.group == group
        ]
        screens += _paged("standings", labels.group_name(group) if group else name, listed, ROWS_PER_PAGE)
    return screens


@page(Tournament)
def screen(visit: Visit, tournament: Tournament) -> HttpResponse:
    address = address_for(visit.request)
    # A code that leads nowhere is left off the wall. The desk's Hall tab says why.
    can_follow = tournament.club.public and not address.obstacle
    link = address.link(reverse("tournament", args=[tournament.pk])) if can_follow else ""

    def context() -> dict[str, Any]:
        rounds, over = rounds_in_view(tournament)
        entries = entries_by_id(tournament)
        if over:
            places = [(place, entries[place.entry], "") for place in places_of(tournament)]
            screens = _paged("places", "", places, ROWS_PER_PAGE)
        elif rounds:
            named = tournament.stages.count() > 1
            screens = [screen for round_ in rounds for screen in _screens_of(round_, entries, named)]
        else:
            screens = _paged("entries", "", list(entries_of(tournament)), ROWS_PER_PAGE)
        screens += _paged("sponsors", "", list(tournament.sponsors.all()), SPONSORS_PER_PAGE)
        return {"tournament": tournament, "screens": screens, "rounds": rounds, "link": link}

    version = f"{versions.of_play(tournament)}.{quote(link)}"
    return cached_page(visit, tournament, version, "hall/screen.html", context, variant=link)
