import pytest
from django.contrib import admin
from django.test import Client
from django.urls import reverse

from engine.match import Ending, Sheet
from engine.slips import Slip
from sueca_club.access.rights import SITE
from sueca_club.models import Club, LogEntry, Membership, Partnership, Player, Role, Rubber, User
from sueca_club.services.accounts import accounts
from sueca_club.services.clubs import clubs, players
from sueca_club.services.entries import entries
from sueca_club.services.rounds import draws
from sueca_club.services.scoring import results
from sueca_club.services.tournaments import tournaments

PASSWORD = "trunfo de copas"


def url(model, page="changelist", *args):
    return reverse(f"admin:sueca_club_{model._meta.model_name}_{page}", args=args)


def errors(reply):
    return reply.context["adminform"].form.errors


def log():
    """What accounts have done. The fixtures act as the site."""
    lines = LogEntry.objects.exclude(by_user=None).order_by("pk")
    return list(lines.values_list("by_user__username", "action"))


@pytest.fixture
def sofia(db):
    return accounts.create_account("sofia", PASSWORD, owns_site=True)


@pytest.fixture
def otto(db):
    return accounts.create_account("otto", PASSWORD)


@pytest.fixture
def club(otto):
    return clubs.create_club(SITE, "Café Central", slug="cafe", owner=otto)


@pytest.fixture
def owner(client, sofia):
    client.force_login(sofia)
    return client


@pytest.fixture
def save(owner):
    def post(record, **fields):
        page = url(record, "add") if isinstance(record, type) else url(record, "change", record.pk)
        reply = owner.post(page, fields)
        assert reply.status_code == 302, errors(reply)

    return post


@pytest.fixture
def play(club):
    def rubbers(tables):
        cup = tournaments.create_tournament(club.pk, SITE, "Winter Cup", [{"format": "swiss", "rounds": 1}])
        ids = [entries.add_entry(cup.pk, SITE, [f"Zé {n}", f"Inês {n}"]).pk for n in range(2 * tables)]
        seats = [((a,), (b,)) for a, b in zip(ids[::2], ids[1::2], strict=True)]
        for match in draws.type_round(cup.stages.get().pk, 1, SITE, seats, {}, publish=True).matches.all():
            results.set_result(match.pk, SITE, Sheet(ending=Ending.TYPED, slip=Slip(((4, 2),))))

    return rubbers


def every_page():
    for model in admin.site._registry:
        yield url(model)
        yield url(model) + "?q=ze"
        yield url(model, "change", model.objects.first().pk)
        yield url(model, "history", model.objects.first().pk)
        if model is not Rubber:
            yield url(model, "add")


def test_every_page_opens_for_the_sites_owner(owner, play):
    play(1)
    assert set(admin.site._registry) == {User, Club, Membership, Player, Partnership, Rubber}
    assert [page for page in ["/admin/", *every_page()] if owner.get(page).status_code != 200] == []


@pytest.mark.parametrize("signed_in", [False, True], ids=["visitor", "owner-of-a-club"])
def test_nobody_else_gets_in(client, otto, play, signed_in):
    play(1)
    if signed_in:
        client.force_login(otto)
    for page in ["/admin/", *every_page()]:
        for reply in (client.get(page), client.post(page)):
            assert reply.url.startswith("/admin/login/"), page
    reply = client.post("/admin/login/", {"username": "otto", "password": PASSWORD})
    assert reply.context["form"].has_error("__all__", "invalid_login")


def signs_in(browser, username, password):
    return browser.post("/login/", {"username": username, "password": password}).status_code == 302


def test_an_account_cannot_take_a_username_that_differs_only_in_case(owner, otto):
    accounts.create_account("Álvaro", None)
    assert "username" in errors(owner.post(url(otto, "change", otto.pk), {"username": "álvaro"}))


def test_an_account_is_made_promoted_demoted_and_switched_off(save):
    save(User, username="rui", password1=PASSWORD, password2=PASSWORD, usable_password="true")
    rui, browser = User.objects.get(username="rui"), Client()
    assert signs_in(browser, "rui", PASSWORD)
    save(rui, username="rui", is_active=True, is_superuser=True)
    assert browser.get("/admin/").status_code == 200
    save(rui, username="rui", is_active=True)
    assert browser.get("/admin/").status_code == 302
    save(rui, username="rui")
    assert not signs_in(browser, "rui", PASSWORD)


def test_an_account_for_a_program_has_no_password(save):
    save(User, username="robot", usable_password="false")
    assert not User.objects.get(username="robot").has_usable_password()


def test_a_forgotten_password_is_set_anew(owner, otto):
    new = {"password1": "ás de espadas", "password2": "ás de espadas", "usable_password": "true"}
    owner.post(reverse("admin:auth_user_password_change", args=[otto.pk]), new)
    assert signs_in(Client(), "otto", "ás de espadas")


def test_the_owner_cannot_lock_themselves_out(owner, sofia, save):
    save(sofia, username="sofia")
    assert owner.get("/admin/").status_code == 200


