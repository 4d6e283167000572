from datetime import date
from io import BytesIO

import pytest
from icalendar import Calendar
from openpyxl import load_workbook

from sueca_club.access.rights import SITE
from sueca_club.imports.questions import Answers
from sueca_club.imports.reading.result_lists import read_results
from sueca_club.imports.results import import_results
from sueca_club.models import Stage
from sueca_club.services.rounds.calendars import set_dates
from tests.api.client import table_of

# The clocks go forward on 30 March.
EVENINGS = {
    "first": "2031-03-25",
    "weekdays": [2, 4],
    "time": "21:00",
    "skip": ["2031-04-01"],
    "venue": "Sede",
}


@pytest.fixture
def league(event, club, today):
    club.time_zone = "Europe/Lisbon"
    club.save()

    def make(size=6, **settings):
        league = event(size, {"format": "round_robin", **settings}, players=2)
        league.draw(1)
        league.desk.put(f"{league.path}calendar/", EVENINGS, 204)
        return league

    return make


def dates(league):
    return [one["date"] and one["date"][5:] for one in league.desk.all(f"{league.path}rounds/")]


def state(league):
    found = league.desk.get(f"{league.path}calendar/")
    return found["current_round"], found["tonight"], found["owed"]


def move(caller, match, status=200, **to):
    return caller.patch(f"matches/{match['id']}/", to, status)


def events(league):
    return {str(one["uid"]): one for one in Calendar.from_ical(league.desk.get(f"{league.home}ical/")).events}


def test_a_calendar_dates_every_round_and_is_read_back(league, visitor):
    league = league()
    assert dates(league) == ["03-25", "03-27", "04-03", "04-08", "04-10"]
    kept = visitor.get(f"{league.path}calendar/")["calendar"]
    assert kept == EVENINGS | {"time": "21:00:00", "every_days": 7, "rounds_an_evening": 1}


def test_a_calendar_cannot_run_past_the_last_day(league, desk):
    league = league(4)
    desk.put(f"{league.path}calendar/", {"first": "2999-12-17"}, 204)
    assert "too far ahead" in desk.put(f"{league.path}calendar/", {"first": "2999-12-18"}, 400)["detail"]


def test_a_swiss_dates_each_round_as_it_is_drawn(event, desk, today):
    cup = event(4)
    desk.put(f"{cup.path}calendar/", EVENINGS, 204)
    cup.play(1, 2, 3)
    assert dates(cup) == ["03-25", "03-27", "04-03"]
    assert (cup.round(1)["time"], cup.round(3)["venue"]) == ("21:00:00", "Sede")


def test_everything_moves_by_a_week_once_and_can_be_undone(league, desk):
    league = league()
    agreed = league.round(3)["matches"][0]
    move(desk, agreed, date="2031-04-05")
    for _twice in range(2):
        desk.post(f"{league.path}rounds/3/delay/", {"date": "2031-04-10"}, 204)
    assert dates(league) == ["03-25", "03-27", "04-10", "04-15", "04-17"]
    assert desk.sheet(agreed)["date"] == "2031-04-05"
    desk.post(f"{league.path}rounds/3/delay/", {"date": "2031-04-03"}, 400)
    league.undo("dates_set")
    assert dates(league) == ["03-25", "03-27", "04-03", "04-08", "04-10"]
    assert desk.get(f"{league.path}calendar/")["calendar"]["skip"] == ["2031-04-01"]


def test_the_feed_keeps_the_hour_across_a_change_of_the_clocks_and_keeps_its_uids(league, desk):
    league = league(4)
    before = events(league)
    starts = sorted({f"{one.start:%d %H:%M %Z}" for one in before.values()})
    assert starts == ["03 20:00 UTC", "25 21:00 UTC", "27 21:00 UTC"]
    first, second = league.round(1)["matches"]
    move(desk, first, date="2031-04-05", time="15:30", venue="Café, Norte", note="Doente")
    move(desk, second, awaits_date=True)
    after = events(league)
    assert set(after) == set(before)
    moved, off = (one for uid, one in after.items() if one["sequence"] > before[uid]["sequence"])
    assert (f"{moved.start:%d %H:%M}", moved["location"]) == ("05 14:30", "Café, Norte")
    assert "Doente" in moved["description"]
    assert off["status"] == "CANCELLED"


def test_a_scorer_postpones_and_a_pair_cannot(league, scorer):
    league = league()
    match = league.round(1)["matches"][0]
    move(league.key(match["a"]), match, 403, awaits_date=True)
    move(scorer, match, 400)
    move(scorer, match, 400, date="2031-04-05", awaits_date=True)
    assert move(scorer, match, awaits_date=True, note="Doente")["note"] == "Doente"
    assert state(league) == (1, [], [match["id"]])
    league.undo("match_moved")
    assert state(league) == (1, [], [])


def test_the_league_moves_on_and_remembers_what_is_owed(league, desk, today):
    league = league()
    forgotten, *played = league.round(1)["matches"]
    league.finish(played)
    assert state(league) == (1, [], [])
    today(3, 27)
    assert state(league) == (2, [], [forgotten["id"]])
    move(desk, forgotten, date="2031-03-28")
    today(3, 28)
    assert state(league) == (2, [forgotten["id"]], [])
    today(3, 29)
    assert state(league) == (2, [], [forgotten["id"]])


@pytest.mark.parametrize("to", [{"date": "2031-04-20"}, {"awaits_date": True}])
def test_every_route_names_the_same_next_match(league, desk, client, today, to):
    league = league()
    entry = league.ids[0]
    move(desk, table_of(league.round(1), entry), **to)
    following, key = table_of(league.round(2), entry)["id"], league.key(entry)
    assert key.get("me/")["match"] == key.get("pad/")["next"]["sheet"]["id"] == following
    assert client.get(f"/entries/{entry}/").context["next_match"].pk == following


