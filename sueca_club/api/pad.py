"""What a phone at the table needs: its pair's evening in one reply, and confirming or disputing a sheet."""

from copy import copy
from dataclasses import dataclass
from typing import Any

from django.db.models import Count, QuerySet
from django.http import HttpResponseBase
from django.utils import timezone
from django.utils.translation import get_language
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
from sueca_club.models import Bye, ConfirmedBy, Entry, Match, Round, Stage
from sueca_club.models.prepared import Prepared
from sueca_club.queries import versions
from sueca_club.queries.caching import Latest
from sueca_club.queries.rounds import current_round, seated, with_players
from sueca_club.queries.sheets import sheet_of
from sueca_club.queries.standings import recent_places
from sueca_club.refusals import Forbidden, NotSignedIn
from sueca_club.services import confirmations
from sueca_club.services.scoring_rights import is_built_on, is_due

# A larger hall's phones are asked to poll less often, so that together they ask no more.
QUICKEST_POLL, SLOWEST_POLL, ENTRIES_FOR_A_POLL_SECOND = 3, 10, 40
# Enough for 4,096 pairs, each with two sheets that it shares with its opponents.
MOST_KEPT = 5000


class SeatSerializer(Shape):
    sheet = SheetSerializer()
    side = serializers.ChoiceField(SIDES, help_text="The key's own. In a friendly, a.")
    open = serializers.BooleanField(help_text="Whether the key may still change this sheet.")
    needs_card_points = serializers.BooleanField()
    in_league = serializers.BooleanField(help_text="Whether its round is part of a calendar.")


# For the schema. The reply is filled directly for speed, as a sheet is.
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
    bye = serializers.IntegerField(allow_null=True, help_text="The round in play, if it sits that out.")
    next = SeatSerializer(allow_null=True, help_text="The match to play, now or on a later day.")
    last = SeatSerializer(allow_null=True, help_text="The match that it finished most recently.")


class ConfirmSerializer(Shape):
    revision = number(0, required=False, allow_null=True, help_text="Of the sheet that is being confirmed.")


class NewDisputeSerializer(Shape):
    hand = HandValuesSerializer(required=False, help_text="Your version of that hand.")
    number = number(required=False)


_sheets: Latest[dict[str, Any]] = Latest(MOST_KEPT)


def _told_sheet(match: Match, epoch: str) -> dict[str, Any]:
    """Both pairs ask for it after each hand, and for the sheet of their last match with it."""
    key, version = (match.pk, get_language()), versions.of_match(match, epoch)
    return _sheets.get(key, version) or _sheets.keep(key, version, {**SheetSerializer(sheet_of(match)).data})


