"""Scoring a match from its sheet, whether it was played out, typed from a slip or ended early."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from engine.errors import Code, RuleError
from engine.rules import Rules
from engine.scoring import NIL, Hand, RubberScore, Score, Side, leader, score_until_end, total
from engine.slips import Slip, is_decided, rubbers_won, score_slip, score_slip_at_time


class Ending(StrEnum):
    """How a match ended, or `PLAYED` while it goes on. docs/rules.md gives the result of each."""

    PLAYED = auto()
    TYPED = auto()
    WALKOVER = auto()
    DOUBLE_NO_SHOW = auto()
    RETIREMENT = auto()
    TIME_CALLED = auto()

    @property
    def unplayed(self) -> bool:
        return self in (Ending.WALKOVER, Ending.DOUBLE_NO_SHOW)


@dataclass(frozen=True)
class Sheet:
    """The record of a match: its hands, rubber by rubber, and how it ended.

    Hands stay on the sheet even when the ending means that they do not count.
    """

    rubbers: tuple[tuple[Hand, ...], ...] = ()
    ending: Ending = Ending.PLAYED
    # The side that did not come, or that retired.
    at_fault: Side | None = None
    slip: Slip = Slip()  # noqa: RUF009 - frozen

    @property
    def is_typed(self) -> bool:
        """Whether the score comes from a slip. A slip may also say that time was called."""
        return self.ending is Ending.TYPED or (self.ending is Ending.TIME_CALLED and self.slip != Slip())

    @property
    def counts_hands(self) -> bool:
        """Whether the score comes from the hands on the sheet."""
        return not (self.ending.unplayed or self.is_typed)


@dataclass(frozen=True, slots=True)
class Result:
    """What a match adds to the standings."""

    ending: Ending = Ending.PLAYED
    winner: Side | None = None
    rubbers: Score = NIL
    games: Score = NIL
    card_points: Score = NIL
    card_points_missing: bool = False


@dataclass(frozen=True)
class MatchScore:
    """The score of a match so far. `rubbers` leaves out any that were played after it was decided."""

    finished: bool
    result: Result
    rubbers: tuple[RubberScore, ...]
    # Numbers of rubbers that a correction left unfinished while play went on in a later one.
    reopened: tuple[int, ...] = ()


def score_match(sheet: Sheet, rules: Rules) -> MatchScore:
    """Score a sheet according to its ending. Raise `RuleError` if it has a slip that cannot be right."""
    match sheet.ending, sheet.at_fault:
        case Ending.TYPED, _:
            return _score_typed(sheet.slip, rules)
        case Ending.DOUBLE_NO_SHOW, _:
            return MatchScore(True, Result(Ending.DOUBLE_NO_SHOW), ())
        case Ending.WALKOVER, Side() as absent:
            return _score_walkover(absent.other, rules)
        case Ending.RETIREMENT, Side() as retired:
            return _score_retirement(_score_hands(sheet, rules), retired.other, rules)
        case Ending.TIME_CALLED, _ if sheet.is_typed:
            return _score_typed_at_time(sheet.slip, rules)
        case Ending.TIME_CALLED, _:
            return _score_time_called(_score_hands(sheet, rules), rules)
        case _:
            return _score_hands(sheet, rules)


def rubber_for_next_hand(score: MatchScore, rules: Rules, asked: int | None = None) -> int:
    """Return the number of the rubber that the next hand belongs to, or raise `RuleError` if there is none.

    That is the latest rubber, or a new one if the latest is over. `asked` may name a reopened one instead.
    """
    if score.finished:
        raise RuleError(Code.HAND_AFTER_END)
    begun = len(score.rubbers)
    latest: int | None = None
    if begun and not score.rubbers[-1].finished:
        latest = begun
    elif begun < rules.max_rubbers and not (score.reopened and _could_be_over(score, rules)):
        latest = begun + 1
    if asked is not None:
        if asked != latest and asked not in score.reopened:
            raise RuleError(Code.RUBBER_NOT_OPEN, rubber=asked)
        return asked
    if latest is None:
        raise RuleError(Code.RUBBER_REOPENED, rubber=score.reopened[0])
    return latest


def same_outcome(first: Result, second: Result) -> bool:
    """Return whether two results agree. Card points are compared only if both results have them all."""
    uncounted = first.card_points_missing or second.card_points_missing
    same_score = (first.winner, first.rubbers, first.games) == (second.winner, second.rubbers, second.games)
    return same_score and (uncounted or first.card_points == second.card_points)


def _could_be_over(score: MatchScore, rules: Rules) -> bool:
    """Return whether the reopened rubbers could decide the match, so that a new one may never be needed."""
    a, b = score.result.rubbers
    open_rubbers = len(score.reopened)
    return any(is_decided((a + n, b + open_rubbers - n), rules) for n in range(open_rubbers + 1))


def _score_hands(sheet: Sheet, rules: Rules) -> MatchScore:
    """Score a match from its hands alone."""
    rubbers: list[RubberScore] = []
    missing = False
    # A last rubber whose hands were all struck out has not begun, and must not make the one before reopened.
    begun = max((number for number, hands in enumerate(sheet.rubbers, 1) if hands), default=0)
    for hands in sheet.rubbers[: min(begun, rules.max_rubbers)]:
        if is_decided(rubbers_won(rubbers), rules):
            break
        rubbers.append(score_until_end(hands, rules))
        missing |= any(hand.card_points is None for hand in hands[: len(rubbers[-1].gains)])
    finished = bool(rubbers) and all(rubber.finished for rubber in rubbers)
    finished &= bool(rules.fixed_hands) or is_decided(rubbers_won(rubbers), rules)
    result = _totals(rubbers, rules)
    return MatchScore(
        finished,
        replace(result, winner=result.winner if finished else None, card_points_missing=missing),
        tuple(rubbers),
        tuple(number for number, rubber in enumerate(rubbers[:-1], 1) if not rubber.finished),
    )


def _totals(rubbers: list[RubberScore], rules: Rules) -> Result:
    won = rubbers_won(rubbers)
    return Result(
        winner=leader(won),
        rubbers=NIL if rules.fixed_hands else won,
        games=total(rubber.games for rubber in rubbers),
        card_points=total(rubber.card_points for rubber in rubbers),
    )


def _score_typed(slip: Slip, rules: Rules) -> MatchScore:
    rubbers = score_slip(slip, rules)
    return MatchScore(True, _typed_result(slip, rubbers, rules), rubbers)


def _score_typed_at_time(slip: Slip, rules: Rules) -> MatchScore:
    rubbers = score_slip_at_time(slip, rules)
    score = _score_time_called(MatchScore(False, _typed_result(slip, rubbers, rules), rubbers), rules)
    if not score.finished:
        raise RuleError(Code.WINNER_NEEDED)
    return score


def _typed_result(slip: Slip, rubbers: tuple[RubberScore, ...], rules: Rules) -> Result:
    return replace(
        _totals(list(rubbers), rules),
        ending=Ending.TYPED,
        card_points=slip.card_points or NIL,
        card_points_missing=slip.card_points is None,
    )


def _score_walkover(winner: Side, rules: Rules) -> MatchScore:
    """Give the winner the walkover award, with its games spread evenly over the rubbers."""
    games, card_points = rules.walkover_award
    count = 1 if rules.fixed_hands else rules.match_length
    shares = (games // count + (index < games % count) for index in range(count))
    rubbers = [RubberScore(winner.score(share), winner=winner, finished=True) for share in shares]
    result = replace(_totals(rubbers, rules), ending=Ending.WALKOVER, card_points=winner.score(card_points))
    return MatchScore(True, result, tuple(rubbers))


def _score_retirement(played: MatchScore, winner: Side, rules: Rules) -> MatchScore:
    """Give an unfinished match to the side that stayed, with at least the figures of a walkover."""
    if played.finished:
        return played
    # The side that stayed is never worse off than if the other had not come at all.
    walkover = _score_walkover(winner, rules).result

    def at_least(score: Score, floor: Score) -> Score:
        return max(score[0], floor[0]), max(score[1], floor[1])

    result = replace(
        played.result,
        ending=Ending.RETIREMENT,
        winner=winner,
        rubbers=at_least(played.result.rubbers, walkover.rubbers),
        games=at_least(played.result.games, walkover.games),
        card_points=at_least(played.result.card_points, walkover.card_points),
    )
    return MatchScore(True, result, played.rubbers)


def _score_time_called(played: MatchScore, rules: Rules) -> MatchScore:
    """End an unfinished match as it stands.

    Rubbers won decide it, and then the games of the rubber in play, or card points where only they count.
    """
    if played.finished:
        return played
    in_play = total(rubber.games for rubber in played.rubbers if not rubber.finished)
    standing = played.result.card_points if rules.on_card_points else in_play
    winner = leader(played.result.rubbers) or leader(standing)
    if winner is None and rules.decider:
        # Level with a winner needed: the table plays on until one side leads.
        return played
    return MatchScore(True, replace(played.result, ending=Ending.TIME_CALLED, winner=winner), played.rubbers)
