"""The array helpers against NumPy's plain ways."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from dtcore.kernels.segments import kept
from dtcore.kernels.sorting import rank_lines, stable_order
from tests.core.cases import seeds


def assert_ranked(table):
    ranks, distinct = rank_lines(table)
    assert np.array_equal(distinct, np.concatenate([np.unique(line) for line in table]))
    assert np.array_equal(distinct[ranks], table)


@given(arrays(float, (3, 9), elements=st.floats(allow_nan=False)), st.sampled_from("CF"))
def test_any_floats_are_ranked(table, layout):
    assert_ranked(np.asarray(table, order=layout))


@given(seeds, st.sampled_from([1, 2, 255, 256, 257]))
def test_values_that_differ_only_in_their_last_bits_are_ranked(seed, count):
    steps = np.random.default_rng(seed).integers(-600, 600, (4, count))
    middles = np.array([[1.0], [-1e15], [0.0], [1.7e9]])
    assert_ranked(middles + steps * np.spacing(middles))


@pytest.mark.parametrize("n_labels", [1, 2, 3, 300])
def test_equal_labels_stay_in_order(n_labels):
    labels = np.random.default_rng(0).integers(n_labels, size=500)
    assert np.array_equal(stable_order(labels, n_labels), labels.argsort(kind="stable"))


@pytest.mark.parametrize("n_lines", [1, 3])
@pytest.mark.parametrize("share", [0, 0.5, 0.97, 1])
def test_kept_is_a_mask(n_lines, share):
    random = np.random.default_rng(0)
    lines, keep = random.integers(99, size=(n_lines, 200)), random.random(200) < share
    assert np.array_equal(kept(lines, keep), lines[:, keep])
