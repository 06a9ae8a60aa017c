from threading import Event, Thread

import pytest

from crosssum.ui.turns import Turns


def ask_for_a_turn(turns):
    served = Event()

    def visitor():
        with turns.take():
            served.set()

    Thread(target=visitor, daemon=True).start()
    return served


def test_a_visitor_waits_until_the_turn_is_over():
    turns = Turns(patience=600)
    with turns.take():
        served = ask_for_a_turn(turns)
        assert not served.wait(0.2)
    assert served.wait(30)


def test_nobody_waits_for_a_turn_that_goes_on_and_on():
    turns = Turns(patience=0.01)
    with turns.take():
        assert ask_for_a_turn(turns).wait(30)


def test_an_error_ends_the_turn():
    turns = Turns(patience=600)
    with pytest.raises(ValueError), turns.take():
        raise ValueError
    assert ask_for_a_turn(turns).wait(30)
