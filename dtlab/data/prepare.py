"""From a table and a choice of target, task and features to a data set."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype

from dtlab.data import limits
from dtlab.data.audit import Finding, audit
from dtlab.data.dataset import Dataset, Task
from dtlab.data.errors import DataError, LimitError
from dtlab.data.given_split import held_out_name, marks_split, parts_from, with_test_rows
from dtlab.data.identifiers import identifiers
from dtlab.data.names import find_column, find_name
from dtlab.data.spellings import spellings_of
from dtlab.data.wording import count_of, listed, quoted

_MOST_CODES = 10  # more whole numbers than this are amounts, not class codes


@dataclass(frozen=True, eq=False)
class Prepared:
    dataset: Dataset
    notes: tuple[str, ...]  # what was dropped or assumed, as plain text
    findings: tuple[Finding, ...]


def guess_task(target: pd.Series) -> Task:
    """Words, and a few whole numbers that repeat, are classes."""
    if is_bool_dtype(target) or not is_numeric_dtype(target):
        return "classification"
    known = target.dropna()
    few = known.nunique() <= max(2, min(_MOST_CODES, len(known) // 2))
    return "classification" if few and (known % 1 == 0).all() else "regression"


def default_target(table: pd.DataFrame) -> str:
    """The column that the file declares as its class, or else the last."""
    declared = table.attrs.get("target")
    return str(declared if declared in table.columns else table.columns[-1])


def default_features(table: pd.DataFrame, target: str) -> list[str]:
    """Every other column that has values, less the identifiers unless nothing else is left."""
    others = [name for name in table.columns if name != target and table[name].notna().any()]
    unwanted = {*identifiers(table, target), *table.attrs.get("ignored", ())}
    return [name for name in others if name not in unwanted] or others


def prepare(
    table: pd.DataFrame,
    target: str | None = None,
    task: Task | None = None,
    features: Sequence[str] | None = None,
    name: str = "your table",
    *,
    exclude: Sequence[str] = (),
    cuts: Sequence[float] = (),
    classes: Sequence[str] = (),
    orders: Mapping[str, Sequence[str]] | None = None,
    split_column: str | None = None,
    train_value: str | None = None,
    test: pd.DataFrame | None = None,
) -> Prepared:
    """A private data set. Rows without a target are dropped.

    `cuts` turn a numeric target into classes, which `classes` may name. `orders` lists a column's
    categories from lowest to highest. The held-out rows are those of `test`, or those in which
    `split_column` is not `train_value`.
    """
    if table.shape[1] < 2:
        raise DataError("A tree needs two columns or more: a target, and a feature to split on.")
    limits.check_columns(table.shape[1])
    as_written = {"spellings": spellings_of(table, test), "headers": table.attrs.get("headers", {})}
    if split_column is not None:
        split_column = find_column(split_column, table.columns)
        exclude = [*exclude, split_column]
    if target is None:
        kept = table.drop(columns=_columns(table, exclude))
        target = default_target(table if kept.empty else kept)
    target = find_column(target, table.columns)
    if target == split_column:
        raise DataError(f"Column {quoted(target)} is the target, so it cannot mark the split too.")
    if not table[target].notna().any():
        raise DataError(f"The target, column {quoted(target)}, has no values. Choose another.")
    orders = {find_column(column, table.columns): order for column, order in (orders or {}).items()}
    row_labels = [column for column in identifiers(table, target) if column not in orders]
    used = _features(table, target, features, _columns(table, exclude), orders)

    marks = None if split_column is None else table[split_column]
    table, parts = _with_parts(table, [*used, target], split_column, train_value, test)
    table = table.assign(**{column: _ordered(table[column], orders[column]) for column in orders})
    notes = _split_hints(table[used]) if parts is None else []
    known = table[target].notna()
    if not known.all():
        notes.append(f"Dropped {count_of(int((~known).sum()), 'row')} without {quoted(target)}.")
    table = table[known].reset_index(drop=True)
    if parts is not None:
        parts = parts[known].reset_index(drop=True)
        if not {"train", "validation"} <= set(parts.unique()):
            raise DataError(f"The training rows and the held-out rows both need {quoted(target)}.")
    answers, task = _answers(table[target], task, cuts, classes, notes)

    chosen = table[used]
    chosen.attrs.clear()
    chosen.attrs.update(as_written.items())
    unused = (table[column] for column in row_labels if column not in used)
    row_names = next((column.astype("str").where(column.notna(), "") for column in unused), None)
    contents = pd.concat([chosen, answers, row_names, parts], axis="columns")
    held_out = "validation" if parts is None else held_out_name(marks)
    key = _content_key(contents, name, task, chosen.shape, orders, as_written, held_out)
    dataset = Dataset(
        name,
        key,
        chosen,
        answers,
        task,
        row_names=row_names,
        private=True,
        parts=parts,
        held_out_name=held_out,
    )
    limits.check_fit(dataset)
    return Prepared(dataset, tuple(notes), audit(dataset, table, row_labels))


def _columns(table: pd.DataFrame, names: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(find_column(name, table.columns) for name in names))


def _features(
    table: pd.DataFrame,
    target: str,
    features: Sequence[str] | None,
    excluded: list[str],
    orders: Mapping[str, Sequence[str]],
) -> list[str]:
    if features is None:
        wanted = {*default_features(table, target), *orders} - {target}
        names = [name for name in table.columns if name in wanted]
    else:
        names = _columns(table, features)
    if target in names:
        raise DataError(f"Column {quoted(target)} is the target, so it cannot be a feature too.")
    if not (names := [name for name in names if name not in excluded]):
        raise DataError("A tree needs at least one feature with values.")
    return names


def _with_parts(
    table: pd.DataFrame,
    needed: list[str],
    split_column: str | None,
    train_value: str | None,
    test: pd.DataFrame | None,
) -> tuple[pd.DataFrame, pd.Series | None]:
    if split_column is not None:
        if test is not None:
            raise DataError("Use a test file or a column that marks the split, not both.")
        return table, parts_from(table[split_column], train_value)
    if train_value is not None:
        raise DataError("A value for the training rows needs a column that marks the split.")
    if test is None:
        return table, None
    parts = pd.Series(["train"] * len(table) + ["validation"] * len(test))
    return with_test_rows(table, test, needed), parts


def _split_hints(features: pd.DataFrame) -> list[str]:
    return [
        f"Column {quoted(name)} seems to mark the training rows. Choose it as the split column "
        "to hold out the others."
        for name, column in features.items()
        if marks_split(column)
    ]


def _ordered(column: pd.Series, order: Sequence[str]) -> pd.Series:
    name = quoted(column.name)
    if is_numeric_dtype(column) or is_datetime64_any_dtype(column):
        raise DataError(f"Column {name} holds numbers or dates, which are in order already.")
    labels = column.astype("str").where(column.notna())
    present = list(labels.dropna().unique())
    in_order = [find_name(label, present, f"category of {name} called") for label in order]
    if len(set(in_order)) < len(in_order):
        raise DataError(f"The order of {name} names a category twice.")
    if absent := [label for label in present if label not in in_order]:
        raise DataError(f"The order of {name} leaves out {listed(absent)}.")
    return labels.astype(pd.CategoricalDtype(in_order, ordered=True))


def _answers(
    values: pd.Series,
    task: Task | None,
    cuts: Sequence[float],
    classes: Sequence[str],
    notes: list[str],
) -> tuple[pd.Series, Task]:
    if cuts or classes:
        if task == "regression":
            raise DataError("A target that is cut into classes cannot be used for regression.")
        values, task = _cut(values, sorted(set(cuts)), classes), "classification"
    elif task is None:
        task = guess_task(values)
        if task == "classification" and is_numeric_dtype(values):
            notes.append(f"Took the numbers of {quoted(values.name)} for classes, not amounts.")
    return _target(values, task), task


def _cut(values: pd.Series, cuts: list[float], classes: Sequence[str]) -> pd.Series:
    """A value that equals a cut goes below it, as at a tree's threshold."""
    name = values.name
    if not is_numeric_dtype(values):
        raise DataError(
            f"Only numbers can be cut into classes, but {quoted(name)} holds "
            f"{quoted(values.iloc[0])}."
        )
    if not cuts:
        raise DataError("Names for the classes need a number at which to cut the target.")
    if outside := [cut for cut in cuts if not values.min() <= cut < values.max()]:
        raise DataError(
            f"A cut at {outside[0]:.15g} leaves every row on one side: {quoted(name)} runs from "
            f"{values.min():.15g} to {values.max():.15g}."
        )
    if classes and not len(classes) == len(set(classes)) == len(cuts) + 1:
        raise DataError(f"Give {len(cuts) + 1} different names, one for each class.")
    ends = [f"{cut:.15g}" for cut in cuts]
    between = [f"{low} < {name} <= {high}" for low, high in pairwise(ends)]
    labels = np.array(classes or [f"{name} <= {ends[0]}", *between, f"{name} > {ends[-1]}"])
    return pd.Series(labels[np.searchsorted(cuts, values)], name=name, dtype="str")


def _target(values: pd.Series, task: Task) -> pd.Series:
    name = quoted(values.name)
    if task == "regression":
        if not is_numeric_dtype(values):
            raise DataError(f"Regression needs numbers, but {name} holds {quoted(values.iloc[0])}.")
        return values.astype("float64")
    if (classes := values.nunique()) > limits.MAX_CLASSES:
        raise LimitError(
            f"The target {name} has {classes:,} classes; the limit is {limits.MAX_CLASSES}. "
            "Choose another target, or regression if it is an amount."
        )
    if is_datetime64_any_dtype(values) or isinstance(values.dtype, pd.CategoricalDtype):
        return values.astype("str")
    # Missing values, now dropped, may have turned the classes 0 and 1 into 0.0 and 1.0.
    whole = values.dtype.kind == "f" and ((values % 1 == 0) & (values.abs() < 2**53)).all()
    return values.astype("int64") if whole else values


def _content_key(contents: pd.DataFrame, *details: object) -> str:
    described = (list(contents.columns), list(map(str, contents.dtypes)), details)
    digest = hashlib.sha256(repr(described).encode())
    digest.update(pd.util.hash_pandas_object(contents, index=False).to_numpy().tobytes())
    return f"own:{digest.hexdigest()[:32]}"
