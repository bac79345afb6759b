"""How much each column matters to a model."""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import numpy as np

from dtcore.explain.variants import stacked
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
    model: Predictor,
    X: Any,
    y: Any,
    *,
    n_repeats: int = 5,
    random_state: Any = None,
    measure: Callable[[Any, Array], float] | None = None,
) -> Permuted:
    """Shuffle one column at a time, and see how far the score falls.

    Columns are in the order that the model was fitted on. `measure(y, predicted)` gives the
    score, which is higher when better; by default it is the model's own.
    """
    if not is_whole(n_repeats, 1):
        raise refuse("n_repeats", n_repeats, "a whole number from 1")
    random = np.random.default_rng(check_seed(random_state))
    values, score = model.features_.encode(X), measure or model.measure
    baseline = score(y, model.predict_encoded(values))
    shuffles = (
        (column, random.permutation(original))
        for column, original in enumerate(values)
        for _ in range(n_repeats)
    )
    scores = [score(y, said) for said in stacked(model.predict_encoded, values, shuffles)]
    lost = baseline - np.reshape(scores, (len(values), n_repeats))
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
