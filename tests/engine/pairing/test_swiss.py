import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from engine.errors import Code, RuleError
from engine.pairing.swiss import (
    Concession,
    Draw,
    Entrant,
    pair_by_rank,
    pair_round,
    score_bands,
    suggested_rounds,
)
from tests.engine.pairing.swiss_fields import field_of, meetings, random_field
from tests.engine.pairing.swiss_oracles import flaws, least_by_brute_force, seated

SEEDS = range(20)


def last_round(entrants, seed=0):
    return pair_round(entrants, rounds_left=1, seed=seed)


def test_tables_run_from_the_top_with_the_higher_score_first():
    assert last_round(field_of([-3, 8, 0, 6, -9])) == Draw(((2, 4), (3, 1)), 5, frozenset())


@pytest.mark.parametrize("seed", SEEDS)
def test_two_who_have_met_do_not_meet_again_while_a_clean_draw_exists(seed):
    assert last_round(field_of([9, 8, 1, 0], met=[(1, 2)]), seed) == Draw(((1, 3), (2, 4)), None, frozenset())


@pytest.mark.parametrize("listed_by", [0, 1])
@pytest.mark.parametrize("setting", ["opponents", "avoid"])
def test_a_meeting_listed_on_one_side_binds_both(listed_by, setting):
    entrants = field_of([9, 8, 1, 0])
    other = 2 - listed_by
    value = (other,) if setting == "opponents" else frozenset({other})
    entrants[listed_by] = replace(entrants[listed_by], **{setting: value})
    assert last_round(entrants).tables == ((1, 3), (2, 4))


@pytest.mark.parametrize("seed", SEEDS)
def test_no_table_has_a_gap_of_four_while_a_closer_clean_draw_exists(seed):
    entrants = field_of([4, 4, 2, 2, 2, 2, 0, 0], met=[(1, 2), (7, 8), (1, 3), (2, 4), (5, 7), (6, 8)])
    draw = last_round(entrants, seed)
    scores = [(entrants[a - 1].score, entrants[b - 1].score) for a, b in draw.tables]
    assert (scores, draw.concessions) == ([(4, 2), (4, 2), (2, 0), (2, 0)], frozenset())


def test_the_bye_goes_to_the_lowest_who_has_not_had_one():
    assert last_round(field_of([8, 6, 4, 2, 0], byes={5: 1})) == Draw(((1, 2), (3, 5)), 4, frozenset())


def test_a_forced_bye_goes_to_whoever_has_had_fewest_and_is_flagged():
    draw = last_round(field_of([4, 2, 0], byes={1: 1, 2: 2, 3: 2}))
    assert draw == Draw(((2, 3),), 1, frozenset({Concession.REPEATED_BYE}))


def test_a_bye_is_repeated_before_a_match_is():
    draw = last_round(field_of([4, 2, 0], met=[(1, 2), (1, 3)], byes={1: 1}))
    assert draw == Draw(((2, 3),), 1, frozenset({Concession.REPEATED_BYE}))


def test_matches_are_repeated_before_a_forbidden_meeting():
    entrants = field_of([3, 2, 1, 0], met=[(1, 4), (2, 3)], avoid={1: frozenset({2, 3})})
    assert last_round(entrants) == Draw(((1, 4), (2, 3)), None, frozenset({Concession.REMATCH}))


def test_the_least_repeated_match_is_repeated_first():
    entrants = field_of([9, 8, 1, 0], met=[(1, 2), (1, 2), (1, 3), (1, 3), (1, 4)])
    assert last_round(entrants) == Draw(((1, 4), (2, 3)), None, frozenset({Concession.REMATCH}))


def test_two_entries_always_get_a_draw_that_names_all_it_gave_up():
    entrants = field_of([2, 0], met=[(1, 2)], avoid={2: frozenset({1})}, affiliation={1: "Braga", 2: "Braga"})
    draw = pair_round(entrants, rounds_left=2, seed=0)
    assert draw == Draw(((1, 2),), None, frozenset(Concession) - {Concession.REPEATED_BYE})


@pytest.mark.parametrize("seed", SEEDS)
def test_affiliations_are_kept_apart_on_equal_scores(seed):
    entrants = field_of([0, 0, 0, 0], met=[(1, 3)], affiliation={1: "Braga", 2: "Braga"})
    assert meetings(last_round(entrants, seed)) == {frozenset({1, 4}), frozenset({2, 3})}


