"""Follow a row, change it, find a mistake and download the tree."""

import pytest
from playwright.sync_api import expect

from tests.browser.driver import settle


def test_a_row_travels_and_flips(visit):
    page = visit("/predict?dataset=titanic&holdout=0&max_depth=2&row=1")
    sentence, answer = page.locator(".sentence"), page.locator("[data-panel=answer]")
    expect(sentence).to_contain_text("This is row 1")
    page.keyboard.press("ArrowRight")
    expect(sentence).to_contain_text("sex is female")
    expect(page.locator(".fields .asked")).to_contain_text("sex")
    page.keyboard.press("End")
    expect(sentence).to_contain_text("That is right")
    expect(page.locator(".card.path")).to_have_count(3)

    page.get_by_role("button", name="Try sex=male").click()
    expect(sentence).to_contain_text("predicts died")
    age = page.get_by_role("textbox", name="age", exact=True)
    age.fill("2,5")
    age.press("Enter")
    expect(sentence).to_contain_text("predicts survived")
    age.fill("")
    age.press("Enter")
    expect(page.locator(".reasons")).to_contain_text("age is missing")
    settle(page)
    shown = answer.inner_text()
    page.reload()
    expect(answer).to_have_text(shown, use_inner_text=True)

    page.get_by_role("combobox", name="Data").fill("iris")
    page.get_by_role("option", name="iris").click()
    expect(page.locator(".fields")).to_contain_text("petal")
    settle(page)
    assert "cells=" not in page.url
    assert "row=" not in page.url


def test_a_cell_lists_its_rows_and_the_tree_downloads(visit):
    page = visit("/predict?dataset=titanic&holdout=0&max_depth=1&view=mistakes")
    page.get_by_role("button", name="Truly died, predicted survived: 127 rows").click()
    listed = page.locator("[data-panel=rows]")
    expect(listed).to_contain_text("127 rows")
    listed.get_by_role("button", name="row 3", exact=True).click()
    expect(page.locator(".sentence")).to_contain_text("This is row 3")
    page.keyboard.press("End")
    expect(page.locator(".sentence")).to_contain_text("That is wrong")

    page.get_by_role("radio", name="Importance").click()
    expect(page.locator(".sentence")).to_contain_text("Which shuffle will cost most?")
    page.get_by_role("radio", name="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="SQL", exact=True).click()
    assert '"sex"' in download.value.path().read_text()


@pytest.mark.parametrize("query", ["&step=9", "&dataset=penguins&row=5&step=9"])
def test_nothing_is_clipped_on_a_projector_or_by_long_names(visit, query):
    page = visit(f"/predict?present=1{query}")
    expect(page.locator(".card:visible").nth(4)).to_be_visible()  # more than one node's family
    page.keyboard.press("ArrowDown")
    expect(page.locator(".shares")).to_be_visible()
    overflowing = "els => els.filter(e => e.scroll{0} > e.client{0} + 1).length"
    texts = page.locator("[data-kind=text] .scroll")
    assert not texts.or_(page.locator(".fields")).evaluate_all(overflowing.format("Height"))
    expect(page.locator("[data-panel=answer]")).to_be_in_viewport(ratio=1)
    page.locator(".shares .class-name").evaluate_all(
        "els => els.map(e => e.append('long'.repeat(20)))"
    )
    assert not texts.evaluate_all(overflowing.format("Width"))


def test_a_click_on_the_roc_curve_moves_the_threshold_and_back_returns(visit):
    page = visit("/predict?view=threshold")
    found = page.locator("[data-panel=decisions] .count").first
    at_half = int(found.inner_text())
    page.locator("[data-panel=roc] .scatterlayer .trace .point").nth(5).click(force=True)
    expect(found).not_to_have_text(str(at_half))
    assert int(found.inner_text()) > at_half
    assert "threshold=0." in page.url
    page.go_back()
    expect(found).to_have_text(str(at_half))
