"""The kinds of file that courses hand out. The samples in course/ are made up."""

import csv
import io
import json
import random
from dataclasses import asdict
from pathlib import Path

import pandas as pd
import pytest

import dtlab
from dtlab.data.errors import AmbiguityError
from dtlab.data.prepare import prepare
from dtlab.data.reading import ReadOptions, read_bytes, read_path, read_text

COURSE = Path(__file__).with_name("course")


def cells(frame):
    return {name: [None if pd.isna(v) else v for v in column] for name, column in frame.items()}


def column(*values, name="x", **options):
    text = f"{name}\ty\n" + "".join(f"{value}\tyes\n" for value in values)
    return cells(read_text(text, ReadOptions(**options)).frame)[name]


@pytest.mark.parametrize(
    ("name", "features", "first"),
    [
        ("row-number.csv", ["soil", "light"], ["loam", "loam", "clay"]),
        ("row-number-zh.csv", ["土壤", "光照"], ["loam", "loam", "clay"]),
        ("r-write-table.tsv", ["height", "width"], [1.2, 1.5, 0.4]),
        ("spaces.txt", ["height", "width"], [1.2, 1.5, 0.4]),
        ("plants.arff", ["soil", "height"], ["loam", "clay", "loam"]),
        ("plants.tab", ["soil", "light"], ["loam", "loam", "clay"]),
        ("single-quotes.csv", ["size", "grade"], ["0-4", "5-9", "0-4"]),
        ("ditto.tsv", ["city", "n"], ["Oslo"] * 3 + ["Rome"] * 3 + ["Bern"]),
        ("thousands.csv", ["owner", "salary"], ["yes"]),
        ("clock-times.csv", ["arrived"], [pytest.approx(8 + 1 / 6), 8.75]),
        ("sales-to-date.csv", ["Sales to date"], [12000, 18500]),
        ("genotypes.csv", ["genotype"], ["AA", "AA", "Aa", "Aa", "Aa", "aa"]),
    ],
)
def test_samples(name, features, first):
    found = prepare(dtlab.read_table(COURSE / name)).dataset.features
    assert list(found) == features
    assert found.iloc[: len(first), 0].tolist() == first


@pytest.mark.parametrize(
    ("name", "readings"),
    [
        ("zero-padded.csv", [20, "00020"]),
        ("birthdays.csv", [pd.Timestamp(f"{year}-01-31") for year in (1955, 1955, 2055)]),
    ],
)
def test_samples_that_need_an_answer(name, readings):
    with pytest.raises(AmbiguityError) as caught:
        read_path(COURSE / name)
    answers = (ReadOptions().settle(choice) for choice in caught.value.choices)
    assert [read_path(COURSE / name, each).frame.iloc[0, 0] for each in answers] == readings


PLANTS = {"height": [1.5, 0.25, 2.0], "leaf shape": ["long, thin", "round", None], "y": list("aba")}
WRITTEN_AS = {
    "ARFF": """% It's a comment
@RELATION 'two words'
@ATTRIBUTE\theight\tREAL [0, 3]
@attribute 'leaf shape' { 'long, thin', round } % another
@attribute y{a,b}
@DATA
1.5, "long, thin", a
% between rows
0.25,round,b % after one
2 ? a
""",
    "sparse ARFF": """@relation r
@attribute height numeric
@attribute "leaf shape" {round,'long, thin'}
@attribute y {a,b}
@data
{0 1.5, 1 'long, thin'}
{0 0.25, 2 b}
{0 2,1 ?}
""",
    "Weka's CSV": "height,'leaf shape',y\n1.5,'long, thin',a\n0.25,round,b\n2,?,a\n",
    "Orange": "height\tleaf shape\ty\nc\td\ta b\n\t\tclass\n"
    "1.5\tlong, thin\ta\n0.25\tround\tb\n2\t?\ta\n",
    "Orange with no flags": "height\tleaf shape\ty\ncontinuous\tdiscrete\tdiscrete\n\t\t\n"
    "1.5\tlong, thin\ta\n0.25\tround\tb\n2\t\ta\n",
    "aligned": '# Some plants, 2024\n height "leaf shape"  y\n  1.5  "long, thin"  a\n'
    "  0.25 round   b\n  2    NA  a\n",
    "write.table": '"height" "leaf shape" "y"\n"7" 1.5 "long, thin" "a"\n'
    '"2" 0.25 "round" "b"\n"31" 2 NA "a"\n',
    "write.table, decimal commas": '"height" "leaf shape" "y"\n"7" 1,5 "long, thin" "a"\n'
    '"2" 0,25 "round" "b"\n"31" 2 NA "a"\n',
    "write.csv": '"","height","leaf shape","y"\n"7",1.5,"long, thin","a"\n'
    '"2",0.25,"round","b"\n"31",2,NA,"a"\n',
}


