from itertools import combinations
from random import Random

import pytest

from engine.pairing.matching import COST_LIMIT, cheapest_first, match_all
from tests.engine.pairing.swiss_oracles import every_draw


def priced_matchings(size, prices):
    draws = [list(draw) for draw in every_draw(tuple(range(size))) if set(draw) <= set(prices)]
    return sorted((sum(prices[pair] for pair in draw), draw) for draw in draws)


@pytest.mark.parametrize("seed", range(10))
def test_every_matching_comes_once_and_cheapest_first(seed):
    random = Random(seed)
    prices = {pair: random.randrange(9) for pair in combinations(range(8), 2) if random.random() < 0.75}
    found = [(sum(prices[p] for p in draw), draw) for draw in cheapest_first(8, prices, lambda _: None)]
    expected = priced_matchings(8, prices)
    assert [price for price, _ in found] == [price for price, _ in expected]
    assert sorted(found) == expected


@pytest.mark.parametrize("seed", range(10))
def test_the_solver_tells_costs_one_apart_at_the_limit(seed):
    random = Random(seed)
    prices = {
        pair: random.choice([9, COST_LIMIT, COST_LIMIT]) - random.randrange(9)
        for pair in combinations(range(10), 2)
    }
    assert match_all(10, lambda a, b: prices[a, b])[0] == priced_matchings(10, prices)[0][0]
