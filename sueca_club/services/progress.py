"""What follows from a change: winners move on, leavers forfeit, rounds close, a draw is ordered."""

from collections.abc import Collection
from dataclasses import replace

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from engine.formats.base import Amendments, leavers_of
from engine.history import History, Meeting
from engine.match import Ending
from engine.scoring import Side
from sueca_club.access import Actor, find
from sueca_club.jobs import Job, queue
from sueca_club.models import Action, ConfirmedBy, Hand, Match, Role, Round, Stage
from sueca_club.queries.history import history_of
from sueca_club.queries.rounds import others_in_play, public_matches
from sueca_club.queries.sheets import MatchSheet, sheet_of
from sueca_club.refusals import Conflict
from sueca_club.services.locks import touch, touch_standings
from sueca_club.services.log import record
from sueca_club.services.sheets import rescore, store_ending, told_ending
from sueca_club.services.tables import Seater, discard_rounds, keep_fixed_tables, store_drawn

NEXT_MATCH_BEGUN = "next_match_begun"


def save_sheet(sheet: MatchSheet, by: Actor, set_aside: bool) -> MatchSheet:
    """Save a change to the hands or the ending. The desk's word is final; a phone's may have to wait."""
    match = sheet.match
    if sheet.score.finished:
        match.sent_by, match.sent_by_entry = by.user, by.entry
        if by.has(Role.SCORER, match.club_id):
            match.confirmed, match.dispute = True, None
        else:
            match.confirmed = counts_at_once(match) and not match.dispute
    return follow_sheet(sheet, by, set_aside)


def counts_at_once(match: Match) -> bool:
    return match.tournament is None or match.tournament.confirmed_by == ConfirmedBy.NOBODY


def follow_sheet(sheet: MatchSheet, by: Actor, set_aside: bool) -> MatchSheet:
    """Most hands end nothing and most results close no round, so most calls read no history."""
    match = sheet.match
    counted_before, finished_before = match.counts, match.finished
    rescore(match, sheet, reseated=False)
    if match.round is None or not (match.finished or finished_before):
        return sheet
    stage = match.round.stage
    moves_nothing = not (match.counts or counted_before) and match.finished
    if moves_nothing or (match.counts and not stage.system.bracket and others_in_play(match)):
        touch_standings(stage.tournament_id)
        return sheet
    # Only an organiser can agree to undo another table's play.
    settle(stage, by, set_aside=set_aside and by.has(Role.ORGANISER, match.club_id))
    # A match that was reopened may have been forfeited again at once.
    return sheet if match.counts else sheet_of(find(Match, by, pk=match.pk))


def settle(stage: Stage, by: Actor, *, set_aside: bool = False, extended: bool = False) -> None:
    """Bring a stage in line with its results and its field.

    `set_aside` agrees to undo a begun match. `extended` says that a finished stage was given more rounds.
    """
    while True:
        history = history_of(stage)
        amendments = stage.system.amend(stage.plan, history)
        if not (
            _amend(stage, history, amendments, by, set_aside) or _forfeit(stage, history, amendments, by)
        ):
            break
    closed = _close_rounds(stage)
    was_finished = stage.finished
    fully_drawn = bool(history.rounds) and stage.system.is_fully_drawn(stage.plan, history)
    stage.finished = fully_drawn and not history.unfinished()
    stage.save(update_fields=["finished"])
    if fully_drawn:
        _discard_unpublished(stage, by)
    elif (closed or extended) and not history.unfinished():
        _draw_by_itself(stage, history.rounds + 1)
    if stage.finished and not was_finished:
        for later in stage.tournament.stages.filter(source=stage.position):
            _draw_by_itself(later, 1)
    touch(stage.tournament_id)


def _discard_unpublished(stage: Stage, by: Actor) -> None:
    discard_rounds(stage.rounds.exclude(state__in=Round.PUBLIC), by)


def _close_rounds(stage: Stage) -> bool:
    in_play = Exists(Match.objects.filter(round=OuterRef("pk"), counts=False))
    stage.rounds.filter(in_play, state=Round.State.FINISHED).update(state=Round.State.PUBLISHED)
    return bool(stage.rounds.filter(~in_play, state=Round.State.PUBLISHED).update(state=Round.State.FINISHED))