@pytest.mark.parametrize("form", WRITTEN_AS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_every_format_gives_the_same_data_set(form, line_end):
    dataset = prepare(read_text(WRITTEN_AS[form].replace("\n", line_end)).frame).dataset
    assert cells(dataset.features.join(dataset.target)) == PLANTS


def test_declared_digits_stay_categories_and_the_class_may_come_first():
    text = "@relation r\n@attribute class {0,1}\n@attribute a {1,2,NA}\n@data\n1,2\n0,NA\n"
    dataset = prepare(read_text(text).frame).dataset
    assert dataset.features["a"].dtype == "category"
    assert (dataset.features["a"].tolist(), dataset.target.tolist()) == (["2", "NA"], ["1", "0"])


def test_oranges_flags():
    text = "y\tnote\tx\tz\nd\td\tc\tc\nclass\tmeta\t\ti\na\tu\t1\t5\nb\tu\t2\t6\n"
    dataset = prepare(read_text(text).frame).dataset
    assert (list(dataset.features), dataset.target.name) == (["x"], "y")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("@relation r\n@attribute a real\n", "@data"),
        ("@relation r\n@attribute a real\n@data\n", "no values"),
        ("@relation r\n@attribute a relational\n@data\n", "Line 2"),
        ("@relation r\n@attribute a real\n@data\n1\n1,2\n", "Line 5 has 2 values"),
        ("@relation r\n@attribute a real\n@data\n{3 1}\n", "Line 4"),
        ("@relation r\n@attribute a real\n@data\n1,{5}\n", "weight"),
        ("x,y\n1,5,a\n2,5,b\n3,5,a\n", "Row 2 has 3 cells"),
    ],
)
def test_broken_files(text, cause):
    with pytest.raises(dtlab.DataError, match=cause):
        read_text(text)


@pytest.mark.parametrize(
    "text",
    [
        "home town,y\nNew York,a\nSan Jose,b\n",
        "home town\ty\nNew York\ta\nSan Jose\tb\n",
        'home town,y\nNew York,"\na"\nSan Jose,b\n',
        "home town,y\nNew York,a\n,\nSan Jose,b\n",
    ],
)
def test_spaces_and_quotes_inside_cells_part_nothing(text):
    assert cells(read_text(text).frame) == {"home town": ["New York", "San Jose"], "y": ["a", "b"]}


@pytest.mark.parametrize("separator", ",;\t")
def test_a_delimited_file_is_never_split_at_its_spaces(separator):
    rng = random.Random(0)
    kinds = ["Room {}", "2024-01-1{} 10:00", "{} 000", "{}", "big one", "{} kg"]
    for _ in range(15):
        forms = [rng.choice(kinds), rng.choice(kinds)]
        names = [rng.choice(["x", "the x"]), rng.choice(["y", "the y"])]
        rows = [[form.format(rng.randint(1, 9)) for form in forms] for _ in range(3)]
        text = "\n".join(map(separator.join, [names, *rows]))
        assert list(read_text(text).frame) == names, text


