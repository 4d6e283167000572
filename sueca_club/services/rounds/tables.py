"""Storing a round's tables and byes, whether they were drawn, typed in or added later."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from itertools import groupby
from operator import attrgetter

from django.db.models import F, Q

from engine.formats.base import Drawn
from engine.history import Bye as EngineBye
from engine.history import History, Meeting, Seats
from engine.seating import at_fixed_tables, rematches
from sueca_club.models import Bye, Entry, Match, Round, Stage
from sueca_club.queries.entries.entries import fixed_tables
from sueca_club.queries.rounds.stage_history import meetings_in
from sueca_club.services.clubs.players import partnership_of
from sueca_club.services.entries.participants import store_groups


class Seater:
    """Fills in a match's seats: its entries, their partnerships, and the slots that they came from."""

    def __init__(self, stage: Stage, history: History) -> None:
        self._stage = stage
        self._history = history
        self._entries: Mapping[int, Entry] = stage.tournament.entries.in_bulk()
        self._slots = {(met.round, entry): met.slot for met in history.meetings for entry in met.entries}
        self._slots |= {(bye.round, bye.entry): bye.slot for bye in history.byes}

    def seat(self, match: Match, meeting: Meeting) -> Match:
        """Set a match's table and seats from a meeting, without saving it."""
        match.entry_a_id, match.second_a_id = (*meeting.a, None)[:2]
        match.entry_b_id, match.second_b_id = (*meeting.b, None)[:2]
        match.pair_a_id, match.pair_b_id = self.partnership_id(meeting.a), self.partnership_id(meeting.b)
        match.source_a, match.source_b = meeting.sources
        match.table, match.slot, match.third_place = meeting.table, meeting.slot, meeting.third_place
        return match

    def bye_row(self, bye: EngineBye) -> Bye:
        row = Bye(stage=self._stage, round_number=bye.round, entry_id=bye.entry, kind=bye.kind, slot=bye.slot)
        row.source = self._source(bye.round, bye.entry)
        return row

    def with_sources(self, meeting: Meeting) -> Meeting:
        a, b = (self._source(meeting.round, side[0]) for side in (meeting.a, meeting.b))
        return replace(meeting, sources=(a, b))

    def _source(self, round_: int, entry: int) -> int | None:
        """Return the entry's slot in the round before."""
        return self._slots.get((round_ - 1, entry))

    def partnership_id(self, seats: Seats) -> int | None:
        if len(seats) == 1:
            return self._entries[seats[0]].partnership_id
        first, second = (self._entries[entry].player_id for entry in seats)
        return partnership_of(self._stage.tournament.club_id, first, second).pk if first and second else None

    def rematch_slots(self, meetings: Sequence[Meeting]) -> set[int]:
        """Return the slots of a round's rematches. None in a calendar, which plans them, or in a bracket."""
        if self._stage.format_rules.bye is None:
            return set()
        return rematches(meetings, (met for met in self._history.meetings if met.round < meetings[0].round))


def store_drawn(stage: Stage, history: History, drawn: Drawn, state: str) -> None:
    """Add tables and byes to their rounds. A round that does not exist yet is created in the given state."""
    seater, fixed = Seater(stage, history), fixed_tables(stage.tournament)
    store_groups(stage, drawn.groups)
    rounds = {round_.number: round_ for round_ in stage.rounds.all()}
    matches = []
    for number, tables in groupby(sorted(drawn.meetings, key=attrgetter("round")), attrgetter("round")):
        round_ = rounds.get(number) or Round.objects.create(stage=stage, number=number, state=state)
        meetings = [seater.with_sources(meeting) for meeting in tables]
        if number > history.rounds:
            meetings = at_fixed_tables(meetings, fixed)
        else:
            seated = [entry for meeting in meetings for entry in meeting.entries]
            stage.byes.filter(round_number=number, entry__in=seated).delete()
        repeats = seater.rematch_slots(meetings)
        for meeting in meetings:
            reason = drawn.reasons.get(meeting.slot)
            match = Match(club_id=stage.tournament.club_id, round=round_, rematch=meeting.slot in repeats)
            match.reason = reason and asdict(reason)
            matches.append(seater.seat(match, meeting))
    Match.objects.bulk_create(matches)
    Bye.objects.bulk_create(map(seater.bye_row, drawn.byes))
    for number in {meeting.round for meeting in drawn.meetings if fixed and meeting.round <= history.rounds}:
        keep_fixed_tables(rounds[number])


def keep_fixed_tables(round_: Round) -> None:
    """Renumber a round's tables so that entries get their fixed ones. Begun or finished matches stay put."""
    settled = round_.matches.filter(Q(begun=True) | Q(finished=True)).values_list("table", flat=True)
    before = meetings_in(round_.matches.all())
    after = at_fixed_tables(before, fixed_tables(round_.stage.tournament), {table or 0 for table in settled})
    moved = {new.slot: new.table for old, new in zip(before, after, strict=True) if old != new}
    # Table numbers are unique at every step, so they are cleared before they are given out again.
    round_.matches.filter(slot__in=moved).update(table=None, version=F("version") + 1)
    for slot, table in moved.items():
        round_.matches.filter(slot=slot).update(table=table)
