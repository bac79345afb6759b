"""What a careful analyst would notice in a table before fitting a tree to it."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

from dtlab.data.dataset import Dataset
from dtlab.data.wording import count_of, listed, quoted

_MANY_CATEGORIES = 100
_ENOUGH_ROWS = 20  # with fewer, a perfect column is no surprise
_RARE_ROWS, _RARE_SHARE = 5, 0.05


@dataclass(frozen=True)
class Finding:
    kind: Literal["duplicates", "identifier", "leak", "rare", "constant", "many"]
    message: str  # plain text
    column: str | None = None


def audit(dataset: Dataset, table: pd.DataFrame, identifiers: list[str]) -> tuple[Finding, ...]:
    """Findings on a data set. `table` has the same rows, with the columns left out as well."""
    findings = [_identifier(dataset, table[name]) for name in identifiers]
    findings += _duplicates(table) + _rare_classes(dataset)
    for name, column in dataset.features.items():
        if column.nunique(dropna=False) == 1:
            message = f"Column {quoted(name)} is the same in every row, so it cannot split them."
            findings.append(Finding("constant", message, str(name)))
        elif how := _gives_away(column, dataset):
            message = (
                f"Column {quoted(name)} may give the answer away: {how} all but settles "
                f"{quoted(dataset.target.name)}. Leave it out if it is only known afterwards."
            )
            findings.append(Finding("leak", message, str(name)))
        elif name not in identifiers and _has_many_categories(column):
            message = (
                f"Column {quoted(name)} has {column.nunique():,} categories. A tree can use so "
                "many to memorise rows, so think of leaving it out."
            )
            findings.append(Finding("many", message, str(name)))
    return tuple(findings)


def _identifier(dataset: Dataset, column: pd.Series) -> Finding:
    used = column.name in dataset.features
    fate = "A tree can memorise it." if used else "It is left out, unless you choose it."
    message = (
        f"Column {quoted(column.name)} looks like an identifier: {column.nunique():,} different "
        f"values in {count_of(len(column), 'row')}. {fate}"
    )
    return Finding("identifier", message, str(column.name))


def _has_many_categories(column: pd.Series) -> bool:
    is_amount = is_numeric_dtype(column) or is_datetime64_any_dtype(column)
    return not is_amount and column.nunique() >= _MANY_CATEGORIES


def _duplicates(table: pd.DataFrame) -> list[Finding]:
    if not (repeats := int(table.duplicated().sum())):
        return []
    message = (
        f"Found {count_of(repeats, 'exact duplicate')} of earlier rows. They are kept; copies on "
        "both sides of a split make held-out scores look better than they are."
    )
    return [Finding("duplicates", message)]


def _rare_classes(dataset: Dataset) -> list[Finding]:
    if dataset.task == "regression":
        return []
    sizes = dataset.target.value_counts()
    rare = sizes[(sizes < _RARE_ROWS) & (sizes < _RARE_SHARE * sizes.sum())]
    if rare.empty:
        return []
    message = f"Too rare to learn or to test, with under {_RARE_ROWS} rows: {listed(rare.index)}."
    return [Finding("rare", message, str(dataset.target.name))]


def _gives_away(column: pd.Series, dataset: Dataset) -> str | None:
    if len(column) < _ENOUGH_ROWS or dataset.target.nunique() < 2:
        return None
    if column.hasnans and _explained(column.isna(), dataset) >= 0.9:
        return "whether it is filled in"
    if column.nunique() * 4 <= len(column):
        return "its value" if _explained(column, dataset) >= 0.99 else None
    if not (is_numeric_dtype(column) or is_datetime64_any_dtype(column)):
        return None
    if dataset.task == "regression":
        both = pd.DataFrame({"column": column, "target": dataset.target}).dropna()
        agreement = both.rank().corr().to_numpy()[0, 1]
        return "its value" if abs(agreement) >= 0.995 else None
    in_order = pd.factorize(dataset.target)[0][np.argsort(column.to_numpy(), kind="stable")]
    return "its value" if np.count_nonzero(np.diff(in_order)) == in_order.max() else None


def _explained(groups: pd.Series, dataset: Dataset) -> float:
    """The share of a blind guess's error that goes away once a row's group is known."""
    codes, target = pd.factorize(groups, use_na_sentinel=False)[0], dataset.target
    if dataset.task == "regression":
        return float(1 - (target - target.groupby(codes).transform("mean")).var() / target.var())
    classes = pd.factorize(target)[0]
    width = classes.max() + 1
    counts = np.bincount(codes * width + classes, minlength=(codes.max() + 1) * width)
    right, blind = counts.reshape(-1, width).max(axis=1).sum(), np.bincount(classes).max()
    return float((right - blind) / (len(target) - blind))