def _seat(match_id: int | None, by: Actor, epoch: str = "") -> dict[str, Any] | None:
    if match_id is None:
        return None
    match = find(Match, by, pk=match_id)
    round_ = match.round
    locked = round_ and round_.stage.tournament.finished
    return {
        "sheet": _told_sheet(match, epoch),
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


@Prepared
def _waiting(entry: Entry) -> QuerySet[Match]:
    matches = seated(entry).filter(round__state=Round.State.PUBLISHED, finished=False)
    return matches.select_related("round").order_by("round__stage", "round__number")


@Prepared
def _last_played(entry: Entry) -> QuerySet[Match, tuple[int]]:
    played = seated(entry).filter(finished=True, round__state__in=Round.PUBLIC)
    # One that still waits for an answer stays in view.
    return played.order_by("counts", "forfeited", "-played_on", "-play_order", "-pk").values_list("pk")[:1]


@Prepared
def _latest_stage(entry: Entry) -> QuerySet[Stage]:
    begun = Stage.objects.filter(participants__entry=entry, rounds__number=1, rounds__state__in=Round.PUBLIC)
    return begun.reverse()[:1]


_unfinished = Prepared(lambda cup: Stage.objects.filter(tournament=cup, finished=False).values_list("pk"))
_byes = Prepared(
    lambda stage, entry: Bye.objects.filter(stage=stage, entry=entry).values_list("round_number")
)
_entered = Prepared(
    lambda cup: (
        Entry.objects.filter(tournament=cup, removed=False).values_list("tournament").annotate(Count("pk"))
    )
)


def _next_match(entry: Entry) -> int | None:
    """One that is begun, else the first that is open for play, else the first to come."""
    matches = _waiting(entry.pk)
    today = timezone.localdate(timezone=entry.tournament.club.zone)

    def turn(match: Match) -> tuple[bool, bool, Any]:
        day = match.date or (match.round.date if match.round else None) or today
        # Tonight's match comes before one that is overdue.
        return not match.begun, day != today, max(day, today)

    return min(matches, key=turn).pk if matches else None


def _round_sat_out(stage: Stage, entry: Entry) -> int | None:
    if stage.finished or not (byes := _byes(stage.pk, entry.pk)):
        return None
    now = current_round(stage)
    return now.number if now and (now.number,) in byes else None


@dataclass(frozen=True)
class _Evening:
    """A pair's reply but for its place, and what is needed to add that."""

    told: dict[str, Any]
    ranked_in: Stage | None
    poll_seconds: int


_evenings: Latest[_Evening] = Latest(MOST_KEPT)


def _evening_of(entry: Entry, by: Actor, now: versions.OfEntry) -> _Evening:
    tournament = entry.tournament
    over = tournament.finished or not _unfinished(tournament.pk)
    (last,) = _last_played.first(entry.pk) or (None,)
    stage = _latest_stage.first(entry.pk)
    # A pair at play is not told its place, so that no other table's result is news to it.
    ranked = stage and not now.playing and (over or not stage.system.bracket)
    told = {
        "owner": f"entry {entry.pk}",
        "name": str(with_players(entry)),
        "tournament": tournament.pk,
        "title": tournament.name,
        "words": tournament.club.words,
        "confirmed_by": tournament.confirmed_by,
        "status": entry.status,
        "over": over,
        "place": None,
        "shared": False,
        "bye": _round_sat_out(stage, entry) if stage else None,
        "next": _seat(_next_match(entry), by, now.epoch),
        "last": _seat(last, by, now.epoch),
    }
    return _Evening(told, stage if ranked else None, _seconds_between_polls(entry))


def _kept_evening(entry: Entry, by: Actor, now: versions.OfEntry, own: str) -> _Evening:
    """Each result sends every pair that is not playing back for its place, and the rest is as it was."""
    key = (entry.pk, get_language())
    if evening := _evenings.get(key, own):
        return evening
    evening = _evening_of(entry, by, now)
    # Another table's result can close a league's sheet.
    in_league = any(seat and seat["in_league"] for seat in map(evening.told.get, ("next", "last")))
    return evening if in_league else _evenings.keep(key, own, evening)


def _with_place(evening: _Evening, entry: Entry) -> tuple[dict[str, Any], str | None]:
    """Also the version of the tournament that the place is of, which may be a little behind."""
    told = evening.told
    if evening.ranked_in is None:
        return told, None
    stage = copy(evening.ranked_in)
    stage.tournament = entry.tournament
    places = recent_places(stage, final=told["over"])
    place, shared = places.value.get(entry.pk, (None, False))
    return told | {"place": place if told["last"] or told["over"] else None, "shared": shared}, places.version


def _seconds_between_polls(entry: Entry) -> int:
    entries = sum(count for _tournament, count in _entered(entry.tournament_id))
    return min(max(entries // ENTRIES_FOR_A_POLL_SECOND, QUICKEST_POLL), SLOWEST_POLL)


class PadView(View):
    @route({200: PadSerializer, 304: None})
    def get(self, request: Request) -> HttpResponseBase:
        """For a key: where it sits, its sheet and its place. Poll it with `If-None-Match`."""
        by, entry, friendly = self.by, self.by.entry, self.by.friendly
        if friendly:
            return self.versioned(versions.of_match(friendly), lambda: _of_friendly(friendly, by))
        if entry is None:
            raise NotSignedIn if by.is_visitor else Forbidden
        now = versions.of_entry(entry)
        # A dated match opens at midnight, with nothing else changing.
        own = f"{now.layout}.{now.own}.{timezone.localdate(timezone=entry.tournament.club.zone)}"
        if self.has_seen(version := f"{now.tournament}.{own}"):
            return self.unchanged(version)
        evening = _kept_evening(entry, by, now, own)
        told, placed_at = _with_place(evening, entry)
        response = self.versioned(f"{placed_at or now.tournament}.{own}", lambda: told)
        response["Poll-Interval"] = evening.poll_seconds
        return response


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
