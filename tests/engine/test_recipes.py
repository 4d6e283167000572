import pytest

from engine.progression import check_steps, field_sizes
from engine.recipes import minutes_per_round, ranking_for, recipes
from engine.rules import PRESETS


@pytest.mark.parametrize(
    ("preset", "minutes"), [("classic", 20), ("card_points", 20), ("long_race", 65), ("mocas", 75)]
)
def test_a_round_takes_three_minutes_a_hand_and_five_to_change_tables(preset, minutes):
    assert minutes_per_round(PRESETS[preset]) == minutes


@pytest.mark.parametrize(
    ("pairs", "evenings", "preset", "name", "rounds"),
    [
        (6, 1, "classic", "league", 5),
        (13, 1, "classic", "swiss", 5),
        (16, 1, "mocas", "knockout", 4),
        (15, 5, "mocas", "groups_and_finals", 10),
        (29, 29, "long_race", "league", 29),
    ],
)
def test_the_fairest_format_that_fits_is_recommended(pairs, evenings, preset, name, rounds):
    best = recipes(pairs, evenings, PRESETS[preset])[0]
    assert (best.name, best.rounds) == (name, rounds)


def test_every_ready_format_can_be_played_by_the_field_it_was_made_for():
    for pairs in (*range(2, 140), 412, 5000):
        for recipe in recipes(pairs, 1, PRESETS["classic"]):
            check_steps(recipe.steps)
            assert min(field_sizes(recipe.steps, pairs)) >= 2


def test_a_league_of_mocas_breaks_ties_on_rubbers():
    league = recipes(6, 9, PRESETS["mocas"])[0].steps[0]
    assert ranking_for(league, PRESETS["mocas"])[0][:4] == (
        "points",
        "tied:points",
        "rubbers_won",
        "rubbers_lost",
    )


def test_a_number_of_rounds_reaches_only_the_formats_that_take_one():
    usual, asked = (
        {one.name: one.rounds for one in recipes(24, 1, PRESETS["classic"], rounds)} for rounds in (None, 2)
    )
    assert {name: rounds for name, rounds in asked.items() if rounds != usual[name]} == {
        "swiss": 2,
        "rotation": 2,
        "swiss_and_tiers": 2 + 3,
    }
