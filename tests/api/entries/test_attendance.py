"""Comings and goings."""

import pytest

from tests.api.client import meetings, seats, table_of

SWISS, LEAGUE = {"rounds": 3}, {"format": "round_robin"}
KNOCKOUT, ROTATION = {"format": "knockout"}, {"format": "rotation", "rounds": 3}
every_format = pytest.mark.parametrize("stage", [SWISS, LEAGUE, KNOCKOUT, ROTATION], ids=str)
round_by_round = pytest.mark.parametrize("stage", [SWISS, ROTATION], ids=str)


def seated(round_):
    return {entry for match in round_["matches"] for entry in (*match["entries_a"], *match["entries_b"])}


def kinds(cup, entry):
    return [one["kind"] for one in cup.desk.get(f"{cup.path}standings/{entry}/")["rounds"]]


@every_format
def test_a_pair_that_leaves_at_two_one_loses_and_the_round_closes(event, desk, stage):
    cup = event(4, stage)
    match, *others = cup.draw(1)["matches"]
    cup.finish(others)
    before = desk.hands(match, 95, 50)
    cup.set_status(match["entries_a"][0], "withdrawn")

    sheet = desk.sheet(match)
    assert (sheet["ending"], sheet["winner"], sheet["games"]) == ("retirement", "b", [2, 4])
    assert (sheet["rubbers"][0]["hands"], cup.states()[0]) == (before["rubbers"][0]["hands"], "finished")
    cup.set_status(match["entries_a"][0], "active")
    counters = {"revision": 0, "version": before["version"]}
    assert (desk.sheet(match) | counters, cup.states()[0]) == (before, "published")


@every_format
@pytest.mark.parametrize(
    ("body", "ending", "winner", "games"),
    [
        ({"no_show": "a"}, "walkover", "b", [0, 4]),
        ({"retired": "a"}, "retirement", "b", [2, 4]),
        ({"time_called": True}, "time_called", "a", [2, 1]),
    ],
)
def test_a_match_cut_short_counts_in_every_format(event, desk, stage, body, ending, winner, games):
    cup = event(4, stage)
    match = cup.draw(1)["matches"][0]
    desk.hands(match, 95, 50)
    sheet = desk.result(match, **body)
    assert (sheet["ending"], sheet["winner"], sheet["games"]) == (ending, winner, games)
    assert [row["entry"] for row in cup.rows() if row["wins"]] == sorted(match[f"entries_{winner}"])


@every_format
def test_eight_withdrawn_by_mistake_come_back_with_nothing_lost(event, desk, stage):
    cup = event(8, stage)
    first, second, *_ = cup.draw(1)["matches"]
    cup.finish([first])
    desk.hands(second, 95, 50)

    def everything():
        return cup.rows(), cup.states(), [match | {"revision": 0, "version": 0} for match in cup.matches()]

    before = everything()
    for state in ("withdrawn", "active"):
        for entry in cup.ids:
            cup.set_status(entry, state)
    assert everything() == before


@every_format
def test_a_substitute_takes_over_the_entry_and_the_matches_to_come(event, desk, stage):
    size = 1 if stage is ROTATION else 2
    cup = event(4, stage, players=size)
    a = cup.ids[0]
    cup.play(1)
    cup.draw(2)
    figures = [row["measures"] for row in cup.rows()]
    desk.patch(f"entries/{a}/", {"players": [{"name": "Zé"}, *cup.entries[a]["players"][1:]]})

    def names(number):
        match = table_of(cup.round(number), a)
        return {player["name"] for player in (*match["players_a"], *match["players_b"])} & {"Ana 1", "Zé"}

    assert (names(1), names(2)) == ({"Ana 1"}, {"Zé"})
    assert [row["measures"] for row in cup.rows()] == figures


@round_by_round
def test_a_late_entry_is_absent_until_the_next_draw(event, stage):
    cup = event(7, stage)
    cup.play(1, 2)
    late = cup.enter()
    assert seated(cup.play(3)[0]) == set(cup.ids)
    assert kinds(cup, late) == ["absent", "absent", "played"]


