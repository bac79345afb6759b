"""A messy file, taken through every page in one visit."""

from urllib.parse import urlencode

from playwright.sync_api import expect

from benchmarks.pages import SCREENS
from dtlab.data.paths import ROOT
from tests import awkward
from tests.browser.driver import free_port, serving, settle
from tests.browser.test_data import press, upload
from tests.browser.test_shell import navigate

# As Back or Forward does it: loading the address would start a new visit, with no table.
GO = """address => {
  History.prototype.pushState.call(history, {}, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}"""
LIVE_MARKUP = "img[src*=invalid], a[href*='//x.invalid'], .katex, [data-testid=stMain] u"


def test_markup_stays_text_and_controls_stay_true_on_every_page(visit):
    page = visit("/data")
    upload(page, "messy.csv", awkward.files()["messy"])
    press(page, "Use on every page")
    named = 0
    for path, query in [*SCREENS, ("exercises", {})]:
        page.evaluate(GO, f"/{path}?{urlencode(query | {'dataset': 'own', 'max_depth': 4})}")
        settle(page)
        expect(page.locator(LIVE_MARKUP)).to_have_count(0)
        for depth in page.locator(".st-key-dt-max_depth").all():
            expect(depth.get_by_role("slider")).to_have_attribute("aria-valuetext", "4")
        named += "<img src=" in page.get_by_test_id("stMain").inner_text()
    assert named > len(SCREENS) / 2


def test_a_limit_from_another_page_is_named_and_can_be_reset(visit):
    page = visit("/grow?max_depth=2&criterion=entropy")
    navigate(page, "Tuning", "Prune")
    kept = page.get_by_role("button", name="from the last page")
    expect(kept).to_contain_text("depth = 2")
    kept.click()
    expect(kept).to_have_count(0)
    assert page.url.endswith("/prune?criterion=entropy")


def test_an_open_page_outlives_a_restart_with_its_table(browser, tmp_path):
    port = free_port()
    with browser.new_context() as context:
        page = context.new_page()
        with serving(tmp_path / "first", port=port, cwd=ROOT) as address:
            page.goto(f"{address}/data")
            settle(page)
            upload(page, "messy.csv", awkward.files()["messy"])
            press(page, "Use on every page")
            page.get_by_role("link", name="Watch it grow").click()
            expect(page.locator("[data-player]")).to_be_visible()
            settle(page)
        with serving(tmp_path / "second", port=port, cwd=ROOT):
            app = page.get_by_test_id("stApp")
            expect(app).to_have_attribute("data-test-connection-state", "CONNECTED", timeout=60_000)
            settle(page)
            press(page, "Entropy", "radio")
            expect(page.locator(".sentence")).to_contain_text("entropy falls")
            assert "dataset=own" in page.url
            expect(page.locator(".dt-notice")).to_have_count(0)
