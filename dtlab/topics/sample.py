"""A lab's training and validation rows, few enough to grow dozens of trees on."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from dtcore import RandomForestClassifier, RandomForestRegressor
from dtcore.explain.importance import impurity_importance
from dtcore.kernels.arrays import Floats, Ints
from dtcore.models.forest import Forest
from dtcore.models.trees import DecisionTree
from dtlab.data import limits
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.views.numbers import performance_text

MOST_ROWS, FEWEST_ROWS = 2000, 100
MOST_LEVEL_WORK = 60_000  # rows × features × classes
TREE_STOPS = (10, 25, 50, 100, 200, 500)  # of a slider for the size of a forest
MOST_TREES, ALWAYS_AFFORDABLE = 500, 50
MOST_TREE_ROWS = 300_000  # trees × training rows
MOST_VOTES = 4_000_000  # trees × rows × classes


@dataclass(frozen=True, eq=False)
class ExperimentSample:
    """The test rows are not here at all, so no experiment can look at them."""

    lab: Lab
    features: pd.DataFrame
    target: "pd.Series[Any]"
    source: Ints  # each row's position in the lab's table
    train: Ints
    validation: Ints

    @classmethod
    def of(cls, lab: Lab, most: int = MOST_ROWS) -> "ExperimentSample":
        dataset, split = lab.dataset, lab.split
        affordable = MOST_LEVEL_WORK * len(dataset.target) // limits.level_work(dataset)
        train = _sample(lab, split.train, min(most, max(FEWEST_ROWS, affordable)))
        source = np.concatenate([train, _sample(lab, split.validation, MOST_ROWS)])
        rows = np.arange(len(source))
        return cls(
            lab.but(max_depth=limits.depth_limit(dataset, lab.settings["max_depth"])),
            dataset.features.iloc[source].reset_index(drop=True),
            dataset.target.iloc[source].reset_index(drop=True),
            source,
            rows[: len(train)],
            rows[len(train) :],
        )

    @property
    def classifies(self) -> bool:
        return self.lab.dataset.task == "classification"

    @property
    def judged(self) -> Ints:
        """The rows to score on: the validation rows, if any are held out."""
        return self.validation if len(self.validation) else self.train

    @property
    def judged_name(self) -> str:
        return self.lab.dataset.held_out_name if len(self.validation) else "training"

    @property
    def sampled(self) -> str:
        """A sentence to append, if some rows were left out of the sample."""
        split = self.lab.split
        pairs = (
            (self.train, split.train, "training"),
            (self.validation, split.validation, self.judged_name),
        )
        cut = [f"{len(a):,} of {len(b):,} {name} rows" for a, b, name in pairs if len(a) < len(b)]
        return f" For speed, this uses a random {' and '.join(cut)}." if cut else ""

    def with_features(self, features: pd.DataFrame) -> "ExperimentSample":
        return replace(self, features=features)

    def rows(self, rows: Ints) -> tuple[pd.DataFrame, "pd.Series[Any]"]:
        return self.features.iloc[rows], self.target.iloc[rows]

    def estimator(self, **settings: Any) -> DecisionTree:
        asked = {**self.lab.settings, **settings}["max_features"]
        if isinstance(asked, int):  # an experiment may keep fewer columns
            settings["max_features"] = min(asked, self.features.shape[1])
        return self.lab.but(**settings).estimator()

    def grow(self, weights: Floats | None = None, **settings: Any) -> Scene:
        """The lab's tree, or one with other settings. A training row that weighs 0 is dropped."""
        model = self.estimator(**settings).fit(*self.rows(self.train), weights)
        return Scene.of_table(model.fitted_, self.features, self.target, self.train)

    def forest(self, trees: int, **settings: Any) -> Forest:
        """A forest of the lab's trees, or of trees with other settings."""
        kind = RandomForestClassifier if self.classifies else RandomForestRegressor
        return kind(trees, **self.estimator(**settings).get_params()).fit(*self.rows(self.train))

    def affordable_trees(self, asked: int) -> int:
        votes = len(self.source) * (self.target.nunique() if self.classifies else 1)
        most = min(MOST_TREE_ROWS // len(self.train), MOST_VOTES // votes)
        return min(asked, max(ALWAYS_AFFORDABLE, most))

    def performance_text(self, error: float) -> str:
        return performance_text(error, regression=not self.classifies)

    def scores(self, scene: Scene) -> str:
        """Such as "98% right on training rows, 92% on validation"."""
        train = self.performance_text(scene.error(scene.train))
        text = f"{train} right" if self.classifies else f"Mean squared error {train}"
        text += " on training rows"
        if len(self.validation):
            text += f", {self.performance_text(scene.error(self.validation))} on {self.judged_name}"
        return text


def by_importance(scene: Scene) -> list[int]:
    """The columns, starting with the one that the tree leans on most."""
    return [int(i) for i in np.argsort(-impurity_importance(scene.tree)[0], kind="stable")]


def _sample(lab: Lab, rows: Ints, most: int) -> Ints:
    """Every class stays, so that each keeps its colour."""
    if len(rows) <= most:
        return rows
    shuffled = np.random.default_rng(lab.seed).permutation(rows)
    if lab.dataset.task == "classification":
        repeated = lab.dataset.target.iloc[shuffled].duplicated().to_numpy()
        shuffled = shuffled[np.argsort(repeated, kind="stable")]
        most = max(most, int((~repeated).sum()))
    return np.sort(shuffled[:most])
