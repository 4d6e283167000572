"""Ratings are replayed from the club's results, so a correction needs no special case."""

from collections import Counter
from datetime import date
from typing import Any

from django.db import transaction
from django.db.models import F, Model

from engine.rating import Ratings, Skill, state_version
from sueca_club.jobs import Job, queue
from sueca_club.models import Partnership, PartnershipRating, Player, PlayerRating, RatingRun, RatingState
from sueca_club.queries.ratings import rated_sheets


def ask_for_update(club_id: int) -> int:
    """Returns a number higher than any before it in this club, which serves as the order of play."""
    run = RatingRun.objects.filter(club=club_id)
    run.update(wanted=F("wanted") + 1)
    queue(Job.UPDATE_RATINGS, club_id)
    return run.get().wanted


def ask_for_rebuild(club_id: int) -> None:
    """Order a replay from nothing. Call it in the transaction that changes the past."""
    RatingRun.objects.filter(club=club_id).update(wanted=F("wanted") + 1, replay=F("wanted") + 1)
    queue(Job.UPDATE_RATINGS, club_id)


def update_ratings(club_id: int) -> None:
    """Computed outside any transaction, so that scores keep coming in meanwhile."""
    run = RatingRun.objects.filter(club=club_id, done__lt=F("wanted")).select_related("club").first()
    if run is None:
        return
    ratings = Ratings()
    played: Counter[tuple[type[Model], int]] = Counter()
    last: dict[tuple[type[Model], int], date] = {}
    pairs: dict[int, tuple[int, int]] = {}
    for sheet in rated_sheets(run.club):
        match = sheet.match
        sides = {pair.pk: (pair.first_id, pair.second_id) for pair in (match.pair_a, match.pair_b) if pair}
        a, b = sides.values()
        if match.played_on and ratings.observe_match(a, b, sheet.value, sheet.rules, on=match.played_on):
            pairs |= sides
            for who in (*((Partnership, pk) for pk in sides), *((Player, pk) for pk in (*a, *b))):
                played[who] += 1
                last[who] = match.played_on

    def figures(kind: type[Model], pk: int, skill: Skill) -> dict[str, Any]:
        shown = {"rating": skill.rating, "uncertainty": skill.uncertainty, "provisional": skill.provisional}
        return {"club_id": club_id, "matches": played[kind, pk], "last_played": last[kind, pk], **shown}

    players = {player for pair in pairs.values() for player in pair}
    by_player = [PlayerRating(player_id=pk, **figures(Player, pk, ratings.skill(pk))) for pk in players]
    by_pair = [
        PartnershipRating(partnership_id=pk, **figures(Partnership, pk, ratings.pair_skill(pair)))
        for pk, pair in pairs.items()
    ]
    with transaction.atomic():
        # A slower worker with older results loses here. A result that came meanwhile leaves an update due.
        if RatingRun.objects.filter(club=club_id, done__lt=run.wanted).update(done=run.wanted):
            PlayerRating.objects.filter(club=club_id).delete()
            PartnershipRating.objects.filter(club=club_id).delete()
            PlayerRating.objects.bulk_create(by_player)
            PartnershipRating.objects.bulk_create(by_pair)
            RatingState(club_id=club_id, version=state_version(), filter=ratings.saved()).save()
