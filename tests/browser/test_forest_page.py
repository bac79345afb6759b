"""Guess, add trees, and follow another row."""

from playwright.sync_api import expect

from tests.browser.driver import settle


def test_trees_are_added_and_vote(visit):
    page = visit("/forest")
    player, votes = page.locator("[data-player]"), page.locator("[data-panel=votes]")
    page.get_by_role("button", name="Better", exact=True).click()
    expect(player).to_have_attribute("data-step", "1")
    page.get_by_role("button", name="Next", exact=True).click()
    expect(page.locator(".sentence")).to_contain_text("Tree 2's sample of 300")
    expect(votes.locator(".ballots path:not([fill=none])")).to_have_count(2)
    page.get_by_role("button", name="Last step").click()
    expect(page.locator(".sentence")).to_contain_text("“Better” is right")

    heading = votes.locator("h2").text_content()
    page.locator("[data-panel=forest] canvas").click(position={"x": 90, "y": 120})
    expect(votes.locator("h2")).not_to_have_text(heading)
    settle(page)
    expect(player).to_have_attribute("data-step", "50")
    assert "row=moons-" in page.url

    heading = votes.locator("h2").text_content()
    page.reload()
    expect(votes.locator("h2")).to_have_text(heading)
    expect(player).to_have_attribute("data-step", "50")


def test_other_forests_are_grown_on_request(visit):
    page = visit("/forest?dataset=iris&step=7")
    page.get_by_text("Does hiding columns from the trees help?").click()
    page.get_by_role("button", name="Grow other forests").click()
    expect(page.locator("table.compared")).to_be_visible()
    expect(page.locator("table.compared tbody tr")).to_have_count(3)
    expect(page.locator("[data-player]")).to_have_attribute("data-step", "7")
