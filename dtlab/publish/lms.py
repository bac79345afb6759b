"""What Moodle's and Canvas's writers share: the two forms of question, and HTML that they keep."""

import base64
import hashlib
import math
import mimetypes
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from typing import cast
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from dtcore.tree.questions import number_text
from dtlab import escape
from dtlab.exercises import answer_key as keys
from dtlab.exercises.answer_key import RangeEntry
from dtlab.publish.question_bank import PosedQuestion, QuestionPool
from dtlab.views.markup import Markup, Tag, el
from dtlab.views.static import to_html, to_text

VARIANTS = 10
INTO_MOODLE = (
    "In a Moodle question bank, choose Import, and then Moodle XML format. "
    "In a quiz, add a random question from each category."
)
INTO_CANVAS = "In Canvas, choose Settings, Import Course Content, and then QTI .zip file."
DECIMALS = "Answer with a decimal number, and not a fraction or a percentage."
MOST_DECIMALS = 12
_CELL = {"border": "1px solid #bbb", "padding": "2px 8px", "text-align": "left"}
_STYLES: dict[str, dict[str, str]] = {
    "table": {"border-collapse": "collapse", "margin": "6px 0"},
    "td": _CELL,
    "th": _CELL,
    "pre": {"white-space": "pre-wrap"},
    "still": {"display": "inline-block", "vertical-align": "top", "margin-right": "16px"},
}
_KEPT = ("href", "scope", "colspan", "rowspan", "start")


def variants_of(pool: QuestionPool) -> list[PosedQuestion]:
    """Each as a number or a choice, with no variant twice."""
    distinct = {repr((each.prompt, each.figure)): each for each in pool.variants}
    return [_markable(each, pool.kind == "cut") for each in distinct.values()]


def _markable(posed: PosedQuestion, is_cut: bool) -> PosedQuestion:
    key = posed.key
    if key["form"] == "numbers":
        how = el("p", el("i", "Choose the right list."))
        return replace(posed, prompt=[posed.prompt, how], key=_lists_as_options(key))
    if key["form"] == "choice":
        return posed
    entries = joined_cuts(key["entries"]) if is_cut else _one_range_each(key["entries"])
    how = el("p", el("i", DECIMALS, "" if is_cut else _rounding(entries)))
    return replace(posed, prompt=[posed.prompt, how], key={**key, "entries": entries})


def _one_range_each(entries: list[RangeEntry]) -> list[RangeEntry]:
    """An LMS cannot count the decimals typed. It needs three if two would pass a slip, or 0."""
    slips = [0.0, *(e["value"] for e in entries if not e["right"] and e["mistake"] != "rounding")]
    rights = (entry for entry in entries if entry["right"])
    if not any(
        e["low"] <= slip <= e["high"] and slip != e["value"] for e in rights for slip in slips
    ):
        return entries
    finest = (entry.get("by_decimals", [[entry["low"], entry["high"]]])[-1] for entry in entries)
    return [{**e, "low": low, "high": high} for e, (low, high) in zip(entries, finest, strict=True)]


def _rounding(entries: list[RangeEntry]) -> str:
    """Whoever rounds the right answer as this says stays within its range."""
    best = next(entry for entry in entries if entry["right"])
    reach = min(best["value"] - best["low"], best["high"] - best["value"])
    places = math.ceil(-math.log10(2 * reach) - 1e-9) if reach > 0 else MOST_DECIMALS
    if places >= MOST_DECIMALS - 1:
        return " Do not round it."
    return f" If it needs rounding, keep at least {max(2, places)} decimal places."


def _lists_as_options(key: keys.NumbersKey) -> keys.ChoiceKey:
    """Neither LMS can mark a list in any order, so the known mistakes become the wrong options."""
    values = key["entries"][0]["values"]
    short = [keys.listed(part, keys.wrong("One is missing.")) for part in (values[1:], values[:-1])]
    longer = keys.listed([*values, values[-1] + 1], keys.wrong("The last parts no rows."))
    options: dict[str, keys.OptionEntry] = {}
    for entry in (*key["entries"], *short, *[longer] * (len(values) == 1)):
        label = "; ".join(map(number_text, entry["values"]))
        if label and (len(options) < 4 or entry["mistake"]):
            outcome: keys.Outcome = {
                **keys.wrong(entry["feedback"], entry["mistake"]),
                "right": entry["right"],
            }
            options.setdefault(label, keys.option(label, label, outcome))
    return keys.choice_key(sorted(options.values(), key=lambda e: zlib.crc32(e["option"].encode())))


