"""One lock for each tournament, so that its draws, results and corrections happen one at a time."""

from typing import TypeVar

from django.db import connection
from django.db.models import BigIntegerField, F, Model

from sueca_club.access.rights import Actor, find, find_match_to_score, why_binned, why_closed
from sueca_club.live import news, topics
from sueca_club.models import Club, Match, Role, Stage, Tournament
from sueca_club.models.ownership import club_of, path_to_tournament

M = TypeVar("M", bound=Model)


def lock_tournament_of(model: type[Model], pk: int) -> Tournament | None:
    # SQLite overflows on a number past its integers.
    if not 0 < pk <= BigIntegerField.MAX_BIGINT:
        return None
    # SQLite ignores the lock, and needs none: its immediate transactions already take turns.
    tournaments = Tournament.objects.select_for_update(of=("self",), no_key=True)
    its_own = model._default_manager.filter(pk=pk).values(path_to_tournament(model) or "")
    return tournaments.filter(pk__in=its_own).first()


def lock(model: type[M], pk: int, by: Actor, role: Role = Role.ORGANISER) -> M:
    """A record of an unfinished tournament, read after the lock was won, for someone who may change it."""
    tournament = lock_tournament_of(model, pk)
    record = find(model, by, role, pk=pk)
    if refusal := why_binned(club_of(record)) or why_closed(tournament):
        raise refusal
    return record


def lock_even_if_finished(model: type[M], pk: int, by: Actor) -> M:
    """As `lock`, for the few changes that a finished tournament takes. One in the bin takes none."""
    tournament = lock_tournament_of(model, pk)
    record = find_to_change(model, pk, by)
    if tournament and (refusal := why_binned(tournament)):
        raise refusal
    return record


def find_to_change(model: type[M], pk: int, by: Actor, role: Role = Role.ORGANISER) -> M:
    """A record of a club that is not in the bin, for someone who may change it. It takes no lock."""
    record = find(model, by, role, pk=pk)
    if refusal := why_binned(club_of(record)):
        raise refusal
    return record


def lock_match(match_id: int, by: Actor) -> Match:
    if connection.features.has_select_for_update and lock_tournament_of(Match, match_id) is None:
        Match.objects.select_for_update(no_key=True).filter(pk=match_id).first()
    match = find_match_to_score(by, match_id)
    if refusal := why_binned(match.club):
        raise refusal
    return match


def lock_club(club_id: int, by: Actor, role: Role) -> Club:
    Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()
    return find(Club, by, role, pk=club_id)


def bump_version(tournament_id: int) -> None:
    """Outdate whatever is cached or shown of a tournament."""
    Tournament.objects.filter(pk=tournament_id).update(version=F("version") + 1)
    news.announce(topics.tournament(tournament_id))


def bump_standings_version(stage: Stage) -> None:
    """After a change at one table that moves nobody. The other tables' sheets stay as they were cached."""
    raised = {name: F(name) + 1 for name in ("version", "lone_results")}
    Tournament.objects.filter(pk=stage.tournament_id).update(**raised)
    # In a league, a result can close another table's sheet.
    news.announce((topics.tournament if stage.format_rules.calendar else topics.results)(stage.tournament_id))
