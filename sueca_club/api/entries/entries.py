"""The entry list, and comings and goings."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.history import ByeKind, Status
from sueca_club.access.rights import VISITOR, Actor, find, find_listed_entry
from sueca_club.api.base import PAGING, IdsField, Serializer, View, number, page_of, route
from sueca_club.api.clubs.players import PlayerSerializer, player_refs, refs
from sueca_club.api.inputs import LimitedList
from sueca_club.api.previews import CORRECTING, or_preview, previewable
from sueca_club.models import Entry, Listing, Role, Stage, Tournament
from sueca_club.models.fields import NAME_LENGTH
from sueca_club.models.limits import MAX_AVOIDED, MAX_ENTRIES, MAX_TABLE_NUMBER, REASON_LENGTH
from sueca_club.queries.entries.entries import entries_of
from sueca_club.services.entries import attendance, entries

_FOR_STAFF = ("key", "avoid", "seed", "fixed_table", "reason")


class EntryInputSerializer(Serializer):
    name = serializers.CharField(
        max_length=NAME_LENGTH, allow_blank=True, required=False, help_text="A team name."
    )
    players = player_refs(0, 2, required=False)
    affiliation = serializers.CharField(max_length=NAME_LENGTH, allow_blank=True, required=False)
    seed = number(required=False, allow_null=True)
    fixed_table = number(1, MAX_TABLE_NUMBER, required=False, allow_null=True)
    avoid = LimitedList(child=number(), required=False, max_length=MAX_AVOIDED)


class EntrySerializer(Serializer):
    """`key` is shown to staff alone, and `avoid`, `seed`, `fixed_table` and `reason` with it."""

    id = serializers.IntegerField()
    tournament = serializers.IntegerField(source="tournament_id")
    number = serializers.IntegerField()
    name = serializers.CharField()
    display_name = serializers.CharField(source="__str__")
    players = PlayerSerializer(many=True)
    affiliation = serializers.CharField()
    status = serializers.ChoiceField([status.value for status in Status])
    waiting = serializers.BooleanField(help_text="It is on the waiting list, and does not play yet.")
    reason = serializers.CharField(source="status_reason", required=False)
    key = serializers.CharField(required=False)
    seed = serializers.IntegerField(allow_null=True, required=False)
    fixed_table = serializers.IntegerField(allow_null=True, required=False)
    avoid = IdsField(required=False)

    def to_representation(self, instance: Entry) -> dict[str, Any]:
        """Leaves the private fields out unless the context says that `by` is on the club's staff."""
        by = self.context.get("by", VISITOR)
        private = () if by.has(Role.SCORER, instance.tournament.club_id) else _FOR_STAFF
        return {
            name: value for name, value in super().to_representation(instance).items() if name not in private
        }


def entry_reply(entries: Entry | list[Entry], by: Actor, status: int = 200) -> Response:
    return Response(EntrySerializer(entries, many=isinstance(entries, list), context={"by": by}).data, status)


class LotSerializer(Serializer):
    players = player_refs(2, MAX_ENTRIES)


class StatusSerializer(Serializer):
    status = serializers.ChoiceField([status.value for status in Status])
    reason = serializers.CharField(max_length=REASON_LENGTH, allow_blank=True, default="")
    keep_walkovers = serializers.BooleanField(
        default=False, help_text="On reinstating in a league: walkovers in rounds already played stand."
    )


class AbsenceSerializer(Serializer):
    entry = number()
    round = number()
    kind = serializers.ChoiceField([ByeKind.ABSENT.value, ByeKind.EXCUSED.value], allow_null=True)


def _entry_input(view: View) -> dict[str, Any]:
    data = view.read(EntryInputSerializer)
    return {**data, "players": refs(data["players"])} if "players" in data else data


class EntriesView(View):
    @route({200: page_of(EntrySerializer)}, parameters=PAGING)
    def get(self, request: Request, id: int) -> Response:
        tournament = find(Tournament, self.by, pk=id)
        return self.page(entries_of(tournament).prefetch_related("avoid"), EntrySerializer, by=self.by)

    @route({201: EntrySerializer}, EntryInputSerializer)
    def post(self, request: Request, id: int) -> Response:
        """A name makes a new player. With no players, the entry is unrated. Past the cap, it waits."""
        find(Tournament, self.by, Role.ORGANISER, pk=id)
        return entry_reply(entries.add_entry(id, self.by, **_entry_input(self)), self.by, 201)


class EntriesByLotView(View):
    @route({201: EntrySerializer(many=True)}, LotSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Draw partners by lot, and enter the pairs."""
        find(Tournament, self.by, Role.ORGANISER, pk=id)
        entered = entries.add_entries_by_lot(id, self.by, refs(self.read(LotSerializer)["players"]))
        return entry_reply(entered, self.by, 201)


class EntryView(View):
    @route({200: EntrySerializer})
    def get(self, request: Request, id: int) -> Response:
        return entry_reply(find_listed_entry(self.by, id), self.by)

    @route({200: EntrySerializer}, EntryInputSerializer)
    def patch(self, request: Request, id: int) -> Response:
        """Other `players` are a substitution: the entry keeps its points; ratings go to who played."""
        find_listed_entry(self.by, id, Role.ORGANISER)
        return entry_reply(entries.change_entry(id, self.by, **_entry_input(self)), self.by)

    @route({204: None})
    def delete(self, request: Request, id: int) -> Response:
        """Only before it has been in a published round. After that, withdraw it."""
        entries.set_listing(id, self.by, Listing.OFF)
        return Response(status=204)


class EntryKeyView(View):
    @route({200: EntrySerializer})
    def post(self, request: Request, id: int) -> Response:
        """Replace a lost key."""
        return entry_reply(entries.replace_key(id, self.by), self.by)


class EntryStatusView(View):
    @route({200: or_preview(EntrySerializer)}, StatusSerializer, CORRECTING)
    @previewable(Entry, Role.ORGANISER)
    def put(self, request: Request, id: int) -> Response:
        """Withdraw, disqualify or reinstate."""
        find(Entry, self.by, Role.ORGANISER, pk=id, removed=False)
        data = self.read(StatusSerializer)
        entry = attendance.set_status(
            id,
            self.by,
            Status(data["status"]),
            data["reason"],
            set_aside=self.set_aside,
            keep_walkovers=data["keep_walkovers"],
        )
        return entry_reply(entry, self.by)


class AbsencesView(View):
    @route({204: None}, AbsenceSerializer)
    def put(self, request: Request, id: int) -> Response:
        """Leave an entry out of a round to come, or excuse one that it missed. A null kind cancels."""
        find(Stage, self.by, Role.ORGANISER, pk=id)
        data = self.read(AbsenceSerializer)
        attendance.set_absence(
            id, self.by, data["entry"], data["round"], data["kind"] and ByeKind(data["kind"])
        )
        return Response(status=204)
