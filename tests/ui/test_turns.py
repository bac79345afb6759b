import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from dtlab.ui import turns


def test_runs_never_overlap_and_a_failure_passes_the_turn_on(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 600)
    running, seen = set(), []

    def run(number):
        with turns.turn():
            running.add(number)
            threading.Event().wait(0.002)
            seen.append(len(running))
            running.remove(number)
            return 1 / (number % 3)

    with ThreadPoolExecutor(8) as pool:
        runs = [pool.submit(run, number) for number in range(24)]
    assert seen == [1] * 24
    with pytest.raises(ZeroDivisionError):
        runs[3].result()


def test_a_long_run_does_not_hold_up_the_next(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 0.01)

    def run():
        with turns.turn():
            return "served"

    with ThreadPoolExecutor(1) as pool, turns.turn():
        assert pool.submit(run).result(timeout=30) == "served"
