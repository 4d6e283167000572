"""How each table of a round is getting on."""

from datetime import timedelta
from enum import StrEnum, auto

from django.utils import timezone

from engine.recipes import MINUTES_PER_HAND, minutes_a_round
from sueca_club.models import Match, Round
from sueca_club.queries.rounds.rounds import Seating

LONG_SILENCE = timedelta(minutes=3 * MINUTES_PER_HAND)


class TableState(StrEnum):
    DISPUTED = auto()
    UNCONFIRMED = auto()
    SLOW = auto()
    PLAYING = auto()
    FINISHED = auto()


def table_states_of(seating: Seating) -> list[tuple[TableState, list[Match]]]:
    """The tables in each state that has any, the most pressing first."""
    states = [(_state(match, seating.round), match) for match in seating.matches if seating.round.is_public]
    listed = ((state, [match for its, match in states if its is state]) for state in TableState)
    return [(state, matches) for state, matches in listed if matches]


def _state(match: Match, round_: Round) -> TableState:
    if match.disputed:
        return TableState.DISPUTED
    if match.finished:
        return TableState.FINISHED if match.counts else TableState.UNCONFIRMED
    return TableState.SLOW if _is_slow(match, round_) else TableState.PLAYING


def _is_slow(match: Match, round_: Round) -> bool:
    """Silent for three hands' time; or past the clock; or, on paper, longer than such a round takes."""
    now = timezone.now()
    if match.begun and match.changed_at and now - match.changed_at > LONG_SILENCE:
        return True
    if round_.clock_ends_at:
        return now > round_.clock_ends_at
    # A calendar is published long before it is played.
    if match.begun or round_.stage.format_rules.calendar or round_.published_at is None:
        return False
    return now - round_.published_at > timedelta(minutes=minutes_a_round(match.rules))
