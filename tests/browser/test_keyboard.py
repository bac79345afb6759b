"""Grow, Build and Predict with no pointer. The focus never falls out of the board."""

from playwright.sync_api import expect

from tests.browser.driver import settle

MOST_TABS = 80
FOCUSED = """document.activeElement.ariaLabel
  ?? document.activeElement.closest("label, button")?.textContent ?? ''"""


def tab_to(page, name, key="Tab"):
    for _ in range(MOST_TABS):
        if page.evaluate(FOCUSED).strip().startswith(name):
            return
        page.keyboard.press(key)
    raise AssertionError(f"{key} never reached {name}")


def use(page, name, key="Tab"):
    tab_to(page, name, key)
    page.keyboard.press("Enter")
    settle(page)
    expect(page.locator(".dt-board :focus")).to_have_count(1)


def test_build_with_a_typed_threshold(visit):
    page = visit("/build")
    sentence, sides = page.locator(".sentence"), page.locator(".sides")
    use(page, "income")
    tab_to(page, "Threshold for income")
    page.keyboard.press("Tab")
    page.keyboard.type("sixty\n")
    expect(page.locator(".chooser")).to_contain_text("income needs a number")
    page.keyboard.press("Control+a")
    page.keyboard.type("60000\n")
    expect(sides).to_contain_text("income ≤ 600001 approved, 3 rejected")
    page.keyboard.press("Control+a")
    page.keyboard.type("72500")
    use(page, "Commit")  # at once, with no wait for the picture
    expect(sentence).to_contain_text("income ≤ 72500")
    expect(sentence).to_be_focused()
    use(page, "Next mixed leaf")
    use(page, "has_job")
    use(page, "right →no")
    use(page, "Commit")
    expect(page.locator(".dt-board")).to_have_attribute("data-leaves", "3")
    use(page, "Start again")
    expect(page.locator(".dt-board")).to_have_attribute("data-leaves", "1")


def test_grow_and_predict(visit):
    page = visit("/grow?dataset=loans&step=0")
    sentence = page.locator(".sentence")
    use(page, "Next")
    expect(sentence).to_contain_text("income ≤ 75000")
    use(page, "age ≤")
    expect(page.locator(".candidate:focus")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".dt-board")).to_have_attribute("data-step", "2")
    expect(page.locator(".dt-board :focus")).to_have_count(1)

    page.goto("/predict")
    expect(page.locator("[data-panel=answer]")).to_contain_text("died")
    expect(page.locator(".reasons li")).to_have_count(3)
    use(page, "Try ")
    expect(sentence).to_contain_text("predicts survived")
    use(page, "Next row", "Shift+Tab")
    expect(sentence).to_contain_text("Which leaf will it reach?")
    page.keyboard.press("End")
    expect(sentence).to_contain_text("leaf predicts")


def test_a_key_after_a_click_in_a_chart_rings_nothing(visit):
    page = visit("/impurity")
    page.locator(".plot .nsewdrag").click()
    page.keyboard.press("ArrowRight")
    expect(page.locator(":focus-visible")).to_have_css("outline-style", "none")
    page.get_by_role("button", name="Next: Guess").click()
    expect(page.locator(".prompt")).to_contain_text("Which split is better?")
