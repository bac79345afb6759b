"""A project's pictures and controls: the table, the learner's tree, its scores and its settings."""

import pandas as pd

from dtcore.tree.questions import number_text
from dtlab.exercises import figures
from dtlab.exercises.marking import TaskId
from dtlab.exercises.projects import titanic
from dtlab.exercises.projects.goal import Project, Target
from dtlab.exercises.projects.trials import STOPS, Knobs, Trial, table
from dtlab.lab.settings import to_text
from dtlab.player.board import Panel, text_panel
from dtlab.player.events import answering
from dtlab.player.tree_panel import tree_panel
from dtlab.topics.exercises import task_panels as parts
from dtlab.views import palette
from dtlab.views.markup import Markup, button, class_name, el
from dtlab.views.numbers import count_of, percent

_WIDTH = 1.85  # beside an answer panel of 1, which leaves room for eight leaves
_ROWS_SHOWN, _ROWS_UPRIGHT = 8, 2
_KNOB_LABELS = {"rejected_weight": "class_weight of “rejected”"}


def trial_panel(tree: Trial, below: Markup) -> Panel:
    title = f"Tree: {count_of(tree.leaves, 'leaf', 'leaves')}"
    return tree_panel(tree.scene, title=title, width=_WIDTH, caption=below)


def rows_preview(project: Project, figure: Markup) -> Panel:
    features, target, split = table(project.table)
    classes, shown = sorted(set(target)), split.train[:_ROWS_SHOWN]
    rows: list[list[Markup]] = [
        [*map(_cell, values), class_name(classes.index(label), label)]
        for values, label in zip(features.iloc[shown].to_numpy(), target.iloc[shown], strict=True)
    ]
    names = [*features.columns, str(target.name)]
    # A phone has no room for every column side by side, so there each row stands upright.
    upright = list(zip(names, *rows[:_ROWS_UPRIGHT], strict=True))
    numbers = ["", *(f"row {at + 1}" for at in range(_ROWS_UPRIGHT))]
    body = [
        el("div.ex-figure.small.ex-wide", figures.table(names, rows)),
        el("div.ex-figure.small.ex-narrow", figures.table(numbers, upright)),
        el("div.ex-posed", el("div.ex-figure", figure)),
    ]
    title = f"Some of the {len(split.train)} training rows"
    return text_panel("question", title, body, _WIDTH)


def _cell(value: str | float) -> Markup:
    if isinstance(value, str):
        return value
    return el(".note", "missing") if pd.isna(value) else number_text(value)


def scores(tree: Trial, project: Project, *, sealed: bool) -> Markup:
    def tile(part: str, n_rows: int, value: str, colour: str) -> Markup:
        number = el("b", value, style={"color": colour})
        return el(".ex-score", number, f"{part} accuracy, {n_rows} rows")

    split = tree.table.split
    tiles = [
        tile("training", len(split.train), percent(tree.training, 1), palette.TRAIN),
        tile("validation", len(split.validation), percent(tree.validation, 1), palette.VALIDATION),
    ]
    if project is titanic.PROJECT:
        score = "sealed" if sealed else percent(tree.test_accuracy(), 1)
        tiles.append(tile("test", len(split.test), score, palette.TEST))
    if "rejected_weight" in project.knobs:
        names = tree.scene.class_names
        rows = [
            [["bank ", class_name(k, names[k])], *map(str, line)]
            for k, line in enumerate(tree.confusion)
        ]
        tiles.append(figures.table(["validation rows", *(f"tree {each}" for each in names)], rows))
    return el(".ex-scores", *tiles)


def target_box(
    key: TaskId, task: Target, project: Project, knobs: Knobs, tree: Trial, *, done: bool
) -> Markup:
    needs = [
        el("li.good", "✓ ", need.words) if need.holds(tree) else el("li", "○ ", need.words)
        for need in task.needs
    ]
    label = "Commit, and open the test rows" if task.unseals else "Submit this tree"
    submit = el("p.ex-actions", parts.primary(label, answering(parts.token(key)), knobs.text))
    return [
        el("p.ex-prompt", task.prompt),
        el("ul.ex-needs", *needs),
        *(_knob(name, getattr(knobs, name), done) for name in project.knobs),
        "" if done else submit,
    ]


def _knob(name: str, chosen: int | None, done: bool) -> Markup:
    off = {"disabled": ""} if done else {}
    stops = [
        button(to_text(stop), name, to_text(stop), aria_pressed=str(stop == chosen).lower(), **off)
        for stop in STOPS[name]
    ]
    label = _KNOB_LABELS.get(name, name)
    return el("div.ex-knob", el(".note", label), el("div", *stops), role="group", aria_label=label)
