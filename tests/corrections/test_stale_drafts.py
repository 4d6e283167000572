import pytest

from tests.api.client import meetings, seats
from tests.corrections.events import FINALS, GROUPS, between

OUT_OF_DATE = "This draft is out of date."
WOULD_BE = "the draft would be out of date"


@pytest.fixture
def swiss(event):
    """Teams 1 and 3 have won round 1, and round 2 is a draft."""
    tournament = event(4)
    a, b, c, d = tournament.ids
    tournament.finish(tournament.type(1, [a, b], [c, d])["matches"])
    tournament.draw(2, publish=False)
    return tournament


@pytest.fixture
def groups(event, desk):
    """Teams 1, 3, 5 and Teams 2, 4, 6 have finished in that order, and the semi-finals are a draft."""
    tournament = event(6, GROUPS, FINALS)
    desk.put(f"{tournament.path}groups/", {"groups": [tournament.ids[::2], tournament.ids[1::2]]}, 204)
    tournament.play(1, 2, 3)
    tournament.stages[1].draw(1, publish=False)
    return tournament


def test_a_correction_says_that_it_makes_a_draft_stale_and_then_the_draft_says_so(swiss, desk, laptop):
    match = swiss.matches()[0]
    assert OUT_OF_DATE not in laptop.round(swiss, 2).text
    foretold = desk.win(match, match["b"], query="?preview=true")
    assert (foretold["stale_drafts"], swiss.round(2)["stale"]) == ([{"stage": swiss.id, "number": 2}], False)
    preview = laptop.match(match).press("Save", games1a=0, games1b=4)
    assert WOULD_BE in preview.text
    preview.agree()

    assert swiss.round(2)["stale"] is True
    page = laptop.round(swiss, 2)
    assert f"{OUT_OF_DATE} Results or places have changed since this draw." in page.text
    page.press("Draw again")
    a, b, c, d = swiss.ids
    assert (swiss.round(2)["stale"], meetings(swiss.round(2))) == (
        False,
        {frozenset((b, c)), frozenset((a, d))},
    )


def test_a_correction_that_changes_no_points_leaves_the_draft_alone(swiss, desk):
    match = swiss.matches()[0]
    assert desk.result(match, games=[[4, 3]], query="?preview=true")["stale_drafts"] == []
    desk.result(match, games=[[4, 3]])
    assert swiss.round(2)["stale"] is False


def test_a_draft_is_fresh_again_when_the_correction_is_undone(swiss, desk):
    desk.win(swiss.matches()[0], swiss.ids[1])
    swiss.undo("result_corrected")
    assert swiss.round(2)["stale"] is False


def test_a_page_opened_before_the_correction_does_not_publish_the_stale_draft(swiss, desk, laptop):
    opened = laptop.round(swiss, 2)
    desk.win(swiss.matches()[0], swiss.ids[1])
    page = opened.press("Publish round 2")
    assert "was not published" in page.text
    assert swiss.states() == ["finished", "draft"]
    page.press("Publish it as it is")
    assert swiss.states() == ["finished", "published"]


def test_a_draft_says_when_first_and_second_of_a_group_change_places(groups, desk, laptop):
    finals, (first, _, second, *_) = groups.stages[1], groups.ids
    match = between(groups, first, second)
    assert desk.win(match, second, query="?preview=true")["stale_drafts"] == [
        {"stage": finals.id, "number": 1}
    ]
    desk.win(match, second)
    assert finals.round(1)["stale"] is True
    assert OUT_OF_DATE in laptop.round(finals, 1).text


def test_a_penalty_that_moves_a_pair_across_the_line_says_so_first(groups, laptop):
    finals, (_, _, second, _, third, _) = groups.stages[1], groups.ids
    path = f"/desk/{groups.path}standings/"
    penalty = {"do": "adjust", "entry": second, "amount": -3, "measure": "points", "reason": "Late"}
    preview = laptop.post(path, penalty)
    assert "Others would now qualify for Knockout" in preview.text
    assert WOULD_BE in preview.text
    assert groups.figures()[second] == 2
    preview.agree()
    assert OUT_OF_DATE in laptop.round(finals, 1).text
    drawn = {entry for table in seats(finals.draw(1, again=True)) for entry in table}
    assert (third in drawn, second in drawn) == (True, False)


def test_a_penalty_after_the_finals_are_published_says_that_they_stay(groups, laptop):
    published = seats(groups.stages[1].publish(1))
    penalty = {"do": "adjust", "entry": groups.ids[2], "amount": -3, "measure": "points", "reason": "Late"}
    preview = laptop.post(f"/desk/{groups.path}standings/", penalty)
    assert "Others would now qualify for Knockout, which stays as it was drawn." in preview.text
    preview.agree()
    assert seats(groups.stages[1].round(1)) == published


def test_a_draft_says_when_its_bye_has_left_and_gives_them_no_points(event, laptop):
    tournament = event(5)
    [bye] = tournament.draw(1, publish=False)["byes"]
    preview = laptop.entry(bye["entry"]).press("Withdraw")
    assert WOULD_BE in preview.text
    preview.agree()
    page = laptop.round(tournament, 1)
    assert f"{tournament.entries[bye['entry']]['name']} has left, but is in this draw." in page.text
    page.press("Publish it as it is")
    assert (tournament.states(), tournament.figures()[bye["entry"]]) == (["published"], 0)


def test_a_draft_says_when_a_latecomer_is_not_in_it(swiss, laptop):
    swiss.enter()
    assert swiss.round(2)["stale"] is True
    assert "Team 5 is not in this draw." in laptop.round(swiss, 2).text
