from datetime import timedelta

from django.utils import timezone

from engine.history import ByeKind
from sueca_club.access.rights import SITE
from sueca_club.models import Tournament
from sueca_club.services.entries import entries
from sueca_club.services.rounds import draws
from tests.web.pages import form_in, send, slip, table, text


def test_the_desk_offers_a_late_pair_a_table_with_the_bye(desk, make_stage):
    stage = make_stage(3)
    a, b, c = stage.participants.values_list("entry", flat=True)
    draws.type_round(stage.pk, 1, SITE, [((a,), (b,))], {c: ByeKind.DRAWN}, publish=True)
    page = f"/desk/stages/{stage.pk}/rounds/1/"
    assert "Give them a table" not in text(desk.get(page))
    entries.add_entry(stage.tournament_id, SITE, name="Late")
    assert "Sitting this round out: P3 & Q3, Late. Give them a table" in text(desk.get(page))
    after = text(desk.post(f"{page}add-table/", follow=True))
    assert "They play at table 2. " in after
    assert "Give them a table" not in after


def test_a_league_is_dated_from_its_evenings_and_knows_when_one_is_over(club, desk, make_stage):
    stage = make_stage(4, format="round_robin", double=True)
    Tournament.objects.update(evenings=3)
    draws.request_draw(stage.pk, 1, SITE, publish=True)
    page = f"/desk/stages/{stage.pk}/rounds/1/"
    assert "2 tables have no result yet." in text(desk.get(page))
    assert form_in(desk.get(page), "calendar")["rounds_an_evening"] == "2"
    assert "When are the evenings?" not in text(send(desk, page, "calendar"))
    for round_, number in ((1, 1), (1, 2), (2, 1)):
        assert "Share the results" not in text(slip(desk, table(stage, number, round_), 4, 0))
    next_week = timezone.localdate(timezone=club.zone) + timedelta(7)
    assert f"The next one is on {next_week.day} {next_week:%b %Y}. Share the results" in text(
        slip(desk, table(stage, 2, 2), 4, 0)
    )


def test_a_seeded_brackets_next_round_starts_in_one_click(desk, make_stage):
    stage = make_stage(4, [(1, 4), (2, 3)], format="knockout")
    slip(desk, table(stage, 1), 4, 0)
    assert "Start the next round" in text(slip(desk, table(stage, 2), 4, 0))
    send(desk, f"/desk/stages/{stage.pk}/draw/")
    assert stage.rounds.get(number=2).is_public


def test_a_correction_says_what_it_is_before_it_is_made(desk, make_stage):
    stage = make_stage(2, [(1, 2)])
    slip(desk, table(stage, 1), 4, 2)
    asked = send(desk, f"/desk/matches/{table(stage, 1).pk}/", "slip", games1a=2, games1b=4)
    assert "Result corrected. Round 1, table 1: 4–2 → 2–4" in text(asked)
