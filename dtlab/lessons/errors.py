"""What can be wrong with a lesson file."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

LONGEST_QUOTE = 60
MOST_LISTED = 30


class LessonError(ValueError):
    """A mistake in a lesson. The reason is plain text, and lines count from 1."""

    def __init__(self, line: int, reason: str, file: str = "") -> None:
        super().__init__(f"{file}, line {line}: {reason}" if file else f"Line {line}: {reason}")
        self.line, self.reason = line, reason
        self.later: list[LessonError] = []  # the mistakes that were found further down


def raise_first(mistakes: Iterable[LessonError]) -> None:
    if in_order := sorted(mistakes, key=lambda mistake: mistake.line):
        in_order[0].later = in_order[1:]
        raise in_order[0]


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Report any bad value met inside as a mistake on this line."""
    try:
        yield
    except LessonError:
        raise
    except ValueError as error:
        raise LessonError(line, str(error)) from None


def quoted(text: str) -> str:
    return f"“{text[:LONGEST_QUOTE]}{'…' * (len(text) > LONGEST_QUOTE)}”"


def unknown(what: str, name: str, known: Iterable[str]) -> str:
    """Says that there is no such thing, and what there is."""
    names = list(known)
    missing = f"There is no {what} {quoted(name)}."
    if close := get_close_matches(name[:LONGEST_QUOTE], names, n=1, cutoff=0.75):
        return f"{missing} Did you mean {quoted(close[0])}?"
    listed = ", ".join(names[:MOST_LISTED]) + ", …" * (len(names) > MOST_LISTED)
    return f"{missing} Choose from: {listed}." if names else missing
