"""Every screen opens on the tables that a visitor might bring."""

import pytest

from benchmarks.pages import SCREENS
from dtlab.views.numbers import fixed
from tests import awkward
from tests.test_every_page import shows_a_board_or_says_why


@pytest.mark.parametrize("name", awkward.files())
def test_every_screen(open_page, name):
    dataset = awkward.dataset(name)
    for page, query in SCREENS:
        test = open_page(page, own=dataset, dataset="own", **query)
        assert test.selectbox("dt-dataset").value == "own"
        assert shows_a_board_or_says_why(test), (page, query)


@pytest.mark.parametrize(
    ("value", "decimals", "text"),
    [
        (434323467455621376, 0, "4.343e17"),
        (-2.76e-13, 15, "−2.76e−13"),
        (1e-20, 15, "0"),
        (5908181818.2, 0, "5908181818"),
        (0.000000549, 9, "0.000000549"),
    ],
)
def test_the_squares_of_huge_and_tiny_targets_stay_short(value, decimals, text):
    assert fixed(value, decimals) == text
