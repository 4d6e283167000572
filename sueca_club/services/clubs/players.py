"""Adding and renaming players, and adding partnerships."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from sueca_club.access.rights import Actor, find
from sueca_club.exceptions import Invalid
from sueca_club.models import Action, Club, Partnership, Player, Role
from sueca_club.models.players import fold
from sueca_club.services.clubs.clubs import bump_club_versions
from sueca_club.services.history.log import log_action, log_change

# The id of a player of the club, or the name of a new one.
PlayerRef = int | str


@transaction.atomic
def add_player(club_id: int, by: Actor, name: str) -> Player:
    return _new_player(find(Club, by, Role.ORGANISER, pk=club_id), by, name)


@transaction.atomic
def rename_player(player_id: int, by: Actor, name: str) -> Player:
    player = find(Player, by, Role.ORGANISER, pk=player_id)
    before = player.name
    _set_name(player, name)
    bump_club_versions(player.club_id)
    player.save()
    log_change(Action.PLAYER_RENAMED, by, player, {"name": before}, {"name": player.name})
    return player


@transaction.atomic
def add_partnership(club_id: int, by: Actor, players: Sequence[PlayerRef]) -> Partnership:
    club = find(Club, by, Role.ORGANISER, pk=club_id)
    first, second = resolve_players(club, by, players)
    ids = [first.pk, second.pk]
    if not club.partnerships.filter(first__in=ids, second__in=ids).exists():
        log_action(Action.PARTNERSHIP_ADDED, by, club, after={"players": ids})
    return partnership_of(club.pk, *ids)


def resolve_players(club: Club, by: Actor, refs: Sequence[PlayerRef]) -> list[Player]:
    """Return the players for these ids and names, creating one for each name. Nobody may be there twice."""
    known = club.players.in_bulk([ref for ref in refs if isinstance(ref, int)])
    players: dict[int, Player] = {}
    for ref in refs:
        player = _new_player(club, by, ref) if isinstance(ref, str) else known.get(ref)
        if player is None:
            raise Invalid("unknown_player", _("This club has no player %(id)s.") % {"id": ref}, "players")
        if player.pk in players:
            detail = _("%(player)s is named twice, and can only sit in one seat.") % {"player": player}
            raise Invalid("repeated_player", detail, "players")
        players[player.pk] = player
    return list(players.values())


def partnership_of(club_id: int, player_id: int, partner_id: int) -> Partnership:
    """Return the partnership of two players, and create it if it is new."""
    first, second = sorted((player_id, partner_id))
    return Partnership.objects.get_or_create(first_id=first, second_id=second, club_id=club_id)[0]


def _new_player(club: Club, by: Actor, name: str) -> Player:
    player = Player(club=club)
    _set_name(player, name)
    player.save()
    log_action(Action.PLAYER_ADDED, by, player)
    return player


def _set_name(player: Player, name: str) -> None:
    player.name, player.folded = " ".join(name.split()), fold(name)
    if not player.name:
        raise Invalid("name_needed", _("A player needs a name."), "name")
