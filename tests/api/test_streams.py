"""What each stream is told, from the announcements alone. Real connections are in tests/runtime."""

import json

import pytest
from django.test import Client

from sueca_club.live import news, topics
from sueca_club.live.streams import SCOPE_KEY
from sueca_club.models import ApiToken, Match, User
from tests.api.client import Caller, hand_path, holder_of


class Follower:
    """Stands in for the hub and a client: it looks where announcements say, and keeps what it is told."""

    def __init__(self, client, path, announced):
        taken = []
        scope = {"asgi.scope": {SCOPE_KEY: lambda stream: taken.append(stream) or True}}
        reply = client.get(f"/api/v1/{path}", headers={"Accept": "text/event-stream"}, **scope)
        assert (reply.status_code, reply["Content-Type"]) == (200, "text/event-stream")
        (self.stream,), self._announced, self._heard = taken, announced, len(announced)
        self.stream.opening_feed.refresh([self.stream])
        self.pad = {}
        (self.opening,) = self.news()

    def news(self, *more_topics):
        waiting = {*self._announced[self._heard :], *more_topics}
        self._heard = len(self._announced)
        while waiting and not self.stream.ended:
            due = [feed for feed, wanted in self.stream.feeds.items() if waiting & set(wanted)]
            waiting = {topic for feed in due for topic in feed.refresh([self.stream])}
        lines = self.stream.take_unsent().decode().split("\n\n")[:-1]
        events = [json.loads(line.removeprefix("data: ")) for line in lines]
        for event in events:
            self.pad |= {name: event[name] for name in event.keys() - {"round", "table", "match", "version"}}
        return events

    def ends_in_silence(self, *more_topics):
        return (self.news(*more_topics), self.stream.ended) == ([], True)


@pytest.fixture
def follow(monkeypatch, club):
    announced = []
    monkeypatch.setattr(news, "_listeners", [announced.extend])

    def open_stream(path, by=None):
        return Follower(by if isinstance(by, Client) else (by or Caller())._client, path, announced)

    return open_stream


def test_a_pads_stream_opens_with_its_pad_its_seat_and_its_etag(cup, follow):
    cup = cup("nobody")
    opening, polled = follow("pad/events/", cup.a).opening, cup.a.send("get", "pad/")
    seat = {"round": 1, "table": 1, "match": cup.match["id"]}
    assert opening == polled.body | seat | {"version": polled["ETag"]}


def test_a_hand_goes_to_its_own_table_and_no_other(cup, follow):
    cup = cup("nobody")
    opponents, others = follow("pad/events/", cup.b), follow("pad/events/", cup.key(cup.ids[2]))
    sheet = cup.a.hand(cup.match, 1, 95)
    assert [event["next"]["sheet"] for event in opponents.news()] == [sheet]
    assert others.news() == []


def test_a_draft_is_told_to_nobody_and_a_published_seat_comes_ahead_of_its_pad(event, follow):
    cup = event(4)
    phone = follow("pad/events/", cup.key(cup.ids[3]))
    cup.type(1, cup.ids[:2], cup.ids[2:], publish=False)
    assert phone.news(topics.RECHECK) == []
    match = cup.publish(1)["matches"][1]
    seat, pad = phone.news()
    assert seat == {"round": 1, "table": 2, "match": match["id"]}
    assert pad["next"]["sheet"]["id"] == match["id"]


def test_another_tables_result_is_told_as_a_place_alone(cup, desk, follow):
    cup = cup("nobody")
    desk.win(cup.match, cup.ids[0])
    phone = follow("pad/events/", cup.a)
    desk.win(cup.round(1)["matches"][1], cup.ids[2])
    phone.news()
    assert (phone.opening["shared"], phone.pad["shared"]) == (False, True)


STAGES = {
    "swiss": [{"rounds": 2}, {"format": "knockout", "qualifiers": {"stage": 1, "places": [1, 2]}}],
    "league": [{"format": "round_robin"}],
    "knockout": [{"format": "knockout", "third_place": True}],
}


@pytest.mark.parametrize("stages", STAGES.values(), ids=STAGES)
def test_after_any_change_every_stream_has_what_a_poll_would_give(
    event, desk, owner, follow, stages, long_event
):
    cup = event(5, *stages, players=2)
    phones = {entry: follow("pad/events/", cup.key(entry)) for entry in cup.ids}

    def check(_result=None):
        for entry, phone in phones.items():
            phone.news()
            assert phone.pad == cup.key(entry).get("pad/")

    check(desk.patch(cup.home, {"confirmed_by": "opponents", "name": "Taça"}))
    match = cup.draw(1)["matches"][0]
    a, b, at = cup.key(match["a"]), cup.key(match["b"]), f"matches/{match['id']}/"
    check()
    check(sheet := a.hand(match, 1, 95))
    check(b.post(f"{at}dispute/", {}, 200))
    check(desk.patch(hand_path(sheet, 1), {"points_a": 100}))
    check(desk.post(f"{at}confirm/", {}, 200))
    check(a.hand(match, 2, 95))
    check(b.post(f"{at}confirm/", {}, 200))
    check(desk.patch(f"players/{sheet['players_a'][0]['id']}/", {"name": "Zé"}))
    check(owner.patch("clubs/cafe/", {"public": False}))
    check(cup.finish(cup.round(1)["matches"]))
    second = cup.round(2) if len(cup.states()) > 1 else cup.draw(2)
    check()
    check(desk.put(f"{cup.path}rounds/2/clock/", {"minutes": 30}))
    check(desk.win(second["matches"][0], second["matches"][0]["b"]))
    check(cup.set_status(second["matches"][1]["a"], "withdrawn"))
    check(cup.undo("status_changed"))


