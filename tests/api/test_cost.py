"""Queries are counted, not timed."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import TestCase
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from engine.match import Ending, Sheet
from engine.slips import Slip
from sueca_club.access.rights import SITE
from sueca_club.models import Entry, Match, Participant, Partnership, Player, Stage
from sueca_club.queries.rounds import changeover
from sueca_club.services import due_work
from sueca_club.services.due_work import queue_due_work
from sueca_club.services.scoring.results import set_result
from tests.api.client import Caller


def queries(call, *arguments):
    with CaptureQueriesContext(connection) as captured:
        call(*arguments)
    return len(captured)


def test_a_hand_takes_as_many_queries_in_round_12_as_in_round_1(event, desk, long_event):
    cup = event(4, {"rounds": 13}, players=2)
    costs = [
        [queries(desk.hand, match, hand, 95) for match in cup.draw(number)["matches"] for hand in (1, 2)]
        for number in range(1, 13)
    ]
    assert costs[11] == costs[0]


def played_round(cup, club, size):
    stage = Stage.objects.get(pk=cup.id)
    players = Player.objects.bulk_create(Player(club=club, name=str(n)) for n in range(2 * size))
    pairs = Partnership.objects.bulk_create(
        Partnership(club=club, first_id=one.pk, second_id=other.pk)
        for one, other in zip(players[::2], players[1::2], strict=True)
    )
    entries = Entry.objects.bulk_create(
        Entry(tournament_id=stage.tournament_id, number=n, partnership=pair)
        for n, pair in enumerate(pairs, 1)
    )
    Participant.objects.bulk_create(Participant(stage=stage, entry=entry) for entry in entries)
    won = {"begun": True, "finished": True, "counts": True, "winner": "a", "games_a": 4}
    round_ = stage.rounds.create(number=1, state="finished")
    Match.objects.bulk_create(
        Match(club=club, round=round_, table=n + 1, slot=n, entry_a=a, entry_b=b, **won)
        for n, (a, b) in enumerate(zip(entries[::2], entries[1::2], strict=True))
    )
    return cup


def test_reads_take_as_many_queries_for_4096_entries_as_for_8(event, club, desk, long_event):
    small, large = (played_round(event(0), club, size) for size in (8, 4096))
    small.rows()
    rows = []
    assert queries(lambda: rows.extend(large.rows())) == queries(small.rows)
    assert [row["place"] for row in rows] == [1] * 2048 + [2049] * 2048
    assert queries(large.round, 1) == queries(small.round, 1)
    assert queries(desk.all, f"{large.home}entries/") == queries(desk.all, f"{small.home}entries/")


def test_a_sheet_is_read_in_four_queries_and_polled_in_two(table, visitor):
    match = table()
    path = f"matches/{match['id']}/"
    seen = {"If-None-Match": visitor.send("get", path)["ETag"]}
    assert queries(visitor.sheet, match) == 4
    assert queries(lambda: visitor.expect(304, "get", path, headers=seen)) == 2


def watch(caller, path):
    """Gives a function that says whether the reply has been outdated since."""
    seen = {"If-None-Match": caller.send("get", path)["ETag"]}
    return lambda: caller.send("get", path, headers=seen).status_code != 304


@pytest.mark.parametrize("size", [4, 256])
def test_a_phone_polls_in_three_queries_and_scores_in_twelve(event, club, size, long_event):
    cup = played_round(event(0), club, size)
    match = cup.draw(2)["matches"][0]
    phone = Caller(f"Entry {Entry.objects.get(pk=match['a']).key}")
    phone.hand(match, 1, 70)
    # Two of them open and close the test's savepoint, and PostgreSQL takes its lock in one more.
    assert queries(phone.hand, match, 2, 70) == 12 + (connection.vendor == "postgresql")
    assert queries(phone.get, "pad/") == 12
    assert queries(watch(phone, "pad/")) == 3


@pytest.mark.parametrize("confirmed_by", ["nobody", "opponents"])
def test_a_whole_match_at_one_table_leaves_another_tables_etags_alone(event, desk, visitor, confirmed_by):
    cup = event(6)
    desk.patch(cup.home, {"confirmed_by": confirmed_by})
    here, there, over = cup.draw(1)["matches"]
    desk.win(over, over["a"])
    cup.key(there["a"]).hand(there, 1, 70)
    others = [watch(cup.key(there["b"]), "pad/"), watch(visitor, f"matches/{there['id']}/")]
    own = [watch(cup.key(here["b"]), "pad/"), watch(visitor, f"matches/{here['id']}/")]
    placed = [watch(cup.key(over["a"]), "pad/"), watch(visitor, f"{cup.path}standings/")]

    cup.key(here["a"]).hand(here, 1, 95)
    assert [outdated() for outdated in (*own, *others, *placed)] == [True] * 2 + [False] * 4
    cup.key(here["a"]).hand(here, 2, 95)
    if confirmed_by == "opponents":
        cup.key(here["b"]).post(f"matches/{here['id']}/confirm/", {}, 200)
    assert [outdated() for outdated in (*others, *placed)] == [False, False, True, True]

    desk.patch(f"entries/{there['a']}/", {"name": "Os Ases"})
    assert [outdated() for outdated in others] == [True, True]


def test_in_a_league_an_opponents_result_reaches_a_pair_at_play(event, desk):
    cup = event(4, {"format": "round_robin"})
    (first, _), (second, other) = cup.draw(1)["matches"], cup.round(2)["matches"]
    for match in cup.round(1)["matches"]:
        cup.key(match["a"]).win(match, match["a"])
    pair = next(entry for entry in (first["a"], first["b"]) if entry in (second["a"], second["b"]))
    cup.key(pair).hand(second, 1, 70)
    outdated = watch(cup.key(pair), "pad/")
    assert cup.key(pair).get("pad/")["last"]["open"] is True
    desk.win(other, other["a"])
    assert outdated()
    assert cup.key(pair).get("pad/")["last"]["open"] is False


def test_a_rush_of_results_is_rated_by_the_due_work_task(event, desk, live_ratings, long_event):
    first, second, *_others = event(18, players=2).draw(1)["matches"]
    desk.win(first, first["a"])
    assert desk.all("clubs/cafe/ratings/") == []
    with TestCase.captureOnCommitCallbacks(execute=True):
        queue_due_work()
    assert len(desk.all("clubs/cafe/ratings/")) == 4
    desk.win(second, second["a"])
    assert len(desk.all("clubs/cafe/ratings/")) == 8


def test_results_that_pour_in_are_rated_once_enough_wait_or_they_slow_down(
    event, desk, live_ratings, long_event, monkeypatch
):
    monkeypatch.setattr(due_work, "RATED_TOGETHER", 10)
    monkeypatch.setattr(changeover, "RUSH_SPAN", timedelta(hours=1))
    cup = event(40, players=2)
    tables = cup.draw(1)["matches"]

    def rated_after(results):
        for match in results:
            slip = Sheet(ending=Ending.TYPED, slip=Slip(((4, 0),)))
            with TestCase.captureOnCommitCallbacks():
                set_result(match["id"], SITE, slip)
        with TestCase.captureOnCommitCallbacks(execute=True):
            queue_due_work()
        return len(desk.all("clubs/cafe/ratings/")) // 4

    assert [rated_after(results) for results in (tables[:9], tables[9:10], tables[10:11])] == [0, 10, 10]
    Match.objects.update(changed_at=timezone.now() - timedelta(hours=2))
    assert rated_after([]) == 11


def test_ratings_wait_while_the_last_results_before_a_draw_pour_in(event, desk, live_ratings):
    cup = event(8, {"rounds": 2, "auto_draw": True}, players=2)
    *early, late, last = cup.draw(1)["matches"]

    def rated_after_due_work():
        with TestCase.captureOnCommitCallbacks(execute=True):
            queue_due_work()
        return len(desk.all("clubs/cafe/ratings/"))

    cup.finish(early)
    Match.objects.update(changed_at=timezone.now() + timedelta(minutes=1))
    cup.finish([late])
    assert rated_after_due_work() == 8
    cup.finish([last])
    assert rated_after_due_work() == 16


def test_a_pair_is_told_its_place_except_while_its_match_is_under_way(event):
    cup = event(4)
    cup.play(1)
    match = cup.draw(2)["matches"][0]
    phone = cup.key(match["a"])
    assert phone.get("pad/")["place"] == 1
    phone.hand(match, 1, 25)
    assert phone.get("pad/")["place"] is None
    phone.hand(match, 2, 25)
    assert phone.get("pad/")["place"] == 2


@pytest.mark.parametrize(("size", "seconds"), [(8, "3"), (200, "5"), (412, "10"), (1000, "10")])
def test_phones_are_asked_to_poll_less_often_in_a_larger_event(event, club, size, seconds):
    played_round(event(0), club, size)
    assert Caller(f"Entry {Entry.objects.first().key}").send("get", "pad/")["Poll-Interval"] == seconds


@pytest.mark.parametrize("hand", [{}, {"key": "k", "number": 1, "points_a": 70, "points_b": 70}])
def test_a_bad_hand_from_someone_who_may_not_score_is_refused_for_who_they_are(event, visitor, hand):
    cup = event(4)
    here, there = cup.draw(1)["matches"]
    path = f"matches/{here['id']}/hands/"
    callers = visitor, cup.key(there["a"]), cup.key(here["a"])
    assert [caller.send("post", path, hand).status_code for caller in callers] == [401, 403, 400]
