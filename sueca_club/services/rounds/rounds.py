"""Changing a round after its draw: publishing it, swapping seats, adding a table, taking it back."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.formats.base import Drawn
from engine.history import ByeKind, Meeting, Part, SeatSource, Status
from sueca_club.access.rights import Actor
from sueca_club.exceptions import Conflict, Invalid
from sueca_club.models import Action, Bye, Match, Round
from sueca_club.models.brackets import seat_sources
from sueca_club.queries.rounds.rounds import (
    consolations_drawn_from,
    drawn_rounds,
    expected_rounds,
    has_scores_from,
    public_rounds,
    stages_drawn_from,
)
from sueca_club.queries.rounds.stage_history import history_of, meetings_in
from sueca_club.services.database.locks import bump_version, lock
from sueca_club.services.entries.participants import create_participants
from sueca_club.services.history.log import atomic_action, log_action
from sueca_club.services.rounds.discards import discard_rounds
from sueca_club.services.rounds.progress import advance_stage
from sueca_club.services.rounds.tables import Seater, keep_fixed_tables, store_drawn
from sueca_club.services.sheets.totals import rescore, store_ending

MAX_CLOCK_MINUTES = 600


@atomic_action()
def publish_round(round_id: int, by: Actor) -> Round:
    """Publish a draft and advance its stage. A round that is already public stays as it is."""
    # Locked so that a swap made at this moment lands before publication or not at all.
    round_ = lock(Round, round_id, by)
    if round_.is_public:
        return round_
    if round_.state != Round.State.DRAFT:
        raise Conflict("round_not_drawn", _("This round has not been drawn."))
    if round_.number == 1 and round_.stage.qualifiers and create_participants(round_.stage):
        raise Conflict("draft_outdated", _("Who qualifies has changed since this draw. Draw again."))
    make_public(round_, by)
    round_.refresh_from_db()
    return round_


def make_public(round_: Round, by: Actor) -> None:
    """Publish a draft, with the rest of its calendar, and advance the stage. The caller holds the lock."""
    stage = round_.stage
    drafts = stage.rounds.filter(state=Round.State.DRAFT)
    drafts.update(state=Round.State.PUBLISHED, published_at=timezone.now())
    # The number of rounds is fixed now, so that a late entry does not lengthen the evening.
    if fixes_length := "rounds" in stage.format_rules.options and stage.options["rounds"] is None:
        stage.options["rounds"] = expected_rounds(stage)
        stage.save(update_fields=["options"])
    if stage.format_rules.bye:
        # A bye scores, and one who has left since the draw has not earned it.
        gone = stage.participants.exclude(status=Status.ACTIVE).values("entry")
        stage.byes.filter(round_number=round_.number, kind=ByeKind.DRAWN, entry__in=gone).delete()
    undo_data = {"length": stage.options["rounds"]} if fixes_length else None
    log_action(Action.ROUND_PUBLISHED, by, round_, undo_data=undo_data)
    advance_stage(stage, by)


@atomic_action()
def unpublish_round(round_id: int, by: Actor, fixed_length: int | None = None) -> None:
    """Make a published round a draft again, with the rest of its calendar.

    `fixed_length` is the number of rounds that publishing it gave the stage.
    """
    round_ = lock(Round, round_id, by)
    stage = round_.stage
    rounds = _rounds_without_scores(round_)
    published = rounds.filter(state__in=Round.PUBLIC)
    if not stage.format_rules.calendar:
        if published.exclude(pk=round_.pk).exists():
            raise Conflict("next_round_drawn", _("The next round is already drawn from this one."))
        discard_rounds(rounds.exclude(pk=round_.pk), by)
    published.update(state=Round.State.DRAFT, published_at=None, clock_ends_at=None)
    for match in Match.objects.filter(round__in=rounds, forfeited=True):
        store_ending(match)
        rescore(match)
    if fixed_length and stage.options.get("rounds") == fixed_length:
        stage.options["rounds"] = None
        stage.save(update_fields=["options"])
    log_action(Action.ROUND_UNPUBLISHED, by, round_)
    advance_stage(stage, by)


def _rounds_without_scores(first: Round) -> QuerySet[Round]:
    """Return this round and the later ones. Refuse if any has scores, or a later stage is drawn from them."""
    rounds = first.stage.rounds.filter(number__gte=first.number)
    if has_scores_from(first):
        raise Conflict("round_begun", _("A round can be taken back only while it has no scores."))
    consoled = (number for later in consolations_drawn_from(first.stage) for number in later.losers_of)
    if first.is_public and (
        stages_drawn_from(first.stage).exists() or first.number <= max(consoled, default=0)
    ):
        raise Conflict("next_stage_drawn", _("The next stage is already drawn from this one."))
    return rounds


@atomic_action()
def set_clock(round_id: int, by: Actor, minutes: int | None) -> None:
    """Start the round's clock, or remove it. It ends no match by itself: the desk calls time."""
    round_ = lock(Round, round_id, by)
    round_.clock_ends_at = timezone.now() + timedelta(minutes=minutes) if minutes else None
    round_.save(update_fields=["clock_ends_at"])
    log_action(Action.CLOCK_SET, by, round_, after={"minutes": minutes})
    bump_version(round_.stage.tournament_id)


