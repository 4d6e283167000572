"""A club's memory: careers, seasons and the roll of honour."""

from typing import Any

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from sueca_club.access.rights import find
from sueca_club.api.base import PAGING, Serializer, View, number, page_of, route
from sueca_club.api.inputs import LimitedList
from sueca_club.api.tournaments.standings import PlaceSerializer
from sueca_club.models import Club, Role, Season, Tournament
from sueca_club.models.fields import NAME_LENGTH
from sueca_club.models.limits import MAX_ENTRIES
from sueca_club.queries import caching, versions
from sueca_club.queries.history.seasons import played_out, podiums, table_of, version_of_table
from sueca_club.services.history import seasons


class SeasonSerializer(Serializer):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=NAME_LENGTH)
    of_pairs = serializers.BooleanField(required=False, help_text="Rank partnerships, and not players.")
    points = LimitedList(
        child=number(0),
        required=False,
        max_length=MAX_ENTRIES,
        help_text="By place. The last goes to every later place.",
    )
    best_of = number(1, seasons.MAX_TOURNAMENTS, required=False, allow_null=True)
    least_attendance = number(1, seasons.MAX_TOURNAMENTS, required=False)
    tournaments = LimitedList(child=number(), required=False, max_length=seasons.MAX_TOURNAMENTS)

    def to_representation(self, instance: Season) -> dict[str, Any]:
        return {"id": instance.pk, **seasons.settings_of(instance)}


class EarnedSerializer(Serializer):
    tournament = serializers.IntegerField()
    place = serializers.IntegerField()
    points = serializers.IntegerField()
    counted = serializers.BooleanField()


class SeasonRowSerializer(Serializer):
    who = serializers.IntegerField(help_text="A player, or a partnership.")
    name = serializers.CharField()
    place = serializers.IntegerField(allow_null=True, help_text="Null below the least attendance.")
    shared = serializers.BooleanField()
    total = serializers.IntegerField()
    results = EarnedSerializer(many=True)


class SeasonTableSerializer(Serializer):
    rows = SeasonRowSerializer(many=True)


class HonoursSerializer(Serializer):
    tournament = serializers.IntegerField()
    name = serializers.CharField()
    date = serializers.DateField()
    places = PlaceSerializer(many=True)


class HonoursView(View):
    @route({200: page_of(HonoursSerializer)}, parameters=PAGING)
    def get(self, request: Request, slug: str) -> Response:
        """The first three of each tournament that is played out, newest first."""
        club = find(Club, self.by, slug=slug)

        def show(editions: list[Tournament]) -> Any:
            honours = [
                {
                    **vars(cup),
                    "tournament": cup.pk,
                    "places": [{**vars(one.place), "name": one.name} for one in podium],
                }
                for cup, podium in podiums(club, editions)
            ]
            return HonoursSerializer(honours, many=True).data

        def show_cached(editions: list[Tournament]) -> Any:
            key = versions.digest_of([(edition.pk, edition.version) for edition in editions])
            return caching.cached(f"honours.{key}", lambda: list(show(editions)))

        return self.page_with(played_out(club.tournaments.all()).reverse(), show_cached)


class SeasonsView(View):
    @route({200: page_of(SeasonSerializer)}, parameters=PAGING)
    def get(self, request: Request, slug: str) -> Response:
        return self.page(find(Club, self.by, slug=slug).seasons.order_by("-pk"), SeasonSerializer)

    @route({201: SeasonSerializer}, SeasonSerializer)
    def post(self, request: Request, slug: str) -> Response:
        club = find(Club, self.by, Role.ORGANISER, slug=slug)
        return Response(
            SeasonSerializer(seasons.create_season(club.pk, self.by, **self.read(SeasonSerializer))).data, 201
        )


class SeasonView(View):
    @route({200: SeasonSerializer}, SeasonSerializer)
    def patch(self, request: Request, id: int) -> Response:
        find(Season, self.by, Role.ORGANISER, pk=id)
        season = seasons.change_season(id, self.by, **self.read(SeasonSerializer, partial=True))
        return Response(SeasonSerializer(season).data)


class SeasonTableView(View):
    @route({200: SeasonTableSerializer})
    def get(self, request: Request, id: int) -> HttpResponse:
        """With what each tournament gave, and whether it counts."""
        season = find(Season, self.by, pk=id)

        def body() -> Any:
            rows = [{**vars(row), "name": str(who)} for row, who in table_of(season)]
            return SeasonTableSerializer({"rows": rows}).data

        return self.cached_reply(f"season-table.{version_of_table(season)}", body)
