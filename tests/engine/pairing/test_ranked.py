from random import Random

import pytest

from engine.pairing.swiss import Concession, Draw, Entrant, pair_by_rank
from tests.engine.pairing.swiss_fields import field_of
from tests.engine.pairing.swiss_oracles import flaws, seated


def by_rank(size, seed=0, **settings):
    return pair_by_rank(field_of([0] * size, **settings), seed=seed)


def test_the_top_half_meets_the_bottom_half_and_the_weakest_has_the_bye():
    entrants = [Entrant(entry, 0) for entry in (70, 10, 60, 20, 50, 30, 40)]
    assert pair_by_rank(entrants, seed=0) == Draw(((70, 20), (10, 50), (60, 30)), 40, frozenset())


@pytest.mark.parametrize("size", [8, 9, 4096, 4097])
@pytest.mark.parametrize("setting", ["avoid", "affiliation"])
def test_a_flawed_top_table_exchanges_with_the_second_and_nothing_else_moves(size, setting):
    half = size // 2
    values = {half + 1: frozenset({1})} if setting == "avoid" else {1: "Braga", half + 1: "Braga"}
    tables = ((1, half + 2), (2, half + 1), *((rank, half + rank) for rank in range(3, half + 1)))
    assert by_rank(size, **{setting: values}) == Draw(tables, size if size % 2 else None, frozenset())


@pytest.mark.parametrize("size", [6, 600])
def test_the_seed_chooses_between_the_table_above_and_the_table_below(size):
    half = size // 2
    draws = [by_rank(size, seed, avoid={2: frozenset({half + 2})}) for seed in range(20)]
    assert {draw.tables[1] for draw in draws} == {(2, half + 1), (2, half + 3)}


def test_a_forbidden_meeting_outweighs_affiliations():
    draw = by_rank(4, avoid={1: frozenset({2, 3})}, affiliation={1: "a", 4: "a", 2: "b", 3: "b"})
    assert draw == Draw(((1, 4), (2, 3)), None, frozenset({Concession.SAME_AFFILIATION}))


def test_the_halves_mix_before_the_bye_moves():
    assert by_rank(5, avoid={1: frozenset({3, 4})}) == Draw(((1, 2), (3, 4)), 5, frozenset())


def test_the_bye_moves_up_when_nothing_else_helps():
    assert by_rank(3, avoid={1: frozenset({2})}) == Draw(((1, 3),), 2, frozenset())


def test_an_unavoidable_forbidden_meeting_is_flagged():
    draw = by_rank(4, avoid={1: frozenset({2, 3, 4})})
    assert draw == Draw(((1, 3), (2, 4)), None, frozenset({Concession.FORBIDDEN_MEETING}))


def test_in_a_large_field_one_who_may_meet_none_of_the_bottom_half_meets_the_top():
    draw = by_rank(601, avoid={1: frozenset(range(301, 602))})
    assert (draw.tables[0], draw.bye, draw.concessions) == ((1, 2), 601, frozenset())
    assert draw.tables[1:-1] == tuple((rank, 300 + rank) for rank in range(3, 301))


@pytest.mark.parametrize(("hosts_in_each_half", "together"), [(1024, 0), (1500, 952), (2048, 2048)])
def test_a_large_field_parts_an_affiliation_as_far_as_it_can(hosts_in_each_half, together):
    entrants = [
        Entrant(rank, 0, affiliation="hosts" if rank % 2048 < hosts_in_each_half else "guests")
        for rank in range(4096)
    ]
    draw = pair_by_rank(entrants, seed=0)
    assert flaws(entrants, seated(draw)) == (0, 0, 0, 0, 0, together)
    assert [a for a, _ in draw.tables] == list(range(2048))


def test_an_affiliation_that_is_half_of_a_large_field_is_parted_wholly():
    affiliations = ["hosts"] * 500 + ["a", "b"] * 250
    Random(0).shuffle(affiliations)
    entrants = [Entrant(rank, 0, affiliation=name) for rank, name in enumerate(affiliations)]
    assert pair_by_rank(entrants, seed=0).concessions == frozenset()
