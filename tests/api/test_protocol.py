"""What every route shares: errors, paging, ETags and the schema."""

import json
import re
from io import BytesIO
from pathlib import Path

import pytest
from django.core.management import call_command

from sueca_club.api.urls import ROUTES
from sueca_club.models import Tournament
from tests.api.client import Caller, schema, template_of


def test_the_schema_is_valid_and_has_no_warnings(tmp_path):
    call_command("spectacular", validate=True, fail_on_warn=True, file=tmp_path / "schema.yml")
    assert set(schema()["paths"]) == {template_of(f"api/v1/{route}") for route in ROUTES}


def test_the_schema_and_its_docs_are_served_without_the_internet(client, db):
    assert client.get("/api/v1/schema/").content.startswith(b"openapi: 3.")
    page = client.get("/api/v1/docs/").content.decode()
    links = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert {client.get(link).status_code for link in links if link.startswith("/")} == {200}
    assert [link for link in links if not link.startswith("/")] == []


def test_the_schema_is_the_one_that_is_kept(client, db):
    """Programs rely on it, so a change must be seen. See "What is public" in docs/development.md."""
    kept = (Path(__file__).parents[2] / "docs" / "openapi.yaml").read_text(encoding="utf-8")
    assert client.get("/api/v1/schema/").content.decode() == kept


def test_the_docs_list_every_route_with_its_methods():
    text = (Path(__file__).parents[2] / "docs" / "api.md").read_text(encoding="utf-8")
    listed = {
        path: methods.split(", ")
        for path, methods in re.findall(r"^\| `(\S+/)` \| ([A-Z, ]+) \|", text, re.M)
    }
    assert listed == {
        path.removeprefix("/api/v1/"): [method.upper() for method in methods]
        for path, methods in schema()["paths"].items()
    }


@pytest.mark.parametrize(
    ("raw", "status", "code"),
    [
        ("{", 400, "parse_error"),
        (b"\xff\xfe", 400, "parse_error"),
        ('{"name": NaN}', 400, "parse_error"),
        ("[" * 100_000, 400, "parse_error"),
        (r'{"name": "Cup", "stages": [{"rules": "\ud800"}]}', 400, "parse_error"),
        ("null", 400, "invalid"),
        ("[]", 400, "invalid"),
        ("", 400, "invalid"),
        (r'{"name": "a\u0000", "stages": [{}]}', 400, "invalid"),
        ('{"name": "' + "a" * 3_000_000 + '", "stages": [{}]}', 413, "too_large"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_body_that_cannot_be_used_stores_nothing(desk, raw, status, code):
    assert desk.expect(status, "post", "clubs/cafe/tournaments/", raw=raw)["code"] == code
    assert not Tournament.objects.exists()


def test_a_body_sent_in_chunks_is_read_up_to_the_same_limit(desk):
    def send(name, status):
        stream = {"wsgi.input": BytesIO(json.dumps({"name": name}).encode()), "CONTENT_LENGTH": ""}
        chunked = {"Transfer-Encoding": "chunked"}
        return desk.expect(status, "post", "clubs/cafe/players/", headers=chunked, **stream)

    assert send("Ana", 201)["name"] == "Ana"
    assert send("a" * 3_000_000, 413)["code"] == "too_large"


def test_wrong_types_are_named_by_their_path(desk):
    body = {"name": ["Cup"], "stages": [{"rounds": "many", "points": {"win": None}}, 3]}
    refusal = desk.post("clubs/cafe/tournaments/", body, 400)
    assert refusal["fields"] == {
        "name": ["Not a valid string."],
        "stages.0.points.win": ["This field may not be null."],
        "stages.0.rounds": ["A valid integer is required."],
        "stages.1": ["Invalid data. Expected a dictionary, but got int."],
    }
    assert refusal["detail"].startswith("name: Not a valid string. stages.0.")


def test_errors_outside_any_route_have_the_same_shape(desk):
    assert desk.get("clubs/cafe", 404) == {
        "code": "not_found",
        "detail": "There is no such route. Every route ends in a slash.",
    }
    assert desk.delete("clubs/", 405)["code"] == "method_not_allowed"
    form = desk.expect(415, "post", "clubs/cafe/players/", raw="name=Ana", content_type="text/plain")
    assert form["code"] == "unsupported_media_type"
    reply = Caller("Token wrong").send("get", "clubs/")
    assert (reply.status_code, reply["WWW-Authenticate"]) == (401, "Token")


def test_an_id_too_large_for_the_database_is_not_found(owner):
    for route, view in ROUTES.items():
        path = re.sub(r"<int:\w+>", "9" * 30, route).replace("<slug:slug>", "cafe")
        for method in ("get", "post", "put", "patch", "delete"):
            if "<int" in route and hasattr(view, method):
                body = {"role": "scorer"} if "staff" in route else None
                assert owner.send(method, path, body).status_code == 404, (method, path)


@pytest.mark.parametrize("at", ["9999-12-31T23:59:59", "9999-12-31T23:59:59-12:00", "soon"])
def test_a_time_that_cannot_be_stored_is_bad_input(owner, event, at):
    owner.patch("clubs/cafe/", {"time_zone": "Atlantic/Azores"})
    assert list(event(2).ask(1, 400, draw_at=at)["fields"]) == ["draw_at"]


def test_lists_are_paged(event, visitor):
    cup = event(5)
    page = visitor.get(f"{cup.home}entries/?page_size=2&page=2")
    assert (page["count"], [entry["number"] for entry in page["results"]]) == (5, [3, 4])
    assert page["next"].endswith("entries/?page=3&page_size=2")
    assert visitor.get(f"{cup.home}entries/?page=2", 404)["code"] == "not_found"


@pytest.mark.django_db(transaction=True)
def test_an_etag_lasts_exactly_as_long_as_what_it_stands_for(event, desk, visitor):
    cup = event(4, players=2)
    a, b, c, d = cup.ids
    match, other = cup.type(1, [a, b], [c, d])["matches"]
    paths = {
        "sheet": f"matches/{match['id']}/",
        "round": f"{cup.path}rounds/1/",
        "table": f"{cup.path}standings/",
    }

    def outdated_by(change):
        seen = {name: visitor.send("get", path) for name, path in paths.items()}
        change()
        outdated = set()
        for name, path in paths.items():
            reply = visitor.send("get", path, headers={"If-None-Match": seen[name]["ETag"]})
            if reply.status_code == 200 and reply.body != seen[name].body:
                outdated.add(name)
            elif reply.status_code == 200:
                outdated.add(f"{name}, needlessly")
        return outdated

    player = match["players_a"][0]["id"]
    assert outdated_by(lambda: None) == set()
    assert outdated_by(lambda: desk.hand(other, 1, 70)) == {"round"}
    assert outdated_by(lambda: desk.patch(f"players/{player}/", {"name": "Céu"})) == set(paths)
    assert outdated_by(lambda: desk.patch(f"entries/{a}/", {"name": "Os Ases"})) == set(paths)
    assert outdated_by(lambda: desk.patch(paths["round"], {"date": "2026-03-06"})) >= {"sheet", "round"}
    assert outdated_by(lambda: desk.hand(match, 1, 95)) == {"sheet", "round"}
    assert outdated_by(lambda: desk.result(match, query="?preview=true", no_show="a")) == set()
    assert outdated_by(lambda: desk.hand(match, 2, 95)) == set(paths)
