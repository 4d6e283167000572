import json
from datetime import UTC, date, datetime

import pytest

from engine.match import Ending, Sheet
from engine.slips import Slip
from sueca_club.access.rights import SITE, Actor
from sueca_club.models import Action, Hand, LogEntry
from sueca_club.services.rounds import draws
from sueca_club.services.scoring import confirmations, results
from sueca_club.wording.log import describe_lines
from tests.web.pages import agree, form_in, send, slip, table, text


@pytest.fixture
def stage(make_stage):
    return make_stage(4, [(1, 2), (3, 4)], rounds=3)


def match_url(match):
    return f"/desk/matches/{match.pk}/"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"a": "119"}, "No side can hold 1 or 119"),
        ({"a": "70", "b": "60"}, "70 and 60 make 130"),
        ({"b": "121"}, "from 0 to 120 card points in a hand, not 121"),
        ({"a": "120"}, "120 points is not always all ten tricks"),
        ({"a": "+1", "b": "+2"}, "under the winner alone"),
        ({"a": "7O"}, "Type one side’s card points, or"),
    ],
)
def test_a_bad_hand_names_its_cause_keeps_what_was_typed_and_stores_nothing(desk, stage, typed, cause):
    reply = send(desk, match_url(table(stage, 1)), "hand", **typed)
    assert cause in text(reply)
    assert typed.items() <= form_in(reply, "hand").items()
    assert not Hand.objects.exists()


@pytest.mark.parametrize(
    ("typed", "games"),
    [
        ({"b": "95"}, (0, 2)),
        ({"a": "120", "all_tricks": "no"}, (2, 0)),
        ({"a": "0", "all_tricks": "yes"}, (0, 4)),
        ({"a": "70", "all_tricks": "yes"}, (1, 0)),
        ({"quick": "b+2"}, (0, 2)),
        ({"a": "R"}, (0, 4)),
    ],
)
def test_each_way_of_typing_a_hand_gives_its_games(desk, stage, typed, games):
    send(desk, match_url(table(stage, 1)), "hand", **typed)
    assert (table(stage, 1).games_a, table(stage, 1).games_b) == games


def test_a_hand_sent_twice_is_stored_once_and_one_after_the_end_is_refused(desk, stage):
    url = match_url(table(stage, 1))
    typed = form_in(desk.get(url), "hand") | {"a": "+4"}
    desk.post(url, typed)
    desk.post(url, typed)
    assert "The match is already over" in text(desk.post(url, typed | {"key": "other", "number": 2, "a": 70}))
    assert Hand.objects.count() == 1


def test_a_slip_never_overwrites_a_result_that_came_meanwhile(desk, stage):
    seen = table(stage, 1)
    results.set_result(seen.pk, SITE, Sheet(ending=Ending.TYPED, slip=Slip(((4, 1),))))
    reply = slip(desk, seen, 2, 4)
    assert "already has another result" in text(reply)
    assert table(stage, 1).winner == "a"


def test_one_side_of_a_card_points_slip_gives_the_other(desk, make_stage):
    match = table(make_stage(2, [(1, 2)], rules="card_points"), 1)
    send(desk, match_url(match), "slip", pointsb=266)
    match.refresh_from_db()
    assert (match.card_points_a, match.card_points_b, match.winner) == (214, 266, "b")


def test_a_correction_waits_for_its_preview_and_can_be_undone_from_the_log(desk, stage):
    url = match_url(table(stage, 1))
    slip(desk, table(stage, 1), 4, 2)
    preview = send(desk, url, "slip", games1a=2, games1b=4)
    assert "P2 & Q2 2 → 1 0 → 2" in text(preview)
    assert table(stage, 1).winner == "a"
    desk.post(url, form_in(preview, "slip") | {"confirmed": "yes"})
    assert table(stage, 1).winner == "b"
    log = text(desk.get(f"/desk/tournaments/{stage.tournament_id}/log/"))
    assert "owner-cafe-central Result corrected Round 1, table 1 4–2 → 2–4" in log
    desk.post(f"/desk/log/{LogEntry.objects.last().pk}/undo/", {"confirmed": "yes"})
    assert table(stage, 1).winner == "a"


def test_a_begun_final_is_set_aside_only_when_the_organiser_agrees(desk, make_stage):
    stage = make_stage(4, [(1, 2), (3, 4)], format="knockout", auto_draw=True)
    slip(desk, table(stage, 1), 4, 0)
    slip(desk, table(stage, 2), 4, 0)
    send(desk, match_url(table(stage, 1, 2)), "hand", a=70)
    preview = send(desk, match_url(table(stage, 1)), "slip", games1a=0, games1b=4)
    assert "Set that play aside" in text(preview)
    desk.post(match_url(table(stage, 1)), form_in(preview, "slip") | {"confirmed": "yes"})
    assert str(table(stage, 1, 2).entry_a) == "P1 & Q1"
    desk.post(match_url(table(stage, 1)), form_in(preview, "slip") | {"confirmed": "set_aside"})
    assert (str(table(stage, 1, 2).entry_a), table(stage, 1, 2).games_a) == ("P2 & Q2", 0)


