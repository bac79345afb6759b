"""A script that grows a lab's tree again in scikit-learn, and what it will do differently."""

import textwrap
from typing import Any

import numpy as np

from dtcore.criteria import ENTROPY, GINI, SQUARED_ERROR, Criterion
from dtcore.explain.export.outline import plain
from dtcore.inputs.features import MISSING, SECONDS_A_DAY, Kind
from dtcore.kernels.arrays import Floats, Ints
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene
from dtlab.views.numbers import count_of

# A table's text enters only as `repr`, and never in the docstring or a comment.
_SCRIPT = '''"""Grow a tree from Decision Tree Lab again in scikit-learn, and compare the two.

Needs: pip install scikit-learn pandas
{contents}

Where the two can differ:
{differences}
"""

import sys

import numpy as np
import pandas as pd
from sklearn.tree import {estimator}, export_text

COLUMNS = {columns!r}
CATEGORIES = {categories!r}


def main():
    is_training, y, lab_answer, cells = zip(*ROWS)
    is_training, y, lab_answer = np.array(is_training), np.array(y), np.array(lab_answer)
    table = pd.DataFrame(cells, columns=COLUMNS)

    # scikit-learn takes only numbers, so each category becomes a column of 0 and 1.
    names, columns = [], []
    for name, column in table.items():
        if name in CATEGORIES:
            column = column.fillna("(missing)")
            for category in sorted(set(column[is_training])):
                names.append(f"{{name}} = {{category}}")
                columns.append(column == category)
        else:
            names.append(name)
            columns.append(column.astype(float))
    X = np.column_stack(columns).astype(float)

    model = {estimator}(
{settings}
    ).fit(X[is_training], y[is_training])
    print(export_text(model, feature_names=names, max_depth=20, decimals=4))

    for part, rows in ("Training", is_training), ("{held_out}", ~is_training):
        if rows.sum() > 1:
            score = model.score(X[rows], y[rows])
            same = {same}.sum()
            print(f"{{part}} {measure}: {{score:.3f}}.", end=" ")
            print(f"The lab gives the same answer on {{same}} of {{rows.sum()}} rows.")
    return model


# Whether the row is for training, its target, the lab's answer, and its cells.
# None is a missing value, and a date is the days since 1970.
ROWS = [
{rows}
]

if __name__ == "__main__":
    sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack some letters
    main()
'''
_SAME_CLASS = "(model.predict(X[rows]) == lab_answer[rows])"
_SAME_NUMBER = "np.isclose(model.predict(X[rows]), lab_answer[rows], 1e-12, 1e-9 * y.std())"
_CLOSEST = 1e-7  # scikit-learn takes values this close as equal


def script(lab: Lab, scene: Scene) -> str:
    columns, classifies = scene.tree.columns, bool(scene.class_names)
    listed = (textwrap.fill(f"- {text}", 96, subsequent_indent="  ") for text in differences(scene))
    return _SCRIPT.format(
        contents=textwrap.fill(contents(lab), 96),
        differences="\n".join(listed),
        estimator="DecisionTreeClassifier" if classifies else "DecisionTreeRegressor",
        columns=[column.name for column in columns],
        categories=[column.name for column in columns if column.kind is Kind.CATEGORY],
        settings="\n".join(f"        {n}={value!r}," for n, value in keywords(lab, scene).items()),
        held_out=lab.dataset.held_out_name.capitalize(),
        same=_SAME_CLASS if classifies else _SAME_NUMBER,
        measure="accuracy" if classifies else "R2",
        rows="\n".join(
            f"    {(is_training, *row)!r},"
            for is_training, rows in ((True, lab.split.train), (False, lab.split.validation))
            for row in _rows(scene, rows)
        ),
    )


def contents(lab: Lab) -> str:
    """What someone who is given the file can read from it."""
    split = lab.split
    told = f"This file contains the {count_of(len(split.train), 'training row')}"
    if len(split.validation):
        told += f" and the {count_of(len(split.validation), f'{lab.dataset.held_out_name} row')}"
    left_out = f" It leaves out the {count_of(len(split.test), 'test row')}."
    return f"{told}, with every feature and the target.{left_out if len(split.test) else ''}"


