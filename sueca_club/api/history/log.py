"""The log of changes, and undoing one."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from sueca_club.access.rights import find
from sueca_club.api.base import PAGING, Serializer, View, page_of, route
from sueca_club.api.previews import CORRECTING, PreviewSerializer, previewable
from sueca_club.models import Club, LogEntry, Role, Tournament
from sueca_club.queries.history.log import log_of
from sueca_club.services.history import undo


class LogLineSerializer(Serializer):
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


class UndoView(View):
    @route({204: None, 200: PreviewSerializer}, parameters=CORRECTING)
    @previewable(LogEntry, Role.ORGANISER)
    def post(self, request: Request, id: int) -> Response:
        """Take back the whole action that the line belongs to. Refused if that has changed again since."""
        find(LogEntry, self.by, Role.ORGANISER, pk=id)
        undo.undo(id, self.by, set_aside=self.set_aside)
        return Response(status=204)
