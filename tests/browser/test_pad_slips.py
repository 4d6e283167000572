"""The pad in the hands of people who mis-tap, change their minds and lose the network."""

import json

from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.hall import Evening, Pad
from tests.processes import wait_for

YES, TAKE_BACK, OBJECT = "Yes, that is right", "Yes, take it back", "It is wrong: tell the desk"


def test_the_losers_are_offered_no_way_to_take_back_what_the_desk_has_accepted(phones):
    evening, a, b = phones()
    a.tap("We 2").has_sent()
    b.shows(0, 2).page.clock.fast_forward(240_000)
    b.made("They", 100).tap("The next hand").tap(YES).offers(OBJECT, "Take back the last hand")
    b.has_sent().offline()
    evening.call("POST", f"{evening.match}confirm/")
    # Offline, the phone still offers it.
    b.tap("Take back the last hand").tap(TAKE_BACK).tap("Winner").tap("We 4").tap(YES)
    b.offline(False).says("The two phones differ on hand 2.").says("You lost, 0–4.")
    b.offers("The sheet is right", OBJECT)
    a.says("You won, 4–0.").offers(OBJECT)
    assert (evening.sheet()["games"], evening.sheet()["counts"]) == ([4, 0], True)


def test_the_desk_is_shown_every_objection_and_answers_each(site, desk, phones):
    evening, a, b = phones()
    b.offline().tap("We 1").tap("They 1").tap("We 1")
    for _ in range(3):
        a.tap("We 1").has_sent()
    a.tap("We 1").tap(YES).has_sent()
    b.offline(False).says("The two phones differ on hand 3.")
    a.says("The two phones differ on hand 1.").offers(
        *["The other phone is right"] * 2, OBJECT, "Take back the last hand"
    )

    desk.goto(f"{site.url}/desk/{evening.match}")
    expect(desk.locator(".objection h2")).to_have_text(["Hand 1", "Hand 3"])
    desk.get_by_role("button", name="The sheet is right").first.click()
    expect(desk.locator(".objection h2")).to_have_text(["Hand 3"])
    assert not evening.sheet()["counts"]
    desk.get_by_role("button", name="The objection is right").click()
    b.shows(1, 3)


def test_in_a_friendly_each_phone_sees_whose_version_is_whose_and_says_its_side_first(site, new_page):
    evening = Evening(site)
    sides = {"players_a": evening.names(3), "players_b": evening.names(4)}
    friendly = evening.call("POST", "clubs/hall/friendlies/", sides)
    evening.match = f"matches/{friendly['id']}/"
    a, b, late = (Pad(new_page(PHONE)).open(evening.link(friendly["key"])) for _ in range(3))
    a.says("P3 & Q3 – P4 & Q4").start().tap("P3 & Q3")
    b.start().tap("P4 & Q4").has_sent().offline().tap("We 1")
    a.tap("We 1").has_sent()
    b.offline(False).says("On the sheet: they won, worth 1").says("From your side: we won, worth 1")
    b.offers("The sheet is right")
    a.says("From the other phone: they won, worth 1").tap("The other phone is right").shows(0, 1)
    a.tap("They 4").tap(YES).has_sent()

    late.page.reload()
    expect(late.page.get_by_role("button", name="Which pair are you?")).to_be_visible()
    expect(late.page.locator("#last")).to_be_hidden()
    late.tap("Which pair are you?").tap("P4 & Q4").says("You won, 4–0.")


def test_a_reversed_final_score_is_taken_back_and_the_desks_slip_can_be_objected_to(phones):
    evening, a, b = phones()
    a.send_final(1, 4).says("You lost, 1–4.").offers(OBJECT, "Take back the final score")
    b.says("You won, 4–1.").offers(OBJECT)
    a.tap("Take back the final score").tap(TAKE_BACK).has_sent().send_final(4, 1).has_sent()
    b.says("You lost, 1–4.")
    evening.call("PUT", f"{evening.match}result/", {"games": [[2, 4]]})
    a.says("You lost, 2–4.").offers(OBJECT).tap(OBJECT).tap("No, go back").offers(OBJECT)
    a.tap(OBJECT).tap("Yes, tell the desk").says("This sheet is disputed.")


def test_two_phones_with_one_card_are_offered_both_versions(site, new_page):
    evening = Evening(site)
    one, other = (evening.scan(new_page(PHONE), 1) for _ in range(2))
    other.offline().made("We", 95)
    one.made("We", 59).has_sent()
    other.offline(False).offers("The sheet is right", "Our version is right")
    other.tap("Our version is right").shows(2, 0)
    assert evening.points() == [95]


def test_hands_that_agree_merge_silently_though_the_other_phone_undid_one(phones):
    evening, a, b = phones()
    b.offline().tap("They 1").tap("We 1").tap("They 1")
    a.tap("They 2").has_sent().tap("Undo").tap(TAKE_BACK).has_sent()
    a.tap("We 1").tap("They 1").tap("We 1").has_sent()
    b.offline(False).has_sent().shows(1, 2).offers()
    assert (evening.sheet()["games"], len(evening.hands())) == ([2, 1], 3)


