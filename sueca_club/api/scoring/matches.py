"""Routes for a match's score sheet: its hands and its result."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.errors import RuleError
from engine.match import Ending, Sheet
from engine.play import Played
from engine.scoring import Hand, Side, Worth, points_of_a
from engine.slips import Slip
from sueca_club.access.rights import find, find_match_to_score
from sueca_club.api.base import Serializer, View, choice_of, number, route, score
from sueca_club.api.errors import ErrorSerializer
from sueca_club.api.inputs import DayField, LimitedList, MomentField
from sueca_club.api.model_serializers import InputSerializer
from sueca_club.api.previews import CORRECTING, or_preview, previewable
from sueca_club.api.scoring.sheets import PlaySerializer, SheetSerializer, serialize_sheet
from sueca_club.exceptions import Invalid, Refusal
from sueca_club.models import Match, Role
from sueca_club.models.limits import KEY_LENGTH, MAX_NUMBER
from sueca_club.queries import versions
from sueca_club.queries.scoring.sheets import MatchSheet, replay_of, sheet_of
from sueca_club.services.rounds import calendars
from sueca_club.services.scoring import hands, results
from sueca_club.wording.errors import refusal_for

MAX_QUEUED_HANDS = 100
_HAND_FIELDS = ("play", "points_a", "points_b", "revoke_by", "won_by")
_SIDES = [side.value for side in Side]


class _RevisionSerializer(Serializer):
    revision = number(0, required=False, allow_null=True, help_text="The sheet's revision, as last seen.")


class HandValuesSerializer(_RevisionSerializer):
    """Card points, or `revoke_by`, or `won_by` with `worth`."""

    points_a = number(-MAX_NUMBER, required=False, allow_null=True)
    points_b = number(-MAX_NUMBER, required=False, allow_null=True)
    all_tricks = serializers.BooleanField(required=False)
    revoke_by = choice_of(Side, required=False, allow_null=True)
    won_by = choice_of(Side, required=False, allow_null=True)
    worth = choice_of(Worth, required=False, allow_null=True)


class HandOrPlaySerializer(HandValuesSerializer):
    """Card points, or `revoke_by`, or `won_by` with `worth`, or the whole `play`, which the server scores."""

    play = PlaySerializer(required=False, allow_null=True)


class NewHandSerializer(HandOrPlaySerializer):
    key = serializers.CharField(max_length=KEY_LENGTH, trim_whitespace=False, help_text="Unique in a match.")
    rubber = number(required=False, allow_null=True, help_text="To complete one that a correction reopened.")
    played_at = MomentField(required=False, allow_null=True, help_text="By default, and at the latest, now.")
    number = number(help_text="Its place among the match's live hands, from 1.")


class QueuedHandsSerializer(Serializer):
    hands = LimitedList(child=NewHandSerializer(), min_length=1, max_length=MAX_QUEUED_HANDS)


class HandKeySerializer(Serializer):
    key = serializers.CharField(max_length=KEY_LENGTH, trim_whitespace=False)


class ResultSerializer(_RevisionSerializer):
    """A slip (`games`, `card_points` or both), or one of the other three. A slip may add `time_called`."""

    games = LimitedList(child=score(), required=False, min_length=1, max_length=100)
    card_points = score(required=False)
    no_show = serializers.ChoiceField([*_SIDES, "both"], required=False)
    retired = choice_of(Side, required=False)
    time_called = serializers.BooleanField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        slip = attrs.get("games") or attrs.get("card_points")
        endings = slip or attrs.get("time_called"), attrs.get("no_show"), attrs.get("retired")
        if sum(map(bool, endings)) != 1:
            detail = _("Give a final score, or one of no_show, retired and time_called.")
            raise serializers.ValidationError(detail)
        return attrs


class MatchDateSerializer(InputSerializer):
    """Give `date`, or `awaits_date`. With no `time` or `venue` of its own, a match has its round's."""

    date = DayField(allow_null=True, required=False)

    class Meta:
        model = Match
        fields = tuple(Match.UNMOVED)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "date" not in attrs and not attrs.get("awaits_date"):
            raise serializers.ValidationError(
                {"date": self.fields["date"].error_messages["required"]}, "required"
            )
        return attrs


