"""Scoring hand by hand."""

from dataclasses import replace

from django.utils.translation import gettext as _

from engine import scoring
from engine.errors import Code, RuleError
from engine.match import rubber_for_next_hand
from engine.play import Played
from sueca_club.access import sheet_policy
from sueca_club.access.rights import Actor
from sueca_club.access.sheet_policy import enforce
from sueca_club.exceptions import Conflict, NotFound
from sueca_club.models import Action, Hand, HandKey, Match, Rubber
from sueca_club.queries.scoring.sheets import HandLine, MatchSheet, sheet_of
from sueca_club.services.database.locks import lock_match
from sueca_club.services.history.log import atomic_action, log_action
from sueca_club.services.scoring.saving import for_undo, save_sheet
from sueca_club.services.sheets.log_data import Signature, hand_to_json
from sueca_club.services.sheets.objections import close_objections, objections_to


@atomic_action()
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
    if seen := match.hand_keys.filter(key=key).select_related("hand").first():
        if seen.hand and hand not in (scoring.Hand(**seen.sent), seen.hand.value):
            raise Conflict("key_reused", _("That key was already used for a hand with other values."))
        return sheet, False
    enforce(sheet_policy.why_stale(match, revision))
    # A hand that completes an earlier rubber may be numbered for its place there, or as the last of all.
    place = sum(line.rubber <= rubber for line in sheet.hands) + 1 if rubber in sheet.score.reopened else None
    if number <= len(sheet.hands) and number != place:
        _agree(match, sheet.hands[number - 1], hand, key)
        return sheet, False
    enforce(sheet_policy.why_not_write(match, by))
    rubber = rubber_for_next_hand(sheet.score, sheet.rules, rubber)
    if number > len(sheet.hands) + 1:
        detail = _("The next hand is number %(next)d, not %(number)d.")
        raise Conflict("gap_in_hands", detail % {"next": len(sheet.hands) + 1, "number": number})
    require_card_points(sheet, hand)

    sheet, row = _append(sheet, rubber, told, sheet_policy.source_of(by, match))
    HandKey.objects.create(match=match, key=key, hand=row, sent=hand_to_json(hand))
    number = next(line.number for line in sheet.hands if line.id == row.pk)
    log_action(Action.HAND_ADDED, by, match, after=hand_to_json(hand), hand=row.pk, number=number)
    return save_sheet(sheet, by, set_aside), True


@atomic_action()
def cancel_hand(match_id: int, by: Actor, key: str, *, set_aside: bool = False) -> MatchSheet:
    """Take back whatever was sent under a key, for a phone that does not know whether it arrived.

    A hand that another phone entered first stays. A key that has not arrived never adds a hand.
    """
    match = lock_match(match_id, by)
    sent, _made = match.hand_keys.get_or_create(key=key, defaults={"sent": {}})
    if sent.hand is None or sent.hand.keys.filter(pk__lt=sent.pk).exists():
        return sheet_of(match)
    return strike_hand(match_id, sent.hand.pk, by, set_aside=set_aside)


@atomic_action()
def correct_hand(
    match_id: int,
    hand_id: int,
    by: Actor,
    told: scoring.Hand | Played,
    *,
    revision: int | None = None,
    set_aside: bool = False,
    signature: Signature | None = None,
) -> MatchSheet:
    """Change a hand, which answers the objections to that hand and no others."""
    match = lock_match(match_id, by)
    enforce(sheet_policy.why_not_correct(match, by) or sheet_policy.why_stale(match, revision))
    sheet = sheet_of(match)
    line, hand = live_hand(sheet, hand_id), _scored(told)
    if line.value == hand and (told is hand or hand_columns(told)["play"] == line.play):
        return sheet
    require_card_points(sheet, hand)
    if signature is None:
        close_objections(match, objections_to(sheet, line), by)
    replace_hand(match, line, told, by, signature.source if signature else sheet_policy.source_of(by, match))
    return save_sheet(sheet_of(match), by, set_aside, signature)


def replace_hand(match: Match, line: HandLine, told: scoring.Hand | Played, by: Actor, source: str) -> None:
    """Store and log a hand's new values. The caller has asked the policy, and saves the sheet."""
    Hand.objects.filter(pk=line.id).update(source=source, **hand_columns(told))
    log_action(
        Action.HAND_CORRECTED,
        by,
        match,
        before=hand_to_json(line.value),
        after=hand_to_json(_scored(told)),
        undo_data=for_undo(match, by, line.source),
        hand=line.id,
        number=line.number,
        play=line.play,
    )
    match.revision += 1


@atomic_action()
def strike_hand(
    match_id: int, hand_id: int, by: Actor, *, revision: int | None = None, set_aside: bool = False
) -> MatchSheet:
    """Strike a hand out, which answers the objections to it. It stays on record, and can be restored."""
    match = lock_match(match_id, by)
    enforce(sheet_policy.why_not_write(match, by))
    sheet = sheet_of(match)
    if any(row.pk == hand_id and row.struck for row in sheet.hand_rows):
        return sheet
    line = live_hand(sheet, hand_id)
    enforce(sheet_policy.why_not_strike(sheet, line, by) or sheet_policy.why_stale(match, revision))
    close_objections(match, objections_to(sheet, line), by)
    Hand.objects.filter(pk=hand_id).update(struck=True)
    log_action(
        Action.HAND_STRUCK,
        by,
        match,
        before=hand_to_json(line.value),
        undo_data=for_undo(match, by, line.source),
        hand=hand_id,
        number=line.number,
    )
    match.revision += 1
    return save_sheet(sheet_of(match), by, set_aside)


@atomic_action()
def restore_hand(
    match_id: int, hand_id: int, by: Actor, *, set_aside: bool = False, signature: Signature | None = None
) -> MatchSheet:
    match = lock_match(match_id, by)
    enforce(sheet_policy.why_not_correct(match, by))
    sheet = sheet_of(match)
    row = next((row for row in sheet.hand_rows if row.pk == hand_id and row.struck), None)
    if row is None:
        raise NotFound
    require_card_points(sheet, row.value)
    source = signature.source if signature else sheet_policy.source_of(by, match)
    Hand.objects.filter(pk=hand_id).update(struck=False, source=source)
    log_action(Action.HAND_RESTORED, by, match, after=hand_to_json(row.value), hand=hand_id)
    match.revision += 1
    return save_sheet(sheet_of(match), by, set_aside, signature)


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
    HandKey.objects.create(match=match, key=key, hand_id=stored.id, sent=hand_to_json(hand))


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


def _append(
    sheet: MatchSheet, number: int, told: scoring.Hand | Played, source: str
) -> tuple[MatchSheet, Hand]:
    rubbers = sheet.rubber_rows
    if number > len(rubbers):
        rubbers = (*rubbers, Rubber.objects.create(match=sheet.match, number=number))
    rubber = rubbers[number - 1]
    position = sum(row.rubber_id == rubber.pk for row in sheet.hand_rows) + 1
    row = Hand.objects.create(rubber=rubber, position=position, source=source, **hand_columns(told))
    return replace(sheet, rubber_rows=rubbers, hand_rows=(*sheet.hand_rows, row)), row
