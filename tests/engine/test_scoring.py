from itertools import product

import pytest

from engine.errors import Code
from engine.rules import PRESETS, Rules
from engine.scoring import Hand, Side, Worth, points_of_a, score_rubber
from tests.engine import rule_book
from tests.engine.refusals import refused

CLASSIC = PRESETS["classic"]


def hands(*points):
    return [Hand(each) for each in points]


def test_a_tie_a_risca_and_a_bandeira_give_the_published_example():
    score = score_rubber([Hand(60), Hand(95), Hand(0, all_tricks=True)], CLASSIC)
    assert (score.games, score.carry, score.winner) == ((3, 4), 0, Side.B)
    assert score.gains == ((0, 0), (3, 0), (0, 4))
    assert score.card_points == (155, 205)


@pytest.mark.parametrize(
    ("hand", "settings", "games"),
    [
        (Hand(61), {}, (1, 0)),
        (Hand(90), {}, (1, 0)),
        (Hand(91), {}, (2, 0)),
        (Hand(30), {}, (0, 1)),
        (Hand(29), {}, (0, 2)),
        (Hand(120), {}, (2, 0)),
        (Hand(120), {"sweep": "all_points"}, (4, 0)),
        (Hand(120, all_tricks=True), {"sweep": "off"}, (2, 0)),
        (Hand(120, all_tricks=True), {"sweep": "off", "double_from": None}, (1, 0)),
        (Hand(revoke_by=Side.A), {}, (0, 4)),
        (Hand(revoke_by=Side.B), {"revoke_games": 2}, (2, 0)),
        (Hand(won_by=Side.B, worth=Worth.RISCA), {}, (0, 2)),
        (Hand(won_by=Side.B, worth=Worth.RISCA), {"double_from": None}, (0, 1)),
    ],
)
def test_a_hand_gives_its_games(hand, settings, games):
    assert score_rubber([hand], Rules(**settings)).games == games


def test_every_hand_is_worth_what_the_rule_book_says_under_every_setting():
    every_hand = [*hands(*rule_book.POINTS), *rule_book.SPECIAL, *rule_book.UNCOUNTED]
    for double_from, sweep, tie in product(
        (None, 62, 91, 120), ("all_tricks", "all_points", "off"), ("carry", "double", "void", "both")
    ):
        rules = Rules(double_from=double_from, sweep=sweep, tie=tie, revoke_games=3, games_to_win=15)
        for ties, hand in product((0, 2), every_hand):
            book = rule_book.Rubber(rules)
            for each in [*hands(60) * ties, hand]:
                book.play(each)
            assert score_rubber(book.hands, rules).games == book.counted, (rules, book.hands)


@pytest.mark.parametrize(
    ("tie", "carry", "games"),
    [("carry", 2, (4, 1)), ("double", 1, (4, 1)), ("void", 0, (2, 1)), ("both", 0, (4, 3))],
)
def test_two_ties_touch_only_the_next_decided_hand(tie, carry, games):
    rules = Rules(tie=tie, games_to_win=15)
    assert score_rubber(hands(60, 60), rules).carry == carry
    assert score_rubber(hands(60, 60, 95, 50), rules).games == games


def test_a_revoke_collects_the_carry_and_all_the_card_points():
    score = score_rubber([Hand(60), Hand(revoke_by=Side.A)], PRESETS["long_race"])
    assert (score.games, score.card_points, score.finished) == ((0, 5), (60, 180), False)


def test_games_beyond_those_needed_are_not_counted():
    score = score_rubber(hands(95, 70, 20, 95), CLASSIC)
    assert (score.games, score.gains[-1]) == ((4, 2), (1, 0))


def test_sides_level_at_the_target_play_on_until_one_leads():
    rules = Rules(tie="both")
    assert not score_rubber(hands(60, 60, 60, 60), rules).finished
    score = score_rubber(hands(60, 60, 60, 60, 95), rules)
    assert (score.games, score.winner) == ((5, 4), Side.A)


def test_a_hand_after_the_end_is_refused():
    with refused(Code.HAND_AFTER_END):
        score_rubber(hands(95, 95, 70), CLASSIC)


def test_a_match_on_card_points_counts_no_games_and_needs_every_hand_counted():
    score = score_rubber(hands(61, 61, 61, 20), PRESETS["card_points"])
    assert (score.games, score.card_points, score.winner) == ((0, 0), (203, 277), Side.B)
    with refused(Code.CARD_POINTS_REQUIRED):
        score_rubber([Hand(won_by=Side.A, worth=Worth.WIN)], PRESETS["card_points"])


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"points_a": 1}, Code.IMPOSSIBLE_POINTS),
        ({"points_a": 119}, Code.IMPOSSIBLE_POINTS),
        ({"points_a": 121}, Code.POINTS_OUT_OF_RANGE),
        ({"points_a": -2}, Code.POINTS_OUT_OF_RANGE),
        ({"points_a": 60.5}, Code.POINTS_OUT_OF_RANGE),
        ({"points_a": 118, "all_tricks": True}, Code.ALL_TRICKS_NEEDS_120),
        ({}, Code.HAND_UNCLEAR),
        ({"points_a": 70, "revoke_by": "a"}, Code.HAND_UNCLEAR),
        ({"won_by": "a"}, Code.HAND_UNCLEAR),
        ({"points_a": 70, "worth": "win"}, Code.HAND_UNCLEAR),
        ({"revoke_by": "c"}, Code.HAND_UNCLEAR),
    ],
)
def test_a_hand_that_cannot_be_is_refused(fields, code):
    with refused(code):
        Hand(**fields)


def test_either_side_may_give_the_card_points_but_both_must_agree():
    assert [points_of_a(25, None), points_of_a(None, 95), points_of_a(25, 95)] == [25, 25, 25]
    with refused(Code.WRONG_SUM, sum=130, expected=120):
        points_of_a(70, 60)
    with refused(Code.IMPOSSIBLE_POINTS, points=119):
        points_of_a(None, 119)