def test_a_late_entry_to_a_league_gets_catch_up_matches(event):
    league = event(3, LEAGUE)
    league.play(1)
    fourth = league.enter()
    assert (len(league.states()), kinds(league, fourth)) == (3, ["pending"] * 3)
    league.enter()
    matches = league.matches()
    assert len(matches) == len({frozenset((match["a"], match["b"])) for match in matches}) == 10
    league.finish(matches)
    assert (league.finished, league.order()) == (True, list(enumerate(league.ids, 1)))


def test_catch_up_matches_take_the_place_of_a_draft(event):
    league = event(3, LEAGUE)
    a, b, c = league.ids
    league.type(1, [a, b], byes={c: "drawn"})
    league.type(2, [a, c], publish=False)
    league.set_status(c, "withdrawn")
    late = league.enter()
    assert [meetings(league.round(n)) for n in (2, 3)] == [{frozenset((a, late))}, {frozenset((b, late))}]
    assert league.states() == ["published"] * 3


def test_a_drawn_bracket_takes_no_late_entry_and_no_absence(event, desk):
    cup = event(4, KNOCKOUT)
    cup.draw(1)
    assert desk.post(f"{cup.home}entries/", {"name": "Late"}, 409)["code"] == "entries_closed"
    assert cup.absent(cup.ids[0], 2, status=409)["code"] == "no_absences"


@round_by_round
def test_an_announced_absence_is_left_out_and_can_be_excused(event, stage):
    cup = event(5, stage)
    away, other = cup.ids[:2]
    cup.absent(away, 1)
    cup.draw(1, publish=False)
    assert seated(cup.draw(1, again=True)) == set(cup.ids[1:])
    assert cup.absent(other, 1, status=409)["code"] == "entry_drawn"
    assert cup.absent(other, 4, status=409)["code"] == "no_rounds_left"
    assert cup.figures()[away] == 0
    cup.absent(away, 1, "excused")
    assert cup.figures()[away] == 1


@round_by_round
def test_whoever_has_left_is_not_drawn_until_they_are_back(event, stage):
    cup = event(8, stage)
    gone = cup.ids[0]
    cup.play(1)
    cup.set_status(gone, "withdrawn")
    cup.play(2)
    cup.set_status(gone, "active")
    cup.play(3)
    assert kinds(cup, gone) == ["played", "absent", "played"]


@every_format
def test_a_disqualification_needs_a_reason_and_puts_the_entry_last(event, stage):
    cup = event(4, stage)
    best = cup.ids[0]
    cup.play(1)
    assert cup.set_status(best, "disqualified", status=400)["code"] == "reason_needed"
    cup.set_status(best, "disqualified", "Signalling")
    assert cup.places()[-1] == (4, best)
    cup.set_status(best, "active")
    assert cup.places()[0] == (1, best)


@pytest.mark.parametrize(("leavers", "points"), [("walkovers", [4, 4, 4, 0]), ("set_aside", [0, 4, 2, 0])])
def test_a_group_closes_when_one_of_four_leaves_in_round_three(event, leavers, points):
    league = event(4, {**LEAGUE, "leavers": leavers})
    a, b, c, d = league.ids
    league.finish(league.type(1, [a, b], [c, d])["matches"] + league.type(2, [a, d], [b, c])["matches"])
    last = league.type(3, [a, c], [b, d])["matches"][1]
    league.set_status(a, "withdrawn")
    league.finish([last])
    assert (league.finished, league.figures()) == (True, dict(zip(league.ids, points, strict=True)))


def test_in_a_knockout_the_opponent_of_a_leaver_goes_through(event):
    cup = event(4, KNOCKOUT)
    a, b, *_ = cup.ids
    cup.play(1)
    cup.set_status(a, "withdrawn")
    assert cup.draw(2)["matches"][0]["ending"] == "walkover"
    assert cup.places()[:2] == [(1, b), (2, a)]


def test_after_a_double_no_show_the_next_opponent_goes_through(event, desk):
    cup = event(4, KNOCKOUT)
    a, b, c, d = cup.ids
    empty, played = cup.type(1, [a, b], [c, d])["matches"]
    desk.result(empty, no_show="both")
    cup.finish([played])
    cup.draw(2)
    assert (cup.finished, cup.places()[0]) == (True, (1, c))


