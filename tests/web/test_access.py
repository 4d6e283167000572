import pytest
from django.test import Client
from django.urls import reverse

from engine.scoring import Hand
from sueca_club.access import SITE
from sueca_club.models import Club, LogEntry, Role, Site, User
from sueca_club.services import clubs, draws, first_run, hands, players, rulings, seasons
from sueca_club.web.desk.urls import urlpatterns
from tests.web.pages import send, table, text

SCORERS = {"desk-club", "desk-friendlies", "desk-tournament", "desk-stage", "desk-standings", "desk-round"}
SCORERS |= {"desk-match", "desk-slip", "desk-hand", "desk-accept", "desk-accept-all"}
SCORERS |= {"print-slips", "print-seating", "print-standings", "print-calendar"}
OWNERS = {"desk-club-settings", "desk-staff", "desk-club-archive"}


@pytest.fixture
def addresses(club, make_stage):
    """Every page and button of the desk that belongs to a club."""
    stage = make_stage(4, [(1, 2), (3, 4)])
    match = table(stage, 1)
    sheet, _ = hands.add_hand(match.pk, SITE, Hand(70), key="k", number=1)
    ids = {
        "players": club.players.first().pk,
        "tournaments": stage.tournament_id,
        "entries": match.entry_a_id,
        "stages": stage.pk,
        "matches": match.pk,
        "seasons": seasons.create_season(club.pk, SITE, name="Winter").pk,
        "play-offs": rulings.record_play_off(stage.pk, SITE, [match.entry_a_id]).pk,
        "adjustments": rulings.adjust(stage.pk, SITE, match.entry_a_id, -1, "Late").pk,
        "sign-ups": stage.tournament.sign_ups.create(players=["<i>Eva</i>", "Ivo"]).pk,
        "log": LogEntry.objects.last().pk,
    }
    found = {}
    for route in urlpatterns:
        values = {
            "slug": club.slug,
            "stage": stage.pk,
            "number": 1,
            "round_number": 2,
            "hand": sheet.hands[0].id,
        }
        values["pk"] = ids.get(str(route.pattern).split("/")[0])
        if route.pattern.converters:
            found[route.name] = reverse(
                route.name, kwargs={name: values[name] for name in route.pattern.converters}
            )
    return found


def refused(client, url, status):
    before = LogEntry.objects.count()
    return client.post(url, {"do": "save"}).status_code == status and LogEntry.objects.count() == before


def test_a_visitor_is_sent_to_sign_in_from_every_desk_page(addresses):
    assert {Client().post(url).headers["Location"].split("?")[0] for url in addresses.values()} == {"/login/"}


def test_another_clubs_owner_reaches_no_desk_page(club, staff, addresses):
    rival = staff(Role.OWNER, clubs.create_club(SITE, "Rival"))
    assert [name for name, url in addresses.items() if not refused(rival, url, 403)] == []
    clubs.change_club(club.pk, SITE, public=False)
    assert [name for name, url in addresses.items() if not refused(rival, url, 404)] == []


def test_a_scorer_reaches_only_the_pages_for_results(staff, addresses):
    scorer = staff(Role.SCORER)
    assert {name for name, url in addresses.items() if not refused(scorer, url, 403)} == SCORERS


def test_an_organiser_opens_every_page_but_the_owners(staff, addresses):
    organiser = staff(Role.ORGANISER)
    statuses = {name: organiser.get(url, follow=True).status_code for name, url in addresses.items()}
    assert {name for name, status in statuses.items() if status not in (200, 405)} == OWNERS


def test_a_scorer_cannot_use_the_organisers_forms_on_a_shared_page(staff, make_stage):
    stage, scorer = make_stage(4, [(1, 2), (3, 4)]), staff(Role.SCORER)
    swap = {"do": "swap", "one": table(stage, 1).entry_a_id, "other": table(stage, 2).entry_a_id}
    assert scorer.post(f"/desk/stages/{stage.pk}/rounds/1/", swap).status_code == 403
    assert str(table(stage, 1).entry_a) == "P1 & Q1"


