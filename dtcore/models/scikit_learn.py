"""A tree that scikit-learn grew, with every candidate at each of its nodes.

Our own search runs on the same rows and is recorded, but each node asks scikit-learn's question.
"""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from dtcore.fitted import Fitted
from dtcore.growing.grow import grow
from dtcore.inputs.features import MISSING
from dtcore.inputs.targets import Classes, read_target, read_weights
from dtcore.kernels.arrays import Flags, Floats, Ints
from dtcore.models.trees import DecisionTreeClassifier, DecisionTreeRegressor
from dtcore.record.blocks import Record
from dtcore.search.frontier import Frontier
from dtcore.search.problem import Problem
from dtcore.tree.splits import HEAVIEST, IS_MISSING, TIE, Splits
from dtcore.tree.stop_reasons import Stop
from dtcore.tree.structure import Tree, likeliest

_CRITERIA = {
    "gini": "gini",
    "entropy": "entropy",
    "log_loss": "entropy",
    "squared_error": "squared_error",
    "friedman_mse": "squared_error",  # it ranks every node's questions alike
}
_SHARED = ("max_depth", "min_samples_split", "min_samples_leaf", "min_impurity_decrease")
_CUTTING = ("max_leaf_nodes", "ccp_alpha")
_FOREST = (
    "For tree i of a forest, give the rows that it drew: rows = forest.estimators_samples_[i], "
    "then X.iloc[rows] and y.iloc[rows], or X[rows] and y[rows] for arrays."
)


def from_sklearn(
    tree: Any, X: Any, y: Any, sample_weight: Any = None
) -> DecisionTreeClassifier | DecisionTreeRegressor:
    """That very tree, as one of ours. Give exactly what its `fit` was given."""
    params = _checked_params(tree)
    kind = DecisionTreeClassifier if hasattr(tree, "classes_") else DecisionTreeRegressor
    model = kind(
        criterion=_CRITERIA[params["criterion"]],
        **{name: params[name] for name in (*_SHARED, *_CUTTING)},
    )
    table = _as_numbers(tree, X)
    weights = read_weights(sample_weight, len(table))
    if params.get("class_weight") is not None:
        from sklearn.utils import compute_sample_weight

        weights *= compute_sample_weight(params["class_weight"], read_target(y, len(table)))
    problem = model.problem(table, y, weights)
    _check_leaves(tree, problem)

    # scikit-learn has cut its tree back already, and takes a fraction of the rows in its own way.
    least = _rows(params["min_samples_leaf"], len(table))
    fewest = max(2, _rows(params["min_samples_split"], len(table)))
    settings = replace(problem.settings, min_samples_leaf=least, min_samples_split=fewest)
    problem = replace(problem, settings=settings, min_samples_leaf=np.array([least]))
    uncut = replace(problem, settings=replace(settings, max_leaf_nodes=None, ccp_alpha=0.0))
    record, copier = Record(table.shape[1]), _Copier(tree, problem)
    grown = copier.finished(grow(uncut, record, copier, copier.splits_there))
    return model.holding(Fitted(problem, grown, grown, record, imported=True))


def _rows(setting: float, n_rows: int) -> int:
    return int(np.ceil(setting * n_rows) if isinstance(setting, float) else setting)


def _checked_params(tree: Any) -> dict[str, Any]:
    name = type(tree).__name__
    if not any(each.__name__ == "BaseDecisionTree" for each in type(tree).__mro__):
        hint = " " + _FOREST if hasattr(tree, "estimators_") else ""
        if hasattr(tree, "steps") or hasattr(tree, "best_estimator_"):
            hint = " Give the tree inside it, with the columns that the tree itself saw."
        raise TypeError(f"This needs one of scikit-learn's decision trees, not a {name}.{hint}")
    if not hasattr(tree, "tree_"):
        raise ValueError(f"This {name} is not fitted yet; call fit(X, y) first.")
    params: dict[str, Any] = tree.get_params()
    faults = {
        f"criterion={params['criterion']!r}": params["criterion"] not in _CRITERIA,
        "thresholds drawn at random": params["splitter"] != "best",
        "monotonic_cst": params.get("monotonic_cst") is not None and any(params["monotonic_cst"]),
        "several targets": tree.n_outputs_ > 1,
    }
    for fault, found in faults.items():
        if found:
            raise ValueError(
                f"A tree with {fault} cannot be replayed: our search has no such thing."
            )
    return params


