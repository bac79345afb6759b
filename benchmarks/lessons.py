"""Lessons, publishing, the checker, and stepping on Code and Boosting.

The large lesson is written here: it has 40 stops and two sliders, on the large table of
`everything`. A lesson is served by a new server, which compiles it at its first request. Times in
the browser run from a key press to the last frame that it causes to be painted.
"""

import inspect
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

import dtlab
from benchmarks.chromium import blank_page, chromium, press, rest
from benchmarks.everything import large_table
from benchmarks.report import columns, command_seconds, p95, timed
from benchmarks.servers import Server, serving
from dtcore import textbook
from dtlab.commands.publish import WRITERS
from dtlab.lessons import course

STOPS = 40
PRESSES = 16
VARIED = ("max_depth", "min_samples_leaf")
PICTURES = (
    "/grow?step={n}&show=tree,arithmetic",
    "/overfit?max_depth={depth}&show=training,validation",
    "/predict?max_depth={depth}&view=mistakes",
    "/prune?max_depth={depth}&step=1&show=tree",
)
# What to open, and whether its slider is moved or its picture stepped.
PLAYED = {
    "A step in the reader": ("learn?lesson=growing-a-tree#stop={steps}", False),
    "A slider in the reader": ("learn?lesson=overfitting#stop=2", True),
    "The same, with the curves": ("learn?lesson=overfitting#stop=6", True),
    "A step on Code": ("code?step=0", False),
    "The same on penguins": ("code?dataset=penguins&step=0", False),
    "A round of AdaBoost on titanic": ("boost?method=adaboost&dataset=titanic", False),
    "A round of gradient boosting on sine": ("boost?method=gradient", False),
}


def run(seed: int) -> None:
    with serving("ours") as server:
        headings = "Lesson", "First request, ms", "Again, ms"
        columns("Compiling and serving the course", headings, _served(server))
        columns("In the browser", ("What", "Median, ms", "p95, ms"), _played(server))
    with tempfile.TemporaryDirectory() as name:
        headings = "Command", "Seconds", "MB written"
        columns("Publishing, from process start", headings, _published(Path(name), seed))
        columns("The checker", ("What", "ms"), _checked(Path(name)))


def _served(server: Server) -> Iterator[tuple[str, float, float]]:
    def fetch(path: str) -> None:
        with build_opener(ProxyHandler({})).open(f"{server.address}/{path}") as reply:
            reply.read()

    fetch("learn")
    for slug in course.built_in().sources:
        lesson = partial(fetch, f"dtlab-lessons/{slug}.js")
        yield slug, timed(lesson), timed(lesson)


def _played(server: Server) -> Iterator[tuple[str, float, float]]:
    with chromium() as browser:
        for what, (address, slides) in PLAYED.items():
            with blank_page(browser) as page:
                page.goto(f"{server.address}/{address.format(steps=_stop_with_steps())}")
                ready = ".sliders input" if slides else "[data-player]"
                page.locator(ready).first.wait_for(timeout=60_000)
                rest(page, 700)
                if slides:
                    page.locator(ready).first.focus()
                    keys = ["ArrowLeft", "ArrowRight"]
                    if page.locator(ready).first.input_value() == "0":
                        keys.reverse()
                else:
                    keys = ["ArrowRight", "ArrowLeft"]
                times = [press(page, key, quiet=140) for key in keys * (PRESSES // 2)]
                yield what, median(times), p95(times)


def _stop_with_steps() -> int:
    text = course.built_in().sources["growing-a-tree"].text
    return text[: text.index("until=")].count("\n## ")


def _published(folder: Path, seed: int) -> Iterator[tuple[str, float, float]]:
    def publish(what: str, output: str, *arguments: object) -> tuple[str, float, float]:
        seconds = command_seconds("publish", *arguments, "-o", folder / output)
        written = [folder / output, *(folder / output).rglob("*")]
        return what, seconds, sum(path.stat().st_size for path in written if path.is_file()) / 1e6

    small, large = course.FOLDER / "03-the-best-question.md", _large_lesson(folder, seed)
    for kind in WRITERS:
        output = kind + {"site": "", "moodle": ".xml"}.get(kind, ".zip")
        yield publish(f"One lesson, `--as {kind}`", output, small, "--as", kind)
    yield publish("The whole course, as a site", "course")
    yield publish("The large lesson, as a site", "large", large)


def _large_lesson(folder: Path, seed: int) -> Path:
    table = folder / "table.csv"
    table.write_bytes(large_table(folder, seed).read_bytes())
    links = [PICTURES[n % len(PICTURES)].format(n=n, depth=2 + n // 8) for n in range(STOPS - 2)]
    links += [f"/overfit?max_depth=3&show=training&vary={name}" for name in VARIED]
    stops = (
        f"## Stop {n}\n\n![A picture]({link})\n\n::: number q{n}\nHow many?\n\n- [x] {n}\n:::\n"
        for n, link in enumerate(links)
    )
    lesson = folder / "large.md"
    lesson.write_text("---\ntitle: Large\ntable: table.csv\n---\n\n" + "\n".join(stops))
    return lesson


def _checked(folder: Path) -> Iterator[tuple[str, float]]:
    def gini(labels: list[str]) -> float:
        return sum((labels.count(label) / len(labels)) ** 2 for label in set(labels))

    for function in (textbook.gini, textbook.best_split, textbook.grow):
        yield f"`dtlab.check({function.__name__})`", timed(partial(dtlab.check, function))
    yield "`dtlab.check` of a wrong `gini`", timed(partial(dtlab.check, gini))
    (folder / "mine.py").write_text(inspect.getsource(textbook), encoding="utf-8")
    seconds = command_seconds("check", folder / "mine.py")
    yield "`dtlab check` of all nine functions, from process start", 1000 * seconds
