"""Storing tables and byes, for every way in which a round comes about."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import groupby

from engine.formats.base import Drawn
from engine.history import Bye as EngineBye
from engine.history import History, Meeting, Seats
from engine.seating import at_fixed_tables, rematches
from sueca_club.models import Bye, Entry, Match, Round, Stage
from sueca_club.services.field import store_groups
from sueca_club.services.players import partnership_of


class Seater:
    """Puts entries at tables, remembering which players sat down and which slot they came from."""

    def __init__(self, stage: Stage, history: History) -> None:
        self._stage = stage
        self._history = history
        self._entries: Mapping[int, Entry] = stage.tournament.entries.in_bulk()
        self._slots = {(one.round, entry): one.slot for one in history.meetings for entry in one.entries}
        self._slots |= {(bye.round, bye.entry): bye.slot for bye in history.byes}
        self.fixed = {
            pk: entry.fixed_table
            for pk, entry in self._entries.items()
            if entry.fixed_table and not entry.removed
        }

    def seat(self, match: Match, meeting: Meeting) -> Match:
        match.entry_a_id, match.second_a_id = (*meeting.a, None)[:2]
        match.entry_b_id, match.second_b_id = (*meeting.b, None)[:2]
        match.pair_a_id, match.pair_b_id = self.pair(meeting.a), self.pair(meeting.b)
        match.source_a, match.source_b = meeting.sources
        match.table, match.slot, match.third_place = meeting.table, meeting.slot, meeting.third_place
        return match

    def sourced(self, meeting: Meeting) -> Meeting:
        a, b = (self.source(meeting.round, side[0]) for side in (meeting.a, meeting.b))
        return replace(meeting, sources=(a, b))

    def source(self, round_: int, entry: int) -> int | None:
        return self._slots.get((round_ - 1, entry))

    def pair(self, seats: Seats) -> int | None:
        if len(seats) == 1:
            return self._entries[seats[0]].partnership_id
        one, other = (self._entries[entry].player_id for entry in seats)
        return partnership_of(self._stage.tournament.club_id, one, other).pk if one and other else None

    def repeats(self, meetings: Sequence[Meeting]) -> set[int]:
        """Slots of one round's rematches. A calendar's are meant, and a bracket has none."""
        if self._stage.system.bye is None:
            return set()
        return rematches(meetings, (one for one in self._history.meetings if one.round < meetings[0].round))


def store_drawn(stage: Stage, history: History, drawn: Drawn, state: str) -> None:
    """Add tables and byes to their rounds. A round that does not exist yet is made, in the given state."""
    seater = Seater(stage, history)
    store_groups(stage, drawn.groups)
    rounds = {round_.number: round_ for round_ in stage.rounds.all()}
    matches = []
    for number, tables in groupby(sorted(drawn.meetings, key=_round_of), key=_round_of):
        round_ = rounds.get(number) or Round.objects.create(stage=stage, number=number, state=state)
        meetings = [seater.sourced(meeting) for meeting in tables]
        if number > history.rounds:
            meetings = at_fixed_tables(meetings, seater.fixed)
        else:
            _clear_byes(stage, number, (entry for meeting in meetings for entry in meeting.entries))
        repeats = seater.repeats(meetings)
        for meeting in meetings:
            reason = drawn.reasons.get(meeting.slot)
            match = Match(club_id=stage.tournament.club_id, round=round_, rematch=meeting.slot in repeats)
            match.reason = reason and asdict(reason)
            matches.append(seater.seat(match, meeting))
    Match.objects.bulk_create(matches)
    Bye.objects.bulk_create(_bye_row(stage, seater, bye) for bye in drawn.byes)


def _round_of(meeting: Meeting) -> int:
    return meeting.round


def _clear_byes(stage: Stage, number: int, entries: Iterable[int]) -> None:
    stage.byes.filter(round_number=number, entry__in=list(entries)).delete()


def _bye_row(stage: Stage, seater: Seater, bye: EngineBye) -> Bye:
    return Bye(
        stage=stage,
        round_number=bye.round,
        entry_id=bye.entry,
        kind=bye.kind,
        slot=bye.slot,
        source=seater.source(bye.round, bye.entry),
    )


def clear_round(round_: Round) -> None:
    """Empty a round in which nothing was played. Announced absences stay."""
    round_.matches.all().delete()
    round_.stage.byes.filter(round_number=round_.number, announced=False).delete()
    round_.concessions, round_.failure, round_.seed = [], None, None
