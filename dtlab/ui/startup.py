"""What happens once, as the server starts."""

import asyncio
import ctypes
import gc
import platform
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from dtlab.room import limits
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
    _allow_many_sockets()
    _warming.start()
    yield


def _allow_many_sockets() -> None:
    """A process may start with leave to open only 256 files, and each phone takes a few."""
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 3 * limits.MOST_SOCKETS
        wanted = wanted if most == resource.RLIM_INFINITY else min(wanted, most)
        with suppress(ValueError, OSError):
            if 0 < now < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


async def ready() -> None:
    """`wait`, for the server's own loop."""
    if _warming.is_alive():
        await asyncio.to_thread(wait)


def wait() -> None:
    """Hold a first visitor until the imports end: a half-imported pandas breaks its callers."""
    if _warming.is_alive():
        _warming.join()
