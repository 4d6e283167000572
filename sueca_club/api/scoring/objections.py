"""Routes for confirming a sheet, and for objections to it."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from sueca_club.access.rights import find_match_to_score
from sueca_club.api.base import Serializer, number, route
from sueca_club.api.previews import CORRECTING, previewable
from sueca_club.api.scoring.matches import (
    SCORING,
    SIDE,
    WRITTEN,
    HandValuesSerializer,
    SheetView,
    hand_from,
    sheet_reply,
)
from sueca_club.models import Match
from sueca_club.models.limits import KEY_LENGTH
from sueca_club.services.scoring import confirmations


class ConfirmSerializer(Serializer):
    revision = number(0, required=False, allow_null=True, help_text="Of the sheet that is being confirmed.")
    end_objections = serializers.BooleanField(
        default=True, help_text="If false, a disputed sheet is refused, and its objections stay open."
    )


class NewDisputeSerializer(Serializer):
    hand = HandValuesSerializer(required=False, help_text="Your version of that hand.")
    key = serializers.CharField(max_length=KEY_LENGTH, default="", help_text="Makes it safe to send again.")
    revision = number(0, required=False, allow_null=True, help_text="The sheet's revision, as last seen.")
    number = number(required=False)


class ConfirmView(SheetView):
    @route(WRITTEN, ConfirmSerializer, CORRECTING)
    @previewable(Match)
    def post(self, request: Request, id: int) -> Response:
        """Make a finished sheet count. From staff, it also overrules every objection."""
        find_match_to_score(self.by, id)
        data = self.read(ConfirmSerializer)
        return sheet_reply(confirmations.confirm(id, self.by, **data, set_aside=self.set_aside))


class DisputeView(SheetView):
    @route(WRITTEN, NewDisputeSerializer, [SIDE])
    @previewable(Match)
    def post(self, request: Request, id: int) -> Response:
        """Object to the sheet, or to one hand. The other side and the desk both see it."""
        find_match_to_score(self.by, id)
        data = self.read(NewDisputeSerializer)
        claim = hand_from(data["hand"]) if "hand" in data else None
        sheet = confirmations.raise_objection(
            id, self.by, data.get("number"), claim, key=data["key"], revision=data.get("revision")
        )
        return sheet_reply(sheet)

    @route(WRITTEN, parameters=[SIDE])
    @previewable(Match)
    def delete(self, request: Request, id: int) -> Response:
        """Withdraw the first objection, if it is the caller's own."""
        return sheet_reply(confirmations.dismiss_objection(id, self.by, set_aside=self.set_aside))


class DisputeAcceptView(SheetView):
    @route(WRITTEN, parameters=SCORING)
    @previewable(Match)
    def post(self, request: Request, id: int) -> Response:
        """Agree with the first objection: the hand becomes that version."""
        return sheet_reply(confirmations.accept_objection(id, self.by, set_aside=self.set_aside))


class ObjectionView(SheetView):
    @route(WRITTEN, parameters=SCORING)
    @previewable(Match)
    def delete(self, request: Request, id: int, objection_id: int) -> Response:
        """End this objection and leave the sheet as it is. Its side withdraws it, or staff overrule it."""
        sheet = confirmations.dismiss_objection(id, self.by, objection_id, set_aside=self.set_aside)
        return sheet_reply(sheet)


class ObjectionAcceptView(SheetView):
    @route(WRITTEN, parameters=SCORING)
    @previewable(Match)
    def post(self, request: Request, id: int, objection_id: int) -> Response:
        """Agree with this objection: the hand becomes that version."""
        sheet = confirmations.accept_objection(id, self.by, objection_id, set_aside=self.set_aside)
        return sheet_reply(sheet)
