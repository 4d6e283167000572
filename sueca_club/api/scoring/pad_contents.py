"""Builds what a score pad shows, for one phone or for many at once. `PadSerializer` describes the fields."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import prefetch_related_objects

from engine.history import Status
from engine.match import Sheet
from sueca_club.access import sheet_policy
from sueca_club.access.codes import code_of
from sueca_club.access.rights import Actor
from sueca_club.models import ConfirmedBy, Entry, Match, Participant, Stage, Tournament
from sueca_club.queries import versions
from sueca_club.queries.caching import Copy
from sueca_club.queries.rounds.agendas import Agenda
from sueca_club.queries.rounds.prospects import Prospect, prospects_of
from sueca_club.queries.rounds.rounds import current_round, load_names
from sueca_club.queries.scoring.sheets import MatchSheet, sheet_of, sheets_of
from sueca_club.queries.tournaments import standings


@dataclass(frozen=True)
class Pad:
    """The pad's reply for one entry, without its place, which changes with every other table's result."""

    contents: dict[str, Any]
    # The stage that its place is taken from, or None if the pad shows no place.
    ranked_in: Stage | None


def pad_version(tournament: Tournament, agenda: Agenda, epoch: str, placed_at: str = "") -> str:
    """Return the version of a pad. `placed_at` is the version of the tournament that its place came from."""
    if agenda.playing:
        return agenda.version
    return f"{placed_at or versions.of_tournament(tournament, epoch)}.{agenda.version}"


def pad_of_friendly(match: Match, by: Actor) -> dict[str, Any]:
    load_names(match)
    seat = _seat(sheet_of(match), by)
    return {
        "owner": f"match {match.pk}",
        "code": code_of(match),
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


def pads_of(tournament: Tournament, agendas: Mapping[int, Agenda]) -> dict[int, Pad]:
    """Return the pads of the entries with these agendas. More entries take more queries only in a league."""
    prefetch_related_objects([tournament], "stages__rounds")
    over = tournament.finished or all(stage.finished for stage in tournament.stages.all())
    sheets, pads = _sheets_on(tournament, agendas.values()), {}
    named = load_names(*(sheet.match for sheet in sheets.values()), also=agendas)
    entries = {pk: entry for pk, entry in named.items() if pk in agendas}
    for stage, in_stage in _by_latest_stage(tournament, entries).items():
        idle = [entry for entry in in_stage if not (over or agendas[entry.pk].next)]
        prospects, byes = prospects_of(idle, stage), _rounds_sat_out(stage, in_stage)
        for entry in in_stage:
            entry.tournament = tournament
            agenda, by = agendas[entry.pk], Actor(entry=entry)
            contents = {
                "owner": f"entry {entry.pk}",
                "code": code_of(entry),
                "name": str(entry),
                "tournament": tournament.pk,
                "title": tournament.name,
                "public": tournament.club.public,
                "words": tournament.club.words,
                "confirmed_by": tournament.confirmed_by,
                "status": entry.status,
                "over": over,
                "prospect": Prospect.OUT if over else prospects.get(entry.pk, Prospect.PLAYS_ON),
                "bye": byes.get(entry.pk),
                "next": _seat(sheets.get(agenda.next.match) if agenda.next else None, by),
                "last": _seat(sheets.get(agenda.last_match), by),
            }
            # A pair that is playing is shown no place, so that other tables' results do not change its pad.
            has_place = stage and (over or (agenda.last_match and not stage.bracket))
            pads[entry.pk] = Pad(contents, stage if has_place and not agenda.playing else None)
    return pads


class Places:
    """Looks up places for the pads of one tournament. In a large one they may be a few seconds behind."""

    def __init__(self) -> None:
        self._by_stage: dict[Stage, Copy[standings.Places]] = {}

    def of(self, entry_id: int, stage: Stage | None, *, final: bool) -> tuple[dict[str, Any], str]:
        """Return the fields that give an entry's place, and the tournament version that they came from."""
        if stage is None:
            return {"place": None, "shared": False}, ""
        if stage not in self._by_stage:
            self._by_stage[stage] = standings.recent_places(stage, final=final)
        places = self._by_stage[stage]
        place, shared = places.value.get(entry_id, (None, False))
        return {"place": place, "shared": shared}, places.version


def _sheets_on(tournament: Tournament, agendas: Collection[Agenda]) -> dict[int | None, MatchSheet]:
    """Return the sheets of the last and next matches on these agendas, by match id."""
    ids = {agenda.last_match for agenda in agendas if agenda.last_match}
    ids |= {agenda.next.match for agenda in agendas if agenda.next}
    rounds = {round_.pk: round_ for stage in tournament.stages.all() for round_ in stage.rounds.all()}
    # On PostgreSQL, a round may be drawn or taken back between one of these queries and the next.
    matches = [match for match in Match.objects.filter(pk__in=ids) if match.round_id in rounds]
    for match in matches:
        match.round, match.club = rounds[match.round_id or 0], tournament.club
    return {sheet.match.pk: sheet for sheet in sheets_of(matches, match__in=matches)}


def _by_latest_stage(tournament: Tournament, entries: Mapping[int, Entry]) -> dict[Stage | None, list[Entry]]:
    """Group entries by the last stage that has begun with them in it."""
    stages = tournament.stages.all()
    begun = {stage.pk: stage for stage in stages if any(round_.is_public for round_ in stage.rounds.all())}
    participants = Participant.objects.filter(stage__in=begun, entry__in=entries).order_by("stage__position")
    latest = dict(participants.values_list("entry", "stage"))
    grouped = defaultdict(list)
    for entry in entries.values():
        grouped[begun.get(latest.get(entry.pk, 0))].append(entry)
    return grouped


def _rounds_sat_out(stage: Stage | None, entries: Sequence[Entry]) -> dict[int, int]:
    """Return the number of the round in play, for each of these entries that has a bye in it."""
    if stage is None or stage.finished:
        return {}
    byes = list(stage.byes.filter(entry__in=entries).values_list("entry", "round_number"))
    now = current_round(stage) if byes else None
    return {entry_id: number for entry_id, number in byes if now and number == now.number}


def _seat(sheet: MatchSheet | None, by: Actor) -> dict[str, Any] | None:
    if sheet is None:
        return None
    match = sheet.match
    return {
        "sheet": sheet,
        "side": sheet_policy.side_of(by, match) or "a",
        "open": sheet_policy.is_open(match, by),
        "may": _rights(sheet, by),
        "needs_card_points": match.needs_card_points,
        "in_league": bool(match.round and match.round.stage.format_rules.calendar),
    }


def _rights(sheet: MatchSheet, by: Actor) -> dict[str, Any]:
    match, objections = sheet.match, sheet.objections
    return {
        "strike": [line.id for line in sheet_policy.hands_to_take_back(sheet, by)],
        "take_back_slip": sheet.value.is_typed and not sheet_policy.why_not_end(sheet, Sheet(), by),
        "confirm": match.finished and not match.counts and not sheet_policy.why_not_confirm(sheet, by),
        "object": not sheet_policy.why_not_object(match, by),
        "withdraw": [line.id for line in objections if not sheet_policy.why_not_dismiss(match, line, by)],
        "accept": [line.id for line in objections if not sheet_policy.why_not_accept(match, line, by)],
    }
