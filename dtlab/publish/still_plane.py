"""Two axes and what is drawn on them, as SVG that needs no script and no style sheet."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from dtlab.views.markup import Markup, el

INK, LINE, PALE = "#1e2030", "#8b8e9f", "#e4e5eb"
LETTER, LEADING = 6.8, 15
_WIDTH, _HEIGHT, _LEFT, _BELOW = 330, 230, 52, 36
_TICK_LETTERS = 56  # that fit along an axis
_THEME = {
    "train": "#646878",
    "validation": "#4744a8",
    "test": "#8a1538",
    "accent": "#4744a8",
    "quiet": LINE,
    "line": PALE,
    "wash": "#f3f3f6",
    "paper": "#fff",
}


class Scale(NamedTuple):
    title: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]] = ()
    unit: str = ""  # "%" for shares

    def share(self, value: float) -> float:
        return min(1, max(0, (value - self.low) / ((self.high - self.low) or 1)))

    def labels(self) -> Sequence[tuple[float, str]]:
        low, high = sorted((self.low, self.high))
        if self.ticks or high == low:
            room = sum(len(label[:12]) + 1 for _, label in self.ticks)
            return self.ticks[:: 1 + room // _TICK_LETTERS]
        rough = (high - low) / 6
        power = 10 ** math.floor(math.log10(rough))
        step = next(power * n for n in (1, 2, 5, 10) if power * n >= rough)
        steps = range(math.ceil(low / step), math.floor(high / step) + 1)
        return [(n * step, f"{n * step * (100 if self.unit else 1):.8g}{self.unit}") for n in steps]


class Plane(NamedTuple):
    across: Scale
    up: Scale

    def at(self, x: float, y: float) -> tuple[float, float]:
        left = _LEFT + (_WIDTH - _LEFT - 8) * self.across.share(x)
        return round(left, 1), round(
            _HEIGHT - _BELOW - (_HEIGHT - _BELOW - 6) * self.up.share(y), 1
        )

    def box(self, x0: float, x1: float, y0: float, y1: float) -> str:
        (left, floor), (right, top) = self.at(x0, y0), self.at(x1, y1)
        return f"M{left},{floor}H{right}V{top}H{left}Z"

    def drawn(self, parts: Sequence[Markup], key: Sequence[tuple[Markup, str]]) -> Markup:
        across, up = self
        (left, floor), (right, top) = self.at(across.low, up.low), self.at(across.high, up.high)
        frame = [
            el("path", d=f"M{left},{top}V{floor}H{right}", fill="none", stroke=LINE),
            *(text(t[:12], self.at(v, 0)[0], floor + 13, 10) for v, t in across.labels()),
            *(
                text(t[:8], left - 4, self.at(0, v)[1] + 3, 10, text_anchor="end")
                for v, t in up.labels()
            ),
            text(across.title, (left + right) / 2, floor + 29),
            text(up.title, -(top + floor) / 2, 11, transform="rotate(-90)"),
        ]
        x, y = float(_LEFT), _HEIGHT + 8
        for sign, name in key[:12]:
            if x > _LEFT and x + 14 + LETTER * len(name) > _WIDTH:
                x, y = _LEFT, y + LEADING
            frame.append(el("g", sign, transform=f"translate({x:.0f} {y - 4})"))
            frame.append(text(name, x + 10, y, 11, text_anchor="start"))
            x += 26 + LETTER * len(name)
        spoken = f"A plot of {up.title or 'the rows'} against {across.title}"
        return drawing([*parts, *frame], _WIDTH, y + 6 if key else _HEIGHT, spoken)


def role_of(colour: str) -> str:
    """What a colour of the theme stands for, or "" for any other."""
    return "".join(re.findall(r"^var\(--dt-(\w+)", colour))


def on_paper(colour: str) -> str:
    return _THEME.get(role_of(colour), INK) if role_of(colour) else colour


def marker(ink: Mapping[str, str], x: float, y: float, size: float, hollow: bool = False) -> Markup:
    place = f"translate({x} {y}) scale({size})"
    colour = on_paper(ink["colour"])
    look = {"fill": "none", "stroke": colour, "stroke_width": 0.35} if hollow else {"fill": colour}
    return el("path", d=ink["outline"], transform=place, **look)


def text(words: str, x: float, y: float, size: int = 12, **look: object) -> Markup:
    return el("text", words, x=round(x, 1), y=round(y, 1), font_size=size, **look)


def drawing(parts: Sequence[Markup], width: int, height: int, spoken: str) -> Markup:
    size = {"viewBox": f"0 0 {width} {height}", "width": width, "height": height}
    look = {"fill": INK, "text_anchor": "middle", "role": "img", "aria_label": spoken}
    return el("svg.drawing", *parts, **size, **look)
