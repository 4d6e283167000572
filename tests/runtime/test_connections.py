"""Clients that fall silent or come in crowds, and the connections and files that the site keeps for them."""

import json
import shlex
import socket
import time
from contextlib import ExitStack, closing
from http.client import HTTPResponse
from urllib.parse import urlsplit

from sueca_club.asgi.application import THREADS
from tests.processes import MANAGE, serving
from tests.runtime.listening import connection_to, listening, pad_of
from tests.runtime.programs import Evening, fetch

ALL_THREADS = sum(THREADS.values())


def half_sent(site, head, body=b"{"):
    address = urlsplit(site.url)
    phone = socket.create_connection((address.hostname, address.port), 60)
    phone.sendall(f"{head}\r\nHost: localhost\r\nContent-Type: application/json\r\n\r\n".encode() + body)
    return phone


def reply_on(phone):
    reply = HTTPResponse(phone)
    reply.begin()
    return reply.status, json.loads(reply.read())


def test_requests_that_stop_in_mid_body_keep_nobody_waiting_and_are_given_up(tmp_path, token):
    with serving(tmp_path) as site, ExitStack() as phones:
        evening = Evening(site, token)
        match = evening.begin()[0]
        key = evening.send("GET", f"entries/{match['a']}/")["key"]
        hands = f"POST /api/v1/matches/{match['id']}/hands/ HTTP/1.1\r\nAuthorization:"
        stalls = [
            ("POST /api/v1/tokens/ HTTP/1.1\r\nContent-Length: 99", b"{"),
            (f"{hands} Entry {key}\r\nContent-Length: 99", b"{"),
            (f"{hands} Token {token}\r\nTransfer-Encoding: chunked", b"1\r\n{\r\n"),
        ]
        silent = [phones.enter_context(half_sent(site, *stall)) for stall in stalls * ALL_THREADS]
        hand = b'{"key": "slow", "number": 2, "points_a": 70}'
        slow = phones.enter_context(half_sent(site, f"{hands} Entry {key}\r\nContent-Length: {len(hand)}"))

        assert evening.hand(match, 1) == 201
        assert fetch(f"{site.url}/{evening.home}")[0] == 200
        slow.sendall(hand[1:])
        assert reply_on(slow)[0] == 201
        assert {(status, body["code"]) for status, body in map(reply_on, silent)} == {
            (408, "request_timeout")
        }
        assert evening.points(match) == [60, 70]
        assert "Traceback" not in site.output


def test_a_body_in_chunks_is_read_and_one_past_the_limit_is_refused_unread(tmp_path, token):
    with serving(tmp_path) as site:
        head = f"POST /api/v1/clubs/cafe/players/ HTTP/1.1\r\nAuthorization: Token {token}\r\n"
        chunks = b'9\r\n{"name": \r\n6\r\n"Ana"}\r\n0\r\n\r\n'
        with half_sent(site, f"{head}Transfer-Encoding: chunked", chunks) as client:
            assert reply_on(client)[1]["name"] == "Ana"
        with half_sent(site, f"{head}Content-Length: 900000000") as client:
            assert reply_on(client)[1]["code"] == "too_large"


def under_limit(option):
    """Return the command line that starts the site after `ulimit`."""
    return ["sh", "-c", f'ulimit {option} 256 && exec {shlex.join(MANAGE)} "$@"', "sh"]


def test_a_hall_connects_under_the_limit_on_open_files_that_macos_gives(tmp_path, token):
    with serving(tmp_path, program=under_limit("-Sn")) as site, ExitStack() as phones:
        evening = Evening(site, token)
        match = evening.begin()[0]
        pads = [phones.enter_context(pad_of(evening, match["a"]))]
        for _ in range(400):
            connection = phones.enter_context(closing(connection_to(site)))
            connection.request("GET", f"/api/v1/{evening.home}events/")
            assert phones.enter_context(connection.getresponse()).status == 200
        assert evening.hand(match, 1) == 201
        assert pads[0].hears_hand(1)
        assert "open files" not in site.output


def test_where_that_limit_cannot_be_raised_the_rest_poll_and_phones_keep_their_room(tmp_path, token):
    with serving(tmp_path, program=under_limit("-n")) as site, ExitStack() as phones:
        evening = Evening(site, token)
        match, statuses = evening.begin()[0], []
        for _ in range(300):
            connection = phones.enter_context(closing(connection_to(site)))
            connection.request("GET", f"/api/v1/{evening.home}events/")
            statuses.append(phones.enter_context(connection.getresponse()).status)
        assert (statuses.count(200), statuses.count(429)) == (32, 268)
        with pad_of(evening, match["a"]) as pad:
            assert evening.hand(match, 1) == 201
            assert pad.hears_hand(1)
        assert "leaves room for 64 phones" in site.output


def test_bursts_and_pauses_keep_the_same_few_database_connections(cluster, tmp_path, meanwhile):
    """One pause is longer than the 30 seconds after which granian ends a thread of its own."""
    with cluster.server(tmp_path) as server:
        site = server.serve("web")
        evening = server.evening(site)
        match = evening.begin()[0]

        def visit(_number):
            with listening(connection_to(site), f"{evening.home}events/"):
                return fetch(f"{site.url}/{evening.home}")[0], len(evening.hands(match))

        def connections_after_a_burst():
            assert {call.result() for call in [meanwhile(visit, number) for number in range(40)]} == {
                (200, 0)
            }
            return set(server.sql("SELECT pid FROM pg_stat_activity WHERE application_name = 'web'"))

        seen = set()
        for seconds in (0, 1, 33, 1):
            time.sleep(seconds)
            seen |= connections_after_a_burst()
        # The streams' thread, two workers and beat have one each.
        assert len(seen) <= THREADS["staff"] + THREADS["visitors"] + THREADS["tables"] + 4
