"""What happens once, as the server starts."""

import ctypes
import gc
import platform
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from dtlab.ui import internals

_M_ARENA_MAX = -8  # in glibc's malloc.h


def _warm() -> None:
    """Import and grow a first tree while the browser is still loading Streamlit."""
    from dtlab.lab.lab import resolve
    from dtlab.topics.grow.page import TOPIC, live_picture
    from dtlab.ui import shell, supervision  # noqa: F401

    supervision.begin()
    lab = resolve({}, TOPIC.defaults(lambda param: param.default)).lab
    live_picture(lab, lambda param: param.default, None).board()
    gc.freeze()  # later collections skip everything imported so far


_warming = threading.Thread(target=_warm, daemon=True)


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    internals.patch()
    # Each run has a thread, and glibc would give each a heap whose free space no other can use.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
    _warming.start()
    yield


def wait() -> None:
    """Hold a first visitor until the imports end: a half-imported pandas breaks its callers."""
    if _warming.is_alive():
        _warming.join()
