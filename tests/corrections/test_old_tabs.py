"""A page that was left open is saved after something has changed elsewhere."""

import pytest

from sueca_club.services.accounts.accounts import create_account
from tests.corrections.browser import Browser


@pytest.fixture
def tournament(event):
    tournament = event(0)
    tournament.enter(players=[{"name": "João Silva"}, {"name": "Rui Sá"}])
    tournament.entry, tournament.player = (
        tournament.ids[0],
        tournament.entries[tournament.ids[0]]["players"][0]["id"],
    )
    return tournament


def names(desk, tournament):
    return [player["name"] for player in desk.get(f"entries/{tournament.entry}/")["players"]]


def test_an_entry_keeps_its_substitute(tournament, desk, laptop):
    old = laptop.entry(tournament.entry)
    laptop.entry(tournament.entry).press("Save", player1="Eva Dias", seed="2")
    old.press("Save", affiliation="Lajes")
    entry = desk.get(f"entries/{tournament.entry}/")
    assert (set(names(desk, tournament)), entry["seed"], entry["affiliation"]) == (
        {"Eva Dias", "Rui Sá"},
        2,
        "Lajes",
    )


def test_a_removed_name_does_not_come_back(tournament, desk, laptop):
    entry, player = laptop.entry(tournament.entry), laptop.open(f"/desk/players/{tournament.player}/")
    hidden = desk.post(f"players/{tournament.player}/anonymise/", status=200)["name"]
    entry.press("Save", fixed_table="3")
    player.press("Save")
    assert {one["name"] for one in desk.all("clubs/cafe/players/")} == {hidden, "Rui Sá"}
    assert desk.get(f"entries/{tournament.entry}/")["fixed_table"] == 3


def test_a_box_that_is_emptied_is_saved_empty(tournament, desk, laptop):
    laptop.entry(tournament.entry).press("Save", affiliation="Lajes")
    laptop.entry(tournament.entry).press("Save", affiliation="")
    assert desk.get(f"entries/{tournament.entry}/")["affiliation"] == ""


def test_a_club_that_was_made_private_stays_so(owner):
    old = Browser("otto").open("/desk/clubs/cafe/settings/")
    owner.patch("clubs/cafe/", {"public": False})
    old.press("Save", name="Café Novo", time_zone=owner.get("clubs/cafe/")["time_zone"])
    club = owner.get("clubs/cafe/")
    assert (club["name"], club["public"]) == ("Café Novo", False)


def test_a_round_that_was_taken_back_says_so_and_offers_the_way_on(event, laptop):
    tournament = event(4)
    tournament.play(1)
    tournament.draw(2)
    laptop.round(tournament, 2).press("Take this round back").agree()
    page = laptop.open(f"/desk/{tournament.path}rounds/2/", 404)
    assert "That round may have been taken back." in page.text
    assert f'href="/desk/{tournament.path}"' in page.html


def test_someone_who_may_not_see_a_round_is_not_told_that_it_was_taken_back(event):
    tournament = event(4)
    tournament.draw(1)
    create_account("stranger", "trunfo de copas")
    page = Browser("stranger").open(f"/desk/{tournament.path}rounds/1/", 403)
    assert "taken back" not in page.text
    assert "Back to the start" in page.text


def test_emptying_the_bin_names_what_was_put_there_since(event, desk, owner):
    first, second = event(0), event(0)
    desk.patch(second.home, {"name": "Spring Cup"})
    desk.delete(first.home)
    old = Browser("otto").open("/desk/clubs/cafe/")
    desk.delete(second.home)
    assert "Put there since, and kept: Spring Cup." in old.press("Empty the bin", sure="on").text
    assert [one["name"] for one in owner.all("clubs/cafe/bin/")] == ["Spring Cup"]
