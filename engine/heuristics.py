"""The computer player's rules of thumb: which card to play and why, from what one player can see."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from engine.cards import PACK, SEATS, Card, Suit, bits
from engine.play import VisiblePlay
from engine.rules import HALF_PACK

# A card is safe when the chance that an opponent can beat it is below this.
SAFE_RISK = 0.45
# Card points that make a trick worth a trump.
WORTH_A_TRUMP = 2
# Only the ace and the seven are worth this much.
BIG_CARD_POINTS = 10

_SUITS = {suit: bits(card for card in PACK if card.suit is suit) for suit in Suit}


class Tip(StrEnum):
    """The reason for playing a card. The practice table shows it to the player."""

    ONLY_CARD = auto()
    LEAD_ACE = auto()
    LEAD_MASTER = auto()
    LEAD_FOR_PARTNER = auto()
    DRAW_TRUMPS = auto()
    LEAD_LOW = auto()
    CLINCH = auto()
    FEED_PARTNER = auto()
    LEAVE_TO_PARTNER = auto()
    TAKE = auto()
    TRUMP = auto()
    FORCE = auto()
    KEEP_TRUMPS = auto()
    PLAY_LOW = auto()


class Advice(NamedTuple):
    card: Card
    tip: Tip


def advise(held: Sequence[Card], table: VisiblePlay, shown: Card, dealer: int) -> Advice:
    """Choose a card for the seat whose turn it is. The other hands are not passed in, so it cannot cheat."""
    legal = table.legal(held)
    if len(legal) == 1:
        return Advice(legal[0], Tip.ONLY_CARD)
    view = _View(held, table, shown, dealer)
    return _follow(view, legal) if table.cards else _lead(view)


class _View:
    """What a player who counts the cards can infer about the other three hands."""

    def __init__(self, held: Sequence[Card], table: VisiblePlay, shown: Card, dealer: int) -> None:
        self.held, self.table, self.shown, self.dealer = held, table, shown, dealer
        self.seat, self.trump = table.turn, table.trump
        self.partner = (self.seat + 2) % SEATS
        self.own = bits(held)
        self.unseen = table.unplayed & ~self.own
        steps = ((1, 3), (1,), (1,), ())[len(table.cards)]
        self.opponents_to_play = [(self.seat + step) % SEATS for step in steps]

    def chance_of_holding(self, seat: int, suit: Suit, over: Card | None = None) -> float:
        """Estimate the chance that a seat holds a card of a suit, or with `over`, one higher than that."""
        cards, without = self.unseen & _SUITS[suit], self.table.without[suit]
        if over:
            cards &= -over.bit
        if not cards or seat in without:
            return 0
        if cards & self.shown.bit:
            if seat == self.dealer:
                return 1
            cards ^= self.shown.bit
        holders = SEATS - 1 - len(without) + (self.seat in without)
        return 1 - (1 - 1 / holders) ** cards.bit_count()

    def risk(self, best: Card) -> float:
        """Estimate the chance that an opponent still to play can beat `best`, if it is winning the trick."""
        led = self.table.cards[0].suit if self.table.cards else best.suit
        unbeaten = 1.0
        for seat in self.opponents_to_play:
            if best.suit is led:
                unbeaten *= 1 - self.chance_of_holding(seat, led, best)
            if led is not self.trump:
                may_trump = 1 if self.table.free_trumping else 1 - self.chance_of_holding(seat, led)
                over = None if best.suit is led else best
                unbeaten *= 1 - may_trump * self.chance_of_holding(seat, self.trump, over)
        return 1 - unbeaten

    def is_master(self, card: Card) -> bool:
        """Return whether no other player can hold a higher card of its suit."""
        return self.unseen & _SUITS[card.suit] < card.bit

    def length(self, suit: Suit) -> int:
        return (self.own & _SUITS[suit]).bit_count()

    def cost(self, card: Card) -> tuple[int, int, int]:
        """Return a sort key that puts first the card that is cheapest to give up.

        That has no points, is no trump, and comes from a short suit, which can then be trumped sooner.
        """
        return card.points + 5 * (card.suit is self.trump), self.length(card.suit), card.bit


def _value(card: Card) -> tuple[int, int, int]:
    """Return a sort key that is highest for the most points, and among cards with none, for the weakest."""
    return card.points, -card.strength, card.bit


def _lead(view: _View) -> Advice:
    """Choose a lead: a safe master, a suit that partner can trump, a top trump, or else the cheapest card."""
    plain = [card for card in view.held if card.suit is not view.trump]
    masters = [card for card in plain if view.is_master(card) and view.risk(card) < SAFE_RISK]
    if masters:
        card = max(masters, key=_value)
        return Advice(card, Tip.LEAD_ACE if card.rank == "A" else Tip.LEAD_MASTER)
    if view.chance_of_holding(view.partner, view.trump) > 0.5:
        trumped = [
            card
            for card in plain
            if view.chance_of_holding(view.partner, card.suit) < 0.5
            and all(view.chance_of_holding(seat, card.suit) > 0.5 for seat in view.opponents_to_play)
        ]
        if trumped:
            return Advice(max(trumped, key=_value), Tip.LEAD_FOR_PARTNER)
    top_trumps = [card for card in view.held if card.suit is view.trump and view.is_master(card)]
    others = (view.unseen & _SUITS[view.trump]).bit_count()
    if top_trumps and others and 2 * view.length(view.trump) > others:
        return Advice(max(top_trumps, key=_value), Tip.DRAW_TRUMPS)
    return Advice(min(view.held, key=view.cost), Tip.LEAD_LOW)


def _follow(view: _View, legal: Sequence[Card]) -> Advice:
    """Choose a card for a trick that has begun: support partner, win if it is safe and pays, or play low."""
    table, best = view.table, view.table.best
    higher = [card for card in legal if card.beats(best, view.trump)]
    partner_wins = table.winner == view.partner
    if partner_wins and view.risk(best) < SAFE_RISK:
        return _support(view, [card for card in legal if card not in higher] or legal)

    safe = [card for card in higher if view.risk(card) < SAFE_RISK]
    needed = HALF_PACK + 1 - table.card_points[view.seat % 2]
    clinching = [card for card in safe if 0 < needed <= table.points + card.points and not view.risk(card)]
    if clinching:
        return Advice(max(clinching, key=lambda card: _winning_value(view, card)), Tip.CLINCH)
    if plain := [card for card in safe if card.suit is not view.trump]:
        return Advice(max(plain, key=_value), Tip.TAKE)

    cheapest = min(legal, key=view.cost)
    if safe:
        card = max(safe, key=lambda card: _winning_value(view, card))
        at_stake = table.points + cheapest.points + 2 * len(view.opponents_to_play)
        if at_stake >= WORTH_A_TRUMP or (card.points and not view.is_master(card)):
            return Advice(card, Tip.TAKE if table.cards[0].suit is view.trump else Tip.TRUMP)
        if cheapest.suit is not view.trump or cheapest not in higher:
            return Advice(cheapest, Tip.KEEP_TRUMPS)
    elif not partner_wins and (
        small := [card for card in higher if card.points < BIG_CARD_POINTS and card.suit is not view.trump]
    ):
        return Advice(min(small, key=view.cost), Tip.FORCE)
    return Advice(cheapest, Tip.PLAY_LOW)


def _winning_value(view: _View, card: Card) -> tuple[bool, tuple[int, int, int]]:
    """Return a sort key that is highest for the best card to win a trick with.

    That is the one with most points, which might be lost later. The top trump can wait, as nothing takes it.
    """
    return not (card.suit is view.trump and view.is_master(card)), _value(card)


def _support(view: _View, cards: Sequence[Card]) -> Advice:
    """Choose a card for a trick that partner is safely winning: add points if possible, or else play low."""
    spare = [card for card in cards if card.points and card.suit is not view.trump]
    if spare:
        return Advice(max(spare, key=_value), Tip.FEED_PARTNER)
    card = min(cards, key=view.cost)
    return Advice(card, Tip.PLAY_LOW if card.beats(view.table.best, view.trump) else Tip.LEAVE_TO_PARTNER)
