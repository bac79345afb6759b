"""Navigation, the address bar and the layout, around pages that only print their state."""

import os
import socket
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from dtlab.data.paths import ROOT
from tests.browser.driver import serving, settle


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    site = tmp_path_factory.mktemp("probe")
    env = os.environ | {"PYTHONPATH": str(ROOT), "STREAMLIT_CLIENT_SHOW_ERROR_DETAILS": "full"}
    with serving(site / "log", ("-m", "tests.ui.probe"), cwd=site, env=env) as address:
        yield address


def shows(page, text, **query):
    expect(page.get_by_test_id("stText")).to_have_text(text)
    settle(page)
    assert dict(parse_qsl(urlsplit(page.url).query)) == query


def deepen(page):
    page.locator(".st-key-dt-max_depth").get_by_role("slider").press("ArrowRight")


def navigate(page, group, title):
    page.get_by_test_id("stHeader").get_by_text(group).locator("visible=true").first.click()
    page.get_by_text(title, exact=True).locator("visible=true").click()


def test_choices_follow_the_learner_through_back_forward_and_reload(visit):
    page = visit("/grow")
    deepen(page)
    shows(page, "grow: penguins to depth 4", max_depth="4")
    navigate(page, "Tuning", "Overfit")
    shows(page, "overfit: moons to depth 4", max_depth="4")
    deepen(page)
    shows(page, "overfit: moons to depth 5", max_depth="5")
    page.go_back()
    shows(page, "overfit: moons to depth 4", max_depth="4")
    page.go_back()
    shows(page, "grow: penguins to depth 4", max_depth="4")
    page.go_back()
    shows(page, "grow: penguins to depth 3")
    page.go_forward()
    shows(page, "grow: penguins to depth 4", max_depth="4")
    page.reload()
    shows(page, "grow: penguins to depth 4", max_depth="4")


def test_the_menu_adds_one_entry_to_the_history(visit):
    page = visit("/grow?dataset=iris&trees=9&step=2")
    before = page.evaluate("history.length")
    navigate(page, "Tuning", "Overfit")
    shows(page, "overfit: iris to depth 5", dataset="iris")
    assert page.evaluate("history.length") == before + 1
    page.go_back()
    shows(page, "grow: iris to depth 3", dataset="iris", trees="9", step="2")


def test_a_rerun_keeps_the_player_s_step_and_a_link_sets_it(visit):
    page = visit("/grow?step=2")
    page.evaluate("history.replaceState(null, '', '?step=9&by=feature'); window.same = true")
    deepen(page)
    shows(page, "grow: penguins to depth 4", max_depth="4", step="9", by="feature")
    deepen(page)
    shows(page, "grow: penguins to depth 5", max_depth="5", step="9", by="feature")
    page.get_by_text("Try XOR").click()
    shows(page, "grow: xor to depth 3", dataset="xor", step="2")
    page.get_by_text("Try depth 7").click()
    shows(page, "overfit: xor to depth 7", dataset="xor", max_depth="7")
    assert page.evaluate("window.same")


def test_quick_changes_are_all_kept(visit):
    page = visit("/overfit")
    page.get_by_text("Entropy", exact=True).click()
    for _ in range(6):
        deepen(page)
    shows(page, "overfit: moons to depth 11", criterion="entropy", max_depth="11")


def test_more_sets_a_preset_and_resets_it(visit):
    page = visit("/overfit?dataset=xor&max_features=1&holdout=0.25")
    expect(page.get_by_text("C4.5-style")).to_have_count(0)
    page.get_by_role("button", name="More").click()
    page.get_by_text("ID3", exact=True).click()
    expect(page.get_by_text("The original takes categories only")).to_be_visible()
    expect(page.get_by_role("radio", name="Entropy")).to_be_checked()
    page.get_by_text("Reset the settings").click()
    expect(page.get_by_role("radio", name="Gini")).to_be_checked()
    shows(page, "overfit: xor to depth 5", dataset="xor")


def test_the_header_is_one_compact_row_and_the_glossary_one_click(visit):
    page = visit("/overfit")
    box = page.locator(".st-key-dt-header").bounding_box()
    assert (box["x"], box["y"] + box["height"] <= 115) == (16, True)
    page.get_by_role("button", name="Glossary").click()
    expect(page.get_by_text("An empty cell")).to_be_visible()


def test_a_phone_does_not_scroll_sideways(visit):
    page = visit("/grow?task=" + "long" * 60, width=390, dark=True)
    assert page.get_by_test_id("stMain").evaluate("e => e.scrollWidth <= e.clientWidth")


def test_presenting_hides_the_frame_and_lasts(visit):
    page = visit("/grow?present=1&hide=dataset")
    deepen(page)
    shows(page, "grow: penguins to depth 4", present="1", hide="dataset", max_depth="4")
    expect(page.get_by_test_id("stHeader")).to_be_hidden()
    expect(page.locator(".st-key-dt-footer, .st-key-dt-dataset")).to_have_count(0)
    scale = "getComputedStyle(document.documentElement).getPropertyValue('--dt-scale')"
    assert float(page.evaluate(scale)) > 1


def test_plotly_is_served_compressed_and_cacheable(visit):
    request = visit("/").request
    reply = request.get("/dtlab-assets/plotly.min.js")
    assert reply.headers["content-encoding"] == "gzip"
    assert "plotly.js" in reply.text()[:200]
    assert request.get(reply.url, headers={"If-None-Match": reply.headers["etag"]}).status == 304


def test_the_server_refuses_a_host_name_that_is_not_its_own(server):
    def open_as(name):
        with (
            socket.create_connection(("127.0.0.1", urlsplit(server).port)) as ours,
            connect(f"ws://{name}/_stcore/stream", sock=ours, proxy=None),
        ):
            pass

    open_as("localhost")
    with pytest.raises(InvalidStatus, match="403"):
        open_as("other.invalid")
