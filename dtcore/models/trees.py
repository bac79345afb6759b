"""The classifier and the regressor, with scikit-learn's names."""

from dataclasses import dataclass, replace
from typing import Any, Self

import pandas as pd

from dtcore.explain.export import export_python, export_sql, export_text
from dtcore.explain.importance import impurity_importance
from dtcore.explain.paths import Explanation, Flip, explain, smallest_flips
from dtcore.explain.rules import rules_table
from dtcore.fitted import Fitted
from dtcore.inputs.params import is_whole, refuse
from dtcore.inputs.targets import read_numbers, read_target
from dtcore.kernels.arrays import Array, Floats, Ints
from dtcore.metrics import as_predicted
from dtcore.models.base import Classifier, Estimator, Regressor
from dtcore.prune import Path, Pruning, cost_complexity, pruning_path, reduced_error
from dtcore.record.tables import candidates_table, nodes_table
from dtcore.search.problem import Problem
from dtcore.tree.routing import arrivals, main_leaves, outputs, predictions
from dtcore.tree.structure import Tree


@dataclass(kw_only=True, eq=False, repr=False)
class DecisionTree(Estimator):
    is_one_tree = True

    max_features: float | str | None = None

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        self._fitted = Fitted.of(self.problem(X, y, sample_weight))
        return self

    def holding(self, fitted: Fitted) -> Self:
        """A copy that answers with this tree, such as one that was pruned or built by hand."""
        model = self.but()
        model._fitted = fitted
        return model

    @property
    def fitted_(self) -> Fitted:
        if not hasattr(self, "_fitted"):
            raise self._not_fitted()
        return self._fitted

    @property
    def problem_(self) -> Problem:
        return self.fitted_.problem

    @property
    def tree_(self) -> Tree:
        return self.fitted_.tree

    @property
    def feature_importances_(self) -> Floats:
        importances: Floats = impurity_importance(self.tree_)[0]
        return importances

    def outputs(self, values: Floats) -> Floats:
        return outputs(self.tree_, arrivals(self.tree_, values), values.shape[1])

    def predict_encoded(self, values: Floats) -> Array:
        return predictions(self.tree_, arrivals(self.tree_, values), values.shape[1])

    def apply(self, X: Any) -> Ints:
        """Each row's leaf."""
        return main_leaves(self.tree_, arrivals(self.tree_, self.features_.encode(X)))

    def get_depth(self) -> int:
        return self.tree_.height

    def get_n_leaves(self) -> int:
        return len(self.tree_.leaves)

    def nodes(self) -> pd.DataFrame:
        """A row for each node, root first."""
        return nodes_table(self.tree_)

    def candidates(self, node: int = 0) -> pd.DataFrame:
        """A row for each question that was tried at a node."""
        if not (is_whole(node, 0) and node in self.tree_.nodes):
            raise refuse("node", node, "one of the numbers in nodes()['node']")
        return candidates_table(self.tree_, self.fitted_.candidates([node]))

    def rules(self) -> pd.DataFrame:
        """A row for each leaf, from left to right."""
        return rules_table(self.tree_)

    def explain(self, row: Any) -> Explanation:
        """One row's path in words."""
        return explain(self.tree_, self.features_, row)

    def flips(self, row: Any) -> list[Flip]:
        """The least change to each column that changes this row's answer, smallest first."""
        return smallest_flips(self.tree_, self.features_, row)

    def export_text(self) -> str:
        return export_text(self.tree_)

    def _repr_html_(self) -> str | None:
        """In a notebook, a fitted tree draws itself."""
        from dtlab.publish.offline import picture_html  # only a notebook calls this

        return picture_html(self) if hasattr(self, "_fitted") else None

    def export_python(self) -> str:
        """The source of `predict(row)`."""
        return export_python(self.tree_)

    def export_sql(self, dialect: str = "standard") -> str:
        """One expression over the column names. For MySQL and MariaDB, `dialect` is "mysql"."""
        return export_sql(self.tree_, dialect)

    def cost_complexity_pruning_path(self, X: Any, y: Any, sample_weight: Any = None) -> Path:
        """The values of `ccp_alpha` at which the tree changes. The model is left as it is."""
        problem = self.but(ccp_alpha=0.0).problem(X, y, sample_weight)
        return pruning_path(cost_complexity(Fitted.of(problem, keep_record=False).tree))

    def reduced_error_cuts(self, X: Any, y: Any) -> Pruning:
        """The cuts that these validation rows call for, each with its arithmetic."""
        values = self.features_.encode(X)
        tree, n_rows = self.tree_, values.shape[1]
        if tree.classes is None:
            return reduced_error(tree, values, read_numbers(y, n_rows))
        return reduced_error(tree, values, as_predicted(read_target(y, n_rows), tree.classes))

    def prune_reduced_error(self, X: Any, y: Any) -> Self:
        """A copy that is cut back on these validation rows. The model is left as it is."""
        return self.holding(replace(self.fitted_, tree=self.reduced_error_cuts(X, y).after()))


@dataclass(kw_only=True, eq=False, repr=False)
class DecisionTreeClassifier(DecisionTree, Classifier):
    """Predicts a class."""


@dataclass(kw_only=True, eq=False, repr=False)
class DecisionTreeRegressor(DecisionTree, Regressor):
    """Predicts a number."""
