"""How good some predictions are."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from dtcore.inputs.cells import spelled_like
from dtcore.inputs.features import sorted_categories
from dtcore.inputs.targets import read_numbers, read_target, read_weights
from dtcore.kernels.arrays import Array, Floats


def losses(y: Array, predicted: Array, regression: bool) -> Floats:
    """For each row: its squared error, or 1 for the wrong class and 0 for the right one."""
    loss: Floats = (y - predicted) ** 2 if regression else (y != predicted).astype(np.float64)
    return loss


def as_predicted(y: Array, classes: Array) -> Array:
    """True classes spelled as a model's are, if only one side was loaded as text."""
    alike = isinstance(y[0], str) == isinstance(classes[0], str)
    return y if alike else spelled_like(y, classes)


def accuracy(y: Any, predicted: Any, sample_weight: Any = None) -> float:
    """The share of rows that are right."""
    said, truth = np.asarray(predicted), read_target(y, len(predicted))
    return _mean(as_predicted(truth, said) == said, sample_weight)


def confusion_matrix(y: Any, predicted: Any, classes: Any = ()) -> pd.DataFrame:
    """Rows counted by true class (down) and predicted class (across).

    `classes` are listed even if no row has them.
    """
    count = len(predicted)
    known = np.concatenate([np.asarray(predicted, object), np.asarray(classes, object)])
    parts = as_predicted(read_target(y, count), known), predicted, classes
    names, codes = sorted_categories(np.concatenate([np.asarray(part, object) for part in parts]))
    cells = np.bincount(
        codes[:count] * len(names) + codes[count : 2 * count], None, len(names) ** 2
    )
    return pd.DataFrame(
        cells.reshape(len(names), len(names)),
        index=pd.Index(names.tolist(), name="true"),
        columns=pd.Index(names.tolist(), name="predicted"),
    )


def class_report(y: Any, predicted: Any, classes: Any = ()) -> pd.DataFrame:
    """Precision, recall, F1 and support of each class. A ratio of no rows to no rows is NaN."""
    matrix = confusion_matrix(y, predicted, classes)
    cells = matrix.to_numpy()
    right, said, present = cells.diagonal(), cells.sum(axis=0), cells.sum(axis=1)
    with np.errstate(invalid="ignore"):
        report = {
            "precision": right / said,
            "recall": right / present,
            "f1": 2 * right / (said + present),
            "support": present,
        }
    return pd.DataFrame(report, index=matrix.index.rename("class"))


class RocCurve(NamedTuple):
    """A point for each threshold, from the highest. A row is called positive if it reaches it."""

    false_positive_rate: Floats
    true_positive_rate: Floats
    thresholds: Floats  # the first is infinite, so that the curve starts at (0, 0)

    @property
    def area(self) -> float:
        """The chance that a positive row scores above a negative one. A tie counts as a half."""
        return float(np.trapezoid(self.true_positive_rate, self.false_positive_rate))


def roc_curve(y: Any, scores: Any, pos_label: Any) -> RocCurve:
    """How the class `pos_label` is told from the rest by its `scores`, such as probabilities."""
    scores = read_numbers(scores, len(scores))
    is_positive = read_target(y, len(scores)) == pos_label
    if is_positive.all() or not is_positive.any():
        raise ValueError(f"An ROC curve needs rows both with the class {pos_label!r} and without.")
    negated, rank = np.unique(-scores, return_inverse=True)

    def share_reached(rows: Array) -> Floats:
        reached = np.bincount(rank[rows], minlength=len(negated)).cumsum()
        return np.concatenate([[0.0], reached / reached[-1]])

    thresholds = np.concatenate([[np.inf], -negated])
    return RocCurve(share_reached(~is_positive), share_reached(is_positive), thresholds)


def mean_squared_error(y: Any, predicted: Any, sample_weight: Any = None) -> float:
    errors = read_numbers(y, len(predicted)) - np.asarray(predicted, np.float64)
    return _mean(errors**2, sample_weight)


def rmse(y: Any, predicted: Any, sample_weight: Any = None) -> float:
    """The root of the mean squared error, in the target's own unit."""
    return float(np.sqrt(mean_squared_error(y, predicted, sample_weight)))


def r2(y: Any, predicted: Any, sample_weight: Any = None) -> float:
    """The share of the target's variance that the predictions account for."""
    error = mean_squared_error(y, predicted, sample_weight)
    return float(explained(error, spread(read_numbers(y, len(predicted)), sample_weight)))


def spread(y: Floats, sample_weight: Any = None) -> float:
    """The variance; exactly 0 for a constant."""
    offsets = y - y[0]
    return _mean((offsets - _mean(offsets, sample_weight)) ** 2, sample_weight)


def explained(error: Floats | float, variance: Floats | float) -> Floats:
    """R² from a mean squared error. Of a constant target it is 1 if exactly right, or else 0."""
    varies = np.greater(variance, 0)
    return np.where(varies, 1 - error / np.where(varies, variance, 1), np.equal(error, 0))


def _mean(per_row: Array, sample_weight: Any) -> float:
    return float(np.average(per_row, weights=read_weights(sample_weight, len(per_row))))