def joined_cuts(entries: list[RangeEntry]) -> list[RangeEntry]:
    """A cut has a range between each two values. Neighbours with one verdict become one range."""
    if any(a["high"] != np.nextafter(b["low"], a["low"]) for a, b in pairwise(entries)):
        return entries  # the author's own
    joined = []
    for (is_right, mistake), group in groupby(entries, lambda e: (e["right"], e["mistake"])):
        first, *rest = run = list(group)
        said = "" if is_right else "Another cut does better."
        outcome = keys.wrong(said if rest else first["feedback"], mistake)
        outcome["right"] = is_right
        # An LMS widens a range by a hair, and the next value up lies on the other side of the cut.
        high = run[-1]["high"] - (run[-1]["high"] - run[-1]["low"]) / 10**5
        joined.append(keys.between(first["low"], high, outcome))
    return joined


def decimal(value: float, digits: int = 12) -> str:
    """With no exponent, which a learner would be shown."""
    return np.format_float_positional(value + 0.0, digits, fractional=False, trim="-")


class PortableHtml:
    """An LMS drops inline SVG and has no style sheet of ours, so drawings become files."""

    def __init__(self, folder: str) -> None:
        self.folder = folder
        self.files: dict[str, bytes] = {}

    def of(self, markup: Markup) -> str:
        return to_html(self._plain(markup))

    def _plain(self, markup: Markup) -> Markup:
        if isinstance(markup, list | tuple):
            return [self._plain(part) for part in _with_brackets(list(_flat(markup)))]
        if not isinstance(markup, dict):
            return markup
        element = cast(Tag, markup)
        tag, attributes, children = element["tag"], element["attrs"], element["children"]
        classes = str(attributes.get("class", "")).split()
        if tag == "math":
            return markup
        if tag == "svg":
            return self._drawing(element, is_marker="marker" in classes)
        if tag == "img":
            kind, _, content = str(attributes["src"]).removeprefix("data:").partition(";base64,")
            ending = mimetypes.guess_extension(kind) or f".{kind.partition('/')[2]}"
            return self._image(base64.b64decode(content), ending, str(attributes["alt"]))
        if "frac" in classes and isinstance(children, list | tuple):
            top, bottom = (self._term(children[at]) for at in (0, -1))
            return [top, "/", bottom]
        if tag == "button" or (tag == "a" and not str(attributes.get("href")).startswith("http")):
            return self._plain(children)
        kept = {name: attributes[name] for name in _KEPT if name in attributes}
        if style := _STYLES.get(tag) or _STYLES.get("".join(classes)):
            kept["style"] = style
        plain: Tag = {"tag": tag, "attrs": kept, "children": self._plain(children)}
        if tag == "small":
            return [" ", plain]
        return [plain, " "] if tag == "span" and "class-name" not in classes else plain

    def _term(self, markup: Markup) -> Markup:
        words = to_text(markup)
        return words if words.replace(".", "").replace(",", "").isalnum() else f"({words})"

    def _drawing(self, drawing: Tag, is_marker: bool) -> Markup:
        given = drawing["attrs"]
        size = {"width": 13, "height": 13} if is_marker else {}
        look = (
            {}
            if is_marker or "gauge" in str(given.get("class"))
            else {"font-family": "sans-serif", "style": "background:#fff"}
        )
        whole = {"xmlns": "http://www.w3.org/2000/svg", **given, **size, **look}
        alone: Tag = {**drawing, "attrs": whole}
        return self._image(to_html(alone).encode(), ".svg", str(given.get("aria-label", "")))

    def _image(self, content: bytes, ending: str, description: str) -> Markup:
        name = hashlib.sha256(content).hexdigest()[:16] + ending
        self.files[name] = content
        return el("img", src=f"{self.folder}/{name}", alt=description, style={"max-width": "100%"})


def _flat(markup: Markup) -> Iterator[Markup]:
    if isinstance(markup, list | tuple):
        for part in markup:
            yield from _flat(part)
    elif markup != "":
        yield markup


def _with_brackets(parts: list[Markup]) -> Iterator[Markup]:
    """A fraction is written on one line, where ln a/b would read as (ln a)/b."""
    for before, part in pairwise(["", *parts]):
        is_fraction = isinstance(part, dict) and cast(Tag, part)["attrs"].get("class") == "frac"
        is_logged = isinstance(before, str) and before.rstrip().endswith(("ln", "log₂"))
        yield from ("(", part, ")") if is_fraction and is_logged else (part,)


def add(parent: Element, path: str, text: str | None = None, **attributes: str) -> Element:
    """Nested elements, as in "name/text". The first takes the attributes, and the last the text."""
    first, *inner = path.split("/")
    element = SubElement(parent, first, {n: escape.in_xml(v) for n, v in attributes.items()})
    for tag in inner:
        element = SubElement(element, tag)
    element.text = None if text is None else escape.in_xml(text)
    return element


def document(root: Element) -> bytes:
    indent(root)
    return b'<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, "unicode").encode() + b"\n"
