"""Scoring a rubber: the games that each hand gives, and when the rubber ends."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from engine.errors import Code, RuleError
from engine.rules import BANDEIRA_GAMES, HALF_PACK, PACK_POINTS, RISCA_GAMES, Rules, Sweep, Tie

# Side a's figure, then side b's.
Score = tuple[int, int]
NIL: Score = (0, 0)

# The smallest card that scores is a queen, worth 2.
IMPOSSIBLE_POINTS = (1, PACK_POINTS - 1)


class Side(StrEnum):
    A = auto()
    B = auto()

    @property
    def other(self) -> "Side":
        return Side.B if self is Side.A else Side.A

    def of(self, score: Score) -> int:
        """Return this side's figure in a score."""
        return score[self is Side.B]

    def score(self, own: int, others: int = 0) -> Score:
        """Return the score in which this side has `own` and its opponents have `others`."""
        return (own, others) if self is Side.A else (others, own)


class Worth(StrEnum):
    """What a won hand counts as: one game, two for a risca, or four for a bandeira."""

    WIN = auto()
    RISCA = auto()
    BANDEIRA = auto()


def leader(score: Score) -> Side | None:
    """Return the side that is ahead, or None if they are level."""
    if score[0] == score[1]:
        return None
    return Side.A if score[0] > score[1] else Side.B


def total(scores: Iterable[Score]) -> Score:
    a = b = 0
    for score in scores:
        a, b = a + score[0], b + score[1]
    return a, b


@dataclass(frozen=True)
class Hand:
    """The result of one deal, given as side a's card points, as a revoke, or as a winner and a worth."""

    points_a: int | None = None
    all_tricks: bool = False
    revoke_by: Side | None = None
    won_by: Side | None = None
    worth: Worth | None = None

    def __post_init__(self) -> None:
        given = sum(part is not None for part in (self.points_a, self.revoke_by, self.won_by))
        if given != 1 or (self.won_by is None) != (self.worth is None):
            raise RuleError(Code.HAND_UNCLEAR)
        if self.points_a is not None:
            _check_points(self.points_a)
        if self.all_tricks and self.points_a not in (0, PACK_POINTS):
            raise RuleError(Code.ALL_TRICKS_NEEDS_120)
        for name, kind in (("revoke_by", Side), ("won_by", Side), ("worth", Worth)):
            if (value := getattr(self, name)) is not None:
                if value not in list(kind):
                    raise RuleError(Code.HAND_UNCLEAR)
                object.__setattr__(self, name, kind(value))

    @property
    def card_points(self) -> Score | None:
        """Both sides' card points, or None if nobody counted. A revoke gives all 120 to the other side."""
        if self.revoke_by:
            return self.revoke_by.other.score(PACK_POINTS)
        return None if self.points_a is None else (self.points_a, PACK_POINTS - self.points_a)

    @property
    def winner(self) -> Side | None:
        """The side that won the hand, or None at 60-60."""
        return self.won_by or leader(self.card_points or NIL)


def _check_points(points: int) -> None:
    if type(points) is not int or not 0 <= points <= PACK_POINTS:
        raise RuleError(Code.POINTS_OUT_OF_RANGE, points=points)
    if points in IMPOSSIBLE_POINTS:
        raise RuleError(Code.IMPOSSIBLE_POINTS, points=points)


def points_of_a(points_a: int | None, points_b: int | None) -> int | None:
    """Return side a's card points, given either side's. If both are given, they must add up to 120."""
    if points_b is None:
        return points_a
    if points_a is not None and points_a + points_b != PACK_POINTS:
        raise RuleError(Code.WRONG_SUM, a=points_a, b=points_b, sum=points_a + points_b, expected=PACK_POINTS)
    _check_points(points_b)
    return PACK_POINTS - points_b


