"""The manual's examples run as written, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys

import pandas as pd
import pytest

from dtlab.commands.cli import main
from dtlab.data.paths import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def named(page):
    return page.name


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Holds the files that the examples call their own."""
    table = pd.DataFrame({"age": [20, 30, 40, 50], "plan": list("abab"), "region": list("nnss")})
    table["renewed"] = table["age"] > 25
    table.to_csv(tmp_path / "survey.csv", index=False)
    for name in ("survey.xlsx", "sales.xlsx"):
        table.to_excel(tmp_path / name, sheet_name="Answers", index=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=named)
def test_python_examples(page, folder):
    code = "\n".join(blocks(page, "python"))
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr


def test_command_examples(folder, capsys):
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
    commands = [line for line in lines if re.match("dtlab (fit|export|worksheet) ", line)]
    assert commands
    for command in commands:
        assert main(shlex.split(command, comments=True)[1:]) == 0, command
    for block in blocks(ROOT / "docs" / "commands.md", "console"):
        command, shown = block.split("\n", 1)
        if command.startswith("$ dtlab fit"):
            capsys.readouterr()
            main(shlex.split(command)[2:])
            assert capsys.readouterr().out == shown


@pytest.mark.parametrize("page", PAGES, ids=named)
def test_links(page):
    prose = re.sub("```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    prose = re.sub(r"`!?\[.*?`", "", prose)  # a link quoted as code
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page_of_the_manual():
    manual = (ROOT / "README.md").read_text("utf-8").partition("## Manual")[2]
    pages = {page.name for page in (ROOT / "docs").glob("*.md")}
    assert set(re.findall(r"\(docs/([^)#]+)", manual)) == pages
