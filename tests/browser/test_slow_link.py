"""A learner who goes on clicking while the server has yet to answer."""

import re

from playwright.sync_api import expect

from tests.browser.driver import settle
from tests.browser.test_shell import navigate

HOLD_MESSAGES = """() => {
  const send = WebSocket.prototype.send;
  window.held = [];
  WebSocket.prototype.send = function (message) { held.push(() => send.call(this, message)); };
}"""


def ahead_of_the_server(page, *acts):
    """Do them all, and only then let their messages through, one at a time."""
    page.evaluate(HOLD_MESSAGES)
    for count, act in enumerate(acts):
        act()
        page.wait_for_function(f"held.length > {count}")
    while page.evaluate("held.length"):
        page.evaluate("held.shift()()")
        page.wait_for_timeout(500)  # the link's delay
    settle(page)


def model(page, name):
    return page.locator(".dt-board").get_by_role("button", name=name, exact=True)


def test_back_right_after_a_click_shows_what_the_address_says(visit):
    page = visit("/ensembles?dataset=iris&model=tree")
    model(page, "Bagging").click()
    expect(page).to_have_url(re.compile("model=bagging"))
    settle(page)
    ahead_of_the_server(page, model(page, "Boosting").click, page.go_back)
    expect(model(page, "One tree")).to_have_attribute("aria-pressed", "true")
    assert "model=tree" in page.url


def test_a_control_that_back_has_changed_agrees_with_the_page_after_another_click(visit):
    page = visit("/grow?dataset=iris")
    entropy, sentence = page.get_by_role("radio", name="Entropy"), page.locator(".sentence")
    entropy.click()
    expect(sentence).to_contain_text("entropy")
    settle(page)
    ahead_of_the_server(page, page.go_back, page.get_by_role("button", name="More").click)
    assert entropy.is_checked() == ("entropy" in sentence.inner_text()) == ("entropy" in page.url)


def test_two_quick_backs_leave_the_history_as_it_was(visit):
    page, entries = visit("/predict?dataset=iris"), "navigation.entries().map((each) => each.url)"
    navigate(page, "Growing", "Grow a tree")
    expect(page.locator("[data-panel=ranking]")).to_be_visible()
    page.get_by_role("radio", name="Entropy").click()
    expect(page).to_have_url(re.compile("entropy"))
    settle(page)
    before = page.evaluate(entries)
    ahead_of_the_server(page, page.go_back, page.go_back)
    assert page.evaluate(entries) == before
    assert page.url.endswith("/predict?dataset=iris")
    expect(page).to_have_title(re.compile("Predict"))
