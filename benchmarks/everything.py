"""Every page, export and command, on the bundled tables and on a large one.

The large table is generated, unless the environment variable BENCH_TABLE names a file.
"""

import logging
import os
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

import pandas as pd

import dtlab
from benchmarks import shapes
from benchmarks.chromium import blank_page, chromium, upload
from benchmarks.pages import SCREENS, open_page
from benchmarks.report import command_seconds, timed
from benchmarks.servers import serving
from dtlab.data import catalogue
from dtlab.data.dataset import Dataset
from dtlab.data.paths import ROOT
from dtlab.data.prepare import prepare
from dtlab.publish.exports import FORMATS

LARGE_ROWS = 32_000
MORE_SCREENS: list[tuple[str, dict[str, str]]] = [
    ("boost", {"method": "adaboost"}),
    ("boost", {"method": "xgboost"}),
    ("ensembles", {}),  # at its full size
]


def run(seed: int) -> None:
    logging.disable(logging.WARNING)  # Streamlit warns of every page run outside a server
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large = large_table(folder, seed)
        frame = dtlab.read_table(large)
        print(f"\nThe large table is {large.name}, {len(frame):,} × {frame.shape[1]}.")
        _pages(prepare(frame).dataset, seed)
        _upload(large)
        _commands(large, folder)
        _scaling(frame, folder)


def large_table(folder: Path, seed: int) -> Path:
    if named := os.environ.get("BENCH_TABLE"):
        return Path(named)
    X, y = shapes.categories(LARGE_ROWS, 14, seed)
    X.round(3).assign(answer=y).to_csv(folder / "generated.csv", index=False)
    return folder / "generated.csv"


def _pages(large: Dataset, seed: int) -> None:
    print("\n### A page's first run on a table, in the server (ms)\n")
    print("| Page | Bundled, median | Bundled, slowest | Large | Large, no depth limit |")
    print("|---|--:|--:|--:|--:|")
    for number, (page, query) in enumerate([*SCREENS, *MORE_SCREENS]):
        open_page(page, None, **query)  # imports
        # A seed of its own, so that no page finds another's fit in the cache.
        fresh = {**query, "seed": 1 + 100 * seed + number}
        opening = partial(open_page, page, large, **fresh)
        times = {name: timed(partial(opening, dataset=name)) for name in catalogue.ENTRIES}
        slowest = max(times, key=times.__getitem__)
        shallow, deep = (timed(partial(opening, dataset="own", max_depth=d)) for d in (3, "none"))
        label = " ".join([page, *(value for value in query.values() if value != "skip")])
        print(
            f"| {label} | {median(times.values()):.0f} | {times[slowest]:.0f} ({slowest}) "
            f"| {shallow:,.0f} | {deep:,.0f} |",
            flush=True,
        )
    for page in ("home", "impurity", "exercises"):
        print(f"| {page} | {timed(partial(open_page, page)):.0f} | | | |")


def _upload(large: Path) -> None:
    with chromium() as browser, serving("ours") as server, blank_page(browser) as page:
        page.goto(f"{server.address}/data")
        page.locator("input[type=file]").wait_for(state="attached")
        seconds = timed(partial(upload, page, large.read_bytes())) / 1000
    print(f"\nUploading it to a new server, up to its first tree on Grow: {seconds:.1f} s.")


def _commands(large: Path, folder: Path) -> None:
    def seconds(*arguments: object) -> str:
        return f"{command_seconds(*arguments):.2f}"

    print("\n### Commands, from process start, with no depth limit (s)\n")
    print("| Command | iris | Large |\n|---|--:|--:|")
    print(f"| fit | {seconds('fit', 'iris')} | {seconds('fit', large)} |")
    for name in FORMATS:
        each = (
            seconds("export", data, "--format", name, "-o", folder / f"{name}-{number}")
            for number, data in enumerate(("iris", large))
        )
        print(f"| export {name} | {' | '.join(each)} |", flush=True)
    print(f"| worksheet, for 24 | {seconds('worksheet', '-o', folder / 'w', '--variants', 24)} | |")
    (folder / "in").mkdir()
    hand_in = (ROOT / "tests/exercises/hand-in-v1.json").read_bytes()
    for number in range(30):
        (folder / "in" / f"{number}.json").write_bytes(hand_in)
    print(
        f"| grade, 30 hand-ins | {seconds('grade', folder / 'in', '-o', folder / 'marks.csv')} | |"
    )


def _scaling(frame: pd.DataFrame, folder: Path) -> None:
    from dtcore import DecisionTreeClassifier

    print("\n### Ten times the rows (ms)\n\n| Rows | `read_table` | `fit` |\n|--:|--:|--:|")
    for copies in (1, 10):
        table = pd.concat([frame] * copies)
        table.to_csv(folder / "copies.csv", index=False)
        reading = timed(partial(dtlab.read_table, folder / "copies.csv"))
        fitting = timed(
            partial(DecisionTreeClassifier().fit, table.iloc[:, :-1], table.iloc[:, -1])
        )
        print(f"| {len(table):,} | {reading:,.0f} | {fitting:,.0f} |")
