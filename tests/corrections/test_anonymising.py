import pytest

from tests.corrections.events import id_of

OWN_TOWN, TEAM, TITLE = "Casa de João Silva", "JOAO SILVA e Zé Maria", "Taça João Silva"


@pytest.fixture
def tournament(event):
    """João Silva plays for a butcher's shop, and his name is in an imported team's name too."""
    tournament = event(0)
    tournament.enter(
        name="Talho Silva", affiliation=OWN_TOWN, players=[{"name": "João Silva"}, {"name": "João Costa"}]
    )
    tournament.enter(name="Silvas de João Costa")
    earlier = event(0)
    earlier.enter(name=TEAM)
    tournament.desk.patch(earlier.home, {"name": TITLE})
    tournament.earlier, tournament.player = earlier, tournament.entries[tournament.ids[0]]["players"][0]["id"]
    return tournament


def texts(tournament, caller):
    entries = [*caller.all(f"{tournament.home}entries/"), *caller.all(f"{tournament.earlier.home}entries/")]
    typed = {entry[field] for entry in entries for field in ("name", "affiliation")}
    players = {player["name"] for entry in entries for player in entry["players"]}
    return (typed | players | {caller.get(tournament.earlier.home)["name"]}) - {""}


def test_only_texts_with_the_full_name_are_listed_from_anywhere_in_the_club(tournament, desk, rival):
    rival.post("clubs/rivals/tournaments/", {"name": "Memorial João Silva", "stages": [{}]})
    listed = desk.get(f"players/{tournament.player}/anonymise/")
    assert {one["text"]: (one["places"], one["doubtful"]) for one in listed} == {
        OWN_TOWN: (["entry.affiliation"], False),
        TEAM: (["entry.name"], False),
        TITLE: (["tournament.name"], False),
    }


def test_the_full_name_goes_and_words_that_others_share_stay(tournament, desk, visitor, laptop):
    hidden = desk.post(f"players/{tournament.player}/anonymise/", status=200)["name"]
    assert texts(tournament, visitor) == {
        *("Talho Silva", "João Costa", "Silvas de João Costa"),
        *(hidden, f"Casa de {hidden}", f"{hidden} e Zé Maria", f"Taça {hidden}"),
    }
    assert "João Silva" not in laptop.open("/desk/clubs/cafe/log/").text


def test_the_organiser_confirms_each_text_at_the_desk(tournament, visitor, laptop):
    page = laptop.open(f"/desk/players/{tournament.player}/anonymise/")
    assert [f"“{one}”" in page.text for one in (OWN_TOWN, TEAM, TITLE, "Talho Silva")] == [1, 1, 1, 0]
    page.press("Anonymise", texts=[OWN_TOWN])
    assert "João Silva" in texts(tournament, visitor)
    page.press("Anonymise", texts=[OWN_TOWN, TEAM], sure="on")
    assert texts(tournament, visitor) & {"João Silva", OWN_TOWN, TEAM, TITLE} == {TITLE}


def test_a_program_chooses_texts_and_cannot_rewrite_any_other(tournament, desk, visitor):
    desk.post(f"players/{tournament.player}/anonymise/", {"texts": [TEAM, "Talho Silva"]}, 200)
    assert texts(tournament, visitor) & {"João Silva", "Talho Silva", OWN_TOWN, TEAM} == {
        "Talho Silva",
        OWN_TOWN,
    }


@pytest.mark.parametrize("other", ["João Silva", "João Silva Júnior"])
def test_a_text_that_may_be_about_a_namesake_stays_unless_it_is_ticked(
    tournament, desk, visitor, laptop, other
):
    tournament.enter(name=f"Os do {other}", players=[{"name": other}, {"name": "Rui"}])
    doubtful = {one["text"]: one["doubtful"] for one in desk.get(f"players/{tournament.player}/anonymise/")}
    assert (doubtful[f"Os do {other}"], doubtful[OWN_TOWN]) == (True, False)
    laptop.open(f"/desk/players/{tournament.player}/anonymise/").press("Anonymise", sure="on")
    assert texts(tournament, visitor) & {other, f"Os do {other}", OWN_TOWN} == {other, f"Os do {other}"}


def test_the_name_does_not_come_back_with_a_tournament_from_the_bin(tournament, desk, visitor):
    desk.delete(tournament.earlier.home)
    desk.post(f"players/{tournament.player}/anonymise/", status=200)
    desk.post(f"tournaments/{id_of(tournament.earlier)}/restore/", status=200)
    assert texts(tournament, visitor) & {TEAM, TITLE} == set()


def test_only_an_organiser_sees_the_texts(tournament, scorer, visitor):
    path = f"players/{tournament.player}/anonymise/"
    assert [caller.send("get", path).status_code for caller in (scorer, visitor)] == [403, 401]
