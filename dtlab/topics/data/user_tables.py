"""All that one visitor has brought. Each way in keeps its own table, so none overwrites another."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from dtlab.data.dataset import Dataset
from dtlab.data.errors import AmbiguityError, DataError
from dtlab.data.reading import COLUMN_TYPES
from dtlab.topics.data.drawing import Drawing, work_of
from dtlab.topics.data.editing import Sheet, sheet_of
from dtlab.topics.data.table_draft import TableDraft, unread_text

SOURCES = {"upload": "File", "paste": "Paste", "edit": "Edit", "draw": "Draw"}

Change = Callable[["UserTables"], object]


@dataclass
class UserTables:
    """The methods return the data set that a change gave, if there is a new one."""

    source: str = "upload"
    works: dict[str, TableDraft] = field(default_factory=dict)  # each has a data set
    stuck: dict[str, TableDraft] = field(default_factory=dict)  # each has an error
    edits: dict[str, TableDraft] = field(default_factory=dict)  # by name
    own: TableDraft | None = None  # what other pages call "your table"
    refusal: str = ""  # why the last choice was not taken
    pasted: str = ""
    drawing: Drawing = field(default_factory=Drawing)
    sheet: Sheet | None = None  # the one in the editor
    sheet_gave: Dataset | None = None  # what it stands for, with the changes so far

    def shown(self, source: str) -> TableDraft | None:
        """The table on view: one that waits for a target, or else the last good one."""
        stuck = self.stuck.get(source)
        return stuck if stuck and stuck.table else self.works.get(source)

    @property
    def is_empty(self) -> bool:
        return not (self.works or self.stuck or self.edits or self.own or self.pasted)

    def work_behind(self, dataset: Dataset) -> TableDraft | None:
        works = (self.own, *self.works.values(), *self.edits.values())
        return next((work for work in works if work and work.gives(dataset)), None)

    def receive(self, source: str, new: TableDraft) -> Dataset | None:
        """Read a file or pasted cells. A correction keeps the choices, and stays in use."""
        earlier = (self.stuck.get(source), self.works.get(source))
        if before := next((work for work in earlier if work and work.resembles(new)), None):
            return self._revise(source, before.corrected(new))
        return self.bring(source, new.read())

    def paste(self, text: str) -> Dataset | None:
        return self.receive("paste", unread_text("Pasted cells", text))

    def _revise(self, source: str, work: TableDraft) -> Dataset | None:
        """A change to the table in use applies at once. Another sheet is only previewed."""
        before = self.works.get(source)
        same_table = before and work.dataset and work.sheet == before.sheet
        if same_table and before and self.own and before.gives(self.own.dataset):
            self.own = work
        return self.bring(source, work)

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
        try:
            after = how(before)
        except DataError as error:
            self.refusal = str(error)
            return None
        asks = (
            isinstance(after.error, AmbiguityError) or after.options.sheet != before.options.sheet
        )
        if after.error and not asks and not (before.error and after.table):
            self.refusal = str(after.error)
            return None
        return self._revise(source, after)

    def settle(self, source: str, answer: int) -> Dataset | None:
        work = self.stuck.get(source)
        if work is None or not isinstance(work.error, AmbiguityError):
            return None
        choices = work.error.choices[answer : answer + 1]
        if not choices:
            return None
        settled, before = work.settled(*choices), self.works.get(source)
        take = self._revise if before and before.resembles(work) else self.bring
        return take(source, settled)

    def click_column(self, source: str, event: Mapping[str, Any]) -> Dataset | None:
        work, action, column = self.shown(source), event.get("action"), str(event.get("value"))
        if work is None or column not in work.frame.columns:
            return None
        if action in COLUMN_TYPES:
            return self.change(source, lambda work: work.with_type(column, str(action)))
        if action in ("use", "leave"):
            return self.change(source, lambda work: work.with_tick(column, action == "use"))
        return None

    def open_sheet(self, dataset: Dataset) -> Sheet:
        """Changes to an edited table replace it. Changes to any other make a new one."""
        work, name = self.work_behind(dataset), dataset.name
        if work is None or name not in self.edits:
            marks = ("edited" if number == 1 else f"edited {number}" for number in count(1))
            name = next(new for mark in marks if (new := f"{name} ({mark})") not in self.edits)
        self.sheet, self.sheet_gave = sheet_of(dataset, work, name), dataset
        self.dismiss("edit")
        return self.sheet

    def edit(self, sheet: Sheet, changes: Mapping[str, Any]) -> Dataset | None:
        work = sheet.edited(changes)
        if work.error:
            self.stuck["edit"] = work
        else:
            self.own = self.edits[work.name] = work
            self.sheet_gave = work.dataset
            self.dismiss("edit")
        return work.dataset

    def click_plane(self, event: Mapping[str, Any]) -> Dataset | None:
        before, self.drawing = self.drawing, self.drawing.after(event)
        if self.drawing.points == before.points:
            return None
        if self.drawing.points:
            return self._revise("draw", work_of(self.drawing.points))
        cleared = self.works.pop("draw", None)
        if cleared and self.own and cleared.gives(self.own.dataset):
            self.own = None
        return None
