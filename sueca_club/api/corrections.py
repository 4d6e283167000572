"""`?preview=true` and `?set_aside=true`, which every correction takes; and the log, with its undo."""

from collections.abc import Callable
from functools import cache

from drf_spectacular.utils import OpenApiParameter, PolymorphicProxySerializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from sueca_club.access import find
from sueca_club.api.base import PAGING, IdsField, Shape, View, page_of, route, two
from sueca_club.models import Club, LogEntry, Role, Tournament
from sueca_club.queries.log import log_of
from sueca_club.services import undo
from sueca_club.services.previews import preview

CORRECTING = [
    OpenApiParameter("preview", bool, description="Change nothing, and answer 200 with a Preview instead."),
    OpenApiParameter(
        "set_aside", bool, description="Agree to set aside a later knockout match that has begun."
    ),
]


class LogLineSerializer(Shape):
    id = serializers.IntegerField()
    at = serializers.DateTimeField()
    action = serializers.CharField()
    by_account = serializers.CharField(source="by_user.username", default=None, allow_null=True)
    by_entry = serializers.IntegerField(source="by_entry_id", allow_null=True)
    tournament = serializers.IntegerField(source="tournament_id", allow_null=True)
    stage = serializers.IntegerField(source="stage_id", allow_null=True)
    match = serializers.IntegerField(source="match_id", allow_null=True)
    entry = serializers.IntegerField(source="entry_id", allow_null=True)
    player = serializers.IntegerField(source="player_id", allow_null=True)
    about = serializers.DictField()
    before = serializers.DictField(allow_null=True)
    after = serializers.DictField(allow_null=True)
    batch = serializers.IntegerField(allow_null=True, help_text="Shared by the lines of one action.")
    undone = serializers.BooleanField()


class MoveSerializer(Shape):
    stage = serializers.IntegerField(source="stage.pk")
    entry = serializers.IntegerField()
    place = two(serializers.IntegerField(), help_text="Before and after.")
    figure = two(serializers.IntegerField(), help_text="In the stage's first measure, before and after.")


class KnockOnSerializer(Shape):
    action = serializers.CharField()
    match = serializers.IntegerField(source="match_id")


class DraftSerializer(Shape):
    stage = serializers.IntegerField(source="stage_id")
    number = serializers.IntegerField()


class PreviewSerializer(Shape):
    moves = MoveSerializer(many=True)
    knock_on = KnockOnSerializer(many=True)
    sets_aside = serializers.BooleanField()
    already_drawn = IdsField(help_text="Stages drawn from places that would change. They stay as drawn.")
    stale_drafts = DraftSerializer(many=True, help_text="Drafts that would go stale.")
    provisional = IdsField(help_text="Matches of a bracket that would wait for an earlier one.")


@cache
def or_preview(shape: type[Shape]) -> PolymorphicProxySerializer:
    name = f"{shape.__name__.removesuffix('Serializer')}OrPreview"
    return PolymorphicProxySerializer(name, [shape, PreviewSerializer], resource_type_field_name=None)


class Correcting(View):
    def correct(self, tournament: Tournament | None, change: Callable[[bool], Response]) -> Response:
        """`change` takes whether the caller agrees to set a later match aside."""
        if self.flag("preview"):
            return Response(PreviewSerializer(preview(tournament, lambda: change(True))).data)
        return change(self.flag("set_aside"))


class ClubLogView(View):
    @route({200: page_of(LogLineSerializer)}, parameters=PAGING)
    def get(self, request: Request, slug: str) -> Response:
        """Who did what in the club, newest first. For organisers."""
        return self.page(log_of(find(Club, self.by, Role.ORGANISER, slug=slug)), LogLineSerializer)


class TournamentLogView(View):
    @route({200: page_of(LogLineSerializer)}, parameters=PAGING)
    def get(self, request: Request, id: int) -> Response:
        """Who did what in the tournament, newest first. For organisers."""
        return self.page(log_of(find(Tournament, self.by, Role.ORGANISER, pk=id)), LogLineSerializer)


class UndoView(Correcting):
    @route({204: None, 200: PreviewSerializer}, parameters=CORRECTING)
    def post(self, request: Request, id: int) -> Response:
        """Take back the whole action that the line belongs to. Refused if that has changed again since."""

        def change(set_aside: bool) -> Response:
            undo.undo(id, self.by, set_aside=set_aside)
            return Response(status=204)

        return self.correct(find(LogEntry, self.by, Role.ORGANISER, pk=id).tournament, change)
