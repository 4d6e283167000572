"""Round robin: everyone meets everyone in their group, once or twice."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, zip_longest
from random import Random

from engine.errors import Code, RuleError
from engine.formats.base import Amendments, Drawn, Format, Leavers, Options, Plan, leavers_of, meetings_of
from engine.history import Bye, ByeKind, Competitor, History, Meeting, Seats, Status
from engine.pairing.round_robin import Pairing, calendar, into_rounds
from engine.standings import Standings

# A group of this size already plays 8,128 matches.
MAX_GROUP_SIZE = 128


class RoundRobin(Format):
    name = "round_robin"
    options = frozenset({"groups", "double", "seeded", "leavers"})
    rank_by = ("points", "tied:points", "game_difference", "games_won")
    calendar = True

    def expected_rounds(self, options: Options, entries: int) -> int:
        largest = max(-(-entries // options.groups), 2)
        return (largest - 1 + largest % 2) * _legs(options)

    def is_fully_drawn(self, plan: Plan, history: History) -> bool:
        return bool(history.rounds) and not _unscheduled(plan.options, _active(history), history.meetings)

    def waits_for(self, history: History) -> list[Meeting]:
        return []

    def draw(self, plan: Plan, history: History, seed: int) -> Drawn:
        field = _grouped(plan.options, _active(history), Random(seed))
        if history.meetings:
            calendars = _completed(plan.options, field, history)
        else:
            members = _members(field)
            if min(map(len, members)) < 2:
                raise RuleError(Code.TOO_FEW_ENTRIES, count=1, least=2)
            calendars = [calendar(group, double=plan.options.double) for group in members]
        rounds = [[table for tables in row for table in tables or ()] for row in zip_longest(*calendars)]
        meetings = _numbered(rounds, history.rounds + 1)
        return Drawn(meetings, _rests(field, meetings), groups=_groups(field))

    def typed(
        self, plan: Plan, history: History, tables: Sequence[tuple[Seats, Seats]], byes: Mapping[int, ByeKind]
    ) -> Drawn:
        drawn = super().typed(plan, history, tables, byes)
        group = {competitor.id: competitor.group for competitor in history.competitors}
        if plan.options.groups > 1 and any(one.group is None for one in _active(history)):
            raise RuleError(Code.GROUPS_NOT_SET)
        met = _times_met(history.meetings)
        for (a,), (b,) in tables:
            if group[a] != group[b]:
                raise RuleError(Code.DIFFERENT_GROUPS, entries=[a, b])
            if met[frozenset((a, b))] >= _legs(plan.options):
                raise RuleError(Code.MET_ALREADY, entries=[a, b])
        # Whoever is left out rests, so that `amend` does not take them for a newcomer.
        left_out = [one for one in _active(history) if one.id not in byes]
        return replace(drawn, byes=(*drawn.byes, *_rests(left_out, drawn.meetings)))

    def amend(self, plan: Plan, history: History) -> Amendments:
        """Catch-up matches for those who joined, or came back, after the calendar was drawn."""
        field = _grouped(plan.options, _active(history), Random(0)) if history.rounds else []
        # Whoever has rested was there for the draw, and is no newcomer.
        seated = {entry for meeting in history.meetings for entry in meeting.entries}
        seated |= {bye.entry for bye in history.byes}
        missing = _unscheduled(plan.options, field, history.meetings)
        # While old hands still have matches to be typed in, the calendar is the organiser's to finish.
        if any(a in seated and b in seated for a, b in missing):
            return Amendments(added=Drawn(groups=_groups(field)))
        fitted, missing = _into_free_seats(missing, history)
        later = _numbered(into_rounds(missing), history.rounds + 1)
        return Amendments(added=Drawn((*fitted, *later), groups=_groups(field)))

    def standings(self, plan: Plan, history: History) -> Standings:
        if plan.options.leavers is Leavers.SET_ASIDE:
            gone = leavers_of(history)
            kept = tuple(meeting for meeting in history.meetings if gone.isdisjoint(meeting.entries))
            history = replace(history, meetings=kept)
        return super().standings(plan, history)

    def _check_field(self, plan: Plan, history: History) -> None:
        if not history.rounds:
            super()._check_field(plan, history)
        if len(history.competitors) > MAX_GROUP_SIZE * plan.options.groups:
            raise RuleError(Code.TOO_MANY_ENTRIES, most=MAX_GROUP_SIZE)


def _completed(options: Options, field: list[Competitor], history: History) -> list[list[list[Pairing]]]:
    """The rounds that each group still lacks. A leaver stays in them, so that all get the same walkover."""
    seated = {entry for meeting in history.meetings for entry in meeting.entries}
    gone = leavers_of(history) & seated if options.leavers is Leavers.WALKOVERS else set()
    everyone = [*field, *(one for one in history.competitors if one.id in gone)]
    missing = _unscheduled(options, everyone, history.meetings)
    return [
        into_rounds([table for table in missing if table[0] in members])
        for members in map(set, _members(everyone))
    ]


def _legs(options: Options) -> int:
    return 2 if options.double else 1


def _active(history: History) -> list[Competitor]:
    return [one for one in history.competitors if one.status is Status.ACTIVE]


def _grouped(options: Options, field: list[Competitor], lot: Random) -> list[Competitor]:
    """Deal those with no group into the smallest: by lot, or in a snake down the seeds."""
    field = sorted(field, key=lambda one: one.id)
    lot.shuffle(field)
    if options.groups == 1:
        return field
    if options.seeded:
        field.sort(key=lambda one: one.seed)
    numbers = range(1, options.groups + 1)
    groups = {number: [one for one in field if one.group == number] for number in numbers}
    for one in field:
        if one.group not in groups:
            smallest = min(map(len, groups.values()))
            snake = reversed(numbers) if smallest % 2 else numbers
            open_ = [number for number in snake if len(groups[number]) == smallest]
            _, _, number = min((_clashes(one, groups[n]), turn, n) for turn, n in enumerate(open_))
            groups[number].append(replace(one, group=number))
    return [one for members in groups.values() for one in members]


def _clashes(one: Competitor, members: Iterable[Competitor]) -> tuple[int, int]:
    apart = akin = 0
    for other in members:
        apart += other.id in one.avoid or one.id in other.avoid
        akin += one.affiliation is not None and one.affiliation == other.affiliation
        akin += one.origin is not None and one.origin == other.origin
    return apart, akin


def _groups(field: Iterable[Competitor]) -> dict[int, int]:
    return {one.id: one.group for one in field if one.group is not None}


def _members(field: Iterable[Competitor]) -> list[list[int]]:
    groups: defaultdict[int, list[int]] = defaultdict(list)
    for one in field:
        groups[one.group or 0].append(one.id)
    return [groups[number] for number in sorted(groups)]


def _times_met(meetings: Iterable[Meeting]) -> Counter[frozenset[int]]:
    return Counter(frozenset(meeting.entries) for meeting in meetings)


def _unscheduled(options: Options, field: Iterable[Competitor], meetings: Iterable[Meeting]) -> list[Pairing]:
    met = _times_met(meetings)
    return [
        (b, a) if leg else (a, b)
        for group in _members(field)
        for a, b in combinations(sorted(group), 2)
        for leg in range(met[frozenset((a, b))], _legs(options))
    ]


def _numbered(rounds: Iterable[Sequence[Pairing]], first: int) -> tuple[Meeting, ...]:
    return tuple(
        meeting
        for number, tables in enumerate(rounds, first)
        for meeting in meetings_of(number, [((a,), (b,)) for a, b in tables])
    )


def _rests(field: Sequence[Competitor], meetings: Sequence[Meeting]) -> tuple[Bye, ...]:
    busy = {(meeting.round, entry) for meeting in meetings for entry in meeting.entries}
    rounds = sorted({meeting.round for meeting in meetings})
    return tuple(Bye(number, one.id) for number in rounds for one in field if (number, one.id) not in busy)


def _into_free_seats(tables: Sequence[Pairing], history: History) -> tuple[list[Meeting], list[Pairing]]:
    """Put matches in rounds where both entries rest. Returns those placed and those left over."""
    busy = {(meeting.round, entry) for meeting in history.meetings for entry in meeting.entries}
    last_table: Counter[int] = Counter()
    for meeting in history.meetings:
        last_table[meeting.round] = max(last_table[meeting.round], meeting.table, meeting.slot + 1)
    placed, left = [], []
    for a, b in tables:
        free = (n for n in range(1, history.rounds + 1) if (n, a) not in busy and (n, b) not in busy)
        if (number := next(free, None)) is None:
            left.append((a, b))
            continue
        busy |= {(number, a), (number, b)}
        last_table[number] += 1
        placed.append(Meeting(number, last_table[number], (a,), (b,), slot=last_table[number] - 1))
    return placed, left
