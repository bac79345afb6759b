"""The growth player, from cold deep links."""

import csv
import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.driver import settle
from tests.topics.test_grow import picture


def parts(page):
    player = page.locator("[data-player]")
    return player, player.locator(".sentence"), lambda name: player.locator(f"[data-panel={name}]")


def test_iris_steps_with_keys_and_a_clicker(visit):
    page = visit("/grow?dataset=iris&holdout=0&max_depth=2")
    player, sentence, panel = parts(page)
    expect(player).to_have_attribute("data-leaves", "3")
    expect(player).to_have_attribute("data-steps", "5")
    expect(sentence).to_contain_text(
        "petal length (cm) ≤ 2.45 wins: Gini falls from 0.667 to 0.333"
    )
    expect(sentence).to_contain_text("petal width (cm) ≤ 0.8 ties")
    expect(panel("ranking")).to_contain_text("all 119")
    expect(panel("arithmetic")).to_contain_text("0.667 − 50/150 × 0.000 − 100/150 × 0.500 = 0.333")

    page.keyboard.press("ArrowRight")
    expect(sentence).to_contain_text("A leaf: setosa. It holds 50 rows")
    page.keyboard.press("PageDown")
    expect(sentence).to_contain_text("petal width (cm) ≤ 1.75 wins")
    expect(panel("tree").locator(".card")).to_have_count(5)
    page.keyboard.press("PageUp")
    expect(panel("tree").locator(".card")).to_have_count(3)
    expect(page).to_have_url(re.compile("step=2"))

    page.locator(".st-key-dt-max_depth [data-testid=stSliderThumbValue]").click(force=True)
    settle(page)
    for key, step in (("PageDown", "3"), ("ArrowRight", "4")):
        page.keyboard.press(key)
        expect(player).to_have_attribute("data-step", step)
    expect(page).to_have_url(re.compile("step=4"))
    expect(player).to_have_attribute("data-leaves", "3")
    page.reload()
    expect(player).to_have_attribute("data-step", "4")

    panel("tree").locator("[data-node='0']").click()
    expect(player).to_have_attribute("data-step", "1")
    page.get_by_role("button", name="Play").click()
    expect(player).to_have_attribute("data-step", "3")


def test_loans_candidate_by_candidate_then_dragged_and_downloaded(visit):
    page = visit("/grow?dataset=loans&by=candidate&step=3")
    _, sentence, panel = parts(page)
    expect(sentence).to_have_text("Candidate 3 of 27: age ≤ 30 gains 0.309: the best so far.")
    expect(panel("rows").locator("tbody").first.locator("tr")).to_have_count(3)
    page.get_by_label("Step", exact=True).fill("22")
    expect(sentence).to_contain_text("credit_score ≤ 700 gains 0.320, a tie with income ≤ 75000")
    expect(panel("ranking").locator("[data-standing=leads]")).to_contain_text("income ≤ 75000")

    page.get_by_role("button", name="feature", exact=True).click()
    for _ in range(3):
        page.keyboard.press("PageDown")
    expect(sentence).to_contain_text("has_job = no gains 0.180")
    page.keyboard.press("PageDown")
    expect(sentence).to_contain_text("income ≤ 75000 wins: Gini falls from 0.480 to 0.160")

    panel("gain").locator("canvas").click(position={"x": 45, "y": 60})
    expect(sentence).to_have_text(
        "income ≤ 25000 gains 0.080 and loses to income ≤ 75000 at 0.320."
    )
    expect(panel("arithmetic")).to_contain_text("0.480 − 1/10 × 0.000 − 9/10 × 0.444 = 0.080")

    page.get_by_role("button", name="all 27").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download this node").click()
    rows = list(csv.DictReader(download.value.path().read_text().splitlines()))
    assert len(rows) == 27
    assert [row["test"] for row in rows if row["chosen"] == "True"] == ["income <= 75000"]


def test_a_fully_grown_titanic_tree_stays_legible_with_no_server(visit):
    page = visit("/grow?dataset=titanic&holdout=0&max_depth=none")
    player, sentence, panel = parts(page)
    expect(sentence).to_contain_text("sex = female wins")
    expect(panel("arithmetic")).to_contain_text("(127/466)² − (339/466)²")
    expect(panel("arithmetic")).to_contain_text("(682/843)² − (161/843)²")
    page.get_by_label("Step", exact=True).fill("30")  # past the first part, so the rest comes
    expect(panel("arithmetic")).to_contain_text("this node")
    page.context.set_offline(True)
    stage = panel("tree").locator(".stage").bounding_box()
    for step in ("40", "300", "500"):
        page.get_by_label("Step", exact=True).fill(step)
        page.wait_for_timeout(350)
        card = panel("tree").locator(".card.current").bounding_box()
        assert card["height"] >= 47.5  # full size, so its text is 12 px
        assert stage["x"] <= card["x"] <= stage["x"] + stage["width"] - card["width"]
        assert stage["y"] <= card["y"] <= stage["y"] + stage["height"] - card["height"]
        assert panel("tree").locator(".card").count() <= 15
    page.context.set_offline(False)
    page.get_by_role("button", name="Whole tree").click()
    expect(panel("tree").get_by_role("img", name="The whole tree")).to_be_visible()
    expect(player).to_have_attribute("data-step", "500")


