"""Showing what a correction would change, and making it once that is confirmed."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import Protocol

from django.http import HttpResponse

from sueca_club.exceptions import Conflict
from sueca_club.models import Action, Tournament
from sueca_club.queries.entries.entries import entries_by_id
from sueca_club.services.history.previews import preview
from sueca_club.services.rounds.reseating import NEXT_MATCH_BEGUN
from sueca_club.web.desk.next_step import tournament_navigation
from sueca_club.web.page_context import Visit
from sueca_club.wording.log import describe_lines
from sueca_club.wording.results import bracket_match_title

# Fields that belong to the page that sent them, and that the preview does not send on.
_DROPPED = ("csrfmiddlewaretoken", "page_id", "confirmed")


class Change(Protocol):
    def __call__(self, *, set_aside: bool) -> object:
        """Call a service. `set_aside` says that the organiser agrees to set aside later play."""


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
            change(set_aside=posted.get("confirmed") == "set_aside")
        except Conflict as conflict:
            if conflict.code != NEXT_MATCH_BEGUN or tournament is None:
                raise
        else:
            return visit.done(message, back)
    found = preview(tournament, lambda: change(set_aside=True))
    if not (found.moves_anything or (ask is Ask.ALWAYS and found.change)):
        change(set_aside=False)
        return visit.done(message, back)
    # Play that is set aside is lost whoever wins the earlier match, and has a line of its own.
    emptied = {line.match_id for line in found.knock_on if line.action == Action.PLAY_SET_ASIDE}
    waiting = [match for match in found.provisional if match.pk not in emptied]
    return visit.render(
        "desk/confirm.html",
        **tournament_navigation(tournament, ""),
        preview=found,
        change=describe_lines(found.change),
        knock_on=describe_lines(found.knock_on),
        provisional=[bracket_match_title(match, match.round) for match in waiting if match.round],
        notes=notes,
        is_routine=not found.knock_on and not notes,
        entries=entries_by_id(tournament),
        posted=[(name, value) for name, values in posted.lists() if name not in _DROPPED for value in values],
        back=back,
    )