class SheetConflictSerializer(ErrorSerializer):
    match = SheetSerializer(help_text="The sheet as it stands.")


SIDE = OpenApiParameter("side", str, enum=_SIDES, description="With a friendly's key: which side this is.")
SCORING = [*CORRECTING, SIDE]
WRITTEN = {200: or_preview(SheetSerializer), 409: SheetConflictSerializer}


def hand_from(data: Mapping[str, Any]) -> Hand:
    revoke_by, won_by, worth = map(data.get, ("revoke_by", "won_by", "worth"))
    points = points_of_a(data.get("points_a"), data.get("points_b"))
    without_points = revoke_by and Side(revoke_by), won_by and Side(won_by), worth and Worth(worth)
    return Hand(points, data.get("all_tricks", False), *without_points)


def _result_from(data: Mapping[str, Any]) -> Sheet:
    if data.get("no_show") == "both":
        return Sheet(ending=Ending.DOUBLE_NO_SHOW)
    if side := data.get("no_show"):
        return Sheet(ending=Ending.WALKOVER, at_fault=Side(side))
    if side := data.get("retired"):
        return Sheet(ending=Ending.RETIREMENT, at_fault=Side(side))
    points = data.get("card_points")
    return Sheet(
        ending=Ending.TIME_CALLED if data.get("time_called") else Ending.TYPED,
        slip=Slip(tuple(map(tuple, data.get("games", ()))), points and tuple(points)),
    )


def sheet_reply(sheet: MatchSheet, status: int = 200) -> Response:
    return Response(serialize_sheet(sheet), status)


class SheetView(View):
    """The base of the routes that change a score sheet. A 409 from them carries the sheet as it stands."""

    _sent: dict[str, Any] = {}

    def blamed_field(self) -> str | None:
        score_fields = (*_HAND_FIELDS, "games", "card_points")
        return next((name for name in score_fields if name in self._sent), "non_field_errors")

    def read(self, serializer_class: type[Serializer], *, partial: bool = False) -> dict[str, Any]:
        self._sent = super().read(serializer_class, partial=partial)
        return self._sent

    @contextmanager
    def checking_rights_first(self) -> Iterator[None]:
        """Read the input inside. If it is bad, a caller who may not score the match is told that instead.

        Good input is left to the service's own check, which spares every hand a wide query.
        """
        try:
            yield
        except Exception:
            find_match_to_score(self.by, self.kwargs["id"])
            raise

    def hand_or_play(self, data: Mapping[str, Any]) -> Hand | Played:
        if not data.get("play"):
            return hand_from(data)
        if any(data.get(name) is not None for name in _HAND_FIELDS if name != "play"):
            raise Invalid("hand_unclear", _("Give the play or its score, not both."), "play")
        return replay_of(data["play"], find_match_to_score(self.by, self.kwargs["id"]).rules)

    def add_hand(self, hand: Hand | Played, data: Mapping[str, Any]) -> tuple[MatchSheet, bool]:
        sent: dict[str, Any] = {
            name: data.get(name) for name in ("key", "number", "revision", "rubber", "played_at")
        }
        return hands.add_hand(self.kwargs["id"], self.by, hand, **sent, set_aside=self.set_aside)

    def conflict_extras(self) -> dict[str, Any]:
        return {"match": serialize_sheet(sheet_of(find(Match, self.by, pk=self.kwargs["id"])))}


class MatchView(View):
    @route({200: SheetSerializer, 304: None})
    def get(self, request: Request, id: int) -> HttpResponseBase:
        """Return the match's sheet. Poll it with `If-None-Match`."""
        match = find(Match, self.by, pk=id)
        return self.versioned(versions.of_match(match), lambda: serialize_sheet(sheet_of(match)))

    @route({200: SheetSerializer}, MatchDateSerializer)
    def patch(self, request: Request, id: int) -> Response:
        """Postpone the match. A null date puts it back on its round's day."""
        find(Match, self.by, Role.SCORER, pk=id)
        data = self.read(MatchDateSerializer)
        return sheet_reply(sheet_of(calendars.move_match(id, self.by, data.pop("date", None), **data)))


