"""Slips of matches in which time was called."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.careers import Record, record_of
from engine.errors import Code
from engine.evidence import Evidence, evidence_of
from engine.match import Ending, Sheet, score_match
from engine.rules import PRESETS
from engine.scoring import Hand, Side
from engine.slips import Slip
from tests.engine import rule_book
from tests.engine.refusals import refused

CLASSIC, MOCAS, CARD_POINTS = PRESETS["classic"], PRESETS["mocas"], PRESETS["card_points"]
ON_GAMES = replace(CARD_POINTS, decided_by="games")


def at_time(*games, points=None):
    return Sheet(ending=Ending.TIME_CALLED, slip=Slip(games, points))


@settings(max_examples=300)
@given(rule_book.any_rules, st.integers())
def test_the_true_totals_after_any_hand_score_as_the_hands_do_when_time_is_called(rules, seed):
    table, lot = rule_book.Table(rules), Random(seed)
    table.play(rule_book.deal(lot, counted=True))
    while not table.over:
        played = score_match(Sheet(table.hands, Ending.TIME_CALLED), rules)
        games = () if rules.on_card_points else [rubber.games for rubber in played.rubbers]
        slip = at_time(*games, points=table.sum("points"))
        if played.finished:
            assert score_match(slip, rules).result == played.result
        else:
            with refused(Code.WINNER_NEEDED):
                score_match(slip, rules)
        table.play(rule_book.deal(lot, counted=True))


@pytest.mark.parametrize(
    ("rules", "sheet", "winner", "rubbers", "games"),
    [
        (CLASSIC, at_time((3, 2)), Side.A, (0, 0), (3, 2)),
        (CLASSIC, at_time((2, 2)), None, (0, 0), (2, 2)),
        (CLASSIC, at_time((0, 0)), None, (0, 0), (0, 0)),
        (PRESETS["simple"], at_time((4, 4)), None, (0, 0), (4, 4)),
        (MOCAS, at_time((4, 3), (0, 3)), Side.A, (1, 0), (4, 6)),
        (MOCAS, at_time((4, 0), (3, 4), (0, 1)), Side.B, (1, 1), (7, 5)),
        (CARD_POINTS, at_time(points=(170, 190)), Side.B, (0, 0), (0, 0)),
        (ON_GAMES, at_time((1, 0)), Side.A, (0, 0), (1, 0)),
    ],
)
def test_rubbers_decide_and_then_the_score_in_play(rules, sheet, winner, rubbers, games):
    score = score_match(sheet, rules)
    assert (score.finished, score.result.ending) == (True, Ending.TIME_CALLED)
    assert (score.result.winner, score.result.rubbers, score.result.games) == (winner, rubbers, games)


@pytest.mark.parametrize(
    ("rules", "sheet", "code"),
    [
        (CLASSIC, at_time(points=(70, 50)), Code.GAMES_REQUIRED),
        (CLASSIC, at_time((4, 4)), Code.BOTH_REACHED_TARGET),
        (CLASSIC, at_time((3, -1)), Code.IMPOSSIBLE_GAMES),
        (CLASSIC, at_time((32, 2)), Code.IMPOSSIBLE_OVERSHOOT),
        (CLASSIC, at_time((4, 2), (1, 0)), Code.TOO_MANY_RUBBERS),
        (CLASSIC, at_time((1, 0), points=(70, 60)), Code.NOT_WHOLE_HANDS),
        (MOCAS, at_time((3, 2), (1, 0)), Code.RUBBER_UNFINISHED),
        (replace(CLASSIC, decider=True), at_time((2, 2)), Code.WINNER_NEEDED),
        (replace(CARD_POINTS, decider=True), at_time(points=(120, 120)), Code.WINNER_NEEDED),
        (CARD_POINTS, at_time(points=(170, 180)), Code.NOT_WHOLE_HANDS),
        (CARD_POINTS, at_time(points=(310, 290)), Code.WRONG_SUM),
    ],
)
def test_a_score_that_could_not_have_stood_is_refused(rules, sheet, code):
    with refused(code):
        score_match(sheet, rules)


def test_the_slip_replaces_any_hands_and_without_one_the_hands_count():
    hands = ((Hand(95),),)
    typed, played = replace(at_time((0, 3)), rubbers=hands), Sheet(hands, Ending.TIME_CALLED)
    assert [(one.is_typed, one.counts_hands) for one in (typed, played)] == [(True, False), (False, True)]
    assert [score_match(one, CLASSIC).result.games for one in (typed, played)] == [(0, 3), (2, 0)]
    assert record_of(typed, CLASSIC, Side.A) == Record(lost=1)


def test_a_career_takes_the_card_points_of_the_hands_that_were_played():
    record = record_of(at_time(points=(170, 190)), CARD_POINTS, Side.B)
    assert record == Record(won=1, counted_hands=3, card_points=190)


@pytest.mark.parametrize(
    ("rules", "sheet", "evidence"),
    [
        (MOCAS, at_time((4, 1), (1, 2)), [Evidence(4, games=(4, 1)), Evidence(2, games=(1, 2))]),
        (CLASSIC, at_time((0, 0)), []),
        (CARD_POINTS, at_time(points=(170, 190)), [Evidence(4, 170, 3)]),
    ],
)
def test_a_rubber_cut_short_is_rated_as_the_shorter_race(rules, sheet, evidence):
    assert list(evidence_of(sheet, rules)) == evidence
