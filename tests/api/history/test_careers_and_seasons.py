import json
from datetime import date

import pytest
from django.apps import apps
from django.contrib.admin.models import ADDITION, LogEntry
from django.core import serializers

from sueca_club.models import Player, PlayerRating, User


@pytest.fixture
def people(desk):
    names = ("Conceição Sá", "Rui", "Zé", "Céu", "São")
    return [desk.post("clubs/cafe/players/", {"name": name})["id"] for name in names]


def friendly(desk, a, b, *points):
    sides = {"players_a": [{"id": one} for one in a], "players_b": [{"id": one} for one in b]}
    match = desk.post("clubs/cafe/friendlies/", sides)
    return desk.hands(match, *points) if points else match


def night(event, *pairs):
    """Two pairs, of whom the first wins."""
    cup = event(0, {"rounds": 1})
    for pair in pairs:
        cup.enter(name="", players=[{"id": one} for one in pair])
    cup.play(1)
    return cup


def ladder(desk):
    return {row["player"]: (row["rating"], row["matches"]) for row in desk.all("clubs/cafe/ratings/")}


def test_a_career_adds_up_record_partners_and_head_to_head(desk, visitor, client, people, live_ratings):
    ana, rui, ze, ceu, sao = people
    friendly(desk, (ana, rui), (ze, ceu), 95, 95)
    friendly(desk, (ze, ceu), (ana, sao), 70, 100, 80)
    career = visitor.get(f"players/{ana}/career/")
    assert career["record"] == {
        "played": 2, "won": 1, "drawn": 0, "lost": 1, "average_points": 60.0, "riscas": 2, "bandeiras": 0,
    }  # fmt: skip
    assert [(one["name"], one["record"]["won"]) for one in career["partnerships"]] == [
        ("Conceição Sá & Rui", 1),
        ("Conceição Sá & São", 0),
    ]
    assert [(one["id"], one["record"]["played"]) for one in career["opponents"]] == [(ze, 2), (ceu, 2)]
    assert career["chart"][-1]["rating"] == ladder(desk)[ana][0]
    pair = career["partnerships"][0]["id"]
    assert [one["name"] for one in visitor.get(f"partnerships/{pair}/career/")["opponents"]] == ["Zé & Céu"]
    assert all(
        b"<polyline" in client.get(url).content for url in (f"/players/{ana}/", f"/partnerships/{pair}/")
    )


def test_friendlies_leave_the_ratings_when_the_club_says_so(desk, owner, people, live_ratings):
    friendly(desk, people[:2], people[2:4], 95, 95)
    rated = ladder(desk)
    owner.patch("clubs/cafe/", {"rates_friendlies": False})
    assert ladder(desk) == {}
    owner.patch("clubs/cafe/", {"rates_friendlies": True})
    assert (ladder(desk), len(rated)) == (rated, 4)


def test_the_inactive_are_tucked_away_until_asked_for(desk, client, people, live_ratings):
    friendly(desk, people[:2], people[2:4], 95, 95)
    PlayerRating.objects.filter(player=people[1]).update(last_played=date(2001, 1, 1))
    assert [b">Rui<" in client.get(f"/clubs/cafe/ratings/{query}").content for query in ("", "?all")] == [
        False,
        True,
    ]


def test_chances_show_only_before_play_and_only_if_the_club_wants_them(
    event, desk, owner, client, people, live_ratings
):
    friendly(desk, people[:2], people[2:4], 110, 110)
    cup = event(0)
    for pair in (people[:2], people[2:4]):
        cup.enter(players=[{"id": one} for one in pair])
    match = cup.type(1, cup.ids)["matches"][0]
    assert cup.round(1)["chances"] == {}
    owner.patch("clubs/cafe/", {"shows_chances": True})
    a, b = cup.round(1)["chances"][str(match["id"])]
    assert (a + b, a > b) == (100, True)
    assert f"in 100: {a}–{b}" in client.get(f"/{cup.home}").content.decode()
    desk.hand(match, 1, 70)
    assert cup.round(1)["chances"] == {}


