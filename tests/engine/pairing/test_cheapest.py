from dataclasses import replace
from random import Random

import pytest

from engine.pairing.swiss import Concession, Entrant, pair_round
from tests.engine.pairing.swiss_fields import play, random_field
from tests.engine.pairing.swiss_oracles import flaws, least_by_brute_force, least_on_complete_graph, seated


def flaws_of_last_round(entrants, seed=0):
    return flaws(entrants, seated(pair_round(entrants, rounds_left=1, seed=seed)))


@pytest.mark.parametrize("size", range(2, 13))
def test_a_last_round_matches_brute_force(size):
    for seed in range(40):
        entrants = random_field(size, Random(100 * seed + size))
        draw = pair_round(entrants, rounds_left=1, seed=seed)
        least = least_by_brute_force(entrants)
        assert flaws(entrants, seated(draw)) == least, seed
        forbidden, rematches, _, byes, _, affiliated = least
        assert {concession: concession in draw.concessions for concession in Concession} == {
            Concession.FORBIDDEN_MEETING: forbidden > 0,
            Concession.REMATCH: rematches > 0,
            Concession.REPEATED_BYE: byes > 0,
            Concession.DEAD_END: False,
            Concession.SAME_AFFILIATION: affiliated > 0,
        }


@pytest.mark.parametrize(
    ("size", "states"), [(17, 150), (24, 150), (33, 100), (48, 50), (63, 30), (128, 8), (255, 3), (256, 3)]
)
def test_a_last_round_matches_the_complete_graph(size, states):
    for seed in range(states):
        entrants = random_field(size, Random(1000 * seed + size))
        assert flaws_of_last_round(entrants, seed) == least_on_complete_graph(entrants), seed


def test_all_but_affiliations_is_still_exact_in_a_larger_field():
    for seed in range(3):
        entrants = random_field(301, Random(seed))
        assert flaws_of_last_round(entrants, seed)[:5] == least_on_complete_graph(entrants)[:5], seed


@pytest.mark.parametrize("seed", range(10))
def test_leaders_who_have_all_met_find_the_only_opponents_left_to_them(seed):
    leaders = [Entrant(k, 4, avoid=frozenset(range(100)) - {k, 50 + k}) for k in range(4)]
    entrants = leaders + [Entrant(k, 2) for k in range(4, 100)]
    draw = pair_round(entrants, rounds_left=1, seed=seed)
    assert sorted(draw.tables[:4]) == [(0, 50), (1, 51), (2, 52), (3, 53)]


def test_a_whole_event_of_a_thousand_concedes_nothing_and_runs_from_the_top():
    for entrants, draw in play([Entrant(k, 0) for k in range(1001)], 11, Random(0)):
        scores = [(entrants[a].score, entrants[b].score) for a, b in draw.tables]
        assert flaws(entrants, seated(draw))[:4] == (0, 0, 0, 0)
        assert scores == sorted(((max(pair), min(pair)) for pair in scores), reverse=True)


@pytest.mark.parametrize(("hosts", "together"), [(500, 0), (700, 200), (1000, 500)])
def test_a_large_field_seats_one_affiliation_together_only_as_often_as_it_must(hosts, together):
    entrants = [Entrant(k, 0, affiliation="hosts" if k < hosts else f"club {k % 3}") for k in range(1000)]
    assert flaws_of_last_round(entrants) == (0, 0, 0, 0, 0, together)


def test_a_field_too_tangled_to_prove_still_avoids_every_rematch():
    # All scores differ and all have met their neighbour. The leader may meet nobody near.
    entrants = [Entrant(k, -k, opponents=(k ^ 1,)) for k in range(1001)]
    entrants[0] = replace(entrants[0], avoid=frozenset(range(1, 100)))
    entrants[900:] = [replace(entrant, byes=1) for entrant in entrants[900:]]
    assert flaws_of_last_round(entrants)[:4] == (0, 0, 0, 0)


def test_an_entry_that_may_meet_nobody_costs_a_large_field_one_table():
    entrants = [Entrant(0, 1, avoid=frozenset(range(1000)))] + [Entrant(k, 0) for k in range(1, 1000)]
    assert flaws_of_last_round(entrants) == (1, 0, 0, 0, 1, 0)
