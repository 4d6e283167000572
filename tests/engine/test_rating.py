from copy import deepcopy
from datetime import date, timedelta
from math import sqrt
from random import Random
from statistics import NormalDist

import numpy as np
import pytest

from engine import rating
from engine.errors import Code
from engine.match import Ending, Sheet
from engine.rating import Ratings, Skill
from engine.rules import PRESETS
from engine.scoring import Hand, Side
from engine.slips import Slip
from tests.engine.rated import observe_match
from tests.engine.refusals import refused

DAY = date(2026, 3, 6)
DRIFT = 0.25 / 365
CLASSIC = PRESETS["classic"]


def after(**result):
    ratings = Ratings()
    ratings.observe((1, 2), (3, 4), on=DAY, **result)
    return ratings


def test_a_newcomer_is_a_provisional_1500_with_an_even_chance():
    skill = Ratings().skill(1)
    assert (skill.rating, skill.uncertainty, skill.provisional) == (1500, 115, True)
    assert Ratings().win_chance((1, 2), (3, 4)) == 0.5


def test_a_pair_reads_on_the_scale_of_one_player():
    pair = Skill(mean=3, sd=2, players=2)
    assert (pair.rating, pair.uncertainty, pair.provisional) == (1575, 50, False)


@pytest.mark.parametrize(
    ("result", "observed", "noise"),
    [
        ({"games": (4, 1), "points_a": (75, 40, 95, 66)}, 9, 125.44),
        ({"games": (4, 1), "points_a": (75, None, 95, 66)}, 13.8, 129.96),
        ({"games": (15, 9), "games_to_win": 15}, 7.36, 34.656),
        ({"total_a": 266, "hands": 4}, 6.5, 125.44),
    ],
)
def test_a_first_result_moves_each_player_by_a_share_of_the_surprise(result, observed, noise):
    ratings, share = after(**result), 5.29 / (21.16 + noise)
    assert ratings.skill(1).mean == pytest.approx(share * observed)
    assert ratings.skill(4).mean == pytest.approx(-share * observed)
    assert ratings.skill(1).sd == pytest.approx(sqrt(5.29 - 5.29 * share))
    assert ratings.pair_skill((1, 2)).sd == pytest.approx(sqrt(10.58 - 21.16 * share))
    assert ratings.win_chance((1, 3), (2, 4)) == pytest.approx(0.5)


def test_a_refused_result_changes_nothing():
    ratings = Ratings()
    with refused(Code.PLAYERS_NOT_DISTINCT):
        ratings.observe((1, 2), (2, 4), on=DAY, games=(4, 0))
    with refused(Code.NOTHING_OBSERVED):
        ratings.observe((1, 2), (3, 4), on=DAY, points_a=(70, None))
    assert ratings.skill(1) == Skill(0, 2.3)


class Textbook:
    """The textbook Kalman filter to compare with, in which every known player drifts every day."""

    def __init__(self, size):
        self.x, self.p = np.zeros(size), 5.29 * np.eye(size)
        self.known, self.today, self.partner = np.zeros(size), DAY, {}

    def row(self, a, b=()):
        h = np.zeros(len(self.x))
        h[list(a)], h[list(b)] = 1, -1
        return h

    def observe(self, a, b, on, points, only_those_seated=False):
        self.p = self.p + np.diag(self.known) * (on - self.today).days * DRIFT
        self.known[[*a, *b]], self.today = 1, on
        h = self.row(a, b)
        gain = self.p @ h / (h @ self.p @ h + 22.4**2 / len(points))
        if only_those_seated:
            gain *= abs(h)
        self.x = self.x + gain * (np.mean(points) - 60 - h @ self.x)
        self.p = (np.eye(len(h)) - np.outer(gain, h)) @ self.p
        self.partner |= dict([a, a[::-1], b, b[::-1]])

    def forget_all_but_partners(self):
        kept = np.eye(len(self.x))
        for one, other in self.partner.items():
            kept[one, other] = self.partner[other] == one
        self.p = self.p * kept

    def assert_agrees(self, ratings):
        for player in range(len(self.x)):
            skill = ratings.skill(player)
            assert (skill.mean, skill.sd**2) == pytest.approx((self.x[player], self.p[player, player]))
        for pair in self.partner.items():
            h = self.row(pair)
            assert ratings.pair_skill(pair).sd ** 2 == pytest.approx(h @ self.p @ h)
        h = self.row((0, 5), (2, 7))
        chance = NormalDist().cdf(h @ self.x / sqrt(h @ self.p @ h + 9.6**2))
        assert ratings.win_chance((0, 5), (2, 7)) == pytest.approx(chance)


