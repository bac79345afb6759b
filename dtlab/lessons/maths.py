"""A LaTeX formula as MathML, which browsers set by themselves."""

import html
import re
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from dtlab.lessons.errors import quoted
from dtlab.views.markup import Markup, el

LONGEST = 1000

# The converter passes links and styles through, so only these are kept.
_TAGS = frozenset({
    "math", "menclose", "mfrac", "mi", "mn", "mo", "mover", "mpadded", "mphantom", "mroot", "mrow",
    "mspace", "msqrt", "mstyle", "msub", "msubsup", "msup", "mtable", "mtd", "mtext", "mtr",
    "munder", "munderover",
})  # fmt: skip
_ATTRIBUTES = frozenset({
    "accent", "columnalign", "display", "displaystyle", "fence", "form", "linethickness",
    "mathvariant", "movablelimits", "stretchy", "width",
})  # fmt: skip


def formula(latex: str, block: bool) -> Markup:
    if len(latex) > LONGEST:
        raise ValueError(f"A formula may have up to {LONGEST:,} characters.")
    bare = re.sub(r"\\.", "", latex)
    if bare.count("{") != bare.count("}"):  # the converter would guess at what was meant
        raise ValueError(f"The formula {quoted(latex)} has a brace with no partner.")
    try:
        root = convert_to_element(latex, display="block" if block else "inline")
    except Exception:  # noqa: BLE001  (its errors have no common class)
        raise ValueError(f"The formula {quoted(latex)} cannot be read.") from None
    return _allowed(root)


def _allowed(element: Element) -> Markup:
    text = html.unescape(element.text or "")
    if element.tag not in _TAGS or "href" in element.attrib:
        raise ValueError("A formula may hold only mathematics.")
    if element.tag == "mi" and len(text) > 1 and text.startswith("\\"):
        raise ValueError(f"A formula uses the unknown command {quoted(text)}.")
    kept = {name: value for name, value in element.attrib.items() if name in _ATTRIBUTES}
    return el(element.tag, text, *map(_allowed, element), **kept)
