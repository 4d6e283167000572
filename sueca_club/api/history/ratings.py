"""Routes for a club's rating ladders."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from sueca_club.access.rights import find
from sueca_club.api.base import View, paged_route
from sueca_club.api.clubs.players import PlayerSerializer
from sueca_club.api.model_serializers import ReplySerializer
from sueca_club.models import Club, PartnershipRating, PlayerRating
from sueca_club.queries.history import ratings

_RATING_FIELDS = ("rating", "uncertainty", "provisional", "matches", "last_played")


class PlayerRatingSerializer(ReplySerializer):
    name = serializers.CharField(source="player.name")

    class Meta:
        model = PlayerRating
        fields = (*_RATING_FIELDS, "player")


class PartnershipRatingSerializer(ReplySerializer):
    players = PlayerSerializer(source="partnership.players", many=True)

    class Meta:
        model = PartnershipRating
        fields = (*_RATING_FIELDS, "partnership")


class RatingsView(View):
    @paged_route(PlayerRatingSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """List every player with a rated result, best first."""
        return self.page(ratings.player_ladder(find(Club, self.by, slug=slug)), PlayerRatingSerializer)


class PartnershipRatingsView(View):
    @paged_route(PartnershipRatingSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """List every partnership with a rated result, best first."""
        club = find(Club, self.by, slug=slug)
        return self.page(ratings.partnership_ladder(club), PartnershipRatingSerializer)