def test_a_title_above_words_and_uneven_tabs():
    titled = read_text("My small table of plants\nsoil kind\nloam reed\nclay fern\nsand fern\n")
    assert list(titled.frame) == ["soil", "kind"]
    uneven = read_text("1.5\t2\t1\n1.25\t\t3\t1\n4\t5\t2\n", ReadOptions(names=list("aby")))
    assert uneven.frame["b"].tolist() == [2, 3, 5]


def test_the_only_mark_in_a_file_is_its_separator():
    frame = read_text('"The ""cell"" x",y\n,a\n u ,b\nu,a\n').frame
    assert cells(frame)['The "cell" x'] == [None, "u", "u"]


def test_apostrophes_are_no_quotes():
    assert column("'60s", "'70s", "O'Neil") == ["'60s", "'70s", "O'Neil"]


def test_runs_of_spaces_with_a_tab_before_a_quoted_name():
    rows = [
        '18.0   8   2   307.0\t"big car"',
        '15.0   6   1   ?\t"van"',
        '9   4   3   304\t"a b c"',
    ]
    text = "\n".join(rows)
    frame = read_text(text, ReadOptions(names=list("abcde"))).frame
    assert cells(frame)["d"] == [307, None, 304]


@pytest.mark.parametrize("rows", [["1,a", "2,b", "3,a"], ["u,a", "v,b", "w,a"]])
@pytest.mark.parametrize("above", ["", "old,names\n", "|A remark\n"])
def test_names_lose_no_row(rows, above):
    frame = read_text(above + "\n".join(rows), ReadOptions(names=["x", "y"])).frame
    assert frame["y"].tolist() == ["a", "b", "a"]


@pytest.mark.parametrize(
    ("written", "values"),
    [
        (["125K", "$70k", "1.2M", "950"], [125_000, 70_000, 1_200_000, 950]),
        (["5 km", "12 km"], [5, 12]),
        (["12:30 am", "9:15 AM", "12:00 pm", "1:45:00 p.m."], [0.5, 9.25, 12, 13.75]),
        (["4", "〃", '""""', "5"], [4, 4, 4, 5]),
        (["AaBb", "aabb", "AABB"], ["AaBb", "aabb", "AABB"]),
        (["No", "no", "No", "M", "m", "M"], ["No"] * 3 + ["M"] * 3),
    ],
)
def test_cells(written, values):
    assert column(*written) == values


def test_postcodes_stay_labels():
    assert column("01234", "90210", name="ZIP") == ["01234", "90210"]


def test_short_codes_that_differ_in_case_are_a_question():
    with pytest.raises(AmbiguityError, match="letter case"):
        column("Co", "CO", "Co")
    assert column("Co", "CO", "Co", letter_case="keep") == ["Co", "CO", "Co"]
    assert column("Co", "CO", "Co", letter_case="merge") == ["Co"] * 3


def test_a_test_file_takes_its_training_files_types_formats_and_spellings():
    train = read_text("seats,day,y\n2,31/01/2024,>50K\nmore,01/02/2024,<=50K\n")
    test = read_bytes(b"Seats,day,y\n2,03/04/2024,>50K.\n", like=train).frame
    assert cells(test) == {"seats": ["2"], "day": [pd.Timestamp("2024-04-03")], "y": [">50K"]}


def test_what_was_converted_stays_with_the_features():
    text = "ok,pay,a  b,y\nyes,125K,1,u\nYes,n/a,2,v\nyes,7,1,u\n"
    features = prepare(read_text(text).frame).dataset.features.iloc[[0, 1]]
    assert features.attrs["spellings"] == {
        "ok": {"Yes": "yes"},
        "pay": {"125K": 125e3, "n/a": None},
    }
    assert features.attrs["headers"] == {"a b": "a  b"}


def test_options_survive_json():
    options = ReadOptions(names=["a", "b"], types={"a": "date"}, years_from="1930")
    assert ReadOptions(**json.loads(json.dumps(asdict(options)))) == options


