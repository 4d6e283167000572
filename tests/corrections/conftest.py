import pytest

from tests.api.conftest import club, desk, event, live_ratings, owner, rival, scorer, staff, visitor
from tests.corrections.browser import Browser

__all__ = ["club", "desk", "event", "live_ratings", "owner", "rival", "scorer", "staff", "visitor"]


@pytest.fixture
def laptop(desk):
    """The desk's pages, as the organiser whom `desk` speaks for."""
    return Browser("olga")


@pytest.fixture
def public(db):
    return Browser()
