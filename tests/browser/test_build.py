import re
from itertools import product

from playwright.sync_api import expect

from tests.browser.driver import settle
from tests.browser.test_data import upload


def press(page, name):
    page.locator(".dt-board").get_by_role("button", name=name).click()
    settle(page)


def test_drag_commit_toggle_finish_and_compare(visit):
    page = visit("/build")
    board, sentence = page.locator(".dt-board"), page.locator(".sentence")
    cut = board.get_by_role("slider")
    box = cut.bounding_box()
    page.mouse.move(box["x"] + 40, box["y"] + 40)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 40, steps=4)
    page.mouse.up()
    expect(cut).to_have_attribute("aria-valuenow", "40")
    expect(board.locator(".sides")).to_contain_text("3 approved, 3 rejected")
    expect(board).not_to_contain_text(re.compile(r"\bgain"))
    press(page, "Commit")
    expect(sentence).to_contain_text("age ≤ 40 has a gain of 0.030")
    expect(sentence).to_contain_text("You gave up 0.290")

    press(page, "Undo")
    for key in ("Home", "ArrowRight", "ArrowRight", "Enter"):
        cut.press(key)
    expect(sentence).to_contain_text("Rank 3 of 27age ≤ 30")

    press(page, "Next mixed leaf")
    press(page, "has_job")
    expect(board.get_by_role("button", name="Commit")).to_be_disabled()
    press(page, "no 1 rejected")
    press(page, "Commit")
    expect(sentence).to_contain_text("Rank 1 of")
    page.reload()
    expect(board).to_have_attribute("data-leaves", "3")
    press(page, "A draw")
    expect(board.locator("[data-panel=contest]")).to_contain_text("Good guess")

    page.locator(".st-key-dt-dataset").get_by_role("combobox").click()
    page.get_by_role("option", name="iris").click()
    expect(board).to_have_attribute("data-leaves", "1")
    settle(page)
    assert "tree=" not in page.url
    expect(page.get_by_role("alert")).to_have_count(0)
    page.go_back()
    expect(board).to_have_attribute("data-leaves", "3")
    page.go_forward()
    expect(board).to_have_attribute("data-leaves", "1")
    settle(page)
    press(page, "Let the algorithm finish")
    expect(sentence).to_contain_text("The algorithm chose here")

    page.get_by_role("link", name="Cut at the median").click()
    expect(cut).to_have_attribute("aria-label", "Threshold for petal length (cm)")


def test_a_tree_of_depth_3_with_long_labels_is_whole(visit):
    rows = product(range(2), repeat=3)
    lines = [f"{a},{b},{c},a class with the long name {a}{b}{c}" for a, b, c in rows]
    page = visit("/data")
    upload(page, "long.csv", "\n".join(["a,b,c,kind", *lines]).encode())
    page.get_by_role("button", name="Use on every page").click()
    expect(page.get_by_role("link", name="Watch it grow")).to_be_visible()
    settle(page)
    page.goto("/build?dataset=own&max_depth=3&criterion=entropy")
    page.locator("[data-action=finish]").click()
    expect(page.locator("[data-panel=tree][data-fits] .card.leaf")).to_have_count(8)
