"""Check a learner's own functions against `dtcore.textbook`, in the learner's own Python."""

import reprlib
import textwrap
from dataclasses import dataclass
from typing import Any, Literal

from dtcore import textbook
from dtlab.exercises.checker import assignments, names, tree_assignments
from dtlab.exercises.checker.advice import advice
from dtlab.exercises.checker.base import Assignment, Got, Reading
from dtlab.exercises.checker.conventions import ROLES, Function
from dtlab.exercises.checker.judging import Judge, Try
from dtlab.exercises.checker.returned import plain
from dtlab.exercises.checker.running import quietly
from dtlab.exercises.mistakes import MISTAKES

_EVERY: tuple[Assignment[Any], ...] = (  # each reads its own kind of result
    assignments.GINI,
    assignments.ENTROPY,
    assignments.GainAssignment(),
    assignments.ThresholdsAssignment(),
    assignments.SplitAssignment(),
    assignments.BestSplitAssignment(),
    assignments.MajorityAssignment(),
    tree_assignments.GrowAssignment(),
    tree_assignments.PredictAssignment(),
)
ASSIGNMENTS = {each.name: each for each in _EVERY}
# What a right function raises when it is handed something other than it expects.
_MISUNDERSTANDINGS = (TypeError, AttributeError, LookupError, ValueError, AssertionError)


@dataclass(frozen=True, repr=False)
class CheckReport:
    """End a notebook's cell with it, or print it."""

    name: str
    verdict: Literal["right", "wrong", "unchecked"]  # the last, if it could not be understood
    text: str
    mistake: str | None = None  # a key of `MISTAKES`

    @property
    def passed(self) -> bool:
        return self.verdict == "right"

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return self.text


def check(function: Function, name: str | None = None) -> CheckReport:
    """Test a function that is known by its name, or by `name`, such as "best_split"."""
    if not callable(function):
        raise TypeError("check() takes the function itself, with no brackets: check(gini).")
    own = getattr(function, "__name__", type(function).__name__)
    kind = names.textbook_name(name or own)
    if isinstance(function, type) and names.is_model(function):
        kind, function = "grow", tree_assignments.as_grow(function)
    if kind is None:
        raise ValueError(
            f"There is no check for {name or own!r}. Name the function one of "
            f'{", ".join(ASSIGNMENTS)}, or say which it is: check(function, "gini").'
        )
    with quietly():
        return _report(Judge(ASSIGNMENTS[kind], function), own if own.isidentifier() else kind)


def _report(judge: Judge[Got], name: str) -> CheckReport:
    if not judge.readings:
        return _unchecked(judge, name, "its parameters are not ones that the checker knows.")
    reading, blind = judge.passing(judge.readings), judge.blind_to_zero()
    if reading and not blind:
        told = f"✓ {name} is right on all {len(judge.cases(reading))} test tables."
        seen = judge.tries(reading)
        remarks = {judge.assignment.remark(each.got, each.case) for each in seen if each.got}
        lines = [told, *_notes(judge, reading), *filter(None, remarks)]
        return CheckReport(name, "right", "\n  ".join(lines))

    reading, mistake = (blind, "zero-is-false") if blind else _diagnosis(judge)
    failure = judge.smallest_failure(reading, telling=mistake != "empty-branch")
    if failure is None:
        return _unchecked(judge, name, "it took too long.")
    shown = _failure_lines(judge, reading, failure)
    if names.lacks_setup(judge.function, failure.ran.error):
        lacking = textwrap.indent(failure.ran.failure(), "  ")
        told = f"? {name} was not checked: it needs something that could not be loaded."
        return CheckReport(name, "unchecked", f"{told}\n{lacking}")
    if mistake is None and not _is_understood(judge, reading, failure):
        return _unchecked(
            judge, name, "the checker cannot tell how to use it.", "It tried:", *shown
        )
    heading = f"✗ {name} is wrong" + (f": {MISTAKES[mistake].label}." if mistake else ".")
    lines = [heading, *textwrap.wrap(advice(mistake) if mistake else "", 88)]
    lines += ["The smallest case found that goes wrong:", *shown]
    return CheckReport(name, "wrong", "\n  ".join([*lines, *_notes(judge, reading)]), mistake)


