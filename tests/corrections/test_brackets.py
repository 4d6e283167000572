import pytest

from tests.api.client import seats
from tests.corrections.browser import PREVIEW, Browser
from tests.corrections.events import honours, moves_made, sheets

SET_ASIDE = "Set that play aside, and make the change"


@pytest.fixture
def last_four(event):
    """Teams 1 and 3 have won their semi-finals, and the last round is published."""
    tournament = event(4, {"format": "knockout", "third_place": True})
    a, b, c, d = tournament.ids
    tournament.finish(tournament.type(1, [a, b], [c, d])["matches"])
    tournament.draw(2)
    return tournament


@pytest.fixture
def played_out(event):
    """Team 1 has beaten Teams 2, 3 and 5."""
    tournament = event(8, {"format": "knockout"})
    a, b, c, d, e, f, g, h = tournament.ids
    tournament.finish(tournament.type(1, [a, b], [c, d], [e, f], [g, h])["matches"])
    tournament.finish(tournament.type(2, [a, c], [e, g])["matches"])
    tournament.play(3)
    return tournament


def retype(laptop, match, a, b):
    return laptop.match(match).press("Save", games1a=a, games1b=b)


@pytest.mark.parametrize("line", ["result_corrected", "play_set_aside"])
def test_one_undo_takes_back_a_correction_and_all_the_play_that_it_set_aside(last_four, desk, laptop, line):
    semi, _, final, third = last_four.matches()
    desk.hands(final, 95, 50)
    desk.result(third, games=[[4, 2]])
    before = sheets(last_four), last_four.rows()
    retype(laptop, semi, 0, 4).agree(SET_ASIDE)
    assert [desk.sheet(match)["games"] for match in (final, third)] == [[0, 0], [0, 0]]

    preview = laptop.undo(last_four, line)
    assert preview.text.count("Play restored") == 2
    assert "Undone." in preview.agree().text
    assert (sheets(last_four), last_four.rows()) == before
    assert [line["undone"] for line in last_four.log("play_set_aside")] == [True, True]


def test_an_undo_asks_before_it_sets_aside_play_that_came_after_the_correction(last_four, desk, laptop):
    semi, _, final, _ = last_four.matches()
    desk.hands(final, 95)
    desk.win(semi, semi["b"], query="?set_aside=true")
    desk.hands(desk.sheet(final), 50)
    assert last_four.undo("result_corrected", status=409)["code"] == "next_match_begun"
    assert desk.sheet(final)["games"] == [0, 1]
    laptop.undo(last_four, "result_corrected").agree(SET_ASIDE)
    assert (desk.sheet(final)["a"], desk.sheet(final)["games"]) == (semi["a"], [2, 0])


@pytest.fixture
def reopened(last_four, desk):
    """The first semi-final, whose result was taken back after the final began."""
    semi, _, final, _ = last_four.matches()
    desk.hands(final, 95)
    desk.delete(f"matches/{semi['id']}/result/", 200)
    return semi


def type_in_row(browser, tournament, semi):
    return browser.round(tournament, 1).press(
        "Save", f"/desk/matches/{semi['id']}/slip/", games1a=0, games1b=4
    )


def test_an_organiser_who_retypes_a_semi_final_in_its_row_is_offered_the_way_to_agree(
    last_four, reopened, laptop
):
    a, b, c, d = last_four.ids
    preview = type_in_row(laptop, last_four, reopened)
    assert "Play set aside. Final" in preview.text
    assert seats(last_four.round(2)) == [(a, c), (b, d)]
    preview.agree(SET_ASIDE)
    assert seats(last_four.round(2)) == [(b, c), (a, d)]


def test_a_scorer_who_retypes_it_is_sent_to_an_organiser(last_four, reopened, scorer, desk):
    page = type_in_row(Browser("sara"), last_four, reopened)
    assert "An organiser must agree" in page.text
    assert (PREVIEW in page.text, desk.sheet(reopened)["finished"]) == (False, False)