def worth_of(hand: Hand, rules: Rules) -> Worth:
    """Return what a won hand counts as under these rules. A bonus that is off falls to the next one down."""
    if hand.worth:
        swept, doubled = hand.worth is Worth.BANDEIRA, hand.worth is not Worth.WIN
    else:
        points = max(hand.card_points or NIL)
        swept = hand.all_tricks or (points == PACK_POINTS and rules.sweep is Sweep.ALL_POINTS)
        doubled = points >= (rules.double_from or PACK_POINTS)
    if swept and rules.sweep is not Sweep.OFF:
        return Worth.BANDEIRA
    return Worth.RISCA if doubled and rules.double_from else Worth.WIN


def games_for(hand: Hand, rules: Rules) -> int:
    """Return the games that a won hand is worth, before anything is carried over from tied hands."""
    if hand.revoke_by:
        return rules.revoke_games
    return {Worth.WIN: 1, Worth.RISCA: RISCA_GAMES, Worth.BANDEIRA: BANDEIRA_GAMES}[worth_of(hand, rules)]


def award(hand: Hand, carry: int, rules: Rules) -> tuple[Score, int]:
    """Return the games that a hand gives each side, and the carry for the next hand.

    The carry is what tied hands leave for the next winner: extra games, or under `Tie.DOUBLE`, 1 if that hand
    counts twice.
    """
    if winner := hand.winner:
        games = games_for(hand, rules)
        return winner.score(games * 2 if carry and rules.tie is Tie.DOUBLE else games + carry), 0
    match rules.tie:
        case Tie.CARRY:
            return NIL, carry + 1
        case Tie.DOUBLE:
            return NIL, 1
        case Tie.VOID:
            return NIL, 0
        case Tie.BOTH:
            return (1, 1), 0


def without_overshoot(games: Score, rules: Rules) -> Score:
    """Drop the games beyond those needed to win. In a race to 4, 5-2 becomes 4-2 and 6-4 becomes 5-4."""
    needed = max(rules.games_to_win, min(games) + 1)
    return min(games[0], needed), min(games[1], needed)


@dataclass(frozen=True)
class RubberScore:
    """The score of a rubber so far.

    A match of fixed hands is one rubber, which ends after that many hands and can end level.
    """

    games: Score = NIL
    carry: int = 0
    winner: Side | None = None
    finished: bool = False
    card_points: Score = NIL
    # The games that each counted hand gave, in order.
    gains: tuple[Score, ...] = ()

    def after(self, hand: Hand, rules: Rules) -> "RubberScore":
        """Return the score after one more hand. Raise `RuleError` if the rubber is already over."""
        if self.finished:
            raise RuleError(Code.HAND_AFTER_END)
        if rules.on_card_points and hand.card_points is None:
            raise RuleError(Code.CARD_POINTS_REQUIRED)
        gain, carry = (NIL, 0) if rules.on_card_points else award(hand, self.carry, rules)
        games = total((self.games, gain))
        card_points = total((self.card_points, hand.card_points or NIL))
        ahead = leader(card_points if rules.on_card_points else games)
        if rules.fixed_hands:
            finished = len(self.gains) + 1 >= rules.fixed_hands and (ahead is not None or not rules.decider)
        else:
            games = without_overshoot(games, rules)
            finished = ahead is not None and max(games) >= rules.games_to_win
        counted = (games[0] - self.games[0], games[1] - self.games[1])
        return RubberScore(
            games=games,
            carry=0 if finished else carry,
            winner=ahead if finished else None,
            finished=finished,
            card_points=card_points,
            gains=(*self.gains, counted),
        )


def score_rubber(hands: Iterable[Hand], rules: Rules) -> RubberScore:
    """Score a rubber from its hands. A hand after the end is an error."""
    score = RubberScore()
    for hand in hands:
        score = score.after(hand, rules)
    return score


def score_until_end(hands: Sequence[Hand], rules: Rules) -> RubberScore:
    """Score a rubber from its hands, ignoring any that a correction has left beyond its end."""
    score = RubberScore()
    for hand in hands:
        if score.finished:
            break
        score = score.after(hand, rules)
    return score


TIED_HAND = Hand(HALF_PACK)
