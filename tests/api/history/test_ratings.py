import re
from datetime import date

import pytest

from engine.rating import Ratings
from engine.scoring import Hand
from sueca_club.access.rights import SITE
from sueca_club.services.history import ratings
from sueca_club.services.scoring import hands
from tests.api.client import hand_path

pytestmark = pytest.mark.usefixtures("live_ratings")
POINTS = (75, 40, 95, 66)


def expected(*rubbers):
    filter_ = Ratings()
    for points in rubbers:
        filter_.observe((1, 2), (3, 4), on=date(2026, 3, 6), points_a=points)
    return [(filter_.skill(player).rating, filter_.skill(player).uncertainty) for player in (1, 2, 3, 4)]


def rated(desk, match):
    rows = {row["player"]: (row["rating"], row["uncertainty"]) for row in desk.all("clubs/cafe/ratings/")}
    return [rows.get(player["id"]) for player in (*match["players_a"], *match["players_b"])]


def test_one_rubber_gives_the_same_change_however_it_is_entered(event, desk, table, club):
    sides = {f"players_{side}": [{"name": "Ana"}, {"name": "Rui"}] for side in "ab"}
    by_rest = [event(2, players=2).draw(1)["matches"][0], table(), desk.post("clubs/cafe/friendlies/", sides)]
    for match in by_rest:
        desk.hands(match, *POINTS)
    at_desk = table()
    for number, points in enumerate(POINTS, 1):
        hands.add_hand(at_desk["id"], SITE, Hand(points), key=str(number), number=number)
    ratings.update_ratings(club.pk)

    assert expected(POINTS)[0][0] == 1516
    assert [rated(desk, match) for match in (*by_rest, at_desk)] == [expected(POINTS)] * 4
    assert [row["rating"] for row in desk.all("clubs/cafe/ratings/partnerships/")] == [1516] * 4 + [1484] * 4


def test_a_correction_replays_everything_after_it(event, desk):
    cup = event(2, players=2)
    sheet = desk.hands(cup.type(1, cup.ids)["matches"][0], *POINTS)
    desk.hands(cup.type(2, cup.ids)["matches"][0], 20, 10)
    assert rated(desk, sheet) == expected(POINTS, (20, 10))

    desk.patch(hand_path(sheet, 3), {"points_a": 118})
    assert rated(desk, sheet) == expected((75, 40, 118, 66), (20, 10))
    desk.delete(hand_path(sheet, 4), 200)
    assert rated(desk, sheet) == expected((20, 10))


@pytest.mark.parametrize("absent", ["a", "both"])
def test_byes_walkovers_and_team_names_are_unrated(event, desk, absent):
    cup = event(4, players=2)
    a, b, c, d = cup.ids
    team = cup.enter(name="Os Ases", players=[])
    missed, played = cup.type(1, [a, b], [c, team], byes={d: "drawn"})["matches"]
    desk.hands(missed, *POINTS)
    desk.result(missed, no_show=absent)
    desk.hands(played, *POINTS)
    assert desk.all("clubs/cafe/ratings/") == []


def test_ratings_go_to_those_who_played(event, desk):
    cup = event(2, players=2)
    a = cup.ids[0]
    [first] = cup.type(1, cup.ids)["matches"]
    desk.hand(first, 1, 95)
    desk.patch(f"entries/{a}/", {"players": [cup.entries[a]["players"][0], {"name": "Zé"}]})
    desk.hand(first, 2, 95)
    cup.play(2, 3)
    played = {row["name"]: row["matches"] for row in desk.all("clubs/cafe/ratings/")}
    assert played == {"Ana 1": 3, "Rui 1": 1, "Zé": 2, "Ana 2": 3, "Rui 2": 3}


def test_equal_ratings_share_a_place_on_the_ladder(desk, table, client):
    desk.hands(table(), *POINTS)
    page = client.get("/clubs/cafe/ratings/").content.decode()
    assert re.findall(r'place">(\d+)<', page) == ["1", "1", "3", "3"]
