import gzip
import json
from dataclasses import asdict
from random import Random

from playwright.sync_api import expect

from engine.match import Sheet, rubber_for_next_hand, score_match
from engine.rules import PRESETS, house_rules
from engine.scoring import Hand, Side, Worth
from tests.browser.hall import Evening, Pad
from tests.processes import wait_for


def test_one_scan_serves_the_evening_from_either_side_of_the_table(phones):
    evening, a, b = phones()
    b.made("We", 95).shows(2, 0).has_sent()
    a.shows(0, 2).says("Hand 1: we 25, they 95").says("P2 deals")
    assert (evening.sheet()["games"], evening.points()) == ([0, 2], [25])

    b.tap("Winner").tap("Tie, 60–60").says("Carried to the next hand: 1.")
    b.tap("Cards")
    for card, count in (("Aces", 2), ("Sevens", 3), ("Kings", 4)):
        b.page.get_by_role("group", name=card).get_by_role("button", name=str(count)).click()
    b.tap("They made 68").shows(2, 2)
    b.made("We", 119).says("No side can hold 119 card points.")
    b.made("We", 120).tap("No, one trick went the other way").says("The winners are P2 & Q2.").tap(
        "No, go back"
    )
    b.shows(2, 2).tap("Revoke").tap("They").tap("Yes, that is right").says("You won, 4–2.").says(
        "You are in place 1."
    )
    a.says("You lost, 2–4.")

    b.tap("Take back the last hand").tap("Yes, take it back").shows(2, 2).has_sent()
    b.tap("Winner").tap("They 2").tap("Yes, that is right").says("You lost, 2–4.").has_sent()
    evening.call("POST", f"{evening.stage}rounds/", {"number": 2, "publish": True})
    b.says("Round 2, table 1").says("Against P1 & Q1")
    expect(b.page.get_by_role("button", name="Take back the last hand")).to_be_hidden()
    assert not any(entry["key"] in evening.site.output for entry in evening.entries)


def test_hands_entered_offline_or_with_a_lost_reply_arrive_once_and_in_order(phones):
    evening, a, b = phones(rules="long_race")
    a.offline().made("We", 70).made("They", 100).made("We", 80).made("We", 62)
    a.tap("Undo").tap("Yes, take it back").shows(2, 2).says("No network.")
    assert evening.points() == []
    context, link = a.page.context, a.page.url
    a.page.close()
    context.set_offline(False)
    a = Pad(context.new_page())
    a.page.goto(link)
    a.has_sent().shows(2, 2)
    assert evening.points() == [70, 20, 80]

    def lose_the_reply(route):
        route.fetch(url=route.request.url.replace("hall.test", "127.0.0.1"))
        route.abort()

    a.page.route("**/hands/", lose_the_reply)
    a.made("We", 66).says("not sent yet: 1")
    wait_for(lambda: a.page.title() and evening.points() == [70, 20, 80, 66], "the hand to be stored")
    # Struck out and played again, all before the phone hears back.
    evening.call("DELETE", f"{evening.match}hands/{evening.hands()[3]['id']}/")
    evening.call("POST", f"{evening.match}hands/", {"key": "desk", "number": 4, "points_a": 30})
    a.page.unroute_all(behavior="wait")
    a.has_sent().shows(2, 3)
    b.shows(3, 2)
    assert evening.points() == [70, 20, 80, 30]


def test_two_phones_agree_silently_or_are_both_shown_the_difference(phones):
    evening, a, b = phones()
    b.offline().tap("They 1").made("We", 70)
    a.made("We", 75).made("We", 70).has_sent()
    b.offline(False).says("On the sheet: we 50, they 70").says("From your side: we 70, they 50")
    a.says("The two phones differ on hand 2.").says("From the other phone: we 50, they 70")
    assert evening.points() == [75, 70]
    a.tap("The other phone is right").shows(1, 1)
    expect(b.shows(1, 1).page.locator("#dispute")).to_be_hidden()

    # Both are online, and both keep score: the second entry of a hand is not the next hand.
    a.made("We", 64).has_sent()
    b.shows(1, 2).made("They", 64).says("It counts once.")
    b.made("We", 61).has_sent()
    assert evening.points() == [75, 50, 64, 59]


