import pytest

from engine.formats.base import meetings_of
from engine.seating import at_fixed_tables, rematches

ROUND = meetings_of(2, [((1,), (2,)), ((3,), (4,)), ((5,), (6,))])


@pytest.mark.parametrize(
    ("fixed", "in_play", "tables"),
    [
        ({}, (), [1, 2, 3]),
        ({6: 1}, (), [3, 2, 1]),
        ({3: 9}, (), [1, 9, 3]),
        ({1: 2, 3: 3, 5: 1}, (), [2, 3, 1]),
        ({5: 2, 6: 1}, (), [3, 2, 1]),
        ({3: 1, 5: 1}, (), [2, 1, 3]),
        ({6: 1}, (1,), [1, 2, 3]),
        ({6: 1}, (3,), [1, 2, 3]),
    ],
)
def test_a_fixed_table_is_kept_by_moving_as_few_others_as_possible(fixed, in_play, tables):
    seated = at_fixed_tables(ROUND, fixed, in_play)
    assert [meeting.table for meeting in seated] == tables
    assert [(one.slot, one.entries) for one in seated] == [(one.slot, one.entries) for one in ROUND]


def test_a_rematch_is_found_in_either_seating_unless_the_format_intends_it():
    earlier = meetings_of(1, [((4,), (3,)), ((1,), (5,))])
    assert rematches(ROUND, earlier) == {1}
    assert rematches(ROUND, earlier, allowed=2) == set()


def test_where_partners_rotate_it_is_the_partner_that_must_not_repeat():
    earlier = meetings_of(1, [((1, 2), (3, 4)), ((5, 6), (7, 8))])
    assert rematches(meetings_of(2, [((1, 3), (2, 4)), ((5, 9), (8, 7))]), earlier) == {1}
