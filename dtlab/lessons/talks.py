"""A talk: links in order, packed into one address. It is given as a lesson with a stop for each."""

import base64
import zlib
from collections.abc import Sequence

from dtlab.lab import settings
from dtlab.lab.cache import cached
from dtlab.lessons.course import Course
from dtlab.lessons.files import LessonFiles
from dtlab.lessons.linked_stops import picture_link, stop_text
from dtlab.lessons.links import UNTIL, Link
from dtlab.lessons.pictures import LAST_STEP, PictureMaker
from dtlab.lessons.source import LessonSource
from dtlab.lessons.table import LessonTable

MOST_STOPS = 30
MOST_BYTES = 200_000  # unpacked
DEMO = "demo"  # the built-in lesson of that name
_ITEM_SLIDERS = {"mix": "items", "split": "moved"}  # in place of clicks on Impurity's items
_DAMAGED = "This talk's link is damaged. Copy the whole of it again."


def pack(stops: Sequence[Link]) -> str:
    lines = "\n".join(map(str, stops))
    return base64.urlsafe_b64encode(zlib.compress(lines.encode())).decode().rstrip("=")


def stops_of(talk: str) -> list[Link]:
    """Raises ValueError for a damaged talk."""
    if talk in ("", DEMO):
        return []
    unpacker = zlib.decompressobj()
    try:
        lines = unpacker.decompress(base64.urlsafe_b64decode(talk + "=="), MOST_BYTES).decode()
    except (zlib.error, ValueError):
        raise ValueError(_DAMAGED) from None
    stops = [Link.read(line) for line in lines.splitlines()]
    if not unpacker.eof or not 0 < len(stops) <= MOST_STOPS:
        raise ValueError(_DAMAGED)
    return stops


@cached
def as_course(talk: str) -> Course:
    return Course("A talk", [LessonSource("talk.md", as_lesson(stops_of(talk)))])


def as_lesson(stops: Sequence[Link]) -> str:
    """The text of a lesson file. A stop that cannot be a picture is a link to its page."""
    maker = PictureMaker(LessonSource("talk.md", ""), LessonTable({}), LessonFiles())
    texts = (stop_text(link, f"stop-{n}", maker, _framed) for n, link in enumerate(stops, 1))
    return "\n\n".join(["---\ntitle: A talk\n---", *texts]) + "\n"


def _framed(link: Link, maker: PictureMaker) -> Link:
    """A talk steps to the end of each picture, and keeps the sliders that its link left in view."""
    query = dict(picture_link(link, maker).query)
    free = [
        name for name in ("max_depth", "min_samples_leaf") if name not in link.value(settings.HIDE)
    ]
    if link.page == "overfit" and free:
        query.setdefault(settings.VARY.name, free[0])
    if link.page == "impurity" and (slider := _ITEM_SLIDERS.get(query.get("part", "mix"))):
        query.setdefault(settings.VARY.name, slider)
    return Link(link.page, {UNTIL.name: str(LAST_STEP)} | query)


def _read(talk: str) -> str:
    stops_of(talk)
    return talk


TALK = settings.Param("talk", "", "demo, or a talk copied whole from Teach", _read)
