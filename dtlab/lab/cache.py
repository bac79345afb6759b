"""The one cache: shared by all visitors, bounded by bytes, safe between threads."""

import math
import sys
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import wraps
from types import FunctionType, ModuleType
from typing import NamedTuple, NoReturn, ParamSpec, TypeVar, cast

import cachetools
import numpy as np
import pandas as pd

from dtlab.data.dataset import Dataset
from dtlab.lab import workload

P = ParamSpec("P")
R = TypeVar("R")

# Room for all functions together; the least recently used results go first. Small results are
# many and quickly made again, so they get little of it and cannot push out a large table's tree.
SMALL_MEGABYTES, LARGE_MEGABYTES = 100, 400
LARGE_BYTES = 16_000_000  # a result this large or larger
PRIVATE_SECONDS = 600.0
SWEEP_SECONDS = 60.0
ENTRY_BYTES = 1000  # an entry's key and bookkeeping, so that tiny results are bounded too


class CacheKey(NamedTuple):
    identity: Hashable
    private: bool  # whether it stands for anything from a visitor's own table


class HoldsTable(ABC):
    """An argument of cached functions that has a table inside it."""

    @abstractmethod
    def cache_key(self) -> CacheKey: ...


def cached(function: Callable[P, R]) -> Callable[P, R]:
    """Keep a function's results while there is room. Callers share them, so change none.

    Concurrent callers with equal arguments compute once, as a job of `workload`. A result made
    from a private `Dataset` or `HoldsTable` is dropped after `PRIVATE_SECONDS`.
    """

    @wraps(function)
    def remembering(*args: P.args, **kwargs: P.kwargs) -> R:
        parts = [_key_of(value) for value in (*args, *kwargs.values())]
        key = CacheKey((function, *parts, *kwargs), any(part.private for part in parts))
        return cast("R", _result(key, lambda: function(*args, **kwargs)))

    return remembering


def size_of(value: object) -> int:
    """Roughly the bytes that `value` keeps alive."""
    total, seen, waiting = 0, set(), [value]
    while waiting:
        item = waiting.pop()
        if id(item) in seen or isinstance(item, type | ModuleType | FunctionType):
            continue
        seen.add(id(item))
        total += sys.getsizeof(item)  # pandas and NumPy count the data that they own
        if isinstance(item, np.ndarray):
            waiting.append(item.base)
            waiting.extend(item.flat if item.dtype == object else ())
        elif isinstance(item, dict):
            waiting += [*item, *item.values()]
        elif isinstance(item, list | tuple | set | frozenset):
            waiting.extend(item)
        elif not isinstance(item, str | float | int | pd.DataFrame | pd.Series | pd.Index):
            waiting.append(getattr(item, "__dict__", None))
            waiting += [getattr(item, slot, None) for slot in getattr(item, "__slots__", ())]
    return total


def sweep() -> None:
    """Drop what has expired. A cache does so itself only when it is written to."""
    with _guard:
        for store in _stores:
            store.expire()


def keep_sweeping() -> NoReturn:
    """For a server to run in a thread."""
    while True:
        time.sleep(SWEEP_SECONDS)
        sweep()


def _key_of(value: object) -> CacheKey:
    if isinstance(value, Dataset):
        return CacheKey((Dataset, value.key), value.private)
    identity, private = value.cache_key() if isinstance(value, HoldsTable) else (value, False)
    # Types count, because max_features=1 is not max_features=1.0.
    return CacheKey((type(value), identity), private)


def _result(key: CacheKey, compute: Callable[[], object]) -> object:
    while True:
        with _guard:
            for store in _stores:
                with suppress(KeyError):
                    return store[key].value
            if key not in _under_way:
                job, done = _under_way[key] = workload.Job(workload.current()), threading.Event()
                break
            job, done = _under_way[key]
            job.followers += 1
        try:
            workload.wait_for(done)  # if that job fails, the next turn of the loop takes it over
        finally:
            with _guard:
                job.followers -= 1
    try:
        with workload.running(job):
            value = compute()
        entry = _Entry(value, ENTRY_BYTES + size_of(value))
        with _guard, suppress(ValueError):  # it is larger than the whole cache
            _stores[entry.size >= LARGE_BYTES][key] = entry
        return value
    finally:
        with _guard:
            del _under_way[key]
        done.set()


class _Entry(NamedTuple):
    value: object
    size: int  # measured outside the lock, as it can take a while


def _expiry(key: CacheKey, _entry: _Entry, now: float) -> float:
    return now + PRIVATE_SECONDS if key.private else math.inf


_stores: "list[cachetools.TLRUCache[CacheKey, _Entry]]" = [
    cachetools.TLRUCache(megabytes * 10**6, _expiry, getsizeof=lambda entry: entry.size)
    for megabytes in (SMALL_MEGABYTES, LARGE_MEGABYTES)
]
_under_way: dict[CacheKey, tuple[workload.Job, threading.Event]] = {}
_guard = threading.Lock()
