"""A new criterion needs no change to the search."""

import pytest

from dtcore import DecisionTreeClassifier
from dtcore.criteria import CLASS_CRITERIA


def test_a_plain_function_is_a_criterion(monkeypatch):
    monkeypatch.setitem(CLASS_CRITERIA, "errors", lambda counts, n: 1 - counts.max(axis=0) / n)
    model = DecisionTreeClassifier(criterion="errors").fit([[1], [2], [3], [4]], list("aaab"))
    assert model.candidates(0)["gain"].tolist() == [0, 0, 0.25]


def test_a_search_that_disagrees_with_the_record_is_not_shown():
    model = DecisionTreeClassifier().fit([[1], [2], [3], [4]], list("aaab"))
    model.fitted_.record.by_depth[0][0].gain[0] += 0.01
    with pytest.raises(RuntimeError):
        model.candidates(0)
