"""What a phone at the table needs: its pair's evening in one reply, and confirming or disputing a sheet."""

from typing import Any

from django.db.models import Sum
from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.history import Status
from sueca_club.access import Actor, find, find_match_to_score
from sueca_club.api.base import Shape, View, number, route
from sueca_club.api.clubs import WordsSerializer
from sueca_club.api.corrections import CORRECTING
from sueca_club.api.matches import WRITTEN, HandValuesSerializer, SheetView, hand_from
from sueca_club.api.sheets import SIDES, SheetSerializer
from sueca_club.models import ConfirmedBy, Entry, Match, Round
from sueca_club.queries import versions
from sueca_club.queries.rounds import public_rounds, seated
from sueca_club.queries.sheets import sheet_of
from sueca_club.queries.standings import places_of, rows_of
from sueca_club.refusals import Forbidden, NotSignedIn
from sueca_club.services import confirmations
from sueca_club.services.scoring_rights import is_built_on, is_due


class SeatSerializer(Shape):
    sheet = SheetSerializer()
    side = serializers.ChoiceField(SIDES, help_text="The key's own. In a friendly, a.")
    open = serializers.BooleanField(help_text="Whether the key may still change this sheet.")
    needs_card_points = serializers.BooleanField()
    in_league = serializers.BooleanField(help_text="Whether its round is part of a calendar.")


class PadSerializer(Shape):
    owner = serializers.CharField(help_text="Names the pair or friendly, and outlives a change of key.")
    name = serializers.CharField()
    tournament = serializers.IntegerField(allow_null=True)
    title = serializers.CharField()
    words = WordsSerializer()
    confirmed_by = serializers.ChoiceField(ConfirmedBy.values)
    status = serializers.ChoiceField([status.value for status in Status])
    over = serializers.BooleanField(help_text="Every stage is played out, and the place is final.")
    place = serializers.IntegerField(allow_null=True)
    shared = serializers.BooleanField()
    bye = serializers.IntegerField(allow_null=True, help_text="The round, if it sits the latest one out.")
    next = SeatSerializer(allow_null=True, help_text="The match to play, now or on a later day.")
    last = SeatSerializer(allow_null=True, help_text="The match that it finished most recently.")


class ConfirmSerializer(Shape):
    revision = number(0, required=False, allow_null=True, help_text="Of the sheet that is being confirmed.")


class NewDisputeSerializer(Shape):
    hand = HandValuesSerializer(required=False, help_text="Your version of that hand.")
    number = number(required=False)


def _seat(match_id: int | None, by: Actor) -> dict[str, Any] | None:
    if match_id is None:
        return None
    match = find(Match, by, pk=match_id)
    sheet, round_ = sheet_of(match), match.round
    locked = round_ and round_.stage.tournament.finished
    return {
        "sheet": sheet,
        "side": (by.entry and match.side_of(by.entry.pk)) or "a",
        "open": not locked
        and (not is_built_on(match) if match.finished else match.begun or is_due(match, by)),
        "needs_card_points": match.needs_card_points,
        "in_league": bool(round_ and round_.stage.system.calendar),
    }


def _of_friendly(match: Match, by: Actor) -> dict[str, Any]:
    seat = _seat(match.pk, by)
    return {
        "owner": f"match {match.pk}",
        "name": str(match),
        "tournament": None,
        "title": match.club.name,
        "words": match.club.words,
        "confirmed_by": ConfirmedBy.NOBODY,
        "status": Status.ACTIVE,
        "over": match.finished,
        "place": None,
        "shared": False,
        "bye": None,
        "next": None if match.finished else seat,
        "last": seat if match.finished else None,
    }


def _next_match(entry: Entry, by: Actor) -> int | None:
    """One that is begun, else the first that is open for play, else the first to come."""
    waiting = seated(entry).filter(round__state=Round.State.PUBLISHED, finished=False)
    matches = list(waiting.select_related("round__stage", "club").order_by("round__stage", "round__number"))
    today = timezone.localdate(timezone=entry.tournament.club.zone)

    def turn(match: Match) -> tuple[bool, bool, Any]:
        day = match.date or (match.round.date if match.round else None) or today
        # Tonight's match comes before one that is overdue.
        return not match.begun, day != today, max(day, today)

    return min(matches, key=turn).pk if matches else None


