import re
from datetime import timedelta
from io import BytesIO
from unittest.mock import patch

import pytest
from django.utils import timezone
from PIL import Image

from sueca_club.access.rights import SITE
from sueca_club.exports import picture
from sueca_club.models import Entry, Role, Site
from sueca_club.services.clubs import clubs
from tests.web.pages import form_in, send, slip, table, text

FILES = ("results.png", "preview.png", "calendar.ics", "standings.xlsx", "results.csv", "entries.csv")


@pytest.fixture
def stage(make_stage):
    return make_stage(4, [(1, 2), (3, 4)], rounds=1)


@pytest.fixture
def home(stage):
    return f"/tournaments/{stage.tournament_id}/"


def test_the_last_result_leads_to_a_page_with_podium_prizes_and_a_preview(client, desk, stage, home):
    winner = table(stage, 2).entry_b_id
    typed = {"place1": "<i>Ham</i>", "place4": "Wine", "title0": "Oldest", "winner0": winner}
    send(desk, f"/desk{home}prizes/", **typed, other_place=40, other_text="Cards")
    slip(desk, table(stage, 1), 4, 0)
    assert f'data-next href="/desk{home}results/"' in slip(desk, table(stage, 2), 4, 0).content.decode()

    reply = client.get(f"{home}results/")
    assert "First place <i>Ham</i> Shared by 2 entries P1 & Q1 P3 & Q3" in text(reply)
    assert "Place 40 Cards Oldest P4 & Q4" in text(reply)
    assert "<i>" not in reply.content.decode()
    tags = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', reply.content.decode()))
    assert tags["description"].startswith("Final results · 1=: P1 &amp; Q1 · 1=: P3 &amp; Q3")
    assert tags["url"] == f"http://testserver{home}results/"
    assert Image.open(BytesIO(client.get(tags["image"]).content)).size == (1200, 630)


def test_the_prize_form_keeps_what_was_typed_when_it_is_refused(desk, stage, home):
    url = f"/desk{home}prizes/"
    for typed, message in [
        ({"text0": "Port"}, "Give the award a name"),
        ({"other_text": "Port"}, "Say which place"),
        ({"other_place": 1, "other_text": "Port"}, "“First place” is on the list twice"),
    ]:
        reply = send(desk, url, place1="Ham", **typed)
        assert (message in text(reply), form_in(reply)["place1"]) == (True, "Ham")
    assert not stage.tournament.prizes.exists()
    send(desk, url, place1="Ham", title0="Oldest")
    send(desk, url, place1="")
    assert list(map(str, stage.tournament.prizes.all())) == ["Oldest"]


def test_a_picture_is_drawn_once_for_each_version_and_day(client, desk, stage, home):
    url = f"{home}results.png"
    with patch.object(picture, "_draw", wraps=picture._draw) as draw:
        first = client.get(url)
        assert first["Cache-Control"] == "private, no-cache"
        assert client.get(url, headers={"If-None-Match": first["ETag"]}).status_code == 304
        assert (client.get(url).content, draw.call_count) == (first.content, 1)
        slip(desk, table(stage, 1), 4, 0)
        second = client.get(url)
        with patch("django.utils.timezone.now", return_value=timezone.now() + timedelta(days=2)):
            assert len({first.content, second.content, client.get(url).content}) == 3
    assert {client.get(f"{url}?page={page}").status_code for page in ("2", "0", "x", "9" * 5000)} == {404}


def test_the_text_has_a_link_only_where_it_opens_from_home(desk, club, home):
    def link(address):
        Site.objects.update_or_create(pk=1, defaults={"public_address": address})
        return desk.get(f"/desk{home}results/").context["link"]

    assert [link(one) for one in ("", "http://192.168.1.7:8000", "http://portatil.local")] == [""] * 3
    assert link("https://sueca.example") == f"https://sueca.example{home}results/"
    clubs.change_club(club.pk, SITE, public=False)
    assert link("https://sueca.example") == ""


def test_no_public_file_has_a_phone_and_a_private_club_has_none_for_visitors(client, desk, staff, club, home):
    Entry.objects.update(phone="912345678")
    assert b"912345678" in desk.get(f"/desk{home}entries.csv").content
    assert staff(Role.SCORER).get(f"/desk{home}entries.csv").status_code == 403
    clubs.change_club(club.pk, SITE, public=False)
    for path in (*FILES, "results/", "calendar/"):
        reply = desk.get(home + path)
        assert (reply.status_code, b"912345678" in reply.content) == (200, False), path
        assert client.get(home + path).status_code == 404, path
