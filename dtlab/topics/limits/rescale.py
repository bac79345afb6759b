"""Rescale a column, and nothing changes."""

from typing import Any

import numpy as np
import pandas as pd

from dtcore.kernels.arrays import Ints
from dtcore.tree.routing import main_leaves
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.player.board import Row
from dtlab.player.rows_panel import rows_panel
from dtlab.player.tree_panel import tree_panel
from dtlab.topics.limits.experiment import (
    Control,
    Experiment,
    ExperimentResult,
    numeric_columns,
    pair_with,
)
from dtlab.topics.sample import ExperimentSample
from dtlab.topics.topic import UnsuitableError
from dtlab.views.markup import Markup, bold
from dtlab.views.numbers import count_of

A_FEW = 0.1
# What is done to the column, and the new column's name.
CHANGES = {
    "thousand": ("multiply {} by 1000", "{} × 1000"),
    "log": ("replace {} by its logarithm", "log {}"),
    "cube": ("replace {} by its cube", "{}³"),
    "fold": ("replace {} by its distance from the median", "|{} − median|"),
}


def changed(values: "pd.Series[Any]", change: str) -> "pd.Series[Any]":
    numbers = values.astype("float64")
    if change == "thousand":
        return numbers * 1000
    if change == "cube":
        return numbers**3
    if change == "fold":
        return (numbers - numbers.median()).abs()
    positive = numbers if numbers.min() > 0 else numbers - numbers.min() + 1
    return pd.Series(np.log10(positive))


def differing(first: Scene, second: Scene, rows: Ints) -> int:
    """How many of the rows the two trees answer differently."""
    if not len(rows):
        return 0
    a, b = first.predict(rows), second.predict(rows)
    same = a == b if first.class_names else np.abs(a - b) <= 1e-9 * np.ptp(first.y)
    return int((~same).sum())


def run(lab: Lab, change: str) -> ExperimentResult:
    sample = ExperimentSample.of(lab)
    before = sample.grow()
    if not (numeric := numeric_columns(before)):
        raise UnsuitableError("This table has no column of numbers to rescale.", "iris")
    column = numeric[0]
    name = sample.features.columns[column]
    action, new_name = (text.format(name) for text in CHANGES[change])
    values = changed(sample.features[name], change)
    if np.isinf(values).any():
        raise UnsuitableError("This table's numbers are too large for that change.", "iris")
    if change == "log" and sample.features[name].min() <= 0:
        action += ", after shifting it to start at 1"
    while new_name in sample.features:
        new_name += " (new)"
    features = sample.features.assign(**{name: values}).rename(columns={name: new_name})
    after = sample.with_features(features).grow()

    moved, total = differing(before, after, sample.train), len(sample.train)
    pair, both = pair_with(before, column), (("before", before), ("after", after))
    titles = {"before": "As measured", "after": f"With {new_name}"}
    # Pickers and their note are needed only if a tree asks about some third column.
    whole = all({*s.tree.splits.column[s.tree.is_split]} <= {*pair} for s in (before, after))
    pictures = [
        rows_panel(
            scene,
            None,
            f"rows-{when}",
            f"{when.title()}: {sample.scores(scene)}",
            pair=pair,
            follows=whole,
        )
        for when, scene in both
    ]
    return ExperimentResult(
        setup=[f"We will {action}, then grow the tree again.", sample.sampled],
        before=rows_panel(before, title="The tree's regions now", pair=pair),
        question=f"How many of the {total:,} training rows will get a different answer?",
        truth="none" if not moved else "few" if moved <= A_FEW * total else "many",
        finding=[_finding(sample, before, after, change), sample.sampled],
        rows=[
            Row(284, [tree_panel(scene, f"tree-{when}", titles[when]) for when, scene in both]),
            Row(210, pictures),
        ],
        facts={
            "column": str(name),
            "new_column": new_name,
            "rows": f"{total:,}",
            "changed_rows": f"{moved:,}",
        },
    )


def _finding(sample: ExperimentSample, before: Scene, after: Scene, change: str) -> Markup:
    moved, total = differing(before, after, sample.train), len(sample.train)
    said = [bold(f"Answers changed: {moved:,} of {total:,} training rows. ")]
    leaves = [main_leaves(scene.tree, scene.arrivals(sample.train)) for scene in (before, after)]
    if change == "fold":
        return [said, "Folding puts low and high values together, so it can reorder the rows."]
    if moved or (leaves[0] != leaves[1]).any():
        return [said, "The computer's rounding made some close values equal."]
    said.append("The rows keep their order, so every cut parts the same rows as before.")
    if held_out := differing(before, after, sample.validation):
        rows = count_of(held_out, f"{sample.judged_name} row")
        said.append(f" The halfway thresholds shift a little, enough to change {rows}.")
    return said


EXPERIMENT = Experiment(
    title="Rescale",
    defaults={"dataset": "iris", "max_depth": 2},
    header=("dataset", "max_depth"),
    control=Control(
        "change",
        "Change",
        {"thousand": "× 1000", "log": "Logarithm", "cube": "Cube", "fold": "Fold in half"},
        "cube",
    ),
    guesses={"none": "None", "few": "Up to a tenth", "many": "More than a tenth"},
    run=run,
    tries=(
        ("Take the logarithm of a player's years", {"dataset": "hitters", "change": "log"}),
        ("Fold a column, and the order is lost", {"dataset": "wine", "change": "fold"}),
    ),
    takeaway="A tree sees only the order of a column's values. Units, logarithms and other "
    "changes that keep the order make no difference to how it parts its training rows.",
    panels=("rows", "tree-before", "tree-after", "rows-before", "rows-after"),
    facts={
        "column": "The column that is changed, or that has missing values.",
        "new_column": "Its name after the change.",
        "rows": "How many training rows there are.",
        "changed_rows": "How many of them get a different answer.",
    },
)
