"""Whether an entry with no match in view can expect another."""

from enum import StrEnum, auto

from django.db.models import Q

from engine.history import Status
from sueca_club.models import Entry, Match, Round, Stage
from sueca_club.queries.history import published_rounds
from sueca_club.queries.rounds import public_matches, seated


class Prospect(StrEnum):
    PLAYS_ON = auto()
    # It plays on if it qualifies for a stage that is not yet drawn.
    MAY_QUALIFY = auto()
    OUT = auto()


def prospect_of(entry: Entry, stage: Stage | None) -> Prospect:
    """`stage` is the latest that has begun with this entry in it."""
    if entry.status != Status.ACTIVE:
        return Prospect.OUT
    if stage is None or (not stage.finished and _has_rounds_to_come(entry, stage)):
        return Prospect.PLAYS_ON
    undrawn = Stage.objects.filter(tournament=entry.tournament_id).exclude(rounds__state__in=Round.PUBLIC)
    sources = set(undrawn.filter(Q(source=stage.position) | Q(source=None)).values_list("source", flat=True))
    return Prospect.PLAYS_ON if None in sources else Prospect.MAY_QUALIFY if sources else Prospect.OUT


def _has_rounds_to_come(entry: Entry, stage: Stage) -> bool:
    if stage.system.bracket:
        return _is_still_in(entry, stage)
    expected = stage.system.expected_rounds(stage.plan.options, stage.participants.count())
    return published_rounds(stage) < expected


def _is_still_in(entry: Entry, stage: Stage) -> bool:
    last: Match | None = (seated(entry) & public_matches(stage)).order_by("round__number").last()
    if last is None or last.round is None or not last.counts:
        return True
    slots = last.round.matches.filter(third_place=False).count()
    byes = stage.byes.filter(round_number=last.round.number).count()
    if last.winner == last.side_of(entry.pk):
        return slots + byes > 1
    # The losers of two semi-finals may still meet for third place.
    return stage.plan.options.third_place and (slots, byes) == (2, 0)
