"""`dtlab fit`."""

import shlex

import pytest

from dtcore import DecisionTreeClassifier
from dtlab.commands.cli import main
from dtlab.data.catalogue import load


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
    assert out.startswith(model.export_text().rstrip())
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
    ],
)
def test_errors_are_one_line(fit, words, cause):
    status, out, err = fit(*words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err
