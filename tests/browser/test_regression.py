"""Build the staircase, then guess beyond it."""

from playwright.sync_api import expect


def test_the_staircase_forms_and_a_guess_belongs_to_its_table(visit):
    page = visit("/regression")
    player = page.locator("[data-player]")
    cards = player.locator(".card:visible")
    expect(cards).to_have_count(1)
    page.keyboard.press("ArrowRight")
    expect(cards).to_have_count(3)
    expect(player.locator(".sentence")).to_contain_text("x ≤ 3.26 splits 120 rows")
    expect(player.locator("[data-panel=arithmetic]")).to_contain_text("Σ (y + 0.630)²")
    expect(player.locator("[data-panel=residuals] .point")).to_have_count(120)

    ring = page.locator("[data-panel=beyond] .point").last
    ring.scroll_into_view_if_needed()
    ring.click(force=True)
    expect(page.get_by_text("The tree says 0.160")).to_be_visible()
    expect(player).to_have_attribute("data-step", "1")
    answered = page.url
    page.get_by_role("button", name="Guess again").click()
    expect(page.get_by_text("What will the tree predict for y at x = 8?")).to_be_visible()

    page.goto(f"{answered}&dataset=hitters")
    expect(page.get_by_text("What will the tree predict for LogSalary")).to_be_visible()
