from playwright.sync_api import expect

from dtlab.data.catalogue import load
from dtlab.lab.lab import Lab
from tests.browser.driver import settle


def test_sliders_map_and_sealed_test(visit):
    page = visit("/overfit")
    verdict, training = page.locator("[data-verdict]"), page.locator("[data-panel=training] h2")
    expect(verdict).to_have_text("Too simple")
    page.get_by_role("button", name="Worse than a smaller tree").click()
    expect(page.locator("[data-panel=guess] [data-result=right]")).to_be_visible()
    depth = page.locator(".st-key-dt-max_depth").get_by_role("slider")
    depth.press("End")
    expect(verdict).to_have_text("Memorising")
    expect(training).to_have_text("Training: 100%")
    expect(page.locator("[data-panel=tree]")).to_contain_text("leaves rest on just one or two rows")

    heat = page.locator("[data-panel=map] .nsewdrag")
    expect(heat).to_be_hidden()
    page.get_by_text("Show the effect of leaf size").click()
    heat.scroll_into_view_if_needed()
    area = heat.bounding_box()
    page.mouse.click(area["x"] + area["width"] * 1.5 / 22, area["y"] + area["height"] * 18.5 / 19)
    expect(verdict).to_have_text("Too simple")
    expect(page.locator("[data-panel=tree] h2")).to_have_text("2 leaves")
    assert "max_depth=1" in page.url

    lab = Lab(load("moons"), settings={"max_depth": 1})
    X, y, split = lab.dataset.features, lab.dataset.target, lab.split
    model = lab.estimator().fit(X.iloc[split.train], y.iloc[split.train])
    said = f"{model.score(X.iloc[split.test], y.iloc[split.test]):.0%} on the 100 test rows"
    expect(page.get_by_text("100 test rows are sealed")).to_be_visible()
    page.get_by_role("button", name="Commit to this setting").click()
    expect(page.locator("[data-panel=test]")).to_contain_text(said)
    settle(page)
    page.reload()
    expect(page.locator("[data-panel=test]")).to_contain_text(said)
    settle(page)
    depth.press("ArrowRight")
    expect(page.get_by_text("100 test rows are sealed")).to_be_visible()
