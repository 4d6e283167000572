"""Screens hear of changes by themselves, and get by when the stream is not there."""

import re
import time

from playwright.sync_api import expect

from tests.browser.hall import HALL, Evening, Pad
from tests.processes import free_port, serving

PHONE = {"width": 390, "height": 844}
EVENTS = re.compile(r"/events/")
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def hand(evening, number, points_a=95):
    evening.call(
        "POST", f"{evening.match}hands/", {"key": f"k{number}", "number": number, "points_a": points_a}
    )


def follow(page, address):
    """Open a page, and wait until it has its stream and has asked once whether it missed anything."""
    page.clock.install()
    with page.expect_response(lambda reply: reply.status in (204, 304)), page.expect_response(EVENTS):
        page.goto(address)
    return page


def requests_in(page, milliseconds):
    """What a page asks for while so much time passes. It is shorter than a stream may be silent."""
    asked = []
    page.wait_for_timeout(300)
    page.on("request", lambda request: asked.append(request.url))
    page.clock.run_for(milliseconds)
    page.wait_for_timeout(300)
    return list(asked)


def test_a_pad_that_never_polls_hears_of_a_hand_a_round_and_a_new_key(site, phone):
    evening = Evening(site, pairs=4, auto_draw=True)
    with phone.expect_response(EVENTS):
        pad = evening.scan(phone, 1)
    assert requests_in(phone, 7000) == []
    hand(evening, 1)
    pad.shows(2, 0)
    for match in evening.matches:
        evening.call("PUT", f"{match}result/", {"games": [[4, 0]]})
    pad.says("Round 2")
    expect(phone.locator("#table-number")).to_have_text("1")
    evening.call("POST", f"entries/{evening.entries[0]['id']}/key/")
    expect(phone.locator("#message")).to_contain_text("card")


def test_a_new_table_shows_before_its_sheet_has_come(site, phone):
    evening = Evening(site)
    evening.call("PUT", f"{evening.match}result/", {"games": [[4, 0]]})
    seat = 'data: {"round":2,"table":17,"match":99}\n\n'
    phone.route(EVENTS, lambda route: route.fulfill(body=seat, content_type="text/event-stream"))
    phone.route("**/api/v1/pad/", lambda route: route.abort())
    phone.route("**/api/v1/pad/", lambda route: route.continue_(), times=1)
    Pad(phone).open(evening.link(evening.entries[0]["key"]))
    expect(phone.locator("#called")).to_have_text("Table17")


def test_the_public_page_the_wall_and_the_desk_hear_of_a_result_without_polling(site, desk, new_page):
    evening = Evening(site, pairs=4)
    home = f"{site.url}/tournaments/{evening.tournament['id']}/"
    reader, wall = follow(new_page(PHONE), home), follow(new_page(), f"{home}hall/")
    follow(desk, f"{site.url}/desk/{evening.stage}rounds/1/")
    assert [requests_in(page, 7000) for page in (reader, wall, desk)] == [[], [], []]
    evening.call("PUT", f"{evening.match}result/", {"games": [[4, 1]]})
    expect(reader.locator(".match.over")).to_have_count(1)
    expect(wall.locator(".match.over")).to_have_count(1)
    expect(desk.locator(".table-row.over")).to_have_count(1)


def test_a_page_that_the_server_keeps_is_not_fetched_for_scores_but_is_for_other_news(site, new_page):
    evening, reader = Evening(site, pairs=4), new_page(PHONE)
    home = f"{site.url}/tournaments/{evening.tournament['id']}/"
    follow(reader, home)
    reader.route(home, lambda route: route.fulfill(status=304, headers={"Poll-Interval": "600"}), times=1)
    with reader.expect_response(home):
        hand(evening, 1)
    # News that comes while the page is still reading that reply is rightly fetched.
    reader.wait_for_timeout(500)
    hand(evening, 2)
    reader.wait_for_timeout(1000)
    assert requests_in(reader, 7000) == []
    expect(reader.locator(".match.over")).to_have_count(0)
    evening.call("PATCH", f"entries/{evening.entries[0]['id']}/", {"name": "Os Ases"})
    expect(reader.locator(".match.over")).to_contain_text("Os Ases")


def test_where_streams_are_blocked_the_screens_poll(site, new_page):
    evening, pages = Evening(site), [new_page(PHONE), new_page(PHONE)]
    for page in pages:
        page.route(EVENTS, lambda route: route.abort())
    pad, reader = evening.scan(pages[0], 1), pages[1]
    reader.clock.install()
    reader.goto(f"{site.url}/tournaments/{evening.tournament['id']}/")
    hand(evening, 1)
    pad.shows(2, 0)
    hand(evening, 2)
    reader.clock.fast_forward(5000)
    expect(reader.locator(".match.over")).to_have_count(1)


def test_a_hidden_tab_gives_up_its_stream_and_a_phone_that_slept_opens_another(site, phone):
    evening = Evening(site)
    with phone.expect_response(EVENTS):
        pad = evening.scan(phone, 1)
    with phone.expect_event("requestfailed", lambda request: EVENTS.search(request.url)):
        phone.evaluate(HIDE, True)
    hand(evening, 1)
    with phone.expect_response(EVENTS):
        phone.evaluate(HIDE, False)
    pad.shows(2, 0)
    with phone.expect_response(EVENTS):
        phone.clock.fast_forward("10:00")


