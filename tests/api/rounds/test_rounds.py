from collections import Counter
from datetime import UTC, datetime

import pytest
from django.test import TestCase
from django.utils import timezone

from sueca_club.models import Match, Round
from sueca_club.services import due_work, jobs
from sueca_club.services.rounds import draws
from tests.api.client import meetings, seats, table_of


def run_due_work_task():
    with TestCase.captureOnCommitCallbacks(execute=True):
        due_work.queue_due_work()


def pairs(*tables):
    return set(map(frozenset, tables))


@pytest.mark.parametrize("size", [6, 8])
def test_a_swiss_of_full_length_never_repeats_a_match(event, long_event, size):
    cup = event(size, {"rounds": size - 1})
    rounds = cup.play(*range(1, size))
    assert len(set().union(*map(meetings, rounds))) == size * (size - 1) // 2
    assert cup.ask(size, 409)["detail"] == f"This stage ends with round {size - 1}."


def test_a_rematch_forced_by_typed_rounds_is_flagged_and_play_goes_on(event):
    cup = event(6, {"rounds": 5})
    a, b, c, d, e, f = cup.ids
    for number, others in enumerate(([d, e, f], [e, f, d], [f, d, e]), 1):
        cup.finish(cup.type(number, *zip([a, b, c], others, strict=True))["matches"])

    round_ = cup.draw(4)
    assert (round_["state"], "rematch" in round_["concessions"]) == ("published", True)
    assert sorted(match["rematch"] for match in round_["matches"]) == [False, False, True]


def test_five_pairs_get_one_bye_each_in_five_rounds(event, long_event):
    cup = event(5, {"rounds": 5})
    byes = Counter((bye["entry"], bye["kind"]) for one in cup.play(1, 2, 3, 4, 5) for bye in one["byes"])
    assert byes == {(entry, "drawn"): 1 for entry in cup.ids}


def test_pairs_meet_on_like_scores_and_each_table_says_why(event):
    cup = event(8)
    cup.play(1, 2)
    points, round_ = cup.figures(), cup.draw(3)
    assert [(points[a], points[b]) for a, b in seats(round_)] == [(4, 4), (2, 2), (2, 2), (0, 0)]
    assert round_["matches"][0]["reason"] == "Both on 4 points."


def test_a_draw_that_fails_midway_stores_nothing_and_can_be_retried(event, monkeypatch):
    cup, store = event(5), draws.store_drawn

    def store_and_fail(*arguments):
        store(*arguments)
        raise OSError

    with monkeypatch.context() as broken:
        broken.setattr(draws, "store_drawn", store_and_fail)
        round_ = cup.draw(1)
    assert (round_["state"], round_["matches"], round_["byes"]) == ("failed", [], [])
    assert round_["failure"]["detail"].startswith("The draw met a fault and stored nothing.")

    round_ = cup.draw(1)
    assert (round_["state"], len(round_["matches"]), round_["failure"]) == ("published", 2, None)


def test_a_missing_result_holds_up_the_draw_and_is_named(event, desk):
    cup = event(6)
    *others, third = cup.draw(1)["matches"]
    cup.finish(others)
    desk.hands(third, 95, 70, 20)
    assert cup.ask(2, 409) == {
        "code": "results_missing",
        "detail": "The draw must wait for these results: round 1, table 3.",
    }
    assert cup.ask(3, 409)["code"] == "not_next_round"
    assert cup.states() == ["published"]


def test_two_requests_and_a_task_delivered_twice_give_one_round(event, monkeypatch):
    cup, sent = event(8), []
    monkeypatch.setattr(jobs, "_send", lambda job, ids: sent.append(ids))
    assert [cup.ask(1, publish=True)["state"] for _ in range(2)] == ["drawing", "drawing"]
    [(round_id,)] = sent
    draws.draw_round(round_id)
    first = cup.round(1)
    draws.draw_round(round_id)

    assert cup.ask(1, publish=True) == cup.round(1) == first
    assert (Match.objects.count(), len(cup.log("round_drawn"))) == (4, 1)


