from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.hall import Evening
from tests.processes import serving


def test_the_screen_turns_through_a_big_field_and_recovers_when_the_server_is_back(site, new_page, tmp_path):
    evening = Evening(site, pairs=32)
    screen = new_page({"width": 1920, "height": 1080})
    screen.clock.install()
    screen.goto(f"{site.url}/tournaments/{evening.tournament['id']}/hall/")
    heading = screen.locator(".screen:not([hidden]) > h2")
    turns = ["Your table Round 11/3", "Your table Round 12/3", "Your table Round 13/3", "Scores Round 11/2"]
    for title in [*turns, "Scores Round 12/2", "Standings 1/2", "Standings 2/2", turns[0]]:
        expect(heading).to_have_text(title)
        assert screen.evaluate("[...document.querySelectorAll('.screen')].every(s => s.scrollHeight <= 1080)")
        screen.clock.fast_forward(10_000)

    site.process.terminate()
    site.process.wait()
    expect(screen.get_by_text("Reconnecting…")).to_be_visible()
    with serving(tmp_path, port=urlsplit(site.url).port):
        evening.call("PUT", f"{evening.match}result/", {"games": [[4, 3]]})
        expect(screen.locator(".match").first.locator(".figure")).to_have_text(["4", "3"])
        expect(screen.get_by_text("Reconnecting…")).to_be_hidden()
