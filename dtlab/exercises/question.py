"""A question, complete in itself: the page and a worksheet only lay it out.

Its markup is plain elements, with no slots: paragraphs, `table.given`, inline `svg.drawing`,
and the fractions and class markers of `views.markup`. Drawings take their ink from `currentColor`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from dtcore.tree.questions import number_text
from dtlab.exercises.stable_random import StableRandom
from dtlab.views.markup import Markup
from dtlab.views.numbers import fixed

Form = Literal["number", "numbers", "choice"]
Value = float | tuple[float, ...] | str  # one for each form; a choice is its option's key


class Option(NamedTuple):
    key: str  # what a hand-in stores, so it never changes
    label: str


class Mistake(NamedTuple):
    name: str  # a key of `mistakes.MISTAKES`
    value: Value  # the answer that it leads to


@dataclass(frozen=True)
class Exercise:
    prompt: Markup
    figure: Markup  # the table, tree or curve that it is about
    form: Form
    right: tuple[Value, ...]  # several where splits tie
    mistakes: tuple[Mistake, ...]
    hint: Markup
    solution: Markup
    options: tuple[Option, ...] = ()
    tolerance: float | None = None  # for a number too small or large for the usual rounding rules

    def text_of(self, value: Value) -> str:
        """An answer as a key would print it."""
        if isinstance(value, str):
            return dict(self.options)[value]
        return ", ".join(map(number_text, value)) if isinstance(value, tuple) else short(value)

    @property
    def answer_text(self) -> str:
        return " or ".join(map(self.text_of, self.right))

    @property
    def gist(self) -> str:
        """What a learner could copy. Another story over the same numbers is no new question."""
        return repr(self.figure) if self.options else self.answer_text


@dataclass(frozen=True)
class ExerciseKind:
    name: str  # in links and hand-ins, so it never changes
    title: str
    topic: str
    page: str  # the page that teaches it
    draw: Callable[
        [StableRandom], Exercise | None
    ]  # None: these numbers do not suit, so draw again


def as_typed(value: float) -> float:
    """To 12 digits, so that the midpoint of 1.1 and 1.2 is the 1.15 that a learner types."""
    return float(f"{value:.12g}")


def short(value: float) -> str:
    """To three decimals, without trailing zeros."""
    return fixed(value).rstrip("0").removesuffix(".")
