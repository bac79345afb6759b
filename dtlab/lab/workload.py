"""Keeps one visitor's work from stopping everyone else's.

Every computation is a job, which starts at once. One that turns out to be heavy goes on only
when it has one of a few places, and stops if its visitor leaves. A light job never queues.
"""

import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from dtcore import effort
from dtlab.data import limits

PLACES = 2  # for heavy jobs, at once
# A job is heavy past either of these, in numbers worked on. No page is, on a bundled table.
HEAVY_AT_ONCE = 5_000_000
HEAVY_IN_ALL = 40_000_000
LOOK_EVERY = 0.5  # seconds between looks at whether the visitor is still there


class Supervisor:
    """What the program around the jobs does for them. This one, a command's, does nothing."""

    def stop_if_abandoned(self) -> None:
        """Raise, if no one waits for this thread's work any more."""

    def announce_queue(self) -> None:
        """This thread's job has to wait for a place."""

    def tidy(self) -> None:
        """A heavy job has ended, and its memory may be given back."""


supervisor = Supervisor()
_line: list["Job"] = []  # the first few have the places, and the others wait in order
_line_moved = threading.Condition()


class Job:
    def __init__(self, outer: "Job | None") -> None:
        self.outer = outer  # the job that needs this one's result
        self.steps = 0
        self.heavy = False
        self.followers = 0  # other threads that wait for this same result
        self.looked = time.monotonic()

    def working(self, steps: int) -> None:
        self.steps += steps
        if self.holder() is None and (steps > HEAVY_AT_ONCE or self.steps > HEAVY_IN_ALL):
            self.heavy = True
            self.take_place()
        if (holder := self.holder()) and time.monotonic() > holder.looked + LOOK_EVERY:
            holder.looked = time.monotonic()
            self.stop_if_abandoned()

    def sharing(self, rows: int, width: int) -> None:
        limits.check_shares(rows, width)

    def chain(self) -> Iterator["Job"]:
        """This job, and each that it is a part of."""
        yield self
        if self.outer is not None:
            yield from self.outer.chain()

    def holder(self) -> "Job | None":
        """The job whose place this one works in."""
        return next((job for job in self.chain() if job.heavy), None)

    def stop_if_abandoned(self) -> None:
        if not any(job.followers for job in self.chain()):
            supervisor.stop_if_abandoned()

    def take_place(self) -> None:
        with _line_moved:
            _line.append(self)
        if not self._has_place(0):
            supervisor.announce_queue()
        while not self._has_place(LOOK_EVERY):
            self.stop_if_abandoned()

    def leave_place(self) -> None:
        with _line_moved:
            if self in _line:
                _line.remove(self)
            _line_moved.notify_all()

    def _has_place(self, within: float) -> bool:
        with _line_moved:
            return _line_moved.wait_for(lambda: self in _line[:PLACES], within)


def current() -> Job | None:
    watching = effort.watcher.get()
    return watching if isinstance(watching, Job) else None


@contextmanager
def running(job: Job | None = None) -> Iterator[None]:
    """Do some work as a job. `cached` does so for every function that it wraps."""
    job = job or Job(current())
    token = effort.watcher.set(job)
    try:
        job.working(0)
        yield
    except BaseException as error:
        if job.heavy:  # whoever keeps the error would keep every array of the work with it
            traceback.clear_frames(error.__traceback__)
        raise
    finally:
        effort.watcher.reset(token)
        if job.heavy:
            job.leave_place()
            supervisor.tidy()


def wait_for(done: threading.Event) -> None:
    """Wait for another thread's job. It may need a place, so ours is given up meanwhile."""
    job = current() or Job(None)
    holder = job.holder()
    if holder is not None:
        holder.leave_place()
    while not done.wait(LOOK_EVERY):
        job.stop_if_abandoned()
    if holder is not None:
        holder.take_place()
