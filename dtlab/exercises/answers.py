"""Read a number as people type it. `web/core/answers.js` is the twin of this file."""

import math
import re
import unicodedata
from typing import NamedTuple

LONGEST = 80  # characters of an answer
PRECISE = 3  # the decimals that a fraction counts as having

_DECIMAL = r"(?:\d+[.,]?\d*|[.,]\d+)"
_ENDING = r"(?: ?bits?)?\.?"
_NUMBER = re.compile(
    rf"(?P<sign>[+-]?) ?(?:(?P<whole>\d+) (?=\d+ ?/))?(?P<top>{_DECIMAL})"
    rf"(?: ?/ ?(?P<bottom>{_DECIMAL}))? ?(?P<percent>%)?{_ENDING}",
    re.ASCII,
)
_TOKEN = re.compile(rf"{_DECIMAL}|\S", re.ASCII)
_FRACTION_SIGN = "([¼-¾⅐-⅞])"
_SIGNS = str.maketrans("\u2212\u2013\u2044÷×·x", "--//***")


class UnreadableError(ValueError):
    """Text that is no answer at all. It does not count as a try."""


class Typed(NamedTuple):
    value: float
    decimals: int

    def as_percentage(self) -> "Typed":
        return Typed(self.value / 100, self.decimals + 2)


def read_number(text: str) -> Typed:
    """A decimal, a fraction, a percentage, or arithmetic such as (71+139)/262."""
    if plain := _plain_number(_tidy(text)):
        return plain
    spelt_out = re.sub(_FRACTION_SIGN, r"(\1)", text).replace("²", "^2")
    return _Arithmetic(re.sub(f"{_ENDING}$", "", _result(_tidy(spelt_out)))).value()


def read_numbers(text: str) -> tuple[float, ...]:
    """In order and without repeats. A comma between digits is a decimal mark if no point is."""
    line = re.sub(r"\band\b|[;()\[\]{}]", " ", _tidy(text)).strip(" .,")
    line = re.sub(r"(\d) 1/2\b", r"\1.5", line)  # as in 2½
    if "." in line:
        line = line.replace(",", " ")
    found = [_plain_number(word.strip(",")) for word in line.split() if word.strip(",")]
    if not found or None in found:
        raise UnreadableError(text)
    return tuple(sorted({typed.value for typed in found if typed}))


def _plain_number(text: str) -> Typed | None:
    found = _NUMBER.fullmatch(_result(text))
    if not found or (found["bottom"] and not _decimal(found["bottom"]).value):
        return None
    value, decimals = _decimal(found["top"])
    if found["bottom"]:
        value = int(found["whole"] or 0) + value / _decimal(found["bottom"]).value
        decimals = PRECISE
    typed = Typed(-value if found["sign"] == "-" else value, decimals)
    return typed.as_percentage() if found["percent"] else typed


class _Arithmetic:
    """Sums of products of powers, with brackets. A sum has the decimals of its longest term."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._left: list[str] = _TOKEN.findall(text)

    def value(self) -> Typed:
        typed = self._sum()
        self._require(not self._left and math.isfinite(typed.value))
        return typed

    def _sum(self) -> Typed:
        value, decimals = self._product()
        while sign := self._take("[+-]"):
            term = self._product()
            value += term.value if sign == "+" else -term.value
            decimals = max(decimals, term.decimals)
        return Typed(value, decimals)

    def _product(self) -> Typed:
        typed = self._power()
        while sign := self._take("[*/]"):
            by = self._power().value
            self._require(sign == "*" or by != 0)
            typed = Typed(typed.value * by if sign == "*" else typed.value / by, PRECISE)
        return typed

    def _power(self) -> Typed:
        sign, typed = self._take("[+-]"), self._operand()
        if self._take(r"\^"):
            self._require(bool(times := self._take("[1-9]")))
            typed = Typed(math.prod([typed.value] * int(times)), PRECISE)
        return typed._replace(value=-typed.value) if sign == "-" else typed

    def _operand(self) -> Typed:
        if self._take(r"\("):
            typed = self._sum()
            self._require(bool(self._take(r"\)")))
        else:
            self._require(bool(digits := self._take(_DECIMAL)))
            typed = _decimal(digits)
        return typed.as_percentage() if self._take("%") else typed

    def _take(self, pattern: str) -> str:
        """The next token if it fits, or else nothing."""
        fits = self._left and re.fullmatch(pattern, self._left[0], re.ASCII)
        return self._left.pop(0) if fits else ""

    def _require(self, holds: bool) -> None:
        if not holds:
            raise UnreadableError(self._text)


def _result(text: str) -> str:
    return re.split("[=≈]", text)[-1].strip()  # as in "gini = 1 − 0.44 = 0.56"


def _tidy(text: str) -> str:
    spaced = re.sub(_FRACTION_SIGN, r" \1", text)  # or 1½ would become 11/2
    plain = unicodedata.normalize("NFKC", spaced).lower().translate(_SIGNS)
    return " ".join(plain.split()).lstrip("=≈~ ")


def _decimal(digits: str) -> Typed:
    number = digits.replace(",", ".")
    return Typed(float(number), len(number.partition(".")[2]))
