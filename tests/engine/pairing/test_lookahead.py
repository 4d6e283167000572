from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from engine.pairing.swiss import Concession, Draw, Entrant, pair_round
from tests.engine.pairing.swiss_fields import after, field_of, meetings, play
from tests.engine.pairing.swiss_oracles import (
    flaws,
    least_by_brute_force,
    least_with_rounds_to_follow,
    seated,
)


def fresh(size):
    return [Entrant(entry, 0) for entry in range(size)]


def draws_of(entrants, rounds, seed):
    return [draw for _, draw in play(entrants, rounds, Random(seed))]


def times_met(draws):
    return Counter(frozenset(table) for draw in draws for table in seated(draw))


@pytest.mark.parametrize(
    ("size", "events"), [*((size, 40) for size in range(5, 13)), (15, 10), (16, 10), (29, 2), (30, 2)]
)
def test_a_full_length_event_repeats_no_match_and_no_bye(size, events):
    seats = [*range(size), *[None] * (size % 2)]
    for seed in range(events):
        draws = draws_of(fresh(size), len(seats) - 1, seed)
        assert times_met(draws) == {frozenset(pair): 1 for pair in combinations(seats, 2)}, seed
        assert {draw.concessions for draw in draws} == {frozenset()}, seed


def test_sixty_four_pairs_play_forty_rounds_without_a_rematch():
    draws = draws_of(fresh(64), 40, seed=0)
    assert len(times_met(draws)) == 40 * 32
    assert {draw.concessions for draw in draws} == {frozenset()}


def test_five_pairs_over_five_rounds_have_one_bye_each():
    assert sorted(draw.bye for draw in draws_of(fresh(5), 5, seed=0)) == [0, 1, 2, 3, 4]


def test_the_closest_draw_is_passed_over_when_it_leads_to_a_dead_end():
    # After 1-2, 3-4 and 5-6, only odd against odd and even against even would be left: two triangles.
    entrants = field_of([9, 8, 5, 4, 1, 0], met=[(1, 4), (3, 6), (5, 2), (1, 6), (3, 2), (5, 4)])
    assert pair_round(entrants, rounds_left=1, seed=0).tables == ((1, 2), (3, 4), (5, 6))
    draw = pair_round(entrants, rounds_left=3, seed=0)
    assert (flaws(entrants, draw.tables), draw.concessions) == ((0, 0, 0, 0, 33, 0), frozenset())


def test_a_rematch_forced_by_typed_in_rounds_is_flagged_and_play_goes_on():
    entrants = field_of([5, 4, 3, 2, 1, 0], met=[(a, b) for a in (1, 2, 3) for b in (4, 5, 6)])
    assert pair_round(entrants, rounds_left=2, seed=0) == Draw(
        ((1, 2), (3, 4), (5, 6)), None, frozenset({Concession.REMATCH, Concession.DEAD_END})
    )


@pytest.mark.parametrize("seed", range(20))
def test_an_event_longer_than_a_round_robin_plays_the_round_robin_first(seed):
    draws = draws_of(fresh(6), 6, seed)
    assert [draw.concessions for draw in draws] == [{Concession.DEAD_END}] * 5 + [{Concession.REMATCH}]
    assert len(times_met(draws[:5])) == 15


def test_a_bye_that_must_be_repeated_later_is_not_a_dead_end():
    draws = draws_of(field_of([0] * 5, byes={1: 1, 2: 1}), 4, seed=0)
    assert [draw.concessions for draw in draws] == [set(), set(), set(), {Concession.REPEATED_BYE}]


@pytest.mark.parametrize(("size", "events"), [(5, 30), (6, 30), (7, 30), (8, 30)])
def test_the_draw_is_the_cheapest_that_leaves_the_event_playable(size, events):
    dearer = 0
    for seed in range(events):
        random = Random(seed)
        entrants = [replace(e, affiliation=random.choice("abcd")) for e in fresh(size)]
        entrants[0] = replace(entrants[0], avoid=frozenset(range(1, 1 + seed % 2)))
        rounds = size + size % 2 - 1 - seed % 2
        for played, (field, draw) in enumerate(play(entrants, rounds, random), start=1):
            least = least_with_rounds_to_follow(field, rounds - played)
            assert flaws(field, seated(draw)) == least, seed
            dearer += least > least_by_brute_force(field)
    assert dearer, "the look-ahead was never needed"


def test_of_many_ways_to_finish_an_event_the_draw_takes_the_cheapest():
    for seed in range(40):
        # Ten pairs with four rounds to go can usually still be scheduled in several ways.
        field, draw = list(play(fresh(10), 9, Random(seed)))[5]
        assert flaws(field, draw.tables) == least_with_rounds_to_follow(field, 3), seed


@pytest.mark.parametrize("size", range(5, 13))
def test_forbidden_meetings_are_kept_through_the_longest_event_that_allows_it(size):
    couples = {frozenset({a, a + 1}) for a in range(0, size - 1, 2)}
    entrants = [Entrant(entry, 0, avoid=frozenset({entry ^ 1})) for entry in range(size)]
    for seed in range(10):
        draws = draws_of(entrants, size + size % 2 - 2, seed)
        assert not couples & set(times_met(draws)), seed
        assert set(times_met(draws).values()) == {1}, seed


@pytest.mark.parametrize("size", range(5, 13))
def test_after_withdrawals_each_round_still_concedes_as_little_as_it_can(size):
    for seed in range(6):
        random = Random(seed)
        entrants = [replace(e, avoid=frozenset({random.randrange(3 * size)})) for e in fresh(size)]
        for rounds_left in range(size - 1, 0, -1):
            draw = pair_round(entrants, rounds_left=rounds_left, seed=seed)
            assert flaws(entrants, seated(draw))[:4] == least_by_brute_force(entrants)[:4], seed
            entrants = after(entrants, draw, random)
            if len(entrants) > 2 and random.random() < 0.3:
                entrants.remove(random.choice(entrants))


@pytest.mark.parametrize(("rounds", "concessions"), [(199, set()), (200, {Concession.DEAD_END})])
def test_a_field_too_large_to_search_is_warned_when_it_has_too_few_opponents(rounds, concessions):
    draw = pair_round(fresh(200), rounds_left=rounds, seed=0)
    assert (len(meetings(draw)), draw.concessions) == (100, concessions)
