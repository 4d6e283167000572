"""Corrections show what they would change before they change it. And the log, from which they are undone."""

from collections.abc import Callable

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from sueca_club.models import Club, LogEntry, Role, Tournament
from sueca_club.queries.entries import entries_by_id
from sueca_club.queries.log import log_of
from sueca_club.refusals import Conflict
from sueca_club.services import undo
from sueca_club.services.previews import preview
from sueca_club.services.progress import NEXT_MATCH_BEGUN
from sueca_club.web.desk.next_step import active_stage
from sueca_club.web.frames import stage_frame
from sueca_club.web.visits import Visit, action, page
from sueca_club.wording.log import Told, tell

# Takes whether the organiser agrees to set aside a later match that has begun.
Change = Callable[[bool], object]


def correct(
    visit: Visit,
    tournament: Tournament | None,
    change: Change,
    back: str,
    *,
    ask: bool = True,
    message: str = "",
) -> HttpResponse:
    """Make a change, asking first if it would move anything. With `ask` off, only if it undoes other play."""
    posted = visit.request.POST
    if "confirmed" in posted or tournament is None or not ask:
        try:
            change(posted.get("confirmed") == "set_aside")
        except Conflict as conflict:
            if conflict.code != NEXT_MATCH_BEGUN or tournament is None:
                raise
        else:
            return visit.done(message, back)
    found = preview(tournament, lambda: change(True))
    if not (found.moves or found.knock_on):
        change(False)
        return visit.done(message, back)
    return visit.render(
        "desk/confirm.html",
        **stage_frame(active_stage(tournament), ""),
        preview=found,
        change=tell(found.change),
        knock_on=tell(found.knock_on),
        entries=entries_by_id(tournament),
        posted=[
            (name, value)
            for name, value in posted.items()
            if name not in ("csrfmiddlewaretoken", "confirmed")
        ],
        back=back,
    )


def told_with_undo(lines: list[LogEntry]) -> list[tuple[Told, bool]]:
    return [(told, undo.has_opposite(told.line)) for told in tell(lines)]


def _log(visit: Visit, subject: Club | Tournament, **context: object) -> HttpResponse:
    lines = visit.page_of(log_of(subject))
    return visit.render("desk/log.html", 200, page=lines, log=told_with_undo(list(lines)), **context)


@page(Club, Role.ORGANISER)
def club_log(visit: Visit, club: Club) -> HttpResponse:
    return _log(visit, club, tab="log")


@page(Tournament, Role.ORGANISER)
def tournament_log(visit: Visit, tournament: Tournament) -> HttpResponse:
    return _log(visit, tournament, **stage_frame(active_stage(tournament), "log"))


@action(LogEntry)
def undo_line(visit: Visit, line: LogEntry) -> HttpResponse:
    if "from_match" in visit.request.POST and line.match_id:
        back = reverse("desk-match", args=[line.match_id])
    elif line.tournament_id:
        back = reverse("desk-log", args=[line.tournament_id])
    else:
        back = reverse("desk-club-log", args=[line.club.slug])
    return correct(
        visit,
        line.tournament,
        lambda agreed: undo.undo(line.pk, visit.by, set_aside=agreed),
        back,
        message=_("Undone."),
    )
