"""Worksheets as they print."""

import re

import pytest

from dtlab.exercises.kinds import KINDS
from dtlab.publish import worksheets


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_a_usual_sheet_and_its_key_are_two_sides_each(browser, paper):
    batch = worksheets.Batch(4)
    with browser.new_page() as page:
        for write in (worksheets.sheets_html, worksheets.keys_html):
            page.set_content(write(batch))
            assert (
                len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == 2 * batch.variants
            )


def test_the_answers_to_every_kind_fit_across_a_page(browser):
    with browser.new_page(viewport={"width": 688, "height": 900}) as page:  # A4 less its margins
        page.emulate_media(media="print")
        page.set_content(worksheets.answers_html(worksheets.Batch(3, 0, tuple(KINDS))))
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert page.locator("td").count() == 3 * len(KINDS)