def test_screens_say_when_the_site_stops_and_follow_it_again_when_it_is_back(tmp_path, new_page):
    port, phone = free_port(), new_page(PHONE)
    with serving(tmp_path, port=port, SUECA_ALLOWED_HOSTS=HALL) as site:
        evening = Evening(site)
        with phone.expect_response(EVENTS):
            pad = evening.scan(phone, 1)
        reader = follow(new_page(PHONE), f"{site.url}/tournaments/{evening.tournament['id']}/")
    expect(reader.locator("#offline")).to_be_visible()
    expect(phone.locator("#status.behind")).to_be_visible()
    with (
        phone.expect_response(EVENTS, timeout=90_000),
        reader.expect_response(EVENTS, timeout=90_000),
        serving(tmp_path, port=port, SUECA_ALLOWED_HOSTS=HALL),
    ):
        phone.clock.fast_forward(25_000)
        reader.clock.fast_forward(25_000)
        hand(evening, 1)
        pad.shows(2, 0).has_sent()
        expect(reader.locator("#offline")).to_be_hidden()


def test_a_clock_on_an_old_copy_goes_by_the_servers_time(site, new_page):
    evening, reader = Evening(site), new_page(PHONE)
    evening.call("PUT", f"{evening.stage}rounds/1/clock/", {"minutes": 30})
    home = f"{site.url}/tournaments/{evening.tournament['id']}/"

    def as_made_ten_minutes_ago(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=re.sub(r'data-clock="\d+"', 'data-clock="2400"', reply.text()))

    reader.route(home, as_made_ten_minutes_ago, times=1)
    reader.clock.install(time="2020-01-01T12:00:00")
    reader.goto(home)
    expect(reader.locator(".clock")).to_have_text(re.compile(r"^(29:\d\d|30:00)$"))


def test_news_that_a_draft_is_published_does_not_cut_short_the_form_that_published_it(site, desk):
    evening = Evening(site)
    evening.call("PUT", f"{evening.match}result/", {"games": [[4, 1]]})
    evening.call(
        "POST", f"{evening.stage}rounds/", {"number": 2, "tables": [[one["id"] for one in evening.entries]]}
    )
    publish = follow(desk, f"{site.url}/desk/{evening.stage}rounds/2/").get_by_role(
        "button", name="Publish round 2"
    )
    lost = []
    desk.on("requestfailed", lambda request: request.is_navigation_request() and lost.append(request.url))

    def answer_late(route):
        with desk.expect_response(lambda reply: "hx-refresh" in reply.headers):
            reply = route.fetch(max_redirects=0)
        time.sleep(0.3)
        route.fulfill(response=reply)

    desk.route(lambda url: url.endswith("/publish/"), answer_late, times=1)
    with desk.expect_navigation():
        publish.click()
    assert lost == []


def test_the_wall_hides_a_club_that_goes_private_and_shows_it_again(site, new_page):
    evening = Evening(site)
    wall = follow(new_page(), f"{site.url}/tournaments/{evening.tournament['id']}/hall/")
    evening.call("PATCH", "clubs/hall/", {"public": False})
    expect(wall.get_by_text("This tournament is not public now.")).to_be_visible()
    expect(wall.locator("#live")).to_be_hidden()
    evening.call("PATCH", "clubs/hall/", {"public": True})
    expect(wall.locator("#live")).to_be_visible()
    expect(wall.get_by_role("alert")).to_have_count(0)


def test_a_hand_that_waited_while_its_round_was_taken_back_says_so(phones):
    evening, pad, _ = phones()
    pad.offline().made("We", 61)
    evening.call("DELETE", f"{evening.stage}rounds/1/")
    pad.offline(False).says("The desk took this match's round back.")
    pad.tap("Throw these away").tap("Yes, throw them away").has_sent()


def test_a_round_at_the_desk_gets_new_boxes_when_its_rules_change(desk, site):
    evening = Evening(site)
    follow(desk, f"{site.url}/desk/{evening.stage}rounds/1/")
    boxes = desk.locator(".slip [name^=games]")
    expect(boxes).to_have_count(2)
    evening.call("PATCH", evening.stage, {"rules": "mocas"})
    expect(boxes).to_have_count(10)


def test_what_is_left_over_from_one_round_is_not_shown_as_the_next(desk, phones):
    evening, pad, _ = phones(pairs=4, auto_draw=True)
    follow(desk, f"{evening.site.url}/desk/{evening.stage}rounds/1/")
    pad.offline().made("We", 61)
    for match in evening.matches:
        evening.call("PUT", f"{match}result/", {"games": [[4, 0]]})
    expect(desk.locator("#next-step .tag")).to_have_text("Round 2")
    pad.offline(False).says("The match already has a result")
    expect(pad.page.locator("#where")).to_have_text("Round 1, table 1")
    expect(pad.page.locator("#table-number")).to_be_visible()
