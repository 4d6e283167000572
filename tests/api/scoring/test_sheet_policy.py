"""Who may change a score sheet, and what becomes of objections."""

import pytest

from sueca_club.api.entries.entries import EntrySerializer
from sueca_club.models import Entry
from tests.api.client import hand_path, holder_of


def claim(cup, pair, number, points_a=50):
    sheet = pair.post(f"{cup.at}dispute/", {"number": number, "hand": {"points_a": points_a}}, 200)
    return f"{cup.at}objections/{sheet['objections'][-1]['id']}/"


def disputed_hands(sheet):
    return [objection["number"] for objection in sheet["objections"]]


RULINGS = {
    "types the last hand": lambda cup, desk: desk.hand(cup.match, 3, 70),
    "corrects a hand": lambda cup, desk: desk.patch(
        hand_path(cup.a.hand(cup.match, 3, 70), 1), {"points_a": 96}
    ),
    "accepts the sheet": lambda cup, desk: [
        cup.b.hand(cup.match, 3, 70),
        desk.post(f"{cup.at}confirm/", {}, 200),
    ],
    "types a slip": lambda cup, desk: desk.result(cup.match, games=[[4, 0]]),
}


@pytest.mark.parametrize("confirmed_by", ["nobody", "opponents", "desk"])
@pytest.mark.parametrize("ruling", RULINGS)
def test_no_phone_changes_a_result_that_is_the_desks_word_or_is_offered_to(cup, desk, ruling, confirmed_by):
    cup = cup(confirmed_by)
    cup.a.hands(cup.match, 95, 70)
    RULINGS[ruling](cup, desk)
    ruled = desk.sheet(cup.match)
    assert (ruled["winner"], ruled["counts"]) == ("a", True)
    last = len(ruled["rubbers"][0]["hands"])

    for pair in (cup.a, cup.b):
        seat = pair.get("pad/")["last"]
        assert (seat["open"], seat["may"]["strike"], seat["may"]["take_back_slip"]) == (False, [], False)
        pair.delete(hand_path(ruled, last), 403)
        pair.patch(hand_path(ruled, last), {"points_a": 0, "all_tricks": True}, 403)
        pair.hand(cup.match, last + 1, 0, 409, all_tricks=True)
        pair.result(cup.match, 409, games=[[0, 4]])
        pair.send("delete", f"{cup.at}result/")
    assert desk.sheet(cup.match) == ruled

    objection = claim(cup, cup.b, last, 10)
    cup.a.post(f"{objection}accept/", status=403)
    assert desk.sheet(cup.match)["counts"]


def test_a_table_cannot_take_back_a_hand_that_the_desk_corrected_in_mid_match(cup, desk):
    cup = cup("nobody")
    path = hand_path(cup.a.hand(cup.match, 1, 50), 1)
    desk.patch(path, {"points_a": 70})
    cup.b.delete(hand_path(cup.b.hand(cup.match, 2, 40), 2), 200)
    cup.b.delete(path, 403)
    assert cup.b.get("pad/")["next"]["may"]["strike"] == []


def test_a_disputed_hand_cannot_be_taken_back_and_sent_again_to_be_rid_of_the_objection(cup):
    cup = cup("nobody")
    sheet = cup.a.hands(cup.match, 95, 95)
    claim(cup, cup.b, 2)
    assert cup.a.get("pad/")["last"]["may"]["strike"] == []
    cup.a.delete(hand_path(sheet, 2), 403)
    sheet = cup.a.hand(cup.match, 2, 95, 200)
    assert (disputed_hands(sheet), sheet["counts"]) == ([2], False)


def test_a_doubted_sheet_cannot_be_taken_back_and_sent_again_either(cup):
    cup = cup("nobody")
    cup.a.result(cup.match, games=[[4, 0]])
    cup.b.post(f"{cup.at}dispute/", {}, 200)
    cup.a.delete(f"{cup.at}result/", 403)
    assert not cup.a.result(cup.match, games=[[4, 0]])["counts"]


@pytest.mark.parametrize("answer", ["correct", "accept", "overrule"])
def test_the_desks_answer_to_one_objection_leaves_the_other_open(cup, desk, answer):
    cup = cup("nobody")
    sheet = cup.a.hands(cup.match, 70, 70, 70, 95)
    first, third = claim(cup, cup.b, 1), claim(cup, cup.b, 3)
    assert disputed_hands(desk.sheet(cup.match)) == [1, 3]
    if answer == "correct":
        sheet = desk.patch(hand_path(sheet, 1), {"points_a": 50})
    else:
        sheet = desk.post(f"{first}accept/", status=200) if answer == "accept" else desk.delete(first, 200)
    assert (disputed_hands(sheet), sheet["finished"], sheet["counts"]) == ([3], True, False)
    sheet = desk.post(f"{third}accept/", status=200)
    assert (sheet["objections"], sheet["games"]) == ([], [4, 1] if answer == "overrule" else [3, 2])


