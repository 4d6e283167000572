from datetime import date, timedelta

import pytest

from tests.api.client import hand_path, holder_of, table_of


def points(cup):
    return [cup.figures()[entry] for entry in cup.ids[:2]]


def test_by_default_a_phones_sheet_counts_at_once(cup):
    cup = cup("nobody")
    sheet = cup.a.result(cup.match, games=[[4, 1]])
    assert (sheet["counts"], sheet["sent_by"], points(cup)) == (True, "a", [2, 0])


def test_only_the_opponents_confirm_and_only_the_sheet_that_they_saw(cup):
    cup = cup("opponents")
    sheet = cup.a.result(cup.match, games=[[4, 1]])
    assert (sheet["finished"], sheet["counts"], points(cup)) == (True, False, [0, 0])
    cup.a.post(f"{cup.at}confirm/", {}, 403)
    assert (
        cup.b.post(f"{cup.at}confirm/", {"revision": sheet["revision"] - 1}, 409)["code"] == "stale_revision"
    )
    assert cup.b.post(f"{cup.at}confirm/", {"revision": sheet["revision"]}, 200)["counts"]
    assert points(cup) == [2, 0]


def test_an_unconfirmed_table_holds_the_draw_until_the_desk_accepts_it_in_one_step(cup, desk):
    cup = cup("desk", size=2, auto_draw=True)
    cup.a.hands(cup.match, 95, 95)
    cup.b.post(f"{cup.at}confirm/", {}, 403)
    assert "round 1, table 1" in cup.ask(2, 409)["detail"]
    desk.post(f"{cup.at}confirm/", {}, 200)
    assert cup.states() == ["finished", "published"]


def test_a_rejected_result_never_counts_and_the_confirmed_one_does(cup, desk, live_ratings):
    cup = cup("opponents")
    cup.a.result(cup.match, games=[[4, 0]])
    assert cup.b.post(f"{cup.at}dispute/", {}, 200)["dispute"] == {"by": "b", "number": None, "hand": None}
    assert desk.all("clubs/cafe/ratings/") == []
    desk.delete(f"{cup.at}result/", 200)
    cup.b.result(cup.match, games=[[2, 4]])
    cup.a.post(f"{cup.at}confirm/", {}, 200)
    assert (points(cup), cup.figures("game_difference")[cup.ids[1]]) == ([0, 2], 2)
    assert desk.all("clubs/cafe/ratings/")[0]["name"].endswith(" 2")


def test_a_disputed_hand_keeps_the_result_from_counting_until_one_side_gives_way(cup):
    cup = cup("nobody")
    cup.a.hand(cup.match, 1, 70)
    cup.b.post(f"{cup.at}dispute/", {"number": 1, "hand": {"points_b": 70}}, 200)
    assert not cup.a.hand(cup.match, 2, 120, all_tricks=True)["counts"]
    cup.a.delete(f"{cup.at}dispute/", 403)
    cup.b.post(f"{cup.at}dispute/accept/", status=403)
    sheet = cup.a.post(f"{cup.at}dispute/accept/", status=200)
    assert (sheet["games"], sheet["dispute"], sheet["counts"]) == ([4, 1], None, True)


def test_a_dispute_takes_a_counted_result_out_and_its_withdrawal_puts_it_back(cup):
    cup = cup("nobody")
    cup.a.result(cup.match, games=[[4, 1]])
    cup.b.post(f"{cup.at}dispute/", {}, 200)
    assert points(cup) == [0, 0]
    cup.b.delete(f"{cup.at}dispute/", 200)
    assert points(cup) == [2, 0]


def test_a_dispute_only_flags_a_result_that_the_desk_entered_or_a_draw_used(cup, desk):
    cup = cup("nobody")
    cup.a.result(cup.match, games=[[4, 1]])
    other = table_of(cup.round(1), cup.ids[2])
    desk.win(other, cup.ids[2])
    assert cup.key(cup.ids[3]).post(f"matches/{other['id']}/dispute/", {}, 200)["counts"]
    cup.draw(2)
    sheet = cup.b.post(f"{cup.at}dispute/", {}, 200)
    assert (sheet["counts"], sheet["dispute"]["by"]) == (True, "b")
    assert desk.post(f"{cup.at}confirm/", {}, 200)["dispute"] is None


