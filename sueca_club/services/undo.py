"""Undo from the log: the opposite change, made through the usual service and logged in its turn."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from engine.history import ByeKind, Status
from engine.match import Sheet
from engine.play import Played
from engine.scoring import Hand
from sueca_club.access import Actor, find
from sueca_club.models import Action, Entry, Listing, LogEntry, Match, Role, Round, Stage, Tournament
from sueca_club.queries.sheets import replay_of, sheet_of
from sueca_club.refusals import Conflict
from sueca_club.services import attendance, calendars, entries, hands, results, rounds, rulings, stages
from sueca_club.services.locks import lock_tournament_of
from sueca_club.services.sheets import ending_told, told_ending, told_hand


@dataclass(frozen=True)
class _Undo:
    line: LogEntry
    by: Actor
    set_aside: bool

    @property
    def before(self) -> dict[str, Any]:
        return self.line.before or {}

    @property
    def match(self) -> Match:
        _require(self.line.match is not None)
        return find(Match, self.by, pk=self.line.match_id)

    @property
    def stage(self) -> Stage:
        _require(self.line.stage is not None)
        return find(Stage, self.by, pk=self.line.stage_id)

    @property
    def entry(self) -> Entry:
        return find(Entry, self.by, pk=self.line.entry_id)

    @property
    def round(self) -> Round:
        # A round that was drawn anew has the same number, and is not the one that this line is about.
        redone = (Action.ROUND_TAKEN_BACK, Action.DRAW_ASKED, Action.ROUND_TYPED)
        number = self.line.about["round"]
        _require(not self.later(stage=self.stage, action__in=redone, about__round__lte=number))
        return self.stage.rounds.get(number=number)

    def later(self, **lookup: Any) -> bool:
        return LogEntry.objects.filter(pk__gt=self.line.pk, **lookup).exists()

    def require_still(self, current: Mapping[str, Any]) -> None:
        _require(all(current.get(name) == value for name, value in (self.line.after or {}).items()))

    def require_same_seats(self) -> None:
        match = self.match
        _require(not self.later(match=match, action=Action.RESEATED))
        if match.round:
            # The last swap that reached this table brought someone who still sits at it.
            _require(all(pair.isdisjoint(match.entry_ids) for pair in self.swaps_in_force(match.round)))

    def swaps_in_force(self, round_: Round) -> list[set[int]]:
        """Those made after this line, less any that the very next swap took back."""
        swaps = LogEntry.objects.filter(
            pk__gt=self.line.pk, stage=round_.stage_id, action=Action.SEATS_SWAPPED
        )
        pairs: list[set[int]] = []
        for later in swaps.filter(about__round=round_.number).order_by("pk"):
            pair = set((later.after or {})["entries"])
            pairs = pairs[:-1] if pairs[-1:] == [pair] else [*pairs, pair]
        return pairs

    def require_same_hand(self) -> int:
        hand_id: int = self.line.about["hand"]
        live = {line.id: told_hand(line.value) for line in sheet_of(self.match).hands}
        _require(live.get(hand_id) == self.line.after)
        return hand_id


def _require(unchanged: bool) -> None:
    if not unchanged:
        raise Conflict("changed_since", _("That has changed since. Undo the later change first."))


def _hand_added(u: _Undo) -> None:
    hands.strike_hand(u.match.pk, u.require_same_hand(), u.by, set_aside=u.set_aside)


def _hand_before(u: _Undo) -> Hand | Played:
    play = u.line.about.get("play")
    return replay_of(play, u.match.rules) if play else Hand(**u.before)


def _hand_corrected(u: _Undo) -> None:
    hands.correct_hand(u.match.pk, u.require_same_hand(), u.by, _hand_before(u), set_aside=u.set_aside)


def _hand_struck(u: _Undo) -> None:
    u.require_same_seats()
    hands.restore_hand(u.match.pk, u.require_same_hand(), u.by, set_aside=u.set_aside)


def _result(u: _Undo) -> None:
    u.require_same_seats()
    u.require_still(told_ending(sheet_of(u.match).value))
    # A forfeit is not typed back: it returns by itself, and so still ends with a reinstatement.
    before = Sheet() if u.line.about["was_forfeit"] else ending_told(u.before)
    results.set_result(u.match.pk, u.by, before, set_aside=u.set_aside)


def _play_set_aside(u: _Undo) -> None:
    match = u.match
    _require(not match.begun and list(match.entry_ids) == u.line.about["seated"])
    results.restore_play(match.pk, u.by, u.line.about["hands"], ending_told(u.before), set_aside=u.set_aside)


def _status(u: _Undo) -> None:
    entry = u.entry
    u.require_still({"status": entry.status, "reason": entry.status_reason})
    attendance.set_status(
        entry.pk, u.by, Status(u.before["status"]), u.before["reason"], set_aside=u.set_aside
    )


def _entry_changed(u: _Undo) -> None:
    entry = u.entry
    u.require_still({**entries.details_of(entry), "players": [player.pk for player in entry.players]})
    entries.change_entry(entry.pk, u.by, **u.before)


def _listing(u: _Undo) -> None:
    entries.set_listing(u.entry.pk, u.by, Listing(u.line.about["was"]))


def _absence(u: _Undo) -> None:
    number, kind = u.line.about["round"], u.before["absence"]
    u.require_still({"absence": attendance.absence_of(u.stage, u.entry.pk, number)})
    attendance.set_absence(u.stage.pk, u.by, u.entry.pk, number, kind and ByeKind(kind))


def _stage_changed(u: _Undo) -> None:
    u.require_still(stages.settings_of(u.stage))
    stages.change_stage(u.stage.pk, u.by, stages.StageSettings(**u.before))  # type: ignore[typeddict-item]


def _swapped(u: _Undo) -> None:
    round_ = u.round
    _require(not u.swaps_in_force(round_))
    rounds.swap_seats(round_.pk, u.by, *(u.line.after or {})["entries"])


def _table_added(u: _Undo) -> None:
    u.require_same_seats()
    rounds.remove_table(u.match.pk, u.by, u.line.about["entries"])


def _match_moved(u: _Undo) -> None:
    match, day = u.match, u.before["date"]
    u.require_still({"date": match.date and match.date.isoformat()})
    calendars.move_match(match.pk, u.by, day and date.fromisoformat(day))


_OPPOSITES: Mapping[str, Callable[[_Undo], object]] = {
    Action.HAND_ADDED: _hand_added,
    Action.HAND_RESTORED: _hand_added,
    Action.HAND_CORRECTED: _hand_corrected,
    Action.HAND_STRUCK: _hand_struck,
    Action.RESULT_SET: _result,
    Action.RESULT_CORRECTED: _result,
    Action.PLAY_SET_ASIDE: _play_set_aside,
    Action.MATCH_MOVED: _match_moved,
    Action.STATUS_CHANGED: _status,
    Action.ENTRY_CHANGED: _entry_changed,
    Action.SUBSTITUTION: _entry_changed,
    Action.ENTRY_ADDED: _listing,
    Action.ENTRY_WAITING: _listing,
    Action.ENTRY_REMOVED: _listing,
    Action.ABSENCE_SET: _absence,
    Action.STAGE_CHANGED: _stage_changed,
    Action.SEATS_SWAPPED: _swapped,
    Action.TABLE_ADDED: _table_added,
    Action.ROUND_PUBLISHED: lambda u: rounds.take_back_round(u.round.pk, u.by),
    Action.ADJUSTMENT_MADE: lambda u: rulings.strike_adjustment(u.line.about["adjustment"], u.by),
    Action.PLAY_OFF_RECORDED: lambda u: rulings.strike_play_off(u.line.about["play_off"], u.by),
}


def has_opposite(line: LogEntry) -> bool:
    return line.action in _OPPOSITES


@transaction.atomic
def undo(line_id: int, by: Actor, *, set_aside: bool = False) -> None:
    """Refused if what the line changed has changed again, so that later work is never lost unseen."""
    line = find(LogEntry, by, Role.ORGANISER, pk=line_id)
    if not has_opposite(line):
        raise Conflict("cannot_undo", _("That kind of change cannot be undone from the log."))
    if line.tournament_id:
        lock_tournament_of(Tournament, line.tournament_id)
    _OPPOSITES[line.action](_Undo(line, by, set_aside))
