"""What finished tournaments leave behind: season tables and the roll of honour."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db.models import Q, QuerySet

from engine.progression import Place
from engine.seasons import SeasonRow, season_table
from sueca_club.models import Club, Entry, Partnership, Player, Season, Stage, Tournament
from sueca_club.queries import caching
from sueca_club.queries.entries.entries import entries_by_id
from sueca_club.queries.tournaments.standings import places_of, standings_of
from sueca_club.queries.versions import digest_of

PODIUM = 3
# So many tournaments' places are cached as one value. A laptop's cache has no room for a value each.
BATCH = 25


@dataclass(frozen=True)
class Finisher:
    """An entry that has earned a final place, as plain values that can be cached."""

    place: Place
    name: str
    partnership: int | None
    players: tuple[int, ...]


def played_out(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Oldest first. One that is played to its end need not also have been locked."""
    unfinished = Stage.objects.filter(finished=False).values("tournament")
    return tournaments.filter(Q(finished=True) | ~Q(pk__in=unfinished), binned_at=None).order_by("date", "pk")


def finishers(tournament: Tournament) -> list[tuple[Place, Entry]]:
    """The entries whose places earn something, best first."""
    entries = entries_by_id(tournament)
    # Past the cache, or reading a long history would push tonight's standings out of it.
    places = places_of(tournament, lambda stage: standings_of(stage).rows)
    return [(place, entries[place.entry]) for place in places if place.earns]


def podiums(club: Club, editions: Sequence[Tournament]) -> list[tuple[Tournament, list[Finisher]]]:
    """The first three places of each of these played-out tournaments."""
    found = _finishers_in(_editions(club.tournaments.all()), {edition.pk for edition in editions})
    return [
        (edition, [one for one in found.get(edition.pk, ()) if one.place.place <= PODIUM])
        for edition in editions
    ]


def table_of(season: Season) -> list[tuple[SeasonRow, Player | Partnership]]:
    """An entry that is only a team name earns nothing: a name does not say who came back."""
    editions = _editions(season.tournaments.all())
    places = {
        tournament: {
            who: one.place.place
            for one in listed
            for who in ((one.partnership,) if season.of_pairs else one.players)
            if who
        }
        for tournament, listed in _finishers_in(editions, dict(editions)).items()
    }
    rows = season_table(places, season.rules)
    pairs: QuerySet[Any] = Partnership.objects.select_related("first", "second")
    known = (pairs if season.of_pairs else Player.objects.all()).in_bulk([row.who for row in rows])
    return [(row, known[row.who]) for row in rows]


def version_of_table(season: Season) -> str:
    """It changes with the season's settings, and with any result or name in its tournaments."""
    return digest_of(season.of_pairs, season.rules, _editions(season.tournaments.all()))


def _editions(tournaments: QuerySet[Tournament]) -> list[tuple[int, int]]:
    """The id and the version of each that is played out, oldest first."""
    return list(played_out(tournaments).values_list("pk", "version"))


def _finishers_in(editions: list[tuple[int, int]], wanted: Collection[int]) -> dict[int, list[Finisher]]:
    """By tournament, from each batch that holds a wanted one. A new edition outdates the last batch alone."""
    found: dict[int, list[Finisher]] = {}
    for start in range(0, len(editions), BATCH):
        batch = editions[start : start + BATCH]
        ids = [pk for pk, _version in batch]
        if any(pk in wanted for pk in ids):
            found |= caching.cached(f"finishers.{digest_of(batch)}", partial(_read_finishers, ids))
    return found


def _read_finishers(ids: list[int]) -> dict[int, list[Finisher]]:
    return {
        tournament.pk: [
            Finisher(place, str(entry), entry.partnership_id, tuple(player.pk for player in entry.players))
            for place, entry in finishers(tournament)
        ]
        for tournament in played_out(Tournament.objects.filter(pk__in=ids))
    }
