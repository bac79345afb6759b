"""The escapes whose reader is a browser: Plotly and <script>."""

import plotly.graph_objects as go
import pytest
from playwright.sync_api import expect

from dtlab import escape
from tests.data.test_escape import NASTY


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def test_json_in_script(page):
    page.set_content(f"<script>window.found = {escape.json_in_script(NASTY)}</script>")
    assert page.evaluate("window.found") == NASTY


def test_plotly(page):
    figure = go.Figure([go.Scatter(x=[1], y=[1], name=escape.plotly(text)) for text in NASTY])
    page.set_content(figure.to_html(include_plotlyjs=True))
    expect(page.locator(".legendtext")).to_have_text(NASTY)
