from io import BytesIO

import pytest
from python_calamine import CalamineWorkbook

from tests.api.client import table_of
from tests.corrections.events import FINALS, honours, moves_made, prize_winners, season_of, sheets

FORFEIT = "Result follows from another change"


@pytest.fixture
def league(event):
    """Four teams, of whom Team 4 has left. The others have since played the first of three evenings."""
    league = event(4, {"format": "round_robin"})
    league.draw(1)
    league.set_status(league.ids[-1], "withdrawn")
    league.finish(league.round(1)["matches"])
    return league


def endings(stage, entry):
    return [match["ending"] for match in stage.matches() if entry in (match["a"], match["b"])]


def test_a_withdrawal_lists_every_match_that_it_forfeits(event, laptop):
    league = event(4, {"format": "round_robin"})
    league.draw(1)
    leaver = league.ids[-1]
    page = laptop.entry(leaver)
    assert "forfeit every match that they have still to play" in page.text
    preview = page.press("Withdraw")
    assert preview.text.count(FORFEIT) == 3
    previewed = league.set_status(leaver, "withdrawn", query="?preview=true")
    assert endings(league, leaver) == ["played"] * 3

    assert previewed["moves"] == moves_made(league, preview.agree)
    forfeited = [match["id"] for match in league.matches() if match["ending"] == "walkover"]
    assert [one["match"] for one in previewed["knock_on"]] == forfeited
    assert endings(league, leaver) == ["walkover"] * 3


@pytest.mark.parametrize(
    ("answer", "first"),
    [("Reinstate, and let those stand", "walkover"), ("Reinstate, and play those too", "played")],
)
def test_reinstating_asks_about_the_walkovers_of_evenings_already_played(league, laptop, answer, first):
    leaver, before = league.ids[-1], (sheets(league), league.rows())
    page = laptop.entry(leaver)
    assert "their opponents were given these walkovers: Round 1" in page.text
    assert "Reinstate" not in page.labels
    preview = page.press(answer)
    assert preview.text.count(FORFEIT) == 2 + (first == "played")
    assert "hand by hand" not in preview.text
    preview.agree()
    assert endings(league, leaver) == [first, "played", "played"]

    league.undo("status_changed")
    assert (sheets(league), league.rows()) == before


def test_a_page_opened_before_the_evening_does_not_reinstate_without_asking(event, desk, laptop):
    league = event(4, {"format": "round_robin"})
    league.draw(1)
    league.set_status(leaver := league.ids[-1], "withdrawn")
    opened = laptop.entry(leaver)
    league.finish(league.round(1)["matches"])
    assert "Say what becomes of the walkovers" in opened.press("Reinstate").text
    assert desk.get(f"entries/{leaver}/")["status"] == "withdrawn"


def test_a_program_can_keep_the_walkovers_of_evenings_already_played(league, desk):
    path, data = f"entries/{league.ids[-1]}/status/", {"status": "active", "keep_walkovers": True}
    previewed = desk.put(f"{path}?preview=true", data)["moves"]
    assert previewed == moves_made(league, lambda: desk.put(path, data))
    assert endings(league, league.ids[-1]) == ["walkover", "played", "played"]


@pytest.mark.parametrize(
    "stages",
    [
        [{"format": "round_robin"}],
        [{"rounds": 3}],
        [{"format": "knockout", "third_place": True}],
        [{"format": "round_robin"}, FINALS],
    ],
    ids=["league", "swiss", "knockout", "league and final"],
)
def test_second_place_wins_everywhere_when_the_winner_is_disqualified_at_the_end(event, desk, public, stages):
    tournament = event(4, *stages, players=2)
    for stage in tournament.stages:
        while not stage.finished:
            for number, state in enumerate(stage.states(), 1):
                if state == "published":
                    stage.finish(stage.round(number)["matches"])
            if not stage.finished:
                stage.draw(len(stage.states()) + 1)
    desk.put(
        f"{tournament.home}prizes/", {"prizes": [{"place": 1, "text": "Ham"}, {"place": 4, "text": "Wine"}]}
    )
    totals = season_of(desk, tournament)
    (_, cheat), (_, second), *_ = tournament.places()
    name, picture = tournament.entries[second]["display_name"], desk.get(f"{tournament.home}picture/")
    tournament.set_status(cheat, "disqualified", "Signalling")

    assert (tournament.places()[0], tournament.places()[-1]) == ((1, second), (4, cheat))
    assert tournament.stages[-1].order()[0] == (1, second)
    assert prize_winners(tournament) == [[second], []]
    assert honours(desk)[0][0] == (1, name)
    assert (totals()[name.split(" & ")[0]], "Ana 1" in totals()) == (10, False)
    assert f"\n1) {name}" in desk.get(f"{tournament.home}summary/")["text"]
    assert f"1: {name.replace('&', '&amp;')}" in public.open(f"/{tournament.home}results/").html
    assert desk.get(f"{tournament.home}picture/") != picture
    book = CalamineWorkbook.from_filelike(
        BytesIO(desk.get(f"{tournament.home}exports/standings/?format=xlsx"))
    )
    for sheet in book.sheet_names:
        assert name in book.get_sheet_by_name(sheet).to_python()[1]

    tournament.undo("status_changed")
    assert (tournament.places()[0], prize_winners(tournament)[0]) == ((1, cheat), [cheat])


def test_a_pair_that_left_before_round_one_earns_no_points_honour_or_prize(event, desk):
    tournament = event(3, {"rounds": 1}, players=2)
    a, b, leaver = tournament.ids
    tournament.set_status(leaver, "withdrawn")
    tournament.play(1)
    desk.put(f"{tournament.home}prizes/", {"prizes": [{"place": 3, "text": "Wine"}]})
    assert tournament.places() == [(1, a), (2, b), (3, leaver)]
    assert season_of(desk, tournament)() == {"Ana 1": 10, "Rui 1": 10, "Ana 2": 6, "Rui 2": 6}
    assert (honours(desk), prize_winners(tournament)) == (
        [[(1, "Ana 1 & Rui 1"), (2, "Ana 2 & Rui 2")]],
        [[]],
    )


