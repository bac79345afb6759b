"""Tables, trees and curves as markup, so that a screen and a sheet of paper draw the same thing."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from dtcore.tree.questions import number_text, question_at
from dtcore.tree.structure import Tree
from dtlab.views.markup import Markup, class_marker, el
from dtlab.views.tidy import tidy_tree

# Drawings are laid out to fit a phone with 12-pixel text, and shown larger where there is room.
_SLOT, _LINE, _DROP = 67, 14, 26  # a leaf's width, a line of text, the space for an edge
_ENLARGED = 1.25
_INK = "currentColor"


def table(head: Sequence[Markup], rows: Sequence[Sequence[Markup]]) -> Markup:
    """Each row's first cell is its heading."""
    body = [el("tr", el("th", a, scope="row"), *(el("td", b) for b in rest)) for a, *rest in rows]
    top = el("thead", el("tr", *(el("th", name, scope="col") for name in head))) if head else ""
    return el("table.given", top, el("tbody", *body))


def tally(counts: Sequence[int]) -> Markup:
    """A marker for each row of a node."""
    return el(".tally", *(class_marker(k) for k, n in enumerate(counts) for _ in range(n)))


def test_text(tree: Tree, node: int) -> str:
    asked = question_at(tree, node)
    return f"{asked.column.name} ≤ {number_text(asked.threshold)}"


def tree_drawing(
    tree: Tree, lines: Callable[[int], list[str]], marked: int = -1, *, answers: bool = True
) -> Markup:
    """A small two-way tree. `lines` gives the words in a node's box; the first is bold."""
    nodes = tree.nodes.tolist()
    words = {node: lines(node) for node in nodes}
    widths = {node: _SLOT + (24 if tree.is_split[node] else -4) for node in nodes}
    parents = {node: int(tree.parent[node]) for node in nodes}
    middles, width = tidy_tree(parents, widths, 4, own_columns=True)
    x = {node: middle + 3 for node, middle in middles.items()}
    pitch = _LINE * max(map(len, words.values())) + 8 + _DROP
    top = {node: int(tree.depth[node]) * pitch + 2 for node in nodes}
    bottom = {node: top[node] + _LINE * len(words[node]) + 8 for node in nodes}

    parts, spoken = [], []
    for node in nodes:
        half = widths[node] / 2
        look = {"stroke_width": 3, "fill_opacity": 0.12} if node == marked else {"fill_opacity": 0}
        box = {"x": x[node] - half, "y": top[node], "height": bottom[node] - top[node]}
        parts.append(el("rect", **box, width=2 * half, rx=7, fill=_INK, stroke=_INK, **look))
        for at, line in enumerate(words[node]):
            y = top[node] + _LINE * (at + 1) + 1
            parts.append(_text(line, x[node], y, font_weight=400 if at else 700))
        for child, answer in zip(tree.children(node), ("yes", "no"), strict=False):
            side = -1 if answer == "yes" else 1
            start = x[node] + 14 * side
            parts.append(_line(start, bottom[node], x[child], top[child], 0.55))
            middle = (start + x[child]) / 2 + 19 * side, (bottom[node] + top[child]) / 2
            parts.append(_text(answer, *middle) if answers else "")
            spoken.append(f"{' '.join(words[node])}: {answer} leads to {' '.join(words[child])}")
    return _drawing(parts, round(width) + 6, max(bottom.values()) + 3, spoken)


def left_to_right(tree: Tree) -> list[int]:
    return sorted(tree.leaves.tolist(), key=tree.path)


