"""A board's charts, curves and heat maps as SVG."""

import re
from collections.abc import Iterator, Sequence
from html import unescape

from dtlab.exercises import figures
from dtlab.lessons.picture_steps import uncovered
from dtlab.player.focus import ParsedBoard
from dtlab.publish.still_plane import INK, PALE, Plane, Scale, on_paper, role_of
from dtlab.views.markup import Markup, el

MOST_POINTS = 400
_DASHES = {"solid": "none", "dot": "2 3"}
Points = Sequence[tuple[float, float]]


def curves(spec: ParsedBoard) -> Markup:
    plane = Plane(_ticked(spec["across"]), _ticked(spec["up"]))
    parts, key = _grid(plane), []
    for each in spec["curves"]:
        look = _look({"color": each["colour"], "dash": "dot" if each["dotted"] else "solid"})
        parts.append(el("polyline", points=_path(plane, list(enumerate(each["mean"]))), **look))
        name = role_of(each["colour"]).replace("train", "training")
        key.append((el("path", d="M-9,0H7", **look), name))
    here = plane.box(spec["here"], spec["here"], plane.up.low, plane.up.high)
    return plane.drawn([*parts, el("path", d=here, stroke=INK)], key)


def heat_map(spec: ParsedBoard) -> Markup:
    plane, height = Plane(_ticked(spec["across"]), _ticked(spec["up"])), len(spec["up"]["values"])

    def cell(x: int, y: int, **look: object) -> Markup:
        return el("path", d=plane.box(x - 0.5, x + 0.5, y - 0.5, y + 0.5), **look)

    colour, ring = on_paper(spec["colour"]), {"fill": "none", "stroke": INK, "stroke_width": 2}
    cells = [
        cell(*divmod(at, height), fill=colour, fill_opacity=round(0.8 * shade, 2))
        for at, shade in enumerate(spec["shades"])
    ]
    x, y = spec["best"]
    best = f"the best, {spec['readings'][x * height + y]}; darker is better"
    return plane.drawn(
        [*cells, cell(x, y, **ring)], [(el("path", d="M-4-4h8v8h-8z", **ring), best)]
    )


def chart(spec: ParsedBoard) -> Markup:
    """The lines, points, bands and bars of a Plotly figure."""
    figure = uncovered(spec)
    layout, traces = figure["layout"], [*figure["data"], *spec.get("traces", ())]
    if any(trace.get("orientation") == "h" for trace in traces):
        names = map(_plain, layout["yaxis"]["ticktext"])
        numbers = next(trace["text"] for trace in traces if trace.get("mode") == "text")
        return figures.table([], [list(row) for row in zip(names, numbers, strict=True)])

    axes = layout["xaxis"], layout["yaxis"]
    points = [[p for p in zip(t["x"], t["y"], strict=True) if None not in p] for t in traces]
    every = [point for each in points for point in each]
    if not every or any(isinstance(value, str) for point in every for value in point):
        return ""
    plane = Plane(*map(_scale, axes, zip(*every, strict=True)))
    shapes = [*layout.get("shapes", ()), *spec.get("shapes", ())]
    parts, key = [*(_upright(plane, shape) for shape in shapes), *_grid(plane)], []
    for trace, its in zip(traces, points, strict=True):
        parts += _trace(plane, trace, its)
        if trace.get("name") and "color" in trace.get("line", {}):
            key.append((el("path", d="M-9,0H7", **_look(trace["line"])), _plain(trace["name"])))
    return plane.drawn(parts, key)


def _trace(plane: Plane, trace: ParsedBoard, points: Points) -> Iterator[Markup]:
    mode, line, dots = trace.get("mode", ""), trace.get("line", {}), trace.get("marker", {})
    colour = dots.get("color") or line.get("color", INK)
    if trace.get("type") == "bar":
        half = trace.get("width", 0.8) / 2
        bars = "".join(plane.box(x - half, x + half, 0, y) for x, y in points)
        yield el("path", d=bars, fill=on_paper(colour))
    if trace.get("fill") == "toself":
        band = on_paper(trace["fillcolor"])
        yield el("polygon", points=_path(plane, points), fill=band, fill_opacity=0.15)
    if "lines" in mode and "color" in line:
        ends = [*points[1:], *points[-1:]]
        steps = [p for (x, y), (on, _) in zip(points, ends, strict=True) for p in ((x, y), (on, y))]
        path = _path(plane, steps if line.get("shape") == "hv" else points)
        yield el("polyline", points=path, **_look(line))
    if "markers" in mode and dots.get("opacity") != 0:
        for at in range(0, len(points), 1 + len(points) // (MOST_POINTS + 1)):
            (x, y), its = plane.at(*points[at]), colour[at] if isinstance(colour, list) else colour
            yield el("circle", cx=x, cy=y, r=2.5, fill=on_paper(str(its)), fill_opacity=0.7)


def _upright(plane: Plane, shape: ParsedBoard) -> Markup:
    """A line or a shaded stretch that marks a place on the level axis."""
    if shape.get("yref") != "paper" or "xsizemode" in shape:
        return ""
    box = plane.box(shape["x0"], shape["x1"], plane.up.low, plane.up.high)
    return el("path", d=box, fill=PALE, stroke=INK if shape["type"] == "line" else "none")


def _ticked(axis: ParsedBoard) -> Scale:
    ticks = [(tick["value"], tick["text"]) for tick in axis["ticks"]]
    return Scale(axis["title"], axis["range"][0], axis["range"][1], ticks)


def _scale(axis: ParsedBoard, values: Sequence[float]) -> Scale:
    is_log = axis.get("type") == "log"  # whose range is in powers of ten; here it is drawn evenly
    low, high = (not is_log and axis.get("range")) or (min(values), max(values))
    if axis.get("autorange") == "reversed":
        low, high = high, low
    texts = (_plain(str(text).partition("<br>")[0]) for text in axis.get("ticktext", ()))
    ticks = [] if is_log else list(zip(axis.get("tickvals", ()), texts, strict=False))
    unit = "%" * axis.get("tickformat", "").endswith("%")
    return Scale(_plain(axis["title"]["text"]), low, high, ticks, unit)


def _grid(plane: Plane) -> list[Markup]:
    left, right = plane.across.low, plane.across.high
    return [el("path", d=plane.box(left, right, y, y), stroke=PALE) for y, _ in plane.up.labels()]


def _look(line: ParsedBoard) -> dict[str, object]:
    return {
        "fill": "none",
        "stroke": on_paper(line["color"]),
        "stroke_width": 2,
        "stroke_dasharray": _DASHES.get(line.get("dash", "solid"), "8 4"),
    }


def _path(plane: Plane, points: Points) -> str:
    return " ".join("{},{}".format(*plane.at(*point)) for point in points)


def _plain(label: str) -> str:
    return unescape(re.sub("<[^>]*>", "", label))
