"""Adding, correcting, striking out and restoring the hands of a match."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from engine import scoring
from engine.errors import Code, RuleError
from engine.match import rubber_for_next_hand
from engine.play import Played
from sueca_club.access import sheet_policy
from sueca_club.access.rights import Actor, enforce
from sueca_club.exceptions import Conflict, NotFound
from sueca_club.models import Action, Hand, HandKey, Match, Rubber
from sueca_club.queries.scoring.sheets import HandLine, MatchSheet, sheet_of
from sueca_club.services.database.locks import lock_match
from sueca_club.services.history.log import atomic_action, log_action
from sueca_club.services.scoring.saving import save_sheet, undo_signature
from sueca_club.services.sheets.log_data import Signature, hand_to_json
from sueca_club.services.sheets.objections import close_objections, objections_to


@atomic_action()
def add_hand(
    match_id: int,
    by: Actor,
    sent: scoring.Hand | Played,
    *,
    key: str,
    number: int,
    revision: int | None = None,
    rubber: int | None = None,
    played_at: datetime | None = None,
    set_aside: bool = False,
) -> tuple[MatchSheet, bool]:
    """Store and log a hand, then pass the sheet to `save_sheet`. Return it, and whether the hand is new.

    A hand is stored once however often it is sent: a phone's retry has a known `key`, and another phone's
    copy has the `number` of a hand that is already on the sheet.
    """
    match = lock_match(match_id, by)
    sheet, hand = sheet_of(match), _value_of(sent)
    if known := match.hand_keys.filter(key=key).first():
        if known.hand and hand not in (scoring.Hand(**known.sent), known.hand.value):
            raise Conflict("key_reused", _("That key was already used for a hand with other values."))
        return sheet, False
    enforce(sheet_policy.why_stale(match, revision))
    # A hand for a rubber that a correction reopened may be numbered for its `place` there, or as the last.
    place = sum(line.rubber <= rubber for line in sheet.hands) + 1 if rubber in sheet.score.reopened else None
    if number <= len(sheet.hands) and number != place:
        _record_duplicate(match, sheet.hands[number - 1], hand, key)
        return sheet, False
    enforce(sheet_policy.why_not_write(match, by))
    rubber = rubber_for_next_hand(sheet.score, sheet.rules, rubber)
    if number > len(sheet.hands) + 1:
        detail = _("The next hand is number %(next)d, not %(number)d.")
        raise Conflict("gap_in_hands", detail % {"next": len(sheet.hands) + 1, "number": number})
    require_card_points(sheet, hand)

    # A phone's clock may be fast.
    played_at = min(filter(None, [played_at, timezone.now()]))
    sheet, row = _append_hand(
        sheet, rubber, sent, source=sheet_policy.source_of(by, match), played_at=played_at
    )
    HandKey.objects.create(match=match, key=key, hand=row, sent=hand_to_json(hand))
    number = next(line.number for line in sheet.hands if line.id == row.pk)
    log_action(Action.HAND_ADDED, by, match, after=hand_to_json(hand), hand=row.pk, number=number)
    return save_sheet(sheet, by, set_aside), True


@atomic_action()
def cancel_hand(match_id: int, by: Actor, key: str, *, set_aside: bool = False) -> MatchSheet:
    """Strike out the hand that was sent under a key, for a phone that does not know whether it arrived.

    A hand that another phone entered first stays. An unknown key is stored, and can never add a hand.
    """
    match = lock_match(match_id, by)
    hand_key, _made = match.hand_keys.get_or_create(key=key, defaults={"sent": {}})
    if hand_key.hand is None or hand_key.hand.keys.filter(pk__lt=hand_key.pk).exists():
        return sheet_of(match)
    return strike_hand(match_id, hand_key.hand.pk, by, set_aside=set_aside)


@atomic_action()
def correct_hand(
    match_id: int,
    hand_id: int,
    by: Actor,
    sent: scoring.Hand | Played,
    *,
    revision: int | None = None,
    set_aside: bool = False,
    signature: Signature | None = None,
) -> MatchSheet:
    """Change a hand's values, close the objections to that hand, and save the sheet."""
    match = lock_match(match_id, by)
    enforce(sheet_policy.why_not_correct(match, by) or sheet_policy.why_stale(match, revision))
    sheet = sheet_of(match)
    line, hand = live_hand(sheet, hand_id), _value_of(sent)
    if line.value == hand and (sent is hand or _columns_of(sent)["play"] == line.play):
        return sheet
    require_card_points(sheet, hand)
    if signature is None:
        close_objections(match, objections_to(sheet, line), by)
    replace_hand(match, line, sent, by, signature.source if signature else sheet_policy.source_of(by, match))
    return save_sheet(sheet_of(match), by, set_aside, signature)


