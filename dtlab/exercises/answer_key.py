"""The answer key that every question compiles to, and marking by it.

A key is JSON: an ordered list of entries, of which the first that matches gives the mark.
`web/core/answers.js` looks answers up in the same keys.
"""

import math
import re
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, NotRequired, TypedDict

from dtlab.exercises.answers import LONGEST, Typed, UnreadableError, read_number, read_numbers
from dtlab.exercises.mistakes import MISTAKES
from dtlab.exercises.question import Exercise, as_typed
from dtlab.views.markup import Markup

_DRIFT = 0.001  # what rounding each step to three decimals can add up to
_EPSILON = 1e-9
_ABOVE_ANY_SHARE = 2
_TOO_ROUGH = "Close, but not close enough. Keep more digits as you work, and in your answer."
_UNDIAGNOSED = "That matches none of the usual slips, so go through your steps again."


class Outcome(TypedDict):
    """What an answer earns if it matches an entry."""

    right: bool
    feedback: Markup
    mistake: str  # its name, or ""


class RangeEntry(Outcome):
    value: float  # the number that the range stands for
    low: float  # both ends count
    high: float
    # A range for 0, 1, 2 … decimals typed, in place of the plain one. The last is also for more.
    by_decimals: NotRequired[list[list[float]]]


class ListEntry(Outcome):
    values: list[float]  # in order, without repeats


class OptionEntry(Outcome):
    option: str  # what a hand-in stores
    label: Markup


class KeyFeedback(TypedDict):
    otherwise: Markup  # when no entry matches
    unreadable: Markup  # when the text is no answer of this form


class NumberKey(KeyFeedback):
    form: Literal["number"]
    entries: list[RangeEntry]
    percent_above: float | None  # a larger number that matches nothing is tried as a percentage


class NumbersKey(KeyFeedback):
    form: Literal["numbers"]
    entries: list[ListEntry]
    partly: list[Markup]  # in place of `otherwise`, by how many of the first entry's values it has


class ChoiceKey(KeyFeedback):
    form: Literal["choice"]
    entries: list[OptionEntry]  # every option, in the order shown


AnswerKey = NumberKey | NumbersKey | ChoiceKey


class Mark(NamedTuple):
    right: bool
    mistake: str = ""
    feedback: Markup = ""
    readable: bool = True  # if not, the text does not count as a try


def mark(key: AnswerKey, text: str) -> Mark:
    try:
        if len(text) > LONGEST:
            raise UnreadableError(text)
        if key["form"] == "number":
            return _mark_number(key, read_number(text))
        if key["form"] == "numbers":
            return _mark_numbers(key, read_numbers(text))
        return _mark_choice(key, text)
    except UnreadableError:
        return Mark(False, "", key["unreadable"], readable=False)


def _mark_number(key: NumberKey, typed: Typed) -> Mark:
    readings = [typed]
    if key["percent_above"] is not None and typed.value > key["percent_above"]:
        readings.append(typed.as_percentage())
    for value, decimals in readings:
        for entry in key["entries"]:
            ranges = entry.get("by_decimals", [[entry["low"], entry["high"]]])
            low, high = ranges[min(decimals, len(ranges) - 1)]
            if low <= value <= high:
                return _earned(entry)
    return Mark(False, "", key["otherwise"])


def _mark_numbers(key: NumbersKey, values: tuple[float, ...]) -> Mark:
    for entry in key["entries"]:
        if entry["values"] == list(values):
            return _earned(entry)
    found = len(set(values) & set(key["entries"][0]["values"]))
    return Mark(False, "", key["partly"][found] if key["partly"] else key["otherwise"])


def _mark_choice(key: ChoiceKey, text: str) -> Mark:
    for entry in key["entries"]:
        if entry["option"] == text:
            return _earned(entry)
    raise UnreadableError(text)


def _earned(entry: Outcome) -> Mark:
    return Mark(entry["right"], entry["mistake"], entry["feedback"])


def right(feedback: Markup = "") -> Outcome:
    return {"right": True, "feedback": feedback, "mistake": ""}


def wrong(feedback: Markup = "", mistake: str = "") -> Outcome:
    return {"right": False, "feedback": feedback, "mistake": mistake}


def diagnosed(mistake: str) -> Outcome:
    """One of `MISTAKES`, in its usual words."""
    return wrong(MISTAKES[mistake].says, mistake)


def between(low: float, high: float, outcome: Outcome) -> RangeEntry:
    """A plain range, with both ends included. It is taken to the last bit, as a threshold is."""
    if not (math.isfinite(low) and math.isfinite(high) and low <= high):
        raise ValueError(f"no number lies from {low} to {high}")
    return {
        "right": outcome["right"],
        "feedback": outcome["feedback"],
        "mistake": outcome["mistake"],
        "value": (low + high) / 2,
        "low": float(low),
        "high": float(high),
    }


def within(value: float, tolerance: float, outcome: Outcome) -> RangeEntry:
    """0.38 is within 0.005 of 0.375, whatever floating point makes of that."""
    reach = tolerance + 1e-12 * max(abs(value), tolerance, 1e-3)
    return {**between(value - reach, value + reach, outcome), "value": float(value)}


