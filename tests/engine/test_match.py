from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import Code
from engine.match import Ending, Result, Sheet, rubber_for_next_hand, same_outcome, score_match
from engine.rules import PRESETS, Rules
from engine.scoring import Hand, Side
from engine.slips import Slip
from tests.engine import rule_book
from tests.engine.refusals import refused

CLASSIC, MOCAS, CARD_POINTS = PRESETS["classic"], PRESETS["mocas"], PRESETS["card_points"]
# Rubbers, as side a's card points: won 4-0, lost 0-4, and standing at 3-0.
WON, LOST, OPEN = (95, 95), (25, 25), (95, 70)


def sheet(*rubbers, **ending):
    return Sheet(tuple(tuple(Hand(points) for points in rubber) for rubber in rubbers), **ending)


@settings(max_examples=400)
@given(rule_book.any_rules, st.integers())
def test_every_match_follows_the_rule_book_hand_by_hand(rules, seed):
    table, lot = rule_book.Table(rules), Random(seed)
    score = score_match(Sheet(), rules)
    while not table.over:
        table.play(rule_book.deal(lot, counted=rules.on_card_points))
        assert rubber_for_next_hand(score, rules) == len(table.rubbers)
        score = score_match(Sheet(table.hands), rules)
        assert (score.finished, score.reopened) == (table.over, ())
        assert [rubber.games for rubber in score.rubbers] == [rubber.counted for rubber in table.rubbers]
        assert score.result == Result(
            winner=table.winner,
            rubbers=(0, 0) if rules.match_shape == "hands" else table.won,
            games=table.sum("counted"),
            card_points=table.sum("points"),
            card_points_missing=any(hand.won_by for rubber in table.hands for hand in rubber),
        )
    assert score.result.winner or not rules.decider
    with refused(Code.HAND_AFTER_END):
        rubber_for_next_hand(score, rules)
    trailing = (*((*rubber, Hand(0, True)) for rubber in table.hands), (Hand(95),))
    assert score_match(Sheet(trailing), rules) == score


def test_two_rubbers_can_be_drawn_unless_a_decider_is_played():
    rules = Rules(match_shape="rubbers", match_length=2)
    drawn = score_match(sheet(WON, LOST), rules)
    assert (drawn.finished, drawn.result.winner, drawn.result.rubbers) == (True, None, (1, 1))
    rules = replace(rules, decider=True)
    assert rubber_for_next_hand(score_match(sheet(WON, LOST), rules), rules) == 3
    assert score_match(sheet(WON, LOST, LOST), rules).result.winner is Side.B


def test_a_level_match_of_hands_plays_on_where_it_needs_a_winner():
    rules = replace(CARD_POINTS, decider=True)
    assert score_match(sheet((70, 50, 80, 40)), CARD_POINTS).finished
    assert not score_match(sheet((70, 50, 80, 40, 60)), rules).finished
    assert score_match(sheet((70, 50, 80, 40, 60, 61)), rules).result.winner is Side.A


def test_a_typed_score_puts_the_hands_aside_and_invents_no_card_points():
    score = score_match(sheet(OPEN, ending=Ending.TYPED, slip=Slip(((2, 4),))), CLASSIC)
    assert score.result == Result(Ending.TYPED, Side.B, (0, 1), (2, 4), (0, 0), card_points_missing=True)


@pytest.mark.parametrize(
    ("rules", "rubbers", "games", "card_points"),
    [
        (CLASSIC, (0, 1), (0, 4), (0, 0)),
        (MOCAS, (0, 3), (0, 12), (0, 0)),
        (Rules(games_to_win=10), (0, 1), (0, 10), (0, 0)),
        (replace(MOCAS, walkover_games=7), (0, 3), (0, 7), (0, 0)),
        (CARD_POINTS, (0, 0), (0, 0), (0, 240)),
    ],
)
def test_a_walkover_gives_its_award_to_nil(rules, rubbers, games, card_points):
    score = score_match(sheet(OPEN, ending=Ending.WALKOVER, at_fault=Side.A), rules)
    assert score.finished
    assert score.result == Result(Ending.WALKOVER, Side.B, rubbers, games, card_points)


def test_a_double_no_show_ends_with_no_winner_even_where_one_is_needed():
    score = score_match(sheet(OPEN, ending=Ending.DOUBLE_NO_SHOW), Rules(decider=True))
    assert (score.finished, score.result) == (True, Result(Ending.DOUBLE_NO_SHOW))


def test_a_pair_that_retires_at_two_one_loses_and_keeps_its_hands():
    score = score_match(sheet((95, 50), ending=Ending.RETIREMENT, at_fault=Side.A), CLASSIC)
    assert score.result == Result(Ending.RETIREMENT, Side.B, (0, 1), (2, 4), (145, 95))
    assert score.rubbers[0].games == (2, 1)


