import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtlab.data import catalogue
from dtlab.lab import settings
from dtlab.lab.lab import Lab, resolve

TEXTS = st.text() | st.integers(-2, 40).map(str) | st.floats().map(str) | st.just("None")


@pytest.mark.parametrize("param", settings.MODEL.values(), ids=lambda param: param.name)
@given(text=TEXTS)
def test_any_text_is_refused_or_survives_the_url(param, text):
    values, problems = settings.parse({param.name: text}, [param])
    assert len(values) + len(problems) == 1
    for value in (*values.values(), param.default):
        assert repr(param.parse(settings.to_text(value))) == repr(value)


@given(st.lists(st.text('ab ,"é\n', min_size=1).map(str.strip).filter(bool), unique=True))
def test_column_names_survive_the_url(names):
    assert settings.SHARED["features"].parse(settings.to_text(names)) == tuple(names)


def test_labs_are_equal_when_they_would_grow_the_same_tree():
    lab = Lab(catalogue.load("iris"))
    assert {lab, lab.but(max_depth=3), resolve({"dataset": "iris"}, {}).lab} == {lab}
    others = [lab.but(seed=1), lab.but(holdout=0.2), lab.but(dataset=catalogue.load("moons"))]
    assert len({lab, *others, lab.but(max_features=1), lab.but(max_features=1.0)}) == 6
    with pytest.raises(TypeError, match="max_dept"):
        lab.but(max_dept=2)


@pytest.mark.parametrize(("table", "kind"), [("iris", "Classifier"), ("sine", "Regressor")])
def test_the_estimator_suits_the_task(table, kind):
    query = {"dataset": table, "preset": "c45", "class_weight": "balanced", "seed": "4"}
    lab = resolve(query, {}).lab
    model = lab.estimator().fit(lab.dataset.features, lab.dataset.target)
    assert type(model).__name__ == f"DecisionTree{kind}"
    assert (model.random_state, model.get_depth()) == (4, 3)
