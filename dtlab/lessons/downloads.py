"""Links to files beside a lesson. Each link holds its file, so it works with no server."""

import base64
from pathlib import PurePosixPath

from dtlab.lessons.errors import quoted
from dtlab.lessons.source import LessonSource
from dtlab.views.markup import Markup, el

MOST_DOWNLOAD_BYTES = 1_000_000  # of all a lesson's links together, as they load with its text
# Nothing that a browser or a desktop would take for a page or an application.
DOWNLOAD_TYPES = (
    *(".ipynb", ".py", ".r", ".sql", ".csv", ".tsv", ".arff", ".tab", ".json", ".txt"),
    *(".xlsx", ".docx", ".pptx", ".pdf", ".png", ".jpg", ".zip"),
)


class Downloads:
    def __init__(self, source: LessonSource) -> None:
        self.source, self.size = source, 0
        self.names: list[str] = []

    def link(self, name: str, label: Markup) -> Markup:
        path = PurePosixPath(name)
        if path.suffix.lower() not in DOWNLOAD_TYPES:
            raise ValueError(
                f"{quoted(name)} is no web address, which begins with https://, and no file to "
                f"download, whose name ends in one of {', '.join(DOWNLOAD_TYPES)}."
            )
        content = self.source.file(name)
        self.size += len(content)
        self.names.append(name)
        if self.size > MOST_DOWNLOAD_BYTES:
            raise ValueError(
                f"With {quoted(name)}, the lesson's downloads come to over "
                f"{MOST_DOWNLOAD_BYTES // 10**6} MB. Link to a web address instead."
            )
        address = f"data:application/octet-stream;base64,{base64.b64encode(content).decode()}"
        return el("a", label, href=address, download=path.name)
