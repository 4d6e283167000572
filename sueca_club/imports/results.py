"""Importing past results as entries, typed rounds and slips: all of them, or nothing."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum, auto
from functools import partial

import rustworkx
from django.utils.translation import gettext as _

from engine.history import ByeKind, Seats
from engine.match import Ending, Sheet, score_match
from engine.scoring import Side
from engine.slips import Slip
from sueca_club.access.rights import Actor
from sueca_club.access.sheet_policy import why_contradicts
from sueca_club.exceptions import Conflict, Invalid
from sueca_club.imports.corrections import Corrections
from sueca_club.imports.lists import LineFault, ListedEntry, ListedMatch, blaming
from sueca_club.imports.plans import Plan
from sueca_club.imports.questions import SKIP, Answers, require_answers
from sueca_club.imports.reading.headings import Reading
from sueca_club.imports.reading.result_lists import read_results
from sueca_club.imports.sides import seat_sides
from sueca_club.models import Action, Round, Stage
from sueca_club.queries.rounds.arrears import first_day_of
from sueca_club.queries.rounds.rounds import expected_rounds
from sueca_club.queries.rounds.stage_history import published_rounds
from sueca_club.queries.scoring.sheets import sheet_of
from sueca_club.services.database.locks import lock
from sueca_club.services.database.long_changes import make_change, preview_change
from sueca_club.services.entries.participants import set_groups
from sueca_club.services.history.log import logged_as_one
from sueca_club.services.history.ratings import Postponement
from sueca_club.services.rounds.calendars import move_match, set_dates
from sueca_club.services.rounds.draws import type_round
from sueca_club.services.scoring.results import enter_slip
from sueca_club.services.tournaments.stages import change_stage
from sueca_club.wording.results import score_so_far
from sueca_club.wording.times import short_day

# Each result is stored by itself, as a slip is. The largest event known has about half as many.
MAX_MATCHES = 2000

# The listed matches by round number, and the entry ids of each listed side.
Rounds = Mapping[int, list[ListedMatch]]
Seating = Mapping[ListedEntry, Seats]


class MatchOutcome(StrEnum):
    RESULT = auto()
    TO_PLAY = auto()
    BYE = auto()
    ALREADY_THERE = auto()
    SKIPPED = auto()
    # It cannot be imported until it, or another line of the list, is corrected or left out.
    UNCLEAR = auto()


@dataclass(frozen=True)
class PlannedMatch:
    listed: ListedMatch
    outcome: MatchOutcome
    day: date | None

    @property
    def is_left_blank(self) -> bool:
        """Whether it is a match that is drawn already, and the list gives no result for it."""
        is_known = self.outcome is MatchOutcome.ALREADY_THERE
        return is_known and self.listed.b is not None and _sheet(self.listed) is None


@dataclass(frozen=True)
class ResultsPlan:
    field: Plan
    matches: list[PlannedMatch]
    # The stage's number of rounds, where it has to grow.
    lengthened_to: int | None

    @property
    def added(self) -> list[PlannedMatch]:
        stored = (MatchOutcome.RESULT, MatchOutcome.TO_PLAY, MatchOutcome.BYE)
        return [match for match in self.matches if match.outcome in stored]


def read_for_stage(
    stage: Stage, source: str | bytes, sheet: str, corrections: Corrections
) -> Reading[ListedMatch]:
    """Read a list of results by a stage's rules, and by the size of its bracket if that is drawn."""
    final = expected_rounds(stage) if stage.bracket and published_rounds(stage) else None
    on_points = stage.plan.rules.on_card_points
    return read_results(source, on_card_points=on_points, sheet=sheet, final=final, corrections=corrections)


def import_results(
    stage_id: int,
    by: Actor,
    listed: Sequence[ListedMatch],
    answers: Answers,
    *,
    played_on: date | None = None,
    preview: bool = False,
) -> ResultsPlan:
    """Store the listed results, or with `preview` only plan that. `played_on` dates undated rounds."""
    ratings = Postponement()

    def change() -> ResultsPlan:
        with ratings.collecting():
            return _import(lock(Stage, stage_id, by), by, listed, answers, played_on, preview)

    return preview_change(change) if preview else make_change(change, ratings.finish)


def _import(
    stage: Stage,
    by: Actor,
    listed: Sequence[ListedMatch],
    answers: Answers,
    played_on: date | None,
    preview: bool,
) -> ResultsPlan:
    """Store the sound lines, and return a plan that also has the others and the questions about them."""
    checked = _checked(stage, listed, played_on)
    doubts = [answers.ask_about_doubt(item, f"{item.line}.line") for item in checked if item.doubt]
    left_out = {one.line: MatchOutcome.SKIPPED for one in doubts if one.answer == SKIP}
    left_out |= {one.line: MatchOutcome.UNCLEAR for one in doubts if one.fault and not one.answer}
    questions = [*answers.ask_about_list(checked), *doubts]
    if not preview:
        require_answers(questions)
    sound = [item for item in checked if item.line not in left_out]
    try:
        plan = _store(stage, by, sound, answers, played_on, preview)
    except (Invalid, Conflict):
        # The rest may only be refused for lack of the lines that are unclear.
        if MatchOutcome.UNCLEAR not in left_out.values():
            raise
        waiting = [PlannedMatch(one, MatchOutcome.UNCLEAR, one.day) for one in sound]
        plan = ResultsPlan(Plan([]), waiting, None)
    others = [PlannedMatch(one, left_out[one.line], one.day) for one in checked if one.line in left_out]
    field = replace(plan.field, other_questions=[*questions, *plan.field.other_questions])
    return replace(plan, field=field, matches=plan.matches + others)


