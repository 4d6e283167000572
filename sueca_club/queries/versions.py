"""Cache keys and ETags. They come from the database, so no process has to tell another of a change."""

from typing import NamedTuple

from django.db.models import Count, Q, Sum

from engine.formats import FORMATS
from sueca_club.models import Entry, Match, Round, Site, Tournament
from sueca_club.queries.rounds import seated


def site() -> Site:
    return Site.objects.get_or_create(pk=1)[0]


def epoch() -> str:
    return site().epoch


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


def of_entry(entry: Entry) -> OfEntry:
    # In a league, another table's result can close this pair's last sheet.
    by_rounds = [name for name, system in FORMATS.items() if not system.calendar]
    in_play = Q(begun=True, finished=False, round__stage__format__in=by_rounds)
    own = seated(entry).aggregate(hands=Sum("version"), under_way=Count("pk", filter=in_play))
    epoch_, hands, under_way, tournament = epoch(), own["hands"], bool(own["under_way"]), entry.tournament
    playing = under_way and not tournament.finished
    layout = of_layout(tournament, epoch_)
    whole = layout if playing else of_tournament(tournament, epoch_)
    return OfEntry(epoch_, whole, layout, f"e{entry.pk}.{hands}", playing)


def of_play(tournament: Tournament) -> str:
    """The tournament, with every hand of the rounds in play."""
    in_play = Match.objects.filter(round__stage__tournament=tournament, round__state=Round.State.PUBLISHED)
    return f"{of_tournament(tournament)}.{in_play.aggregate(hands=Sum('version', default=0))['hands']}"


def of_round(round_: Round) -> str:
    return f"{of_tournament(round_.stage.tournament)}.r{round_.pk}.{hands_version(round_)}"


def hands_version(round_: Round) -> int:
    return int(round_.matches.aggregate(hands=Sum("version", default=0))["hands"])


def of_match(match: Match, known_epoch: str = "") -> str:
    # A sheet also shows names, rules and its round's date.
    tournament, epoch_ = match.tournament, known_epoch or epoch()
    return f"{of_layout(tournament, epoch_) if tournament else epoch_}.m{match.pk}.{match.version}"
