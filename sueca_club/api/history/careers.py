"""Routes for the career of a player or a partnership."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from sueca_club.access.rights import find
from sueca_club.api.base import Serializer, View, route
from sueca_club.models import Partnership, Player
from sueca_club.queries.history.careers import career_of


class RecordSerializer(Serializer):
    played = serializers.IntegerField()
    won = serializers.IntegerField()
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()
    average_points = serializers.FloatField(allow_null=True, help_text="Card points per counted hand.")
    riscas = serializers.IntegerField()
    bandeiras = serializers.IntegerField()


class MetSerializer(Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    record = RecordSerializer()


class RatingPointSerializer(Serializer):
    on = serializers.DateField()
    rating = serializers.IntegerField()
    uncertainty = serializers.IntegerField()


class CareerSerializer(MetSerializer):
    chart = RatingPointSerializer(many=True)
    partnerships = MetSerializer(many=True)
    opponents = MetSerializer(many=True, help_text="Players for a player, partnerships for a partnership.")


def _career_reply(who: Player | Partnership) -> Response:
    career = career_of(who)
    met = {
        name: [{"id": other.pk, "name": str(other), "record": record} for other, record in listed]
        for name, listed in (("partnerships", career.partners), ("opponents", career.opponents))
    }
    data = {"id": who.pk, "name": str(who), "record": career.record, "chart": career.chart, **met}
    return Response(CareerSerializer(data).data)


class PlayerCareerView(View):
    @route({200: CareerSerializer})
    def get(self, request: Request, id: int) -> Response:
        """Return the player's record, rating by day, partners and head-to-head results."""
        return _career_reply(find(Player, self.by, pk=id))


class PartnershipCareerView(View):
    @route({200: CareerSerializer})
    def get(self, request: Request, id: int) -> Response:
        """Return the partnership's record, rating by day and head-to-head results."""
        return _career_reply(find(Partnership, self.by, pk=id))
