"""One cell, as a learner sees it in a form and types it."""

from typing import Any

import numpy as np
import pandas as pd

from dtcore.inputs.features import Column, Kind
from dtcore.tree.questions import number_text
from dtlab.data.reading.missing_values import missing_among_numbers
from dtlab.data.reading.numbers import parse_numbers


def cell_text(cell: Any) -> str:
    if cell is None or isinstance(cell, str):
        return cell or ""
    return number_text(cell) if isinstance(cell, float) else str(cell).removesuffix(" 00:00:00")


def read_cell(column: Column, text: str) -> Any:
    """What was typed, read as a table's cell would be."""
    if column.kind is Kind.CATEGORY:
        exact = {cell_text(category): category for category in column.categories}
        any_case = {name.casefold(): category for name, category in exact.items()}
        return exact.get(text, any_case.get(text.casefold(), text or None))
    typed = pd.Series([text], dtype="str")
    if missing_among_numbers(typed).all():
        return None
    if column.kind is Kind.DATE:
        moment = pd.to_datetime(typed, format="ISO8601", utc=True, errors="coerce").iloc[0]
        if pd.isna(moment):
            raise ValueError(f"{column.name} needs a date such as 2024-12-31, not “{text}”.")
        return moment.tz_localize(None).floor("us").to_pydatetime()
    numbers = parse_numbers(typed)
    if numbers.ambiguous.all() and "," in text:
        either = " or ".join(number_text(way.iloc[0]) for way in (numbers.point, numbers.comma))
        raise ValueError(f"“{text}” could be {either}. Type the one that you mean.")
    number = float(numbers.read("point").iloc[0])
    if np.isnan(number):
        raise ValueError(f"{column.name} needs a number, not “{text}”.")
    return number
