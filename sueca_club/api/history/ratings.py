"""A club's rating ladders."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from sueca_club.access.rights import find
from sueca_club.api.base import PAGING, Serializer, View, page_of, route
from sueca_club.api.clubs.players import PlayerSerializer
from sueca_club.models import Club
from sueca_club.queries.history import ratings


class _RatingSerializer(Serializer):
    rating = serializers.IntegerField()
    uncertainty = serializers.IntegerField()
    provisional = serializers.BooleanField()
    matches = serializers.IntegerField()
    last_played = serializers.DateField()


class PlayerRatingSerializer(_RatingSerializer):
    player = serializers.IntegerField(source="player_id")
    name = serializers.CharField(source="player.name")


class PartnershipRatingSerializer(_RatingSerializer):
    partnership = serializers.IntegerField(source="partnership_id")
    players = PlayerSerializer(source="partnership.players", many=True)


class RatingsView(View):
    @route({200: page_of(PlayerRatingSerializer)}, parameters=PAGING)
    def get(self, request: Request, slug: str) -> Response:
        """Everyone with a rated result, best first."""
        return self.page(ratings.player_ladder(find(Club, self.by, slug=slug)), PlayerRatingSerializer)


class PartnershipRatingsView(View):
    @route({200: page_of(PartnershipRatingSerializer)}, parameters=PAGING)
    def get(self, request: Request, slug: str) -> Response:
        """Every partnership with a rated result, best first."""
        return self.page(
            ratings.partnership_ladder(find(Club, self.by, slug=slug)), PartnershipRatingSerializer
        )
