"""A practice rubber, rebuilt for each request from a public nonce and the visitor's own cards."""

from dataclasses import dataclass

from django.utils.crypto import salted_hmac

from engine.bots import suggest
from engine.cards import SEATS, Card, Deal, deal, first_leader
from engine.errors import Code, RuleError
from engine.play import Play
from engine.rules import Rules
from engine.scoring import RubberScore

YOU, PARTNER = 0, 2
# In the address, this comes between the cards of one hand and those of the next.
NEXT_HAND = "-"


@dataclass(frozen=True)
class Rubber:
    number: int
    # Finished, or waiting for the visitor's card.
    play: Play
    score: RubberScore


def secret_deal(nonce: str, number: int, rules: Rules) -> Deal:
    """Deal hand `number`, counted from 1. Without the site's secret key, the nonce does not reveal it."""
    first = next(dealer for dealer in range(SEATS) if first_leader(dealer, rules) == YOU)
    dealer = (first + number - 1) % SEATS
    # The dealer is part of it, or other rules would hand the visitor another quarter of the same pack.
    digest = salted_hmac("sueca_club.practice", f"{number} {dealer} {nonce}", algorithm="sha256").digest()
    return deal(int.from_bytes(digest), dealer)


def rebuild(nonce: str, cards: str, rules: Rules) -> Rubber:
    """Replay a rubber from the visitor's cards, such as `AH7H2C`. The bots always play the same way."""
    score = RubberScore()
    hands = cards.split(NEXT_HAND)
    for number, texts in enumerate(hands, 1):
        if score.finished:
            raise RuleError(Code.HAND_AFTER_END)
        play = Play(secret_deal(nonce, number, rules), rules)
        _let_the_others_play(play)
        for start in range(0, len(texts), 2):
            play.put(Card.parse(texts[start : start + 2]))
            _let_the_others_play(play)
        if play.table.finished:
            score = score.after(play.played.hand, rules)
        elif number < len(hands):
            raise RuleError(Code.HAND_UNCLEAR)
    return Rubber(len(hands), play, score)


def _let_the_others_play(play: Play) -> None:
    while not play.table.finished and play.table.turn != YOU:
        play.put(suggest(play).card)
