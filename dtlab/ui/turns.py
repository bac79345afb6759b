"""Pages run one at a time, in the order in which they were asked for.

Python runs one thread at once whatever we do, and threads that contend spend much of their time
handing over. So a class that arrives together is served sooner from a queue.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_TURN = 0.4  # seconds; the next run then starts beside this one


class _Turn:
    def __init__(self) -> None:
        self.began, self.ended = threading.Event(), threading.Event()
        self.until = 0.0

    def wait_out(self) -> None:
        self.began.wait()
        self.ended.wait(self.until - time.monotonic())


_latest: _Turn | None = None
_guard = threading.Lock()


@contextmanager
def turn() -> Iterator[None]:
    global _latest
    with _guard:
        before, _latest = _latest, (mine := _Turn())
    if before is not None:
        before.wait_out()
    mine.until = time.monotonic() + LONGEST_TURN
    mine.began.set()
    try:
        yield
    finally:
        mine.ended.set()
