"""What the pages keep out of sight until it is used, and what they explain."""

import re
from datetime import date

import pytest
from django.test import Client

from engine.history import Status
from engine.match import Ending, Sheet
from engine.scoring import Hand, Side
from sueca_club.access.rights import SITE
from sueca_club.models import Invitation, PlayerRating, Role
from sueca_club.services.accounts import accounts, invitations
from sueca_club.services.entries import attendance, door, entries
from sueca_club.services.history.previews import preview
from sueca_club.services.rounds import calendars, draws
from sueca_club.services.scoring import hands, results
from sueca_club.web.tags import sides
from tests.web.pages import send, slip, table, text


def tabs(page):
    return re.findall(r">\s*([^<>]+?)\s*</a>", re.search(r'class="tabs".*?</nav>', page.text, re.DOTALL)[0])


def test_the_door_and_the_results_get_tabs_once_they_are_used(make_stage, desk, club):
    stage = make_stage(2, [(1, 2)], rounds=1)
    page = f"/desk/stages/{stage.pk}/standings/"
    assert tabs(desk.get(page)) == ["Entries", "Rounds", "Standings", "Hall", "Settings"]
    assert len(tabs(desk.get(f"/desk/clubs/{club.slug}/"))) == 5
    door.update_door_details(table(stage, 1).entry_a_id, SITE, checked_in=True)
    slip(desk, table(stage, 1), 4, 0)
    assert {"Door", "Results"} < set(tabs(desk.get(page)))


def test_a_tie_on_the_qualifying_line_leads_to_its_play_off(make_stage, desk):
    final = {"format": "knockout", "qualifiers": {"stage": 1, "places": [1, 2]}}
    stage = make_stage(6, [(1, 2), (3, 4), (5, 6)], [final], rounds=1)
    for number in (1, 2, 3):
        slip(desk, table(stage, number), 4, 0)
    page = desk.get(f"/desk/stages/{stage.pk}/standings/")
    assert "Record a play-off first. Settle the tie" in text(page)
    assert 'class="line"' not in page.text
    assert re.search(r'id="play-off"[^>]* open', page.text)
    settled = send(desk, page.request["PATH_INFO"], "play_off", order="1 3 5", confirmed="yes")
    assert "Ready to draw." in text(settled)


def test_buchholz_says_why_a_leaver_counts_for_more(make_stage, desk, client):
    stage = make_stage(4, [(1, 2), (3, 4)], rounds=2)
    winner, leaver = table(stage, 1).entry_ids
    for number in (1, 2):
        slip(desk, table(stage, number), 4, 0)
    attendance.set_status(leaver, SITE, Status.WITHDRAWN)
    draws.request_draw(stage.pk, 2, SITE, publish=True)
    slip(desk, table(stage, 1, 2), 4, 0)
    assert "The last rounds that they missed count here as draws." in text(client.get(f"/entries/{winner}/"))


def test_after_a_retirement_the_cross_agrees_with_the_figure(make_stage):
    stage = make_stage(2, [(1, 2)])
    hands.add_hand(table(stage, 1).pk, SITE, Hand(70), key="k", number=1)
    results.set_result(table(stage, 1).pk, SITE, Sheet(ending=Ending.RETIREMENT, at_fault=Side.B))
    assert [(line.figure, line.games) for line in sides(table(stage, 1))] == [(4, [4]), (0, [0])]


def test_a_desk_row_names_its_group_and_a_name_in_the_standings_stays_at_the_desk(make_stage, desk):
    stage = make_stage(4, format="round_robin", groups=2)
    draws.request_draw(stage.pk, 1, SITE, publish=True)
    assert "Group B" in text(desk.get(f"/desk/stages/{stage.pk}/rounds/1/"))
    assert (
        f"/desk/entries/{table(stage, 1).entry_a_id}/" in desk.get(f"/desk/stages/{stage.pk}/standings/").text
    )


@pytest.mark.parametrize(
    "page",
    [
        "/tournaments/{0.tournament_id}/hall/",
        "/tournaments/{0.tournament_id}/",
        "/tournaments/{0.tournament_id}/page.html",
        "/tournaments/{0.tournament_id}/results/",
        "/stages/{0.pk}/standings/",
        "/desk/stages/{0.pk}/rounds/1/",
        "/tournaments/{0.tournament_id}/standings.csv",
        "/tournaments/{0.tournament_id}/results.csv",
        "/tournaments/{0.tournament_id}/calendar.ics",
    ],
)
def test_two_teams_of_one_name_are_told_apart(make_stage, desk, page):
    stage = make_stage(2, [(1, 2)])
    slip(desk, table(stage, 1), 4, 0)
    for entry in table(stage, 1).entry_ids:
        entries.change_entry(entry, SITE, name="Ases")
    calendars.set_dates(stage.pk, SITE, {1: date(2031, 3, 4)})
    shown = desk.get(page.format(stage)).text
    numbered = re.findall(r'class="entry-number">(\d)</b> <span[^>]*>Ases|Ases \(#(\d)\)', shown)
    assert set(map("".join, numbered)) == {"1", "2"}


