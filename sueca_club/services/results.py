"""Every way in which a match ends but its last hand: a slip, a no-show, a retirement, time."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from engine.match import Ending, Sheet, score_match
from sueca_club.access import Actor
from sueca_club.models import Action, Hand, Match
from sueca_club.queries.sheets import MatchSheet, sheet_of
from sueca_club.refusals import Conflict, Forbidden
from sueca_club.services.locks import lock, lock_match
from sueca_club.services.log import record
from sueca_club.services.progress import save_sheet
from sueca_club.services.scoring_rights import is_staff, require_current, require_writable
from sueca_club.services.sheets import store_ending, told_ending


@transaction.atomic
def set_result(
    match_id: int,
    by: Actor,
    result: Sheet,
    *,
    revision: int | None = None,
    overwrite: bool = True,
    set_aside: bool = False,
) -> MatchSheet:
    """Give a match the ending of `result`. Its hands are kept, and `Sheet()` goes back to them."""
    match = lock_match(match_id, by)
    sheet = sheet_of(match)
    wanted = replace(result, rubbers=sheet.value.rubbers)
    if not is_staff(by, match) and result.ending is not Ending.TYPED:
        raise Forbidden(_("Only the desk can end a match in that way."))
    if wanted == sheet.value and not match.forfeited:
        return sheet
    require_writable(match, by)
    require_current(match, revision)
    score_match(wanted, sheet.rules)
    if match.finished and not (overwrite and is_staff(by, match)):
        raise Conflict(
            "already_finished", _("This match already has another result. The desk can correct it.")
        )
    cut_short = result.ending in (Ending.RETIREMENT, Ending.TIME_CALLED)
    if cut_short and score_match(Sheet(wanted.rubbers), sheet.rules).finished:
        raise Conflict("already_finished", _("This match was played to its end."))

    action = Action.RESULT_CORRECTED if match.finished else Action.RESULT_SET
    before, after = told_ending(sheet.value), told_ending(wanted)
    record(action, by, match, before=before, after=after, was_forfeit=match.forfeited)
    store_ending(match, result.ending, result.at_fault, result.slip)
    if is_staff(by, match):
        match.dispute = None
    return save_sheet(sheet_of(match), by, set_aside)


@transaction.atomic
def restore_play(
    match_id: int, by: Actor, hands: list[int], result: Sheet, *, set_aside: bool = False
) -> None:
    """Bring back what was set aside, now that the same pairs are seated again."""
    match = lock(Match, match_id, by)
    Hand.objects.filter(rubber__match=match, pk__in=hands).update(struck=False)
    store_ending(match, result.ending, result.at_fault, result.slip)
    record(Action.PLAY_RESTORED, by, match, after=told_ending(result))
    save_sheet(sheet_of(match), by, set_aside)
