"""Time a page from a key press to the last frame that it causes to be painted.

The rows that then travel to a new split's children are left out: the picture is whole without them.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

PICTURES = ".dt-board, .stGraphVizChart, .stPlotlyChart"
# A message posted from an animation frame arrives just after that frame is painted.
_WATCH = f"""
window.bench = {{}};
addEventListener("keydown", (event) => window.bench = {{ pressed: event.timeStamp }}, true);
const painted = new MessageChannel();
painted.port1.onmessage = () => bench.painted = performance.now();
new MutationObserver((changes) => {{
  const counts = ({{ target }}) => target.closest?.("{PICTURES}") && !target.matches(".moving");
  if (!changes.some(counts)) return;
  requestAnimationFrame(() => painted.port2.postMessage(0));
}}).observe(document, {{ subtree: true, childList: true, attributes: true }});
"""
_WAIT = """async (quiet) => {
  const busy = () => document.querySelector(
    "[data-testid=stApp]:not([data-test-script-state=notRunning]), .dt-board[aria-busy]");
  for (let waited = 0; waited < 60000; waited += 20) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    if (bench.painted && !busy() && performance.now() - bench.painted > quiet) {
      return bench.painted - bench.pressed;
    }
  }
  throw new Error("nothing was painted");
}"""


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        path = shutil.which("chromium") or shutil.which("chromium-browser")
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@contextmanager
def blank_page(browser: Browser) -> Iterator[Page]:
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        context.add_init_script(_WATCH)
        yield context.new_page()


def load(page: Page, address: str) -> None:
    page.goto(address)
    page.locator(".js-plotly-plot, .dt-board canvas:visible").first.wait_for()
    rest(page, 700)


def upload(page: Page, table: bytes) -> None:
    """From the Data page, through the preview, to the table's tree on Grow."""
    page.locator("input[type=file]").set_input_files(
        {"name": "table.csv", "mimeType": "text/csv", "buffer": table}
    )
    page.get_by_role("button", name="Use on every page").click(timeout=60_000)
    page.get_by_role("link", name="Watch it grow").click(timeout=60_000)
    page.locator("[data-player]").wait_for(timeout=60_000)


def press(page: Page, key: str, quiet: int = 300) -> float:
    """Milliseconds until the pictures last change, given that they then rest for `quiet`."""
    page.keyboard.press(key)
    return rest(page, quiet)


def rest(page: Page, quiet: int) -> float:
    return float(page.evaluate(_WAIT, quiet))