def _diagnosis(judge: Judge[Got]) -> tuple[Reading, str | None]:
    likeliest = judge.likeliest()
    diagnosed = ((each, found) for each in likeliest if (found := judge.mistake(each)))
    return next(diagnosed, (likeliest[0], None))


def _is_understood(judge: Judge[Got], reading: Reading, failure: Try[Got]) -> bool:
    """Whether the fault is surely the function's, and not in how it was called or read."""
    seen, convention = list(judge.tries(reading)), reading.convention
    if failure.crashed and not isinstance(failure.ran.error, _MISUNDERSTANDINGS):
        return True
    surely = judge.assignment.is_surely_wrong
    failures = [each for each in seen if not each.right]
    if all(each.got is not None and not surely(each.got, reading, each.case) for each in failures):
        return False
    name, is_usual = judge.assignment.name, convention.roles == judge.assignment.layouts[0]
    telling = (each for each in seen if judge.assignment.is_telling(each.got, each.case))
    often_right = any(each.right and len(each.case.rows) > 2 for each in telling)
    if name in ("predict", "split"):  # these come in the most shapes
        return often_right
    if not failure.crashed and failure.got is None:
        # With the textbook's very parameters, it owes the textbook's kind of result.
        is_exact = all(p.name == role for p, role in convention.parameters if role in ROLES)
        if is_usual and is_exact and name != "grow" and _is_bare(failure.ran.value):
            return True
        return often_right and name not in ("best_split", "grow")
    answers = any(each.got is not None for each in seen)
    return not convention.strange_names or (is_usual and answers and not convention.is_misnamed)


def _is_bare(value: object) -> bool:
    """Whether it is too plain to be an answer in some other shape."""
    value = plain(value)
    items = value if isinstance(value, list) and len(value) < 3 else [value]
    return isinstance(value, str) or all(isinstance(item, int | float) for item in items)


def _unchecked(judge: Judge[Got], name: str, why: str, *more: str) -> CheckReport:
    wanted = (
        f"It can be checked as {judge.assignment.signature}, returning {judge.assignment.returns}."
    )
    lines = [f"? {name} was not checked: {why}", *textwrap.wrap(wanted, 88), *more]
    return CheckReport(name, "unchecked", "\n  ".join(lines))


def _failure_lines(judge: Judge[Got], reading: Reading, failure: Try[Got]) -> list[str]:
    given, expected, got = judge.assignment.show(failure.got, reading, failure.case)
    if failure.crashed:
        got = failure.ran.failure()
    elif failure.ran.error is not None:
        got = "something that the checker cannot read"
    elif not got:
        got = f"{reprlib.repr(failure.ran.value)}, where it should be {judge.assignment.returns}"
    return [
        *(f"    {line}" for line in given),
        *f"Expected: {expected}".replace("\n", "\n" + " " * 10).splitlines(),
        *f"Got:      {got}".replace("\n", "\n" + " " * 10).splitlines(),
    ]


def _notes(judge: Judge[Got], reading: Reading) -> list[str]:
    """How the function was understood, where that is not as the textbook has it."""
    convention, notes = reading.convention, []
    if convention.roles != judge.assignment.layouts[0]:
        notes.append(f"It was given {'; '.join(ROLES[role][0] for role in convention.roles)}.")
    if convention.table != "lists":
        notes.append(f"It was tried with {convention.table}, not with plain lists.")
    if convention.numbered:
        notes.append("It was tried with the labels 0, 1 and 2, not with words.")
    if reading.impurity is textbook.entropy and judge.assignment.name != "gain":
        notes.append("It scores splits by entropy, not by Gini.")
    if reading.strictly:
        notes.append("Its question is value < threshold, or its opposite, where ours is <=.")
    if reading.places not in ((0, 1), None) and not convention.takes("values"):
        column, threshold = reading.places
        notes.append(
            f"Its result holds the column at [{column}] and the threshold at [{threshold}]."
        )
    if convention.other_settings and convention.takes("depth"):
        notes.append("Its root was given the depth 1, not 0.")
    return notes
