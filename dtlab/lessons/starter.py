"""A first lesson about any table, for its teacher to change."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import asdict
from pathlib import PurePosixPath
from typing import NamedTuple

import pandas as pd

from dtlab.data.dataset import Dataset
from dtlab.data.wording import listed, quoted
from dtlab.exercises.on_table import ExerciseError, exercise_on
from dtlab.lab.lab import Lab
from dtlab.lessons import source
from dtlab.lessons.draft import LessonDraft
from dtlab.lessons.exercise_questions import training_rows
from dtlab.lessons.files import LessonFiles
from dtlab.lessons.front_matter import FORMAT, LONGEST_TITLE, FrontValue, as_front_matter
from dtlab.lessons.links import Link
from dtlab.lessons.outline import front_of
from dtlab.lessons.picture_questions import MOST_COLUMNS
from dtlab.lessons.pictures import PictureMaker
from dtlab.lessons.table import LessonTable, lesson_table
from dtlab.topics.data.table_draft import TableDraft
from dtlab.topics.grow import page as grow
from dtlab.topics.grow.steps import OnShow, best_of_columns

MOST_NAMED = 12  # features that the first stop lists
MOST_BRANCHES = 5  # up to this many categories, each has a branch, as in a textbook
FEWEST_VALIDATION_ROWS = 15  # with fewer, a curve of scores shows only luck
MOST_SLID_CELLS = 200_000  # a larger table would keep its author waiting at each depth
GAINS_ASKED = 2
GAINS_TRIED = 6
LEAST_GINI_GAIN = 0.005  # a smaller one rounds to nothing
FEWEST_NAMED_ROWS = 10  # with fewer, a column may differ in every row by chance

_CANNOT = "A tree can learn nothing from this table"

# What the editor's buttons put in. {id} is a question's id.
TEMPLATES = {
    "Stop": "## A heading\n\nSay what to look at.",
    "Number question": (
        "::: number {id}\nA node holds 3 yes and 1 no. What share is yes?\n\n"
        "- [x] 0.75\n- [ ] 0.25 -- That is the share of no.\n:::"
    ),
    "Choice question": (
        "::: choice {id}\nAsk your question here.\n\n"
        "- [ ] A wrong answer -- Say why it is wrong.\n- [x] The right answer\n:::"
    ),
    "Exercise": "::: exercise {id} kind=route\n:::",
}

_TABLE = """## The table

Each row is one example. The tree will learn to predict **{{target}}** from the other columns, which are called features.%s

![The training rows](/grow?step=0&show=table)"""  # noqa: E501

_GINI = """## How mixed are the rows?

Before any question, the {{rows}} training rows %s.

Gini impurity, $1 - \\sum_k p_k^2$, says how mixed they are. Each $p_k$ is the share of one class.

::: exercise root-gini kind=gini
:::"""

_GAIN = """## What does a question gain?

A question parts the rows into branches. Its **gain** is the %s before, less that of the branches, each weighted by its share of the rows."""  # noqa: E501

_MADE_UP = """

This table's own numbers would be awkward to work by hand, so try it on a small example.

::: exercise gain-1 kind=%s seed=1
:::"""

_SECOND_GAIN = """## Another feature

Now do the same for a question about another feature."""

_WINNER = """## The first question

The tree tries every question on every feature, and keeps the one with the most gain.
%s
![The first split, and the best question of each feature](/grow?step=1&show=tree,ranking)

It asks **{{question}}**, which gains {{gain}}.%s"""

_DIFFERS = (
    " Its gains can differ from yours, as it uses every training row and may part them another way."
)

_PICK = """
![The training rows](/grow?step=0&show=table)

::: column first-column guess hold
Which feature do you think it asks about first?
:::
"""

_GROWTH = """## The tree grows

Each branch now gets the same search, on its own rows. Step through the picture to watch.

![The tree growing, one split at a time](/grow?show=tree,rows)

::: choice which-rows
Which rows does the tree use to choose a question below the root?

- [ ] All of the training rows -- A node never sees the rows that took another branch.
- [x] Only those that reach that node
- [ ] A random sample of them -- One tree uses every row that reaches the node.
:::"""

_OVERFITTING = """## How deep should it go?

We kept {{validation_rows}} **validation rows** away from the tree. Compare its %(measure)s on them with its %(measure)s on the training rows, as the depth grows.