def _store(
    stage: Stage,
    by: Actor,
    listed: list[ListedMatch],
    answers: Answers,
    played_on: date | None,
    preview: bool,
) -> ResultsPlan:
    if not listed:
        return ResultsPlan(Plan([]), [], None)
    tournament = stage.tournament
    with logged_as_one(stage, by, Action.RESULTS_IMPORTED) as summary:
        field, seats = seat_sides(stage, by, listed, answers, preview=preview)
        rounds: defaultdict[int, list[ListedMatch]] = defaultdict(list)
        for item in sorted(listed, key=lambda item: (item.round, item.table or MAX_MATCHES, item.line)):
            rounds[item.round].append(item)
        plan = ResultsPlan(field, [], _fit_stage(stage, by, rounds, seats))
        # A tournament made today for last season says nothing of when that was played.
        default_day = played_on or (tournament.date if tournament.date < tournament.club.today else None)
        for number, lines in rounds.items():
            _check_once_each(lines, seats)
            if is_new := number > published_rounds(stage):
                _add_round(stage, by, number, rounds, seats)
            plan.matches.extend(
                _store_results(stage.rounds.get(number=number), by, lines, seats, is_new, default_day)
            )
        summary["lines"] = len(plan.added)
    return plan


def _checked(stage: Stage, listed: Sequence[ListedMatch], played_on: date | None) -> list[ListedMatch]:
    """Return the lines, with a fault on an impossible score or day, and a doubt on a day that is early."""
    if len(listed) > MAX_MATCHES:
        cause = _("Import at most %(count)d matches at a time.") % {"count": MAX_MATCHES}
        raise LineFault("too_many_matches", listed[MAX_MATCHES].line, cause)
    today, began = stage.tournament.club.today, first_day_of(stage)
    dated = set(stage.rounds.exclude(date=None).values_list("number", flat=True))
    if played_on and played_on > today:
        raise Invalid("date_in_future", _("That day is still to come."), "played_on")

    def check(item: ListedMatch) -> ListedMatch:
        if sheet := _sheet(item):
            score_match(sheet, stage.plan.rules)
            if item.day and item.day > today:
                raise Invalid("date_in_future", _("It has a result, but its day is still to come."))
        if item.day and item.day < began and item.round in dated:
            cause = _("%(day)s is before the tournament began. Check the year.")
            return item.doubted(cause % {"day": short_day(item.day)})
        return item

    return [item if item.fault else item.unless_faulty(partial(check, item)) for item in listed]


def _sheet(listed: ListedMatch) -> Sheet | None:
    if len(listed.absent) == 2:
        return Sheet(ending=Ending.DOUBLE_NO_SHOW)
    if listed.absent:
        return Sheet(ending=Ending.WALKOVER, at_fault=listed.absent[0])
    if listed.games or listed.card_points:
        return Sheet(ending=Ending.TYPED, slip=Slip(listed.games, listed.card_points))
    return None


def _entries_in(listed: ListedMatch, seats: Seating) -> Seats:
    return (*seats[listed.a], *(seats[listed.b] if listed.b else ()))


def _check_once_each(lines: list[ListedMatch], seats: Seating) -> None:
    first: dict[int, int] = {}
    for item in sorted(lines, key=lambda item: item.line):
        for side in filter(None, (item.a, item.b)):
            for entry in seats[side]:
                if entry in first:
                    cause = _("%(side)s is already in round %(round)d, on line %(line)d.")
                    values = {"side": side, "round": item.round, "line": first[entry]}
                    raise LineFault("repeated_entry", item.line, cause % values)
                first[entry] = item.line


def _fit_stage(stage: Stage, by: Actor, rounds: Rounds, seats: Seating) -> int | None:
    """Give the stage the groups and the number of rounds that the results show."""
    drawn, options = published_rounds(stage), stage.plan.options
    for expected, number in enumerate((number for number in rounds if number > drawn), drawn + 1):
        if number != expected:
            cause = _("Round %(number)d is missing before this one.") % {"number": expected}
            raise LineFault("missing_round", rounds[number][0].line, cause)
    if options.groups > 1 and not drawn and not stage.participants.exclude(group=None).exists():
        met: rustworkx.PyGraph[None, None] = rustworkx.PyGraph()
        ids = sorted({entry for side in seats.values() for entry in side})
        node = dict(zip(ids, met.add_nodes_from([None] * len(ids)), strict=True))
        for item in (item for lines in rounds.values() for item in lines if item.b):
            met.add_edge(node[seats[item.a][0]], node[_entries_in(item, seats)[-1]], None)
        groups = sorted(sorted(ids[index] for index in part) for part in rustworkx.connected_components(met))
        if len(groups) == options.groups:
            set_groups(stage.pk, by, groups)
    last = max(rounds)
    rules = stage.format_rules
    if "rounds" not in rules.options or last <= rules.expected_rounds(options, stage.participants.count()):
        return None
    with blaming(rounds[last][0].line):
        change_stage(stage.pk, by, {"rounds": last})
    return last