def test_with_nobody_left_there_is_no_round_and_a_clear_message(event, desk):
    cup = event(4)
    cup.play(1)
    for entry in cup.ids:
        cup.set_status(entry, "withdrawn")
    assert cup.ask(2, 409)["detail"] == "A draw needs at least 2 entries, and this one would have 0."
    assert cup.states() == ["finished"]
    desk.post(f"{cup.home}finish/", status=200)


def test_an_evening_whose_automatic_draw_failed_can_end_there(event, desk):
    cup = event(2, {"rounds": 3, "auto_draw": True})
    cup.draw(1)
    cup.set_status(cup.ids[1], "withdrawn")
    assert cup.round(2)["failure"]["code"] == "too_few_entries"
    assert cup.change(rounds=1)["finished"] is True
    desk.post(f"{cup.home}finish/", status=200)


def test_a_qualifier_who_leaves_between_stages_is_passed_over(event):
    final = {**KNOCKOUT, "qualifiers": {"stage": 1, "places": [1, 2]}}
    league = event(3, {**LEAGUE, "leavers": "set_aside"}, final)
    a, b, c = league.ids
    league.play(1, 2, 3)
    before = league.rows()
    league.set_status(a, "withdrawn")
    assert seats(league.stages[1].draw(1)) == [(b, c)]
    assert league.rows() == [before[0] | {"status": "withdrawn"}, *before[1:]]


@round_by_round
def test_a_round_fewer_or_more(event, stage):
    cup = event(5, stage)
    cup.play(1, 2)
    assert cup.change(409, rounds=1)["code"] == "rounds_drawn"
    assert cup.change(rounds=2)["finished"] is True
    cup.set_status(cup.ids[0], "withdrawn")

    assert cup.change(rounds=3, auto_draw=True)["finished"] is False
    assert cup.states() == ["finished", "finished", "published"]
    assert (seated(cup.round(3)), cup.round(3)["byes"]) == (set(cup.ids[1:]), [])


def test_an_entry_is_removed_only_before_it_is_published(event, desk):
    cup = event(3)
    a, b, c = cup.ids
    cup.draw(1, publish=False)
    desk.delete(f"entries/{c}/")
    assert (cup.states(), list(cup.figures())) == ([], [a, b])
    desk.get(f"entries/{c}/", 404)
    cup.draw(1)
    assert desk.delete(f"entries/{a}/", 409)["code"] == "entry_drawn"


def test_a_late_pair_can_play_whoever_has_the_bye(event, desk):
    cup = event(3)
    a, b, resting = cup.ids
    cup.type(1, [a, b], byes={resting: "drawn"})
    path = f"{cup.path}rounds/1/tables/"
    assert desk.post(path, status=409)["code"] == "nobody_to_seat"
    late = cup.enter()
    added = desk.post(path)
    assert (added["table"], added["a"], added["b"], cup.round(1)["byes"]) == (2, resting, late, [])
    assert cup.figures()[resting] == 0

    cup.undo("table_added")
    assert (len(cup.round(1)["matches"]), cup.figures()[resting]) == (1, 2)
    desk.win(desk.post(path), late)
    assert cup.undo("table_added", status=409)["code"] == "table_begun"
    assert cup.figures() == {a: 0, b: 0, resting: 0, late: 2}


def test_nobody_who_is_away_or_gone_is_given_a_table(event, desk):
    cup = event(5)
    a, b, resting, away, gone = cup.ids
    cup.set_status(gone, "withdrawn")
    cup.type(1, [a, b], byes={resting: "drawn", away: "excused"})
    desk.post(f"{cup.path}rounds/1/tables/", status=409)


def test_where_partners_rotate_it_takes_four_to_fill_a_table(event, desk):
    cup = event(7, {"format": "rotation", "rounds": 2}, players=1)
    resting = sorted(bye["entry"] for bye in cup.draw(1)["byes"])
    late = cup.enter()
    added = desk.post(f"{cup.path}rounds/1/tables/")
    assert [*added["entries_a"], *added["entries_b"]] == [*resting, late]
