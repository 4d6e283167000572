"""Changing who sits in published rounds, after a correction or a change of entries."""

from dataclasses import replace

from django.utils.translation import gettext as _

from engine.formats.base import Amendments, Drawn, Vacated
from engine.history import Bye, History, Meeting
from sueca_club.access.rights import Actor
from sueca_club.exceptions import Conflict
from sueca_club.models import Action, Entry, Hand, Match, Round, Stage
from sueca_club.queries.rounds.stage_history import history_of
from sueca_club.queries.scoring.sheets import sheet_of
from sueca_club.services.history.log import log_action
from sueca_club.services.rounds.calendars import leave_to_arrange
from sueca_club.services.rounds.discards import discard_unpublished
from sueca_club.services.rounds.tables import Seater, keep_fixed_tables, leave_taken_tables, store_drawn
from sueca_club.services.sheets.log_data import ending_to_json, signature_to_json
from sueca_club.services.sheets.objections import close_objections
from sueca_club.services.sheets.totals import rescore, store_ending
from sueca_club.wording.results import bracket_match_title

NEXT_MATCH_BEGUN = "next_match_begun"


def amend_seats(stage: Stage, history: History, amendments: Amendments, by: Actor, set_aside: bool) -> bool:
    """Store the catch-up matches and new seats that the format asks for. Return whether anything changed."""
    added = amendments.added
    regrouped = any(added.groups.get(entry.id, entry.group) != entry.group for entry in history.competitors)
    if added.meetings:
        # Catch-up matches may need the number of a draft, or repeat its tables.
        discard_unpublished(stage, by)
    if added.meetings or regrouped:
        store_drawn(stage, history, added, Round.State.PUBLISHED)
    if added.meetings:
        leave_to_arrange(stage, added)
        log_action(Action.CATCH_UPS_ADDED, by, stage, after={"matches": len(added.meetings)})
    # First, because an entry can have only one bye in a round.
    for bye in amendments.dropped:
        stage.byes.filter(round_number=bye.round, slot=bye.slot).delete()
    emptied = [_vacate(stage, history, vacated, by, set_aside) for vacated in amendments.vacated]
    for slot in amendments.reseated:
        if isinstance(slot, Bye):
            Seater(stage, history).bye_row(slot).save()
        elif slot.table:
            _reseat(stage, history, slot, by, set_aside)
        else:
            _add_match(stage, slot, by)
    return bool(added.meetings or amendments.dropped or amendments.reseated or any(emptied))


def _match_at(stage: Stage, meeting: Meeting) -> tuple[Round, Match]:
    round_ = stage.rounds.get(number=meeting.round)
    return round_, round_.matches.get(slot=meeting.slot)


def _reseat(stage: Stage, history: History, meeting: Meeting, by: Actor, set_aside: bool) -> None:
    """Seat other entries at a match and clear its result. Play that has begun needs `set_aside`."""
    round_, match = _match_at(stage, meeting)
    seated, sheet = list(match.entry_ids), sheet_of(match)
    close_objections(match, sheet.objections, by)
    if match.begun:
        if not set_aside:
            detail = _("%(match)s has begun with the other pair. An organiser must agree to set it aside.")
            raise Conflict(NEXT_MATCH_BEGUN, detail % {"match": bracket_match_title(match, round_)})
        hands, saved = [hand.id for hand in sheet.hands], signature_to_json(match)
        Hand.objects.filter(pk__in=hands).update(struck=True)
        was = ending_to_json(sheet.value)
        log_action(Action.PLAY_SET_ASIDE, by, match, before=was, undo_data=saved, hands=hands, seated=seated)
    store_ending(match)
    rescore(Seater(stage, history).seat(match, replace(meeting, table=match.table or meeting.table)))
    if seated != list(meeting.entries):
        log_action(
            Action.RESEATED, by, match, before={"entries": seated}, after={"entries": list(meeting.entries)}
        )
    leave_taken_tables(round_)
    keep_fixed_tables(round_)


def _vacate(stage: Stage, history: History, vacated: Vacated, by: Actor, set_aside: bool) -> bool:
    """Make a bye of a match that has lost a side. Return whether anything changed.

    One that was ever played stays, and is forfeited, so that an undo can bring its play back.
    """
    round_, match = _match_at(stage, vacated.kept)
    if match.begun or match.log.filter(action=Action.PLAY_SET_ASIDE).exists():
        if is_changed := match.begun or match.entry_ids != vacated.kept.entries:
            _reseat(stage, history, vacated.kept, by, set_aside)
        return is_changed
    before, after = list(match.entry_ids), list(vacated.bye.entries if vacated.bye else ())
    log_action(
        Action.RESEATED, by, round_, before={"entries": before}, after={"entries": after}, became_bye=match.pk
    )
    match.delete()
    if vacated.bye:
        Seater(stage, history).bye_row(vacated.bye).save()
    return True


def _add_match(stage: Stage, meeting: Meeting, by: Actor) -> None:
    store_drawn(stage, history_of(stage), Drawn((meeting,)), Round.State.PUBLISHED)
    _round, match = _match_at(stage, meeting)
    log_action(Action.RESEATED, by, match, before={"entries": []}, after={"entries": list(meeting.entries)})


def replace_participant(stage: Stage, old: int, new: int, by: Actor, set_aside: bool) -> None:
    """Give one entry's part in a drawn stage to another. The caller advances the stage.

    Only seats with no source change here. In a bracket, the later ones then follow.
    """
    history = history_of(stage)
    status = Entry.objects.values_list("status", flat=True).get(pk=new)
    stage.participants.filter(entry=old).update(entry=new, status=status)
    discard_unpublished(stage, by)
    stage.byes.filter(entry=old, sources__isnull=True).update(entry=new)
    for meeting in history.meetings:
        if old in meeting.entries and not meeting.sources:
            a, b = (
                tuple(new if entry == old else entry for entry in side) for side in (meeting.a, meeting.b)
            )
            _reseat(stage, history, replace(meeting, a=a, b=b), by, set_aside)
