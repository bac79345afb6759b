"""One server and one browser for each test worker."""

import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from dtlab.data.paths import ROOT
from tests.browser import engines
from tests.browser.driver import launch, serving, settle

expect.set_options(timeout=15_000)

# Notes every exception shown, even one that a later rerun clears.
WATCH_EXCEPTIONS = """new MutationObserver(() => {
  const shown = document.querySelector('[data-testid=stException]:not([data-noted])');
  if (shown) { shown.dataset.noted = ''; console.error(shown.textContent); }
}).observe(document, {childList: true, subtree: true});"""


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    log = tmp_path_factory.mktemp("server") / "log"
    env = os.environ | {"STREAMLIT_CLIENT_SHOW_ERROR_DETAILS": "full"}
    with serving(log, cwd=ROOT, env=env) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(server, browser):
    """Open a page as a new visitor. Any error, or request to another host, fails the test."""
    contexts, faults = [], []

    def on_console(message):
        # On a deep link Streamlit first looks for its endpoints under the page's own path.
        probe = "/_stcore/" in message.location["url"] and "404" in message.text
        if message.type == "error" and not probe:
            faults.append(f"console: {message.text} {message.location['url']}")

    def on_request(request):
        if not request.url.startswith((f"{server}/", "data:", "blob:")):
            faults.append(f"request to another host: {request.url}")

    def open_(path, width=1280, height=720, dark=False):
        context = browser.new_context(
            base_url=server,
            viewport={"width": width, "height": height},
            color_scheme="dark" if dark else "light",
        )
        contexts.append(context)
        context.add_init_script(WATCH_EXCEPTIONS)
        context.on("console", on_console)
        context.on("request", on_request)
        context.on("weberror", lambda event: faults.append(f"uncaught: {event.error}"))
        page = context.new_page()
        page.goto(path)
        if not urlsplit(page.url).path.endswith("/learn"):  # the reader has no Streamlit
            settle(page)
        assert not faults
        return page

    yield open_
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def tab(request, tmp_path):
    """A tab in the engine that the test names: "webkit", "firefox" or "chromium"."""
    if request.param == "chromium":
        with request.getfixturevalue("browser").new_context() as context:
            yield engines.ChromiumTab(context.new_page())
    else:
        (folder := tmp_path / request.param).mkdir()
        with getattr(engines, request.param)(folder) as opened:
            yield opened
