import pytest

from tests.api.conftest import club, desk, event, live_ratings, owner, rival, scorer, staff, visitor
from tests.corrections.browser import Browser

__all__ = ["club", "desk", "event", "live_ratings", "owner", "rival", "scorer", "staff", "visitor"]


@pytest.fixture
def laptop(desk):
    """A browser that is signed in as the organiser whom the `desk` API client speaks for."""
    return Browser("olga")


@pytest.fixture
def public(db):
    return Browser()
