import pytest

from tests.api.client import meetings, seats, table_of
from tests.corrections.events import moves_made, sheets


def test_undoing_a_publication_goes_back_to_the_same_draft(event, laptop, visitor):
    tournament = event(5)
    draft = tournament.draw(1, publish=False)
    tournament.publish(1)
    preview = laptop.undo(tournament, "round_published")
    assert "Round made a draft again" in preview.text
    assert "Already published" not in preview.text
    assert tournament.states() == ["published"]

    assert "Undone." in preview.agree().text
    assert tournament.round(1) == draft
    visitor.get(f"{tournament.path}rounds/1/", 404)
    assert seats(tournament.publish(1)) == seats(draft)


def test_undoing_a_draw_that_published_itself_keeps_the_draw(event):
    tournament = event(4)
    tournament.play(1)
    drawn = tournament.draw(2)
    tournament.undo("round_published")
    assert (tournament.states(), seats(tournament.round(2))) == (["finished", "draft"], seats(drawn))


def test_undoing_the_publication_of_a_calendar_keeps_every_round_and_date(event, desk):
    league = event(4, {"format": "round_robin"})
    league.draw(1)
    desk.put(f"{league.path}calendar/", {"first": "2041-03-01"}, 204)
    before = sheets(league)
    league.undo("round_published")
    assert league.states() == ["draft"] * 3
    league.publish(1)
    assert sheets(league) == before


def test_the_preview_of_unpublishing_shows_the_points_that_a_bye_loses(event):
    tournament = event(3)
    a, b, c = tournament.ids
    tournament.type(1, [a, b], byes={c: "drawn"})
    previewed = tournament.undo("round_published", status=200, query="?preview=true")["moves"]
    assert {move["entry"]: move["figure"] for move in previewed}[c] == [2, 0]
    assert previewed == moves_made(tournament, lambda: tournament.undo("round_published"))


@pytest.mark.parametrize("publish", [True, False])
def test_taking_a_round_back_asks_first_and_is_undone(event, laptop, publish):
    tournament = event(5)
    drawn = tournament.draw(1, publish=publish)
    before = sheets(tournament)
    preview = laptop.round(tournament, 1).press("Take this round back")
    assert "Matches: 2" in preview.text
    assert "One Undo in the log takes all of this back." in preview.text
    assert tournament.round(1) == drawn

    preview.agree()
    assert tournament.states() == []
    tournament.undo("round_taken_back")
    assert (tournament.states(), sheets(tournament), tournament.round(1)["byes"]) == (
        [drawn["state"]],
        before,
        drawn["byes"],
    )


def test_a_round_that_was_taken_back_never_replaces_one_published_since(event):
    tournament = event(4)
    a, b, c, d = tournament.ids
    tournament.type(1, [a, b], [c, d])
    tournament.take_back(1)
    tournament.type(1, [a, c], [b, d])
    assert tournament.undo("round_taken_back", status=409)["code"] == "changed_since"
    assert seats(tournament.round(1)) == [(a, c), (b, d)]


@pytest.fixture
def league(event, desk):
    """Eight pairs with two of seven rounds played. The last pair has left, and one match is postponed."""
    league = event(8, {"format": "round_robin"})
    league.draw(1)
    desk.put(f"{league.path}calendar/", {"first": "2041-03-01"}, 204)
    for number in (1, 2):
        league.finish(league.round(number)["matches"])
    league.set_status(league.ids[-1], "withdrawn")
    postponed = next(match for match in league.round(4)["matches"] if not match["finished"])
    desk.patch(f"matches/{postponed['id']}/", {"date": "2041-06-01"})
    return league


def test_taking_back_a_leagues_later_rounds_counts_what_goes_with_them(league, laptop):
    preview = laptop.round(league, 3).press("Take back this round and all after it")
    for lost in ("Rounds: 5", "Matches: 20", "Rounds with a date: 5", "Postponed matches: 1", "Walkovers: 5"):
        assert lost in preview.text
    assert len(league.states()) == 7


def test_one_undo_brings_back_a_leagues_dates_postponements_and_walkovers(league, desk):
    before = sheets(league), league.rows(), league.states()
    previewed = desk.delete(f"{league.path}rounds/3/?preview=true", 200)["moves"]
    assert len(previewed) >= 5
    assert previewed == moves_made(league, lambda: league.take_back(3))
    league.undo("round_taken_back")
    assert (sheets(league), league.rows(), league.states()) == before


def test_walkovers_that_were_brought_back_still_end_with_a_reinstatement(league):
    league.take_back(3)
    league.undo("round_taken_back")
    league.set_status(league.ids[-1], "active")
    assert [match["finished"] for match in league.matches()] == [True] * 8 + [False] * 20


def test_a_league_drawn_again_is_no_longer_and_gives_the_same_walkovers(league):
    points = league.figures()
    league.take_back(3)
    league.draw(3)
    rounds = [league.round(number) for number in range(1, len(league.states()) + 1)]
    assert len(rounds) == 7
    assert len(set().union(*map(meetings, rounds))) == 28
    assert [table_of(round_, league.ids[-1])["ending"] for round_ in rounds[2:]] == ["walkover"] * 5
    assert league.figures() == points


def test_the_log_still_reads_after_a_round_has_gone(event, desk, laptop):
    tournament = event(4)
    match = tournament.draw(1)["matches"][0]
    laptop.match(match).press("Save", do="ending", ending="no_show_a").agree()
    laptop.match(match).press("Take this result back").agree()
    laptop.round(tournament, 1).press("Take this round back").agree()
    log = laptop.open(f"/desk/{tournament.home}log/").text
    assert "First side" in log
    assert "Drawn with seed" in log
