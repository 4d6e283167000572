import pytest

from tests.api import andrinense
from tests.engine.test_tiebreaks import AWAY, EXERCISE, MEASURES


@pytest.mark.parametrize("stage", [{"format": "swiss", "rounds": 15}, {"format": "round_robin"}])
def test_a_real_league_typed_in_gives_its_totals(event, desk, long_event, stage):
    league = event(0, {**stage, "rules": "card_points"})
    ids = {name: league.enter(name=name) for name in sorted(andrinense.TOTALS)}
    for number, line in enumerate(andrinense.ROUNDS, 1):
        slips = line.split()
        round_ = league.type(number, *([ids[slip[0]], ids[slip[1]]] for slip in slips))
        for match, slip in zip(round_["matches"], slips, strict=True):
            desk.result(match, card_points=[int(slip[2:]), 480 - int(slip[2:])])

    rows = league.rows()
    assert [(row["name"], row["measures"]["card_points"]) for row in rows] == list(andrinense.TOTALS.items())
    assert [(row["name"], row["wins"]) for row in rows[4:6]] == [("C", 7), ("L", 10)]
    assert league.finished


def test_the_fide_exercise_typed_in_comes_out_exactly(event, desk):
    cup = event(16, {"rounds": 5, "rules": "card_points", "rank_by": ["points", *MEASURES]})
    ids = dict(enumerate(cup.ids, 1))
    slips = {"W": [300, 180], "D": [240, 240], "L": [180, 300]}
    results = {"+": {"no_show": "b"}, "-": {"no_show": "a"}} | {n: {"card_points": slips[n]} for n in slips}
    for number in range(1, 6):
        cells = {n: line[0].split()[number - 1] for n, line in EXERCISE.items()}
        byes = {ids[n]: AWAY[cell] for n, cell in cells.items() if cell in AWAY}
        played = {n: cell for n, cell in cells.items() if cell not in AWAY and n < int(cell[1:])}
        round_ = cup.type(number, *([ids[n], ids[int(cell[1:])]] for n, cell in played.items()), byes=byes)
        for match, cell in zip(round_["matches"], played.values(), strict=True):
            desk.result(match, **results[cell[0]])

    figures = {row["entry"]: tuple(row["measures"][name] for name in MEASURES) for row in cup.rows()}
    assert figures == {ids[n]: line[1:] for n, line in EXERCISE.items()}
    working = {one["measure"]: one for one in desk.get(f"{cup.path}standings/{ids[6]}/")["working"]}
    terms = [(term["round"], term["value"], term["dummy"]) for term in working["buchholz"]["terms"]]
    assert terms == [(1, 4, False), (2, 7, False), (3, 5, True), (4, 2, False), (5, 5, False)]


def test_a_bye_earns_points_but_is_no_match_played(event):
    cup = event(3, {"rounds": 2, "rules": "card_points", "rank_by": ["points", "card_points"]})
    a, b, c = cup.ids
    cup.type(1, [a, b], byes={c: "drawn"})
    top = cup.rows()[0]
    assert (top["entry"], top["measures"], top["played"]) == (c, {"points": 2, "card_points": 240}, 0)


@pytest.mark.parametrize("turn", range(3))
def test_a_cycle_goes_to_the_next_measure_whatever_the_order_of_entry(event, desk, turn):
    league = event(3, {"format": "round_robin"})
    a, b, c = league.ids[turn:] + league.ids[:turn]
    for number, (table, rests, lost) in enumerate((([a, b], c, 0), ([b, c], a, 2), ([c, a], b, 3)), 1):
        desk.result(league.type(number, table, byes={rests: "drawn"})["matches"][0], games=[[4, lost]])
    assert league.order() == [(1, a), (2, c), (3, b)]
    assert [row["above_by"] for row in league.rows()] == ["game_difference", "game_difference", None]


def test_the_table_can_be_seen_as_it_stood_after_any_round(event, desk):
    cup = event(2, {"rounds": 2, "points": {"win": 3, "loss": 1}})
    a, b = cup.ids
    cup.play(1, 2)
    desk.post(f"{cup.path}adjustments/", {"entry": a, "amount": -1, "reason": "Late"})

    assert [cup.figures(query=f"?after={n}") for n in range(4)] == [
        {a: 0, b: 0}, {a: 3, b: 1}, {a: 5, b: 2}, {a: 5, b: 2},
    ]  # fmt: skip
    assert list(desk.get(f"{cup.path}standings/?after=last", 400)["fields"]) == ["after"]
    [line] = desk.get(f"{cup.path}crosstable/?after=1")["rows"][1]["rounds"]
    assert (line["opponents"], line["verdict"], line["games"]) == ([a], "loss", [0, 4])


def test_an_adjustment_counts_is_shown_and_can_be_struck(event, desk, visitor):
    cup = event(2)
    a, b = cup.ids
    cup.play(1)
    body = {"entry": a, "amount": -3, "reason": "Signalling"}
    assert desk.post(f"{cup.path}adjustments/", {**body, "amount": 0}, 400)["code"] == "amount_needed"
    assert (
        desk.post(f"{cup.path}adjustments/", {**body, "measure": "card_points"}, 400)["code"]
        == "measure_unused"
    )
    made = desk.post(f"{cup.path}adjustments/", body)

    assert cup.figures() == {b: 0, a: -1}
    assert visitor.get(f"{cup.path}standings/")["adjustments"] == [
        {**body, "id": made["id"], "measure": "points"}
    ]
    terms = visitor.get(f"{cup.path}standings/{a}/")["working"][0]["terms"]
    assert [(term["value"], term["reason"]) for term in terms] == [(2, ""), (-3, "Signalling")]
    desk.delete(f"adjustments/{made['id']}/")
    assert cup.figures() == {a: 2, b: 0}


def test_a_tie_across_the_qualifying_line_waits_for_a_play_off(event, desk):
    cup = event(6, {"rounds": 1}, {"format": "knockout", "qualifiers": {"stage": 1, "places": [1, 2]}})
    a, b, c, d, e, f = cup.ids
    final = cup.stages[1]
    assert final.ask(1, 409)["code"] == "source_unfinished"
    cup.finish(cup.type(1, [a, d], [b, e], [c, f])["matches"])
    assert "Team 1; Team 2; Team 3. Record a play-off" in final.ask(1, 409)["detail"]
    assert desk.post(f"{cup.path}play-offs/", {"order": [a, d]}, 400)["code"] == "not_level"

    desk.post(f"{cup.path}play-offs/", {"order": [c]})
    second = desk.post(f"{cup.path}play-offs/", {"order": [b, a]})
    assert cup.order()[:4] == [(1, c), (2, b), (3, a), (4, d)]
    assert [(m["a"], m["b"]) for m in final.draw(1, publish=False)["matches"]] == [(c, b)]
    desk.delete(f"play-offs/{second['id']}/")
    assert final.publish(1, 409)["code"] == "tie_on_line"


def test_a_slip_with_no_card_points_is_flagged_where_they_count(event):
    cup = event(2, {"rank_by": ["points", "card_points"]})
    cup.play(1)
    assert [row["card_points_missing"] for row in cup.rows()] == [True, True]
