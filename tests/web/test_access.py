from django.test import Client

from sueca_club.access.rights import SITE
from sueca_club.models import Club, Role, Site, User
from sueca_club.services.accounts import first_run
from sueca_club.services.clubs import clubs
from sueca_club.services.rounds import draws
from tests.web.pages import send, table, text


def test_a_scorer_cannot_use_the_organisers_forms_on_a_shared_page(staff, make_stage):
    stage, scorer = make_stage(4, [(1, 2), (3, 4)]), staff(Role.SCORER)
    swap = {"do": "swap", "one": table(stage, 1).entry_a_id, "other": table(stage, 2).entry_a_id}
    assert scorer.post(f"/desk/stages/{stage.pk}/rounds/1/", swap).status_code == 403
    assert str(table(stage, 1).entry_a) == "P1 & Q1"


def public_pages(stage):
    entry = stage.participants.first().entry_id
    ends = ("rounds/", "standings/", f"standings/{entry}/", "crosstable/")
    home = f"/tournaments/{stage.tournament_id}/"
    return [home, f"{home}hall/", f"{home}results/", *(f"/stages/{stage.pk}/{end}" for end in ends)]


def test_a_draft_is_on_no_public_page_even_for_its_organiser(client, desk, staff, make_stage):
    stage = make_stage(5)
    draws.request_draw(stage.pk, 1, SITE)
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
