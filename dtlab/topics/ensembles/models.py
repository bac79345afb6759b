"""The four models, each fitted and kept on its own, so that changing one leaves the others."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

import dtcore
from dtcore.explain.importance import impurity_importance
from dtcore.kernels.arrays import Array, Floats, Ints
from dtcore.metrics import losses
from dtcore.models.base import Estimator
from dtcore.models.ensemble import Ensemble
from dtcore.models.forest import Forest
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.topics.boost.boosted import staged_errors
from dtlab.topics.sample import ExperimentSample

TREE, BAGGING, FOREST, BOOSTING = "tree", "bagging", "forest", "boosting"
NAMES = {TREE: "One tree", BAGGING: "Bagging", FOREST: "Random forest", BOOSTING: "Boosting"}
IN_A_SENTENCE = {
    TREE: "the single tree",
    BAGGING: "bagging",
    FOREST: "the random forest",
    BOOSTING: "boosting",
}
MOST_BOOSTED_TREES, MOST_BOOSTED_LEAVES = 5000, 200_000
# The lab's other settings are limits, and bind the single tree alone.
_OF_EVERY_MODEL = ("criterion", "class_weight", "categorical", "missing")


class EnsembleSizes(NamedTuple):
    """The page's own settings."""

    trees: int
    rounds: int
    learning_rate: float
    boost_depth: int


@dataclass(frozen=True, eq=False)
class Contender:
    """An error is the share of rows that are wrong or, for numbers, the mean squared error."""

    name: str
    sample: ExperimentSample
    table: Scene  # for its rows and classes
    model: Estimator

    @property
    def n_trees(self) -> int:
        return self.model.n_trees_ if isinstance(self.model, Ensemble) else 1

    @property
    def size(self) -> int:
        """In trees or, for boosting, in rounds."""
        return self.model.n_estimators_ if isinstance(self.model, Ensemble) else 1

    @cached_property
    def predicted(self) -> Array:
        """For each row of the sample."""
        return self.model.predict_encoded(self.table.values)

    def row_errors(self, rows: Ints) -> Floats:
        return losses(self.table.truth(rows), self.predicted[rows], not self.sample.classifies)

    def error(self, rows: Ints) -> float:
        return float(self.row_errors(rows).mean())

    @cached_property
    def curve(self) -> Floats:
        """The error on the judged rows after one tree or round, two, and so on."""
        return self._staged(self.sample.judged)

    @cached_property
    def training_curve(self) -> Floats:
        return self._staged(self.sample.train)

    def _staged(self, rows: Ints) -> Floats:
        if isinstance(self.model, Ensemble):
            return staged_errors(self.model, self.table, rows)[1:]
        return np.array([self.error(rows)])

    @cached_property
    def out_of_bag(self) -> float | None:
        if not isinstance(self.model, Forest):
            return None
        error = self.model.staged_oob_errors()[-1]
        return None if np.isnan(error) else float(error)

    @cached_property
    def importance(self) -> Floats:
        if isinstance(self.model, Ensemble):
            return self.model.feature_importances_
        shares: Floats = impurity_importance(self.table.tree)[0]
        return shares


def contender(lab: Lab, sizes: EnsembleSizes, name: str) -> Contender:
    if name == TREE:
        return _single(lab.but(max_features=None))
    kept = {setting: lab.settings[setting] for setting in _OF_EVERY_MODEL}
    free = Lab(lab.dataset, lab.seed, lab.holdout, kept | {"max_depth": None})
    if name == BOOSTING:
        return _boosted(free, sizes.rounds, sizes.learning_rate, sizes.boost_depth)
    offered = lab.settings["max_features"] if name == FOREST else None
    return _bagged(free.but(max_features=offered), sizes.trees, name)


@cached
def _single(lab: Lab) -> Contender:
    sample = ExperimentSample.of(lab)
    scene = sample.grow()
    return Contender(TREE, sample, scene, sample.estimator().holding(scene.fitted))


@cached
def _bagged(lab: Lab, trees: int, name: str) -> Contender:
    sample = ExperimentSample.of(lab)
    forest = sample.forest(sample.affordable_trees(trees))
    return Contender(name, sample, sample.grow(max_depth=0), forest)


@cached
def _boosted(lab: Lab, rounds: int, learning_rate: float, depth: int) -> Contender:
    sample = ExperimentSample.of(lab)
    table = sample.grow(max_depth=0)
    a_round = len(table.class_names) if len(table.class_names) > 2 else 1
    leaves = min(_most_branches(table) ** depth, len(sample.train))
    affordable = min(MOST_BOOSTED_TREES, MOST_BOOSTED_LEAVES // leaves) // a_round
    model = (
        dtcore.GradientBoostingClassifier()
        if sample.classifies
        else dtcore.GradientBoostingRegressor()
    )
    settings = sample.estimator(max_depth=depth).get_params()
    del settings["criterion"]  # its trees always predict numbers
    model.set_params(
        **settings, n_estimators=max(1, min(rounds, affordable)), learning_rate=learning_rate
    )
    return Contender(BOOSTING, sample, table, model.fit(*sample.rows(sample.train)))


def _most_branches(table: Scene) -> int:
    if table.fitted.problem.settings.categorical != "multiway":
        return 2
    return max(2, *(len(column.categories) for column in table.tree.columns))