def test_a_change_that_was_not_announced_is_found_at_the_next_heartbeat(cup, follow, monkeypatch):
    cup = cup("nobody")
    phone, reader = follow("pad/events/", cup.b), follow(f"{cup.home}events/")
    phone.news(topics.RECHECK)
    monkeypatch.setattr(news, "_listeners", [])
    sheet = cup.a.hand(cup.match, 1, 95)
    assert (phone.news(), reader.news()) == ([], [])
    assert [event["next"]["sheet"] for event in phone.news(topics.RECHECK)] == [sheet]
    assert len(reader.news(topics.RECHECK)) == 1


def test_a_replaced_key_or_a_binned_tournament_ends_a_stream(cup, desk, follow):
    cup = cup("nobody")
    replaced, kept = follow("pad/events/", cup.a), follow("pad/events/", cup.b)
    as_reader = follow(f"{cup.home}events/", cup.a)
    desk.post(f"entries/{cup.ids[0]}/key/", status=200)
    cup.b.hand(cup.match, 1, 95)
    assert (replaced.ends_in_silence(), as_reader.ends_in_silence(), len(kept.news())) == (True, True, 1)
    desk.delete(cup.home)
    assert kept.ends_in_silence()


def test_a_club_made_private_ends_the_streams_of_those_outside_it(cup, owner, scorer, rival, follow):
    cup = cup("nobody")
    callers = [None, rival, scorer, cup.a]
    readers = [follow(f"{cup.home}events/", caller) for caller in callers]
    owner.patch("clubs/cafe/", {"public": False})
    assert [reader.ends_in_silence() for reader in readers] == [True, True, False, False]


def test_a_stream_ends_with_its_token_or_its_session(cup, owner, scorer, follow):
    cup, browser = cup("nobody"), Client()
    owner.patch("clubs/cafe/", {"public": False})
    browser.force_login(User.objects.get(username="olga"))
    readers = [follow(f"{cup.home}events/", caller) for caller in (scorer, browser)]
    cup.a.hand(cup.match, 1, 95)
    assert [len(reader.news()) for reader in readers] == [1, 1]
    ApiToken.objects.filter(user__username="sara").delete()
    browser.post("/logout/")
    cup.a.hand(cup.match, 2, 60)
    assert [reader.ends_in_silence() for reader in readers] == [True, True]


def test_a_tournaments_stream_tells_versions_and_nothing_of_a_draft(event, follow):
    cup = event(4)
    reader = follow(f"{cup.home}events/")
    cup.draw(1, publish=False)
    (notice,) = reader.news()
    assert notice.keys() == {"tournament", "version", "spread", "scores_only"}
    assert notice["version"] != reader.opening["version"]
    assert reader.news(topics.RECHECK) == []


def test_a_crowd_is_asked_to_spread_out_and_a_wall_is_not_part_of_it(cup, follow):
    cup = cup("nobody")
    reader, wall = follow(f"{cup.home}events/"), follow(f"{cup.home}events/?screen=true")
    assert not reader.stream.feeds.keys() & wall.stream.feeds.keys()
    cup.a.hand(cup.match, 1, 95)
    *_others, scores = reader.stream.feeds
    scores.refresh([reader.stream] * 100)
    (notice,) = reader.news()
    assert (notice["spread"], notice["scores_only"]) == (10, True)
    assert scores.pause_before(100) + scores.pause_after(100, 0) == 10


def test_a_crowd_fetches_a_new_round_soon_even_if_the_feed_of_scores_finds_it(event, follow):
    cup = event(4)
    reader = follow(f"{cup.home}events/")
    cup.draw(1)
    *_others, scores = reader.stream.feeds
    scores.refresh([reader.stream] * 100)
    (notice,) = reader.news()
    assert (notice["spread"], notice["scores_only"]) == (2, False)


def test_a_friendlys_stream_follows_its_hands_from_its_own_side(desk, follow):
    sides = {f"players_{side}": [{"name": f"{side}{n}"} for n in (1, 2)] for side in "ab"}
    friendly = desk.post("clubs/cafe/friendlies/", sides)
    phone = follow("pad/events/?side=b", holder_of(friendly))
    holder_of(friendly).hand(friendly, 1, 95)
    assert len(phone.news()) == 1
    assert phone.pad == holder_of(friendly).get("pad/?side=b")
    Match.objects.update(key="another")
    assert phone.ends_in_silence(topics.RECHECK)


def test_a_server_that_cannot_keep_a_stream_open_gives_the_present_state(cup):
    cup = cup("nobody")
    event = json.loads(cup.a.get("pad/events/").removeprefix(b"data: "))
    assert event["match"] == cup.match["id"]


def test_a_stream_is_refused_in_json_with_the_time_to_wait(cup, visitor):
    cup, only_events = cup("nobody"), {"Accept": "text/event-stream"}
    assert visitor.expect(401, "get", "pad/events/", headers=only_events)["code"] == "not_authenticated"
    full = cup.a.send("get", "pad/events/", **{"asgi.scope": {SCOPE_KEY: lambda stream: False}})
    assert (full.status_code, full.body["code"], full["Retry-After"]) == (429, "too_many_streams", "60")
