"""A table ready to learn from."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import pandas as pd

Task = Literal["classification", "regression"]


@dataclass(frozen=True, eq=False)
class Dataset:
    """Features and target, indexed 0..n-1. Shared between visitors, so never changed in place."""

    name: str
    key: str  # equal keys mean equal contents, so caches can use it
    features: pd.DataFrame
    target: pd.Series
    task: Task
    story: str = ""
    credit: str = ""
    row_names: pd.Series | None = None  # a label for each row, never a feature
    private: bool = False  # a visitor's own table, which no one else may see
    # "train", "validation" or "test" for each row, if the split came with the table.
    parts: pd.Series | None = None
    # What to call the "validation" rows. A course that holds out one set may call it the test set.
    held_out_name: str = "validation"

    @cached_property
    def n_classes(self) -> int:
        """0 for a numeric target."""
        return self.target.nunique() if self.task == "classification" else 0
