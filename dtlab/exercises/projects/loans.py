"""Build a loan approval classifier that a bank could use."""

from dtlab.exercises.figures import table as table_figure
from dtlab.exercises.kinds.common import equals, share, step
from dtlab.exercises.projects.goal import Goal, Need, Project, Target
from dtlab.exercises.projects.trials import STOPS, Knobs, table, trial
from dtlab.exercises.question import Exercise, Mistake, Option
from dtlab.views.markup import bold, class_name
from dtlab.views.numbers import percent

_TABLE = "applicants"
_EXPLAINED = Knobs(3)
_APPLICANT = {
    "credit_score": 700,
    "loan_amount": 30000,
    "income": 60000,
    "age": 41,
    "late_payments": 1,
    "employment": "salaried",
    "housing": "rents",
    "purpose": "car",
}
_CHANGES = {"credit_score": 800, "income": 70000, "loan_amount": 22000, "late_payments": 0}


def _baseline() -> Exercise:
    _, target, split = table(_TABLE)
    counts = target.iloc[split.validation].value_counts().sort_index()
    most, total = int(counts.max()), int(counts.sum())
    rows = [[class_name(k, str(name)), str(n)] for k, (name, n) in enumerate(counts.items())]
    return Exercise(
        [
            "A tree has to beat doing nothing. What ",
            bold("accuracy"),
            " would you get on the validation rows by approving everyone?",
        ],
        table_figure(["the bank's decision", "validation rows"], rows),
        "number",
        (most / total,),
        (Mistake("coin", 0.5), Mistake("rarer-class", 1 - most / total)),
        "You would be right whenever the bank approved.",
        [
            step("accuracy = ", share(most, total), equals(most / total)),
            step(f"Judge every tree against {percent(most / total, 1)}, not against 0."),
        ],
    )


def _accurate() -> Target:
    unlimited = trial(_TABLE, Knobs(None))
    return Target(
        _TABLE,
        [
            "Grow a tree that ",
            bold("matches the bank's decisions"),
            " on applicants it has not seen.",
        ],
        (Need("validation accuracy of at least 85%", lambda tree: tree.validation >= 0.85),),
        "Raise max_depth one step at a time, and watch the validation score, not the training one.",
        Knobs(5),
        f"With no limit the tree gets {percent(unlimited.training)} of its training rows right, "
        f"but only {percent(unlimited.validation)} of the new ones.",
    )


def _small() -> Target:
    return Target(
        _TABLE,
        [
            "A loan officer must be able to read the tree. Make it ",
            bold("small"),
            ", at little cost.",
        ],
        (
            Need("at most 8 leaves", lambda tree: tree.leaves <= 8),
            Need("validation accuracy of at least 84%", lambda tree: tree.validation >= 0.84),
        ),
        "Depth alone will not do it. Make every leaf stand on many applicants.",
        Knobs(3, 40),
        "A large min_samples_leaf spends the few leaves on patterns that many applicants share.",
    )


def _cautious() -> Target:
    return Target(
        _TABLE,
        [
            "A wrong approval costs far more than a wrong rejection. Make the tree ",
            bold("cautious"),
            ".",
        ],
        (
            Need("at most 5 wrong approvals in validation", lambda tree: tree.confusion[1][0] <= 5),
            Need(
                "at least 85 right approvals in validation", lambda tree: tree.confusion[0][0] >= 85
            ),
        ),
        "Give the rejected applicants more weight, then let the tree grow deep enough to find "
        "the safe ones.",
        Knobs(5, 1, 4),
        "A class weight trades one kind of error for the other. The most accurate tree is not "
        "always the most useful.",
    )


def _explain() -> Exercise:
    model = trial(_TABLE, _EXPLAINED).model
    options = {name: Option(name, f"{name} = {value}") for name, value in _CHANGES.items()}
    answers = {n: model.explain(_APPLICANT | {n: v}).prediction for n, v in _CHANGES.items()}
    right = tuple(name for name, answer in answers.items() if answer == "approved")
    shown = (*_CHANGES, "employment")
    return Exercise(
        [
            "This tree rejects the applicant shown under it. Which ",
            bold("one change"),
            " gets an approval?",
        ],
        table_figure(["", *shown], [["the applicant", *(str(_APPLICANT[n]) for n in shown)]]),
        "choice",
        right,
        tuple(Mistake("no-effect", name) for name in options if name not in right),
        "Follow the applicant down the tree, and note each threshold on the way.",
        [
            *(step(f"With {options[name].label}: {answer}.") for name, answer in answers.items()),
            step("Nothing changes until a value crosses a threshold on the applicant's path."),
        ],
        tuple(options.values()),
    )


PROJECT = Project(
    "loans",
    "Approve loans",
    "A bank decided 1,000 applications (a generated table, with missing values and some "
    "luck). "
    "Build a tree that can take over.",
    _TABLE,
    (
        Goal("loans-baseline", "Set a baseline", _baseline),
        Goal("loans-accurate", "Make it accurate", _accurate),
        Goal("loans-small", "Make it readable", _small),
        Goal("loans-cautious", "Make it cautious", _cautious),
        Goal("loans-explain", "Explain a rejection", _explain, _EXPLAINED),
    ),
    tuple(STOPS),
)
