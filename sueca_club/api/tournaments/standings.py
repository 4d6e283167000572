"""Routes for standings and their working, final places, adjustments and play-offs."""

from typing import Any

from django.http import HttpResponseBase
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.history import Status
from engine.outcomes import Kind, Verdict
from sueca_club.access.rights import find
from sueca_club.api.base import Serializer, View, choice_of, number, route, score
from sueca_club.api.inputs import LimitedList
from sueca_club.api.model_serializers import InputSerializer
from sueca_club.exceptions import NotFound
from sueca_club.models import Adjustment, Role, Stage, Tournament
from sueca_club.models.limits import MAX_ENTRIES
from sueca_club.queries import caching, versions
from sueca_club.queries.entries.entries import entries_by_id
from sueca_club.queries.tournaments import standings
from sueca_club.services.tournaments import rulings

AFTER = [OpenApiParameter("after", int, description="As it stood when this round ended.")]


class AfterSerializer(Serializer):
    after = number(0, default=None)


class RowSerializer(Serializer):
    place = serializers.IntegerField(help_text="Within the group.")
    shared = serializers.BooleanField()
    entry = serializers.IntegerField()
    name = serializers.CharField()
    group = serializers.IntegerField(allow_null=True)
    measures = serializers.DictField(child=serializers.IntegerField())
    above_by = serializers.CharField(allow_null=True, help_text="What puts it above the next place.")
    status = choice_of(Status)
    played = serializers.IntegerField()
    wins = serializers.IntegerField()
    draws = serializers.IntegerField()
    losses = serializers.IntegerField()
    card_points_missing = serializers.BooleanField()
    never_played = serializers.BooleanField(help_text="It left without playing or winning anything.")


class AdjustmentSerializer(InputSerializer):
    entry = number(source="entry_id")
    measure = serializers.ChoiceField(Adjustment.MEASURES, default="points")

    class Meta:
        model = Adjustment
        fields = ("id", "entry", "amount", "reason")


class PlayOffSerializer(Serializer):
    id = serializers.IntegerField()
    order = serializers.ListField(child=serializers.ListField(child=serializers.IntegerField()))


class NewPlayOffSerializer(Serializer):
    order = LimitedList(
        child=number(), min_length=1, max_length=MAX_ENTRIES, help_text="Best first. The rest stay level."
    )


class StandingsSerializer(Serializer):
    rank_by = serializers.ListField(child=serializers.CharField())
    finished = serializers.BooleanField()
    rows = RowSerializer(many=True)
    adjustments = AdjustmentSerializer(many=True)
    play_offs = PlayOffSerializer(many=True)


class OutcomeSerializer(Serializer):
    round = serializers.IntegerField()
    kind = choice_of(Kind)
    opponents = serializers.ListField(child=serializers.IntegerField())
    verdict = choice_of(Verdict, allow_null=True)
    points = serializers.IntegerField()
    rubbers = score()
    games = score()
    card_points = score()


class TermSerializer(Serializer):
    value = serializers.IntegerField()
    round = serializers.IntegerField(source="outcome.round", default=None, allow_null=True)
    strength = serializers.IntegerField(allow_null=True, help_text="The opponent's score, where it is used.")
    dummy = serializers.BooleanField()
    dropped = serializers.BooleanField()
    reason = serializers.CharField(help_text="Of an adjustment.")


class MeasureWorkingSerializer(Serializer):
    measure = serializers.CharField()
    value = serializers.IntegerField()
    skipped = serializers.BooleanField()
    terms = TermSerializer(many=True)


class WorkingSerializer(RowSerializer):
    rounds = OutcomeSerializer(many=True)
    working = MeasureWorkingSerializer(many=True)


class CrosstableRowSerializer(Serializer):
    entry = serializers.IntegerField()
    rounds = OutcomeSerializer(many=True)


class CrosstableSerializer(Serializer):
    rows = CrosstableRowSerializer(many=True)


class PlaceSerializer(Serializer):
    place = serializers.IntegerField()
    shared = serializers.BooleanField()
    entry = serializers.IntegerField()
    name = serializers.CharField()
    stage = serializers.IntegerField(help_text="The position of the last stage that it played in.")
    earns = serializers.BooleanField(help_text="Whether it can have a prize, an honour or season points.")


