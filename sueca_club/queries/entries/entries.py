"""Reading entries, players and partnerships."""

from collections.abc import Iterable

from django.db.models import Count, Q, QuerySet

from engine.history import Status
from sueca_club.models import Club, Entry, Partnership, Player, Tournament
from sueca_club.models.limits import MAX_TEXT_LENGTH
from sueca_club.models.players import fold

WITH_PLAYERS = ("partnership__first", "partnership__second", "player")


def entries_of(tournament: Tournament) -> QuerySet[Entry]:
    return tournament.entries.filter(removed=False).select_related(*WITH_PLAYERS).order_by("number")


def waiting_list(tournament: Tournament) -> QuerySet[Entry]:
    """Return the entries that wait, in order of arrival. Those that did not come when entered are last."""
    return tournament.entries.filter(waiting=True).select_related(*WITH_PLAYERS).order_by("no_show", "pk")


def entered_or_waiting(tournament: Tournament) -> QuerySet[Entry]:
    return (entries_of(tournament) | waiting_list(tournament)).order_by("number")


def holder_of_number(entry: Entry, number: int) -> Entry | None:
    """Return the other entry that has a number. One that is off the list has given its number up."""
    return entered_or_waiting(entry.tournament).exclude(pk=entry.pk).filter(number=number).first()


def places_left(tournament: Tournament) -> int | None:
    """Return how many places are free, or None if there is no cap. An entry that has left frees its place."""
    if tournament.entry_cap is None:
        return None
    return max(0, tournament.entry_cap - _places_taken(tournament))


def is_past_cap(tournament: Tournament) -> bool:
    return tournament.entry_cap is not None and _places_taken(tournament) > tournament.entry_cap


def _places_taken(tournament: Tournament) -> int:
    return entries_of(tournament).filter(status=Status.ACTIVE).count()


def places_for_newcomers(tournament: Tournament) -> int | None:
    """Return how many new entries would get a place. Those on the waiting list have the first claim."""
    if not (free := places_left(tournament)):
        return free
    return max(0, free - waiting_list(tournament).filter(no_show=False).count())


def entries_by_id(tournament: Tournament) -> dict[int, Entry]:
    """Return all of a tournament's entries. That includes removed ones, because the log still names them."""
    return {entry.pk: entry for entry in tournament.entries.select_related(*WITH_PLAYERS)}


def entries_with(tournament: Tournament, players: Iterable[Player]) -> QuerySet[Entry]:
    """Return the entered or waiting entries that have any of these players."""
    ids = [player.pk for player in players]
    partnerships = Partnership.objects.filter(Q(first__in=ids) | Q(second__in=ids))
    return entered_or_waiting(tournament).filter(Q(player__in=ids) | Q(partnership__in=partnerships))


def fixed_tables(tournament: Tournament) -> dict[int, int]:
    fixed = tournament.entries.filter(removed=False, fixed_table__isnull=False)
    return {entry: table for entry, table in fixed.values_list("pk", "fixed_table") if table}


def players_of(club: Club, search: str = "") -> QuerySet[Player]:
    # No name is that long, and SQLite fails on a pattern of 50,000 bytes.
    wanted = fold(search[:MAX_TEXT_LENGTH].replace("\0", ""))
    return club.players.filter(folded__contains=wanted).order_by("folded", "pk")


def players_named(club: Club, name: str) -> list[Player]:
    return list(club.players.filter(folded=fold(name)).order_by("pk"))


def shared_names(club: Club) -> set[str]:
    """Return the folded names that more than one of a club's players have."""
    names = club.players.values("folded").annotate(players=Count("pk")).filter(players__gt=1)
    return set(names.values_list("folded", flat=True))


def partnerships_of(club: Club) -> QuerySet[Partnership]:
    partnerships = club.partnerships.select_related("first", "second")
    return partnerships.order_by("first__folded", "second__folded", "pk")


def partnerships_with(player: Player) -> QuerySet[Partnership]:
    return Partnership.objects.filter(Q(first=player) | Q(second=player))


def entries_of_player(player: Player) -> QuerySet[Entry]:
    return Entry.objects.filter(Q(player=player) | Q(partnership__in=partnerships_with(player)))


def latest_partner(player: Player) -> Player | None:
    """Return the partner in a player's newest partnership, which helps to tell namesakes apart."""
    latest = partnerships_with(player).order_by("pk").last()
    return next((other for other in latest.players if other != player), None) if latest else None


def players_per_entry(tournament: Tournament) -> int:
    """Return how many players make an entry: two, or one where partners rotate. All stages agree on it."""
    return 2 // tournament.stages.get(position=1).format_rules.side_size


def identity_of(entry: Entry) -> object:
    """Return what makes an entry the same one in another tournament: its players, or else its name."""
    return entry.players or (fold(entry.name), fold(entry.affiliation))
