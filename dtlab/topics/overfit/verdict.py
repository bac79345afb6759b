"""Underfitting, about right or overfitting, judged from the curves."""

from enum import Enum

from dtlab.topics.guessing import Guess
from dtlab.topics.overfit.sweep import Setting, Sweep
from dtlab.views.markup import Markup, el, invitation
from dtlab.views.numbers import performance_phrase

GUESS = Guess(
    "no-limit",
    {
        "better": "Better than any smaller tree",
        "same": "About as well as the best smaller tree",
        "worse": "Worse than a smaller tree",
    },
)
QUESTION = "How will a tree with no depth limit do on the {} rows?"
WIDE_GAP = 0.1  # of `Sweep.unit`, between the training and the held-out error


class FitDiagnosis(Enum):
    TOO_SIMPLE = "Too simple"
    ABOUT_RIGHT = "About right"
    MEMORISING = "Memorising"


def best_larger(sweep: Sweep, setting: Setting) -> Setting:
    """The best of the trees that are at least as deep, with leaves at least as small."""
    return sweep.best_of(slice(setting[0], None), slice(setting[1] + 1))


def best_smaller(sweep: Sweep, setting: Setting) -> Setting:
    return sweep.best_of(slice(setting[0] + 1), slice(setting[1], None))


def judge(sweep: Sweep, setting: Setting) -> FitDiagnosis:
    """Sets the best larger tree against the best smaller one.

    As a tree grows, the first can only get worse and the second only better. So along either
    slider the verdicts come in order, however the curve wobbles.
    """
    errors = sweep.mean_validation
    lead = errors[best_smaller(sweep, setting)] - errors[best_larger(sweep, setting)]
    if abs(lead) <= sweep.margin:
        return FitDiagnosis.ABOUT_RIGHT
    return FitDiagnosis.TOO_SIMPLE if lead > 0 else FitDiagnosis.MEMORISING


def setting_text(depth: int | None, leaf_size: float) -> str:
    return f"{depth_text(depth)} and leaf size {leaf_size}"


def depth_text(depth: int | None) -> str:
    return "no depth limit" if depth is None else f"depth {depth}"


def named(sweep: Sweep, setting: Setting) -> str:
    return setting_text(sweep.depths[setting[0]], sweep.leaf_sizes[setting[1]])


def sentence(sweep: Sweep, held_back: bool = False, hint: bool = True) -> Markup:
    """`held_back` says that some other limit binds every tree. With no `hint`, it tells of none."""
    verdict = judge(sweep, sweep.here)
    train = performance_phrase(sweep.mean_train[sweep.here], sweep.regression)
    validation = sweep.text(sweep.mean_validation[sweep.here])
    said = f"Averaged over {sweep.repeats} shuffles of the rows"
    if sweep.repeats == 1:
        said = "With the rows split as you gave them"
    said += f", it {train} in training and {validation} on {_held_out(sweep)}. "
    advice = _advice(sweep, held_back) if hint else invitation("Guess below, or move the sliders.")
    limit = ""
    if not sweep.is_whole:
        limit = (
            f" Only trees down to depth {sweep.depths[-1]} are compared: sharing the rows with "
            "missing values any further is too much work."
        )
    look = ".pill.good" if verdict is FitDiagnosis.ABOUT_RIGHT else ".pill.bad"
    return [el(look, verdict.value, data_verdict=verdict.name.lower()), " ", said, advice, limit]


def _held_out(sweep: Sweep) -> str:
    return "the test rows" if sweep.held_out_name == "test" else sweep.held_out_name


def _advice(sweep: Sweep, held_back: bool) -> str:
    def score(setting: Setting) -> str:
        return sweep.text(sweep.mean_validation[setting])

    reaches = "brings it down to" if sweep.regression else "reaches"
    verdict, largest = judge(sweep, sweep.here), (len(sweep.depths) - 1, 0)
    if verdict is FitDiagnosis.TOO_SIMPLE:
        better = best_larger(sweep, sweep.here)
        return (
            "It misses part of the pattern, which is underfitting: a larger tree, with "
            f"{named(sweep, better)}, {reaches} {score(better)}."
        )
    if verdict is FitDiagnosis.MEMORISING:
        better = best_smaller(sweep, sweep.here)
        return (
            "It has learned noise, which is overfitting: a smaller tree, with "
            f"{named(sweep, better)}, {reaches} {score(better)}."
        )
    if not sweep.is_whole:
        return f"The largest tree tried gets {score(largest)}."
    if judge(sweep, largest) is FitDiagnosis.MEMORISING:
        unlimited = setting_text(None, 1) if held_back else "no limits"
        train = sweep.text(sweep.mean_train[largest])
        if sweep.regression:
            rises = f"rises to {score(largest)} on {_held_out(sweep)}"
            return f"With {unlimited}, it falls to {train} in training but {rises}."
        held_out = f"{_held_out(sweep)} only {score(largest)}"
        return f"With {unlimited}, training reaches {train} but {held_out}."
    if held_back:
        return f"Under your other limits, even {setting_text(None, 1)} get {score(largest)}."
    if sweep.mean_validation[largest] - sweep.mean_train[largest] > WIDE_GAP * sweep.unit:
        return f"No smaller tree does clearly better than one with no limits, at {score(largest)}."
    return f"This table barely overfits: a tree with no limits still gets {score(largest)}."


def guess_result(sweep: Sweep, made: str) -> Markup:
    """Sets the tree with no depth limit against those that a limit holds back."""
    size = sweep.here[1]
    whole = len(sweep.depths) - 1, size
    smaller = int((sweep.mean_train[:, size] > sweep.mean_train[whole] + 1e-12 * sweep.unit).sum())
    rival = sweep.best_of(slice(max(1, smaller)), slice(size, size + 1))
    its, rivals = sweep.mean_validation[whole], sweep.mean_validation[rival]
    truth = "same" if abs(its - rivals) <= sweep.margin else "better" if its < rivals else "worse"
    scores = "averages" if sweep.repeats > 1 else "has" if sweep.regression else "scores"
    measure = "a mean squared error of " if sweep.regression else ""
    said = (
        f"With no depth limit, the tree {scores} {measure}{sweep.text(its)} on {_held_out(sweep)}. "
        f"The best smaller tree, at {depth_text(sweep.depths[rival[0]])}, "
        f"{scores} {sweep.text(rivals)}."
    )
    return [el("p", GUESS.verdict(made, truth)), el("p", said)]
