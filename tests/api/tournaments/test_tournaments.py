from collections import Counter

import pytest
from django.utils import timezone

from sueca_club.models import Entry, Player, Tournament
from tests.api.client import meetings, seats


def knockout(first, last, stage=1, **more):
    return {"format": "knockout", "qualifiers": {"stage": stage, "places": [first, last]}, **more}


def test_29_pairs_all_play_all_to_15(event, desk, long_event):
    points = {"win": 3, "draw": 2, "loss": 1, "no_show": 0}
    league = event(29, {"format": "round_robin", "rules": "long_race", "points": points})
    first, *_, last = league.ids
    league.ask(1)
    matches = league.matches()
    missed = next(match for match in matches if {match["a"], match["b"]} == {first, last})
    desk.result(missed, no_show="a" if missed["a"] == last else "b")
    league.finish((match for match in matches if match is not missed), (15, 9))

    assert (len(matches), league.states()) == (406, ["finished"] * 29)
    assert list(league.figures().values()) == [*range(84, 28, -2), 27]
    assert league.places() == list(enumerate(league.ids, 1))


def test_15_pairs_in_two_groups_send_four_each_into_a_knockout(event, desk, long_event):
    groups = {"format": "round_robin", "groups": 2, "seeded": True, "rules": "mocas"}
    cup = event(15, groups, knockout(1, 4, rules="mocas", auto_draw=True))
    cup.ask(1)

    def play(matches):
        for match in matches:
            desk.result(match, games=[[4, 1] if match["a"] < match["b"] else [1, 4]] * 3)

    play(cup.matches())
    group = {row["entry"]: row["group"] for row in cup.rows()}
    assert sorted(Counter(group.values()).values()) == [7, 8]
    finals = cup.stages[1]
    assert [group[a] + group[b] for a, b in seats(finals.round(1))] == [3, 3, 3, 3]
    for number in (1, 2, 3):
        play(finals.round(number)["matches"])

    assert [place for place, _ in cup.places()] == [1, 2, 3, 3, 5, 5, 5, 5, 9, 9, 11, 11, 13, 13, 15]
    assert [entry for _, entry in cup.places()] == cup.ids
    assert desk.get(f"{cup.home}places/")["final"] is True


def test_16_pairs_are_drawn_afresh_each_round_with_a_walkover(event, desk, long_event):
    cup = event(16, {"format": "knockout", "seeded": False, "rules": {"games_to_win": 10}})
    *played, missed = sorted(cup.draw(1)["matches"], key=lambda match: min(match["a"], match["b"]))
    assert desk.result(missed, no_show="b")["games"] == [10, 0]
    cup.finish(played, (10, 7))

    draws = [meetings(cup.draw(2, False, seed=seed, again=True)) for seed in (1, 2)]
    assert draws[0] != draws[1]
    assert set().union(*draws[0]) == {missed["a"], *(min(match["a"], match["b"]) for match in played)}
    cup.publish(2)
    cup.play(2, 3, 4, games=(10, 7))
    assert cup.places()[0] == (1, cup.ids[0])
    assert Counter(place for place, _ in cup.places()) == {1: 1, 2: 1, 3: 2, 5: 4, 9: 8}


def test_96_pairs_go_from_a_swiss_into_three_knockouts(event, desk, long_event):
    cup = event(96, {"rounds": 3}, knockout(1, 32), knockout(33, 64), knockout(65, 96))
    cup.play(1, 2, 3)
    table = cup.order()
    for shared in {table[line][0] for line in (32, 64) if table[line][0] == table[line - 1][0]}:
        desk.post(f"{cup.path}play-offs/", {"order": [entry for place, entry in table if place == shared]})
    for tier in cup.stages[1:]:
        tier.play(1, 2, 3, 4, 5)

    places = cup.places()
    for top in (0, 32, 64):
        tier = {entry for _, entry in table[top : top + 32]}
        assert {entry for _, entry in places[top : top + 32]} == tier
        assert places[top] == (top + 1, min(tier))
    assert desk.post(f"{cup.home}finish/", status=200)["finished"] is True


