from copy import copy
from dataclasses import replace
from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import Code, RuleError
from engine.match import Ending, Sheet, score_match
from engine.rules import PRESETS, Rules
from engine.scoring import Hand
from engine.slips import Slip, score_slip
from tests.engine import rule_book
from tests.engine.refusals import refused

CLASSIC, MOCAS, CARD_POINTS = PRESETS["classic"], PRESETS["mocas"], PRESETS["card_points"]
ON_GAMES = replace(CARD_POINTS, decided_by="games")
KNOCKOUT = replace(CARD_POINTS, decider=True)
KINDS_OF_HAND = [Hand(60), *rule_book.UNCOUNTED, Hand(revoke_by="a"), Hand(revoke_by="b")]


@settings(max_examples=500)
@given(rule_book.any_rules, st.integers())
def test_the_true_totals_of_any_match_are_accepted_and_score_as_its_hands_did(rules, seed):
    table = rule_book.played_out(rules, Random(seed), counted=True)
    played = score_match(Sheet(table.hands), rules).result
    for form in ("games", "counted"):
        games = () if rules.on_card_points else tuple(tuple(getattr(one, form)) for one in table.rubbers)
        typed = Sheet(ending=Ending.TYPED, slip=Slip(games, table.sum("points")))
        assert score_match(typed, rules).result == replace(played, ending=Ending.TYPED)


def final_scores(rules, size):
    """Return every score below `size` that a rubber can end on, by playing all of them out."""
    finals, seen, open_ = set(), set(), [rule_book.Rubber(rules)]
    while open_:
        before = open_.pop()
        for hand in KINDS_OF_HAND:
            rubber = copy(before)
            rubber.hands, rubber.games = list(before.hands), list(before.games)
            rubber.play(hand)
            if rubber.by_count:
                state, within = len(rubber.hands), len(rubber.hands) <= rules.match_length + 4
            else:
                state, within = 0, rubber.ties <= 3 or rules.tie == "both"
            key = (*rubber.games, rubber.ties, state)
            if within and max(rubber.games) < size and key not in seen:
                seen.add(key)
                if rubber.over:
                    finals.add(tuple(rubber.games))
                else:
                    open_.append(rubber)
    return finals


def accepts(games, rules):
    try:
        score_slip(Slip((games,)), rules)
    except RuleError:
        return False
    return True


@pytest.mark.parametrize("tie", ["carry", "double", "void", "both"])
@pytest.mark.parametrize("bonuses", [{}, {"double_from": None, "sweep": "off", "revoke_games": 7}])
@pytest.mark.parametrize(
    "match",
    [
        {"games_to_win": 1},
        {"games_to_win": 4},
        {"match_shape": "hands", "decided_by": "games", "match_length": 4},
        {"match_shape": "hands", "decided_by": "games", "match_length": 2, "decider": True},
    ],
)
def test_a_score_in_games_is_accepted_exactly_when_it_can_happen(tie, bonuses, match):
    rules = Rules(tie=tie, **bonuses, **match)
    accepted = {games for games in product(range(-1, 14), repeat=2) if accepts(games, rules)}
    assert accepted == final_scores(rules, 14)


@pytest.mark.parametrize(
    ("rules", "typed", "counted"),
    [
        (PRESETS["long_race"], (17, 9), (15, 9)),
        (CLASSIC, (2, 10), (2, 4)),
        (PRESETS["simple"], (5, 4), (5, 4)),
        (PRESETS["simple"], (8, 4), (5, 4)),
    ],
)
def test_an_overshoot_counts_as_what_was_needed(rules, typed, counted):
    assert score_slip(Slip((typed,)), rules)[0].games == counted


@pytest.mark.parametrize(
    ("rules", "games", "card_points", "code"),
    [
        (CLASSIC, [], None, Code.GAMES_REQUIRED),
        (CLASSIC, [(5, 4)], None, Code.BOTH_REACHED_TARGET),
        (CLASSIC, [(3, 2)], None, Code.RUBBER_UNFINISHED),
        (CLASSIC, [(11, 2)], None, Code.IMPOSSIBLE_OVERSHOOT),
        (CLASSIC, [(4, -1)], None, Code.IMPOSSIBLE_GAMES),
        (CLASSIC, [(4, 2), (4, 1)], None, Code.TOO_MANY_RUBBERS),
        (CLASSIC, [(4, 2)], (300, 200), Code.NOT_WHOLE_HANDS),
        (CLASSIC, [(4, 0)], (239, 1), Code.IMPOSSIBLE_POINTS),
        (CLASSIC, [(4, 3)], (70, 50), Code.IMPOSSIBLE_GAMES),
        (CLASSIC, [(4, 0)], (50, 190), Code.IMPOSSIBLE_GAMES),
        (PRESETS["simple"], [(4, 4)], None, Code.RUBBER_UNFINISHED),
        (PRESETS["simple"], [(6, 4)], None, Code.IMPOSSIBLE_OVERSHOOT),
        (MOCAS, [(4, 2), (4, 1)], None, Code.TOO_FEW_RUBBERS),
        (MOCAS, [(4, 2), (4, 1), (4, 0), (0, 4)], None, Code.TOO_MANY_RUBBERS),
        (CARD_POINTS, [], None, Code.CARD_POINTS_REQUIRED),
        (CARD_POINTS, [(4, 0)], (266, 214), Code.NO_GAMES_COUNTED),
        (CARD_POINTS, [], (266, 224), Code.WRONG_SUM),
        (CARD_POINTS, [], (310, 290), Code.WRONG_SUM),
        (CARD_POINTS, [], (500, -20), Code.WRONG_SUM),
        (CARD_POINTS, [], (479, 1), Code.IMPOSSIBLE_POINTS),
        (KNOCKOUT, [], (240, 240), Code.WINNER_NEEDED),
        (KNOCKOUT, [], (400, 200), Code.WRONG_SUM),
        (KNOCKOUT, [], (359, 241), Code.WRONG_SUM),
        (KNOCKOUT, [], (2410, 2390), Code.WRONG_SUM),
        (ON_GAMES, [(2, 2), (2, 2)], None, Code.TOO_MANY_RUBBERS),
        (ON_GAMES, [(3, 1)], (310, 290), Code.WRONG_SUM),
        (ON_GAMES, [(4, 0)], (100, 380), Code.IMPOSSIBLE_GAMES),
        (replace(ON_GAMES, decider=True), [(2, 2)], None, Code.WINNER_NEEDED),
    ],
)
def test_an_impossible_slip_is_refused_with_its_cause(rules, games, card_points, code):
    with refused(code):
        score_slip(Slip(tuple(games), card_points), rules)


def test_a_deciding_hand_adds_its_card_points_to_the_slip():
    assert score_slip(Slip(card_points=(290, 310)), KNOCKOUT)[0].winner == "b"