def test_only_its_author_withdraws_an_objection_and_a_repeat_withdraws_no_other(cup):
    cup = cup("nobody")
    cup.a.hands(cup.match, 70, 70)
    first, _second = claim(cup, cup.b, 1), claim(cup, cup.b, 2)
    cup.a.delete(first, 403)
    for _ in range(2):
        assert disputed_hands(cup.b.delete(first, 200)) == [2]


def test_a_confirmation_can_refuse_to_end_an_objection_that_its_sender_has_not_seen(cup):
    cup = cup("opponents")
    cup.a.result(cup.match, games=[[4, 0]])
    cup.b.post(f"{cup.at}dispute/", {}, 200)
    assert cup.b.post(f"{cup.at}confirm/", {"end_objections": False}, 409)["code"] == "disputed"
    assert cup.b.post(f"{cup.at}confirm/", {}, 200)["counts"]


@pytest.mark.parametrize("confirmed_by", ["nobody", "opponents", "desk"])
def test_the_sender_of_a_reversed_final_score_takes_it_back_and_the_opponents_cannot(cup, confirmed_by):
    cup = cup(confirmed_by)
    cup.a.result(cup.match, games=[[1, 4]])
    assert [pair.get("pad/")["last"]["may"]["take_back_slip"] for pair in (cup.a, cup.b)] == [True, False]
    cup.b.delete(f"{cup.at}result/", 403)
    assert not cup.a.delete(f"{cup.at}result/", 200)["finished"]
    assert cup.a.result(cup.match, games=[[4, 1]])["winner"] == "a"


def test_anyone_at_the_table_can_object_to_their_own_slip_or_to_the_desks(cup, desk):
    cup = cup("nobody")
    cup.a.result(cup.match, games=[[1, 4]])
    assert not cup.a.post(f"{cup.at}dispute/", {}, 200)["counts"]
    assert desk.result(cup.match, games=[[4, 1]])["objections"] == []
    assert cup.b.get("pad/")["last"]["may"]["object"]
    sheet = cup.b.post(f"{cup.at}dispute/", {}, 200)
    assert (sheet["counts"], [objection["by"] for objection in sheet["objections"]]) == (True, ["b"])


def test_two_phones_with_one_card_can_keep_either_version_but_not_overrule_the_opponents(cup):
    cup = cup("nobody")
    cup.a.hand(cup.match, 1, 70)
    cup.b.hand(cup.match, 2, 40)
    own, theirs = claim(cup, cup.a, 1), claim(cup, cup.a, 2, 80)
    cup.a.post(f"{theirs}accept/", status=403)
    assert cup.a.post(f"{own}accept/", status=200)["games"] == [0, 2]


def test_a_friendlys_objection_belongs_to_the_side_that_its_phone_gave(desk):
    names = [[{"name": name} for name in side] for side in (("Ana", "Rui"), ("Zé", "Céu"))]
    friendly = desk.post("clubs/cafe/friendlies/", {"players_a": names[0], "players_b": names[1]})
    phone, at = holder_of(friendly), f"matches/{friendly['id']}/"
    phone.post(f"{at}hands/?side=a", {"key": "k", "number": 1, "points_a": 70})
    sheet = phone.post(f"{at}dispute/?side=b", {"number": 1, "hand": {"points_a": 50}}, 200)
    [objection] = sheet["objections"]
    assert objection["by"] == "b"
    phone.post(f"{at}objections/{objection['id']}/accept/?side=b", status=403)
    phone.delete(f"{at}objections/{objection['id']}/?side=a", 403)
    assert phone.post(f"{at}objections/{objection['id']}/accept/?side=a", status=200)["games"] == [0, 1]


def test_cancelling_takes_back_only_what_that_key_added_and_a_late_copy_adds_nothing(cup):
    cup = cup("nobody")

    def cancel(pair, key):
        return pair.post(f"{cup.at}hands/cancel/", {"key": key}, 200)["games"]

    cup.a.hand(cup.match, 1, 70, key="first")
    cup.b.hand(cup.match, 1, 70, 200, key="second")
    assert cancel(cup.b, "second") == cancel(cup.b, "late") == [1, 0]
    assert cup.b.hand(cup.match, 2, 70, 200, key="late")["games"] == [1, 0]
    assert cancel(cup.a, "first") == [0, 0]


def test_an_entry_is_shown_without_its_key_unless_the_caller_says_who_is_asking(cup):
    shown = EntrySerializer(Entry.objects.get(pk=cup("nobody").ids[0])).data
    assert "number" in shown
    assert not shown.keys() & {"key", "avoid", "seed", "fixed_table", "reason"}
