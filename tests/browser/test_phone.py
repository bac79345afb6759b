"""On a narrow screen, what a tap leads to comes into view."""

from playwright.sync_api import expect

from tests.browser.driver import settle


def test_the_menu_a_footer_link_and_a_commit_show_their_results(visit):
    page = visit("/", width=390, height=700)
    sentence = page.locator(".sentence")
    page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_test_id("stSidebar").get_by_role("link", name="Build your own").click()
    expect(page.get_by_test_id("stSidebar")).to_have_attribute("data-collapsed", "true")
    expect(sentence).to_contain_text("loan officer")
    settle(page)
    page.get_by_role("link", name="Cut at the median").click()
    expect(sentence).to_contain_text("setosa")
    expect(sentence).to_be_in_viewport()
    page.get_by_role("button", name="Go to the median").click()
    page.get_by_role("button", name="Commit").click()
    expect(sentence).to_contain_text("You gave up")
    expect(sentence).to_be_in_viewport(ratio=0.9)


def test_the_controls_fold_and_builds_cut_is_on_the_first_screen(visit):
    page = visit("/build", width=390, height=700)
    fold, entropy = page.locator("label[for=dt-fold]"), page.get_by_role("radio", name="Entropy")
    expect(page.locator(".dt-board").get_by_role("slider")).to_be_in_viewport(ratio=1)
    expect(page.get_by_role("button", name="Commit")).to_be_in_viewport(ratio=1)
    expect(entropy).to_be_hidden()
    fold.click()
    entropy.click()
    expect(fold).to_contain_text("Entropy")
    expect(entropy).to_be_visible()


def test_overfits_guess_is_on_the_first_screen_and_its_verdict_takes_its_place(visit):
    page = visit("/overfit", width=390, height=844)
    options = page.get_by_role("group", name="Your guess")
    expect(options).to_be_in_viewport(ratio=1)
    options.get_by_role("button").first.click()
    expect(page.locator("[data-panel=guess] [data-result]")).to_be_in_viewport()
