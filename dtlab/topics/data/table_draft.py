"""A visitor's table, with the choices made about it and how far they got."""

from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import pandas as pd

from dtlab import escape
from dtlab.data.dataset import Dataset, Task
from dtlab.data.errors import DataError
from dtlab.data.prepare import Prepared, default_features, guess_task, prepare
from dtlab.data.reading import ReadOptions, Table, read_bytes


@dataclass(frozen=True, eq=False)
class TableDraft:
    """Each change gives a new one, which holds either a data set or the error that stopped it."""

    name: str
    data: bytes
    options: ReadOptions = field(default_factory=ReadOptions)
    target: str | None = None
    task: Task | None = None  # None leaves it to a guess, as with the features
    features: tuple[str, ...] | None = None
    table: Table | None = None
    prepared: Prepared | None = None
    error: DataError | None = None
    key: str = field(default_factory=lambda: uuid4().hex, init=False)
    private = True  # see dtlab.cache

    @property
    def dataset(self) -> Dataset | None:
        return self.prepared.dataset if self.prepared else None

    @property
    def frame(self) -> pd.DataFrame:
        return self.table.frame if self.table else pd.DataFrame()

    @property
    def target_shown(self) -> str:
        return self.target or str(self.frame.columns[-1])

    @property
    def task_shown(self) -> Task:
        return self.task or guess_task(self.frame[self.target_shown])

    @property
    def features_shown(self) -> tuple[str, ...]:
        if self.dataset:
            return tuple(self.dataset.features.columns)
        if self.features is not None:
            return self.features
        return tuple(default_features(self.frame, self.target_shown))

    def read(self, options: ReadOptions | None = None) -> "TableDraft":
        """Read the bytes again. Choices of columns last if the columns do."""
        work = replace(self, options=options or self.options)
        try:
            table = read_bytes(work.data, work.options)
        except DataError as error:
            return replace(work, table=None, prepared=None, error=error.with_traceback(None))
        if not {work.target, *(work.features or ())} <= {None, *table.frame.columns}:
            work = replace(work, target=None, task=None, features=None)
        return work._with(table=table)

    def with_option(self, name: str, value: Any) -> "TableDraft":
        if name == "sheet":  # answers about one sheet say nothing of another
            return TableDraft(self.name, self.data).read(ReadOptions(sheet=value))
        renames = name in ("encoding", "separator", "header_row", "units_row")
        types = () if renames else self.options.types
        return self.read(replace(self.options, types=types, **{name: value}))

    def with_type(self, column: str, kind: str) -> "TableDraft":
        work = replace(self, task=None) if column == self.target_shown else self
        return work.read(replace(self.options, types={**dict(self.options.types), column: kind}))

    def with_target(self, column: str) -> "TableDraft":
        kept = tuple(name for name in self.features or () if name != column)
        return self._with(target=column, task=None, features=kept or None)

    def with_task(self, task: Task) -> "TableDraft":
        return self._with(task=task)

    def with_features(self, names: set[str]) -> "TableDraft":
        usable = names - {self.target_shown}
        return self._with(features=tuple(name for name in self.frame.columns if name in usable))

    def _with(self, **changes: Any) -> "TableDraft":
        work = replace(self, **changes)
        try:
            prepared = prepare(work.frame, work.target, work.task, work.features, work.name)
        except DataError as error:
            return replace(work, prepared=None, error=error.with_traceback(None))
        return replace(work, prepared=prepared, error=None)


def from_text(name: str, text: str) -> TableDraft:
    return TableDraft(name, text.encode("utf-8", "replace"), ReadOptions(encoding="utf-8")).read()


def from_cells(name: str, cells: pd.DataFrame, types: dict[str, str], **choices: Any) -> TableDraft:
    """Cells that were edited or drawn. Their layout is known, so the reader asks nothing."""
    options = ReadOptions(
        encoding="utf-8",
        separator="comma",
        header_row=1,
        decimal="point",
        units_row="keep",
        totals_row="keep",
        types=types,
    )
    return TableDraft(
        name, escape.csv_text(cells).encode("utf-8", "replace"), options, **choices
    ).read()


def csv_file(frame: pd.DataFrame) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    return escape.csv_text(frame).encode("utf-8-sig")
