"""The one cache: shared by all visitors, bounded by bytes, safe between threads."""

import math
import sys
import threading
import time
from collections.abc import Callable
from functools import partial
from types import FunctionType, ModuleType
from typing import Any, ParamSpec, TypeVar, cast

import cachetools
import numpy as np
import pandas as pd

P = ParamSpec("P")
R = TypeVar("R")

MEGABYTES = 400  # for all functions together; the least recently used results go first
PRIVATE_SECONDS = 600.0
SWEEP_SECONDS = 60.0
ENTRY_BYTES = 1000  # an entry's key and bookkeeping, so that tiny results are bounded too


def cached(function: Callable[P, R]) -> Callable[P, R]:
    """Keep a function's results while there is room. Callers share them, so change none.

    Concurrent callers with equal arguments compute once. A `Dataset` or `Lab` argument counts by
    its `key`, and a result made from a private one is dropped after `PRIVATE_SECONDS`.
    """
    wrap = cachetools.cached(_store, key=partial(_key, function), lock=_guard, condition=_guard)
    return cast("Callable[P, R]", wrap(function))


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
        _store.expire()


def _key(function: object, /, *args: Any, **kwargs: Any) -> tuple[bool, object]:
    values = (*args, *kwargs.values())
    private = any(getattr(value, "private", False) is True for value in values)
    # Types count, because max_features=1 is not max_features=1.0.
    parts = tuple((type(v), v.key if hasattr(type(v), "private") else v) for v in values)
    return private, (function, parts, tuple(kwargs))


def _expiry(key: tuple[bool, object], _value: object, now: float) -> float:
    private, _ = key
    return now + PRIVATE_SECONDS if private else math.inf


def _keep_sweeping() -> None:
    while True:
        time.sleep(SWEEP_SECONDS)
        sweep()


_store: "cachetools.TLRUCache[Any, Any]" = cachetools.TLRUCache(
    MEGABYTES * 10**6, _expiry, getsizeof=lambda value: ENTRY_BYTES + size_of(value)
)
_guard = threading.Condition()
threading.Thread(target=_keep_sweeping, daemon=True).start()