class HandsView(SheetView):
    @route({201: SheetSerializer, **WRITTEN}, NewHandSerializer, SCORING)
    @previewable(Match)
    def post(self, request: Request, id: int) -> Response:
        """Add a hand. Sending it again answers 200. Each 409 carries the sheet under `match`."""
        with self.checking_rights_first():
            data = self.read(NewHandSerializer)
            hand = self.hand_or_play(data)
        sheet, added = self.add_hand(hand, data)
        return sheet_reply(sheet, 201 if added else 200)


class QueuedHandsView(SheetView):
    @route({201: SheetSerializer, **WRITTEN}, QueuedHandsSerializer, SCORING)
    @previewable(Match)
    def post(self, request: Request, id: int) -> Response:
        """Add several hands in order, as `hands/` would. If one is refused, `fields` names it; none stays."""
        find_match_to_score(self.by, id)
        queued, outcomes = self.read(QueuedHandsSerializer)["hands"], []
        with transaction.atomic():
            for index, data in enumerate(queued):
                try:
                    outcomes.append(self.add_hand(self.hand_or_play(data), data))
                except (RuleError, Refusal) as error:
                    refusal = refusal_for(error)
                    refusal.field = f"hands.{index}"
                    raise refusal from None
        return sheet_reply(outcomes[-1][0], 201 if any(added for _sheet, added in outcomes) else 200)


class HandCancelView(SheetView):
    @route(WRITTEN, HandKeySerializer, CORRECTING)
    @previewable(Match)
    def post(self, request: Request, id: int) -> Response:
        """Take back the hand that was sent with a key, whether or not it has arrived yet."""
        find_match_to_score(self.by, id)
        key = self.read(HandKeySerializer)["key"]
        return sheet_reply(hands.cancel_hand(id, self.by, key, set_aside=self.set_aside))


class HandView(SheetView):
    @route(WRITTEN, HandOrPlaySerializer, CORRECTING)
    @previewable(Match)
    def patch(self, request: Request, id: int, hand_id: int) -> Response:
        """Correct a hand. `all_tricks` or `worth` alone changes just that; anything else replaces it."""
        match = find_match_to_score(self.by, id)
        data = self.read(HandOrPlaySerializer)
        if not any(data.get(name) is not None for name in _HAND_FIELDS):
            data = asdict(hands.live_hand(sheet_of(match), hand_id).value) | data
        hand, revision = self.hand_or_play(data), data.get("revision")
        sheet = hands.correct_hand(id, hand_id, self.by, hand, revision=revision, set_aside=self.set_aside)
        return sheet_reply(sheet)

    @route(WRITTEN, parameters=CORRECTING)
    @previewable(Match)
    def delete(self, request: Request, id: int, hand_id: int) -> Response:
        """Strike a hand out. Its key stays used, so a phone that sends it again changes nothing."""
        return sheet_reply(hands.strike_hand(id, hand_id, self.by, set_aside=self.set_aside))


class ResultView(SheetView):
    @route(WRITTEN, ResultSerializer, CORRECTING)
    @previewable(Match)
    def put(self, request: Request, id: int) -> Response:
        """End the match, or correct how it ended. Its hands are kept."""
        find_match_to_score(self.by, id)
        data = self.read(ResultSerializer)
        result, revision = _result_from(data), data.get("revision")
        sheet = results.set_result(id, self.by, result, revision=revision, set_aside=self.set_aside)
        return sheet_reply(sheet)

    @route(WRITTEN, parameters=CORRECTING)
    @previewable(Match)
    def delete(self, request: Request, id: int) -> Response:
        """Take the result back, so that the hands count again. A pair can take back its own slip."""
        return sheet_reply(results.set_result(id, self.by, Sheet(), set_aside=self.set_aside))