def exactly(value: float, outcome: Outcome) -> RangeEntry:
    """Rounded or cut short at two decimals; or, given more decimals, within 0.002.

    From 10 up, one decimal will do. The plain range is the one for two decimals.
    """

    def rounded(place: float) -> list[float]:
        under, over = place - _EPSILON, place / 2 + _DRIFT + _EPSILON
        return [value - over, value + under] if value < 0 else [value - under, value + over]

    coarse, (low, high) = rounded(0.1 if abs(value) >= 10 else 0.01), rounded(0.01)
    ranges = [coarse, coarse, [low, high], _around(value, 2 * _DRIFT)]
    return {**outcome, "value": float(value), "low": low, "high": high, "by_decimals": ranges}


def nearly(value: float) -> RangeEntry:
    """What rounding too early or too hard would explain. It goes after every other entry."""
    low, high = near = _around(value, 0.015)
    entry = between(low, high, diagnosed("rounding"))
    return {**entry, "value": float(value), "by_decimals": [near, _around(value, 0.05), near]}


def _around(value: float, reach: float) -> list[float]:
    return [value - reach - _EPSILON, value + reach + _EPSILON]


def written(text: str, outcome: Outcome) -> RangeEntry:
    """An author's "0.375 ± 0.005" (or +-, or +/-), "2 to 3", or a bare value such as "3/8".

    A bare value follows the rules of `exactly`, unless it is too small for them to tell from 0.
    """
    parts = re.split(r"(±|\+/?-|\bto\b)", text, maxsplit=1)
    try:
        if len(text) > LONGEST:
            raise UnreadableError(text)
        first, *second = (read_number(part).value for part in parts[::2])
    except UnreadableError:
        raise ValueError(
            f"“{text}” is not a number. Write it as 0.375, as 0.375 ± 0.005, or as 0.37 to 0.38"
        ) from None
    if not second:
        tiny = 0 < abs(first) < 0.02
        return within(first, abs(first) / 20, outcome) if tiny else exactly(first, outcome)
    if second[0] < (first if parts[1] == "to" else 0):
        raise ValueError(f"no number lies in “{text}”")
    if parts[1] == "to":
        return within((first + second[0]) / 2, (second[0] - first) / 2, outcome)
    return within(first, second[0], outcome)


def listed(values: Iterable[float], outcome: Outcome) -> ListEntry:
    return {**outcome, "values": sorted(set(map(as_typed, values)))}


def option(name: str, label: Markup, outcome: Outcome) -> OptionEntry:
    return {**outcome, "option": name, "label": label}


def number_key(
    entries: Sequence[RangeEntry], otherwise: Markup = "", *, is_share: bool = False
) -> NumberKey:
    """Where a share is wanted, 59.5 can only be a percentage."""
    return {
        "form": "number",
        "entries": list(entries),
        "percent_above": _ABOVE_ANY_SHARE if is_share else None,
        "otherwise": otherwise,
        "unreadable": "Type one number, such as 0.25, 1/4 or 25%, or a sum such as (1 + 2) / 12.",
    }


def numbers_key(
    entries: Sequence[ListEntry], otherwise: Markup = "", partly: Sequence[Markup] = ()
) -> NumbersKey:
    return {
        "form": "numbers",
        "entries": list(entries),
        "partly": list(partly),
        "otherwise": otherwise,
        "unreadable": "Type numbers with spaces between them, such as 1.5 4 7.",
    }


def choice_key(entries: Sequence[OptionEntry]) -> ChoiceKey:
    return {
        "form": "choice",
        "entries": list(entries),
        "otherwise": "",
        "unreadable": "Choose one of the answers offered.",
    }


def key_of(exercise: Exercise) -> AnswerKey:
    known = [(value, right()) for value in exercise.right]
    known += [(value, diagnosed(name)) for name, value in exercise.mistakes]
    if exercise.form == "choice":
        earned = dict(reversed(known))
        return choice_key(
            [option(*each, earned.get(each.key, wrong())) for each in exercise.options]
        )
    if exercise.form == "numbers":
        lists = [listed(value, outcome) for value, outcome in known if isinstance(value, tuple)]
        n = len(lists[0]["values"])
        partly = [f"Your list has {found} of the {n} thresholds." for found in range(n)]
        partly.append("Your list has every threshold, but it has other numbers as well.")
        return numbers_key(lists, _UNDIAGNOSED, partly)
    numbers = [(value, outcome) for value, outcome in known if isinstance(value, float)]
    answer, tolerance = numbers[0][0], exercise.tolerance
    if tolerance is None:
        ranges = [*(exactly(*each) for each in numbers), nearly(answer)]
    else:
        ranges = [within(value, tolerance, outcome) for value, outcome in numbers]
        ranges.append(within(answer, 4 * tolerance, wrong(_TOO_ROUGH, "rounding")))
    return number_key(ranges, _UNDIAGNOSED, is_share=answer < 1)
