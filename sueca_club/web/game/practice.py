"""The practice table. Its template gets only what the visitor may see, never the hand in play itself."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from engine.bots import suggest
from engine.cards import SEATS, Suit
from engine.errors import RuleError
from engine.play import Play, Trick
from engine.rules import DEFAULT_PRESET, PRESETS, Direction, MatchShape, Rules
from engine.scoring import Side, worth_of
from sueca_club.access.rights import find
from sueca_club.models import Stage
from sueca_club.models.limits import MAX_TEXT_LENGTH
from sueca_club.web.game.faces import by_seat, card_order, face
from sueca_club.web.game.rubber import NEXT_HAND, PARTNER, YOU, Rubber, rebuild
from sueca_club.web.page_context import Visit, page
from sueca_club.wording import cards, rule_book

USUAL = PRESETS[DEFAULT_PRESET]
PLACES = {
    Direction.ANTICLOCKWISE: ("near", "right", "far", "left"),
    Direction.CLOCKWISE: ("near", "left", "far", "right"),
}


@page(methods=("GET", "HEAD"))
def practice(visit: Visit) -> HttpResponse:
    query, pk = visit.request.GET, visit.query_number("stage")
    stage = None if pk is None else find(Stage, visit.by, pk=pk)
    rules = _one_rubber(stage.plan.rules) if stage else USUAL
    nonce = query.get("deal") or secrets.token_urlsafe(9)
    so_far = query.get("cards", "")
    # Both go into the link of every card.
    if max(len(nonce), len(so_far)) > MAX_TEXT_LENGTH:
        return visit.render("game/lost.html", 400, stage=stage)
    try:
        rubber = rebuild(nonce, so_far, rules)
    except RuleError:
        return visit.render("game/lost.html", 400, stage=stage)
    is_over = rubber.play.table.finished
    return visit.render(
        "game/practice.html",
        stage=stage,
        nonce=nonce,
        number=rubber.number,
        score=rubber.score,
        target=rules.games_to_win,
        house_rules=[rule_book.following(rules), rule_book.tie(rules)],
        games_table=rule_book.games_table(rules),
        order=card_order(),
        **_table_context(rubber.play, rules),
        **(_result_context(rubber, rules, so_far) if is_over else _turn_context(rubber.play, so_far)),
    )


def _one_rubber(rules: Rules) -> Rules:
    """Return a stage's rules for playing and scoring a hand, in one rubber of the usual length."""
    return replace(rules, match_shape=MatchShape.FIRST_TO, match_length=1, games_to_win=USUAL.games_to_win)


def _seat_names() -> Sequence[str]:
    return _("You"), "Rui", "Inês", "Zé"


def _table_context(play: Play, rules: Rules) -> dict[str, Any]:
    table, names, places = play.table, _seat_names(), PLACES[rules.direction]

    def laid(trick: Trick) -> list[dict[str, Any]]:
        return [
            {"face": face(card), "seat": names[seat], "place": places[seat], "won": seat == trick.winner}
            for seat, card in by_seat(trick)
        ]

    last = table.tricks[-1] if table.tricks else None
    return {
        "trumps": cards.SUITS[table.trump],
        "shown": face(play.shown),
        "shown_played": not table.unplayed & play.shown.bit,
        "dealer": names[play.dealer],
        "you_dealt": play.dealer == YOU,
        "seats": [
            {"name": names[seat], "place": places[seat], "partner": seat == PARTNER}
            for seat in range(1, SEATS)
        ],
        "card_points": table.card_points,
        "trick": laid(Trick(table.leader, tuple(table.cards), table.winner, table.points)),
        "last": last
        and {
            "cards": laid(last),
            "winner": names[last.winner],
            "place": places[last.winner],
            "yours": last.winner == YOU,
            "points": last.points,
        },
    }


def _turn_context(play: Play, so_far: str) -> dict[str, Any]:
    table, legal, advice = play.table, play.legal, suggest(play)
    suits = list(Suit)
    # Trumps come first, and the colours alternate.
    held = sorted(
        play.held[YOU],
        key=lambda card: ((suits.index(card.suit) - suits.index(table.trump)) % len(suits), -card.strength),
    )
    return {
        "held": [
            {
                "face": face(card),
                "value": f"{so_far}{card}",
                "legal": card in legal,
                "suggested": card == advice.card,
            }
            for card in held
        ],
        "led": cards.SUITS[table.cards[0].suit] if table.cards else None,
        "can_follow": any(card.suit is led.suit for card in held for led in table.cards[:1]),
        "may_trump": len({card.suit for card in legal}) > 1,
        "advice": {"card": cards.name(advice.card), "reason": cards.TIPS[advice.tip]},
    }


def _result_context(rubber: Rubber, rules: Rules, so_far: str) -> dict[str, Any]:
    played = rubber.play.played
    winner, worth, games = played.hand.winner, worth_of(played.hand, rules), max(rubber.score.gains[-1])
    return {
        "result": {"winner": winner, "worth": worth, "games": games, "tie": rule_book.tie(rules)},
        "next_hand": so_far + NEXT_HAND,
        "played": played,
        "side_names": {Side.A: _("Us"), Side.B: _("Them")},
        "seat_names": _seat_names(),
    }
