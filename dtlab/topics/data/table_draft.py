"""A visitor's table, with the choices made about it and how far they got."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

import pandas as pd

from dtlab import escape
from dtlab.data.dataset import Dataset, Task
from dtlab.data.errors import AmbiguityError, Choice, DataError
from dtlab.data.prepare import Prepared, default_features, default_target, guess_task, prepare
from dtlab.data.reading import ReadOptions, Table, read_bytes
from dtlab.lab.cache import CacheKey, HoldsTable
from dtlab.topics.data.preparation import HeldOutFile, Preparation, SplitMark

_COMPARED_BYTES = 100_000

# Cells that the app itself wrote out. Their layout is known, so the reader asks nothing.
WRITTEN_BY_US = ReadOptions(
    encoding="utf-8",
    separator="comma",
    header_row=1,
    decimal="point",
    units_row="keep",
    totals_row="keep",
)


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
    preparation: Preparation = field(default_factory=Preparation)
    other_sheets: tuple["TableDraft", ...] = ()  # unread, for the choices made on them
    table: Table | None = None
    test_table: Table | None = None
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
        return str(self.target if self.target in self.frame.columns else default_target(self.frame))

    @property
    def task_shown(self) -> Task:
        if self._cuts_apply:
            return "classification"
        return self._task or guess_task(self.frame[self.target_shown])

    @property
    def features_shown(self) -> tuple[str, ...]:
        if self.dataset:
            return tuple(self.dataset.features.columns)
        return self._ticked()

    @property
    def _task(self) -> Task | None:
        return self.task if self.target in (None, self.target_shown) else None

    @property
    def _cuts_apply(self) -> bool:
        return bool(self.preparation.cuts) and self.target == self.target_shown

    @property
    def asks_of_test(self) -> bool:
        """Whether the question that stopped it is about the test file."""
        return self.table is not None and isinstance(self.error, AmbiguityError)

    def categories(self, column: str) -> list[str]:
        """A column's categories, in this table or its test file. Numbers and dates have none."""
        if self.table is None or self.table.types.get(column) not in ("category", "text"):
            return []
        frames = [table.frame for table in (self.table, self.test_table) if table]
        found = (frame[column].dropna().unique() for frame in frames if column in frame)
        return list(dict.fromkeys(str(each) for values in found for each in values))

    def gives(self, dataset: Dataset | None) -> bool:
        return bool(self.dataset and dataset and self.dataset.key == dataset.key)

    def read(self, options: ReadOptions | None = None) -> "TableDraft":
        """Read the bytes again."""
        work = replace(self, options=options or self.options)
        try:
            table = read_bytes(work.data, work.options)
        except DataError as error:
            return replace(work, table=None, prepared=None, error=error.with_traceback(None))
        return work._with(table=table, test_table=None)

    def settled(self, choice: Choice) -> "TableDraft":
        """With an answer to the question that stopped it."""
        if (test := self.preparation.test) and self.asks_of_test and choice.column is None:
            return self._prepared(test=replace(test, options=test.options.settle(choice)))
        return self.read(self.options.settle(choice))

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
        options = replace(self.options, **{name: value})
        if name == "separator":  # there may be another number of columns
            options = replace(options, names=())
        return self.read(replace(options, types=()) if renames else options)

    def with_type(self, column: str, kind: str) -> "TableDraft":
        work = self
        if column == self.target_shown:
            work = replace(self, task=None, preparation=self.preparation.uncut())
        return work.read(replace(self.options, types={**dict(self.options.types), column: kind}))

    def with_target(self, column: str) -> "TableDraft":
        kept = self.preparation.uncut()
        if kept.split and kept.split[0] == column:
            kept = replace(kept, split=None)
        return self._with(target=column, task=None, preparation=kept)

    def with_task(self, task: Task) -> "TableDraft":
        return self._with(target=self.target_shown, task=task, preparation=self.preparation.uncut())

    def with_tick(self, column: str, ticked: bool) -> "TableDraft":
        return self._with(ticks={**self.ticks, column: ticked})

    def with_names(self, names: tuple[str, ...]) -> "TableDraft":
        """Every choice follows its column. No names means the file's own."""
        options = replace(self.options, names=names)
        types = dict(self.options.types)
        by_place = dict(zip(self.frame.columns, names, strict=False))
        known = {by_place[name]: kind for name, kind in types.items() if name in by_place}
        plain = TableDraft(self.name, self.data, replace(options, types=known)).read()
        if plain.table is None:
            return replace(
                self, options=plain.options, table=None, prepared=None, error=plain.error
            )
        new = dict(zip(self.frame.columns, plain.frame.columns, strict=False))
        preparation = self.preparation.renamed(new)
        if test := preparation.test:
            named = replace(test, options=replace(test.options, names=names))
            preparation = replace(preparation, test=named)
        types = {new.get(name, name): kind for name, kind in types.items()}
        ticks = {new.get(name, name): ticked for name, ticked in self.ticks.items()}
        work = replace(
            self, target=new.get(self.target_shown), ticks=ticks, preparation=preparation
        )
        return work.read(replace(options, types=types))

    def with_cuts(self, cuts: tuple[float, ...]) -> "TableDraft":
        classes = self.preparation.classes if len(cuts) == len(self.preparation.cuts) else ()
        return replace(self, task=None)._prepared(cuts=cuts, classes=classes)

    def with_classes(self, classes: tuple[str, ...]) -> "TableDraft":
        return self._prepared(classes=classes)

    def with_order(self, column: str, order: tuple[str, ...]) -> "TableDraft":
        orders = {**self.preparation.orders, column: order}
        return self._prepared(orders={name: each for name, each in orders.items() if each})

    def with_split(self, split: SplitMark | None) -> "TableDraft":
        """Hold out the rows that a column marks or, with None, rows drawn at random."""
        return replace(self, test_table=None)._prepared(split=split, test=None)

    def with_test(self, name: str, data: bytes) -> "TableDraft":
        test = HeldOutFile(name, data, replace(self.options, sheet=None, encoding=None, types=()))
        return replace(self, test_table=None)._prepared(split=None, test=test)

    def _prepared(self, **changes: Any) -> "TableDraft":
        preparation = replace(self.preparation, **changes)
        return self._with(target=self.target_shown, preparation=preparation)

    def _on_sheet(self, sheet: str) -> "TableDraft":
        """Each sheet has choices of its own."""
        options = replace(self.options, sheet=self.sheet)
        left = replace(
            self, options=options, other_sheets=(), table=None, test_table=None, prepared=None
        )
        seen = {work.sheet: work for work in (*self.other_sheets, left)}
        opened = seen.pop(sheet, TableDraft(self.name, self.data, ReadOptions(sheet=sheet)))
        return replace(opened, data=self.data, other_sheets=tuple(seen.values())).read()

    def _ticked(self) -> tuple[str, ...]:
        usual = {*default_features(self.frame, self.target_shown), *self.preparation.orders}
        others = self.frame.columns.drop(self.target_shown)
        return tuple(name for name in others if self.ticks.get(name, name in usual))

    def _with(self, **changes: Any) -> "TableDraft":
        work = replace(self, **changes)
        try:
            if (test := work.preparation.test) and work.test_table is None:
                work = replace(work, test_table=read_bytes(test.data, test.options, work.table))
            prepared = work._prepare()
        except DataError as error:
            return replace(work, prepared=None, error=error.with_traceback(None))
        return replace(work, prepared=prepared, error=None)

    def _prepare(self) -> Prepared:
        chosen = self.preparation if self._cuts_apply else self.preparation.uncut()
        present = {column: self.categories(column) for column in chosen.orders}
        orders = {
            column: [each for each in order if each in present[column]]
            for column, order in chosen.orders.items()
            if present[column] and column != self.target_shown
        }
        split_column, train_value = chosen.split or (None, None)
        return prepare(
            self.frame,
            self.target_shown,
            self._task,
            self._ticked() if self.ticks else None,
            self.name,
            cuts=chosen.cuts,
            classes=chosen.classes,
            orders=orders,
            split_column=split_column,
            train_value=train_value,
            test=self.test_table.frame if self.test_table else None,
        )


def unread_text(name: str, text: str) -> TableDraft:
    return TableDraft(name, text.encode("utf-8", "replace"), ReadOptions(encoding="utf-8"))


def from_cells(
    name: str,
    cells: pd.DataFrame,
    types: dict[str, str],
    letter_case: str | None = None,
    **choices: Any,
) -> TableDraft:
    """Cells that were edited or drawn."""
    options = replace(
        WRITTEN_BY_US,
        letter_case=letter_case,
        types=types,
    )
    return TableDraft(
        name, escape.csv_text(cells).encode("utf-8", "replace"), options, **choices
    ).read()


def csv_file(frame: pd.DataFrame) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    return escape.csv_text(frame).encode("utf-8-sig")
