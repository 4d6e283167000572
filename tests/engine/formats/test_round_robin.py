from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from engine.errors import Code
from engine.history import ByeKind, Competitor, Status
from tests.engine.refusals import refused
from tests.engine.stages import Desk, field, won


def groups_of(desk):
    groups = {}
    for one in desk.history.competitors:
        groups.setdefault(one.group, set()).add(one.id)
    return groups


def assert_all_meet(desk, times=1):
    met = Counter(frozenset(meeting.entries) for meeting in desk.history.meetings)
    pairs = (pair for group in groups_of(desk).values() for pair in combinations(group, 2))
    assert met == {frozenset(pair): times for pair in pairs}
    assert desk.format.is_fully_drawn(desk.plan, desk.history)


@pytest.mark.parametrize("size", [*range(2, 13), 29])
def test_one_draw_gives_the_whole_calendar_and_a_rest_scores_nothing(size):
    desk = Desk("round_robin", size)
    desk.draw()
    assert_all_meet(desk)
    assert desk.history.rounds == (size if size % 2 else size - 1)
    assert sorted(bye.entry for bye in desk.history.byes) == (list(range(1, size + 1)) if size % 2 else [])
    desk.play()
    assert [row.measures["points"] for row in desk.rows] == list(range(2 * size - 2, -1, -2))


@pytest.mark.parametrize(("size", "rounds"), [(2, 2), (5, 10), (6, 10)])
def test_the_return_leg_swaps_sides(size, rounds):
    desk = Desk("round_robin", size, double=True).run()
    assert_all_meet(desk, times=2)
    assert len({meeting.entries for meeting in desk.history.meetings}) == size * (size - 1)
    assert desk.history.rounds == rounds


@pytest.mark.parametrize(
    ("size", "double", "sizes", "rounds"),
    [(15, False, [7, 8], 7), (13, False, [4, 4, 5], 5), (9, True, [4, 5], 10)],
)
def test_uneven_groups_play_side_by_side(size, double, sizes, rounds):
    desk = Desk("round_robin", size, groups=len(sizes), double=double).run()
    assert sorted(map(len, groups_of(desk).values())) == sizes
    assert desk.history.rounds == desk.format.expected_rounds(desk.plan.options, size) == rounds
    assert_all_meet(desk, times=1 + double)


def test_seeds_are_dealt_into_groups_in_a_snake():
    desk = Desk("round_robin", 9, groups=3, seeded=True).run()
    assert groups_of(desk) == {1: {1, 6, 7}, 2: {2, 5, 8}, 3: {3, 4, 9}}


def test_groups_from_a_hat_are_kept_and_club_mates_parted():
    entries = [Competitor(1, group=2, affiliation="x"), Competitor(2, group=1), *field(4)[2:]]
    entries[2] = replace(entries[2], affiliation="x")
    for seed in range(10):
        assert groups_of(Desk("round_robin", entries, groups=2, seed=seed).run()) == {1: {2, 3}, 2: {1, 4}}


def test_a_group_of_one_and_a_group_too_large_are_refused():
    entries = [replace(one, group=1 + (one.id == 4)) for one in field(4)]
    with refused(Code.TOO_FEW_ENTRIES, count=1, least=2):
        Desk("round_robin", entries, groups=2).draw()
    with refused(Code.TOO_MANY_ENTRIES, most=128):
        Desk("round_robin", 129).draw()


@pytest.mark.parametrize(("size", "double", "rounds"), [(5, False, 5), (4, False, 7), (5, True, 10)])
def test_a_late_entry_catches_up_in_the_rests_or_else_in_added_rounds(size, double, rounds):
    desk = Desk("round_robin", size, double=double).run()
    played = desk.history.meetings
    desk.join(99)
    assert_all_meet(desk, times=1 + double)
    assert (desk.history.rounds, desk.history.meetings[: len(played)]) == (rounds, played)


def test_a_late_entry_joins_the_smallest_group():
    desk = Desk("round_robin", 7, groups=2).run()
    desk.join(99)
    assert [len(group) for group in groups_of(desk).values()] == [4, 4]
    assert_all_meet(desk)


def test_a_leaver_who_comes_back_meets_whoever_joined_meanwhile():
    desk = Desk("round_robin", 4).run()
    desk.mark(4)
    desk.join(5)
    desk.mark(4, Status.ACTIVE)
    assert_all_meet(desk.run())


@pytest.mark.parametrize(
    ("leavers", "points"),
    [("walkovers", {1: 4, 2: 4, 3: 2, 4: 2}), ("set_aside", {1: 4, 2: 2, 3: 0, 4: 0})],
)
def test_when_one_of_four_leaves_the_rest_play_on_and_the_group_closes(leavers, points):
    desk = Desk("round_robin", 4, leavers=leavers)
    desk.type((1, 4), (2, 3))
    desk.draw()
    desk.set(1, 4, won(0, 4))
    desk.mark(4)
    assert {row.entry: row.measures["points"] for row in desk.run().rows} == points
    assert_all_meet(desk)


def test_a_calendar_typed_in_part_is_left_alone_until_the_rest_is_drawn():
    desk = Desk("round_robin", 8)
    desk.type((1, 2), (3, 4), (5, 6), (7, 8))
    assert desk.history.rounds == 1
    desk.draw()
    assert_all_meet(desk)
    assert desk.history.rounds == 7


def test_whoever_rests_in_a_typed_round_is_not_taken_for_a_late_entry():
    desk = Desk("round_robin", 3)
    desk.type((1, 2), byes={3: ByeKind.DRAWN})
    assert desk.history.rounds == 1


def test_a_typed_round_keeps_to_the_groups_and_repeats_no_match():
    with refused(Code.GROUPS_NOT_SET):
        Desk("round_robin", 8, groups=2).type((1, 2))
    desk = Desk("round_robin", [replace(one, group=1 + one.id % 2) for one in field(8)], groups=2)
    with refused(Code.DIFFERENT_GROUPS, entries=[1, 2]):
        desk.type((1, 2))
    desk.type((1, 3), (5, 7), (2, 4), (6, 8))
    with refused(Code.MET_ALREADY, entries=[3, 1]):
        desk.type((3, 1))


@pytest.mark.parametrize(("size", "groups"), [(6, 1), (7, 1), (8, 1), (11, 1), (12, 1), (16, 1), (15, 2)])
def test_a_calendar_drawn_again_from_any_round_is_no_longer_than_it_was(size, groups):
    desk = Desk("round_robin", size, groups=groups)
    desk.draw()
    whole = desk.history
    for kept in range(1, whole.rounds):
        desk.history = whole.until(kept)
        desk.draw()
        assert_all_meet(desk)
        assert desk.history.rounds == whole.rounds


@pytest.mark.parametrize(("leavers", "matches"), [("walkovers", 7), ("set_aside", 2)])
def test_a_leaver_is_drawn_again_only_where_its_opponents_get_walkovers(leavers, matches):
    desk = Desk("round_robin", 8, leavers=leavers)
    desk.draw()
    desk.history = desk.history.until(2)
    desk.play()
    desk.mark(8)
    desk.draw()
    assert sum(8 in meeting.entries for meeting in desk.history.meetings) == matches
    assert (len(desk.history.meetings), desk.history.rounds) == (21 + matches, 7)


def test_a_calendar_rests_on_no_result():
    desk = Desk("round_robin", 4).run()
    assert desk.format.draw_figures(desk.plan, desk.history) == {}