def _add_round(stage: Stage, by: Actor, number: int, rounds: Rounds, seats: Seating) -> None:
    lines = rounds[number]
    tables = [(seats[item.a], seats[item.b]) for item in lines if item.b]
    byes = {entry for item in lines if not item.b for entry in seats[item.a]}
    if stage.bracket:
        # Whoever plays a later round and not this one had a bye, whether or not the list says so.
        later_lines = [item for n in rounds if n > number for item in rounds[n]]
        later = {entry for item in later_lines for entry in _entries_in(item, seats)}
        byes |= later - {entry for item in lines for entry in _entries_in(item, seats)}
    lacks_third_place = "third_place" in stage.format_rules.options and not stage.plan.options.third_place
    if lacks_third_place and len(tables) == 2 and number == expected_rounds(stage) == max(rounds):
        cause = _(
            "The last round has two matches. If one is for third place, turn that on in the stage’s settings."
        )
        raise LineFault("no_third_place", lines[-1].line, cause)
    with blaming(_to_blame(lines, rounds, seats, stage).line):
        type_round(stage.pk, number, by, tables, dict.fromkeys(sorted(byes), ByeKind.DRAWN), publish=True)


def _to_blame(lines: list[ListedMatch], rounds: Rounds, seats: Seating, stage: Stage) -> ListedMatch:
    """Return the line to name if a round is refused: two who meet too often in a league, or its first."""
    if stage.format_rules.calendar:
        earlier = (item for number in rounds if number < lines[0].round for item in rounds[number])
        met = Counter(frozenset(_entries_in(item, seats)) for item in earlier if item.b)
        for item in lines:
            if met[frozenset(_entries_in(item, seats))] > stage.plan.options.double:
                return item
    return lines[0]


def _store_results(
    round_: Round, by: Actor, lines: list[ListedMatch], seats: Seating, is_new: bool, default_day: date | None
) -> list[PlannedMatch]:
    """Store the dates and results of one round's lines, passing over those that are already there."""
    tables = {
        frozenset(frozenset(match.seats(side)) for side in Side): match for match in round_.matches.all()
    }
    playing = {entry for match in tables.values() for entry in match.entry_ids}
    days = Counter(item.day for item in lines if item.day)
    round_day = round_.date or (days.most_common(1)[0][0] if days else None)
    planned = []
    for item in lines:
        match = tables.get(frozenset(map(frozenset, (seats[item.a], seats[item.b])))) if item.b else None
        with blaming(item.line):
            if match is None and (item.b or playing.intersection(seats[item.a])):
                detail = _("Round %(number)d is already published, and this is not how it was drawn.")
                raise Conflict("round_published", detail % {"number": round_.number})
            sheet = match and _sheet(item if seats[item.a][0] in match.seats(Side.A) else _swap_sides(item))
            if match and sheet and match.finished:
                if refusal := why_contradicts(sheet_of(match), sheet):
                    stored = _("%(match)s has %(score)s.") % {"match": match, "score": score_so_far(match)}
                    raise Conflict(refusal.code, f"{refusal.detail} {stored}")
                sheet = None
        if not (sheet or is_new):
            planned.append(PlannedMatch(item, MatchOutcome.ALREADY_THERE, match.played_on if match else None))
            continue
        if sheet and not (round_day := round_day or default_day):
            detail = _("The list has no date for round %(number)d. Say when it was played.")
            raise Invalid("date_needed", detail % {"number": round_.number}, "played_on")
        if round_day != round_.date:
            # Set the date before the result, whose place in the ratings depends on it.
            set_dates(round_.stage_id, by, {round_.number: round_day})
            round_.date = round_day
        if match and item.day and (match.awaits_date or item.day != (match.date or round_day)):
            move_match(match.pk, by, item.day)
        if match and sheet:
            with blaming(item.line):
                enter_slip(match.pk, by, sheet)
        outcome = MatchOutcome.RESULT if sheet else MatchOutcome.TO_PLAY if match else MatchOutcome.BYE
        planned.append(PlannedMatch(item, outcome, item.day or (match.date if match else None) or round_day))
    return planned


def _swap_sides(listed: ListedMatch) -> ListedMatch:
    points = listed.card_points and (listed.card_points[1], listed.card_points[0])
    absent = tuple(side.other for side in listed.absent)
    return replace(listed, games=tuple((b, a) for a, b in listed.games), card_points=points, absent=absent)
