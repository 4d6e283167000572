"""Season tables and the roll of honour, from the final places of tournaments."""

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
# This many tournaments' places are cached as one value. A laptop's cache has no room for a value each.
BATCH = 25


@dataclass(frozen=True)
class Finisher:
    """An entry that has earned a final place, as plain values that can be cached."""

    place: Place
    name: str
    partnership: int | None
    players: tuple[int, ...]


def played_out(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Filter to those that are marked finished or whose stages all are, oldest first."""
    unfinished = Stage.objects.filter(finished=False).values("tournament")
    return tournaments.filter(Q(finished=True) | ~Q(pk__in=unfinished), binned_at=None).order_by("date", "pk")


def finishers(tournament: Tournament) -> list[tuple[Place, Entry]]:
    """Return the entries whose places earn something, best first."""
    entries = entries_by_id(tournament)
    # Not through the cache: reading a long history would push tonight's standings out of it.
    places = places_of(tournament, lambda stage: standings_of(stage).rows)
    return [(place, entries[place.entry]) for place in places if place.earns]


def podiums(club: Club, editions: Sequence[Tournament]) -> list[tuple[Tournament, list[Finisher]]]:
    """Return the first three places of each of these played-out tournaments."""
    found = _finishers_in(_editions(club.tournaments.all()), {edition.pk for edition in editions})
    return [(each, [f for f in found.get(each.pk, ()) if f.place.place <= PODIUM]) for each in editions]


def table_of(season: Season) -> list[tuple[SeasonRow, Player | Partnership]]:
    """Return a season's table. An entry with only a team name earns nothing, as its players are unknown."""
    editions = _editions(season.tournaments.all())
    places = {
        tournament: {
            who: finisher.place.place
            for finisher in listed
            for who in ((finisher.partnership,) if season.of_pairs else finisher.players)
            if who
        }
        for tournament, listed in _finishers_in(editions, dict(editions)).items()
    }
    rows = season_table(places, season.rules)
    pairs: QuerySet[Any] = Partnership.objects.select_related("first", "second")
    known = (pairs if season.of_pairs else Player.objects.all()).in_bulk([row.who for row in rows])
    return [(row, known[row.who]) for row in rows]


def version_of_table(season: Season) -> str:
    """Return a version that changes with the season's settings, and any result or name in its tournaments."""
    return digest_of(season.of_pairs, season.rules, _editions(season.tournaments.all()))


def _editions(tournaments: QuerySet[Tournament]) -> list[tuple[int, int]]:
    """Return the id and the version of each played-out tournament, oldest first."""
    return list(played_out(tournaments).values_list("pk", "version"))


def _finishers_in(editions: list[tuple[int, int]], wanted: Collection[int]) -> dict[int, list[Finisher]]:
    """Return the finishers of each batch with a wanted tournament. A new one outdates only the last batch."""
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
