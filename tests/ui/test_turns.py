import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from ui.frame.turns import Turns

NEVER = 60


def test_quick_runs_never_overlap():
    turns, log = Turns(NEVER), []

    def run(number):
        with turns.take():
            log.append(number)
            time.sleep(0.001)
            log.append(number)

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(run, range(40)))
    assert log[::2] == log[1::2] and sorted(log[::2]) == list(range(40))


def served(turns):
    with turns.take():
        return True


def test_a_slow_run_lets_the_next_ones_by():
    turns = Turns(0.01)
    with ThreadPoolExecutor(3) as pool, turns.take():
        assert list(pool.map(served, [turns] * 3, timeout=NEVER / 2)) == [True] * 3


def test_a_run_that_fails_gives_up_its_turn():
    turns = Turns(NEVER)
    with pytest.raises(KeyboardInterrupt), turns.take():
        raise KeyboardInterrupt  # Like Streamlit's own ways of stopping a run, it is no Exception.
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(served, turns).result(timeout=NEVER / 2)


def test_runs_side_by_side_get_longer_turns_up_to_a_limit(monkeypatch):
    waits, turns = [], Turns(10)
    monkeypatch.setattr("time.monotonic", lambda: 0)
    monkeypatch.setattr("threading.Event.wait", lambda event, seconds: waits.append(seconds))
    with ExitStack() as runs:
        for _ in range(7):
            runs.enter_context(turns.take())
    assert served(turns) and served(turns)
    assert waits[1:] == [10, 20, 30, 40, 40, 40, 40, 10]
