import pytest

TWO_RUBBERS = {"match_shape": "rubbers", "match_length": 2}


@pytest.mark.parametrize(
    ("rules", "body", "ending", "winner", "games", "card_points", "points"),
    [
        ("classic", {"games": [[4, 2]]}, "typed", "a", [4, 2], [0, 0], [2, 0]),
        ("classic", {"games": [[1, 4]], "card_points": [250, 350]}, "typed", "b", [1, 4], [250, 350], [0, 2]),
        ("simple", {"games": [[5, 4]]}, "typed", "a", [5, 4], [0, 0], [2, 0]),
        ("mocas", {"games": [[4, 0], [1, 4], [4, 3], [4, 2]]}, "typed", "a", [13, 9], [0, 0], [2, 0]),
        ("long_race", {"games": [[17, 9]]}, "typed", "a", [15, 9], [0, 0], [2, 0]),
        ("card_points", {"card_points": [214, 266]}, "typed", "b", [0, 0], [214, 266], [0, 2]),
        ("card_points", {"card_points": [240, 240]}, "typed", None, [0, 0], [240, 240], [1, 1]),
        (TWO_RUBBERS, {"games": [[4, 0], [3, 4]]}, "typed", None, [7, 4], [0, 0], [1, 1]),
        ("classic", {"no_show": "a"}, "walkover", "b", [0, 4], [0, 0], [0, 2]),
        ("card_points", {"no_show": "b"}, "walkover", "a", [0, 0], [240, 0], [2, 0]),
        ("classic", {"no_show": "both"}, "double_no_show", None, [0, 0], [0, 0], [0, 0]),
    ],
)
def test_every_kind_of_result(desk, table, rules, body, ending, winner, games, card_points, points):
    match = table(rules, rank_by=["points"])
    sheet = desk.result(match, **body)

    assert (sheet["finished"], sheet["ending"], sheet["winner"]) == (True, ending, winner)
    assert (sheet["games"], sheet["card_points"]) == (games, card_points)
    assert desk.result(match, **body) == sheet
    rows = {row["entry"]: row for row in desk.get(f"stages/{match['stage']}/standings/")["rows"]}
    assert [rows[match[side]]["measures"]["points"] for side in "ab"] == points


@pytest.mark.parametrize(
    ("rules", "body", "code", "cause"),
    [
        ("classic", {"games": [[5, 4]]}, "both_reached_target", "5–4 cannot happen"),
        ("classic", {"games": [[3, 2]]}, "rubber_unfinished", "must reach 4"),
        ("classic", {"games": [[4, 0], [4, 0]]}, "too_many_rubbers", "ended with rubber 1"),
        ("classic", {"card_points": [266, 214]}, "games_required", "decided on games"),
        ("mocas", {"games": [[4, 0]]}, "too_few_rubbers", "At 1–0 in rubbers"),
        ("card_points", {"card_points": [266, 215]}, "wrong_sum", "add up to 480"),
        ("classic", {"games": [4]}, "invalid", "Expected a list"),
        ("classic", {"games": [[4, -1]]}, "invalid", "games.0.1"),
        ("classic", {"games": [[4, 2]], "no_show": "a"}, "invalid", "Give a final score, or one of"),
        ("classic", {}, "invalid", "Give a final score, or one of"),
    ],
)
def test_an_impossible_result_is_refused_with_its_cause(desk, table, rules, body, code, cause):
    match = table(rules)
    before = desk.sheet(match)
    refusal = desk.result(match, 400, **body)

    assert (refusal["code"], len(refusal["fields"])) == (code, 1)
    assert cause in refusal["detail"]
    assert desk.sheet(match) == before


def test_an_overshoot_is_shown_as_typed_and_as_it_counts(desk, table):
    [rubber] = desk.result(table("long_race"), games=[[17, 9]])["rubbers"]
    assert (rubber["typed"], rubber["games"]) == ([17, 9], [15, 9])


def test_taking_a_result_back_lets_the_hands_count_again(desk, table):
    match = table()
    desk.hands(match, 95, 50)
    assert desk.result(match, games=[[0, 4]])["games"] == [0, 4]
    assert desk.hand(match, 3, 70, 409)["code"] == "hand_after_end"

    sheet = desk.delete(f"matches/{match['id']}/result/", 200)
    assert (sheet["finished"], sheet["ending"], sheet["games"]) == (False, "played", [2, 1])
    assert desk.get(f"stages/{match['stage']}/rounds/1/")["state"] == "published"


@pytest.mark.parametrize("body", [{"retired": "a"}, {"time_called": True}])
@pytest.mark.parametrize("typed_over", [False, True])
def test_a_match_played_to_its_end_cannot_be_cut_short(desk, table, body, typed_over):
    match = table()
    desk.hands(match, 95, 95)
    if typed_over:
        desk.result(match, games=[[4, 1]])
    assert desk.result(match, 409, **body)["detail"] == "This match was played to its end."


def test_a_level_knockout_match_plays_on_when_time_is_called(desk, table):
    match = table(format="knockout", rounds=None)
    desk.hands(match, 70, 50)
    assert desk.result(match, time_called=True)["finished"] is False
    sheet = desk.hand(match, 3, 50)
    assert (sheet["finished"], sheet["winner"], sheet["games"]) == (True, "b", [1, 2])


def test_a_drawn_knockout_match_needs_a_decider(desk, table):
    match = table("card_points", format="knockout", rounds=None)
    assert desk.result(match, 400, card_points=[240, 240])["code"] == "winner_needed"
    assert desk.hands(match, 70, 50, 70, 50)["finished"] is False
    assert desk.hand(match, 5, 61)["winner"] == "a"


def test_a_table_sends_a_slip_once_and_only_the_desk_changes_it(event, scorer):
    cup = event(2)
    a, b = cup.ids
    [match] = cup.type(1, [a, b])["matches"]
    cup.key(a).result(match, 403, no_show="b")
    cup.key(a).result(match, games=[[4, 0]])
    assert cup.key(b).result(match, 409, games=[[2, 4]])["code"] == "already_finished"
    cup.key(b).delete(f"matches/{match['id']}/result/", 403)

    assert scorer.result(match, 409, games=[[2, 4]], revision=0)["code"] == "stale_revision"
    scorer.result(match, games=[[2, 4]], revision=1)
    assert cup.figures("game_difference") == {b: 2, a: -2}
    logged = [(line["by_account"], line["by_entry"], line["after"]["games"]) for line in cup.log()[-2:]]
    assert logged == [(None, a, [[4, 0]]), ("sara", None, [[2, 4]])]
