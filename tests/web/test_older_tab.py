"""A form that was left open changes only what is edited in it."""

from datetime import date

from engine.calendars import Calendar
from sueca_club.access.rights import SITE
from sueca_club.services.entries import entries
from sueca_club.services.history import seasons
from sueca_club.services.rounds import calendars, draws
from sueca_club.services.tournaments import stages
from sueca_club.services.tournaments.prizes import Offer, set_prizes
from tests.web.pages import form_in, send, text


def opened(desk, page, do="save"):
    """Gives a function that edits the page as it is now, and sends it."""
    fields = form_in(desk.get(page), do)
    return lambda **typed: desk.post(page, fields | typed, follow=True)


def test_a_season_keeps_a_night_that_joined_it_meanwhile(make_stage, desk, club):
    first, second, third = (make_stage(2).tournament_id for _ in range(3))
    season = seasons.create_season(club.pk, SITE, name="Winter", tournaments=[first])
    older, another = (opened(desk, f"/desk/seasons/{season.pk}/") for _ in range(2))
    seasons.change_season(season.pk, SITE, tournaments=[first, second])
    older(best_of=5)
    season.refresh_from_db()
    assert (season.best_of, {one.pk for one in season.tournaments.all()}) == (5, {first, second})
    another(tournaments=[third])
    assert {one.pk for one in season.tournaments.all()} == {second, third}


def test_an_entry_keeps_a_ban_that_was_set_meanwhile(make_stage, desk):
    one, other, third = make_stage(3).tournament.entries.order_by("number")
    older = opened(desk, f"/desk/entries/{one.pk}/")
    entries.change_entry(other.pk, SITE, avoid=[one.pk])
    older(avoid=[third.pk])
    assert set(one.avoid.all()) == {other, third}


def test_prizes_that_were_added_meanwhile_stay(make_stage, desk):
    cup = make_stage(2).tournament
    older, another = (opened(desk, f"/desk/tournaments/{cup.pk}/prizes/") for _ in range(2))
    set_prizes(cup.pk, SITE, [Offer("Cup", 1), Offer("Wine", 20), Offer("Hat", title="Oldest")])
    older(last="Onion")
    assert "The awards have changed" in text(another(title0="Youngest"))
    assert {prize.text for prize in cup.prizes.all()} == {"Cup", "Wine", "Hat", "Onion"}


def test_a_stage_keeps_the_rules_and_the_length_that_it_was_given_meanwhile(make_stage, desk):
    stage = make_stage(8, rounds=3)
    older = opened(desk, f"/desk/stages/{stage.pk}/settings/")
    stages.change_stage(stage.pk, SITE, {"rounds": 5, "rules": {"preset": "classic", "games_to_win": 6}})
    older(name="Groups")
    stage.refresh_from_db()
    assert (stage.name, stage.options["rounds"], stage.rules["games_to_win"]) == ("Groups", 5, 6)


def test_a_calendar_keeps_what_was_set_meanwhile_and_says_which_dates_it_replaces(make_stage, desk):
    stage = make_stage(4, format="round_robin")
    draws.request_draw(stage.pk, 1, SITE)
    page = f"/desk/stages/{stage.pk}/rounds/1/"
    older = opened(desk, page, "calendar")
    calendars.set_calendar(stage.pk, SITE, Calendar(date(2031, 3, 4), 14, 1))
    calendars.set_dates(stage.pk, SITE, {2: date(2031, 3, 20)})
    older(venue="Sede")
    assert [(one.date.day, one.venue) for one in stage.rounds.all()] == [
        (4, "Sede"),
        (20, "Sede"),
        (1, "Sede"),
    ]
    assert "Round 2 had a date of its own" in text(send(desk, page, "calendar", every_days=7))
