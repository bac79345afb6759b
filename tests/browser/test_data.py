"""Your data, as a visitor uses it."""

import sys

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from dtlab.data.paths import ROOT
from dtlab.data.reading import read_path
from tests.browser.driver import serving, settle
from tests.browser.test_shell import navigate
from tests.data.test_workbook import ROWS, workbook

FEATURE = "<img src=//x.invalid/a onerror=alert(1)>"
TARGET = "![b](http://x.invalid/b) $x^2$ :red[c] `d`"
LABELS = ("</script><b>e</b>", "=1+1")
SHEET = "__f__ $g$ <i>h"

# Prints every file that the server opens for writing, named or not.
WATCHED = """
import os, runpy, sys, traceback
def watch(event, details):
    if event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR) and isinstance(details[0], str):
        print("WROTE", details[0], *traceback.format_stack(limit=9), flush=True)
sys.addaudithook(watch)
runpy.run_module("dtlab", run_name="__main__")
"""


def upload(page, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    page.locator("input[type=file]").set_input_files(file)


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()
    settle(page)


def leave_and_return(page):
    if page.get_by_role("button", name="Use on every page").count():
        press(page, "Use on every page")
    page.get_by_role("link", name="Watch it grow").click()
    expect(page.locator("[data-player]")).to_be_visible()
    settle(page)
    navigate(page, "Practice", "Your data")
    expect(page.get_by_role("radio", name="Draw")).to_be_visible()
    settle(page)


def test_markup_stays_text_and_a_failure_changes_nothing(visit):
    page = visit("/data?max_depth=2")
    rows = [[FEATURE, TARGET], *([n, LABELS[n > 2].replace("=", "'=")] for n in range(6))]
    upload(page, "<u>*i*.xlsx", workbook(**{"Old": ROWS, SHEET: rows}))
    expect(page.get_by_role("alert")).to_contain_text("<u>*i*.xlsx: one question.")
    press(page, f"{SHEET} (7 rows)")
    expect(page.get_by_role("combobox", name="Predict")).to_have_value(TARGET)
    expect(page.locator("[data-panel=columns] tbody th")).to_have_text([FEATURE, TARGET])
    expect(page.locator("[data-panel=rows] .legend .class-name")).to_have_text(LABELS)
    expect(page.locator("[data-panel=rows] canvas")).to_have_attribute("aria-label", FEATURE)
    with page.expect_download() as download:
        press(page, "Download CSV")
    assert b'"\'=1+1"' in download.value.path().read_bytes()
    assert set(read_path(download.value.path()).frame[TARGET]) == set(LABELS)

    assert "dataset=own" not in page.url
    press(page, "Use on every page")
    address = page.url
    assert "dataset=own" in address
    upload(page, "empty.csv", b"\n")
    expect(page.get_by_role("alert")).to_contain_text("The file is empty. Nothing has changed.")
    expect(page.locator(".sentence")).to_contain_text("<u>*i*.xlsx, 6 rows.")
    assert page.url == address
    assert "max_depth=2" in address

    page.get_by_role("link", name="Watch it grow").click()
    expect(page.locator("[data-player] .sentence")).to_contain_text(f"{FEATURE} ≤ 2.5 wins")
    page.keyboard.press("ArrowRight")
    expect(page.locator("[data-player] .sentence")).to_contain_text(LABELS[0])
    press(page, "More")
    features = page.get_by_role("combobox", name="Features", exact=True)
    features.scroll_into_view_if_needed()
    settle(page)  # a scroll that ends after the click closes the list
    features.click()
    expect(page.get_by_role("option", name=FEATURE)).to_be_visible()
    expect(page.locator("img[src*=invalid], .katex")).to_have_count(0)

    stranger = visit(page.url)
    expect(stranger.get_by_role("alert")).to_contain_text("the file is needed again")
    assert "onerror" not in stranger.content()
    stranger.goto("/data?dataset=own")
    expect(stranger.locator(".st-key-dt-drop")).to_be_visible()
    assert "onerror" not in stranger.content()


def test_paste_choose_and_edit(visit):
    page = visit("/data?source=paste")
    page.get_by_role("textbox").fill("kg\tlegs\tpet\n1,200\t4\tcat\n3,500\t4\tcat\n9,100\t2\temu")
    press(page, "Read the cells")
    expect(page.get_by_role("alert")).to_contain_text('Cell A2 of column "kg" is "1,200"')
    press(page, "1,200 is 1.2")
    expect(page.locator("[data-panel=tree]")).to_contain_text("kg ≤ 6.3")
    press(page, "Use on every page")
    press(page, "Use kg", "checkbox")
    expect(page.locator("[data-panel=tree]")).to_contain_text("legs ≤ 3")

    press(page, "Edit", "radio")
    for row, typed, threshold in ((2, "1", "2.5"), (0, "3", "2")):
        grid = page.get_by_test_id("stDataFrame").bounding_box()
        page.mouse.dblclick(grid["x"] + grid["width"] / 2, grid["y"] + 49 + 28 * row)
        page.locator("#portal input").fill(typed)
        settle(page)
        page.keyboard.press("Enter")
        expect(page.locator("[data-panel=tree]")).to_contain_text(f"legs ≤ {threshold}?")
        settle(page)
    leave_and_return(page)
    expect(page.locator("[data-panel=tree]")).to_contain_text("legs ≤ 2?")
    press(page, "Paste", "radio")
    expect(page.locator("[data-panel=tree]")).to_contain_text("legs ≤ 3?")


def test_quick_clicks_each_draw_one_point(visit):
    page = visit("/data?source=draw")
    plane = page.locator("[data-panel=rows] canvas").bounding_box()
    for step in range(12):
        if step == 6:
            page.get_by_role("button", name="B", exact=True).click()
        page.mouse.click(plane["x"] + 100 + 30 * step, plane["y"] + 200)
    expect(page.locator(".sentence")).to_contain_text("2 leaves gets 100% of the 12 training rows")
    with page.expect_download() as download:
        press(page, "Download CSV")
    points = read_path(download.value.path()).frame
    assert "".join(points["class"]) == "AAAAAABBBBBB"
    assert (points["x"].diff().dropna() > 0).all()
    leave_and_return(page)
    press(page, "Undo")
    expect(page.locator("[data-panel=rows] h2")).to_have_text("11 points")
    page.reload()
    expect(page.locator("[data-panel=rows] h2")).to_have_text("11 points")


@pytest.mark.skipif(sys.platform != "linux", reason="Graphviz lays out boxes through a file")
def test_a_large_upload_is_never_written_to_disk(browser, tmp_path):
    log = tmp_path / "log"
    with (
        serving(log, ("-B", "-c", WATCHED), cwd=ROOT) as address,
        browser.new_context() as context,
    ):
        page = context.new_page()
        page.goto(f"{address}/data")
        settle(page)
        before = log.read_text()
        upload(page, "big.csv", b"x,y\n" + (b"1," + b"a" * 200 + b"\n2,b\n") * 10_000)
        expect(page.locator(".sentence")).to_contain_text("20,000 rows")
        assert "WROTE" not in log.read_text().removeprefix(before)


def test_a_table_can_be_taken_up_before_its_preview_is_drawn(visit):
    page = visit("/data?max_depth=none")
    table = pd.DataFrame(np.random.default_rng(0).integers(50, size=(40_000, 8))).add_prefix("c")
    upload(page, "slow.csv", table.to_csv(index=False).encode())
    page.get_by_role("button", name="Use on every page").dispatch_event("click", timeout=60_000)
    expect(page.get_by_role("link", name="Watch it grow")).to_be_visible(timeout=30_000)
