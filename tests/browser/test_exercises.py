from pathlib import Path

from playwright.sync_api import expect

from dtlab.exercises.handin import load
from tests.browser.driver import settle


def answer(page, text):
    page.get_by_role("textbox", name="Your answer").fill(text)
    page.keyboard.press("Enter")
    settle(page)


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/json", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)
    settle(page)


def test_work_is_diagnosed_kept_shared_between_tabs_and_handed_in(visit):
    page = visit("/exercises")
    verdict, menu = page.locator(".ex-verdict"), page.locator("[data-panel=menu]")
    answer(page, "0.44")
    expect(verdict).to_contain_text("sum of the squared shares")
    answer(page, "14/25")
    expect(page.locator(".ex-solution")).to_contain_text("= 0.56")
    page.get_by_role("button", name="Hand in").click()
    expect(page.get_by_role("button", name="Download")).to_be_disabled()
    page.get_by_label("Your name").fill("<b>Zoë</b>")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Download")).to_be_enabled()
    page.keyboard.press("Escape")
    settle(page)

    page.get_by_role("link", name="See it at work").click()
    page.wait_for_url("**/impurity*")
    expect(menu).to_have_count(0)
    page.go_back()
    expect(menu).to_contain_text("1 of 15 solved")
    page.reload()
    expect(menu).to_contain_text("1 of 15 solved")

    other = page.context.new_page()
    other.goto("/exercises?question=ads-exact&depth=3")
    offer = other.get_by_role("button", name="<b>Zoë</b>, 1 question answered")
    expect(other.locator(".ex-goals")).to_contain_text("0 of 4 solved")
    offer.click()
    expect(offer).to_have_count(0)
    other.get_by_role("button", name="Submit this tree").click()
    expect(other.locator(".ex-verdict")).to_contain_text("Right")
    other.close()

    page.get_by_role("radio", name="Recover a policy").click()
    expect(page.locator(".ex-goals")).to_contain_text("1 of 4 solved")
    page.get_by_role("button", name="Hand in").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    content = Path(download.value.path()).read_bytes()
    assert {key.question for key in load(content).attempts} == {"gini", "ads-exact"}
    assert load(content).name == "<b>Zoë</b>"
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Saved work").click()
    upload(page, "cut.json", content[:90])
    expect(page.get_by_text("cut.json is cut short")).to_be_visible()
    expect(page.locator(".ex-goals")).to_contain_text("1 of 4 solved")
    page.get_by_text("Remove my work from this browser").click()
    page.get_by_role("button", name="Remove it for good").click()
    page.wait_for_function("!Object.keys(localStorage).some((key) => key.startsWith('dtlab-work'))")
    expect(page.locator(".ex-goals")).to_contain_text("0 of 4 solved")
    upload(page, "whole.json", content)
    expect(page.locator(".ex-goals")).to_contain_text("1 of 4 solved")
