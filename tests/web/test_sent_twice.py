"""Every form acts once, however often it is sent."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path
from threading import Event

import pytest
from django.core.cache import cache
from django.db import connection, transaction
from django.db.models import F
from django.template import engines
from django.template.loaders.filesystem import Loader
from django.test import TestCase
from django.urls import URLResolver, path, resolve
from django.urls.resolvers import RoutePattern

from sueca_club import once
from sueca_club.access import SITE
from sueca_club.models import Club, FormReceipt, Invitation, Role, Tournament, User
from sueca_club.services import accounts, bins, invitations, receipts, tournaments
from sueca_club.web.visits import action, page
from tests.access.walk import Walk
from tests.web import census
from tests.web.every_form import ACCOUNT, CASES, PASSWORD, Case
from tests.web.pages import text
from tests.web.sending import browser, fill, stored

TEMPLATES = Path(__file__).parents[2] / "templates"
SENT_BEFORE = "This was sent before, so it was not done again."
FORMS_SENT = {case.form for case in CASES if not case.form.startswith("admin/")}
POSTS_SENT = {case.route for case in CASES} | {f"{case.route} {case.do}" for case in CASES}


def test_every_form_in_the_templates_is_among_those_sent_twice():
    assert census.forms_under(TEMPLATES) == FORMS_SENT


def test_every_route_and_action_that_takes_a_post_is_among_those_sent_twice():
    assert census.posts() - POSTS_SENT == set()


@pytest.mark.parametrize(
    "markup",
    [
        '<form method="post"></form>',
        "<FORM class='card'\n  {% if tables > 1 %}hidden{% endif %} METHOD=POST></FORM>",
        '<form><button formmethod="post"></button></form>',
        '<button hx-post="/desk/"></button>',
    ],
)
def test_the_census_finds_a_new_form_in_a_new_template_or_a_known_one(tmp_path, markup):
    (tmp_path / "desk").mkdir()
    (tmp_path / "desk/raffle.html").write_text(markup)
    (tmp_path / "desk/players.html").write_bytes(
        (TEMPLATES / "desk/players.html").read_bytes() + markup.encode()
    )
    assert census.forms_under(tmp_path) - FORMS_SENT == {"desk/raffle.html 1", "desk/players.html 2"}


def test_the_census_finds_a_new_route_and_a_new_action_of_a_known_route():
    @action(Club)
    def raffle(visit, club):
        return visit.done()

    @page()
    def account(visit):
        return visit.done() if visit.asked("token") or visit.asked("leave") else visit.back()

    urls = URLResolver(RoutePattern(""), [path("raffle/<slug:slug>/", raffle), path("account/", account)])
    assert census.posts(urls) - POSTS_SENT == {"/raffle/{slug}/", "/account/ leave"}


@contextmanager
def forms_named():
    read, loaders = Loader.get_contents, engines["django"].engine.template_loaders
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            Loader, "get_contents", lambda self, at: census.marked(at.template_name, read(self, at))
        )
        for loader in loaders:
            patch.setattr(loader, "get_template_cache", {})
        yield


def fill_in(case, walk):
    """The case's form on its page, with the club brought to where that shows."""
    with TestCase.captureOnCommitCallbacks(execute=True):
        case.given(walk.ids)
    if isinstance(case.page, Case):
        shown = fill_in(case.page, walk).send()
    else:
        address = walk.path(case.page).replace("guess", walk.ids.get("key", ""))
        shown = browser(case.by and User.objects.get(username=case.by)).get(address)
    typed = {name: value(walk.ids) if callable(value) else value for name, value in case.typed.items()}
    form = fill(shown, case.button, case.form, **typed)
    form.headers = case.headers
    assert census.plain_route(resolve(form.address.split("?")[0]).route) == case.route
    assert form.fields.get("do") == case.do
    return form


def answer(reply):
    """What a person gets of it. Each drawing of a page masks its token afresh."""
    cookies = {name: one.value for name, one in reply.client.cookies.items() if one.value}
    return reply.status_code, reply.get("Location"), re.sub(rb"\b\w{64}\b", b"", reply.content), cookies


def send_and_repeat(form):
    """The first answer, and whether it changed anything. The repeats must match the one and add nothing."""

    def send(client=None):
        with TestCase.captureOnCommitCallbacks(execute=True):
            return form.send(client)

    before, unanswered = stored(), browser(like=form.client)
    first = send()
    told, after = answer(first), stored()
    assert first.status_code in (200, 302)
    # A second click may leave before the first answer has come, or after its cookies are stored.
    for client in (unanswered, form.client):
        assert answer(send(client)) == told
    assert stored() == after
    return first, after != before


