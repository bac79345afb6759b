"""Predict who survived the Titanic, and open the test rows once."""

import math

import pandas as pd

from dtlab.exercises.figures import table as table_figure
from dtlab.exercises.kinds.common import equals, step
from dtlab.exercises.projects.goal import Goal, Need, Project, Target
from dtlab.exercises.projects.trials import Knobs, Trial, table, trial
from dtlab.exercises.question import Exercise, Mistake, Option
from dtlab.views.markup import Markup, bold, class_name, fraction
from dtlab.views.numbers import fixed, percent

_TABLE = "titanic"
_ONE_QUESTION = Knobs(1)


def _rule() -> Exercise:
    features, target, split = table(_TABLE)
    rows = split.validation
    counts = pd.crosstab(features["sex"].iloc[rows], target.iloc[rows])
    (women_died, women_lived), (men_died, men_lived) = counts.to_numpy().tolist()
    right = trial(_TABLE, _ONE_QUESTION).validation
    return Exercise(
        [
            "A tree with one question says that women survived and men died. What is its ",
            bold("accuracy"),
            " on the validation rows in the table?",
        ],
        table_figure(
            ["validation rows", class_name(0, "died"), class_name(1, "survived")],
            [[str(sex), *map(str, line)] for sex, line in counts.iterrows()],
        ),
        "number",
        (right,),
        (
            Mistake("rarer-class", 1 - right),
            Mistake("one-branch", women_lived / (women_lived + women_died)),
            Mistake("one-branch", men_died / (men_died + men_lived)),
        ),
        "The rule is right about the women who survived and the men who died.",
        [
            step(
                "accuracy = ",
                fraction(f"{women_lived} + {men_died}", str(len(rows))),
                equals(right),
            ),
            step("A bigger tree must beat that to earn its leaves."),
        ],
    )


def _memorise() -> Target:
    full, rule = trial(_TABLE, Knobs(None)), trial(_TABLE, _ONE_QUESTION)
    return Target(
        _TABLE,
        ["First do it wrong: make the tree ", bold("memorise"), " its passengers."],
        (Need("training accuracy of at least 95%", lambda tree: tree.training >= 0.95),),
        "Take every limit off.",
        Knobs(None),
        f"With {full.leaves} leaves it scores {percent(full.validation, 1)} in validation. "
        f"One question scored {percent(rule.validation, 1)}.",
    )


def _beats_rule() -> Need:
    bar = trial(_TABLE, _ONE_QUESTION).validation
    return Need(f"validation accuracy above {percent(bar, 1)}", lambda tree: tree.validation > bar)


def _tune() -> Target:
    return Target(
        _TABLE,
        ["Now find a tree that ", bold("beats the one question"), "."],
        (_beats_rule(),),
        "Few do. Try each depth from 2 to 5.",
        Knobs(3),
        "The lead is tiny, and you picked the tree by looking at these very rows. "
        "It may be luck, which is what the test rows are for.",
    )


def _commit() -> Target:
    return Target(
        _TABLE,
        ["Choose your final tree and ", bold("open the test rows"), ". You get one look."],
        (_beats_rule(),),
        "Among trees that validate about equally well, take the smallest.",
        Knobs(3),
        "Tuning any further would turn the test rows into more validation rows.",
        unseals=True,
    )


def unsealed(tree: Trial) -> Markup:
    """The committed tree's test score, with what luck alone could do to it."""
    score, n_rows = tree.test_accuracy(), len(tree.table.split.test)
    luck = 2 * math.sqrt(score * (1 - score) / n_rows)
    rule = trial(_TABLE, _ONE_QUESTION).test_accuracy()
    return [
        f"On the {n_rows} sealed passengers this tree scores ",
        bold(percent(score, 1)),
        f", give or take {fixed(100 * luck, 0)} points (two standard errors). ",
        f"The one question scores {percent(rule, 1)}.",
    ]


def _report() -> Exercise:
    return Exercise(
        ["Someone asks how well your tree predicts. Which score do you ", bold("report"), "?"],
        "",
        "choice",
        ("test",),
        (Mistake("report-training", "training"), Mistake("report-validation", "validation")),
        "Which rows had no say in what the tree looks like?",
        step(
            "Report the ",
            bold("test"),
            " score, be it high or low. Only those rows had no say in the tree.",
        ),
        tuple(Option(part, f"{part} accuracy") for part in ("training", "validation", "test")),
    )


PROJECT = Project(
    "titanic",
    "Survive the Titanic",
    "Predict who survived among 1,309 real passengers. A fifth of them stay sealed until you "
    "commit to a tree.",
    _TABLE,
    (
        Goal("titanic-rule", "Score one question", _rule, _ONE_QUESTION),
        Goal("titanic-memorise", "Overfit on purpose", _memorise),
        Goal("titanic-tune", "Beat the rule", _tune),
        Goal("titanic-commit", "Open the test rows", _commit, after="titanic-tune"),
        Goal("titanic-report", "Report honestly", _report, after="titanic-commit"),
    ),
)
