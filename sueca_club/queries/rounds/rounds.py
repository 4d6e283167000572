"""Reading rounds and their matches: which are drawn or public, and who sits where."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from engine import fixtures
from engine.formats import FORMATS
from engine.scoring import Side
from sueca_club.models import Bye, Club, Entry, Match, Partnership, Round, Stage, Tournament
from sueca_club.queries.entries.entries import WITH_PLAYERS, entries_by_id

WITH_PAIRS = ("pair_a__first", "pair_a__second", "pair_b__first", "pair_b__second")
SEATS = ("entry_a", "second_a", "entry_b", "second_b")
# With this many tables in play, results come in fast enough to be worth rating together.
RUSH = 8


@dataclass(frozen=True)
class Seating:
    round: Round
    matches: list[Match]
    byes: list[Bye]


def seating_of(round_: Round, entries: Mapping[int, Entry] | None = None) -> Seating:
    """Return a round's matches and byes, with their names. Pass `entries_by_id` if it is at hand."""
    byes = round_.stage.byes.filter(round_number=round_.number).order_by("entry__number")
    byes = byes.select_related(*(f"entry__{path}" for path in WITH_PLAYERS))
    matches = list(round_.matches.order_by("table"))
    _load_seats(matches, entries or entries_by_id(round_.stage.tournament))
    return Seating(round_, matches, list(byes))


def replays_before(round_: Round) -> list[Match]:
    """Return the matches of a bracket's earlier rounds that a correction has left to be played again."""
    if not (round_.stage.bracket and round_.number > 1):
        return []
    earlier = public_matches(round_.stage).filter(round__number__lt=round_.number)
    if found := list(earlier.filter(finished=False, provisional=False).select_related("round__stage")):
        load_names(*found)
    return found


def load_names(*matches: Match, also: Collection[int] = ()) -> dict[int, Entry]:
    """Load who sits at some matches in a query or two, where following each seat would take fourteen.

    Return those entries by id, and those whose ids are in `also`.
    """
    seated_ids = {getattr(match, f"{seat}_id") for match in matches for seat in SEATS} - {None}
    entries = Entry.objects.select_related(*WITH_PLAYERS).in_bulk(seated_ids.union(also))
    _load_seats(matches, entries)
    return entries


def _load_seats(matches: Sequence[Match], entries: Mapping[int, Entry]) -> None:
    pairs = {entry.partnership_id: entry.partnership for entry in entries.values()}
    # The pair is not an entry's own in a friendly, where partners rotate, or after a substitution.
    others = {pk for match in matches for pk in (match.pair_a_id, match.pair_b_id) if pk and pk not in pairs}
    if others:
        pairs |= Partnership.objects.select_related("first", "second").in_bulk(others)
    for match in matches:
        for seat in SEATS:
            setattr(match, seat, entries.get(getattr(match, f"{seat}_id")))
        match.pair_a, match.pair_b = pairs.get(match.pair_a_id), pairs.get(match.pair_b_id)


def drawn_rounds(stage: Stage) -> QuerySet[Round]:
    return Round.objects.filter(stage=stage, state__in=Round.DRAWN)


def due_draws() -> QuerySet[Round]:
    """Return the requested draws whose time has come. One in the bin waits until it is restored."""
    due = Q(draw_at=None) | Q(draw_at__lte=timezone.now())
    out_of_bin = Q(stage__tournament__binned_at=None, stage__tournament__club__binned_at=None)
    return Round.objects.filter(due, out_of_bin, state=Round.State.DRAWING)


def stages_drawn_from(stage: Stage) -> QuerySet[Stage]:
    """Return the later stages whose draw has used this one's places."""
    return _drawn_stages_fed_by(stage).filter(first_place__isnull=False)


def consolations_drawn_from(stage: Stage) -> QuerySet[Stage]:
    return _drawn_stages_fed_by(stage).filter(first_place=None)


def _drawn_stages_fed_by(stage: Stage) -> QuerySet[Stage]:
    later = Stage.objects.filter(tournament=stage.tournament_id, source=stage.position)
    return later.filter(rounds__number=1, rounds__state__in=Round.DRAWN)


def tables_used_elsewhere(stage: Stage) -> set[int]:
    """Return the tables of the rounds that the tournament's other stages are playing, or have drafted."""
    others = Match.objects.filter(round__stage__tournament=stage.tournament_id).exclude(round__stage=stage)
    in_play = others.filter(round__state__in=(Round.State.DRAFT, Round.State.PUBLISHED))
    return {table for table in in_play.values_list("table", flat=True).distinct() if table}


