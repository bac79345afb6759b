"""A forest, and everything measured as its trees are added."""

from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np

from dtcore.kernels.arrays import Floats, Ints
from dtcore.metrics import losses
from dtcore.models.forest import Forest
from dtcore.tree.structure import likeliest
from dtlab.lab.cache import cached
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.topics.errors import row_errors
from dtlab.topics.sample import ExperimentSample
from dtlab.views.numbers import percent, squared_error_text

TREES = 50  # unless a link asks for another number; up to here, each tree has a step of its own


@dataclass(frozen=True, eq=False)
class Grown:
    """An error is the share of rows that are wrong or, for numbers, the mean squared error."""

    sample: ExperimentSample
    single: Scene  # one tree on all the training rows, free to ask about every column
    forest: Forest
    outputs: Floats  # trees × judged rows × classes

    @property
    def size(self) -> int:
        return len(self.outputs)

    @cached_property
    def steps(self) -> list[int]:
        """How many trees the forest has at each step."""
        usual = (*range(TREES), *range(TREES, 100, 10), *range(100, self.size, 50))
        return [*(trees for trees in usual if trees < self.size), self.size]

    @cached_property
    def drawn(self) -> Ints:
        """Trees × training rows: how often each was drawn."""
        return np.array([self.forest.bootstrap_counts(number) for number in range(self.size)])

    @cached_property
    def alone(self) -> Floats:
        """Each tree's error on the judged rows."""
        return self._errors(self.outputs)

    @cached_property
    def together(self) -> Floats:
        """The error of the first tree, the first two, and so on."""
        return self._errors(np.array(running_mean(self.outputs)))

    @cached_property
    def out_of_bag(self) -> Floats:
        """The same on training rows, each judged by the trees that left it out; or NaN."""
        return self.forest.staged_oob_errors()

    def _errors(self, outputs: Floats) -> Floats:
        return np.array([self._error(output, self.sample.judged) for output in outputs])

    def _error(self, output: Floats, rows: Ints) -> float:
        regression = not self.single.class_names
        answers = output[:, 0] if regression else likeliest(output)
        return float(losses(self.single.y[rows], answers, regression).mean())

    @cached_property
    def single_error(self) -> float:
        return float(row_errors(self.single, self.sample.judged).mean())

    def text(self, error: float, decimals: int = 0) -> str:
        return percent(error, decimals) if self.sample.classifies else squared_error_text(error)

    @property
    def by_dispute(self) -> Ints:
        """Positions among the judged rows, starting where the trees differ most."""
        return np.argsort(-self.outputs.var(axis=0).sum(axis=1), kind="stable")

    @property
    def opening_row(self) -> int:
        """The most disputed row on which the forest corrects its first tree, if there is one."""
        order = self.by_dispute
        if self.single.class_names:
            y = self.single.y[self.sample.judged]
            saved = (likeliest(self.outputs[0]) != y) & (likeliest(self.outputs.mean(axis=0)) == y)
            order = order[np.argsort(~saved[order], kind="stable")]
        return int(order[0])


@cached
def grown(lab: Lab, trees: int = TREES) -> Grown:
    sample = ExperimentSample.of(lab)
    return _plant(sample, sample.grow(max_features=None), sample.affordable_trees(trees))


@cached
def rival(lab: Lab, trees: int, offered: int) -> Grown:
    """A forest on the same samples, with this many columns on offer."""
    own = grown(lab, trees)
    return _plant(own.sample, own.single, own.size, max_features=offered)


def _plant(sample: ExperimentSample, single: Scene, trees: int, **settings: int) -> Grown:
    forest = sample.forest(trees, **settings)
    outputs = np.array(list(forest.each_output(single.values[:, sample.judged])))
    return Grown(sample, single, forest, outputs)


def running_mean(outputs: Floats) -> list[Floats]:
    """What the first tree says, the first two, and so on."""
    return [total / count for count, total in enumerate(accumulate(outputs), 1)]


def n_offered(forest: Forest) -> int:
    """How many columns a node may choose among."""
    return forest.problem_.settings.max_features or forest.n_features_in_


def disagreement(found: Grown) -> float:
    """How often two trees give a row different classes; for numbers, their mean distance."""
    answers = np.array(
        [likeliest(o) if found.single.class_names else o[:, 0] for o in found.outputs]
    )
    apart = (np.abs(answers[:k] - answers[k]) for k in range(1, found.size))
    if found.single.class_names:
        apart = (distance > 0 for distance in apart)
    return float(np.concatenate([distance.mean(axis=1) for distance in apart]).mean())
