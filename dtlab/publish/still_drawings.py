"""A board's trees, rows and decision surfaces as SVG."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping

import numpy as np

from dtcore.kernels.arrays import Floats
from dtlab.lessons.picture_steps import decided_nodes, shown_nodes, unpack
from dtlab.player.focus import ParsedBoard
from dtlab.publish.still_plane import (
    INK,
    LEADING,
    LETTER,
    LINE,
    Plane,
    Scale,
    drawing,
    marker,
    on_paper,
    text,
)
from dtlab.views.markup import Markup, el
from dtlab.views.tidy import tidy_tree

MOST_NODES = 41
MOST_AT_THE_TOP = 19  # of a tree that has more
MOST_POINTS = 400
_DROP = 34
_NO_AXIS = Scale("", -1, 1, [(0, "")])


def tree(spec: ParsedBoard, letters: Mapping[str, str]) -> Markup:
    """`letters` name nodes, by their ids."""
    nodes = spec["nodes"]
    parents, opened = shown_nodes(spec)
    n_leaves, n_nodes = len(parents) - len(opened), len(parents)
    parents = parents if letters or n_nodes <= MOST_NODES else _top(parents)
    at, decided = {node: nodes["id"].index(node) for node in parents}, decided_nodes(spec)

    def words(node: int) -> list[str]:
        said = nodes["question" if node in opened else "answer"][at[node]]
        named = [f"({letters[str(node)]})"] if str(node) in letters else []
        if node not in decided:
            return [*named, "?", *textwrap.wrap(nodes["detail"][at[node]], 20, max_lines=3)]
        count = nodes["rows"][at[node]]
        rows = f"{count} {'row' if count == '1' else 'rows'}" if count[-1:].isdigit() else count
        return [*named, *textwrap.wrap(said, 20, max_lines=4), rows]

    lines = {node: words(node) for node in parents}
    edges = {node: textwrap.shorten(nodes["edge"][at[node]], 24) for node in parents}
    widths = {n: 14 + LETTER * max(map(len, [*lines[n], edges[n]])) for n in parents}
    middles, width = tidy_tree(parents, widths, 8)
    pitch = LEADING * max(map(len, lines.values())) + 8 + _DROP
    tops: dict[int, int] = {}
    links: list[Markup] = []
    boxes: list[Markup] = []
    spoken = []
    for node, parent in parents.items():
        x, top = middles[node] + 2, tops.setdefault(node, tops.get(parent, 2 - pitch) + pitch)
        colour = LINE if node in opened else spec["inks"][nodes["ink"][at[node]]]["colour"]
        box = {"x": x - widths[node] / 2, "y": top, "width": widths[node], "rx": 6}
        look = {"fill": colour, "fill_opacity": 0 if node in opened else 0.16, "stroke": colour}
        if (node == spec.get("current") and not letters) or node in spec.get("marked", ()):
            look |= {"stroke": INK, "stroke_width": 2.5}
        boxes.append(el("rect", **box, height=LEADING * len(lines[node]) + 8, **look))
        for row, line in enumerate(lines[node], 1):
            weight = 400 if row == len(lines[node]) or node not in decided else 700
            boxes.append(text(line, x, top + LEADING * row, font_weight=weight))
        if parent in parents:
            start = tops[parent] + LEADING * len(lines[parent]) + 8
            path = f"M{middles[parent] + 2},{start}V{top - 26}H{x}v8m0,14v4"
            links += [el("path", d=path, fill="none", stroke=LINE), text(edges[node], x, top - 7)]
            spoken.append(f"{' '.join(lines[parent][:-1])}: {edges[node]}: {' '.join(lines[node])}")
    height = max(top + LEADING * len(lines[node]) for node, top in tops.items()) + 11
    drawn = drawing([*links, *boxes], round(width) + 4, height, ". ".join(spoken) or "One leaf")
    note = el("p", f"This is only the top of the tree, which has {n_leaves:,} leaves.")
    return drawn if len(parents) == n_nodes else [drawn, note]


def _top(parents: dict[int, int]) -> dict[int, int]:
    """As many whole depths as can be read on a page."""
    depths = {-1: -1}
    for node, parent in parents.items():
        depths[node] = depths[parent] + 1
    so_far = np.cumsum([count for _, count in sorted(Counter(depths.values()).items())[1:]])
    deepest = max(1, int(np.count_nonzero(so_far <= MOST_AT_THE_TOP)) - 1)
    return {node: parent for node, parent in parents.items() if depths[node] <= deepest}


def rows(spec: ParsedBoard) -> Markup:
    """The rows as points, over the leaves' regions if the tree asks only about these axes."""
    axes = spec["axes"]
    pair = [axis if axis is None else axis % len(axes) for axis in spec["pair"]]
    values = unpack(spec["values"]).reshape(len(axes), -1)
    inks = [spec["inks"][int(each)] for each in unpack(spec["ink"])]
    shown = [None if axis is None else axes[axis] for axis in pair]
    plane = Plane(*map(_scale, shown))
    ringed = {row for its in spec["rings"].values() for row in its}
    along = [values[axis or 0] for axis in pair]
    points = _points(plane, shown, along, inks, np.ones(len(inks)), ringed)
    return plane.drawn([*_regions(spec | {"pair": pair}, plane), *points], _key(spec))


