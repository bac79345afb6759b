"""What gradient boosting makes smaller.

The sum of the trees gives each row a *raw score*: its prediction, or log odds. Raw scores and
targets are rows × trees of a round: one column, or one for each of more than two classes.
"""

from abc import ABC, abstractmethod

import numpy as np

from dtcore.inputs.targets import Classes, Task
from dtcore.kernels.arrays import Floats

_RAREST = float(np.finfo(np.float64).eps)  # the share of a class whose rows all weigh 0


class Loss(ABC):
    @abstractmethod
    def start(self, mean: Floats) -> Floats:
        """The raw scores that predict this mean of the targets."""

    @abstractmethod
    def expected(self, raw: Floats) -> Floats:
        """What raw scores predict of the targets. A residual is a target less this."""

    @abstractmethod
    def hessians(self, expected: Floats) -> Floats:
        """How fast each residual changes with its raw score."""

    @abstractmethod
    def of_rows(self, targets: Floats, raw: Floats) -> Floats: ...

    def outputs(self, raw: Floats) -> Floats:
        """Class probabilities, or one column of numbers."""
        return self.expected(raw)


class SquaredError(Loss):
    def start(self, mean: Floats) -> Floats:
        return mean

    def expected(self, raw: Floats) -> Floats:
        return raw

    def hessians(self, expected: Floats) -> Floats:
        return np.ones_like(expected)

    def of_rows(self, targets: Floats, raw: Floats) -> Floats:
        squares: Floats = np.square(targets - raw)[:, 0]
        return squares


class BinaryLogLoss(Loss):
    """The raw score is the log odds of the second class, whose target is 1."""

    def start(self, mean: Floats) -> Floats:
        share = mean.clip(_RAREST, 1 - _RAREST)
        log_odds: Floats = np.log(share / (1 - share))
        return log_odds

    def expected(self, raw: Floats) -> Floats:
        probability: Floats = np.exp(-np.logaddexp(0, -raw))  # 1 / (1 + e^−raw), with no overflow
        return probability

    def hessians(self, expected: Floats) -> Floats:
        return expected * (1 - expected)

    def of_rows(self, targets: Floats, raw: Floats) -> Floats:
        """Twice the log loss, as scikit-learn reports it."""
        deviance: Floats = 2 * np.logaddexp(0, np.where(targets, -raw, raw))[:, 0]
        return deviance

    def outputs(self, raw: Floats) -> Floats:
        return self.expected(np.hstack([-raw, raw]))


class MultinomialLogLoss(Loss):
    """A raw score for each class. A row's target is 1 for its own class and 0 for the others."""

    def start(self, mean: Floats) -> Floats:
        logs = np.log(mean.clip(_RAREST))
        centred: Floats = logs - logs.mean()
        return centred

    def expected(self, raw: Floats) -> Floats:
        return softmax(raw)

    def hessians(self, expected: Floats) -> Floats:
        return expected * (1 - expected)

    def of_rows(self, targets: Floats, raw: Floats) -> Floats:
        losses: Floats = np.logaddexp.reduce(raw, axis=1) - (targets * raw).sum(axis=1)
        return losses


def loss_for(task: Task) -> tuple[Loss, Floats]:
    """A task's loss, and its targets."""
    if not isinstance(task, Classes):
        return SquaredError(), task.y[:, None]
    targets = (task.y[:, None] == np.arange(len(task.classes))).astype(np.float64)
    if len(task.classes) == 2:
        return BinaryLogLoss(), targets[:, 1:]
    return MultinomialLogLoss(), targets


def softmax(raw: Floats) -> Floats:
    odds = np.exp(raw - raw.max(axis=1, keepdims=True))
    shares: Floats = odds / odds.sum(axis=1, keepdims=True)
    return shares
