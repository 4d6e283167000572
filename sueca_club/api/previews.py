"""`?preview=true` and `?set_aside=true`, which every correction takes; and the log, with its undo."""

from collections.abc import Callable
from functools import cache

from drf_spectacular.utils import OpenApiParameter, PolymorphicProxySerializer
from rest_framework import serializers
from rest_framework.response import Response

from sueca_club.api.base import IdsField, Serializer, View, pair_of
from sueca_club.models import Tournament
from sueca_club.services.history.previews import preview

CORRECTING = [
    OpenApiParameter("preview", bool, description="Change nothing, and answer 200 with a Preview instead."),
    OpenApiParameter(
        "set_aside", bool, description="Agree to set aside a later knockout match that has begun."
    ),
]


class MoveSerializer(Serializer):
    stage = serializers.IntegerField(source="stage.pk")
    entry = serializers.IntegerField()
    place = pair_of(serializers.IntegerField(), help_text="Before and after.")
    figure = pair_of(serializers.IntegerField(), help_text="In the stage's first measure, before and after.")


class KnockOnSerializer(Serializer):
    action = serializers.CharField()
    match = serializers.IntegerField(source="match_id")


class DraftSerializer(Serializer):
    stage = serializers.IntegerField(source="stage_id")
    number = serializers.IntegerField()


class PreviewSerializer(Serializer):
    moves = MoveSerializer(many=True)
    knock_on = KnockOnSerializer(many=True)
    sets_aside = serializers.BooleanField()
    already_drawn = IdsField(help_text="Stages drawn from places that would change. They stay as drawn.")
    stale_drafts = DraftSerializer(many=True, help_text="Drafts that would go stale.")
    provisional = IdsField(help_text="Matches of a bracket that would wait for an earlier one.")


@cache
def or_preview(shape: type[Serializer]) -> PolymorphicProxySerializer:
    name = f"{shape.__name__.removesuffix('Serializer')}OrPreview"
    return PolymorphicProxySerializer(name, [shape, PreviewSerializer], resource_type_field_name=None)


class Correcting(View):
    def correct(self, tournament: Tournament | None, change: Callable[[bool], Response]) -> Response:
        """`change` takes whether the caller agrees to set a later match aside."""
        if self.flag("preview"):
            return Response(PreviewSerializer(preview(tournament, lambda: change(True))).data)
        return change(self.flag("set_aside"))
