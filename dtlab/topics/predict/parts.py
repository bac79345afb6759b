"""Pieces of markup that the page's views share."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from dtcore.inputs.features import Column, Kind
from dtcore.kernels.arrays import Ints
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.topics.cells import cell_text
from dtlab.topics.predict.row import cells_of
from dtlab.views import labels, palette
from dtlab.views.markup import Markup, button, class_name, el
from dtlab.views.numbers import fixed

MOST_ROWS = 100
MOST_COLUMNS = 8


def answer(scene: Scene, prediction: Any) -> Markup:
    """A class behind its marker, or a number as the tree's leaves show it."""
    if scene.class_names:
        name = str(prediction)
        return el("span", class_name(scene.class_names.index(name), name), title=name)
    return fixed(float(prediction), labels.mean_decimals(scene))


def as_drawn(text: str, columns: Iterable[Column]) -> str:
    """The library's words about these columns, with ≤ as in the pictures."""
    for column in columns:
        if column.kind is not Kind.CATEGORY:
            text = text.replace(f"{column.name} <= ", f"{column.name} ≤ ")
    return text


def table(heads: Sequence[Markup], lines: Iterable[Markup], look: str = "") -> Markup:
    head = el("tr", [el("th", each, scope="col") for each in heads])
    return el(f"table.listing{look}", el("thead", head), el("tbody", list(lines)))


def line(*cells: Markup, **attributes: Any) -> Markup:
    return el("tr", [el("td", cell) for cell in cells], **attributes)


def confusion_table(
    classes: Sequence[Markup],
    counts: Ints,
    box: Callable[[int, int, dict[str, str]], Markup] | None = None,
) -> Markup:
    """`box(true, said, style)` may put a button in each cell that has rows."""

    def cell(true: int, said: int) -> Markup:
        if not (count := int(counts[true, said])):
            return el("td.note", "0")
        colour, strength = palette.GOOD if true == said else palette.BAD, count / counts.max()
        mixed = f"color-mix(in srgb, {colour} {8 + 30 * strength:.0f}%, {palette.PAPER})"
        shade = {"background": mixed}
        if box:
            return el("td", box(true, said, shade))
        return el("td", el("div.count", f"{count:,}", style=shade))

    lines = [
        el("tr", el("th", name, scope="row"), [cell(true, said) for said in range(len(classes))])
        for true, name in enumerate(classes)
    ]
    return table(["Truth ↓ Predicted →", *classes], lines, ".confusion")


def asked_first(scene: Scene) -> list[int]:
    """Every column, with those that the tree asks about first, from the root down."""
    tree = scene.tree
    return list(
        dict.fromkeys([*tree.splits.column[tree.is_split].tolist(), *range(len(tree.columns))])
    )


def row_label(lab: Lab, row: int) -> str:
    names = lab.dataset.row_names
    return f"row {row + 1}" if names is None else f"row {row + 1} ({names.iloc[row]})"


def row_listing(lab: Lab, scene: Scene, rows: Ints, **before: Sequence[Markup]) -> Markup:
    """Rows of the table, each with a button that follows it. `before` holds further columns."""
    names = [scene.tree.columns[index].name for index in asked_first(scene)[:MOST_COLUMNS]]
    lines = []
    for position, row in enumerate(rows[:MOST_ROWS].tolist()):
        cells = cells_of(lab, scene, row)
        texts = (cell_text(cells[name]) or el(".note", "missing") for name in names)
        follow = button(f"row {row + 1}", "follow", row + 1, title=f"Follow {row_label(lab, row)}")
        lines.append(line(follow, *(column[position] for column in before.values()), *texts))
    return table(["Follow", *before, *names], lines, ".unwrapped")


def part_switch(lab: Lab, part: str) -> Markup:
    """Buttons that choose between the validation rows and the training rows."""
    if not len(lab.split.validation):
        return ""
    return [
        button(name.capitalize(), "on", each, aria_pressed=str(name == part).lower())
        for each, name in (("validation", lab.dataset.held_out_name), ("training", "training"))
    ]