def test_an_affiliation_never_widens_a_score_gap():
    draw = last_round(field_of([3, 2, 2, 1], met=[(1, 3)], affiliation={1: "Braga", 2: "Braga"}))
    assert draw == Draw(((1, 2), (3, 4)), None, frozenset({Concession.SAME_AFFILIATION}))


def test_a_blank_affiliation_is_none():
    assert last_round(field_of([1, 0], affiliation={1: "", 2: ""})).concessions == frozenset()


def test_withdrawn_entries_are_ignored_even_with_the_id_zero():
    entrants = [Entrant(1, 4), Entrant(2, 2), Entrant(3, 0, opponents=(0, 9), avoid=frozenset({0, 8}))]
    assert last_round(entrants) == Draw(((1, 2),), 3, frozenset())


@pytest.mark.parametrize("seed", SEEDS)
def test_the_draw_does_not_depend_on_the_order_of_the_entrants(seed):
    random = Random(seed)
    entrants = random_field(random.randint(5, 30), random)
    shuffled = random.sample(entrants, len(entrants))
    assert pair_round(shuffled, rounds_left=4, seed=seed) == pair_round(entrants, rounds_left=4, seed=seed)


def test_the_seed_can_bring_up_every_first_round():
    draws = {frozenset(meetings(last_round(field_of([0] * 5), seed))) for seed in range(200)}
    assert len(draws) == 15


def test_the_same_seed_gives_the_same_events_in_any_process():
    script = """
from random import Random
from engine.pairing.swiss import pair_by_rank
from tests.engine.pairing.swiss_fields import play, random_field
for seed, size in enumerate([9, 12, 15, 20, 40, 301]):
    entrants = random_field(size, Random(seed))
    draws = [draw for _, draw in play(entrants, 5, Random(seed))] + [pair_by_rank(entrants, seed=seed)]
    print([(draw.tables, draw.bye, sorted(draw.concessions)) for draw in draws])
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script],
            cwd=Path(__file__).parents[3],
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
        ).splitlines()
        for hash_seed in ("1", "2")
    )
    assert len(first) == 6
    assert first == second


@pytest.mark.parametrize("draw", [last_round, lambda entrants: pair_by_rank(entrants, seed=0)])
@pytest.mark.parametrize(
    ("ids", "code", "values"),
    [
        ([], Code.TOO_FEW_ENTRIES, {"count": 0, "least": 2}),
        ([1], Code.TOO_FEW_ENTRIES, {"count": 1, "least": 2}),
        ([1, 7, 2, 7], Code.REPEATED_ENTRANT, {"entry": 7}),
    ],
)
def test_a_field_that_cannot_be_drawn_is_refused(draw, ids, code, values):
    with pytest.raises(RuleError) as refusal:
        draw([Entrant(entry, 0) for entry in ids])
    assert (refusal.value.code, refusal.value.values) == (code, values)


@pytest.mark.parametrize("seed", range(5))
def test_scores_of_any_size_are_drawn_exactly_or_refused(seed):
    entrants = random_field(8, Random(seed))
    refusals = []
    for bits in range(36, 72):
        scaled = [replace(e, score=(e.score << bits) + (e.id % 2 << bits) + e.id) for e in entrants]
        try:
            draw = last_round(scaled)
        except RuleError as refusal:
            refusals.append((bits, refusal.code))
        else:
            assert flaws(scaled, seated(draw)) == least_by_brute_force(scaled)
    assert refusals[0][0] > 36
    assert refusals[-1] == (71, Code.SCORES_TOO_FAR_APART)


def test_few_values_get_a_band_each():
    assert score_bands({1: 240, 2: -5, 3: 240, 4: 241}) == {1: 1, 2: 0, 3: 1, 4: 2}
    assert score_bands({}) == {}


def test_many_values_are_cut_into_32_equal_bands():
    assert score_bands({entry: entry**2 for entry in range(96)}) == {entry: entry // 3 for entry in range(96)}


def test_a_large_tie_shares_a_band_and_leaves_no_gap():
    bands = score_bands({entry: max(entry, 63) for entry in range(128)})
    assert bands == {entry: max(0, entry // 4 - 15) for entry in range(128)}


@pytest.mark.parametrize(
    ("entries", "rounds"),
    [(0, 0), (1, 0), (2, 1), (3, 3), (4, 3), (5, 4), (8, 4), (9, 5), (16, 5), (17, 6), (4096, 13)],
)
def test_suggested_rounds(entries, rounds):
    assert suggested_rounds(entries) == rounds
