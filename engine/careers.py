"""The totals of a player's or a partnership's matches."""

from dataclasses import dataclass
from operator import add

from engine.match import Sheet, score_match
from engine.rules import PACK_POINTS, Rules
from engine.scoring import Side, Worth, worth_of


@dataclass(frozen=True)
class Record:
    """Totals of matches and hands. Records can be added together."""

    won: int = 0
    drawn: int = 0
    lost: int = 0
    # The hands whose card points are known, and those points. Revoked hands say nothing of the cards.
    counted_hands: int = 0
    card_points: int = 0
    riscas: int = 0
    bandeiras: int = 0

    def __add__(self, other: "Record") -> "Record":
        return Record(*map(add, vars(self).values(), vars(other).values()))

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def average_points(self) -> float | None:
        """The mean card points a hand, or None if no hand was counted."""
        return self.card_points / self.counted_hands if self.counted_hands else None


def record_of(sheet: Sheet, rules: Rules, side: Side) -> Record:
    """Return one side's record in one finished match. A match that was not played gives an empty record."""
    if sheet.ending.unplayed:
        return Record()
    score = score_match(sheet, rules)
    winner = score.result.winner
    record = Record(won=int(winner is side), drawn=int(winner is None), lost=int(winner is side.other))
    if sheet.is_typed:
        points = sheet.slip.card_points or (0, 0)
        return record + Record(counted_hands=sum(points) // PACK_POINTS, card_points=side.of(points))
    for hands, rubber in zip(sheet.rubbers, score.rubbers, strict=False):
        for hand in hands[: len(rubber.gains)]:
            if hand.revoke_by:
                continue
            worth = worth_of(hand, rules) if hand.winner is side else None
            record += Record(
                counted_hands=int(hand.card_points is not None),
                card_points=side.of(hand.card_points or (0, 0)),
                riscas=int(worth is Worth.RISCA),
                bandeiras=int(worth is Worth.BANDEIRA),
            )
    return record