def test_oranges_header_of_one_row():
    text = "mS#who\tcD#y\tC#height\tD#legs\ti#junk\tC# skill\n"
    text += "ann\t1\t1.5\t2\t4\t3\nbo\t0\t2\t4\t5\t1\n"
    dataset = prepare(read_text(text).frame).dataset
    assert cells(dataset.features) == {"height": [1.5, 2], "legs": ["2", "4"], "C# skill": [3, 1]}
    assert (dataset.target.name, dataset.target.tolist()) == ("y", ["1", "0"])


@pytest.mark.parametrize(
    ("encoding", "form"),
    [
        *(("cp1252", form) for form in ("£{}", "€{}", "{} €", "{}£", "{} mph", "{} m²")),
        ("cp932", "\\{}"),
        ("utf-8", "{}元"),
        ("utf-8", "{} р."),
    ],
)
def test_amounts_as_excel_saves_them(encoding, form):
    amounts = [3, 15, 120, 7, 48, 9]
    text = "price,sold\n" + "".join(
        f"{form.format(n)},{'yes' if n % 2 else 'no'}\n" for n in amounts
    )
    assert read_bytes(text.encode(encoding)).frame["price"].tolist() == amounts


@pytest.mark.parametrize(
    "labels",
    [
        ["1等", "2等", "3等"],
        ["1A", "2A", "3A", "4A", "5A"],
        ["1 cat", "2 dogs", "3 dogs", "4 dogs", "5 dogs"],
        ["1-2 km", "3-4 km", "5-6 km", "7-8 km", "9-10 km"],
        ["✓", "-"],
        ["x", "-"],
        ["+", "–"],
    ],
)
def test_labels_that_only_resemble_amounts_or_missing_values(labels):
    assert column(*labels) == labels


def test_a_test_file_of_one_class_keeps_its_minus_signs():
    train = read_text("x,y\n1,+\n2,-\n")
    assert read_bytes(b"x,y\n3,-\n4,-\n", like=train).frame["y"].tolist() == ["-", "-"]


@pytest.mark.parametrize(
    "text",
    [
        "Home Owner  Seen on  y\nby loan  2024年1月5日  a\nno  2024/12/25  b\nno  ?  a\nno  ?  b",
        "Home Owner，Seen on，y\nby loan，2024/1/5，a\nno，2024/12/25，b\nno，，a\nno，，b\n",
    ],
)
def test_tables_typed_by_hand(text):
    assert cells(read_text(text).frame) == {
        "Home Owner": ["by loan", "no", "no", "no"],
        "Seen on": [pd.Timestamp("2024-01-05"), pd.Timestamp("2024-12-25"), None, None],
        "y": list("abab"),
    }


def test_a_few_peoples_names_are_no_feature():
    text = "Name,Hair,Burnt\nSarah,fair,yes\nDana,fair,no\nAlex,dark,no\nAnnie,fair,yes\n"
    assert list(prepare(read_text(text).frame).dataset.features) == ["Hair"]


@pytest.mark.parametrize("seed", range(30))
def test_whatever_quoted_cells_hold_the_separator_is_clear(seed):
    rng = random.Random(seed)
    header = [rng.choice(['The "cell" x', 'a "b", c', '"q"']), "y"]
    kinds = ["", " Private", "State ", 'say "hi"', "a, b", "it's", 'u;"v"', 'w|"x"']
    rows = [[rng.choice(kinds), f"class {rng.randrange(3)}"] for _ in range(rng.randrange(2, 9))]
    csv.writer(file := io.StringIO(), delimiter=rng.choice(",;\t")).writerows([header, *rows])
    expected = {header[0]: [row[0].strip() or None for row in rows], "y": [row[1] for row in rows]}
    assert cells(read_text(file.getvalue()).frame) == expected


@pytest.mark.parametrize("name", ["C#", "C#/.NET", "S#1"])
def test_other_headings_with_a_hash_are_not_oranges(name):
    assert column("some", "none", name=name) == ["some", "none"]
