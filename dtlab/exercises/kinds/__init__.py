"""Every kind of question, in the order of the course."""

from dtlab.exercises.kinds import (
    bagging,
    boosting,
    choosing,
    gain,
    impurity,
    judging,
    partition,
    reading,
    regression,
)
from dtlab.exercises.question import Exercise, ExerciseKind
from dtlab.exercises.stable_random import StableRandom
from dtlab.lab.cache import cached

_MEASURE, _CHOOSE, _READ, _JUDGE = "Measure", "Choose a split", "Read a tree", "Judge a tree"
_FORESTS, _BOOSTING = "Forests", "Boosting"

_FIRST = {
    kind.name: kind
    for kind in (
        ExerciseKind("gini", "Gini impurity", _MEASURE, "impurity", impurity.gini),
        ExerciseKind("entropy", "Entropy", _MEASURE, "impurity", impurity.entropy),
        ExerciseKind("gini-gain", "Gini gain", _MEASURE, "impurity", gain.gini_gain),
        ExerciseKind(
            "information-gain", "Information gain", _MEASURE, "impurity", gain.information_gain
        ),
        ExerciseKind("gain-ratio", "Gain ratio", _MEASURE, "grow", gain.gain_ratio),
        ExerciseKind(
            "variance", "Variance reduction", _MEASURE, "regression", regression.variance_reduction
        ),
        ExerciseKind("thresholds", "Candidate thresholds", _CHOOSE, "grow", choosing.thresholds),
        ExerciseKind("best-split", "The best split", _CHOOSE, "build", choosing.best_split),
        ExerciseKind("leaf-size", "A limit on leaf size", _CHOOSE, "grow", choosing.leaf_size),
        ExerciseKind("route", "Route a row", _READ, "predict", reading.route),
        ExerciseKind("why-stopped", "Why it stopped", _READ, "grow", reading.why_stopped),
        ExerciseKind(
            "leaf-value", "A leaf's prediction", _READ, "regression", regression.leaf_value
        ),
        ExerciseKind(
            "recall", "Precision and recall", _JUDGE, "predict", judging.precision_or_recall
        ),
        ExerciseKind("best-depth", "A validation curve", _JUDGE, "overfit", judging.best_depth),
        ExerciseKind("weakest-link", "The weakest link", _JUDGE, "prune", judging.weakest_link),
    )
}
_FURTHER = {
    kind.name: kind
    for kind in (
        ExerciseKind("partition", "A tree's partition", _READ, "grow", partition.partition),
        ExerciseKind("bootstrap", "A bootstrap sample", _FORESTS, "forest", bagging.bootstrap),
        ExerciseKind("left-out", "The chance of a miss", _FORESTS, "forest", bagging.left_out),
        ExerciseKind("vote", "Vote or average", _FORESTS, "forest", bagging.vote),
        ExerciseKind("out-of-bag", "An out-of-bag vote", _FORESTS, "forest", bagging.out_of_bag),
        ExerciseKind("adaboost-alpha", "AdaBoost's α", _BOOSTING, "boost", boosting.adaboost_alpha),
        ExerciseKind(
            "adaboost-weights", "AdaBoost's weights", _BOOSTING, "boost", boosting.adaboost_weights
        ),
        ExerciseKind(
            "residual-step", "A residual step", _BOOSTING, "boost", boosting.residual_step
        ),
        ExerciseKind("xgboost-gain", "XGBoost's gain", _BOOSTING, "boost", boosting.xgboost_gain),
    )
}
KINDS = _FIRST | _FURTHER
# Each has its own menu and tally, so that one that a learner has finished stays finished.
FIRST_KINDS, FURTHER_KINDS = list(_FIRST), list(_FURTHER)


def listed_with(kind: str) -> list[str]:
    return FIRST_KINDS if kind in FIRST_KINDS else FURTHER_KINDS


def draw(kind: str, seed: int, variant: int = 0) -> Exercise:
    """The same arguments give the same question in every release."""
    dice = StableRandom(kind, seed, variant)
    while (drawn := KINDS[kind].draw(dice)) is None:
        pass
    return drawn


question = cached(draw)
