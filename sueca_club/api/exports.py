"""Prizes, and results to pass on: as text, a picture, spreadsheets and a calendar."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from sueca_club.access.rights import find
from sueca_club.api.base import Serializer, View, number, route
from sueca_club.api.inputs import validated
from sueca_club.exports import ical, picture, spreadsheets
from sueca_club.exports.downloads import CONTENT_TYPES
from sueca_club.exports.picture_layout import pages_of
from sueca_club.exports.summary import link_from_home, summary_of
from sueca_club.models import Role, Tournament


class SummarySerializer(Serializer):
    final = serializers.BooleanField()
    text = serializers.CharField()
    pictures = serializers.IntegerField(help_text="How many pages of the picture hold everything.")


class FormatSerializer(Serializer):
    format = serializers.ChoiceField(spreadsheets.FORMATS, default="csv")


class PictureQuerySerializer(Serializer):
    page = number(default=None, help_text="Without it, a large field is cut to the top of each part.")


class FeedQuerySerializer(Serializer):
    entry = number(default=None, help_text="This entry's matches alone.")


class SummaryView(View):
    @route({200: SummarySerializer})
    def get(self, request: Request, id: int) -> Response:
        """Standings, prizes, latest results and next fixtures, as text for a chat group."""
        tournament = find(Tournament, self.by, pk=id)
        summary = summary_of(tournament)
        text = summary.as_text(link_from_home(tournament, request.build_absolute_uri("/")))
        return Response({"final": summary.final, "text": text, "pictures": len(pages_of(summary))})


def _files(*extensions: str) -> dict[Any, Any]:
    kinds = (CONTENT_TYPES[extension].partition(";")[0] for extension in extensions)
    return {**{(200, kind): OpenApiTypes.BINARY for kind in kinds}, 304: None}


class _FileView(View):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # A client that accepts only the file's own type is not refused. Errors are still JSON.
        return super().perform_content_negotiation(request, force=True)

    def asked(self, shape: type[Serializer]) -> Any:
        """The value of the query's one parameter."""
        [value] = validated(shape(data=self.request.query_params)).values()
        return value


class PictureView(_FileView):
    @route(_files("png"), parameters=[PictureQuerySerializer])
    def get(self, request: Request, id: int) -> HttpResponse:
        """Standings, latest results and next fixtures, with today's date."""
        tournament = find(Tournament, self.by, pk=id)
        return picture.picture(tournament, self.asked(PictureQuerySerializer)).response(request)


class IcalView(_FileView):
    @route(_files("ics"), parameters=[FeedQuerySerializer])
    def get(self, request: Request, id: int) -> HttpResponse:
        """An all-day event for each published match that has a date."""
        return ical.feed(find(Tournament, self.by, pk=id), self.asked(FeedQuerySerializer)).response(request)


class _ExportView(_FileView):
    subject: str

    @route(_files(*spreadsheets.FORMATS), parameters=[FormatSerializer])
    def get(self, request: Request, id: int) -> HttpResponse:
        """A spreadsheet. An organiser's entries also have the waiting list and what the door keeps."""
        tournament = find(Tournament, self.by, pk=id)
        door = self.subject == "entries" and self.by.has(Role.ORGANISER, tournament.club_id)
        return spreadsheets.export(
            tournament, self.subject, self.asked(FormatSerializer), door=door
        ).response(request)


class StandingsExportView(_ExportView):
    subject = "standings"


class ResultsExportView(_ExportView):
    subject = "results"


class EntriesExportView(_ExportView):
    subject = "entries"
