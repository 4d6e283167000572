from dataclasses import replace

from engine.errors import Code
from engine.history import Bye, ByeKind
from engine.rules import PRESETS
from tests.engine.refusals import refused
from tests.engine.stages import Desk, on_points, won


def test_five_pairs_over_five_rounds_all_meet_and_have_one_bye_each():
    for seed in range(10):
        desk = Desk("swiss", 5, rounds=5, seed=seed)
        desk.run(desk.by_luck)
        assert len({frozenset(meeting.entries) for meeting in desk.history.meetings}) == 10
        assert sorted(bye.entry for bye in desk.history.byes) == [1, 2, 3, 4, 5]
        assert sum(row.measures["points"] for row in desk.rows) == 30


def test_a_seeded_first_round_sets_the_top_half_against_the_bottom():
    desk = Desk("swiss", 7, seeded=True)
    desk.draw()
    assert (desk.tables(1), desk.byes(1)) == ([(1, 4), (2, 5), (3, 6)], [7])


def test_a_draw_waits_for_every_result_and_names_the_table():
    desk = Desk("swiss", 6)
    desk.type((1, 2), (3, 4), (5, 6))
    desk.set(1, 1, won(4, 0))
    desk.set(1, 3, won(4, 0))
    with refused(Code.RESULTS_MISSING, tables=[(1, 3)]):
        desk.draw()


def test_latecomers_are_drawn_next_and_the_absent_and_withdrawn_are_not():
    desk = Desk("swiss", 5, rounds=3)
    desk.type((1, 2), (3, 4))
    desk.play()
    desk.join(6)
    desk.mark(4)
    desk.history = replace(desk.history, byes=(Bye(2, 2, ByeKind.EXCUSED),))
    desk.draw()
    assert [set(table) for table in desk.tables(2)] == [{1, 3}, {5, 6}]


def test_a_stage_led_by_card_points_pairs_on_them():
    desk = Desk("swiss", 8, rules=PRESETS["card_points"])
    desk.type((1, 8), (2, 7), (3, 6), (4, 5))
    desk.play(lambda meeting: on_points(300 - 10 * meeting.table, 180 + 10 * meeting.table))
    desk.draw()
    assert desk.tables(2) == [(1, 2), (3, 4), (5, 6), (7, 8)]


def test_a_draw_rests_on_the_figure_that_it_pairs_on():
    for preset, result, figures in (
        ("classic", won(1, 4), {1: 0, 2: 2}),
        ("card_points", on_points(250, 230), {1: 250, 2: 230}),
    ):
        desk = Desk("swiss", 2, rules=PRESETS[preset])
        assert desk.format.draw_figures(desk.plan, desk.history) == {}
        desk.type((1, 2))
        desk.set(1, 1, result)
        assert desk.format.draw_figures(desk.plan, desk.history) == figures
