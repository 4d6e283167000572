import pytest

from sueca_club.models import Hand, LogEntry
from tests.api.client import hand_path, holder_of


def points(sheet):
    return [hand["points_a"] for rubber in sheet["rubbers"] for hand in rubber["hands"]]


def games(sheet):
    return [rubber["games"] for rubber in sheet["rubbers"]]


def test_the_sheet_shows_games_carry_and_card_points(desk, visitor, table):
    match = table()
    written = desk.hands(match, 75, 95, 40, 60)

    assert visitor.sheet(match) == written
    assert (written["revision"], written["finished"], written["winner"]) == (0, False, None)
    assert written["card_points"] == [270, 210]
    [rubber] = written["rubbers"]
    assert (rubber["games"], rubber["carry"], rubber["winner"]) == ([3, 1], 1, None)
    assert [(hand["number"], hand["games"]) for hand in rubber["hands"]] == [
        (1, [1, 0]), (2, [2, 0]), (3, [0, 1]), (4, [0, 0]),
    ]  # fmt: skip
    assert [player["name"] for player in written["players_b"]] == ["Ana 2", "Rui 2"]


@pytest.mark.parametrize(
    ("body", "score", "card_points"),
    [
        ({"points_a": 120}, [2, 0], [120, 0]),
        ({"points_a": 0, "all_tricks": True}, [0, 4], [0, 120]),
        ({"points_a": 70, "points_b": 50}, [1, 0], [70, 50]),
        ({"revoke_by": "b"}, [4, 0], [120, 0]),
        ({"won_by": "a", "worth": "win"}, [1, 0], [0, 0]),
        ({"won_by": "b", "worth": "risca"}, [0, 2], [0, 0]),
        ({"won_by": "a", "worth": "bandeira"}, [4, 0], [0, 0]),
    ],
)
def test_every_way_of_telling_a_hand(desk, table, body, score, card_points):
    sheet = desk.hand(table(), 1, **body)
    assert (sheet["games"], sheet["card_points"]) == (score, card_points)
    assert sheet["card_points_missing"] == ("won_by" in body)


@pytest.mark.parametrize(
    ("rules", "hands", "rubbers", "winner"),
    [
        ("classic", [60, 95, 20, 20], [[3, 4]], "b"),
        ("simple", [60, 60, 60, 60, 95], [[5, 4]], "a"),
        ("mocas", [95, 95, 20, 20, 95, 95, 70, 95, 95], [[4, 0], [0, 4], [4, 0], [4, 0]], "a"),
        ("long_race", [20] * 8, [[0, 15]], "b"),
        ("card_points", [70, 50, 100, 20], [[0, 0]], None),
        ({"preset": "classic", "tie": "double", "games_to_win": 3}, [60, 20], [[0, 3]], "b"),
    ],
)
def test_each_preset_ends_where_its_rules_say(desk, table, rules, hands, rubbers, winner):
    match = table(rules)
    assert desk.hands(match, *hands[:-1])["finished"] is False
    sheet = desk.hand(match, len(hands), hands[-1])
    assert (games(sheet), sheet["finished"], sheet["winner"]) == (rubbers, True, winner)


def test_side_b_entering_its_own_points_is_not_taken_for_side_a(event, visitor):
    cup = event(2)
    a, b = cup.ids
    [match] = cup.type(1, [a, b])["matches"]
    cup.key(b).hand(match, 1, points_b=95)

    for view in (visitor.sheet(match), cup.round(1)["matches"][0]):
        assert (view["games"], view["card_points"]) == ([0, 2], [25, 95])
    cup.key(b).hand(match, 2, points_b=95)
    assert cup.figures("game_difference") == {b: 4, a: -4}


