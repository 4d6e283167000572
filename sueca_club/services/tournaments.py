"""Tournaments."""

import re
from collections.abc import Sequence
from datetime import date
from typing import TypedDict, Unpack, cast

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from sueca_club.access import Actor, find
from sueca_club.models import Action, Club, ConfirmedBy, Match, Role, Round, Tournament
from sueca_club.refusals import Conflict, Invalid
from sueca_club.services.locks import lock, lock_tournament_of, touch
from sueca_club.services.log import record, record_change
from sueca_club.services.stages import StageSettings, append_stage, settings_of


class Changes(TypedDict, total=False):
    name: str
    date: date
    confirmed_by: str


@transaction.atomic
def create_tournament(
    club_id: int,
    by: Actor,
    name: str,
    stages: Sequence[StageSettings],
    date: date | None = None,
    confirmed_by: str = ConfirmedBy.NOBODY,
) -> Tournament:
    club = find(Club, by, Role.ORGANISER, pk=club_id)
    if not stages:
        raise Invalid("stage_needed", _("A tournament needs at least one stage."), "stages")
    tournament = club.tournaments.create(
        name=name, confirmed_by=confirmed_by, date=date or timezone.localdate(timezone=club.zone)
    )
    for settings in stages:
        append_stage(tournament, settings)
    record(Action.TOURNAMENT_CREATED, by, tournament)
    return tournament


@transaction.atomic
def copy_tournament(tournament_id: int, by: Actor) -> Tournament:
    """A new edition, dated today: the same stages and no entries. A year in its name is updated."""
    old = find(Tournament, by, Role.ORGANISER, pk=tournament_id)
    year = timezone.localdate(timezone=old.club.zone).year
    name = re.sub(rf"\b{old.date.year}\b", str(year), old.name)
    stages = [cast(StageSettings, settings_of(stage)) for stage in old.stages.all()]
    return create_tournament(old.club_id, by, name, stages, confirmed_by=old.confirmed_by)


@transaction.atomic
def change_tournament(tournament_id: int, by: Actor, **changes: Unpack[Changes]) -> Tournament:
    """A new way of confirming holds for sheets finished from now on."""
    tournament = lock(Tournament, tournament_id, by)
    before = {name: getattr(tournament, name) for name in changes}
    for name, value in changes.items():
        setattr(tournament, name, value)
    tournament.save(update_fields=list(changes))
    record_change(Action.TOURNAMENT_CHANGED, by, tournament, before, changes)
    touch(tournament.pk)
    return tournament


@transaction.atomic
def set_finished(tournament_id: int, by: Actor, finished: bool) -> Tournament:
    """Finishing locks the tournament against every change but reopening."""
    lock_tournament_of(Tournament, tournament_id)
    tournament = find(Tournament, by, Role.ORGANISER, pk=tournament_id)
    if tournament.finished == finished:
        return tournament
    if finished:
        rounds = Round.objects.filter(stage__tournament=tournament)
        if rounds.exclude(state__in=Round.PUBLIC).exists():
            raise Conflict("round_unpublished", _("Publish or discard the round that is being drawn first."))
        if Match.objects.filter(round__in=rounds, counts=False).exists():
            raise Conflict("results_missing", _("Some matches still have no result."))
    tournament.finished = finished
    tournament.save(update_fields=["finished"])
    record(Action.TOURNAMENT_FINISHED if finished else Action.TOURNAMENT_REOPENED, by, tournament)
    touch(tournament.pk)
    return tournament
