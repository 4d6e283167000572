"""Drivers that use REST as another program would. Every reply is checked against the OpenAPI schema."""

import json
from functools import cache
from itertools import count

from django.test import Client, TestCase
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft202012Validator

ROOT = "/api/v1/"
_keys = count(1)


@cache
def schema():
    return json.loads(json.dumps(SchemaGenerator().get_schema(public=True), default=str))


def _strict(node):
    """OpenAPI 3.0 as JSON Schema, with no room for a field that is not declared."""
    if isinstance(node, list):
        return list(map(_strict, node))
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return _strict(schema()["components"]["schemas"][node["$ref"].rpartition("/")[2]])
    node = {name: _strict(value) for name, value in node.items()}
    if "properties" in node:
        node.setdefault("additionalProperties", False)
        node["required"] = [n for n in node.get("required", ()) if not node["properties"][n].get("writeOnly")]
    return {"anyOf": [{"type": "null"}, node]} if node.pop("nullable", False) else node


def template_of(route):
    return "/" + route.replace("<int:", "{").replace("<slug:", "{").replace(">", "}")


@cache
def _validator(route, method, status):
    replies = schema()["paths"][template_of(route)][method]["responses"]
    declared = replies["4XX"] if status >= 400 and str(status) not in replies else replies[str(status)]
    content = declared.get("content")
    return Draft202012Validator(
        _strict(content["application/json"]["schema"]) if content else {"type": "null"}
    )


class Caller:
    def __init__(self, authorization=None):
        self._client = Client(headers={"Authorization": authorization} if authorization else {})
        self.checks_schema = True

    def send(self, method, path, body=None, *, raw=None, content_type="application/json", **more):
        data = raw if raw is not None else "" if body is None else json.dumps(body)
        with TestCase.captureOnCommitCallbacks(execute=True):
            reply = self._client.generic(method.upper(), ROOT + path, data, content_type, **more)
        if reply.status_code == 200 and (kind := reply["Content-Type"].split(";")[0]) != "application/json":
            declared = schema()["paths"][template_of(reply.resolver_match.route)][method]["responses"]
            assert kind in declared["200"]["content"]
            reply.body = reply.getvalue()
            return reply
        reply.body = json.loads(reply.content) if reply.content else None
        if self.checks_schema and reply.status_code != 405 and reply.resolver_match.route != ROOT[1:]:
            _validator(reply.resolver_match.route, method, reply.status_code).validate(reply.body)
        return reply

    def expect(self, status, method, path, body=None, **how):
        reply = self.send(method, path, body, **how)
        assert reply.status_code == status, reply.body
        return reply.body

    def get(self, path, status=200):
        return self.expect(status, "get", path)

    def post(self, path, body=None, status=201):
        return self.expect(status, "post", path, body)

    def put(self, path, body=None, status=200):
        return self.expect(status, "put", path, body)

    def patch(self, path, body=None, status=200):
        return self.expect(status, "patch", path, body)

    def delete(self, path, status=204):
        return self.expect(status, "delete", path)

    def all(self, path):
        return self.get(f"{path}?page_size=1000")["results"]

    def sheet(self, match):
        return self.get(f"matches/{match['id']}/")

    def hand(self, match, number, points_a=None, status=201, **more):
        points = {} if points_a is None else {"points_a": points_a}
        body = {"key": f"k{next(_keys)}", "number": number, **points, **more}
        return self.post(f"matches/{match['id']}/hands/", body, status)

    def hands(self, match, *points, first=1):
        return [self.hand(match, number, one) for number, one in enumerate(points, first)][-1]

    def result(self, match, status=200, query="", **body):
        return self.put(f"matches/{match['id']}/result/{query}", body, status)

    def win(self, match, entry, games=(4, 0), **how):
        return self.result(match, games=[games if entry in match["entries_a"] else games[::-1]], **how)


def holder_of(record):
    return Caller(f"Entry {record['key']}")


def seats(round_):
    return [(match["a"], match["b"]) for match in round_["matches"]]


def meetings(round_):
    return set(map(frozenset, seats(round_)))


def table_of(round_, entry):
    return next(match for match in round_["matches"] if entry in (*match["entries_a"], *match["entries_b"]))