def plays_beside_another(stage: Stage) -> bool:
    """Return whether an unfinished stage is this one's consolation or main bracket, or shares its source."""
    others = (other for other in stage.tournament.stages.all() if other != stage and not other.finished)
    return any(
        (stage.source and stage.source in (other.source, other.position))
        or (other.losers_of and other.source == stage.position)
        for other in others
    )


def has_later_draw(round_: Round) -> bool:
    """Return whether a later round or stage was drawn from a round's results. It uses prefetched rows."""
    stage = round_.stage

    def last_drawn(of: Stage) -> int:
        return max((each.number for each in of.rounds.all() if each.state in Round.DRAWN), default=0)

    if not stage.format_rules.calendar and last_drawn(stage) > round_.number:
        return True
    fed = (later for later in stage.tournament.stages.all() if later.source == stage.position)
    return any(last_drawn(later) and (later.follows or round_.number in later.losers_of) for later in fed)


def has_scores_from(first: Round) -> bool:
    """Return whether this round, or a later one of its stage, has any score."""
    return first.stage.rounds.filter(number__gte=first.number, matches__begun=True).exists()


def others_in_play(match: Match) -> int:
    """Count the other tables that the match's round still waits for, up to `RUSH`."""
    if match.round_id is None:
        return 0
    others = Match.objects.filter(round=match.round_id, counts=False).exclude(pk=match.pk)
    return others[:RUSH].count()


def public_rounds(stage: Stage) -> QuerySet[Round]:
    return stage.rounds.filter(state__in=Round.PUBLIC)


def expected_rounds(stage: Stage) -> int:
    """Return how many rounds the stage will have, with the participants that it has now."""
    return stage.format_rules.expected_rounds(stage.plan.options, stage.participants.count())


def public_matches(stage: Stage) -> QuerySet[Match]:
    matches = Match.objects.filter(round__stage=stage, round__state__in=Round.PUBLIC)
    return matches.order_by("round__number", "table")


def current_round(stage: Stage) -> Round | None:
    """Return the latest public round or, in a league, the first that it has not left behind."""
    rounds = public_rounds(stage)
    if stage.format_rules.calendar:
        return _current_in_league(rounds, stage.tournament.club.today)
    return rounds.last()


def _current_in_league(rounds: QuerySet[Round], today: date) -> Round | None:
    on_its_day = Q(matches__date=None, matches__awaits_date=False, matches__forfeited=False)
    counted = rounds.order_by("number").annotate(
        played=Count("matches", filter=on_its_day & Q(matches__counts=True)),
        waiting=Count("matches", filter=on_its_day & Q(matches__counts=False)),
    )
    progress = [fixtures.Progress(one.number, one.date, one.played, one.waiting) for one in counted]
    if number := fixtures.current_round(progress, today):
        return counted[number - 1]
    # Only owed matches are left, or none at all.
    return next((one for one in counted if one.state == Round.State.PUBLISHED), None) or rounds.last()


def calendar_settings_of(stage: Stage) -> dict[str, Any] | None:
    """Return a stage's calendar, with its usual hour and venue."""
    if (calendar := stage.calendar) is None:
        return None
    return {**vars(calendar), "skip": sorted(calendar.skip), "time": stage.time, "venue": stage.venue}


def matches_of(entry: Entry) -> QuerySet[Match]:
    """Return the matches at which an entry sits."""
    return Match.objects.filter(Q(entry_a=entry) | Q(entry_b=entry) | Q(second_a=entry) | Q(second_b=entry))


def walkovers_already_given(entry: Entry) -> QuerySet[Match]:
    """Return a leaver's forfeited league matches in rounds that are past, or that others have begun."""
    leagues = [name for name, format_ in FORMATS.items() if format_.calendar]
    today = entry.tournament.club.today
    played = Exists(Match.objects.filter(round=OuterRef("round"), begun=True))
    is_past = Q(date__lt=today) | Q(Q(round__date__lt=today) | played, ~Match.MOVED)
    at_fault = Q(entry_a=entry) & ~Q(at_fault=Side.B) | Q(entry_b=entry) & ~Q(at_fault=Side.A)
    forfeits = Match.objects.filter(at_fault, is_past, forfeited=True, round__stage__format__in=leagues)
    return forfeits.order_by("round__number")


def friendlies_of(club: Club) -> QuerySet[Match]:
    return club.matches.filter(round=None).select_related(*WITH_PAIRS).order_by("-pk")


def any_round_in_play() -> bool:
    """Return whether any tournament on the site has a round that is published and not yet finished."""
    going_on = Tournament.objects.filter(finished=False, binned_at=None, club__binned_at=None)
    return Round.objects.filter(state=Round.State.PUBLISHED, stage__tournament__in=going_on).exists()
