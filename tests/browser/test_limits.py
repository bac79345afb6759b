"""Guess, reveal, play with the control, and move to another experiment."""

from playwright.sync_api import expect

from tests.browser.driver import settle


def test_a_guess_reveals_the_result_and_each_experiment_asks_afresh(visit):
    page = visit("/limits")
    sentence = page.locator(".sentence")
    expect(sentence).to_contain_text("We will replace")
    page.get_by_role("button", name="More than a tenth").click()
    expect(sentence).to_contain_text("You said “More than a tenth”")
    expect(sentence).to_contain_text("Answers changed: 0 of 90")
    page.get_by_text("Fold in half").click()
    expect(sentence).to_contain_text("Folding")
    expect(sentence).not_to_contain_text("More than a tenth")

    page.get_by_text("Greedy or best").click()
    page.get_by_role("button", name="Far better").click()
    expect(sentence).to_contain_text("“Far better” is right")
    expect(sentence).to_contain_text("240 of 240")
    assert "experiment=greedy" in page.url
    assert "change=" not in page.url


def test_an_unsuitable_table_is_swapped_and_a_bar_turns_the_rows(visit):
    page = visit("/limits?experiment=rotate&dataset=weather&guess=skip")
    page.get_by_role("button", name="Use diagonal").click()
    expect(page.locator(".sentence")).to_contain_text("Turned by 45°")
    settle(page)
    page.locator(".barlayer .point path").nth(4).click(force=True)
    expect(page.locator(".sentence")).to_contain_text("Turned by 20°")
