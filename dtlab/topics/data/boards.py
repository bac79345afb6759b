"""The three boards of Your data: a preview, an edited table's tree, and the plane to draw on."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from dtlab.data import limits
from dtlab.data.dataset import Dataset
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab, resolve
from dtlab.lab.scene import Scene, scene_of
from dtlab.lab.settings import MODEL, OF_ONE_TABLE, OWN, to_text
from dtlab.player.board import Panel, Row, board, text_panel
from dtlab.player.rows_panel import rows_panel, rows_spec
from dtlab.player.tree_panel import tree_panel
from dtlab.topics.data import columns, drawing
from dtlab.topics.data.drawing import BRUSHES, CLASSES, SIDE, Drawing, Point
from dtlab.topics.data.table_draft import TableDraft
from dtlab.views import palette
from dtlab.views.markup import Markup, bold, button, class_name, el
from dtlab.views.numbers import count_of, leaves_text, performance_text

_PLANE = "plane"


def lab_on(dataset: Dataset, values: Mapping[str, Any]) -> Lab:
    """The learner's settings, on a table that is not the one in use."""
    names = {*MODEL, "seed", "holdout", "held_as"} - {*OF_ONE_TABLE}
    query = {name: to_text(values[name]) for name in names}
    return resolve(query | {"dataset": OWN}, {}, dataset).lab


@cached
def preview_board(work: TableDraft, lab: Lab | None, in_use: bool = False) -> bytes:
    """With no lab, the table has been read but cannot be learnt from yet."""
    cells = columns.first_rows_panel(work, 1.25)
    if lab is None:
        top = [columns.columns_panel(work, work.features_shown), cells]
        return board([Row(300, top), Row(110, [columns.notes_panel(work)])])
    scene = scene_of(lab)
    top = [columns.columns_panel(work, lab.dataset.features.columns), tree_panel(scene, width=1.25)]
    notes = columns.notes_panel(work, _stopped_short(lab, scene))
    rows = [Row(326, top), Row(160, [notes, cells]), Row(320, [rows_panel(scene)])]
    size = count_of(len(lab.dataset.target), "row")
    sentence = [
        "In use: " if in_use else "Preview of ",
        bold(work.name),
        f", {size}{_shares(lab)}. ",
        *_verdict(lab, scene),
    ]
    return board(rows, sentence, subject=work.key, leaves=len(scene.tree.leaves))


@cached
def edit_board(lab: Lab, work: TableDraft | None) -> bytes:
    whole = lab.but(holdout=0.0)  # so that every edit counts
    scene = scene_of(whole)
    rows = [Row(322, [tree_panel(scene)]), Row(186, [rows_panel(scene, title="Rows")])]
    if work is not None:
        rows.append(Row(110, [columns.notes_panel(work)]))
    return board(rows, [*_verdict(whole, scene), _held_out(lab)], leaves=len(scene.tree.leaves))


def draw_board(drawn: Drawing, lab: Lab | None) -> bytes:
    """With no lab, the plane is empty."""
    ranges = {column: [0, SIDE] for column in (0, 1)}
    tools = text_panel("tools", "", _tools(drawn))
    if lab is None:
        nowhere = np.empty(0, np.intp)
        plane = rows_panel(
            _blank(), nowhere, title="Plane", ranges=ranges, strength=0, action=_PLANE, follows=True
        )
        waiting = text_panel("tree", "Tree", el("p.own-waiting", "It grows with your first point."))
        sentence = "Click the plane to add a point. Add another class, and the tree has to ask."
        return board([Row(38, [tools]), Row(448, [plane, waiting])], sentence)
    whole = lab.but(holdout=0.0)
    scene = scene_of(whole)
    # A class keeps the colour of its button, whichever others have been drawn.
    inks = [ink for ink in palette.inks(list(CLASSES)) if ink["name"] in scene.class_names]
    title = count_of(len(drawn.points), "point")
    if len(drawn.points) == drawing.MOST_POINTS:
        title += ", the most that the plane takes"
    points = rows_spec(scene, ranges=ranges, inks=inks, action=_PLANE, follows=True)
    for axis in points["axes"]:
        axis["spread"] = 0  # a point stays where it was put
    rows = [
        Row(38, [tools]),
        Row(448, [Panel("rows", title, points), tree_panel(scene, inks=inks)]),
    ]
    return board(rows, [*_verdict(whole, scene), _held_out(lab)], leaves=len(scene.tree.leaves))


@cached
def _blank() -> Scene:
    """The axes need a scene, even when none of its rows is shown."""
    dataset = drawing.work_of((Point(0, 0, CLASSES[0]),)).dataset
    assert dataset is not None
    return scene_of(Lab(dataset))


def _tools(drawn: Drawing) -> Markup:
    painting = drawn.brush != "erase"
    labels = [
        button(class_name(k, name), "label", name, aria_pressed=painting and name == drawn.label)
        for k, name in enumerate(CLASSES)
    ]
    brushes = [
        button(text, "brush", b, aria_pressed=b == drawn.brush) for b, text in BRUSHES.items()
    ]
    history = [
        button("Undo", "undo", aria_disabled=not drawn.earlier),
        button("Clear", "clear", aria_disabled=not drawn.points),
    ]
    return el(
        "div.own-tools",
        el("div", el(".note", "Class"), *labels, role="group", aria_label="Class"),
        el("div", el(".note", "Brush"), *brushes, role="group", aria_label="Brush"),
        el("div", *history),
    )


def _verdict(lab: Lab, scene: Scene) -> list[Markup]:
    held_out = len(lab.split.validation) > 1
    rows = lab.split.validation if held_out else scene.train
    which = count_of(len(rows), f"{lab.dataset.held_out_name} row" if held_out else "training row")
    tree = f"A tree of {leaves_text(len(scene.tree.leaves))}"
    regression, asks = scene.is_regression, len(scene.tree.leaves) > 1
    own, blind = (
        performance_text(each.error(rows), regression) for each in (scene, scene.at_depth(0))
    )
    if regression:
        said = [f"{tree} has a mean squared error of ", bold(own), f" on the {which}"]
    else:
        said = [f"{tree} gets ", bold(own), f" of the {which} right"]
    would = "have" if regression else "get"
    return [*said, f"; with no questions it would {would} {blind}." if asks else "."]


def _shares(lab: Lab) -> str:
    """Where the rows went, since the root counts only those that train."""
    split = lab.split
    held_out = "test" if lab.dataset.held_out_name == "test" else "validate"
    uses = (("train", split.train), (held_out, split.validation), ("test", split.test))
    parts = [f"{len(rows):,} to {use}" for use, rows in uses if len(rows)]
    return f" ({', '.join(parts)})" if len(parts) > 1 else ""


def _held_out(lab: Lab) -> Markup:
    if lab.dataset.parts is not None:  # they are held out here too
        return ""
    held = len(lab.dataset.target) - len(lab.split.train)
    return el(".note", f" Other pages hold out {held:,} of them.") if held else ""


def _stopped_short(lab: Lab, scene: Scene) -> list[str]:
    asked = lab.settings["max_depth"]
    allowed = limits.depth_limit(lab.dataset, asked)
    if allowed == asked or scene.tree.height != allowed:
        return []
    return [f"Growth stopped at depth {allowed}, the limit on the work of one fit."]
