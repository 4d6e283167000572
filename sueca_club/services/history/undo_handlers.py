"""The opposite of each kind of log line.

A log can come from an archive, which anyone can write. So nothing here sets a name that it has not listed.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from engine.history import ByeKind, Status
from engine.match import Sheet
from engine.scoring import Hand
from sueca_club import models
from sueca_club.access.rights import Actor, find
from sueca_club.exceptions import Conflict
from sueca_club.models import Action, Entry, Listing, LogEntry, Match, Round, Stage
from sueca_club.queries.scoring.sheets import replay_of, sheet_of
from sueca_club.services.clubs import bins
from sueca_club.services.database.locks import lock
from sueca_club.services.entries import attendance, entries
from sueca_club.services.rounds import calendars, discards, rounds
from sueca_club.services.rounds.progress import advance_stage
from sueca_club.services.rounds.stand_ins import return_seat
from sueca_club.services.scoring import confirmations, hands, results
from sueca_club.services.scoring.saving import store_and_advance
from sueca_club.services.sheets.log_data import Signature, ending_from_json, ending_to_json, hand_to_json
from sueca_club.services.sheets.objections import reopen_objection
from sueca_club.services.sheets.totals import rescore
from sueca_club.services.tournaments import rulings, stages


@dataclass(frozen=True)
class Undoing:
    """One line that is being undone, with the records that it names as they are now."""

    line: LogEntry
    by: Actor
    set_aside: bool

    @property
    def before(self) -> dict[str, Any]:
        return self.line.before or {}

    @property
    def after(self) -> dict[str, Any]:
        return self.line.after or {}

    @property
    def saved(self) -> dict[str, Any]:
        return self.line.undo_data or {}

    @property
    def signature(self) -> Signature | None:
        return Signature(**self.saved) if self.saved else None

    @property
    def match(self) -> Match:
        _require(self.line.match_id is not None)
        return lock(Match, self.line.match_id or 0, self.by)

    @property
    def stage(self) -> Stage:
        _require(self.line.stage_id is not None)
        return lock(Stage, self.line.stage_id or 0, self.by)

    @property
    def entry(self) -> Entry:
        return find(Entry, self.by, pk=self.line.entry_id)

    @property
    def round(self) -> Round:
        # A round that was drawn anew has the same number, and is not the one that this line is about.
        redone = (Action.ROUND_TAKEN_BACK, Action.DRAW_ASKED, Action.ROUND_TYPED)
        stage, number = self.stage, self.line.about["round"]
        later = self.later(stage=stage, action__in=redone, about__round__lte=number, undone=False)
        _require(not later.exists() and stage.rounds.filter(number=number).exists())
        return stage.rounds.get(number=number)

    def later(self, **lookup: Any) -> QuerySet[LogEntry]:
        return LogEntry.objects.filter(pk__gt=self.line.pk, **lookup).order_by("pk")

    def values_before(self, allowed: Collection[str]) -> dict[str, Any]:
        if not self.before.keys() <= set(allowed):
            raise Conflict("cannot_undo", _("That kind of change cannot be undone from the log."))
        return self.before

    def require_still(self, current: Mapping[str, Any]) -> None:
        _require(all(current.get(name) == value for name, value in self.after.items()))

    def require_same_seats(self) -> None:
        match = self.match
        if reseated := self.later(match=match, action=Action.RESEATED).first():
            _require((reseated.before or {})["entries"] == list(match.entry_ids))
        _require(not self.later(match=match, action=Action.STOOD_IN, undone=False).exists())
        if match.round:
            # The last swap that reached this table brought someone who still sits at it.
            _require(all(pair.isdisjoint(match.entry_ids) for pair in self.swaps_in_force(match.round)))

    def swaps_in_force(self, round_: Round) -> list[set[int]]:
        """Those made after this line, less any that the very next swap took back."""
        pairs: list[set[int]] = []
        for swap in self.later(
            stage=round_.stage_id, action=Action.SEATS_SWAPPED, about__round=round_.number
        ):
            pair = set((swap.after or {})["entries"])
            pairs = pairs[:-1] if pairs[-1:] == [pair] else [*pairs, pair]
        return pairs

    def require_same_hand(self) -> int:
        hand_id: int = self.line.about["hand"]
        live = {line.id: hand_to_json(line.value) for line in sheet_of(self.match).hands}
        _require(live.get(hand_id) == self.line.after)
        return hand_id


def _require(unchanged: bool) -> None:
    if not unchanged:
        raise Conflict("changed_since", _("That has changed since. Undo the later change first."))


# Sheets


def _hand_added(u: Undoing) -> None:
    hands.strike_hand(u.match.pk, u.require_same_hand(), u.by, set_aside=u.set_aside)


def _hand_corrected(u: Undoing) -> None:
    match, play = u.match, u.line.about.get("play")
    before = replay_of(play, match.rules) if play else Hand(**u.before)
    hands.correct_hand(
        match.pk, u.require_same_hand(), u.by, before, set_aside=u.set_aside, signature=u.signature
    )


def _hand_struck(u: Undoing) -> None:
    u.require_same_seats()
    hands.restore_hand(u.match.pk, u.require_same_hand(), u.by, set_aside=u.set_aside, signature=u.signature)


def _result(u: Undoing) -> None:
    u.require_same_seats()
    u.require_still(ending_to_json(sheet_of(u.match).value))
    # A forfeit is not typed back: it returns by itself, and so still ends with a reinstatement.
    before = Sheet() if u.line.about["was_forfeit"] else ending_from_json(u.before)
    results.set_result(u.match.pk, u.by, before, set_aside=u.set_aside, signature=u.signature)


def _confirmed(u: Undoing) -> None:
    match, signature = u.match, u.signature
    changes = (Action.RESULT_SET, Action.RESULT_CORRECTED, Action.HAND_CORRECTED, Action.HAND_STRUCK)
    # An undo logs a change of its own, so the changes since have cancelled out if half of them are undone.
    since = list(u.later(match=match, action__in=(*changes, Action.HAND_RESTORED)).values_list("undone"))
    _require(match.finished and 2 * since.count((True,)) == len(since))
    if signature:
        confirmations.unconfirm(match.pk, u.by, signature, set_aside=u.set_aside)


def _objection_ended(u: Undoing) -> None:
    match = u.match
    objection = match.objections.filter(pk=u.line.about["objection"], open=False).first()
    if objection is None:
        return
    if signature := u.signature:
        models.Hand.objects.filter(pk=objection.hand_id or 0).update(source=signature.source)
    reopen_objection(objection, match, u.by)
    store_and_advance(sheet_of(match), u.by, u.set_aside)


def _play_set_aside(u: Undoing) -> None:
    match = u.match
    _require(not match.begun and list(match.entry_ids) == u.line.about["seated"])
    results.restore_play(
        match.pk,
        u.by,
        u.line.about["hands"],
        ending_from_json(u.before),
        set_aside=u.set_aside,
        signature=u.signature,
    )


def _walkover_kept(u: Undoing) -> None:
    match = u.match
    u.require_still(ending_to_json(sheet_of(match).value))
    match.forfeited = True
    rescore(match)


# Entries


def _status(u: Undoing) -> None:
    entry = u.entry
    u.require_still({"status": entry.status, "reason": entry.status_reason})
    attendance.set_status(
        entry.pk, u.by, Status(u.before["status"]), u.before["reason"], set_aside=u.set_aside
    )


def _entry_changed(u: Undoing) -> None:
    entry = u.entry
    current = {**entries.details_of(entry), "players": [player.pk for player in entry.players]}
    u.require_still(current)
    entries.change_entry(entry.pk, u.by, **u.values_before(current))


def _listing(u: Undoing) -> None:
    entry = entries.set_listing(u.entry.pk, u.by, Listing(u.line.about["was"]))
    for part in u.saved.get("stages", ()):
        for participant in entry.participations.filter(stage__position=part["position"]):
            stage = participant.stage
            if participant.group is None and (part["group"] or 0) <= stage.plan.options.groups:
                participant.group = part["group"]
                participant.save(update_fields=["group"])
            for number, kind in part["absences"] if stage.format_rules.bye else ():
                absence = {"kind": ByeKind(kind), "announced": True}
                stage.byes.get_or_create(round_number=number, entry=entry, defaults=absence)


def _absence(u: Undoing) -> None:
    number, kind = u.line.about["round"], u.before["absence"]
    u.require_still({"absence": attendance.absence_of(u.stage, u.entry.pk, number)})
    attendance.set_absence(u.stage.pk, u.by, u.entry.pk, number, kind and ByeKind(kind))


def _stood_in(u: Undoing) -> None:
    match, [leaver], [stand_in] = u.match, u.before["entries"], u.after["entries"]
    _require(stand_in in match.entry_ids and u.stage.participants.filter(entry=leaver).exists())
    return_seat(match, u.round, stand_in, leaver, u.by)


# Rounds and stages


def _stage_changed(u: Undoing) -> None:
    current = stages.settings_of(u.stage)
    u.require_still(current)
    stages.change_stage(u.stage.pk, u.by, u.values_before(current))


def _published(u: Undoing) -> None:
    round_ = u.round
    published_since = u.later(stage=round_.stage_id, action=Action.ROUND_PUBLISHED, undone=False)
    still_public = round_.stage.rounds.filter(state__in=Round.PUBLIC).values_list("number", flat=True)
    _require(round_.is_public and not {line.about["round"] for line in published_since} & {*still_public})
    rounds.unpublish_round(round_.pk, u.by, u.saved.get("length"))


def _taken_back(u: Undoing) -> None:
    stage = u.stage
    _require(bool(u.saved) and discards.can_bring_back(stage, u.saved))
    discards.bring_back(stage, u.saved, u.by)
    advance_stage(stage, u.by, set_aside=u.set_aside)


def _swapped(u: Undoing) -> None:
    round_ = u.round
    _require(not u.swaps_in_force(round_))
    rounds.swap_seats(round_.pk, u.by, *u.after["entries"])


def _table_added(u: Undoing) -> None:
    u.require_same_seats()
    rounds.remove_table(u.match.pk, u.by, u.line.about["entries"])


def _day(text: str | None) -> date | None:
    return date.fromisoformat(text) if text else None


def _match_moved(u: Undoing) -> None:
    match = u.match
    _require(match.date == _day(u.after["date"]))
    calendars.move_match(match.pk, u.by, _day(u.before["date"]))


def _dates_set(u: Undoing) -> None:
    stage = u.stage
    current = set(stage.rounds.values_list("number", "date"))
    _require(all((number, _day(day)) in current for number, day in u.after["dates"]))
    calendars.set_dates(stage.pk, u.by, {number: _day(day) for number, day in u.before["dates"]})


def _adjustment(u: Undoing) -> None:
    struck = u.line.action != Action.ADJUSTMENT_STRUCK
    rulings.strike_adjustment(u.line.about["adjustment"], u.by, struck=struck)


def _play_off(u: Undoing) -> None:
    rulings.strike_play_off(u.line.about["play_off"], u.by, struck=u.line.action != Action.PLAY_OFF_STRUCK)


UNDO_HANDLERS: Mapping[str, Callable[[Undoing], object]] = {
    Action.HAND_ADDED: _hand_added,
    Action.HAND_RESTORED: _hand_added,
    Action.HAND_CORRECTED: _hand_corrected,
    Action.HAND_STRUCK: _hand_struck,
    Action.RESULT_SET: _result,
    Action.RESULT_CORRECTED: _result,
    Action.RESULT_CONFIRMED: _confirmed,
    Action.DISPUTE_ENDED: _objection_ended,
    Action.PLAY_SET_ASIDE: _play_set_aside,
    Action.WALKOVER_KEPT: _walkover_kept,
    Action.STATUS_CHANGED: _status,
    Action.ENTRY_CHANGED: _entry_changed,
    Action.SUBSTITUTION: _entry_changed,
    Action.ENTRY_ADDED: _listing,
    Action.ENTRY_WAITING: _listing,
    Action.ENTRY_REMOVED: _listing,
    Action.ABSENCE_SET: _absence,
    Action.STOOD_IN: _stood_in,
    Action.STAGE_CHANGED: _stage_changed,
    Action.ROUND_PUBLISHED: _published,
    Action.ROUND_TAKEN_BACK: _taken_back,
    Action.SEATS_SWAPPED: _swapped,
    Action.TABLE_ADDED: _table_added,
    Action.MATCH_MOVED: _match_moved,
    Action.DATES_SET: _dates_set,
    Action.ADJUSTMENT_MADE: _adjustment,
    Action.ADJUSTMENT_STRUCK: _adjustment,
    Action.ADJUSTMENT_RESTORED: _adjustment,
    Action.PLAY_OFF_RECORDED: _play_off,
    Action.PLAY_OFF_STRUCK: _play_off,
    Action.PLAY_OFF_RESTORED: _play_off,
    Action.TOURNAMENT_BINNED: lambda u: bins.bin_tournament(u.line.tournament_id or 0, u.by, binned=False),
}
