"""A panel of markup, made to read rightly without its page's script and style sheet."""

import re
import textwrap
from collections.abc import Iterator
from typing import Any

from dtlab.player.focus import ParsedBoard
from dtlab.publish import still_plane
from dtlab.publish.still_plane import LINE, PALE, on_paper
from dtlab.views.markup import Markup, bold, el
from dtlab.views.static import to_text

_TAGS_OF_ROLES = {"table": "table", "row": "tr", "rowheader": "th", "cell": "td"}
_SKETCH = 520, 230  # pixels
_GAUGE = 70
_BUTTONS = ("‹", "›", "▶")  # the player's, as a lesson names them in bold


def filled(markup: Any, values: ParsedBoard) -> Any:  # parsed JSON, in and out
    if isinstance(markup, list):
        return [filled(part, values) for part in markup]
    if not isinstance(markup, dict):
        return markup
    if "bound" in markup:
        return filled(markup["children"], markup["bound"])
    if "tag" in markup:
        attributes = {name: _attribute(value, values) for name, value in markup["attrs"].items()}
        return markup | {"attrs": attributes, "children": filled(markup["children"], values)}
    if "slot" in markup:
        return filled(values.get(markup["slot"]), values)
    if "when" in markup:
        return filled(markup["children"], values) if values.get(markup["when"]) else ""
    return [
        filled([markup["between"] if at else "", markup["children"]], values | item)
        for at, item in enumerate(values.get(markup["each"], ()))
    ]


def _attribute(value: object, values: ParsedBoard) -> object:
    if not isinstance(value, dict):
        return value
    if "slot" in value:
        return values.get(value["slot"])
    return {name: _attribute(setting, values) for name, setting in value.items()}


def plain(markup: Any) -> Any:  # filled markup, in and out
    """What only a style sheet laid out becomes a table, a drawing or lines of text."""
    if isinstance(markup, list):
        return [plain(part) for part in markup]
    if not isinstance(markup, dict):
        return markup
    tag, attributes, children = markup["tag"], markup["attrs"], markup["children"]
    classes = str(attributes.get("class", "")).split()
    if {"wager", "actions", "arrows", "bar"} & set(classes):  # left empty by their controls
        return ""
    if "sketch" in classes:
        return _sketch(list(_elements(children)))
    if "level" in classes:
        return _gauge(next(_elements(children))["attrs"]["style"])
    if "code-line" in classes:
        line = [" " * int(attributes["style"]["--indent"]), _code(children)]
        is_running = attributes.get("aria-current") not in (None, False, "", "false")
        return [bold("> ", line) if is_running else ["  ", line], "\n"]
    if tag == "svg" and "width" not in attributes:
        return markup | {"attrs": attributes | {"class": "marker"}}
    tag = _TAGS_OF_ROLES.get(attributes.get("role"), tag)
    # A grid stood these apart. A label is told from its sum by a colon.
    if "boost-step" in classes:
        label, *rest = _elements(children)
        name = to_text(label["children"])
        return el("p", name and f"{name}: ", plain(rest))
    kept = markup | {"tag": tag, "children": plain(children)}
    return [kept, " "] if tag == "span" and classes in ([], ["note"], ["name"]) else kept


def words_of(caption: Markup) -> str:
    """Nothing, for a caption that is a key: its swatches need the page's style sheet."""
    return "" if _has_swatch(caption) else to_text(caption)


def _has_swatch(markup: Markup) -> bool:
    contents = (each["children"] for each in _elements(markup))
    return any(not to_text(each) or _has_swatch(each) for each in contents)


def without_presses(prose: Any) -> Any:  # markup, in and out
    """A lesson's words, less each sentence that names one of the player's buttons."""
    if isinstance(prose, dict):
        kept = without_presses(prose["children"])
        return prose | {"children": kept} if kept or not prose["children"] else ""
    if not isinstance(prose, list | tuple):
        return prose
    if not any(map(_is_button, prose)):
        return list(map(without_presses, prose))
    sentences: list[list[Markup]] = [[]]
    for part in prose:
        first, *later = re.split(r"(?<=[.!?]\s)", part) if isinstance(part, str) else [part]
        sentences[-1].append(first)
        sentences += [[words] for words in later]
    return [part for each in sentences if not any(map(_is_button, each)) for part in each if part]


def _is_button(part: Markup) -> bool:
    is_bold = isinstance(part, dict) and part.get("tag") in ("b", "strong")
    return is_bold and to_text(part) in _BUTTONS


def _elements(markup: Any) -> Iterator[ParsedBoard]:
    if isinstance(markup, dict):
        yield markup
    elif isinstance(markup, list):
        for part in markup:
            yield from _elements(part)


def _code(markup: Any) -> str:
    """With its spaces as they are."""
    if isinstance(markup, dict):
        return _code(markup["children"])
    return "".join(map(_code, markup)) if isinstance(markup, list) else str(markup or "")


def _percent(length: str) -> float:
    return float(length.removesuffix("%")) / 100


def _gauge(style: dict[str, str]) -> Markup:
    colour = on_paper(style.get("background") or LINE)
    full = el("rect", width=round(_GAUGE * _percent(style["width"]), 1), height=8, fill=colour)
    whole = el("rect", width=_GAUGE, height=8, fill=PALE)
    return [" ", el("svg.gauge", whole, full, width=_GAUGE, height=8, aria_hidden="true"), " "]


def _sketch(elements: list[ParsedBoard]) -> Markup:
    """The top of a tree: its edges, and then boxes that are placed in percent."""
    (width, height), (edges, *boxes) = _SKETCH, elements
    path = re.sub(
        r"([\d.-]+) ([\d.-]+)",
        lambda at: f"{float(at[1]) * width / 100:.0f} {float(at[2]) * height / 100:.0f}",
        next(_elements(edges["children"]))["attrs"]["d"],
    )
    parts = [el("path", d=path, stroke=LINE)]
    for box in boxes:
        place = {side: _percent(length) for side, length in box["attrs"]["style"].items()}
        x, y = round(place["left"] * width), round(place["top"] * height) + 1
        size = {"width": round(place["width"] * width), "height": round(place["height"] * height)}
        is_marked = box["attrs"]["class"] != "box"
        look = {"fill": "#fff", "stroke": LINE, "stroke_width": 2.5 if is_marked else 1}
        parts.append(el("rect", x=x, y=y, rx=5, **size, **look))
        lines = textwrap.wrap(to_text(box["children"]), max(8, size["width"] // 6), max_lines=3)
        for row, line in enumerate(lines):
            down = y + size["height"] / 2 + 12 * (row - len(lines) / 2) + 9
            parts.append(still_plane.text(line, x + size["width"] / 2, down, 10))
    spoken = "; ".join(to_text(box["children"]) for box in boxes)
    return still_plane.drawing(parts, width, height + 2, spoken)