def test_a_late_entrys_matches_are_not_dated_in_the_past_and_it_can_be_removed(league, desk, today):
    league = league(5)
    league.finish(league.round(1)["matches"])
    today(3, 27)
    before = [(match["id"], match["a"], match["b"]) for match in league.matches()]
    late = league.enter()
    own = [desk.sheet(match) for match in league.matches() if late in (match["a"], match["b"])]
    assert [sheet["awaits_date"] for sheet in own] == [True, False, False, False, False]
    assert state(league)[2] == [own[0]["id"]]
    desk.delete(f"entries/{late}/")
    assert [(match["id"], match["a"], match["b"]) for match in league.matches()] == before
    assert [len(league.round(number)["byes"]) for number in range(1, 6)] == [1] * 5


def test_catch_up_rounds_wait_for_their_dates_and_go_with_their_entry(league, desk):
    league = league(4)
    late = league.enter()
    assert dates(league) == ["03-25", "03-27", "04-03", None, None, None, None]
    assert len(state(league)[2]) == 4
    desk.delete(f"entries/{late}/")
    assert dates(league) == ["03-25", "03-27", "04-03"]


def test_a_pair_that_was_away_at_the_draw_catches_up_when_it_returns(event):
    league = event(4, {"format": "round_robin"})
    away = league.ids[0]
    league.set_status(away, "withdrawn")
    league.draw(1)
    league.set_status(away, "active")
    met = [{match["a"], match["b"]} for match in league.matches()]
    assert sorted(map(sorted, met)) == [[a, b] for a in league.ids for b in league.ids if a < b]


def fill_in(league, number, *scores, language="en"):
    """Type into the helper's sheet, a row at a time from its fifth column, and import it."""
    path = f"{league.path}rounds/{number}/sheet/"
    book = load_workbook(BytesIO(league.desk.expect(200, "get", path, headers={"Accept-Language": language})))
    for line, cells in enumerate(scores, 2):
        for column, value in enumerate(cells, 5):
            if value is not None:
                book.active.cell(line, column, value)
    book.save(saved := BytesIO())
    on_points = Stage.objects.get(pk=league.id).plan.rules.on_card_points
    return import_results(
        league.id, SITE, read_results(saved.getvalue(), on_card_points=on_points).items, Answers()
    )


@pytest.mark.parametrize(("language", "absent"), [("en", "absent"), ("pt", "falta"), ("pt-br", "falta")])
def test_the_helpers_sheet_has_the_evening_and_what_is_owed(league, desk, today, language, absent):
    league = league()
    owed, *played = league.round(1)["matches"]
    league.finish(played)
    move(desk, owed, awaits_date=True)
    first, second, away = league.round(2)["matches"]
    move(desk, away, date="2031-04-05")
    today(3, 28)
    plan = fill_in(league, 2, (4, 2), (absent,), (1, 4), language=language)
    assert plan.field.added == []
    sheets = [desk.sheet(match) for match in (first, second, owed, away)]
    assert [sheet["winner"] for sheet in sheets] == ["a", "b", "b", None]
    assert (sheets[1]["ending"], sheets[2]["date"]) == ("walkover", "2031-03-27")
    assert state(league) == (3, [], [away["id"]])


@pytest.mark.parametrize(
    ("settings", "cells", "figure", "value"),
    [
        ({"rules": "mocas"}, ("4-2, 1-4, 4-3, 4-0",), "rubbers_won", [3, 1]),
        ({"rules": "card_points"}, (250, 230), "card_points", [250, 230]),
        ({"rank_by": ["points", "card_points"]}, (4, 1, None, 350, 250), "card_points", [350, 250]),
    ],
)
def test_the_sheet_has_the_boxes_that_the_rules_need(league, desk, settings, cells, figure, value):
    league = league(4, **settings)
    plan = fill_in(league, 1, cells)
    played, blank = league.round(1)["matches"]
    assert played[figure] == value
    assert not blank["finished"]
    assert [one.is_left_blank for one in plan.matches] == [False, True]


def test_a_round_keeps_a_date_of_its_own_until_the_calendar_moves_its_evening(league, desk):
    league = league()
    set_dates(league.id, SITE, {2: date(2031, 3, 29), 4: date(2031, 4, 9)})
    desk.put(f"{league.path}calendar/", EVENINGS | {"venue": "Café"}, 204)
    assert dates(league) == ["03-25", "03-29", "04-03", "04-09", "04-10"]
    desk.put(f"{league.path}calendar/", EVENINGS | {"skip": []}, 204)
    assert dates(league) == ["03-25", "03-29", "04-01", "04-03", "04-08"]


@pytest.mark.parametrize("renamed", ["a", "ab"])
def test_a_sheet_from_before_a_renaming_asks_whether_it_means_those_who_were_drawn(
    league, desk, today, renamed
):
    league = league(4)
    today(3, 26)
    match = league.round(1)["matches"][0]
    line = f"1;1;{match['name_a']};4;1;{match['name_b']}"
    listed = read_results(f"Round;Table;Side A;Score A;Score B;Side B\n{line}", on_card_points=False)
    for side in renamed:
        desk.patch(f"players/{match[f'players_{side}'][0]['id']}/", {"name": f"Luís Vaz Pereira {side}"})
    asked = import_results(league.id, SITE, listed.items, Answers(), preview=True).field.open_questions
    assert ["was drawn there" in question.text for question in asked] == [True] * len(renamed)
    import_results(league.id, SITE, listed.items, Answers({question.id: "same" for question in asked}))
    assert (desk.sheet(match)["games"], len(desk.all(f"{league.home}entries/"))) == ([4, 1], 4)
