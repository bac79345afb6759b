"""Stepping, sliders and start-up in Chromium, against the baseline app."""

import time
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Browser

from benchmarks.chromium import blank_page, chromium, load, press
from benchmarks.report import Result, p95, table
from benchmarks.servers import App, serving

STEPPED = {
    "penguins": "dataset=penguins&step=0",
    "titanic, fully grown": "dataset=titanic&max_depth=none&step=0",
    "breast_cancer, by feature": "dataset=breast_cancer&by=feature&step=0",
    "moons, by candidate": "dataset=moons&by=candidate&step=0",
}
SLOW_NETWORK = {"offline": False, "latency": 100, "downloadThroughput": -1, "uploadThroughput": -1}
STARTS = 5


def run(seed: int) -> None:
    with chromium() as browser:
        usual, tuned = _baseline(browser, "baseline"), _baseline(browser, "tuned")
        with serving("ours") as server:
            steps = list(_steps(browser, server.address, seed, p95(usual)))
            sliders = dict(_sliders(browser, server.address, seed))
        table("One step, key press to painted frame (p95)", "Baseline slider", steps)
        for name, times, target in (("Baseline", usual, 2), ("Tuned baseline", tuned, None)):
            results = (
                Result(what, median(t), median(times), target) for what, t in sliders.items()
            )
            table(f"A slider moved to a new setting (median): {name.lower()}", name, results)
        apps: tuple[App, App] = "ours", "baseline"
        ours, theirs = zip(
            *([_start(browser, a) for a in apps] for _ in range(STARTS)), strict=True
        )
        start = Result("`/grow`, empty browser cache", median(ours), median(theirs), 1.5)
        table("Process start to the first tree on screen (median)", "Baseline", [start])


def _baseline(browser: Browser, app: App) -> list[float]:
    """Depths 3 to 12 and back, as for our own sliders."""
    with serving(app) as server, blank_page(browser) as page:
        load(page, server.address)
        page.get_by_role("slider").focus()
        return [press(page, key) for key in (["ArrowUp"] * 9 + ["ArrowDown"] * 9) * 2]


def _steps(browser: Browser, address: str, seed: int, baseline: float) -> Iterator[Result]:
    slow = "titanic, fully grown, 100 ms round trip"
    for what, query in {**STEPPED, slow: STEPPED["titanic, fully grown"]}.items():
        with blank_page(browser) as page:
            load(page, f"{address}/grow?{query}&seed={seed}")
            if what == slow:
                network = page.context.new_cdp_session(page)
                network.send("Network.enable")
                network.send("Network.emulateNetworkConditions", SLOW_NETWORK)
            count = min(60, int(page.locator("[data-player]").get_attribute("data-steps") or 0))
            keys = (["PageDown"] * count + ["PageUp"] * count) * 6
            times = [press(page, key, quiet=220) for key in keys[:60]]
            yield Result(what, p95(times), baseline, 8)


def _sliders(browser: Browser, address: str, seed: int) -> Iterator[tuple[str, list[float]]]:
    """On the baseline's own kind of data. Each run has its own rows, so nothing is cached."""
    for path in ("grow", "overfit"):
        for setting, depth in (("max_depth", 3), ("min_samples_leaf", 8)):
            times = []
            for _ in range(2):
                seed += 1
                with blank_page(browser) as page:
                    query = f"dataset=moons&max_depth={depth}&seed={seed}&step=9999"
                    load(page, f"{address}/{path}?{query}")
                    page.locator(f".st-key-dt-{setting}").get_by_role("slider").focus()
                    times += [press(page, "ArrowUp") for _ in range(9)]
            yield f"`{setting}` on {path.capitalize()}", times


def _start(browser: Browser, app: App) -> float:
    with blank_page(browser) as page, serving(app) as server:
        page.goto(server.address + ("/grow" if app == "ours" else ""), wait_until="commit")
        page.wait_for_function("document.querySelector('.dt-board .card, .stGraphVizChart .node')")
        return 1000 * (time.perf_counter() - server.started)