def test_the_buttons_of_a_match_between_namesakes_differ(make_stage, desk):
    match = table(make_stage(2, [(1, 2)]), 1)
    for entry in match.entry_ids:
        entries.change_entry(entry, SITE, name="Ases")
    assert set(re.findall(r"(Ases\S* \S+) did not come", text(desk.get(f"/desk/matches/{match.pk}/")))) == {
        "Ases (#1)",
        "Ases (#2)",
    }


def test_the_ladder_tells_namesakes_apart_by_their_partners(make_stage, desk, client, club):
    slip(desk, table(make_stage(2, [(1, 2)]), 1), 4, 0)
    club.players.filter(name="P2").update(name="P1", folded="p1")
    shown = text(client.get(f"/clubs/{club.slug}/ratings/"))
    assert re.findall(r"(\w+), who has played with (\w+)", shown) == [("P1", "Q1"), ("P1", "Q2")]


def test_a_pairs_own_page_says_whether_it_plays_again(make_stage, desk, client):
    stage = make_stage(4, [(1, 2), (3, 4)], format="knockout")
    winner, loser = table(stage, 1).entry_ids
    slip(desk, table(stage, 1), 4, 0)
    assert "No more matches to play in this tournament." in text(client.get(f"/entries/{loser}/"))
    assert "The next match is not drawn yet." in text(client.get(f"/entries/{winner}/"))


def test_a_correction_says_that_a_published_bracket_keeps_its_order(make_stage, desk):
    final = {"format": "knockout", "qualifiers": {"stage": 1, "places": [1, 2]}}
    stage = make_stage(2, [(1, 2)], [final], rounds=1)
    slip(desk, table(stage, 1), 4, 0)
    draws.request_draw(stage.tournament.stages.last().pk, 1, SITE, publish=True)
    first = table(stage, 1).entry_a_id
    penalty = {"do": "adjust", "entry": first, "amount": -9, "measure": "points", "reason": "Late"}
    shown = text(desk.post(f"/desk/stages/{stage.pk}/standings/", penalty))
    assert "would change, but it stays as it was drawn." in shown
    assert "Others would now qualify" not in shown


@pytest.mark.parametrize(("points", "reopens"), [(25, True), (100, False)])
def test_the_preview_of_a_corrected_hand_says_if_the_match_would_reopen(make_stage, points, reopens):
    stage = make_stage(2, [(1, 2)])
    match = table(stage, 1).pk
    for number in (1, 2):
        sheet, _added = hands.add_hand(match, SITE, Hand(95), key=str(number), number=number)
    found = preview(
        stage.tournament, lambda: hands.correct_hand(match, sheet.hands[0].id, SITE, Hand(points))
    )
    assert found.reopens is reopens


def test_the_ladder_leads_with_settled_ratings(make_stage, desk, client, club):
    slip(desk, table(make_stage(2, [(1, 2)]), 1), 4, 0)
    page = f"/clubs/{club.slug}/ratings/"
    assert "These ratings are provisional" in text(client.get(page))
    PlayerRating.objects.filter(player__name="P2").update(provisional=False)
    settled, rest = text(client.get(page)), text(client.get(f"{page}?provisional="))
    assert ("1 P2" in settled, "P1" in settled, "3 more have too few results" in settled) == (
        True,
        False,
        True,
    )
    assert ("P1" in rest, "P2" in rest) == (True, False)


def test_an_owner_who_tries_their_own_invitation_does_not_use_it_up(club, desk):
    _invitation, key = invitations.invite(club.pk, SITE, Role.SCORER)
    assert "The link still works for someone else." in text(desk.get(f"/join/{key}/"))
    desk.post(f"/join/{key}/", {"do": "save"})
    assert Invitation.objects.exists()


def test_a_username_signs_in_in_any_case_and_the_sites_owner_can_add_it_to_the_staff(club):
    accounts.create_account("Álvaro", "trunfo de copas")
    owner = Client()
    owner.force_login(accounts.create_account("ana", None, owns_site=True))
    added = send(owner, f"/desk/clubs/{club.slug}/staff/", "add", **{"staff-username": "álvaro"})
    assert "Álvaro can now sign in at the desk." in text(added)
    signed_in = Client().post("/login/", {"username": "ÁLVARO", "password": "trunfo de copas"})
    assert signed_in.status_code == 302


def test_the_wall_sends_nobody_to_a_match_that_is_put_off(make_stage, client):
    stage = make_stage(4, [(1, 2), (3, 4)])
    calendars.move_match(table(stage, 1).pk, SITE, None, awaits_date=True)
    seats = client.get(f"/tournaments/{stage.tournament_id}/hall/").context["screens"][0].items
    assert [seat.name for seat in seats] == ["P3", "P4", "Q3", "Q4"]


def test_too_many_card_points_on_one_side_are_refused_for_that(make_stage, desk):
    match = table(make_stage(2, [(1, 2)], rules="card_points"), 1)
    refused = desk.post(f"/desk/matches/{match.pk}/slip/", {"revision": 0, "pointsa": 481}, follow=True)
    assert "This match has only 480 card points." in text(refused)
