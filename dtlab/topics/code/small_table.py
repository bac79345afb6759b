"""As much of a lab's table as can be followed line by line."""

from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np
import pandas as pd

from dtcore import DecisionTreeClassifier, textbook
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.lab.settings import MODEL
from dtlab.topics.topic import UnsuitableError
from dtlab.views.numbers import count_of

MOST_ROWS = 10
MOST_COLUMNS = 3
_LARGEST = 1e100  # the sum of two larger values might not fit in a float
UNKNOWN_SETTINGS = (
    *("min_samples_split", "min_impurity_decrease", "max_leaf_nodes", "max_features"),
    *("ccp_alpha", "class_weight"),
)


@dataclass(frozen=True, eq=False)
class SmallTable:
    rows: list[list[float]]
    labels: list[int]  # positions among the scene's classes
    scene: Scene  # the engine's tree of these rows, which is the same tree, for drawing
    omissions: str

    @property
    def impurity(self) -> textbook.Measure:
        return textbook.gini if self.scene.criterion.name == "gini" else textbook.entropy

    def grow(self) -> textbook.Fork | textbook.Leaf:
        settings = self.scene.fitted.problem.settings
        limits = settings.max_depth, settings.min_samples_leaf
        return textbook.grow(self.rows, self.labels, *limits, self.impurity)

    def letters(self, rows: textbook.Rows) -> list[str]:
        """Rows go by letter, since the code numbers them afresh in each call."""
        places = {id(row): place for place, row in enumerate(self.rows)}
        return [ascii_uppercase[places[id(row)]] for row in rows]


def small_table(lab: Lab) -> SmallTable:
    dataset = lab.dataset
    if dataset.task != "classification":
        raise UnsuitableError("This code predicts a class, and this target is a number.", "loans")
    numbers = dataset.features.select_dtypes("number").iloc[lab.split.train].astype(float)
    numbers = numbers.where(numbers.abs() < _LARGEST).dropna(axis=1, how="all")
    numbers = numbers.iloc[:, :MOST_COLUMNS].reset_index(drop=True).dropna()
    if numbers.empty:
        raise UnsuitableError("This code needs rows of numbers, and this table has none.", "loans")
    target = dataset.target.iloc[lab.split.train].reset_index(drop=True).loc[numbers.index]
    kept = _some_of_each_class(target, lab.seed)
    # With fewer digits, a midpoint always lies strictly between its two values.
    rows = [[float(f"{value:.12g}") for value in row] for row in numbers.to_numpy()[kept]]
    model = DecisionTreeClassifier(
        criterion="gini" if lab.settings["criterion"] == "gini" else "entropy",
        max_depth=lab.settings["max_depth"],
        min_samples_leaf=lab.settings["min_samples_leaf"],
    ).fit(pd.DataFrame(rows, columns=numbers.columns), target.iloc[kept])
    scene = Scene.of(model.fitted_, str(target.name))
    return SmallTable(rows, scene.y.tolist(), scene, _omissions(lab, len(rows), len(rows[0])))


def _some_of_each_class(target: "pd.Series[str]", seed: int) -> list[int]:
    shuffled = target.reset_index(drop=True).sample(frac=1, random_state=seed)
    turn = shuffled.groupby(shuffled, observed=True).cumcount().to_numpy()
    return sorted(shuffled.index[np.argsort(turn, kind="stable")[:MOST_ROWS]])


def _omissions(lab: Lab, n_rows: int, n_columns: int) -> str:
    told = ""
    if n_rows < len(lab.split.train) or n_columns < lab.dataset.features.shape[1]:
        size = f"{count_of(n_rows, 'row')} and {count_of(n_columns, 'column')} of numbers"
        told = f" To be short enough to follow, it gets only {size}."
    unknown = [name for name in UNKNOWN_SETTINGS if lab.settings[name] != MODEL[name].default]
    if lab.settings["criterion"] == "gain_ratio":
        unknown.append("gain ratio")
    return told + (f" This short program has no {' or '.join(unknown)}." if unknown else "")
