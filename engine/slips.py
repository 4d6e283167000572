"""Scoring a slip, which is a final score typed in without its hands.

Only the totals are known, so they are checked against what some run of hands could have given.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.errors import Code, RuleError
from engine.rules import HALF_PACK, PACK_POINTS, MatchShape, Rules, Tie
from engine.scoring import (
    IMPOSSIBLE_POINTS,
    NIL,
    TIED_HAND,
    Hand,
    RubberScore,
    Score,
    Side,
    Worth,
    award,
    leader,
    total,
    without_overshoot,
)

# Enough tied hands would explain any overshoot, even 44-2. Four in a row come once in ten million hands,
# so a score that needs more than three is taken for a typing mistake.
MAX_TIES_IN_A_ROW = 3
# The hands that a level match of fixed hands may add: those ties, and the hand that decides it.
MAX_EXTRA_HANDS = MAX_TIES_IN_A_ROW + 1

# Each kind of hand that side a can win.
_DECIDED_HANDS = (*(Hand(won_by=Side.A, worth=worth) for worth in Worth), Hand(revoke_by=Side.B))


@dataclass(frozen=True)
class Slip:
    """A typed final score: the games of each rubber, the card points of the whole match, or both."""

    games: tuple[Score, ...] = ()
    card_points: Score | None = None


def rubbers_won(rubbers: Sequence[RubberScore]) -> Score:
    return total(rubber.winner.score(1) for rubber in rubbers if rubber.winner)


def is_decided(won: Score, rules: Rules) -> bool:
    """Return whether a match of rubbers is over, given the rubbers that each side has won."""
    if rules.match_shape is MatchShape.FIRST_TO:
        return max(won) >= rules.match_length
    return sum(won) >= rules.match_length and (won[0] != won[1] or not rules.decider)


def score_slip(slip: Slip, rules: Rules) -> tuple[RubberScore, ...]:
    """Return the rubbers of a finished match's slip. Raise `RuleError` if no match could end that way."""
    if rules.on_card_points:
        return (_score_on_card_points(slip, rules),)
    if not slip.games:
        raise RuleError(Code.GAMES_REQUIRED)
    if rules.fixed_hands:
        return (_score_on_games(slip, rules),)
    rubbers: list[RubberScore] = []
    for games in slip.games:
        if is_decided(rubbers_won(rubbers), rules):
            raise RuleError(Code.TOO_MANY_RUBBERS, rubbers=len(rubbers))
        rubbers.append(_finished_rubber(games, rules))
    if not is_decided(won := rubbers_won(rubbers), rules):
        raise RuleError(Code.TOO_FEW_RUBBERS, a=won[0], b=won[1])
    _check_whole_hands(slip, rules, min_hands=len(rubbers))
    return tuple(rubbers)


def score_slip_at_time(slip: Slip, rules: Rules) -> tuple[RubberScore, ...]:
    """Return the rubbers of a slip for a match that time stopped, of which the last may be unfinished.

    Raise `RuleError` if no match could have reached that score.
    """
    if rules.fixed_hands:
        return (_fixed_hands_at_time(slip, rules),)
    if not slip.games:
        raise RuleError(Code.GAMES_REQUIRED)
    rubbers: list[RubberScore] = []
    for number, games in enumerate(slip.games, 1):
        if is_decided(rubbers_won(rubbers), rules):
            raise RuleError(Code.TOO_MANY_RUBBERS, rubbers=len(rubbers))
        unfinished = max(games) < rules.games_to_win or (games[0] == games[1] and rules.tie is Tie.BOTH)
        stopped = number == len(slip.games) and unfinished and min(games) >= 0
        rubbers.append(RubberScore(games=games) if stopped else _finished_rubber(games, rules))
    _check_whole_hands(slip, rules, min_hands=sum(games != NIL for games in slip.games))
    return tuple(rubbers)


def _fixed_hands_at_time(slip: Slip, rules: Rules) -> RubberScore:
    """Score a stopped match of fixed hands as a whole match of the greatest length that fits the slip."""
    errors = []
    for hands in range(rules.match_length, 0, -1):
        try:
            [rubber] = score_slip(slip, replace(rules, match_length=hands))
        except RuleError as error:
            # This length fits, so the errors from other lengths would only mislead.
            if error.code is Code.WINNER_NEEDED:
                raise
            errors.append(error)
        else:
            return RubberScore(games=rubber.games)
    _check_whole_hands(replace(slip, games=()), rules, min_hands=1)
    raise errors[0]


def _check_whole_hands(slip: Slip, rules: Rules, min_hands: int) -> None:
    """Check that a slip's card points, if any, make `min_hands` or more whole hands and fit its games."""
    if slip.card_points is None:
        return
    hands, rest = divmod(sum(slip.card_points), PACK_POINTS)
    if rest or hands < min_hands:
        raise RuleError(Code.NOT_WHOLE_HANDS, sum=sum(slip.card_points))
    _check_card_points(slip.card_points, hands)
    _check_points_cover_games(total(slip.games), slip.card_points, rules)


def _finished_rubber(games: Score, rules: Rules) -> RubberScore:
    """Score a finished rubber from its games. Raise `RuleError` if no last hand could have led to them."""
    low, high = sorted(games)
    target = rules.games_to_win
    error_values = {"a": games[0], "b": games[1], "target": target}
    if low < 0:
        raise RuleError(Code.IMPOSSIBLE_GAMES, **error_values)
    if low >= target and rules.tie is not Tie.BOTH:
        raise RuleError(Code.BOTH_REACHED_TARGET, **error_values)
    if high < target or high == low:
        raise RuleError(Code.RUBBER_UNFINISHED, **error_values)
    before_last_hand = range(target) if low < target else (low,)
    if not any(high - gain in before_last_hand for gain in _possible_gains(rules)):
        raise RuleError(Code.IMPOSSIBLE_OVERSHOOT, **error_values)
    return RubberScore(games=without_overshoot(games, rules), winner=leader(games), finished=True)


