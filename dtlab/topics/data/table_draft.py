"""A visitor's table, with the choices made about it and how far they got."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import pandas as pd

from dtlab import escape
from dtlab.data.dataset import Dataset, Task
from dtlab.data.errors import AmbiguityError, DataError
from dtlab.data.prepare import Prepared, default_features, guess_task, prepare
from dtlab.data.reading import ReadOptions, Table, read_bytes
from dtlab.lab.cache import CacheKey, HoldsTable

_COMPARED_BYTES = 100_000


@dataclass(frozen=True, eq=False)
class TableDraft(HoldsTable):
    """Each change gives a new one, which holds either a data set or the error that stopped it."""

    name: str
    data: bytes
    options: ReadOptions = field(default_factory=ReadOptions)
    # A choice about a column that the table lacks waits, unused, in case the column comes back.
    target: str | None = None
    task: Task | None = None  # None leaves it to a guess
    ticks: Mapping[str, bool] = field(default_factory=dict)  # features ticked or unticked by hand
    other_sheets: tuple["TableDraft", ...] = ()  # unread, for the choices made on them
    table: Table | None = None
    prepared: Prepared | None = None
    error: DataError | None = None
    key: str = field(default_factory=lambda: uuid4().hex, init=False)

    def cache_key(self) -> CacheKey:
        return CacheKey(self.key, private=True)

    @property
    def dataset(self) -> Dataset | None:
        return self.prepared.dataset if self.prepared else None

    @property
    def frame(self) -> pd.DataFrame:
        return self.table.frame if self.table else pd.DataFrame()

    @property
    def sheet(self) -> str | None:
        return self.table.sheet if self.table else self.options.sheet

    @property
    def target_shown(self) -> str:
        return str(self.target if self.target in self.frame.columns else self.frame.columns[-1])

    @property
    def task_shown(self) -> Task:
        return self._task or guess_task(self.frame[self.target_shown])

    @property
    def features_shown(self) -> tuple[str, ...]:
        if self.dataset:
            return tuple(self.dataset.features.columns)
        return self._ticked()

    @property
    def _task(self) -> Task | None:
        return self.task if self.target in (None, self.target_shown) else None

    def gives(self, dataset: Dataset | None) -> bool:
        return bool(self.dataset and dataset and self.dataset.key == dataset.key)

    def read(self, options: ReadOptions | None = None) -> "TableDraft":
        """Read the bytes again."""
        work = replace(self, options=options or self.options)
        try:
            table = read_bytes(work.data, work.options)
        except DataError as error:
            return replace(work, table=None, prepared=None, error=error.with_traceback(None))
        return work._with(table=table)

    def resembles(self, other: "TableDraft") -> bool:
        """Whether `other` looks like this table, corrected: it has the name and half the lines."""
        if other.name != self.name or self.sheet is not None:  # a workbook has no lines
            return other.name == self.name
        mine, theirs = (set(each.data[:_COMPARED_BYTES].splitlines()) for each in (self, other))
        return 2 * len(mine & theirs) >= min(len(mine), len(theirs))

    def corrected(self, new: "TableDraft") -> "TableDraft":
        """The unread table `new`, with as many of this one's choices as still fit it."""
        carried = replace(self, data=new.data)
        tried = carried.read()
        if tried.table is None and not isinstance(tried.error, AmbiguityError):
            loosened = (replace(self.options, types=()), new.options)
            return next((work for work in map(carried.read, loosened) if work.table), tried)
        shared = self.frame.columns.intersection(tried.frame.columns)
        if tried.table and 2 * len(shared) < len(self.frame.columns):
            return carried.read(new.options)  # the layout has changed
        return tried

    def with_option(self, name: str, value: Any) -> "TableDraft":
        if name == "sheet":
            return self._on_sheet(value)
        renames = name in ("encoding", "separator", "header_row", "units_row")
        types = () if renames else self.options.types
        return self.read(replace(self.options, types=types, **{name: value}))

    def with_type(self, column: str, kind: str) -> "TableDraft":
        work = replace(self, task=None) if column == self.target_shown else self
        return work.read(replace(self.options, types={**dict(self.options.types), column: kind}))

    def with_target(self, column: str) -> "TableDraft":
        return self._with(target=column, task=None)

    def with_task(self, task: Task) -> "TableDraft":
        return self._with(target=self.target_shown, task=task)

    def with_tick(self, column: str, ticked: bool) -> "TableDraft":
        return self._with(ticks={**self.ticks, column: ticked})

    def _on_sheet(self, sheet: str) -> "TableDraft":
        """Each sheet has choices of its own."""
        options = replace(self.options, sheet=self.sheet)
        left = replace(self, options=options, other_sheets=(), table=None, prepared=None)
        seen = {work.sheet: work for work in (*self.other_sheets, left)}
        opened = seen.pop(sheet, TableDraft(self.name, self.data, ReadOptions(sheet=sheet)))
        return replace(opened, data=self.data, other_sheets=tuple(seen.values())).read()

    def _ticked(self) -> tuple[str, ...]:
        usual = default_features(self.frame, self.target_shown)
        others = self.frame.columns.drop(self.target_shown)
        return tuple(name for name in others if self.ticks.get(name, name in usual))

    def _with(self, **changes: Any) -> "TableDraft":
        work = replace(self, **changes)
        features = work._ticked() if work.ticks else None
        try:
            prepared = prepare(work.frame, work.target_shown, work._task, features, work.name)
        except DataError as error:
            return replace(work, prepared=None, error=error.with_traceback(None))
        return replace(work, prepared=prepared, error=None)


def unread_text(name: str, text: str) -> TableDraft:
    return TableDraft(name, text.encode("utf-8", "replace"), ReadOptions(encoding="utf-8"))


def from_text(name: str, text: str) -> TableDraft:
    return unread_text(name, text).read()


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
