"""Sums packed into words, and ranks packed into cells, read back as they went in."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtcore.kernels.exact_sums import Statistic, Tally
from dtcore.kernels.segments import Segments
from dtcore.search import presort
from tests.core.cases import assert_same_tree, cases, seeds


@pytest.mark.parametrize(
    ("total", "field_bytes"),
    [(255, 1), (256, 2), (2**16 - 1, 2), (2**16, 4), (2**32 - 1, 4), (2**32, 8)],
)
@pytest.mark.parametrize("n_classes", [1, 2, 8, 9])
def test_a_full_count_never_spills_into_its_neighbour(total, field_bytes, n_classes):
    classes = np.arange(n_classes).repeat(2)
    entries = Segments(np.full(n_classes, 2))
    weights = np.tile([total - 1.0, 1.0], n_classes)
    tally = Tally.of(entries, [Statistic(weights, n_classes, classes)])
    assert tally.field.itemsize == field_bytes
    sums = tally.amounts(entries.sum(tally.words), np.arange(n_classes))
    assert (sums == np.eye(n_classes) * total).all()


@given(seeds, st.integers(1, 20), st.sampled_from([1, 300, 70_000, 0.25]))
def test_class_weights_and_rows_add_up_as_bincount_does(seed, n_classes, scale):
    random = np.random.default_rng(seed)
    entries = Segments(random.integers(1, 400, 5))
    classes = random.integers(n_classes, size=entries.n_items)
    weights = random.integers(1, 4, entries.n_items) * float(scale)
    tally = Tally.of(entries, [Statistic(weights, n_classes, classes), Statistic(None)])
    sums = tally.amounts(entries.sum(tally.words), np.arange(5))
    expected = np.bincount(classes * 5 + entries.owners(), weights, n_classes * 5)
    assert (sums[:-1].ravel() == expected).all()
    assert (sums[-1] == entries.sizes).all()


@pytest.mark.parametrize("total", [255, 256, 2**16 - 1, 2**16, 2**32])
@pytest.mark.parametrize("n_classes", [3, 4, 9])
def test_squares_of_full_counts_never_spill(total, n_classes):
    random = np.random.default_rng(0)
    shares = [*np.eye(n_classes), *random.dirichlet(np.ones(n_classes), 5)]
    counts = np.array([random.multinomial(total, each) for each in shares], float)
    entries = Segments(np.full(len(counts), n_classes))
    tally = Tally.of(entries, [Statistic(counts.ravel(), n_classes, entries.ranks())])
    squares, sums = tally.squares_and_sum(entries.sum(tally.words), n_classes)
    assert squares / sums**2 == pytest.approx(np.square(counts / total).sum(axis=1), rel=1e-14)
    assert (sums * (1 if tally.units is None else tally.units[0]) == total).all()


@given(cases(rows=(20, 80)), st.sampled_from([None, 1, 2]))
def test_sorting_a_few_nodes_at_a_time_grows_the_same_tree(case, max_features):
    at_once = case.fit(max_features=max_features, random_state=1)
    _, distinct = at_once.fitted_.problem.features.ranked
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(presort, "MOST_RANKS", 2 * len(distinct))
        assert_same_tree(at_once, case.fit(max_features=max_features, random_state=1))
