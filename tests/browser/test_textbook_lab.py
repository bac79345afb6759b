"""The lab of ISLR's chapter 8, by the route in docs/teaching.md, on made-up tables of its shape."""

import re

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from tests.browser.driver import settle
from tests.browser.test_data import press, upload
from tests.browser.test_shell import navigate

SUBURBS = "crim, zn, indus, chas, nox, rm, age, dis, rad, tax, ptratio, b, lstat, medv"


def shops():
    rng = np.random.default_rng(0)
    price, shelf = rng.integers(50, 190, 400), rng.integers(0, 3, 400)
    sales = 11.5 - price / 20 + 2 * shelf + rng.normal(0, 1, 400)
    table = {"Sales": sales.round(2), "Price": price, "Age": rng.integers(25, 80, 400)}
    table["ShelveLoc"] = np.array(["Bad", "Medium", "Good"])[shelf]
    table["US"] = rng.choice(["Yes", "No"], 400)
    return pd.DataFrame(table).to_csv(index=False).encode()


def suburbs():
    """With no header, and spaces between the numbers."""
    cells = np.random.default_rng(0).uniform(1, 9, (506, 14))
    cells[:, 13] += 3 * cells[:, 5] - cells[:, 12] + 10
    return "".join("".join(f"{x:8.3f}" for x in row) + "\n" for row in cells).encode()


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label)
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def write(page, label, text):
    page.get_by_role("textbox", name=label).fill(text)
    page.keyboard.press("Enter")
    settle(page)


def slide(page, name, *keys):
    page.locator(f".st-key-dt-{name}").get_by_role("slider").focus()
    for key in keys:
        page.keyboard.press(key)
    settle(page)


def go(page, group, title):
    navigate(page, group, title)
    page.wait_for_url(re.compile(title.split()[-1 if "ensembles" in title else 0].lower()))
    settle(page)


def hold_out(page, *keys):
    press(page, "More")
    slide(page, "holdout", *keys)
    press(page, "One test set", "radio")
    page.keyboard.press("Escape")
    settle(page)


def prune_and_judge(page):
    """Returns what Predict says of the tree with the lowest cross-validated error."""
    go(page, "Tuning", "Prune")
    press(page, "Lowest error")
    leaves = re.search(r"gives (\d+) leaves", page.locator("[data-panel=pruned] h2").inner_text())
    page.get_by_role("link", name="See the mistakes of the tree").click()
    expect(page.locator("[data-panel=report]")).to_be_visible()
    settle(page)
    said = page.locator(".sentence").inner_text()
    press(page, "Rules", "radio")
    expect(page.locator("[data-panel=rules] tbody tr")).to_have_count(int(leaves[1]))
    return said


def carseats(page, data):
    upload(page, "Carseats.csv", data)
    choose(page, "Predict", "Sales")
    press(page, "Prepare")
    write(page, "Cut the target into classes at", "8")
    write(page, "Class names, lowest first", "No, Yes")
    page.keyboard.press("Escape")
    press(page, "Use on every page")
    go(page, "Using", "Predict and explain")
    press(page, "Entropy", "radio")
    hold_out(page, "ArrowRight")
    press(page, "Mistakes", "radio")
    counts = page.locator("[data-panel=matrix] tbody td").all_inner_texts()
    assert (len(counts), sum(map(int, counts))) == (4, 200)
    assert "of 200 test rows" in prune_and_judge(page)


def boston(page, data, rounds):
    upload(page, "housing.data", data)
    press(page, "There are no column names")
    press(page, "Prepare")
    write(page, "Column names", SUBURBS)
    page.keyboard.press("Escape")
    press(page, "Use on every page")
    go(page, "Using", "Predict and explain")
    hold_out(page, "ArrowLeft")
    said = prune_and_judge(page)
    pruned = re.search(r"On 152 test rows the tree's mean squared error is ([\d.]+)\.", said)[1]

    go(page, "Many trees", "Compare ensembles")
    choose(page, "Features tried", "6")
    slide(page, "trees", "ArrowLeft", "ArrowLeft")
    slide(page, "boost_depth", "ArrowRight")
    slide(page, "learning_rate", "ArrowRight")
    slide(page, "rounds", *rounds)
    tree, bagging, forest, boosting = page.locator("table.contenders tbody tr").all()
    expect(tree.locator("td").last).to_have_text(pruned)
    expect(bagging).to_contain_text("25 full trees, trying 13 of 13")
    expect(forest).to_contain_text("25 full trees, trying 6 of 13")
    expect(boosting).to_contain_text("depth 4, learning rate 0.2")
    assert float(bagging.locator("td").last.inner_text()) < float(pruned)

    press(page, "Importance", "radio")
    press(page, "Boosting")
    features = page.locator("table.importances button").all_inner_texts()
    assert set(features[:2]) == {"rm", "lstat"}
    press(page, "lstat")
    page.reload()
    expect(page.locator("[data-panel=dependence] h2")).to_contain_text("lstat", timeout=60_000)
    expect(page.get_by_role("button", name="Boosting", exact=True, pressed=True)).to_be_visible()


def test_a_classification_tree_is_judged_on_a_held_out_half_and_pruned(visit):
    carseats(visit("/data"), shops())


def test_a_regression_tree_is_compared_with_ensembles_and_they_are_inspected(visit):
    boston(visit("/data"), suburbs(), ["ArrowLeft"])
