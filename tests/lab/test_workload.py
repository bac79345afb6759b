"""Heavy work takes turns and can be stopped; light work is never held up."""

import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from dtcore import effort
from dtlab.lab import workload
from dtlab.lab.cache import cached

PATIENCE = 20  # seconds; only a failing test waits so long
HEAVY = workload.HEAVY_AT_ONCE + 1


class Left(BaseException):
    pass


class Visitors(workload.Supervisor):
    def __init__(self):
        self.gone = set()
        self.queued = threading.Semaphore(0)
        self.looks = threading.Semaphore(0)

    def stop_if_abandoned(self):
        self.looks.release()
        if threading.get_ident() in self.gone:
            raise Left

    def announce_queue(self):
        self.queued.release()

    def leave(self):
        self.gone.add(threading.get_ident())


@pytest.fixture
def visitors(monkeypatch):
    monkeypatch.setattr(workload, "supervisor", Visitors())
    monkeypatch.setattr(workload, "LOOK_EVERY", 0.001)
    monkeypatch.setattr(workload, "PLACES", 1)
    return workload.supervisor


@pytest.fixture
def pool():
    with ThreadPoolExecutor(4) as pool:
        yield pool


def test_heavy_jobs_take_turns_in_order_while_a_light_one_goes_by(visitors, pool):
    begun, first_began, finish = [], threading.Event(), threading.Event()

    @cached
    def job(name, steps):
        effort.working(steps)
        begun.append(name)
        first_began.set()
        return steps < HEAVY or finish.wait(PATIENCE)

    heavy = [pool.submit(job, "first", HEAVY)]
    assert first_began.wait(PATIENCE)
    for name in ("second", "third"):
        heavy.append(pool.submit(job, name, HEAVY))
        assert visitors.queued.acquire(timeout=PATIENCE)
    assert job("light", 1000)
    finish.set()
    assert all(each.result(PATIENCE) for each in heavy)
    assert begun == ["first", "light", "second", "third"]


def test_abandoned_work_stops_and_frees_its_arrays_and_its_place(visitors):
    made = []

    @cached
    def endless():
        array = np.zeros(10)
        made.append(weakref.ref(array))
        visitors.leave()
        for _ in range(10**7):
            effort.working(HEAVY)

    with pytest.raises(Left) as kept_by_the_caller:
        endless()
    assert kept_by_the_caller.tb is not None
    assert made[0]() is None
    visitors.gone.clear()
    cached(lambda: effort.working(HEAVY))()
    assert not visitors.queued.acquire(blocking=False)


def test_work_goes_on_while_anyone_else_waits_for_it(visitors, pool):
    @cached
    def shared():
        follower = pool.submit(shared)
        assert visitors.looks.acquire(timeout=PATIENCE)  # so the follower is waiting
        visitors.leave()
        effort.working(HEAVY)
        return [follower]

    result = shared()
    assert result[0].result(PATIENCE) is result


def test_a_job_that_waits_for_a_queued_one_makes_way_for_it(visitors, pool):
    @cached
    def inner():
        effort.working(HEAVY)
        return "done"

    @cached
    def outer():
        effort.working(HEAVY)
        pool.submit(inner)
        assert visitors.queued.acquire(timeout=PATIENCE)
        return inner()

    assert pool.submit(outer).result(PATIENCE) == "done"


def test_importing_the_app_starts_no_thread():
    code = (
        "import threading; threading.Thread.start = None; "
        "import app, dtlab.ui.shell, dtlab.ui.supervision"
    )
    subprocess.run([sys.executable, "-c", code], check=True, timeout=120)
