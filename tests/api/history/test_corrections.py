import pytest

from tests.api.client import hand_path, seats


@pytest.fixture
def bracket(event):
    """a beat b and c beat d, and the final is published."""
    cup = event(4, {"format": "knockout", "third_place": True})
    a, b, c, d = cup.ids
    semis = cup.type(1, [a, b], [c, d])["matches"]
    cup.finish(semis)
    return cup, semis[0], cup.draw(2)["matches"][0]


def test_a_corrected_semi_final_puts_the_right_pair_in_the_final(bracket, desk):
    cup, semi, _ = bracket
    a, b, c, d = cup.ids
    desk.win(semi, b)
    assert seats(cup.round(2)) == [(b, c), (a, d)]


def test_a_final_that_has_begun_is_set_aside_only_if_an_organiser_agrees(bracket, desk, scorer):
    cup, semi, final = bracket
    a, b, c, _ = cup.ids
    begun = desk.hands(final, 95, 50)
    assert desk.win(semi, b, status=409)["match"]["winner"] == "a"
    assert scorer.win(semi, b, status=409, query="?set_aside=true")["code"] == "next_match_begun"
    preview = desk.win(semi, b, query="?preview=true")
    assert preview["sets_aside"] is True
    assert preview["knock_on"][0] == {"action": "play_set_aside", "match": final["id"]}
    assert desk.sheet(final) == begun

    desk.win(semi, b, query="?set_aside=true")
    sheet = desk.sheet(final)
    assert (sheet["a"], sheet["b"], sheet["rubbers"][0]["hands"]) == (b, c, [])
    assert cup.key(c).hand(final, 3, 70, 409, revision=0)["code"] == "stale_revision"
    cup.key(a).hand(final, 1, 70, 403)

    cup.undo("result_corrected")
    assert desk.sheet(final) | {"revision": 0, "version": begun["version"]} == begun


def test_a_draft_that_was_swapped_still_follows_corrections(event, desk):
    cup = event(8, {"format": "knockout"})
    a, b, c, d, e, f, g, h = cup.ids
    quarters = cup.type(1, [a, b], [c, d], [e, f], [g, h])["matches"]
    cup.finish(quarters)
    semis = cup.type(2, [a, c], [e, g])["matches"]
    cup.finish(semis)
    cup.draw(3, publish=False)
    desk.win(quarters[0], b, query="?set_aside=true")
    cup.swap(3, a, e)
    desk.win(desk.sheet(semis[0]), b)
    assert seats(cup.publish(3)) == [(e, b)]


def test_an_old_result_is_flipped_in_round_four(event, desk, live_ratings):
    cup = event(6, {"rounds": 4}, players=2)
    match = cup.play(1, 2, 3)[0]["matches"][0]
    cup.draw(4)
    winner, loser = sorted((match["a"], match["b"]))

    def ratings():
        by_player = {row["player"]: row["rating"] for row in desk.all("clubs/cafe/ratings/")}
        return [by_player[cup.entries[entry]["players"][0]["id"]] for entry in (winner, loser)]

    draws, points, rated = [seats(cup.round(n)) for n in (1, 2, 3, 4)], cup.figures(), ratings()
    moves = desk.win(match, loser, query="?preview=true")["moves"]
    assert (cup.figures(), ratings(), cup.log("result_corrected")) == (points, rated, [])
    before = {entry: place for place, entry in cup.order()}
    desk.win(match, loser)

    after = {entry: place for place, entry in cup.order()}
    flipped = points | {winner: points[winner] - 2, loser: points[loser] + 2}
    assert cup.figures() == flipped
    assert {move["entry"]: (move["place"], move["figure"]) for move in moves} == {
        entry: ([before[entry], after[entry]], [points[entry], flipped[entry]])
        for entry in cup.ids
        if before[entry] != after[entry] or entry in (winner, loser)
    }
    assert [seats(cup.round(n)) for n in (1, 2, 3, 4)] == draws
    assert ratings()[0] < rated[0]
    assert ratings()[1] > rated[1]
    [line] = cup.log("result_corrected")
    assert (line["by_account"], line["match"]) == ("olga", match["id"])
    assert sorted(line["before"]["games"] + line["after"]["games"]) == [[0, 4], [4, 0]]


def test_a_preview_names_the_stage_that_was_drawn_from_the_old_places(event, desk):
    league = event(
        3, {"format": "round_robin"}, {"format": "knockout", "qualifiers": {"stage": 1, "places": [1, 2]}}
    )
    a, b, c = league.ids
    league.play(1, 2, 3)
    final = league.stages[1]
    final.draw(1, publish=False)
    match = next(match for match in league.matches() if a not in (match["a"], match["b"]))
    assert desk.win(match, c, query="?preview=true")["already_drawn"] == [final.id]

    desk.win(match, c)
    assert final.publish(1, 409)["code"] == "draft_outdated"
    assert seats(final.draw(1, again=True)) == [(a, c)]
    desk.win(match, b)
    assert seats(final.round(1)) == [(a, c)]


def test_a_preview_of_an_undone_setting_uses_the_old_setting(event):
    cup = event(2)
    cup.play(1)
    cup.change(points={"win": 5})
    assert cup.undo("stage_changed", status=200, query="?preview=true")["moves"] == [
        {"stage": cup.id, "entry": cup.ids[0], "place": [1, 1], "figure": [5, 2]}
    ]


