from collections import Counter
from dataclasses import replace

import pytest

from engine.errors import Code
from engine.formats import FORMATS
from engine.formats.base import Options
from engine.history import Competitor, Status
from engine.prizes import winners_of
from engine.progression import Qualifiers, Step, check_steps, field_sizes, final_order, qualify
from engine.rules import PRESETS
from engine.standings import Row
from tests.engine.refusals import refused
from tests.engine.stages import Desk


def step(format_, *takes, **options):
    return Step(FORMATS[format_], Options(**options), Qualifiers(*takes) if takes else None)


def rows(places, group=None, **statuses):
    """Return standings rows from {entry: place}, with any `withdrawn=entry` or `disqualified=entry`."""
    status = {entry: Status(name) for name, entry in statuses.items()}
    return [
        Row(entry, group, place, False, {}, None, status.get(entry, Status.ACTIVE), 0, 0, 0, 0, False)
        for entry, place in places.items()
    ]


def entries(qualified):
    return [one.entry for one in qualified]


def next_stage(source, takes, **more):
    field = [Competitor(one.entry, seed=one.seed, origin=one.origin) for one in qualify(source.rows, takes)]
    return Desk("knockout", field, **more).run()


SIX = {entry: entry for entry in range(1, 7)}


@pytest.mark.parametrize(
    ("later", "code"),
    [
        ([step("knockout", 2, 1, 4)], Code.SOURCE_NOT_EARLIER),
        ([step("knockout", 3, 1, 4), step("swiss")], Code.SOURCE_NOT_EARLIER),
        ([step("knockout", 1, 4, 1)], Code.PLACES_BACKWARDS),
        ([step("knockout", 1, 1, 4), step("knockout", 1, 4, 8)], Code.PLACES_OVERLAP),
        ([step("knockout", 1, 1, 1)], Code.TOO_FEW_ENTRIES),
        ([step("round_robin", 1, 1, 3, groups=2)], Code.TOO_FEW_ENTRIES),
        ([step("rotation", 1, 1, 4)], Code.MIXED_SIDE_SIZES),
    ],
)
def test_a_set_up_that_nobody_could_play_is_refused(later, code):
    with refused(code):
        check_steps([step("swiss"), *later])


def test_fields_are_sized_group_by_group():
    steps = [step("round_robin", groups=2), step("knockout", 1, 1, 4), step("knockout", 1, 5, 8)]
    check_steps(steps)
    assert field_sizes(steps, 15) == [15, 8, 7]
    with refused(Code.TOO_MANY_QUALIFIERS, stage=3, last=8, size=7):
        field_sizes(steps, 14)
    with refused(Code.TOO_FEW_ENTRIES, count=1, least=2):
        field_sizes([steps[0], step("knockout", 1, 8, 8)], 15)


def test_qualifiers_carry_their_place_as_seed_and_their_group():
    table = rows({1: 1, 2: 2, 3: 3}, group=1) + rows({6: 1, 5: 2, 4: 3}, group=2)
    found = [(one.entry, one.seed, one.origin) for one in qualify(table, Qualifiers(1, 2, 3))]
    assert found == [(2, 1, 1), (3, 2, 1), (5, 1, 2), (4, 2, 2)]


def test_a_shared_place_is_a_shared_seed():
    qualified = qualify(rows({1: 1, 2: 1, 3: 3, 4: 4}), Qualifiers(1, 1, 3))
    assert [one.seed for one in qualified] == [1, 1, 3]


@pytest.mark.parametrize("places", [(1, 2), (3, 4)])
def test_a_tie_across_either_line_must_be_settled_first(places):
    with refused(Code.TIE_ON_LINE, entries=[2, 3], place=2):
        qualify(rows({1: 1, 2: 2, 3: 2, 4: 4}), Qualifiers(1, *places))


def test_those_who_left_are_passed_over():
    assert entries(qualify(rows(SIX, withdrawn=2), Qualifiers(1, 1, 2))) == [1, 3]
    assert entries(qualify(rows(SIX, withdrawn=2), Qualifiers(1, 3, 4))) == [4, 5]


