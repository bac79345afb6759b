import tracemalloc

import numpy as np

import dtcore


def test_reading_a_large_node_back_holds_no_second_copy_of_its_candidates():
    X = np.random.default_rng(0).normal(size=(30_000, 20))
    fitted = dtcore.DecisionTreeClassifier(max_depth=1).fit(X, X[:, 0] > 0).fitted_
    tracemalloc.start()
    try:
        found = fitted.candidates([0])
        kept, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert len(found) == 20 * 29_999
    assert peak < 1.7 * kept
