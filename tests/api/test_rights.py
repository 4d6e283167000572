import pytest

from sueca_club.models import Match
from sueca_club.services.accounts import accounts
from tests.api.client import Caller, holder_of, table_of


@pytest.fixture
def cup(event):
    return event(4, players=2)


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