def test_a_season_and_the_roll_of_honour_follow_the_tournaments_that_are_played_out(
    event, desk, rival, client, people
):
    ana, rui, ze, ceu, sao = people
    nights = [
        night(event, (ana, rui), (ze, ceu)),
        night(event, (ze, ceu), (ana, sao)),
        night(event, (ana, rui), (ze, ceu)),
    ]
    ids = [int(cup.home.split("/")[1]) for cup in (*nights, event(2))]
    body = {"name": "Winter", "points": [10, 4], "best_of": 2, "least_attendance": 2, "tournaments": ids}
    path = f"seasons/{desk.post('clubs/cafe/seasons/', body)['id']}/"

    def rows():
        return [(row["place"], row["name"], row["total"]) for row in desk.get(f"{path}table/")["rows"]]

    assert rows() == [
        (1, "Conceição Sá", 20),
        (1, "Rui", 20),
        (3, "Zé", 14),
        (3, "Céu", 14),
        (None, "São", 4),
    ]
    assert client.get(f"/{path}").content.count(b"<del>4</del>") == 3
    desk.patch(path, {"of_pairs": True, "best_of": None})
    assert rows() == [(1, "Conceição Sá & Rui", 20), (2, "Zé & Céu", 18), (None, "Conceição Sá & São", 4)]
    assert list(desk.patch(path, {"points": [1, 2]}, 400)["fields"]) == ["points"]
    assert rival.post("clubs/rivals/seasons/", body, 400)["code"] == "unknown_tournament"
    winners = [edition["places"][0]["name"] for edition in desk.all("clubs/cafe/honours/")]
    assert winners == ["Conceição Sá & Rui", "Zé & Céu", "Conceição Sá & Rui"]
    assert client.get("/clubs/cafe/honours/").content.count(b'class="champion"') == 3


def test_merging_gives_the_ratings_of_a_club_that_only_ever_had_one_record(event, desk, people, live_ratings):
    ana, rui, ze, ceu, twin = people
    control = [desk.post("clubs/cafe/players/", {"name": name})["id"] for name in "WXYZ"]
    for first, second, others in ((ana, twin, (rui, ze, ceu)), (control[0], control[0], control[1:])):
        friendly(desk, (first, others[0]), others[1:], 95, 95)
        night(event, (second, others[0]), others[1:])
    desk.post(f"players/{ana}/merge/", {"duplicate": twin}, 200)
    rated = ladder(desk)
    assert [rated[one] for one in (ana, rui, ze, ceu)] == [rated[one] for one in control]
    assert (twin in rated, len(desk.all("clubs/cafe/partnerships/"))) == (False, 4)
    assert desk.get(f"players/{ana}/career/")["record"]["won"] == 2


def test_two_who_sat_at_one_table_or_belong_to_two_clubs_cannot_be_merged(desk, rival, people):
    friendly(desk, people[:2], people[2:4])
    assert (
        desk.post(f"players/{people[0]}/merge/", {"duplicate": people[2]}, 409)["code"] == "different_people"
    )
    stranger = rival.post("clubs/rivals/players/", {"name": "Rui"})["id"]
    assert desk.post(f"players/{people[1]}/merge/", {"duplicate": stranger}, 400)["code"] == "unknown_player"


def test_anonymising_leaves_another_clubs_namesake_in_the_admins_history(desk, rival, people):
    namesake = rival.post("clubs/rivals/players/", {"name": "Rui"})["id"]
    both = Player.objects.filter(pk__in=[people[1], namesake])
    LogEntry.objects.log_actions(User.objects.first().pk, both, ADDITION)
    desk.post(f"players/{people[1]}/anonymise/", status=200)
    assert sorted(line.object_repr for line in LogEntry.objects.all()) == [f"Anonymous {people[1]}", "Rui"]


def test_anonymising_leaves_no_name_anywhere_in_the_database_and_keeps_the_results(
    event, desk, people, live_ratings
):
    ana, rui, ze, ceu, _ = people
    cup = night(event, (ana, rui), (ze, ceu))
    desk.patch(f"entries/{cup.ids[0]}/", {"name": "Os da CONCEICAO SA e do Rui"})
    desk.post(
        f"{cup.path}adjustments/", {"entry": cup.ids[0], "amount": -1, "reason": "Conceição Sá was late"}
    )
    cup.set_status(cup.ids[0], "withdrawn", "Mariazinha is ill")
    desk.patch(f"players/{ana}/", {"name": "Mariazinha"})
    desk.post(
        f"players/{ana}/merge/",
        {"duplicate": desk.post("clubs/cafe/players/", {"name": "Sãozita"})["id"]},
        200,
    )
    LogEntry.objects.log_actions(User.objects.get().pk, Player.objects.filter(pk=ana), ADDITION)
    before = ladder(desk), cup.order()

    assert desk.post(f"players/{ana}/anonymise/", status=200)["name"] == f"Anonymous {ana}"
    everything = [row for model in apps.get_models() for row in model.objects.all()]
    stored = json.dumps(json.loads(serializers.serialize("json", everything)), ensure_ascii=False).lower()
    assert [name for name in ("concei", "mariazinha", "sãozita", "saozita") if name in stored] == []
    assert cup.rows()[0]["name"] == f"Os da Anonymous {ana} e do Rui"
    assert (ladder(desk), cup.order()) == before
