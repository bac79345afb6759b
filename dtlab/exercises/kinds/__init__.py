"""Every kind of question, in the order of the course."""

from dtlab.cache import cached
from dtlab.exercises.dice import Dice
from dtlab.exercises.kinds import choosing, gain, impurity, judging, reading, regression
from dtlab.exercises.question import Kind, Question

_MEASURE, _CHOOSE, _READ, _JUDGE = "Measure", "Choose a split", "Read a tree", "Judge a tree"

KINDS = {
    kind.name: kind
    for kind in (
        Kind("gini", "Gini impurity", _MEASURE, "impurity", impurity.gini),
        Kind("entropy", "Entropy", _MEASURE, "impurity", impurity.entropy),
        Kind("gini-gain", "Gini gain", _MEASURE, "impurity", gain.gini_gain),
        Kind("information-gain", "Information gain", _MEASURE, "impurity", gain.information_gain),
        Kind("gain-ratio", "Gain ratio", _MEASURE, "grow", gain.gain_ratio),
        Kind(
            "variance", "Variance reduction", _MEASURE, "regression", regression.variance_reduction
        ),
        Kind("thresholds", "Candidate thresholds", _CHOOSE, "grow", choosing.thresholds),
        Kind("best-split", "The best split", _CHOOSE, "build", choosing.best_split),
        Kind("leaf-size", "A limit on leaf size", _CHOOSE, "grow", choosing.leaf_size),
        Kind("route", "Route a row", _READ, "predict", reading.route),
        Kind("why-stopped", "Why it stopped", _READ, "grow", reading.why_stopped),
        Kind("leaf-value", "A leaf's prediction", _READ, "regression", regression.leaf_value),
        Kind("recall", "Precision and recall", _JUDGE, "predict", judging.precision_or_recall),
        Kind("best-depth", "A validation curve", _JUDGE, "overfit", judging.best_depth),
        Kind("weakest-link", "The weakest link", _JUDGE, "prune", judging.weakest_link),
    )
}


def draw(kind: str, seed: int, variant: int = 0) -> Question:
    """The same arguments give the same question in every release."""
    dice = Dice(kind, seed, variant)
    while (drawn := KINDS[kind].draw(dice)) is None:
        pass
    return drawn


question = cached(draw)
