"""Routes for friendly matches, which belong to no tournament."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from sueca_club.access.rights import find
from sueca_club.api.base import Serializer, View, paged_route, route
from sueca_club.api.clubs.players import player_list, to_player_refs
from sueca_club.api.scoring.sheets import MatchSerializer, SheetSerializer
from sueca_club.api.tournaments.stages import RulesField
from sueca_club.models import Club, Role
from sueca_club.queries.rounds.rounds import friendlies_of
from sueca_club.queries.scoring.sheets import sheet_of
from sueca_club.services.scoring import friendlies


class NewFriendlySerializer(Serializer):
    players_a = player_list(2, 2)
    players_b = player_list(2, 2)
    rules = RulesField(default="classic")


class FriendlySerializer(SheetSerializer):
    key = serializers.CharField(help_text="Scores this match, as `Authorization: Entry <key>`.")


class FriendliesView(View):
    @paged_route(MatchSerializer)
    def get(self, request: Request, slug: str) -> Response:
        """List the club's friendlies, newest first."""
        return self.page(friendlies_of(find(Club, self.by, slug=slug)), MatchSerializer)

    @route({201: FriendlySerializer}, NewFriendlySerializer)
    def post(self, request: Request, slug: str) -> Response:
        """Start a match outside any tournament. For staff."""
        club = find(Club, self.by, Role.SCORER, slug=slug)
        data = self.read(NewFriendlySerializer)
        sides = to_player_refs(data["players_a"]), to_player_refs(data["players_b"])
        match = friendlies.start_friendly(club.pk, self.by, *sides, data["rules"])
        return Response(FriendlySerializer(sheet_of(match)).data, 201)