def _of_entry(entry: Entry, by: Actor) -> dict[str, Any]:
    tournament = entry.tournament
    begun = tournament.stages.filter(
        participants__entry=entry, rounds__number=1, rounds__state__in=Round.PUBLIC
    )
    stage, row, bye = begun.last(), None, None
    over = tournament.finished or not tournament.stages.filter(finished=False).exists()
    if stage:
        rows: Any = places_of(tournament) if over else () if stage.system.bracket else rows_of(stage)
        row = next((row for row in rows if row.entry == entry.pk), None)
        latest = public_rounds(stage).count()
        if not stage.finished and not stage.system.calendar:
            bye = latest if stage.byes.filter(entry=entry, round_number=latest).exists() else None
    played = seated(entry).filter(finished=True, round__state__in=Round.PUBLIC)
    # One that still waits for an answer stays in view.
    last = (
        played.order_by("counts", "forfeited", "-played_on", "-play_order", "-pk")
        .values_list("pk", flat=True)
        .first()
    )
    return {
        "owner": f"entry {entry.pk}",
        "name": str(entry),
        "tournament": tournament.pk,
        "title": tournament.name,
        "words": tournament.club.words,
        "confirmed_by": tournament.confirmed_by,
        "status": entry.status,
        "over": over,
        "place": row.place if row and (last or over) else None,
        "shared": bool(row and row.shared),
        "bye": bye,
        "next": _seat(_next_match(entry, by), by),
        "last": _seat(last, by),
    }


class PadView(View):
    @route({200: PadSerializer, 304: None})
    def get(self, request: Request) -> Response:
        """For a key: where it sits, its sheet and its place. Poll it with `If-None-Match`."""
        by, entry, friendly = self.by, self.by.entry, self.by.friendly
        if friendly:
            return self.versioned(
                versions.of_match(friendly), lambda: PadSerializer(_of_friendly(friendly, by)).data
            )
        if entry is None:
            raise NotSignedIn if by.is_visitor else Forbidden
        hands = seated(entry).aggregate(sum=Sum("version"))["sum"]
        # A dated match opens at midnight, with nothing else changing.
        today = timezone.localdate(timezone=entry.tournament.club.zone)
        version = f"{versions.of_tournament(entry.tournament)}.e{entry.pk}.{hands}.{today}"
        return self.versioned(version, lambda: PadSerializer(_of_entry(entry, by)).data)


class ConfirmView(SheetView):
    @route(WRITTEN, ConfirmSerializer, CORRECTING)
    def post(self, request: Request, id: int) -> Response:
        """Make a finished sheet count. From staff, it also ends a dispute."""
        match = find_match_to_score(self.by, id)
        seen = self.read(ConfirmSerializer).get("revision")
        return self.write(
            match, lambda agreed: confirmations.confirm(id, self.by, revision=seen, set_aside=agreed)
        )


class DisputeView(SheetView):
    @route(WRITTEN, NewDisputeSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Object to the sheet, or to one hand. The other side and the desk both see it."""
        match = find_match_to_score(self.by, id)
        data = self.read(NewDisputeSerializer)
        hand = hand_from(data["hand"]) if "hand" in data else None
        return self.write(match, lambda _agreed: confirmations.dispute(id, self.by, data.get("number"), hand))

    @route(WRITTEN)
    def delete(self, request: Request, id: int) -> Response:
        """Withdraw one's own objection."""
        match = find_match_to_score(self.by, id)
        return self.write(match, lambda _agreed: confirmations.withdraw_dispute(id, self.by))


class DisputeAcceptView(SheetView):
    @route(WRITTEN, parameters=CORRECTING)
    def post(self, request: Request, id: int) -> Response:
        """Agree with the other side's objection: the hand becomes their version."""
        match = find_match_to_score(self.by, id)
        return self.write(match, lambda agreed: confirmations.accept_dispute(id, self.by, set_aside=agreed))