def test_the_due_work_task_finds_work_whose_message_was_lost(event, desk, monkeypatch, live_ratings):
    cup = event(2, {"rounds": 2, "auto_draw": True}, players=2)
    matches = cup.draw(1)["matches"]
    with monkeypatch.context() as lost:
        lost.setattr(jobs, "_send", lambda job, ids: None)
        cup.finish(matches)
    assert (cup.states(), desk.get("clubs/cafe/ratings/")["count"]) == (["finished", "drawing"], 0)
    run_due_work_task()
    assert cup.states() == ["finished", "published"]
    # The ratings give way to a draw.
    run_due_work_task()
    assert desk.get("clubs/cafe/ratings/")["count"] == 4


def test_a_timed_draw_waits_for_the_clubs_clock(event, owner, monkeypatch):
    owner.patch("clubs/cafe/", {"time_zone": "Atlantic/Azores"})
    cup = event(4)
    assert cup.ask(1, publish=True, draw_at="2099-01-09T21:00")["draw_at"] == "2099-01-09T22:00:00Z"

    for minute, state in (((21, 59), "drawing"), ((22, 0), "published")):
        monkeypatch.setattr(timezone, "now", lambda at=minute: datetime(2099, 1, 9, *at, tzinfo=UTC))
        draws.draw_round(Round.objects.get().pk)
        run_due_work_task()
        assert cup.states() == [state]


def test_a_draw_that_is_only_ordered_fixes_nothing(event, desk):
    cup = event(3, {"format": "knockout"})
    cup.ask(1, draw_at="2099-01-09T21:00")
    cup.enter()
    cup.change(format="round_robin", groups=2)
    desk.put(f"{cup.path}groups/", {"groups": [cup.ids[:2], cup.ids[2:]]}, 204)
    assert meetings(cup.draw(1, again=True)) == pairs(cup.ids[:2], cup.ids[2:])


def test_the_same_seed_gives_the_same_draw(event):
    cup = event(12)
    first = cup.draw(1, publish=False, seed=None)
    assert seats(cup.draw(1, publish=False, seed=1)) == seats(first)
    assert seats(cup.draw(1, publish=False, seed=1, again=True)) != seats(
        cup.draw(1, False, seed=2, again=True)
    )
    assert seats(cup.draw(1, publish=False, seed=first["seed"], again=True)) == seats(first)


def test_a_draft_is_swapped_has_its_bye_moved_and_is_published(event, desk, visitor):
    cup = event(5)
    a, b, c, d, e = cup.ids
    cup.type(1, [a, b], [c, d], byes={e: "drawn"}, publish=False)
    assert seats(cup.swap(1, b, c)) == [(a, c), (b, d)]
    assert cup.swap(1, e, a)["byes"] == [{"entry": a, "kind": "drawn"}]
    assert cup.swap(1, a, a, 400)["code"] == "not_in_round"
    assert cup.publish(1) == cup.publish(1) == visitor.get(f"{cup.path}rounds/1/")
    assert seats(cup.round(1)) == [(e, c), (b, d)]

    desk.hand(table_of(cup.round(1), e), 1, 70)
    assert cup.swap(1, c, d, 409)["code"] == "table_begun"
    assert seats(cup.swap(1, a, d)) == [(e, c), (b, a)]
    assert cup.ask(1, 409, again=True)["code"] == "round_published"


def test_a_swap_into_a_rematch_is_flagged(event):
    cup = event(4)
    a, b, c, d = cup.ids
    cup.finish(cup.type(1, [a, b], [c, d])["matches"])
    cup.type(2, [a, c], [b, d])
    assert [match["rematch"] for match in cup.swap(2, b, c)["matches"]] == [True, True]


def test_a_forfeit_that_a_later_round_was_drawn_from_cannot_be_swapped(event):
    cup = event(5)
    a, b, c, d, e = cup.ids
    cup.finish(cup.type(1, [a, b], [c, d], byes={e: "drawn"})["matches"][1:])
    cup.set_status(a, "withdrawn")
    cup.draw(2)
    assert cup.swap(1, a, e, 409)["code"] == "table_begun"