def check_acts_once(case, walk):
    first, acted = send_and_repeat(fill_in(case, walk))
    if b"This is what would change" in first.content:
        assert not acted
        first, acted = send_and_repeat(fill(first, "he change", "desk/confirm.html 1"))
    assert acted != bool(case.shows), text(first)
    assert case.shows in text(first)


class TestInOneClub:
    """The club is made once, and whatever a case does to it is rolled back."""

    @pytest.fixture(scope="class")
    @classmethod
    def walk(cls, django_db_setup, django_db_blocker):
        with django_db_blocker.unblock(), transaction.atomic(), forms_named():
            walk = Walk()
            yield walk
            transaction.set_rollback(True)

    @pytest.mark.parametrize("case", [case for case in CASES if not case.commits], ids=str)
    def test_a_form_sent_again_does_nothing_more_and_gets_the_first_answer(self, walk, db, monkeypatch, case):
        monkeypatch.setattr(walk, "ids", dict(walk.ids))
        check_acts_once(case, walk)


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    """However slow the machine, a repeat is part of a double click until `later` says otherwise."""
    monkeypatch.setattr(once, "DOUBLE_CLICK", timedelta(minutes=30))


@pytest.mark.parametrize("case", [case for case in CASES if case.commits], ids=str)
def test_a_backup_or_an_archive_sent_again_does_nothing_more(transactional_db, settings, tmp_path, case):
    if case.page == "/desk/backups/" and connection.vendor != "sqlite":
        pytest.skip("only a site on SQLite makes its own backups")
    settings.DATA_DIR = tmp_path
    with forms_named():
        check_acts_once(case, Walk())


def later(hours=1):
    FormReceipt.objects.update(sent_at=F("sent_at") - timedelta(hours=hours))
    cache.clear()


@pytest.fixture
def owner(club):
    user = accounts.create_account("olga", PASSWORD)
    club.memberships.create(user=user, role=Role.OWNER)
    return browser(user)


@pytest.fixture
def copying(club, owner):
    """Fills in "Copy last edition" of one tournament, on a fresh page each time."""
    cup = tournaments.create_tournament(club.pk, SITE, "Cup", [{}])
    return lambda **typed: fill(owner.get(f"/desk/tournaments/{cup.pk}/settings/"), "Copy as", **typed)


def test_without_receipts_a_form_sent_twice_is_caught_acting_twice(copying, monkeypatch):
    monkeypatch.setattr(receipts, "claim", lambda digest: None)
    with pytest.raises(AssertionError):
        send_and_repeat(copying())
    assert Tournament.objects.count() == 3


def test_a_repeat_that_arrives_while_the_first_is_at_work_waits_for_its_answer(copying, monkeypatch):
    form, at_work, waiting, answered = copying(), Event(), Event(), Event()
    copy, claim = tournaments.copy_tournament, receipts.claim

    def copy_slowly(*arguments):
        at_work.set()
        assert waiting.wait(20)
        return copy(*arguments)

    def claim_and_stand_by(digest):
        # The tests' database is in memory, where a reader would be refused during the other's write.
        if (receipt := claim(digest)) and not receipt.location:
            waiting.set()
            assert answered.wait(20)
        return receipt

    def send(client):
        try:
            return form.send(client)
        finally:
            answered.set()
            connection.close()

    monkeypatch.setattr(tournaments, "copy_tournament", copy_slowly)
    monkeypatch.setattr(receipts, "claim", claim_and_stand_by)
    with ThreadPoolExecutor(2) as threads:
        first = threads.submit(send, browser(like=form.client))
        assert at_work.wait(20)
        second = threads.submit(send, browser(like=form.client))
    assert answer(second.result()) == answer(first.result())
    assert Tournament.objects.count() == 2


def test_the_same_form_filled_in_again_on_a_fresh_page_acts_again(copying):
    for typed in ({}, {}, {"page_id": "one"}, {"page_id": "another"}):
        assert SENT_BEFORE not in text(copying(**typed).send(follow=True))
    assert Tournament.objects.count() == 5


def test_a_page_brought_back_with_a_new_token_is_known_by_its_id(copying):
    first = copying(page_id="one").send(follow=True)
    later()
    again = copying(page_id="one").send(follow=True)
    assert again.redirect_chain == first.redirect_chain
    assert SENT_BEFORE in text(again)
    assert Tournament.objects.count() == 2


def test_a_form_acts_once_although_the_cache_has_lost_its_answer(club, owner):
    form = fill(owner.get(f"/desk/clubs/{club.slug}/staff/"), "Make a link")
    form.send()
    cache.clear()
    assert SENT_BEFORE in text(form.send(follow=True))
    assert Invitation.objects.count() == 1


def test_a_refused_form_acts_once_it_is_corrected(club, owner):
    form = fill(owner.get(f"/desk/clubs/{club.slug}/players/"), "Add", name="", page_id="one")
    assert "This field is required" in text(form.send())
    form.fields["name"] = "Ana"
    assert "Added Ana." in text(form.send(follow=True))
    assert club.players.count() == 1


