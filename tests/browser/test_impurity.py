from playwright.sync_api import expect


def test_mix_guess_and_split(visit):
    page = visit("/impurity")
    sentence = page.locator(".sentence")
    page.get_by_role("button", name="Add one blue").click()
    expect(sentence).to_contain_text("6 orange, 3 blue")
    page.keyboard.press("Enter")  # the button keeps the focus
    expect(page.locator("[data-panel=gini] .result")).to_have_text("= 0.480")
    expect(page.locator("[data-panel=curves]")).to_contain_text("Entropy 0.971")

    page.get_by_text("2 Guess").click()
    expect(page.get_by_text("Which split is better?")).to_be_visible()
    expect(page.get_by_text("weighted")).to_have_count(0)
    page.get_by_role("button", name="Split A").click()
    expect(sentence).to_contain_text("B is better")
    expect(page.locator("[data-panel=split-a] .wrong")).to_have_count(7)

    page.get_by_role("button", name="Next: Split the group").click()
    page.locator(".item[data-action=right][data-value=orange]").first.click()
    expect(sentence).to_contain_text("a gain of 0.036. Both sides would guess orange")
    expect(sentence).to_contain_text("A plain average would claim a gain of 0.233")
    page.reload()
    expect(page.locator("[data-panel=arithmetic] .answer")).to_have_text("0.036")
