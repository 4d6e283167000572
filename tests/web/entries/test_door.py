from datetime import UTC, datetime
from decimal import Decimal

import pytest

from sueca_club.access.rights import SITE
from sueca_club.services.rounds import draws
from tests.web.pages import send, text


@pytest.fixture
def cup(make_stage, desk):
    cup = make_stage(2).tournament
    cup.door = f"/desk/tournaments/{cup.pk}/door/"
    settings = {"entry_cap": 3, "fee": "7,50", "has_meal": "on", "takes_sign_ups": "on"}
    send(desk, cup.door, **settings, deadline="2999-01-10T21:00")
    cup.refresh_from_db()
    return cup


def sign_up(client, cup, one, other):
    reply = send(client, f"/tournaments/{cup.pk}/sign-up/", player1=one, player2=other, phone="912345678")
    assert "Thank you" in text(reply)
    assert one not in text(reply)
    return f"/desk/sign-ups/{cup.sign_ups.last().pk}/"


def test_a_deadline_of_21_00_in_the_azores_reads_21_00_on_every_page(cup, client, desk):
    assert (cup.deadline, cup.fee) == (datetime(2999, 1, 10, 22, tzinfo=UTC), Decimal("7.50"))
    assert 'value="2999-01-10T21:00"' in desk.get(cup.door).content.decode()
    for page in (client.get(f"/tournaments/{cup.pk}/sign-up/"), desk.get(f"/desk/tournaments/{cup.pk}/log/")):
        assert "10 Jan 2999, 21:00" in text(page)


def test_sign_ups_fill_the_list_and_then_wait(cup, client, desk):
    first, second = sign_up(client, cup, "Eva", "Ivo"), sign_up(client, cup, "Lia", "Gil")
    assert "Eva & Ivo is number 3." in text(desk.post(first, {"do": "approve"}, follow=True))
    assert "Lia & Gil is on the waiting list." in text(desk.post(second, {"do": "approve"}, follow=True))
    assert "The list is full" in text(client.get(f"/tournaments/{cup.pk}/sign-up/"))
    admitted = desk.post(f"/desk/entries/{cup.entries.get(waiting=True).pk}/admit/", follow=True)
    assert "Lia & Gil is number 4. The list is now past its limit of 3." in text(admitted)
    assert "Checked in 0 / 4 Places left 0 Collected 0.00 Still owed 30.00 Meals 4" in text(
        desk.get(cup.door)
    )


def test_approving_asks_about_a_name_that_is_already_entered(cup, client, desk):
    cup.sign_ups.create(players=["p1", "Ivo"])
    url = f"/desk/sign-ups/{cup.sign_ups.get().pk}/"
    assert "Which p1 is this?" in text(desk.post(url, {"do": "approve"}))
    answer = {"do": "save", "player1": "p1", "player2": "Ivo", "player1_is": "new p1"}
    assert "p1 & Ivo is number 3." in text(desk.post(url, answer, follow=True))


def test_each_button_of_the_list_changes_its_own_value_alone(cup, desk):
    url = f"/desk/entries/{cup.entries.get(number=1).pk}/tick/"
    for pressed in ({"paid": "true"}, {"checked_in": "true"}, {"meals": "2"}, {"meals": "-1"}):
        reply = desk.post(url, pressed, headers={"HX-Request": "true"})
    assert "Checked in 1 / 2 Places left 1 Collected 7.50 Still owed 7.50 Meals 2" in text(reply)
    assert "1 entry is moved to the waiting list." in text(send(desk, cup.door, "close"))
    assert cup.entries.get(waiting=True).number == 2


def test_a_reserve_is_named_and_brought_on_from_the_entrys_page(cup, desk):
    entry = cup.entries.get(number=1)
    url = f"/desk/entries/{entry.pk}/"
    assert "Quim plays for P1" in text(send(desk, url, "contact", phone="912345678", reserve="Quim"))
    assert "1. Q1 & Quim" in text(send(desk, url, "reserve", id=entry.players[0].pk))
    log = text(desk.get(f"/desk/tournaments/{cup.pk}/log/"))
    assert "Reserve: P1" in log
    assert "912345678" not in log


def test_a_late_entry_to_a_league_is_told_its_matches(make_stage, desk):
    stage = make_stage(4, format="round_robin")
    draws.request_draw(stage.pk, 1, SITE)
    added = send(desk, f"/desk/tournaments/{stage.tournament_id}/entries/", name="Os Ases")
    assert "Os Ases is number 5. It has 4 matches to play, the last in round 7." in text(added)
