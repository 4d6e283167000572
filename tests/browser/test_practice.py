import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.processes import serving

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
WCAG_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """One for all these tests, since the practice table stores nothing."""
    with serving(tmp_path_factory.mktemp("practice")) as site:
        yield site
        assert "Traceback" not in site.output, site.output


def faults(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("options => axe.run(options)", WCAG_AA)["violations"]
    too_wide = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return [(one["id"], one["nodes"][0]["html"]) for one in found] + ["too wide"] * too_wide


def own_cards(page):
    return page.get_by_role("group", name="Your cards").get_by_role("button")


def play(page, card):
    before = page.url
    card.click()
    expect(page).not_to_have_url(before)


def test_a_newcomer_plays_a_whole_rubber_on_a_phone(site, phone):
    phone.emulate_media(reduced_motion="reduce")
    phone.goto(f"{site.url}/practice/")
    games = [0, 0]
    for number in range(1, 30):
        expect(phone.get_by_text(re.compile(rf"^Hand {number}\b"))).to_be_visible()
        for left in range(10, 0, -1):
            expect(own_cards(phone)).to_have_count(left)
            play(phone, phone.locator(".held button:enabled").first)
        points = [int(text) for text in phone.locator(".slate b").all_inner_texts()]
        assert sum(points) == 120
        outcome = phone.locator(".outcome").inner_text()
        if points != [60, 60]:
            games[points[1] > 60] += int(re.search(r": (\d) games?\.", outcome)[1])
        assert f"The score is {games[0]}–{games[1]}." in outcome
        if max(games) == 4:
            break
        play(phone, phone.get_by_role("button", name="Next hand"))

    winners = "You and your partner" if games[0] == 4 else "The opponents"
    expect(phone.get_by_role("heading", name=f"{winners} win the rubber")).to_be_focused()
    phone.get_by_text("Trick by trick").click()
    expect(phone.locator(".tricks .face")).to_have_count(40)
    assert phone.context.cookies() == []
    phone.get_by_role("link", name="Start a new rubber").click()
    expect(own_cards(phone)).to_have_count(10)


def test_a_suggestion_comes_on_request_and_a_reload_keeps_the_place(site, phone):
    phone.emulate_media(reduced_motion="reduce")
    phone.goto(f"{site.url}/practice/")
    advice = phone.locator(".hint b")
    expect(advice).to_be_hidden()
    phone.get_by_text("Suggest a card").click()
    play(phone, phone.get_by_role("button", name=advice.inner_text().rstrip(".").lower()))
    expect(advice).to_be_hidden()

    held = own_cards(phone).all_inner_texts()
    phone.reload()
    assert (len(held), own_cards(phone).all_inner_texts()) == (9, held)


@pytest.mark.skipif(not AXE.exists() and not os.environ.get("CI"), reason="axe-core needs `npm ci`")
def test_the_table_meets_wcag_aa_from_the_deal_to_the_result(site, phone):
    phone.emulate_media(reduced_motion="reduce")
    phone.goto(f"{site.url}/practice/")
    phone.get_by_text("Card order and scoring").click()
    for trick in range(10):
        if trick in (0, 3):
            phone.get_by_text("Suggest a card").click()
            assert faults(phone) == []
        play(phone, phone.locator(".held button:enabled").first)
    phone.get_by_text("Trick by trick").click()
    assert faults(phone) == []
