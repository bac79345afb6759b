import hashlib
import json
from itertools import product

import pytest

from dtlab.data import catalogue
from dtlab.exercises.handin import Submission
from dtlab.exercises.marking import Attempt, TaskId, mark_answer, task_of
from dtlab.exercises.projects import GOALS, PROJECTS
from dtlab.exercises.projects.goal import Target
from dtlab.exercises.projects.trials import STOPS, Knobs, Trial, table, trial
from dtlab.lab.lab import Lab
from dtlab.topics.exercises.project_board import project_board
from tests.exercises.fingerprints import PROJECT_MARKS


def every_tree(project):
    return [Knobs(*stops) for stops in product(*(STOPS[name] for name in project.knobs))]


def fingerprint(project):
    """How every tree that a learner can grow scores, and which goals it meets."""
    targets = [t for g in project.goals if isinstance(t := task_of(TaskId(g.name)), Target)]
    facts = [
        [tree.leaves, round(tree.training, 6), tree.confusion]
        + [mark_answer(target, knobs.text).right for target in targets]
        for knobs in every_tree(project)
        for tree in [trial(project.table, knobs)]
    ]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:12]


@pytest.mark.parametrize("name", PROJECTS)
def test_every_tree_is_marked_as_it_always_was(name):
    assert fingerprint(PROJECTS[name]) == PROJECT_MARKS[name]


def test_the_answers_to_the_goals():
    tasks = {name: task_of(TaskId(name)) for name in GOALS}
    assert {name: t.right for name, t in tasks.items() if not isinstance(t, Target)} == {
        "loans-baseline": (119 / 200,),
        "loans-explain": ("loan_amount",),
        "titanic-rule": (210 / 262,),
        "titanic-report": ("test",),
        "ads-ignored": ("https+prior_violations",),
        "ads-free-pass": (11,),
        "ads-policy": ("policy",),
    }


@pytest.mark.parametrize("name", GOALS)
def test_a_goal_can_be_met_and_missed(name):
    task = task_of(TaskId(name))
    if isinstance(task, Target):
        assert mark_answer(task, task.example.text).right
        assert "still needs" in mark_answer(task, Knobs().text).feedback
        return
    for mistake, value in task.mistakes:
        assert mark_answer(task, str(value)).mistake == mistake


def test_scores_agree_with_counting():
    features, target, split = table("titanic")
    right = ((features.sex == "female") == (target == "survived")).to_numpy()
    tree = trial("titanic", Knobs(1))
    assert tree.training == pytest.approx(right[split.train].mean())
    assert tree.validation == pytest.approx(right[split.validation].mean())
    assert tree.test_accuracy() == pytest.approx(right[split.test].mean())


def test_the_sealed_passengers_are_those_that_other_pages_keep_sealed():
    assert (
        table("titanic").split.test.tolist() == Lab(catalogue.load("titanic")).split.test.tolist()
    )


def test_test_rows_are_never_scored_before_the_commit(monkeypatch):
    tuned = Submission().with_attempt(TaskId("titanic-tune"), Attempt(("max_depth=3",)))
    refused = tuned.with_attempt(TaskId("titanic-commit"), Attempt(("max_depth=2",)))
    with monkeypatch.context() as patch:
        patch.setattr(Trial, "test_accuracy", lambda _: pytest.fail("the seal was broken"))
        for work, goal in product((Submission(), tuned, refused), GOALS):
            assert project_board(work, goal, Knobs(3))

    committed = tuned.with_attempt(TaskId("titanic-commit"), Attempt(("max_depth=3",)))
    shown = project_board(committed, "titanic-commit", Knobs(3))
    assert b"82.4%" in shown
    assert project_board(committed, "titanic-commit", Knobs(8)) == shown  # one look only
