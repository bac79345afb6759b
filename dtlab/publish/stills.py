"""A lesson's picture standing still, for paper and for an LMS, where no script runs."""

import json
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from dtcore.tree.questions import number_text, value_text
from dtlab.data.names import find_column
from dtlab.exercises import figures
from dtlab.lab.scene import Scene
from dtlab.lab.settings import BY
from dtlab.lessons.picture_steps import frame_at, growth_at, shown_nodes
from dtlab.lessons.pictures import ShownPicture
from dtlab.player.candidate_words import CandidateWords
from dtlab.player.focus import ParsedBoard, panels_of, without_controls
from dtlab.player.growth import stepping_order
from dtlab.player.packing import to_json
from dtlab.player.rows_panel import rows_spec
from dtlab.publish import still_charts, still_drawings, still_search, still_text
from dtlab.topics.grow import page as grow
from dtlab.topics.linked import LinkedPicture
from dtlab.views.markup import Markup, bold, class_name, el
from dtlab.views.static import to_text

MOST_ROWS = 30  # of a table
_DRAWN = {
    "rows": still_drawings.rows,
    "field": still_drawings.surface,
    "curves": still_charts.curves,
    "chart": still_charts.chart,
    "heat-map": still_charts.heat_map,
}


def still(shown: ShownPicture, files: Mapping[str, bytes]) -> Markup:
    """As it opens."""
    if shown.linked:
        return side_by_side(panels(shown.linked, shown.step, {}))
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


def _titled(title: str, drawn: Markup, caption: str = "") -> Markup:
    below = el("p", caption) if caption else ""
    return el("div.still", el("p", bold(title)) if title else "", drawn, below)


def panels(linked: LinkedPicture, step: int, letters: Mapping[str, str]) -> list[Markup]:
    """All but the controls, and those that have nothing to show at this step."""
    board = without_controls(json.loads(linked.board()))
    at = growth_at(linked, step) if "growth" in board else None
    parts = []
    title: Markup
    for name, heading, spec in _specs(board, linked, step):
        if at and name in still_search.PANELS:
            title, drawn = still_search.PANELS[name](at)
        elif at and name == "pseudocode":  # which only points at the step
            continue
        else:
            title = _without_notes(still_text.filled(heading, spec.get("values", {})))
            drawn = _panel(spec, letters)
        if drawn:
            caption = still_text.filled(spec["caption"], spec.get("values", {}))
            parts.append(_titled(to_text(title), drawn, still_text.words_of(caption)))
    if at and at.candidate is not None and at.phase != "decided":
        asked = CandidateWords(at.scene, at.candidates).text(at.candidate)
        parts.append(_titled("", el("p", f"The candidate: {asked}")))
    return parts


def sentence(linked: LinkedPicture, step: int) -> str:
    """What the board says above its panels. Grow's sentences are put together in the browser."""
    board = without_controls(json.loads(linked.board()))
    if not board["frames"]:
        return to_text(board["sentence"])
    frame = board["frames"][frame_at(board, step, linked.read(BY))]
    return to_text(frame["sentence"] or board["sentence"])


def tree_nodes(linked: LinkedPicture, step: int) -> set[str]:
    """The ids of those that the picture's tree has at this step."""
    specs = (spec for *_, spec in _specs(json.loads(linked.board()), linked, step))
    return set(map(str, shown_nodes(next(s for s in specs if s["kind"] == "tree"))[0]))


def _specs(
    board: ParsedBoard, linked: LinkedPicture, step: int
) -> Iterator[tuple[str, Markup, ParsedBoard]]:
    """Each panel's name, title and spec, with the step's frame laid over them."""
    frames = board["frames"] or [{"state": {}, "panels": {}}]
    frame = frames[frame_at(board, step, linked.read(BY))]
    state = frame["state"]
    if "growth" in board:  # whose frames are made in the browser
        at = growth_at(linked, step)
        order = stepping_order(at.scene).tolist()
        upto = order.index(at.node) + (at.phase == "decided")
        state = {"order": order, "upto": upto, "current": at.node}
    for panel in panels_of(board):
        change = frame["panels"].get(panel["name"], {})
        spec = {"caption": panel["caption"]} | panel["spec"] | state | change
        yield panel["name"], change.get("title", panel["title"]), spec


def _without_notes(title: Markup) -> Markup:
    """A title's notes and key are about marks that a still does not have."""
    if isinstance(title, list):
        return list(map(_without_notes, title))
    is_span = isinstance(title, dict) and title.get("tag") == "span"
    return "" if is_span and "class-name" not in str(title) else title


def _panel(spec: ParsedBoard, letters: Mapping[str, str]) -> Markup:
    match spec["kind"]:
        case "tree":
            return still_drawings.tree(spec, letters)
        case "blackboard":
            rows = spec["rowsAt"][str(spec.get("current", 0))]
            cells = [[column[row] for column in spec["cells"]] for row in rows]
            return figures.table(spec["headings"], cells)
        case "fields":
            return figures.table([], [[each["label"], each["text"]] for each in spec["fields"]])
        case "text":
            body = still_text.filled(spec.get("body", ""), spec.get("values", {}))
            drawn: Markup = still_text.plain(body)
            return drawn
    return _DRAWN[spec["kind"]](spec) if spec["kind"] in _DRAWN else ""
