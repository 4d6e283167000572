import pytest

from tests.api.client import Caller, Event, holder_of
from tests.backups import history, zips
from tests.corrections.browser import Browser
from tests.corrections.events import honours, id_of, season_of, sheets

TOURNAMENTS = "clubs/cafe/tournaments/"


@pytest.fixture
def trial(event, desk, live_ratings):
    tournament = event(2, {"rounds": 1}, players=2)
    desk.patch(tournament.home, {"name": "Trial run", "takes_sign_ups": True})
    tournament.play(1)
    return tournament


def names(caller, path):
    return [one["name"] for one in caller.all(path)]


def routes(tournament):
    ends = ("", "entries/", "places/", "prizes/", "summary/", "picture/", "ical/", "exports/results/")
    return [
        *(tournament.home + end for end in ends),
        *(tournament.path + end for end in ("", "rounds/", "rounds/1/", "standings/", "crosstable/")),
        f"entries/{tournament.ids[0]}/",
        f"matches/{tournament.matches()[0]['id']}/",
    ]


def pages(tournament):
    ends = (
        "",
        "results/",
        "hall/",
        "sign-up/",
        "results.png",
        "preview.png",
        "calendar.ics",
        "standings.csv",
    )
    return [
        *(f"/{tournament.home}{end}" for end in ends),
        *(f"/{tournament.path}{end}" for end in ("rounds/", "rounds/1/", "standings/", "crosstable/")),
        f"/matches/{tournament.matches()[0]['id']}/",
    ]


def statuses(caller, browser, routes, pages):
    return {
        *(caller.send("get", route).status_code for route in routes),
        *(browser.client.get(page).status_code for page in pages),
    }


def test_a_binned_tournament_is_not_found_until_it_is_restored(trial, desk, scorer, visitor, public):
    addresses, before = (routes(trial), pages(trial)), sheets(trial)
    assert statuses(visitor, public, *addresses) == {200}
    desk.delete(trial.home)
    assert statuses(visitor, public, *addresses) == {404}
    assert statuses(scorer, Browser("sara"), *addresses) == {404}
    assert desk.post(f"{trial.home}restore/", status=200)["binned_at"] is None
    assert (statuses(visitor, public, *addresses), sheets(trial)) == ({200}, before)


def test_a_binned_tournament_is_in_no_list_but_the_bins(trial, event, desk, visitor, public):
    event(0)
    season_of(desk, trial)
    player = trial.entries[trial.ids[0]]["players"][0]["id"]
    season = desk.all("clubs/cafe/seasons/")[0]["id"]
    listing = ("/clubs/cafe/", "/clubs/cafe/honours/", f"/seasons/{season}/")
    assert ["Trial run" in public.open(page).html for page in listing] == [True] * 3
    desk.delete(trial.home)
    assert [
        page for page in (*listing, "/", f"/players/{player}/") if "Trial run" in public.open(page).html
    ] == []
    assert names(visitor, TOURNAMENTS) == names(desk, TOURNAMENTS) == ["Cup"]
    assert names(desk, "clubs/cafe/bin/") == ["Trial run"]
    assert visitor.all("clubs/cafe/seasons/")[0]["tournaments"] == []


def test_a_binned_tournament_counts_for_nothing_until_it_is_restored(trial, desk, visitor):
    totals, player = season_of(desk, trial), trial.entries[trial.ids[0]]["players"][0]["id"]

    def memory():
        career = visitor.get(f"players/{player}/career/")
        ladders = [visitor.all(f"clubs/cafe/ratings/{end}") for end in ("", "partnerships/")]
        return [*ladders, totals(), honours(visitor), career["record"]["played"], career["chart"]]

    before = memory()
    assert all(before)
    desk.delete(trial.home)
    assert memory() == [[], [], {}, [], 0, []]
    desk.post(f"{trial.home}restore/", status=200)
    assert memory() == before