def curves(x_name: str, xs: Sequence[int], lines: Mapping[str, Sequence[int]]) -> Markup:
    """Two curves of whole percentages. Each point carries its value, and the first is dashed."""
    low = min(map(min, lines.values())) // 10 * 10 - 10
    left, right, floor = 28, 332, 206

    def at(x: int, y: int) -> tuple[float, float]:
        across = (x - xs[0] + 0.4) / (xs[-1] - xs[0] + 0.6)
        up = (y - low) / (100 - low)
        return round(left + across * (right - left), 1), round(floor - 170 * up)

    parts = [_text(x_name, (left + right) / 2, floor + 36), _text("accuracy, %", 36, 12)]
    for y in range(low, 101, 10):
        height = at(xs[0], y)[1]
        parts += [_line(left, height, right, height, 0.15), _text(str(y), left - 15, height + 4)]
    parts += [_text(str(x), at(x, low)[0], floor + 18) for x in xs]
    looks = [("train", "5 4", -8, 125), ("validation", "none", 17, 225)]
    for (name, ys), (role, dash, lift, key_at) in zip(lines.items(), looks, strict=True):
        points = [at(x, y) for x, y in zip(xs, ys, strict=True)]
        path = " ".join(f"{x},{y}" for x, y in points)
        look = {"fill": "none", "stroke": _INK, "stroke_width": 2, "stroke_dasharray": dash}
        curve = [el("polyline", points=path, **look)]
        for (across, down), y in zip(points, ys, strict=True):
            curve += [el("circle", cx=across, cy=down, r=3.5), _text(str(y), across, down + lift)]
        curve.append(el("polyline", points=f"{key_at},8 {key_at + 23},8", **look))
        curve.append(_text(name, key_at + 28, 12, font_weight=700, text_anchor="start"))
        parts.append(el("g", *curve, style={"color": f"var(--dt-{role}, currentColor)"}))
    spoken = [f"{name} by {x_name}: {', '.join(map(str, ys))}" for name, ys in lines.items()]
    return _drawing(parts, right + 5, floor + 42, spoken)


class Region(NamedTuple):
    across: tuple[float, float]
    up: tuple[float, float]
    label: str


def partition(title: str, names: Sequence[str], regions: Sequence[Region], side: int) -> Markup:
    """A square from 0 to `side` on both axes, cut into rectangles. Its even numbers are marked."""
    left, floor, size = 30, 122, 104
    unit = size / side
    parts, spoken = [_text(title, left + size / 2, 11, font_weight=700)], [title]
    for (x0, x1), (y0, y1), label in regions:
        box = {"x": left + x0 * unit, "y": floor - y1 * unit}
        box |= {"width": (x1 - x0) * unit, "height": (y1 - y0) * unit}
        middle = left + (x0 + x1) * unit / 2, floor - (y0 + y1) * unit / 2 + 4
        parts += [el("rect", **box, fill="none", stroke=_INK), _text(label, *middle)]
        spoken.append(f"{label}: {names[0]} {x0:g} to {x1:g}, {names[1]} {y0:g} to {y1:g}")
    for value in range(0, side + 1, 2):
        across, up = left + value * unit, floor - value * unit
        parts += [_line(across, floor, across, floor + 3, 1), _line(left - 3, up, left, up, 1)]
        parts += [_text(str(value), across, floor + 15), _text(str(value), left - 9, up + 4)]
    parts.append(_text(names[0], left + size / 2, floor + 28))
    parts.append(_text(names[1], size / 2 - floor, 10, transform="rotate(-90)"))
    return _drawing(parts, left + size + 8, floor + 32, spoken)


def _text(words: str, x: float, y: float, **look: object) -> Markup:
    return el("text", words, x=x, y=y, **look)


def _line(x1: float, y1: float, x2: float, y2: float, opacity: float) -> Markup:
    return el("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke=_INK, stroke_opacity=opacity)


def _drawing(parts: list[Markup], width: int, height: int, spoken: list[str]) -> Markup:
    size = {
        "viewBox": f"0 0 {width} {height}",
        "width": width * _ENLARGED,
        "height": height * _ENLARGED,
    }
    words = {"fill": _INK, "font_size": 12, "text_anchor": "middle"}
    return el("svg.drawing", *parts, **size, **words, role="img", aria_label=". ".join(spoken))