def _draw_by_itself(stage: Stage, number: int) -> None:
    if not stage.auto_draw:
        return
    round_, _made = stage.rounds.get_or_create(number=number, defaults={"state": Round.State.FAILED})
    if round_.state == Round.State.FAILED:
        round_.state, round_.publish_when_drawn, round_.failure = Round.State.DRAWING, True, None
        round_.save()
        queue(Job.DRAW_ROUND, round_.pk)


def _amend(stage: Stage, history: History, amendments: Amendments, by: Actor, set_aside: bool) -> bool:
    added = amendments.added
    regrouped = any(added.groups.get(one.id, one.group) != one.group for one in history.competitors)
    if added.meetings:
        # Catch-up matches may need the number of a draft, or repeat its tables.
        _discard_unpublished(stage, by)
    if added.meetings or regrouped:
        store_drawn(stage, history, added, Round.State.PUBLISHED)
    if added.meetings:
        record(Action.CATCH_UPS_ADDED, by, stage, after={"matches": len(added.meetings)})
    for slot in amendments.reseated:
        if isinstance(slot, Meeting):
            _reseat(stage, Seater(stage, history), slot, by, set_aside)
        else:
            stage.byes.filter(round_number=slot.round, slot=slot.slot).update(entry=slot.entry)
    return bool(added.meetings or amendments.reseated)


def _reseat(stage: Stage, seater: Seater, meeting: Meeting, by: Actor, set_aside: bool) -> None:
    round_ = stage.rounds.get(number=meeting.round)
    match = round_.matches.get(slot=meeting.slot)
    seated = list(match.entry_ids)
    if match.begun:
        if not set_aside:
            detail = _("%(match)s has begun with the other pair. An organiser must agree to set it aside.")
            raise Conflict(NEXT_MATCH_BEGUN, detail % {"match": match})
        sheet = sheet_of(match)
        hands = [hand.id for hand in sheet.hands]
        Hand.objects.filter(pk__in=hands).update(struck=True)
        record(Action.PLAY_SET_ASIDE, by, match, before=told_ending(sheet.value), hands=hands, seated=seated)
    store_ending(match)
    match.dispute = None
    rescore(seater.seat(match, replace(meeting, table=match.table or meeting.table)))
    record(Action.RESEATED, by, match, before={"entries": seated}, after={"entries": list(meeting.entries)})
    keep_fixed_tables(round_)


def _forfeit(stage: Stage, history: History, amendments: Amendments, by: Actor) -> bool:
    """End the open matches of those who have left, and reopen those of anyone who is back."""
    gone = leavers_of(history)
    open_ = Q(finished=False) if gone or amendments.out else Q(pk=None)
    # Whoever is back after later rounds were drawn without them really did miss that match.
    reversible = (
        Q(forfeited=True) if stage.system.bye is None else Q(forfeited=True, round__number=history.rounds)
    )
    changed = False
    for match in public_matches(stage).filter(open_ | reversible).select_related("round"):
        number = match.round.number if match.round else 0
        out = {entry for entry in match.entry_ids if entry in gone or (number, entry) in amendments.out}
        changed |= _forfeit_match(match, out, by)
    return changed


def _forfeit_match(match: Match, out: Collection[int], by: Actor) -> bool:
    absent = [side for side in Side if any(entry in out for entry in match.seats(side))]
    # A walkover once given stays, even if the side that got it leaves too.
    blamed = ([Side(match.at_fault)] if match.at_fault else list(Side)) if match.forfeited else None
    if (not absent) if blamed is None else all(side in absent for side in blamed):
        return False
    sheet = sheet_of(match)
    if len(absent) == 1:
        store_ending(match, Ending.RETIREMENT if sheet.hands else Ending.WALKOVER, absent[0])
    else:
        store_ending(match, Ending.DOUBLE_NO_SHOW if absent else Ending.PLAYED)
    match.forfeited = bool(absent)
    after = told_ending(rescore(match).value)
    record(Action.FORFEIT_CHANGED, by, match, after=after)
    return True
