"""For each kind of log line, a function that checks that nothing has changed since, and does the opposite.

A log can come from an archive, which anyone can write. So nothing here sets a field that it has not listed.
"""

from collections.abc import Callable, Mapping
from datetime import date, time
from decimal import Decimal
from typing import Any

from engine.history import ByeKind, Status
from engine.match import Sheet
from engine.scoring import Hand
from sueca_club import models
from sueca_club.access.rights import find
from sueca_club.models import Action, Entry, Listing, Match, Payment, Round
from sueca_club.models.rounds import When
from sueca_club.models.stages import calendar_from_json
from sueca_club.queries.entries.accounts import bill_of
from sueca_club.queries.entries.entries import holder_of_number
from sueca_club.queries.scoring.sheets import replay_of, sheet_of
from sueca_club.services.clubs import bins
from sueca_club.services.entries import attendance, door, entries, payments
from sueca_club.services.history.undoing import Undoing, require_unchanged
from sueca_club.services.rounds import calendars, call_ups, discards, rounds
from sueca_club.services.rounds.progress import advance_stage
from sueca_club.services.rounds.stand_ins import return_seat
from sueca_club.services.rounds.tables import return_to_table
from sueca_club.services.scoring import confirmations, hands, results
from sueca_club.services.scoring.saving import store_and_advance
from sueca_club.services.sheets.log_data import ending_from_json, ending_to_json
from sueca_club.services.sheets.objections import reopen_objection
from sueca_club.services.sheets.totals import rescore
from sueca_club.services.tournaments import rulings, stages

# Sheets


def _undo_hand_added(undo: Undoing) -> None:
    hands.strike_hand(undo.match.pk, undo.require_same_hand(), undo.by, set_aside=undo.set_aside)


def _undo_hand_corrected(undo: Undoing) -> None:
    match, play = undo.match, undo.line.about.get("play")
    before = replay_of(play, match.rules) if play else Hand(**undo.before)
    hand_id = undo.require_same_hand()
    hands.correct_hand(match.pk, hand_id, undo.by, before, set_aside=undo.set_aside, signature=undo.signature)


def _undo_hand_struck(undo: Undoing) -> None:
    undo.require_same_seats()
    match, hand_id = undo.match, undo.require_same_hand()
    hands.restore_hand(match.pk, hand_id, undo.by, set_aside=undo.set_aside, signature=undo.signature)


def _undo_result(undo: Undoing) -> None:
    undo.require_same_seats()
    undo.require_still(ending_to_json(sheet_of(undo.match).value))
    # A forfeit is left to `advance_stage` to make again, so that a reinstatement can still reopen it.
    before = Sheet() if undo.line.about["was_forfeit"] else ending_from_json(undo.before)
    results.set_result(undo.match.pk, undo.by, before, set_aside=undo.set_aside, signature=undo.signature)


def _undo_confirmation(undo: Undoing) -> None:
    match, signature = undo.match, undo.signature
    changes = (Action.RESULT_SET, Action.RESULT_CORRECTED, Action.HAND_CORRECTED, Action.HAND_STRUCK)
    # An undo logs a change of its own, so the changes since have cancelled out if half of them are undone.
    since = list(undo.later(match=match, action__in=(*changes, Action.HAND_RESTORED)).values_list("undone"))
    require_unchanged(match.finished and 2 * since.count((True,)) == len(since))
    if signature:
        confirmations.unconfirm(match.pk, undo.by, signature, set_aside=undo.set_aside)


def _undo_objection_ended(undo: Undoing) -> None:
    match = undo.match
    objection = match.objections.filter(pk=undo.line.about["objection"], open=False).first()
    if objection is None:
        return
    if signature := undo.signature:
        models.Hand.objects.filter(pk=objection.hand_id or 0).update(source=signature.source)
    reopen_objection(objection, match, undo.by)
    store_and_advance(sheet_of(match), undo.by, undo.set_aside)


def _undo_play_set_aside(undo: Undoing) -> None:
    match = undo.match
    require_unchanged(not match.begun and list(match.entry_ids) == undo.line.about["seated"])
    return_to_table(match, undo.line.about["table"])
    hand_ids, ending, signature = undo.line.about["hands"], ending_from_json(undo.before), undo.signature
    results.restore_play(match.pk, undo.by, hand_ids, ending, set_aside=undo.set_aside, signature=signature)


def _undo_walkover_kept(undo: Undoing) -> None:
    match = undo.match
    undo.require_still(ending_to_json(sheet_of(match).value))
    match.forfeited = True
    rescore(match)


# Entries


def _undo_status(undo: Undoing) -> None:
    entry = undo.entry
    undo.require_still({"status": entry.status, "reason": entry.status_reason})
    status, reason = Status(undo.before["status"]), undo.before["reason"]
    attendance.set_status(entry.pk, undo.by, status, reason, set_aside=undo.set_aside)


