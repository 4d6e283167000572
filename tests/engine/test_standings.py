from dataclasses import replace
from itertools import permutations

import pytest

from engine.errors import Code
from engine.history import Adjustment, Bye, ByeKind, PlayOff, Status
from engine.outcomes import TablePoints, Verdict
from engine.rules import PRESETS
from engine.scoring import Side
from engine.standings import CARD_POINTS_RANK_BY, DISQUALIFICATION, NEVER_PLAYED, Ranking, Standings
from tests.engine.refusals import refused
from tests.engine.stages import NOBODY_CAME, history_of, on_points, walkover, with_status, won

LEAGUE = ("points", "tied:points", "game_difference")


def table(history, *rank_by, bye=None, preset="classic", points=None):
    return Standings(history, PRESETS[preset], Ranking(rank_by, points or TablePoints()), bye)


def order(standings):
    return [(row.entry, row.place, row.above_by) for row in standings.rows]


def figures(standings, measure):
    return {row.entry: row.measures[measure] for row in standings.rows}


def four():
    """Return a league of four in which 1 and 2 end on 4 points, and 3 and 4 on 2.

    In each tie, the entry with the worse games won the match between them.
    """
    return history_of(
        4,
        [(1, 2, won(3, 4)), (3, 4, won(3, 4))],
        [(1, 3, won(4, 0)), (2, 4, won(4, 2))],
        [(1, 4, won(4, 0)), (2, 3, won(1, 4))],
    )


@pytest.mark.parametrize(
    ("measure", "values", "places"),
    [
        ("points", [4, 4, 2, 2], [1, 1, 3, 3]),
        ("wins", [2, 2, 1, 1], [1, 1, 3, 3]),
        ("rubbers_won", [2, 2, 1, 1], [1, 1, 3, 3]),
        ("rubbers_lost", [1, 1, 2, 2], [1, 1, 3, 3]),
        ("games_won", [11, 9, 7, 6], [1, 2, 3, 4]),
        ("game_difference", [7, 0, -2, -5], [1, 2, 3, 4]),
        ("buchholz", [8, 8, 10, 10], [3, 3, 1, 1]),
        ("buchholz_cut1", [6, 6, 8, 8], [3, 3, 1, 1]),
        ("buchholz_median", [2, 2, 4, 4], [3, 3, 1, 1]),
        ("sonneborn_berger", [8, 12, 8, 4], [2, 1, 2, 4]),
        ("sonneborn_berger_cut1", [4, 12, 8, 0], [3, 1, 2, 4]),
    ],
)
def test_each_measure_gives_its_figures_and_its_order(measure, values, places):
    rows = sorted(table(four(), measure).rows, key=lambda row: row.entry)
    assert [row.measures[measure] for row in rows] == values
    assert [row.place for row in rows] == places


def test_head_to_head_comes_before_games_and_each_place_says_what_decided_it():
    standings = table(four(), *LEAGUE)
    assert order(standings) == [(2, 1, "tied:points"), (1, 2, "points"), (4, 3, "tied:points"), (3, 4, None)]
    points, tied, games = standings.working(2)
    assert [term.value for term in points.terms] == [2, 2, 0]
    assert (tied.among, [term.outcome.round for term in tied.terms]) == ({1, 2}, [1])
    assert [term.value for term in games.terms] == [1, 2, -3]
    assert standings.total(2, "games_won") == 9


@pytest.mark.parametrize("names", list(permutations((1, 2, 3))))
def test_a_cycle_goes_to_the_next_measure_whatever_the_order_of_entry(names):
    a, b, c = names
    history = history_of(3, [(a, b, won(4, 0))], [(b, c, won(4, 1))], [(c, a, won(4, 3))])
    expected = [(a, 1, "game_difference"), (b, 2, "game_difference"), (c, 3, None)]
    assert order(table(history, *LEAGUE)) == expected


def test_a_tie_split_in_part_goes_on_and_does_not_start_again():
    history = history_of(3, [(1, 2, won(4, 0))], [(2, 3, won(4, 2))], [(3, 1, won(4, 0))])
    history = replace(history, adjustments=(Adjustment(1, -2, "late", "game_difference"),))
    assert order(table(history, *LEAGUE)) == [(3, 1, "game_difference"), (1, 2, None), (2, 2, None)]