@pytest.mark.parametrize(
    ("ending", "winner", "expected"),
    [
        ("no_show_a", "b", "P1 & Q1 did not come"),
        ("retired_a", "b", "P1 & Q1 retired"),
        ("time", "a", "Time called"),
    ],
)
def test_each_other_ending_is_one_button_and_a_preview(desk, stage, ending, winner, expected):
    url = match_url(table(stage, 1))
    send(desk, url, "hand", a=70)
    assert expected in text(agree(desk, send(desk, url, "ending", ending=ending)))
    assert table(stage, 1).winner == winner


def test_a_draw_with_a_missing_result_names_the_table(desk, stage):
    slip(desk, table(stage, 1), 4, 0)
    reply = desk.post(f"/desk/stages/{stage.pk}/draw/", {"do": "save", "number": 2}, follow=True)
    assert "The draw must wait for these results: round 1, table 2." in text(reply)


def test_a_draft_gives_its_reasons_and_a_swap_into_a_rematch_is_flagged(desk, stage):
    slip(desk, table(stage, 1), 4, 0)
    slip(desk, table(stage, 2), 4, 0)
    draft = text(desk.post(f"/desk/stages/{stage.pk}/draw/", {"do": "save", "number": 2}, follow=True))
    assert ("Both on 2 points." in draft, "Both on 0 points." in draft, "Rematch" in draft) == (
        True,
        True,
        False,
    )
    one, other = table(stage, 1).entry_b_id, table(stage, 2).entry_a_id
    assert (
        text(send(desk, f"/desk/stages/{stage.pk}/rounds/2/", "swap", one=one, other=other)).count("Rematch")
        == 2
    )


def test_a_timed_draw_is_in_the_clubs_time_zone(desk, make_stage):
    stage = make_stage(4)
    assert "15 Jan 2099, 21:00" in text(send(desk, f"/desk/stages/{stage.pk}/draw/", at="2099-01-15T21:00"))
    assert stage.rounds.get().draw_at == datetime(2099, 1, 15, 22, tzinfo=UTC)


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ("1 2\n3 9", "“9” is not the number of an entry"),
        ("1 2\n3 4 5", "Line 2 needs 2 numbers"),
        ("1 x 2\n3-4", "Not in the round yet: 5. P5 & Q5."),
        ("1 2\n3 4\n5 1", "P1 & Q1 is in this round twice."),
    ],
)
def test_a_mistyped_round_names_its_cause(desk, make_stage, tables, cause):
    stage = make_stage(5)
    assert cause in text(send(desk, f"/desk/stages/{stage.pk}/type/1/", tables=tables))
    assert not stage.rounds.exists()


def test_groups_from_a_hat_get_a_dated_calendar_and_a_match_is_postponed(client, desk, make_stage):
    stage = make_stage(6, format="round_robin", groups=2)
    send(desk, f"/desk/stages/{stage.pk}/groups/", group1="1 2 6", group2="3, 4")
    draws.request_draw(stage.pk, 1, SITE)
    assert list(stage.participants.order_by("entry").values_list("group", flat=True)) == [1, 1, 2, 2, 2, 1]
    send(desk, f"/desk/stages/{stage.pk}/rounds/1/", "calendar", first="2030-01-04", rounds_an_evening=2)
    assert [one.date for one in stage.rounds.all()] == [date(2030, 1, 4), date(2030, 1, 4), date(2030, 1, 11)]
    send(desk, f"{match_url(table(stage, 1))}postpone/", "day", date="2030-02-01")
    assert "Moved to Fri 1 Feb 2030" in text(client.get(f"/stages/{stage.pk}/rounds/"))


def test_a_league_offers_its_table_only_after_rounds_that_were_played(client, desk, make_stage):
    stage = make_stage(6, format="round_robin")
    draws.request_draw(stage.pk, 1, SITE, publish=True)
    page = f"/stages/{stage.pk}/standings/"
    assert "After round" not in text(client.get(page))
    slip(desk, table(stage, 1, 2), 4, 0)
    assert "After round 1 2 Latest" in text(client.get(page))


