"""A first visit on a slow phone: 390 × 844, the CPU 4 times slower, 10 Mbit/s, 100 ms a round trip.

The browser's cache is empty, and the server has been visited before. A time runs from asking for
the address until the thing named is in the page. The lessons are published, and served by a web
server that compresses nothing. Each figure is the median of three visits.
"""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser

from benchmarks.chromium import blank_page, chromium, load
from benchmarks.report import Bounded, Result, against_limits, table
from benchmarks.servers import hosting, serving
from dtlab.commands.files import write_files
from dtlab.lessons import course
from dtlab.publish import site

VISITS = 3
BYTES_A_SECOND = 10_000_000 / 8
NETWORK = {"offline": False, "latency": 100} | dict.fromkeys(
    ("downloadThroughput", "uploadThroughput"), BYTES_A_SECOND
)
TREE, CURVES = ".dt-board .card", "[data-panel=depth] canvas[width]"
BASELINE = ".stGraphVizChart .node", ".js-plotly-plot .main-svg"
LESSONS = ("01-what-a-tree-is.md", "06-overfitting.md")
_NOTE = """
window.seen = {{}};
new MutationObserver(() => {{
  for (const it of {}) if (!seen[it] && document.querySelector(it)) seen[it] = performance.now();
}}).observe(document, {{ subtree: true, childList: true, attributes: true }});
"""


def run(seed: int) -> None:
    with chromium() as browser:
        with serving("baseline") as server:
            _warm(browser, server.address)
            their_tree, their_chart = _visits(browser, server.address, BASELINE)
        with serving("ours") as server:
            _warm(browser, f"{server.address}/overfit")
            (grow,) = _visits(
                browser, f"{server.address}/grow?dataset=penguins&seed={seed}", [TREE]
            )
            tree, curves = _visits(browser, f"{server.address}/overfit?seed={seed}", [TREE, CURVES])
        results = [
            Result("The first tree on Grow", grow, their_tree, 2),
            Result("The first tree on Overfit", tree, their_tree, 2),
            Result("Overfit's curves, against the baseline's chart", curves, their_chart),
        ]
        table("A first visit on a slow phone", "Baseline", results)
        against_limits("A published lesson on that phone", [_lesson(browser, n) for n in LESSONS])


def _warm(browser: Browser, address: str) -> None:
    with blank_page(browser) as page:
        load(page, address)


def _lesson(browser: Browser, name: str) -> Bounded:
    lesson = course.of_paths([course.FOLDER / name])
    with tempfile.TemporaryDirectory() as folder, hosting(Path(folder)) as address:
        published = {Path(folder, path): content for path, content in site.files(lesson).items()}
        for path in published:
            path.parent.mkdir(exist_ok=True)
        write_files(published)
        (shown,) = _visits(browser, address, [".lesson-stage[data-ready=true]"])
    return Bounded(f"“{lesson.title}”, to its first words and picture", shown, 1500)


def _visits(browser: Browser, address: str, selectors: Sequence[str]) -> list[float]:
    visits = [_visit(browser, address, selectors) for _ in range(VISITS)]
    return [median(times) for times in zip(*visits, strict=True)]


def _visit(browser: Browser, address: str, selectors: Sequence[str]) -> list[float]:
    with browser.new_context(viewport={"width": 390, "height": 844}, has_touch=True) as context:
        context.add_init_script(_NOTE.format(list(selectors)))
        page = context.new_page()
        devtools = context.new_cdp_session(page)
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", NETWORK)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.goto(address, wait_until="commit")
        done = f"Object.keys(seen).length === {len(selectors)}"
        page.wait_for_function(done, polling=100, timeout=120_000)
        seen = page.evaluate("seen")
        return [float(seen[selector]) for selector in selectors]
