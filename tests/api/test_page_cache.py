"""What a full hall shares. These commit for real, because nothing is cached inside a transaction."""

import gzip
import html
import json
import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier, Event
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from sueca_club.models import Match, Round, Stage, User
from sueca_club.queries import caching
from sueca_club.queries.rounds import changeover
from sueca_club.queries.tournaments import standings
from sueca_club.web import page_cache
from tests.api.client import holder_of

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def clock(monkeypatch):
    """Time as the copies see it."""
    now = SimpleNamespace(seconds=0)
    monkeypatch.setattr(caching, "time", SimpleNamespace(time=lambda: now.seconds))
    return now


@pytest.fixture
def cup(event, clock, monkeypatch):
    """Six pairs, whose pages and places are kept as a large event's are, for under a minute."""
    monkeypatch.setattr(page_cache, "LONG_BYTES", 1)
    monkeypatch.setattr(page_cache, "BYTES_PER_SECOND", 500)
    monkeypatch.setattr(page_cache, "SHARE_OF_PROCESSOR", 1e-9)
    monkeypatch.setattr(standings, "ENTRIES_PER_SECOND", 1)
    cup = event(6)
    cup.tables = cup.draw(1)["matches"]
    return cup


def polling(page):
    return json.loads(html.unescape(re.search(r'hx-headers="([^"]+)"', page.text)[1]))


def test_a_long_page_lags_in_scores_for_a_while_and_in_nothing_else(cup, desk, client, clock):
    first = client.get(f"/{cup.home}")
    desk.win(cup.tables[0], cup.tables[0]["a"])
    assert client.get(f"/{cup.home}").text == first.text
    assert client.get(f"/{cup.home}", headers=polling(first)).status_code == 304
    clock.seconds = 60
    assert client.get(f"/{cup.home}", headers=polling(first)).text.count("match over") == 1
    desk.patch(f"entries/{cup.ids[0]}/", {"name": "Os Ases"})
    assert "Os Ases" in client.get(f"/{cup.home}").text


def test_a_copy_that_is_behind_says_when_to_ask_again(cup, desk, client, clock):
    first = client.get(f"/{cup.home}")
    assert "Poll-Interval" not in first
    desk.win(cup.tables[0], cup.tables[0]["a"])
    behind = client.get(f"/{cup.home}", headers=polling(first))
    assert behind.status_code == 304
    clock.seconds = int(behind["Poll-Interval"])
    latest = client.get(f"/{cup.home}", headers=polling(first))
    assert ("match over" in latest.text, "Poll-Interval" in latest) == (True, False)


def test_a_long_page_is_not_made_again_for_a_poll_while_a_draw_is_due(cup, desk, client, clock):
    first = client.get(f"/{cup.home}")
    desk.win(cup.tables[0], cup.tables[0]["a"])
    clock.seconds = 60
    due = Round.objects.create(stage=Round.objects.get().stage, number=2, state="drawing")
    waiting = client.get(f"/{cup.home}", headers=polling(first))
    assert (waiting.status_code, waiting["Poll-Interval"]) == (304, "1")
    due.delete()
    assert "match over" in client.get(f"/{cup.home}", headers=polling(first)).text


def test_nor_while_the_last_results_before_an_automatic_draw_are_pouring_in(cup, desk, client, clock):
    Stage.objects.update(auto_draw=True)
    first = client.get(f"/{cup.home}")
    for table in cup.tables[1:]:
        desk.win(table, table["a"])
    clock.seconds = 60
    Match.objects.update(changed_at=timezone.now() + timedelta(minutes=1))
    assert client.get(f"/{cup.home}", headers=polling(first)).status_code == 304
    Match.objects.update(changed_at=timezone.now() - timedelta(seconds=4))
    assert "match over" in client.get(f"/{cup.home}", headers=polling(first)).text


def test_nor_while_a_large_round_is_going_out_to_the_phones(cup, desk, client, monkeypatch):
    first = client.get(f"/{cup.home}")
    cup.finish(cup.tables)
    cup.draw(2)
    monkeypatch.setattr(changeover, "TABLES_PER_SECOND", 1)
    published = Round.objects.get(number=2).published_at
    monkeypatch.setattr(timezone, "now", lambda: published + timedelta(seconds=2))
    waiting = client.get(f"/{cup.home}", headers=polling(first))
    assert (waiting.status_code, waiting["Poll-Interval"]) == (304, "1")
    monkeypatch.setattr(timezone, "now", lambda: published + timedelta(seconds=3))
    assert "Round 2" in client.get(f"/{cup.home}", headers=polling(first)).text


@pytest.mark.parametrize(("seconds_to_build", "lasts"), [(0.1, "10"), (0.2, "20")])
def test_a_slower_computer_keeps_its_copy_longer(cup, desk, client, monkeypatch, seconds_to_build, lasts):
    monkeypatch.setattr(page_cache, "SHARE_OF_PROCESSOR", 0.01)
    monkeypatch.setattr(page_cache, "BYTES_PER_SECOND", 1)
    monkeypatch.setattr(page_cache, "thread_time", iter([0, seconds_to_build]).__next__)
    first = client.get(f"/{cup.home}")
    desk.win(cup.tables[0], cup.tables[0]["a"])
    assert client.get(f"/{cup.home}", headers=polling(first))["Poll-Interval"] == lasts


def test_a_link_from_a_social_network_shares_the_copy_and_leaves_no_mark(
    cup, client, django_assert_num_queries
):
    first = client.get(f"/{cup.home}?fbclid=one")
    assert "fbclid" not in first.text
    with django_assert_num_queries(3):
        assert client.get(f"/{cup.home}?fbclid=other&utm_source=x").text == first.text


