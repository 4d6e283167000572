"""Queries are counted, not timed."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from sueca_club.models import Entry, Match, Participant, Partnership, Player, Stage


def queries(call, *arguments):
    with CaptureQueriesContext(connection) as captured:
        call(*arguments)
    return len(captured)


def test_a_hand_takes_as_many_queries_in_round_12_as_in_round_1(event, desk, long_event):
    cup = event(4, {"rounds": 13}, players=2)
    costs = [
        [queries(desk.hand, match, hand, 95) for match in cup.draw(number)["matches"] for hand in (1, 2)]
        for number in range(1, 13)
    ]
    assert costs[11] == costs[0]


def played_round(cup, club, size):
    stage = Stage.objects.get(pk=cup.id)
    players = Player.objects.bulk_create(Player(club=club, name=str(n)) for n in range(2 * size))
    pairs = Partnership.objects.bulk_create(
        Partnership(club=club, first_id=one.pk, second_id=other.pk)
        for one, other in zip(players[::2], players[1::2], strict=True)
    )
    entries = Entry.objects.bulk_create(
        Entry(tournament_id=stage.tournament_id, number=n, partnership=pair)
        for n, pair in enumerate(pairs, 1)
    )
    Participant.objects.bulk_create(Participant(stage=stage, entry=entry) for entry in entries)
    won = {"begun": True, "finished": True, "counts": True, "winner": "a", "games_a": 4}
    round_ = stage.rounds.create(number=1, state="finished")
    Match.objects.bulk_create(
        Match(club=club, round=round_, table=n + 1, slot=n, entry_a=a, entry_b=b, **won)
        for n, (a, b) in enumerate(zip(entries[::2], entries[1::2], strict=True))
    )
    return cup


def test_reads_take_as_many_queries_for_4096_entries_as_for_8(event, club, desk, long_event):
    small, large = (played_round(event(0), club, size) for size in (8, 4096))
    small.rows()
    rows = []
    assert queries(lambda: rows.extend(large.rows())) == queries(small.rows)
    assert [row["place"] for row in rows] == [1] * 2048 + [2049] * 2048
    assert queries(large.round, 1) == queries(small.round, 1)
    assert queries(desk.all, f"{large.home}entries/") == queries(desk.all, f"{small.home}entries/")


def test_a_sheet_is_read_in_six_queries_and_polled_in_two(table, visitor):
    match = table()
    path = f"matches/{match['id']}/"
    seen = {"If-None-Match": visitor.send("get", path)["ETag"]}
    assert queries(visitor.sheet, match) == 6
    assert queries(lambda: visitor.expect(304, "get", path, headers=seen)) == 2