class TestOrderOfJudgement:
    def test_a_stranger_is_refused_even_with_a_key_seen_before(self, desk, visitor, rival, table):
        match = table()
        desk.hand(match, 1, 70, key="one")
        assert "match" not in visitor.hand(match, 1, 70, 401, key="one")
        assert "match" not in rival.hand(match, 1, 119, 403, key="one")

    def test_a_key_seen_before_outranks_an_old_revision_and_the_end(self, desk, table):
        match = table()
        sheet = desk.hand(match, 1, 70, key="one")
        desk.patch(hand_path(sheet, 1), {"points_a": 95})
        sheet = desk.hand(match, 2, 95)

        assert desk.hand(match, 1, 70, 200, key="one", revision=0) == sheet
        refusal = desk.hand(match, 1, 71, 409, key="one", revision=0)
        assert (refusal["code"], refusal["match"]) == ("key_reused", sheet)

    def test_a_struck_hand_that_is_sent_again_stays_struck(self, desk, table):
        match = table()
        desk.hands(match, 70, 50)
        desk.hand(match, 3, 80, key="phone")
        sheet = desk.hand(match, 3, 80, 200, key="other phone")
        desk.delete(hand_path(sheet, 3), 200)

        assert points(desk.hand(match, 3, 80, 200, key="other phone")) == [70, 50]
        desk.hand(match, 3, 40)
        assert points(desk.hand(match, 3, 80, 200, key="phone")) == [70, 50, 40]

    def test_an_old_revision_outranks_a_number_that_agrees(self, desk, table):
        match = table()
        sheet = desk.patch(hand_path(desk.hands(match, 70, 50), 2), {"points_a": 55})

        refusal = desk.hand(match, 1, 70, 409, revision=0)
        assert (refusal["code"], refusal["match"]) == ("stale_revision", sheet)
        assert desk.hand(match, 3, 70, revision=1)["revision"] == 1

    def test_a_number_already_taken_outranks_the_end(self, desk, table):
        match = table()
        sheet = desk.hands(match, 95, 95)
        assert desk.hand(match, 2, 95, 200) == sheet
        assert desk.hand(match, 2, 96, 409)["code"] == "hand_differs"

    def test_the_second_of_two_phones_that_disagree_gets_the_sheet(self, event):
        cup = event(2)
        [match] = cup.type(1, cup.ids)["matches"]
        one, other = map(cup.key, cup.ids)
        sheet = one.hands(match, 65, 70)

        refusal = other.hand(match, 2, 50, 409)
        assert refusal == {
            "code": "hand_differs",
            "detail": "Hand 2 was already entered with other values.",
            "match": sheet,
        }

    def test_a_hand_after_the_end_and_a_gap_are_conflicts(self, desk, table):
        match = table()
        sheet = desk.hand(match, 1, 95)
        refusal = desk.hand(match, 3, 70, 409)
        assert (refusal["detail"], refusal["match"]) == ("The next hand is number 2, not 3.", sheet)

        sheet = desk.hand(match, 2, 95)
        refusal = desk.hand(match, 3, 70, 409)
        assert (refusal["code"], refusal["match"]) == ("hand_after_end", sheet)
        assert Hand.objects.count() == 2

    def test_a_key_is_unique_only_in_its_match_and_kept_as_typed(self, desk, table):
        one, other = table(), table()
        desk.hand(one, 1, 70, key="ç" * 64)
        desk.hand(one, 2, 70, key=" ")
        assert points(desk.hand(other, 1, 50, key="ç" * 64)) == [50]

    def test_hands_queued_offline_arrive_once_and_in_order(self, desk, table):
        match = table()
        for status in (201, 200):
            for number, made in enumerate((70, 50, 80), 1):
                sheet = desk.hand(match, number, made, status, key=f"queued-{number}")
        assert points(sheet) == [70, 50, 80]


@pytest.mark.parametrize(
    ("body", "code", "field", "cause"),
    [
        ({"points_a": 119}, "impossible_points", "points_a", "1 or 119"),
        ({"points_b": 1}, "impossible_points", "points_b", "1 or 119"),
        ({"points_a": 121}, "points_out_of_range", "points_a", "not 121"),
        ({"points_a": 70, "points_b": 40}, "wrong_sum", "points_a", "70 and 40 make 110"),
        ({"points_a": 100, "all_tricks": True}, "all_tricks_needs_120", "all_tricks", "all 120"),
        ({"points_a": 70, "revoke_by": "a"}, "hand_unclear", "points_a", "one of these"),
        ({"won_by": "a"}, "hand_unclear", "won_by", "what it was worth"),
        ({"revoke_by": "c"}, "invalid", "revoke_by", "not a valid choice"),
        ({"points_a": 70.5}, "invalid", "points_a", "integer"),
        ({"points_a": True}, "invalid", "points_a", "integer"),
        ({"points_a": [70]}, "invalid", "points_a", "integer"),
        ({"points_a": 70, "key": "k" * 65}, "invalid", "key", "64 characters"),
        ({"points_a": 70, "number": 0}, "invalid", "number", "greater than or equal to 1"),
    ],
)
def test_a_bad_hand_is_refused_with_its_cause_and_stores_nothing(desk, table, body, code, field, cause):
    match, lines = table(), LogEntry.objects.count()
    refusal = desk.post(f"matches/{match['id']}/hands/", {"key": "k", "number": 1, **body}, 400)

    assert (refusal["code"], list(refusal["fields"])) == (code, [field])
    assert cause in refusal["detail"]
    assert LogEntry.objects.count() == lines
    assert points(desk.hand(match, 1, 70, key="k")) == [70]


