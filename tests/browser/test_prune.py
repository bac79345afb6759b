"""Step through both prunings, choose an alpha and set a rival."""

from playwright.sync_api import expect


def test_pruning_by_both_methods_then_alpha_and_a_rival(visit):
    page = visit("/prune")
    player = page.locator("[data-player]")
    faded = player.locator(".card.faded")
    expect(player).to_have_attribute("data-leaves", "11")
    expect(player.locator(".card")).to_have_count(21)
    expect(faded).to_have_count(0)
    page.keyboard.press("ArrowRight")
    expect(faded).to_have_count(4)
    expect(player.locator("[data-panel=arithmetic]")).to_contain_text("cost as 3 leaves")
    page.keyboard.press("End")
    expect(faded).to_have_count(20)

    page.get_by_role("button", name="Reduced error").click()
    expect(player.locator(".sentence")).to_contain_text("leaves will be left")
    expect(faded).to_have_count(0)
    page.get_by_role("button", name="Last step").click()
    expect(player.locator(".sentence")).to_contain_text("Done: from 11 leaves to")

    chosen = page.locator("[data-panel=pruned]")
    expect(chosen).to_contain_text("gives 5 leaves")
    point = page.locator("[data-panel=cross-validation] .point").last
    point.scroll_into_view_if_needed()
    point.click(force=True)
    expect(chosen).to_contain_text("gives 1 leaf")
    page.get_by_role("button", name="Larger tree").click()
    expect(chosen).to_contain_text("gives 2 leaves")

    page.get_by_role("button", name="depth 1").click()
    expect(page.locator("[data-panel=early] .card")).to_have_count(3)
    expect(player).to_have_attribute("data-leaves", "11")
    page.get_by_role("button", name="Prune that tree instead").click()
    expect(player).to_have_attribute("data-leaves", "2")


def test_a_branch_of_a_tree_drawn_as_dots_is_guessed_from_the_keyboard(visit):
    page = visit("/prune?dataset=moons")
    expect(page.locator("[data-player] .card:visible")).to_have_count(0)
    page.locator("[data-player]").get_by_role("button", name="Full screen").first.focus()
    nodes = page.get_by_role("combobox", name="Node", exact=True)
    for _ in range(6):
        if not nodes.evaluate("list => list === document.activeElement"):
            page.keyboard.press("Tab")
    for key in ("ArrowDown", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("[data-player] .sentence [data-result]")).to_be_visible()
    assert "first-cut" in page.url
