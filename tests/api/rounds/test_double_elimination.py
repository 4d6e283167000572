"""Double elimination through REST. tests/engine has its properties at every size."""

from collections import Counter
from random import Random

import pytest

from sueca_club.models import LogEntry
from sueca_club.wording.log import describe_lines
from tests.api.client import seats, table_of
from tests.corrections.events import sheets

DOUBLE = {"format": "double_knockout"}


def play_out(cup, desk, lot):
    while not cup.finished:
        waiting = [match for match in cup.matches() if not (match["finished"] or match["provisional"])]
        for match in waiting or cup.draw(len(cup.states()) + 1)["matches"]:
            desk.win(match, match[lot.choice("ab")], query="?set_aside=true")


def losses_in(cup):
    losses = Counter()
    for match in cup.matches():
        assert max(losses[match["a"]], losses[match["b"]]) < 2
        losses[match["b" if match["winner"] == "a" else "a"]] += 1
    return losses


@pytest.mark.parametrize("size", [2, 3, 6])
def test_after_any_correction_all_but_the_champion_lose_twice(event, desk, size):
    cup, lot = event(size, DOUBLE), Random(size)
    desk.checks_schema = False
    play_out(cup, desk, lot)
    for _ in range(2):
        before, wrong = (sheets(cup), cup.places()), lot.choice(cup.matches()[:size])
        desk.win(wrong, wrong["b" if wrong["winner"] == "a" else "a"], query="?set_aside=true")
        cup.undo("result_corrected")
        assert (sheets(cup), cup.places()) == before
    desk.win(wrong, wrong["b" if wrong["winner"] == "a" else "a"], query="?set_aside=true")
    play_out(cup, desk, lot)
    assert [row["losses"] for row in cup.rows()[1:]] == [2] * (size - 1)
    assert cup.rows()[0]["losses"] < 2


def test_the_second_final_is_a_setting_and_each_match_names_its_part(event, desk, client):
    cup = event(4, DOUBLE)
    a, b, c, d = cup.ids
    assert desk.get(cup.path)["second_final"] is True
    cup.play(1)
    second = cup.draw(2)
    assert [(match["part"], match["table"]) for match in second["matches"]] == [("main", 1), ("losers", 2)]
    assert cup.swap(2, a, c, 400)["code"] == "not_in_round"
    cup.finish(second["matches"])
    assert [cup.key(entry).get("pad/")["prospect"] for entry in cup.ids] == ["plays_on"] * 3 + ["out"]
    cup.play(3)
    (final,) = cup.draw(4)["matches"]
    desk.win(final, b)
    assert (final["part"], cup.finished) == ("final", False)
    cup.change(second_final=False)
    assert (cup.finished, cup.places()) == (True, [(1, b), (2, a), (3, c), (4, d)])
    cup.change(second_final=True)
    (again,) = cup.play(5)[0]["matches"]
    assert (again["part"], cup.places()[0], losses_in(cup)) == (
        "second_final",
        (1, a),
        {a: 1, b: 2, c: 2, d: 2},
    )
    assert cup.change(409, second_final=False)["code"] == "stage_drawn"
    page = client.get(f"/stages/{cup.id}/rounds/").text
    assert all(title in page for title in ("Winners’ side", "Losers’ side", "Second final"))


def test_a_swap_in_one_side_keeps_each_seat_with_its_source(event, desk):
    cup = event(8, DOUBLE)
    ids = cup.ids
    (first,) = cup.play(1)
    cup.draw(2)
    cup.swap(2, ids[7], ids[6])
    desk.win(table_of(first, ids[7]), ids[7])
    assert seats(cup.round(2))[2:] == [(ids[6], ids[4]), (ids[0], ids[5])]


def test_a_second_final_that_a_correction_makes_needless_says_so(event, desk, client):
    cup = event(2, {"format": "double_knockout", "second_final": True})
    a, b = cup.ids
    cup.play(1)
    [final] = cup.draw(2)["matches"]
    desk.win(final, b)
    cup.play(3)
    desk.win(final, a, (4, 3), query="?set_aside=true")
    assert "Not needed after a correction" in client.get(f"/{cup.home}").text
    [line] = describe_lines(LogEntry.objects.filter(action="forfeit_changed"))
    assert line.after == "Not needed after a correction"
    assert "Team 1 4–3 Team 2" in desk.get(f"{cup.home}summary/")["text"]
