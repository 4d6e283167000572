from collections import Counter
from dataclasses import replace

import pytest

from engine.errors import Code
from engine.history import ByeKind
from engine.pairing.rotation import partners_by_lot
from engine.pairing.swiss import Concession
from tests.engine.refusals import refused
from tests.engine.stages import Desk, won


def partnerships(desk):
    return Counter(frozenset(side) for one in desk.history.meetings for side in (one.a, one.b))


def assert_fair(size, rounds, seed):
    desk = Desk("rotation", size, rounds=rounds, seed=seed)
    sat_out = dict.fromkeys(range(1, size + 1), 0)
    for number in range(1, rounds + 1):
        assert not desk.draw().concessions
        assert (len(desk.tables(number)), len(desk.byes(number))) == divmod(size, 4)
        for entry in desk.byes(number):
            sat_out[entry] += 1
        assert max(sat_out.values()) - min(sat_out.values()) <= 1
    assert set(partnerships(desk).values()) == {1}


@pytest.mark.parametrize("size", range(4, 21))
def test_no_partner_comes_twice_and_sitting_out_is_even_through_a_full_length_event(size):
    for seed in range(4):
        assert_fair(size, size if size % 4 else size - 1, seed)


@pytest.mark.parametrize(("size", "rounds"), [(14, 6), (5, 4), (5, 5), (6, 6), (6, 7), (9, 9)])
def test_no_seed_leads_a_small_club_into_a_dead_end(size, rounds):
    for seed in range(25):
        assert_fair(size, rounds, seed)


@pytest.mark.parametrize(("size", "clean"), [(4, 3), (5, 5)])
def test_a_partner_repeats_only_once_all_are_used_and_the_draw_says_so(size, clean):
    desk = Desk("rotation", size, rounds=2 * clean)
    repeats = [Concession.REMATCH in desk.draw().concessions for _ in range(clean + 1)]
    assert repeats == [False] * clean + [True]
    assert max(partnerships(desk).values()) == 2


def test_opponents_are_new_while_they_can_be():
    desk = Desk("rotation", 20, rounds=2).run()
    faced = Counter(frozenset((a, b)) for one in desk.history.meetings for a in one.a for b in one.b)
    assert set(faced.values()) == {1}


def test_each_player_scores_alone_and_sitting_out_is_a_draw():
    desk = Desk("rotation", 5)
    desk.type(((1, 2), (3, 4)), byes={5: ByeKind.DRAWN})
    desk.set(1, 1, won(4, 1))
    desk.type(((1, 3), (2, 5)), byes={4: ByeKind.DRAWN})
    desk.set(2, 1, won(4, 2))
    assert [(row.entry, *row.measures.values()) for row in desk.rows] == [
        (1, 4, 5, 8),
        (2, 2, 1, 6),
        (3, 2, -1, 5),
        (5, 1, -2, 2),
        (4, 1, -3, 1),
    ]


def test_the_rotation_goes_on_as_players_come_and_go():
    desk = Desk("rotation", 9, rounds=5)
    desk.draw()
    desk.mark(1)
    desk.draw()
    desk.join(10)
    desk.run()
    assert {entry for n in (3, 4, 5) for table in desk.tables(n) for entry in table} == set(range(2, 11))
    assert set(partnerships(desk).values()) == {1}


def test_partners_by_lot_use_everyone_once():
    players = list(range(10))
    drawn = partners_by_lot(players, seed=1)
    assert sorted(player for pair in drawn for player in pair) == players
    assert drawn == partners_by_lot(players, seed=1) != partners_by_lot(players, seed=2)
    with refused(Code.ODD_PLAYERS, count=9):
        partners_by_lot(players[1:], seed=1)


def test_a_player_stranded_by_a_partner_scores_as_one_who_sits_out():
    desk = Desk("rotation", 5)
    desk.type(((1, 2), (3, 4)), byes={5: ByeKind.DRAWN})
    desk.mark(1)
    forfeited = replace(desk.match(1, 2), stranded=2)
    desk.history = replace(desk.history, meetings=(forfeited,))
    rows = {row.entry: row for row in desk.rows}
    assert rows[2].measures == rows[5].measures != rows[1].measures
    assert (rows[1].losses, rows[2].losses, rows[3].wins) == (1, 0, 1)

    desk.history = replace(desk.history, meetings=(replace(forfeited, result=None),))
    assert {row.entry: row.measures["points"] for row in desk.rows}[2] == 0
