"""`dtlab new`, `dtlab publish` and `dtlab --lessons`."""

import zipfile

import pytest

from dtlab.commands.cli import main
from tests.browser.driver import free_port

SEEDS = "soil,water,sprouted\nloam,30,yes\nloam,10,no\nsand,60,yes\nsand,15,no\nclay,40,no\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "seeds.csv").write_text(SEEDS)
    return tmp_path


def test_a_starter_publishes_and_a_second_edition_leaves_nothing_of_the_first(folder, capsys):
    assert main(["new", "week/one.md", "--table", "seeds.csv", "--target", "Sprouted"]) == 0
    assert (folder / "week/seeds.csv").read_text() == SEEDS
    assert main(["publish", "week", "-o", "site"]) == 0
    assert "all 5 rows" in capsys.readouterr().out
    (folder / "site/lessons/mine.js").write_text("// not a lesson's file")
    (folder / "week/seeds.csv").write_text(SEEDS.replace("clay", "peat"))
    assert main(["publish", "week", "-o", "site"]) == main(["publish", "week", "-o", "a.zip"]) == 0
    written = {p.relative_to(folder / "site").as_posix() for p in folder.glob("site/**/*.*")}
    assert written == {*zipfile.ZipFile("a.zip").namelist(), "lessons/mine.js"}
    assert not any(b"clay" in path.read_bytes() for path in folder.glob("site/lessons/*"))


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("new kept.md", "already exists"),
        ("new a.txt", "week-1.md"),
        ("new overfitting.md", "another name"),
        ("new a.md --table sedes", "Bundled"),
        ("new a.md --table seeds.csv --target colour", "colour"),
        ("new a.md --table iris --target colour", "colour"),
        ("new other/a.md --table seeds.csv", "another file"),
        ("publish kept.md -o other", "another site"),
        ("publish kept.md -o kept.md", "the lesson itself"),
        ("publish absent.md -o site", "no lesson"),
    ],
)
def test_a_refusal_changes_nothing(folder, capsys, words, said):
    (folder / "other").mkdir()
    for name in ("kept.md", "other/seeds.csv", "other/index.html"):
        (folder / name).write_text("## Kept")
    before = {path: path.read_bytes() for path in folder.rglob("*.*")}
    assert main(words.split()) == 2
    assert said in capsys.readouterr().err
    assert {path: path.read_bytes() for path in folder.rglob("*.*")} == before


@pytest.mark.parametrize(
    "words", ["publish . -o site", f"--lessons . --port {free_port()}"], ids=["publish", "serve"]
)
def test_every_mistake_is_named_at_once(folder, capsys, monkeypatch, words):
    monkeypatch.setattr("dtlab.lessons.served.lessons", None)
    (folder / "a.md").write_text("## A\n{{x}}\n## B\n![](/nowhere)\n")
    (folder / "b.md").write_text("---\ntitel: B\n---\n## B\n")
    assert main(words.split()) == 2
    said = capsys.readouterr().err
    assert all(place in said for place in ("a.md, line 2", "a.md, line 4", "b.md, line 2"))