def _undo_entry_changed(undo: Undoing) -> None:
    entry = undo.entry
    current = {**entries.details_of(entry), "players": [player.pk for player in entry.players]}
    undo.require_still(current)
    entries.change_entry(entry.pk, undo.by, **undo.values_before(current))


def _undo_numbers_swapped(undo: Undoing) -> None:
    entry, number = undo.entry, undo.before["number"]
    undo.require_still({"number": entry.number})
    other = holder_of_number(entry, number)
    require_unchanged(
        entry.listing is not Listing.OFF and other is not None and [other.pk] == undo.line.about["entries"]
    )
    entries.change_entry(entry.pk, undo.by, number=number, swap_numbers=True)


def _undo_listing(undo: Undoing) -> None:
    entry = entries.set_listing(undo.entry.pk, undo.by, Listing(undo.line.about["was"]))
    if undo.line.action == Action.ENTRY_WAITING and entry.listing is Listing.ENTERED:
        Entry.objects.filter(pk=entry.pk).update(no_show=False)
    for details in undo.saved.get("stages", ()):
        for participant in entry.participations.filter(stage__position=details["position"]):
            stage = participant.stage
            if participant.group is None and (details["group"] or 0) <= stage.plan.options.groups:
                participant.group = details["group"]
                participant.save(update_fields=["group"])
            for number, kind in details["absences"] if stage.format_rules.bye else ():
                absence = {"kind": ByeKind(kind), "announced": True}
                stage.byes.get_or_create(round_number=number, entry=entry, defaults=absence)


def _undo_absence(undo: Undoing) -> None:
    number, kind = undo.line.about["round"], undo.before["absence"]
    undo.require_still({"absence": attendance.absence_of(undo.stage, undo.entry.pk, number)})
    attendance.set_absence(undo.stage.pk, undo.by, undo.entry.pk, number, kind and ByeKind(kind))


def _undo_stand_in(undo: Undoing) -> None:
    match, [leaver], [stand_in] = undo.match, undo.before["entries"], undo.after["entries"]
    require_unchanged(stand_in in match.entry_ids and undo.stage.participants.filter(entry=leaver).exists())
    return_seat(match, undo.round, stand_in, leaver, undo.by)


# The door


def _undo_door_changed(undo: Undoing) -> None:
    entry = undo.entry
    # Earlier releases logged `paid` here. Their ticks are payments now.
    current = {**door.logged_details(entry), "paid": bill_of(entry).is_paid}
    undo.require_still(current)
    door.update_door_details(entry.pk, undo.by, **undo.values_before(current))


def _undo_payment(undo: Undoing) -> None:
    payment = find(Payment, undo.by, pk=undo.line.about["payment"], tournament=undo.line.tournament_id)
    restores = undo.line.action == Action.PAYMENT_STRUCK
    require_unchanged(payment.struck == restores)
    if restores and payment.entry:
        require_unchanged(bill_of(payment.entry).received == Decimal(undo.saved["received"]))
    payments.strike_payment(payment.pk, undo.by, struck=not restores)


# Rounds and stages


def _undo_stage_changed(undo: Undoing) -> None:
    current = stages.settings_of(undo.stage)
    undo.require_still(current)
    stages.change_stage(undo.stage.pk, undo.by, undo.values_before(current))


def _undo_publication(undo: Undoing) -> None:
    round_ = undo.round
    published_since = undo.later(stage=round_.stage_id, action=Action.ROUND_PUBLISHED, undone=False)
    still_public = round_.stage.rounds.filter(state__in=Round.PUBLIC).values_list("number", flat=True)
    require_unchanged(
        round_.is_public and not {line.about["round"] for line in published_since} & {*still_public}
    )
    rounds.unpublish_round(round_.pk, undo.by, undo.saved.get("length"))


def _undo_round_taken_back(undo: Undoing) -> None:
    stage = undo.stage
    require_unchanged(bool(undo.saved) and discards.can_restore_rounds(stage, undo.saved))
    discards.restore_rounds(stage, undo.saved, undo.by)
    advance_stage(stage, undo.by, set_aside=undo.set_aside)


def _undo_swap(undo: Undoing) -> None:
    round_ = undo.round
    require_unchanged(not undo.swaps_in_force(round_))
    rounds.swap_seats(round_.pk, undo.by, *undo.after["entries"])


def _undo_table_added(undo: Undoing) -> None:
    undo.require_same_seats()
    rounds.remove_table(undo.match.pk, undo.by, undo.line.about["entries"])


def _undo_call_up(undo: Undoing) -> None:
    [leaver], [called] = undo.before["entries"], undo.after["entries"]
    call_ups.take_back_call_up(undo.stage.pk, undo.by, leaver, called)