def test_a_phone_that_was_away_asks_about_a_hand_that_it_finds_and_never_sends_one_taken_back(phones):
    evening, a, b = phones(rules="long_race")
    b.offline()
    a.tap("We 1").has_sent()
    b.page.clock.fast_forward(240_000)
    b.offline(False).shows(0, 1).tap("They 1").tap("The next hand").shows(0, 2).has_sent()
    assert len(evening.hands()) == 2

    b.offline()
    for _ in range(2):
        b.made("We", 70).tap("Undo").tap("Yes, take it back").made("They", 70)
    for number in (3, 4):
        evening.call(
            "POST", f"{evening.match}hands/", {"key": f"k{number}", "number": number, "points_a": 70}
        )
    b.offline(False).has_sent()
    assert (evening.points()[2:], evening.sheet()["dispute"]) == ([70, 70], None)

    def lose_the_reply(route):
        route.fetch(url=route.request.url.replace("hall.test", "127.0.0.1"))
        route.abort()

    b.page.route("**/hands/", lose_the_reply)
    b.made("We", 66)
    wait_for(lambda: b.page.title() and len(evening.hands()) == 5, "the hand to be stored")
    b.tap("Undo").tap("Yes, take it back").has_sent()
    assert len(evening.hands()) == 4


def test_a_double_tap_neither_answers_the_question_that_it_opens_nor_enters_a_hand_behind_one(site, phone):
    evening = Evening(site)
    pad = evening.scan(phone, 1).made("We", 77).tap("Winner")

    bandeira = phone.locator("[data-won=we][data-worth=bandeira]")
    answer = phone.get_by_role("button", name="No, go back")
    pad.tap("We 4")
    boxes = bandeira.bounding_box(), answer.bounding_box()
    pad.tap("No, go back")
    # A spot where each of the two buttons takes the other's place.
    x, y = (max(box[edge] for box in boxes) + 4 for edge in "xy")
    assert all(x < box["x"] + box["width"] and y < box["y"] + box["height"] for box in boxes), boxes
    for asking in (True, False):
        pad.later().page.mouse.dblclick(x, y, delay=30)
        expect(phone.locator("#question")).to_be_visible(visible=asking)
    pad.has_sent()
    assert evening.points() == [77]


def test_hands_that_the_sheet_will_not_take_wait_for_a_decision(phones):
    evening, a, _ = phones()
    a.made("We", 70).has_sent().offline().made("We", 80)
    evening.call("PATCH", f"{evening.match}hands/{evening.hands()[0]['id']}/", {"points_a": 50})
    a.offline(False).says("The sheet was changed before these were sent.")
    assert evening.points() == [50]
    a.tap("They were played after those: add them").shows(1, 1).has_sent()

    a.offline().made("We", 90)
    key = evening.call("POST", f"entries/{evening.entries[0]['id']}/key/")["key"]
    a.offline(False).says("This card no longer works.")
    a.page.goto(evening.link(key))
    a.shows(2, 1).has_sent()
    assert evening.points() == [50, 80, 90]


def test_a_rejected_score_gives_way_to_the_confirmed_one_and_the_desk_accepts_in_one_step(site, desk, phones):
    evening, a, b = phones(pairs=4, confirmed_by="opponents")

    a.send_final(4, 0).says("It counts when your opponents confirm it.")
    b.says("Is it right?").tap("It is wrong: tell the desk").tap("Yes, tell the desk")
    a.says("This sheet is disputed.")
    desk.goto(f"{site.url}/desk/{evening.stage}rounds/1/")
    desk.get_by_role("alert").get_by_role("link", name="Round 1, table 1").click()
    desk.get_by_role("button", name="Take this result back").click()
    desk.get_by_role("button", name="Make the change").click()
    b.send_final(4, 2)
    a.says("You lost, 2–4.").tap("Yes, confirm it")
    b.says("You are in place 1.")
    rows = evening.call("GET", f"{evening.stage}standings/")["rows"]
    assert (rows[0]["name"], rows[0]["measures"]["game_difference"]) == ("P2 & Q2", 2)

    desk.get_by_role("link", name="All tables").click()
    a.page.goto(evening.link(evening.entries[2]["key"]))
    a.start().tap("We 4").tap("Yes, that is right")
    expect(desk.locator(".board .unconfirmed a")).to_have_text("2")
    desk.get_by_role("button", name="Accept 1 unconfirmed result").click()
    desk.get_by_role("button", name="Draw round 2").click()
    expect(desk.get_by_role("button", name="Publish round 2")).to_be_visible()


