"""A few training rows side by side, each with its weight or with what a tree says of it."""

import numpy as np

from dtcore.inputs.features import MISSING
from dtcore.kernels.arrays import Floats, Ints
from dtcore.tree.questions import value_text
from dtlab.topics.boost.boosted import Boosted
from dtlab.views.markup import Markup, class_marker, el
from dtlab.views.numbers import fixed


class Ledger:
    """With one feature the rows are in its order, and otherwise in the table's."""

    def __init__(self, found: Boosted, heaviest: float) -> None:
        self.found, self.heaviest, rows = found, heaviest, found.sample.train
        self.values = found.table.values[:, rows]
        self.has_one_feature = len(self.values) == 1
        self.order = self.values[0].argsort(kind="stable") if self.has_one_feature else rows
        self.y, self.names = found.table.y[rows], found.table.class_names

    def table(self, lines: list[Markup]) -> Markup:
        return el("div.ledger", lines, role="table", style={"--rows": len(self.order)})

    def heading(self) -> Markup:
        if not self.has_one_feature:
            numbers = [self.found.row_number(row) for row in self.order]
            return _line("Row", [_cell(number) for number in numbers], "heading")
        column, values = self.found.table.tree.columns[0], self.values[0, self.order]
        texts = ["–" if value == MISSING else value_text(column, value) for value in values]
        return _line(column.name, [_cell(text) for text in texts], "heading")

    def truth(self) -> Markup:
        return self.answers("True class", self.y)

    def answers(self, label: Markup, classes: Ints, total: bool = False) -> Markup:
        cells = [
            _cell(self._marker(classes[row]), data_wrong=bool(classes[row] != self.y[row]))
            for row in self.order
        ]
        return _line(label, cells, "total" if total else "answers")

    def weights(self, label: str, weights: Floats) -> Markup:
        """A marker's area is its row's weight."""
        sizes = np.sqrt(weights / self.heaviest).round(2)
        cells = [
            _cell(
                el(".swell", self._marker(self.y[row]), style={"--size": sizes[row]}),
                el("small", fixed(weights[row])),
            )
            for row in self.order
        ]
        return _line(label, cells, "weights")

    def _marker(self, position: int) -> Markup:
        return el("span", class_marker(int(position)), role="img", aria_label=self.names[position])


def _cell(*content: Markup, **attributes: object) -> Markup:
    return el("span", *content, role="cell", **attributes)


def _line(label: Markup, cells: list[Markup], kind: str) -> Markup:
    return el("div", el("span", label, role="rowheader"), cells, role="row", data_line=kind)