def test_saving_a_season_does_not_lose_its_tournament_in_the_bin(trial, desk):
    totals = season_of(desk, trial)
    before = totals()
    desk.delete(trial.home)
    [season] = desk.all("clubs/cafe/seasons/")
    desk.patch(f"seasons/{season['id']}/", {"tournaments": season["tournaments"]})
    desk.post(f"{trial.home}restore/", status=200)
    assert totals() == before


def test_nobody_scores_in_a_binned_tournament_and_its_keys_work_again_afterwards(event, desk):
    tournament = event(2)
    [match], phone = tournament.draw(1)["matches"], tournament.key(tournament.ids[0])
    phone.get("pad/")
    desk.delete(tournament.home)
    phone.get("pad/", 401)
    phone.hand(match, 1, 70, 401)
    assert desk.hand(match, 1, 70, 409)["code"] == "tournament_binned"
    assert desk.post(f"{tournament.home}entries/", {"name": "Late"}, 409)["code"] == "tournament_binned"
    tournament.undo("tournament_binned")
    assert phone.hand(match, 1, 70)["games"] == [1, 0]


def test_a_finished_tournament_goes_in_the_bin_and_comes_out_finished(trial, desk):
    desk.post(f"{trial.home}finish/", status=200)
    for _ in range(2):
        desk.delete(trial.home)
    assert len(trial.log("tournament_binned")) == 1
    assert desk.post(f"{trial.home}restore/", status=200)["finished"] is True


def test_only_the_clubs_organisers_bin_and_restore_a_tournament(trial, desk, scorer, rival, visitor):
    others = (scorer, rival, trial.key(trial.ids[0]), visitor)
    assert [one.send("delete", trial.home).status_code for one in others] == [403, 403, 403, 401]
    desk.delete(trial.home)
    assert [one.send("post", f"{trial.home}restore/").status_code for one in others] == [404, 404, 401, 401]
    assert [one.send("get", "clubs/cafe/bin/").status_code for one in others] == [403, 403, 401, 401]
    assert names(desk, "clubs/cafe/bin/") == ["Trial run"]


def test_only_an_owner_empties_the_bin_and_all_else_stays(trial, event, desk, owner, rival):
    kept = event(2, {"rounds": 1}, players=2)
    kept.play(1)
    totals, players = season_of(desk, trial, kept), names(desk, "clubs/cafe/players/")
    desk.delete(trial.home)
    before = sheets(kept), totals(), desk.all("clubs/cafe/ratings/")
    for caller in (desk, rival):
        caller.delete("clubs/cafe/bin/", 403)
    assert names(desk, "clubs/cafe/bin/") == ["Trial run"]

    owner.delete("clubs/cafe/bin/")
    owner.post(f"{trial.home}restore/", status=404)
    assert (names(desk, "clubs/cafe/bin/"), names(desk, "clubs/cafe/players/")) == ([], players)
    assert (sheets(kept), totals(), desk.all("clubs/cafe/ratings/")) == before
    line = desk.all("clubs/cafe/log/")[0]
    assert (line["action"], line["before"]) == ("tournament_deleted", {"name": "Trial run"})


def test_a_tournament_is_binned_and_restored_at_the_desk(trial, laptop, public):
    page = laptop.open(f"/desk/{trial.home}settings/").press("Put it in the bin")
    assert "Trial run is in the bin." in page.text
    assert "Empty the bin" not in page.labels
    public.open(f"/{trial.home}", 404)
    assert "Restore" in laptop.open(f"/desk/{trial.home}").labels
    assert "Trial run is restored." in page.press("Restore").text
    assert "Trial run" in public.open("/clubs/cafe/").text


def test_the_desk_empties_only_what_the_owner_saw_and_agreed_to(trial, event, desk, owner, laptop):
    desk.delete(trial.home)
    agreed = {"ids": id_of(trial), "sure": "on"}
    assert laptop.post("/desk/clubs/cafe/empty-bin/", agreed).status == 403
    page = Browser("otto").open("/desk/clubs/cafe/")
    assert "Tick the box" in page.press("Empty the bin").text
    desk.delete(event(0).home)
    assert names(desk, "clubs/cafe/bin/") == ["Cup", "Trial run"]
    page.press("Empty the bin", sure="on")
    assert names(desk, "clubs/cafe/bin/") == ["Cup"]