@pytest.mark.parametrize(("hands", "points"), [((100,), (100, 240)), ((20, 20, 20), (60, 300))])
def test_the_side_that_stays_gets_at_least_a_walkovers_card_points(hands, points):
    score = score_match(sheet(hands, ending=Ending.RETIREMENT, at_fault=Side.A), CARD_POINTS)
    assert score.result.card_points == points


@pytest.mark.parametrize("ending", [Ending.RETIREMENT, Ending.TIME_CALLED])
def test_nothing_cuts_short_a_match_that_its_hands_had_already_ended(ending):
    score = score_match(sheet(WON, ending=ending, at_fault=Side.A), CLASSIC)
    assert score.result == Result(Ending.PLAYED, Side.A, (1, 0), (4, 0), (190, 50))


@pytest.mark.parametrize(
    ("rules", "rubbers", "winner", "games"),
    [
        (CLASSIC, [OPEN], Side.A, (3, 0)),
        (CLASSIC, [(70, 50)], None, (1, 1)),
        (CLASSIC, [], None, (0, 0)),
        (MOCAS, [LOST, OPEN], Side.B, (3, 4)),
        (MOCAS, [WON, (95, 25, 25), (50,)], Side.B, (6, 5)),
        (CARD_POINTS, [(61, 61, 40)], Side.B, (0, 0)),
    ],
)
def test_when_time_is_called_rubbers_decide_and_then_the_one_in_play(rules, rubbers, winner, games):
    score = score_match(sheet(*rubbers, ending=Ending.TIME_CALLED), rules)
    assert (score.finished, score.result.ending) == (True, Ending.TIME_CALLED)
    assert (score.result.winner, score.result.games) == (winner, games)


def test_time_called_while_level_plays_on_where_a_winner_is_needed():
    rules = Rules(decider=True)
    level = score_match(sheet((70, 50), ending=Ending.TIME_CALLED), rules)
    assert rubber_for_next_hand(level, rules) == 1
    ahead = score_match(sheet((70, 50, 50), ending=Ending.TIME_CALLED), rules)
    assert (ahead.finished, ahead.result.winner) == (True, Side.B)


def test_a_correction_that_ends_a_rubber_early_leaves_later_hands_uncounted():
    score = score_match(sheet((95, 95, 25, 25), (50,)), MOCAS)
    assert (score.result.games, score.result.card_points) == ((4, 1), (240, 120))
    assert rubber_for_next_hand(score, MOCAS) == 2


def test_play_goes_on_beside_a_reopened_rubber_which_can_be_asked_for():
    score = score_match(sheet(OPEN, LOST), MOCAS)
    assert (score.finished, score.reopened) == (False, (1,))
    assert rubber_for_next_hand(score, MOCAS) == 3
    assert rubber_for_next_hand(score, MOCAS, asked=1) == 1
    for closed in (0, 2, 4):
        with refused(Code.RUBBER_NOT_OPEN, rubber=closed):
            rubber_for_next_hand(score, MOCAS, asked=closed)


@pytest.mark.parametrize("later", [(WON, WON), (LOST, LOST, LOST), (WON, LOST, WON, LOST)])
def test_no_new_rubber_begins_while_a_reopened_one_could_end_the_match(later):
    score = score_match(sheet(OPEN, *later), MOCAS)
    assert (score.finished, score.result.winner) == (False, None)
    with refused(Code.RUBBER_REOPENED, rubber=1):
        rubber_for_next_hand(score, MOCAS)


def test_completing_a_reopened_rubber_drops_those_played_after_the_end():
    score = score_match(sheet((*OPEN, 70), WON, WON, LOST), MOCAS)
    assert (score.finished, score.result.rubbers, len(score.rubbers)) == (True, (3, 0), 3)


def test_a_last_rubber_with_no_hands_left_has_not_begun():
    score = score_match(sheet(OPEN, ()), MOCAS)
    assert score.reopened == ()
    assert rubber_for_next_hand(score, MOCAS) == 1


@pytest.mark.parametrize(
    ("slip", "same"),
    [
        (Slip(((4, 0),)), True),
        (Slip(((4, 0),), (190, 50)), True),
        (Slip(((4, 0),), (191, 49)), False),
        (Slip(((4, 1),)), False),
        (Slip(((0, 4),)), False),
    ],
)
def test_a_slip_agrees_with_the_hands_on_all_that_it_gives(slip, same):
    played = score_match(sheet(WON), CLASSIC).result
    typed = score_match(Sheet(ending=Ending.TYPED, slip=slip), CLASSIC).result
    assert same_outcome(played, typed) is same_outcome(typed, played) is same
