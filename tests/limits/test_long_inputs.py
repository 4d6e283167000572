"""Every input has a limit, and one that is past it is refused unread, in a short reply."""

import json

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from rest_framework import serializers

from sueca_club.models import Entry, Participant, Player
from sueca_club.models.limits import MAX_ENTRIES
from tests.access.walk import Walk
from tests.api.client import schema
from tests.limits import bulk
from tests.web.every_form import CASES
from tests.web.pages import send, text
from tests.web.test_sent_twice import fill_in, forms_named

SHORT = 4000
# One case for each of the site's own forms that people type into.
TYPED_INTO = {
    case.form: case for case in CASES if case.typed and not (case.commits or case.form.startswith("admin/"))
}


def _inputs(node, path=()):
    """Each value that a request body can hold, with the way to it. A 0 stands for a list's item."""
    if "$ref" in node:
        node = schema()["components"]["schemas"][node["$ref"].rpartition("/")[2]]
    if node.get("readOnly"):
        return
    if path:
        yield path, node
    for inner in node.get("allOf", ()):
        yield from _inputs(inner, path)
    for name, inner in node.get("properties", {}).items():
        yield from _inputs(inner, (*path, name))
    if "items" in node:
        yield from _inputs(node["items"], (*path, 0))


def rest_inputs():
    for address, methods in schema()["paths"].items():
        for method, described in methods.items():
            if body := described.get("requestBody", {}).get("content", {}).get("application/json"):
                for path, node in _inputs(body["schema"]):
                    yield f"{method.upper()} {address[1:]}", path, node


def body_with(path, value):
    for step in reversed(path):
        value = [value] if step == 0 else {step: value}
    return json.dumps(value, separators=(",", ":"))


def post(walk, route, body, caller="site"):
    return walk.ask(caller, route.split()[0], route, data=body, content_type="application/json")


def test_every_list_text_and_number_that_rest_takes_declares_a_limit():
    def is_unlimited(node):
        limit = {"array": "maxItems", "string": "maxLength", "integer": "maximum"}.get(node.get("type"))
        return limit and not {limit, "enum"} & set(node) and node.get("format") in (None, "int64")

    unlimited = {path for _route, path, node in rest_inputs() if is_unlimited(node)}
    # A pasted list is measured in bytes by its reader.
    assert unlimited == {("text",)}


def test_no_item_of_a_list_that_is_too_long_is_validated(walk, monkeypatch):
    seen = []
    validate = serializers.Field.validate_empty_values
    monkeypatch.setattr(
        serializers.Field, "validate_empty_values", lambda *args: seen.append(1) or validate(*args)
    )
    lists = [(route, path, node) for route, path, node in rest_inputs() if "maxItems" in node]
    assert len(lists) > 30
    for route, path, node in lists:
        seen.clear()
        reply = post(walk, route, body_with(path, [None] * (node["maxItems"] + 1)))
        faults = reply.json()["fields"][".".join(map(str, path))] if path != ("groups", 0) else None
        assert faults in (None, [f"Ensure this field has no more than {node['maxItems']} elements."]), route
        assert (reply.status_code, len(reply.content) < SHORT, len(seen) < 40) == (400, True, True), route


def test_no_refusal_by_rest_quotes_a_long_input_back(walk):
    long = "x" * 20_000
    # Several routes share a body, and one of them is enough.
    for route, path, node in {
        (path, str(node)): (route, path, node) for route, path, node in rest_inputs()
    }.values():
        values = [long, [None] * node.get("maxItems", 1)]
        if "oneOf" in node or "additionalProperties" in node:
            values += [{long: 1}, {"preset": long}, {"tie": [long]}, dict.fromkeys(map(str, range(5000)))]
        for value in values:
            reply = post(walk, route, body_with(path, value))
            assert reply.status_code < 500, (route, path)
            assert reply.status_code < 400 or len(reply.content) < SHORT, (route, path, reply.content[:200])


def test_many_groups_are_counted_together(walk):
    reply = post(walk, "PUT api/v1/stages/{id}/groups/", json.dumps({"groups": [[1] * 5001] * 2}))
    assert reply.json()["fields"] == {"groups": ["Ensure this field has no more than 10000 elements."]}


