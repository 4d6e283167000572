import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.hall import HALL, Evening
from tests.processes import require, serving

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
FORBIDDEN = "Content Security Policy"
LAPTOP = {"width": 1280, "height": 800}
PHONE = {"width": 375, "height": 740}
expect.set_options(timeout=20_000)


@pytest.fixture
def site(tmp_path):
    with serving(tmp_path, SUECA_ALLOWED_HOSTS=HALL) as site:
        yield site
        assert "Traceback" not in site.output, site.output


@pytest.fixture
def new_page():
    """Opens pages that share no cookies. A script error or a breach of the policy fails the test."""
    # The shell is the same engine without the desktop around it, and starts in a fraction of the time.
    chromium = shutil.which("chromium-headless-shell") or require("chromium")
    errors = []
    # Not kept between tests: Django refuses the database to a thread in which Playwright's loop is running.
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium, args=[*QUIET, f"--host-resolver-rules=MAP {HALL} 127.0.0.1"]
        )

        def open_page(viewport=LAPTOP):
            page = browser.new_context(viewport=viewport, timezone_id="Atlantic/Azores").new_page()
            page.on("pageerror", lambda error: errors.append(str(error)))
            page.on("console", lambda message: FORBIDDEN in message.text and errors.append(message.text))
            return page

        yield open_page
        browser.close()
    assert errors == []


@pytest.fixture
def desk(site, new_page):
    """The owner of a new site, at the desk of a new club."""
    page = new_page()
    page.goto(site.first_run_link)
    page.get_by_label("Your username").fill("ana")
    page.get_by_label("Password", exact=True).fill("trunfo de copas")
    page.get_by_label("Password again").fill("trunfo de copas")
    page.get_by_label("Name of your club").fill("Café Central")
    page.get_by_role("button", name="Make my club").click()
    expect(page.get_by_role("heading", name="Café Central")).to_be_visible()
    return page


@pytest.fixture
def phone(new_page):
    return new_page(PHONE)


@pytest.fixture
def phones(site, new_page):
    def at_one_table(**settings):
        evening = Evening(site, **settings)
        return evening, evening.scan(new_page(PHONE), 1), evening.scan(new_page(PHONE), 2)

    return at_one_table
