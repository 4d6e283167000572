"""The template tag that draws a hand trick by trick. A page that uses it must load `sueca/game.css`."""

from collections.abc import Sequence
from typing import Any

from django import template

from engine.play import Played, Revoke, side_of
from engine.scoring import Side
from sueca_club.web.game.faces import by_seat, face
from sueca_club.wording import cards
from sueca_club.wording.play import SideNames

register = template.Library()

# A record does not say which partner sat where, so a seat goes by its side and a number.
SEAT_NAMES = ("A1", "B1", "A2", "B2")


@register.inclusion_tag("game/tricks.html")
def tricks(played: Played, names: SideNames, seats: Sequence[str] = SEAT_NAMES) -> dict[str, Any]:
    revoke = played.revoke
    rows = [
        {
            "cards": [
                {
                    "face": face(card),
                    "seat": seats[seat],
                    "won": seat == trick.winner,
                    "revoked": Revoke(number, seat) == revoke,
                }
                for seat, card in by_seat(trick)
            ],
            "points": [trick.points if side is side_of(trick.winner) else None for side in Side],
        }
        for number, trick in enumerate(played.tricks, 1)
    ]
    return {
        "trumps": cards.SUITS[played.trump],
        "sides": [
            {
                "name": names[side],
                "seats": seats[index::2],
                "points": sum(trick.points for trick in played.tricks if side_of(trick.winner) is side),
            }
            for index, side in enumerate(Side)
        ],
        "rows": rows,
        "revoke": revoke
        and {"trick": revoke.trick, "seat": seats[revoke.seat], "side": names[side_of(revoke.seat)]},
    }
