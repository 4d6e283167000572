import pytest

from tests.api.client import hand_path

# Seat 0 holds every heart and leads them all; each of the others holds one whole suit.
RANKS = "A7KJQ65432"
SWEEP = [rank + suit for rank in RANKS for suit in "HSDC"]


def play(cards=SWEEP, **changes):
    return {"cards": cards, "trump": "H", "leader": 0, **changes}


def test_the_server_scores_a_record_and_the_match_page_shows_its_tricks(table, desk, client):
    match = table()
    sheet = desk.hand(match, 1, play=play(leader=1))
    hand = sheet["rubbers"][0]["hands"][0]
    assert (sheet["games"], hand["points_a"], hand["all_tricks"], hand["play"]) == (
        [0, 4],
        0,
        True,
        play(leader=1),
    )
    page = client.get(f"/matches/{match['id']}/").content.decode()
    assert "Hand 1, trick by trick" in page
    assert page.count('<td class="taken">44</td>') == 1


def test_a_revoke_in_the_record_gives_the_hand_to_the_other_side(table, desk):
    cards = list(SWEEP)
    # Seat 1 plays a heart to the last trick, having shown none to the first nine.
    cards[36], cards[37] = cards[37], cards[36]
    hand = desk.hand(table(), 1, play=play(cards))["rubbers"][0]["hands"][0]
    assert (hand["revoke_by"], hand["games"]) == ("b", [4, 0])


@pytest.mark.parametrize(
    ("cards", "code", "place"),
    [
        ([*SWEEP[:6], "AH", *SWEEP[7:]], "card_repeated", "card 7"),
        ([*SWEEP[:11], "8C", *SWEEP[12:]], "not_in_pack", "12"),
        (SWEEP[:38], "record_too_short", "card 39"),
    ],
)
def test_a_bad_record_names_the_place_and_stores_nothing(table, desk, cards, code, place):
    match = table()
    refusal = desk.hand(match, 1, status=400, play=play(cards))
    assert (refusal["code"], list(refusal["fields"])) == (code, ["play"])
    assert place in refusal["detail"]
    assert desk.sheet(match)["rubbers"][0]["hands"] == []


def test_a_record_and_a_score_together_are_refused(table, desk):
    assert desk.hand(table(), 1, 70, status=400, play=play())["code"] == "hand_unclear"


def test_correcting_the_score_drops_the_cards_and_undoing_that_brings_them_back(table, desk):
    match = table()
    sheet = desk.patch(hand_path(desk.hand(match, 1, play=play()), 1), {"points_a": 70})
    assert sheet["rubbers"][0]["hands"][0]["play"] is None
    desk.post(f"log/{desk.all('clubs/cafe/log/')[0]['id']}/undo/", status=204)
    assert desk.sheet(match)["rubbers"][0]["hands"][0]["play"] == play()
