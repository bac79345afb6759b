"""Many trees, each grown on its own resample of the rows, that answer together."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from dtcore.explain.importance import impurity_importance
from dtcore.fitted import Fitted, cut_back
from dtcore.growing.together import BATCH_ROWS, at_roots, grow_together
from dtcore.inputs.params import refuse
from dtcore.inputs.targets import Classes, read_target
from dtcore.kernels.arrays import Array, Flags, Floats, Ints
from dtcore.metrics import losses
from dtcore.models.ensemble import Ensemble
from dtcore.search.problem import Problem
from dtcore.tree.routing import arrivals, outputs
from dtcore.tree.structure import Tree


@dataclass(kw_only=True, eq=False, repr=False)
class Forest(Ensemble):
    """The forest's output is the mean of its trees' class shares, or of their numbers.

    Tree k depends only on the seed and k, so a larger forest begins with the smaller one.
    """

    bootstrap: bool = True
    oob_score: bool = False

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        for name in ("bootstrap", "oob_score"):
            if not isinstance(getattr(self, name), bool | np.bool_):
                raise refuse(name, getattr(self, name), "True or False")
        if self.oob_score and not self.bootstrap:
            raise ValueError("oob_score needs bootstrap=True; otherwise no row is out of the bag.")
        table, self._resamples = self.problem(X, y, sample_weight), self.bootstrap
        grown = grow_together(self._resampled(table, n) for n in range(self.n_estimators))
        self._batches = [cut_back(tree, problem.settings) for problem, tree in grown]
        self._problem = table
        self._oob_score: float | None = None
        return self

    @property
    def batches_(self) -> list[Tree]:
        """The trees, in the groups that grew together."""
        if not hasattr(self, "_batches"):
            raise self._not_fitted()
        return self._batches

    @property
    def n_trees_(self) -> int:
        return sum(batch.n_trees for batch in self.batches_)

    def members(self, first: int = 0) -> Iterator[Fitted]:
        places = [(batch, root) for batch in self.batches_ for root in range(batch.n_trees)]
        for number, (batch, root) in enumerate(places[first:], first):
            tree = batch.only(root)
            yield Fitted(self._resampled(self.problem_, number), tree, tree, None)

    def bootstrap_counts(self, number: int) -> Ints:
        """How many times each training row was drawn for one tree."""
        return self._counts(self.problem_, number)

    def _counts(self, problem: Problem, number: int) -> Ints:
        rows = problem.weights[0].nonzero()[0]
        if self._resamples:
            random = np.random.default_rng([problem.settings.seed, number])
            rows = rows.take(random.integers(len(rows), size=len(rows)))
        return np.bincount(rows, minlength=problem.features.n_rows)

    def _resampled(self, table: Problem, number: int) -> Problem:
        weights = table.weights * self._counts(table, number)
        return replace(table, weights=weights, streams=(number,))

    def each_output(self, values: Floats) -> Iterator[Floats]:
        """Each tree's outputs in turn, for rows as `Features.encode` gives."""
        n_rows = values.shape[1]
        at_once = max(1, BATCH_ROWS // max(1, n_rows))
        for batch in self.batches_:
            for first in range(0, batch.n_trees, at_once):
                count = min(at_once, batch.n_trees - first)
                start = at_roots(np.ones((count, n_rows), bool))
                arrived = arrivals(batch, values, start._replace(nodes=start.nodes + first))
                seats = (batch.root.take(arrived.nodes) - first) * n_rows + arrived.rows
                output = outputs(batch, arrived._replace(rows=seats), count * n_rows)
                yield from output.reshape(count, n_rows, batch.value.shape[1])

    def outputs(self, values: Floats) -> Floats:
        each = self.each_output(values)
        return sum(each, next(each)) / self.n_trees_

    def votes(self, X: Any) -> Array:
        """Trees × rows: what each tree predicts alone."""
        return np.array(list(map(self.decide, self.each_output(self.features_.encode(X)))))

    def stages(self, values: Floats) -> Iterator[Floats]:
        total: Floats = np.zeros(1)
        for count, output in enumerate(self.each_output(values), 1):
            total = total + output
            yield total / count

    def tree_scores(self, X: Any, y: Any) -> Floats:
        """The score of each tree alone."""
        votes = self.votes(X)
        target = read_target(y, votes.shape[1])
        return np.array([self.measure(target, vote) for vote in votes])

    def staged_oob_scores(self) -> Floats:
        """The out-of-bag score as trees are added; NaN until some row has been left out."""
        return np.array([self._score_out_of_bag(*stage) for stage in self._out_of_bag()])

    def staged_oob_errors(self) -> Floats:
        """The same as an error: the share of rows that are wrong, or the mean squared error."""
        regression = not isinstance(self.problem_.task, Classes)
        judged = (self._judged(*stage) for stage in self._out_of_bag())
        return np.array([losses(*both, regression).mean() if both else np.nan for both in judged])

    @property
    def oob_score_(self) -> float:
        """The score on the training rows, each judged by the trees that never saw it."""
        if not self.batches_ or not self._resamples:
            raise AttributeError("Without bootstrap=True no row is out of the bag.")
        if self._oob_score is None:
            *_, last = self._out_of_bag()
            self._oob_score = self._score_out_of_bag(*last)
        return self._oob_score

    def _out_of_bag(self) -> Iterator[tuple[Floats, Ints]]:
        """Running totals, updated in place: each row's summed outputs, and its number of judges."""
        problem = self.problem_
        total = np.zeros((problem.features.n_rows, self.batches_[0].value.shape[1]))
        judges = np.zeros(len(total), np.intp)
        for number, output in enumerate(self.each_output(problem.features.values)):
            left_out = (self.bootstrap_counts(number) == 0) & (problem.weights[0] > 0)
            total[left_out] += output[left_out]
            judges += left_out
            yield total, judges

    def _score_out_of_bag(self, total: Floats, judges: Ints) -> float:
        both = self._judged(total, judges)
        return self.measure(*both) if both else np.nan

    def _judged(self, total: Floats, judges: Ints) -> tuple[Array, Array] | None:
        """The truth and the prediction, for the rows that have been left out at least once."""
        judged: Flags = judges > 0
        if not judged.any():
            return None
        task = self.problem_.task
        y = task.classes.take(task.y[judged]) if isinstance(task, Classes) else task.y[judged]
        return y, self.decide(total[judged] / judges[judged, None])

    @property
    def feature_importances_(self) -> Floats:
        shares = np.concatenate(list(map(impurity_importance, self.batches_))).sum(axis=0)
        importances: Floats = shares / (shares.sum() or 1)
        return importances
