"""From a table and a choice of target, task and features to a data set."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd
from pandas.api.types import is_bool_dtype, is_datetime64_any_dtype, is_numeric_dtype

from dtlab.data import limits
from dtlab.data.audit import Finding, audit, is_identifier
from dtlab.data.dataset import Dataset, Task
from dtlab.data.errors import DataError, LimitError
from dtlab.data.names import find_column
from dtlab.data.wording import count_of, quoted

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


def default_features(table: pd.DataFrame, target: str) -> list[str]:
    """Every other column that has values, less the identifiers unless nothing else is left."""
    others = [name for name in table.columns if name != target and table[name].notna().any()]
    return [name for name in others if not is_identifier(table[name])] or others


def prepare(
    table: pd.DataFrame,
    target: str | None = None,
    task: Task | None = None,
    features: Sequence[str] | None = None,
    name: str = "your table",
) -> Prepared:
    """A private data set. The target defaults to the last column; rows without one are dropped."""
    if table.shape[1] < 2:
        raise DataError("A tree needs two columns or more: a target, and a feature to split on.")
    limits.check_columns(table.shape[1])
    target = table.columns[-1] if target is None else find_column(target, table.columns)
    notes = []
    known = table[target].notna()
    if not known.any():
        raise DataError(f"The target, column {quoted(target)}, has no values. Choose another.")
    if not known.all():
        notes.append(f"Dropped {count_of(int((~known).sum()), 'row')} without {quoted(target)}.")
    table = table[known].reset_index(drop=True)
    if task is None:
        task = guess_task(table[target])
        if task == "classification" and is_numeric_dtype(table[target]):
            notes.append(f"Took the numbers of {quoted(target)} for classes, not amounts.")
    chosen = table[_features(table, target, features)]
    answers = _target(table[target], task)
    unused = (table[other] for other in table if other != target and other not in chosen)
    row_names = next((c.astype("str").fillna("") for c in unused if is_identifier(c)), None)
    contents = pd.concat([chosen, answers, row_names], axis="columns")
    key = _content_key(contents, name, task, chosen.shape)
    dataset = Dataset(name, key, chosen, answers, task, row_names=row_names, private=True)
    limits.check_fit(dataset)
    return Prepared(dataset, tuple(notes), audit(dataset, table))


def _features(table: pd.DataFrame, target: str, features: Sequence[str] | None) -> list[str]:
    if features is None:
        names = default_features(table, target)
    else:
        names = list(dict.fromkeys(find_column(name, table.columns) for name in features))
    if target in names:
        raise DataError(f"Column {quoted(target)} is the target, so it cannot be a feature too.")
    if not names:
        raise DataError("A tree needs at least one feature with values.")
    return names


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
    if is_datetime64_any_dtype(values):
        return values.astype("str")
    # Gaps, now dropped, may have turned the classes 0 and 1 into 0.0 and 1.0.
    whole = values.dtype.kind == "f" and ((values % 1 == 0) & (values.abs() < 2**53)).all()
    return values.astype("int64") if whole else values


def _content_key(contents: pd.DataFrame, *details: object) -> str:
    described = (list(contents.columns), list(map(str, contents.dtypes)), details)
    digest = hashlib.sha256(repr(described).encode())
    digest.update(pd.util.hash_pandas_object(contents, index=False).to_numpy().tobytes())
    return f"own:{digest.hexdigest()[:32]}"
