"""The pack of forty cards, and the deal."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random

from engine.errors import Code, RuleError
from engine.rules import Direction, Rules

SEATS = 4
TRICKS = 10
# From low to high.
RANKS = "23456QJK7A"
POINTS: Mapping[str, int] = {"A": 11, "7": 10, "K": 4, "J": 3, "Q": 2}
# How much of a text that is not a card is quoted in the error.
MAX_QUOTED = 12


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    SPADES = "S"
    HEARTS = "H"


@dataclass(frozen=True, slots=True)
class Card:
    rank: str
    suit: Suit
    points: int = field(init=False, repr=False, compare=False)
    # Its place in its suit, from 0 for the two.
    strength: int = field(init=False, repr=False, compare=False)
    # Its bit in a set of cards held as one integer, which keeps card counting quick.
    bit: int = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.rank not in list(RANKS) or self.suit not in list(Suit):
            raise _bad_card_error(f"{self.rank}{self.suit}")
        strength = RANKS.index(self.rank)
        object.__setattr__(self, "suit", Suit(self.suit))
        object.__setattr__(self, "points", POINTS.get(self.rank, 0))
        object.__setattr__(self, "strength", strength)
        object.__setattr__(self, "bit", 1 << (len(RANKS) * list(Suit).index(self.suit) + strength))

    def __str__(self) -> str:
        return self.rank + self.suit

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Return the card written as a rank and a suit in capitals, such as `7H`."""
        if not isinstance(text, str) or text not in _BY_TEXT:
            raise _bad_card_error(str(text))
        return _BY_TEXT[text]

    def beats(self, best: "Card", trump: Suit) -> bool:
        """Return whether this card takes a trick from `best`, the card that was winning it."""
        return self.strength > best.strength if self.suit is best.suit else self.suit is trump


def _bad_card_error(text: str) -> RuleError:
    from_full_pack = re.fullmatch("(8|9|10|T)[CDSH]", text)
    return RuleError(Code.NOT_IN_PACK if from_full_pack else Code.NOT_A_CARD, card=text[:MAX_QUOTED])


PACK = tuple(Card(rank, suit) for suit in Suit for rank in RANKS)
_BY_TEXT = {str(card): card for card in PACK}


def bits(cards: Iterable[Card]) -> int:
    """Return a set of cards as one integer, with a bit for each."""
    return sum([card.bit for card in cards])


def check_seat(seat: int) -> None:
    if type(seat) is not int or not 0 <= seat < SEATS:
        raise RuleError(Code.NOT_A_SEAT, seat=seat)


def first_leader(dealer: int, rules: Rules) -> int:
    """Return the seat that leads to the first trick, which is on the dealer's right.

    Seats are numbered in playing order, whichever way round the table that goes.
    """
    return (dealer + (1 if rules.direction is Direction.ANTICLOCKWISE else -1)) % SEATS


@dataclass(frozen=True)
class Deal:
    # By seat, each in the order dealt.
    held: tuple[tuple[Card, ...], ...]
    dealer: int

    @property
    def shown(self) -> Card:
        """The dealer's last card, which is shown to all and sets the trump suit."""
        return self.held[self.dealer][-1]


def deal(seed: int, dealer: int) -> Deal:
    """Shuffle, cut, and deal ten at a time in playing order, the dealer last."""
    check_seat(dealer)
    # Seeded by text, because Random treats a number and its negative alike.
    random = Random(f"deal {seed}")
    pack = list(PACK)
    random.shuffle(pack)
    cut = random.randrange(1, len(pack))
    pack = pack[cut:] + pack[:cut]
    starts = (TRICKS * ((seat - dealer - 1) % SEATS) for seat in range(SEATS))
    return Deal(tuple(tuple(pack[start : start + TRICKS]) for start in starts), dealer)
