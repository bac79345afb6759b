"""The training rows as a plain table."""

import numpy as np

from dtcore.inputs.features import MISSING
from dtcore.tree.questions import number_text, value_text
from dtlab.lab.scene import Scene
from dtlab.player.board import Panel, text_panel
from dtlab.views.markup import class_name, el
from dtlab.views.numbers import count_of

MOST_ROWS = 30
MOST_COLUMNS = 40
FEW_COLUMNS = 5  # of more, some may be scrolled out of sight


def table_panel(scene: Scene, width: float = 1) -> Panel:
    # Spread over the table, since its first rows are often all of one class.
    count = min(MOST_ROWS, len(scene.train))
    rows = scene.train[np.arange(count) * len(scene.train) // count]
    columns = scene.tree.columns[:MOST_COLUMNS]
    head = [el("th", column.name, scope="col") for column in columns]
    head.append(el("th.target", scene.target, el("small", "to predict"), scope="col"))
    lines = []
    for values, y in zip(scene.values[:, rows].T.tolist(), scene.y[rows].tolist(), strict=True):
        cells = [
            el("td.note", "missing") if value == MISSING else el("td", value_text(column, value))
            for column, value in zip(columns, values, strict=False)
        ]
        answer = class_name(y, scene.class_names[y]) if scene.class_names else number_text(y)
        lines.append(el("tr", *cells, el("td.target", answer)))
    title = count_of(len(scene.train), "training row")
    title = f"The {title}" if len(rows) == len(scene.train) else f"{len(rows)} of the {title}"
    if len(columns) < len(scene.tree.columns):
        title += f", in {len(columns)} of their {len(scene.tree.columns)} columns"
    elif len(columns) > FEW_COLUMNS:
        title += f", with {len(columns)} features"
    table = el("table.training-rows", el("thead", el("tr", *head)), el("tbody", *lines))
    return text_panel("table", title, table, width)