def results(players, count, seed):
    lot = Random(seed)
    for number in range(count):
        a1, a2, b1, b2 = lot.sample(range(players), 4)
        points = [lot.randint(20, 100) for _ in range(lot.randint(1, 7))]
        yield (a1, a2), (b1, b2), DAY + timedelta(number // 4 * 7), points


def test_the_filter_is_the_textbook_kalman_filter():
    ratings, textbook = Ratings(), Textbook(14)
    for a, b, on, points in results(12, 200, seed=1):
        ratings.observe(a, b, on=on, points_a=points)
        textbook.observe(a, b, on, points)
    textbook.assert_agrees(ratings)


def test_past_the_bound_only_the_covariance_of_current_partners_is_kept(monkeypatch):
    monkeypatch.setattr(rating, "MAX_PLAYERS_IN_FULL", 8)
    ratings, textbook = Ratings(), Textbook(9)
    for a, b, on, points in results(8, 40, seed=2):
        ratings.observe(a, b, on=on, points_a=points)
        textbook.observe(a, b, on, points)
    textbook.assert_agrees(ratings)

    textbook.forget_all_but_partners()
    later = [((8, 0), (1, 2), [70, 80]), *((a, b, points) for a, b, _, points in results(9, 60, seed=3))]
    for a, b, points in later:
        on = textbook.today + timedelta(1)
        ratings.observe(a, b, on=on, points_a=points)
        textbook.observe(a, b, on, points, only_those_seated=True)
        textbook.forget_all_but_partners()
    textbook.assert_agrees(ratings)


@pytest.mark.parametrize("bound", [400, 8])
@pytest.mark.parametrize("copy", [deepcopy, lambda ratings: Ratings.restore(ratings.saved())])
def test_a_copy_carries_on_to_the_last_bit(monkeypatch, bound, copy):
    monkeypatch.setattr(rating, "MAX_PLAYERS_IN_FULL", bound)
    unbroken, copied = Ratings(), Ratings()
    for a, b, on, points in results(12, 40, seed=4):
        copied = copy(copied)
        for ratings in (unbroken, copied):
            ratings.observe(a, b, on=on, points_a=points)
    assert copied.saved() == unbroken.saved()


def test_regular_partners_are_known_as_a_pair_but_not_apart():
    ratings = Ratings()
    for _ in range(100):
        for a, b in (((1, 2), (3, 4)), ((1, 2), (5, 6)), ((3, 4), (5, 6))):
            ratings.observe(a, b, on=DAY, total_a=260, hands=4)
    assert ratings.pair_skill((1, 2)).sd == pytest.approx(1.95, abs=0.01)
    assert ratings.skill(1).sd == pytest.approx(sqrt(2.645 + 1.95**2 / 4), abs=0.01)


def test_a_result_dated_earlier_takes_no_drift_back():
    ratings, same_day = after(games=(4, 0)), after(games=(4, 0))
    ratings.observe((1, 2), (3, 4), on=DAY - timedelta(300), games=(4, 0))
    same_day.observe((1, 2), (3, 4), on=DAY, games=(4, 0))
    assert ratings.skill(1) == same_day.skill(1)


WIN, RISCA = (Hand(won_by="a", worth=worth) for worth in ("win", "risca"))
REVOKE = Hand(revoke_by="b")


@pytest.mark.parametrize(
    ("sheet", "rules", "result"),
    [
        (Sheet(((Hand(95), Hand(40), Hand(100), Hand(0)),)), CLASSIC, {"points_a": (95, 40, 100)}),
        (Sheet(((Hand(40), REVOKE),)), CLASSIC, {"points_a": (40,)}),
        (Sheet(((RISCA, Hand(40), RISCA),)), CLASSIC, {"games": (4, 1)}),
        (Sheet(((WIN, REVOKE),)), CLASSIC, {"games": (1, 0), "games_to_win": 1}),
        (Sheet(((RISCA,),), Ending.TIME_CALLED), PRESETS["long_race"], {"games": (2, 0), "games_to_win": 2}),
        (Sheet(((Hand(70),),), Ending.RETIREMENT, Side.A), CLASSIC, {"points_a": (70,)}),
        (
            Sheet(ending=Ending.TYPED, slip=Slip(((17, 9),))),
            PRESETS["long_race"],
            {"games": (15, 9), "games_to_win": 15},
        ),
        (
            Sheet(ending=Ending.TYPED, slip=Slip(card_points=(266, 214))),
            PRESETS["card_points"],
            {"total_a": 266, "hands": 4},
        ),
    ],
)
def test_a_match_is_rated_on_what_was_played_and_counted(sheet, rules, result):
    ratings = Ratings()
    assert observe_match(ratings, (1, 2), (3, 4), sheet, rules, on=DAY)
    assert ratings.skill(1) == after(**result).skill(1)


def test_each_rubber_of_a_match_is_one_observation():
    ratings, expected = Ratings(), after(points_a=(95, 95))
    sheet = Sheet(((Hand(95), Hand(95)), (RISCA, RISCA)), Ending.TIME_CALLED)
    observe_match(ratings, (1, 2), (3, 4), sheet, PRESETS["mocas"], on=DAY)
    expected.observe((1, 2), (3, 4), on=DAY, games=(4, 0))
    assert ratings.skill(1) == expected.skill(1)


@pytest.mark.parametrize(
    "sheet",
    [
        Sheet(((Hand(95),),), Ending.WALKOVER, Side.A),
        Sheet(((Hand(95),),), Ending.DOUBLE_NO_SHOW),
        Sheet(((REVOKE,),)),
    ],
)
def test_walkovers_and_revokes_are_not_rated(sheet):
    ratings = Ratings()
    assert not observe_match(ratings, (1, 2), (3, 4), sheet, CLASSIC, on=DAY)
    assert ratings.skill(1) == Skill(0, 2.3)