def test_a_dispute_must_be_about_something_on_the_sheet(cup):
    cup = cup("nobody")
    assert cup.a.post(f"{cup.at}dispute/", {}, 409)["code"] == "nothing_to_dispute"
    cup.a.hand(cup.match, 1, 70)
    assert (
        cup.b.post(f"{cup.at}dispute/", {"number": 2, "hand": {"points_a": 9}}, 400)["code"] == "no_such_hand"
    )


def test_the_pad_route_follows_a_pair_through_the_evening_and_never_shows_a_draft(cup, desk, visitor):
    cup = cup("nobody")
    visitor.get("pad/", 401)
    desk.get("pad/", 403)
    seen = cup.b.get("pad/")
    assert (seen["next"]["side"], seen["next"]["open"], seen["last"], seen["place"]) == (
        "b",
        True,
        None,
        None,
    )
    cup.b.result(cup.match, games=[[0, 4]])
    cup.finish(cup.round(1)["matches"], (4, 3))
    assert cup.b.get("pad/")["last"]["open"]
    cup.draw(2, publish=False)
    seen = cup.b.get("pad/")
    assert (seen["next"], seen["place"], seen["last"]["open"]) == (None, 1, False)
    cup.publish(2)
    assert cup.b.get("pad/")["next"]["sheet"]["round"] == 2


def test_a_hand_at_another_table_does_not_outdate_a_pads_poll(cup):
    cup = cup("nobody")
    etag = {"If-None-Match": cup.a.send("get", "pad/").headers["ETag"]}
    cup.key(cup.ids[2]).hand(table_of(cup.round(1), cup.ids[2]), 1, 70)
    assert cup.a.send("get", "pad/", headers=etag).status_code == 304
    cup.b.hand(cup.match, 1, 70)
    assert cup.a.send("get", "pad/", headers=etag).status_code == 200


def test_a_leagues_later_fixture_is_shown_but_not_open(event, desk):
    league = event(4, {"format": "round_robin"})
    league.draw(1)
    desk.put(f"{league.path}calendar/", {"first": str(date.today() + timedelta(9))}, 204)  # noqa: DTZ011
    pair = league.key(league.ids[0])
    seat = pair.get("pad/")["next"]
    assert (seat["sheet"]["round"], seat["open"]) == (1, False)
    pair.hand(seat["sheet"], 1, 70, status=403)


def test_a_friendlys_key_gets_the_same_pad(desk):
    names = [[{"name": name} for name in side] for side in (("Ana", "Rui"), ("Zé", "Céu"))]
    friendly = desk.post("clubs/cafe/friendlies/", {"players_a": names[0], "players_b": names[1]})
    holder_of(friendly).hands(friendly, 95, 95)
    seen = holder_of(friendly).get("pad/")
    assert (seen["next"], seen["last"]["sheet"]["games"], seen["over"]) == (None, [4, 0], True)


def test_the_round_clock_is_set_and_put_away(cup, desk):
    cup = cup("nobody")
    assert desk.put(f"{cup.path}rounds/1/clock/", {"minutes": 20})["clock_ends_at"]
    assert desk.put(f"{cup.path}rounds/1/clock/", {"minutes": None})["clock_ends_at"] is None


@pytest.mark.parametrize("confirmed_by", ["nobody", "opponents", "desk"])
def test_a_disqualified_pair_cannot_stop_its_forfeit_from_counting(cup, confirmed_by):
    cup = cup(confirmed_by)
    cup.a.hand(cup.match, 1, 70)
    cup.set_status(cup.ids[1], "disqualified", "Signals")
    sheet = cup.b.post(f"{cup.at}dispute/", {"number": 1, "hand": {"points_a": 50}}, 200)
    assert (sheet["counts"], sheet["dispute"]["by"], cup.figures()[cup.ids[0]]) == (True, "b", 2)
    cup.a.post(f"{cup.at}dispute/accept/", status=403)


