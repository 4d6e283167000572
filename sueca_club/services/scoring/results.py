"""Ending a match other than by its last hand: a slip, a no-show, a retirement, or time being called."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from engine.match import Ending, Sheet, score_match
from sueca_club.access import sheet_policy
from sueca_club.access.rights import Actor, enforce
from sueca_club.exceptions import Conflict
from sueca_club.models import Action, Hand, Match
from sueca_club.queries.scoring.sheets import MatchSheet, sheet_of
from sueca_club.services.database.locks import lock, lock_match
from sueca_club.services.history.log import atomic_action, log_action
from sueca_club.services.scoring.confirmations import confirm
from sueca_club.services.scoring.saving import save_sheet, undo_signature
from sueca_club.services.sheets.log_data import Signature, ending_to_json
from sueca_club.services.sheets.objections import close_objections, objections_to
from sueca_club.services.sheets.totals import store_ending


@atomic_action()
def set_result(
    match_id: int,
    by: Actor,
    result: Sheet,
    *,
    revision: int | None = None,
    set_aside: bool = False,
    signature: Signature | None = None,
) -> MatchSheet:
    """Give a match the ending of `result`, and save the sheet. Its hands stay: `Sheet()` returns to them."""
    match = lock_match(match_id, by)
    sheet = sheet_of(match)
    wanted = replace(result, rubbers=sheet.value.rubbers)
    if wanted == sheet.value and not (match.forfeited or signature or _overrides_objection(sheet, by)):
        return _confirm_retyped(sheet, by, set_aside) if wanted.is_typed else sheet
    enforce(sheet_policy.why_not_end(sheet, result, by) or sheet_policy.why_stale(match, revision))
    score_match(wanted, sheet.rules)  # Raises if the rules do not allow this result.
    cut_short = result.ending in (Ending.RETIREMENT, Ending.TIME_CALLED) and not result.is_typed
    if cut_short and score_match(Sheet(wanted.rubbers), sheet.rules).finished:
        raise Conflict("already_finished", _("This match was played to its end."))

    if match.finished and sheet_policy.is_staff(by, match) and signature is None:
        close_objections(match, objections_to(sheet, None), by)
    action = Action.RESULT_CORRECTED if match.finished else Action.RESULT_SET
    before, after, saved = ending_to_json(sheet.value), ending_to_json(wanted), undo_signature(match, by)
    log_action(action, by, match, before=before, after=after, undo_data=saved, was_forfeit=match.forfeited)
    store_ending(match, result.ending, result.at_fault, result.slip)
    return save_sheet(sheet_of(match), by, set_aside, signature)


@atomic_action()
def enter_slip(
    match_id: int, by: Actor, result: Sheet, *, seats: Sequence[int] | None = None, set_aside: bool = False
) -> MatchSheet:
    """Enter a result from paper. If the match has one already, the slip must agree, and may confirm it.

    `seats` are the entries that the typist saw at the table.
    """
    match = lock_match(match_id, by)
    if seats is not None and tuple(seats) != match.entry_ids:
        raise Conflict("seats_changed", _("Others sit at this table now. Check the names."))
    if match.finished:
        sheet = sheet_of(match)
        enforce(sheet_policy.why_contradicts(sheet, result))
        if match.counts or not match.disputed:
            return _confirm_retyped(sheet, by, set_aside)
    return set_result(match_id, by, result, set_aside=set_aside)


def _overrides_objection(sheet: MatchSheet, by: Actor) -> bool:
    """Return whether staff are retyping a phone's disputed slip, which then counts despite the objection."""
    match = sheet.match
    return sheet.value.is_typed and match.disputed and not match.counts and sheet_policy.is_staff(by, match)


def _confirm_retyped(sheet: MatchSheet, by: Actor, set_aside: bool) -> MatchSheet:
    """Confirm an undisputed sheet when staff type the result that it already has."""
    match = sheet.match
    if not sheet_policy.is_staff(by, match) or match.disputed or sheet_policy.why_not_confirm(sheet, by):
        return sheet
    return confirm(match.pk, by, set_aside=set_aside)


@atomic_action()
def restore_play(
    match_id: int,
    by: Actor,
    hands: list[int],
    result: Sheet,
    *,
    set_aside: bool = False,
    signature: Signature | None = None,
) -> None:
    """Restore the hands and the ending that were set aside, now that the same pairs are seated again."""
    match = lock(Match, match_id, by)
    Hand.objects.filter(rubber__match=match, pk__in=hands).update(struck=False)
    store_ending(match, result.ending, result.at_fault, result.slip)
    log_action(Action.PLAY_RESTORED, by, match, after=ending_to_json(result))
    save_sheet(sheet_of(match), by, set_aside, signature)
