"""A client of a stream of server-sent events."""

import json
import socket
from contextlib import contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from threading import Thread
from urllib.parse import urlsplit

from tests.processes import wait_for


class Listener:
    def __init__(self, reply):
        self.reply, self.events, self.ended = reply, [], False
        Thread(target=self._read, daemon=True).start()

    def _read(self):
        with suppress(OSError, HTTPException, ValueError):
            for line in self.reply:
                if line.startswith(b"data:"):
                    self.events.append(json.loads(line[5:]))
        self.ended = True

    def hears(self, wanted, since=0):
        """Wait for an event that `wanted` is true of, and return it."""
        return wait_for(lambda: next(filter(wanted, self.events[since:]), None), "an event")

    def hears_hand(self, number, since=0):
        def has_it(event):
            return event.get("next") and len(event["next"]["sheet"]["rubbers"][0]["hands"]) >= number

        return self.hears(has_it, since)

    def is_pushed_a_hand(self, send_hand):
        """Say whether one of three hands is pushed before a heartbeat, which would find it anyway."""
        stored = len(
            [event for event in self.events if "next" in event][-1]["next"]["sheet"]["rubbers"][0]["hands"]
        )
        for number in range(stored + 1, stored + 4):
            since = len(self.events)
            assert send_hand(number) == 201
            if self.hears_hand(number, since) is self.events[since]:
                return True
        return False

    def ends(self):
        return wait_for(lambda: self.ended, "the end of the stream")


def connection_to(site):
    return HTTPConnection(urlsplit(site.url).netloc, timeout=60)


@contextmanager
def listening(connection, path, authorization=None):
    """Yields a listener that has had its opening event. It accepts gzip, as a browser does."""
    headers = {"Accept-Encoding": "gzip"} | ({"Authorization": authorization} if authorization else {})
    connection.request("GET", f"/api/v1/{path}", headers=headers)
    plug, reply = connection.sock, connection.getresponse()
    assert (reply.status, reply.headers["Content-Type"]) == (200, "text/event-stream")
    listener = Listener(reply)
    try:
        listener.hears(bool)
        yield listener
    finally:
        with suppress(OSError):
            plug.shutdown(socket.SHUT_RDWR)
        listener.ends()
        connection.close()


def pad_of(evening, entry, connection=None):
    key = evening.send("GET", f"entries/{entry}/")["key"]
    return listening(connection or connection_to(evening.site), "pad/events/", f"Entry {key}")
