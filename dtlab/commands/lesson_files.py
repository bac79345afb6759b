"""How a command tells of the mistakes in lesson files."""

import sys
from collections.abc import Sequence
from pathlib import Path

from dtlab.data.wording import count_of
from dtlab.lessons.compiler import mistakes_in
from dtlab.lessons.course import Course, of_lessons, of_paths
from dtlab.lessons.source import from_path


def checked(paths: Sequence[Path], title: str | None = None) -> Course:
    """The lessons in these files, folders and zips. With none, the built-in course."""
    if not paths:
        return of_paths(paths, title)
    sources = [source for path in paths for source in from_path(path)]
    refuse([str(mistake) for source in sources for mistake in mistakes_in(source)])
    return of_lessons(sources, title)


def refuse(mistakes: list[str]) -> None:
    """Name every one, and end the command if there are any."""
    if len(mistakes) == 1:
        raise ValueError(mistakes[0])
    if mistakes:
        print(*mistakes, sep="\n", file=sys.stderr)
        raise ValueError(f"the lessons have {count_of(len(mistakes), 'mistake')}, listed above")
