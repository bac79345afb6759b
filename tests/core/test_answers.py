"""Published figures, and inputs that tree tools often get wrong."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import ShuffleSplit

from dtcore import DecisionTreeClassifier as Classifier
from dtcore import DecisionTreeRegressor as Regressor
from dtcore import validation_curve
from dtcore.criteria import entropy, gini, of_counts
from dtlab.data.catalogue import load
from tests.core.cases import bundled


def close(value):
    return pytest.approx(value, abs=1e-6)


def column(*values):
    return pd.DataFrame({"x": values})


def best_of_each(model, measure="gain"):
    return model.candidates(0).groupby("feature")[measure].max().to_dict()


def rules(model):
    return model.rules()["rule"].tolist()


def test_gini_of_counts():
    assert of_counts(gini, [[4, 2, 3], [0, 2, 1]]).tolist() == [0, 0.5, 0.375]


def test_loans():
    model = Classifier().fit(*bundled("loans"))
    found = model.candidates(0)
    assert model.nodes()["impurity"][0] == close(0.48)
    assert len(found) == 27
    assert found[found.tied]["test"].tolist() == ["income <= 75000", "credit_score <= 700"]
    assert found[found.chosen]["test"].tolist() == ["income <= 75000"]
    gains = {"income": 0.32, "credit_score": 0.32, "age": 0.308571, "has_job": 0.18}
    assert best_of_each(model) == close(gains)
    assert found.threshold[found[found.feature == "age"].gain.idxmax()] == 30


def test_iris():
    found = Classifier().fit(*bundled("iris")).candidates(0)
    assert len(found) == 119
    assert found[found.tied]["threshold"].tolist() == [2.45, 0.8]
    assert found[found.tied]["gain"].tolist() == close([1 / 3, 1 / 3])


def test_weather_by_entropy():
    model = Classifier(criterion="entropy", categorical="multiway").fit(*bundled("weather"))
    assert model.nodes()["impurity"][0] == close(0.940286)
    gains = {"outlook": 0.246750, "humidity": 0.151836, "windy": 0.048127, "temperature": 0.029223}
    assert best_of_each(model) == close(gains)
    assert rules(model) == [
        "if outlook = overcast then yes",
        "if outlook = rainy and windy = FALSE then yes",
        "if outlook = rainy and windy = TRUE then no",
        "if outlook = sunny and humidity = high then no",
        "if outlook = sunny and humidity = normal then yes",
    ]


def test_weather_by_gain_ratio():
    model, (X, y) = Classifier(criterion="gain_ratio", categorical="multiway"), bundled("weather")
    ratios = {"outlook": 0.156428, "humidity": 0.151836, "windy": 0.048849, "temperature": 0.018773}
    assert best_of_each(model.fit(X, y), "score") == close(ratios)
    found = model.fit(X.assign(ID=[*"abcdefghijklmn"]), y).candidates(0)
    [(feature, gain, ratio)] = found[found.chosen][["feature", "gain", "score"]].to_numpy()
    assert (feature, gain, ratio) == ("ID", close(0.940286), close(0.246966))


def test_weather_numeric():
    model = Classifier(criterion="gain_ratio", categorical="multiway")
    found = rules(model.fit(*bundled("weather_numeric")))
    assert len(found) == 5
    assert "if outlook = sunny and humidity <= 77.5 then yes" in found


def test_vote_with_fractional_rows():
    model = Classifier(criterion="gain_ratio", categorical="multiway", missing="fractional")
    found = model.fit(*bundled("vote")).candidates(0)
    root = found[found.chosen].iloc[0]
    assert root.feature == "physician-fee-freeze"
    assert [root.gain, root.split_information, root.score] == close([0.738967, 1.125638, 0.656488])
    assert model.tree_.weight[1] == pytest.approx(253.408, abs=1e-3)
    assert model.tree_.value[1, 1] == pytest.approx(3.748, abs=1e-3)


def test_hitters():
    leaves = Regressor(max_leaf_nodes=3).fit(*bundled("hitters")).rules()
    assert leaves["rule"].str.split(" then").str[0].tolist() == [
        "if Years <= 4.5",
        "if Years > 4.5 and Hits <= 117.5",
        "if Years > 4.5 and Hits > 117.5",
    ]
    assert leaves["n_rows"].tolist() == [90, 90, 83]
    assert leaves["prediction"].tolist() == close([5.106790, 5.998380, 6.739687])


@pytest.mark.parametrize("depth", [1, 4, None])
def test_titanic(depth):
    model = Classifier(max_depth=depth).fit(*bundled("titanic"))
    assert model.nodes()["test"][0] == "sex = female"
    assert model.nodes()["class_rows"][1:3].tolist() == [(127, 339), (682, 161)]
    assert model.rules()["n_rows"].sum() == 1309


def test_the_hidden_rule_of_ads_is_recovered():
    X, y = bundled("ads")
    model = Classifier().fit(X, y)
    assert (model.get_n_leaves(), model.score(X, y)) == (4, 1)
    unused = X.columns[model.feature_importances_ == 0].str.lower()
    assert len(unused) == 2
    assert unused.str.contains("https|violations").all()


@pytest.mark.parametrize(
    ("table", "expected"),
    [(("moons", 400, 0.35), [0.89, 1, 0.87, 0.82]), (("titanic",), [0.82, 0.97, 0.81, 0.76])],
)
def test_deep_trees_overfit(table, expected):
    asked = {"param_name": "max_depth", "param_range": [3, 30]}
    curves = []
    for seed in range(5):  # 400 moons are themselves a noisy sample, so draw several
        data, cv = load(*table, seed=seed), ShuffleSplit(4, test_size=0.3, random_state=seed)
        curves.append(validation_curve(Classifier(), data.features, data.target, cv=cv, **asked))
    assert np.mean(curves, axis=(0, 3)).ravel() == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize(
    ("values", "shown"),
    [
        ([1700000000, 1700000010, 1700000020, 1700000030], "1700000015"),
        ([1e-9, 3e-9], "2e-09"),
        ([0.1, 0.7], "0.4"),
        ([0.0001, 0.0003], "0.0002"),
        ([-0.1, 0.1], "0"),
        ([-1.7e308, 1.7e308], "0"),
        ([1 + 2**-52, 1 + 2**-51], "1.0000000000000002"),
        ([0, 5e-324], "0"),
    ],
)
def test_thresholds(values, shown):
    y = [0] * (len(values) // 2) + [1] * (len(values) // 2)
    model = Classifier().fit(column(*values), y)
    assert model.nodes()["test"][0] == f"x <= {shown}"
    assert model.predict(column(*values, float(shown))).tolist() == [*y, 0]


def test_a_large_offset_in_the_target_costs_nothing():
    root = Regressor().fit(column(1, 2, 3, 4), 1e9 + np.array([0, 0, 1, 1])).nodes().iloc[0]
    assert (root.impurity, root.threshold) == (0.25, 2.5)


def test_a_constant_target():
    model = Regressor().fit(column(1, 2, 3), [3.3] * 3)
    assert model.nodes()[["impurity", "prediction"]].to_numpy().tolist() == [[0, 3.3]]
    assert model.feature_importances_.tolist() == [0]
    assert model.score(column(1, 2, 3), [3.3] * 3) == 1


@pytest.mark.parametrize("seed", range(4))
def test_the_first_of_two_identical_columns_wins(seed):
    found = Classifier(random_state=seed).fit([[1, 1], [2, 2]], [0, 1]).candidates(0)
    assert found[["chosen", "tied"]].to_numpy().tolist() == [[True, True], [False, True]]


def test_xor():
    nodes = Classifier().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]).nodes()
    assert nodes["stop_reason"].tolist() == [""] * 3 + ["pure"] * 4


def test_identical_rows():
    nodes = Classifier().fit([[7, 1], [7, 1], [7, 2]], [0, 1, 1]).nodes()
    assert nodes["feature"][0] == "x1"
    assert nodes["stop_reason"].tolist() == ["", "identical rows", "pure"]


def test_missing_can_be_the_question():
    model = Classifier().fit(column(1, 2, None, None), [0, 0, 1, 1])
    assert rules(model) == ["if x is not missing then 0", "if x is missing then 1"]


def test_gaps_join_the_side_that_gains_more():
    model = Classifier().fit(column(1, 2, 8, 9, None, None), [0, 0, 1, 1, 0, 0])
    assert rules(model) == ["if x <= 5 or missing then 0", "if x > 5 then 1"]
    assert model.export_text() == "x <= 5 or missing: 0 (4 rows)\nx > 5: 1 (2 rows)\n"


def test_an_unseen_category_takes_the_heaviest_branch():
    model = Classifier().fit(column("red", "red", "blue"), ["stop", "stop", "go"])
    assert model.predict(column("green")).tolist() == ["stop"]
    words = str(model.explain({"x": "green"}))
    assert "green, which the tree never saw" in words
    assert "heaviest branch" in words


def test_columns_are_matched_by_name():
    X, y = bundled("penguins")
    model = Classifier().fit(X, y)
    assert (model.predict(X.iloc[:, ::-1].assign(extra=1)) == model.predict(X)).all()
    with pytest.raises(ValueError, match="island"):
        model.predict(X.drop(columns="island"))


def test_one_class():
    model = Classifier().fit(column(1, 2), ["a", "a"])
    assert rules(model) == ["always a"]
    assert model.export_text() == "always a (2 rows)\n"
    assert model.candidates(0).empty


def test_a_fraction_of_the_rows_is_not_rounded_up_by_float_noise():
    model = Classifier(min_samples_leaf=0.07).fit(column(*range(100)), [0] * 7 + [1] * 93)
    assert model.rules()["n_rows"].tolist() == [7, 93]


def test_pruning_path():
    X, y = column(1, 2, 3, 4), [0, 1, 10, 11]
    path = Regressor().cost_complexity_pruning_path(X, y)
    assert path.ccp_alphas.tolist() == [0, 0.125, 25]
    assert [Regressor(ccp_alpha=a).fit(X, y).get_n_leaves() for a in path.ccp_alphas] == [4, 2, 1]


def test_balanced_class_weights_keep_rows_and_weights_apart():
    root = Classifier(class_weight="balanced").fit(column(1, 2, 3, 4), [0, 0, 0, 1]).nodes().iloc[0]
    assert (root.class_rows, root.class_weights) == ((3, 1), pytest.approx((2, 2)))


def test_a_criterion_takes_one_group_as_a_plain_list_of_counts():
    assert (of_counts(gini, [3, 1]), of_counts(entropy, [2, 2])) == (0.375, 1)
