"""`dtlab export`, and so every format that the Predict page offers."""

import re
import runpy
import sqlite3
import subprocess
import sys
from contextlib import closing
from xml.etree import ElementTree

import pandas as pd
import pytest

from dtcore import DecisionTreeClassifier
from dtlab.commands.cli import main
from dtlab.data.catalogue import load
from dtlab.lab.lab import Lab
from dtlab.lab.scene import Scene, scene_of
from dtlab.publish import drawing, sklearn_script
from dtlab.publish.exports import FORMATS
from dtlab.views.graphviz import render

NAMES = ["R&D <5", 'pipe 3"', "dir\\name\\N", "cost_$_net_$", '"""{0}</b>', "Größe 👩\u200d🔬"]
CLASSES = ["<5", "a\\", "&amp;", "it's", "\\G", "é", "<b>x</b>"]
LEVELS = ["<i>", "c\\"]


@pytest.fixture
def export(capsys):
    def run(*words):
        return main(["export", *map(str, words)]), *capsys.readouterr()

    return run


@pytest.fixture
def odd(tmp_path):
    """Each column tells one class from the others, so the tree asks about all of them."""
    table = pd.DataFrame(
        {name: [int(row == at) for row in range(7)] for at, name in enumerate(NAMES)}
    )
    table[NAMES[1]] = [LEVELS[cell] for cell in table[NAMES[1]]]
    table.assign(**{"<y>\\": CLASSES}).to_csv(tmp_path / "odd.csv", index=False)
    return tmp_path / "odd.csv", table


def words_in(svg):
    root = ElementTree.fromstring(svg)
    return [each.text.strip() for each in root.iter("{http://www.w3.org/2000/svg}text")]


def agreement(printed):
    return [tuple(map(int, pair)) for pair in re.findall(r"answer on (\d+) of (\d+)", printed)]


@pytest.mark.parametrize("ending", ["svg", "dot"])
def test_drawings_show_names_as_typed(export, odd, ending):
    path = odd[0].with_suffix(f".{ending}")
    assert export(odd[0], "-o", path)[0] == 0
    shown = words_in(
        render(path.read_text("utf-8"), "svg") if ending == "dot" else path.read_bytes()
    )
    assert {*CLASSES, *LEVELS, "Predicting <y>\\"} <= set(shown)
    assert all(any(line.startswith(name) for line in shown) for name in NAMES)


@pytest.mark.parametrize(("ending", "start"), [("PNG", b"\x89PNG"), ("pdf", b"%PDF")])
def test_pictures(export, odd, ending, start):
    path = odd[0].with_suffix(f".{ending}")
    export(odd[0], "-o", path)
    assert path.read_bytes().startswith(start)


def test_code_runs_with_odd_names(export, odd, tmp_path, capsys):
    data, table = odd
    for name in ("t.py", "t.sql", "t.txt"):
        export(data, "-o", tmp_path / name)
    predict = runpy.run_path(tmp_path / "t.py")["predict"]
    assert [predict(row) for row in table.to_dict("records")] == CLASSES
    with closing(sqlite3.connect(":memory:")) as database:
        table.to_sql("t", database, index=False)
        query = f"SELECT {(tmp_path / 't.sql').read_text('utf-8')} FROM t"
        assert [cell for (cell,) in database.execute(query)] == CLASSES
    assert all(name in (tmp_path / "t.txt").read_text("utf-8") for name in NAMES + CLASSES)

    export(data, "-o", tmp_path / "s.py", "--format", "sklearn")
    runpy.run_path(tmp_path / "s.py")["main"]()
    printed = capsys.readouterr().out
    assert agreement(printed) == [(7, 7)]
    assert all(name in printed for name in NAMES)


def test_the_script_runs_alone_and_agrees(export, tmp_path):
    path = tmp_path / "again.py"
    out = export("titanic", "--max-depth", 3, "-o", path, "--format", "sklearn")[1]
    assert "785 training rows and the 262 validation rows" in out
    printed = subprocess.run([sys.executable, "-I", path], capture_output=True, check=True).stdout
    assert agreement(printed.decode()) == [(785, 785), (262, 262)]


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("hitters", {"max_leaf_nodes": 3}),
        ("diabetes", {"min_samples_leaf": 0.07, "max_depth": None}),
        ("moons", {"criterion": "entropy", "ccp_alpha": 0.02, "max_depth": None}),
        ("titanic", {"class_weight": "balanced", "max_depth": 2}),
        ("iris", {"max_depth": 0}),
    ],
)
def test_the_script_carries_the_settings(name, settings, capsys):
    lab = Lab(load(name), settings=settings)
    scene, names = scene_of(lab), {"__name__": "script"}
    exec(sklearn_script.script(lab, scene), names)
    assert names["main"]().get_n_leaves() == len(scene.tree.leaves)
    assert agreement(capsys.readouterr().out)[0] == (len(lab.split.train),) * 2
    assert len(names["ROWS"]) == len(scene.y) - len(lab.split.test)


def test_only_differences_that_apply_are_named():
    def causes(name, **settings):
        listed = sklearn_script.differences(scene_of(Lab(load(name), settings=settings)))
        return {reason.split(":")[0] for reason in listed} - {"Ties", "Rounding"}

    assert causes("iris") == set()
    assert causes("iris", max_features=2) == {"Features tried"}
    c45 = {"criterion": "gain_ratio", "categorical": "multiway", "missing": "fractional"}
    assert causes("titanic", **c45) == {"Gain ratio", "Categories", "Missing values", "New values"}


def test_values_too_close_for_float32_are_named():
    model = DecisionTreeClassifier().fit([[1_700_000_000], [1_700_000_010]], [0, 1])
    assert "Close values" in sklearn_script.differences(Scene.of(model.fitted_))[0]


def test_the_player_says_what_rows_it_holds(export, tmp_path):
    out = export("iris", "-o", tmp_path / "t.html")[1]
    assert "90 training rows" in out
    assert (tmp_path / "t.html").read_text("utf-8").startswith("<!doctype html>")


def test_a_huge_tree_says_what_is_not_drawn(monkeypatch):
    monkeypatch.setattr(drawing, "MOST_NODES", 4)
    shown = words_in(drawing.draw(scene_of(Lab(load("titanic"))), "svg"))
    assert shown.count("4 leaves below, not drawn") == 2


def test_the_table_is_never_overwritten(export, odd):
    data, before = odd[0], odd[0].read_bytes()
    data.with_name("same.txt").hardlink_to(data)
    for words in (["-o", data, "--format", "rules"], ["-o", data.with_name("same.txt")]):
        status, _, err = export(data, *words)
        assert (status, data.read_bytes()) == (2, before)
        assert "the table itself" in err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["iris", "-o", "old.jpg"], ".svg"),
        (["iris", "-o", "."], "folder"),
        (["iris", "-o", "absent/t.svg"], "no folder"),
        (["irs", "-o", "old.sql"], "iris"),
        (["vote", "--missing", "fractional", "-o", "old.sql"], "--missing learn"),
    ],
)
def test_an_error_is_one_line_and_spares_the_old_file(export, tmp_path, monkeypatch, words, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.sql").write_text("kept")
    status, out, err = export(*words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


def test_rules_round_a_mean_for_people():
    lab = Lab(load("hitters"), holdout=0, settings={"max_depth": 1})
    assert b": 5.10679 (90 rows)" in FORMATS["rules"].make(lab, scene_of(lab))
