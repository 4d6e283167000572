"""One lock for each tournament, so that its changes happen one at a time, and the versions they raise."""

from typing import TypeVar

from django.db import connection
from django.db.models import BigIntegerField, F, Model

from sueca_club.access.rights import Actor, enforce, find, find_match_to_score, why_binned, why_closed
from sueca_club.live import news, topics
from sueca_club.models import Club, Match, Role, Stage, Tournament
from sueca_club.models.ownership import club_of, path_to_tournament

M = TypeVar("M", bound=Model)


def lock_tournament_of(model: type[Model], pk: int) -> Tournament | None:
    """Lock and return a record's tournament, if it has one. This checks no rights."""
    # SQLite overflows on a number past its integers.
    if not 0 < pk <= BigIntegerField.MAX_BIGINT:
        return None
    # SQLite ignores the lock, and needs none: its immediate transactions already take turns.
    tournaments = Tournament.objects.select_for_update(of=("self",), no_key=True)
    tournament_ids = model._default_manager.filter(pk=pk).values(path_to_tournament(model) or "")
    return tournaments.filter(pk__in=tournament_ids).first()


def lock(
    model: type[M], pk: int, by: Actor, role: Role = Role.ORGANISER, *, allow_finished: bool = False
) -> M:
    """Lock a record's tournament, then read the record. Refuse a lesser role, or a closed tournament.

    `allow_finished` is for the few changes that a finished tournament allows. One in the bin allows none.
    """
    tournament = lock_tournament_of(model, pk)
    record = find_to_change(model, pk, by, role)
    enforce(why_binned(tournament) if tournament and allow_finished else why_closed(tournament))
    return record


def find_to_change(model: type[M], pk: int, by: Actor, role: Role = Role.ORGANISER) -> M:
    """Return a record that the actor may change, unless its club is in the bin. This takes no lock."""
    record = find(model, by, role, pk=pk)
    enforce(why_binned(club_of(record)))
    return record


def lock_match(match_id: int, by: Actor) -> Match:
    """Lock a match's tournament, or a friendly itself, then read the match for someone who may score it."""
    if connection.features.has_select_for_update and lock_tournament_of(Match, match_id) is None:
        Match.objects.select_for_update(no_key=True).filter(pk=match_id).first()
    match = find_match_to_score(by, match_id)
    enforce(why_binned(match.club))
    return match


def lock_club(club_id: int, by: Actor) -> Club:
    """Lock a club, then read it for one of its owners."""
    Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()
    return find(Club, by, Role.OWNER, pk=club_id)


def bump_version(tournament_id: int) -> None:
    """Raise a tournament's version, which outdates its cached pages, and tell the open streams."""
    Tournament.objects.filter(pk=tournament_id).update(version=F("version") + 1)
    news.announce(topics.tournament(tournament_id))


def bump_standings_version(stage: Stage) -> None:
    """Raise the version for a change at one table that reseats nobody. Other tables' sheets stay cached."""
    raised = {name: F(name) + 1 for name in ("version", "lone_results")}
    Tournament.objects.filter(pk=stage.tournament_id).update(**raised)
    # In a league, a result can close another table's sheet.
    news.announce((topics.tournament if stage.format_rules.calendar else topics.results)(stage.tournament_id))
