from itertools import combinations, pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dtlab.views.tidy import squeezed, tidy_tree

GAP = 6


@st.composite
def trees(draw):
    parents, waiting = {0: -1}, [0]
    for node in waiting:
        for _ in range(draw(st.sampled_from([0, 2, 2, 3])) if len(parents) < 30 else 0):
            waiting.append(len(parents))
            parents[len(parents)] = node
    return parents, {node: draw(st.integers(20, 170)) for node in parents}


@given(trees(), st.booleans())
def test_boxes_keep_apart_and_in_order_under_a_centred_parent(tree, own_columns):
    parents, widths = tree
    x, width = tidy_tree(parents, widths, GAP, own_columns)
    depth = {-1: -1}
    for node, parent in parents.items():
        depth[node] = depth[parent] + 1
        if children := [child for child in parents if parents[child] == node]:
            assert x[node] == pytest.approx((x[children[0]] + x[children[-1]]) / 2)
    for a, b in combinations(parents, 2):
        least = (widths[a] + widths[b]) / 2 + GAP - 1e-9
        if depth[a] == depth[b]:
            assert x[b] - x[a] >= least
        elif own_columns and a not in parents.values():
            assert abs(x[b] - x[a]) >= least
    assert min(x[node] - widths[node] / 2 for node in x) == pytest.approx(0)
    assert max(x[node] + widths[node] / 2 for node in x) == pytest.approx(width)


@given(trees(), st.floats(0.5, 1))
def test_squeezing_narrows_a_tree_and_keeps_its_boxes_apart(tree, share):
    parents, widths = tree
    rows = [[0]]
    while below := [node for node in parents if parents[node] in rows[-1]]:
        rows.append(below)
    tidy, before = tidy_tree(parents, widths, GAP)
    x, width = squeezed(tidy, rows, widths, GAP, share)
    assert width <= before + 1e-9
    for row in rows:
        sides = [(x[node] - widths[node] / 2, x[node] + widths[node] / 2) for node in row]
        assert -1e-9 <= sides[0][0] < sides[-1][1] <= width + 1e-9
        assert all(b[0] - a[1] >= GAP - 1e-9 for a, b in pairwise(sides))
