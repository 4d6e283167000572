from threading import Event

import pytest

from sueca_club.runtime.turns import Turns
from tests.processes import wait_for

FOR_EVER = 3600


def test_the_next_waits_until_a_turn_is_over(meanwhile):
    turns, began = Turns(), Event()
    with turns.take(FOR_EVER):
        following = meanwhile(turns.take(FOR_EVER)(began.set))
        assert not began.wait(0.1)
    following.result(30)


def test_slow_work_loses_its_turn_and_cannot_end_anothers(meanwhile):
    turns, began, done, third = Turns(), Event(), Event(), Event()

    @turns.take(FOR_EVER)
    def second():
        began.set()
        done.wait(30)

    with turns.take(0.01):
        meanwhile(second)
        assert began.wait(30)
    meanwhile(turns.take(FOR_EVER)(third.set))
    assert not third.wait(0.1)
    done.set()
    assert third.wait(30)


def test_whoever_waited_goes_before_the_thread_that_has_just_had_a_turn(meanwhile):
    turns, began = Turns(), Event()
    with turns.take(FOR_EVER):
        meanwhile(turns.take(FOR_EVER)(began.set))
        wait_for(turns._next.locked, "the other thread to wait")
    with turns.take(FOR_EVER):
        assert began.is_set()


def test_work_that_fails_gives_up_its_turn(meanwhile):
    turns = Turns()
    with pytest.raises(KeyError), turns.take(FOR_EVER):
        raise KeyError
    assert meanwhile(turns.take(FOR_EVER)(lambda: "served")).result(30) == "served"