def test_a_tournament_restored_since_the_page_was_opened_is_not_deleted(trial, desk, owner):
    desk.delete(trial.home)
    page = Browser("otto").open("/desk/clubs/cafe/")
    desk.post(f"{trial.home}restore/", status=200)
    page.press("Empty the bin", sure="on")
    assert names(desk, TOURNAMENTS) == ["Trial run"]


def test_a_binned_club_is_hidden_from_all_but_its_owners(trial, desk, owner, visitor, public, laptop):
    player = trial.entries[trial.ids[0]]["players"][0]["id"]
    own = [f"clubs/cafe/{end}" for end in ("", "ratings/", "honours/")] + [f"players/{player}/career/"]
    addresses = (
        [*routes(trial), *own],
        [*pages(trial), *(f"/{path}" for path in own[:3]), f"/players/{player}/"],
    )
    sides = {f"players_{side}": [{"name": f"{side}{n}"} for n in (1, 2)] for side in "ab"}
    phones = trial.key(trial.ids[0]), holder_of(desk.post("clubs/cafe/friendlies/", sides))
    assert statuses(visitor, public, *addresses) == {200}

    desk.delete("clubs/cafe/", 403)
    owner.delete("clubs/cafe/")
    assert statuses(visitor, public, *addresses) == statuses(desk, laptop, *addresses) == {404}
    assert [phone.send("get", "pad/").status_code for phone in phones] == [401, 401]
    assert [names(caller, "clubs/") for caller in (visitor, desk, owner)] == [[], [], []]
    assert ["Café Central" in page.html for page in (public.open("/"), laptop.open("/desk/"))] == [False] * 2
    assert (names(owner, "bin/"), names(desk, "bin/")) == (["Café Central"], [])

    desk.post("clubs/cafe/restore/", status=404)
    owner.post("clubs/cafe/restore/", status=200)
    assert statuses(visitor, public, *addresses) == {200}
    assert [phone.send("get", "pad/").status_code for phone in phones] == [200, 200]


def test_restoring_a_club_leaves_its_own_bin_as_it_was(trial, desk, owner):
    desk.delete(trial.home)
    owner.delete("clubs/cafe/")
    owner.post("clubs/cafe/restore/", status=200)
    assert (names(desk, TOURNAMENTS), names(desk, "clubs/cafe/bin/")) == ([], ["Trial run"])


def test_an_owner_deletes_only_their_own_binned_clubs(trial, desk, owner, rival, visitor):
    Event(rival, 2, club="rivals").play(1)
    owner.delete("clubs/cafe/")
    rival.delete("clubs/rivals/")
    visitor.delete("bin/", 401)
    desk.delete("bin/")
    assert names(owner, "bin/") == ["Café Central"]
    owner.delete("bin/")
    owner.post("clubs/cafe/restore/", status=404)
    assert (names(owner, "bin/"), names(rival, "bin/")) == ([], ["Rivals"])


def test_a_club_is_binned_restored_and_deleted_at_the_desk(trial, owner, visitor, laptop):
    assert laptop.post("/desk/clubs/cafe/bin/").status == 403
    browser = Browser("otto")
    page = browser.open("/desk/clubs/cafe/settings/").press("Put it in the bin")
    assert names(visitor, "clubs/") == []
    page.press("Restore")
    assert names(visitor, "clubs/") == ["Café Central"]
    page = browser.open("/desk/clubs/cafe/settings/").press("Put it in the bin")
    assert "Your clubs are all in the bin." in page.text
    page.press("Empty the bin")
    assert names(owner, "bin/") == ["Café Central"]
    assert "The bin is emptied." in page.press("Empty the bin", sure="on").text
    assert names(owner, "bin/") == names(owner, "clubs/") == []


