"""Season tables and the roll of honour, from the final places of tournaments."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, NamedTuple

from django.db.models import QuerySet

from engine.seasons import Basis, SeasonRow, season_table
from sueca_club.models import Entry, Partnership, Player, Season, Tournament
from sueca_club.queries.entries.entries import WITH_PLAYERS
from sueca_club.queries.history.final_places import Finisher, finishers_of, played_out
from sueca_club.queries.versions import digest_of

PODIUM = 3


class Gap(StrEnum):
    """Why a tournament gives its season nothing, or less than might be expected."""

    NOT_PLAYED_OUT = auto()
    NOTHING_PLAYED = auto()
    PARTNERS_ROTATED = auto()
    TEAM_NAMES_ONLY = auto()
    NO_CARD_POINTS = auto()
    # With these two, the tournament still counts.
    SOME_TEAM_NAMES = auto()
    SOME_CARD_POINTS_MISSING = auto()


class Remark(NamedTuple):
    tournament: Tournament
    gap: Gap


@dataclass(frozen=True)
class SeasonTable:
    rows: list[tuple[SeasonRow, Player | Partnership]]
    # The tournaments that count, oldest first.
    tournaments: list[Tournament]
    remarks: list[Remark]


class _Share(NamedTuple):
    """What one tournament gives its season. The keys are the ids of players or of partnerships."""

    gaps: list[Gap]
    places: dict[int, int]
    # The measure that the season adds up, unless it goes by places.
    figures: dict[int, int]


def podiums(editions: Sequence[Tournament]) -> list[tuple[Tournament, list[tuple[Finisher, Entry]]]]:
    """Return the first three places of each of these played-out tournaments."""
    best = {
        tournament: [finisher for finisher in listed if finisher.place <= PODIUM]
        for tournament, listed in finishers_of(edition.pk for edition in editions)
    }
    ids = [finisher.entry for listed in best.values() for finisher in listed]
    entries = Entry.objects.select_related(*WITH_PLAYERS).in_bulk(ids)
    return [
        (edition, [(one, entries[one.entry]) for one in best.get(edition.pk, ())]) for edition in editions
    ]


def table_of(season: Season) -> SeasonTable:
    """Return a season's table, and say why any of its tournaments is left out of it."""
    rules, over = season.rules, played_out(season.tournaments.all()).values_list("pk", flat=True)
    # Each list of finishers is dropped once it is read, because a season may have hundreds.
    shares = {pk: _share_of(season, finishers) for pk, finishers in finishers_of(over)}
    waiting = _Share([Gap.NOT_PLAYED_OUT], {}, {})
    editions = {edition: shares.get(edition.pk, waiting) for edition in _editions(season)}
    counted = {edition: share for edition, share in editions.items() if share.places}
    places = {edition.pk: share.places for edition, share in counted.items()}
    figures = {edition.pk: share.figures for edition, share in counted.items()}
    rows = season_table(places, rules, None if rules.rank_by is Basis.PLACES else figures)
    remarks = [Remark(edition, gap) for edition, share in editions.items() for gap in share.gaps]
    pairs: QuerySet[Any] = Partnership.objects.select_related("first", "second")
    known = (pairs if season.of_pairs else Player.objects.all()).in_bulk([row.who for row in rows])
    return SeasonTable([(row, known[row.who]) for row in rows], list(counted), remarks)


def _editions(season: Season) -> QuerySet[Tournament]:
    return season.tournaments.filter(binned_at=None).order_by("date", "pk")


def _share_of(season: Season, finishers: list[Finisher]) -> _Share:
    if gap := _why_left_out(season, finishers):
        return _Share([gap], {}, {})
    ranked = {who: one for one in finishers for who in _ranked_as(season, one)}
    places = {who: one.place for who, one in ranked.items()}
    if season.rank_by == Basis.PLACES:
        return _Share(_gaps_in(season, finishers), places, {})
    figures = {who: getattr(one, season.rank_by) for who, one in ranked.items()}
    return _Share(_gaps_in(season, finishers), places, figures)


def _ranked_as(season: Season, finisher: Finisher) -> list[int]:
    """Return the ids of the partnership or the players that a finisher earns for."""
    if season.of_pairs:
        return [finisher.partnership] if finisher.partnership else []
    return finisher.players


def _why_left_out(season: Season, finishers: list[Finisher]) -> Gap | None:
    if not finishers:
        return Gap.NOTHING_PLAYED
    if not any(_ranked_as(season, one) for one in finishers):
        return Gap.PARTNERS_ROTATED if any(one.players for one in finishers) else Gap.TEAM_NAMES_ONLY
    has_no_card_points = all(one.card_points_missing or not one.card_points for one in finishers)
    return Gap.NO_CARD_POINTS if season.rank_by == Basis.CARD_POINTS and has_no_card_points else None


def _gaps_in(season: Season, finishers: list[Finisher]) -> list[Gap]:
    gaps = [] if all(one.players for one in finishers) else [Gap.SOME_TEAM_NAMES]
    if season.rank_by == Basis.CARD_POINTS and any(one.card_points_missing for one in finishers):
        gaps.append(Gap.SOME_CARD_POINTS_MISSING)
    return gaps


def version_of_table(season: Season) -> str:
    """Return a version that changes with the season's settings, and any result or name in its tournaments."""
    over = list(played_out(season.tournaments.all()).values_list("pk", "version"))
    return digest_of(season.of_pairs, season.rules, over, list(_editions(season).values_list("pk")))
