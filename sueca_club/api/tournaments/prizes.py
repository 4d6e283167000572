"""A tournament's prizes."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from sueca_club.access.rights import find
from sueca_club.api.base import IdsField, Serializer, View, number, route
from sueca_club.api.inputs import LimitedList
from sueca_club.models import Role, Tournament
from sueca_club.models.fields import NAME_LENGTH
from sueca_club.models.prizes import PRIZE_LENGTH
from sueca_club.queries.tournaments.results import awarded, is_over
from sueca_club.services.tournaments import prizes


class PrizeInputSerializer(Serializer):
    """One of `place`, `last` and `title` says what it is for."""

    place = number(1, prizes.LOWEST_PLACE, required=False, allow_null=True)
    last = serializers.BooleanField(required=False)
    title = serializers.CharField(max_length=NAME_LENGTH, allow_blank=True, required=False)
    text = serializers.CharField(max_length=PRIZE_LENGTH, allow_blank=True, required=False)
    winner = number(required=False, allow_null=True, help_text="The entry named for an award with a title.")


class PrizesInputSerializer(Serializer):
    prizes = LimitedList(child=PrizeInputSerializer(), max_length=prizes.MAX_PRIZES)


class PrizeSerializer(Serializer):
    place = serializers.IntegerField(source="prize.place", allow_null=True)
    last = serializers.BooleanField(source="prize.last")
    title = serializers.CharField(source="prize.title")
    text = serializers.CharField(source="prize.text")
    winner = serializers.SerializerMethodField(help_text="The entry named for an award with a title.")
    entries = IdsField(source="winners", help_text="Who has won it. Several share it.")

    def get_winner(self, one: Any) -> int | None:
        return one.winners[0].pk if one.prize.title and one.winners else None


class PrizesSerializer(Serializer):
    final = serializers.BooleanField(help_text="Whether the tournament is over, and places have winners.")
    prizes = PrizeSerializer(many=True)


def _prizes(tournament: Tournament) -> Response:
    return Response(PrizesSerializer({"final": is_over(tournament), "prizes": awarded(tournament)}).data)


class PrizesView(View):
    @route({200: PrizesSerializer})
    def get(self, request: Request, id: int) -> Response:
        return _prizes(find(Tournament, self.by, pk=id))

    @route({200: PrizesSerializer}, PrizesInputSerializer)
    def put(self, request: Request, id: int) -> Response:
        """Replace the whole list, also in a finished tournament."""
        find(Tournament, self.by, Role.ORGANISER, pk=id)
        offers = [prizes.Offer(**one) for one in self.read(PrizesInputSerializer)["prizes"]]
        return _prizes(prizes.set_prizes(id, self.by, offers))
