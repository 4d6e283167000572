"""Playing a hand card by card, and replaying one from a record of its cards."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.cards import PACK, SEATS, TRICKS, Card, Deal, Suit, bits, check_seat, first_leader
from engine.errors import Code, RuleError
from engine.rules import Follow, Rules
from engine.scoring import Hand, Score, Side

_WHOLE_PACK = bits(PACK)


def side_of(seat: int) -> Side:
    return Side.B if seat % 2 else Side.A


@dataclass(frozen=True, slots=True)
class Trick:
    leader: int
    # In the order played.
    cards: tuple[Card, ...]
    winner: int
    points: int


@dataclass(frozen=True)
class Revoke:
    """A card played against the rule on following suit."""

    # Counted from 1.
    trick: int
    seat: int


@dataclass(frozen=True)
class Played:
    """A hand that has been played out. After a revoke, `hand` gives the result and `tricks` do not count."""

    trump: Suit
    tricks: tuple[Trick, ...]
    revoke: Revoke | None = None

    @property
    def leader(self) -> int:
        return self.tricks[0].leader

    @property
    def cards(self) -> tuple[Card, ...]:
        return tuple(card for trick in self.tricks for card in trick.cards)

    @property
    def trick_winners(self) -> tuple[int, ...]:
        return tuple(trick.winner for trick in self.tricks)

    @property
    def hand(self) -> Hand:
        """The result, in the form that scoring takes."""
        if self.revoke:
            return Hand(revoke_by=side_of(self.revoke.seat))
        taken = [trick.points for trick in self.tricks if side_of(trick.winner) is Side.A]
        return Hand(sum(taken), all_tricks=len(taken) in (0, TRICKS))


class VisiblePlay:
    """The part of a hand in play that all four players can see. It knows nobody's unplayed cards."""

    def __init__(self, trump: Suit, leader: int, rules: Rules) -> None:
        self.trump = trump
        self.free_trumping = rules.follow is Follow.SUIT_OR_TRUMP
        self.tricks: list[Trick] = []
        self.card_points: Score = (0, 0)
        # As bits, in the manner of `cards.bits`.
        self.unplayed = _WHOLE_PACK
        # The seats that have shown that they hold none of a suit.
        self.without: dict[Suit, set[int]] = {suit: set() for suit in Suit}
        # The trick in play: its cards, their points, and who led, is winning and is next.
        self.cards: list[Card] = []
        self.points = 0
        self.leader = self.winner = self.turn = leader

    @property
    def finished(self) -> bool:
        return not self.unplayed

    @property
    def best(self) -> Card:
        """The card that is winning the trick in play."""
        return self.cards[(self.winner - self.leader) % SEATS]

    def legal(self, held: Sequence[Card]) -> Sequence[Card]:
        """Return the cards among `held` that may be played next."""
        if not self.cards:
            return held
        led = self.cards[0].suit
        following = [card for card in held if card.suit is led]
        if following and self.free_trumping:
            return [card for card in held if card.suit is led or card.suit is self.trump]
        return following or held

    def put(self, card: Card) -> None:
        """Play the next card, and close the trick if it is the fourth. Whether it is legal is not checked."""
        if self.cards:
            led = self.cards[0].suit
            if card.suit is not led and not (self.free_trumping and card.suit is self.trump):
                self.without[led].add(self.turn)
            if card.beats(self.best, self.trump):
                self.winner = self.turn
        self.cards.append(card)
        self.points += card.points
        self.unplayed &= ~card.bit
        self.turn = (self.turn + 1) % SEATS
        if self.turn == self.leader:
            self._close_trick()

    def _close_trick(self) -> None:
        self.tricks.append(Trick(self.leader, tuple(self.cards), self.winner, self.points))
        a, b = self.card_points
        self.card_points = (a, b + self.points) if self.winner % 2 else (a + self.points, b)
        self.cards, self.points = [], 0
        self.leader = self.turn = self.winner


class Play:
    """A dealt hand in play, with every player's cards. It allows only legal play."""

    def __init__(self, deal: Deal, rules: Rules) -> None:
        self.dealer, self.shown = deal.dealer, deal.shown
        self.held = [list(cards) for cards in deal.held]
        self.table = VisiblePlay(deal.shown.suit, first_leader(deal.dealer, rules), rules)

    @property
    def legal(self) -> Sequence[Card]:
        """The cards that the next player may play."""
        return self.table.legal(self.held[self.table.turn])

    @property
    def played(self) -> Played:
        """The record of the hand, once it is finished."""
        return Played(self.table.trump, tuple(self.table.tricks))

    def put(self, card: Card) -> None:
        """Play a card for the next player. Raise `RuleError` if they do not hold it or may not play it."""
        held, bit = self.held[self.table.turn], card.bit
        rest = [other for other in held if other.bit != bit]
        if len(rest) == len(held):
            raise RuleError(Code.CARD_NOT_HELD, card=str(card))
        if self.table.cards and card.suit is not self.table.cards[0].suit and card not in self.legal:
            raise RuleError(Code.MUST_FOLLOW, card=str(card))
        self.held[self.table.turn] = rest
        self.table.put(card)


def parse_record(texts: Sequence[str]) -> tuple[Card, ...]:
    """Parse the texts of forty different cards. An error gives the `place` of the fault, counted from 1."""
    cards = []
    # One more than a pack is enough to find the first fault, however long the input.
    for place, text in enumerate(texts[: len(PACK) + 1], 1):
        try:
            cards.append(Card.parse(text))
        except RuleError as error:
            raise RuleError(error.code, **error.values, place=place) from None
    _check_record(cards, len(texts))
    return tuple(cards)


def _check_record(cards: Sequence[Card], count: int) -> None:
    places: dict[Card, int] = {}
    for place, card in enumerate(cards[: len(PACK)], 1):
        if places.setdefault(card, place) != place:
            raise RuleError(Code.CARD_REPEATED, card=str(card), place=place, first=places[card])
    if count < len(PACK):
        raise RuleError(Code.RECORD_TOO_SHORT, count=count, place=count + 1)
    if count > len(PACK):
        raise RuleError(Code.RECORD_TOO_LONG, count=count, place=len(PACK) + 1)


def replay(cards: Sequence[Card], *, trump: Suit, leader: int, rules: Rules) -> Played:
    """Score forty cards in the order played. A revoke is a result, not an error."""
    _check_record(cards, len(cards))
    check_seat(leader)
    table = VisiblePlay(Suit(trump), leader, rules)
    for card in cards:
        table.put(card)
    return Played(table.trump, tuple(table.tricks), _first_revoke(table.tricks, table.trump, rules))


def _first_revoke(tricks: Sequence[Trick], trump: Suit, rules: Rules) -> Revoke | None:
    # What a seat held at any trick is what it played from then on.
    by_seat = [[trick.cards[(seat - trick.leader) % SEATS] for trick in tricks] for seat in range(SEATS)]
    table = VisiblePlay(trump, tricks[0].leader, rules)
    for index, trick in enumerate(tricks):
        for card in trick.cards:
            if card not in table.legal(by_seat[table.turn][index:]):
                return Revoke(index + 1, table.turn)
            table.put(card)
    return None
