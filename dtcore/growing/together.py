"""Many trees on one table, grown in one pass: the folds of a curve, or a forest."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from dtcore.growing.grow import grow
from dtcore.inputs.features import Features
from dtcore.kernels.arrays import Flags
from dtcore.search.problem import Problem
from dtcore.tree.routing import Visits
from dtcore.tree.structure import Tree

# A batch is as many trees as keep within both of these, so memory is bounded.
BATCH_ROWS = 100_000  # trees × rows
BATCH_VALUES = 2_000_000  # trees × rows × columns


def grow_together(problems: Iterable[Problem]) -> Iterator[tuple[Problem, Tree]]:
    """Grow single-tree problems in order, in batches. Each batch is one Tree of many roots.

    Neighbours share a batch if they differ only in weights, `min_samples_leaf` and stream.
    """
    batch: list[Problem] = []
    for problem in problems:
        if batch and not _fits(problem, batch):
            yield _grow_batch(batch)
            batch = []
        batch.append(problem)
    if batch:
        yield _grow_batch(batch)


def at_roots(used: Flags) -> Visits:
    """Rows about to walk down several trees. `used` is trees × rows."""
    roots, rows = used.nonzero()
    return Visits(rows, roots, None)


def batch_size(features: Features) -> int:
    return max(1, min(BATCH_ROWS // features.n_rows, BATCH_VALUES // features.values.size))


def _fits(problem: Problem, batch: list[Problem]) -> bool:
    settings = batch[0].settings
    alike = replace(problem.settings, min_samples_leaf=settings.min_samples_leaf) == settings
    alike &= problem.criterion == batch[0].criterion
    return alike and len(batch) < batch_size(problem.features)


def _grow_batch(batch: list[Problem]) -> tuple[Problem, Tree]:
    joined = replace(
        batch[0],
        weights=np.concatenate([problem.weights for problem in batch]),
        min_samples_leaf=np.concatenate([problem.min_samples_leaf for problem in batch]),
        streams=sum((problem.streams or (0,) for problem in batch), ()),
    )
    return joined, grow(joined)
