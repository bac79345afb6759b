"""Files beside a lesson, and the notebook that the course hands out."""

import ast
import base64
import os
import re

import nbformat
import pytest
from nbclient import NotebookClient

from dtlab.data.paths import ROOT
from dtlab.lessons import course
from dtlab.lessons.compiler import compile_lesson
from dtlab.lessons.downloads import MOST_DOWNLOAD_BYTES
from dtlab.lessons.errors import LessonError
from dtlab.lessons.source import from_memory

NOTEBOOK = ROOT / "course" / "tree.ipynb"
FILES = {
    "my rows.csv": b"a,b\n\xe9,2",
    "half.zip": bytes(MOST_DOWNLOAD_BYTES // 2 + 1),
    "x.html": b"",
}


def downloads(compiled, slug):
    found = re.findall(rb'base64,([^"]*)","download":"(.*?)"', compiled.files[slug])
    return {name.decode(): base64.b64decode(content) for content, name in found}


def compiled(text):
    return compile_lesson(from_memory("mine.md", f"## A stop\n\n{text}\n", FILES))


def test_a_link_holds_its_file():
    lesson = compiled("Take [these](my%20rows.csv).")
    assert downloads(lesson, "mine") == {"my rows.csv": FILES["my rows.csv"]}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[a](absent.csv)", "no file"),
        ("[a](../x.csv)", "outside"),
        ("[a](/x.csv)", "outside"),
        ("[a](x.html)", r"\.ipynb"),
        ("[a](example.org)", "https://"),
        ("[a](half.zip) [b](half.zip)", "over 1 MB"),
        ("::: choice c\n[a](half.zip)\n\n- [x] a\n- [ ] b\n:::", "outside any question"),
    ],
)
def test_a_bad_link_is_an_error_at_its_line(text, reason):
    with pytest.raises(LessonError, match=reason) as raised:
        compiled(text)
    assert raised.value.line == 3 + text.startswith(":::")


def test_the_course_hands_out_its_notebook():
    slug = "write-it-yourself"
    assert downloads(course.built_in().compiled(slug), slug) == {
        "tree.ipynb": NOTEBOOK.read_bytes()
    }


def test_the_notebook_runs_once_it_is_solved(monkeypatch):
    solved = (ROOT / "tests/exercises/solutions/plain.txt").read_text("utf-8")
    bodies = {f.name: f.body for f in ast.parse(solved).body if isinstance(f, ast.FunctionDef)}
    notebook = nbformat.read(NOTEBOOK, 4)
    for cell in notebook.cells:
        if cell.source.startswith("def "):
            (function,) = ast.parse(cell.source).body
            assert len(function.body) == 1, "only its docstring"
            function.body = bodies.pop(function.name)
            cell.source = ast.unparse(function)
    assert not bodies
    monkeypatch.setenv("PYTHONPATH", str(ROOT), prepend=os.pathsep)
    NotebookClient(notebook, timeout=120).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [output.get("text") or output.data["text/plain"] for output in outputs]
    assert sum(text.startswith("✓") for text in shown) == 9
    assert any("ours on 100%" in text for text in shown)
    assert sum("text/html" in output.get("data", {}) for output in outputs) == 2
