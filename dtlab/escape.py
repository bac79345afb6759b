"""Keep a learner's text as text. One function for each language that would interpret it."""

from __future__ import annotations

import csv
import io
import json
import re
from html import escape as _escape_html
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd

_LINE_BREAK = re.compile(r"\r\n|[\r\n]")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?")
# Apostrophes that are already there count too, so that taking one off undoes `csv_cell`.
FORMULA_START = r"'*\s*[=+\-@]"


def markdown(text: object) -> str:
    """A code span, the one place where Streamlit reads no links, maths, emoji or directives."""
    line = _LINE_BREAK.sub(" ", str(text))
    # Streamlit rewrites this icon prefix before it parses, even in code; a word joiner hides it.
    line = line.replace(":material/", ":\u2060material/")
    fence = "`" * (1 + max(map(len, re.findall("`+", line)), default=0))
    padded = line.strip(" ") and (line[0] in "` " or line[-1] in "` ")
    return f"{fence} {line} {fence}" if padded else f"{fence}{line or ' '}{fence}"


def in_xml(text: object) -> str:
    """Without the characters that XML cannot hold, for a writer that does its own escaping."""
    return _NOT_IN_XML.sub("\ufffd", str(text))


def html(text: object) -> str:
    """For HTML and SVG, as an element's text or a quoted attribute."""
    return _escape_html(in_xml(text))


def dot(text: object) -> str:
    """A plain label for the `graphviz` package, which adds the quotes. Line breaks are kept."""
    # Graphviz decodes entities in labels. As entities, < and > cannot open an HTML label.
    label = _escape_html(in_xml(text), quote=False)
    label = label.replace("\\", "\\\\").replace('"', "&quot;")
    return _LINE_BREAK.sub(r"\\n", label)


def plotly(text: object) -> str:
    """For Plotly's titles, names, ticks and hover text, which read tags, `$…$` and `%{…}`."""
    label = _escape_html(_LINE_BREAK.sub(" ", str(text)), quote=False)
    return label.replace("$", "&#36;").replace("%{", "&#37;{")


def json_in_script(value: object) -> str:
    """`value` as JSON that cannot close the <script> element around it."""
    text = json.dumps(value, separators=(",", ":"), allow_nan=False)
    return text.replace("<", "\\u003c").replace(">", "\\u003e").replace("&", "\\u0026")


def csv_cell(text: object) -> str:
    """Put an apostrophe before what a spreadsheet would run as a formula. Numbers stay numbers."""
    cell = str(text)
    return f"'{cell}" if re.match(FORMULA_START, cell) and not _NUMBER.fullmatch(cell) else cell


def csv_text(frame: pd.DataFrame) -> str:
    """A table as CSV with no live formulas, which `read_table` reads back as the same table."""
    safe = frame.set_axis(range(frame.shape[1]), axis="columns")
    for position in safe.select_dtypes(exclude=["number", "datetime", "bool"]):
        safe[position] = safe[position].map(csv_cell, na_action="ignore")
    buffer = io.StringIO()
    # Text is quoted, so that no spreadsheet starts a new cell at a semicolon inside it.
    header = [csv_cell(name) for name in frame.columns]
    safe.to_csv(
        buffer, header=header, index=False, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n"
    )
    return buffer.getvalue()