@pytest.mark.parametrize("confirmed_by", ["nobody", "desk"])
def test_a_sheet_that_the_desk_accepted_keeps_counting_through_another_objection(cup, desk, confirmed_by):
    cup = cup(confirmed_by)
    cup.a.result(cup.match, games=[[4, 1]])
    cup.b.post(f"{cup.at}dispute/", {}, 200)
    desk.post(f"{cup.at}confirm/", {}, 200)
    sheet = cup.b.post(f"{cup.at}dispute/", {}, 200)
    assert (sheet["counts"], sheet["sent_by"], sheet["dispute"]["by"]) == (True, "a", "b")


def object_to(cup, pair, *numbers):
    for number in numbers:
        pair.post(f"{cup.at}dispute/", {"number": number, "hand": {"points_a": 50}}, 200)


def test_every_hand_on_which_the_phones_differ_comes_into_view_in_its_turn(cup):
    cup = cup("nobody")
    cup.a.hands(cup.match, 70, 70, 70, 95)
    object_to(cup, cup.b, 1, 2, 3, 2)
    sheet = cup.b.delete(f"{cup.at}dispute/", 200)
    assert (sheet["counts"], sheet["dispute"]) == (False, {"by": "b", "number": 2, "hand": {"points_a": 50}})
    sheet = cup.a.post(f"{cup.at}dispute/accept/", status=200)
    assert (sheet["games"], sheet["counts"], sheet["dispute"]["number"]) == ([4, 1], False, 3)
    sheet = cup.b.delete(f"{cup.at}dispute/", 200)
    assert (sheet["counts"], sheet["dispute"]) == (True, None)


def test_an_objection_that_waits_its_turn_ends_with_the_desks_word_on_its_hand_or_the_sheet(cup, desk):
    cup = cup("nobody")
    sheet = cup.a.hands(cup.match, 70, 70)
    object_to(cup, cup.b, 1, 2)
    desk.delete(hand_path(sheet, 2), 200)
    cup.a.hand(cup.match, 2, 80)
    assert cup.b.delete(f"{cup.at}dispute/", 200)["dispute"] is None
    object_to(cup, cup.b, 1, 2)
    desk.post(f"{cup.at}confirm/", {}, 200)
    object_to(cup, cup.b, 1)
    assert cup.b.delete(f"{cup.at}dispute/", 200)["dispute"] is None


def test_confirming_does_not_end_the_other_sides_objection(cup):
    cup = cup("opponents")
    cup.a.hands(cup.match, 95, 95)
    object_to(cup, cup.b, 1)
    object_to(cup, cup.a, 2)
    cup.b.post(f"{cup.at}confirm/", {}, 403)


def test_a_pair_cannot_rewrite_a_league_result_once_either_side_has_played_on(event, desk):
    league = event(4, {"format": "round_robin"})
    match = table_of(league.draw(1), league.ids[0])
    pair = league.key(league.ids[0])
    pair.delete(hand_path(pair.hands(match, 25, 25), 2), 200)
    sheet = pair.hand(match, 2, 20)
    league.finish(league.round(2)["matches"][:1])
    pair.delete(hand_path(sheet, 2), 403)
    assert pair.post(f"matches/{match['id']}/dispute/", {}, 200)["counts"]


@pytest.mark.parametrize("format_", ["swiss", "round_robin"])
def test_a_pair_is_told_that_it_sits_out_the_round_in_play(event, format_):
    cup = event(5, {"format": format_})
    first = cup.draw(1)
    resting = cup.key(first["byes"][0]["entry"])
    assert resting.get("pad/")["bye"] == 1
    assert cup.key(first["matches"][0]["a"]).get("pad/")["bye"] is None
    cup.finish(first["matches"])
    second = cup.draw(2) if format_ == "swiss" else cup.round(2)
    assert resting.get("pad/")["bye"] is None
    assert cup.key(second["byes"][0]["entry"]).get("pad/")["bye"] == 2
