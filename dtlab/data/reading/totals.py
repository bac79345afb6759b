"""Rows that sum up the others, and would pass for one huge observation."""

import numpy as np
import pandas as pd

from dtlab.data.errors import AmbiguityError, Choice
from dtlab.data.reading.grid import cell_name
from dtlab.data.reading.numbers import parse_numbers
from dtlab.data.reading.options import ReadOptions
from dtlab.data.wording import count_of, quoted

_TOTAL = r"((grand |sub-?)?total(s|e|es)?|sum|summe|gesamt|totaal|итого|合计|合計)( \(.*\))? ?:?"
# These can be ordinary labels, so they count only once in a column, and at its foot.
_SUMMARY = r"(average|avg|mean|median|all|overall|mittelwert|moyenne|.+ total|total .+) ?:?"


def without_totals(body: pd.DataFrame, options: ReadOptions, notes: list[str]) -> pd.DataFrame:
    if options.totals_row == "keep" or len(body) < 3:
        return body
    found = _labelled(body) or _unlabelled(body)
    if not found:
        return body
    row = min(found)
    if options.totals_row == "drop":
        notes.append(f"Dropped {count_of(len(found), 'totals row')}, starting with row {row}.")
        return body.drop(list(found))
    cell, rows = cell_name(row, found[row]), count_of(len(found), "such row")
    raise AmbiguityError(
        f"Row {row} looks like a totals row, not data: cell {cell} is "
        f"{quoted(body.loc[row, found[row]])}.",
        cell,
        (
            Choice(f"Drop {rows}", "totals_row", "drop"),
            Choice("Keep as data", "totals_row", "keep"),
        ),
    )


def _labelled(body: pd.DataFrame) -> dict[int, int]:
    """Rows whose first filled cell says that they are totals, each with that cell's column."""
    found: dict[int, int] = {}
    rest = body
    for column in body.columns:
        labels = rest[column].str.lower()
        foot = labels[labels.index.isin(body.index[-3:]) & labels.str.fullmatch(_SUMMARY)]
        rows = [row for row in foot.index if (labels == foot[row]).sum() == 1]
        if body.index[-1] in labels.index and (
            body.index[-1] in rows or labels.tail(1).str.fullmatch(_TOTAL).all()
        ):
            found |= dict.fromkeys(rows, column)
        found |= dict.fromkeys(labels.index[labels.str.fullmatch(_TOTAL)], column)
        rest = rest[labels == ""]
        if rest.empty:
            break
    return found


def _unlabelled(body: pd.DataFrame) -> dict[int, int]:
    """The last row, if it has gaps or several numbers, and each number is its column's sum."""
    last = body.iloc[-1]
    columns = last.index[parse_numbers(last.astype("str")).valid]
    if len(body) < 4 or not len(columns) or (len(columns) == 1 and (last != "").all()):
        return {}
    for column in columns:
        numbers = parse_numbers(body[column])
        readings = (numbers.read(mark) for mark in ("point", "comma"))
        if not any(_ends_with_sum(values) for values in readings):
            return {}
    return {body.index[-1]: columns[0]}


def _ends_with_sum(values: pd.Series) -> bool:
    above = values.iloc[:-1]
    adds_up = np.isclose(above.sum(), values.iloc[-1], rtol=1e-4, atol=0)
    return bool(adds_up and (above.abs() > 0).sum() > 2)