def test_a_round_is_taken_back_only_while_it_has_no_scores(event):
    cup = event(4, {"rounds": 3, "auto_draw": True})
    cup.play(1)
    assert cup.states() == ["finished", "published"]
    assert cup.take_back(1, 409)["code"] == "round_begun"
    cup.take_back(2)
    run_due_work_task()
    assert cup.states() == ["finished"]


@pytest.mark.parametrize("publish", [True, False])
def test_typing_the_same_round_again_changes_nothing(event, publish):
    cup = event(3)
    a, b, c = cup.ids
    first = cup.type(1, [a, b], byes={c: "excused"}, publish=publish)
    lines = cup.log()
    assert (cup.type(1, [a, b], byes={c: "excused"}, publish=publish), cup.log()) == (first, lines)

    assert cup.type(1, [a, b], byes={c: "excused"})["state"] == "published"
    assert cup.type(1, [a, b], byes={c: "drawn"}, status=409)["code"] == "round_published"
    assert cup.type(1, [a, c], status=409)["code"] == "round_published"


def test_a_typed_round_that_cannot_be_played_is_refused(event):
    cup = event(4)
    a, b, c, d = cup.ids
    assert cup.type(1, [a, b], [c, a], status=400)["detail"] == "Team 1 is in this round twice."
    assert cup.type(1, [a, b], byes={a: "drawn"}, status=400)["code"] == "repeated_entrant"
    assert cup.type(1, [[a, b], [c, d]], status=400)["code"] == "wrong_side_size"
    assert cup.type(1, status=400)["code"] == "no_tables"
    assert list(cup.type(1, [a, b, c], status=400)["fields"]) == ["tables.0"]
    assert cup.states() == []


def test_a_fixed_table_is_kept_through_draws_and_swaps(event, desk):
    cup = event(7)
    seated = cup.enter(fixed_table=3)
    assert [table_of(round_, seated)["table"] for round_ in cup.play(1, 2)] == [3, 3]
    other = next(match["a"] for match in cup.draw(3)["matches"] if match["table"] == 1)
    round_ = cup.swap(3, seated, other)
    assert (table_of(round_, seated)["table"], table_of(round_, other)["table"]) == (3, 1)
    assert desk.patch(f"entries/{other}/", {"fixed_table": 3}, 400)["code"] == "table_taken"


def test_a_table_fixed_after_the_calendar_holds_for_the_matches_to_come(event, desk):
    league = event(4, {"format": "round_robin"})
    played = table_of(league.play(1)[0], league.ids[0])["table"]
    desk.patch(f"entries/{league.ids[0]}/", {"fixed_table": 9})
    league.enter()
    tables = [m["table"] for m in league.matches() if league.ids[0] in (m["a"], m["b"])]
    assert tables == [played, 9, 9, 9]


def test_the_right_winner_brings_its_fixed_table(event, desk):
    cup = event(3, {"format": "knockout"})
    seated = cup.enter(fixed_table=7)
    semi = table_of(cup.play(1)[0], seated)
    cup.draw(2)
    desk.win(semi, seated)
    assert table_of(cup.round(2), seated)["table"] == 7


def test_forbidden_meetings_and_affiliations_are_kept_apart(event):
    cup = event(0)
    a, b = cup.enter(affiliation="São João"), cup.enter(affiliation="sao joao")
    c, d = cup.enter(avoid=[a]), cup.enter()
    for seed in range(6):
        assert meetings(cup.draw(1, False, seed=seed, again=True)) == pairs((a, d), (b, c))


def test_a_seeded_first_round_follows_the_ratings(event, desk, live_ratings):
    league = event(4, {"format": "round_robin"}, players=2)
    league.draw(1)
    league.finish(league.matches())
    cup = event(0, {"rounds": 2, "seeded": True})
    third, first, second, fourth = (
        cup.enter(players=league.entries[league.ids[n]]["players"]) for n in (2, 0, 1, 3)
    )

    round_ = cup.draw(1)
    assert seats(round_) == [(first, third), (second, fourth)]
    assert round_["matches"][0]["reason"] == "First round, by rating."


