"""Cards as a template draws them."""

from dataclasses import dataclass

from engine.cards import RANKS, SEATS, Card, Suit
from engine.play import Trick
from sueca_club.wording import cards

# The variation selector asks for the plain glyph, which a phone would otherwise swap for an emoji.
PIPS = {
    suit: f"{pip}\N{VARIATION SELECTOR-15}"
    for suit, pip in {Suit.CLUBS: "♣", Suit.DIAMONDS: "♦", Suit.SPADES: "♠", Suit.HEARTS: "♥"}.items()
}
RED = (Suit.DIAMONDS, Suit.HEARTS)


@dataclass(frozen=True)
class Face:
    name: str
    letter: str
    pip: str
    red: bool


def face(card: Card) -> Face:
    return Face(cards.name(card), cards.letter(card), PIPS[card.suit], card.suit in RED)


def card_order() -> list[tuple[Face, int]]:
    """Return one suit from high to low, with each card's points."""
    suit = (Card(rank, Suit.HEARTS) for rank in reversed(RANKS))
    return [(face(card), card.points) for card in suit]


def by_seat(trick: Trick) -> list[tuple[int, Card]]:
    """Return each card with the seat that played it, in the order played."""
    return [((trick.leader + step) % SEATS, card) for step, card in enumerate(trick.cards)]
