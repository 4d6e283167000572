"""What follows from a change: winners move on, leavers forfeit, rounds close, a draw is requested."""

from collections.abc import Collection
from typing import Any

from django.db.models import Exists, F, OuterRef, Q

from engine import consolation
from engine.formats.base import Amendments, leavers_of
from engine.history import History, Status
from engine.match import Ending
from engine.progression import Losers
from engine.scoring import Side
from sueca_club.access.rights import Actor
from sueca_club.models import Action, Match, Round, Stage
from sueca_club.queries.rounds.qualifiers import source_of
from sueca_club.queries.rounds.rounds import public_matches
from sueca_club.queries.rounds.stage_history import history_of, published_rounds
from sueca_club.queries.scoring.sheets import sheet_of
from sueca_club.services.database.locks import bump_version
from sueca_club.services.history.log import log_action
from sueca_club.services.jobs import Job, queue
from sueca_club.services.rounds.discards import discard_unpublished
from sueca_club.services.rounds.reseating import amend_seats, replace_participant
from sueca_club.services.rounds.stand_ins import seat_stand_in
from sueca_club.services.rounds.tables import leave_taken_tables, separate_replays
from sueca_club.services.sheets.log_data import ending_to_json
from sueca_club.services.sheets.totals import rescore, store_ending


def advance_stage(stage: Stage, by: Actor, *, set_aside: bool = False, extended: bool = False) -> None:
    """Bring a stage in line with its results and its participants, and raise the tournament's version.

    This reseats and forfeits matches, closes or reopens rounds, marks the stage finished or not, and requests
    any automatic draw. `extended` says that a finished stage has just been given more rounds.
    """
    changed = True
    # A new seat can cause a forfeit, and a forfeit a new seat, so repeat until nothing changes.
    while changed:
        # Only a bracket or a calendar is amended after its draw, and that takes the past matches.
        history = history_of(stage, with_results=bool(stage.bracket) or stage.format_rules.calendar)
        amendments = stage.format_rules.amend(stage.plan, history)
        changed = amend_seats(stage, history, amendments, by, set_aside)
        changed = changed or _update_forfeits(stage, history, amendments, by)
    if stage.bracket:
        _mark_provisional(stage, history, amendments)
        separate_replays(stage)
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
        for later in stage.tournament.stages.filter(source=stage.position, first_place__isnull=False):
            _request_auto_draw(later, 1)
    if stage.format_rules.can_have_consolation:
        for later in stage.tournament.stages.filter(source=stage.position, first_place=None):
            _follow_main_bracket(later, history, closed, by, set_aside)
    bump_version(stage.tournament_id)


def _follow_main_bracket(stage: Stage, main: History, closed: set[int], by: Actor, set_aside: bool) -> None:
    """Request a consolation's first draw once its losers are known. After that, keep the right ones in it."""
    losers = Losers(stage.source or 0, tuple(stage.losers_of))
    if not published_rounds(stage):
        if closed.intersection(losers.rounds) and consolation.is_ready(main, losers):
            _request_auto_draw(stage, 1)
        return
    seated = dict(stage.participants.values_list("entry", "status"))
    misplaced = consolation.misplaced(main, losers, seated)
    for winner, loser in misplaced.items():
        if loser is not None:
            replace_participant(stage, winner, loser, by, set_aside)
    # A winner whom nobody replaces forfeits its matches, for as long as it is a winner.
    statuses = dict(stage.participants.values_list("entry", "entry__status"))
    statuses |= {winner: Status.WITHDRAWN for winner, loser in misplaced.items() if loser is None}
    changed = {entry: status for entry, status in statuses.items() if status != seated.get(entry, status)}
    for entry, status in changed.items() if not stage.finished else ():
        stage.participants.filter(entry=entry).update(status=status)
    may_wait = consolation.undecided(main, losers) or public_matches(stage).filter(provisional=True).exists()
    if any(misplaced.values()) or (changed and not stage.finished) or may_wait:
        advance_stage(stage, by, set_aside=set_aside)


def _mark_provisional(stage: Stage, history: History, amendments: Amendments) -> None:
    """Flag the bracket's matches whose seats may still change, and unflag the others."""
    waiting = set(amendments.provisional)
    if isinstance(losers := stage.qualifiers, Losers):
        unsure = consolation.undecided(history_of(source_of(stage)), losers)
        waiting |= {(one.round, one.slot) for one in history.meetings if unsure.intersection(one.entries)}
    slots = public_matches(stage).values_list("pk", "round__number", "slot", "provisional")
    for pk, number, slot, was in list(slots):
        if was != ((number, slot) in waiting):
            Match.objects.filter(pk=pk).update(provisional=not was, version=F("version") + 1)


def _close_rounds(stage: Stage) -> set[int]:
    """Finish the rounds whose results all count, and reopen the others. Return those that it finished."""
    in_play = Exists(Match.objects.filter(round=OuterRef("pk"), counts=False))
    stage.rounds.filter(in_play, state=Round.State.FINISHED).update(state=Round.State.PUBLISHED)
    closing = set(stage.rounds.filter(~in_play, state=Round.State.PUBLISHED).values_list("number", flat=True))
    stage.rounds.filter(number__in=closing).update(state=Round.State.FINISHED)
    return closing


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


def _update_forfeits(stage: Stage, history: History, amendments: Amendments, by: Actor) -> bool:
    """Forfeit or refill leavers' open matches, and reopen those of anyone who is back. True on a change."""
    gone = leavers_of(history)
    vacant = {(one.kept.round, one.kept.slot): one.out for one in amendments.vacated}
    open_ = Q(finished=False) if gone or vacant else Q(pk=None)
    reversible = Q(forfeited=True)
    if stage.format_rules.bye is not None:
        # Whoever is back after later rounds were drawn without them really did miss that match.
        reversible &= Q(round__number=history.rounds)
    changed = False
    for match in public_matches(stage).filter(open_ | reversible).select_related("round"):
        number = match.round.number if match.round else 0
        out = gone.intersection(match.entry_ids) | vacant.get((number, match.slot), frozenset())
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
    about: dict[str, Any] = {"needless": True} if match.is_needless else {}
    log_action(Action.FORFEIT_CHANGED, by, match, after=ending_to_json(rescore(match).value), **about)
    if match.round and not absent:
        leave_taken_tables(match.round)
    return True