def test_head_to_head_alone_is_skipped_unless_all_the_tied_have_met():
    history = history_of(5, [(1, 2, won(4, 3)), (3, 4, won(4, 0))], [(2, 5, won(4, 0))])
    standings = table(history, "points", "tied:points", "tied:games_won")
    assert [working.skipped for working in standings.working(1)] == [False, True, False]
    assert order(standings)[:3] == [(1, 1, "tied:games_won"), (2, 2, "tied:games_won"), (3, 3, "points")]


def test_card_points_outrank_wins_and_the_best_match_has_the_last_word():
    history = history_of(
        4,
        [(1, 2, on_points(250, 230)), (3, 4, on_points(300, 180))],
        [(1, 3, on_points(241, 239)), (2, 4, on_points(200, 280))],
    )
    standings = table(history, *CARD_POINTS_RANK_BY, preset="card_points")
    assert list(figures(standings, "card_points").items()) == [(3, 539), (1, 491), (4, 460), (2, 430)]
    assert figures(standings, "best_match") == {1: 250, 2: 230, 3: 300, 4: 280}


def test_missing_card_points_are_flagged_only_where_they_rank():
    history = history_of(3, [(1, 2, replace(won(4, 0), card_points_missing=True))])
    flagged = [row.entry for row in table(history, "points", "card_points").rows if row.card_points_missing]
    assert flagged == [1, 2]
    assert not any(row.card_points_missing for row in table(history, "points").rows)


def test_a_no_show_scores_less_than_a_loss_where_the_points_say_so():
    tables = [(1, 2, won(4, 0)), (3, 4, walkover(Side.A)), (5, 6, NOBODY_CAME), (7, 8, won(2, 2))]
    standings = table(history_of(8, tables), "points", points=TablePoints(3, 2, 1, 0))
    assert figures(standings, "points") == {1: 3, 2: 1, 3: 3, 4: 0, 5: 0, 6: 0, 7: 2, 8: 2}


def test_a_bye_scores_a_win_an_excused_absence_a_draw_and_neither_is_played():
    byes = Bye(1, 3), Bye(1, 4, ByeKind.EXCUSED), Bye(1, 5, ByeKind.ABSENT), Bye(2, 5, ByeKind.EXCUSED)
    history = history_of(6, [(1, 2, on_points(266, 214))], byes=byes)
    rows = table(history, "points", "card_points", bye=Verdict.WIN, preset="card_points").rows
    assert [(row.entry, *row.measures.values(), row.played, row.wins, row.draws) for row in rows] == [
        (1, 2, 266, 1, 1, 0),
        (3, 2, 240, 0, 1, 0),
        (4, 1, 240, 0, 0, 1),
        (2, 0, 214, 1, 0, 0),
        (5, 0, 0, 0, 0, 0),
        (6, 0, 0, 0, 0, 0),
    ]


def test_an_adjustment_is_shown_with_its_reason_and_unseen_by_opponents():
    standings = table(replace(four(), adjustments=(Adjustment(1, -3, "late"),)), "points", "buchholz")
    assert figures(standings, "points") == {1: 1, 2: 4, 3: 2, 4: 2}
    assert figures(standings, "buchholz") == {1: 8, 2: 8, 3: 10, 4: 10}
    last = standings.working(1)[0].terms[-1]
    assert (last.value, last.reason) == (-3, "late")


def test_an_adjustment_to_a_tied_measure_counts_in_it():
    history = replace(four(), adjustments=(Adjustment(2, -3, "signals", "tied:points"),))
    assert figures(table(history, *LEAGUE), "tied:points") == {1: 0, 2: -1, 3: 0, 4: 2}


def test_the_disqualified_go_to_the_bottom_and_the_withdrawn_stay_put():
    history = with_status(with_status(four(), 1, Status.DISQUALIFIED), 2, Status.WITHDRAWN)
    expected = [(2, 1, "games_won"), (3, 2, "games_won"), (4, 3, "disqualification"), (1, 4, None)]
    assert order(table(history, "games_won")) == expected


@pytest.mark.parametrize(
    ("play_offs", "places"),
    [
        ([], [1, 1, 1]),
        ([{3: 0, 1: 1, 2: 2}], [2, 3, 1]),
        ([{3: 0, 1: 1, 2: 1}], [2, 2, 1]),
        ([{3: 0, 1: 1, 2: 1}, {2: 0, 1: 1}], [3, 2, 1]),
        ([{2: 0, 1: 1}, {3: 0, 1: 1, 2: 1}], [2, 2, 1]),
        ([{3: 0, 1: 1, 2: 2}, {1: 0, 2: 1, 3: 2}], [1, 2, 3]),
        ([{2: 0, 1: 1}], [1, 1, 1]),
    ],
)
def test_play_offs_settle_a_shared_place_step_by_step(play_offs, places):
    rows = table(history_of(3, play_offs=tuple(map(PlayOff, play_offs))), "points").rows
    found = {row.entry: (row.place, row.shared) for row in rows}
    assert found == {entry: (place, places.count(place) > 1) for entry, place in enumerate(places, 1)}


