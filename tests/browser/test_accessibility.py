"""axe-core on every page and its main views: light on a laptop, then dark on a phone."""

from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from dtlab.topics import site_map
from tests.browser.driver import settle

BUILT = '[1,"loans",["r","age",30]]'
VIEWS = {
    "growing": [
        "/",
        "/impurity",
        "/impurity?part=guess&guess=A",
        "/impurity?part=split&moved=1,0,0",
        "/grow?step=1",
        "/grow?dataset=weather&step=3&by=candidate",
        "/build",
        "/build?feature=has_job",
        f"/build?tree={BUILT}&guess=mine",
    ],
    "tuning and using": [
        "/overfit",
        "/prune?step=2",
        "/regression?step=2",
        "/predict",
        "/predict?view=rules",
        "/predict?view=mistakes",
        "/predict?view=importance&step=1",
        "/predict?view=download",
        "/forest?step=5",
        "/boost?step=2",
        "/ensembles",
    ],
    "experiments and workshop": [
        "/limits",
        "/limits?experiment=greedy&guess=skip",
        "/code?by=call&step=12",
        "/exercises",
        "/exercises?question=titanic-rule",
        "/data",
        "/data?source=draw",
        "/teach",
        "/teach?job=present",
        "/teach?job=worksheets",
        "/teach?job=grade",
    ],
}
FAULTS = """async () => {
  const ours = { exclude: ["[data-testid=stSidebarNavItems]"] }; // Streamlit puts a div in this ul
  const { violations } = await axe.run(ours, { resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 160)}`));
}"""
# As the Back button does, which is much quicker than loading the app again.
GO = """(url) => {
  History.prototype.pushState.call(history, null, "", url);
  dispatchEvent(new PopStateEvent("popstate"));
}"""
TOO_WIDE = """[document.documentElement, document.querySelector('[data-testid=stMain]')]
  .some((element) => element.scrollWidth > element.clientWidth)"""


def change_to(page, theme, width):
    page.emulate_media(color_scheme=theme)
    page.set_viewport_size({"width": width, "height": 800})
    expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", theme)
    settle(page)


def faults_in(page, theme):
    found = page.evaluate(FAULTS) + ["scrolls sideways"] * page.evaluate(TOO_WIDE)
    return [f"{page.url} ({theme}) {fault}" for fault in found]


def test_every_page_is_listed():
    listed = {urlsplit(view).path for views in VIEWS.values() for view in views}
    assert listed == {f"/{page.path}" for page in site_map.PAGES}


@pytest.mark.parametrize("views", VIEWS.values(), ids=VIEWS)
def test_nothing_serious_and_no_sideways_scroll(visit, views):
    page, faults = visit(views[0]), []
    page.emulate_media(reduced_motion="reduce")
    page.evaluate(AXE_SCRIPT)
    looks = [("light", 1280), ("dark", 390)]
    for view in views:
        page.evaluate(GO, view)
        settle(page)
        expect(page.locator("h1")).to_have_text(site_map.page(urlsplit(view).path).question)
        expect(page.locator(".dt-notice")).to_have_count(0)  # the link was understood
        faults += faults_in(page, looks[0][0])
        looks.reverse()
        change_to(page, *looks[0])
        faults += faults_in(page, looks[0][0])
    assert not faults, "\n".join(faults)