def _parse_date(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None


def _parse_time(text: str | None) -> time | None:
    return time.fromisoformat(text) if text else None


def _parse_move(logged: Mapping[str, Any]) -> dict[str, Any]:
    parsers: dict[str, Callable[[Any], object]] = {"date": _parse_date, "time": _parse_time}
    return {name: parsers[name](value) if name in parsers else value for name, value in logged.items()}


def _undo_match_moved(undo: Undoing) -> None:
    match = undo.match
    current = {name: getattr(match, name) for name in Match.UNMOVED}
    require_unchanged(_parse_move(undo.after).items() <= current.items())
    before = current | _parse_move(undo.values_before(current))
    calendars.move_match(match.pk, undo.by, before.pop("date"), **before)


def _undo_dates(undo: Undoing) -> None:
    stage, saved = undo.stage, undo.saved
    current = {round_.number: round_.when for round_ in stage.rounds.all()}
    require_unchanged(
        all(n in current and current[n].day == _parse_date(day) for n, day in undo.after["dates"])
    )
    # Earlier releases had only dates, and saved nothing more.
    rest = {one["number"]: (_parse_time(one["time"]), one["venue"]) for one in saved.get("rounds", ())}
    whens = {n: When(_parse_date(day), *rest.get(n, current[n][1:])) for n, day in undo.before["dates"]}
    calendar = calendar_from_json(saved.get("calendar"))
    usual = When(None, _parse_time(saved["usual"]["time"]), saved["usual"]["venue"]) if saved else None
    with_results = saved.get("with_results", True)
    calendars.change_rounds(stage, undo.by, whens, calendar, usual=usual, with_results=with_results)


def _undo_adjustment(undo: Undoing) -> None:
    struck = undo.line.action != Action.ADJUSTMENT_STRUCK
    rulings.strike_adjustment(undo.line.about["adjustment"], undo.by, struck=struck)


def _undo_play_off(undo: Undoing) -> None:
    struck = undo.line.action != Action.PLAY_OFF_STRUCK
    rulings.strike_play_off(undo.line.about["play_off"], undo.by, struck=struck)


def _undo_binning(undo: Undoing) -> None:
    bins.bin_tournament(undo.line.tournament_id or 0, undo.by, binned=False)


UNDO_HANDLERS: Mapping[str, Callable[[Undoing], object]] = {
    Action.HAND_ADDED: _undo_hand_added,
    Action.HAND_RESTORED: _undo_hand_added,
    Action.HAND_CORRECTED: _undo_hand_corrected,
    Action.HAND_STRUCK: _undo_hand_struck,
    Action.RESULT_SET: _undo_result,
    Action.RESULT_CORRECTED: _undo_result,
    Action.RESULT_CONFIRMED: _undo_confirmation,
    Action.DISPUTE_ENDED: _undo_objection_ended,
    Action.PLAY_SET_ASIDE: _undo_play_set_aside,
    Action.WALKOVER_KEPT: _undo_walkover_kept,
    Action.STATUS_CHANGED: _undo_status,
    Action.ENTRY_CHANGED: _undo_entry_changed,
    Action.NUMBERS_SWAPPED: _undo_numbers_swapped,
    Action.SUBSTITUTION: _undo_entry_changed,
    Action.ENTRY_ADDED: _undo_listing,
    Action.ENTRY_WAITING: _undo_listing,
    Action.ENTRY_REMOVED: _undo_listing,
    Action.DOOR_CHANGED: _undo_door_changed,
    Action.PAYMENT_RECORDED: _undo_payment,
    Action.PAYMENT_STRUCK: _undo_payment,
    Action.PAYMENT_RESTORED: _undo_payment,
    Action.ABSENCE_SET: _undo_absence,
    Action.STOOD_IN: _undo_stand_in,
    Action.STAGE_CHANGED: _undo_stage_changed,
    Action.ROUND_PUBLISHED: _undo_publication,
    Action.ROUND_TAKEN_BACK: _undo_round_taken_back,
    Action.SEATS_SWAPPED: _undo_swap,
    Action.CALLED_UP: _undo_call_up,
    Action.TABLE_ADDED: _undo_table_added,
    Action.MATCH_MOVED: _undo_match_moved,
    Action.DATES_SET: _undo_dates,
    Action.ADJUSTMENT_MADE: _undo_adjustment,
    Action.ADJUSTMENT_STRUCK: _undo_adjustment,
    Action.ADJUSTMENT_RESTORED: _undo_adjustment,
    Action.PLAY_OFF_RECORDED: _undo_play_off,
    Action.PLAY_OFF_STRUCK: _undo_play_off,
    Action.PLAY_OFF_RESTORED: _undo_play_off,
    Action.TOURNAMENT_BINNED: _undo_binning,
}