A tree that improves only on its training rows is learning their accidents. That is called **overfitting**.

![The tree, and its %(measure)s at each depth](/overfit?max_depth=1&show=tree,depth%(vary)s)

::: choice which-score
Which %(measure)s should choose the depth?

- [ ] The training %(measure)s -- It never gets worse as the tree deepens, so it cannot warn of overfitting.
- [x] The validation %(measure)s -- Here its average is best at depth {{best_depth}}.
:::"""  # noqa: E501


def blank(table: str | TableDraft | None, target: str | None = None) -> LessonDraft:
    """Only the front matter, for a bundled table's name, a teacher's own table, or none."""
    keys, files = table_keys(table, target)
    name = PurePosixPath(str(keys.get("table", "lesson"))).stem
    title = f"A tree for {name.replace('_', ' ')}"[:LONGEST_TITLE] if table else "My lesson"
    front = as_front_matter({"title": title, **keys})
    return LessonDraft("", f"---\nformat: {FORMAT}\n{front}---\n", files).named(name)


def starter(table: str | TableDraft, target: str | None = None) -> LessonDraft:
    """Raises ValueError, with the reason, if a tree could learn nothing from the table."""
    draft = blank(table, target)
    features = _root(draft).lab.dataset.features
    if isinstance(table, TableDraft) and not table.ticks and (names := _row_labels(features)):
        if len(names) == features.shape[1]:
            raise ValueError(
                f"{_CANNOT}: every row has different text in {listed(names, MOST_NAMED)}. "
                "Add a column of numbers or of categories."
            )
        draft = _with_keys(draft, {"exclude": names})
    _check_learnable(root := _root(draft))
    if _suits_a_branch_each(root.lab.dataset):
        draft = _with_keys(draft, {"categorical": "multiway"})
    return draft.rewritten(f"{draft.text}\n" + "\n\n".join(_stops(*_root(draft))) + "\n")


def table_keys(
    table: str | TableDraft | None, target: str | None = None
) -> tuple[dict[str, FrontValue], dict[str, bytes]]:
    """The front matter and the files that give this table again, with every choice made on it."""
    if not isinstance(table, TableDraft):
        return {k: v for k, v in {"table": table, "target": target}.items() if v}, {}
    if table.dataset is None:
        raise ValueError(str(table.error))
    dataset, chosen, name = table.dataset, table.preparation, _file_name(table)
    files = {name: table.data}
    reading = asdict(table.options) | {"sheet": table.sheet}
    types = dict(table.options.types)
    is_cut = bool(chosen.cuts) and table.target == table.target_shown
    keys: dict[str, FrontValue] = {
        "table": name,
        "target": table.target_shown,
        "task": "" if is_cut else dataset.task,
        "features": list(dataset.features.columns) if table.ticks else [],
        "types": {column: kind for column, kind in types.items() if column in table.frame},
        "reading": {
            option: list(value) if option == "names" else str(value)
            for option, value in reading.items()
            if option != "types" and value not in (None, ())
        },
        "cut": [repr(cut) for cut in chosen.cuts if is_cut],
        "classes": list(chosen.classes) if is_cut else [],
        "order": {
            column: [each for each in order if each in present]
            for column, order in chosen.orders.items()
            if column != table.target_shown and (present := table.categories(column))
        },
    }
    if chosen.split:
        keys["split_column"], keys["train_value"] = chosen.split
    if chosen.test:
        keys["test"] = test = f"test-{name}"
        files[test] = chosen.test.data
    return {key: value for key, value in keys.items() if value}, files


def _file_name(table: TableDraft) -> str:
    path = PurePosixPath(re.sub(r'[\\/:*?"<>|\x00-\x1f]', "-", table.name).strip(". ") or "table")
    if re.fullmatch(r"\.[A-Za-z]\w{1,6}", path.suffix) and not source.is_lesson(path.name):
        return path.name
    return path.name + (".csv" if table.sheet is None else ".xlsx")


class _Root(NamedTuple):
    table: LessonTable
    lab: Lab
    search: OnShow


def _root(draft: LessonDraft) -> _Root:
    table = lesson_table(front_of(draft.text), draft.source())
    linked = PictureMaker(draft.source(), table, LessonFiles()).linked(Link("grow", {}))
    return _Root(table, linked.lab, grow.on_show(linked.lab, linked.read, 0))


def _with_keys(draft: LessonDraft, keys: dict[str, FrontValue]) -> LessonDraft:
    return draft.rewritten(draft.text.removesuffix("---\n") + as_front_matter(keys) + "---\n")


def _names_the_rows(column: "pd.Series[str]") -> bool:
    return column.nunique() == column.count() >= FEWEST_NAMED_ROWS


def _row_labels(features: pd.DataFrame) -> list[str]:
    """A tree would fit these perfectly with one question, and learn nothing."""
    text = features.select_dtypes(exclude=["number", "datetime"])
    return [name for name in text.columns if _names_the_rows(text[name])]


def _check_learnable(root: _Root) -> None:
    target, rows = root.lab.dataset.target, root.lab.split.train
    name, another = quoted(str(target.name)), "Choose another column to predict"
    if target.iloc[rows].nunique() < 2:
        where = "row" if target.nunique() < 2 else "training row"
        raise ValueError(
            f"{_CANNOT}: {name} is {quoted(str(target.iloc[rows[0]]))} in every {where}. "
            f"{another}, or add rows with other values."
        )
    if root.lab.dataset.task == "classification" and _names_the_rows(target):
        raise ValueError(f"{_CANNOT}: {name} is different in every row. {another}.")
    if not root.search.scene.tree.is_split[0]:
        raise ValueError(
            f"{_CANNOT}: no feature varies among the training rows, so it has no question to ask."
        )


def _suits_a_branch_each(dataset: Dataset) -> bool:
    features = dataset.features
    is_categories = features.select_dtypes(["number", "datetime"]).empty
    return is_categories and 2 < features.nunique().max() <= MOST_BRANCHES


def _stops(table: LessonTable, lab: Lab, root: OnShow) -> Iterator[str]:
    dataset = lab.dataset
    n_features = dataset.features.shape[1]
    yield _TABLE % (" They are {{column_names}}." if 1 < n_features <= MOST_NAMED else "")
    rows, has_classes = training_rows(table), dataset.task == "classification"
    if has_classes and _answer("gini", rows, {}) is not None:
        is_numbered = any(name[:1].isdigit() for name in root.scene.class_names)  # as in “12 0”
        yield _GINI % ("hold {{classes}} classes" if is_numbered else "hold {{class_counts}}")
    kind, impurity = ("gini-gain", "Gini impurity") if has_classes else ("variance", "variance")
    if not (asked := _columns_to_ask(kind, rows, root)):
        yield _GAIN % impurity + _MADE_UP % kind
    for number, column in enumerate(asked, 1):
        name = re.sub(r'["\\]', r"\\\g<0>", column)
        words = _GAIN % impurity if number == 1 else _SECOND_GAIN
        yield f'{words}\n\n::: exercise gain-{number} kind={kind} column="{name}"\n:::'
    yield _WINNER % (_PICK * (1 < n_features <= MOST_COLUMNS), _DIFFERS * any(asked.values()))
    yield _GROWTH
    if len(lab.split.validation) >= FEWEST_VALIDATION_ROWS:
        vary = "&vary=max_depth" * (dataset.features.size <= MOST_SLID_CELLS)
        yield _OVERFITTING % {"measure": "score" if has_classes else "error", "vary": vary}


def _columns_to_ask(kind: str, rows: Dataset, root: OnShow) -> dict[str, bool]:
    """The best columns, each with whether its exercise's gain differs from the tree's own."""
    found, names = root.candidates, list(rows.features.columns)
    best = sorted(best_of_columns(found).tolist(), key=lambda index: -found.gain[index])
    gains = {names[found.column[index]]: found.gain[index] for index in best[:GAINS_TRIED]}
    answers = {name: _answer(kind, rows, {"column": name}) for name in gains}
    least = LEAST_GINI_GAIN * (kind == "gini-gain")
    differs = {
        name: not math.isclose(its, gains[name])
        for name, its in answers.items()
        if its and its >= least
    }
    asked = sorted(differs, key=differs.__getitem__)[:GAINS_ASKED]
    return {name: differs[name] for name in names if name in asked}  # so no order gives it away


def _answer(kind: str, rows: Dataset, options: Mapping[str, str]) -> float | None:
    with suppress(ExerciseError):
        if isinstance(answer := exercise_on(kind, rows, options).right[0], float):
            return answer
    return None
