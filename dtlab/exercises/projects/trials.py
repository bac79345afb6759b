"""The projects' tables, and the trees that a learner can grow on them.

The generated tables and all the splits are stored, not drawn: they come from NumPy's generator,
which may change, and a hand-in must be marked the same for ever.
"""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from dtcore import DecisionTreeClassifier, metrics
from dtlab.data import catalogue
from dtlab.data.holdout import RowSplit
from dtlab.exercises.answers import UnreadableError
from dtlab.lab.cache import cached
from dtlab.lab.scene import Scene
from dtlab.lab.settings import to_text

_FOLDER = Path(__file__).with_name("tables")
STOPS: dict[str, tuple[int | None, ...]] = {
    "max_depth": (1, 2, 3, 4, 5, 6, 8, None),
    "min_samples_leaf": (1, 5, 10, 20, 40),
    "rejected_weight": (1, 2, 4),
}


class Knobs(NamedTuple):
    max_depth: int | None = 1
    min_samples_leaf: int = 1
    rejected_weight: int = 1

    @property
    def text(self) -> str:
        return " ".join(f"{name}={to_text(value)}" for name, value in self._asdict().items())

    @classmethod
    def read(cls, text: str) -> "Knobs":
        knobs = cls()
        for setting in text.split() or [""]:
            name, _, word = setting.partition("=")
            stops = {to_text(stop): stop for stop in STOPS.get(name, ())}
            if word not in stops:
                raise UnreadableError("Those are not the settings of a tree in this project.")
            knobs = knobs._replace(**{name: stops[word]})  # type: ignore[arg-type]
        return knobs


class ProjectTable(NamedTuple):
    features: pd.DataFrame
    target: "pd.Series[str]"
    split: RowSplit


@dataclass(frozen=True, eq=False)
class Trial:
    """One tree, and how it does. Only `test_accuracy` looks at the sealed rows."""

    table: ProjectTable
    model: DecisionTreeClassifier
    training: float
    validation: float
    confusion: list[list[int]]  # of the validation rows: truth × prediction

    @property
    def leaves(self) -> int:
        return self.model.get_n_leaves()

    @property
    def scene(self) -> Scene:
        features, target, split = self.table
        return Scene.of_table(self.model.fitted_, features, target, split.train)

    def test_accuracy(self) -> float:
        features, target, split = self.table
        return self.model.score(features.iloc[split.test], target.iloc[split.test])


@cache
def table(name: str) -> ProjectTable:
    letters = np.array(list(tomllib.loads((_FOLDER / "parts.toml").read_text("utf-8"))[name]))
    split = RowSplit(*((letters == letter).nonzero()[0] for letter in "tvs"))
    if not catalogue.ENTRIES[name].generated:
        dataset = catalogue.load(name)
        return ProjectTable(dataset.features, dataset.target, split)
    rows = pd.read_csv(_FOLDER / f"{name}.csv")
    target = rows.pop(catalogue.ENTRIES[name].target)
    return ProjectTable(rows, target, split)


@cached
def trial(name: str, knobs: Knobs) -> Trial:
    features, target, split = rows = table(name)
    weighted = knobs.rejected_weight > 1 and name == "applicants"
    model = DecisionTreeClassifier(
        max_depth=knobs.max_depth,
        min_samples_leaf=knobs.min_samples_leaf,
        class_weight={"rejected": knobs.rejected_weight} if weighted else None,
    )
    known = features.iloc[split.train], target.iloc[split.train]
    model.fit(*known)
    truth, predicted = target.iloc[split.validation], model.predict(features.iloc[split.validation])
    confusion = metrics.confusion_matrix(truth, predicted).to_numpy().tolist()
    return Trial(rows, model, model.score(*known), metrics.accuracy(truth, predicted), confusion)
