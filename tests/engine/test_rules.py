import pytest

from engine.errors import Code
from engine.rules import PRESETS, Rules, Sweep, Tie, house_rules
from tests.engine.refusals import refused


def test_the_presets_are_those_of_the_rule_book():
    def outline(rules):
        match = rules.games_to_win, rules.match_shape, rules.match_length
        return rules.double_from, rules.sweep, rules.tie, *match

    assert {name: outline(rules) for name, rules in PRESETS.items()} == {
        "classic": (91, "all_tricks", "carry", 4, "first_to", 1),
        "simple": (None, "off", "both", 4, "first_to", 1),
        "mocas": (91, "all_tricks", "carry", 4, "first_to", 3),
        "long_race": (91, "all_tricks", "carry", 15, "first_to", 1),
        "card_points": (91, "all_tricks", "carry", 4, "hands", 4),
    }
    assert (PRESETS["simple"].direction, PRESETS["simple"].follow) == ("clockwise", "suit_or_trump")


def test_house_rules_change_only_what_they_name():
    rules = house_rules("mocas", {"tie": "void"})
    assert rules == Rules(match_length=3, tie=Tie.VOID)
    assert rules.tie is Tie.VOID


@pytest.mark.parametrize("off", ["off", None, False])
def test_a_bonus_is_switched_off_in_any_of_three_ways(off):
    rules = house_rules(changes={"double_from": off, "sweep": off})
    assert (rules.double_from, rules.sweep) == (None, Sweep.OFF)


@pytest.mark.parametrize("preset", PRESETS)
def test_settings_give_the_same_rules_back(preset):
    assert house_rules(changes=PRESETS[preset].settings()) == PRESETS[preset]


@pytest.mark.parametrize(
    ("setting", "value", "code"),
    [
        ("trumps", 1, Code.UNKNOWN_SETTING),
        ("tie", "replay", Code.SETTING_NOT_A_CHOICE),
        ("tie", [], Code.SETTING_NOT_A_CHOICE),
        ("decider", 1, Code.SETTING_NOT_A_CHOICE),
        ("games_to_win", 0, Code.SETTING_OUT_OF_RANGE),
        ("games_to_win", None, Code.SETTING_OUT_OF_RANGE),
        ("games_to_win", True, Code.SETTING_OUT_OF_RANGE),
        ("match_length", "3", Code.SETTING_OUT_OF_RANGE),
        ("double_from", 61, Code.SETTING_OUT_OF_RANGE),
        ("double_from", 0, Code.SETTING_OUT_OF_RANGE),
    ],
)
def test_a_bad_setting_is_refused_by_name(setting, value, code):
    with refused(code, setting=setting):
        house_rules(changes={setting: value})


def test_an_unknown_preset_is_refused_with_the_known_ones():
    with refused(Code.UNKNOWN_PRESET, preset="bisca", choices=list(PRESETS)):
        house_rules("bisca")


@pytest.mark.parametrize(
    ("preset", "changes", "bye", "walkover"),
    [
        ("classic", {}, (0, 0), (4, 0)),
        ("mocas", {}, (0, 0), (12, 0)),
        ("card_points", {}, (0, 240), (0, 240)),
        ("card_points", {"decided_by": "games"}, (0, 240), (4, 240)),
        ("card_points", {"bye_card_points": 0, "walkover_card_points": 300}, (0, 0), (0, 300)),
        ("classic", {"bye_games": 2, "walkover_games": 0}, (2, 0), (0, 0)),
    ],
)
def test_awards_follow_the_match_unless_they_are_set(preset, changes, bye, walkover):
    rules = house_rules(preset, changes)
    assert (rules.bye_award, rules.walkover_award) == (bye, walkover)
