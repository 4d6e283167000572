"""What finished tournaments leave behind: season tables and the roll of honour."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from engine.progression import Place
from engine.seasons import SeasonRow, season_table
from sueca_club.models import Entry, Partnership, Player, Season, Stage, Tournament
from sueca_club.queries.entries import entries_by_id
from sueca_club.queries.standings import places_of

PODIUM = 3


@dataclass(frozen=True)
class SeasonTable:
    tournaments: list[Tournament]
    rows: list[tuple[SeasonRow, Player | Partnership]]


def played_out(tournaments: QuerySet[Tournament]) -> QuerySet[Tournament]:
    """Oldest first. One that is played to its end need not also have been locked."""
    unfinished = Stage.objects.filter(finished=False).values("tournament")
    return tournaments.filter(Q(finished=True) | ~Q(pk__in=unfinished), binned_at=None).order_by("date", "pk")


def finishers(tournament: Tournament) -> list[tuple[Place, Entry]]:
    entries = entries_by_id(tournament)
    return [(place, entries[place.entry]) for place in places_of(tournament) if place.earns]


def podium(tournament: Tournament) -> list[tuple[Place, Entry]]:
    return [(place, entry) for place, entry in finishers(tournament) if place.place <= PODIUM]


def table_of(season: Season) -> SeasonTable:
    """An entry that is only a team name earns nothing: a name does not say who came back."""
    tournaments = list(played_out(season.tournaments.all()))
    known: dict[int, Player | Partnership] = {}
    places: dict[int, dict[int, int]] = {tournament.pk: {} for tournament in tournaments}
    for tournament in tournaments:
        for place, entry in finishers(tournament):
            earners: tuple[Player | Partnership | None, ...] = (
                (entry.partnership,) if season.of_pairs else entry.players
            )
            for who in filter(None, earners):
                known[who.pk], places[tournament.pk][who.pk] = who, place.place
    return SeasonTable(tournaments, [(row, known[row.who]) for row in season_table(places, season.rules)])
