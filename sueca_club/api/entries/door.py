"""Sign-ups, the waiting list, check-in, payments and reserves."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from sueca_club.access.rights import find, find_listed_entry
from sueca_club.api.base import PAGING, Serializer, View, number, page_of, route
from sueca_club.api.clubs.players import PlayerRefSerializer, PlayerSerializer, player_refs, refs
from sueca_club.api.entries.entries import EntrySerializer, entry_reply
from sueca_club.api.inputs import LimitedList
from sueca_club.models import Listing, Role, SignUp, Tournament
from sueca_club.models.fields import NAME_LENGTH, PHONE_LENGTH
from sueca_club.queries.entries.door import door_count
from sueca_club.queries.entries.entries import entered_or_waiting, waiting_list
from sueca_club.services.entries import door, entries, sign_ups


class ContactSerializer(Serializer):
    phone = serializers.CharField(max_length=PHONE_LENGTH, allow_blank=True, required=False)
    meals = number(0, door.MAX_MEALS, required=False)


class DoorNotesInputSerializer(ContactSerializer):
    checked_in = serializers.BooleanField(required=False)
    paid = serializers.BooleanField(required=False)
    reserve = PlayerRefSerializer(required=False, allow_null=True)


class DoorNotesSerializer(Serializer):
    entry = serializers.IntegerField(source="pk")
    checked_in = serializers.BooleanField()
    paid = serializers.BooleanField()
    meals = serializers.IntegerField()
    phone = serializers.CharField()
    reserve = PlayerSerializer(allow_null=True)


class DoorCountSerializer(Serializer):
    entries = serializers.IntegerField()
    checked_in = serializers.IntegerField()
    unpaid = serializers.IntegerField()
    meals = serializers.IntegerField()
    waiting = serializers.IntegerField()
    places_left = serializers.IntegerField(allow_null=True)
    collected = serializers.DecimalField(15, 2)
    owed = serializers.DecimalField(15, 2)


class SignUpSerializer(ContactSerializer):
    id = serializers.IntegerField(read_only=True)
    at = serializers.DateTimeField(read_only=True)
    name = serializers.CharField(max_length=NAME_LENGTH, allow_blank=True, required=False)
    players = LimitedList(child=serializers.CharField(max_length=NAME_LENGTH), min_length=1, max_length=2)


class ApprovalSerializer(Serializer):
    players = player_refs(1, 2, required=False)


class StandingDownSerializer(Serializer):
    player = number(help_text="Who stands down, and becomes the reserve.")


class SignUpsView(View):
    @route({200: page_of(SignUpSerializer)}, parameters=PAGING)
    def get(self, request: Request, id: int) -> Response:
        """Those that wait for an answer, oldest first."""
        return self.page(find(Tournament, self.by, Role.ORGANISER, pk=id).sign_ups.all(), SignUpSerializer)

    @route({201: SignUpSerializer}, SignUpSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Anyone may, while the tournament takes sign-ups."""
        find(Tournament, self.by, pk=id)
        made = sign_ups.sign_up(id, self.by, **self.read(SignUpSerializer))
        return Response(SignUpSerializer(made).data, 201)


class SignUpView(View):
    @route({204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Decline it."""
        sign_ups.decline(id, self.by)
        return Response(status=204)


class ApproveView(View):
    @route({201: EntrySerializer}, ApprovalSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Give `players` where a name could be more than one person."""
        find(SignUp, self.by, Role.ORGANISER, pk=id)
        players = self.read(ApprovalSerializer).get("players")
        return entry_reply(sign_ups.approve(id, self.by, players and refs(players)), self.by, 201)


class WaitingListView(View):
    @route({200: page_of(EntrySerializer)}, parameters=PAGING)
    def get(self, request: Request, id: int) -> Response:
        tournament = find(Tournament, self.by, pk=id)
        return self.page(waiting_list(tournament).prefetch_related("avoid"), EntrySerializer, by=self.by)


class AdmitView(View):
    @route({200: EntrySerializer})
    def post(self, request: Request, id: int) -> Response:
        """From the waiting list, even past the cap."""
        find_listed_entry(self.by, id, Role.ORGANISER)
        return entry_reply(entries.set_listing(id, self.by, Listing.ENTERED), self.by)


class DoorView(View):
    @route({200: DoorCountSerializer})
    def get(self, request: Request, id: int) -> Response:
        tournament = find(Tournament, self.by, Role.ORGANISER, pk=id)
        return Response(DoorCountSerializer(door_count(tournament)).data)


class DoorListView(View):
    @route({200: page_of(DoorNotesSerializer)}, parameters=PAGING)
    def get(self, request: Request, id: int) -> Response:
        listed = entered_or_waiting(find(Tournament, self.by, Role.ORGANISER, pk=id))
        return self.page(listed.select_related("reserve"), DoorNotesSerializer)


class CloseCheckInView(View):
    @route({200: EntrySerializer(many=True)})
    def post(self, request: Request, id: int) -> Response:
        """Move those who have not checked in to the waiting list."""
        return entry_reply(door.close_check_in(id, self.by), self.by)


class EntryDoorView(View):
    @route({200: DoorNotesSerializer}, DoorNotesInputSerializer)
    def patch(self, request: Request, id: int) -> Response:
        find_listed_entry(self.by, id, Role.ORGANISER)
        notes = self.read(DoorNotesInputSerializer)
        if notes.get("reserve"):
            [notes["reserve"]] = refs([notes["reserve"]])
        return Response(DoorNotesSerializer(door.update_door_details(id, self.by, **notes)).data)


class BringOnReserveView(View):
    @route({200: EntrySerializer}, StandingDownSerializer)
    def post(self, request: Request, id: int) -> Response:
        find_listed_entry(self.by, id, Role.ORGANISER)
        entry = door.bring_on_reserve(id, self.by, self.read(StandingDownSerializer)["player"])
        return entry_reply(entry, self.by)
