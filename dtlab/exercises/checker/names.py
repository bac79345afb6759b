"""Which function is which, by its name."""

from collections.abc import Mapping

from dtlab.exercises.checker.conventions import Function, words_of

_NAMES = {
    "gini": "gini, gini impurity, gini index, gini score",
    "entropy": "entropy, shannon entropy",
    "gain": "gain, information gain, info gain, infogain, gini gain, impurity decrease",
    "thresholds": "thresholds, candidate thresholds, midpoints, split points",
    "split": "split, split rows, split data, split dataset, partition",
    "best_split": "best split, bestsplit, best question, best threshold",
    "majority": "majority, majority class, majority label, majority vote, most common label",
    "grow": "grow, grow tree, build, build tree, fit, fit tree, make tree, train, train tree",
    "predict": "predict, predict one, predict row, predict sample, predict single, classify",
}
LEFT_OUT = "__left_out__"  # in a file's namespace: the names in its statements that failed
_FILLERS = {"my", "calc", "calculate", "compute", "get", "find", "choose", "of", "v", "decision"}


def textbook_name(name: str) -> str | None:
    """`findBestSplit` is "best_split"."""
    words = " ".join(word for word in words_of(name) if word not in _FILLERS)
    return next((ours for ours, known in _NAMES.items() if words in known.split(", ")), None)


def is_model(value: object) -> bool:
    """Whether it is a class in scikit-learn's manner."""
    return isinstance(value, type) and hasattr(value, "fit") and hasattr(value, "predict")


def neighbours(function: Function) -> Mapping[str, object]:
    """All that is defined beside a function: in its file or notebook."""
    return getattr(function, "__globals__", {})


def lacks_setup(function: Function, error: BaseException | None) -> bool:
    """Whether it failed for want of a library, or of a table that its file could not load."""
    left_out = neighbours(function).get(LEFT_OUT)
    is_unset = isinstance(error, NameError) and isinstance(left_out, set) and error.name in left_out
    return is_unset or isinstance(error, ImportError)


def beside(function: Function, wanted: str) -> list[Function]:
    """The learner's other functions of this kind."""
    return [
        each
        for name, each in list(neighbours(function).items())
        if textbook_name(name) == wanted and callable(each) and each is not function
    ]