def test_a_search_of_any_length_is_answered(walk):
    reply = walk.callers["site"].get("/api/v1/clubs/cafe/players/", {"search": "x" * 60_000})
    assert reply.json()["count"] == 0


def test_the_practice_table_takes_no_endless_deal(client, db):
    reply = client.get("/practice/", {"deal": "x" * 1001})
    assert reply.status_code == 400
    assert client.get("/practice/", {"deal": "x" * 1000}).status_code == 200


def test_signing_in_does_not_send_a_long_name_back(client, db):
    reply = client.post("/login/", {"username": "x" * 100_000, "password": "trunfo de copas"})
    assert "This is too long. The limit is 150 characters." in text(reply)
    assert len(reply.content) < 10_000


def test_a_round_of_4096_pairs_can_be_typed_in_by_rest_and_at_the_desk(walk):
    stage, entries = bulk.entered(walk.club, 4096, rounds=3)
    walk.ids["stages"], walk.ids["type"] = stage.pk, 1
    tables = list(zip(entries[::2], entries[1::2], strict=True))
    body = json.dumps({"number": 1, "tables": [[a.pk, b.pk] for a, b in tables]})
    assert len(post(walk, "POST api/v1/stages/{id}/rounds/", body).json()["matches"]) == 2048
    typed = "\r\n".join(f"{a.number} x {b.number}" for a, b in tables)
    walk.callers["site"].post(
        walk.path("/desk/stages/{pk}/type/{round_number}/"), {"do": "save", "tables": typed}
    )
    assert stage.rounds.get().matches.count() == 2048


def test_4096_pairs_can_be_put_in_groups(walk):
    stage, entries = bulk.entered(walk.club, 4096, format="round_robin", groups=256)
    groups = [[entry.pk for entry in entries[start::256]] for start in range(256)]
    reply = walk.callers["site"].put(
        f"/api/v1/stages/{stage.pk}/groups/", {"groups": groups}, "application/json"
    )
    assert reply.status_code == 204
    assert Participant.objects.filter(stage=stage, group=256).count() == 16


def test_a_hat_of_too_many_names_is_refused_before_any_is_looked_up(walk):
    desk, page = walk.callers["site"], walk.path("/desk/tournaments/{pk}/entries/")
    before = Player.objects.count(), Entry.objects.count()
    with CaptureQueriesContext(connection) as queries:
        reply = desk.post(page, {"do": "lot", "names": "\n".join(map(str, range(MAX_ENTRIES + 1)))})
    assert "This list is too long. The limit is 10000 items." in text(reply)
    assert len(queries) < 50
    assert (Player.objects.count(), Entry.objects.count()) == before


def test_too_many_ticks_are_refused(walk):
    reply = send(walk.callers["site"], walk.path("/desk/entries/{pk}/"), avoid=["1"] * 1001)
    assert "This list is too long. The limit is 1000 items." in text(reply)


def test_a_form_names_the_limit_and_keeps_the_other_boxes(walk):
    page = walk.path("/tournaments/{pk}/sign-up/")
    reply = send(walk.callers["visitor"], page, player1="x" * 1001, player2="Rui Costa")
    assert "This is too long. The limit is 100 characters." in text(reply)
    assert b'value="Rui Costa"' in reply.content


class TestEveryForm:
    """The club is made once, and whatever a case does to it is rolled back."""

    @pytest.fixture(scope="class")
    @classmethod
    def shared_walk(cls, django_db_setup, django_db_blocker):
        with django_db_blocker.unblock(), transaction.atomic(), forms_named():
            yield Walk()
            transaction.set_rollback(True)

    @pytest.mark.parametrize("case", TYPED_INTO.values(), ids=str)
    def test_no_form_sends_a_long_input_back(self, shared_walk, db, monkeypatch, case):
        monkeypatch.setattr(shared_walk, "ids", dict(shared_walk.ids))
        form = fill_in(case, shared_walk)
        # A pasted list may be this long, and a box for it shows it again.
        kept = ("csrfmiddlewaretoken", "do", "text", "kept", "names")
        longest = min(200_001, 7_000_000 // len(form.fields))
        form.fields |= {name: "9" * longest for name in form.fields if name not in kept}
        reply = form.send()
        assert reply.status_code < 500
        assert b"9" * 1001 not in reply.content
