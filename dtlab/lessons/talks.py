"""A talk: links in order, packed into one address. It is given as a lesson with a stop for each."""

import base64
import re
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from urllib.parse import quote, urlencode

from dtlab.exercises.kinds import KINDS
from dtlab.lab import presets, settings
from dtlab.lab.cache import cached
from dtlab.lessons.course import Course
from dtlab.lessons.files import LessonFiles
from dtlab.lessons.links import UNTIL, Link
from dtlab.lessons.outline import WrittenPicture
from dtlab.lessons.pictures import LAST_STEP, PictureMaker
from dtlab.lessons.source import LessonSource
from dtlab.lessons.table import LessonTable
from dtlab.topics import site_map

MOST_STOPS = 30
MOST_BYTES = 200_000  # unpacked
LONGEST = 8000  # packed; servers refuse much longer addresses
DEMO = "demo"  # the built-in lesson of that name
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


def has_room(stops: Sequence[Link]) -> bool:
    return len(stops) <= MOST_STOPS and len(pack(stops)) <= LONGEST


@cached
def as_course(talk: str) -> Course:
    return Course("A talk", [LessonSource("talk.md", as_lesson(stops_of(talk)))])


def as_lesson(stops: Sequence[Link]) -> str:
    """The text of a lesson file. A stop that cannot be a picture is a link to its page."""
    maker = PictureMaker(LessonSource("talk.md", ""), LessonTable({}), LessonFiles())
    return (
        "\n\n".join(
            ["---\ntitle: A talk\n---", *(_stop(link, n, maker) for n, link in enumerate(stops, 1))]
        )
        + "\n"
    )


def _stop(link: Link, number: int, maker: PictureMaker) -> str:
    page = next((each for each in site_map.PAGES if each.path == link.page), site_map.PAGES[0])
    link = Link(page.path, link.query)
    heading = f"## {_escaped(link.value(settings.TASK) or page.question)}"
    kind = link.query.get("question", "gini") if link.page == "exercises" else ""
    if kind in KINDS and link.query.get("variant", "0") == "0":
        seed = link.value(replace(settings.DATA["seed"], name="set"))
        return f"{heading}\n\n::: exercise stop-{number} kind={kind} seed={seed}\n:::"
    with suppress(ValueError):
        address = _address(_as_picture(link, maker))
        maker.written(WrittenPicture(1, page.title, address))
        return f"{heading}\n\n![{page.title}]({address})"
    alone = link.but(present=True, talk=None, stop=None)
    return f"{heading}\n\n[Open {page.title}]({_address(alone)}), and press Back to carry on."


def _as_picture(link: Link, maker: PictureMaker) -> Link:
    """A talk steps to the end of each picture, and keeps the sliders that its link left in view."""
    linked = maker.linked(link)
    linked.board()
    framing = {each.name for each in (settings.STEP, settings.BY, UNTIL, presets.PARAM)}
    known = {*settings.SHARED, *framing, *linked.asked}
    query = {name: text for name, text in link.query.items() if name in known}
    free = [
        name for name in ("max_depth", "min_samples_leaf") if name not in link.value(settings.HIDE)
    ]
    if link.page == "overfit" and free:
        query.setdefault(settings.VARY.name, free[0])
    return Link(link.page, {UNTIL.name: str(LAST_STEP)} | query)


def _address(link: Link) -> str:
    return f"/{link.page}?{urlencode(link.query, safe=',', quote_via=quote)}"


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_{}\[\]<>#!$&:|])", r"\\\1", " ".join(text.split()))


def _read(talk: str) -> str:
    stops_of(talk)
    return talk


TALK = settings.Param("talk", "", "demo, or a talk copied whole from Teach", _read)
