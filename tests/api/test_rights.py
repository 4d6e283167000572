import re

import pytest

from sueca_club.api.urls import ROUTES
from sueca_club.models import LogEntry, Match, Role, User
from sueca_club.services import accounts
from tests.api.client import Caller, holder_of, table_of

METHODS = ("get", "post", "put", "patch", "delete")
OF_NO_CLUB = ("me/", "pad/", "tokens/", "tokens/<int:id>/", "clubs/")
FOR_ANYONE = ("post", "tournaments/<int:id>/sign-ups/")
# Every other read is public, and every other write is for organisers.
NEEDS = {
    ("get", "clubs/<slug:slug>/players/"): Role.SCORER,
    ("get", "clubs/<slug:slug>/partnerships/"): Role.SCORER,
    ("post", "clubs/<slug:slug>/friendlies/"): Role.SCORER,
    ("post", "matches/<int:id>/hands/"): Role.SCORER,
    ("patch", "matches/<int:id>/hands/<int:hand_id>/"): Role.SCORER,
    ("delete", "matches/<int:id>/hands/<int:hand_id>/"): Role.SCORER,
    ("put", "matches/<int:id>/result/"): Role.SCORER,
    ("delete", "matches/<int:id>/result/"): Role.SCORER,
    ("post", "matches/<int:id>/confirm/"): Role.SCORER,
    ("post", "matches/<int:id>/dispute/"): Role.SCORER,
    ("delete", "matches/<int:id>/dispute/"): Role.SCORER,
    ("post", "matches/<int:id>/dispute/accept/"): Role.SCORER,
    ("get", "clubs/<slug:slug>/log/"): Role.ORGANISER,
    ("get", "tournaments/<int:id>/log/"): Role.ORGANISER,
    ("get", "tournaments/<int:id>/sign-ups/"): Role.ORGANISER,
    ("get", "tournaments/<int:id>/door/"): Role.ORGANISER,
    ("get", "tournaments/<int:id>/door/entries/"): Role.ORGANISER,
    ("patch", "clubs/<slug:slug>/"): Role.OWNER,
    ("get", "clubs/<slug:slug>/staff/"): Role.OWNER,
    ("post", "clubs/<slug:slug>/staff/"): Role.OWNER,
    ("put", "clubs/<slug:slug>/staff/<int:id>/"): Role.OWNER,
    ("delete", "clubs/<slug:slug>/staff/<int:id>/"): Role.OWNER,
}


@pytest.fixture
def cup(event):
    return event(4, players=2)


@pytest.fixture
def calls(cup, desk):
    """Every method of every route, on records that exist, with the role that it needs."""
    a, b, c, d = cup.ids
    match = cup.type(1, [a, b], [c, d])["matches"][0]
    desk.patch(cup.home, {"takes_sign_ups": True})
    ids = {
        "sign-ups": desk.post(f"{cup.home}sign-ups/", {"players": ["Eva", "Ivo"]})["id"],
        "play-offs": desk.post(f"{cup.path}play-offs/", {"order": [a]})["id"],
        "adjustments": desk.post(f"{cup.path}adjustments/", {"entry": d, "amount": -1, "reason": "Late"})[
            "id"
        ],
        "hand_id": desk.hand(match, 1, 70)["rubbers"][0]["hands"][0]["id"],
        "clubs": User.objects.get(username="olga").pk,
        "players": match["players_a"][0]["id"],
        "tournaments": cup.entries[a]["tournament"],
        "entries": a,
        "entry_id": a,
        "stages": cup.id,
        "number": 1,
        "matches": match["id"],
        "partnerships": desk.all("clubs/cafe/partnerships/")[0]["id"],
        "seasons": desk.post("clubs/cafe/seasons/", {"name": "Winter"})["id"],
        "log": cup.log()[-1]["id"],
    }

    def path_of(route):
        known = {**ids, "slug": "cafe", "id": ids[route.split("/")[0]]}
        return re.sub(r"<\w+:(\w+)>", lambda name: str(known[name[1]]), route)

    return [
        (method, path_of(route), NEEDS.get((method, route), None if method == "get" else Role.ORGANISER))
        for route, view in ROUTES.items()
        for method in METHODS
        if hasattr(view, method) and route not in OF_NO_CLUB and (method, route) != FOR_ANYONE
    ]


def test_outsiders_read_what_is_public_and_change_nothing(calls, cup, visitor, rival):
    lines = LogEntry.objects.count()
    for caller, refused in ((visitor, 401), (rival, 403), (cup.key(cup.ids[3]), 403)):
        for method, path, role in calls:
            assert caller.send(method, path).status_code == (refused if role else 200), (method, path)
    assert LogEntry.objects.count() == lines


@pytest.mark.parametrize("held", Role)
def test_each_role_reaches_its_own_routes_and_no_higher(calls, staff, held):
    caller = staff("someone", held)
    for method, path, role in calls:
        allowed = role is None or Role.values.index(role) <= Role.values.index(held)
        assert (caller.send(method, path).status_code != 403) == allowed, (method, path)


def test_a_private_club_does_not_exist_for_outsiders(calls, cup, owner, scorer, visitor, rival):
    owner.patch("clubs/cafe/", {"public": False})
    for method, path, role in calls:
        assert rival.send(method, path).status_code == 404, (method, path)
        assert visitor.send(method, path).status_code == (401 if role else 404), (method, path)
        if role is None:
            cup.key(cup.ids[3]).get(path)
    assert [club["slug"] for club in visitor.all("clubs/")] == ["rivals"]
    assert [club["slug"] for club in scorer.all("clubs/")] == ["cafe", "rivals"]


