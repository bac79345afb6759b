"""A split that comes with the table: a course's test file, or a column that marks the rows."""

import re

import pandas as pd

from dtlab.data.errors import DataError
from dtlab.data.names import find_name
from dtlab.data.wording import listed, quoted

_TRAIN = re.compile(r"train|learn|trn|entrena|treino|apprent|训练|訓練|обуч", re.IGNORECASE)
_TEST = re.compile(r"test|hold|held|prueba|测试|тест", re.IGNORECASE)
_VALIDATION = re.compile(r"val|dev|tun|验证", re.IGNORECASE)
_TRUE, _FALSE = {"1", "t", "true", "y", "yes"}, {"0", "f", "false", "n", "no"}


def with_test_rows(table: pd.DataFrame, test: pd.DataFrame, needed: list[str]) -> pd.DataFrame:
    if absent := [name for name in needed if name not in test]:
        raise DataError(
            f"The test file has no column {listed(absent)}. It needs the target and every "
            "feature, under the same names as the table."
        )
    both = pd.concat([table, test[test.columns.intersection(table.columns)]], ignore_index=True)
    declared = [name for part in (table, test) for name in part.select_dtypes("category")]
    return both.astype({name: "category" for name in declared if name in both})


def marks_split(column: pd.Series) -> bool:
    """Whether the column plainly says which rows train and which test."""
    if not 2 <= column.nunique() <= 3:
        return False
    labels = list(map(str, column.dropna().unique()))
    if any(map(_TRAIN.match, labels)):
        return any(map(_TEST.match, labels))
    is_flag = {label.lower() for label in labels} <= _TRUE | _FALSE
    return is_flag and bool(re.fullmatch(r"(?i)(is.?)?train(ing)?", str(column.name)))


def parts_from(column: pd.Series, train_value: str | None) -> pd.Series:
    """Each row's part. Of two, the held-out one is "validation", which is what the pages score."""
    name = quoted(column.name)
    if column.hasnans:
        raise DataError(f"Column {name} has missing values, so it cannot mark every row's part.")
    marks = column.astype("str")
    labels = list(marks.unique())
    if len(labels) < 2:
        raise DataError(f"Column {name} has only one value, so it cannot mark a split.")
    if train_value is not None:
        training = [find_name(train_value, labels, f"value of {name} called")]
    else:
        training = _training_labels(str(column.name), labels)
    if len(training) != 1:
        raise DataError(f"Say which value of {name} marks the training rows: {listed(labels)}.")
    parts = dict.fromkeys(labels, "validation") | {training[0]: "train"}
    held = [label for label in labels if label not in training]
    if any(map(_VALIDATION.match, held)):
        parts |= {label: "test" for label in held if _TEST.match(label)}
    return marks.map(parts)


def _training_labels(name: str, labels: list[str]) -> list[str]:
    if not {label.lower() for label in labels} <= _TRUE | _FALSE:
        return [label for label in labels if _TRAIN.match(label)]
    if bool(_TRAIN.search(name)) == bool(_TEST.search(name)):
        return []
    meant = _TRUE if _TRAIN.search(name) else _FALSE
    return [label for label in labels if label.lower() in meant]


def held_out_name(marks: pd.Series | None) -> str:
    """The course's word for its held-out rows, from the split column's values if there is one."""
    labels = [] if marks is None else map(str, marks.unique())
    return "validation" if any(map(_VALIDATION.match, labels)) else "test"
