"""Stepping, sliders and start-up in Chromium, against the baseline app.

A time runs from a key press to the last frame that it causes to be painted. The sliders are moved
on 500 noisy moons, as the baseline's is, with a new seed each time so that nothing is cached.
Overfit fetches a slider's pictures when the pointer or the focus reaches it. Its rows "once
reached" leave 0.6 s for that, and "with no warning" leaves none. (A touch screen
fetches them as soon as the page is drawn.)
"""

import time
from collections.abc import Iterator
from itertools import count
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
SETTINGS = ("max_depth", "min_samples_leaf")
SLOW_NETWORK = {"offline": False, "latency": 100, "downloadThroughput": -1, "uploadThroughput": -1}
STARTS = 3
REACH = 600  # milliseconds


def run(seed: int) -> None:
    with chromium() as browser:
        usual, tuned = _baseline(browser, "baseline"), _baseline(browser, "tuned")
        with serving("ours") as server:
            steps = list(_steps(browser, server.address, seed, p95(usual)))
            sliders = list(_sliders(browser, server.address, seed))
        table("One step, key press to painted frame (p95)", "Baseline slider", steps)
        for name, times in (("Baseline", usual), ("Tuned baseline", tuned)):
            results = (
                Result(what, median(ours), median(times), target if times is usual else None)
                for what, ours, target in sliders
            )
            table(f"A slider moved to a new setting (median): {name.lower()}", name, results)
        apps: tuple[App, App] = "ours", "baseline"
        ours, theirs = zip(
            *([_start(browser, a) for a in apps] for _ in range(STARTS)), strict=True
        )
        start = Result("Grow on penguins, empty browser cache", median(ours), median(theirs), 1.5)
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
            last = min(60, int(page.locator("[data-player]").get_attribute("data-steps") or 0))
            keys = (["PageDown"] * last + ["PageUp"] * last) * 6
            times = [press(page, key, quiet=140) for key in keys[:60]]
            yield Result(what, p95(times), baseline, 8)


def _sliders(
    browser: Browser, address: str, seed: int
) -> Iterator[tuple[str, list[float], float | None]]:
    seeds = count(1 + 100 * seed)

    def moves(path: str, setting: str, reach: int, presses: int) -> list[float]:
        depth = 3 if setting == "max_depth" else 8
        with blank_page(browser) as page:
            query = f"dataset=moons&max_depth={depth}&seed={next(seeds)}&step=9999"
            load(page, f"{address}/{path}?{query}")
            page.locator(f".st-key-dt-{setting}").get_by_role("slider").focus()
            page.wait_for_timeout(reach)
            return [press(page, "ArrowUp") for _ in range(presses)]

    for setting in SETTINGS:
        yield f"`{setting}` on Grow", [t for _ in "12" for t in moves("grow", setting, 0, 9)], 2
    for setting in SETTINGS:
        times = [t for _ in "12" for t in moves("overfit", setting, REACH, 9)]
        yield f"`{setting}` on Overfit, once reached", times, 10
    first = [t for setting in SETTINGS * 2 for t in moves("overfit", setting, 0, 1)]
    yield "Either on Overfit, with no warning", first, None


def _start(browser: Browser, app: App) -> float:
    with blank_page(browser) as page, serving(app) as server:
        page.goto(
            server.address + ("/grow?dataset=penguins" if app == "ours" else ""),
            wait_until="commit",
        )
        page.wait_for_function("document.querySelector('.dt-board .card, .stGraphVizChart .node')")
        return 1000 * (time.perf_counter() - server.started)