def test_hands_after_a_difference_are_shown_beside_the_sheet_and_end_no_match_unasked(phones):
    evening, a, b = phones()
    b.offline().made("They", 70).made("They", 95)
    a.made("We", 100).has_sent()
    b.offline(False).says("An earlier hand differs")
    expect(b.page.locator("#stuck-sheet li")).to_have_text(["Hand 1: we 20, they 100"])
    expect(b.page.locator("#stuck-list li")).to_have_text(["Hand 2: we 25, they 95"])
    b.tap("They were played after those: add them").says("This hand ends the match.").tap("No, go back")
    b.tap("The sheet is right: throw these away").has_sent()
    assert evening.points() == [100]


def test_a_hand_undone_before_it_was_sent_never_existed(phones):
    evening, a, b = phones()
    b.offline().tap("They 1").tap("Undo").tap(TAKE_BACK)
    a.tap("We 1").has_sent()
    b.offline(False).has_sent().shows(0, 1)
    assert len(evening.hands()) == 1


def test_an_entry_begun_before_the_other_phones_arrived_is_the_same_hand_or_a_question(phones):
    evening, a, b = phones()
    for count, (typed, entered) in enumerate([(50, 70), (45, 80)], 1):
        b.tap("Points").tap(str(typed // 10)).tap(str(typed % 10))
        a.made("We", entered).has_sent()
        b.shows(0, count).page.clock.fast_forward(52_000)
        b.tap(f"We made {typed}")
    b.says("Is yours that hand, or the next?").tap("The same hand").says("The two phones differ on hand 2.")
    assert evening.points() == [70, 80]


def test_a_last_hand_that_is_replaced_offline_gives_the_new_result_and_is_not_asked_about(phones):
    evening, a, _ = phones()
    a.tap("They 1").tap("We 4").tap(YES).has_sent().offline()
    a.tap("Take back the last hand").tap(TAKE_BACK).tap("They 4").tap(YES).says("You lost, 0–4.")
    a.offline(False).has_sent().tap("Take back the last hand").tap(TAKE_BACK).has_sent()
    a.offline().tap("We 1").tap("They 1").offline(False).has_sent()
    a.tap("Undo").tap(TAKE_BACK).tap("We 2").shows(3, 1).has_sent()
    assert evening.sheet()["games"] == [3, 1]


def test_a_pair_that_is_out_is_not_promised_a_table(phones):
    _, a, b = phones(pairs=4, format="knockout", rounds=None)
    a.send_final(4, 0).says("Your next table will appear here by itself.")
    b.says("You have no more matches in this tournament.")


def test_a_confirmation_made_offline_says_that_it_failed_and_the_warning_goes_with_the_fault(phones):
    evening, a, b = phones(confirmed_by="opponents")
    a.send_final(4, 0)
    b.says("Is it right?").offline().tap("Yes, confirm it").says("That was not sent. Try it again.")
    expect(b.offline(False).page.locator("#status")).not_to_contain_text("No network")
    assert not evening.sheet()["counts"]
    b.says("Everything is sent.").tap("Yes, confirm it")
    wait_for(lambda: evening.sheet()["counts"], "the confirmation")


def test_a_fault_of_the_pads_own_is_not_blamed_on_the_network(phones):
    _, a, _ = phones()
    a.page.route("**/pad/events/", lambda route: route.abort())
    a.page.route("**/api/v1/pad/", lambda route: route.fulfill(body="null"))
    a.page.reload()
    expect(a.page.locator("#status")).to_contain_text("The score pad has met a fault.")


def test_a_double_no_show_and_a_private_club_are_told_as_they_are(phones):
    evening, a, _ = phones()
    evening.call("PUT", f"{evening.match}result/", {"no_show": "both"})
    expect(a.says("Neither side came").page.locator("#last-note")).to_have_text("Against P2 & Q2")
    expect(a.page.locator("#follow")).to_be_visible()
    evening.call("PATCH", "clubs/hall/", {"public": False})
    expect(a.page.locator("#follow")).to_be_hidden()


def test_hands_left_on_a_phone_by_the_first_release_are_sent(site, phone):
    evening = Evening(site, rules="long_race")
    pad = evening.scan(phone, 1).made("We", 61).has_sent()
    match = evening.sheet()
    change = {"match": match["id"], "revision": match["revision"]}
    left = [
        change | {"key": "x", "kind": "hand", "number": 2, "hand": {"points_a": 70}},
        change | {"key": "y", "kind": "hand", "number": 3, "hand": {"won_by": "b", "worth": "risca"}},
    ]
    phone.evaluate(
        """([outbox, changes, view]) => {
            localStorage.setItem(outbox, changes);
            const { public: _, prospect, ...known } = JSON.parse(localStorage.getItem(view));
            delete known.next.may;
            delete known.next.sheet.objections;
            localStorage.setItem(view, JSON.stringify(known));
        }""",
        [
            f"sueca outbox entry {evening.entries[0]['id']}",
            json.dumps(left),
            f"sueca view {evening.entries[0]['key']}",
        ],
    )
    phone.reload()
    pad.shows(2, 2).has_sent()
    assert evening.points() == [61, 70, None]


def test_losers_who_reopen_a_result_cannot_take_back_the_winners_hands_and_the_winners_are_told(phones):
    evening, a, b = phones()
    a.tap("We 2").has_sent()
    b.shows(0, 2).page.clock.fast_forward(240_000)
    b.made("They", 100).tap("The next hand").tap(YES).has_sent()
    a.says("You won, 4–0.")
    b.tap("Take back the last hand").tap(TAKE_BACK).has_sent().shows(0, 2)
    a.says("Something was taken back on another phone")
    expect(b.page.locator("#undo")).to_be_disabled()
    expect(b.page.locator("#warning")).to_be_hidden()
    assert len(evening.hands()) == 1


def test_a_result_that_the_opponents_have_confirmed_is_not_taken_back(phones):
    _evening, a, b = phones(confirmed_by="opponents")
    b.tap("They 4").tap(YES).has_sent()
    a.tap("Yes, confirm it")
    b.offers(OBJECT)


def test_a_final_score_that_the_rules_refuse_is_quoted_our_side_first_and_can_be_typed_again(phones):
    evening, _a, b = phones()
    for we, then in ((3, "so it was not sent: we 3, they 2."), (4, "You won, 4–2.")):
        b.page.get_by_text("Send only the final score").click()
        b.page.get_by_label("Games: We").fill(str(we))
        b.page.get_by_label("Games: They").fill("2")
        b.tap("Send").tap(YES).says(then)
    assert evening.sheet()["games"] == [2, 4]


def swap(evening, *pairs):
    ids = [evening.entries[pair - 1]["id"] for pair in pairs]
    evening.call("POST", f"{evening.stage}rounds/1/swap/", {"entries": ids})


def test_unsent_hands_stay_with_their_pair_when_it_changes_sides(phones):
    evening, a, _ = phones()
    a.offline().made("We", 95)
    swap(evening, 1, 2)
    a.offline(False).has_sent().shows(2, 0)
    assert (evening.sheet()["name_b"], evening.points()) == ("P1 & Q1", [25])


def test_so_does_an_unsent_final_score(phones):
    evening, a, _ = phones()
    a.offline().send_final(4, 1)
    swap(evening, 1, 2)
    a.offline(False).has_sent().says("You won, 4–1.")
    assert evening.sheet()["games"] == [1, 4]


def test_unsent_hands_are_not_given_to_new_opponents_unasked(phones):
    evening, a, _ = phones(pairs=4)
    a.offline().made("We", 95)
    swap(evening, 1, 4)
    a.offline(False).says("entered against P2 & Q2, but the desk has since seated you against P3 & Q3")
    a.tap("Throw these away").tap("No, go back").tap("They were played against P3 & Q3: send them")
    a.shows(2, 0).has_sent()
    assert [evening.call("GET", match)["games"] for match in evening.matches] == [[0, 0], [0, 2]]


def test_unsent_hands_go_through_once_the_first_opponents_are_seated_again(phones):
    evening, a, _ = phones(pairs=4)
    a.offline().made("We", 95)
    swap(evening, 2, 4)
    a.offline(False).says("entered against P2 & Q2")
    swap(evening, 2, 4)
    a.has_sent()
    assert evening.points() == [95]


def test_no_place_is_shown_beside_a_result_that_does_not_count_yet(phones):
    _evening, a, b = phones(confirmed_by="opponents")
    a.send_final(0, 4).has_sent()
    expect(a.page.locator("#place")).to_be_empty()
    b.tap("Yes, confirm it")
    a.says("You are in place 2.")


def test_unsent_hands_reach_a_round_that_is_taken_back_and_restored(phones):
    evening, a, _ = phones()
    a.offline().made("We", 95)
    evening.call("DELETE", f"{evening.stage}rounds/1/")
    held = a.offline(False).page.locator("#stuck-list li")
    expect(held).to_have_text(["Against P2 & Q2", "Hand 1: we 95, they 25"])
    [line, *_] = evening.call("GET", f"tournaments/{evening.tournament['id']}/log/")["results"]
    evening.call("POST", f"log/{line['id']}/undo/")
    a.shows(2, 0).has_sent()
    assert evening.call("GET", f"{evening.stage}rounds/1/")["matches"][0]["games"] == [2, 0]


def test_the_warning_of_a_hand_taken_back_goes_with_the_next_hand(phones):
    _evening, a, b = phones()
    a.made("We", 95).has_sent()
    b.shows(0, 2)
    a.later().page.locator("#undo").click()
    a.tap("Yes, take it back")
    b.says("Something was taken back")
    a.made("We", 70)
    expect(b.shows(0, 1).page.locator("#warning")).to_be_hidden()