def public_pages(stage):
    entry = stage.participants.first().entry_id
    ends = ("rounds/", "standings/", f"standings/{entry}/", "crosstable/")
    home = f"/tournaments/{stage.tournament_id}/"
    return [home, f"{home}hall/", *(f"/stages/{stage.pk}/{end}" for end in ends)]


def test_a_draft_is_on_no_public_page_even_for_its_organiser(client, desk, staff, make_stage):
    stage = make_stage(5)
    draws.ask_for_draw(stage.pk, 1, SITE)
    for browser in (client, desk):
        assert browser.get(f"/stages/{stage.pk}/rounds/1/").status_code == 404
        assert browser.get(f"/matches/{table(stage, 1).pk}/").status_code == 404
        pages = [browser.get(url).content.decode() for url in public_pages(stage)]
        assert not any("/matches/" in page or ">Bye<" in page for page in pages)
    assert staff(Role.SCORER).get(f"/desk/stages/{stage.pk}/rounds/1/").status_code == 404


def test_a_private_club_shows_a_visitor_nothing(client, club, desk, make_stage):
    stage = make_stage(2, [(1, 2)])
    clubs.change_club(club.pk, SITE, public=False)
    pages = [*public_pages(stage), f"/clubs/{club.slug}/", f"/clubs/{club.slug}/ratings/"]
    assert {client.get(url).status_code for url in pages} == {404}
    assert {desk.get(url).status_code for url in pages} == {200}
    assert "Café Central" not in text(client.get("/"))


def test_markup_in_a_name_stays_text_and_no_public_page_has_a_key(club, desk, addresses):
    stage = club.tournaments.get().stages.get()
    for player in club.players.all():
        players.rename_player(player.pk, SITE, '<i>"Zé"</i>')
    public = [desk.get(url).content.decode() for url in public_pages(stage)]
    pages = public + [desk.get(url, follow=True).content.decode() for url in addresses.values()]
    assert not any("<i>" in page for page in pages)
    assert "&lt;i&gt;&quot;Zé&quot;" in public[0]
    assert not any(entry.key in page for entry in stage.tournament.entries.all() for page in public)


ACCOUNT = {"username": "ana", "password": "trunfo de copas", "again": "trunfo de copas"}


def test_the_first_run_link_works_once_and_no_other_does(client, transactional_db):
    link = f"/first-run/{first_run.first_run_key()}/"
    assert client.get("/first-run/guess/").status_code == 404
    assert "first-run/" not in client.get("/").content.decode()
    assert "too short" in text(
        send(client, link, **ACCOUNT | {"password": "x", "again": "x", "name": "Café"})
    )
    assert "New tournament" in text(send(client, link, **ACCOUNT, name="Café"))
    assert (
        Client().post(link, {**ACCOUNT, "username": "eve", "name": "Other", "do": "save"}).status_code == 404
    )
    assert [(user.username, user.is_superuser) for user in User.objects.all()] == [("ana", True)]
    assert Site.objects.get().first_run_key == ""


def test_the_first_run_can_load_the_demo_club(client, transactional_db):
    reply = send(client, f"/first-run/{first_run.first_run_key()}/", **ACCOUNT, demo="")
    assert "Café Cup 3" in text(reply)
    assert Club.objects.get().memberships.get().role == Role.OWNER


def test_an_owner_adds_a_scorer_who_can_sign_in_and_cannot_leave_the_club_ownerless(client, club, desk):
    url = f"/desk/clubs/{club.slug}/staff/"
    send(
        desk,
        url,
        "add",
        **{"staff-username": "rui", "staff-password": "sete de ouros", "staff-role": "scorer"},
    )
    assert "Café Central" in text(
        client.post("/login/", {"username": "rui", "password": "sete de ouros"}, follow=True)
    )
    owner = club.memberships.get(role=Role.OWNER)
    assert "A club needs an owner" in text(send(desk, url, "role", account=owner.user_id, role=""))


def test_a_token_made_on_the_account_page_works_until_it_is_revoked(client, desk):
    token = send(desk, "/account/", "token", name="Phone").context["new_token"]
    assert client.get("/api/v1/me/", headers={"Authorization": f"Token {token}"}).status_code == 200
    send(desk, "/account/", "revoke")
    assert client.get("/api/v1/me/", headers={"Authorization": f"Token {token}"}).status_code == 401
