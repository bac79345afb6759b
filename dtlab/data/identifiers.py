"""Columns that name or count the rows instead of describing them."""

import re

import numpy as np
import pandas as pd
from pandas.api.types import is_datetime64_any_dtype, is_numeric_dtype

_ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid)|id[ _.-].*|[rtspc]id|idx|index|(.+[ _.-])?(no|nr)\.?|#|№|n[°º]"
    r"|row|row[ _.]?(number|names?)|unnamed: 0|\.\.\.1|номер|번호|.*(编号|序号|編號|序號|番号)"
    r"|names?|nom|nombre|nome|naam|имя|姓名|名前|氏名|이름)"
    r"|.*[a-z](Id|ID)"
)
# 1, 2, 3, … is a row number unless its name says that it measures something.
_MEASUREMENT = re.compile(
    r"^(?:[xyzt]|[xX]_?\d+|[afAF]\d+)$|[(\[](?!(?i:[in#]|id|n[or]\.?)[)\]]).+[)\]]"
    r"|年龄|年齢|年份|剂量|时间|時間|나이"
    r"|(?i:(?<![^\W\d_])(?:age|year|month|week|hour|minute|days|time|dose|dosage|size|length|height"
    r"|weight|depth|distance|temp|temperature|speed|price|score|grade|level|rank|rating|count"
    r"|semester|quarter|rooms|children|income|salary|monat|woche|mois|semaine|mes|semana|месяц|стаж"
    r"|number.of|no\.?.of|num(?=[ _]\w)|tenure|concentration|visit(?=s)|mg|kg|km|cm"
    r"|quantity|amount|experience|alter|jahre?|dosis|stunden|zeit|âge|année|heure|edad|año|hora"
    r"|idade|ano|età|anno|wiek|rok|leeftijd|jaar|возраст|год|доза)s?(?![^\W\d_]))"
)
_LONG = 20  # rows; so long a run of different labels, or of 1, 2, 3, …, is no accident


def identifiers(table: pd.DataFrame, target: str) -> list[str]:
    """Judged by what a column holds and where it stands; its name settles the doubtful cases."""
    # The reader calls a blank heading "column A". R and pandas leave it blank over row names.
    blank_corner = table.columns[0] == "column A" and "column B" not in table
    has_rivals = table.shape[1] > 2
    is_plane = {"X", "Y"} <= set(table.columns)  # with no Y, X is R's name for its row numbers
    found = []
    for position, (name, column) in enumerate(table.items()):
        rows, distinct = len(column), column.nunique()
        if name == target or rows < 3 or distinct * 2 <= rows or _is_ordered(column):
            continue
        named = bool(_ID_NAME.fullmatch(str(name)))
        named |= position == 0 and blank_corner and distinct == rows
        is_first = position == 0 or (position == 1 and blank_corner)
        if not is_numeric_dtype(column):
            is_identifier = named or _labels_rows(column, is_first)
        elif (column.dropna().astype(float) % 1 != 0).any():
            is_identifier = False
        elif named:
            is_identifier = distinct >= 0.9 * rows
        else:
            may_count = has_rivals and not (is_plane and name in ("X", "Y"))
            is_identifier = may_count and _counts_rows(column, is_first)
        if is_identifier:
            found.append(str(name))
    return found


def _is_ordered(column: pd.Series) -> bool:
    return is_datetime64_any_dtype(column) or bool(getattr(column.dtype, "ordered", False))


def _labels_rows(column: pd.Series, is_first: bool) -> bool:
    distinct = column.nunique()
    if distinct >= _LONG or distinct == len(column) >= 6:
        return True
    labels = column.astype("str")
    stems = labels.str.replace(r"\d+$", "#", regex=True)  # D1, D2, D3
    is_series = stems.nunique() == 1 or labels.str.upper().tolist() in (list("ABCD"), list("ABCDE"))
    return is_first and distinct == len(column) and is_series


def _counts_rows(column: pd.Series, is_first: bool) -> bool:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", str(column.name))
    if _MEASUREMENT.search(words) or column.hasnans:
        return False
    values, is_long = column.to_numpy(float), len(column) >= _LONG
    if not is_first:
        return bool(is_long and values[0] in (0, 1) and (np.diff(values) == 1).all())
    # Only a long table can be shuffled and still be known by its numbers.
    start, steps = values.min(), np.diff(np.sort(values) if is_long else values)
    if start in (0, 1) and (steps == 1).all():
        return True
    if 1000 < start < 2100 and start != 1001:  # years
        return False
    if (steps == 1).all():
        return bool(start % 100 == 1 or (is_long and start >= 100))
    # Row numbers of which a few were deleted.
    return bool(is_long and start <= 2 and (np.diff(values) > 0).all() and steps.mean() < 1.25)
