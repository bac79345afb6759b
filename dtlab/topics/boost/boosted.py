"""A boosted model, and its errors as the rounds go by."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

import dtcore
from dtcore.fitted import Fitted
from dtcore.kernels.arrays import Flags, Floats, Ints
from dtcore.metrics import losses
from dtcore.models.adaboost import NoBetterThanChanceError
from dtcore.models.boosting import Boosting
from dtcore.models.ensemble import Ensemble
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.lab.settings import MODEL
from dtlab.topics.errors import error_text
from dtlab.topics.sample import ExperimentSample
from dtlab.topics.topic import UnsuitableError
from dtlab.views import labels
from dtlab.views.cards import asked

ADABOOST, GRADIENT, XGBOOST = "adaboost", "gradient", "xgboost"
ROUNDS, ROUNDS_BY_HAND = 100, 8
PATIENCE = 10  # rounds with no new lowest validation error, after which early stopping stops
MOST_TREES = 600  # a round has a tree for each of more than two classes
MOST_ROWS = 1000
MOST_BY_HAND = 14  # training rows that AdaBoost shows one by one


class Recipe(NamedTuple):
    """The page's own settings."""

    method: str
    learning_rate: float
    reg_lambda: float = 0.0
    gamma: float = 0.0
    subsample: float = 1.0
    most_rounds: int = ROUNDS


@dataclass(frozen=True, eq=False)
class Boosted:
    """Errors are indexed by round. Round 0 is the start, where AdaBoost has no answer yet."""

    recipe: Recipe
    sample: ExperimentSample
    table: Scene  # for its rows, and for the columns worth plotting
    model: Ensemble

    @property
    def n_rounds(self) -> int:
        return self.model.n_estimators_

    @property
    def by_hand(self) -> bool:
        return _by_hand(self.sample, self.recipe)

    @cached_property
    def members(self) -> list[Fitted]:
        return list(self.model.members())

    def trees_of(self, number: int) -> list[Fitted]:
        """One round's tree, or its tree for each class."""
        each = len(self.members) // self.n_rounds
        return self.members[(number - 1) * each : number * each]

    @cached_property
    def training(self) -> Floats:
        return staged_errors(self.model, self.table, self.sample.train)

    @cached_property
    def validation(self) -> Floats:
        """Empty if no rows are held out."""
        return staged_errors(self.model, self.table, self.sample.validation)

    @property
    def forest(self) -> Floats:
        """The validation error of a random forest, as its trees are added."""
        lab = self.sample.lab.but(max_depth=None, max_features="sqrt")
        return _forest_errors(lab)[: self.n_rounds + 1]

    def best_round(self, upto: int) -> int:
        """The first with the lowest validation error."""
        return 1 + int(self.validation[1 : upto + 1].argmin())

    @cached_property
    def early_stop(self) -> int | None:
        """The round after which early stopping would stop, if it would."""
        rounds = range(1, len(self.validation))
        return next((each for each in rounds if each - self.best_round(each) >= PATIENCE), None)

    def drawn(self, number: int) -> Flags:
        """Which training rows a round's trees were grown on."""
        return np.asarray(self.trees_of(number)[0].problem.weights[0] > 0)

    def text(self, error: float) -> str:
        return error_text(self.table, error)

    def row_number(self, row: int) -> int:
        """Counted from 1, as in the table."""
        return int(self.sample.source[row]) + 1


@cached
def boosted(lab: Lab, recipe: Recipe) -> Boosted:
    sample = ExperimentSample.of(lab, MOST_ROWS)
    if recipe.method == ADABOOST and not sample.classifies:
        raise UnsuitableError(
            "AdaBoost is for classes, and this table's target is a number. Choose gradient "
            "boosting above, or another table.",
            "ten_points",
        )
    table = sample.grow(max_depth=3, max_features=None)
    model = _unfitted(recipe.method, sample.classifies)
    trees = len(table.class_names) if len(table.class_names) > 2 else 1
    rounds = ROUNDS if recipe.method == ADABOOST else int(np.clip(MOST_TREES // trees, 1, ROUNDS))
    wanted = sample.estimator().get_params() | recipe._asdict()
    rounds = ROUNDS_BY_HAND if _by_hand(sample, recipe) else rounds
    wanted["n_estimators"] = min(rounds, recipe.most_rounds)
    model.set_params(**{name: wanted[name] for name in model.get_params() if name in wanted})
    try:
        model.fit(*sample.rows(sample.train))
    except NoBetterThanChanceError as error:
        raise UnsuitableError(
            "At this depth the first tree is no better than a guess, so AdaBoost has nothing to "
            "build on. Allow deeper trees, or use another table.",
            "ten_points",
        ) from error
    return Boosted(recipe, sample, table, model)


def unused_settings(method: str) -> set[str]:
    """Those of a tree's settings that this method does not take."""
    return {*MODEL} - {*_unfitted(method, classifies=True).get_params()}


def _by_hand(sample: ExperimentSample, recipe: Recipe) -> bool:
    return recipe.method == ADABOOST and len(sample.train) <= MOST_BY_HAND


def _unfitted(method: str, classifies: bool) -> Ensemble:
    if method == ADABOOST:
        return dtcore.AdaBoostClassifier()
    if method == XGBOOST:
        return dtcore.NewtonBoostingClassifier() if classifies else dtcore.NewtonBoostingRegressor()
    return dtcore.GradientBoostingClassifier() if classifies else dtcore.GradientBoostingRegressor()


@cached
def _forest_errors(lab: Lab) -> Floats:
    sample = ExperimentSample.of(lab, MOST_ROWS)
    if not len(sample.validation):
        return np.empty(0)
    kind = dtcore.RandomForestClassifier if sample.classifies else dtcore.RandomForestRegressor
    forest = kind(ROUNDS, **sample.estimator().get_params()).fit(*sample.rows(sample.train))
    return staged_errors(forest, sample.grow(max_depth=0), sample.validation)


def staged_errors(model: Ensemble, table: Scene, rows: Ints) -> Floats:
    """The share of rows wrong, or the mean squared error: at the start, then after each stage."""
    if not len(rows):
        return np.empty(0)
    truth, regression = table.truth(rows), not table.class_names

    def error(outputs: Floats) -> float:
        return float(losses(truth, model.decide(outputs), regression).mean())

    start = (
        error(model.loss_.outputs(model.start_[None])) if isinstance(model, Boosting) else np.nan
    )
    return np.array([start, *map(error, model.stages(table.values[:, rows]))])


def first_question(fitted: Fitted) -> str:
    """The root's question in words; "" if the tree is one leaf."""
    questions = asked(Scene.of(fitted), np.zeros(1, np.intp))
    return "".join(labels.words(*questions[0]).test) if questions else ""


def asks(fitted: Fitted) -> str:
    """Completes "The tree …"."""
    if not (question := first_question(fitted)):
        return "asks nothing"
    return f"{'first asks' if fitted.tree.height > 1 else 'asks'} “{question}”"
