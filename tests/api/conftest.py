from functools import partial

import pytest
from django.core.cache import cache

from sueca_club.access.rights import SITE
from sueca_club.models import Role
from sueca_club.services import jobs
from sueca_club.services.accounts import accounts
from sueca_club.services.clubs import clubs
from sueca_club.services.history import ratings
from tests.api.client import Caller, Event


@pytest.fixture
def club(db, monkeypatch):
    cache.clear()
    # A replay after every result is slow, so ratings wait until a test asks for them.
    monkeypatch.setattr(ratings, "queue", lambda job, club_id: None)
    return clubs.create_club(SITE, "Café Central", slug="cafe")


@pytest.fixture
def live_ratings(club, monkeypatch):
    monkeypatch.setattr(ratings, "queue", jobs.queue)


@pytest.fixture
def staff(club):
    def caller(username, role, of=club):
        user = accounts.create_account(username, None)
        of.memberships.create(user=user, role=role)
        return Caller(f"Token {accounts.issue_token(user)[1]}")

    return caller


@pytest.fixture
def desk(staff):
    return staff("olga", Role.ORGANISER)


@pytest.fixture
def scorer(staff):
    return staff("sara", Role.SCORER)


@pytest.fixture
def owner(staff):
    return staff("otto", Role.OWNER)


@pytest.fixture
def rival(staff):
    return staff("rita", Role.OWNER, clubs.create_club(SITE, "Rivals", slug="rivals"))


@pytest.fixture
def visitor(db):
    return Caller()


@pytest.fixture
def event(desk):
    return partial(Event, desk)


@pytest.fixture
def table(event):
    """The one published match of a new event."""

    def match(rules="classic", **stage):
        cup = event(2, {"rounds": 1, "rules": rules, **stage}, players=2)
        return cup.type(1, cup.ids)["matches"][0]

    return match


@pytest.fixture
def cup(event, desk):
    """A first round, with the keys of the two pairs at its first table."""

    def make(confirmed_by, size=4, **stage):
        cup = event(size, {"rounds": 2, **stage}, players=2)
        desk.patch(cup.home, {"confirmed_by": confirmed_by})
        cup.match = cup.type(1, *zip(cup.ids[::2], cup.ids[1::2], strict=True))["matches"][0]
        cup.a, cup.b, cup.at = cup.key(cup.ids[0]), cup.key(cup.ids[1]), f"matches/{cup.match['id']}/"
        return cup

    return make


@pytest.fixture
def long_event(desk):
    """For speed, replies are not checked against the schema."""
    desk.checks_schema = False
