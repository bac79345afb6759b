"""A course as static files, which work under any path of a web server and from a disk."""

import io
import zipfile
from collections.abc import Mapping

from dtlab.lessons.course import Course, page_html
from dtlab.lessons.files import as_script
from dtlab.player import bundles

INDEX = "index.html"
ASSETS = "assets/"
LESSONS = "lessons/"
_STYLES = ("player.css", "learn.css")
_CHART = b'"kind":"chart"'  # in a lesson's own words the quotes would be escaped


def files(course: Course, script: str = "learn.js") -> dict[str, bytes]:
    """By relative path. `script` is the bundle that opens the reader."""
    compiled = {
        name: content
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


def zipped(contents: Mapping[str, bytes]) -> bytes:
    """The same files always give the same zip."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in contents.items():
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o100644 << 16  # a file that a web server may read
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
