"""Past results: their entries, typed rounds and slips, all of them or none."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum, auto

import rustworkx
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.history import ByeKind, Seats
from engine.match import Ending, Sheet, same_outcome, score_match
from engine.scoring import Side
from engine.slips import Slip
from sueca_club.access import sheet_policy
from sueca_club.access.rights import Actor
from sueca_club.exceptions import Conflict, Invalid
from sueca_club.imports.lists import ListedEntry, ListedMatch, blaming, fault
from sueca_club.imports.plans import Answers, Plan
from sueca_club.imports.sides import seat_sides
from sueca_club.models import Match, Round, Stage
from sueca_club.queries.rounds.stage_history import published_rounds
from sueca_club.queries.scoring.sheets import sheet_of
from sueca_club.services.database.locks import lock
from sueca_club.services.database.long_changes import make_change, preview_change
from sueca_club.services.entries.participants import set_groups
from sueca_club.services.history.ratings import Postponement
from sueca_club.services.rounds.calendars import move_match, set_dates
from sueca_club.services.rounds.draws import type_round
from sueca_club.services.scoring.results import enter_slip
from sueca_club.services.tournaments.stages import change_stage

# Each result is stored by itself, as a slip is. The largest event known has about half as many.
MAX_MATCHES = 2000


class MatchOutcome(StrEnum):
    RESULT = auto()
    TO_PLAY = auto()
    BYE = auto()
    ALREADY_THERE = auto()


@dataclass(frozen=True)
class PlannedMatch:
    listed: ListedMatch
    outcome: MatchOutcome
    day: date | None


@dataclass(frozen=True)
class ResultsPlan:
    field: Plan
    matches: list[PlannedMatch]
    # The stage's number of rounds, where it has to grow.
    lengthened_to: int | None

    @property
    def added(self) -> list[PlannedMatch]:
        return [one for one in self.matches if one.outcome is not MatchOutcome.ALREADY_THERE]


def import_results(
    stage_id: int,
    by: Actor,
    listed: Sequence[ListedMatch],
    answers: Answers,
    *,
    played_on: date | None = None,
    preview: bool = False,
) -> ResultsPlan:
    """Store a list of results, or preview that. `played_on` dates the rounds that have no date."""
    ratings = Postponement()

    def change() -> ResultsPlan:
        with ratings.collecting():
            return _import(stage_id, by, listed, answers, played_on, preview)

    return preview_change(change) if preview else make_change(change, ratings.finish)


def _import(
    stage_id: int,
    by: Actor,
    listed: Sequence[ListedMatch],
    answers: Answers,
    played_on: date | None,
    preview: bool,
) -> ResultsPlan:
    stage = lock(Stage, stage_id, by)
    if len(listed) > MAX_MATCHES:
        cause = _("Import at most %(count)d matches at a time.") % {"count": MAX_MATCHES}
        raise fault("too_many_matches", listed[MAX_MATCHES].line, cause)
    today = timezone.localdate(timezone=stage.tournament.club.zone)
    if played_on and played_on > today:
        raise Invalid("date_in_future", _("That day is still to come."), "played_on")
    for one in listed:
        _check(one, stage, today)
    field, seats = seat_sides(stage, by, listed, answers, preview=preview)
    rounds: defaultdict[int, list[ListedMatch]] = defaultdict(list)
    for one in sorted(listed, key=lambda one: (one.round, one.table or MAX_MATCHES, one.line)):
        rounds[one.round].append(one)
    lengthened = _make_room(stage, by, rounds, seats)
    # A tournament made today for last season says nothing of when that was played.
    usual_day = played_on or (stage.tournament.date if stage.tournament.date < today else None)
    matches = []
    for number, lines in rounds.items():
        _check_once_each(lines, seats)
        if is_new := number > published_rounds(stage):
            _type(stage, by, number, rounds, seats)
        matches += _play(stage.rounds.get(number=number), by, lines, seats, is_new, usual_day)
    return ResultsPlan(field, matches, lengthened)


def _sheet(one: ListedMatch) -> Sheet | None:
    if len(one.absent) == 2:
        return Sheet(ending=Ending.DOUBLE_NO_SHOW)
    if one.absent:
        return Sheet(ending=Ending.WALKOVER, at_fault=one.absent[0])
    if one.games or one.card_points:
        return Sheet(ending=Ending.TYPED, slip=Slip(one.games, one.card_points))
    return None


def _check(one: ListedMatch, stage: Stage, today: date) -> None:
    """Before anything is stored, so that the first faulty line is the one named."""
    if sheet := _sheet(one):
        with blaming(one.line):
            score_match(sheet, stage.plan.rules)
        if one.day and one.day > today:
            raise fault("date_in_future", one.line, _("It has a result, but its day is still to come."))


def _entries_in(one: ListedMatch, seats: Mapping[ListedEntry, Seats]) -> Seats:
    return (*seats[one.a], *(seats[one.b] if one.b else ()))


def _check_once_each(lines: list[ListedMatch], seats: Mapping[ListedEntry, Seats]) -> None:
    first: dict[int, int] = {}
    for one in sorted(lines, key=lambda one: one.line):
        for side in filter(None, (one.a, one.b)):
            for entry in seats[side]:
                if entry in first:
                    cause = _("%(side)s is already in round %(round)d, on line %(line)d.")
                    told = {"side": side, "round": one.round, "line": first[entry]}
                    raise fault("repeated_entry", one.line, cause % told)
                first[entry] = one.line


def _make_room(
    stage: Stage, by: Actor, rounds: Mapping[int, list[ListedMatch]], seats: Mapping[ListedEntry, Seats]
) -> int | None:
    """Give the stage the groups and the number of rounds that the results show."""
    drawn, options = published_rounds(stage), stage.plan.options
    for expected, number in enumerate((number for number in rounds if number > drawn), drawn + 1):
        if number != expected:
            cause = _("Round %(number)d is missing before this one.") % {"number": expected}
            raise fault("missing_round", rounds[number][0].line, cause)
    if options.groups > 1 and not drawn and not stage.participants.exclude(group=None).exists():
        met: rustworkx.PyGraph[None, None] = rustworkx.PyGraph()
        ids = sorted({entry for side in seats.values() for entry in side})
        node = dict(zip(ids, met.add_nodes_from([None] * len(ids)), strict=True))
        for one in (one for lines in rounds.values() for one in lines if one.b):
            met.add_edge(node[seats[one.a][0]], node[_entries_in(one, seats)[-1]], None)
        groups = sorted(sorted(ids[index] for index in part) for part in rustworkx.connected_components(met))
        if len(groups) == options.groups:
            set_groups(stage.pk, by, groups)
    last = max(rounds)
    if "rounds" not in stage.format_rules.options or last <= stage.format_rules.expected_rounds(
        options, stage.participants.count()
    ):
        return None
    with blaming(rounds[last][0].line):
        change_stage(stage.pk, by, {"rounds": last})
    return last


def _type(
    stage: Stage,
    by: Actor,
    number: int,
    rounds: Mapping[int, list[ListedMatch]],
    seats: Mapping[ListedEntry, Seats],
) -> None:
    lines = rounds[number]
    tables = [(seats[one.a], seats[one.b]) for one in lines if one.b]
    byes = {entry for one in lines if not one.b for entry in seats[one.a]}
    if stage.format_rules.bracket:
        # Whoever plays a later round and not this one had a bye, whether or not the list says so.
        later = {
            entry for n in rounds if n > number for one in rounds[n] for entry in _entries_in(one, seats)
        }
        byes |= later - {entry for one in lines for entry in _entries_in(one, seats)}
    with blaming(_to_blame(lines, rounds, seats, stage).line):
        type_round(stage.pk, number, by, tables, dict.fromkeys(sorted(byes), ByeKind.DRAWN), publish=True)


def _to_blame(
    lines: list[ListedMatch],
    rounds: Mapping[int, list[ListedMatch]],
    seats: Mapping[ListedEntry, Seats],
    stage: Stage,
) -> ListedMatch:
    """The line to name if the round is refused: in a league, two who meet too often, or else its first."""
    if stage.format_rules.calendar:
        earlier = (one for number in rounds if number < lines[0].round for one in rounds[number])
        met = Counter(frozenset(_entries_in(one, seats)) for one in earlier if one.b)
        for one in lines:
            if met[frozenset(_entries_in(one, seats))] > stage.plan.options.double:
                return one
    return lines[0]


def _play(
    round_: Round,
    by: Actor,
    lines: list[ListedMatch],
    seats: Mapping[ListedEntry, Seats],
    is_new: bool,
    usual_day: date | None,
) -> list[PlannedMatch]:
    tables = {
        frozenset(frozenset(match.seats(side)) for side in Side): match for match in round_.matches.all()
    }
    playing = {entry for match in tables.values() for entry in match.entry_ids}
    days = Counter(one.day for one in lines if one.day)
    round_day = round_.date or (days.most_common(1)[0][0] if days else None)
    planned = []
    for one in lines:
        match = tables.get(frozenset((frozenset(seats[one.a]), frozenset(seats[one.b])))) if one.b else None
        with blaming(one.line):
            if match is None and (one.b or playing.intersection(seats[one.a])):
                detail = _("Round %(number)d is already published, and this is not how it was drawn.")
                raise Conflict("round_published", detail % {"number": round_.number})
            sheet = match and _sheet(one if seats[one.a][0] in match.seats(Side.A) else _reversed(one))
            if match and sheet and match.finished:
                _require_same(match, sheet)
                sheet = None
        if not (sheet or is_new):
            planned.append(PlannedMatch(one, MatchOutcome.ALREADY_THERE, match.played_on if match else None))
            continue
        if sheet and not (round_day := round_day or usual_day):
            detail = _("The list has no date for round %(number)d. Say when it was played.")
            raise Invalid("date_needed", detail % {"number": round_.number}, "played_on")
        if round_day != round_.date:
            # Before the result, which takes its place in the ratings from this.
            set_dates(round_.stage_id, by, {round_.number: round_day})
            round_.date = round_day
        if match and one.day and one.day != (match.date or round_day):
            move_match(match.pk, by, one.day)
        if match and sheet:
            with blaming(one.line):
                enter_slip(match.pk, by, sheet)
        outcome = MatchOutcome.RESULT if sheet else MatchOutcome.TO_PLAY if match else MatchOutcome.BYE
        planned.append(PlannedMatch(one, outcome, one.day or (match.date if match else None) or round_day))
    return planned


def _reversed(one: ListedMatch) -> ListedMatch:
    points = one.card_points and (one.card_points[1], one.card_points[0])
    absent = tuple(side.other for side in one.absent)
    return replace(one, games=tuple((b, a) for a, b in one.games), card_points=points, absent=absent)


def _require_same(match: Match, sheet: Sheet) -> None:
    """A match that was scored hand by hand agrees with a slip that says as much."""
    if not same_outcome(sheet_of(match).score.result, score_match(sheet, match.rules).result):
        raise sheet_policy.already_finished()
