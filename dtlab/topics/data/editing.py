"""A small table as cells to change."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from dtlab.data.dataset import Dataset
from dtlab.data.reading import Table
from dtlab.topics.data.preparation import Preparation
from dtlab.topics.data.table_draft import TableDraft, from_cells

MOST_ROWS, MOST_COLUMNS = 2000, 50


@dataclass(frozen=True, eq=False)
class Sheet:
    """What the editor opened on. Its changes are always counted from here."""

    name: str  # of the table that the changes give
    dataset: Dataset
    cells: pd.DataFrame
    types: dict[str, str]
    letter_case: str | None = None
    preparation: Preparation = field(default_factory=Preparation)

    def grid(self) -> pd.DataFrame:
        """Columns go by position, because the editor gives some names a meaning of its own."""
        kinds = {name: "float" if kind == "number" else "str" for name, kind in self.types.items()}
        return self.cells.astype(kinds).set_axis(list(map(str, range(len(kinds)))), axis="columns")

    def edited(self, changes: Mapping[str, Any]) -> TableDraft:
        """`changes` are those that `st.data_editor` reports."""
        grid = self.grid()
        rows = dict(enumerate(grid.to_dict("records")))
        for row, cells in changes["edited_rows"].items():
            rows[int(row)] |= cells
        kept = [cells for row, cells in rows.items() if row not in changes["deleted_rows"]]
        frame = pd.DataFrame([*kept, *changes["added_rows"]], columns=grid.columns)
        target = str(self.dataset.target.name)
        return from_cells(
            self.name,
            frame.set_axis(self.cells.columns, axis="columns"),
            self.types,
            self.letter_case,
            preparation=self.preparation,
            target=target,
            task=self.dataset.task,
            ticks={name: name in self.dataset.features for name in self.types if name != target},
        )


def is_small(dataset: Dataset) -> bool:
    return len(dataset.target) <= MOST_ROWS and dataset.features.shape[1] < MOST_COLUMNS


def sheet_of(dataset: Dataset, work: TableDraft | None = None, name: str = "edited") -> Sheet:
    """Given the `work` behind the data set, its unused columns and unlabelled rows stay too."""
    if work and work.table and len(work.frame) <= MOST_ROWS:
        letter_case, types = work.options.letter_case, work.table.types
        return Sheet(name, dataset, work.frame, types, letter_case, work.preparation)
    cells = pd.concat([dataset.row_names, dataset.features, dataset.target], axis="columns")
    return Sheet(name, dataset, cells, Table.of(cells).types)