def surface(spec: ParsedBoard) -> Markup:
    """The rows over an ensemble's answers. A row's area is its weight, or its count."""
    plane, picture = Plane(*map(_scale, spec["axes"])), spec.get("picture") or {}
    inks = [spec["inks"][int(each)] for each in unpack(spec.get("tints") or spec["ink"])]
    places = [spec["places"][0], spec.get("heights") or spec["places"][1]]
    values = [unpack(each) if each else np.zeros(len(inks)) for each in places]
    areas = unpack(spec["counts"]) if spec.get("counts") else np.ones(len(inks))
    parts = list(_cells(spec, plane)) if "runs" in picture else []
    parts += _points(
        plane, spec["axes"], values, inks, areas, {spec["ring"]} if "ring" in spec else set()
    )
    if "curve" in picture:
        ends = np.interp(
            np.cumsum([0, *unpack(picture["length"])]),
            [0, spec["size"][0]],
            spec["axes"][0]["range"],
        )
        steps = zip(ends, ends[1:], unpack(picture["curve"]), strict=False)
        corners = (plane.at(x, y) for start, end, y in steps for x in (start, end))
        path = " ".join(f"{x},{y}" for x, y in corners)
        parts.append(el("polyline", points=path, fill="none", stroke=INK, stroke_width=2))
    return plane.drawn(parts, _key(spec))


def _cells(spec: ParsedBoard, plane: Plane) -> Iterator[Markup]:
    """One path for each ink and shade."""
    (across, up), at = spec["size"], 0
    xs, ys = (
        np.interp(np.arange(count + 1), [0, count], axis["range"] if axis else (-1, 1))
        for axis, count in zip(spec["axes"], (across, up), strict=True)
    )
    paths: dict[tuple[int, int], list[str]] = {}
    for ink, shade, length in unpack(spec["picture"]["runs"]).astype(int).reshape(-1, 3).tolist():
        end = at + length
        while at < end:
            line, cell = divmod(at, across)
            width = min(end - at, across - cell)
            box = plane.box(xs[cell], xs[cell + width], ys[line], ys[line + 1])
            paths.setdefault((ink, shade), []).append(box)
            at += width
    for (ink, shade), boxes in paths.items():
        strength = round(0.04 + 0.29 * shade / max(1, spec["shades"] - 1), 2)
        colour = on_paper(spec["inks"][ink]["colour"])
        yield el("path", d="".join(boxes), fill=colour, fill_opacity=strength)


def _points(
    plane: Plane,
    axes: list[ParsedBoard | None],
    values: list[Floats],
    inks: list[dict[str, str]],
    areas: Floats,
    ringed: set[int],
) -> list[Markup]:
    chance, usual = np.random.default_rng(0), 4.5 if len(inks) < 60 else 2.8

    def placed(axis: ParsedBoard | None, along: Floats) -> Floats:
        shift: Floats = chance.random(len(inks)) - 0.5
        if axis is None:
            return shift
        middle, width = _missing_strip(axis)
        known = along + shift * axis["spread"]
        return np.where(np.isfinite(known), known, middle + shift * width / 2)

    xs, ys = map(placed, axes, values)
    points = [
        marker(
            inks[row],
            *plane.at(xs[row], ys[row]),
            round(usual * (areas[row] or 0.6) ** 0.5, 1),
            hollow=not areas[row],
        )
        for row in range(0, len(inks), 1 + len(inks) // (MOST_POINTS + 1))
    ]
    for row in sorted(ringed)[:MOST_POINTS]:
        x, y = plane.at(xs[row], ys[row])
        points.append(el("circle", cx=x, cy=y, r=usual + 2.5, fill="none", stroke=INK))
    return points


def _key(spec: ParsedBoard) -> list[tuple[Markup, str]]:
    return [(marker(ink, 0, 0, 4.5), ink["name"]) for ink in spec["inks"] if "name" in ink]


def _regions(spec: ParsedBoard, plane: Plane) -> list[Markup]:
    nodes, (across, up) = spec["nodes"], spec["pair"]
    parents, opened = shown_nodes(spec)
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
        look = {"stroke": INK, "stroke_width": 2} if is_step else {"fill_opacity": 0.2}
        for x0, x1 in xs:
            for y0, y1 in [[nodes["mean"][at[node]]] * 2] if is_step else ys:
                parts.append(el("path", d=plane.box(x0, x1, y0, y1), fill=colour, **look))
    return parts


def _scale(axis: ParsedBoard | None) -> Scale:
    if axis is None:
        return _NO_AXIS
    ticks = [(0.0, "")] if axis["kind"] == "date" else list(enumerate(axis.get("categories", ())))
    scale = Scale(axis["title"], axis["range"][0], axis["range"][1], ticks)
    if not axis["missingLabel"]:
        return scale
    middle, width = _missing_strip(axis)
    return scale._replace(low=scale.low - width, ticks=[(middle, "missing"), *scale.labels()])


def _missing_strip(axis: ParsedBoard) -> tuple[float, float]:
    """The middle and the width of the place for missing values, before the axis begins."""
    low, high = axis["range"]
    width = (high - low) / 4
    return low - width / 2, width