def test_14_individuals_rotate_for_6_rounds(event, long_event):
    mixer = event(14, {"format": "rotation", "rounds": 6}, players=1)
    rounds = mixer.play(1, 2, 3, 4, 5, 6)

    sides = [
        frozenset(m[side]) for one in rounds for m in one["matches"] for side in ("entries_a", "entries_b")
    ]
    sat_out = Counter(bye["entry"] for one in rounds for bye in one["byes"])
    assert (len(set(sides)), list(sat_out.values())) == (36, [1] * 12)
    figures = mixer.figures()
    assert (figures[mixer.ids[0]], sum(figures.values())) == (12 - sat_out[mixer.ids[0]], 18 * 4 + 12)
    assert (mixer.places(), mixer.finished) == (mixer.order(), True)


@pytest.mark.parametrize(
    ("stages", "code", "field"),
    [
        ([], "invalid", "stages"),
        ([{"format": "ladder"}], "invalid", "stages.0.format"),
        ([{"rules": "bridge"}], "unknown_preset", "rules"),
        ([{"rules": {"games": 5}}], "unknown_setting", "rules"),
        ([{"rules": {"games_to_win": "4"}}], "setting_out_of_range", "rules"),
        ([{"rules": {"tie": ["carry"]}}], "setting_not_a_choice", "rules"),
        ([{"rank_by": ["luck"]}], "unknown_measure", "rank_by"),
        ([{"points": {"win": 0}}], "points_out_of_order", "points"),
        ([{"format": "swiss", "groups": 2}], "option_not_taken", "format"),
        ([knockout(1, 4, stage=2), {}], "source_not_earlier", "qualifiers"),
        ([{}, knockout(4, 1)], "places_backwards", "qualifiers"),
        ([{}, knockout(1, 4), knockout(4, 8)], "places_overlap", "qualifiers"),
        ([{}, knockout(1, 1)], "too_few_entries", "qualifiers"),
        ([{"format": "rotation"}, knockout(1, 4)], "mixed_side_sizes", "format"),
    ],
)
def test_an_impossible_set_up_is_refused_and_stores_nothing(desk, stages, code, field):
    refusal = desk.post("clubs/cafe/tournaments/", {"name": "Cup", "stages": stages}, 400)
    assert (refusal["code"], list(refusal["fields"])) == (code, [field])
    assert not Tournament.objects.exists()


def test_more_qualifiers_than_entries_are_refused_before_play(event, desk):
    cup = event(6, {}, knockout(1, 8))
    assert cup.ask(1, 409)["code"] == "too_many_qualifiers"
    cup.stages[1].change(qualifiers={"stage": 1, "places": [1, 4]})
    cup.draw(1)
    assert desk.post(f"{cup.home}stages/", knockout(5, 8), 409)["code"] == "too_many_qualifiers"


def test_stages_are_added_and_removed_and_keep_their_sources(event, desk):
    cup = event(4, {}, {"name": "Spare"}, {"format": "round_robin"})
    desk.post(f"{cup.home}stages/", knockout(1, 2, stage=3))
    assert desk.delete(cup.stages[2].path, 409)["code"] == "stage_in_use"
    desk.delete(cup.stages[1].path)

    stages = desk.get(cup.home)["stages"]
    assert [(stage["position"], stage["format"]) for stage in stages] == [
        (1, "swiss"),
        (2, "round_robin"),
        (3, "knockout"),
    ]
    assert stages[2]["qualifiers"] == {"stage": 2, "places": [1, 2]}
    assert desk.patch(cup.path, stages[0]) == stages[0]


def test_settings_that_a_draw_or_a_score_has_used_are_fixed(event, desk):
    cup = event(4)
    match = cup.draw(1)["matches"][0]
    assert cup.change(409, format="knockout")["code"] == "stage_drawn"
    assert cup.change(rules={"games_to_win": 5})["rules"]["games_to_win"] == 5
    desk.hand(match, 1, 70)
    assert cup.change(409, rules="simple")["code"] == "stage_begun"
    assert cup.change(rank_by=["wins"], points={"win": 3})["rank_by"] == ["wins"]


def test_new_rules_rescore_the_walkovers_that_a_withdrawal_gave(event):
    cup = event(2)
    cup.type(1, cup.ids)
    cup.set_status(cup.ids[1], "withdrawn")
    cup.change(rules="long_race")
    assert cup.round(1)["matches"][0]["games"] == [15, 0]


