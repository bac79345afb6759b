"""Step through the rounds, open one's tree, and come back."""

from playwright.sync_api import expect

from tests.browser.driver import settle


def test_a_round_opens_and_closes(visit):
    page = visit("/boost")
    player = page.locator("[data-player]")
    page.get_by_role("button", name="Next", exact=True).click()
    expect(page.locator("[data-panel=working]")).to_contain_text("1.299")

    page.get_by_role("button", name="Open this tree").click()
    expect(page.locator("[data-panel=ranking]")).to_contain_text("x ≤ 8.5")
    expect(player).to_have_attribute("data-step", "1")
    settle(page)
    page.get_by_role("button", name="Back to round 2").click()
    expect(page.locator("[data-panel=weights]")).to_contain_text("Tree 2")

    page.get_by_text("XGBoost", exact=True).click()
    expect(page.locator("[data-panel=residuals]")).to_contain_text("Tree 1")
    page.get_by_role("button", name="Open this tree").click()
    expect(page.locator("[data-panel=arithmetic]")).to_contain_text("leaf value")
    settle(page)
    page.go_back()
    expect(page.locator("[data-panel=residuals]")).to_contain_text("Tree 1")


# Both clicks come before the player has written its step to the address.
NEXT_AND_OPEN = """() => {
  for (const label of ["Next", "Open this tree"]) {
    const named = (button) => (button.ariaLabel ?? button.textContent).trim() === label;
    [...document.querySelectorAll(".dt-board button")].find(named).click();
  }
}"""


def test_an_opened_tree_starts_at_its_root_whatever_step_the_address_had(visit):
    page = visit("/boost?step=1")
    player = page.locator("[data-player]")
    page.evaluate(NEXT_AND_OPEN)
    expect(page.locator("[data-panel=ranking]")).to_contain_text("x ≤ 8.5")
    settle(page)
    assert "step=1" in page.url
    page.go_back()
    expect(page.locator("[data-panel=weights]")).to_contain_text("Tree 2")

    page.keyboard.press("PageUp")
    page.get_by_role("button", name="Open this tree").click()
    back = page.get_by_role("button", name="Back to round 1")
    expect(page.locator("[data-panel=ranking]")).to_be_visible()
    page.keyboard.press("PageDown")
    expect(player).to_have_attribute("data-step", "2")
    back.click()
    expect(page.locator("[data-panel=weights]")).to_contain_text("Tree 1")
