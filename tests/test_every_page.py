"""Every screen opens on every table under every preset, and shows something."""

import json

import pytest

from benchmarks.pages import SCREENS
from dtlab.data.catalogue import ENTRIES
from dtlab.lab.presets import PRESETS
from dtlab.topics import site_map


def shows_a_board_or_says_why(test):
    boards = [
        json.loads(each.proto.bytes) for each in test.get("bidi_component") if each.proto.bytes
    ]
    offers = [button for button in test.button if button.label.startswith("Use ")]
    return any(board["rows"] for board in boards) or offers or test.get("download_button")


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("dataset", ENTRIES)
def test_every_screen_that_uses_the_table(open_page, dataset, preset):
    for page, query in SCREENS:
        test = open_page(page, dataset=dataset, preset=preset, **query)
        assert test.title[0].value == site_map.page(page).question
        assert shows_a_board_or_says_why(test), (page, query)


@pytest.mark.parametrize("page", site_map.PAGES, ids=lambda page: page.title)
def test_a_bad_value_in_any_page_s_address_gets_a_notice(open_page, page):
    test = open_page(page.path, step="banana")
    assert any("step=banana" in each.proto.body for each in test.get("html"))


def test_every_screen_with_one_test_set(open_page):
    for page, query in SCREENS:
        test = open_page(page, dataset="hitters", held_as="test", **query)
        assert shows_a_board_or_says_why(test), (page, query)
