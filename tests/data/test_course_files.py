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
    "LaTeX": r"""\begin{table}[h]
\caption{Plants, measured}
\begin{tabular}{|r|p{2cm}|c|} \hline
\textbf{height} & \textbf{leaf shape} & $y$ \\ \hline % a remark & more
$1.5$ & long,
  thin & a \\[2pt] \cline{1-2}
0.25 & \emph{round} & b \\ 2 & & \multicolumn{1}{c}{a} \\
\bottomrule
\end{tabular}
\end{table}
""",
    "LaTeX rows": "height & leaf shape & y \\\\\n1.5 & long, thin & a \\\\\n0.25 & round & b \\\\\n"
    "2 & ? & a\n",
    "Markdown": "| height | leaf shape | y |\n|--:|:--|:---:|\n| 1.5 | long, thin | **a** |\n"
    "| 0.25 | round | b |\n| 2 | | a |\n",
    "psql": " height | leaf shape | y\n--------+------------+---\n 1.5 | long, thin | a\n"
    " 0.25 | round | b\n 2 | | a\n(3 rows)\n",
    "write.table with commas": 'height,leaf shape,y\n7,1.5,"long, thin",a\n2,0.25,round,b\n'
    "31,2.0,NA,a\n",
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
        ("x hue y\n1.5 dark red a\n2.5 pale blue b\n", "Row 2 has 4 cells"),
        ("x hue y\n1 red a\nblue b\n3 red a\n4 blue b\n", "Row 3 has 2 words"),
        ("\\begin{tabular}{ll}\n\\multicolumn{2}{c}{x} \\\\ 1 & 2", "multicolumn"),
        ("<table><tr><td>x</td></tr></table>", "HTML"),
        ('[\n{"x": 1, "y": "a"},\n{"x": 2, "y": "b"}\n]', "JSON"),
        ("data = [['red', 3, 'a'],\n['blue', 1, 'b']]", "list"),
        ("heat 40 48 60 72\nplay no no yes yes\n", "on its side"),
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
        (["9am", "08h30", "1 PM"], [9, 8.5, 13]),
        (["45:00", "1:30:00"], [0.75, 1.5]),
        (["020", "140"], [20, 140]),
        (["A/A", "A/a", "a/a"], ["A/A", "A/a", "a/a"]),
        (["Oslo", "ditto", "Rome", "do."], ["Oslo", "Oslo", "Rome", "Rome"]),
        (["Lapras", "Ditto"], ["Lapras", "Ditto"]),
        (["4", "〃", '""""', "5"], [4, 4, 4, 5]),
        (["AaBb", "aabb", "AABB"], ["AaBb", "aabb", "AABB"]),
        (["No", "no", "No", "M", "m", "M"], ["No"] * 3 + ["M"] * 3),
    ],
)
def test_cells(written, values):
    assert column(*written) == values


def test_postcodes_stay_labels():
    assert column("01234", "90210", name="ZIP") == ["01234", "90210"]
    assert column("0150", "5003", name="postcode") == ["0150", "5003"]


@pytest.mark.parametrize("values", [("M", "m"), ("XHXh", "XHXH", "XhY"), ("01", "1", "2")])
def test_values_that_would_become_one_are_a_question(values):
    with pytest.raises(AmbiguityError):
        column(*values)


def test_a_birth_may_be_a_century_ago():
    with pytest.raises(AmbiguityError) as caught:
        column("1/31/25", "9/30/01", name="born")
    answer = caught.value.choices[0].value
    assert [day.year for day in column("1/31/25", "9/30/01", years_from=answer)] == [1925, 2001]


@pytest.mark.parametrize("name", ["Sales_to_date", "Due date amount", "Pay since start date"])
def test_amounts_whose_names_mention_a_date(name):
    assert column(12000, 41000, name=name) == [12000, 41000]


PRINTED = {
    "tibble": """# A tibble: 90 × 3
  town       rain y
  <chr>     <dbl> <fct>
1 Oslo       12.5 a
2 San Jose    3   b
3 Bern       NA   a
# ℹ 87 more rows
""",
    "R": """          home_town rain y
Site 1         Oslo 12.5 a
Far site   San Jose  3.0 b
Home           Bern   NA a
""",
    "pandas": """       town  rain  y
0      Oslo  12.5  a
1  San Jose   3.0  b
2      Bern   NaN  a

[3 rows x 3 columns]
""",
    "a blank cell": "town      rain  y\n-----------------\nOslo      12.5  a\nSan Jose  3     b\n"
    "Bern            a\n",
}


@pytest.mark.parametrize("form", PRINTED)
@pytest.mark.parametrize("prompt", ["", "## "])
def test_tables_printed_in_a_console(form, prompt):
    frame = read_text("".join(prompt + line for line in PRINTED[form].splitlines(True))).frame
    expected = [["Oslo", "San Jose", "Bern"], [12.5, 3, None], list("aba")]
    assert list(cells(frame.drop(columns="column A", errors="ignore")).values()) == expected
    assert list(frame)[-2:] == ["rain", "y"]


def test_row_names_above_a_remark():
    frame = read_text("x y\n7 1.5 a\n2 2.5 b\n# 87 more rows\n").frame
    assert cells(frame) == {"column A": [7, 2], "x": [1.5, 2.5], "y": ["a", "b"]}


def test_a_spaced_header_that_is_chosen():
    named = ReadOptions(header_row=1)
    assert list(read_text("# x y\n1.5 a\n2.5 b\n", named).frame) == ["x", "y"]
    assert list(read_text("# x y\n1 u a\n2 v b\n", named).frame) == ["#", "x", "y"]
    with pytest.raises(dtlab.DataError, match="Row 1 has 3 words"):
        read_text("Taxable Income Cheat\n125K No\n95K Yes\n", named)


def test_ditto_marks_between_spaces():
    frame = read_text('town n y\nOslo 5 a\n" 3 "\n" " b\n').frame
    assert cells(frame) == {"town": ["Oslo"] * 3, "n": [5, 3, 3], "y": list("aab")}


def test_latex_inside_a_quoted_cell_is_only_text():
    cell = "\\begin{array}{cc} 1 & 2 \\\\"
    assert cells(read_text(f'x,y\n"a\n{cell}",b\nc,d\n').frame)["x"] == [f"a {cell}", "c"]


def test_short_codes_that_differ_in_case_are_a_question():
    with pytest.raises(AmbiguityError, match="letter case"):
        column("Co", "CO", "Co")
    assert column("Co", "CO", "Co", letter_case="keep") == ["Co", "CO", "Co"]
    assert column("Co", "CO", "Co", letter_case="merge") == ["Co"] * 3


def test_a_test_file_takes_its_training_files_types_formats_and_spellings():
    train = read_text("seats,day,y\n2,31/01/2024,>50K\nmore,01/02/2024,<=50K\n")
    test = read_bytes(b"Seats,day,y\n2,03/04/2024,>50K.\n", like=train).frame
    assert cells(test) == {"seats": ["2"], "day": [pd.Timestamp("2024-04-03")], "y": [">50K"]}


def test_a_test_file_with_no_header_takes_its_training_files():
    train = read_text("age,y\n20,a\n40,b\n")
    assert cells(read_bytes(b"25,a\n45,b\n", like=train).frame) == {
        "age": [25, 45],
        "y": ["a", "b"],
    }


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
