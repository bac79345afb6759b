"""Try one function in every way that it could be meant, and find where it goes wrong."""

import dis
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice, pairwise
from typing import Generic

from dtlab.exercises.checker import running
from dtlab.exercises.checker.base import Assignment, Got, Reading
from dtlab.exercises.checker.cases import Case, tables
from dtlab.exercises.checker.conventions import Convention, Function, conventions
from dtlab.exercises.checker.returned import BadReturnError, NoLabelError
from dtlab.exercises.checker.running import OutOfTime, Ran

MOST_TIMEOUTS = 4  # after the first, each is short
MOST_RANKED = 60  # conventions that are compared when none passes
_PROBES = 10  # cases that they are compared on


@dataclass(frozen=True)
class Try(Generic[Got]):
    case: Case
    ran: Ran
    got: Got | None  # None if it gave nothing that could be an answer
    right: bool

    @property
    def crashed(self) -> bool:
        return self.ran.error is not None and not isinstance(self.ran.error, BadReturnError)


class Judge(Generic[Got]):
    def __init__(self, assignment: Assignment[Got], function: Function) -> None:
        self.assignment, self.function = assignment, function
        self.conventions = conventions(function, assignment.layouts)
        self.timeouts = 0
        self.runs: dict[tuple[int, int, Case], Ran] = {}
        self.readings = [
            reading
            for convention in self.conventions
            for reading in assignment.readings(function, convention)
        ]
        self._cases = cache(self._cases_of)

    def cases(self, reading: Reading) -> list[Case]:
        return self._cases(id(reading.convention))

    def _cases_of(self, identity: int) -> list[Case]:
        # A convention holds the learner's default values, which may not be hashable.
        convention: Convention = next(each for each in self.conventions if id(each) == identity)
        return list(filter(self.assignment.suits, dict.fromkeys(map(convention.fitted, tables()))))

    def attempt(self, reading: Reading, case: Case) -> Try[Got] | None:
        """None once there is no time left to run it."""
        key = id(reading.convention), id(reading.helper), case
        if key not in self.runs:
            if self.timeouts >= MOST_TIMEOUTS:
                return None
            seconds = running.SECONDS / (10 if self.timeouts else 1)
            ran = running.run(lambda: self.assignment.ask(self.function, reading, case), seconds)
            self.runs[key] = ran
            self.timeouts += isinstance(ran.error, OutOfTime | RecursionError)
        ran = self.runs[key]
        try:
            if ran.error is not None:
                raise BadReturnError
            got = self.assignment.read(ran.value, reading, case)
        except BadReturnError:
            return Try(case, ran, None, False)
        return Try(case, ran, got, self.assignment.is_right(got, reading, case))

    def tries(self, reading: Reading, cases: Sequence[Case] | None = None) -> Iterator[Try[Got]]:
        for case in self.cases(reading) if cases is None else cases:
            if tried := self.attempt(reading, case):
                yield tried

    def is_right_on(self, reading: Reading, cases: Sequence[Case]) -> bool:
        return all((tried := self.attempt(reading, case)) and tried.right for case in cases)

    def passing(self, readings: Sequence[Reading]) -> Reading | None:
        return next((each for each in readings if self.is_right_on(each, self.cases(each))), None)

    def blind_to_zero(self) -> Reading | None:
        """A reading under which its trees work with the classes 1 and 2, but not with 0 and 1."""
        numbered = [each for each in self.readings if each.convention.numbered]
        if (
            self.assignment.name not in ("grow", "predict")
            or self.timeouts
            or self.passing(numbered)
        ):
            return None
        for reading in numbered:
            cases = [case for case in self.cases(reading) if max(case.labels) < 2]
            raised = [replace(case, labels=tuple(n + 1 for n in case.labels)) for case in cases]
            if self.is_right_on(reading, raised) and not self.is_right_on(reading, cases):
                return reading
        return None

    def likeliest(self) -> list[Reading]:
        """Of readings that all fail, those under which the function makes most sense."""
        ranked = {id(each) for each in self.conventions[:MOST_RANKED]}

        def sense(reading: Reading) -> tuple[int, bool, int]:
            cases = self.cases(reading)
            seen = list(self.tries(reading, cases[:: len(cases) // _PROBES or 1][:_PROBES]))
            answered = sum(each.got is not None for each in seen)
            # A lone parameter is called all sorts of things.
            strange = reading.convention.strange_names * (len(reading.convention.roles) > 1)
            return -strange, answered > 0, answered + _right(seen)

        readings = [each for each in self.readings if id(each.convention) in ranked]
        if self.timeouts >= MOST_TIMEOUTS:  # only what has run can be compared
            endless = [each for each in readings if any(map(_is_endless, self.tries(each)))]
            return endless[:1] or readings[:1]
        return sorted(readings, key=sense, reverse=True)[:12]

    def mistake(self, reading: Reading) -> str | None:
        """The mistake that accounts for every result, right and wrong. Better none than a guess."""
        seen = list(self.tries(reading))
        wrong = [each for each in seen if not each.right]
        if not wrong:
            return None
        if name := self._by_symptom(wrong[0]):
            return name
        if all(each.ran.error is None and each.ran.value is None for each in seen):
            is_search = self.assignment.name == "best_split" and _returns_a_value(self.function)
            return "nothing-wins" if is_search else "no-return"
        is_strange = any(isinstance(each.ran.error, BadReturnError) for each in wrong)
        if is_strange and self.assignment.name == "grow":
            return None
        answered = [(each.got, each.case) for each in seen if each.got is not None]
        if any(each.got is not None for each in wrong) and 2 * len(answered) > len(seen):
            for name, explains in self.assignment.bugs(reading).items():
                if all(explains(*each) for each in answered):
                    return name.partition("#")[0]
        if all(max(each.case.labels) > 1 for each in wrong):
            return "two-classes"
        return None

    def _by_symptom(self, tried: Try[Got]) -> str | None:
        error, name = tried.ran.error, self.assignment.name
        if tried.ran.recursed:
            return "endless-recursion"
        if isinstance(error, TypeError) and "for ^" in str(error):
            return "caret"
        if isinstance(error, OutOfTime):
            return "endless-loop"
        if isinstance(error, NotImplementedError) or (
            name == "predict" and isinstance(error, NoLabelError)
        ):
            return "no-return"
        # Python 3.14 words the first of these as the second.
        took_log = any(text in str(error) for text in ("math domain", "expected a positive input"))
        if took_log or (
            name in ("entropy", "gain") and isinstance(tried.got, float) and math.isnan(tried.got)
        ):
            return "log-of-zero"
        found_empty = isinstance(error, ZeroDivisionError) or "empty" in str(error)
        return "empty-branch" if found_empty and name in ("best_split", "grow") else None

    def smallest_failure(self, reading: Reading, telling: bool) -> Try[Got] | None:
        """With `telling`, an edge case is shown only if nothing else goes wrong."""

        def fails(tried: Try[Got]) -> bool:
            return not tried.right and (
                not telling or self.assignment.is_telling(tried.got, tried.case)
            )

        def shrunk(failure: Try[Got]) -> Try[Got]:
            cases = list(filter(self.assignment.suits, failure.case.smaller()))
            for tried in filter(fails, self.tries(reading, cases)):
                if type(tried.ran.error) is type(failure.ran.error):
                    return shrunk(tried)
            return failure

        found = list(map(shrunk, islice(filter(fails, self.tries(reading)), 10)))
        if telling and not found:
            return self.smallest_failure(reading, telling=False)
        return min(found, key=lambda each: each.case.size, default=None)


def _returns_a_value(function: Function) -> bool:
    """Whether its code has a `return` of anything but None."""
    steps = dis.get_instructions(function) if hasattr(function, "__code__") else []
    return any(
        step.opname == "RETURN_VALUE" and before.opname != "LOAD_CONST"
        for before, step in pairwise(steps)
    )


def _right(seen: Sequence[Try[Got]]) -> int:
    return sum(each.right for each in seen)


def _is_endless(tried: Try[Got]) -> bool:
    return isinstance(tried.ran.error, OutOfTime | RecursionError)
