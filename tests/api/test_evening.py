from tests.api.client import seats


def test_one_organiser_runs_eight_pairs_from_names_alone(desk, visitor, live_ratings):
    stage = {"format": "swiss", "rounds": 3, "rules": "classic", "auto_draw": True}
    cup = desk.post("clubs/cafe/tournaments/", {"name": "Winter Cup", "stages": [stage]})
    path = f"stages/{cup['stages'][0]['id']}/"
    pairs = [{"players": [{"name": f"Ana {n}"}, {"name": f"Rui {n}"}]} for n in range(8)]
    ids = [desk.post(f"tournaments/{cup['id']}/entries/", pair)["id"] for pair in pairs]
    desk.post(f"{path}rounds/", {"number": 1, "publish": True}, 202)

    met = set()
    for number in (1, 2, 3):
        round_ = visitor.get(f"{path}rounds/{number}/")
        assert (round_["number"], round_["state"], round_["byes"]) == (number, "published", [])
        assert [match["table"] for match in round_["matches"]] == [1, 2, 3, 4]
        met |= set(map(frozenset, seats(round_)))
        for match in round_["matches"]:
            desk.hands(match, *[95 if match["a"] < match["b"] else 25] * 2)

    rows = visitor.get(f"{path}standings/")["rows"]
    assert len(met) == 12
    assert [row["measures"]["points"] for row in rows] == [6, 4, 4, 4, 2, 2, 2, 0]
    assert (rows[0]["place"], rows[0]["entry"], rows[0]["group"]) == (1, ids[0], None)
    assert list(rows[0]["measures"]) == ["points", "buchholz_cut1", "buchholz", "game_difference"]
    assert visitor.get(f"tournaments/{cup['id']}/places/")["final"] is True
    assert visitor.get("clubs/cafe/ratings/")["count"] == 16
