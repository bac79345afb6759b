from playwright.sync_api import expect


def test_the_umbrella_tree_is_answered_by_clicking(visit):
    page = visit("/?max_depth=banana")
    expect(page.locator(".parts [aria-current=step] b")).to_have_text("root")
    for answer in ("No", "Yes", "Yes"):
        page.locator(".prompt").get_by_role("button", name=answer).click()
    expect(page.locator(".prompt p")).to_have_text("Your umbrella: take it.")
    expect(page.locator(".parts [aria-current=step] b")).to_have_text("leaf")
    expect(page.locator(".card.path")).to_have_count(4)
    page.get_by_role("link", name="Grow a tree").click()
    expect(page.locator("[data-player]")).to_have_attribute("data-step", "1")