def test_a_draft_is_in_no_reply_but_an_organisers(event, desk, scorer, visitor, rival):
    cup = event(5)
    cup.play(1)
    views = ("", "rounds/", "standings/", "standings/?after=2", "crosstable/", f"standings/{cup.ids[4]}/")
    paths = [*(cup.path + view for view in views), cup.home, f"{cup.home}places/", f"{cup.home}entries/"]
    before = [visitor.get(path) for path in paths]
    match = cup.draw(2, publish=False)["matches"][0]

    assert [visitor.get(path) for path in paths] == before
    for caller in (visitor, scorer, rival, cup.key(match["a"])):
        caller.get(f"{cup.path}rounds/2/", 404)
        caller.get(f"matches/{match['id']}/", 404)
        caller.hand(match, 1, 70, 401 if caller is visitor else 404)
    assert cup.key(match["a"]).get("me/")["match"] is None
    assert desk.hand(match, 1, 70, 409)["code"] == "round_not_published"
    assert not Match.objects.get(pk=match["id"]).begun


def test_keys_and_private_notes_are_shown_to_staff_alone(cup, scorer, visitor, rival):
    a = cup.ids[0]
    cup.set_status(a, "disqualified", "Signalling")
    assert scorer.get(f"entries/{a}/")["key"] == cup.entries[a]["key"]
    for caller in (visitor, rival, cup.key(a)):
        for entry in (caller.get(f"entries/{a}/"), caller.all(f"{cup.home}entries/")[0]):
            assert set(entry) & {"key", "reason", "avoid", "seed", "fixed_table", "status"} == {"status"}


def test_a_replaced_key_stops_working(cup, desk):
    a = cup.ids[0]
    match = table_of(cup.draw(1), a)
    renewed = desk.post(f"entries/{a}/key/", status=200)
    cup.key(a).hand(match, 1, 70, 401)
    assert holder_of(renewed).get("me/")["match"] == match["id"]


def test_a_key_scores_a_league_match_only_when_it_is_due(event, desk):
    league = event(4, {"format": "round_robin"})
    a = league.ids[0]
    league.draw(1)
    second, third = (table_of(league.round(number), a) for number in (2, 3))
    league.key(a).hand(second, 1, 70, 403)
    desk.patch(f"matches/{second['id']}/", {"date": "2020-01-01"})
    desk.patch(f"matches/{third['id']}/", {"date": "2999-01-01"})
    league.key(a).hand(second, 1, 70)
    league.key(a).hand(third, 1, 70, 403)


def test_one_club_cannot_use_anothers_records(cup, desk, rival):
    stranger = rival.post("clubs/rivals/players/", {"name": "Quim"})
    refusal = desk.post(f"{cup.home}entries/", {"players": [stranger, {"name": "Zé"}]}, 400)
    assert refusal["code"] == "unknown_player"
    assert "Quim" not in refusal["detail"]

    theirs = rival.post("clubs/rivals/tournaments/", {"name": "Cup", "stages": [{}]})
    entry = rival.post(f"tournaments/{theirs['id']}/entries/", {"name": "Secret"})["id"]
    assert cup.type(1, [entry, entry], status=400)["code"] == "not_in_stage"
    assert cup.absent(entry, 1, status=400)["code"] == "not_in_stage"
    assert desk.patch(f"entries/{cup.ids[0]}/", {"avoid": [entry]}, 400)["code"] == "unknown_entry"


def test_an_owner_adds_staff_who_then_get_and_revoke_a_token(owner, visitor):
    sign_in = {"username": "nuno", "password": "three aces of cups"}
    assert (
        owner.post("clubs/cafe/staff/", {**sign_in, "password": "123", "role": "scorer"}, 400)["code"]
        == "weak_password"
    )
    added = owner.post("clubs/cafe/staff/", {**sign_in, "role": "scorer"})
    visitor.post("tokens/", {**sign_in, "password": "wrong"}, 401)
    token = visitor.post("tokens/", {**sign_in, "name": "Phone"})
    nuno = Caller(f"Token {token['token']}")

    owner.put(f"clubs/cafe/staff/{added['id']}/", {"role": "organiser"})
    assert nuno.get("me/")["roles"] == [{"club": "cafe", "role": "organiser"}]
    assert [sorted(row) for row in nuno.all("tokens/")] == [["created_at", "id", "name"]]
    owner.delete(f"tokens/{token['id']}/", 404)
    nuno.delete(f"tokens/{token['id']}/")
    nuno.get("me/", 401)


def test_a_club_keeps_an_owner(owner):
    [row] = owner.all("clubs/cafe/staff/")
    assert owner.delete(f"clubs/cafe/staff/{row['id']}/", 409)["code"] == "last_owner"


def test_only_the_sites_owner_makes_clubs(owner):
    owner.post("clubs/", {"name": "São João"}, 403)
    root = Caller(f"Token {accounts.issue_token(accounts.create_account('root', None, owns_site=True))[1]}")
    assert [root.post("clubs/", {"name": "São João"})["slug"] for _ in range(2)] == ["sao-joao", "sao-joao-2"]
    assert list(root.post("clubs/", {"name": "Other", "slug": "cafe"}, 400)["fields"]) == ["slug"]
    assert root.patch("clubs/cafe/", {"time_zone": "Mars"}, 400)["code"] == "unknown_time_zone"
