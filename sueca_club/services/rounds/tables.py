"""Storing a round's tables and byes, whether they were drawn, typed in or added later."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, replace
from itertools import groupby
from operator import attrgetter

from django.db.models import F, Q

from engine.formats.base import Drawn
from engine.history import Bye as EngineBye
from engine.history import History, Meeting, Seats
from engine.seating import at_fixed_tables, free_tables, moved_off, rematches
from sueca_club.models import Bye, Match, Round, Stage
from sueca_club.queries.entries.entries import fixed_tables
from sueca_club.queries.rounds.rounds import plays_beside_another, public_matches, tables_used_elsewhere
from sueca_club.queries.rounds.stage_history import meetings_in
from sueca_club.services.clubs.players import partnership_of
from sueca_club.services.entries.participants import store_groups


class Seater:
    """Fills in a match's seats: its entries, their partnerships, and its place in a bracket."""

    def __init__(self, stage: Stage, history: History) -> None:
        self._stage = stage
        self._history = history
        rows = stage.tournament.entries.values_list("pk", "partnership_id", "player_id", named=True)
        self._entries = {row.pk: row for row in rows}

    def seat(self, match: Match, meeting: Meeting) -> Match:
        """Set a match's table and seats from a meeting, without saving it."""
        match.entry_a_id, match.second_a_id = (*meeting.a, None)[:2]
        match.entry_b_id, match.second_b_id = (*meeting.b, None)[:2]
        match.pair_a_id, match.pair_b_id = self.partnership_id(meeting.a), self.partnership_id(meeting.b)
        match.table, match.slot, match.part = meeting.table, meeting.slot, meeting.part
        match.sources = meeting.sources or None
        return match

    def bye_row(self, bye: EngineBye) -> Bye:
        row = Bye(stage=self._stage, round_number=bye.round, entry_id=bye.entry, kind=bye.kind, slot=bye.slot)
        row.part, row.sources = bye.part, bye.sources or None
        return row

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
    """Add tables and byes to their rounds. A round that does not exist yet is created in the given state.

    No match gets a table that another stage is using.
    """
    seater, fixed, taken = (
        Seater(stage, history),
        fixed_tables(stage.tournament),
        tables_used_elsewhere(stage),
    )
    store_groups(stage, drawn.groups)
    rounds = {round_.number: round_ for round_ in stage.rounds.all()}
    matches = []
    for number, tables in groupby(sorted(drawn.meetings, key=attrgetter("round")), attrgetter("round")):
        round_ = rounds.get(number) or Round.objects.create(stage=stage, number=number, state=state)
        meetings = list(tables)
        if number > history.rounds:
            meetings = _in_free_tables(stage, meetings, fixed, taken)
        else:
            own = {meeting.table for meeting in history.meetings if meeting.round == number}
            meetings = moved_off(meetings, taken, own)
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


def _in_free_tables(
    stage: Stage, meetings: list[Meeting], fixed: Mapping[int, int], taken: set[int]
) -> list[Meeting]:
    """Number a new round's tables in order, leaving out those that another stage has or may need."""
    seated = {entry for meeting in meetings for entry in meeting.entries}
    reserved = {table for entry, table in fixed.items() if entry not in seated}
    free = free_tables(
        max(one.table for one in meetings),
        taken | (reserved if reserved and plays_beside_another(stage) else set()),
    )
    return at_fixed_tables([replace(one, table=free[one.table - 1]) for one in meetings], fixed, taken)


def leave_taken_tables(round_: Round, also_taken: Collection[int] = ()) -> None:
    """Move a round's unplayed matches off any table that was given to others while they were closed."""
    if taken := tables_used_elsewhere(round_.stage).union(also_taken):
        own = {table or 0 for table in round_.matches.values_list("table", flat=True)}
        clashing = meetings_in(round_.matches.filter(begun=False, finished=False, table__in=taken))
        for meeting in moved_off(clashing, taken, own):
            round_.matches.filter(slot=meeting.slot).update(table=meeting.table, version=F("version") + 1)


def separate_replays(stage: Stage) -> None:
    """Move a bracket's matches that are to be played again off the tables that its later rounds are using."""
    waiting = public_matches(stage).filter(finished=False)
    numbers = sorted(set(waiting.filter(provisional=False).values_list("round__number", flat=True)))
    for number in reversed(numbers[:-1]):
        later = waiting.filter(round__number__gt=number).values_list("table", flat=True)
        leave_taken_tables(stage.rounds.get(number=number), {table or 0 for table in later})


def return_to_table(match: Match, table: int) -> None:
    """Give a match the table at which it was played, unless another of its round has that now."""
    if not Match.objects.filter(round=match.round_id, table=table).exists():
        Match.objects.filter(pk=match.pk).update(table=table, version=F("version") + 1)


def keep_fixed_tables(round_: Round) -> None:
    """Renumber a round's tables so that entries get their fixed ones. Begun or finished matches stay put."""
    settled = round_.matches.filter(Q(begun=True) | Q(finished=True)).values_list("table", flat=True)
    before = meetings_in(round_.matches.all())
    in_play = {table or 0 for table in settled} | tables_used_elsewhere(round_.stage)
    after = at_fixed_tables(before, fixed_tables(round_.stage.tournament), in_play)
    moved = {new.slot: new.table for old, new in zip(before, after, strict=True) if old != new}
    # Table numbers are unique at every step, so they are cleared before they are given out again.
    round_.matches.filter(slot__in=moved).update(table=None, version=F("version") + 1)
    for slot, table in moved.items():
        round_.matches.filter(slot=slot).update(table=table)