def _other_rows(why: str) -> ValueError:
    return ValueError(
        f"X and y are not what this tree was fitted on: {why}. Give its training rows, "
        f"and its sample_weight if it had one. {_FOREST}"
    )


def _as_numbers(tree: Any, X: Any) -> pd.DataFrame:
    table = pd.DataFrame(X.toarray() if hasattr(X, "toarray") else X)
    names = list(getattr(tree, "feature_names_in_", []))
    if names and isinstance(X, pd.DataFrame):
        if absent := [name for name in names if name not in table.columns]:
            raise _other_rows(f"X lacks the columns {absent}")
        table = table[names]
    if table.shape[1] != tree.n_features_in_:
        raise _other_rows(f"X has {table.shape[1]} columns, and it had {tree.n_features_in_}")
    try:
        numbers = table.astype(np.float64)
    except (TypeError, ValueError):
        raise _other_rows("X holds text, and it was fitted on numbers") from None
    return pd.DataFrame(numbers.to_numpy(), columns=names or table.columns)


def _check_leaves(tree: Any, problem: Problem) -> None:
    """Each leaf must get the weight and the targets that it remembers."""
    theirs, weights, task = tree.tree_, problem.weights[0], problem.task
    values = problem.features.values.T
    leaf = theirs.apply(np.where(values == MISSING, np.nan, values).astype(np.float32))
    leaves = (theirs.children_left < 0).nonzero()[0]
    weight, value = theirs.weighted_n_node_samples[leaves], theirs.value[leaves, 0]

    def by_leaf(amounts: Floats) -> Floats:
        sums: Floats = np.bincount(leaf, amounts * weights, theirs.node_count)[leaves]
        return sums

    if not np.isclose(weights.sum(), weight.sum()):
        had = f"a total weight of {weight.sum():,.10g}"
        if weight.sum() == theirs.n_node_samples[0]:
            had = f"{theirs.n_node_samples[0]:,} rows"
        raise _other_rows(f"it had {had}, and these have {weights.sum():,.10g}")
    if not np.allclose(by_leaf(np.ones(len(leaf))), weight, atol=1e-9 * weight.sum()):
        raise _other_rows("these rows do not fill its leaves as its own did")
    if isinstance(task, Classes):
        ours = np.column_stack([by_leaf(task.y == k) / weight for k in range(len(task.classes))])
        shares = value / value.sum(axis=1, keepdims=True)
        ours, shares = ours[:, ours.any(axis=0)], shares[:, shares.any(axis=0)]
        # A forest hands its trees the classes as 0.0, 1.0, and so on.
        coded = tree.classes_.dtype.kind == "f" and (tree.classes_ == range(tree.n_classes_)).all()
        same = coded or set(task.classes.tolist()) <= set(tree.classes_.tolist())
        same = same and ours.shape == shares.shape and np.allclose(ours, shares)
    else:
        rounding = 1e-7 * np.ptp(task.y) + 1e-10 * np.abs(task.y).max()
        same = np.allclose(by_leaf(task.y) / weight, value[:, 0], 0, rounding)
    if not same:
        raise _other_rows("its leaves hold other values of y")


