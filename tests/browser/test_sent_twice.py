"""Double clicks, reloads, and Back and send again, each of which must act once."""

import re
import time
from urllib.request import Request

import pytest
from playwright.sync_api import expect

from tests.browser.desk import tables
from tests.browser.hall import Evening
from tests.processes import direct, serving
from tests.runtime.programs import command, token_from

PASSWORD = "trunfo de copas"
# The system counts a quick second click as one of two. A slow one is a click of its own, on the next page.
QUICK, SLOW = 120, 450
at_both_speeds = pytest.mark.parametrize("gap_ms", [QUICK, SLOW])

SIGN_IN_AS_SITE_OWNER = """
from django.test import Client
from sueca_club.models import User
User.objects.update(is_superuser=True)
client = Client()
client.force_login(User.objects.earliest("pk"))
print(client.session.session_key)
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """One for all these tests, since it takes longer to start than any of them to run."""
    with serving(tmp_path_factory.mktemp("site")) as site:
        yield site
        assert "Traceback" not in site.output, site.output


@pytest.fixture(scope="module")
def hall(site):
    return Evening(site)


@pytest.fixture(scope="module")
def session(site, hall):
    return token_from(command(site.log.parent, "shell", "--command", SIGN_IN_AS_SITE_OWNER))


@pytest.fixture
def desk(site, session, new_page):
    """Opens an address under /desk/ as the site's owner."""
    page = new_page()
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])

    def open_at(address):
        page.goto(f"{site.url}/desk/{address}")
        return page

    return open_at


class Cup:
    """A new tournament of the hall's club, by its addresses, which REST and the desk have in common."""

    def __init__(self, hall, pairs=0, **settings):
        made = hall.call("POST", "clubs/hall/tournaments/", {"name": "Cup", "stages": [{}], **settings})
        self.hall = hall
        self.address, self.stage = f"tournaments/{made['id']}/", f"stages/{made['stages'][0]['id']}/"
        self.entries = [
            hall.call("POST", f"{self.address}entries/", {"players": hall.names(n)})["id"]
            for n in range(1, pairs + 1)
        ]

    def seat(self, publish=True):
        """Seats the pairs in order for round 1, and gives the first match's address."""
        seats = list(zip(self.entries[::2], self.entries[1::2], strict=True))
        round_ = self.hall.call(
            "POST", f"{self.stage}rounds/", {"number": 1, "publish": publish, "tables": seats}
        )
        return f"matches/{round_['matches'][0]['id']}/"


def count(hall, listing):
    return hall.call("GET", listing)["count"]


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def press(page, name):
    with page.expect_navigation():
        button(page, name).press("Enter")


def watch_requests(page):
    """Gives a function that waits until every form sent from now on is answered, and its page loaded."""
    unanswered = set()

    def began(request):
        if request.method == "POST" or request.is_navigation_request():
            unanswered.add(request)

    def ended(request):
        unanswered.discard(request)

    def settle():
        page.wait_for_timeout(100)
        while unanswered:
            page.wait_for_timeout(50)
        page.wait_for_load_state()

    page.on("request", began)
    page.on("requestfinished", ended)
    page.on("requestfailed", ended)
    return settle


def double_click(target, gap_ms):
    """Clicks twice where this is, whatever is there the second time, and waits for all that was sent."""
    page = target.page
    settle, mouse = watch_requests(page), page.context.new_cdp_session(page)
    target.hover()
    box = target.bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}

    def click(at, number):
        # Stamped as the system stamps them, so that a busy machine does not stretch the gap.
        time.sleep(max(0, at - time.time()))
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "timestamp": at, "clickCount": number, **spot}
            mouse.send("Input.dispatchMouseEvent", event)

    click(start := time.time(), 1)
    if gap_ms == SLOW:
        settle()
    click(start + gap_ms / 1000, 2 if gap_ms == QUICK else 1)
    settle()


def without_the_guard_on_a_slow_network(page):
    """Lets both clicks reach the server, the second before the first is answered."""
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.send("Network.setBlockedURLs", {"urls": ["*/sueca/once*.js"]})
    page.reload()
    slow = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)


def fill_in_penalty(page):
    page.get_by_text("Give a penalty or a bonus").click()
    page.get_by_label("Entry", exact=True).select_option(index=1)
    page.get_by_label("Amount").fill("-1")
    page.get_by_label("Reason").fill("Late")


def fill_in_swap(page, one, other):
    page.get_by_text("Swap two entries").click()
    page.get_by_label("Swap", exact=True).select_option(str(one))
    page.get_by_label("With", exact=True).select_option(str(other))


def penalties(hall, cup):
    return [one["amount"] for one in hall.call("GET", f"{cup.stage}standings/")["adjustments"]]


