"""Lets a caller watch how much work is about to be done, and stop it by raising an error.

No one watches by default, so a fit takes all the time and memory that it needs.
"""

from contextvars import ContextVar
from typing import Protocol


class Watcher(Protocol):
    def working(self, steps: int) -> None: ...

    def sharing(self, rows: int, width: int) -> None: ...


watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def working(steps: int) -> None:
    """About this many numbers are about to be worked on."""
    if (watching := watcher.get()) is not None:
        watching.working(steps)


def sharing(rows: int, width: int = 0) -> None:
    """So many rows are about to be held, each share of a row counting as one.

    Each will have `width` numbers beside it. Sharing can multiply the rows at every depth.
    """
    if (watching := watcher.get()) is not None:
        watching.sharing(rows, width)