def hand_path(sheet, number):
    hand = next(h for rubber in sheet["rubbers"] for h in rubber["hands"] if h["number"] == number)
    return f"matches/{sheet['id']}/hands/{hand['id']}/"


class Stage:
    def __init__(self, desk, stage_id):
        self.desk, self.id, self.path = desk, stage_id, f"stages/{stage_id}/"

    def ask(self, number, status=202, **how):
        return self.desk.post(f"{self.path}rounds/", {"number": number, **how}, status)

    def round(self, number):
        return self.desk.get(f"{self.path}rounds/{number}/")

    def draw(self, number, publish=True, **how):
        self.ask(number, publish=publish, **{"seed": number, **how})
        return self.round(number)

    def type(self, number, *tables, byes=None, publish=True, status=202):
        byes = [{"entry": entry, "kind": kind} for entry, kind in (byes or {}).items()]
        return self.ask(number, status, publish=publish, tables=tables, byes=byes)

    def states(self):
        return [round_["state"] for round_ in self.desk.all(f"{self.path}rounds/")]

    def matches(self):
        return [m for number in range(1, len(self.states()) + 1) for m in self.round(number)["matches"]]

    def finish(self, matches, games=(4, 0)):
        """The side with the earliest entry wins each match that is still open."""
        for match in matches:
            if not match["finished"]:
                self.desk.win(match, min(*match["entries_a"], *match["entries_b"]), games)

    def play(self, *numbers, games=(4, 0)):
        rounds = []
        for number in numbers:
            rounds.append(self.draw(number))
            self.finish(rounds[-1]["matches"], games)
        return rounds

    def swap(self, number, one, other, status=200):
        return self.desk.post(f"{self.path}rounds/{number}/swap/", {"entries": [one, other]}, status)

    def publish(self, number, status=200):
        return self.desk.post(f"{self.path}rounds/{number}/publish/", status=status)

    def take_back(self, number, status=204):
        return self.desk.delete(f"{self.path}rounds/{number}/", status)

    def absent(self, entry, number, kind="absent", status=204):
        return self.desk.put(f"{self.path}absences/", {"entry": entry, "round": number, "kind": kind}, status)

    def change(self, status=200, **settings):
        return self.desk.patch(self.path, settings, status)

    def rows(self, query=""):
        return self.desk.get(f"{self.path}standings/{query}")["rows"]

    def figures(self, measure="points", query=""):
        return {row["entry"]: row["measures"][measure] for row in self.rows(query)}

    def order(self):
        return [(row["place"], row["entry"]) for row in self.rows()]

    @property
    def finished(self):
        return self.desk.get(self.path)["finished"]


class Event(Stage):
    """A tournament, which also stands for its first stage."""

    def __init__(self, desk, size, *stages, players=0, club="cafe"):
        made = desk.post(f"clubs/{club}/tournaments/", {"name": "Cup", "stages": stages or [{"rounds": 3}]})
        self.stages = [Stage(desk, stage["id"]) for stage in made["stages"]]
        super().__init__(desk, self.stages[0].id)
        self.home, self.players, self.entries = f"tournaments/{made['id']}/", players, {}
        for _ in range(size):
            self.enter()

    @property
    def ids(self):
        return list(self.entries)

    def enter(self, **details):
        n = len(self.entries) + 1
        named = [{"name": f"{name} {n}"} for name in ("Ana", "Rui")[: self.players]]
        body = {"players": named} if named else {"name": f"Team {n}"}
        entry = self.desk.post(f"{self.home}entries/", body | details)
        self.entries[entry["id"]] = entry
        return entry["id"]

    def key(self, entry):
        return holder_of(self.entries[entry])

    def set_status(self, entry, state, reason="", status=200, query=""):
        return self.desk.put(f"entries/{entry}/status/{query}", {"status": state, "reason": reason}, status)

    def places(self):
        return [(row["place"], row["entry"]) for row in self.desk.get(f"{self.home}places/")["rows"]]

    def log(self, *actions):
        """Oldest first."""
        lines = reversed(self.desk.all(f"{self.home}log/"))
        return [line for line in lines if not actions or line["action"] in actions]

    def undo(self, action, which=-1, status=204, query=""):
        return self.desk.post(f"log/{self.log(action)[which]['id']}/undo/{query}", status=status)