@at_both_speeds
def test_a_double_click_stores_one_penalty(hall, desk, gap_ms):
    cup = Cup(hall, 2)
    cup.seat()
    page = desk(f"{cup.stage}standings/")
    fill_in_penalty(page)
    double_click(button(page, "Adjust the standings"), gap_ms)
    expect(page.get_by_text("This is what would change")).to_be_visible()
    assert penalties(hall, cup) == []
    double_click(button(page, "Make the change"), gap_ms)
    assert penalties(hall, cup) == [-1]


@at_both_speeds
def test_a_double_click_adds_one_hand_and_a_later_click_another(hall, desk, gap_ms):
    match = Cup(hall, 2).seat()
    page = desk(match)
    double_click(button(page, "+1"), gap_ms)
    expect(page.get_by_role("heading", name="Hand 2")).to_be_visible()
    page.wait_for_timeout(700)
    button(page, "+1").click()
    expect(page.get_by_role("heading", name="Hand 3")).to_be_visible()
    assert len(hall.call("GET", match)["rubbers"][0]["hands"]) == 2


def test_a_hand_typed_after_an_unhurried_double_click_is_the_hand_that_is_stored(hall, desk):
    match = Cup(hall, 2).seat()
    page = desk(match)
    button(page, "+1").click()
    expect(page.get_by_role("heading", name="Hand 2")).to_be_visible()
    button(page, "+1").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.keyboard.type("25\n")
    expect(page.get_by_role("heading", name="Hand 3")).to_be_visible()
    button(page, "+1").focus()
    page.keyboard.type("70\n")
    expect(page.get_by_role("alertdialog")).to_be_visible()
    assert [hand["points_a"] for hand in hall.call("GET", match)["rubbers"][0]["hands"]] == [None, 25]


@at_both_speeds
def test_a_double_click_swaps_and_does_not_swap_back(hall, desk, gap_ms):
    cup = Cup(hall, 4)
    cup.seat(publish=False)
    page = desk(f"{cup.stage}rounds/1/")
    fill_in_swap(page, cup.entries[0], cup.entries[2])
    double_click(button(page, "Swap them"), gap_ms)
    expect(page.get_by_text("Swapped.")).to_be_visible()
    assert tables(page) == [(3, 2), (1, 4)]


def test_the_same_swap_filled_in_again_swaps_back(hall, desk):
    cup = Cup(hall, 4)
    cup.seat(publish=False)
    page = desk(f"{cup.stage}rounds/1/")
    for seats in ([(3, 2), (1, 4)], [(1, 2), (3, 4)]):
        fill_in_swap(page, cup.entries[0], cup.entries[2])
        press(page, "Swap them")
        assert tables(page) == seats


@pytest.mark.parametrize(("gap_ms", "guarded"), [(QUICK, True), (SLOW, True), (QUICK, False)])
def test_a_double_click_makes_one_tournament(hall, desk, gap_ms, guarded):
    before = count(hall, "clubs/hall/tournaments/")
    page = desk("clubs/hall/new-tournament/")
    if not guarded:
        without_the_guard_on_a_slow_network(page)
    page.get_by_label("Name of the tournament").fill("Winter Cup")
    double_click(button(page, "Make the tournament"), gap_ms)
    expect(page.get_by_role("heading", name="Winter Cup")).to_be_visible()
    assert count(hall, "clubs/hall/tournaments/") == before + 1


@at_both_speeds
def test_a_double_click_makes_one_copy(hall, desk, gap_ms):
    before = count(hall, "clubs/hall/tournaments/")
    double_click(button(desk("clubs/hall/"), "Copy last edition"), gap_ms)
    assert count(hall, "clubs/hall/tournaments/") == before + 1


@at_both_speeds
def test_a_double_click_loads_one_club(site, hall, desk, gap_ms):
    slug = hall.call("POST", "clubs/", {"name": "Lajes"})["slug"]
    download = Request(
        f"{site.url}/api/v1/clubs/{slug}/archive/", headers={"Authorization": f"Token {hall.token}"}
    )
    with direct.open(download) as reply:
        archive = {"name": "lajes.zip", "mimeType": "application/zip", "buffer": reply.read()}
    before = count(hall, "clubs/")
    page = desk("load-club/")
    page.locator("[type=file]").set_input_files(archive)
    double_click(button(page, "Load the club"), gap_ms)
    expect(page.get_by_text("Lajes is loaded.")).to_be_visible()
    assert count(hall, "clubs/") == before + 1


@at_both_speeds
def test_a_double_click_leaves_here_and_paid_ticked(hall, desk, gap_ms):
    cup = Cup(hall, 1, fee=5)
    page = desk(f"{cup.address}door/")
    for tick in ("Here", "Paid"):
        double_click(page.get_by_role("button", name=tick).first, gap_ms)
    expect(page.get_by_role("button", pressed=True)).to_have_text(["Here", "Paid"])
    [notes] = hall.call("GET", f"{cup.address}door/entries/")["results"]
    assert (notes["checked_in"], notes["paid"]) == (True, True)


