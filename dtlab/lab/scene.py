"""A fitted tree together with every row that a picture may show."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from dtcore.criteria import Criterion
from dtcore.fitted import Fitted
from dtcore.inputs.features import MISSING
from dtcore.inputs.targets import Classes
from dtcore.kernels.arrays import Array, Flags, Floats, Ints
from dtcore.metrics import losses
from dtcore.tree.routing import Visits, arrivals, predictions
from dtcore.tree.structure import Tree
from dtlab.data import limits
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab

# Below this much work a depth, one full tree is grown and every depth is cut from it.
GROW_FULLY_BELOW = 100_000
MOST_NODES = 12_000  # past this, the deepest nodes are left out of pictures
MOST_VALUES = 90_000  # of the plotted rows, in all columns together


@dataclass(frozen=True, eq=False)
class Scene:
    fitted: Fitted
    target: str  # its name
    values: Floats  # columns × rows, held-out rows included
    y: Array  # for each row: its class's position in `tree.classes`, or its number
    train: Ints  # the rows that the tree was grown on
    held_out_name: str = "validation"  # as the table's `Dataset` has it
    # How much of it a picture holds:
    most_nodes: int = MOST_NODES
    most_values: int = MOST_VALUES

    @classmethod
    def of(cls, fitted: Fitted, target: str = "y") -> "Scene":
        """A tree with its training rows alone."""
        problem = fitted.problem
        rows = np.arange(problem.features.n_rows)
        return cls(fitted, target, problem.features.values, problem.task.y, rows)

    @classmethod
    def of_table(
        cls, fitted: Fitted, features: Any, target: "pd.Series[Any]", train: Ints
    ) -> "Scene":
        """A tree that was grown on the rows `train` of a larger table."""
        task = fitted.problem.task
        if isinstance(task, Classes):
            y: Array = pd.Index(task.classes).get_indexer(pd.Index(target))
        else:
            y = target.to_numpy(np.float64)
        return cls(fitted, str(target.name), fitted.problem.features.encode(features), y, train)

    @property
    def tree(self) -> Tree:
        return self.fitted.tree

    @property
    def criterion(self) -> Criterion:
        return self.fitted.problem.criterion

    @cached_property
    def class_names(self) -> list[str]:
        """Empty for regression."""
        return [] if self.tree.classes is None else [str(name) for name in self.tree.classes]

    @cached_property
    def has_missing(self) -> Flags:
        """For each column."""
        return np.asarray((self.values == MISSING).any(axis=1))

    def with_tree(self, tree: Tree) -> "Scene":
        """The same rows under this tree cut back."""
        return replace(self, fitted=replace(self.fitted, tree=tree))

    def at_depth(self, max_depth: int | None) -> "Scene":
        return replace(self, fitted=self.fitted.at_depth(max_depth))

    def arrivals(self, rows: Ints) -> Visits:
        """Where these rows end. The visits count rows by their position in `rows`."""
        return arrivals(self.tree, self.values.take(rows, axis=1))

    def predict(self, rows: Ints) -> Array:
        return predictions(self.tree, self.arrivals(rows), len(rows))

    def truth(self, rows: Ints) -> Array:
        y = self.y.take(rows)
        return y if self.tree.classes is None else self.tree.classes.take(y)

    @property
    def is_regression(self) -> bool:
        return self.tree.classes is None

    def error(self, rows: Ints) -> float:
        """The share of these rows that it gets wrong, or its mean squared error on them."""
        return float(losses(self.truth(rows), self.predict(rows), self.is_regression).mean())


def scene_of(lab: Lab) -> Scene:
    """The lab's tree, fitted on its training rows."""
    if _is_cut_from_full_tree(lab):
        return _fit(lab.but(max_depth=None)).at_depth(lab.settings["max_depth"])
    return _fit(lab)


def without_idle_limit(lab: Lab) -> Lab:
    """With no depth limit, if its tree stops short of that limit. Such labs can share pictures."""
    if _is_cut_from_full_tree(lab):
        unlimited = lab.but(max_depth=None)
        if _fit(unlimited).fitted.grown.height < lab.settings["max_depth"]:
            return unlimited
    return lab


def _is_cut_from_full_tree(lab: Lab) -> bool:
    # Shared rows multiply at each depth, so their full tree may be too large even on a small table.
    if lab.settings["max_depth"] is None or lab.settings["missing"] == "fractional":
        return False
    return limits.level_work(lab.dataset) < GROW_FULLY_BELOW


@cached
def _fit(lab: Lab) -> Scene:
    dataset, train = lab.dataset, lab.split.train
    depth = limits.depth_limit(dataset, lab.settings["max_depth"])
    model = lab.but(max_depth=depth).estimator()
    model.fit(dataset.features.iloc[train], dataset.target.iloc[train])
    scene = Scene.of_table(model.fitted_, dataset.features, dataset.target, train)
    return replace(scene, held_out_name=dataset.held_out_name)
