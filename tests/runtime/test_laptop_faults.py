"""`serve` on SQLite is killed, as by a power cut, with a transaction half written to the disk."""

import os
import signal
import sqlite3
from contextlib import closing, suppress
from http.client import HTTPException
from itertools import count

from tests.processes import serving, wait_for
from tests.runtime.programs import Evening

BALLAST = 16_000_000
# After the last write of one hand, fill more than SQLite's cache holds, and then count for ever.
STALL = f"""
CREATE TABLE ballast (bytes);
CREATE VIEW endless AS WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n FROM up) SELECT count(*) FROM up;
CREATE TRIGGER stall AFTER UPDATE ON sueca_club_match
WHEN EXISTS (SELECT 1 FROM sueca_club_handkey WHERE key = 'fatal') BEGIN
    INSERT INTO ballast SELECT zeroblob({BALLAST}) UNION ALL SELECT randomblob({BALLAST});
    SELECT * FROM endless;
END
"""


def test_a_kill_during_writes_keeps_every_answered_hand_and_no_half_of_one(tmp_path, token, meanwhile):
    def database():
        return closing(sqlite3.connect(tmp_path / "sueca.sqlite3"))

    def keep_scoring(match):
        with suppress(OSError, HTTPException):
            for number in count(1):
                assert evening.hand(match, number) == 201
                answered[match["id"]] = number

    with database() as planted:
        planted.executescript(STALL)
    with serving(tmp_path) as site:
        evening, other = Evening(site, token), Evening(site, token)
        tables = [*evening.begin(), *other.begin()]
        answered, fatal = {}, tables.pop()
        phones = [meanwhile(keep_scoring, match) for match in tables]
        wait_for(lambda: len(answered) == 3 and min(answered.values()) >= 3, "the first hands")
        cut_off = meanwhile(other.hand, fatal, 1, 95, key="fatal")
        wait_for(lambda: (tmp_path / "sueca.sqlite3-wal").stat().st_size > BALLAST, "the half-written hand")
        os.killpg(site.process.pid, signal.SIGKILL)
    assert isinstance(cut_off.exception(), OSError)
    assert [phone.result() for phone in phones] == [None] * 3

    with serving(tmp_path) as evening.site:
        assert evening.points(fatal) == []
        for match in tables:
            last = answered[match["id"]]
            # One more may have been stored with its answer still on the way.
            assert (stored := len(evening.points(match))) in (last, last + 1)
            sent_again = [evening.hand(match, number) for number in range(1, last + 2)]
            assert sent_again == [200] * stored + [201] * (last + 1 - stored)
            assert evening.points(match) == [60] * (last + 1)
        with database() as after:
            assert after.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            after.execute("DROP TRIGGER stall")
        assert (evening.hand(fatal, 1, 95, key="fatal"), evening.points(fatal)) == (201, [95])
        logged = evening.actions() + other.through(evening.site).actions()
        assert logged.count("hand_added") == sum(answered.values()) + 4
