"""What a phone at the table needs: its pair's evening in one reply."""

from copy import copy
from dataclasses import dataclass
from typing import Any

from django.http import HttpResponseBase
from django.utils import timezone
from rest_framework import serializers
from rest_framework.request import Request

from engine.history import Status
from engine.match import Sheet
from sueca_club.access import Actor, find
from sueca_club.api.base import Shape, View, route
from sueca_club.api.clubs import WordsSerializer
from sueca_club.api.matches import SIDE
from sueca_club.api.sheets import SIDES, SheetSerializer
from sueca_club.models import ConfirmedBy, Entry, Match, Round, Stage
from sueca_club.queries import versions
from sueca_club.queries.prospects import Prospect, prospect_of
from sueca_club.queries.rounds import current_round, seated, with_players
from sueca_club.queries.sheets import MatchSheet, sheet_of
from sueca_club.queries.standings import recent_places
from sueca_club.refusals import Forbidden, NotSignedIn
from sueca_club.services.scoring import policy

# A larger hall's phones are asked to poll less often, so that together they ask no more.
QUICKEST_POLL, SLOWEST_POLL, ENTRIES_FOR_A_POLL_SECOND = 3, 10, 40


class RightsSerializer(Shape):
    strike = serializers.ListField(
        child=serializers.IntegerField(), help_text="The hands that it can take back in turn, last first."
    )
    take_back_slip = serializers.BooleanField()
    confirm = serializers.BooleanField()
    object = serializers.BooleanField()
    withdraw = serializers.ListField(child=serializers.IntegerField(), help_text="Objections, by id.")
    accept = serializers.ListField(child=serializers.IntegerField(), help_text="Objections, by id.")


class SeatSerializer(Shape):
    sheet = SheetSerializer()
    side = serializers.ChoiceField(SIDES, help_text="The key's own. In a friendly, the one given, or a.")
    open = serializers.BooleanField(help_text="Whether the key may still change this sheet.")
    may = RightsSerializer(help_text="What the key may do to this sheet now.")
    needs_card_points = serializers.BooleanField()
    in_league = serializers.BooleanField(help_text="Whether its round is part of a calendar.")


# For the schema. The reply is filled directly for speed, as a sheet is.
class PadSerializer(Shape):
    owner = serializers.CharField(help_text="Names the pair or friendly, and outlives a change of key.")
    name = serializers.CharField()
    tournament = serializers.IntegerField(allow_null=True)
    title = serializers.CharField()
    public = serializers.BooleanField(help_text="Whether anyone can open the tournament's pages.")
    words = WordsSerializer()
    confirmed_by = serializers.ChoiceField(ConfirmedBy.values)
    status = serializers.ChoiceField([status.value for status in Status])
    over = serializers.BooleanField(help_text="Every stage is played out, and the place is final.")
    prospect = serializers.ChoiceField(
        [prospect.value for prospect in Prospect], help_text="Whether it can expect another match."
    )
    place = serializers.IntegerField(allow_null=True)
    shared = serializers.BooleanField()
    bye = serializers.IntegerField(allow_null=True, help_text="The round in play, if it sits that out.")
    next = SeatSerializer(allow_null=True, help_text="The match to play, now or on a later day.")
    last = SeatSerializer(allow_null=True, help_text="The match that it finished most recently.")


def _seat(match_id: int | None, by: Actor) -> dict[str, Any] | None:
    if match_id is None:
        return None
    match = find(Match, by, pk=match_id)
    sheet, round_ = sheet_of(match), match.round
    return {
        "sheet": SheetSerializer(sheet).data,
        "side": policy.side_of(by, match) or "a",
        "open": policy.is_open(match, by),
        "may": _rights(sheet, by),
        "needs_card_points": match.needs_card_points,
        "in_league": bool(round_ and round_.stage.system.calendar),
    }


def _rights(sheet: MatchSheet, by: Actor) -> dict[str, Any]:
    match, objections = sheet.match, sheet.objections
    return {
        "strike": [line.id for line in policy.hands_to_take_back(sheet, by)],
        "take_back_slip": sheet.value.is_typed and not policy.why_not_end(sheet, Sheet(), by),
        "confirm": match.finished and not match.counts and not policy.why_not_confirm(sheet, by),
        "object": not policy.why_not_object(match, by),
        "withdraw": [one.id for one in objections if not policy.why_not_dismiss(match, one, by)],
        "accept": [one.id for one in objections if not policy.why_not_accept(match, one, by)],
    }


