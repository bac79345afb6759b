"""The stopping rules."""

import numpy as np

from dtcore.inputs.params import Settings
from dtcore.inputs.statistics import Summary
from dtcore.kernels.arrays import Flags, Floats, Ints
from dtcore.search.choose import NONE, BestSplits
from dtcore.search.gains import ROW_ROUNDING
from dtcore.tree.splits import TIE
from dtcore.tree.stop_reasons import Stop

LEAST_SECOND_ORDER_GAIN = 1e-6  # as in XGBoost


def too_few_to_split(settings: Settings, n_rows: Floats) -> Flags:
    return n_rows < settings.min_samples_split - ROW_ROUNDING


def stop_before_search(settings: Settings, summary: Summary, depth: int) -> Ints:
    """Where several rules hold, the last one here is the reason given."""
    stop = np.zeros(len(summary.n_rows), np.int8)
    stop[too_few_to_split(settings, summary.n_rows)] = Stop.MIN_SAMPLES_SPLIT.value
    if depth == settings.max_depth:
        stop[:] = Stop.MAX_DEPTH.value
    one_class = (summary.value != 0).sum(axis=1) <= 1  # Gini can round down to 0
    stop[(summary.impurity <= 0) & one_class] = Stop.PURE.value
    return stop


def stop_after_search(
    settings: Settings, choice: BestSplits, weight: Floats, share: Floats
) -> Ints:
    """`share` is each node's part of its tree's weight. A gain of 0 is allowed: XOR needs it."""
    stop = np.zeros(len(share), np.int8)
    if settings.min_impurity_decrease:
        too_little = share * choice.gain < settings.min_impurity_decrease * (1 - TIE)
        stop[too_little] = Stop.MIN_IMPURITY_DECREASE.value
    if settings.gamma is not None:
        stop[weight * choice.gain <= LEAST_SECOND_ORDER_GAIN] = Stop.NO_GAIN.value
    barred_by = Stop.MIN_CHILD_WEIGHT if settings.min_child_weight else Stop.MIN_SAMPLES_LEAF
    stop[choice.gain == NONE] = barred_by.value
    stop[~choice.had_candidates] = Stop.IDENTICAL.value
    return stop
