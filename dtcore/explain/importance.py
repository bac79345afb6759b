"""How much each column matters to a model."""

from typing import Any, NamedTuple, Protocol

import numpy as np

from dtcore.inputs.features import Features
from dtcore.inputs.params import check_seed, is_whole, refuse
from dtcore.kernels.arrays import Array, Floats
from dtcore.tree.structure import Tree


class Predictor(Protocol):
    @property
    def features_(self) -> Features: ...
    def predict_encoded(self, values: Floats) -> Array: ...
    def measure(self, y: Any, predicted: Any) -> float: ...


class Permuted(NamedTuple):
    importances: Floats  # columns × repeats: the score lost
    importances_mean: Floats
    importances_std: Floats
    baseline: float  # the score with nothing shuffled


def permutation_importance(
    model: Predictor, X: Any, y: Any, *, n_repeats: int = 5, random_state: Any = None
) -> Permuted:
    """Shuffle one column at a time, and see how far the score falls.

    Columns are in the order that the model was fitted on.
    """
    if not is_whole(n_repeats, 1):
        raise refuse("n_repeats", n_repeats, "a whole number from 1")
    random = np.random.default_rng(check_seed(random_state))
    values = model.features_.encode(X).copy()
    baseline = model.measure(y, model.predict_encoded(values))
    lost = np.zeros((len(values), n_repeats))
    for column, original in enumerate(values.copy()):
        for repeat in range(n_repeats):
            values[column] = random.permutation(original)
            lost[column, repeat] = baseline - model.measure(y, model.predict_encoded(values))
        values[column] = original
    return Permuted(lost, lost.mean(axis=1), lost.std(axis=1), baseline)


def impurity_importance(tree: Tree) -> Floats:
    """Each column's share of all the impurity that the tree's splits remove.

    The result is trees × columns. A tree that removes none has all zeros.
    """
    splits, n_columns = tree.is_split.nonzero()[0], len(tree.columns)
    cell = tree.root[splits] * n_columns + tree.splits.column[splits]
    removed = np.bincount(cell, tree.decrease[splits], tree.n_trees * n_columns)
    removed = removed.reshape(-1, n_columns)
    total = removed.sum(axis=1, keepdims=True)
    shares: Floats = removed / np.where(total > 0, total, 1)
    return shares
