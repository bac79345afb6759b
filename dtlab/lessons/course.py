"""Lessons in order, with the page and the files that show them. The app and a site use both."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from dtlab import escape
from dtlab.data.paths import ROOT
from dtlab.exercises.fingerprints import fingerprint
from dtlab.lessons.compiled import SHOWN, CourseIndex, LessonEntry, ReaderPage
from dtlab.lessons.compiler import Compiled, compile_lesson, naming_the_file
from dtlab.lessons.outline import read_outline
from dtlab.lessons.source import LessonSource, from_path
from dtlab.views.glossary import TERMS

FOLDER = ROOT / "course"
TITLE = "Decision trees, one question at a time"
WORDS_A_MINUTE = 170
MINUTES_A_QUESTION = 0.75

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="{assets}player.css">
<link rel="stylesheet" href="{assets}{sheet}">
<body class="dt-reader">
<noscript>These lessons need JavaScript.</noscript>
<script type="application/json" id="reader-page">{page}</script>
<script src="{assets}{script}"></script>
</html>
"""


class Course:
    def __init__(
        self, title: str, lessons: Sequence[LessonSource], unlisted: Sequence[LessonSource] = ()
    ) -> None:
        """`unlisted` lessons open by name, but are not on the map."""
        self.title, self.lessons, self.unlisted = title, lessons, unlisted
        self.sources: dict[str, LessonSource] = {}
        for source in (*lessons, *unlisted):
            if source.slug in self.sources:
                raise ValueError(
                    f"{source.name} would have the same address as {self.sources[source.slug].name}"
                    f", “{source.slug}”. Rename it."
                )
            self.sources[source.slug] = source
        self.index: CourseIndex = {
            "title": title,
            "lessons": [entry(source) for source in lessons],
            "glossary": TERMS,
        }

    def compiled(self, slug: str) -> Compiled:
        return compile_lesson(self.sources[slug])

    def file(self, name: str) -> bytes | None:
        """The JSON that the reader asks for by this name."""
        slug = name.partition(".")[0]
        return self.compiled(slug).files.get(name) if slug in self.sources else None

    def page(self, files: str, assets: str, app: str | None, saves: bool = True) -> ReaderPage:
        """The folders, and the `app`'s root if there is one, are relative to the page."""
        return {
            "course": self.index,
            "files": files,
            "plotly": f"{assets}plotly.min.js",
            "app": app,
            "lesson": self.lessons[0].slug if len(self.lessons) == 1 else "",
            "saves": saves,
            "shown": SHOWN,
        }


def page_html(page: ReaderPage, assets: str, script: str = "learn.js") -> str:
    return reader_html(page["course"]["title"], page, assets, script, "learn.css")


def reader_html(title: str, told: object, assets: str, script: str, sheet: str) -> str:
    """A page that runs one of the reader's bundles, and tells it what to show."""
    page = escape.json_in_script(told)
    return _PAGE.format(
        title=escape.html(title), assets=assets, page=page, script=script, sheet=sheet
    )


def entry(source: LessonSource) -> LessonEntry:
    with naming_the_file(source):
        outline = read_outline(source.text)
        summary, group = outline.front.text("summary"), outline.front.text("group")
        table = [outline.front.text(key) for key in ("table", "target")]
    headings = [stop.heading for stop in outline.stops]
    questions = list(outline.questions)
    words = len(re.sub(r"\]\(\S*\)", "", source.text).split())
    return {
        "slug": source.slug,
        "fingerprint": fingerprint([table, outline.title], [table, headings]),
        "title": outline.title,
        "summary": summary,
        "group": group,
        "stops": len(outline.stops),
        "minutes": max(1, round(words / WORDS_A_MINUTE + MINUTES_A_QUESTION * len(questions))),
    }


@cache
def built_in() -> Course:
    """The course, and beside it the demo and the workshop."""
    return Course(TITLE, from_path(FOLDER), from_path(FOLDER / "class"))


def of_lessons(sources: Sequence[LessonSource], title: str | None = None) -> Course:
    """Without a title, it takes that of its one lesson, or the name of its one group."""
    entries = [entry(source) for source in sources]
    names = {each["title" if len(entries) == 1 else "group"] for each in entries}
    return Course(title or (len(names) == 1 and names.pop()) or "Decision trees", sources)


def of_paths(paths: Sequence[Path], title: str | None = None) -> Course:
    """The lessons in these files, folders and zips. With none, the built-in course."""
    if not paths:
        return Course(title or TITLE, built_in().lessons, built_in().unlisted)
    return of_lessons([source for path in paths for source in from_path(path)], title)
