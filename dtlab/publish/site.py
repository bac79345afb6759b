"""A course as static files, which work under any path of a web server and from a disk."""

import io
import re
import zipfile
import zlib
from collections.abc import Mapping

from dtlab.data.wording import count_of, listed, quoted
from dtlab.lab.lab import resolve
from dtlab.lessons.compiler import Compiled
from dtlab.lessons.course import Course, page_html
from dtlab.lessons.files import as_script
from dtlab.player import bundles

INDEX = "index.html"
ASSETS = "assets/"
LESSONS = "lessons/"
MOST_NAMED = 20  # columns, or files
ANSWERS_TOLD = (
    "A static lesson holds its own answers, which a learner can find. It suits practice, and not "
    "a test."
)
_STYLES = ("player.css", "learn.css")
_EXPLORE = re.compile(rb'"explore":"[^"]*"')  # a link to the app, which may hold a whole table
_CHART = b'"kind":"chart"'  # in a lesson's own words the quotes would be escaped


def files(course: Course, script: str = "learn.js") -> dict[str, bytes]:
    """By relative path. `script` is the bundle that opens the reader."""
    compiled = {
        name: _EXPLORE.sub(b'"explore":""', content)
        for slug in course.sources
        for name, content in course.compiled(slug).files.items()
    }
    assets = [bundles.FOLDER / name for name in (script, *_STYLES)]
    if any(_CHART in content for content in compiled.values()):
        assets.append(bundles.PLOTLY)
    page = course.page(LESSONS, ASSETS, app=None)
    return {
        **{ASSETS + path.name: path.read_bytes() for path in assets},
        **{f"{LESSONS}{name}.js": as_script(name, content) for name, content in compiled.items()},
        INDEX: page_html(page, ASSETS, script).encode(),  # last, as it names the others
    }


def contents(course: Course) -> list[str]:
    """What anyone can read from the published files, and what opens slowly, in plain sentences."""
    told = [_rows_told(course.compiled(slug)) for slug in course.sources]
    rows = list(dict.fromkeys(filter(None, told))) or [
        "The pictures and exercises hold no table of your own."
    ]
    linked = [name for slug in course.sources for name in course.compiled(slug).downloads]
    whole = f"They hold the whole of each linked file: {listed(dict.fromkeys(linked), MOST_NAMED)}."
    return [*rows, *([whole] if linked else []), ANSWERS_TOLD, *_slow_openings(course)]


def _slow_openings(course: Course) -> list[str]:
    slow = [slug for slug in course.sources if _opens_on_a_chart(course.compiled(slug))]
    if not slow:
        return []
    size = len(zlib.compress(bundles.PLOTLY.read_bytes())) / 10**6
    told = (
        f"The first picture of {listed(slow, MOST_NAMED)} has a chart, for which a learner must "
        f"first load {size:.1f} MB. To open quickly on a phone, begin with a table or a tree."
    )
    return [told]


def _opens_on_a_chart(compiled: Compiled) -> bool:
    picture = compiled.lesson["stops"][0]["passages"][0]["picture"]
    return picture is not None and _CHART in compiled.files[picture["file"]]


def _rows_told(compiled: Compiled) -> str:
    table, rows = compiled.table.own, compiled.own_rows
    if table is None or not rows:
        return ""
    names = [] if table.row_names is None else [table.row_names.name]
    columns = listed([*names, *table.features.columns, table.target.name], MOST_NAMED)
    where = f"of {quoted(table.name)}, in the columns {columns}"
    if left_out := len(table.target) - len(rows):
        return (
            f"The files can hold the {count_of(len(rows), 'training row')} {where}. They leave "
            f"out the {count_of(left_out, 'held-out row')}, though a plot's axes span them."
        )
    split = resolve(compiled.table.values, {}, table).lab.split
    held_out = " That includes the held-out rows." if len(split.train) < len(rows) else ""
    return f"The files can hold all {count_of(len(rows), 'row')} {where}.{held_out}"


def zipped(contents: Mapping[str, bytes]) -> bytes:
    """The same files always give the same zip."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in contents.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100644 << 16  # a file that a web server may read
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
