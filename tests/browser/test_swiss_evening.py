from collections import Counter

from playwright.sync_api import expect

from tests.browser.desk import (
    draw_and_publish,
    enter_pairs,
    keys,
    keys_and_load,
    keys_and_wait,
    make_tournament,
    stopped,
    tables,
    type_slips,
)
from tests.processes import wait_for


def test_thirteen_pairs_play_five_rounds_from_the_first_run_page_to_final_standings(site, desk, phone):
    make_tournament(desk, "Winter Cup", 13, recipe="swiss", rounds=5)
    enter_pairs(desk, 13)
    phone.goto(site.url)
    phone.get_by_role("link", name="Winter Cup").click()
    expect(phone.get_by_text("The first round is not drawn yet")).to_be_visible()

    met, byes, points = [], [], Counter()
    for number in range(1, 6):
        draw_and_publish(desk, number)
        seated = tables(desk)
        [bye] = set(range(1, 14)) - {pair for table in seated for pair in table}
        met += map(frozenset, seated)
        byes.append(bye)
        points.update(dict.fromkeys((bye, *map(min, seated)), 2))
        type_slips(desk)

    assert len(set(met)) == 30
    assert len(set(byes)) == 5
    desk.get_by_role("link", name="See the results").press("Enter")
    expect(desk.get_by_role("button", name="Copy as text")).to_be_visible()
    desk.get_by_role("link", name="Standings", exact=True).click()
    expect(desk.locator("td.lead")).to_have_count(13)
    shown = dict(
        zip(
            desk.locator("tbody th a").all_inner_texts(),
            desk.locator("td.lead").all_inner_texts(),
            strict=True,
        )
    )
    assert shown == {f"P{pair} & Q{pair}": str(points[pair]) for pair in range(1, 14)}
    assert next(iter(shown.items())) == ("P1 & Q1", "10")
    desk.get_by_role("button", name="Finish the tournament").click()
    expect(desk.get_by_text("This tournament is finished, and locked.")).to_be_visible()

    # The phone was never reloaded.
    expect(phone.locator(".champion")).to_have_text("1 P1 & Q1")
    expect(phone.locator("td.lead")).to_have_text(list(shown.values()))

    def everyone_is_rated():
        phone.goto(f"{site.url}/clubs/cafe-central/ratings/")
        return phone.locator("tbody tr").count() == 26

    wait_for(everyone_is_rated, "the worker to rate the evening")
    assert desk.goto(site.first_run_link).status == 404


def test_hands_and_slips_by_keyboard_with_bad_input_kept_and_a_correction_previewed(site, desk, phone):
    make_tournament(desk, "Friday", 6, recipe="swiss", rounds=2)
    enter_pairs(desk, 6)
    desk.get_by_role("link", name="Type it in").click()
    desk.get_by_label("Tables, one on each line").fill("1 2\n3 4\n5 6")
    desk.get_by_role("button", name="Save").click()
    expect(desk.get_by_role("button", name="Publish round 1")).to_be_focused()
    keys_and_load(desk, "")

    desk.keyboard.press("Escape")
    keys(desk, 3, 5, 4)
    third = desk.locator("[data-table='3']")
    stopped(desk, "5–4 cannot happen")
    expect(third.locator("[name=games1a]")).to_be_focused()
    keys(desk, 2, 4)
    expect(third.locator(".figure")).to_have_text(["2", "4"])

    with desk.expect_navigation():
        desk.locator("[data-table='1']").get_by_role("link", name="Hand by hand").press("Enter")
    phone.goto(desk.url.replace("/desk", ""))
    desk.keyboard.type("119")
    expect(desk.locator("[name=b]")).to_have_value("1")
    keys(desk, "")
    stopped(desk, "No side can hold 1 or 119")
    expect(desk.locator("[name=a]")).to_have_value("119")
    keys(desk, 60)
    expect(desk.get_by_text("1 game is carried to the next hand.")).to_be_visible()
    keys_and_wait(desk, "+2")
    expect(phone.locator(".side").first.locator("circle.won")).to_have_count(3)

    desk.keyboard.press("Tab")
    keys(desk, 120)
    expect(desk.get_by_label("Yes, all ten")).to_be_focused()
    desk.keyboard.press("Space")
    keys(desk, "")
    expect(desk.locator(".scoreboard .figure")).to_have_text(["3", "4"])
    expect(desk.get_by_role("link", name="Next: table 2")).to_be_focused()

    desk.get_by_role("link", name="Correct hand 3").click()
    expect(desk.locator("[name=a]")).to_be_focused()
    keys_and_load(desk, 70)
    expect(desk.get_by_role("row", name="P1 & Q1")).to_contain_text("0 → 2")
    keys_and_load(desk, "")
    expect(desk.locator(".scoreboard .figure")).to_have_text(["4", "0"])
    expect(phone.locator(".scoreboard .figure")).to_have_text(["4", "0"])
    desk.get_by_role("link", name="Log").click()
    expect(desk.locator("tbody tr").first).to_contain_text("ana")
    expect(desk.locator("tbody tr").first).to_contain_text("0–120, all ten tricks → 70–50")

    desk.get_by_role("link", name="Rounds").click()
    third.get_by_role("link", name="Correct").click()
    expect(desk.locator("[data-start=first] [name=games1a]")).to_be_focused()
    keys_and_wait(desk, 4, 2)
    expect(desk.get_by_text("2–4 → 4–2")).to_be_visible()
    keys_and_load(desk, "")
    expect(desk.locator(".scoreboard .figure")).to_have_text(["4", "2"])
