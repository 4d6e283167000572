import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import translation

from sueca_club.access.rights import SITE
from sueca_club.models import Role
from sueca_club.services.clubs import clubs, players
from sueca_club.services.clubs.demo import create_demo_club
from tests.web.pages import form_in, send, slip, table, text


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
    assert "Português Português Brasileiro English" in text(client.get(page))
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


@pytest.mark.parametrize(
    ("format_", "language", "name"),
    [
        ("round_robin", "pt", "Jornada 1"),
        ("round_robin", "pt-br", "Rodada 1"),
        ("round_robin", "en", "Round 1"),
        ("swiss", "pt", "Ronda 1"),
    ],
)
def test_portugal_has_its_own_word_for_a_round_of_a_league(desk, make_stage, format_, language, name):
    stage = make_stage(4, [(1, 2), (3, 4)], format=format_)
    desk.cookies["django_language"] = language
    for page in ("round", "desk-round", "print-slips", "print-seating"):
        assert name in text(desk.get(reverse(page, args=[stage.pk, 1])))
    assert f"{name}, " in text(desk.get(f"/matches/{table(stage, 1).pk}/"))


def test_naming_a_leagues_tables_takes_no_query_for_each(desk, make_stage):
    def queries(tables):
        stage = make_stage(2 * tables, [(2 * n + 1, 2 * n + 2) for n in range(tables)], format="round_robin")
        with CaptureQueriesContext(connection) as made:
            page = desk.get(f"/desk/stages/{stage.pk}/rounds/1/", headers={"Accept-Language": "pt"})
        assert f"Jornada 1, mesa {tables}" in page.content.decode()
        return len(made)

    queries(1)  # The first request makes the site's own row.
    assert queries(5) == queries(2)


def main_pages(club):
    past, _, tournament = club.tournaments.order_by("date")
    stage, entry = tournament.stages.get(), tournament.entries.first()
    names = [
        ((), "home practice pad account"),
        (
            (club.slug,),
            "club ratings about-ratings honours desk-club desk-players desk-club-settings"
            " desk-new-tournament",
        ),
        ((club.players.first().pk,), "player"),
        ((club.seasons.get().pk,), "season desk-season"),
        ((past.pk,), "tournament results"),
        (
            (tournament.pk,),
            "tournament hall desk-entries desk-door desk-hall desk-log desk-settings print-cards",
        ),
        ((stage.pk,), "standings crosstable rules desk-standings desk-stage-settings print-standings"),
        ((stage.pk, 3), "desk-round print-slips print-seating"),
        ((stage.pk, entry.pk), "working"),
        ((table(stage, 1).pk,), "match desk-match"),
    ]
    return [reverse(name, args=args) for args, listed in names for name in listed.split()]


ENGLISH = re.compile(r"\b(the|and|with|is|round|table|games?|points)\b|%\(|\{\w+\}", re.I)
# A decimal comma is for people. A browser reads these, and would stop at it.
COMMA_FOR_A_BROWSER = re.compile(r'\s(?:value|min|max|step|c?[xy]|r|width|height|data-[\w-]+)="-?\d+,\d+"')


def test_the_demo_clubs_pages_are_wholly_in_each_portuguese(staff):
    with translation.override("pt"):
        club = create_demo_club()
    desk = staff(Role.OWNER, of=club)
    strangers = {
        "pt": r"\b(você|duplas?|rodadas?|celular|salvar)\b",
        "pt-br": r"\b(equipas?|rondas?|riscos?|ecrã)\b",
    }
    for address in main_pages(club):
        for language, stranger in strangers.items():
            reply = desk.get(address, headers={"Accept-Language": language})
            assert (reply.status_code, reply["Content-Language"]) == (200, language), address
            assert COMMA_FOR_A_BROWSER.findall(reply.content.decode()) == [], address
            reply.content = re.sub(rb"<script.*?</script>", b"", reply.content, flags=re.S)
            assert ENGLISH.findall(text(reply)) + re.findall(stranger, text(reply), re.I) == [], address


@pytest.mark.parametrize("language", ["pt", "pt-br"])
def test_dates_are_short_and_forms_take_their_own_values_back(desk, make_stage, language):
    stage = make_stage(2, [(1, 2)])
    desk.cookies["django_language"] = language
    round_, door = f"/desk/stages/{stage.pk}/rounds/1/", f"/desk/tournaments/{stage.tournament_id}/door/"
    assert "7 fev 2031" in text(send(desk, round_, "day", date="2031-02-07"))
    assert form_in(desk.get(round_), "day")["date"] == "2031-02-07"

    send(desk, door, fee="12,50", deadline="2031-02-07T21:30")
    assert form_in(send(desk, door))["deadline"] == "2031-02-07T21:30"
    stage.tournament.refresh_from_db()
    assert stage.tournament.fee == 12.5


def test_a_league_says_jornada_in_its_tabs_next_step_log_and_pad(desk, make_stage):
    stage = make_stage(4, [(1, 2), (3, 4)], format="round_robin")
    desk.cookies["django_language"] = "pt"
    slip(desk, table(stage, 1), 4, 2)
    log = text(desk.get(f"/desk/tournaments/{stage.tournament_id}/log/"))
    assert "Jornadas" in log
    assert "Jornada 1, mesa 1" in log
    assert "Anotar a jornada 1" in text(desk.get(f"/desk/stages/{stage.pk}/standings/"))
    assert "Jornadas" in text(desk.get(f"/stages/{stage.pk}/standings/"))
    key = {"Authorization": f"Entry {table(stage, 2).entry_a.key}"}
    assert Client(headers=key).get("/api/v1/pad/").json()["next"]["in_league"] is True
