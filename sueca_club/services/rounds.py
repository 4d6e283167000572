"""A round's life after the draw: swap, publish, take back."""

from dataclasses import replace

from django.db import transaction
from django.utils.translation import gettext as _

from engine.history import ByeKind, Meeting
from engine.seating import at_fixed_tables
from sueca_club.access import Actor
from sueca_club.models import Action, Round
from sueca_club.queries.history import history_of, meetings_in
from sueca_club.refusals import Conflict, Invalid
from sueca_club.services.field import seat_field
from sueca_club.services.locks import lock, touch
from sueca_club.services.log import record
from sueca_club.services.progress import settle
from sueca_club.services.tables import Seater, clear_round


@transaction.atomic
def publish_round(round_id: int, by: Actor) -> Round:
    # Locked so that a swap made at this moment lands before publication or not at all.
    round_ = lock(Round, round_id, by)
    if round_.is_public:
        return round_
    if round_.state != Round.State.DRAFT:
        raise Conflict("round_not_drawn", _("This round has not been drawn."))
    if round_.number == 1 and round_.stage.qualifiers and seat_field(round_.stage):
        raise Conflict("draft_outdated", _("A correction has changed who qualifies. Draw again."))
    make_public(round_, by)
    round_.refresh_from_db()
    return round_


def make_public(round_: Round, by: Actor) -> None:
    """Publish a draft, with the rest of its calendar if it has one."""
    stage = round_.stage
    stage.rounds.filter(state=Round.State.DRAFT).update(state=Round.State.PUBLISHED)
    if "rounds" in stage.system.options and stage.options["rounds"] is None:
        # Fixed now, so that a late entry does not quietly lengthen the evening.
        stage.options["rounds"] = stage.system.expected_rounds(stage.plan.options, stage.participants.count())
        stage.save(update_fields=["options"])
    record(Action.ROUND_PUBLISHED, by, round_)
    settle(stage, by)


@transaction.atomic
def take_back_round(round_id: int, by: Actor) -> None:
    """Cancel an order, discard a draft, or unpublish. Later rounds go with it, and none may have scores."""
    round_ = lock(Round, round_id, by)
    stage = round_.stage
    rounds = stage.rounds.filter(number__gte=round_.number)
    if rounds.filter(matches__begun=True).exists():
        raise Conflict("round_begun", _("A round can be taken back only while it has no scores."))
    if stage.tournament.stages.filter(source=stage.position, rounds__isnull=False).exists():
        raise Conflict("next_stage_drawn", _("The next stage is already drawn from this one."))
    record(Action.ROUND_TAKEN_BACK, by, round_)
    for one in rounds:
        clear_round(one)
        one.delete()
    settle(stage, by)


@transaction.atomic
def swap_seats(round_id: int, by: Actor, one: int, other: int) -> Round:
    """Two entries change places. If one of them has the bye, this moves it."""
    round_ = lock(Round, round_id, by)
    stage = round_.stage
    if stage.system.calendar:
        raise Conflict("calendar_fixed", _("A calendar cannot be swapped, because everyone meets everyone."))
    if stage.rounds.filter(number__gt=round_.number).exists() and stage.system.bracket:
        raise Conflict("next_round_drawn", _("The next round is already drawn from this one."))
    matches = {match.slot: match for match in round_.matches.all()}
    before = meetings_in(round_.matches.all())
    byes = list(stage.byes.filter(round_number=round_.number, kind=ByeKind.DRAWN, entry__in=(one, other)))
    touched = [meeting for meeting in before if one in meeting.entries or other in meeting.entries]
    _check_swap(one, other, touched, {bye.entry_id for bye in byes})
    if any(matches[meeting.slot].begun for meeting in touched):
        raise Conflict("table_begun", _("Only tables that have no scores yet can be swapped."))

    seater = Seater(stage, history_of(stage))
    exchange = {one: other, other: one}
    after = [seater.sourced(_exchanged(m, exchange)) if m in touched else m for m in before]
    after = at_fixed_tables(after, seater.fixed, {m.table or 0 for m in matches.values() if m.begun})
    repeats = seater.repeats(after)
    moved = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
    # Table numbers are unique at every step, so they are cleared before they change hands.
    round_.matches.filter(slot__in=[new.slot for _old, new in moved]).update(table=None)
    for old, new in moved:
        match = seater.seat(matches[new.slot], new)
        match.rematch, match.version = new.slot in repeats, match.version + 1
        if old in touched:
            match.reason, match.revision = None, match.revision + 1
        match.save()
    if len(byes) == 1:
        byes[0].entry_id = exchange[byes[0].entry_id]
        byes[0].source = seater.source(round_.number, byes[0].entry_id)
        byes[0].save()
    round_.concessions = []
    round_.save(update_fields=["concessions"])
    record(Action.SEATS_SWAPPED, by, round_, after={"entries": [one, other]})
    if round_.is_public:
        settle(stage, by)
    touch(stage.tournament_id)
    return round_


def _check_swap(one: int, other: int, tables: list[Meeting], with_bye: set[int]) -> None:
    present = with_bye.union(*(meeting.entries for meeting in tables))
    if one == other or not {one, other} <= present or not tables:
        raise Invalid("not_in_round", _("Choose two who are in this round, at least one of them at a table."))
    if len({meeting.third_place for meeting in tables}) > 1:
        raise Invalid("not_in_round", _("The final and the third-place match cannot be mixed."))


def _exchanged(meeting: Meeting, exchange: dict[int, int]) -> Meeting:
    a, b = (tuple(exchange.get(entry, entry) for entry in side) for side in (meeting.a, meeting.b))
    return replace(meeting, a=a, b=b)