@pytest.mark.parametrize(("who", "review"), [("olga", True), ("sara", False)])
def test_the_till_is_told_whether_its_typist_can_agree(last_four, reopened, scorer, desk, who, review):
    typed = {"revision": desk.sheet(reopened)["revision"], "games1a": 0, "games1b": 4}
    path = f"/desk/matches/{reopened['id']}/slip/"
    reply = Browser(who).client.post(path, typed, headers={"Accept": "application/json"})
    assert (reply.status_code, "review" in reply.json()) == (409, review)


def test_correcting_a_quarter_final_names_the_final_and_takes_the_loser_out_of_it(played_out, desk, laptop):
    a, b, c, _, e, *_ = played_out.ids
    quarter, *_, semi, _, final = played_out.matches()
    foretold = desk.win(quarter, b, query="?preview=true")
    assert [one["match"] for one in foretold["knock_on"] if one["action"] == "play_set_aside"] == [
        semi["id"],
        final["id"],
    ]
    assert foretold["provisional"] == [final["id"]]
    preview = retype(laptop, quarter, 0, 4)
    assert "Play set aside. Final" in preview.text

    assert foretold["moves"] == moves_made(played_out, lambda: preview.agree(SET_ASIDE))
    assert [seats(played_out.round(number))[0] for number in (2, 3)] == [(b, c), (b, e)]
    assert [desk.sheet(final)[name] for name in ("winner", "provisional")] == [None, True]
    assert (played_out.finished, honours(desk)) == (False, [])
    assert played_out.key(b).hand(final, 1, 70, 403)["code"] == "forbidden"

    desk.win(desk.sheet(semi), c)
    assert [desk.sheet(final)[name] for name in ("a", "b", "provisional")] == [c, e, False]
    assert a not in seats(played_out.round(3))[0]


def test_one_undo_gives_the_champion_back_its_semi_final_and_its_final(played_out, desk):
    before = sheets(played_out), played_out.places(), honours(desk)
    desk.win(played_out.matches()[0], played_out.ids[1], query="?set_aside=true")
    played_out.undo("result_corrected")
    assert (sheets(played_out), played_out.places(), honours(desk)) == before


def test_a_final_that_waits_for_a_reopened_semi_final_says_so(last_four, desk, laptop, public):
    semi = last_four.matches()[0]
    preview = laptop.match(semi).press("Take this result back")
    assert preview.text.count("would wait for an earlier match") == 2
    preview.agree()
    assert public.open(f"/{last_four.path}rounds/2/").text.count("Waits for an earlier match") == 2


def test_the_desk_is_sent_to_the_reopened_semi_final_and_not_to_the_final_that_waits(last_four, laptop):
    laptop.match(last_four.matches()[0]).press("Take this result back").agree()
    assert laptop.open(f"/desk/{last_four.path}").labels.count("Save") == 1
    assert "Save" not in laptop.round(last_four, 2).labels


def test_finishing_before_the_final_warns_of_two_champions(event, desk, laptop):
    tournament = event(4, {"format": "knockout"})
    a, b, c, d = tournament.ids
    tournament.finish(tournament.type(1, [a, b], [c, d])["matches"])
    warning = laptop.open(f"/desk/{tournament.home}settings/").press("Finish the tournament")
    assert "first place is shared by Team 1; Team 3." in warning.text
    assert desk.get(tournament.home)["finished"] is False
    warning.press("Finish it as it stands")
    assert (desk.get(tournament.home)["finished"], tournament.places()[:2]) == (True, [(1, a), (1, c)])


def test_finishing_after_the_final_asks_nothing(played_out, desk, laptop):
    laptop.open(f"/desk/{played_out.home}settings/").press("Finish the tournament")
    assert desk.get(played_out.home)["finished"] is True


def test_finishing_with_a_match_in_play_is_refused_and_not_offered(last_four, laptop):
    page = laptop.open(f"/desk/{last_four.home}settings/").press("Finish the tournament")
    assert "Some matches still have no result." in page.text
    assert "Finish it as it stands" not in page.labels
