"""What follows from a change: winners move on, leavers forfeit, rounds close, a draw is ordered."""

from collections.abc import Collection
from dataclasses import replace

from django.db.models import Exists, F, OuterRef, Q
from django.utils.translation import gettext as _

from engine.formats.base import Amendments, leavers_of
from engine.history import History, Meeting
from engine.match import Ending
from engine.scoring import Side
from sueca_club.access.rights import Actor
from sueca_club.exceptions import Conflict
from sueca_club.models import Action, Hand, Match, Round, Stage
from sueca_club.queries.rounds.rounds import public_matches
from sueca_club.queries.rounds.stage_history import history_of
from sueca_club.queries.scoring.sheets import sheet_of
from sueca_club.services.database.locks import bump_version
from sueca_club.services.history.log import log_action
from sueca_club.services.jobs import Job, queue
from sueca_club.services.rounds.discards import discard_rounds
from sueca_club.services.rounds.stand_ins import seat_stand_in
from sueca_club.services.rounds.tables import Seater, keep_fixed_tables, store_drawn
from sueca_club.services.sheets.log_data import Signature, ending_to_json
from sueca_club.services.sheets.objections import close_objections
from sueca_club.services.sheets.totals import rescore, store_ending

NEXT_MATCH_BEGUN = "next_match_begun"


def advance_stage(stage: Stage, by: Actor, *, set_aside: bool = False, extended: bool = False) -> None:
    """Bring a stage in line with its results and its field.

    `set_aside` agrees to undo a begun match. `extended` says that a finished stage was given more rounds.
    """
    while True:
        # Only a bracket or a calendar is amended after its draw, and that takes the past matches.
        history = history_of(stage, with_results=stage.format_rules.bracket or stage.format_rules.calendar)
        amendments = stage.format_rules.amend(stage.plan, history)
        if not (
            _amend(stage, history, amendments, by, set_aside) or _forfeit(stage, history, amendments, by)
        ):
            break
    if stage.format_rules.bracket:
        _mark_provisional(stage, amendments)
    closed = _close_rounds(stage)
    was_finished = stage.finished
    fully_drawn = bool(history.rounds) and stage.format_rules.is_fully_drawn(stage.plan, history)
    stage.finished = fully_drawn and not history.unfinished()
    stage.save(update_fields=["finished"])
    if fully_drawn:
        _discard_unpublished(stage, by)
    elif (closed or extended) and not history.unfinished():
        _draw_by_itself(stage, history.rounds + 1)
    if stage.finished and not was_finished:
        for later in stage.tournament.stages.filter(source=stage.position):
            _draw_by_itself(later, 1)
    bump_version(stage.tournament_id)


def _discard_unpublished(stage: Stage, by: Actor) -> None:
    discard_rounds(stage.rounds.exclude(state__in=Round.PUBLIC), by)


def _mark_provisional(stage: Stage, amendments: Amendments) -> None:
    slots = public_matches(stage).values_list("pk", "round__number", "slot", "provisional")
    for pk, number, slot, was in list(slots):
        if was != ((number, slot) in amendments.provisional):
            Match.objects.filter(pk=pk).update(provisional=not was, version=F("version") + 1)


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
        log_action(Action.CATCH_UPS_ADDED, by, stage, after={"matches": len(added.meetings)})
    for slot in amendments.reseated:
        if isinstance(slot, Meeting):
            _reseat(stage, Seater(stage, history), slot, by, set_aside)
        else:
            stage.byes.filter(round_number=slot.round, slot=slot.slot).update(entry=slot.entry)
    return bool(added.meetings or amendments.reseated)


def _reseat(stage: Stage, seater: Seater, meeting: Meeting, by: Actor, set_aside: bool) -> None:
    round_ = stage.rounds.get(number=meeting.round)
    match = round_.matches.get(slot=meeting.slot)
    seated, sheet = list(match.entry_ids), sheet_of(match)
    close_objections(match, sheet.objections, by)
    if match.begun:
        if not set_aside:
            detail = _("%(match)s has begun with the other pair. An organiser must agree to set it aside.")
            raise Conflict(NEXT_MATCH_BEGUN, detail % {"match": match})
        hands = [hand.id for hand in sheet.hands]
        Hand.objects.filter(pk__in=hands).update(struck=True)
        log_action(
            Action.PLAY_SET_ASIDE,
            by,
            match,
            before=ending_to_json(sheet.value),
            undo_data=Signature.of(match).as_json(),
            hands=hands,
            seated=seated,
        )
    store_ending(match)
    rescore(seater.seat(match, replace(meeting, table=match.table or meeting.table)))
    log_action(
        Action.RESEATED, by, match, before={"entries": seated}, after={"entries": list(meeting.entries)}
    )
    keep_fixed_tables(round_)


def _forfeit(stage: Stage, history: History, amendments: Amendments, by: Actor) -> bool:
    """End the open matches of those who have left, and reopen those of anyone who is back."""
    gone = leavers_of(history)
    open_ = Q(finished=False) if gone or amendments.out else Q(pk=None)
    # Whoever is back after later rounds were drawn without them really did miss that match.
    reversible = (
        Q(forfeited=True)
        if stage.format_rules.bye is None
        else Q(forfeited=True, round__number=history.rounds)
    )
    changed = False
    for match in public_matches(stage).filter(open_ | reversible).select_related("round"):
        number = match.round.number if match.round else 0
        out = {entry for entry in match.entry_ids if entry in gone or (number, entry) in amendments.out}
        changed |= seat_stand_in(match, out, history, by) or _forfeit_match(match, out, by)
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
    if match.ending == Ending.WALKOVER:
        match.stranded_id = next((entry for entry in match.seats(absent[0]) if entry not in out), None)
    after = ending_to_json(rescore(match).value)
    log_action(Action.FORFEIT_CHANGED, by, match, after=after)
    return True