def test_a_tier_already_drawn_keeps_its_entries_after_a_correction():
    assert entries(qualify(rows(SIX), Qualifiers(1, 3, 4), above={1, 3})) == [2, 4]
    assert entries(qualify(rows(SIX), Qualifiers(1, 1, 2), below={2, 4})) == [1, 3]


def test_a_later_stage_reorders_only_the_places_that_fed_it():
    steps = [step("swiss"), step("knockout", 1, 1, 2), step("knockout", 1, 4, 5)]
    places = final_order(steps, {1: rows(SIX), 2: rows({2: 1, 1: 2}), 3: rows({5: 1, 4: 2})})
    assert [(one.place, one.entry, one.stage) for one in places] == [
        (1, 2, 2),
        (2, 1, 2),
        (3, 3, 1),
        (4, 5, 3),
        (5, 4, 3),
        (6, 6, 1),
    ]
    assert final_order(steps, {}) == []


def test_a_finalist_who_is_disqualified_ends_last_of_all():
    tables = {1: rows(SIX), 2: rows({2: 1, 1: 2}, disqualified=1)}
    assert entries(final_order([step("swiss"), step("knockout", 1, 1, 2)], tables)) == [2, 3, 4, 5, 6, 1]


def test_groups_of_eight_and_seven_feed_a_knockout_of_eight():
    groups = Desk("round_robin", 15, groups=2, seeded=True, rules=PRESETS["mocas"]).run()
    steps = [step("round_robin", groups=2), step("knockout", 1, 1, 4)]
    finals = next_stage(groups, steps[1].qualifiers, third_place=True)
    assert sorted(finals.tables(1)) == [(1, 7), (2, 8), (3, 5), (4, 6)]
    places = final_order(steps, {1: groups.rows, 2: finals.rows})
    assert entries(places) == list(range(1, 16))
    assert [one.place for one in places] == [1, 2, 3, 4, 5, 5, 5, 5, 9, 9, 11, 11, 13, 13, 15]
    assert [one.entry for one in places if not one.shared] == [1, 2, 3, 4, 15]


def test_a_swiss_of_96_feeds_three_parallel_knockouts():
    swiss = Desk("swiss", 96, rounds=5, seed=1)
    swiss.run(swiss.by_luck)
    steps = [step("swiss"), *(step("knockout", 1, first, first + 31) for first in (1, 33, 65))]
    tiers = {position: next_stage(swiss, steps[position - 1].qualifiers).rows for position in (2, 3, 4)}
    places = final_order(steps, {1: swiss.rows, **tiers})
    for start in (0, 32, 64):
        tier = places[start : start + 32]
        assert set(entries(tier)) == set(entries(swiss.rows[start : start + 32]))
        assert Counter(one.place - start for one in tier) == {1: 1, 2: 1, 3: 2, 5: 4, 9: 8, 17: 16}


def never_played(table, entry):
    return [replace(row, never_played=row.entry == entry) for row in table]


def test_the_disqualified_and_those_who_never_played_come_last_and_take_no_prize():
    table = never_played(rows({1: 1, 2: 2, 3: 3, 4: 4}, disqualified=1, withdrawn=2), 2)
    places = final_order([step("swiss")], {1: table})
    assert [(one.entry, one.earns) for one in places] == [(3, True), (4, True), (2, False), (1, False)]
    assert [winners_of(places, place) for place in (1, 2, 3, 4)] == [[3], [4], [], []]


def test_a_qualifier_that_left_before_the_finals_keeps_the_place_that_it_earned():
    finals = never_played(rows({2: 1, 1: 2}, withdrawn=1), 1)
    places = final_order([step("swiss"), step("knockout", 1, 1, 2)], {1: rows(SIX), 2: finals})
    assert [(one.entry, one.place, one.earns) for one in places[:3]] == [
        (2, 1, True),
        (1, 2, True),
        (3, 3, True),
    ]
