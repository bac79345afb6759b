"""Each escape, checked by the program that would have interpreted the text."""

import csv
import io
from xml.etree import ElementTree as ET

import graphviz
import pandas as pd
import pygraphviz
import pytest
from pandas.testing import assert_frame_equal

from dtlab import escape
from dtlab.data.reading import read_bytes

NASTY = [
    *("R&D <5", 'pipe 3"', r"dir\name", "cost_$_net_$", "a\\", r"\N \G", "&amp;", "<b>bold</b>"),
    *("`tick`", "**x** _y_", "![i](/x.png)", ":red[x] :smile: :material/home:", "a -> b -- c"),
    *("%{x}", "</script><!--", "=1+1", "@SUM(A1)", "-x", "'=quoted", "a;=b", "{a|b}", "it's"),
]


@pytest.mark.parametrize("text", NASTY)
def test_dot(text):
    graph = graphviz.Digraph()
    graph.node("n", escape.dot(text))
    svg = pygraphviz.AGraph(string=graph.source).draw(format="svg", prog="dot")
    assert ET.fromstring(svg).findtext(".//{*}text") == text


@pytest.mark.parametrize("text", NASTY)
def test_html(text):
    element = ET.fromstring(f'<p title="{escape.html(text)}">{escape.html(text)}</p>')
    assert (element.text, element.get("title")) == (text, text)


def test_a_download_has_no_formulas_and_reads_back():
    frame = pd.DataFrame(
        {
            "=name": NASTY,
            "-n": [-1.234, None, *range(len(NASTY) - 2)],
            "day": pd.date_range("2024-01-01", periods=len(NASTY), unit="us"),
            "kind": ["+", None, *["-"] * (len(NASTY) - 2)],
        }
    )
    text = escape.csv_text(frame)
    cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == ["-1.234"]
    assert_frame_equal(read_bytes(text.encode()).frame, frame)
