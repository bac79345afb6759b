"""All that one visitor has brought. Each way in keeps its own table, so none overwrites another."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from dtlab.data.dataset import Dataset
from dtlab.data.errors import AmbiguityError
from dtlab.data.reading import COLUMN_TYPES
from dtlab.topics.data.drawing import Drawing, work_of
from dtlab.topics.data.editing import Sheet, sheet_of
from dtlab.topics.data.table_draft import TableDraft

SOURCES = {"upload": "File", "paste": "Paste", "edit": "Edit", "draw": "Draw"}

Change = Callable[["UserTables"], Dataset | None]


@dataclass
class UserTables:
    """The methods return the data set that a change gave, if there is a new one."""

    source: str = "upload"
    works: dict[str, TableDraft] = field(default_factory=dict)  # each has a data set
    stuck: dict[str, TableDraft] = field(default_factory=dict)  # each has an error
    refusal: str = ""  # why the last choice was not taken
    pasted: str = ""
    drawing: Drawing = field(default_factory=Drawing)
    sheet: Sheet | None = None  # the one in the editor
    sheet_gave: Dataset | None = None  # what it stands for, with the changes so far

    def shown(self, source: str) -> TableDraft | None:
        """The table on view: one that waits for a target, or else the last good one."""
        stuck = self.stuck.get(source)
        return stuck if stuck and stuck.table else self.works.get(source)

    def work_behind(self, dataset: Dataset) -> TableDraft | None:
        return next((work for work in self.works.values() if work.dataset is dataset), None)

    def apply(self, change: Change, in_use: Dataset) -> Dataset | None:
        """Make a change. Returns what it gave, if that is the table `in_use` revised."""
        before = dict(self.works)
        dataset = change(self)
        for source, old in before.items():
            new = self.works.get(source)
            if old.dataset is in_use and new is not None and new.dataset is dataset:
                same_cells = new.data is old.data and new.options.sheet == old.options.sheet
                return dataset if same_cells or source == "draw" else None
        return None

    def bring(self, source: str, work: TableDraft) -> Dataset | None:
        if work.error:
            self.stuck[source] = work
        else:
            self.works[source] = work
            self.dismiss(source)
        return work.dataset

    def dismiss(self, source: str) -> None:
        self.stuck.pop(source, None)

    def change(self, source: str, how: Callable[[TableDraft], TableDraft]) -> Dataset | None:
        """A choice that cannot work is refused, and leaves the table as it was."""
        if (before := self.shown(source)) is None:
            return None
        after = how(before)
        asks = (
            isinstance(after.error, AmbiguityError) or after.options.sheet != before.options.sheet
        )
        if after.error and not asks and not (before.error and after.table):
            self.refusal = str(after.error)
            return None
        return self.bring(source, after)

    def settle(self, source: str, answer: int) -> Dataset | None:
        work = self.stuck.get(source)
        if work is None or not isinstance(work.error, AmbiguityError):
            return None
        choices = work.error.choices[answer : answer + 1]
        return self.bring(source, work.read(work.options.settle(*choices))) if choices else None

    def click_column(self, source: str, event: Mapping[str, Any]) -> Dataset | None:
        work, action, column = self.shown(source), event.get("action"), str(event.get("value"))
        if work is None or column not in work.frame.columns:
            return None
        if action in COLUMN_TYPES:
            return self.change(source, lambda work: work.with_type(column, str(action)))
        if action in ("use", "leave"):
            others = set(work.features_shown) - {column}
            chosen = others | {column} if action == "use" else others
            return self.change(source, lambda work: work.with_features(chosen))
        return None

    def open_sheet(self, dataset: Dataset) -> Sheet:
        self.sheet, self.sheet_gave = sheet_of(dataset, self.work_behind(dataset)), dataset
        self.dismiss("edit")
        return self.sheet

    def edit(self, sheet: Sheet, changes: Mapping[str, Any]) -> Dataset | None:
        dataset = self.bring("edit", sheet.edited(changes))
        self.sheet_gave = dataset or self.sheet_gave
        return dataset

    def click_plane(self, event: Mapping[str, Any]) -> Dataset | None:
        before, self.drawing = self.drawing, self.drawing.after(event)
        if self.drawing.points == before.points:
            return None
        if not self.drawing.points:
            self.works.pop("draw", None)
            return None
        return self.bring("draw", work_of(self.drawing.points))
