"""The public pages of a tournament's current round, its other rounds and its matches."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from django.db.models import Count
from django.http import HttpResponse

from engine.match import Ending
from sueca_club.exceptions import NotFound
from sueca_club.models import Bye, Entry, Match, Round, Stage, Tournament
from sueca_club.queries import versions
from sueca_club.queries.entries.entries import entries_by_id, entries_of
from sueca_club.queries.rounds.arrears import arrears_at
from sueca_club.queries.rounds.related import with_rounds_and_sides
from sueca_club.queries.rounds.rounds import (
    current_round,
    load_names,
    public_matches,
    public_rounds,
    replays_before,
    seating_of,
)
from sueca_club.queries.scoring.sheets import MatchSheet, sheet_of
from sueca_club.queries.tournaments.results import is_over
from sueca_club.queries.tournaments.standings import places_of
from sueca_club.web.navigation import stage_navigation
from sueca_club.web.page_cache import cached_page
from sueca_club.web.page_context import Visit, page
from sueca_club.web.public.brackets import sides_of
from sueca_club.web.public.standings import standings_table
from sueca_club.wording import play
from sueca_club.wording.results import round_title

# A match takes over a kilobyte of a page. The other rounds of a larger stage are behind links.
MATCHES_PER_PAGE = 256


def rounds_in_view(tournament: Tournament) -> tuple[list[Round], bool]:
    """Return the current round of each stage that feeds no begun stage, and whether all play is over."""
    stages = list(tournament.stages.all())
    begun = [round_ for stage in stages if (round_ := current_round(stage))]
    fed = {round_.stage.follows for round_ in begun}
    return [round_ for round_ in begun if round_.stage.position not in fed], is_over(tournament)


def _part_for(round_: Round, entries: Mapping[int, Entry]) -> dict[str, Any]:
    """Return what `public/now.html` shows of one stage."""
    stage = round_.stage
    return {
        "stage": stage,
        "title": round_title(round_),
        "seating": seating_of(round_, entries),
        "replays": replays_before(round_),
        "is_tonight": round_.date == stage.tournament.club.today,
        "arrears": arrears_at(round_),
        "table": None if stage.bracket else standings_table(stage, brief=True, entries=entries),
    }


@page(Tournament)
def now(visit: Visit, tournament: Tournament) -> HttpResponse:
    """Show the current tables and standings: the one page that a player needs all evening."""

    def context() -> dict[str, Any]:
        rounds, over = rounds_in_view(tournament)
        first = rounds[0].stage if rounds else tournament.stages.get(position=1)
        entries = entries_by_id(tournament) if rounds or over else {}
        return {
            **stage_navigation(first, "now"),
            "parts": [_part_for(round_, entries) for round_ in rounds],
            "places": [(place, entries[place.entry]) for place in places_of(tournament)] if over else [],
            "entries": entries_of(tournament),
            "awards": play.awards(first.format_rules, first.plan),
        }

    return cached_page(visit, tournament, versions.of_play(tournament), "public/now.html", context)


@page(Round)
def one_round(visit: Visit, round_: Round) -> HttpResponse:
    # Even for an organiser: a public page may be on a screen in the hall.
    if not round_.is_public:
        raise NotFound

    def context() -> dict[str, Any]:
        navigation = stage_navigation(round_.stage, "rounds")
        rounds = public_rounds(round_.stage)
        return {**navigation, "rounds": rounds, "seating": seating_of(round_), "title": round_title(round_)}

    version = versions.of_round(round_)
    return cached_page(visit, round_.stage.tournament, version, "public/round.html", context)


@page(Stage)
def all_rounds(visit: Visit, stage: Stage) -> HttpResponse:
    """Show a stage as a bracket, a calendar or a list of rounds."""

    def context() -> dict[str, Any]:
        rounds = list(public_rounds(stage).annotate(size=Count("matches")).order_by("number"))
        shown = _rounds_that_fit(stage, rounds)
        return {
            **stage_navigation(stage, "rounds"),
            "columns": columns_of(stage, shown),
            "sides": sides_of(stage, [round_.number for round_ in shown]),
            "rounds": rounds if len(shown) < len(rounds) else [],
            "has_calendar": stage.format_rules.calendar and bool(shown),
            "awards": play.awards(stage.format_rules, stage.plan),
        }

    version = versions.of_play(stage.tournament)
    return cached_page(visit, stage.tournament, version, "public/rounds.html", context)


def _rounds_that_fit(stage: Stage, rounds: list[Any]) -> list[Round]:
    """Return the current round, and as many after it and then before it as a page has room for.

    Each of `rounds` has its number of matches as `size`.
    """
    now = current_round(stage)
    if now not in rounds or not (stage.bracket or stage.format_rules.calendar):
        return rounds
    first = last = rounds.index(now)
    room = MATCHES_PER_PAGE - rounds[first].size
    while last + 1 < len(rounds) and rounds[last + 1].size <= room:
        last += 1
        room -= rounds[last].size
    while first > 0 and rounds[first - 1].size <= room:
        first -= 1
        room -= rounds[first].size
    return rounds[first : last + 1]


def columns_of(stage: Stage, rounds: list[Round] | None = None) -> list[dict[str, Any]]:
    """Return a column for each round, with its matches and byes if the stage is a calendar.

    By default the rounds are all that are published.
    """
    rounds = list(public_rounds(stage)) if rounds is None else rounds
    slots: defaultdict[int, list[Match | Bye]] = defaultdict(list)
    if stage.format_rules.calendar:
        entries = entries_by_id(stage.tournament)
        for match in with_rounds_and_sides(stage, public_matches(stage).filter(round__in=rounds)):
            slots[match.round.number if match.round else 0].append(match)
        for bye in stage.byes.filter(round_number__in=[round_.number for round_ in rounds]):
            bye.entry = entries[bye.entry_id]
            slots[bye.round_number].append(bye)
    return [{"round": round_, "title": str(round_), "slots": slots[round_.number]} for round_ in rounds]


def sheet_context(sheet: MatchSheet) -> dict[str, Any]:
    load_names(sheet.match)
    match, names = sheet.match, play.distinct_side_names(sheet.match)
    return {
        "match": match,
        "sheet": sheet,
        "names": names,
        "ending": play.ending(sheet.value, names),
        "is_drawn": match.finished and not match.winner and match.ending != Ending.DOUBLE_NO_SHOW,
        "needs_decider": match.ending == Ending.TIME_CALLED and not match.finished,
        "objections": [
            (objection, play.objection(objection.side, objection.number, objection.claim, names))
            for objection in sheet.objections
        ],
    }


@page(Match)
def match(visit: Visit, match: Match) -> HttpResponse:
    if match.round and not match.round.is_public:
        raise NotFound

    def context() -> dict[str, Any]:
        navigation = stage_navigation(match.round.stage, "rounds") if match.round else {}
        return {**navigation, **sheet_context(sheet_of(match))}

    return visit.live(versions.of_match(match), "public/match.html", context)