def test_the_log_shows_who_did_what(event, scorer, desk):
    cup = event(2)
    a = cup.ids[0]
    [match] = cup.draw(1)["matches"]
    sheet = scorer.patch(hand_path(cup.key(a).hand(match, 1, 70), 1), {"points_a": 50})
    desk.delete(hand_path(sheet, 1), 200)

    assert [
        (line["action"], line["by_account"] or line["by_entry"], line["before"], line["after"])
        for line in cup.log()
    ] == [
        ("tournament_created", "olga", None, None),
        ("entry_added", "olga", None, None),
        ("entry_added", "olga", None, None),
        ("draw_asked", "olga", None, None),
        ("round_drawn", None, None, {"seed": 1}),
        ("round_published", "olga", None, None),
        ("hand_added", a, None, {"points_a": 70}),
        ("hand_corrected", "sara", {"points_a": 70}, {"points_a": 50}),
        ("hand_struck", "olga", {"points_a": 50}, None),
    ]
    assert desk.all("clubs/cafe/log/")[-1]["action"] == "club_created"
    assert cup.undo("round_drawn", status=409)["code"] == "cannot_undo"


CHANGES = {
    "hand_added": lambda cup, one, two: cup.desk.hand(one, 3, 95),
    "hand_corrected": lambda cup, one, two: cup.desk.patch(hand_path(one, 1), {"revoke_by": "a"}),
    "hand_struck": lambda cup, one, two: cup.desk.delete(hand_path(one, 1), 200),
    "result_set": lambda cup, one, two: cup.desk.result(one, games=[[1, 4]]),
    "match_moved": lambda cup, one, two: cup.desk.patch(f"matches/{one['id']}/", {"date": "2026-05-01"}),
    "status_changed": lambda cup, one, two: cup.set_status(one["a"], "disqualified", "Signalling"),
    "entry_changed": lambda cup, one, two: cup.desk.patch(
        f"entries/{two['a']}/", {"name": "Ases", "avoid": [one["a"]]}
    ),
    "substitution": lambda cup, one, two: cup.desk.patch(
        f"entries/{two['a']}/", {"players": [{"name": "Zé"}, {"name": "Céu"}]}
    ),
    "entry_added": lambda cup, one, two: cup.enter(),
    "entry_removed": lambda cup, one, two: cup.desk.delete(f"entries/{cup.ids[-1]}/"),
    "absence_set": lambda cup, one, two: cup.absent(cup.ids[-1], 1, "excused"),
    "stage_changed": lambda cup, one, two: cup.change(rounds=5, rank_by=["wins"]),
    "seats_swapped": lambda cup, one, two: cup.swap(1, two["a"], two["b"]),
    "adjustment_made": lambda cup, one, two: cup.desk.post(
        f"{cup.path}adjustments/", {"entry": one["a"], "amount": 1, "reason": "Fair play"}
    ),
    "play_off_recorded": lambda cup, one, two: cup.desk.post(f"{cup.path}play-offs/", {"order": [two["b"]]}),
}


@pytest.mark.parametrize("action", CHANGES)
def test_each_change_is_undone_from_the_log(event, desk, action):
    cup = event(5, players=2)
    one, two = cup.type(1, cup.ids[:2], cup.ids[2:4])["matches"]
    one = desk.hands(one, 95, 50)

    def everything():
        sheets = [desk.sheet(match) | {"revision": 0, "version": 0} for match in cup.matches()]
        return sheets, cup.rows(), desk.get(cup.home), desk.all(f"{cup.home}entries/")

    before = everything()
    CHANGES[action](cup, one, two)
    assert everything() != before
    cup.undo(action)
    assert everything() == before


def test_an_undo_is_itself_undone(event, desk):
    cup = event(2)
    [match] = cup.draw(1)["matches"]
    desk.hand(match, 1, 95)
    games = []
    for action in ("hand_added", "hand_struck", "hand_restored"):
        cup.undo(action)
        games.append(desk.sheet(match)["games"])
    assert games == [[0, 0], [2, 0], [0, 0]]


def test_an_undo_never_overwrites_later_work(event, desk):
    cup = event(2)
    [match] = cup.draw(1)["matches"]
    desk.patch(hand_path(desk.hand(match, 1, 95), 1), {"points_a": 70})
    desk.result(match, games=[[4, 1]])
    desk.result(match, games=[[4, 2]])
    for action in ("hand_added", "result_set"):
        assert cup.undo(action, status=409)["code"] == "changed_since"
    assert cup.undo("round_published", status=409)["code"] == "round_begun"


def test_an_undo_never_gives_old_play_to_pairs_who_were_swapped_in(event, desk):
    cup = event(4)
    a, b, c, d = cup.ids
    match = cup.type(1, [a, b], [c, d])["matches"][0]
    desk.delete(hand_path(desk.hand(match, 1, 95), 1), 200)
    desk.result(match, games=[[4, 1]])
    desk.delete(f"matches/{match['id']}/result/", 200)
    cup.swap(1, a, c)
    for action in ("hand_struck", "result_corrected"):
        assert cup.undo(action, status=409)["code"] == "changed_since"


def test_a_forfeit_brought_back_by_an_undo_still_ends_with_the_withdrawal(event, desk):
    cup = event(2)
    [match] = cup.draw(1)["matches"]
    cup.set_status(match["a"], "withdrawn")
    desk.result(match, games=[[4, 1]])
    cup.undo("result_corrected")
    assert desk.sheet(match)["ending"] == "walkover"
    cup.set_status(match["a"], "active")
    assert desk.sheet(match)["finished"] is False


def test_undoing_a_change_of_format_brings_back_every_setting(event, desk):
    cup = event(0, {"rounds": 4, "seeded": True})
    before = desk.get(cup.path)
    cup.change(format="knockout")
    cup.undo("stage_changed")
    assert desk.get(cup.path) == before
