"""Streams on real connections: on a laptop, and across processes through Redis."""

import signal
from functools import partial

from tests.processes import serving, wait_for
from tests.runtime.listening import connection_to, listening, pad_of
from tests.runtime.programs import Evening


def test_a_laptop_pushes_hands_rounds_and_heartbeats_and_stops_with_streams_open(tmp_path, token):
    with serving(tmp_path) as site:
        evening = Evening(site, token, auto_draw=True)
        match, other = evening.begin()
        with (
            pad_of(evening, match["b"]) as phone,
            pad_of(evening, match["a"]) as replaced,
            listening(connection_to(site), f"{evening.home}events/") as reader,
        ):
            assert phone.is_pushed_a_hand(partial(evening.hand, match))
            reader.hears(lambda event: event["version"] != reader.events[0]["version"])
            evening.win(match)
            evening.win(other)
            seat = phone.hears(lambda event: event.get("round") == 2)
            (new,) = [table for table in evening.drawn(2) if match["b"] in (table["a"], table["b"])]
            assert (seat["table"], seat["match"]) == (new["table"], new["id"])

            evening.send("POST", f"entries/{match['a']}/key/")
            assert replaced.ends()
            assert phone.hears(lambda event: event.keys() == {"version"})
            site.process.send_signal(signal.SIGINT)
            assert (phone.ends(), site.process.wait(30)) == (True, 0)
    # A process that waits for its streams is killed, and granian reports that.
    assert [line for line in site.output.splitlines() if "ERROR" in line or "WARNING" in line] == []


def test_losing_redis_in_mid_round_loses_nothing_and_the_streams_recover(cluster, tmp_path):
    with cluster.server(tmp_path) as server:
        one, two = server.serve("one", "--no-worker"), server.serve("two", "--no-worker")
        server.start("worker", "worker")
        server.start("beat", "beat")
        evening = server.evening(one, auto_draw=True)
        match, other = evening.begin()
        wait_for(two.is_ready, "the second site")
        send_hand = partial(evening.hand, match)
        with pad_of(evening.through(two), match["b"]) as far, pad_of(evening, match["a"]) as near:
            assert far.is_pushed_a_hand(send_hand)

            server.kill("redis")
            near.hears_hand(len(evening.hands(match)))
            assert near.is_pushed_a_hand(send_hand)
            far.hears_hand(len(evening.hands(match)))

            server.start_redis()
            wait_for(lambda: server.redis.pubsub_numsub("sueca_club.news")[0][1] == 2, "both to listen again")
            with server.redis.pubsub(ignore_subscribe_messages=True) as channel:
                channel.subscribe("sueca_club.news")
                renamed = partial(evening.send, "PATCH", evening.home)
                names = map(str, range(10_000))
                wait_for(
                    lambda: renamed(name=next(names)) and channel.get_message(timeout=0.5), "announcements"
                )
            title = evening.send("GET", evening.home)["name"]
            far.hears(lambda event: event.get("title") == title)
            assert far.is_pushed_a_hand(send_hand)

            sent = len(evening.hands(match))
            evening.win(match)
            evening.win(other)
            assert all(phone.hears(lambda event: event.get("round") == 2) for phone in (far, near))
            assert (evening.points(match), far.ended, near.ended) == ([60] * sent, False, False)
