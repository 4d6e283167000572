"""Cache keys and ETags. They come from the database, so no process has to tell another of a change."""

from hashlib import sha256

from django.db.models import Sum

from sueca_club.models import Match, Round, Site, Tournament


def site() -> Site:
    return Site.objects.get_or_create(pk=1)[0]


def epoch() -> str:
    return Site.objects.values_list("epoch", flat=True).first() or site().epoch


def epoch_in(version: str) -> str:
    """Return the epoch that any of these versions begins with."""
    return version.partition(".")[0]


def of_tournament(tournament: Tournament, known_epoch: str = "") -> str:
    return f"{known_epoch or epoch()}.t{tournament.pk}.{tournament.version}"


def of_layout(tournament: Tournament, known_epoch: str = "") -> str:
    """Names, rules and who sits where: it outlasts the results of a round that is still in play."""
    return f"{known_epoch or epoch()}.l{tournament.pk}.{tournament.version - tournament.lone_results}"


def of_play(tournament: Tournament, known_epoch: str = "") -> str:
    """The tournament, with every hand of the rounds in play."""
    in_play = Match.objects.filter(round__stage__tournament=tournament, round__state=Round.State.PUBLISHED)
    hands = in_play.aggregate(hands=Sum("version"))["hands"] or 0
    return f"{of_tournament(tournament, known_epoch)}.{hands}"


def of_round(round_: Round) -> str:
    return f"{of_tournament(round_.stage.tournament)}.r{round_.pk}.{hands_version(round_)}"


def hands_version(round_: Round) -> int:
    return int(round_.matches.aggregate(hands=Sum("version", default=0))["hands"])


def of_match(match: Match) -> str:
    # A sheet also shows names, rules and its round's date.
    tournament, epoch_ = match.tournament, epoch()
    return f"{of_layout(tournament, epoch_) if tournament else epoch_}.m{match.pk}.{match.version}"


def digest_of(*parts: object) -> str:
    """A short key for these ids and versions, in this database."""
    return f"{epoch()}.{sha256(repr(parts).encode()).hexdigest()}"
