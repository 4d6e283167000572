"""What follows from a change: winners move on, leavers forfeit, rounds close, a draw is requested."""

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
from sueca_club.services.rounds.discards import discard_unpublished
from sueca_club.services.rounds.stand_ins import seat_stand_in
from sueca_club.services.rounds.tables import Seater, keep_fixed_tables, store_drawn
from sueca_club.services.sheets.log_data import ending_to_json, signature_to_json
from sueca_club.services.sheets.objections import close_objections
from sueca_club.services.sheets.totals import rescore, store_ending

NEXT_MATCH_BEGUN = "next_match_begun"


def advance_stage(stage: Stage, by: Actor, *, set_aside: bool = False, extended: bool = False) -> None:
    """Bring a stage in line with its results and its participants, and raise the tournament's version.

    This reseats and forfeits matches, closes or reopens rounds, marks the stage finished or not, and requests
    any automatic draw. `extended` says that a finished stage has just been given more rounds.
    """
    changed = True
    # A new seat can cause a forfeit, and a forfeit a new seat, so repeat until nothing changes.
    while changed:
        # Only a bracket or a calendar is amended after its draw, and that takes the past matches.
        history = history_of(stage, with_results=stage.format_rules.bracket or stage.format_rules.calendar)
        amendments = stage.format_rules.amend(stage.plan, history)
        changed = _amend_seats(stage, history, amendments, by, set_aside)
        changed = changed or _update_forfeits(stage, history, amendments, by)
    if stage.format_rules.bracket:
        _mark_provisional(stage, amendments)
    closed = _close_rounds(stage)
    was_finished = stage.finished
    fully_drawn = bool(history.rounds) and stage.format_rules.is_fully_drawn(stage.plan, history)
    stage.finished = fully_drawn and not history.unfinished()
    stage.save(update_fields=["finished"])
    if fully_drawn:
        discard_unpublished(stage, by)
    elif (closed or extended) and not history.unfinished():
        _request_auto_draw(stage, history.rounds + 1)
    if stage.finished and not was_finished:
        for later in stage.tournament.stages.filter(source=stage.position):
            _request_auto_draw(later, 1)
    bump_version(stage.tournament_id)


def _mark_provisional(stage: Stage, amendments: Amendments) -> None:
    """Flag the bracket's matches whose seats may still change, and unflag the others."""
    slots = public_matches(stage).values_list("pk", "round__number", "slot", "provisional")
    for pk, number, slot, was in list(slots):
        if was != ((number, slot) in amendments.provisional):
            Match.objects.filter(pk=pk).update(provisional=not was, version=F("version") + 1)


def _close_rounds(stage: Stage) -> bool:
    """Finish the rounds whose results all count, and reopen the others. Return whether any was finished."""
    in_play = Exists(Match.objects.filter(round=OuterRef("pk"), counts=False))
    stage.rounds.filter(in_play, state=Round.State.FINISHED).update(state=Round.State.PUBLISHED)
    return bool(stage.rounds.filter(~in_play, state=Round.State.PUBLISHED).update(state=Round.State.FINISHED))


def _request_auto_draw(stage: Stage, number: int) -> None:
    """Queue a round to be drawn and published, if the stage draws by itself and nobody has asked yet."""
    if not stage.auto_draw:
        return
    # A new round starts as failed, so that it is queued in the same way as one that did fail.
    round_, _made = stage.rounds.get_or_create(number=number, defaults={"state": Round.State.FAILED})
    if round_.state == Round.State.FAILED:
        round_.state, round_.publish_when_drawn, round_.failure = Round.State.DRAWING, True, None
        round_.save()
        queue(Job.DRAW_ROUND, round_.pk)


def _amend_seats(stage: Stage, history: History, amendments: Amendments, by: Actor, set_aside: bool) -> bool:
    """Store the catch-up matches and new seats that the format asks for. Return whether there were any."""
    added = amendments.added
    regrouped = any(added.groups.get(entry.id, entry.group) != entry.group for entry in history.competitors)
    if added.meetings:
        # Catch-up matches may need the number of a draft, or repeat its tables.
        discard_unpublished(stage, by)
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
    """Seat other entries at a match and clear its result. Play that has begun needs `set_aside`."""
    round_ = stage.rounds.get(number=meeting.round)
    match = round_.matches.get(slot=meeting.slot)
    seated, sheet = list(match.entry_ids), sheet_of(match)
    close_objections(match, sheet.objections, by)
    if match.begun:
        if not set_aside:
            detail = _("%(match)s has begun with the other pair. An organiser must agree to set it aside.")
            raise Conflict(NEXT_MATCH_BEGUN, detail % {"match": match})
        hands, saved = [hand.id for hand in sheet.hands], signature_to_json(match)
        Hand.objects.filter(pk__in=hands).update(struck=True)
        was = ending_to_json(sheet.value)
        log_action(Action.PLAY_SET_ASIDE, by, match, before=was, undo_data=saved, hands=hands, seated=seated)
    store_ending(match)
    rescore(seater.seat(match, replace(meeting, table=match.table or meeting.table)))
    before, after = {"entries": seated}, {"entries": list(meeting.entries)}
    log_action(Action.RESEATED, by, match, before=before, after=after)
    keep_fixed_tables(round_)


def _update_forfeits(stage: Stage, history: History, amendments: Amendments, by: Actor) -> bool:
    """Forfeit or refill leavers' open matches, and reopen those of anyone who is back. True on a change."""
    gone = leavers_of(history)
    open_ = Q(finished=False) if gone or amendments.out else Q(pk=None)
    reversible = Q(forfeited=True)
    if stage.format_rules.bye is not None:
        # Whoever is back after later rounds were drawn without them really did miss that match.
        reversible &= Q(round__number=history.rounds)
    changed = False
    for match in public_matches(stage).filter(open_ | reversible).select_related("round"):
        number = match.round.number if match.round else 0
        out = {entry for entry in match.entry_ids if entry in gone or (number, entry) in amendments.out}
        changed |= seat_stand_in(match, out, history, by) or _update_forfeit(match, out, by)
    return changed


def _update_forfeit(match: Match, out: Collection[int], by: Actor) -> bool:
    """Forfeit one match against the entries that are `out`, or reopen it. Return whether it changed."""
    absent = [side for side in Side if any(entry in out for entry in match.seats(side))]
    if match.forfeited:
        # A walkover once given stays, even if the side that got it leaves too.
        if set(absent) >= ({Side(match.at_fault)} if match.at_fault else set(Side)):
            return False
    elif not absent:
        return False
    sheet = sheet_of(match)
    if len(absent) == 1:
        store_ending(match, Ending.RETIREMENT if sheet.hands else Ending.WALKOVER, absent[0])
    else:
        store_ending(match, Ending.DOUBLE_NO_SHOW if absent else Ending.PLAYED)
    match.forfeited = bool(absent)
    if match.ending == Ending.WALKOVER:
        match.stranded_id = next((entry for entry in match.seats(absent[0]) if entry not in out), None)
    log_action(Action.FORFEIT_CHANGED, by, match, after=ending_to_json(rescore(match).value))
    return True
