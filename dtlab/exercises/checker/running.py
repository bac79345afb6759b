"""Call a learner's code, which may print, raise, exit or never end."""

import ctypes
import io
import sys
import threading
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from sysconfig import get_paths

SECONDS = 3.0  # of work, for one call on a table of a few rows
_WAITING = 5  # times as long by the clock, for code that sleeps or waits for input
_NESTED = 30  # calls of one function inside itself; no tree of these tables is so deep
_NOT_THEIRS = (
    str(Path(__file__).parents[2]),
    str(Path(__file__).parents[3] / "dtcore"),
    *(get_paths()[name] for name in ("stdlib", "purelib", "platlib")),
    "<frozen",
)


class OutOfTime(BaseException):
    """Not an Exception, so that the learner's `except Exception` lets it through."""


@dataclass(frozen=True)
class Ran:
    value: object = None
    error: BaseException | None = None

    @property
    def recursed(self) -> bool:
        """Whether it was stopped inside a recursion that had no end in sight."""
        if not isinstance(self.error, RecursionError | OutOfTime):
            return False
        calls = Counter(frame.f_code for frame, _ in traceback.walk_tb(self.error.__traceback__))
        return max(calls.values(), default=0) > _NESTED

    def failure(self) -> str:
        """The error, and the last line of the learner's that led to it."""
        assert self.error is not None
        if self.recursed:
            return "calls within calls, without end"
        said = "no answer: it was still running when it was stopped"
        if not isinstance(self.error, OutOfTime):
            said = f"{type(self.error).__name__}: {self.error}"[:300]
        frames = traceback.extract_tb(self.error.__traceback__)
        for frame in reversed(frames):
            if not frame.filename.startswith(_NOT_THEIRS) and frame.line:
                return f"{said}\nat line {frame.lineno}: {frame.line}"
        return said


def run(work: Callable[[], object], seconds: float = SECONDS) -> Ran:
    """A thread does the work, since only another thread can stop a loop on every platform."""
    outcome: list[Ran] = []

    def attempt() -> None:
        try:
            outcome.append(Ran(work()))
        except BaseException as error:  # noqa: BLE001, as it is reported
            outcome.append(Ran(error=error))

    worker = threading.Thread(target=attempt, daemon=True)
    worker.start()
    try:
        _wait(worker, seconds)
    finally:
        _stop(worker)
    return outcome[0] if outcome else Ran(error=OutOfTime())


def _wait(worker: threading.Thread, seconds: float) -> None:
    modules, work_ends, clock_ends = -1, 0.0, 0.0
    while worker.is_alive():
        if modules != len(sys.modules):  # a slow import is no endless loop
            modules = len(sys.modules)
            work_ends = time.process_time() + seconds
            clock_ends = time.monotonic() + seconds * _WAITING
        if time.process_time() > work_ends or time.monotonic() > clock_ends:
            return
        worker.join(0.05)


def _stop(worker: threading.Thread) -> None:
    for _ in range(50):  # a bare `except:` may swallow some
        if not worker.is_alive():
            return
        ctypes.pythonapi.PyThreadState_SetAsyncExc(
            ctypes.c_ulong(worker.ident or 0), ctypes.py_object(OutOfTime)
        )
        worker.join(0.01)


class _Discarded(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


@contextmanager
def quietly() -> Iterator[None]:
    """Hundreds of calls would bury the report under their prints and warnings."""
    keyboard, sys.stdin = sys.stdin, io.StringIO()
    try:
        with (
            redirect_stdout(_Discarded()),
            redirect_stderr(_Discarded()),
            warnings.catch_warnings(action="ignore"),
        ):
            yield
    finally:
        sys.stdin = keyboard
