"""Scoring hand by hand."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from engine import scoring
from engine.errors import Code, RuleError
from engine.match import Ending, rubber_for_next_hand
from engine.play import Played
from sueca_club.access import Actor, require
from sueca_club.models import Action, Hand, HandKey, Match, Role, Rubber
from sueca_club.models.prepared import Prepared, insert
from sueca_club.queries.sheets import HandLine, MatchSheet, sheet_of
from sueca_club.refusals import Conflict, Forbidden, NotFound
from sueca_club.services.locks import lock_match
from sueca_club.services.log import record
from sueca_club.services.progress import save_sheet
from sueca_club.services.scoring_rights import is_built_on, is_staff, require_current, require_writable
from sueca_club.services.sheets import told_hand

_sent = Prepared(lambda match, key: HandKey.objects.filter(match=match, key=key).select_related("hand"))


@transaction.atomic
def add_hand(
    match_id: int,
    by: Actor,
    told: scoring.Hand | Played,
    *,
    key: str,
    number: int,
    revision: int | None = None,
    rubber: int | None = None,
    set_aside: bool = False,
) -> tuple[MatchSheet, bool]:
    """Returns the sheet and whether the hand is new. Sending a hand twice never stores it twice."""
    match = lock_match(match_id, by)
    sheet, hand = sheet_of(match), _scored(told)
    if seen := _sent.first(match.pk, key):
        if hand not in (scoring.Hand(**seen.sent), seen.hand.value):
            raise Conflict("key_reused", _("That key was already used for a hand with other values."))
        return sheet, False
    require_current(match, revision)
    # A hand that completes an earlier rubber may be numbered for its place there, or as the last of all.
    place = sum(line.rubber <= rubber for line in sheet.hands) + 1 if rubber in sheet.score.reopened else None
    if number <= len(sheet.hands) and number != place:
        _agree(match, sheet.hands[number - 1], hand, key)
        return sheet, False
    require_writable(match, by)
    rubber = rubber_for_next_hand(sheet.score, sheet.rules, rubber)
    if number > len(sheet.hands) + 1:
        detail = _("The next hand is number %(next)d, not %(number)d.")
        raise Conflict("gap_in_hands", detail % {"next": len(sheet.hands) + 1, "number": number})
    require_card_points(sheet, hand)

    sheet, row = _append(sheet, rubber, told)
    insert(HandKey(match=match, key=key, hand=row, sent=told_hand(hand)))
    number = next(line.number for line in sheet.hands if line.id == row.pk)
    record(Action.HAND_ADDED, by, match, after=told_hand(hand), hand=row.pk, number=number)
    return save_sheet(sheet, by, set_aside), True


@transaction.atomic
def correct_hand(
    match_id: int,
    hand_id: int,
    by: Actor,
    told: scoring.Hand | Played,
    *,
    revision: int | None = None,
    set_aside: bool = False,
) -> MatchSheet:
    sheet = _sheet_to_correct(match_id, by, revision)
    require(by, Role.SCORER, sheet.match.club_id)
    line, hand = live_hand(sheet, hand_id), _scored(told)
    if line.value == hand and (told is hand or hand_columns(told)["play"] == line.play):
        return sheet
    require_card_points(sheet, hand)
    Hand.objects.filter(pk=hand_id).update(**hand_columns(told))
    before, after = told_hand(line.value), told_hand(hand)
    record(
        Action.HAND_CORRECTED,
        by,
        sheet.match,
        before=before,
        after=after,
        hand=hand_id,
        number=line.number,
        play=line.play,
    )
    return _save_correction(sheet.match, by, set_aside)


@transaction.atomic
def strike_hand(
    match_id: int, hand_id: int, by: Actor, *, revision: int | None = None, set_aside: bool = False
) -> MatchSheet:
    """Staff strike out any hand. A table takes back its last one, until the next round is drawn."""
    sheet = _sheet_to_correct(match_id, by, revision)
    match = sheet.match
    if any(row.pk == hand_id and row.struck for row in sheet.hand_rows):
        return sheet
    line = live_hand(sheet, hand_id)
    if not is_staff(by, match) and (
        line != sheet.hands[-1] or match.ending != Ending.PLAYED or is_built_on(match)
    ):
        raise Forbidden(_("Only the desk can strike out that hand."))
    Hand.objects.filter(pk=hand_id).update(struck=True)
    record(Action.HAND_STRUCK, by, match, before=told_hand(line.value), hand=hand_id, number=line.number)
    return _save_correction(match, by, set_aside)


@transaction.atomic
def restore_hand(match_id: int, hand_id: int, by: Actor, *, set_aside: bool = False) -> MatchSheet:
    sheet = _sheet_to_correct(match_id, by, None)
    require(by, Role.SCORER, sheet.match.club_id)
    row = next((row for row in sheet.hand_rows if row.pk == hand_id and row.struck), None)
    if row is None:
        raise NotFound
    require_card_points(sheet, row.value)
    Hand.objects.filter(pk=hand_id).update(struck=False)
    record(Action.HAND_RESTORED, by, sheet.match, after=told_hand(row.value), hand=hand_id)
    return _save_correction(sheet.match, by, set_aside)


def live_hand(sheet: MatchSheet, hand_id: int) -> HandLine:
    for line in sheet.hands:
        if line.id == hand_id:
            return line
    raise NotFound


def _agree(match: Match, stored: HandLine, hand: scoring.Hand, key: str) -> None:
    if stored.value != hand:
        detail = _("Hand %(number)d was already entered with other values.") % {"number": stored.number}
        raise Conflict("hand_differs", detail)
    # Remembered, so that this copy too stays struck out if the hand ever is.
    HandKey.objects.create(match=match, key=key, hand_id=stored.id, sent=told_hand(hand))


def require_card_points(sheet: MatchSheet, hand: scoring.Hand) -> None:
    if hand.card_points is None and sheet.match.needs_card_points:
        raise RuleError(Code.CARD_POINTS_REQUIRED)


def _scored(told: scoring.Hand | Played) -> scoring.Hand:
    return told.hand if isinstance(told, Played) else told


def hand_columns(told: scoring.Hand | Played) -> dict[str, object]:
    """A hand corrected by its score alone loses its cards, which would now tell another story."""
    hand, play = _scored(told), None
    if isinstance(told, Played):
        play = {"cards": list(map(str, told.cards)), "trump": told.trump, "leader": told.leader}
    return {
        "play": play,
        "points_a": hand.points_a,
        "all_tricks": hand.all_tricks,
        "revoke_by": hand.revoke_by or "",
        "won_by": hand.won_by or "",
        "worth": hand.worth or "",
    }


def _append(sheet: MatchSheet, number: int, told: scoring.Hand | Played) -> tuple[MatchSheet, Hand]:
    rubbers = sheet.rubber_rows
    if number > len(rubbers):
        rubbers = (*rubbers, insert(Rubber(match=sheet.match, number=number)))
    rubber = rubbers[number - 1]
    position = sum(row.rubber_id == rubber.pk for row in sheet.hand_rows) + 1
    row = insert(Hand(rubber=rubber, position=position, **hand_columns(told)))
    return replace(sheet, rubber_rows=rubbers, hand_rows=(*sheet.hand_rows, row)), row


def _sheet_to_correct(match_id: int, by: Actor, revision: int | None) -> MatchSheet:
    match = lock_match(match_id, by)
    require_writable(match, by)
    require_current(match, revision)
    return sheet_of(match)


def _save_correction(match: Match, by: Actor, set_aside: bool) -> MatchSheet:
    match.revision += 1
    sheet = sheet_of(match)
    if match.dispute and (is_staff(by, match) or (match.dispute["number"] or 0) > len(sheet.hands)):
        match.dispute = None
    return save_sheet(sheet, by, set_aside)