def replace_hand(match: Match, line: HandLine, sent: scoring.Hand | Played, by: Actor, source: str) -> None:
    """Store and log a hand's new values. The caller checks the policy first, and saves the sheet after."""
    Hand.objects.filter(pk=line.id).update(source=source, **_columns_of(sent))
    after = hand_to_json(_value_of(sent))
    _log_correction(Action.HAND_CORRECTED, match, line, by, after=after, play=line.play)


def _log_correction(action: Action, match: Match, line: HandLine, by: Actor, **data: Any) -> None:
    """Log a change to a stored hand, and raise the revision so that phones know their copy is outdated."""
    before, undo_data = hand_to_json(line.value), undo_signature(match, by, line.source)
    data.update(hand=line.id, number=line.number)
    log_action(action, by, match, before=before, undo_data=undo_data, **data)
    match.revision += 1


@atomic_action()
def strike_hand(match_id: int, hand_id: int, by: Actor, *, set_aside: bool = False) -> MatchSheet:
    """Strike a hand out, close the objections to it, and save the sheet. It can be restored later."""
    match = lock_match(match_id, by)
    enforce(sheet_policy.why_not_write(match, by))
    sheet = sheet_of(match)
    if any(row.pk == hand_id and row.struck for row in sheet.hand_rows):
        return sheet
    line = live_hand(sheet, hand_id)
    enforce(sheet_policy.why_not_strike(sheet, line, by))
    close_objections(match, objections_to(sheet, line), by)
    Hand.objects.filter(pk=hand_id).update(struck=True)
    _log_correction(Action.HAND_STRUCK, match, line, by)
    return save_sheet(sheet_of(match), by, set_aside)


@atomic_action()
def restore_hand(
    match_id: int, hand_id: int, by: Actor, *, set_aside: bool = False, signature: Signature | None = None
) -> MatchSheet:
    """Put a struck-out hand back, and save the sheet."""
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
    """Return a hand that is not struck out, or raise `NotFound`."""
    for line in sheet.hands:
        if line.id == hand_id:
            return line
    raise NotFound


def _record_duplicate(match: Match, stored: HandLine, hand: scoring.Hand, key: str) -> None:
    """Accept a second phone's copy of a stored hand, or refuse it if the values differ."""
    if stored.value != hand:
        detail = _("Hand %(number)d was already entered with other values.") % {"number": stored.number}
        raise Conflict("hand_differs", detail)
    # Its key is kept, so that a retry cannot add the hand again after it has been struck out.
    HandKey.objects.create(match=match, key=key, hand_id=stored.id, sent=hand_to_json(hand))


def require_card_points(sheet: MatchSheet, hand: scoring.Hand) -> None:
    if hand.card_points is None and sheet.match.needs_card_points:
        raise RuleError(Code.CARD_POINTS_REQUIRED)


def _value_of(sent: scoring.Hand | Played) -> scoring.Hand:
    return sent.hand if isinstance(sent, Played) else sent


def _columns_of(sent: scoring.Hand | Played) -> dict[str, object]:
    """Return a `Hand` row's values. A score alone clears the recorded cards, which no longer match it."""
    hand, play = _value_of(sent), None
    if isinstance(sent, Played):
        play = {"cards": list(map(str, sent.cards)), "trump": sent.trump, "leader": sent.leader}
    return {
        "play": play,
        "points_a": hand.points_a,
        "all_tricks": hand.all_tricks,
        "revoke_by": hand.revoke_by or "",
        "won_by": hand.won_by or "",
        "worth": hand.worth or "",
    }


def _append_hand(
    sheet: MatchSheet, rubber_number: int, sent: scoring.Hand | Played, **columns: object
) -> tuple[MatchSheet, Hand]:
    """Create the hand's row, and its rubber's if needed. Return the sheet with it, and the row."""
    rubbers = sheet.rubber_rows
    if rubber_number > len(rubbers):
        rubbers = (*rubbers, Rubber.objects.create(match=sheet.match, number=rubber_number))
    rubber = rubbers[rubber_number - 1]
    position = sum(row.rubber_id == rubber.pk for row in sheet.hand_rows) + 1
    row = Hand.objects.create(rubber=rubber, position=position, **columns, **_columns_of(sent))
    return replace(sheet, rubber_rows=rubbers, hand_rows=(*sheet.hand_rows, row)), row
