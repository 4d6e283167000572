import pytest
from django.test import Client

from sueca_club.access import SITE
from sueca_club.services import clubs, players
from tests.web.pages import send, slip, table, text


@pytest.mark.parametrize(
    ("asked", "heading"),
    [("pt-PT,pt;q=0.9", "Ronda 1"), ("pt-AO", "Ronda 1"), ("pt-BR", "Rodada 1"), ("fr,en;q=0.5", "Round 1")],
)
def test_the_browser_chooses_the_language(make_stage, asked, heading):
    stage = make_stage(2, [(1, 2)])
    assert heading in text(
        Client(headers={"Accept-Language": asked}).get(f"/tournaments/{stage.tournament_id}/")
    )


def test_the_switch_outranks_the_browser_and_returns_to_the_page(make_stage):
    client, page = (
        Client(headers={"Accept-Language": "en"}),
        f"/stages/{make_stage(2, [(1, 2)]).pk}/rounds/1/",
    )
    assert f'href="/language/pt-br/?next={page}"' in client.get(page).content.decode()
    assert "Rodada 1" in text(client.get(f"/language/pt-br/?next={page}", follow=True))
    assert client.get("/api/v1/matches/0/").json()["detail"] == "Não há nada aqui."
    assert client.get("/language/xx/").status_code == 404


@pytest.mark.parametrize("to", ["https://elsewhere.test/", "//elsewhere.test/", "/\\elsewhere.test", "desk"])
def test_the_switch_leads_to_no_other_site(client, db, to):
    assert client.get("/language/pt/", {"next": to})["Location"] == "/"


def test_a_clubs_own_words_head_its_columns_and_no_other_clubs(club, desk, make_stage):
    stage = make_stage(2, [(1, 2)], rules="mocas", rank_by=["points", "rubbers_won", "game_difference"])
    other = clubs.create_club(SITE, "Other").tournaments
    send(desk, f"/desk/clubs/{club.slug}/settings/", "words", games="tentos", rubber="moca", rubbers="mocas")
    assert "Moca 1 Moca 2" in text(desk.get(f"/desk/stages/{stage.pk}/rounds/1/"))
    slip(desk, table(stage, 1), 4, 2)
    assert "Mocas for Difference in tentos" in text(desk.get(f"/stages/{stage.pk}/standings/"))
    key = {"Authorization": f"Entry {table(stage, 1).entry_a.key}"}
    assert Client(headers=key).get("/api/v1/pad/").json()["words"]["games"] == "tentos"

    type(stage.tournament).objects.update(club=other.instance)
    assert "Rubbers won Game difference" in text(desk.get(f"/stages/{stage.pk}/standings/"))


def test_names_are_sorted_and_found_whatever_their_accents(club, client, desk):
    for name in ("Zé", "Álvaro", "conceição", "Bruno", "Óscar"):
        players.add_player(club.pk, SITE, name)
        clubs.create_club(SITE, name)
    page = f"/desk/clubs/{club.slug}/players/"
    assert [str(one) for one in desk.get(page).context["page"]] == [
        "Álvaro",
        "Bruno",
        "conceição",
        "Óscar",
        "Zé",
    ]
    listed = [str(one) for one in client.get("/").context["page"]]
    assert listed == ["Álvaro", "Bruno", "Café Central", "conceição", "Óscar", "Zé"]
    assert "The club already has a player called conceição." in text(send(desk, page, name="CONCEICAO"))