def test_a_copy_names_no_account_and_keeps_to_its_language_and_its_club(cup, owner, client):
    organiser = Client()
    organiser.force_login(User.objects.get(username="olga"))
    polled = organiser.get(f"/{cup.home}", headers={"If-None-Match": '"old"'})
    assert "olga" not in polled.text
    assert "/desk/" not in polled.text
    assert client.get(f"/{cup.home}").text == polled.text
    assert "olga" in organiser.get(f"/{cup.home}").text
    assert "Classificação" in client.get(f"/{cup.home}", headers={"Accept-Language": "pt-PT"}).text

    owner.patch("clubs/cafe/", {"public": False})
    assert organiser.get(f"/{cup.home}", headers={"If-None-Match": '"old"'}).status_code == 200
    assert client.get(f"/{cup.home}").status_code == 404


def test_a_copy_is_compressed_and_says_when_its_clock_ends(cup, desk, client, clock):
    desk.put(f"{cup.path}rounds/1/clock/", {"minutes": 30})
    first = client.get(f"/{cup.home}hall/")
    assert f'data-ends="{round(Round.objects.get().clock_ends_at.timestamp())}"' in first.text
    clock.seconds = 4
    packed = client.get(f"/{cup.home}hall/", headers={"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(packed.content).decode() == first.text
    assert packed["Content-Security-Policy"] == first["Content-Security-Policy"]


def test_a_place_that_lags_is_put_right_by_a_later_poll(cup, desk, clock):
    one, other, _third = cup.tables
    desk.win(one, one["a"])
    phone = cup.key(one["a"])
    assert phone.get("pad/")["shared"] is False
    desk.win(other, other["a"])
    behind = phone.send("get", "pad/")
    assert behind.body["shared"] is False
    clock.seconds = 60
    assert phone.expect(200, "get", "pad/", headers={"If-None-Match": behind["ETag"]})["shared"] is True


def test_places_are_not_worked_out_again_while_a_draw_is_due(cup, desk, clock):
    one, other, _third = cup.tables
    desk.win(one, one["a"])
    phone = cup.key(one["a"])
    phone.get("pad/")
    desk.win(other, other["a"])
    clock.seconds = 60
    due = Round.objects.create(stage=Round.objects.get().stage, number=2, state="drawing")
    assert phone.get("pad/")["shared"] is False
    due.delete()
    assert phone.get("pad/")["shared"] is True


def test_a_place_that_lags_holds_back_no_other_news(cup, desk):
    one, _other, _third = cup.tables
    desk.win(one, one["a"])
    phone = cup.key(one["a"])
    seen = {"If-None-Match": phone.send("get", "pad/")["ETag"]}
    desk.patch(f"entries/{one['a']}/", {"name": "Os Ases"})
    assert "Os Ases" in phone.expect(200, "get", "pad/", headers=seen)["name"]


def test_a_pair_that_waits_gets_a_new_place_and_then_a_new_round(cup, desk, clock):
    one, other, third = cup.tables
    cup.change(auto_draw=True)
    desk.win(one, one["a"])
    phone = cup.key(one["a"])
    before = phone.get("pad/")
    desk.win(other, other["a"])
    clock.seconds = 60
    cup.key(other["a"]).get("pad/")
    assert phone.get("pad/") == before | {"shared": True}
    desk.win(third, third["a"])
    assert phone.get("pad/")["next"]["sheet"]["round"] == 2


def test_a_sheet_follows_hands_and_names_on_both_pads(event, desk):
    cup = event(2, {"rounds": 1}, players=2)
    (match,) = cup.draw(1)["matches"]
    phones = [cup.key(match[side]) for side in "ab"]

    def sheets():
        seats = [phone.get("pad/")["next"] for phone in phones]
        assert [seat["side"] for seat in seats] == ["a", "b"]
        return [seat["sheet"] for seat in seats]

    assert sheets() == [desk.sheet(match)] * 2
    sheet = phones[0].hand(match, 1, 70)
    assert sheets() == [sheet] * 2
    desk.patch(f"players/{sheet['players_b'][0]['id']}/", {"name": "Zé"})
    assert [one["players_b"][0]["name"] for one in sheets()] == ["Zé"] * 2


def test_the_sheet_of_a_friendly_follows_a_change_of_name(desk):
    sides = {f"players_{side}": [{"name": f"{side}{n}"} for n in (1, 2)] for side in "ab"}
    friendly = desk.post("clubs/cafe/friendlies/", sides)
    phone = holder_of(friendly)
    player = phone.get("pad/")["next"]["sheet"]["players_a"][0]
    desk.patch(f"players/{player['id']}/", {"name": "Zé"})
    assert phone.get("pad/")["next"]["sheet"]["name_a"] == "Zé & a2"


def test_of_many_who_ask_at_once_one_computes(club):
    together, computed = Barrier(4), []

    def compute():
        computed.append(Event().wait(0.1))
        return "table"

    def ask(_number):
        together.wait()
        return caching.cached("standings", compute)

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(ask, range(4))) == ["table"] * 4
    assert len(computed) == 1


def test_a_poll_takes_the_last_copy_while_the_next_is_made(club, clock):
    def ask(version, compute):
        return caching.recent("page", version, compute, len, for_poll=True).value

    def meanwhile():
        try:
            return ask("epoch.2", lambda: "twice")
        finally:
            connection.close()

    ask("epoch.1", lambda: "old")
    clock.seconds = 60
    with ThreadPoolExecutor(1) as other:
        assert ask("epoch.2", lambda: f"new, after {other.submit(meanwhile).result(10)}") == "new, after old"
