"""Prizes, and results to pass on: as text, a picture, spreadsheets and a calendar."""

from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from sueca_club.access import find
from sueca_club.api.base import IdsField, Shape, View, number, route
from sueca_club.api.inputs import LimitedList, validated
from sueca_club.exchange import exports, ical, picture
from sueca_club.exchange.downloads import CONTENT_TYPES
from sueca_club.exchange.picture_layout import pages_of
from sueca_club.exchange.summary import link_from_home, summary_of
from sueca_club.models import Role, Tournament
from sueca_club.models.fields import NAME_LENGTH
from sueca_club.models.prizes import PRIZE_LENGTH
from sueca_club.queries.results import awarded, is_over
from sueca_club.services import prizes


class PrizeInputSerializer(Shape):
    """One of `place`, `last` and `title` says what it is for."""

    place = number(1, prizes.LOWEST_PLACE, required=False, allow_null=True)
    last = serializers.BooleanField(required=False)
    title = serializers.CharField(max_length=NAME_LENGTH, allow_blank=True, required=False)
    text = serializers.CharField(max_length=PRIZE_LENGTH, allow_blank=True, required=False)
    winner = number(required=False, allow_null=True, help_text="The entry named for an award with a title.")


class PrizesInputSerializer(Shape):
    prizes = LimitedList(child=PrizeInputSerializer(), max_length=prizes.MOST_PRIZES)


class PrizeSerializer(Shape):
    place = serializers.IntegerField(source="prize.place", allow_null=True)
    last = serializers.BooleanField(source="prize.last")
    title = serializers.CharField(source="prize.title")
    text = serializers.CharField(source="prize.text")
    winner = serializers.SerializerMethodField(help_text="The entry named for an award with a title.")
    entries = IdsField(source="winners", help_text="Who has won it. Several share it.")

    def get_winner(self, one: Any) -> int | None:
        return one.winners[0].pk if one.prize.title and one.winners else None


class PrizesSerializer(Shape):
    final = serializers.BooleanField(help_text="Whether the tournament is over, and places have winners.")
    prizes = PrizeSerializer(many=True)


class SummarySerializer(Shape):
    final = serializers.BooleanField()
    text = serializers.CharField()
    pictures = serializers.IntegerField(help_text="How many pages of the picture hold everything.")


class FormatSerializer(Shape):
    format = serializers.ChoiceField(exports.FORMATS, default="csv")


class PictureQuerySerializer(Shape):
    page = number(default=None, help_text="Without it, a large field is cut to the top of each part.")


class FeedQuerySerializer(Shape):
    entry = number(default=None, help_text="This entry's matches alone.")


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

    def asked(self, shape: type[Shape]) -> Any:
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

    @route(_files(*exports.FORMATS), parameters=[FormatSerializer])
    def get(self, request: Request, id: int) -> HttpResponse:
        """A spreadsheet. An organiser's entries also have the waiting list and what the door keeps."""
        tournament = find(Tournament, self.by, pk=id)
        door = self.subject == "entries" and self.by.has(Role.ORGANISER, tournament.club_id)
        return exports.export(tournament, self.subject, self.asked(FormatSerializer), door=door).response(
            request
        )


class StandingsExportView(_ExportView):
    subject = "standings"


class ResultsExportView(_ExportView):
    subject = "results"


class EntriesExportView(_ExportView):
    subject = "entries"
