"""Everything that a fit starts from."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtcore.criteria import Criterion
from dtcore.inputs.features import MISSING, Features
from dtcore.inputs.params import Settings
from dtcore.inputs.statistics import NodeRows, Summary, count_classes
from dtcore.inputs.targets import Classes, Task
from dtcore.kernels.arrays import Flags, Floats, Ints
from dtcore.search.frontier import Frontier
from dtcore.search.presort import SortedColumns


@dataclass(frozen=True, eq=False)
class Problem:
    """One tree to grow, or many on the same table: a forest, or the folds of a curve."""

    features: Features
    task: Task
    criterion: Criterion
    settings: Settings
    weights: Floats  # trees × rows; a row that weighs 0 takes no part in that tree
    min_samples_leaf: Ints  # one for each tree, so that a sweep grows in one pass
    streams: tuple[int, ...] = ()  # each tree's random stream for `max_features`; all 0 by default
    presorted: SortedColumns | None = None  # the whole table, for trees that grow one by one

    @cached_property
    def has_category(self) -> Flags:
        """Trees × the categories of all the columns, end to end: whether its rows have it."""
        if self.weights.all() and not self.features.is_ordered.any():
            return np.ones((len(self.weights), self.features.n_categories.sum()), bool)
        trees, rows = self.weights.nonzero()
        found = []
        for codes, count in zip(self.features.values, self.features.n_categories, strict=True):
            if count:
                seen = np.zeros((len(self.weights), count + 1), bool)
                seen[trees, np.where(codes == MISSING, count, codes).astype(np.intp)[rows]] = True
                found.append(seen[:, :count])
        return np.hstack(found)

    def rows_of(self, frontier: Frontier) -> NodeRows:
        n_classes = len(self.task.classes) if isinstance(self.task, Classes) else 0
        y = self.task.y.take(frontier.rows)
        return NodeRows(frontier.entries, y, frontier.entry_weights(), n_classes)

    def summarise(self, frontier: Frontier) -> Summary:
        statistics, rows = self.criterion.statistics, self.rows_of(frontier)
        weight, value, sums = statistics.of_nodes(rows)
        n_rows = frontier.n_rows()
        class_rows = value if rows.n_classes else n_rows[:, None]
        if rows.n_classes and frontier.weights is not None:
            class_rows = count_classes(rows, frontier.fractions)
        impurity = self.criterion.impurity(sums, statistics.weight(sums))
        return Summary(n_rows, weight, impurity, value, class_rows)
