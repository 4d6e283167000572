from playwright.sync_api import expect

from tests.browser.hall import HALL, Evening


def test_results_are_copied_over_plain_http_and_can_be_selected_without_scripts(site, phone):
    evening = Evening(site, rounds=1)
    evening.call("PUT", f"{evening.match}result/", {"games": [[4, 2]]})
    url = f"{site.url.replace('127.0.0.1', HALL)}/tournaments/{evening.tournament['id']}/results/"
    phone.goto(url)
    assert phone.evaluate("navigator.clipboard") is None
    assert phone.evaluate("document.documentElement.scrollWidth") == 375
    phone.get_by_role("button", name="Copy as text").click()
    expect(phone.get_by_text("Copied. Paste it into the chat.")).to_be_visible()
    chat = phone.context.new_page()
    chat.set_content("<textarea></textarea>")
    chat.locator("textarea").press("ControlOrMeta+v")
    pasted = chat.locator("textarea").input_value()
    assert "Final places (Table points)\n1) P1 & Q1: 2\n2) P2 & Q2: 0" in pasted

    plain = phone.context.browser.new_context(java_script_enabled=False).new_page()
    plain.goto(url)
    expect(plain.get_by_role("button", name="Copy as text")).to_be_hidden()
    assert plain.get_by_label("The text, to select and copy").input_value() == pasted