class PlacesSerializer(Serializer):
    final = serializers.BooleanField(help_text="Whether every stage is played out.")
    rows = PlaceSerializer(many=True)


def _with_names(rows: Any, tournament: Tournament) -> list[dict[str, Any]]:
    names = caching.cached(
        f"names.{versions.of_layout(tournament)}",
        lambda: {pk: str(entry) for pk, entry in entries_by_id(tournament).items()},
    )
    return [{**vars(row), "name": names[row.entry]} for row in rows]


class StandingsView(View):
    @route({200: StandingsSerializer, 304: None}, parameters=AFTER)
    def get(self, request: Request, id: int) -> HttpResponseBase:
        """Return the whole table of standings. Poll it with `If-None-Match`."""
        stage, after = find(Stage, self.by, pk=id), self.query_value(AfterSerializer)

        def body() -> dict[str, Any]:
            return {
                "rank_by": stage.rank_by,
                "finished": stage.finished,
                "rows": _with_names(standings.rows_of(stage, after), stage.tournament),
                "adjustments": AdjustmentSerializer(stage.adjustments.filter(struck=False), many=True).data,
                "play_offs": PlayOffSerializer(stage.play_offs.filter(struck=False), many=True).data,
            }

        return self.versioned(versions.of_tournament(stage.tournament), body)


class WorkingView(View):
    @route({200: WorkingSerializer}, parameters=AFTER)
    def get(self, request: Request, id: int, entry_id: int) -> Response:
        """Return one entry's row, with the terms of every measure."""
        stage = find(Stage, self.by, pk=id)
        table = standings.standings_of(stage, self.query_value(AfterSerializer))
        for row in _with_names((row for row in table.rows if row.entry == entry_id), stage.tournament):
            data = {**row, "rounds": table.outcomes[entry_id], "working": table.working(entry_id)}
            return Response(WorkingSerializer(data).data)
        raise NotFound


class CrosstableView(View):
    @route({200: CrosstableSerializer}, parameters=AFTER)
    def get(self, request: Request, id: int) -> HttpResponseBase:
        """Return every entry's rounds, in the order of the standings. Its own score comes first."""
        stage, after = find(Stage, self.by, pk=id), self.query_value(AfterSerializer)

        def body() -> Any:
            table = standings.standings_of(stage, after)
            rows = [{"entry": row.entry, "rounds": table.outcomes[row.entry]} for row in table.rows]
            return CrosstableSerializer({"rows": rows}).data

        return self.cached_reply(f"crosstable.{versions.of_tournament(stage.tournament)}.{id}.{after}", body)


class PlacesView(View):
    @route({200: PlacesSerializer})
    def get(self, request: Request, id: int) -> Response:
        """Return one order of places across all the stages."""
        tournament = find(Tournament, self.by, pk=id)
        final = tournament.finished or not tournament.stages.filter(finished=False).exists()
        return Response({"final": final, "rows": _with_names(standings.places_of(tournament), tournament)})


class AdjustmentsView(View):
    @route({201: AdjustmentSerializer}, AdjustmentSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Add a penalty or a bonus, which is shown with its reason."""
        find(Stage, self.by, Role.ORGANISER, pk=id)
        data = self.read(AdjustmentSerializer)
        adjustment = rulings.add_adjustment(id, self.by, data.pop("entry_id"), **data)
        return Response(AdjustmentSerializer(adjustment).data, 201)


class AdjustmentView(View):
    @route({204: None})
    def delete(self, request: Request, id: int) -> Response:
        rulings.strike_adjustment(id, self.by)
        return Response(status=204)


class PlayOffsView(View):
    @route({201: PlayOffSerializer}, NewPlayOffSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Record a play-off that settles a shared place."""
        find(Stage, self.by, Role.ORGANISER, pk=id)
        play_off = rulings.record_play_off(id, self.by, self.read(NewPlayOffSerializer)["order"])
        return Response(PlayOffSerializer(play_off).data, 201)


class PlayOffView(View):
    @route({204: None})
    def delete(self, request: Request, id: int) -> Response:
        rulings.strike_play_off(id, self.by)
        return Response(status=204)
