import json
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from sueca_club.access import rate_limits
from sueca_club.models import User
from sueca_club.services.accounts import accounts
from tests.api.client import Caller, holder_of
from tests.web.pages import text


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=615)
    monkeypatch.setattr(rate_limits, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def test_a_key_that_asks_too_often_waits_and_the_next_table_does_not(make_stage, clock, monkeypatch):
    monkeypatch.setattr(rate_limits, "MAX_PER_KEY", 3)
    one, other = (holder_of(entry) for entry in make_stage(2).tournament.entries.values())
    replies = [one.send("get", "pad/") for _ in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert (replies[-1].body["code"], replies[-1]["Retry-After"]) == ("too_many_requests", "45")
    other.get("pad/")
    clock.now += 45
    one.get("pad/")


def test_a_flood_from_a_halls_address_stops_neither_its_keys_nor_its_staff(make_stage, client, desk, clock):
    pair = holder_of(make_stage(2).tournament.entries.values().first())
    for _ in range(rate_limits.MAX_WRITES_PER_ADDRESS):
        Caller("Entry guess").post("matches/1/hands/", status=401)
    Caller("Entry guess").post("matches/1/hands/", status=429)
    refused = client.post("/login/")
    assert (refused.status_code, refused["Retry-After"]) == (429, "45")
    assert "Try again in a minute." in text(refused)

    pair.get("pad/")
    assert [client.get("/").status_code, desk.post("/account/").status_code] == [200, 200]
    assert Client(REMOTE_ADDR="10.0.0.2").post("/login/").status_code == 200


@pytest.mark.parametrize(("host", "counted"), [("", ["127.0.0.1"]), ("sueca.test", ["10.0.0.7"])])
def test_a_forwarded_address_is_believed_only_from_the_proxy(client, db, settings, clock, host, counted):
    settings.HTTPS_HOST = host
    client.get("/", headers={"X-Forwarded-For": "1.2.3.4, 10.0.0.7"})
    assert [address for _kind, address in rate_limits._counts[10]] == counted


@pytest.mark.parametrize(("depth", "code"), [(15, "invalid"), (16, "parse_error")])
def test_json_is_nested_sixteen_deep_at_most(db, depth, code):
    body = {"username": json.loads("[" * depth + "]" * depth)}
    assert Caller().post("tokens/", body, 400)["code"] == code


def test_a_rest_body_holds_one_megabyte(db):
    def send(size):
        return Caller().send("post", "tokens/", raw="{}".ljust(size)).body

    assert send(1_000_000)["code"] == "invalid"
    assert send(1_000_001) == {"code": "too_large", "detail": "That is too large. The limit is 1 MB."}


def test_a_large_form_is_refused_unread_unless_it_may_be_a_backup(client, desk):
    def upload(browser):
        return browser.post("/account/", {"file": SimpleUploadedFile("big", b"x" * 8_000_001)})

    accounts.create_account("root", None, owns_site=True)
    assert [upload(browser).status_code for browser in (client, desk)] == [413, 413]
    assert "The limit is 8 MB." in text(upload(client))
    client.force_login(User.objects.get(username="root"))
    assert upload(client).status_code == 200


@pytest.mark.parametrize("path", ["/", "/pad/", "/nothing/", "/api/v1/docs/", "/admin/login/"])
def test_every_kind_of_page_allows_no_inline_or_foreign_script(client, db, path):
    policy = client.get(path)["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy
    assert "script-src" not in policy
