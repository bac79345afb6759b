"""Too simple, about right or memorising, judged from the curves."""

from enum import Enum

import numpy as np

from dtlab.topics.overfit.sweep import Sweep
from dtlab.views.markup import Markup, el
from dtlab.views.numbers import score_text

LEAST_MARGIN = 0.02  # a smaller shortfall is not worth a learner's notice


class FitDiagnosis(Enum):
    TOO_SIMPLE = "Too simple"
    ABOUT_RIGHT = "About right"
    MEMORISING = "Memorising"


def judge(sweep: Sweep, setting: tuple[int, int]) -> FitDiagnosis:
    """A setting is about right within a margin of the best: 0.02, or one standard error if more.

    Short of that, it memorises if it fits the training rows better than the best setting does.
    """
    shortfalls = sweep.validation[sweep.best] - sweep.validation[setting]
    standard_error = shortfalls.std(ddof=1) / np.sqrt(sweep.repeats)
    if shortfalls.mean() <= max(LEAST_MARGIN, standard_error):
        return FitDiagnosis.ABOUT_RIGHT
    fits_better = sweep.mean_train[setting] > sweep.mean_train[sweep.best]
    return FitDiagnosis.MEMORISING if fits_better else FitDiagnosis.TOO_SIMPLE


def setting_text(depth: int | None, leaf_size: float) -> str:
    return f"{'no depth limit' if depth is None else f'depth {depth}'} and leaf size {leaf_size}"


def sentence(sweep: Sweep, regression: bool, held_back: bool = False) -> Markup:
    """`held_back` says that some other limit binds every tree of the sweep."""

    def scores(setting: tuple[int, int]) -> tuple[str, str]:
        pair = sweep.mean_train[setting], sweep.mean_validation[setting]
        return score_text(pair[0], regression), score_text(pair[1], regression)

    verdict, largest = judge(sweep, sweep.here), (len(sweep.depths) - 1, 0)
    train, validation = scores(sweep.here)
    said = f"Over {sweep.repeats} shuffles it averages {train} on training rows "
    said += f"and {validation} on new ones. "
    best = setting_text(sweep.depths[sweep.best[0]], sweep.leaf_sizes[sweep.best[1]])
    reaches = f"with {best}, new rows reach {scores(sweep.best)[1]}."
    if verdict is FitDiagnosis.TOO_SIMPLE:
        said += f"It misses part of the pattern: {reaches}"
    elif verdict is FitDiagnosis.MEMORISING:
        said += f"It has learned noise that new rows do not share: {reaches}"
    elif judge(sweep, largest) is FitDiagnosis.MEMORISING:
        train, validation = scores(largest)
        unlimited = setting_text(None, 1) if held_back else "no limits"
        said += f"With {unlimited}, training rises to {train} but new rows get {validation}."
    elif held_back:
        said += f"Under your other limits, even {setting_text(None, 1)} get {scores(largest)[1]}."
    else:
        said += (
            f"This table barely overfits: a tree with no limits still gets {scores(largest)[1]}."
        )
    look = ".pill.good" if verdict is FitDiagnosis.ABOUT_RIGHT else ".pill.bad"
    return [el(look, verdict.value, data_verdict=verdict.name.lower()), " ", said]