def test_a_refused_button_acts_once_what_stood_in_its_way_is_gone(make_stage, owner):
    stage = make_stage(4, tables=[(1, 2), (3, 4)], rounds=3)
    cup = stage.tournament
    form = fill(owner.get(f"/desk/entries/{cup.entries.first().pk}/"), "Replace a lost key")
    keys = set(cup.entries.values_list("key"))
    bins.bin_tournament(cup.pk, SITE)
    assert form.send().status_code == 302
    assert set(cup.entries.values_list("key")) == keys
    bins.bin_tournament(cup.pk, SITE, binned=False)
    form.send()
    assert set(cup.entries.values_list("key")) != keys


def test_a_form_that_met_a_server_error_acts_when_it_is_sent_again(copying, monkeypatch):
    form = copying()
    form.client.raise_request_exception = False
    with monkeypatch.context() as patch:
        patch.setattr(tournaments, "copy_tournament", lambda *arguments: 1 / 0)
        assert form.send().status_code == 500
    form.send()
    assert Tournament.objects.count() == 2


def test_a_form_whose_first_sending_died_with_the_server_says_so_without_waiting(copying, monkeypatch):
    form = copying()
    form.send()
    FormReceipt.objects.update(location="")
    later()
    monkeypatch.setattr(once.time, "sleep", lambda seconds: pytest.fail("it waited for the dead"))
    assert "Check whether it was done" in text(form.send(follow=True))
    assert Tournament.objects.count() == 2


@pytest.mark.parametrize("address", ["/desk/new-club/", "/admin/sueca_club/club/add/"])
def test_a_form_sent_after_the_session_ended_acts_after_signing_in(transactional_db, address):
    user = accounts.create_account("site", PASSWORD, owns_site=True)
    client, label = browser(user), "Save" if "admin" in address else "Make the club"
    form = fill(client.get(address), label, name="Nova", slug="nova", page_id="one")
    del client.cookies["sessionid"]
    assert "login" in form.send()["Location"]
    client.force_login(user)
    form.send()
    assert Club.objects.get().name == "Nova"


def test_receipts_are_kept_for_a_day(copying):
    copying().send()
    later(hours=2)
    copying().send()
    later(hours=23)
    receipts.forget_old()
    assert FormReceipt.objects.count() == 1


@pytest.fixture
def joining(club):
    key = invitations.invite(club.pk, SITE, Role.SCORER)[1]
    return fill(browser().get(f"/join/{key}/"), "Make my account", **ACCOUNT)


def who_is(client):
    return client.get("/account/").wsgi_request.user.username


@pytest.mark.parametrize("first_answer_came", [True, False])
def test_someone_who_joins_with_a_double_click_is_at_the_desk_and_signed_in(club, joining, first_answer_came):
    joining.send(None if first_answer_came else browser(like=joining.client))
    landed = joining.send(follow=True)
    assert (landed.status_code, landed.request["PATH_INFO"]) == (200, f"/desk/clubs/{club.slug}/")
    assert "invitation is used" not in text(landed)
    assert who_is(joining.client) == "nova"


def test_someone_who_joins_again_much_later_stays_signed_in(joining):
    joining.send()
    later()
    assert SENT_BEFORE in text(joining.send(follow=True))
    assert who_is(joining.client) == "nova"


def test_a_late_repeat_signs_in_no_other_browser(joining):
    joining.send()
    FormReceipt.objects.update(sent_at=F("sent_at") - timedelta(hours=1))
    joining.send(other := browser())
    assert who_is(other) == ""


def test_a_second_person_with_the_same_invitation_is_told_that_it_is_used(joining):
    other = fill(browser().get(joining.page), "Make my account", **ACCOUNT | {"username": "other"})
    joining.send()
    assert "This invitation is used" in text(other.send())
    assert who_is(other.client) == ""


def test_whoever_has_the_browser_after_signing_out_is_not_shown_the_link(club, owner):
    form = fill(owner.get(f"/desk/clubs/{club.slug}/staff/"), "Make a link")
    assert "/join/" in text(form.send())
    fill(owner.get("/account/"), "Sign out").send()
    assert "/join/" not in text(form.send(follow=True))
    assert Invitation.objects.count() == 1


def test_the_same_pages_sign_in_and_out_as_often_as_they_are_brought_back(owner):
    for _visit in range(2):
        fill(owner.get("/account/"), "Sign out", page_id="account").send()
        later()
        assert who_is(owner) == ""
        fill(owner.get("/login/"), "Sign in", username="olga", password=PASSWORD, page_id="login").send()
        later()
        assert who_is(owner) == "olga"
