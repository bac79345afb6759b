"""A lesson's picture standing still, for paper and for an LMS, where no script runs."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from dtcore.tree.questions import number_text, value_text
from dtlab.data.names import find_column
from dtlab.exercises import figures
from dtlab.lab.scene import Scene
from dtlab.lessons.pictures import ShownPicture
from dtlab.player.candidate_words import CandidateWords
from dtlab.player.focus import ParsedBoard, panels_of, without_controls
from dtlab.player.growth import stepping_order
from dtlab.player.packing import to_json
from dtlab.player.rows_panel import rows_spec
from dtlab.publish import still_drawings
from dtlab.topics.grow import page as grow
from dtlab.topics.linked import LinkedPicture
from dtlab.views.markup import Markup, bold, class_name, el
from dtlab.views.static import to_text

MOST_ROWS = 30  # of a table


def still(shown: ShownPicture, files: Mapping[str, bytes], letters: Mapping[str, str]) -> Markup:
    """As it opens. `letters` name a tree's nodes."""
    if shown.linked:
        return side_by_side(panels(shown.linked, shown.step, letters))
    return el("img", src=json.loads(files[shown.ref["file"]]), alt=shown.ref["description"])


def side_by_side(parts: Sequence[Markup]) -> Markup:
    return el("div.stills", *parts) if parts else ""


def strip(linked: LinkedPicture, step: int, column: str | None) -> Markup:
    """The rows of the node at this step of Grow, along the column that is to be cut."""
    at = grow.on_show(linked.lab, linked.read, step)
    scene, names = at.scene, [each.name for each in at.scene.tree.columns]
    name = find_column(column or names[at.candidates.column[at.winner or 0]], names)
    visits = scene.arrivals(scene.train)
    below = [leaf for leaf in np.unique(visits.nodes).tolist() if at.node in scene.tree.path(leaf)]
    rows = scene.train[np.unique(visits.rows[np.isin(visits.nodes, below)])]
    pair = names.index(name), None if scene.class_names else len(names)
    spec = json.loads(to_json(rows_spec(scene, rows, pair=pair, upto=0)))
    parts = [_titled(f"Place a cut on {name}", still_drawings.rows(spec))]
    if len(rows) <= MOST_ROWS:
        values = scene.values[pair[0]]
        cells = [
            [value_text(scene.tree.columns[pair[0]], values[row]), _target(scene, scene.y[row])]
            for row in sorted(rows[np.isfinite(values[rows])], key=lambda row: values[row])
        ]
        parts.append(_titled("", figures.table([name, scene.target], cells)))
    return side_by_side(parts)


def _target(scene: Scene, y: float) -> Markup:
    return class_name(int(y), scene.class_names[int(y)]) if scene.class_names else number_text(y)


def _titled(title: str, drawn: Markup) -> Markup:
    return el("div.still", el("p", bold(title)) if title else "", drawn)


def panels(linked: LinkedPicture, step: int, letters: Mapping[str, str]) -> list[Markup]:
    """Those that only a script can draw are left out."""
    board = without_controls(json.loads(linked.board()))
    frames = board["frames"] or [{"state": {}, "panels": {}}]
    frame = frames[min(step, len(frames) - 1)]
    state, note = _growing(linked, step) if "growth" in board else (frame["state"], "")
    parts = []
    for panel in panels_of(board):
        change = frame["panels"].get(panel["name"], {})
        spec = panel["spec"] | state | change
        try:
            drawn = _panel(spec, letters)
            title = to_text(
                _without_notes(_filled(change.get("title", panel["title"]), spec.get("values", {})))
            )
        except _UnfilledError:
            continue
        if drawn:
            parts.append(_titled(title, drawn))
    return [*parts, _titled("", el("p", note))] if note else parts


def _without_notes(title: Markup) -> Markup:
    """A title's notes and key are about marks that a still does not have."""
    parts = title if isinstance(title, list) else [title]
    return [
        part
        for part in parts
        if not isinstance(part, dict)
        or part.get("tag") != "span"
        or "class-name" in str(part.get("attrs"))
    ]


def _growing(linked: LinkedPicture, step: int) -> tuple[ParsedBoard, str]:
    """Grow's frames are made in the browser, so its step is worked out again."""
    at = grow.on_show(linked.lab, linked.read, step)
    order = stepping_order(at.scene).tolist()
    state: ParsedBoard = {"order": order, "upto": order.index(at.node) + (at.phase == "decided")}
    state["current"] = at.node
    if at.candidate is None or at.phase == "decided":
        return state, ""
    return state, f"The candidate: {CandidateWords(at.scene, at.candidates).text(at.candidate)}"


def _panel(spec: ParsedBoard, letters: Mapping[str, str]) -> Markup:
    match spec["kind"]:
        case "tree":
            return still_drawings.tree(spec, letters)
        case "rows":
            return still_drawings.rows(spec)
        case "curves":
            return still_drawings.curves(spec)
        case "chart":
            return still_drawings.chart(spec)
        case "blackboard":
            rows = spec["rowsAt"][str(spec.get("current", 0))]
            cells = [[column[row] for column in spec["cells"]] for row in rows]
            return figures.table(spec["headings"], cells) if len(rows) <= MOST_ROWS else ""
        case "text":
            body: Markup = _filled(spec.get("body", ""), spec.get("values", {}))
            return body
    return ""


class _UnfilledError(Exception):
    """The markup has a slot that only the browser fills."""


def _filled(markup: Any, values: ParsedBoard) -> Any:  # parsed JSON, in and out
    if isinstance(markup, list):
        return [_filled(part, values) for part in markup]
    if not isinstance(markup, dict):
        return markup
    if "bound" in markup:
        return _filled(markup["children"], markup["bound"])
    if "tag" in markup:
        attributes = {
            name: _filled(value, values) if isinstance(value, dict) and "slot" in value else value
            for name, value in markup["attrs"].items()
        }
        return markup | {"attrs": attributes, "children": _filled(markup["children"], values)}
    if not values:
        raise _UnfilledError
    if "slot" in markup:
        return _filled(values.get(markup["slot"]), values)
    if "when" in markup:
        return _filled(markup["children"], values) if values.get(markup["when"]) else ""
    return [
        _filled([markup["between"] if at else "", markup["children"]], values | item)
        for at, item in enumerate(values.get(markup["each"], ()))
    ]
