"""The bytes that a visit costs, counted on the wire: headers and the WebSocket included."""

import pytest

from benchmarks.weight import FIRST_VISIT, RETURN_VISIT, two_visits
from dtlab.topics import site_map
from tests.browser.driver import settle


@pytest.mark.parametrize("path", [page.path for page in site_map.PAGES])
def test_a_first_visit_is_light_and_a_return_visit_nearly_free(browser, server, path):
    first, again = two_visits(browser, server, path, settle)
    assert 500_000 < first <= FIRST_VISIT
    assert again < RETURN_VISIT