def _possible_gains(rules: Rules) -> set[int]:
    """Return every number of games that one hand can give its winner, with or without ties before it."""
    carries = [0]
    for _ in range(MAX_TIES_IN_A_ROW):
        carries.append(award(TIED_HAND, carries[-1], rules)[1])
    return {award(hand, carry, rules)[0][0] for hand in _DECIDED_HANDS for carry in carries}


def _score_on_card_points(slip: Slip, rules: Rules) -> RubberScore:
    """Score the slip of a match of fixed hands that is decided on card points."""
    if slip.card_points is None:
        raise RuleError(Code.CARD_POINTS_REQUIRED)
    if slip.games:
        raise RuleError(Code.NO_GAMES_COUNTED)
    a, b = slip.card_points
    # Hands are added only while the sides are level, so one hand made the whole difference.
    last_hand = HALF_PACK + abs(a - b) // 2
    played_on = rules.decider and last_hand <= PACK_POINTS and last_hand not in IMPOSSIBLE_POINTS
    _check_card_points(slip.card_points, _expected_hands(slip.card_points, rules, played_on))
    return _fixed_hands_score(slip.card_points, rules, NIL)


def _score_on_games(slip: Slip, rules: Rules) -> RubberScore:
    """Score the slip of a match of fixed hands that is decided on games."""
    if len(slip.games) > 1:
        raise RuleError(Code.TOO_MANY_RUBBERS, rubbers=1)
    games = slip.games[0]
    lengths = _possible_lengths(games, rules)
    if not lengths:
        raise RuleError(Code.IMPOSSIBLE_GAMES, a=games[0], b=games[1])
    if slip.card_points is not None:
        hands = sum(slip.card_points) // PACK_POINTS
        _check_card_points(slip.card_points, hands if hands in lengths else lengths[0])
        _check_points_cover_games(games, slip.card_points, rules)
    return _fixed_hands_score(games, rules, games)


def _fixed_hands_score(deciding: Score, rules: Rules, games: Score) -> RubberScore:
    winner = leader(deciding)
    if rules.decider and winner is None:
        raise RuleError(Code.WINNER_NEEDED)
    return RubberScore(games=games, winner=winner, finished=True)


def _expected_hands(card_points: Score, rules: Rules, played_on: bool) -> int:
    """Return how many hands the card points should add up to.

    That is the match's length, plus the extra hands that the total implies if the match could have played on.
    """
    extra = sum(card_points) // PACK_POINTS - rules.match_length
    return rules.match_length + (extra if played_on and 0 < extra <= MAX_EXTRA_HANDS else 0)


def _check_card_points(card_points: Score, hands: int) -> None:
    """Check that two sides' card points can be the totals of this many hands."""
    a, b = card_points
    if min(a, b) < 0 or a + b != hands * PACK_POINTS:
        raise RuleError(Code.WRONG_SUM, a=a, b=b, sum=a + b, expected=hands * PACK_POINTS)
    if min(a, b) == 1:
        raise RuleError(Code.IMPOSSIBLE_POINTS, points=1)


def _check_points_cover_games(games: Score, card_points: Score, rules: Rules) -> None:
    """Check that each side has enough card points for its games, at the lowest rate that the rules allow."""
    cheapest = (Hand(rules.double_from or PACK_POINTS), Hand(PACK_POINTS, True), Hand(revoke_by=Side.B))
    # Each rate is some games and the fewest card points that earn them, alone or after a tied hand.
    rates = [(1, HALF_PACK)]
    for hand in cheapest:
        cost = Side.A.of(hand.card_points or NIL)
        for carry, tie in ((0, 0), (award(TIED_HAND, 0, rules)[1], HALF_PACK)):
            rates.append((award(hand, carry, rules)[0][0], cost + tie))
    for side in Side:
        if not any(side.of(card_points) * gain >= side.of(games) * cost for gain, cost in rates):
            raise RuleError(Code.IMPOSSIBLE_GAMES, a=games[0], b=games[1])


def _possible_lengths(games: Score, rules: Rules) -> list[int]:
    """Return each number of hands after which a match of fixed hands can end at these games, fewest first.

    It works out every score that can be reached, one hand at a time.
    """
    max_hands = rules.match_length + (MAX_EXTRA_HANDS if rules.decider else 0)
    width = max_hands * max(_possible_gains(rules)) + 1
    if not all(0 <= side < width for side in games):
        return []
    # For each carry, one integer holds the set of reachable scores: a-b is the bit at a * width + b.
    scores = {0: 1}
    level = sum(1 << (n * width + n) for n in range(min(games) + 1))
    lengths = []
    for played in range(1, max_hands + 1):
        following: dict[int, int] = {}
        for carry, bits in scores.items():
            for hand in (*_DECIDED_HANDS, TIED_HAND):
                (a, b), carried = award(hand, carry, rules)
                either_side = bits << (a * width + b) | bits << (b * width + a)
                following[carried] = following.get(carried, 0) | either_side
        scores = following
        if played >= rules.match_length:
            if any(bits >> (games[0] * width + games[1]) & 1 for bits in scores.values()):
                lengths.append(played)
            # Only a level match plays on.
            scores = {carry: bits & level for carry, bits in scores.items()}
    return lengths
