"""The screen of one goal of a project."""

from collections.abc import Mapping

from dtlab.exercises.assignment import BestAttempt
from dtlab.exercises.grading import marks_of
from dtlab.exercises.handin import Submission
from dtlab.exercises.marking import TITLES, Result, TaskId, mark_attempt, task_of
from dtlab.exercises.projects import GOALS, project_of, titanic
from dtlab.exercises.projects.goal import Target
from dtlab.exercises.projects.trials import Knobs, trial
from dtlab.player.board import Panel, Row, board, text_panel
from dtlab.topics.exercises import task_panels as parts
from dtlab.topics.exercises.project_panels import rows_preview, scores, target_box, trial_panel
from dtlab.views.markup import Markup, bold, el

_GOALS_HEIGHT, _SENTENCE_HEIGHT = 68, 48


def is_locked(name: str, marks: Mapping[str, BestAttempt]) -> bool:
    after = GOALS[name].after
    return bool(after) and not _finished(after, marks)


def project_board(
    work: Submission, name: str, knobs: Knobs, remark: str = "", sentence: Markup = ""
) -> bytes:
    goal, project, key = GOALS[name], project_of(name), TaskId(name)
    task, attempt, marks = task_of(key), work.attempt(key), marks_of(work, 0)
    marked, names = mark_attempt(key, attempt), [each.name for each in project.goals]
    done = marked.result.finished
    onward = _onward(names, name, marks) if done else []

    below: Markup
    if is_locked(name, marks):
        ask = el("p.ex-prompt", "This goal comes after ", bold(TITLES[goal.after]), ".")
        below, onward = "", [parts.primary("Go there", "open", goal.after)]
        picture = rows_preview(project, "")
    elif isinstance(task, Target):
        knobs = _settled(task, marks[name]) if done else knobs
        tree = trial(project.table, knobs)
        ask = target_box(key, task, project, knobs, tree, done=done)
        opened = titanic.unsealed(tree) if task.unseals and done else ""
        example = "The settings above meet the goal." if marked.result is Result.SHOWN else ""
        lesson = [el("p.step", line) for line in (example, opened, task.moral) if line]
        below = parts.help_or_solution(key, marked, task.hint, lesson)
        picture = trial_panel(tree, scores(tree, project, sealed=not opened))
    else:
        ask = [el("p.ex-prompt", task.prompt), parts.answer_box(key, task, attempt, marked)]
        below = parts.help_or_solution(key, marked, task.hint, task.solution)
        picture = goal_picture(name, knobs)
        if (
            goal.after
            and not goal.tree
            and isinstance(before := task_of(TaskId(goal.after)), Target)
        ):
            tree = trial(project.table, _settled(before, marks[goal.after]))
            picture = trial_panel(tree, scores(tree, project, sealed=not before.unseals))

    heading = el("p.ex-brief", project.brief, " ", el(".note.whole", parts.tally(names, marks)))
    goals = el("div.ex-goals", heading, parts.menu({"": names}, marks, name))
    title = f"Goal {names.index(name) + 1}: {goal.title}"
    verdict = parts.feedback(marked, remark)
    answer = parts.answer_panel(title, key, ask, verdict, below, onward, 1)
    rows = [
        Row(None, [text_panel("goals", "", goals)]),
        Row(parts.HEIGHT - _GOALS_HEIGHT - _SENTENCE_HEIGHT * bool(sentence), [answer, picture]),
    ]
    return board(rows, sentence)


def goal_picture(name: str, knobs: Knobs) -> Panel:
    """What a goal shows before any work is done."""
    goal, project, task = GOALS[name], project_of(name), task_of(TaskId(name))
    if isinstance(task, Target):
        tree = trial(project.table, knobs)
        return trial_panel(tree, scores(tree, project, sealed=True))
    if goal.tree:
        figure = el(".ex-scores", task.figure) if task.figure else ""
        return trial_panel(trial(project.table, goal.tree), figure)
    return rows_preview(project, task.figure)


def _finished(name: str, marks: Mapping[str, BestAttempt]) -> bool:
    return name in marks and marks[name].result.finished


def _settled(task: Target, mark: BestAttempt) -> Knobs:
    """The tree that finished a goal: the learner's, or else the solution's."""
    return Knobs.read(mark.answers[-1]) if mark.result.solved else task.example


def _onward(names: list[str], name: str, marks: Mapping[str, BestAttempt]) -> list[Markup]:
    left = [each for each in GOALS if each == name or not _finished(each, marks)]
    if here := parts.following([each for each in left if each in names], name, marks):
        return [parts.primary("Next goal", "open", here)]
    elsewhere = parts.following(left, name, marks)
    return [parts.primary("Next project", "open", elsewhere)] if elsewhere else []
