"""Friendlies: matches outside any tournament."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from engine.rules import DEFAULT_PRESET, house_rules
from sueca_club.access.rights import Actor, find
from sueca_club.exceptions import Invalid
from sueca_club.models import Action, Club, Match, Role
from sueca_club.models.fields import new_key
from sueca_club.services.clubs.players import PlayerRef, partnership_of, resolve_players
from sueca_club.services.history.log import log_action
from sueca_club.services.tournaments.stages import preset_and_rules


@transaction.atomic
def start_friendly(
    club_id: int,
    by: Actor,
    a: Sequence[PlayerRef],
    b: Sequence[PlayerRef],
    rules: str | Mapping[str, Any] = DEFAULT_PRESET,
) -> Match:
    """Create a friendly with its own private key, and any players and partnerships that are new."""
    club = find(Club, by, Role.SCORER, pk=club_id)
    if len(a) != 2 or len(b) != 2:
        raise Invalid("wrong_player_count", _("A friendly needs two players on each side."), "players")
    a1, a2, b1, b2 = (player.pk for player in resolve_players(club, by, [*a, *b]))
    match = club.matches.create(
        pair_a=partnership_of(club.pk, a1, a2),
        pair_b=partnership_of(club.pk, b1, b2),
        friendly_rules=house_rules(*preset_and_rules(rules)).settings(),
        key=new_key(),
    )
    log_action(Action.FRIENDLY_STARTED, by, match)
    return match