class _Copier:
    """Overrules each frontier's choices with scikit-learn's."""

    def __init__(self, tree: Any, problem: Problem) -> None:
        self.theirs, self.values = tree.tree_, problem.features.values
        self.source = [0]  # for each of our nodes so far, scikit-learn's number for it
        settings, self.why_cut = problem.settings, Stop.BY_HAND
        if settings.max_leaf_nodes == tree.get_n_leaves():
            self.why_cut = Stop.MAX_LEAF_NODES
        elif settings.ccp_alpha:
            self.why_cut = Stop.CCP_ALPHA
        self.distinct = [np.unique(column[column != MISSING]) for column in self.values]

    def splits_there(self, frontier: Frontier) -> Flags:
        """Its rounding can make scikit-learn split rows that all have one target."""
        asks: Flags = self.theirs.children_left[np.take(self.source, frontier.nodes)] >= 0
        return asks

    def __call__(self, frontier: Frontier, splits: Splits, gain: Floats, stop: Ints) -> None:
        theirs, entries = self.theirs, frontier.entries
        for at in frontier.nodes.argsort().tolist():  # left to right, as children are numbered
            node = self.source[frontier.nodes[at]]
            if theirs.children_left[node] < 0:
                splits.n_branches[at], stop[at] = 0, stop[at] or self.why_cut
                continue
            column, threshold = theirs.feature[node], theirs.threshold[node]
            held = self.values[column, frontier.rows[entries.starts[at] : entries.ends[at]]]
            known = held[held != MISSING]
            if threshold != IS_MISSING:
                _check_halfway(threshold, known.astype(np.float32))
                threshold = _threshold(threshold, self.distinct[column])
            splits.column[at], splits.threshold[at], splits.n_branches[at] = column, threshold, 2
            missing_branch = 1 - theirs.missing_go_to_left[node]
            splits.missing_branch[at] = missing_branch if len(known) < len(held) else HEAVIEST
            stop[at] = Stop.SPLIT
            self.source += [theirs.children_left[node], theirs.children_right[node]]

    def finished(self, tree: Tree) -> Tree:
        """With the gains of the questions asked, and their way for missing values met later."""
        asks = tree.is_split
        tree.splits.missing_branch[asks] = 1 - self.theirs.missing_go_to_left[self.source][asks]
        gain = np.where(asks, tree.decrease / tree.weight, tree.gain)
        return replace(tree, gain=gain, value=self._tipped(tree))

    def _tipped(self, tree: Tree) -> Floats:
        """Rounding can tip scikit-learn's vote in a tie of weights. Ours must tip the same way."""
        if tree.classes is None:
            return tree.value
        votes, value = self.theirs.value[self.source, 0], tree.value.copy()
        theirs = value[0].nonzero()[0][votes[:, votes[0] > 0].argmax(axis=1)]
        ours, hair = likeliest(tree.output), TIE * tree.weight
        nodes = (theirs != ours).nonzero()[0]
        value[nodes] -= hair[nodes, None] * (value[nodes] > 0)
        value[nodes, theirs[nodes]] += hair[nodes] * (value[nodes] > 0).sum(axis=1)
        return value


def _check_halfway(threshold: float, values: Floats) -> None:
    wide = values.astype(np.float64)
    low, high = wide[wide <= threshold], wide[wide > threshold]
    halfway = len(low) and len(high) and low.max() / 2 + high.min() / 2
    if not (len(low) and len(high) and np.isclose(halfway, threshold, 1e-6, 2e-7)):
        raise _other_rows(f"its threshold {threshold:g} is not halfway between two of these values")


def _threshold(theirs: float, values: Floats) -> float:
    """A short number that sends values the same way. scikit-learn first rounds them to 32 bits."""
    last = np.float32(theirs)  # the largest value that goes left
    if float(last) > theirs:
        last = np.nextafter(last, np.float32(-np.inf))
    short = float(f"{theirs:.6g}")
    if not last - 2 * abs(np.spacing(last)) <= np.float32(short) <= last:
        short = float(str(last))
    n_left = int(values.astype(np.float32).searchsorted(last, "right"))
    return float(np.clip(short, values[n_left - 1], np.nextafter(values[n_left], -np.inf)))