def test_gain_ratio_is_explained_in_full_and_the_finished_table_shows_every_leaf(visit):
    page = visit("/grow?dataset=weather_numeric&preset=c45")
    _, sentence, panel = parts(page)
    expect(sentence).to_contain_text(
        "temperature ≤ 84 scores 0.305, but its gain of 0.113 is below the average, 0.140."
    )
    assert panel("arithmetic").locator(".scroll").evaluate("e => e.scrollHeight <= e.clientHeight")
    page.get_by_label("Step", exact=True).fill("8")
    expect(panel("rows").locator("tbody")).to_have_count(5)
    expect(panel("rows").locator("tbody tr")).to_have_count(14)


def test_a_candidate_revisited_mid_search_is_held_against_the_present_leader(visit):
    page = visit("/grow?dataset=loans&by=candidate&step=22")
    _, sentence, panel = parts(page)
    panel("ranking").get_by_text("age ≤ 30").click()
    expect(sentence).to_contain_text("age ≤ 30 gains 0.309, short of income ≤ 75000 at 0.320.")


def test_c45_arithmetic_with_shared_gaps(visit):
    page = visit("/grow?dataset=vote&holdout=0&preset=c45")
    _, sentence, panel = parts(page)
    expect(sentence).to_contain_text("gain ratio of 0.656, from a gain of 0.739")
    expect(panel("arithmetic")).to_contain_text("gain = 424/435 × (")
    expect(panel("arithmetic")).to_contain_text("11/435 log₂ 11/435 = 1.126")
    expect(panel("tree").locator("[data-node='1']")).to_contain_text("253.41")
    page.get_by_text("The algorithm in words").click()
    expect(panel("pseudocode").locator("[aria-current=step]").first).to_contain_text("choose")


def test_it_opens_on_a_table_and_a_guess_gets_its_verdict(visit):
    page = visit("/grow?guess=1")
    player, sentence, panel = parts(page)
    expect(panel("tree").locator("h2")).to_contain_text("decision")
    expect(panel("rows").locator("tbody tr")).to_have_count(10)
    guess = player.get_by_role("group", name="Your guess").get_by_role
    for column, verdict, gain in (
        ("age", "bad", "0.309"), ("credit_score", "good", "0.320"), ("income", "good", "0.320"),
    ):  # fmt: skip
        page.get_by_label("Step", exact=True).fill("0")
        guess("button", name=column).click()
        expect(player).to_have_attribute("data-step", "1")
        expect(sentence.locator(f".pill.{verdict}")).to_contain_text(column)
        expect(sentence).to_contain_text(gain)
    page.wait_for_function("history.state?.dtGuess !== undefined")
    settle(page)
    page.reload()
    expect(sentence.locator(".pill.good")).to_contain_text("income")
    page.keyboard.press("PageDown")
    expect(sentence.locator(".pill")).to_have_count(0)
    guess("button").first.click()
    expect(player).to_have_attribute("data-step", "3")


def test_the_list_of_candidates_opens_on_the_node_on_show_every_time(visit):
    page = visit("/grow?dataset=loans")
    dialog = page.get_by_role("dialog")
    for _ in range(2):
        page.get_by_role("button", name="all 27").click()
        expect(dialog).to_contain_text("27 candidates")
        dialog.get_by_label("Node", exact=True).fill("1")
        with page.expect_download() as download:
            dialog.get_by_role("button", name="Download this node").click()
        rows = csv.DictReader(download.value.path().read_text().splitlines())
        assert {row["node"] for row in rows} == {"1"}
        expect(dialog).to_contain_text("income ≤ 75000")
        dialog.get_by_role("button", name="Close").click()
        expect(dialog).to_have_count(0)


def test_a_large_node_s_candidates_come_when_they_are_wanted(visit):
    link = {"dataset": "breast_cancer", "by": "candidate"}
    page = visit(f"/grow?{urlencode(link)}&step=5001")
    _, sentence, panel = parts(page)
    facts = picture(**link).facts(5001)
    expect(sentence).to_contain_text(f"5,001 of {facts['candidates']}: {facts['question']}")

    page = visit("/grow?dataset=breast_cancer")
    _, sentence, panel = parts(page)
    expect(panel("gain")).to_contain_text("drawn")
    panel("gain").locator("canvas").click(position={"x": 80, "y": 60})
    expect(sentence).to_contain_text("loses to")
    tried = sentence.inner_text()
    expect(panel("gain")).not_to_contain_text("drawn")
    expect(sentence).to_have_text(tried)