def _of_friendly(match: Match, by: Actor) -> dict[str, Any]:
    seat = _seat(match.pk, by)
    return {
        "owner": f"match {match.pk}",
        "name": str(match),
        "tournament": None,
        "title": match.club.name,
        "public": match.club.public,
        "words": match.club.words,
        "confirmed_by": ConfirmedBy.NOBODY,
        "status": Status.ACTIVE,
        "over": match.finished,
        "prospect": Prospect.OUT if match.finished else Prospect.PLAYS_ON,
        "place": None,
        "shared": False,
        "bye": None,
        "next": None if match.finished else seat,
        "last": seat if match.finished else None,
    }


def _last_played(entry: Entry) -> int | None:
    played = seated(entry).filter(finished=True, round__state__in=Round.PUBLIC)
    # One that still waits for an answer stays in view.
    ordered = played.order_by("counts", "forfeited", "-played_on", "-play_order", "-pk")
    return ordered.values_list("pk", flat=True).first()


def _latest_stage(entry: Entry) -> Stage | None:
    begun = Stage.objects.filter(participants__entry=entry, rounds__number=1, rounds__state__in=Round.PUBLIC)
    return begun.last()


def _next_match(entry: Entry) -> int | None:
    """One that is begun, else the first that is open for play, else the first to come."""
    waiting = seated(entry).filter(round__state=Round.State.PUBLISHED, finished=False)
    matches = list(waiting.select_related("round").order_by("round__stage", "round__number"))
    today = timezone.localdate(timezone=entry.tournament.club.zone)

    def turn(match: Match) -> tuple[bool, bool, Any]:
        day = match.date or (match.round.date if match.round else None) or today
        # Tonight's match comes before one that is overdue.
        return not match.begun, day != today, max(day, today)

    return min(matches, key=turn).pk if matches else None


def _round_sat_out(stage: Stage, entry: Entry) -> int | None:
    if stage.finished or not (byes := stage.byes.filter(entry=entry).values_list("round_number")):
        return None
    now = current_round(stage)
    return now.number if now and (now.number,) in byes else None


@dataclass(frozen=True)
class _Evening:
    """A pair's reply but for its place, and what is needed to add that."""

    told: dict[str, Any]
    ranked_in: Stage | None
    poll_seconds: int


def _evening_of(entry: Entry, by: Actor, now: versions.OfEntry) -> _Evening:
    tournament = entry.tournament
    over = tournament.finished or not tournament.stages.filter(finished=False).exists()
    last = _last_played(entry)
    stage, next_ = _latest_stage(entry), _next_match(entry)
    # A pair at play is not told its place, so that no other table's result is news to it.
    ranked = stage and not now.playing and (over or not stage.system.bracket)
    told = {
        "owner": f"entry {entry.pk}",
        "name": str(with_players(entry)),
        "tournament": tournament.pk,
        "title": tournament.name,
        "public": tournament.club.public,
        "words": tournament.club.words,
        "confirmed_by": tournament.confirmed_by,
        "status": entry.status,
        "over": over,
        "prospect": Prospect.OUT if over else Prospect.PLAYS_ON if next_ else prospect_of(entry, stage),
        "place": None,
        "shared": False,
        "bye": _round_sat_out(stage, entry) if stage else None,
        "next": _seat(next_, by),
        "last": _seat(last, by),
    }
    return _Evening(told, stage if ranked else None, _seconds_between_polls(entry))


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
    entries = Entry.objects.filter(tournament=entry.tournament_id, removed=False).count()
    return min(max(entries // ENTRIES_FOR_A_POLL_SECOND, QUICKEST_POLL), SLOWEST_POLL)


class PadView(View):
    @route({200: PadSerializer, 304: None}, parameters=[SIDE])
    def get(self, request: Request) -> HttpResponseBase:
        """For a key: where it sits, its sheet and its place. Poll it with `If-None-Match`."""
        by, entry, friendly = self.by, self.by.entry, self.by.friendly
        if friendly:
            return self.versioned(
                f"{versions.of_match(friendly)}{by.side or ''}", lambda: _of_friendly(friendly, by)
            )
        if entry is None:
            raise NotSignedIn if by.is_visitor else Forbidden
        now = versions.of_entry(entry)
        # A dated match opens at midnight, with nothing else changing.
        own = f"{now.layout}.{now.own}.{timezone.localdate(timezone=entry.tournament.club.zone)}"
        if self.has_seen(version := f"{now.tournament}.{own}"):
            return self.unchanged(version)
        evening = _evening_of(entry, by, now)
        told, placed_at = _with_place(evening, entry)
        response = self.versioned(f"{placed_at or now.tournament}.{own}", lambda: told)
        response["Poll-Interval"] = evening.poll_seconds
        return response
