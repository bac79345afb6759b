"""Every URL parameter: its default, and how it is read from text and written back."""

import csv
import io
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from dtcore.criteria import CRITERIA
from dtlab.data import catalogue

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

OWN = "own"  # the `dataset` that means the visitor's own table
NONE = "none"
MANY = 1_000_000
DEEPEST = 30
# Where the two main sliders stop.
DEPTH_STOPS = tuple(range(21))
LEAF_STOPS = (*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 75, 100)


@dataclass(frozen=True)
class Param(Generic[T_co]):
    name: str
    default: T_co
    allowed: str  # completes "it must be …"
    read: Callable[[str], T_co]  # raises ValueError

    def parse(self, text: str) -> T_co:
        try:
            return self.read(text.strip())
        except ValueError:
            raise ValueError(f"it must be {self.allowed}") from None


def to_text(value: object) -> str:
    """A value as it stands in a URL; `Param.parse` reads it back."""
    if isinstance(value, bool):
        return str(int(value))
    if isinstance(value, tuple | list):
        line = io.StringIO()
        csv.writer(line).writerow(value)  # quotes a name that holds a comma
        return line.getvalue().removesuffix("\r\n")
    return NONE if value is None else str(value)


def _bounded(kind: Callable[[str], Any], low: float, high: float) -> Callable[[str], Any]:
    def read(text: str) -> Any:
        value = kind(text)
        if not low <= value <= high or math.isinf(value):
            raise ValueError(text)
        return value

    return read


def integer(name: str, default: T, low: int, high: int) -> Param[int | T]:
    return Param(name, default, f"a whole number from {low} to {high}", _bounded(int, low, high))


def number(name: str, default: T, low: float, high: float = math.inf) -> Param[float | T]:
    limits = f"of at least {low:g}" if math.isinf(high) else f"from {low:g} to {high:g}"
    return Param(name, default, f"a number {limits}", _bounded(float, low, high))


def choice(name: str, default: T, options: Iterable[str]) -> Param[str | T]:
    spellings = {option.lower(): option for option in options}

    def read(text: str) -> str:
        if text.lower() not in spellings:
            raise ValueError(text)
        return spellings[text.lower()]

    return Param(name, default, f"one of {', '.join(spellings.values())}", read)


def flag(name: str, default: bool = False) -> Param[bool]:
    word = choice(name, "0", ("0", "1", "false", "true"))
    return Param(name, default, "0 or 1", lambda text: word.read(text) in ("1", "true"))


def text(name: str, default: str = "", limit: int = 500) -> Param[str]:
    def read(value: str) -> str:
        if len(value) > limit:
            raise ValueError(value)
        return value

    return Param(name, default, f"at most {limit} characters", read)


def names(name: str) -> Param[tuple[str, ...]]:
    def read(value: str) -> tuple[str, ...]:
        try:
            row = next(csv.reader([value], skipinitialspace=True), [])
        except csv.Error:
            raise ValueError(value) from None
        return tuple(dict.fromkeys(filter(None, row)))

    return Param(name, (), "names with commas between them", read)


def either(first: Param[Any], *others: Param[Any]) -> Param[Any]:
    """The first parameter, also taking whatever the others take."""

    def read(value: str) -> Any:
        for param in (first, *others):
            try:
                return param.read(value)
            except ValueError:
                continue
        raise ValueError(value)

    allowed = ", or ".join(param.allowed for param in (first, *others))
    return Param(first.name, first.default, allowed, read)


_NONE = Param("", None, NONE, lambda value: choice("", None, [NONE]).read(value) and None)
_SHARE = Param("", None, "a share between 0 and 1", _bounded(float, 1e-9, 1 - 1e-9))
_ALL = Param("", None, "1.0 for all", _bounded(float, 1, 1))


def _by_name(*params: Param[Any]) -> dict[str, Param[Any]]:
    return {param.name: param for param in params}


DATA = _by_name(
    choice("dataset", "penguins", (*catalogue.ENTRIES, OWN)),
    integer("seed", 0, 0, 2**32 - 1),
    integer("size", None, catalogue.MIN_SIZE, catalogue.MAX_SIZE),
    number("noise", None, 0, catalogue.MAX_NOISE),
    number("holdout", None, 0, 0.9),
    choice("held_as", "both", ("both", "test")),
    names("features"),
)
MODEL = _by_name(
    choice("criterion", "gini", CRITERIA),
    either(integer("max_depth", 3, 0, DEEPEST), _NONE),
    either(integer("min_samples_split", 2, 2, MANY), _SHARE),
    either(integer("min_samples_leaf", 1, 1, MANY), _SHARE),
    number("min_impurity_decrease", 0.0, 0),
    either(integer("max_leaf_nodes", None, 2, MANY), _NONE),
    either(
        integer("max_features", None, 1, MANY),
        _SHARE,
        _ALL,
        choice("", None, ("sqrt", "log2")),
        _NONE,
    ),
    number("ccp_alpha", 0.0, 0),
    either(choice("class_weight", None, ("balanced",)), _NONE),
    choice("categorical", "binary", ("binary", "multiway")),
    choice("missing", "learn", ("learn", "majority", "fractional")),
)
SHARED = DATA | MODEL  # these follow the learner from page to page
# These mean nothing on another table. α is in the units of one table's impurity, and could cut
# another's tree down to its root.
OF_ONE_TABLE = ("size", "noise", "features", "ccp_alpha")

# The rest stay on their page.
STEP = integer("step", None, 0, 10**9)
BY = choice("by", "split", ("split", "feature", "candidate", "line", "call"))
AXES = text("axes", limit=7)  # the columns of the plot of rows, by position
OF_THE_PLAYER = (STEP.name, BY.name, AXES.name)  # it writes these to the address by itself
HIDE = names("hide")
SHOW = names("show")
VARY = names("vary")
TASK = text("task")
PRESENT = flag("present")


@dataclass(frozen=True)
class InvalidParam:
    """A value in a URL that was not used."""

    name: str
    text: str
    reason: str


def parse(
    query: Mapping[str, str], params: Iterable[Param[Any]]
) -> tuple[dict[str, Any], list[InvalidParam]]:
    """The good values that `query` gives for `params`, and what was wrong with the others."""
    values, problems = {}, []
    for param in params:
        if param.name in query:
            try:
                values[param.name] = param.parse(query[param.name])
            except ValueError as error:
                problems.append(InvalidParam(param.name, query[param.name], str(error)))
    return values, problems
