from engine.pairing.reasons import Reason, Why, explain
from engine.pairing.swiss import Draw, pair_round
from tests.engine.pairing.swiss_fields import field_of


def reasons(entrants):
    return explain(entrants, pair_round(entrants, rounds_left=1, seed=0))


def test_a_first_round_says_so():
    assert reasons(field_of([0] * 5)) == (Reason(Why.FIRST_ROUND, 0, 0),) * 2


def test_equal_scores_are_level_once_anyone_has_played():
    entrants = field_of([2, 2, 0, 0], met=[(1, 3), (2, 4)])
    assert reasons(entrants) == (Reason(Why.LEVEL, 2, 2), Reason(Why.LEVEL, 0, 0))


def test_a_lone_leader_leaves_an_odd_one_out_of_the_even_group_below():
    assert reasons(field_of([6, 4, 4, 4, 4, 2], met=[(1, 6)])) == (
        Reason(Why.ALONE, 6, 4),
        Reason(Why.LEVEL, 4, 4),
        Reason(Why.ODD_GROUP, 4, 2),
    )


def test_one_who_has_met_or_may_not_meet_its_whole_group_moves_down_and_another_makes_room():
    entrants = field_of([8, 8, 8, 8, 6, 5], met=[(1, 2), (1, 3), (1, 5)], avoid={4: frozenset({1})})
    assert reasons(entrants) == (
        Reason(Why.LEVEL, 8, 8),
        Reason(Why.MAKES_ROOM, 8, 6),
        Reason(Why.MET_EVERYONE, 8, 5),
    )


def test_a_table_with_the_lower_score_first_is_read_the_right_way_round():
    assert explain(field_of([0, 2]), Draw(((1, 2),), None, frozenset())) == (Reason(Why.ALONE, 2, 0),)
