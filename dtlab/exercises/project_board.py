"""The screen of one goal of a project."""

from collections.abc import Mapping

from dtlab.exercises import task_panels as parts
from dtlab.exercises.figures import table
from dtlab.exercises.grading import Mark, marks_of
from dtlab.exercises.handin import Work
from dtlab.exercises.marking import TITLES, Key, mark_attempt, task_of
from dtlab.exercises.projects import GOALS, PROJECTS, titanic
from dtlab.exercises.projects.goal import Project, Target
from dtlab.exercises.projects.trials import STOPS, Knobs, Trial, trial
from dtlab.player.board import Panel, Row, board, text_panel
from dtlab.player.tree_panel import tree_panel
from dtlab.settings import to_text
from dtlab.views import palette
from dtlab.views.markup import Markup, bold, button, class_name, el
from dtlab.views.numbers import count_of, percent

_KNOB_LABELS = {"rejected_weight": "weight of “rejected”"}


def project_of(goal: str) -> Project:
    return next(each for each in PROJECTS.values() if GOALS[goal] in each.goals)


def project_board(
    work: Work, name: str, knobs: Knobs, remark: str = "", sentence: Markup = ""
) -> bytes:
    goal, project, key = GOALS[name], project_of(name), Key(name)
    task, attempt, marks = task_of(key), work.attempt(key), marks_of(work, 0)
    marked, names = mark_attempt(key, attempt), [each.name for each in project.goals]
    onward = _onward(names, name, marks) if marked.result.finished else []
    verdict, picture = parts.feedback(marked, remark, is_choice=True), None

    if is_locked(name, marks):
        ask = el("p.ex-prompt", "This goal comes after ", bold(TITLES[goal.after]), ".")
        below, onward = "", [parts.primary("Go there", "open", goal.after)]
    elif isinstance(task, Target):
        if marked.result.finished:
            knobs = Knobs.read(marks[name].answers[-1]) if marked.result.solved else task.example
        tree = trial(project.table, knobs)
        ask = _target_box(key, task, project, knobs, tree, done=marked.result.finished)
        opened = titanic.unsealed(tree) if task.unseals and marked.result.solved else ""
        lesson = [el("p.step", opened) if opened else "", el("p.step", task.moral)]
        below = parts.help_or_solution(key, attempt, marked, task.hint, lesson)
        picture = _tree(tree, _scores(tree, project, sealed=not opened))
    else:
        figure = el("div.ex-figure.small", task.figure) if goal.tree else ""
        ask = [el("p.ex-prompt", task.prompt), figure, parts.answer_box(key, task, attempt, marked)]
        verdict = parts.feedback(marked, remark, is_choice=task.form == "choice")
        below = parts.help_or_solution(key, attempt, marked, task.hint, task.solution)
        if goal.tree:
            picture = _tree(trial(project.table, goal.tree), "")
        else:
            picture = text_panel(
                "question", "The rows", el("div.ex-posed", el("div.ex-figure", task.figure)), 2.45
            )

    goals = [
        el("p.ex-brief", project.brief),
        parts.menu({parts.tally(names, marks): names}, marks, name),
    ]
    title = f"Goal {names.index(name) + 1}: {goal.title}"
    panels = [
        text_panel("menu", project.title, goals, 0.82),
        parts.answer_panel(title, key, ask, verdict, below, onward, 1.55),
        *([picture] if picture else []),
    ]
    return board([Row(parts.HEIGHT, panels)], sentence)


def is_locked(name: str, marks: Mapping[str, Mark]) -> bool:
    after = GOALS[name].after
    return bool(after) and not (after in marks and marks[after].result.finished)


def _onward(names: list[str], name: str, marks: Mapping[str, Mark]) -> list[Markup]:
    left = [
        each
        for each in GOALS
        if each == name or each not in marks or not marks[each].result.finished
    ]
    if not (following := parts.following(left, name, marks)):
        return []
    return [parts.primary("Next goal" if following in names else "Next project", "open", following)]


def _target_box(
    key: Key, task: Target, project: Project, knobs: Knobs, tree: Trial, *, done: bool
) -> Markup:
    needs = [
        el("li.good", "✓ ", need.words) if need.holds(tree) else el("li", "○ ", need.words)
        for need in task.needs
    ]
    off = {"disabled": ""} if done else {}

    def knob(name: str) -> Markup:
        stops = [
            button(
                to_text(stop),
                name,
                to_text(stop),
                aria_pressed=str(stop == getattr(knobs, name)).lower(),
                **off,
            )
            for stop in STOPS[name]
        ]
        label = _KNOB_LABELS.get(name, name)
        return el(
            "div.ex-knob", el(".note", label), el("div", *stops), role="group", aria_label=label
        )

    label = "Commit, and open the test rows" if task.unseals else "Submit this tree"
    submit = el("p.ex-actions", parts.primary(label, f"answer {parts.token(key)}", knobs.text))
    return [
        el("p.ex-prompt", task.prompt),
        el("ul.ex-needs", *needs),
        *map(knob, project.knobs),
        "" if done else submit,
    ]


def _tree(tree: Trial, scores: Markup) -> Panel:
    title = f"Tree: {count_of(tree.leaves, 'leaf', 'leaves')}"
    return tree_panel(tree.scene, title=title, width=2.45, caption=scores)


def _scores(tree: Trial, project: Project, *, sealed: bool) -> Markup:
    def tile(label: str, value: str, colour: str) -> Markup:
        return el(".ex-score", el("b", value, style={"color": colour}), label)

    split = tree.table.split
    tiles = [
        tile(f"{len(split.train)} training rows", percent(tree.training, 1), palette.TRAIN),
        tile(
            f"{len(split.validation)} validation rows",
            percent(tree.validation, 1),
            palette.VALIDATION,
        ),
    ]
    if project is titanic.PROJECT:
        score = "sealed" if sealed else percent(tree.test_accuracy(), 1)
        tiles.append(tile(f"{len(split.test)} test rows", score, palette.TEST))
    if "rejected_weight" in project.knobs:
        names = tree.scene.class_names
        rows = [
            [["bank ", class_name(k, names[k])], *map(str, line)]
            for k, line in enumerate(tree.confusion)
        ]
        tiles.append(table(["validation rows", *(f"tree {each}" for each in names)], rows))
    return el(".ex-scores", *tiles)