def test_a_play_off_never_outranks_a_measure():
    history = replace(four(), play_offs=(PlayOff({4: 0, 3: 1, 2: 2, 1: 3}),))
    expected = [(2, 1, "play_off"), (1, 2, "points"), (4, 3, "play_off"), (3, 4, None)]
    assert order(table(history, "points")) == expected


def test_the_table_after_a_round_leaves_out_all_that_came_later():
    adjustments = Adjustment(3, 1, "fair play", round=1), Adjustment(2, -9, "late", round=2)
    history = replace(four(), adjustments=adjustments, play_offs=(PlayOff({4: 0, 2: 1}, round=3),))
    rows = table(history.until(1), "points", bye=Verdict.WIN).rows
    assert [(row.entry, row.place, row.measures["points"]) for row in rows] == [
        (2, 1, 2),
        (4, 1, 2),
        (3, 3, 1),
        (1, 4, 0),
    ]
    assert history.until(9) == history


def test_places_are_counted_within_each_group():
    history = history_of(4, [(1, 3, won(0, 4)), (2, 4, won(4, 0))])
    grouped = tuple(replace(one, group=1 + one.id % 2) for one in history.competitors)
    rows = table(replace(history, competitors=grouped), "points").rows
    assert [(row.group, row.place, row.entry) for row in rows] == [(1, 1, 2), (1, 2, 4), (2, 1, 3), (2, 2, 1)]


@pytest.mark.parametrize(
    ("rank_by", "code"),
    [((), Code.NO_MEASURES), (("tied:luck",), Code.UNKNOWN_MEASURE), (("wins",) * 2, Code.REPEATED_MEASURE)],
)
def test_a_bad_list_of_measures_is_refused(rank_by, code):
    with refused(code):
        Ranking(rank_by)


@pytest.mark.parametrize(
    ("points", "code"),
    [
        ({"loss": 2}, Code.POINTS_OUT_OF_ORDER),
        ({"draw": 3}, Code.POINTS_OUT_OF_ORDER),
        ({"no_show": 1}, Code.POINTS_OUT_OF_ORDER),
        ({"win": 101}, Code.SETTING_OUT_OF_RANGE),
        ({"draw": 0.5}, Code.SETTING_OUT_OF_RANGE),
    ],
)
def test_table_points_that_make_no_sense_are_refused(points, code):
    with refused(code):
        TablePoints(**points)


def test_whoever_left_without_playing_is_below_all_who_played_and_above_the_disqualified():
    history = history_of(5, [(1, 2, won(4, 0)), (3, 4, won(4, 0))], adjustments=(Adjustment(2, -1, "Late"),))
    for entry, status in ((2, Status.WITHDRAWN), (3, Status.DISQUALIFIED), (5, Status.WITHDRAWN)):
        history = with_status(history, entry, status)
    standings = table(history, "points")
    assert order(standings)[2:] == [(2, 3, NEVER_PLAYED), (5, 4, DISQUALIFICATION), (3, 5, None)]
    assert [row.entry for row in standings.rows if row.never_played] == [5]


def test_a_walkover_won_counts_as_having_played_and_one_conceded_does_not():
    history = history_of(3, [(1, 2, walkover(Side.A))])
    for entry in (1, 2):
        history = with_status(history, entry, Status.WITHDRAWN)
    assert [row.entry for row in table(history, "points").rows if row.never_played] == [2]


@pytest.mark.parametrize(("status", "place"), [(Status.WITHDRAWN, 1), (Status.DISQUALIFIED, 4)])
def test_leaving_after_the_stage_marks_the_row_and_changes_no_figure(status, place):
    history = four()
    first, *others = history.competitors
    left = table(replace(history, competitors=(replace(first, later_status=status), *others)), "games_won")
    assert [(row.status, row.place) for row in left.rows if row.entry == 1] == [(status, place)]
    assert figures(left, "games_won") == figures(table(history, "games_won"), "games_won")
