"""Corrections show what they would change before they change it. And the log, from which they are undone."""

from collections.abc import Callable, Sequence
from enum import Enum, auto

from django.http import HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from sueca_club.models import Club, LogEntry, Role, Tournament
from sueca_club.queries.entries import entries_by_id
from sueca_club.queries.log import log_of, with_subjects
from sueca_club.refusals import Conflict
from sueca_club.services import undo
from sueca_club.services.previews import preview
from sueca_club.services.progress import NEXT_MATCH_BEGUN
from sueca_club.web.desk.next_step import active_stage
from sueca_club.web.frames import stage_frame
from sueca_club.web.visits import Visit, action, page
from sueca_club.wording.log import Told, tell
from sueca_club.wording.results import match_title, round_title

# Takes whether the organiser agrees to set aside a later match that has begun.
Change = Callable[[bool], object]
# Fields that belong to the page that sent them, and that the preview does not send on.
_OF_PAGE = ("csrfmiddlewaretoken", "page_id", "confirmed")


class Ask(Enum):
    """When a change is previewed first. One that would set other play aside always is."""

    NEVER = auto()
    IF_IT_MOVES_ANYTHING = auto()
    ALWAYS = auto()


def correct(
    visit: Visit,
    tournament: Tournament | None,
    change: Change,
    back: str,
    *,
    ask: Ask = Ask.IF_IT_MOVES_ANYTHING,
    message: str = "",
    notes: Sequence[str] = (),
) -> HttpResponse:
    """Make a change, or first show what it would do. `notes` say what the preview cannot find by itself."""
    posted = visit.request.POST
    if "confirmed" in posted or tournament is None or ask is Ask.NEVER:
        try:
            change(posted.get("confirmed") == "set_aside")
        except Conflict as conflict:
            if conflict.code != NEXT_MATCH_BEGUN or tournament is None:
                raise
        else:
            return visit.done(message, back)
    found = preview(tournament, lambda: change(True))
    if not (found.moves_anything or (ask is Ask.ALWAYS and found.change)):
        change(False)
        return visit.done(message, back)
    return visit.render(
        "desk/confirm.html",
        **stage_frame(active_stage(tournament), ""),
        preview=found,
        change=tell(found.change),
        knock_on=tell(found.knock_on),
        provisional=[match_title(one, round_title(one.round)) for one in found.provisional if one.round],
        notes=notes,
        entries=entries_by_id(tournament),
        posted=[(name, value) for name, values in posted.lists() if name not in _OF_PAGE for value in values],
        back=back,
    )


def told_with_undo(lines: list[LogEntry]) -> list[tuple[Told, bool]]:
    in_words = tell(with_subjects(lines))
    return [(told, undo.has_opposite(told.line) and not told.line.undone) for told in in_words]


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
        ask=Ask.ALWAYS,
        message=_("That was already undone.") if line.undone else _("Undone."),
    )
