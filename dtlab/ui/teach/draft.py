"""A visitor's drafts: held in the session, and kept in their browser for when it ends."""

from dataclasses import dataclass, field, replace

import streamlit as st

from dtlab.lessons import draft as stored
from dtlab.lessons.compiler import compile_lesson
from dtlab.lessons.course import of_lessons
from dtlab.lessons.draft import LessonDraft
from dtlab.lessons.errors import LessonError
from dtlab.lessons.links import Link
from dtlab.lessons.served import Preview
from dtlab.lessons.source import LessonSource
from dtlab.topics.data.table_draft import TableDraft
from dtlab.ui import browser_store

MOST_DRAFTS = 20
_SESSION = "dt-drafts"


@dataclass
class DraftsSession:
    drafts: list[LessonDraft] = field(default_factory=list)  # the first is in the editor
    waiting: list[Link] = field(default_factory=list)  # pictures to add
    preview: Preview | None = None
    opening_line: int = 1  # where the editor puts the cursor when it is given a new text
    uploaded: TableDraft | None = None  # to write a starter for
    has_held: bool = False  # whether there has been anything to keep
    notice: str = ""  # why the last thing that was asked for was not done
    unopened: str = ""  # why the browser's copy could not be opened

    @property
    def current(self) -> LessonDraft | None:
        return self.drafts[0] if self.drafts else None

    def begin(self, draft: LessonDraft) -> None:
        """Put this one in the editor. The one that was there stays among the others."""
        others = [each for each in self.drafts if each != draft]
        if len(others) >= MOST_DRAFTS:
            raise ValueError(f"This browser keeps {MOST_DRAFTS} drafts. Delete one first.")
        self.drafts, self.preview, self.opening_line = [draft, *others], None, 1

    def delete(self) -> None:
        self.drafts, self.preview, self.opening_line = self.drafts[1:], None, 1

    def typed(self, edition: str, text: str) -> None:
        self.notice = ""
        self.drafts = [replace(d, text=text) if d.edition == edition else d for d in self.drafts]

    def compile(self) -> list[LessonError]:
        """The current draft's mistakes. If it has none, it becomes the preview."""
        try:
            source = self.drafts[0].source()
            compiled, course = compile_lesson(source), of_lessons([source])
        except LessonError as error:
            return [error, *error.later]
        except ValueError as error:
            return [LessonError(1, str(error))]
        self.preview = Preview(self.drafts[0].edition, course, compiled)
        return []


def session() -> DraftsSession:
    found: DraftsSession = st.session_state.setdefault(_SESSION, DraftsSession())
    return found


def source() -> LessonSource | None:
    """The draft in the editor, once `bring_back` has answered. It may have mistakes."""
    current = session().current
    return current.source() if current else None


def bring_back() -> bool:
    """Open what the browser kept. False until it has answered, which sets off another run."""
    kept = session()
    with st.container(key="dt-unseen-drafts"):
        heard = _store().fetch(wait=True)

    def use(document: object) -> None:
        try:
            kept.drafts = stored.load(document)
        except ValueError as error:
            kept.unopened = str(error)

    try:
        _store().open(use)
    except ValueError:
        kept.unopened = stored.DAMAGED
    return heard


def save() -> None:
    kept = session()
    if kept.drafts:
        kept.has_held, kept.unopened = True, ""
    elif kept.has_held:
        kept.has_held = False
        _store().erase()
    with st.container(key="dt-unseen-drafts-saved"):
        _store().save(stored.dump(kept.drafts) if kept.drafts else None)


def warning() -> str:
    kept, cause = session(), browser_store.FAILURES.get(_store().failure)
    if cause and kept.drafts:
        return f"{cause}, so a reload will lose your changes. Download the draft to keep them."
    return kept.unopened


def _store() -> browser_store.BrowserStore:
    return browser_store.store("drafts")
