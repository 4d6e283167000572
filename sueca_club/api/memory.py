"""A club's memory: careers, seasons and the roll of honour."""

from typing import Any

from django.http import HttpResponse
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from sueca_club.access import find
from sueca_club.api.base import PAGING, Shape, View, number, page_of, route
from sueca_club.api.inputs import LimitedList, short_text
from sueca_club.api.players import PlayerSerializer
from sueca_club.api.standings import PlaceSerializer
from sueca_club.input_limits import MOST_ENTRIES, MOST_MENTIONS
from sueca_club.models import Club, Partnership, Player, Role, Season, Tournament
from sueca_club.models.fields import NAME_LENGTH
from sueca_club.queries import caching
from sueca_club.queries.careers import career_of
from sueca_club.queries.digests import digest_of
from sueca_club.queries.mentions import mentions_of
from sueca_club.queries.seasons import played_out, podiums, table_of, version_of_table
from sueca_club.services import identities, seasons


class RecordSerializer(Shape):
    played = serializers.IntegerField()
    won = serializers.IntegerField()
    drawn = serializers.IntegerField()
    lost = serializers.IntegerField()
    average_points = serializers.FloatField(allow_null=True, help_text="A hand, where they were counted.")
    riscas = serializers.IntegerField()
    bandeiras = serializers.IntegerField()


class MetSerializer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    record = RecordSerializer()


class RatingPointSerializer(Shape):
    on = serializers.DateField()
    rating = serializers.IntegerField()
    uncertainty = serializers.IntegerField()


class CareerSerializer(MetSerializer):
    chart = RatingPointSerializer(many=True)
    partnerships = MetSerializer(many=True)
    opponents = MetSerializer(many=True, help_text="Players for a player, partnerships for a partnership.")


class MergeSerializer(Shape):
    duplicate = number(help_text="The record that goes.")


class MentionSerializer(Shape):
    text = serializers.CharField()
    places = serializers.ListField(child=serializers.CharField(), help_text="Such as `entry.name` or `log`.")
    doubtful = serializers.BooleanField(help_text="The name may be somebody else's here.")


class AnonymiseSerializer(Shape):
    texts = LimitedList(
        child=short_text(trim_whitespace=False),
        required=False,
        max_length=MOST_MENTIONS,
        help_text="The texts to take the name out of. By default, all that are not doubtful.",
    )


class SeasonSerializer(Shape):
    id = serializers.IntegerField(read_only=True)
    name = serializers.CharField(max_length=NAME_LENGTH)
    of_pairs = serializers.BooleanField(required=False, help_text="Rank partnerships, and not players.")
    points = LimitedList(
        child=number(0),
        required=False,
        max_length=MOST_ENTRIES,
        help_text="By place. The last goes to every later place.",
    )
    best_of = number(1, seasons.MOST_TOURNAMENTS, required=False, allow_null=True)
    least_attendance = number(1, seasons.MOST_TOURNAMENTS, required=False)
    tournaments = LimitedList(child=number(), required=False, max_length=seasons.MOST_TOURNAMENTS)

    def to_representation(self, instance: Season) -> dict[str, Any]:
        return {"id": instance.pk, **seasons.settings_of(instance)}


class EarnedSerializer(Shape):
    tournament = serializers.IntegerField()
    place = serializers.IntegerField()
    points = serializers.IntegerField()
    counted = serializers.BooleanField()


class SeasonRowSerializer(Shape):
    who = serializers.IntegerField(help_text="A player, or a partnership.")
    name = serializers.CharField()
    place = serializers.IntegerField(allow_null=True, help_text="Null below the least attendance.")
    shared = serializers.BooleanField()
    total = serializers.IntegerField()
    results = EarnedSerializer(many=True)


class SeasonTableSerializer(Shape):
    rows = SeasonRowSerializer(many=True)


class HonoursSerializer(Shape):
    tournament = serializers.IntegerField()
    name = serializers.CharField()
    date = serializers.DateField()
    places = PlaceSerializer(many=True)


def _career(who: Player | Partnership) -> Response:
    career = career_of(who)
    met = {
        name: [{"id": other.pk, "name": str(other), "record": record} for other, record in listed]
        for name, listed in (("partnerships", career.partners), ("opponents", career.opponents))
    }
    told = {"id": who.pk, "name": str(who), "record": career.record, "chart": career.chart, **met}
    return Response(CareerSerializer(told).data)


class PlayerCareerView(View):
    @route({200: CareerSerializer})
    def get(self, request: Request, id: int) -> Response:
        """Record, rating by day, partners and head-to-head."""
        return _career(find(Player, self.by, pk=id))


class PartnershipCareerView(View):
    @route({200: CareerSerializer})
    def get(self, request: Request, id: int) -> Response:
        """Record, rating by day and head-to-head."""
        return _career(find(Partnership, self.by, pk=id))


class MergeView(View):
    @route({200: PlayerSerializer}, MergeSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Take over another record of the same person. It cannot be undone."""
        find(Player, self.by, Role.ORGANISER, pk=id)
        player = identities.merge_players(id, self.by, self.read(MergeSerializer)["duplicate"])
        return Response(PlayerSerializer(player).data)


class AnonymiseView(View):
    @route({200: MentionSerializer(many=True)})
    def get(self, request: Request, id: int) -> Response:
        """The texts that hold the player's full name, anywhere in the club."""
        player = find(Player, self.by, Role.ORGANISER, pk=id)
        return Response(MentionSerializer(mentions_of(player), many=True).data)

    @route({200: PlayerSerializer}, AnonymiseSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Remove the player's name and keep their results. It cannot be undone."""
        find(Player, self.by, Role.ORGANISER, pk=id)
        texts = self.read(AnonymiseSerializer).get("texts")
        return Response(PlayerSerializer(identities.anonymise_player(id, self.by, texts)).data)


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
            key = digest_of([(edition.pk, edition.version) for edition in editions])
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