@atomic_action()
def take_back_round(round_id: int, by: Actor) -> None:
    """Delete a round and all after it, whether requested, drafted or published. None may have scores."""
    round_ = lock(Round, round_id, by)
    discard_rounds(_rounds_without_scores(round_), by)
    advance_stage(round_.stage, by)


@atomic_action()
def add_table(round_id: int, by: Actor) -> Match:
    """Add a table at which a late entry plays whoever has the bye, and take that bye back."""
    round_ = lock(Round, round_id, by)
    stage, history = round_.stage, history_of(round_.stage)
    meeting = stage.format_rules.spare_table(history) if round_.state == Round.State.PUBLISHED else None
    if meeting is None or meeting.round != round_.number:
        raise Conflict("nobody_to_seat", _("Not enough are sitting this round out to fill another table."))
    byes = (bye for bye in history.byes if bye.round == meeting.round)
    resting = [bye.entry for bye in byes if bye.entry in meeting.entries]
    store_drawn(stage, history, Drawn((meeting,)), round_.state)
    match = round_.matches.get(slot=meeting.slot)
    log_action(Action.TABLE_ADDED, by, match, after={"entries": list(meeting.entries)}, entries=resting)
    advance_stage(stage, by)
    return match


@atomic_action()
def remove_table(match_id: int, by: Actor, resting: Sequence[int]) -> None:
    """Undo `add_table`: delete the match, and give the `resting` entries their byes back."""
    match = lock(Match, match_id, by)
    round_ = Round.objects.get(matches=match)
    stage = round_.stage
    if match.begun or drawn_rounds(stage).filter(number__gt=round_.number).exists():
        raise Conflict("table_begun", _("A table can be removed only while it has no scores."))
    for entry in resting:
        stage.byes.create(round_number=round_.number, entry_id=entry, kind=ByeKind.DRAWN, slot=match.slot)
    log_action(Action.TABLE_REMOVED, by, round_, before={"entries": list(match.entry_ids)})
    match.delete()
    advance_stage(stage, by)


@atomic_action()
def swap_seats(round_id: int, by: Actor, first: int, second: int) -> Round:
    """Make two entries change places in a round. If one of them has the bye, the other gets it."""
    round_ = lock(Round, round_id, by)
    stage = round_.stage
    if stage.format_rules.calendar:
        raise Conflict("calendar_fixed", _("A calendar cannot be swapped, because everyone meets everyone."))
    if stage.bracket and drawn_rounds(stage).filter(number__gt=round_.number).exists():
        raise Conflict("next_round_drawn", _("The next round is already drawn from this one."))
    matches = {match.slot: match for match in round_.matches.all()}
    byes = list(stage.byes.filter(round_number=round_.number, kind=ByeKind.DRAWN, entry__in=(first, second)))
    touched = [m for m in meetings_in(round_.matches.all()) if first in m.entries or second in m.entries]
    _check_swap(first, second, touched, byes)
    # A forfeit opens again with its new seats, but only until the next round is published.
    is_past = public_rounds(stage).filter(number__gt=round_.number).exists()
    if any(matches[m.slot].begun or (is_past and matches[m.slot].finished) for m in touched):
        raise Conflict("table_begun", _("Only tables that have no scores yet can be swapped."))

    seater = Seater(stage, history_of(stage))
    exchange = {first: second, second: first}
    # An entry keeps its source, so that in a bracket a correction still finds its seat.
    sources = {bye.entry_id: source for bye in byes for source in seat_sources(bye.sources)[:1]}
    sources |= {
        entry: source for one in touched for entry, source in zip(one.entries, one.sources, strict=False)
    }
    after = [_exchanged(meeting, exchange, sources) for meeting in touched]
    repeats = seater.rematch_slots(after)
    for meeting in after:
        match = seater.seat(matches[meeting.slot], meeting)
        match.rematch, match.reason = meeting.slot in repeats, None
        store_ending(match)
        rescore(match)
    keep_fixed_tables(round_)
    for bye in byes:
        bye.entry_id = exchange[bye.entry_id]
        bye.sources = bye.sources and [sources[bye.entry_id], *bye.sources[1:]]
        bye.save()
    round_.concessions = []
    round_.save(update_fields=["concessions"])
    log_action(Action.SEATS_SWAPPED, by, round_, after={"entries": [first, second]})
    if round_.is_public:
        advance_stage(stage, by)
    bump_version(stage.tournament_id)
    return round_


def _check_swap(first: int, second: int, tables: list[Meeting], byes: list[Bye]) -> None:
    present = {bye.entry_id for bye in byes}.union(*(meeting.entries for meeting in tables))
    if first == second or not {first, second} <= present or not tables:
        raise Invalid("not_in_round", _("Choose two who are in this round, at least one of them at a table."))
    if len(parts := {meeting.part for meeting in tables} | {Part(bye.part) for bye in byes}) > 1:
        if Part.THIRD_PLACE in parts:
            raise Invalid("not_in_round", _("The final and the third-place match cannot be mixed."))
        raise Invalid("not_in_round", _("The winners’ side and the losers’ side cannot be mixed."))


def _exchanged(meeting: Meeting, exchange: dict[int, int], sources: dict[int, SeatSource]) -> Meeting:
    a, b = (tuple(exchange.get(entry, entry) for entry in side) for side in (meeting.a, meeting.b))
    return replace(meeting, a=a, b=b, sources=tuple(sources[entry] for entry in (*a, *b) if sources))