def test_comings_and_goings_are_one_action_each_and_the_log_words_them_all(desk, stage):
    url = f"/desk/entries/{table(stage, 1).entry_a_id}/"
    agree(desk, desk.post(url, {"do": "withdraw"}))
    assert table(stage, 1).ending == "walkover"
    agree(desk, desk.post(url, {"do": "reinstate"}))
    send(desk, url, player2="Rui", fixed_table=9, avoid=table(stage, 2).entry_a_id)
    assert str(table(stage, 1).pair_a) == "P1 & Rui"
    send(desk, url, "absence", round=2, kind="excused")
    agree(desk, send(desk, url, "disqualify", reason="Signals"))
    desk.post(f"/desk/stages/{stage.pk}/length/", {"rounds": 4})
    lines = LogEntry.objects.filter(by_user__isnull=False).exclude(action=Action.PLAYER_ADDED).order_by("pk")
    assert [(line.before, line.after) for line in describe_lines(lines)] == [
        ("Playing", "Withdrawn"),
        ("", "P1 & Rui did not come"),
        ("Withdrawn", "Playing"),
        ("", "It is back in the tournament"),
        ("Fixed table: –; Should not meet: –", "Fixed table: 9; Should not meet: P3 & Q3"),
        ("P1, Q1", "P1, Rui"),
        ("–", "Excused"),
        ("Playing", "Disqualified; Signals"),
        ("", "P1 & Rui did not come"),
        ("Rounds: 3", "Rounds: 4"),
    ]


def test_a_place_shows_what_decided_it_and_every_term_even_of_a_bye(client, desk, make_stage):
    stage = make_stage(3, rounds=2)
    send(desk, f"/desk/stages/{stage.pk}/type/1/", tables="1 2", drawn="3")
    desk.post(f"/desk/stages/{stage.pk}/rounds/1/publish/")
    slip(desk, table(stage, 1), 4, 1)
    page = text(client.get(f"/stages/{stage.pk}/standings/{stage.byes.get().entry_id}/"))
    assert (
        "P3 & Q3 is above P1 & Q1. Buchholz: 1 against 0. They are level on everything before that." in page
    )
    assert "1 Bye Counts as an opponent on 1. 1" in page


def test_a_play_off_and_a_penalty_show_in_the_public_table(client, desk, stage):
    slip(desk, table(stage, 1), 4, 0)
    slip(desk, table(stage, 2), 4, 0)
    url, public = f"/desk/stages/{stage.pk}/standings/", f"/stages/{stage.pk}/standings/"
    assert "1= P1 & Q1" in text(client.get(public))
    agree(desk, send(desk, url, "play_off", order="3"))
    agree(desk, send(desk, url, "adjust", entry=table(stage, 1).entry_b_id, amount=-1, reason="Late"))
    page = text(client.get(public))
    assert all(line in page for line in ("1 P3 & Q3", "2 P1 & Q1", "4 P2 & Q2", "-1 (Table points). Late"))


def test_the_table_can_be_seen_as_it_stood_and_a_poll_gets_only_what_is_new(client, desk, stage):
    slip(desk, table(stage, 1), 4, 0)
    slip(desk, table(stage, 2), 4, 1)
    draws.request_draw(stage.pk, 2, SITE, publish=True)
    url = f"/stages/{stage.pk}/standings/"
    seen = json.loads(client.get(url).context["poll_headers"])
    send(desk, match_url(table(stage, 1, 2)), "hand", a=70)
    assert client.get(url, headers=seen).status_code == 304
    top = table(stage, 1, 2)
    slip(desk, top, *((0, 4) if str(top.entry_a) == "P1 & Q1" else (4, 0)))
    assert "1 P3 & Q3" in text(client.get(url, headers=seen))
    assert "1 P1 & Q1" in text(client.get(url, {"after": 1}))


def test_a_round_with_a_score_says_why_it_cannot_be_taken_back(desk, stage):
    page = f"/desk/stages/{stage.pk}/rounds/1/"
    assert "Take this round back" in text(desk.get(page))
    slip(desk, table(stage, 1), 4, 2)
    shown = text(desk.get(page))
    assert "Take this round back" not in shown
    assert "A round can be taken back only while it has no scores." in shown


def test_a_preview_marks_a_shared_place(desk, make_stage):
    stage = make_stage(4, [(1, 2), (3, 4)])
    slip(desk, table(stage, 1), 4, 0)
    slip(desk, table(stage, 2), 4, 0)
    preview = send(desk, match_url(table(stage, 1)), "slip", games1a=0, games1b=4)
    assert "P2 & Q2 3= → 1= 0 → 2" in text(preview)


def test_results_say_that_a_finished_match_is_disputed(desk, stage):
    match = table(stage, 1)
    slip(desk, match, 4, 2)
    sheet = f"/tournaments/{stage.tournament_id}/results.csv"
    assert "Disputed" not in desk.get(sheet).text
    confirmations.raise_objection(match.pk, Actor(entry=match.entry_b))
    assert "Disputed" in desk.get(sheet).text
