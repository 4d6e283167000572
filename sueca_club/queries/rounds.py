"""Who sits where."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from sueca_club.models import Bye, Club, Entry, Match, Partnership, Round, Stage
from sueca_club.queries.entries import WITH_PLAYERS, entries_by_id

WITH_PAIRS = ("pair_a__first", "pair_a__second", "pair_b__first", "pair_b__second")
SEATS = ("entry_a", "second_a", "entry_b", "second_b")


@dataclass(frozen=True)
class Seating:
    round: Round
    matches: list[Match]
    byes: list[Bye]


def seating_of(round_: Round) -> Seating:
    byes = round_.stage.byes.filter(round_number=round_.number).order_by("entry__number")
    return Seating(
        round_,
        with_names(round_.stage, round_.matches.order_by("table")),
        list(byes.select_related(*(f"entry__{way}" for way in WITH_PLAYERS))),
    )


def with_names(stage: Stage, matches: QuerySet[Match]) -> list[Match]:
    """Matches of a stage that can be shown without another query."""
    entries = entries_by_id(stage.tournament)
    rounds = {round_.pk: round_ for round_ in stage.rounds.all()}
    found = list(matches.select_related(*WITH_PAIRS))
    for match in found:
        match.round = rounds.get(match.round_id or 0)
        for seat in SEATS:
            setattr(match, seat, entries.get(getattr(match, f"{seat}_id")))
    return found


def load_names(match: Match) -> None:
    """Fetch who sits at one match in two queries, where following each seat would take fourteen."""
    entries = Entry.objects.select_related(*WITH_PLAYERS).in_bulk(match.entry_ids)
    for seat in SEATS:
        setattr(match, seat, entries.get(getattr(match, f"{seat}_id")))
    ids = [pair for pair in (match.pair_a_id, match.pair_b_id) if pair]
    pairs = Partnership.objects.select_related("first", "second").in_bulk(ids)
    match.pair_a, match.pair_b = pairs.get(match.pair_a_id), pairs.get(match.pair_b_id)


def drawn_rounds(stage: Stage) -> QuerySet[Round]:
    return stage.rounds.filter(state__in=Round.DRAWN)


def drawn_from(stage: Stage) -> QuerySet[Stage]:
    """The stages whose draw has used this one's places."""
    later = stage.tournament.stages.filter(source=stage.position)
    return later.filter(rounds__number=1, rounds__state__in=Round.DRAWN)


def public_rounds(stage: Stage) -> QuerySet[Round]:
    return stage.rounds.filter(state__in=Round.PUBLIC)


def public_matches(stage: Stage) -> QuerySet[Match]:
    matches = Match.objects.filter(round__stage=stage, round__state__in=Round.PUBLIC)
    return matches.order_by("round__number", "table")


def current_round(stage: Stage) -> Round | None:
    """In a calendar, the first round with a match to play; otherwise the latest."""
    rounds = public_rounds(stage)
    if stage.system.calendar:
        # A postponed match does not hold the whole league back in its round.
        waiting = rounds.filter(matches__counts=False, matches__date=None).first()
        return waiting or rounds.filter(state=Round.State.PUBLISHED).first() or rounds.last()
    return rounds.last()


def seated(entry: Entry) -> QuerySet[Match]:
    return Match.objects.filter(Q(entry_a=entry) | Q(entry_b=entry) | Q(second_a=entry) | Q(second_b=entry))


def friendlies_of(club: Club) -> QuerySet[Match]:
    return club.matches.filter(round=None).select_related(*WITH_PAIRS).order_by("-pk")