def test_a_tick_that_gets_no_answer_says_so_in_its_row(hall, desk):
    page = desk(f"{Cup(hall, 1, fee=5).address}door/")
    page.route("**/*", lambda route: route.abort())
    page.get_by_role("button", name="Paid").first.click()
    expect(page.get_by_role("listitem").get_by_role("alert")).to_have_text(re.compile("did not answer"))
    page.unroute("**/*")
    page.get_by_role("button", name="Paid").first.click(delay=800)
    expect(page.get_by_role("button", pressed=True)).to_have_text(["Paid"])
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(("gap_ms", "guarded"), [(QUICK, True), (SLOW, True), (QUICK, False)])
def test_someone_who_joins_with_a_double_click_is_signed_in_at_the_desk(hall, new_page, gap_ms, guarded):
    page, name = new_page(), f"rui{count(hall, 'clubs/hall/staff/')}"
    page.goto(hall.call("POST", "clubs/hall/invitations/", {"role": "scorer"})["link"])
    if not guarded:
        without_the_guard_on_a_slow_network(page)
    page.get_by_label("Your username").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    double_click(button(page, "Make my account"), gap_ms)
    expect(page).to_have_url(f"{hall.site.url}/desk/clubs/hall/")
    expect(page.get_by_role("navigation", name="Account")).to_contain_text(name)


@at_both_speeds
def test_a_double_click_approves_one_sign_up_and_not_the_one_that_takes_its_place(hall, desk, gap_ms):
    cup = Cup(hall, takes_sign_ups=True)
    for n in range(3):
        hall.call("POST", f"{cup.address}sign-ups/", {"players": [f"Ana {gap_ms} {n}", f"Gil {gap_ms} {n}"]})
    page = desk(f"{cup.address}door/")
    # The first approval's message moves the list down. From then on the next button comes under the pointer.
    press(page, "Approve")
    double_click(button(page, "Approve"), gap_ms)
    expect(page.get_by_role("heading", name="Sign-ups")).to_be_visible()
    assert (count(hall, f"{cup.address}entries/"), count(hall, f"{cup.address}sign-ups/")) == (2, 1)


@at_both_speeds
def test_a_double_click_on_import_says_what_was_imported(hall, desk, gap_ms):
    cup = Cup(hall)
    page = desk(f"{cup.address}entries/import/")
    names = {QUICK: "Bia / Vasco\nInês / Duarte", SLOW: "Eva / Tomé\nMarta / Nuno"}
    page.get_by_label("Paste it from").fill(names[gap_ms])
    press(page, "Preview")
    double_click(button(page, "Import"), gap_ms)
    expect(page.get_by_text("2 entries are imported.")).to_be_visible()
    assert count(hall, f"{cup.address}entries/") == 2


def test_a_reload_after_making_a_link_makes_no_other_but_the_button_does(hall, desk):
    before = count(hall, "clubs/hall/invitations/")
    page = desk("clubs/hall/staff/")
    press(page, "Make a link")
    link = page.get_by_role("status").locator("code").first
    first = link.inner_text()
    page.reload()
    assert count(hall, "clubs/hall/invitations/") == before + 1
    press(page, "Make a link")
    expect(link).not_to_have_text(first)
    assert count(hall, "clubs/hall/invitations/") == before + 2


def test_back_and_send_again_leads_to_the_tournament_that_was_made(hall, desk):
    before = count(hall, "clubs/hall/tournaments/")
    page = desk("clubs/hall/new-tournament/")
    page.get_by_label("Name of the tournament").fill("Spring Cup")
    press(page, "Make the tournament")
    made = page.url
    page.go_back()
    page.get_by_label("Name of the tournament").fill("Spring Cup")
    press(page, "Make the tournament")
    expect(page).to_have_url(made)
    assert count(hall, "clubs/hall/tournaments/") == before + 1


def test_back_from_a_confirmed_penalty_does_not_offer_it_again(hall, desk):
    cup = Cup(hall, 2)
    cup.seat()
    page = desk(f"{cup.stage}standings/")
    fill_in_penalty(page)
    press(page, "Adjust the standings")
    press(page, "Make the change")
    page.go_back()
    expect(page.get_by_text("Give a penalty or a bonus")).to_be_visible()
    assert penalties(hall, cup) == [-1]


def test_back_from_a_confirmed_undo_stays_at_the_desk(hall, desk):
    """The preview's address is that of a button, and the browser asks for it as a page."""
    cup = Cup(hall, 2)
    cup.seat()
    hall.call("POST", f"{cup.stage}adjustments/", {"entry": cup.entries[0], "amount": -1, "reason": "Late"})
    page = desk(f"{cup.address}log/")
    press(page, "Undo")
    press(page, "Make the change")
    page.go_back()
    expect(
        page.get_by_role("link", name="Hall").or_(page.get_by_role("heading", name="Hall")).first
    ).to_be_visible()
    assert penalties(hall, cup) == []
