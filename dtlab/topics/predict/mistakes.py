"""Where a classifier goes wrong: the confusion matrix, the rows in a cell, and each class."""

import numpy as np

from dtcore.kernels.arrays import Ints
from dtcore.metrics import class_report, confusion_matrix
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.player.board import Panel, Row, board, text_panel
from dtlab.topics.predict import parts
from dtlab.topics.predict.row import judged_rows
from dtlab.views.markup import Markup, bold, button, el, invitation
from dtlab.views.numbers import count_of, fixed, percent

_MEANINGS = (
    "Precision: of the rows that the tree gave this class, the share that have it. "
    "Recall: of the rows that have it, the share that the tree found. "
    "F1 = 2 × precision × recall ÷ (precision + recall)."
)


def confusion(scene: Scene, rows: Ints) -> tuple[Ints, Ints, Ints]:
    """The position of each row's true class and of its predicted one, and the matrix of both."""
    positions = {name: position for position, name in enumerate(scene.class_names)}
    true = scene.y[rows]
    said = np.array([positions[str(name)] for name in scene.predict(rows).tolist()])
    return true, said, confusion_matrix(true, said, range(len(positions))).to_numpy()


@cached
def mistakes_board(lab: Lab, training: bool = False, cell: int | None = None) -> bytes:
    """`cell` counts the matrix's cells line by line; by default it is the commonest mistake."""
    scene = scene_of(lab)
    part, rows = judged_rows(lab, training)
    size, (true, said, counts) = len(scene.class_names), confusion(scene, rows)
    wrong = counts - np.diag(counts.diagonal())
    commonest = int((wrong if wrong.any() else counts).argmax())
    cell = commonest if cell is None or cell >= counts.size else cell

    inside = rows[true * size + said == cell]
    title = [el("span", count_of(len(inside), "row"), ": ", _cell_words(scene, cell))]
    if len(inside) > parts.MOST_ROWS:
        title.append(el(".note", f"(the first {parts.MOST_ROWS})"))
    heading = ["Confusion matrix", parts.part_switch(lab, part)]
    matrix = text_panel("matrix", heading, _matrix(scene, counts, cell))
    listing = text_panel("rows", title, parts.row_listing(lab, scene, inside))

    right = int(counts.trace())
    sentence = [
        f"The tree is right on {right:,} of {count_of(len(rows), f'{part} row')}: ",
        bold(percent(right / len(rows))),
        ". ",
    ]
    if wrong.any():
        tied = np.count_nonzero(wrong == wrong.max()) > 1
        most = "One of its commonest mistakes: " if tied else "Its commonest mistake: "
        sentence += [most, _cell_words(scene, commonest), f" ({count_of(wrong.max(), 'row')}). "]
    panels = [Row(210, [matrix, _report(scene, true, said, counts)]), Row(286, [listing])]
    return board(
        panels, [*sentence, invitation("Click a cell to list its rows.")], subject="mistakes"
    )


def _cell_words(scene: Scene, cell: int) -> Markup:
    true, said = (scene.class_names[each] for each in divmod(cell, len(scene.class_names)))
    return ["truly ", parts.answer(scene, true), ", predicted ", parts.answer(scene, said)]


def _matrix(scene: Scene, counts: Ints, chosen: int) -> Markup:
    names = scene.class_names

    def box(true: int, said: int, shade: dict[str, str]) -> Markup:
        count, cell = int(counts[true, said]), true * len(names) + said
        named = {
            "aria_label": f"Truly {names[true]}, predicted {names[said]}: {count_of(count, 'row')}",
            "aria_pressed": str(cell == chosen).lower(),
        }
        return button(f"{count:,}", "cell", cell, style=shade, **named)

    return parts.confusion_table([parts.answer(scene, name) for name in names], counts, box)


def _report(scene: Scene, true: Ints, said: Ints, counts: Ints) -> Panel:
    def ratio(share: float, right: int, total: int, otherwise: str) -> Markup:
        if not total:
            return el(".note", otherwise)
        return [f"{right:,} / {total:,} = ", bold(percent(share))]

    lines = []
    report = class_report(true, said, range(len(counts))).to_numpy().tolist()
    for position, (precision, recall, f1, support) in enumerate(report):
        right, given = counts[position, position], counts[:, position].sum()
        lines.append(
            parts.line(
                parts.answer(scene, scene.class_names[position]),
                ratio(precision, right, given, "never predicted"),
                ratio(recall, right, int(support), "no rows"),
                "–" if np.isnan(f1) else fixed(f1, 2),
                f"{int(support):,}",
            )
        )
    listing = parts.table(["Class", "Precision", "Recall", "F1", "Rows"], lines, ".unwrapped")
    return text_panel("report", "Class by class", [listing, el("p.note.meanings", _MEANINGS)], 1.1)
