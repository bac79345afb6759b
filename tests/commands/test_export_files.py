"""Exported code answers as the tree does on the file that the user gave, however it is loaded."""

import csv
import runpy
import sqlite3
from contextlib import closing

import duckdb
import pandas as pd
import pytest

import dtlab
from dtcore import DecisionTreeClassifier
from dtlab.commands.cli import main

# Each file's cells, parted by "|". The class of a cell is the group that it stands in.
COLUMNS = {
    "truths": ["True|True|True", "False|False"],
    "shouted truths": ["TRUE|TRUE", "FALSE|FALSE", ""],
    "yes and no": ["Yes|yes|Yes|YES", "No|no|No"],
    "padded": [" Private| Private", " State|State ", " ?"],
    "seats": ["2|2", "4|4", "more|more"],
    "letter case": ["AA|AA", "Aa|Aa", "aa|aa"],
    "thousands": ["60K|61K|9.5K", "88K|125K|220K"],
    "blanks": ["9|10|2.5", "100|25", "|"],
    "marks": ["9|10|2.5", "100|25", "?|n/a|"],
    "money": ["$1,200|$950", "$12,000|$9,500.50"],
    "dates": ["31/01/2024|15/02/2024", "14/03/2024|20/01/2025", ""],
    "iso dates": ["2024-01-31|2024-02-15", "2024-02-16|2025-01-20", ""],
    "odd text": ["a\\|a\\", "it's|it's", 'é "x"|é "x"'],
}
HEADER = 'The "cell" `x`'


def exported(folder, groups, ending, *flags):
    """The file, each row's class, and the exported code."""
    rows = [(cell, f"class {n}") for n, group in enumerate(groups) for cell in group.split("|")]
    with (folder / "t.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([(HEADER, "y"), *rows * 2])
    output = folder / f"tree.{ending}"
    assert main(["export", str(folder / "t.csv"), "--holdout", "0", "-o", str(output), *flags]) == 0
    return folder / "t.csv", [name for _, name in rows * 2], output


def loadings(path):
    """With each column's type worked out, and with every cell as text."""
    return pd.read_csv(path), pd.read_csv(path, dtype=str, keep_default_na=False)


@pytest.mark.parametrize("name", COLUMNS)
def test_python(tmp_path, name):
    path, classes, code = exported(tmp_path, COLUMNS[name], "py")
    predict = runpy.run_path(code)["predict"]
    for table in loadings(path):
        assert [predict(row) for row in table.to_dict("records")] == classes


@pytest.mark.parametrize("name", COLUMNS)
def test_sqlite_and_duckdb(tmp_path, name):
    path, classes, code = exported(tmp_path, COLUMNS[name], "sql")
    query = f"SELECT {code.read_text('utf-8')} FROM t"
    for table in loadings(path):
        with closing(sqlite3.connect(":memory:")) as database:
            table.to_sql("t", database, index=False)
            assert [cell for (cell,) in database.execute(query)] == classes
    for as_text in False, True:
        with duckdb.connect(config={"threads": 1}) as database:
            database.read_csv(str(path), header=True, all_varchar=as_text).create("t")
            answers = database.sql(f"SELECT y, {query.removeprefix('SELECT')}").fetchall()
            assert sorted(answers) == sorted(zip(classes, classes, strict=True))


@pytest.mark.parametrize(
    ("groups", "cell"),
    [
        (COLUMNS["thousands"], "130K"),
        (COLUMNS["dates"], "15/03/2024"),
        (["Oslo|〃", "Rome|〃"], "〃"),
        (["5|〃", "9|〃"], "〃"),
    ],
)
def test_a_cell_that_cannot_be_read_gets_no_answer(tmp_path, groups, cell):
    code = exported(tmp_path, groups, "py")[2]
    with pytest.raises(ValueError, match=f"{cell}|ditto"):
        runpy.run_path(code)["predict"]({HEADER: cell})
    query = f"SELECT {exported(tmp_path, groups, 'sql')[2].read_text('utf-8')} FROM t"
    with closing(sqlite3.connect(":memory:")) as database:
        pd.DataFrame({HEADER: [cell]}).to_sql("t", database)
        assert database.execute(query).fetchall() == [(None,)]


def test_mysql_cannot_run_the_standard_form_and_has_its_own(tmp_path):
    standard = exported(tmp_path, COLUMNS["odd text"], "sql")[2].read_text("utf-8")
    assert "/*! )" in standard.splitlines()[0]  # a syntax error that only MySQL and MariaDB see
    own = exported(tmp_path, COLUMNS["odd text"], "sql", "--format", "mysql")[2].read_text("utf-8")
    assert ("/*!" in own, '`The "cell" ``x```' in own, "'a\\\\'" in own) == (False, True, True)


FILES = {
    "Weka": "'leaf size','n',y\n'0-4','1',a\n'5-9','1',b\n'it\\'s','1',c\n'0-4','12',d\n?,'1',e\n",
    "Orange": "D#seats,C#n,cD#y\n2,1,a\n4,1,b\n6,1,c\n2,12,d\n8,1,e\n",
    "padded": 'n, "leaf size", y\n1, "0-4", a\n1, "5-9", b\n1, x, c\n12, "0-4", d\n1, ?, e\n',
    "spaces": "m, n, y\n1, u, a\n1, v, b\n1, w, c\n12, u, d\n1, ?, e\n",
}


@pytest.mark.parametrize("form", FILES)
def test_quotes_and_marks_that_pandas_keeps(tmp_path, form):
    (path := tmp_path / "t.csv").write_text(FILES[form])
    for ending in ("py", "sql"):
        assert main(["export", str(path), "-o", str(tmp_path / f"tree.{ending}")]) == 0
    predict = runpy.run_path(tmp_path / "tree.py")["predict"]
    read = dtlab.read_table(path)
    model = DecisionTreeClassifier().fit(read.drop(columns="y"), read["y"])
    for table in loadings(path):
        assert [predict(row) for row in table.to_dict("records")] == list("abcde")
        assert [predict(row) for _, row in table.iterrows()] == list("abcde")
        assert model.predict(table).tolist() == list("abcde")
        with closing(sqlite3.connect(":memory:")) as database:
            table.rename(columns=str.strip).to_sql("t", database)
            found = database.execute(f"SELECT {(tmp_path / 'tree.sql').read_text()} FROM t")
            assert [answer for (answer,) in found] == list("abcde")


@pytest.mark.parametrize("name", ["seats", "blanks", "iso dates"])
def test_sqlite_gives_no_answer_without_the_column(tmp_path, name):
    code = exported(tmp_path, COLUMNS[name], "sql")[2].read_text()
    with closing(sqlite3.connect(":memory:")) as database:
        assert database.execute(f"SELECT {code} FROM (SELECT 2 AS other)").fetchall() == [(None,)]
