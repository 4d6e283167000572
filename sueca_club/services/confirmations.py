"""A sheet from a phone: confirming it, and disputing it."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from engine import scoring
from engine.scoring import Side
from sueca_club.access import Actor
from sueca_club.models import Action, ConfirmedBy, Hand, Match, Role, Tournament
from sueca_club.queries.sheets import MatchSheet, sheet_of
from sueca_club.refusals import Conflict, Forbidden, Invalid
from sueca_club.services.hands import hand_columns, require_card_points
from sueca_club.services.locks import lock, lock_match, touch_standings
from sueca_club.services.log import record
from sueca_club.services.progress import counts_at_once, follow_sheet, save_sheet
from sueca_club.services.scoring_rights import is_built_on, is_staff, require_current, require_writable
from sueca_club.services.sheets import told_hand


@transaction.atomic
def confirm(match_id: int, by: Actor, *, revision: int | None = None, set_aside: bool = False) -> MatchSheet:
    """The desk accepts a sheet as it stands, dispute and all. Opponents confirm where they are asked to."""
    match = _writable(match_id, by)
    require_current(match, revision)
    if match.counts and not match.dispute:
        return sheet_of(match)
    if not is_staff(by, match):
        _require_opponent(match, by)
    if not (match.finished or match.dispute):
        raise Conflict("match_unfinished", _("This match has no result to confirm yet."))
    record(Action.RESULT_CONFIRMED if match.finished else Action.DISPUTE_ENDED, by, match)
    match.confirmed, match.dispute = True, None
    if match.finished and is_staff(by, match):
        # From here on it is the desk's result, which another objection only flags.
        match.sent_by = by.user
    return _follow(match, by, set_aside)


@transaction.atomic
def confirm_all(tournament_id: int, by: Actor) -> None:
    """Every finished sheet that nobody disputes."""
    tournament = lock(Tournament, tournament_id, by, Role.SCORER)
    matches = Match.objects.filter(round__stage__tournament=tournament, dispute__isnull=True)
    for match_id in (
        matches.filter(finished=True, counts=False).order_by("changed_at").values_list("pk", flat=True)
    ):
        confirm(match_id, by)


@transaction.atomic
def dispute(
    match_id: int, by: Actor, number: int | None = None, hand: scoring.Hand | None = None
) -> MatchSheet:
    """Object to a sheet, or to one hand of it. It stops counting, unless the desk or a draw settled it."""
    match = _writable(match_id, by)
    sheet = sheet_of(match)
    if not match.begun:
        raise Conflict("nothing_to_dispute", _("This match has no scores yet."))
    if (number is None) != (hand is None) or (number and number > len(sheet.hands)):
        raise Invalid(
            "no_such_hand", _("Give the number of a hand on the sheet, with your version of it."), "number"
        )
    if hand:
        require_card_points(sheet, hand)
    told = {"by": _side(match, by), "number": number, "hand": told_hand(hand) if hand else None}
    if told in _objections(match):
        return sheet
    record(Action.DISPUTE_RAISED, by, match, after=told_hand(hand) if hand else None, number=number)
    match.dispute = match.dispute or told
    if not _is_settled(match):
        match.confirmed = False
    return _follow(match, by, set_aside=False)


@transaction.atomic
def withdraw_dispute(match_id: int, by: Actor) -> MatchSheet:
    """The side that objected gives way."""
    match = _writable(match_id, by)
    if not match.dispute:
        return sheet_of(match)
    if not is_staff(by, match) and match.dispute["by"] != _side(match, by):
        raise Forbidden(_("Only the side that objected can withdraw its objection."))
    record(Action.DISPUTE_ENDED, by, match)
    match.dispute = _next_objection(match)
    match.confirmed = match.confirmed or (counts_at_once(match) and not match.dispute)
    return _follow(match, by, set_aside=False)


@transaction.atomic
def accept_dispute(match_id: int, by: Actor, *, set_aside: bool = False) -> MatchSheet:
    """The other side gives way, and the hand becomes what the objectors have."""
    match = _writable(match_id, by)
    sheet, told = sheet_of(match), match.dispute
    if not (told and told["hand"]):
        raise Conflict("nothing_disputed", _("No hand of this match is in dispute."))
    if not is_staff(by, match) and (_is_settled(match) or (told["by"] and told["by"] == _side(match, by))):
        raise Forbidden(_("Only the desk can change that hand."))
    line, hand = sheet.hands[told["number"] - 1], scoring.Hand(**told["hand"])
    Hand.objects.filter(pk=line.id).update(**hand_columns(hand))
    before = told_hand(line.value)
    record(
        Action.HAND_CORRECTED, by, match, before=before, after=told["hand"], hand=line.id, number=line.number
    )
    match.dispute, match.revision = _next_objection(match), match.revision + 1
    _touch(match)
    return save_sheet(sheet_of(match), by, set_aside)


def _writable(match_id: int, by: Actor) -> Match:
    match = lock_match(match_id, by)
    require_writable(match, by)
    return match


def _is_settled(match: Match) -> bool:
    """By the desk, by a departure or by a later draw, and so out of the table's hands."""
    return match.finished and (match.sent_by_id is not None or match.forfeited or is_built_on(match))


def _objections(match: Match) -> list[dict[str, Any]]:
    """The one in view, and then those raised since, which wait their turn in the log."""
    if not match.dispute:
        return []
    later: list[dict[str, Any]] = []
    actions = (Action.DISPUTE_RAISED, Action.HAND_STRUCK)
    for line in match.log.filter(action__in=actions).order_by("pk"):
        number = line.about.get("number")
        told = {"by": match.side_of(line.by_entry_id), "number": number, "hand": line.after}
        if line.action == Action.HAND_STRUCK:
            later = [one for one in later if (one["number"] or 0) < number]
        else:
            later = [] if told == match.dispute else [*later, told]
    return [match.dispute, *later]


def _next_objection(match: Match) -> dict[str, Any] | None:
    return next(iter(_objections(match)[1:]), None)


def _side(match: Match, by: Actor) -> Side | None:
    return match.side_of(by.entry.pk) if by.entry else None


def _require_opponent(match: Match, by: Actor) -> None:
    asked = match.tournament and match.tournament.confirmed_by == ConfirmedBy.OPPONENTS
    side = _side(match, by)
    objected_to = any(told["by"] != side for told in _objections(match))
    if not asked or objected_to or side == match.side_of(match.sent_by_entry_id):
        raise Forbidden(_("This result is not yours to confirm."))


def _touch(match: Match) -> None:
    # The desk hears of a dispute on every page, even while the match goes on.
    if match.round:
        touch_standings(match.round.stage.tournament_id)


def _follow(match: Match, by: Actor, set_aside: bool) -> MatchSheet:
    _touch(match)
    return follow_sheet(sheet_of(match), by, set_aside)
