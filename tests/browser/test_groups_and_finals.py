from playwright.sync_api import expect

from tests.browser.desk import draw_and_publish, enter_pairs, keys, make_tournament, tables


def type_mocas(page):
    """The lower number loses the second rubber and wins the other three."""
    for a, b in tables(page):
        for won in (True, False, True, True):
            keys(page, *((4, 2) if (a < b) == won else (2, 4)))
    expect(page.locator(".slip")).to_have_count(0)


def test_fifteen_pairs_play_groups_of_eight_and_seven_and_a_knockout_to_three_rubbers(site, desk, phone):
    make_tournament(desk, "Easter Cup", 15, evenings=5, preset="mocas")
    enter_pairs(desk, 15)
    desk.get_by_role("link", name="Set the groups").click()
    desk.get_by_label("Group A").fill("1 3 5 7 9 11 13 15")
    desk.get_by_role("button", name="Save").click()
    desk.get_by_role("button", name="Draw the calendar").click()

    for number in range(1, 8):
        expect(desk.get_by_role("heading", name=f"Round {number}")).to_be_visible()
        expect(desk.locator(".slip input:focus")).to_have_count(1)
        type_mocas(desk)
        if number < 7:
            with desk.expect_navigation():
                desk.get_by_role("link", name=f"Enter round {number + 1}").press("Enter")

    seated = []
    for number in range(1, 4):
        if number == 1:
            draw_and_publish(desk, number)
        else:
            desk.get_by_role("button", name="Start the next round").press("Enter")
            expect(desk.locator(".slip input:focus")).to_have_count(1)
        seated.append(sorted(map(sorted, tables(desk))))
        expect(desk.locator(".slip input:focus")).to_have_count(1)
        type_mocas(desk)
    # Odd numbers are group A. Each winner meets the other group's fourth, and each second its third.
    assert seated[0] == [[1, 8], [2, 7], [3, 6], [4, 5]]
    assert seated[2] == [[1, 2]]

    phone.goto(site.url)
    phone.get_by_role("link", name="Easter Cup").click()
    expect(phone.locator(".champion")).to_have_text("1 P1 & Q1")
    places = ["1", "2", *["3="] * 2, *["5="] * 4, *["9="] * 2, *["11="] * 2, *["13="] * 2, "15"]
    expect(phone.locator(".places li > b")).to_have_text(places)
    phone.get_by_role("link", name="Bracket", exact=True).click()
    expect(phone.locator(".bracket h2")).to_have_text(["Quarter-finals", "Semi-finals", "Final"])
    assert phone.evaluate("document.documentElement.scrollWidth") == 375
