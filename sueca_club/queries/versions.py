"""Cache keys and ETags. They come from the database, so no process has to tell another of a change."""

from typing import NamedTuple

from django.db.models import Exists, F, Func, QuerySet, Subquery, Sum

from engine.formats import FORMATS
from sueca_club.models import Entry, Match, Round, Site, Tournament
from sueca_club.models.prepared import Prepared
from sueca_club.queries.rounds import seated

_epoch = Prepared(lambda: Site.objects.values_list("epoch"))
_hands_in_round = Prepared(
    lambda round_: Match.objects.filter(round=round_).values_list("round").annotate(Sum("version"))
)
_hands_in_play = Prepared(
    lambda tournament: (
        Match.objects.filter(round__stage__tournament=tournament, round__state=Round.State.PUBLISHED)
        .values_list("round__state")
        .annotate(Sum("version"))
    )
)


def site() -> Site:
    return Site.objects.get_or_create(pk=1)[0]


def epoch() -> str:
    row = _epoch.first()
    return row[0] if row else site().epoch


def of_tournament(tournament: Tournament, known_epoch: str = "") -> str:
    return f"{known_epoch or epoch()}.t{tournament.pk}.{tournament.version}"


def of_layout(tournament: Tournament, known_epoch: str = "") -> str:
    """Names, rules and who sits where: it outlasts the results of a round that is still in play."""
    return f"{known_epoch or epoch()}.l{tournament.pk}.{tournament.version - tournament.lone_results}"


class OfEntry(NamedTuple):
    epoch: str
    tournament: str
    layout: str
    own: str
    # Whether its match is under way, outside a league. No other table's result is then part of `tournament`.
    playing: bool


@Prepared
def _own_matches(entry: Entry) -> QuerySet[Site, tuple[str, int | None, bool]]:
    hands = Subquery(seated(entry).values_list(Func(F("version"), function="SUM")))
    # In a league, another table's result can close this pair's last sheet.
    by_rounds = [name for name, system in FORMATS.items() if not system.calendar]
    under_way = seated(entry).filter(begun=True, finished=False, round__stage__format__in=by_rounds)
    return Site.objects.values_list("epoch", hands, Exists(under_way))


def of_entry(entry: Entry) -> OfEntry:
    """In one query, because every phone asks all evening."""
    if (row := _own_matches.first(entry.pk)) is None:
        site()
        return of_entry(entry)
    (epoch_, hands, under_way), tournament = row, entry.tournament
    playing = under_way and not tournament.finished
    layout = of_layout(tournament, epoch_)
    whole = layout if playing else of_tournament(tournament, epoch_)
    return OfEntry(epoch_, whole, layout, f"e{entry.pk}.{hands}", playing)


def of_play(tournament: Tournament) -> str:
    """The tournament, with every hand of the rounds in play."""
    return f"{of_tournament(tournament)}.{sum(hands for _state, hands in _hands_in_play(tournament.pk))}"


def of_round(round_: Round) -> str:
    return f"{of_tournament(round_.stage.tournament)}.r{round_.pk}.{hands_version(round_)}"


def hands_version(round_: Round) -> int:
    return sum(hands for _round, hands in _hands_in_round(round_.pk))


def of_match(match: Match, known_epoch: str = "") -> str:
    # A sheet also shows names, rules and its round's date.
    tournament, epoch_ = match.tournament, known_epoch or epoch()
    return f"{of_layout(tournament, epoch_) if tournament else epoch_}.m{match.pk}.{match.version}"
