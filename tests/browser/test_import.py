from playwright.sync_api import expect

from tests.browser.desk import tables


def test_sixteen_pasted_pairs_reach_a_published_round_in_seven_clicks(desk):
    desk.get_by_role("link", name="New tournament").click()
    expect(desk.get_by_label("Name of the tournament")).to_be_focused()
    desk.keyboard.type("Winter Cup")
    desk.get_by_role("button", name="Make the tournament").click()
    desk.get_by_label("Paste it from").click()
    desk.keyboard.insert_text("\n".join(f"{n}. P{n} / Q{n}" for n in range(1, 17)))
    for button in ("Preview", "Import", "Draw round 1", "Publish round 1"):
        desk.get_by_role("button", name=button, exact=True).click()
    expect(desk.get_by_text("8 tables have no result yet.")).to_be_visible()
    assert sorted(pair for table in tables(desk) for pair in table) == list(range(1, 17))