def test_a_league_is_drawn_whole_dated_and_played_out_of_order(event, desk):
    league = event(3, {"format": "round_robin", "double": True})
    league.ask(1)
    assert league.states() == ["published"] * 6
    desk.put(f"{league.path}calendar/", {"first": "2026-03-06", "rounds_an_evening": 2}, 204)
    matches = league.matches()
    assert [match["date"][5:] for match in matches] == ["03-06", "03-06", "03-13", "03-13", "03-20", "03-20"]
    assert len({(match["a"], match["b"]) for match in matches}) == 6

    path = f"matches/{matches[0]['id']}/"
    assert [desk.patch(path, {"date": day})["date"] for day in ("2026-04-01", None)] == [
        "2026-04-01",
        "2026-03-06",
    ]
    league.finish(matches[-1:])
    assert league.states() == [*["published"] * 5, "finished"]
    assert league.swap(1, *league.ids[:2], 409)["code"] == "calendar_fixed"


def test_a_league_of_three_is_typed_in_round_by_round(event):
    league = event(3, {"format": "round_robin"})
    a, b, c = league.ids
    league.type(1, [a, b])
    assert league.states() == ["published"]
    assert league.type(2, [b, a], status=400)["code"] == "met_already"
    league.type(2, [c, b])
    assert meetings(league.draw(3)) == pairs((a, c))


def test_groups_from_a_hat_are_kept_and_outlast_other_settings(event, desk):
    league = event(4, {"format": "round_robin", "groups": 2})
    a, b, c, d = league.ids
    assert league.type(1, [a, d], status=409)["code"] == "groups_not_set"
    assert desk.put(f"{league.path}groups/", {"groups": [[a, d], [a]]}, 400)["code"] == "repeated_entry"
    desk.put(f"{league.path}groups/", {"groups": [[a, d], [b, c]]}, 204)
    league.change(double=True)
    assert league.type(1, [a, b], status=400)["code"] == "different_groups"
    league.draw(1)
    assert {row["entry"]: row["group"] for row in league.rows()} == {a: 1, d: 1, b: 2, c: 2}


def test_a_seeded_bracket_gives_byes_to_the_top_and_plays_for_third(event):
    cup = event(6, {"format": "knockout", "third_place": True})
    a, b, c, d, e, f = cup.ids
    first, second, third = cup.play(1, 2, 3)
    assert ([bye["entry"] for bye in first["byes"]], meetings(first)) == ([a, b], pairs((c, f), (d, e)))
    assert meetings(second) == pairs((a, d), (b, c))
    assert [match["third_place"] for match in third["matches"]] == [False, True]
    assert cup.places() == [(1, a), (2, b), (3, c), (4, d), (5, e), (5, f)]


def test_a_typed_knockout_round_names_all_who_are_still_in(event):
    cup = event(4, {"format": "knockout", "third_place": True})
    a, b, c, d = cup.ids
    assert cup.type(1, [a, b], status=400)["code"] == "left_out"
    cup.finish(cup.type(1, [a, b], [c, d])["matches"])
    assert cup.type(2, [a, b], status=400)["code"] == "no_longer_in"
    final = cup.type(2, [a, c], [b, d])
    assert seats(final) == [(a, c), (b, d)]
    assert cup.type(2, [a, c], [b, d]) == cup.type(2, [a, c]) == final


def test_where_partners_rotate_a_side_is_two_entries(event, desk):
    mixer = event(5, {"format": "rotation"}, players=1)
    a, b, c, d, e = mixer.ids
    [match] = mixer.type(1, [[a, b], [c, d]], byes={e: "drawn"})["matches"]
    assert (match["a"], match["entries_b"]) == (None, [c, d])
    assert [player["name"] for player in match["players_b"]] == ["Ana 3", "Ana 4"]
    mixer.key(d).hands(match, 20, 20)
    assert mixer.figures() == {c: 2, d: 2, e: 1, a: 0, b: 0}