def test_a_renamed_account_cannot_differ_from_another_by_case_alone(owner, otto, save):
    reply = owner.post(url(User, "change", otto.pk), {"username": "Sofia", "is_active": True})
    assert errors(reply) == {"username": ["There is already an account with that username."]}
    save(otto, username="Otto", is_active=True)


def test_a_club_is_made_and_changed_once_each_in_the_log(save):
    save(Club, name="Sport", slug="sport", time_zone="Europe/Lisbon", public=True)
    save(Club.objects.get(), name="Sport Clube", slug="sport", time_zone="Atlantic/Azores")
    made = Club.objects.values_list("name", "time_zone", "public", "rating_run__wanted")
    assert list(made) == [("Sport Clube", "Atlantic/Azores", False, 0)]
    assert log() == [("sofia", "club_created"), ("sofia", "club_changed")]


def test_a_refusal_shows_on_its_field_and_stores_nothing(owner):
    reply = owner.post(url(Club, "add"), {"name": "Sport", "slug": "sport", "time_zone": "Lisboa"})
    assert errors(reply) == {"time_zone": ["That is not a time zone. Try Europe/Lisbon."]}
    assert (Club.objects.count(), log()) == (0, [])


def test_staff_are_added_changed_and_removed(owner, club, save):
    rui = accounts.create_account("rui", None)
    save(Membership, club=club.pk, user=rui.pk, role=Role.SCORER)
    save(rui.memberships.get(), role=Role.ORGANISER)
    owner.post(url(Membership, "delete", rui.memberships.get().pk), {"post": "yes"})
    assert not rui.memberships.exists()
    roles = [line.after["role"] for line in club.log.filter(by_user__username="sofia").order_by("pk")]
    assert roles == ["scorer", "organiser", None]


def test_a_club_keeps_its_last_owner(owner, club):
    only, refusal = club.memberships.get(), "A club needs an owner. Make someone else an owner first."
    demoted = owner.post(url(only, "change", only.pk), {"role": Role.SCORER})
    assert errors(demoted) == {"__all__": [refusal]}
    removed = owner.post(url(only, "delete", only.pk), {"post": "yes"}, follow=True)
    assert list(map(str, removed.context["messages"])) == [refusal]
    assert (club.memberships.get().role, log()) == (Role.OWNER, [])


def test_a_player_is_added_renamed_and_found_without_accents(owner, club, save):
    players.add_player(club.pk, SITE, "Rui")
    save(Player, club=club.pk, name="Sao")
    save(club.players.get(name="Sao"), name="Maria  da Conceição")
    found = owner.get(url(Player), {"q": "CONCEICAO"}).context["cl"].result_list
    assert [player.name for player in found] == ["Maria da Conceição"]
    assert log() == [("sofia", "player_added"), ("sofia", "player_renamed")]


def test_a_partnership_is_added_in_either_order_and_found_by_either_name(owner, club, save):
    ze, ines = (players.add_player(club.pk, SITE, name) for name in ("Zé", "Inês"))
    players.add_partnership(club.pk, SITE, ["Rui", "Ana"])
    save(Partnership, club=club.pk, first=ines.pk, second=ze.pk)
    for name in ("Zé", "ines"):
        found = owner.get(url(Partnership), {"q": name}).context["cl"].result_list
        assert [pair.players for pair in found] == [(ze, ines)]
    assert log() == [("sofia", "partnership_added")]


def test_a_partnership_is_two_different_players_of_its_club(owner, club):
    ze = players.add_player(club.pk, SITE, "Zé").pk
    stranger = players.add_player(clubs.create_club(SITE, "Rivals").pk, SITE, "Rita").pk
    for fields, expected in [
        ({"club": club.pk, "second": ze}, {"__all__": ["Zé is named twice, and can only sit in one seat."]}),
        ({"club": club.pk, "second": stranger}, {"__all__": [f"This club has no player {stranger}."]}),
        ({"second": stranger}, {"club": ["This field is required."]}),
    ]:
        assert errors(owner.post(url(Partnership, "add"), {"first": ze, **fields})) == expected
    assert not Partnership.objects.exists()


def test_a_rubber_is_shown_with_a_link_to_the_desk(owner, play):
    play(1)
    rubber = Rubber.objects.get()
    desk = reverse("desk-match", args=[rubber.match_id])
    for page in (url(Rubber), url(Rubber, "change", rubber.pk)):
        for shown in ("Winter Cup", "Zé 0 &amp; Inês 0 – Zé 1 &amp; Inês 1", "4–2", f'href="{desk}"'):
            assert shown in owner.get(page).text
    assert owner.get(desk).status_code == 200


def test_the_list_of_rubbers_takes_no_query_for_a_row(owner, play, django_assert_max_num_queries):
    play(12)
    with django_assert_max_num_queries(8):
        assert len(owner.get(url(Rubber)).context["cl"].result_list) == 12


def test_nothing_that_results_hang_on_is_deleted_or_rewritten(owner, play):
    play(1)
    pages = [(model, "delete") for model in (User, Club, Player, Partnership, Rubber)]
    for model, page in [*pages, (Partnership, "change"), (Rubber, "change")]:
        assert owner.post(url(model, page, model.objects.first().pk), {"post": "yes"}).status_code == 403
