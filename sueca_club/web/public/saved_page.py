"""A whole tournament as one HTML file, which needs no server and no script to be read."""

import re
from itertools import groupby
from typing import Any

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from sueca_club.exceptions import Conflict
from sueca_club.exports.downloads import Download, cache_key, file_name
from sueca_club.exports.summary import summary_of
from sueca_club.models import Match, Stage, Tournament
from sueca_club.models.players import fold
from sueca_club.queries import caching
from sueca_club.queries.entries.entries import entries_by_id, entries_of
from sueca_club.queries.rounds.arrears import arrears_at
from sueca_club.queries.rounds.related import with_rounds_and_sides
from sueca_club.queries.rounds.rounds import current_round, public_matches
from sueca_club.queries.tournaments.announcements import announcement_of
from sueca_club.queries.tournaments.results import begun_stages, is_over
from sueca_club.queries.tournaments.schedules import schedules_of
from sueca_club.queries.tournaments.standings import places_of
from sueca_club.web.game.rules import rules_context
from sueca_club.web.inlining import static_text
from sueca_club.web.page_context import Visit, page
from sueca_club.web.public.brackets import sides_of
from sueca_club.web.public.standings import standings_table
from sueca_club.wording import play, results, rule_book

MAX_MATCHES = 5000
STYLES = ("base.css", "play.css", "saved.css")
# The file repeats this in its head, so that it holds wherever the file is put.
POLICY = "default-src 'none'; style-src 'unsafe-inline'"


@page(Tournament, methods=("GET", "HEAD"))
def saved_page(visit: Visit, tournament: Tournament) -> HttpResponse:
    if Match.objects.filter(round__stage__tournament=tournament).count() > MAX_MATCHES:
        detail = _("One page holds at most %(most)d matches. Use the spreadsheets instead.")
        raise Conflict("too_many_matches", detail % {"most": MAX_MATCHES})
    content = caching.cached(
        cache_key(tournament, "page", tournament.club.today), lambda: _render(tournament)
    )
    response = Download(file_name(tournament, "", "html"), content).response(visit.request, attach=False)
    response["Content-Security-Policy"] = f"{POLICY}; frame-ancestors 'none'"
    return response


def _render(tournament: Tournament) -> bytes:
    """Render the file. No request is given, so it is the same whoever asks."""
    entries, schedules = entries_by_id(tournament), schedules_of(tournament)
    stages, begun = list(tournament.stages.all()), begun_stages(tournament)
    by_name = sorted(entries_of(tournament), key=lambda entry: fold(str(entry)))
    places = places_of(tournament) if is_over(tournament) else []
    context = {
        "is_saved": True,
        "policy": POLICY,
        "styles": _styles(),
        "now": timezone.now(),
        "club": tournament.club,
        "tournament": tournament,
        "announcement": announcement_of(tournament),
        "sponsors": tournament.sponsors.all(),
        "summary": summary_of(tournament),
        "places": [(place, entries[place.entry]) for place in places] if len(begun) > 1 else [],
        "stages": stages if len(stages) > 1 else [],
        "parts": list(map(_part, reversed(begun))),
        "entries": entries,
        "sheets": [(entry, schedules.get(entry.pk, ())) for entry in by_name],
        "rule_books": [
            {"stage": stage, "following": rule_book.following(stage.plan.rules), **rules_context(stage)}
            for stage in stages
        ],
    }
    return _compact(render_to_string("saved/page.html", context)).encode()


def _styles() -> SafeString:
    return mark_safe(f"<style>{''.join(map(static_text, STYLES))}</style>")


def _part(stage: Stage) -> dict[str, Any]:
    """Return a stage as its bracket, or else as its standings and its rounds."""
    if stage.bracket:
        return {"stage": stage, "sides": sides_of(stage)}
    now, matches = current_round(stage), with_rounds_and_sides(stage, public_matches(stage))
    return {
        "stage": stage,
        "table": standings_table(stage),
        "now": now,
        "arrears": now and arrears_at(now),
        "rounds": [
            (round_, list(map(_line, own))) for round_, own in groupby(matches, key=lambda match: match.round)
        ],
    }


def _line(match: Match) -> tuple[object, ...]:
    return *play.listed_side_names(match).values(), results.quoted_score(match), match


def _compact(html: str) -> str:
    """Drop the white space that the templates leave, which would be a third of the file."""
    return re.sub(r" ?(</?t[dr]\b[^>]*>) ?", r"\1", re.sub(r"\s*\n\s*", " ", html))