def test_deleting_every_club_leaves_only_accounts_and_the_site(db):
    _club, token = history.fill()
    site_owner = Caller(f"Token {token}")
    for slug in ("cafe", "rivals"):
        site_owner.delete(f"clubs/{slug}/")
    site_owner.delete("bin/")
    assert {name for name, rows in zips.every_row().items() if rows} == {"site", "user", "apitoken"}


def changes_to(tournament):
    """Return one request for each group of services that changes a tournament."""
    match, entry = tournament.matches()[0], tournament.ids[0]
    return [
        ("post", f"matches/{match['id']}/hands/", {"key": "late", "number": 2, "points_a": 70}),
        ("put", f"matches/{match['id']}/result/", {"games": [[4, 0]]}),
        ("post", f"log/{tournament.log('hand_added')[0]['id']}/undo/", None),
        ("post", f"{tournament.home}entries/", {"name": "Late"}),
        ("put", f"entries/{entry}/status/", {"status": "withdrawn"}),
        ("patch", f"entries/{entry}/door/", {"paid": True}),
        ("patch", tournament.path, {"rounds": 2}),
        ("patch", tournament.home, {"name": "Renamed"}),
        ("post", f"{tournament.home}finish/", None),
    ]


@pytest.fixture
def begun(event, desk):
    tournament = event(2, players=2)
    desk.hand(tournament.draw(1)["matches"][0], 1, 70)
    return tournament


@pytest.mark.parametrize("binned", ["tournament", "club"])
def test_not_even_an_owner_changes_a_tournament_in_the_bin_or_in_a_binned_club(begun, owner, binned):
    changes, path = changes_to(begun), begun.home if binned == "tournament" else "clubs/cafe/"
    owner.delete(path)
    before = zips.every_row("apitoken")
    assert {owner.expect(409, *change)["code"] for change in changes} == {f"{binned}_binned"}
    assert zips.every_row("apitoken") == before
    owner.post(f"{path}restore/", status=200)
    owner.expect(201, *changes[0])


def test_a_finished_tournament_in_the_bin_is_not_reopened_and_takes_no_late_fee(trial, desk):
    door = f"entries/{trial.ids[0]}/door/"
    desk.post(f"{trial.home}finish/", status=200)
    desk.delete(trial.home)
    assert desk.post(f"{trial.home}reopen/", status=409)["code"] == "tournament_binned"
    assert desk.patch(door, {"paid": True}, 409)["code"] == "tournament_binned"
    desk.post(f"{trial.home}restore/", status=200)
    assert desk.patch(door, {"paid": True})["paid"] is True


def test_a_binned_club_takes_no_new_tournament_friendly_score_or_merge(trial, owner):
    sides = {f"players_{side}": [{"name": f"{side}{n}"} for n in (1, 2)] for side in "ab"}
    friendly = owner.post("clubs/cafe/friendlies/", sides)
    ids = {one["name"]: one["id"] for one in owner.all("clubs/cafe/players/")}
    owner.delete("clubs/cafe/")
    refusals = [
        owner.post(TOURNAMENTS, {"name": "New", "stages": [{}]}, 409),
        owner.post(f"{trial.home}copy/", status=409),
        owner.hand(friendly, 1, 70, 409),
        owner.post(f"players/{ids['Ana 1']}/merge/", {"duplicate": ids["a1"]}, 409),
    ]
    assert {refusal["code"] for refusal in refusals} == {"club_binned"}


def test_a_name_can_be_taken_out_of_a_binned_club(trial, owner):
    player = trial.entries[trial.ids[0]]["players"][0]["id"]
    owner.delete("clubs/cafe/")
    assert owner.post(f"players/{player}/anonymise/", status=200)["name"] == f"Anonymous {player}"


def test_a_fresh_copy_is_told_from_the_edition_that_was_played(begun, laptop):
    assert "Not started" not in laptop.open("/desk/clubs/cafe/").text
    laptop.open("/desk/clubs/cafe/").press("Copy last edition")
    assert laptop.open("/desk/clubs/cafe/").text.count("Not started") == 1
