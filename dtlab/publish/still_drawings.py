"""A board's trees, rows and curves as SVG that needs no script and no style sheet."""

import base64
import math
import re
import textwrap
from collections.abc import Mapping, Sequence
from html import unescape
from typing import NamedTuple

import numpy as np

from dtcore.kernels.arrays import Floats
from dtlab.player.focus import ParsedBoard
from dtlab.player.packing import Packed
from dtlab.views.markup import Markup, el
from dtlab.views.tidy import tidy_tree

MOST_NODES = 63
MOST_POINTS = 400
_INK, _LINE, _PALE = "#1e2030", "#8b8e9f", "#e4e5eb"
_LETTER, _LEADING, _DROP = 6.8, 15, 34
_WIDTH, _HEIGHT, _LEFT, _BELOW = 330, 230, 52, 36
_TICK_LETTERS = 56  # that fit along an axis
_DASHES = {"solid": "none", "dot": "2 3"}
_ROLES = {"train": "#646878", "validation": "#4744a8", "test": "#8a1538", "accent": "#4744a8"}


class _Scale(NamedTuple):
    title: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]] = ()

    def share(self, value: float) -> float:
        return min(1, max(0, (value - self.low) / ((self.high - self.low) or 1)))

    def labels(self) -> Sequence[tuple[float, str]]:
        if self.ticks or self.high <= self.low:
            room = sum(len(text[:12]) + 1 for _, text in self.ticks)
            return self.ticks[:: 1 + room // _TICK_LETTERS]
        rough = (self.high - self.low) / 6
        unit = 10 ** math.floor(math.log10(rough))
        step = next(unit * n for n in (1, 2, 5, 10) if unit * n >= rough)
        steps = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        return [(n * step, f"{n * step:.8g}") for n in steps]


class _Plane(NamedTuple):
    across: _Scale
    up: _Scale

    def at(self, x: float, y: float) -> tuple[float, float]:
        left = _LEFT + (_WIDTH - _LEFT - 8) * self.across.share(x)
        return round(left, 1), round(
            _HEIGHT - _BELOW - (_HEIGHT - _BELOW - 6) * self.up.share(y), 1
        )

    def drawn(self, parts: Sequence[Markup], key: Sequence[tuple[Markup, str]]) -> Markup:
        across, up = self
        (left, floor), (right, top) = self.at(across.low, up.low), self.at(across.high, up.high)
        frame = [
            el("path", d=f"M{left},{top}V{floor}H{right}", fill="none", stroke=_LINE),
            *(_text(t[:12], self.at(v, 0)[0], floor + 13, 10) for v, t in across.labels()),
            *(
                _text(t[:8], left - 4, self.at(0, v)[1] + 3, 10, text_anchor="end")
                for v, t in up.labels()
            ),
            _text(across.title, (left + right) / 2, floor + 29),
            _text(up.title, -(top + floor) / 2, 11, transform="rotate(-90)"),
        ]
        x, y = float(_LEFT), _HEIGHT + 8
        for sign, name in key[:12]:
            if x > _LEFT and x + 14 + _LETTER * len(name) > _WIDTH:
                x, y = _LEFT, y + _LEADING
            frame.append(el("g", sign, transform=f"translate({x:.0f} {y - 4})"))
            frame.append(_text(name, x + 10, y, 11, text_anchor="start"))
            x += 26 + _LETTER * len(name)
        spoken = f"A plot of {up.title or 'the rows'} against {across.title}"
        return _drawing([*parts, *frame], _WIDTH, y + 6 if key else _HEIGHT, spoken)


def unpack(packed: Packed) -> Floats:
    return np.frombuffer(base64.b64decode(packed["bytes"]), f"<{packed['packed']}").astype(float)


def tree(spec: ParsedBoard, letters: Mapping[str, str]) -> Markup:
    """`letters` name nodes, by their ids."""
    nodes = spec["nodes"]
    parents, opened = _shown(spec)
    if len(parents) > MOST_NODES and not letters:
        return ""
    at = {node: nodes["id"].index(node) for node in parents}

    def words(node: int) -> list[str]:
        said = nodes["question" if node in opened else "answer"][at[node]]
        named = [f"({letters[str(node)]})"] if str(node) in letters else []
        count = nodes["rows"][at[node]]
        rows = f"{count} {'row' if count == '1' else 'rows'}" if count[-1:].isdigit() else count
        return [*named, *textwrap.wrap(said, 20, max_lines=4), rows]

    lines = {node: words(node) for node in parents}
    edges = {node: textwrap.shorten(nodes["edge"][at[node]], 24) for node in parents}
    widths = {n: 14 + _LETTER * max(map(len, [*lines[n], edges[n]])) for n in parents}
    middles, width = tidy_tree(parents, widths, 8)
    pitch = _LEADING * max(map(len, lines.values())) + 8 + _DROP
    tops: dict[int, int] = {}
    links: list[Markup] = []
    boxes: list[Markup] = []
    spoken = []
    for node, parent in parents.items():
        x, top = middles[node] + 2, tops.setdefault(node, tops.get(parent, 2 - pitch) + pitch)
        colour = _LINE if node in opened else spec["inks"][nodes["ink"][at[node]]]["colour"]
        box = {"x": x - widths[node] / 2, "y": top, "width": widths[node], "rx": 6}
        look = {"fill": colour, "fill_opacity": 0 if node in opened else 0.16, "stroke": colour}
        if (node == spec.get("current") and not letters) or node in spec.get("marked", ()):
            look |= {"stroke": _INK, "stroke_width": 2.5}
        boxes.append(el("rect", **box, height=_LEADING * len(lines[node]) + 8, **look))
        for row, line in enumerate(lines[node], 1):
            weight = 400 if row == len(lines[node]) else 700
            boxes.append(_text(line, x, top + _LEADING * row, font_weight=weight))
        if parent in parents:
            start = tops[parent] + _LEADING * len(lines[parent]) + 8
            path = f"M{middles[parent] + 2},{start}V{top - 26}H{x}v8m0,14v4"
            links += [el("path", d=path, fill="none", stroke=_LINE), _text(edges[node], x, top - 7)]
            spoken.append(f"{' '.join(lines[parent][:-1])}: {edges[node]}: {' '.join(lines[node])}")
    height = max(top + _LEADING * len(lines[node]) for node, top in tops.items()) + 11
    return _drawing([*links, *boxes], round(width) + 4, height, ". ".join(spoken) or "One leaf")


def rows(spec: ParsedBoard) -> Markup:
    """The rows as points, over the leaves' regions if the tree asks only about these axes."""
    axes = spec["axes"]
    across, up = pair = [axis if axis is None else axis % len(axes) for axis in spec["pair"]]
    values = unpack(spec["values"]).reshape(len(axes), -1)
    inks = [spec["inks"][int(each)] for each in unpack(spec["ink"])]
    upright = _Scale("", -1, 1, [(0, "")]) if up is None else _scale(axes[up])
    plane = _Plane(_scale(axes[across]), upright)
    dice = np.random.default_rng(0)

    def placed(axis: int | None) -> Floats:
        shift: Floats = dice.random(len(inks)) - 0.5
        if axis is None:
            return shift
        middle, width = _missing_strip(axes[axis])
        known = values[axis] + shift * axes[axis]["spread"]
        return np.where(np.isfinite(known), known, middle + shift * width / 2)

    xs, ys = placed(across), placed(up)
    points = [
        _marker(inks[row], *plane.at(xs[row], ys[row]), 4.5 if len(inks) < 60 else 2.8)
        for row in range(0, len(inks), 1 + len(inks) // (MOST_POINTS + 1))
    ]
    key = [(_marker(ink, 0, 0, 4.5), ink["name"]) for ink in spec["inks"] if "name" in ink]
    return plane.drawn([*_regions(spec | {"pair": pair}, plane), *points], key)


def curves(spec: ParsedBoard) -> Markup:
    def scale(axis: ParsedBoard) -> _Scale:
        ticks = [(tick["value"], tick["text"]) for tick in axis["ticks"]]
        return _Scale(axis["title"], axis["range"][0], axis["range"][1], ticks)

    plane = _Plane(scale(spec["across"]), scale(spec["up"]))
    lines = [
        (
            _role(each["colour"]),
            each["colour"],
            "dot" if each["dotted"] else "solid",
            list(enumerate(each["mean"])),
        )
        for each in spec["curves"]
    ]
    return _lines(plane, lines)


def chart(spec: ParsedBoard) -> Markup:
    """Only a chart of lines, on two plain axes of numbers."""
    layout = spec["figure"]["layout"]
    lines = [
        (
            _plain(t.get("name", "")),
            t["line"]["color"],
            t["line"].get("dash", "solid"),
            _steps(t),
        )
        for t in spec["figure"]["data"]
        if t.get("mode", "").startswith("lines")
        and "color" in t.get("line", {})
        and "yaxis" not in t
    ]
    points = [point for *_, each in lines for point in each]
    axes = layout["xaxis"], layout["yaxis"]
    numeric = all(isinstance(value, int | float) for point in points for value in point)
    if not points or not numeric or any(axis.get("type") == "log" for axis in axes):
        return ""

    def scale(axis: ParsedBoard, values: Sequence[float]) -> _Scale:
        low, high = axis.get("range") or (min(values), max(values))
        texts = (_plain(str(text).partition("<br>")[0]) for text in axis.get("ticktext", ()))
        ticks = list(zip(axis.get("tickvals", ()), texts, strict=False))
        return _Scale(_plain(axis["title"]["text"]), low, high, ticks)

    return _lines(_Plane(*map(scale, axes, zip(*points, strict=True))), lines)


def _steps(trace: ParsedBoard) -> list[tuple[float, float]]:
    points = [each for each in zip(trace["x"], trace["y"], strict=True) if None not in each]
    if trace["line"].get("shape") != "hv":
        return points
    ends = [*points[1:], *points[-1:]]
    return [p for (x, y), (end, _) in zip(points, ends, strict=True) for p in ((x, y), (end, y))]


def _lines(
    plane: _Plane, lines: Sequence[tuple[str, str, str, Sequence[tuple[float, float]]]]
) -> Markup:
    parts = [
        el("path", d=f"M{_LEFT},{plane.at(0, value)[1]}H{_WIDTH - 8}", stroke=_PALE)
        for value, _ in plane.up.labels()
    ]
    key = []
    for name, colour, dash, points in lines:
        ink = _ROLES.get(_role(colour), _INK) if _role(colour) else colour
        look = {
            "fill": "none",
            "stroke": ink,
            "stroke_width": 2,
            "stroke_dasharray": _DASHES.get(dash, "8 4"),
        }
        path = " ".join("{},{}".format(*plane.at(*point)) for point in points)
        parts.append(el("polyline", points=path, **look))
        key += [(el("path", d="M-9,0H7", **look), name)] if name else []
    return plane.drawn(parts, key)


def _shown(spec: ParsedBoard) -> tuple[dict[int, int], set[int]]:
    """The parent of each node that can be seen at this step, and those that show a question."""
    nodes = spec["nodes"]
    decided = set(spec.get("order", sorted(nodes["id"]))[: spec.get("upto")])
    cut = set(spec.get("cut_order", [])[: spec.get("cuts", 0)])
    splits = decided.intersection(nodes["parent"]) - cut
    parents = {nodes["id"][0]: -1}
    for node, parent in zip(nodes["id"], nodes["parent"], strict=True):
        if parent in parents and parent in splits:
            parents[node] = parent
    return parents, splits & parents.keys()


def _regions(spec: ParsedBoard, plane: _Plane) -> list[Markup]:
    nodes, (across, up) = spec["nodes"], spec["pair"]
    parents, opened = _shown(spec)
    at = {node: position for position, node in enumerate(nodes["id"])}
    is_step = up == spec["columns"]  # the upright axis is the target
    asked = {nodes["column"][at[node]] for node in opened}
    if not (asked or is_step) or not asked <= {across, up}:
        return []
    whole = [[[-1, 1] if axis is None else spec["axes"][axis]["range"]] for axis in (across, up)]
    spans = {-1: (whole[0], whole[1])}
    parts = []
    for node, parent in parents.items():
        xs, ys = spans[parent]
        if stretch := nodes["stretch"][at[node]]:
            xs, ys = (stretch[0], ys) if nodes["column"][at[parent]] == across else (xs, stretch[0])
        spans[node] = xs, ys
        if node in opened:
            continue
        colour = spec["inks"][nodes["ink"][at[node]]]["colour"]
        look = {"stroke": _INK, "stroke_width": 2} if is_step else {"fill_opacity": 0.2}
        for x0, x1 in xs:
            for y0, y1 in [[nodes["mean"][at[node]]] * 2] if is_step else ys:
                (left, floor), (right, top) = plane.at(x0, y0), plane.at(x1, y1)
                path = f"M{left},{floor}H{right}V{top}H{left}Z"
                parts.append(el("path", d=path, fill=colour, **look))
    return parts


def _scale(axis: ParsedBoard) -> _Scale:
    ticks = [(0.0, "")] if axis["kind"] == "date" else list(enumerate(axis.get("categories", ())))
    scale = _Scale(axis["title"], axis["range"][0], axis["range"][1], ticks)
    if not axis["missingLabel"]:
        return scale
    middle, width = _missing_strip(axis)
    return scale._replace(low=scale.low - width, ticks=[(middle, "missing"), *scale.labels()])


def _missing_strip(axis: ParsedBoard) -> tuple[float, float]:
    """The middle and the width of the place for missing values, before the axis begins."""
    low, high = axis["range"]
    width = (high - low) / 4
    return low - width / 2, width


def _role(colour: str) -> str:
    """What a colour of the theme stands for."""
    return "".join(re.findall(r"^var\(--dt-(\w+)", colour))


def _plain(label: str) -> str:
    return unescape(re.sub("<[^>]*>", "", label))


def _marker(ink: Mapping[str, str], x: float, y: float, size: float) -> Markup:
    place = f"translate({x} {y}) scale({size})"
    return el("path", d=ink["outline"], fill=ink["colour"], transform=place)


def _text(words: str, x: float, y: float, size: int = 12, **look: object) -> Markup:
    return el("text", words, x=round(x, 1), y=round(y, 1), font_size=size, **look)


def _drawing(parts: Sequence[Markup], width: int, height: int, spoken: str) -> Markup:
    size = {"viewBox": f"0 0 {width} {height}", "width": width, "height": height}
    look = {"fill": _INK, "text_anchor": "middle", "role": "img", "aria_label": spoken}
    return el("svg.drawing", *parts, **size, **look)
