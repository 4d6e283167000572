"""What the pad and the till say while the site's disk is full."""

import pytest
from playwright.sync_api import expect

from tests.browser.desk import keys, keys_and_wait, make_tournament, stopped
from tests.browser.hall import HALL
from tests.processes import serving
from tests.runtime.test_full_disk import no_room_for


@pytest.fixture
def site(tmp_path):
    """Unlike the usual one, it may log failures."""
    with serving(tmp_path, SUECA_ALLOWED_HOSTS=HALL) as site:
        yield site


def test_the_pad_does_not_blame_the_network_and_its_hand_waits_for_room(site, phones):
    evening, pad, _ = phones()
    with no_room_for(site):
        pad.made("We", 61).says("The site's disk is full: tell the desk.")
    pad.has_sent()
    assert evening.points() == [61]


def test_the_till_gives_the_reason_and_takes_the_pair_once_there_is_room(site, desk):
    make_tournament(desk, "Taça", 8)
    with no_room_for(site):
        keys(desk, "Ana Reis", "Rui Sá")
        stopped(desk, "The disk is full, so nothing was saved.", "Escape")
    keys_and_wait(desk, "Ana Reis", "Rui Sá")
    expect(desk.locator(".list .grow")).to_have_count(1)
