import time
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from dtlab.data import catalogue
from dtlab.lab import cache
from dtlab.lab.lab import Lab


def test_the_least_recently_used_result_makes_room():
    made = []

    @cache.cached
    def block(name):
        made.append(name)
        return {
            "nested": [np.empty(cache.LARGE_MEGABYTES * 400_000, np.uint8)[:1]]
        }  # a view of 40%

    for name in "abacab":
        block(name)
    assert made == list("abcb")


def test_many_small_results_push_out_each_other_and_not_a_large_one():
    made = []

    @cache.cached
    def block(name, megabytes):
        made.append(name)
        return np.empty(megabytes * 10**6, np.uint8)

    block("large", 300)
    for number in range(cache.SMALL_MEGABYTES // 10 + 1):
        block(number, 10)
    made.clear()
    block("large", 300)
    block(0, 10)
    assert made == [0]


def test_functions_keep_their_own_results():
    assert [cache.cached(function)(-2) for function in (abs, str)] == [2, "-2"]


def test_concurrent_callers_compute_once():
    @cache.cached
    def slow():
        time.sleep(0.05)
        return object()

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: slow(), range(8)))) == 1


def test_a_failure_is_not_kept():
    divisors = [1, 0]
    divide = cache.cached(lambda: 1 / divisors.pop())
    with pytest.raises(ZeroDivisionError):
        divide()
    assert divide() == 1


def test_only_private_results_expire(monkeypatch):
    monkeypatch.setattr(cache, "PRIVATE_SECONDS", 0.2)
    result = cache.cached(lambda _: np.zeros(3))
    public = catalogue.load("iris")
    private = replace(public, key="mine", private=True)
    kept = [weakref.ref(result(each)) for each in (public, private, Lab(private))]
    time.sleep(0.25)
    cache.sweep()
    assert [ref() is not None for ref in kept] == [True, False, False]
