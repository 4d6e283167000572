"""Confirming a sheet, objecting to it, and answering an objection."""

from django.utils.translation import gettext as _

from engine import scoring
from sueca_club.access import sheet_policy
from sueca_club.access.rights import Actor, enforce
from sueca_club.exceptions import Conflict, Invalid, NotFound
from sueca_club.models import Action, Hand, Match, Role, Source, Tournament
from sueca_club.queries.scoring.sheets import MatchSheet, ObjectionLine, sheet_of
from sueca_club.services.database.locks import lock, lock_match
from sueca_club.services.history.log import atomic_action, log_action
from sueca_club.services.scoring.hands import replace_hand, require_card_points
from sueca_club.services.scoring.saving import save_sheet, store_and_advance, undo_signature
from sueca_club.services.sheets.log_data import Signature, signature_to_json
from sueca_club.services.sheets.objections import close_objections, objections_to, open_objection


@atomic_action()
def confirm(
    match_id: int,
    by: Actor,
    *,
    revision: int | None = None,
    set_aside: bool = False,
    end_objections: bool = True,
) -> MatchSheet:
    """Accept a sheet as it stands, and close its objections: staff overrule them, a pair withdraws its own.

    With `end_objections` off, a disputed sheet is refused instead, for a caller who has not been shown them.
    """
    match = lock_match(match_id, by)
    sheet = sheet_of(match)
    enforce(sheet_policy.why_not_write(match, by) or sheet_policy.why_stale(match, revision))
    accepted = match.counts and not match.disputed
    if accepted and (sheet_policy.is_settled(match) or not sheet_policy.is_staff(by, match)):
        return sheet
    enforce(sheet_policy.why_not_confirm(sheet, by))
    if match.disputed and not end_objections:
        raise Conflict("disputed", _("This sheet is disputed. Open it, and answer each objection."))
    for objection in sheet.objections:
        _dismiss(match, objection, by)
    return _confirm_and_save(match, by, set_aside)


@atomic_action()
def confirm_all(tournament_id: int, by: Actor) -> None:
    """Accept every finished sheet that waits for confirmation and that nobody disputes."""
    tournament = lock(Tournament, tournament_id, by, Role.SCORER)
    waiting = Match.objects.filter(round__stage__tournament=tournament, finished=True, counts=False)
    for match_id in waiting.filter(disputed=False).order_by("changed_at").values_list("pk", flat=True):
        confirm(match_id, by)


@atomic_action()
def unconfirm(match_id: int, by: Actor, signature: Signature, *, set_aside: bool = False) -> None:
    """Put a sheet back as it was before it was confirmed."""
    match = lock(Match, match_id, by)
    log_action(Action.RESULT_UNCONFIRMED, by, match)
    save_sheet(sheet_of(match), by, set_aside, signature)


def _confirm_and_save(match: Match, by: Actor, set_aside: bool) -> MatchSheet:
    """Mark a finished sheet as confirmed, and store it. If staff confirm it, it becomes the desk's word."""
    if match.finished:
        log_action(Action.RESULT_CONFIRMED, by, match, undo_data=signature_to_json(match))
        match.confirmed = True
        if sheet_policy.is_staff(by, match):
            match.sent_by = by.user
    return store_and_advance(sheet_of(match), by, set_aside)


@atomic_action()
def raise_objection(
    match_id: int,
    by: Actor,
    number: int | None = None,
    claim: scoring.Hand | None = None,
    *,
    key: str = "",
    revision: int | None = None,
) -> MatchSheet:
    """Object to a sheet, or to hand `number` with a `claim` of how it went. A repeat changes nothing."""
    match = lock_match(match_id, by)
    sheet = sheet_of(match)
    if key and match.objections.filter(key=key).exists():
        return sheet
    enforce(sheet_policy.why_not_object(match, by) or sheet_policy.why_stale(match, revision))
    if (number is None) != (claim is None) or (number and number > len(sheet.hands)):
        detail = _("Give the number of a hand on the sheet, with your version of it.")
        raise Invalid("no_such_hand", detail, "number")
    if claim:
        require_card_points(sheet, claim)
    hand, side = sheet.hands[number - 1] if number else None, sheet_policy.side_of(by, match)
    if any((other.side, other.claim) == (side, claim) for other in objections_to(sheet, hand)):
        return sheet
    open_objection(match, by, hand, claim, key)
    return store_and_advance(sheet_of(match), by, set_aside=False)


@atomic_action()
def dismiss_objection(
    match_id: int, by: Actor, objection_id: int | None = None, *, set_aside: bool = False
) -> MatchSheet:
    """Close one objection, by default the first. When staff close the last one, that confirms the sheet."""
    match = lock_match(match_id, by)
    sheet = sheet_of(match)
    enforce(sheet_policy.why_not_write(match, by))
    if (objection := _find_open(sheet, objection_id)) is None:
        return sheet
    enforce(sheet_policy.why_not_dismiss(match, objection, by))
    _dismiss(match, objection, by)
    if sheet_policy.is_staff(by, match) and not match.disputed:
        return _confirm_and_save(match, by, set_aside)
    return store_and_advance(sheet_of(match), by, set_aside)


def _dismiss(match: Match, objection: ObjectionLine, by: Actor) -> None:
    """Close an objection. A hand that staff have so upheld becomes the desk's word."""
    hand = objection.hand
    if hand and sheet_policy.is_staff(by, match):
        Hand.objects.filter(pk=hand.id).update(source=Source.DESK)
    close_objections(match, [objection], by, undo_signature(match, by, hand.source) if hand else None)


@atomic_action()
def accept_objection(
    match_id: int, by: Actor, objection_id: int | None = None, *, set_aside: bool = False
) -> MatchSheet:
    """Change a hand to the claim of one objection, by default the first, and save the sheet."""
    match = lock_match(match_id, by)
    sheet = sheet_of(match)
    objection = _find_open(sheet, objection_id)
    if objection:
        enforce(sheet_policy.why_not_accept(match, objection, by))
    if not (objection and objection.hand and objection.claim):
        raise Conflict("nothing_disputed", _("That objection is no longer open."))
    both_agree = not sheet_policy.is_staff(by, match) and objection.side != sheet_policy.side_of(by, match)
    source = "" if both_agree else sheet_policy.source_of(by, match)
    # An objection with a different claim for the same hand stays open.
    same = [other for other in objections_to(sheet, objection.hand) if other.claim == objection.claim]
    close_objections(match, same, by)
    replace_hand(match, objection.hand, objection.claim, by, source)
    return save_sheet(sheet_of(match), by, set_aside)


def _find_open(sheet: MatchSheet, objection_id: int | None) -> ObjectionLine | None:
    """Return the objection if it is still open. One that this match never had raises `NotFound`."""
    if objection_id is not None and not sheet.match.objections.filter(pk=objection_id).exists():
        raise NotFound
    return next((line for line in sheet.objections if objection_id in (None, line.id)), None)