def keywords(lab: Lab, scene: Scene) -> dict[str, Any]:
    """The nearest settings that scikit-learn has."""
    used = scene.fitted.problem.settings
    chosen = {
        "criterion": _nearest(scene.criterion),
        "max_depth": used.max_depth,
        "min_samples_split": used.min_samples_split,
        "min_samples_leaf": used.min_samples_leaf,
        "min_impurity_decrease": used.min_impurity_decrease,
        "max_leaf_nodes": used.max_leaf_nodes,
        "max_features": used.max_features,
        "ccp_alpha": used.ccp_alpha,
        "random_state": lab.seed,
    }
    if used.max_depth == 0:
        chosen |= {"max_depth": 1, "min_samples_split": len(scene.train) + 1}
    if scene.class_names:
        chosen["class_weight"] = lab.settings["class_weight"]
    return chosen


def differences(scene: Scene) -> list[str]:
    """Each reason, for this table and these settings, why the two trees may not be the same."""
    used, features = scene.fitted.problem.settings, scene.fitted.problem.features
    if used.max_depth == 0:
        return ["None. scikit-learn refuses max_depth=0, so min_samples_split keeps it to a leaf."]
    has_missing = (features.values == MISSING).any(axis=1)
    many_categories = (features.n_categories + has_missing * features.is_category > 2).any()
    here = "gives each its own branch" if used.categorical == "multiway" else "may group them"
    nearest = _nearest(scene.criterion)
    reasons = {
        f"{scene.criterion.label}: scikit-learn has none, so the script ranks by {nearest} gain.": (
            nearest != scene.criterion.name
        ),
        f"Categories: scikit-learn parts one category from the rest, where the lab {here}.": (
            many_categories
        ),
        "Missing values: scikit-learn always tries them on both sides and keeps the better.": (
            has_missing.any() and used.missing != "learn"
        ),
        "New values: a category or missing value that a node never saw may take another branch.": (
            features.is_category.any() or scene.has_missing.any()
        ),
        "Features tried: the same seed draws other columns in scikit-learn.": (
            used.max_features is not None
        ),
        "Close values: scikit-learn keeps about 7 digits, too few to tell some rows here apart.": (
            any(_loses_digits(_numbers(scene, index)) for index in range(len(features.columns)))
        ),
        "Ties: of equally good splits the lab takes the first, and scikit-learn draws lots.": True,
        "Rounding: a new row exactly on a threshold may fall on the other side of it.": True,
    }
    return [reason for reason, applies in reasons.items() if applies]


def _nearest(criterion: Criterion) -> str:
    """scikit-learn's criterion with the same impurity, or else its default."""
    same = (c for c in (ENTROPY, SQUARED_ERROR) if c.impurity is criterion.impurity)
    return next(same, GINI).name


def _loses_digits(values: Floats) -> bool:
    distinct = np.unique(values[values != MISSING])
    with np.errstate(over="ignore", invalid="ignore"):
        return not (np.diff(distinct.astype(np.float32)) > _CLOSEST).all()


def _numbers(scene: Scene, index: int) -> Floats:
    is_date = scene.tree.columns[index].kind is Kind.DATE
    values: Floats = scene.values[index] / (SECONDS_A_DAY if is_date else 1)
    return values


def _rows(scene: Scene, rows: Ints) -> list[tuple[Any, Any, tuple[Any, ...]]]:
    if not len(rows):
        return []
    columns: list[list[Any]] = []
    for index, column in enumerate(scene.tree.columns):
        values = _numbers(scene, index)[rows].tolist()
        if column.kind is Kind.CATEGORY:
            columns.append(
                [None if code == MISSING else str(column.decode(code)) for code in values]
            )
        else:
            columns.append([None if value == MISSING else value for value in values])
    answer = str if scene.class_names else plain
    truth, said = (map(answer, part.tolist()) for part in (scene.truth(rows), scene.predict(rows)))
    return list(zip(truth, said, zip(*columns, strict=True), strict=True))
