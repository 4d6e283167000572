from dataclasses import replace

import pytest

from engine.history import Bye, ByeKind, History, Meeting
from engine.outcomes import Verdict
from engine.rules import PRESETS
from engine.scoring import Side
from engine.standings import Ranking, Standings
from tests.engine.stages import field, history_of, walkover, won

# The crosstable is from Mario Held, Exercises in Tie-Breaking (FIDE Technical Commission, 2024), with 2 for a
# win and 1 for a draw. The values under the 2026 rules are as in Sharly Chess's tests and the Gacrux
# tie-break checker; the medians are from Gacrux alone.
# Won, Drew or Lost against that entry; + and - are a walkover and a no-show; half and zero are absences.
MEASURES = ("buchholz", "buchholz_cut1", "buchholz_median", "sonneborn_berger", "sonneborn_berger_cut1")
EXERCISE = {
    1: ("W9 D13 D2 W15 D4", 25, 22, 14, 32, 29),
    2: ("W10 W7 D1 W16 D3", 26, 24, 17, 38, 34),
    3: ("D11 W6 W8 D4 D2", 31, 26, 18, 42, 37),
    4: ("W12 half W13 D3 D1", 28, 23, 16, 37, 31),
    5: ("L13 L15 W11 D7 W10", 17, 15, 10, 17, 13),
    6: ("L14 L3 bye W10 W8", 23, 21, 14, 24, 20),
    7: ("W15 L2 L16 D5 L11", 29, 25, 17, 13, 5),
    8: ("D16 W14 L3 W13 L6", 27, 24, 17, 21, 15),
    9: ("L1 L10 half -11 bye", 18, 15, 8, 9, 9),
    10: ("L2 W9 L15 L6 L5", 26, 23, 15, 6, 0),
    11: ("D3 L16 L5 +9 W7", 25, 22, 15, 19, 13),
    12: ("L4 bye +14 zero zero", 23, 19, 12, 16, 16),
    13: ("W5 D1 L4 L8 L14", 28, 24, 17, 17, 17),
    14: ("W6 L8 -12 zero W13", 22, 18, 12, 18, 12),
    15: ("L7 W5 W10 L1 L16", 24, 22, 15, 14, 10),
    16: ("D8 W11 W7 L2 W15", 25, 22, 14, 29, 23),
}
AWAY = {"bye": ByeKind.DRAWN, "half": ByeKind.EXCUSED, "zero": ByeKind.ABSENT}
RESULTS = {"W": won(4, 0), "D": won(2, 2), "L": won(0, 4), "+": walkover(Side.A), "-": walkover(Side.B)}


def exercise():
    meetings, byes = [], []
    for entry, (rounds, *_) in EXERCISE.items():
        for number, cell in enumerate(rounds.split(), 1):
            if cell in AWAY:
                byes.append(Bye(number, entry, AWAY[cell]))
            elif entry < int(cell[1:]):
                meetings.append(Meeting(number, entry, (entry,), (int(cell[1:]),), RESULTS[cell[0]]))
    return History(field(16), 5, tuple(meetings), tuple(byes))


def table(history, *rank_by, bye=Verdict.WIN):
    return Standings(history, PRESETS["classic"], Ranking(rank_by), bye)


@pytest.mark.parametrize("absences_recorded", [True, False])
def test_the_fide_exercise_comes_out_exactly(absences_recorded):
    history = exercise()
    if not absences_recorded:
        history = replace(history, byes=tuple(bye for bye in history.byes if bye.kind is not ByeKind.ABSENT))
    figures = {row.entry: tuple(row.measures.values()) for row in table(history, *MEASURES).rows}
    assert figures == {entry: line[1:] for entry, line in EXERCISE.items()}


def test_a_pair_with_unplayed_rounds_sees_all_five_terms_of_its_buchholz():
    (working,) = table(exercise(), "buchholz_cut1").working(9)
    assert [(term.outcome.kind, term.value, term.dummy, term.dropped) for term in working.terms] == [
        ("played", 7, False, False),
        ("played", 2, False, False),
        ("excused", 3, True, True),
        ("no_show", 3, True, False),
        ("bye", 3, True, False),
    ]


def test_an_opponent_counts_only_once_the_match_has_a_result():
    history = history_of(4, [(1, 2, won(4, 0)), (3, 4, won(4, 0))], [(1, 3, None), (2, 4, won(4, 0))])
    (working,) = table(history, "buchholz").working(1)
    assert [(term.outcome.opponents, term.value) for term in working.terms] == [((2,), 2)]


def test_in_a_league_a_walkover_counts_as_played_and_a_rest_not_at_all():
    rounds = [(1, 2, walkover(Side.B))], [(2, 3, won(4, 0))], [(1, 3, won(0, 4))]
    history = history_of(3, *rounds, byes=(Bye(1, 3), Bye(2, 1), Bye(3, 2)))
    (working,) = table(history, "buchholz_cut1", bye=None).working(1)
    assert [(term.value, term.dummy, term.dropped) for term in working.terms] == [
        (4, False, False),
        (2, False, True),
    ]


def test_before_any_result_every_figure_is_nil():
    rows = table(history_of(2, [(1, 2, None)]), *MEASURES, "best_match").rows
    assert [(row.place, set(row.measures.values())) for row in rows] == [(1, {0}), (1, {0})]
