"""Write the page that a link names as a lesson's stop."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from urllib.parse import quote, urlencode

from dtlab.data.dataset import Dataset
from dtlab.exercises.kinds import KINDS
from dtlab.lab import presets, settings
from dtlab.lessons.draft import LessonDraft
from dtlab.lessons.files import LessonFiles
from dtlab.lessons.front_matter import as_front_matter
from dtlab.lessons.links import UNTIL, Link
from dtlab.lessons.outline import WrittenPicture, front_of
from dtlab.lessons.pictures import PictureMaker
from dtlab.lessons.starter import table_keys
from dtlab.lessons.table import lesson_table
from dtlab.topics import site_map
from dtlab.topics.data.table_draft import TableDraft
from dtlab.topics.linked import topic_of

Framing = Callable[[Link, PictureMaker], Link]  # from a page's link to its picture's


def stop_text(link: Link, question: str, maker: PictureMaker, framed: Framing) -> str:
    """`question` is its id if it is an exercise. What cannot be a picture is a link to its page."""
    page = next((each for each in site_map.PAGES if each.path == link.page), site_map.PAGES[0])
    link = Link(page.path, link.query)
    heading = f"## {_escaped(link.value(settings.TASK) or page.question)}"
    kind = link.query.get("question", "gini") if link.page == "exercises" else ""
    if kind in KINDS and link.query.get("variant", "0") == "0":
        seed = link.value(replace(settings.DATA["seed"], name="set"))
        return f"{heading}\n\n::: exercise {question} kind={kind} seed={seed}\n:::"
    with suppress(ValueError):
        address = _address(framed(link, maker))
        maker.written(WrittenPicture(1, page.title, address))
        return f"{heading}\n\n![{page.title}]({address})"
    alone = link.but(present=True, talk=None, stop=None)
    return f"{heading}\n\n[Open {page.title}]({_address(alone)}), and press Back to carry on."


def picture_link(link: Link, maker: PictureMaker) -> Link:
    """Without the parameters that its picture does not read."""
    linked = maker.linked(link)
    linked.board()
    framing = (settings.STEP, settings.BY, settings.VARY, UNTIL, presets.PARAM)
    known = {*settings.SHARED, *(each.name for each in framing), *linked.asked}
    return Link(link.page, {name: text for name, text in link.query.items() if name in known})


def with_stop(draft: LessonDraft, link: Link, own: TableDraft | None) -> LessonDraft:
    """The draft, ending in this link's picture. `own` is the table that dataset=own stands for."""
    if own is not None and "table" not in front_of(draft.text):
        draft = _with_table(draft, own)
    table = lesson_table(front_of(draft.text), draft.source())
    pictured = own.dataset if own else None
    if link.query.get("dataset") == settings.OWN and not _same(table.own, pictured):
        raise ValueError(
            "That picture is of another table than this lesson's, and a lesson can hold only one "
            "table of your own. Start a new lesson for it."
        )
    maker = PictureMaker(draft.source(), table, LessonFiles())
    pictures = [link, *_further_pictures(link, maker)]
    stops = (stop_text(each, free_id(draft.text), maker, _shortened) for each in pictures)
    return draft.rewritten("\n\n".join([draft.text.rstrip(), *stops]) + "\n")


def _further_pictures(link: Link, maker: PictureMaker) -> list[Link]:
    """Those under the page's first, which is the one that its link stands for."""
    if link.value(settings.SHOW) or topic_of(link.page) is None:
        return []
    further = maker.linked(link).pictures[1:]
    return [link.but(show=each.name, step=None, by=None) for each in further]


def free_id(text: str) -> str:
    return next(name for number in count(1) if (name := f"question-{number}") not in text)


def _with_table(draft: LessonDraft, own: TableDraft) -> LessonDraft:
    keys, files = table_keys(own)
    lines = as_front_matter(keys)
    text, found = re.subn(r"\A---+[ \t]*\n", lambda opening: opening[0] + lines, draft.text)
    return draft.with_files(files).rewritten(text if found else f"---\n{lines}---\n\n{text}")


def _same(one: Dataset | None, other: Dataset | None) -> bool:
    if one is None or other is None:
        return False
    split = [None if each.parts is None else list(each.parts) for each in (one, other)]
    alike = one.features.equals(other.features) and one.target.equals(other.target)
    return alike and one.task == other.task and split[0] == split[1]


def _shortened(link: Link, maker: PictureMaker) -> Link:
    """With only what differs from the lesson's and the page's own values, to be easy to edit."""
    link = picture_link(link, maker)
    drawn = maker.linked(link).board()
    if link.value(settings.STEP) == json.loads(drawn)["start"]:
        link = link.but(step=None)  # so that learners can step through it
    if link.query.get("dataset") == maker.table.values.get("dataset"):
        link = link.but(dataset=None)

    def values(of: Link) -> dict[str, object]:
        linked = maker.linked(of)
        return linked.resolved.values | {"holdout": len(linked.lab.split.train)}

    for name in [name for name in link.query if name in settings.SHARED and name != "dataset"]:
        if values(shorter := link.but(**{name: None})) == values(link):
            link = shorter
    return link


def _address(link: Link) -> str:
    query = urlencode(link.query, safe=",", quote_via=quote)
    return f"/{link.page}?{query}" if query else f"/{link.page}"


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_{}\[\]<>#!$&:|])", r"\\\1", " ".join(text.split()))