@pytest.mark.parametrize("stage", [{"rules": "card_points"}, {"rank_by": ["points", "card_points"]}])
def test_a_stage_that_counts_card_points_needs_them(desk, table, stage):
    assert desk.hand(table(**stage), 1, None, 400, won_by="a", worth="win")["code"] == "card_points_required"


def test_correcting_and_striking_raise_the_revision_and_renumber(desk, table):
    match = table()
    sheet = desk.hands(match, 120, 50, 40)
    sheet = desk.patch(hand_path(sheet, 2), {"won_by": "b", "worth": "risca"})
    assert (sheet["revision"], sheet["games"]) == (1, [2, 3])
    sheet = desk.patch(hand_path(sheet, 2), {"worth": "win"})
    assert (sheet["revision"], sheet["games"]) == (2, [2, 2])

    path = hand_path(sheet, 1)
    sheet = desk.delete(path, 200)
    assert (sheet["revision"], points(sheet)) == (3, [None, 40])
    assert [hand["number"] for hand in sheet["rubbers"][0]["hands"]] == [1, 2]
    assert desk.delete(path, 200) == sheet
    desk.patch(path, {"points_a": 70}, 404)


def test_a_hand_is_reached_only_through_its_own_match(desk, table):
    hand = desk.hand(table(), 1, 70)["rubbers"][0]["hands"][0]
    path = f"matches/{table()['id']}/hands/{hand['id']}/"
    desk.patch(path, {"points_a": 50}, 404)
    desk.delete(path, 404)


def test_hands_beyond_a_corrected_end_are_kept_but_not_counted(desk, table):
    sheet = desk.hands(table(), 120, 50, 40)
    sheet = desk.patch(hand_path(sheet, 1), {"all_tricks": True})

    assert (sheet["winner"], sheet["games"], sheet["card_points"]) == ("a", [4, 0], [120, 0])
    assert [hand["counted"] for hand in sheet["rubbers"][0]["hands"]] == [True, False, False]


@pytest.mark.parametrize("number", [3, 4])
def test_a_reopened_rubber_is_completed_by_naming_it(desk, table, number):
    match = table("mocas")
    sheet = desk.patch(hand_path(desk.hands(match, 95, 95, 20), 2), {"points_a": 70})
    assert (games(sheet), sheet["reopened"]) == ([[3, 0], [0, 2]], [1])
    assert desk.hand(match, 4, 80, 409, rubber=3)["code"] == "rubber_not_open"

    sheet = desk.hand(match, number, 80, rubber=1)
    assert (games(sheet), sheet["reopened"], points(sheet)) == ([[4, 0], [0, 2]], [], [95, 70, 80, 20])


def test_a_table_takes_back_only_its_last_hand_and_only_until_the_next_draw(event):
    cup = event(2)
    [match] = cup.type(1, cup.ids)["matches"]
    phone = cup.key(cup.ids[0])
    sheet = phone.hands(match, 95, 95)
    phone.delete(hand_path(sheet, 1), 403)
    phone.patch(hand_path(sheet, 2), {"points_a": 70}, 403)
    assert points(phone.delete(hand_path(sheet, 2), 200)) == [95]

    sheet = phone.hand(match, 2, 100)
    cup.draw(2)
    phone.delete(hand_path(sheet, 2), 403)


def test_a_friendly_is_scored_with_a_key_of_its_own(scorer, desk, visitor, table, live_ratings):
    sides = {"players_a": [{"name": "Ana"}, {"name": "Rui"}], "players_b": [{"name": "Zé"}, {"name": "Céu"}]}
    friendly = scorer.post("clubs/cafe/friendlies/", {**sides, "rules": {"games_to_win": 2}})
    phone = holder_of(friendly)

    assert phone.get("me/")["match"] == friendly["id"]
    sheet = phone.hand(friendly, 1, 20)
    assert (sheet["a"], sheet["round"], sheet["name_b"], sheet["winner"]) == (None, None, "Zé & Céu", "b")
    phone.hand(table(), 1, 70, 403)
    [listed] = visitor.all("clubs/cafe/friendlies/")
    assert (listed["games"], "key" in listed) == ([0, 2], False)
    assert [row["name"] for row in visitor.all("clubs/cafe/ratings/")] == ["Zé", "Céu", "Ana", "Rui"]

    twice = {**sides, "players_b": sheet["players_a"], "players_a": sheet["players_a"]}
    assert desk.post("clubs/cafe/friendlies/", twice, 400)["code"] == "repeated_player"
