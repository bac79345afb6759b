"""`dtlab fit`."""

import re
import shlex
from pathlib import Path

import pytest

from dtcore import DecisionTreeClassifier
from dtcore.explain.export import export_text
from dtlab.commands.cli import main
from dtlab.data.catalogue import load

COURSE = Path(__file__).parents[1] / "data" / "course"
ID3 = ("--criterion", "entropy", "--categorical", "multiway")


@pytest.fixture
def fit(capsys):
    def run(*words):
        status = main(["fit", *map(str, words)])
        return status, *capsys.readouterr()

    return run


def test_prints_the_estimators_rules_and_scores(fit):
    titanic = load("titanic")
    model = DecisionTreeClassifier(max_depth=1).fit(titanic.features, titanic.target)
    status, out, err = fit("titanic", "--max-depth", 1, "--holdout", 0)
    assert (status, err) == (0, "")
    assert out.startswith(export_text(model.tree_, errors=True).rstrip())
    assert f"Training accuracy: {(339 + 682) / 1309:.3f} on 1,309 rows" in out


def test_held_out_rows_are_scored(fit):
    out = fit("hitters", "--max-leaf-nodes", 3)[1]
    assert "3 leaves" in out
    assert "Validation R²" in out


def test_quinlans_tree(fit):
    assert "5 leaves" in fit("weather", "--criterion", "entropy", "--categorical", "multiway")[1]


def test_another_target_and_features(fit):
    out = fit("penguins", "--target", "sex", "--features", "body_mass_g,year", "--max-depth", 2)[1]
    assert "female" in out
    assert "bill" not in out


def test_an_ambiguity_names_a_flag_that_settles_it(fit, tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("my x,y\n1,a\n2,a\nten,b\n8,b\n9,b\n")
    status, out, err = fit(path)
    assert (status, out) == (2, "")
    assert "A4" in err
    status, out, err = fit(path, *shlex.split(err.split("Add ")[1].split(" (")[0]))
    assert "my x <= 5" in out
    assert 'missing: "ten"' in err
    assert "the last column. Choose another with --target" in err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["titanik"], "titanic"),
        (["absent.csv"], "Cannot read"),
        (["iris", "--target", "specie"], "species"),
        (["iris", "--size", 50], "generated"),
        (["hitters", "--criterion", "entropy"], "for classes"),
        (["hitters", "--confusion"], "for classes"),
        (["iris", "--exclude", "petal"], "no column"),
        (["iris", "--cut", 3], "Only numbers"),
        (["iris", "--test", COURSE / "seats-test.csv"], "test file has no column"),
        (["iris", "--test", "absent.csv"], "Test file: Cannot read"),
        (["iris", "--test", "x.csv", "--holdout", 0], "Leave out --holdout"),
        ([COURSE / "spaces.txt", "--names", "a,b"], "3 columns"),
    ],
)
def test_errors_are_one_line(fit, words, cause):
    status, out, err = fit(*words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(
    ("name", "flags", "root", "rows", "noted"),
    [
        ("row-number.csv", (), "soil", 8, "RID"),
        ("row-number-zh.csv", (), "土壤", 8, "编号"),
        ("r-write-table.tsv", (), "height <= 0.85", 4, "row names"),
        ("spaces.txt", (), "height <= 0.85", 4, ""),
        ("plants.arff", (), "height <= 0.85", 4, ""),
        ("plants.tab", (), "soil", 6, "sprouted"),
        ("single-quotes.csv", (), "size = 0-4", 4, ""),
        ("ditto.tsv", (), "city", 7, "ditto"),
        ("thousands.csv", (), "salary <= 74500", 8, "110000"),
        ("zero-padded.csv", ("--type", "spend=number"), "spend <= 170", 14, ""),
        ("clock-times.csv", (), "arrived <= 9", 6, "08:10"),
        ("birthdays.csv", ("--years-from", 1910), "dob <= 1971", 6, ""),
        ("sales-to-date.csv", (), "Sales to date <= 32500", 6, ""),
        ("genotypes.csv", (), "genotype", 7, "apart"),
        ("true-false.csv", (), "member", 6, ""),
        ("empty-branch.csv", ID3, "soil", 9, ""),
    ],
)
def test_a_course_file_gives_its_tree(fit, name, flags, root, rows, noted):
    if flags and flags != ID3:
        status, _, err = fit(COURSE / name)
        assert status == 2
        assert " ".join(map(str, flags)) in err
    status, out, err = fit(COURSE / name, *flags)
    assert status == 0
    assert out.startswith(root)
    assert f"Training accuracy: 1.000 on {rows} rows" in out
    assert noted in err


def test_a_test_file_is_read_as_its_training_file_is(fit):
    status, out, err = fit(COURSE / "seats-train.csv", "--test", COURSE / "seats-test.csv")
    assert status == 0
    assert "Training accuracy: 1.000 on 6 rows" in out
    assert "Test accuracy: 1.000 on 3 rows" in out
    assert "--holdout" not in err


def test_a_headerless_file_with_names_an_order_a_cut_and_a_split_column(fit, tmp_path):
    rows = ["low,a,2,T", "med,b,9,T", "high,a,3,T", "low,b,1,T", "med,a,12,F", "high,b,9,F"]
    (path := tmp_path / "t.data").write_text("\n".join(rows))
    status, out, _ = fit(
        *(path, "--names", "price,shop,sales,train", "--exclude", "shop"),
        *("--order", "price=low,med,high", "--cut", 8, "--classes", "No,Yes"),
        *("--split-column", "train"),
    )
    assert status == 0
    assert "shop" not in out
    assert ": Yes (1 row" in out
    assert "Test accuracy: 0.500 on 2 rows" in out


def test_a_part_of_a_row_does_not_bar_a_split(fit):
    out = fit(COURSE / "shared-gaps.csv", *ID3, "--missing", "fractional")[1]
    assert re.match(r"soil = loam.*\n\|   light", out)


def test_each_leaf_shows_its_errors(fit):
    out = fit("titanic", "--max-depth", 1, "--holdout", 0)[1]
    assert re.findall(r"(\d+) errors", out) == ["127", "161"]


def test_the_gains_are_mitchells(fit):
    root, *below = fit("weather", *ID3, "--gains")[1].split("The root")[1].split("\n\n")
    assert "entropy 0.940" in root
    gains = {column: gain for gain, column in re.findall(r"(0\.\d+)  (\w+)", root)}
    assert gains == {
        "outlook": "0.247",
        "humidity": "0.152",
        "windy": "0.048",
        "temperature": "0.029",
    }
    (sunny,) = (node for node in below if node.startswith("outlook = sunny"))
    assert re.search(r"0\.971  humidity.*chosen", sunny)


def test_every_candidate_is_listed_on_request(fit):
    out = fit(COURSE / "thousands.csv", "--features", "salary", "--candidates")[1]
    assert len(re.findall(r"\d  salary <=", out)) == 7


def test_the_confusion_matrix_has_true_classes_down_its_side(fit):
    out = fit("titanic", "--max-depth", 1, "--holdout", 0, "--confusion")[1]
    assert re.search(r"\n +died +682 +127\n +survived +161 +339", out)
