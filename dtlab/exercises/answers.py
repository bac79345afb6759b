"""Read a number as people type it, and say whether it stands for an exact value."""

import re
import unicodedata
from typing import NamedTuple

LONGEST = 80  # characters of an answer

_DECIMAL = r"(?:\d+[.,]?\d*|[.,]\d+)"
_NUMBER = re.compile(
    rf"(?P<sign>[+-]?) ?(?:(?P<whole>\d+) (?=\d+ ?/))?(?P<top>{_DECIMAL})"
    rf"(?: ?/ ?(?P<bottom>{_DECIMAL}))? ?(?P<percent>%)?(?: ?bits?)?\.?",
    re.ASCII,
)
_SIGNS = str.maketrans("\u2212\u2013\u2044÷", "--//")
_DRIFT = 0.001  # what rounding each step to three decimals can add up to
_EPSILON = 1e-9


class UnreadableError(ValueError):
    """Text that is no answer at all. It does not count as a try."""


class Typed(NamedTuple):
    value: float
    decimals: int

    def as_percentage(self) -> "Typed":
        return Typed(self.value / 100, self.decimals + 2)

    def stands_for(self, exact: float) -> bool:
        """Rounded or cut short at two decimals; or, given more decimals, within 0.002."""
        if self.decimals > 2:
            return abs(self.value - exact) <= 2 * _DRIFT + _EPSILON
        place = 0.1 if abs(exact) >= 10 and self.decimals < 2 else 0.01
        short_by = (exact - self.value) * (-1 if exact < 0 else 1)
        return -place / 2 - _DRIFT - _EPSILON <= short_by < place - _EPSILON

    def is_near(self, exact: float) -> bool:
        """Whether rounding too early or too hard explains the difference."""
        reach = 0.05 if self.decimals == 1 else 0.015
        return abs(self.value - exact) <= reach + _EPSILON


def read_number(text: str) -> Typed:
    result = re.split("[=≈]", _tidy(text))[-1].strip()  # as in "gini = 1 − 0.44 = 0.56"
    found = _NUMBER.fullmatch(result)
    if not found or (found["bottom"] and not _decimal(found["bottom"])):
        raise UnreadableError("Type one number, such as 0.25, 1/4 or 25%.")
    value, decimals = _decimal(found["top"]), len(re.sub(r"\d*[.,]?", "", found["top"], count=1))
    if found["bottom"]:
        value, decimals = int(found["whole"] or 0) + value / _decimal(found["bottom"]), 3
    typed = Typed(-value if found["sign"] == "-" else value, decimals)
    return typed.as_percentage() if found["percent"] else typed


def read_numbers(text: str) -> tuple[float, ...]:
    """In order and without repeats. A comma between digits is a decimal mark if no point is."""
    line = re.sub(r"\band\b|[;()\[\]{}]", " ", _tidy(text)).strip(" .,")
    line = re.sub(r"(\d) 1/2\b", r"\1.5", line)  # as in 2½
    if "." in line:
        line = line.replace(",", " ")
    words = [word.strip(",") for word in line.split() if word.strip(",")]
    if any(word.count(",") > 1 for word in words):
        raise UnreadableError("Those commas could be decimal marks. Put a space between numbers.")
    try:
        return tuple(sorted({read_number(word).value for word in words or [""]}))
    except UnreadableError:
        raise UnreadableError("Type numbers with spaces between them, such as 1.5 4 7.") from None


def _tidy(text: str) -> str:
    spaced = re.sub("([¼-¾⅐-⅞])", r" \1", text)  # or 1½ would become 11/2
    plain = unicodedata.normalize("NFKC", spaced).translate(_SIGNS).lower()
    return " ".join(plain.split()).lstrip("=≈~ ")


def _decimal(digits: str) -> float:
    return float(digits.replace(",", "."))
