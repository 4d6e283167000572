"""The public sign-up form. Nothing that a stranger types is shown or entered until it is approved."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from sueca_club.access.rights import Actor, find
from sueca_club.exceptions import Conflict, Invalid
from sueca_club.models import Action, Entry, SignUp, Tournament
from sueca_club.queries.entries.door import sign_up_is_open
from sueca_club.queries.entries.entries import entries_with, players_named, players_per_entry
from sueca_club.services.clubs.players import PlayerRef
from sueca_club.services.database.locks import lock, lock_tournament_of
from sueca_club.services.entries.door import update_door_details
from sueca_club.services.entries.entries import add_entry, require_size
from sueca_club.services.history.log import log_action

# Over twice the largest event known. It bounds what strangers can make the site store.
MAX_UNANSWERED = 1000


@transaction.atomic
def sign_up(
    tournament_id: int, by: Actor, players: Sequence[str], name: str = "", phone: str = "", meals: int = 0
) -> SignUp:
    """Store a request to enter, for the organiser to answer. The same form sent twice is stored once."""
    lock_tournament_of(Tournament, tournament_id)
    tournament = find(Tournament, by, pk=tournament_id)
    if not sign_up_is_open(tournament):
        raise Conflict("sign_up_closed", _("Signing up is closed. Ask the organiser."))
    require_size(players_per_entry(tournament), len(players))
    if tournament.sign_ups.count() >= MAX_UNANSWERED:
        raise Conflict("too_many_sign_ups", _("Too many sign-ups are waiting. Ask the organiser."))
    meals = meals if tournament.has_meal else 0
    return tournament.sign_ups.get_or_create(players=list(players), name=name, phone=phone, meals=meals)[0]


@transaction.atomic
def approve(
    sign_up_id: int, by: Actor, players: Sequence[PlayerRef] | None = None, name: str | None = None
) -> Entry:
    """Turn a sign-up into an entry. With no `players`, each typed name is matched to a player or made one."""
    application = lock(SignUp, sign_up_id, by)
    if players is None:
        players = [_identify(application, typed) for typed in application.players]
    entry = add_entry(application.tournament_id, by, players, name=application.name if name is None else name)
    application.delete()
    return update_door_details(entry.pk, by, phone=application.phone, meals=application.meals)


@transaction.atomic
def decline(sign_up_id: int, by: Actor) -> None:
    application = lock(SignUp, sign_up_id, by)
    log_action(Action.SIGN_UP_DECLINED, by, application.tournament)
    application.delete()


def _identify(application: SignUp, name: str) -> PlayerRef:
    """Return the id of the player with this name, or the name if it is new. Refuse it if in doubt."""
    known = players_named(application.tournament.club, name)
    if known[1:] or entries_with(application.tournament, known).exists():
        detail = _("It is not clear which %(name)s this is. Say who the players are.")
        raise Invalid("ambiguous_player", detail % {"name": name}, "players")
    return known[0].pk if known else name
