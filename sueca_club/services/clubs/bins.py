"""The bin. What is in it is hidden and counts for nothing, until it is restored or deleted for good."""

from collections.abc import Collection

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from sueca_club.access.rights import Actor, binned_clubs_of, find
from sueca_club.models import Action, Club, Match, Role, Tournament
from sueca_club.queries.history.ratings import CHUNK
from sueca_club.queries.tournaments.tournaments import binned_tournaments
from sueca_club.services.clubs.clubs import bump_club_versions
from sueca_club.services.database.locks import bump_version, lock_club, lock_tournament_of
from sueca_club.services.history.log import log_action
from sueca_club.services.history.ratings import request_rating_rebuild


@transaction.atomic
def bin_tournament(tournament_id: int, by: Actor, *, binned: bool = True) -> Tournament:
    """Put a tournament in the bin or, with `binned` off, restore it. The ratings are then rebuilt."""
    lock_tournament_of(Tournament, tournament_id)
    tournament = find(Tournament, by, Role.ORGANISER, pk=tournament_id)
    if binned != bool(tournament.binned_at):
        tournament.binned_at = timezone.now() if binned else None
        tournament.save(update_fields=["binned_at"])
        log_action(Action.TOURNAMENT_BINNED if binned else Action.TOURNAMENT_RESTORED, by, tournament)
        bump_version(tournament.pk)
        request_rating_rebuild(tournament.club_id)
    return tournament


@transaction.atomic
def bin_club(club_id: int, by: Actor, *, binned: bool = True) -> Club:
    """Put a club in the bin or, with `binned` off, restore it."""
    club = lock_club(club_id, by)
    if binned != bool(club.binned_at):
        club.binned_at = timezone.now() if binned else None
        club.save(update_fields=["binned_at"])
        log_action(Action.CLUB_BINNED if binned else Action.CLUB_RESTORED, by, club)
        bump_club_versions(club.pk)
    return club


@transaction.atomic
def empty_bin(club_id: int, by: Actor, only: Collection[int] | None = None) -> int:
    """Delete a club's binned tournaments for good, and return how many. Their players stay in the club.

    `only` holds the ids that the owner was shown, so that nothing binned since is deleted unseen.
    """
    club = lock_club(club_id, by)
    tournaments = binned_tournaments(club).select_for_update()
    if only is not None:
        tournaments = tournaments.filter(pk__in=only)
    for tournament in tournaments:
        log_action(Action.TOURNAMENT_DELETED, by, club, before={"name": tournament.name})
        _delete_tournament(tournament)
    return len(tournaments)


@transaction.atomic
def empty_bin_of_clubs(by: Actor, only: Collection[int] | None = None) -> int:
    """Delete for good the binned clubs that the actor owns, and return how many. Accounts stay."""
    clubs = binned_clubs_of(by).select_for_update(of=("self",))
    if only is not None:
        clubs = clubs.filter(pk__in=only)
    for club in clubs:
        # Before any deletion, so that an update under way writes no rating for a player who is going.
        request_rating_rebuild(club.pk)
        for tournament in club.tournaments.all():
            _delete_tournament(tournament)
        club.log.all().delete()
        _delete_matches(club.matches.all())
        for records in (club.seasons, club.partnerships, club.players):
            records.all().delete()
        club.delete()
    return len(clubs)


def _delete_tournament(tournament: Tournament) -> None:
    # These three protect the entries that they name, so they go first.
    tournament.log.all().delete()
    tournament.prizes.all().delete()
    _delete_matches(Match.objects.filter(round__stage__tournament=tournament))
    tournament.delete()


def _delete_matches(matches: QuerySet[Match]) -> None:
    """Delete in chunks, because Django names them all in one statement to unlink the log from them."""
    while ids := list(matches.values_list("pk", flat=True)[:CHUNK]):
        Match.objects.filter(pk__in=ids).delete()
