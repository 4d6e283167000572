"""Routes for merging two players, and for anonymising one."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from sueca_club.access.rights import find
from sueca_club.api.base import Serializer, View, number, route
from sueca_club.api.clubs.players import PlayerSerializer
from sueca_club.api.inputs import LimitedList, short_text
from sueca_club.models import Player, Role
from sueca_club.models.limits import MAX_MENTIONS
from sueca_club.queries.clubs.mentions import mentions_of
from sueca_club.services.clubs import identities


class MergeSerializer(Serializer):
    duplicate = number(help_text="The player who is merged into this one, and then deleted.")


class MentionSerializer(Serializer):
    text = serializers.CharField()
    places = serializers.ListField(child=serializers.CharField(), help_text="Such as `entry.name` or `log`.")
    doubtful = serializers.BooleanField(help_text="The name may be somebody else's here.")


class AnonymiseSerializer(Serializer):
    texts = LimitedList(
        child=short_text(trim_whitespace=False),
        required=False,
        max_length=MAX_MENTIONS,
        help_text="The texts to take the name out of. By default, all that are not doubtful.",
    )


class MergeView(View):
    @route({200: PlayerSerializer}, MergeSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Merge another record of the same person into this one. It cannot be undone."""
        find(Player, self.by, Role.ORGANISER, pk=id)
        player = identities.merge_players(id, self.by, self.read(MergeSerializer)["duplicate"])
        return Response(PlayerSerializer(player).data)


class AnonymiseView(View):
    @route({200: MentionSerializer(many=True)})
    def get(self, request: Request, id: int) -> Response:
        """List the texts that hold the player's full name, anywhere in the club."""
        player = find(Player, self.by, Role.ORGANISER, pk=id)
        return Response(MentionSerializer(mentions_of(player), many=True).data)

    @route({200: PlayerSerializer}, AnonymiseSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Remove the player's name and keep their results. It cannot be undone."""
        find(Player, self.by, Role.ORGANISER, pk=id)
        texts = self.read(AnonymiseSerializer).get("texts")
        return Response(PlayerSerializer(identities.anonymise_player(id, self.by, texts)).data)
