"""What the checker needs to know of each kind of function that a learner may write."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from dtcore import textbook
from dtcore.textbook import Measure
from dtlab.exercises.checker.cases import Case
from dtlab.exercises.checker.conventions import Convention, Function, Layout

Got = TypeVar("Got")
MEASURES = (textbook.gini, textbook.entropy)


@dataclass(frozen=True)
class Reading:
    """How a function is called, and how its result is understood."""

    convention: Convention
    impurity: Measure = textbook.gini
    places: tuple[int, int] | None = (0, 1)  # of the column and the threshold in a result
    helper: "tuple[Function, Convention] | None" = None  # their own `grow` or `predict`
    strictly: bool = False  # `<` sends a row left
    fixed_depth: int | None = None  # a limit that is no argument


class Shown(NamedTuple):
    given: list[str]
    expected: str
    got: str  # "" if there was no answer


class Assignment(ABC, Generic[Got]):
    name: str
    signature: str
    returns: str
    layouts: Sequence[Layout]  # the first is the textbook's

    def readings(self, function: Function, convention: Convention) -> list[Reading]:
        return [Reading(convention)]

    def suits(self, case: Case) -> bool:
        return True

    def is_telling(self, got: Got | None, case: Case) -> bool:
        """Whether an answer is more than an edge case, and so shows the function at work."""
        return True

    def is_surely_wrong(self, got: Got, reading: Reading, case: Case) -> bool:
        """Of an answer that is not right: whether no other algorithm could account for it."""
        return True

    def remark(self, got: Got, case: Case) -> str:
        """On an answer that is right."""
        return ""

    def ask(self, function: Function, reading: Reading, case: Case) -> object:
        return reading.convention.call(function, case)

    @abstractmethod
    def read(self, value: object, reading: Reading, case: Case) -> Got:
        """Raises BadReturnError."""

    @abstractmethod
    def is_right(self, got: Got, reading: Reading, case: Case) -> bool: ...

    @abstractmethod
    def bugs(self, reading: Reading) -> Mapping[str, Callable[[Got, Case], bool]]:
        """For each mistake, whether code that has it could give this result."""

    @abstractmethod
    def show(self, got: Got | None, reading: Reading, case: Case) -> Shown: ...
