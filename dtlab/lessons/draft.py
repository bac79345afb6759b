"""A lesson that is being written: its text and files, and how a browser keeps them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any
from uuid import uuid4

from dtlab.lessons import source
from dtlab.lessons.source import LessonSource

FORMAT, VERSION = "dtlab-drafts", 1
DAMAGED = "The drafts that this browser kept are damaged, and cannot be opened."
NEWER = "The drafts that this browser kept were saved by a newer release, and cannot be opened."


@dataclass(frozen=True)
class LessonDraft:
    name: str  # of its file
    text: str
    files: Mapping[str, bytes] = field(default_factory=dict)  # those beside it
    # Random, and new whenever the text is changed by anything but typing.
    edition: str = field(default_factory=lambda: uuid4().hex, compare=False)

    def source(self) -> LessonSource:
        """Raises ValueError if the text is past the limit of a lesson's file."""
        text = source.decode(self.name, self.text.encode())
        return source.from_memory(self.name, text, self.files)

    def rewritten(self, text: str) -> "LessonDraft":
        return LessonDraft(self.name, text, self.files)

    def with_files(self, files: Mapping[str, bytes]) -> "LessonDraft":
        together = {**self.files, **files}
        source.check_total([len(content) for content in together.values()])
        return replace(self, files=together)

    def named(self, name: str) -> "LessonDraft":
        return replace(self, name=f"{source.slug_of(name.removesuffix('.md'))}.md")

    @property
    def folder(self) -> dict[str, bytes]:
        return {**self.files, self.name: self.text.encode()}


def opened(uploads: Mapping[str, bytes], current: LessonDraft | None) -> LessonDraft:
    """The lesson among these files and zips. If there is none, they join the current draft."""
    files: dict[str, bytes] = {}
    for name, content in uploads.items():
        files |= source.unzipped(content) if name.lower().endswith(".zip") else {name: content}
    lessons = [path for path in map(PurePosixPath, files) if source.is_lesson(path.name)]
    if len(lessons) > 1:
        raise ValueError(f"These files hold {len(lessons)} lessons. Open one at a time.")
    if not lessons:
        if current is None:
            raise ValueError("There is no lesson here. A lesson is a file whose name ends in .md.")
        return current.with_files(files)
    lesson = lessons[0]
    text = source.decode(lesson.name, files.pop(str(lesson)))
    beside = {
        str(PurePosixPath(name).relative_to(lesson.parent)): content
        for name, content in files.items()
        if PurePosixPath(name).is_relative_to(lesson.parent)
    }
    lines = text.replace("\r\n", "\n").replace("\r", "\n")  # as a text box has them
    return LessonDraft(lesson.name, lines).with_files(beside)


def dump(drafts: Sequence[LessonDraft]) -> dict[str, Any]:
    # A file's name is never a key, so that none can be taken for a part of the format.
    kept = [vars(each) | {"files": list(each.files.items())} for each in drafts]
    return {"format": FORMAT, "version": VERSION, "drafts": kept}


def load(document: Any) -> list[LessonDraft]:
    """Raises ValueError, with a sentence for the visitor."""
    try:
        if document["format"] != FORMAT or document["version"] > VERSION:
            raise ValueError(NEWER if document["format"] == FORMAT else DAMAGED)
        return [
            LessonDraft(
                str(each["name"]),
                str(each["text"]),
                {str(file[0]): b"" + file[1] for file in each["files"]},
                str(each["edition"]),
            )
            for each in document["drafts"]
        ]
    except (LookupError, TypeError):
        raise ValueError(DAMAGED) from None