def test_on_a_secure_origin_the_pad_is_small_installable_and_opens_with_no_server(site, phone):
    evening = Evening(site)
    sides = {"players_a": evening.names(3), "players_b": evening.names(4)}
    friendly = evening.call("POST", "clubs/hall/friendlies/", sides)
    replies = []
    phone.on("response", lambda reply: replies.append(reply))  # noqa: PLW0108 - Playwright marks its handlers
    phone.goto(evening.link(friendly["key"], host="127.0.0.1"))
    pad = Pad(phone).start()
    phone.get_by_role("button", name="P4 & Q4").press("Enter")
    pad.tap("We 2").has_sent()
    assert evening.call("GET", f"matches/{friendly['id']}/")["games"] == [0, 2]
    loaded = {
        reply.url: reply.body() for reply in replies if reply.status == 200 and "/api/" not in reply.url
    }
    assert len(loaded) >= 10
    assert sum(len(gzip.compress(body)) for body in loaded.values()) < 100_000
    manifest = phone.context.new_cdp_session(phone).send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["display"]) == ([], "kStandalone")

    wait_for(
        lambda: phone.evaluate("caches.match('/pad/', {ignoreVary: true}).then(Boolean)"),
        "the pad to be kept",
    )
    site.process.terminate()
    site.process.wait()
    phone.goto(f"{site.url}/pad/")
    pad.shows(2, 0).tap("They 1").shows(2, 1).says("not sent yet: 1")


def generated_sheets(rules, lot):
    """Every stage of a match of random hands, with what the engine makes of it."""
    hands = [Hand(60), Hand(60), *(Hand(points) for points in (0, 29, 30, 59, 61, 90, 91, 120))]
    hands += [Hand(0, True), Hand(120, True), *(Hand(revoke_by=side) for side in Side)]
    if not rules.on_card_points:
        hands += [Hand(won_by=side, worth=worth) for side in Side for worth in Worth]
    rubbers, played, score = [], [], score_match(Sheet(), rules)
    while not score.finished:
        if rubber_for_next_hand(score, rules) > len(rubbers):
            rubbers.append(())
        played.append(lot.choice(hands))
        rubbers[-1] += (played[-1],)
        score = score_match(Sheet(tuple(rubbers)), rules)
        rubber = score.rubbers[-1]
        shown = [list(rubber.games), list(rubber.card_points), rubber.carry]
        between_rubbers = rubber.finished and not score.finished
        expected = [score.finished, score.result.winner, [[0, 0], [0, 0], 0] if between_rubbers else shown]
        yield [rules.settings(), list(map(asdict, played))], expected


def test_the_pads_scoring_equals_the_engines_under_every_preset_and_setting(site, phone):
    lot = Random(1)
    settings = {
        "tie": ["carry", "double", "void", "both"],
        "sweep": ["all_tricks", "all_points", "off"],
        "double_from": [None, 90, 120],
        "revoke_games": [1, 4],
        "games_to_win": [1, 4, 7],
        "match_shape": ["first_to", "rubbers", "hands"],
        "match_length": [1, 2, 3],
        "decided_by": ["games", "card_points"],
        "decider": [False, True],
    }
    house = [
        house_rules("classic", {name: lot.choice(one) for name, one in settings.items()}) for _ in range(150)
    ]
    cases = [case for rules in [*PRESETS.values()] * 15 + house for case in generated_sheets(rules, lot)]
    phone.goto(f"{site.url}/pad/")
    script = """async (text) => {
        const { scoreMatch, withHand } = await import("/static/sueca/pad/scoring.js");
        return JSON.stringify(JSON.parse(text).map(([rules, hands]) => {
            const rubbers = hands.reduce((so_far, hand) => withHand(so_far, hand, rules), []);
            const { finished, winner, current } = scoreMatch(rubbers, rules);
            return [finished, winner, [current.games, current.points, current.carry]];
        }));
    }"""
    found = json.loads(phone.evaluate(script, json.dumps([given for given, _ in cases])))
    assert len(cases) > 1000
    assert found == [expected for _, expected in cases]
