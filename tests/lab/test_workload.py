"""Heavy work takes turns and can be stopped; light work is never held up."""

import subprocess
import sys
import threading
import tracemalloc
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from dtcore import effort
from dtlab.data import catalogue, limits
from dtlab.data.errors import LimitError
from dtlab.data.prepare import prepare
from dtlab.lab import workload
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.presets import PRESETS
from dtlab.lab.scene import scene_of
from dtlab.topics.overfit.sweep import sweep_of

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


def half_empty(rows, categories):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(rows, 5)).round(2)).add_prefix("x")
    table["town"] = [f"t{code}" for code in rng.integers(categories, size=rows)]
    table = table.mask(rng.random(table.shape) < 0.5)
    return prepare(table.assign(y=rng.choice(["no", "yes"], rows))).dataset


def test_rows_that_are_shared_too_widely_are_refused_before_they_are_made():
    lab = Lab(half_empty(20_000, 1000), settings=PRESETS["c45"].values)
    tracemalloc.start()
    try:
        with pytest.raises(LimitError, match="missing value"):
            scene_of(lab.but(criterion="entropy"))
        assert tracemalloc.get_traced_memory()[1] < 100 * 10**6
    finally:
        tracemalloc.stop()


def test_a_shallow_tree_is_not_refused_for_what_a_deep_one_would_share(monkeypatch):
    monkeypatch.setattr(limits, "MAX_SHARED_VALUES", 50_000)
    lab = Lab(half_empty(2000, 2), settings={"missing": "fractional", "criterion": "entropy"})
    assert scene_of(lab.but(max_depth=2)).tree.height == 2
    with pytest.raises(LimitError):
        scene_of(lab.but(max_depth=None))


def test_the_largest_sweep_of_a_bundled_table_is_light(visitors, monkeypatch):
    monkeypatch.setattr(workload.Job, "take_place", lambda job: pytest.fail("it queued"))
    assert sweep_of(Lab(catalogue.load("breast_cancer"), seed=41)).repeats


def test_the_cuts_of_a_tree_share_its_answers():
    tree = scene_of(Lab(catalogue.load("iris"))).tree
    assert np.shares_memory(tree.cut_at_depth(1).output, tree.cut_at_depth(2).output)