def test_a_pair_that_left_after_playing_keeps_what_it_earned(event, desk):
    tournament = event(3, {"rounds": 2}, players=2)
    a, b, c = tournament.ids
    tournament.finish(tournament.type(1, [b, c], byes={a: "drawn"})["matches"])
    tournament.set_status(c, "withdrawn")
    tournament.play(2)
    assert season_of(desk, tournament)()["Ana 3"] == 3


def test_a_qualifier_that_withdrew_is_marked_in_its_group_and_keeps_its_results(event, public):
    tournament = event(3, {"format": "round_robin"}, FINALS)
    tournament.play(1, 2, 3)
    tournament.stages[1].draw(1)
    order, points = tournament.order(), tournament.figures()
    assert "Withdrawn" not in public.open(f"/{tournament.path}standings/").text
    tournament.set_status(tournament.ids[0], "withdrawn")
    assert [row["status"] for row in tournament.rows()] == ["withdrawn", "active", "active"]
    assert (tournament.order(), tournament.figures()) == (order, points)
    assert "Team 1 Withdrawn" in public.open(f"/{tournament.path}standings/").text


def test_a_retirement_says_that_the_pair_stays_in_the_draw(event, laptop):
    tournament = event(2)
    [match] = tournament.type(1, tournament.ids)["matches"]
    preview = laptop.match(match).press("Team 2 retired")
    assert "Team 2 will still be in the rounds to come" in preview.text
    preview.agree()
    assert table_of(tournament.draw(2), tournament.ids[1])["finished"] is False


def test_a_retirement_from_a_knockout_promises_no_more_rounds(event, laptop):
    tournament = event(2, {"format": "knockout"})
    [match] = tournament.type(1, tournament.ids)["matches"]
    preview = laptop.match(match).press("Team 2 retired")
    assert "rounds to come" not in preview.text
    preview.agree()
    assert tournament.places()[0] == (1, tournament.ids[0])


def test_earlier_matches_show_who_played_them_and_not_the_substitute(event, desk, visitor, public):
    league = event(4, {"format": "round_robin"}, players=2)
    entry = league.ids[0]
    played = table_of(league.play(1)[0], entry)
    ana = league.entries[entry]["players"][0]
    substitute = desk.patch(f"entries/{entry}/", {"players": [{"id": ana["id"]}, {"name": "Quim"}]})

    def shown(number):
        match = table_of(league.round(number), entry)
        side = "a" if match["a"] == entry else "b"
        return match[f"name_{side}"], [player["name"] for player in match[f"players_{side}"]]

    assert shown(1) == ("Ana 1 & Rui 1", ["Ana 1", "Rui 1"])
    assert shown(2) == ("Ana 1 & Quim", ["Ana 1", "Quim"])
    for path in (f"/matches/{played['id']}/", f"/{league.path}rounds/1/"):
        page = public.open(path).text
        assert ("Rui 1" in page, "Quim" in page) == (True, False)
    exported = visitor.get(f"{league.home}exports/results/").decode().splitlines()
    assert [[line[0] for line in exported if name in line] for name in ("Rui 1", "Quim")] == [
        ["1"],
        ["2", "3"],
    ]
    assert visitor.get(f"players/{substitute['players'][1]['id']}/career/")["record"]["played"] == 0


def rotation(event, size):
    tournament = event(size, {"format": "rotation", "rounds": 3}, players=1)
    return tournament, tournament.draw(1)


def test_a_player_who_is_sitting_out_takes_a_leavers_seat_beside_their_partner(event, desk, laptop):
    tournament, drawn = rotation(event, 5)
    [match], [bye] = drawn["matches"], drawn["byes"]
    leaver, partner = match["entries_a"]
    before = sheets(tournament), tournament.rows(), drawn["byes"]
    preview = laptop.entry(leaver).press("Withdraw")
    assert "Seat given to a player who was sitting out" in preview.text
    preview.agree()
    sheet = desk.sheet(match)
    assert (set(sheet["entries_a"]), sheet["finished"]) == ({bye["entry"], partner}, False)
    assert tournament.round(1)["byes"] == []
    assert tournament.key(leaver).hand(match, 1, 70, 403)["code"] == "forbidden"

    tournament.undo("status_changed")
    assert (sheets(tournament), tournament.rows(), tournament.round(1)["byes"]) == before


def test_with_nobody_to_stand_in_the_partner_scores_as_if_sitting_out(event):
    tournament, drawn = rotation(event, 4)
    leaver, partner = drawn["matches"][0]["entries_a"]
    tournament.set_status(leaver, "withdrawn")
    rows = {row["entry"]: row for row in tournament.rows()}
    assert (rows[leaver]["losses"], rows[partner]["losses"]) == (1, 0)
    sitting_out, drawn = rotation(event, 5)
    assert tournament.figures()[partner] == sitting_out.figures()[drawn["byes"][0]["entry"]] > 0


def test_nobody_stands_in_once_the_table_has_begun(event, desk):
    tournament, drawn = rotation(event, 5)
    [match] = drawn["matches"]
    desk.hand(match, 1, 70)
    tournament.set_status(match["entries_a"][0], "withdrawn")
    sheet = desk.sheet(match)
    assert (sheet["entries_a"], sheet["ending"]) == (match["entries_a"], "retirement")
    assert tournament.round(1)["byes"] == drawn["byes"]