def test_absences_do_not_follow_a_stage_into_a_format_that_has_none(event):
    cup = event(4)
    cup.absent(cup.ids[0], 1)
    cup.change(format="knockout")
    round_ = cup.draw(1)
    assert (len(round_["matches"]), round_["byes"]) == (2, [])


def test_a_new_edition_has_the_same_stages_and_no_entries(event, desk, club):
    cup = event(
        2, {"rounds": 4, "rules": {"preset": "mocas", "tie": "void"}}, knockout(1, 2, third_place=True)
    )
    old = desk.patch(cup.home, {"name": "Cup 2019", "date": "2019-03-01"})
    new = desk.post(f"{cup.home}copy/")

    assert new["name"] == f"Cup {timezone.localdate(timezone=club.zone).year}"
    unnamed = {"id": None, "tournament": None}
    assert [stage | unnamed for stage in new["stages"]] == [stage | unnamed for stage in old["stages"]]
    assert desk.all(f"tournaments/{new['id']}/entries/") == []
    assert [one["id"] for one in desk.all("clubs/cafe/tournaments/")] == [new["id"], old["id"]]


def test_finishing_locks_a_tournament_until_it_is_reopened(event, desk):
    cup = event(2)
    [match] = cup.draw(1)["matches"]
    desk.hand(match, 1, 95, key="one")
    assert desk.post(f"{cup.home}finish/", status=409)["code"] == "results_missing"
    desk.hand(match, 2, 95)
    desk.post(f"{cup.home}finish/", status=200)

    refusals = [
        desk.result(match, 409, games=[[0, 4]]),
        desk.post(f"{cup.home}entries/", {"name": "Late"}, 409),
        cup.ask(2, 409),
        cup.set_status(cup.ids[0], "withdrawn", status=409),
        cup.undo("hand_added", status=409),
    ]
    assert {refusal["code"] for refusal in refusals} == {"tournament_finished"}
    desk.hand(match, 1, 95, 200, key="one")
    desk.post(f"{cup.home}reopen/", status=200)
    desk.result(match, games=[[0, 4]])
    assert [line["action"] for line in cup.log()[-3:]] == [
        "tournament_finished",
        "tournament_reopened",
        "result_corrected",
    ]


def test_a_bad_entry_is_refused_with_its_cause_and_stores_nothing(event, desk):
    cup = event(1, players=2)
    ana = cup.entries[cup.ids[0]]["players"][0]
    for players, detail in (
        ([{"name": "Zé"}, {"id": ana["id"]}], "Ana 1 is already entered, as number 1: Ana 1 & Rui 1."),
        ([ana, ana], "Ana 1 is named twice, and can only sit in one seat."),
        ([{"name": "Zé"}], "An entry here is 2 players."),
        ([], "An entry needs its players or a team name."),
    ):
        assert desk.post(f"{cup.home}entries/", {"players": players}, 400)["fields"] == {"players": [detail]}
    assert (Entry.objects.count(), Player.objects.count()) == (1, 2)


def test_partners_are_drawn_by_lot(event, desk):
    cup, players = event(0), [{"name": name} for name in "ABCDEF"]
    assert desk.post(f"{cup.home}entries/by-lot/", {"players": players[:5]}, 400)["code"] == "odd_players"
    entries = desk.post(f"{cup.home}entries/by-lot/", {"players": players})
    assert [len(entry["players"]) for entry in entries] == [2, 2, 2]
    assert sorted(player["name"] for entry in entries for player in entry["players"]) == list("ABCDEF")
    assert Player.objects.count() == 6


def test_players_are_found_without_accents_and_two_make_one_partnership(desk):
    one, other = (desk.post("clubs/cafe/players/", {"name": name}) for name in ("Conceição", "Rui"))
    assert desk.get("clubs/cafe/players/?search=CONCEICAO")["results"] == [one]
    made = desk.post("clubs/cafe/partnerships/", {"players": [one, other]})
    assert desk.post("clubs/cafe/partnerships/", {"players": [other, one]}) == made
    assert desk.all("clubs/cafe/partnerships/") == [made]
