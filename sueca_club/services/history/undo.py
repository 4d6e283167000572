"""Undoing an action from the log. The usual services make the opposite changes, and log them in turn."""

from functools import partial

from django.utils.translation import gettext as _

from sueca_club.access.rights import Actor, find
from sueca_club.exceptions import Conflict
from sueca_club.models import Action, LogEntry, Role, Tournament
from sueca_club.services.database.locks import lock, lock_tournament_of
from sueca_club.services.database.long_changes import make_change
from sueca_club.services.history.log import atomic_action
from sueca_club.services.history.ratings import Postponement
from sueca_club.services.history.undo_handlers import UNDO_HANDLERS
from sueca_club.services.history.undo_imports import IMPORT_HANDLERS, take_back_import
from sueca_club.services.history.undoing import Undoing

# Earlier releases logged these without the key in `about` that their undo needs.
_REQUIRED_KEYS = {
    Action.ADJUSTMENT_STRUCK: "adjustment",
    Action.PLAY_OFF_STRUCK: "play_off",
    Action.DISPUTE_ENDED: "objection",
}
# What an action destroyed on its way can come back only once the action itself is undone.
_DESTROYED = (Action.ROUND_TAKEN_BACK, Action.PLAY_SET_ASIDE)
_IMPORTS = (Action.ENTRIES_IMPORTED, Action.RESULTS_IMPORTED)
# What can still be done, and so undone, in a finished tournament.
ALLOWED_WHEN_FINISHED = (
    Action.DOOR_CHANGED,
    Action.PAYMENT_RECORDED,
    Action.PAYMENT_STRUCK,
    Action.PAYMENT_RESTORED,
)


def has_undo_handler(line: LogEntry) -> bool:
    return line.action in _IMPORTS or (not line.folded and _has_own_handler(line))


def _has_own_handler(line: LogEntry) -> bool:
    if line.action in _REQUIRED_KEYS:
        return _REQUIRED_KEYS[Action(line.action)] in line.about
    if line.action == Action.ROUND_TAKEN_BACK:
        # A draw that was only requested had no tables, so nothing was lost.
        return bool(line.before)
    if line.action == Action.DOOR_CHANGED:
        # The log holds no phone number, and a reserve who came on goes back with the substitution.
        return bool((line.before or {}).keys() - {"reserve"})
    if line.action == Action.RESULT_CONFIRMED:
        return line.batch is not None
    return line.action in UNDO_HANDLERS


def undo(line_id: int, by: Actor, *, set_aside: bool = False) -> None:
    """Take back the whole action that a line belongs to. A second undo of it does nothing.

    It is refused if what the action changed has changed again, so that later work is never lost unseen.
    """
    line = find(LogEntry, by, Role.ORGANISER, pk=line_id)
    if not has_undo_handler(line):
        raise Conflict("cannot_undo", _("That kind of change cannot be undone from the log."))
    if line.action in _IMPORTS:
        ratings = Postponement()
        make_change(partial(_undo_import, line, by, ratings), ratings.finish)
        return
    with atomic_action():
        for part in _in_undo_order(list(filter(has_undo_handler, _mark_undone(line)))):
            UNDO_HANDLERS[part.action](Undoing(part, by, set_aside))


def _mark_undone(line: LogEntry) -> list[LogEntry]:
    """Lock the line's tournament, and return the lines of its action that were not yet undone."""
    if line.tournament_id:
        lock_tournament_of(Tournament, line.tournament_id)
    batch = line.club.log.filter(**({"batch": line.batch} if line.batch else {"pk": line.pk}))
    lines = list(batch.filter(undone=False).order_by("pk"))
    batch.update(undone=True)
    return lines


def _undo_import(line: LogEntry, by: Actor, ratings: Postponement) -> None:
    with ratings.collecting():
        tournament = lock(Tournament, line.tournament_id or 0, by)
        if steps := [step for step in _mark_undone(line) if step.folded]:
            undoable = [step for step in steps if _has_own_handler(step) or step.action in IMPORT_HANDLERS]
            take_back_import(tournament, by, line, undoable)


def _in_undo_order(lines: list[LogEntry]) -> list[LogEntry]:
    """Order the changes last first, followed by what they destroyed, in the order that it was played.

    Objections reopen before their sheet is put back, so that it never counts in between.
    """
    set_aside = {line.match_id for line in lines if line.action == Action.PLAY_SET_ASIDE}
    closed = [line for line in lines if line.action == Action.DISPUTE_ENDED and line.match_id in set_aside]
    late = [line for line in lines if line.action in _DESTROYED or line in closed]
    changes = [line for line in reversed(lines) if line not in late]
    changes.sort(key=lambda line: line.action != Action.DISPUTE_ENDED)
    return [*changes, *late]
