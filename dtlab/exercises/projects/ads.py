"""Read a tree's rules to recover the policy behind the ads table."""

import numpy as np

from dtcore.tree.questions import number_text
from dtlab.exercises.figures import table as table_figure
from dtlab.exercises.kinds.common import step
from dtlab.exercises.projects.goal import Goal, Need, Project, Target
from dtlab.exercises.projects.trials import Knobs, table, trial
from dtlab.exercises.question import Exercise, Mistake, Option
from dtlab.views.markup import bold
from dtlab.views.numbers import count_of, percent

_TABLE = "ads"
_EXACT = Knobs(3)
_PAIRS = (
    ("ctr", "https"),
    ("https", "prior_violations"),
    ("domain_age", "prior_violations"),
    ("quality_score", "https"),
)
# Each is named for the mistake behind it, and is run on the table to find which one holds.
_POLICIES = {
    "and-for-or": "domain_age > 10 and quality_score > 6 and ctr > 0.04",
    "test-dropped": "domain_age > 10 or quality_score > 6",
    "policy": "domain_age > 10 or (quality_score > 6 and ctr > 0.04)",
    "or-for-and": "domain_age > 10 or quality_score > 6 or ctr > 0.04",
}


def _exact() -> Target:
    return Target(
        _TABLE,
        ["Grow a tree that ", bold("explains every decision"), "."],
        (
            Need("training accuracy of 100%", lambda tree: tree.training == 1),
            Need("validation accuracy of 100%", lambda tree: tree.validation == 1),
        ),
        "Raise the depth one step at a time. Keep min_samples_leaf low: one of the rules "
        "is rarely used.",
        _EXACT,
        f"It stops by itself at {trial(_TABLE, _EXACT).leaves} pure leaves, and makes no mistake "
        "on new adverts. That points to a real rule, not to memorising.",
    )


def _ignored() -> Exercise:
    columns = table(_TABLE).features.columns
    importance = dict(zip(columns, trial(_TABLE, _EXACT).model.feature_importances_, strict=True))
    unused = {"+".join(pair): not any(importance[name] for name in pair) for pair in _PAIRS}
    return Exercise(
        [
            "The reviewers saw five facts about each advert. Which two did they ",
            bold("ignore"),
            "?",
        ],
        table_figure([], [["the five facts", *columns]]),
        "choice",
        tuple(key for key in unused if unused[key]),
        tuple(Mistake("column-used", key) for key in unused if not unused[key]),
        "The tree is perfect without ever asking about them.",
        [
            step("Each column's share of the impurity that the tree removes:"),
            *(step(f"{name}: ", bold(percent(part))) for name, part in importance.items()),
        ],
        tuple(Option(key, key.replace("+", " and ")) for key in unused),
    )


def _free_pass() -> Exercise:
    threshold = float(trial(_TABLE, _EXACT).model.tree_.splits.threshold[0])
    return Exercise(
        [
            "Some adverts pass whatever their quality. What is the ",
            bold("youngest domain"),
            ", in whole years, that gets this free pass?",
        ],
        "",
        "number",
        (threshold + 0.5,),
        (Mistake("below-threshold", threshold - 0.5), Mistake("threshold-itself", threshold)),
        "Find the leaf that is reached after a single question.",
        step(
            f"Above {number_text(threshold)} the root goes straight to “approved”. The first "
            "whole age above it is ",
            bold(number_text(threshold + 0.5)),
            ".",
        ),
    )


def _policy() -> Exercise:
    features, target, _ = table(_TABLE)
    approved = target == "approved"
    errors = {
        key: int((np.asarray(features.eval(rule)) != approved).sum())
        for key, rule in _POLICIES.items()
    }
    rules = trial(_TABLE, _EXACT).model.rules()
    return Exercise(
        ["Put the rules together. An advert is ", bold("approved if"), " …"],
        table_figure(["the tree's rules"], [[rule.replace("<=", "≤")] for rule in rules["rule"]]),
        "choice",
        tuple(key for key in errors if not errors[key]),
        tuple(Mistake(key, key) for key in errors if errors[key]),
        "Take only the leaves that approve. Join the tests on one path with “and”, and the "
        "paths with “or”.",
        [
            step(f"Run on all {len(target)} adverts:"),
            *(
                step(f"{rule}: ", bold(count_of(errors[key], "error")))
                for key, rule in _POLICIES.items()
            ),
        ],
        tuple(Option(key, rule) for key, rule in _POLICIES.items()),
    )


PROJECT = Project(
    "ads",
    "Recover a policy",
    "500 generated adverts were approved or rejected by a rule that nobody wrote down. Find it.",
    _TABLE,
    (
        Goal("ads-exact", "Fit every decision", _exact),
        Goal("ads-ignored", "Find what was ignored", _ignored, _EXACT, after="ads-exact"),
        Goal("ads-free-pass", "Find the free pass", _free_pass, _EXACT, after="ads-exact"),
        Goal("ads-policy", "State the policy", _policy, _EXACT, after="ads-exact"),
    ),
)
